"""Precision, net benefit and calibration, against scikit-learn and counting."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from scipy.special import expit
from sklearn import metrics
from sklearn.isotonic import IsotonicRegression

import rocdisc as rd
from support import seeds


def sample(seed, n=60):
    rng = np.random.default_rng(seed)
    p = rng.random(n).round(rng.integers(1, 4))
    return np.append([0, 1], rng.random(n - 2) < p[2:] ** 2), p


@given(seeds)
def test_precision_and_recall_are_scikit_learns_at_any_prevalence(seed):
    y, p = sample(seed)
    for prevalence, weights in [
        (None, None),
        (0.01, np.where(y, 0.01 / y.sum(), 0.99 / (1 - y).sum())),
    ]:
        ours = rd.roc(y, p).precision_recall(prevalence)
        precision, recall, _ = metrics.precision_recall_curve(y, p, sample_weight=weights)
        assert ours.precision == pytest.approx(precision[-2::-1])
        assert ours.recall == pytest.approx(recall[-2::-1])
        expected = metrics.average_precision_score(y, p, sample_weight=weights)
        assert ours.average_precision == pytest.approx(expected)
    for row in rd.roc(y, p).precision_recall().table().itertuples():
        assert row.precision == pytest.approx(y[p > row.threshold].mean())


@given(seeds)
def test_net_benefit_is_true_positives_less_weighted_false_ones(seed):
    y, p = sample(seed)
    for c, model, treat_all in rd.net_benefit(y, p, [0.5, 0, 0.1, 0.3]).table().to_numpy():
        worth = np.where(y, 1, -c / (1 - c))
        assert (model, treat_all) == pytest.approx((np.mean(worth * (p > c)), np.mean(worth)))


@given(seeds)
def test_calibration_is_scikit_learns_isotonic_fit(seed):
    y, p = sample(seed)
    ours, theirs = rd.calibration(y, p), IsotonicRegression(out_of_bounds="clip").fit(p, y)
    new = np.append(p, np.linspace(0, 1, 37))
    assert ours.isotonic(new) == pytest.approx(theirs.predict(new))
    brier, of_fit = (metrics.brier_score_loss(y, q) for q in (p, theirs.predict(p)))
    parts = ours.brier, ours.miscalibration, ours.discrimination, ours.uncertainty
    assert parts == pytest.approx((brier, brier - of_fit, y.var() - of_fit, y.var()))
    for pool in ours.table().itertuples():
        inside = y[(p >= pool.lowest) & (p <= pool.highest)]
        assert (pool.size, pool.share) == (len(inside), inside.mean())


@pytest.mark.parametrize("judge", [rd.calibration, lambda y, p: rd.net_benefit(y, p, 0.1)])
@pytest.mark.parametrize(
    ("probability", "words"),
    [
        ([10, 80], r"from 0 to 1, but row 0 .* is 10"),
        ([0.2, -0.1], "row 1"),
        ([0.2, np.inf], "row 1"),
        ([0.2, np.nan], "probability has 1 missing"),
        ([[0.9, 0.1], [0.2, 0.8]], "predict_proba"),
        (pd.Categorical(["low", "high"], ["low", "high"], ordered=True), "holds levels"),
    ],
)
def test_scores_that_are_not_probabilities_are_refused(judge, probability, words):
    with pytest.raises(ValueError, match=words):
        judge([0, 1], probability)


@pytest.mark.parametrize("thresholds", [1, [0.1, 10], [np.nan], [], -0.1])
def test_a_threshold_with_no_odds_is_refused(thresholds):
    with pytest.raises(ValueError, match="from 0 to below 1"):
        rd.net_benefit([0, 1], [0.2, 0.8], thresholds)


def test_named_classes_and_missing_rows():
    y, p = ["ill", "well", "ill", None], [0.9, 0.2, np.nan, 0.5]
    options = {"positive": "ill", "nan_policy": "omit"}
    result = rd.calibration(y, p, **options)
    assert (result.brier, result.predict(0.55)) == pytest.approx((0.025, 0.5))
    others = rd.net_benefit(y, p, 0.5, **options), rd.roc(y, p, **options).precision_recall()
    for each in (result, *others):
        assert "Rows dropped for a missing value: 2." in repr(each)


@pytest.mark.parametrize(
    ("result_of", "yardsticks"),
    [
        (lambda y, p: rd.roc(y, p).precision_recall(0.1), ["prevalence 0.1"]),
        (lambda y, p: rd.net_benefit(y, p, [0.3, 0.1]), ["treat all", "treat none"]),
        (rd.calibration, ["calibrated"]),
    ],
)
def test_two_results_share_a_plot_and_keep_their_names_as_typed(result_of, yardsticks):
    y, p = sample(0)
    ax = result_of(y, pd.Series(p, name="_$a_$")).plot()
    result_of(y, p**2).plot(ax, label="other")
    ax.figure.canvas.draw()
    *grey, first, second = [text.get_text() for text in ax.get_legend().get_texts()]
    assert (grey, first[:5], second) == (yardsticks, "_$a_$", "other")
    assert ax.lines[-1].get_color() != ax.lines[-2].get_color()
    plt.close(ax.figure)


def test_the_tiny_probabilities_of_naive_bayes_are_recalibrated_too():
    assert rd.calibration([0, 1], [0, 1e-310]).predict(5e-311) == pytest.approx(0.5)


def test_a_model_that_only_breaks_even_is_not_called_better():
    assert "at 0 of 1" in repr(rd.net_benefit([1, 0, 0, 0], [0.9, 0.9, 0.9, 0], 1 / 3))


def cohort(n, middle, seed=0):
    rng = np.random.default_rng(seed)
    risk = expit(middle + rng.normal(size=n))
    return rng.random(n) < risk, risk


def test_doubled_risks_of_a_rare_outcome_show_in_the_numbers_and_the_plot():
    y, risk = cohort(20_000, -5.1)
    result = rd.calibration(y, 2 * risk)
    assert result.observed_over_expected == pytest.approx(y.sum() / (2 * risk).sum())
    assert result.miscalibration > result.miscalibration_by_chance
    assert f"observed over expected {result.observed_over_expected:.3g}" in repr(result)
    assert f"miscalibration {result.miscalibration:.6f}" in repr(result)
    ax = result.plot()
    assert np.quantile(2 * risk, 0.99) < ax.get_xlim()[1] == ax.get_ylim()[1] < 0.2
    common = rd.calibration(~y, 1 - 2 * risk).plot()
    assert 0.8 < common.get_xlim()[0] < np.quantile(1 - 2 * risk, 0.01)
    rd.calibration(*sample(0)).plot(ax)
    assert ax.get_xlim() == (-0.02, 1.02)
    plt.close("all")


def test_a_calibrated_model_passes_what_chance_gives_once_in_twenty(monkeypatch):
    monkeypatch.setattr("rocdisc._theory.probabilities.calibration._SIMULATED_VALUES", 6000)
    results = [rd.calibration(*cohort(60, 0, seed)) for seed in range(300)]
    assert 0.015 < np.mean([r.miscalibration > r.miscalibration_by_chance for r in results]) < 0.09


@given(seeds)
def test_a_recalibrated_risk_is_never_certain_and_keeps_the_order(seed):
    y, p = sample(seed)
    result, new = rd.calibration(y, p), np.linspace(0, 1, 101)
    risks = result.predict(new)
    assert 0 < risks[0] <= risks[-1] < 1
    assert (np.diff(risks) > -1e-15).all()
    # The same, from rows: half a case of the other class at each end that lacks one.
    ends = [
        (result.highest[0], 1, result.shares[0] == 0),
        (result.lowest[-1], 0, result.shares[-1] == 1),
    ]
    pooled = result.isotonic(p)
    at, classes, is_added = np.transpose(ends)
    theirs = IsotonicRegression().fit(
        [*pooled, *result.isotonic(at)], [*y, *classes], [*np.ones(len(y)), *is_added / 2]
    )
    assert result.predict(p) == pytest.approx(theirs.predict(pooled))


def test_a_case_control_sample_with_its_prevalence_is_the_cohort():
    y, p = sample(3)
    copies = np.where(y, 1, 7)
    whole = y.repeat(copies), p.repeat(copies)
    given = {"prevalence": whole[0].mean()}
    pd.testing.assert_frame_equal(
        rd.net_benefit(y, p, **given).table(), rd.net_benefit(*whole).table()
    )
    ours, theirs = rd.calibration(y, p, **given), rd.calibration(*whole)
    for name in ("brier", "miscalibration", "uncertainty", "observed_over_expected", "shares"):
        assert getattr(ours, name) == pytest.approx(getattr(theirs, name))


def test_net_benefit_says_what_it_assumed_and_when_the_risks_contradict_it():
    y, risk = cohort(20_000, -3.4)
    rows = np.r_[np.flatnonzero(y)[:200], np.flatnonzero(~y)[:200]]
    assert "(the sample's)" in (text := repr(rd.net_benefit(y[rows], risk[rows])))
    assert "case-control sample, which needs prevalence=" in text
    assert "(as given)" in (text := repr(rd.net_benefit(y[rows], risk[rows], prevalence=0.05)))
    assert "contradict" not in text
    assert "prevalence is wrong" in rd.net_benefit(y[rows], risk[rows], prevalence=0.3).caveat
    assert sum(bool(rd.net_benefit(*cohort(200, -2, seed), 0.1).caveat) for seed in range(200)) < 4


@pytest.mark.parametrize(
    ("prevalence", "first", "last"), [(0.5, 0.01, 0.91), (0.05, 0.01, 0.34), (0.002, 0.001, 0.02)]
)
def test_the_default_thresholds_suit_the_prevalence(prevalence, first, last):
    thresholds = rd.net_benefit(*sample(0), prevalence=prevalence).thresholds
    assert (thresholds[0], thresholds[-1]) == (first, last)


@pytest.mark.parametrize("kind", [np.float64, np.float32])
@pytest.mark.parametrize("grid", [np.arange(0.01, 1, 0.01), np.linspace(0.01, 0.99, 99)])
def test_rounding_in_a_grid_or_a_risk_treats_nobody(grid, kind):
    cents = np.arange(1, 100)
    y = cents % 3 == 0
    expected = [np.mean(np.where(y, 1, -c / (100 - c)) * (cents > c)) for c in cents]
    for p, thresholds in [
        ((cents / 100).astype(kind), grid),
        (1 - (100 - cents) / 100, grid.astype(kind)),
    ]:
        result = rd.net_benefit(y, p, thresholds)
        assert result.model == pytest.approx(expected)
        assert result.thresholds.tolist() == (cents / 100).tolist()
