import numpy as np
import pytest
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import GroupKFold, StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import rocdisc as rd
from rocdisc._estimators import pairwise
from support import COUPLINGS


@pytest.fixture(scope="module")
def vehicle():
    data = rd.datasets.load_vehicle()
    return data.X, data.y


def test_r_s_and_t_are_those_of_models_fitted_one_by_one(vehicle):
    X, y = vehicle
    model = rd.PairwiseClassifier(rd.GaussianBayes(), correcting=True, n_jobs=2).fit(X, y)
    found, pair = model.pairwise(X), y.isin(["opel", "saab"])
    assert model.classes_[1:3].tolist() == ["opel", "saab"]
    alone = rd.GaussianBayes().fit(X[pair], y[pair])
    assert found.r[:, 1, 2] == pytest.approx(alone.predict_proba(X)[:, 0])
    assert found.s[:, 2, 1] == pytest.approx(rd.GaussianBayes().fit(X, pair).predict_proba(X)[:, 1])
    right = alone.predict(X[pair]) == y[pair]
    v_saab, e_opel = (right & (y[pair] == "saab")).sum(), (~right & (y[pair] == "opel")).sum()
    assert found.t[2, 1] == pytest.approx(v_saab / (v_saab + e_opel))
    assert found.weights[1, 2] == pair.sum()


@pytest.mark.parametrize("method", ["hastie_tibshirani", "price", "wu_lin_weng"])
def test_consistent_pair_models_give_back_the_direct_model(vehicle, method):
    qda = rd.GaussianBayes("separate")
    coupled = rd.PairwiseClassifier(qda, method).fit(*vehicle).predict_proba(vehicle[0])
    assert coupled == pytest.approx(qda.fit(*vehicle).predict_proba(vehicle[0]), abs=1e-8)


def test_methods_change_without_refitting_and_batches_join_up(vehicle, monkeypatch):
    X, y = vehicle
    model = rd.PairwiseClassifier(rd.GaussianBayes(), weighted=True, correcting=True).fit(X, y)
    found = model.pairwise(X)
    monkeypatch.setattr(pairwise, "_BATCH_ENTRIES", 16 * 300)
    for method in COUPLINGS:
        p = model.set_params(method=method).predict_proba(X)
        expected = rd.couple(found.r, method, s=found.s, t=found.t, weights=found.weights)
        assert p == pytest.approx(expected, abs=1e-10)
        assert np.array_equal(model.predict(X), model.classes_[p.argmax(axis=1)])


@pytest.mark.parametrize("method", ["hastie_tibshirani", "quadratic", "product"])
def test_two_classes_keep_the_models_log_odds(cancer, method):
    model = rd.PairwiseClassifier(rd.GaussianBayes(), method).fit(cancer.X, cancer.y)
    expected = rd.GaussianBayes().fit(cancer.X, cancer.y).decision_function(cancer.X)
    assert model.decision_function(cancer.X) == pytest.approx(expected)


def test_a_pipeline_gets_the_frame_with_its_names(vehicle):
    X, y = vehicle
    chosen = make_pipeline(
        make_column_transformer(("passthrough", list(X)[:5])), rd.GaussianBayes()
    )
    model = rd.PairwiseClassifier(chosen).fit(X.assign(note="text"), y)
    plain = rd.PairwiseClassifier(rd.GaussianBayes()).fit(X.iloc[:, :5], y)
    assert np.array_equal(model.predict(X.assign(note="text")), plain.predict(X.iloc[:, :5]))


def test_a_model_that_never_names_a_class_gives_it_a_neutral_credibility():
    model = rd.PairwiseClassifier(DummyClassifier()).fit([[0]] * 4, list("aaab"))
    assert model.credibility_.tolist() == [[0, 0.75], [0.5, 0]]


def test_errors_name_the_cause(vehicle):
    with pytest.raises(ValueError, match="gives no probabilities"):
        rd.PairwiseClassifier(LinearSVC()).fit(*vehicle)
    with pytest.raises(ValueError, match="correcting=True"):
        rd.PairwiseClassifier(rd.GaussianBayes()).fit(*vehicle).pairwise(vehicle[0]).couple("ratio")
    glass = rd.datasets.load_glass()
    with pytest.raises(ValueError, match=r"fitting the classes \['1', '6'\]: Class '6' is too"):
        rd.PairwiseClassifier(rd.GaussianBayes("separate")).fit(glass.X, glass.y)


def test_the_comparison_equals_separate_cross_validations(vehicle):
    lda, folds = rd.GaussianBayes(), StratifiedKFold(3)
    table = rd.compare_couplings(lda, *vehicle, cv=folds)
    direct = cross_val_score(lda, *vehicle, cv=folds)
    model = rd.PairwiseClassifier(lda, "ratio")
    gaps = direct - cross_val_score(model, *vehicle, cv=folds)
    losses = -cross_val_score(model, *vehicle, cv=folds, scoring="neg_log_loss")
    assert table.loc["direct", "error"] == pytest.approx(1 - direct.mean())
    expected = [gaps.mean(), gaps.std(ddof=1) * np.sqrt(1 / 3 + 1 / 2), losses.mean()]
    assert table.loc["ratio", ["vs_direct", "vs_direct_se", "log_loss"]].tolist() == pytest.approx(
        expected
    )


def test_a_number_of_folds_keeps_groups_together():
    data, lda = rd.datasets.load_vowel(), rd.GaussianBayes()
    X, y, groups = (part.sample(frac=1, random_state=0) for part in (data.X, data.y, data.groups))
    expected = 1 - cross_val_score(lda, X, y, groups=groups, cv=GroupKFold(3)).mean()
    table = rd.compare_couplings(lda, X, y, cv=3, groups=groups)
    assert table.loc["direct", "error"] == pytest.approx(expected)
