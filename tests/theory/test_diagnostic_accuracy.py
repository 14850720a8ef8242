"""What a diagnostic study reports: accuracy at a cutoff, and intervals that cover."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import special, stats

import rocdisc as rd
from support import labelled, reference

R = reference("r_accuracy")
SMALL = rd.RocCurve.from_samples([1, 3, 5], [2, 4, 6])


@pytest.fixture(scope="module")
def tau():
    data = rd.datasets.load_alzheimers()
    return rd.roc(data.y, data.X["tau"], positive="impaired")


def yes_or_no(tp, fn, fp, tn):
    return rd.RocCurve.from_samples([1] * fp + [0] * tn, [1] * tp + [0] * fn)


def test_a_fixed_cutoff_against_r(tau):
    point = tau.at(R["at"]["threshold"])
    assert [point.tp, point.fn, point.fp, point.tn] == [
        R["at"][k] for k in ("tp", "fn", "fp", "tn")
    ]
    assert (point.ppv, point.npv) == pytest.approx((60 / 121, 181 / 212))
    intervals = point.confidence_intervals(0.95)
    assert len(intervals) == 6
    for name, interval in intervals.items():
        assert list(interval) == pytest.approx(R["at"][name], rel=1e-9)


def test_with_a_given_prevalence_the_predictive_values_follow_from_rs_ratios(tau):
    point = tau.at(6, prevalence=0.1)
    intervals = point.confidence_intervals()
    odds = np.array([R["at"]["lr_positive"], R["at"]["lr_negative"]]) / 9
    assert list(intervals["ppv"]) == pytest.approx(odds[0] / (1 + odds[0]))
    assert list(intervals["npv"]) == pytest.approx(1 / (1 + odds[1][::-1]))
    assert point.ppv == pytest.approx(1 / (1 + 9 * (61 / 242) / (60 / 91)))


@pytest.mark.parametrize("prevalence", [None, 0.2])
@pytest.mark.parametrize("threshold", [0, 1.5, 2.5, 5.5, 9])
def test_an_empty_cell_gives_limits_around_the_estimate_or_a_reason(threshold, prevalence):
    point = SMALL.at(threshold, prevalence)
    for name, interval in point.confidence_intervals().items():
        if np.isnan(getattr(point, name)):
            assert "no case of the sample gets this result" in f"{interval:.2f}"
        else:
            assert interval.low <= getattr(point, name) <= interval.high
            assert interval.low < interval.high


def test_high_sensitivities_against_r(tau):
    r = R["high_sensitivity"]
    assert tau.specificity_at(0.9) == pytest.approx(r["specificity_at"], rel=1e-9)
    assert tau.partial_auc(min_tpr=0.9) == pytest.approx(r["raw"], rel=1e-9)
    assert tau.partial_auc(min_tpr=0.9, standardized=True) == pytest.approx(r["standardized"])
    assert tau.partial_auc(min_tpr=0) == pytest.approx(tau.auc)
    with pytest.raises(ValueError, match="either max_fpr"):
        tau.partial_auc(0.1, min_tpr=0.9)


def test_a_chosen_cutoffs_intervals_have_a_tenth_of_the_chance_to_miss_and_say_so():
    (cutoff,) = yes_or_no(29, 12, 35, 37).cutoffs()
    found = cutoff.bootstrap(rng=0)
    assert list(found.ppv) == pytest.approx(stats.binomtest(29, 64).proportion_ci(0.995, "wilson"))
    for shown in (found, found.sensitivity, cutoff.confidence_intervals()["specificity"]):
        assert ", allowing for the choice of the cutoff" in repr(shown)


def test_a_count_below_five_gets_the_exact_interval():
    intervals = yes_or_no(26, 4, 5, 95).at(0.5).confidence_intervals()
    assert list(intervals["sensitivity"]) == pytest.approx(stats.binomtest(26, 30).proportion_ci())
    wilson = stats.binomtest(95, 100).proportion_ci(method="wilson")
    assert list(intervals["specificity"]) == pytest.approx(wilson)


@pytest.mark.parametrize(("n1", "n0"), [(3, 60), (10, 25), (50, 12)])
def test_at_a_fixed_cutoff_each_interval_covers_for_any_true_rates(n1, n0):
    """Every table is listed with its probability, so these coverages are exact."""
    tables = [
        [
            rd.ConfusionTable(
                threshold=0, rule="", fpr=0, tpr=0, tp=tp, fn=n1 - tp, fp=fp, tn=n0 - fp
            ).confidence_intervals()
            for fp in range(n0 + 1)
        ]
        for tp in range(n1 + 1)
    ]
    rates = special.expit(np.linspace(-5, 5, 41))
    for name, truth in [("sensitivity", lambda t, f: t), ("lr_positive", np.divide)]:
        low, high = np.moveaxis([[list(table[name]) for table in row] for row in tables], 2, 0)
        for t, f in product(rates, rates):
            misses = (truth(t, f) < low) | (high < truth(t, f))
            chances = stats.binom.pmf(range(n1 + 1), n1, t), stats.binom.pmf(range(n0 + 1), n0, f)
            assert chances[0] @ misses @ chances[1] < 0.085, (name, t, f)


@pytest.mark.parametrize(("n0", "n1", "shift"), [(200, 8, 1.8), (60, 60, 0.7), (300, 40, 0.05)])
def test_youdens_cutoff_has_intervals_that_cover(n0, n1, shift):
    rng, covered = np.random.default_rng(0), []
    for _ in range(300):
        curve = rd.RocCurve.from_samples(rng.normal(0, 1, n0), rng.normal(shift, 1, n1))
        cutoff = curve.cutoffs()[0]
        found, c = cutoff.bootstrap(n_resamples=1, rng=0), cutoff.threshold
        truths = [
            (found.threshold, shift / 2),
            (found.sensitivity, special.ndtr(shift - c)),
            (found.specificity, special.ndtr(c)),
        ]
        covered.append([interval.low <= truth <= interval.high for interval, truth in truths])
    assert np.mean(covered, axis=0).min() > 0.93


@pytest.mark.parametrize("direction", ["higher", "lower"])
@pytest.mark.parametrize("rate", ["sensitivity", "specificity"])
def test_a_required_rates_threshold_has_the_interval_of_a_quantile(rate, direction):
    values = np.random.default_rng(0).normal(size=(2, 80)) + np.array([[0], [1]])
    sign = 1 if direction == "higher" else -1
    curve = rd.roc(np.repeat([0, 1], 80), sign * values.ravel(), direction=direction)
    found = curve.cutoffs(rate, at_least=0.8)[0].bootstrap(n_resamples=1).threshold
    sample, p = (values[1], 0.2) if rate == "sensitivity" else (values[0], 0.8)
    expected = stats.quantile_test(sample, p=p).confidence_interval()
    assert list(found) == pytest.approx(sorted(sign * np.array(expected)))


@pytest.mark.parametrize("at_least", [0, 0.5, 0.8, 1])
@pytest.mark.parametrize("rate", ["sensitivity", "specificity"])
def test_a_thresholds_interval_holds_the_chosen_one(rate, at_least):
    cutoff = rd.RocCurve.from_samples(range(100), range(95, 195)).cutoffs(rate, at_least=at_least)[
        0
    ]
    low, high = cutoff.bootstrap(n_resamples=1).threshold
    assert low <= cutoff.threshold <= high


def test_a_required_rate_holds_in_the_sample_and_says_what_it_can_promise():
    rng, kept = np.random.default_rng(0), []
    for _ in range(1000):
        curve = rd.RocCurve.from_samples(rng.normal(0, 1, 60), rng.normal(1, 1, 30))
        cutoff = curve.cutoffs("sensitivity", at_least=0.95)[0]
        kept.append(special.ndtr(1 - cutoff.threshold) >= 0.851)
    assert stats.binom.sf(28, 30, 0.851) < 0.05 < stats.binom.sf(28, 30, 0.852)
    assert "at least 0.95 in this sample" in repr(cutoff)
    assert "95% confidence, the true sensitivity is at least 0.851." in repr(cutoff)
    assert np.mean(kept) > 0.94
    assert "in this sample" in repr(curve.cutoffs()[0])


def test_a_rule_has_no_more_digits_than_it_needs():
    rng = np.random.default_rng(0)
    for centre, spread in [(0, 1), (1e6, 1), (1, 1e-7)]:
        x = centre + spread * rng.normal(np.arange(60) % 2)
        cutoff = rd.roc(np.arange(60) % 2, x).cutoffs()[0]
        assert np.array_equal(eval(cutoff.rule, {"score": x}), cutoff.predict(x))
        assert len(cutoff.rule) <= len("score > 1.000000001")
    for point in (SMALL.at(0.26426595680658), yes_or_no(1, 0, 0, 1).at(0.26426595680658)):
        assert point.plot().get_legend().texts[0].get_text() == "score > 0.26427"


def test_a_tiny_samples_bootstrap_has_no_unexplained_nan():
    for cutoff in (
        *SMALL.cutoffs(),
        *SMALL.cutoffs(prevalence=0.1),
        *SMALL.cutoffs("cost", cost_fn=9),
    ):
        assert "nan" not in repr(cutoff.bootstrap(rng=0))


@pytest.mark.parametrize("method", ["logit", "wald", "bootstrap"])
def test_the_other_intervals_warn_of_a_small_class_and_only_then(method, recwarn):
    rd.RocCurve.from_samples(range(200), range(150, 180)).confidence_interval(method=method)
    assert not recwarn
    with pytest.warns(UserWarning, match="fewer than 30.*the default method"):
        rd.RocCurve.from_samples(range(200), range(150, 179)).confidence_interval(method=method)


def test_a_comparison_names_its_markers_and_steers_paired_curves_to_the_paired_test():
    y, a = labelled([3, 5, 6], [1, 2, 4])
    a, b = pd.Series(a, name="tau"), pd.Series([2, 4, 6, 1, 3, 5], name="p_tau")
    assert repr(rd.compare(y, a, b)).startswith("tau against p_tau")
    assert f"{rd.compare(y, a, b, method='delong').confidence_interval():.2f}" == "-0.09 to 0.53"
    with pytest.raises(ValueError, match=r"compare\(y_true, score_a, score_b\)"):
        rd.compare(rd.roc(y, a), rd.roc(y, b))
    assert "use compare instead" in repr(rd.compare_independent(rd.roc(y, a), rd.roc(y, b)))
    assert "AUC of p_tau is below 1/2" in repr(rd.compare(y, a, -b))
    assert "below" not in repr(rd.compare(y, a, -b, direction=("higher", "lower")))
    assert "instead" not in repr(rd.compare_independent(rd.roc(y, a), rd.roc(y[1:], b[1:])))
