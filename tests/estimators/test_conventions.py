"""What every classifier must do."""

import numpy as np
import pytest
from scipy.special import expit
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import rocdisc as rd

ESTIMATORS = [
    rd.GaussianBayes(),
    rd.GaussianBayes("separate"),
    rd.GaussianBayes("separate", shrinkage=0.2),
    rd.KernelBayes(),
    rd.KernelBayes(bandwidth=0.5),
    rd.MaxAUCLinear(),
    rd.MinimumErrorRule(),
    rd.MinimumErrorRule("lines"),
    rd.PairwiseClassifier(LogisticRegression()),
    rd.PairwiseClassifier(rd.GaussianBayes(), "quadratic"),
]


# By default the combiner refuses anything but 0 and 1, and the checks feed it real numbers.
# So they cannot apply to it unless it is given a threshold.
COMBINERS = [
    rd.LikelihoodRatioCombiner(m, threshold=0.5) for m in ("shrunk", "counts", "independent")
]


@parametrize_with_checks(ESTIMATORS + COMBINERS)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=repr)
def test_frames_text_labels_and_log_odds(estimator, cancer):
    X = cancer.X[["mean_radius", "mean_texture"]]
    model = clone(estimator).fit(X, cancer.y)
    assert model.classes_.tolist() == ["benign", "malignant"]
    assert model.score(X, cancer.y) > 0.2 + np.mean(cancer.y == "benign")
    assert expit(model.decision_function(X)) == pytest.approx(model.predict_proba(X)[:, 1])
    with pytest.raises(ValueError, match=r"missing label .* row 3"):
        model.fit(X, cancer.y.mask(cancer.y.index == 3))


def test_a_grid_search_over_a_pipeline(cancer):
    pipeline = make_pipeline(StandardScaler(), rd.MaxAUCLinear())
    search = GridSearchCV(pipeline, {"maxauclinear__shrinkage": [0, 0.1]}, scoring="roc_auc")
    assert search.fit(cancer.X, cancer.y).best_score_ > 0.98


@pytest.mark.parametrize("estimator", [rd.GaussianBayes(), rd.MaxAUCLinear()], ids=repr)
def test_log_odds_keep_the_order_when_probabilities_saturate(estimator):
    model = clone(estimator).fit([[0], [2], [4], [6]], [0, 0, 1, 1])
    slope = model.decision_function([[4]])[0]  # the log odds are 0 at 3
    far = 3 + np.array([[40], [41], [42], [43]]) / slope
    assert model.decision_function(far) == pytest.approx([40, 41, 42, 43])
    assert model.predict_proba(far)[:, 1].tolist() == [1, 1, 1, 1]
    assert rd.auc([0, 0, 1, 1], model.decision_function(far)) == 1
