"""The fit for ratings, discriminant coordinates and added value, against R and by simulation."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import optimize, stats
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

import rocdisc as rd
from support import reference

R = reference("r_further")
ALZHEIMERS = rd.datasets.load_alzheimers()


def fit_table(negatives, positives, **options):
    ratings = np.tile(np.arange(len(negatives)), 2).repeat([*negatives, *positives])
    y = np.repeat([0, 1], [sum(negatives), sum(positives)])
    return rd.Binormal.fit(y, ratings, method="ordinal", **options)


def test_the_fit_for_ratings_is_rs():
    loans = rd.datasets.load_loans()
    grade = loans.X["sub_grade"].astype(str).str[0].map("ABCDEFG".index)
    for scores, direction in [(grade, "higher"), (-grade, "lower")]:
        fit = rd.Binormal.fit(
            loans.y, scores, positive="bad", direction=direction, method="ordinal"
        )
        expected = R["ordinal"]["loans_grade"]
        assert {key: getattr(fit, key) for key in expected} == pytest.approx(expected, abs=1e-5)


def test_three_ratings_give_the_curve_through_both_points():
    fit = fit_table([30, 10, 2], [3, 10, 25])
    assert fit([2 / 42, 12 / 42]) == pytest.approx([25 / 38, 35 / 38], abs=1e-6)
    assert stats.norm.sf(fit.cuts[0]) == pytest.approx(12 / 42, abs=1e-6)
    assert (fit.at(0).fpr, fit.at(1).tpr) == pytest.approx((12 / 42, 25 / 38), abs=1e-6)


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), min_size=3, max_size=6))
def test_no_other_search_finds_a_higher_likelihood(table):
    counts = np.array([pair for pair in table if sum(pair)]).reshape(-1, 2).T
    assume(counts.sum(axis=1).all())

    def minus_log_likelihood(v):
        cuts = np.array([-np.inf, *np.sort(v[2:]), np.inf])
        p = np.diff([stats.norm.cdf(cuts), stats.norm.cdf(np.exp(v[1]) * cuts - v[0])])
        return -np.sum(counts * np.log(p.clip(1e-300)))

    try:
        fit = fit_table(*counts)
    except ValueError as error:
        assume("did not settle" in str(error))
        raise
    ours = np.array([fit.a, np.log(fit.b), *fit.cuts])
    assert minus_log_likelihood(ours) == pytest.approx(-fit.log_likelihood)
    assert optimize.minimize(minus_log_likelihood, ours + 0.05).fun > -fit.log_likelihood - 1e-7


def test_the_interval_for_ratings_covers():
    rng, truth = np.random.default_rng(0), rd.Binormal.from_ab(1.2, 0.7)
    y = np.arange(160) % 2
    covered = []
    for _ in range(500):
        hidden = np.where(y, truth.mu1, 0) + np.where(y, truth.sigma1, 1) * rng.normal(size=160)
        fit = rd.Binormal.fit(y, np.digitize(hidden, [0, 0.6, 1.2, 2]), method="ordinal")
        low, high = fit.confidence_interval()
        covered.append(low < truth.auc < high)
    assert 0.925 < np.mean(covered) < 0.975


@pytest.mark.parametrize(
    ("negatives", "positives", "words"),
    [
        ([30, 5], [4, 20], "three ratings"),
        ([9, 9, 0, 0], [0, 0, 9, 9], "overlap in too few"),
        ([9, 9, 0], [0, 9, 9], "overlap in too few"),
        ([9, 9, 9], [3, 0, 9], "overlap in too few"),
        ([9, 0, 3], [3, 9, 9], "overlap in too few"),
        ([1] * 201, [1] * 201, "up to 200 ratings"),
    ],
)
def test_ratings_that_cannot_fix_a_curve_are_refused(negatives, positives, words):
    with pytest.raises(ValueError, match=words):
        fit_table(negatives, positives)


def test_the_coordinates_are_those_of_mass():
    iris, expected = rd.datasets.load_iris(), R["canonical"]["iris"]
    model = rd.GaussianBayes().fit(iris.X, iris.y)
    scaling = expected["scaling"] * np.sign(model.scalings_[0] * expected["scaling"][0])
    assert model.scalings_ == pytest.approx(scaling, abs=1e-9)
    assert model.explained_variance_ratio_ == pytest.approx(expected["trace"], abs=1e-12)
    assert model.transform(iris.X) == pytest.approx((iris.X - iris.X.mean()).to_numpy() @ scaling)


def test_unequal_classes_count_by_their_priors_and_units_do_not_count():
    wine = rd.datasets.load_wine()
    model = rd.GaussianBayes().fit(wine.X, wine.y)
    theirs = LinearDiscriminantAnalysis().fit(wine.X, wine.y)
    assert model.explained_variance_ratio_ == pytest.approx(theirs.explained_variance_ratio_)
    rescaled = rd.GaussianBayes().fit_transform(wine.X * np.logspace(-8, 8, 13), wine.y)
    assert rescaled == pytest.approx(model.transform(wine.X), abs=1e-8)


@pytest.mark.parametrize(
    ("name", "base", "marker"),
    [
        ("Ab_42_to_tau_male_genotype", ["tau", "male", "genotype"], "Ab_42"),
        ("p_tau_to_tau_Ab_42", ["tau", "Ab_42"], "p_tau"),
    ],
)
def test_the_likelihood_ratio_test_is_rs(name, base, marker):
    X, expected = ALZHEIMERS.X, R["added_value"][f"alzheimers_{name}"]
    result = rd.added_value(ALZHEIMERS.y, X[base], X[marker], positive="impaired")
    assert {"statistic": result.statistic, "pvalue": result.pvalue} == pytest.approx(expected, 1e-6)
    assert (result.df, result.name) == (1, marker)


def test_the_test_of_added_value_keeps_its_level(monkeypatch):
    monkeypatch.setattr("rocdisc._estimators.added_value._held_out_area", lambda *_: np.nan)
    rng, y = np.random.default_rng(0), np.arange(200) % 2
    pvalues = []
    for _ in range(1000):
        base = y + rng.normal(size=200)
        pvalues.append(rd.added_value(y, base, base + rng.normal(size=200)).pvalue)
    assert 0.03 < np.mean(np.less(pvalues, 0.05)) < 0.07
    assert stats.kstest(pvalues, "uniform").pvalue > 0.01


def test_the_gain_is_held_out_so_that_noise_loses_area():
    rng, y = np.random.default_rng(0), np.arange(4000) % 2
    base, marker = y + rng.normal(size=(2, 4000))
    result = rd.added_value(y, base, marker)
    truth = stats.norm.cdf([np.sqrt(1 / 2), 1])
    assert [result.auc_base, result.auc_full] == pytest.approx(truth, abs=0.015)
    noise = rd.added_value(y[:100], base[:100], rng.normal(size=(100, 15)))
    assert (noise.df, noise.auc_gain < 0) == (15, True)
    assert "p was corrected by simulation" in repr(noise)
    assert result.caveat is None


def test_words_count_as_categories_and_a_missing_row_leaves_both_models():
    X, y = ALZHEIMERS.X, ALZHEIMERS.y == "impaired"
    sex = X["male"].map({0: "female", 1: "male"}).mask(X.index < 10)
    words = rd.added_value(y, X[["tau"]].assign(sex=sex), X["Ab_42"], nan_policy="omit")
    numbers = rd.added_value(y[10:], X[["tau", "male"]][10:] * 1e6, X["Ab_42"][10:])
    assert (words.statistic, words.auc_gain) == pytest.approx((numbers.statistic, numbers.auc_gain))
    assert words.n_dropped == 10


Y = np.arange(40) % 2
NOISE = np.random.default_rng(0).normal(size=40)


@pytest.mark.parametrize(
    ("base", "marker", "words"),
    [
        (NOISE, Y + NOISE / 100, "With the marker, the model separates 40"),
        (NOISE, Y + NOISE, "With the marker, the model separates 40"),
        (NOISE, Y * (np.arange(40) < 6), "separates 3 more"),
        (Y, NOISE, "The base alone separates"),
        (NOISE, 2 * NOISE + 1, "weighted sum of the base"),
        (NOISE, np.full(40, 0.1), "is constant"),
        (NOISE, np.append(NOISE[1:], np.inf), "marker has an infinite"),
        (NOISE, np.append(NOISE[1:], np.nan), "marker has 1 missing"),
        (NOISE, [*map(str, NOISE[1:]), "<0.5"], "numbers as text"),
        (NOISE[1:], NOISE, "base has 39"),
        (None, NOISE, "at least one column"),
        (pd.Series(NOISE), pd.Series(NOISE)[::-1], "different indexes"),
    ],
)
def test_a_model_that_cannot_be_tested_is_refused(base, marker, words):
    with pytest.raises(ValueError, match=words):
        rd.added_value(Y, base, marker)


def test_equal_means_explain_nothing_and_too_many_columns_are_counted():
    model = rd.GaussianBayes().fit([[0.1], [0.2], [0.3], [0.3], [0.2], [0.1]], [0, 0, 0, 1, 1, 1])
    assert model.explained_variance_ratio_.tolist() == [0]
    with pytest.raises(ValueError, match="drop 21 columns, or set shrinkage"):
        rd.GaussianBayes().fit(np.random.default_rng(0).normal(size=(12, 30)), np.arange(12) % 3)
