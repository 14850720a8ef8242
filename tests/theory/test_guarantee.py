"""The guaranteed cutoff, against the binomial law and by simulation."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import rocdisc as rd


@given(st.integers(60, 400), st.sampled_from([0.5, 0.8, 0.95]), st.sampled_from([0.6, 0.9, 0.95]))
def test_it_errs_as_often_as_the_binomial_law_allows_and_no_less(n, at_least, level):
    curve = rd.RocCurve.from_samples(np.arange(n), np.arange(n) + 0.5)
    options = {"at_least": at_least, "confidence_level": level}
    (specific,) = curve.cutoffs("specificity", **options)
    (sensitive,) = curve.cutoffs("sensitivity", **options)
    risk = stats.binom(n, 1 - at_least).cdf
    assert risk(specific.fp) <= 1 - level < risk(specific.fp + 1)
    assert (sensitive.fn, specific.threshold) == (specific.fp, n - 1 - specific.fp)


@pytest.mark.parametrize("rate", ["specificity", "sensitivity"])
@pytest.mark.parametrize("direction", ["higher", "lower"])
@pytest.mark.parametrize("step", [0, 0.25])
def test_it_breaks_its_promise_no_more_often_than_it_says(rate, direction, step):
    rng, y = np.random.default_rng(0), np.arange(160) % 2
    sign = 1 if direction == "higher" else -1
    # The population is these 2,000 values in each class, so that the true rates can be counted.
    values = stats.norm.ppf((np.arange(2000) + 0.5) / 2000) + np.array([[0], [1]])
    values = sign * (np.round(values / step) if step else values)
    broken = []
    for _ in range(500):
        curve = rd.roc(y, values[y, rng.integers(2000, size=160)], direction=direction)
        (cutoff,) = curve.cutoffs(rate, at_least=0.9, confidence_level=0.8)
        fpf, tpf = (cutoff.predict(row).mean() for row in values)
        broken.append((1 - fpf if rate == "specificity" else tpf) < 0.9)
    risk = stats.binom.cdf(5, 80, 0.1)  # five errors are allowed, and this is 0.177
    assert np.mean(broken) <= 0.2 + 2 * np.sqrt(0.2 * 0.8 / 500)
    assert step or np.mean(broken) > risk - 0.07


def test_one_percent_takes_299_negatives():
    def cutoff(n, rate="specificity"):
        curve = rd.RocCurve.from_samples(range(n), [500])
        return curve.cutoffs(rate, at_least=0.99, confidence_level=0.95)[0]

    assert cutoff(299).rule == "score > 298"
    assert "With 95% confidence, the true specificity is at least 0.99." in repr(cutoff(299))
    with pytest.raises(ValueError, match="takes 299 negatives, and there are 298"):
        cutoff(298)
    with pytest.raises(ValueError, match="takes 299 positives, and there are 1"):
        cutoff(299, "sensitivity")


@pytest.mark.parametrize(
    ("criterion", "options", "words"),
    [
        ("youden", {"confidence_level": 0.95}, "goes with"),
        ("specificity", {"at_least": 1, "confidence_level": 0.95}, "between 0 and 1"),
        ("specificity", {"at_least": 0.5, "confidence_level": 95}, "percentage"),
    ],
)
def test_a_promise_that_makes_no_sense_is_refused(criterion, options, words):
    with pytest.raises(ValueError, match=words):
        rd.roc([0, 0, 1, 1], [1, 3, 2, 4]).cutoffs(criterion, **options)
