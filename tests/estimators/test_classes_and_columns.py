"""Classes that have an order of their own, and columns that are not numbers."""

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

import rocdisc as rd

LEVELS = ["low", "mid", "high"]
CODES = np.arange(300) % 3
GRADE = pd.Series(pd.Categorical.from_codes(CODES, LEVELS, ordered=True))
X = np.random.default_rng(0).normal(2 * CODES)[:, None]


@pytest.mark.parametrize("kind", [rd.GaussianBayes, rd.KernelBayes])
@pytest.mark.parametrize("y", [GRADE, GRADE.array, GRADE.cat.as_unordered()])
def test_a_list_of_priors_is_not_given_to_the_wrong_levels(kind, y):
    with pytest.raises(ValueError, match=r"priors=\{'low': 0.7, 'mid': 0.2, 'high': 0.1\}"):
        kind(priors=[0.7, 0.2, 0.1]).fit(X, y)
    model = kind(priors={"low": 0.7, "mid": 0.2, "high": 0.1}).fit(X, y)
    assert model.priors_[model.classes_ == "low"] == 0.7
    assert kind(priors=[1 / 3] * 3).fit(X, y).priors_ == pytest.approx(1 / 3)


def test_pair_models_see_the_levels_too():
    uneven = rd.GaussianBayes(priors=[0.9, 0.1])
    with pytest.raises(ValueError, match="either order"):
        rd.PairwiseClassifier(uneven).fit(X, GRADE)
    with pytest.raises(ValueError, match="either order"):
        rd.compare_couplings(uneven, X, GRADE)
    plain = GRADE.astype(str)
    tables = [rd.compare_couplings(rd.GaussianBayes(), X, y, cv=2) for y in (GRADE, plain)]
    pd.testing.assert_frame_equal(*tables)


def test_nameless_columns_are_not_given_to_the_wrong_classes():
    p = rd.GaussianBayes().fit(X, CODES).predict_proba(X)  # low, mid, high
    right = pytest.approx(roc_auc_score(CODES, p, multi_class="ovo"))
    for scores in (p, pd.DataFrame(p)):
        with pytest.raises(ValueError, match=r"could follow the levels.*labels="):
            rd.multiclass_auc(GRADE, scores)
    with pytest.raises(ValueError, match=r"fit the classes \['low', 'mid', 'high'\] far better"):
        rd.multiclass_auc(GRADE.astype(str), p)
    with pytest.raises(ValueError, match="do not name the classes"):
        rd.multiclass_auc(GRADE, pd.DataFrame(p, columns=list("abc")))
    assert rd.multiclass_auc(GRADE, p, labels=LEVELS) == right
    assert rd.multiclass_auc(GRADE, pd.DataFrame(p, columns=LEVELS)) == right
    assert rd.scorer()(rd.GaussianBayes().fit(X, GRADE), X, GRADE) == right


def test_useless_scores_are_not_taken_for_misplaced_ones():
    rng = np.random.default_rng(0)
    for n in [12, 60, 300] * 50:
        y, p = np.arange(n) % 4, rng.dirichlet([1] * 4, n)
        assert rd.multiclass_auc(y, p) == pytest.approx(roc_auc_score(y, p, multi_class="ovo"))


def test_coupling_refuses_tables_that_list_the_classes_differently():
    r = pd.DataFrame([[0, 0.9, 0.4], [0.1, 0, 0.7], [0.6, 0.3, 0]], LEVELS, LEVELS)
    sizes = pd.DataFrame([[0, 1, 2], [1, 0, 9], [2, 9, 0]], LEVELS, LEVELS)
    assert rd.couple(r, weights=sizes) == pytest.approx(rd.couple(r.values, weights=sizes.values))
    with pytest.raises(ValueError, match="rows of weights"):
        rd.couple(r, weights=sizes.loc[sorted(LEVELS), sorted(LEVELS)])


@pytest.mark.parametrize(
    "model",
    [
        rd.GaussianBayes(),
        rd.KernelBayes(),
        rd.MaxAUCLinear(),
        rd.MinimumErrorRule(),
        rd.PairwiseClassifier(rd.GaussianBayes()),
        rd.PairwiseClassifier(LogisticRegression()),
        rd.LikelihoodRatioCombiner("counts", threshold=0),
    ],
    ids=repr,
)
@pytest.mark.parametrize(
    "column",
    [
        ["f", "m"] * 10,
        pd.Categorical(["f", "m"] * 10),
        ["1.5"] * 19 + ["<0.5"],
        pd.date_range("2020", periods=20),
    ],
    ids=["words", "categories", "one entry", "dates"],
)
def test_a_column_of_text_is_named(model, column):
    good = pd.DataFrame(np.random.default_rng(0).normal(size=(20, 2)), columns=["age", "note"])
    y = np.arange(20) < 10
    with pytest.raises(ValueError, match="Column 'note' of X holds"):
        clone(model).fit(good.assign(note=column), y)
    with pytest.raises(ValueError, match="Column 'note' of X holds"):
        clone(model).fit(good, y).predict(good.assign(note=column))
