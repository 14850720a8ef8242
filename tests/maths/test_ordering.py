import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rocdisc as rd
from rocdisc._maths import ordering

NEIGHBOURS = [sign * (1 + k * 2.0**-52) for sign in (1, -1) for k in range(8)]


@given(st.lists(st.floats(allow_nan=False) | st.sampled_from(NEIGHBOURS), min_size=1))
def test_packed_keys_sort_any_floats(values):
    order = ordering._by_packed_keys(np.array(values))
    assert sorted(order) == list(range(len(values)))
    assert [values[row] for row in order] == sorted(values)


@pytest.mark.parametrize("direction", ["higher", "lower"])
def test_the_paired_test_is_the_same_by_either_sort(cancer, monkeypatch, direction):
    a, b = (cancer.X[["mean_radius", "mean_texture"]] - 15).to_numpy().copy().T
    plain = rd.compare(cancer.y, a, b, positive="malignant", direction=direction)
    monkeypatch.setattr(ordering, "_FITS_THE_CACHE", 0)
    packed = rd.compare(cancer.y, a, b, positive="malignant", direction=direction)
    assert (packed.difference, packed.variance) == (plain.difference, plain.variance)
