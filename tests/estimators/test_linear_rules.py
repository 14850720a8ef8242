from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.calibration import CalibratedClassifierCV
from sklearn.frozen import FrozenEstimator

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
    assert np.array_equal(model.rule_(X), X @ a > c)


def test_max_auc_gives_platts_probabilities_and_the_more_probable_class():
    rng = np.random.default_rng(0)
    y = np.arange(600) < 40
    X = rng.normal(size=(600, 3)) * np.where(y, 2, 1)[:, None] + np.outer(y, [1, 2, 0])
    model = rd.MaxAUCLinear().fit(X, y)
    # Platt's fit gives the same probabilities for any multiple of the score, plus any constant.
    theirs = CalibratedClassifierCV(FrozenEstimator(model)).fit(X, y)
    assert model.predict_proba(X) == pytest.approx(theirs.predict_proba(X), abs=1e-4)
    assert np.array_equal(model.predict(X), theirs.predict(X))
    assert np.corrcoef(model.decision_function(X), X @ model.coef_)[0, 1] == pytest.approx(1)


@pytest.mark.parametrize(
    "model",
    [
        rd.MaxAUCLinear(),
        rd.MaxAUCLinear(shrinkage=0.5),
        rd.MinimumErrorRule(),
        rd.GaussianBayes(),
        rd.PairwiseClassifier(rd.MaxAUCLinear()),
    ],
    ids=repr,
)
def test_the_probabilities_of_new_loans_average_to_the_prevalence(model):
    loans = rd.datasets.load_loans()
    X, bad = loans.X.select_dtypes("number"), loans.y == "bad"
    risks = model.fit(X[::2], bad[::2]).predict_proba(X[1::2])[:, 1]
    assert risks.mean() == pytest.approx(bad.mean(), abs=0.005)
