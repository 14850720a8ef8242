from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rocdisc as rd

# A small grid, so that repeated and collinear points are common.
rows = st.tuples(st.integers(0, 4), st.integers(0, 4), st.integers(0, 1))
samples = st.lists(rows, min_size=2, max_size=25).filter(lambda s: len({r[2] for r in s}) == 2)


def fewest_mistakes(points, y, directions):
    scores = np.array(list(directions)) @ points.T
    cuts = np.column_stack([scores, scores.min(axis=1) - 1])
    return ((scores[:, None, :] > cuts[:, :, None]) != y).sum(axis=2).min()


@given(samples, st.sampled_from([(1, 1), (0.1, 0.7), (1e-6, 1e6)]))
def test_the_search_equals_brute_force(sample, units):
    points, y = np.array(sample)[:, :2], np.array(sample)[:, 2]
    # Between any two directions that this grid can tell apart lies one with entries up to 8.
    families = {
        "thresholds": [(1, 0), (-1, 0), (0, 1), (0, -1)],
        "lines": product(range(-8, 9), repeat=2),
    }
    for family, directions in families.items():
        model = rd.MinimumErrorRule(family).fit(points * units, y)
        least = fewest_mistakes(points, y, directions)
        assert np.sum(model.predict(points * units) != y) == least
        assert model.apparent_error_ == least / len(y)


def test_lines_are_tried_in_every_plane_and_too_many_are_refused():
    X = np.random.default_rng(0).normal(size=(80, 4))
    model = rd.MinimumErrorRule("lines").fit(X, X[:, 1] > 2 * X[:, 3])
    assert (model.apparent_error_, np.flatnonzero(model.rule_.coef).tolist()) == (0, [1, 3])
    with pytest.raises(ValueError, match="past the limit"):
        model.fit(np.zeros((10_001, 2)), np.arange(10_001) % 2)


def test_max_auc_is_properties_7_and_8_of_the_sample_moments(cancer):
    X = cancer.X.iloc[:, :5]
    x0, x1 = X[cancer.y == "benign"], X[cancer.y == "malignant"]
    a = np.linalg.solve(x0.cov() + x1.cov(), x1.mean() - x0.mean())
    c = a @ x1.mean() - a @ x1.cov() @ a
    model = rd.MaxAUCLinear().fit(X, cancer.y)
    assert [*model.coef_, model.threshold_] == pytest.approx([*a, c], rel=1e-9)
    assert np.array_equal(model.predict(X) == "malignant", X @ a > c)


def test_max_auc_gives_ldas_log_odds_when_the_covariances_are_equal():
    x0 = np.random.default_rng(0).normal(size=(30, 3))
    X, y = np.vstack([x0, x0 + np.array([1, 2, 0])]), np.repeat([0, 1], 30)
    expected = rd.GaussianBayes().fit(X, y).decision_function(X)
    assert rd.MaxAUCLinear().fit(X, y).decision_function(X) == pytest.approx(expected)
