import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import roc_auc_score

import rocdisc as rd
from support import labelled, reference, seeds

pytestmark = pytest.mark.filterwarnings("ignore:A class has fewer")  # small, to count by hand
R = reference("r_inference")
SMALL, OTHER = labelled([3, 5, 6], [1, 2, 4]), labelled([2, 4, 6], [1, 3, 5])


def near(value):
    return pytest.approx(value, abs=1e-9, rel=1e-9)


def pair_table(y, score):
    return (np.sign(np.subtract.outer(score[y == 1], score[y == 0])) + 1) / 2


def delong(table):
    return (
        table.mean(axis=1).var(ddof=1) / table.shape[0]
        + table.mean(axis=0).var(ddof=1) / table.shape[1]
    )


@pytest.mark.parametrize("r", R["markers"], ids=lambda r: r["marker"])
def test_one_curve_against_r(cancer, r):
    curve = rd.roc(cancer.y, cancer.X[r["marker"]], positive="malignant")
    assert curve.auc_variance == pytest.approx(r["delong_variance"], rel=1e-9)
    assert list(curve.confidence_interval(method="wald")) == near(r["delong_ci95"])
    bootstrap = list(curve.confidence_interval(method="bootstrap", rng=0))
    assert bootstrap == pytest.approx(
        r["bootstrap_ci95_approximate"], abs=0.3 * curve.auc_variance**0.5
    )
    assert curve.partial_auc(0.2) == near(r["pauc_spec_1_to_0.8_raw"])
    assert curve.partial_auc(0.2, standardized=True) == near(r["pauc_spec_1_to_0.8_mcclish"])
    assert curve.sensitivity_at(0.9) == near(r["sensitivity_at_specificity_0.9"])
    (cutoff,) = curve.cutoffs()
    expected = [
        r[f"youden_{name}"][0] for name in ("threshold_midpoint", "sensitivity", "specificity")
    ]
    assert [cutoff.threshold, cutoff.sensitivity, cutoff.specificity] == near(expected)


@pytest.mark.parametrize("r", R["paired_delong"])
def test_paired_against_r(cancer, r):
    result = rd.compare(
        cancer.y,
        cancer.X[r["marker_1"]],
        cancer.X[r["marker_2"]],
        positive="malignant",
        method="delong",
    )
    assert [result.statistic, *result.confidence_interval()] == near(
        [r["z"], *r["difference_ci95"]]
    )
    assert result.pvalue == pytest.approx(r["p_two_sided"], rel=1e-9, abs=0)


def test_independent_against_r(cancer):
    (r,) = R["unpaired_delong"]
    halves = [
        rd.roc(cancer.y[k::2], cancer.X[r["marker"]][k::2], positive="malignant") for k in (0, 1)
    ]
    result = rd.compare_independent(*halves, method="delong")
    assert [result.statistic, result.df, result.pvalue] == near([r["t"], r["df"], r["p_two_sided"]])


@given(seeds, st.integers(6, 30), st.sampled_from(["higher", "lower"]))
def test_variances_equal_those_of_the_table_of_pairs(seed, n, direction):
    y, (a, b) = np.arange(n) % 3 == 0, np.random.default_rng(seed).integers(0, 9, (2, n))
    table_a, table_b = pair_table(y, a), pair_table(y, b if direction == "higher" else -b)
    assert rd.roc(y, b, direction=direction).auc_variance == pytest.approx(delong(table_b))
    result = rd.compare(y, a, b, direction=("higher", direction))
    assert (result.difference, result.variance) == pytest.approx(
        ((table_a - table_b).mean(), delong(table_a - table_b))
    )


def test_small_samples_by_hand():
    assert rd.roc(*labelled([2, 3, 3], [1, 2, 3])).auc_variance == pytest.approx(17 / 324)
    curve = rd.roc(*SMALL)
    assert curve.auc_variance == pytest.approx(2 / 81)
    assert list(curve.confidence_interval(method="logit")) == pytest.approx(
        [0.261373, 0.994501], abs=1e-6
    )
    assert curve.confidence_interval(method="wald").high == 1
    partial = rd.roc(*labelled([2, 4], [1, 3]))
    assert [partial.partial_auc(0.5), partial.partial_auc(0.5, standardized=True)] == near(
        [1 / 4, 2 / 3]
    )


@pytest.mark.parametrize("method", ["logit", "wald", "bootstrap"])
@pytest.mark.parametrize(
    ("positives", "negatives", "area", "reason"),
    [
        ([4], [1, 2, 3, 5, 6], 3 / 5, "only one case"),
        ([4, 5, 6], [1, 2, 3], 1, "separated"),
        ([1, 1], [1, 1], 1 / 2, "equal"),
    ],
)
def test_no_interval_without_a_variance(method, positives, negatives, area, reason):
    curve = rd.roc(*labelled(positives, negatives))
    with pytest.warns(RuntimeWarning, match=reason):
        interval = curve.confidence_interval(method=method)
    assert (curve.auc, np.isnan([*interval]).all(), reason in repr(interval)) == (area, True, True)


def test_the_sign_and_the_sides_of_a_test():
    both, greater, less = (
        rd.compare(*SMALL, OTHER[1], method="delong", alternative=a)
        for a in ("two-sided", "greater", "less")
    )
    assert (both.difference, both.statistic, both.pvalue) == pytest.approx(
        (2 / 9, 2**0.5, 0.157299), abs=1e-6
    )
    assert (greater.pvalue, less.pvalue) == pytest.approx((both.pvalue / 2, 1 - both.pvalue / 2))
    assert list(greater.confidence_interval(0.95)) == near(
        [both.confidence_interval(0.9).low, np.inf]
    )


def test_degenerate_comparisons():
    same = rd.compare(*SMALL, np.multiply(SMALL[1], 10), method="delong")
    assert (same.difference, same.pvalue) == (0, 1)
    with pytest.warns(RuntimeWarning, match="variance is 0"):
        assert np.isnan(
            rd.compare([1, 1, 0, 0], [3, 4, 1, 2], [0, 0, 0, 0], method="delong").pvalue
        )


def test_missing_rows_are_dropped_from_both_scores():
    y, a, b = [1, 1, 1, 0, 0, 0], [5, 6, 1, 2, 3, np.nan], [5, 2, np.nan, 1, 3, 7]
    result = rd.compare(y, a, b, nan_policy="omit")
    assert (result.auc_a, result.auc_b, result.variance, result.n_dropped) == (1, 3 / 4, 1 / 8, 2)
    with pytest.raises(ValueError, match="score_a has 1 missing value"):
        rd.compare(y, a, b)
    with pytest.raises(ValueError, match="score_a and score_b have different indexes"):
        rd.compare(y, pd.Series(a), pd.Series(b)[::-1])


@given(seeds, st.floats(0.01, 1))
def test_the_standardised_partial_area_is_scikit_learns(seed, t):
    y, score = np.arange(30) % 2, np.random.default_rng(seed).integers(0, 8, 30)
    assert rd.roc(y, score).partial_auc(t, standardized=True) == near(
        roc_auc_score(y, score, max_fpr=t)
    )


@pytest.mark.parametrize(("n", "step"), [(40, 0.01), (40, 1), (400, 3)])
def test_the_bootstrap_agrees_with_resampling_rows(n, step):
    rng = np.random.default_rng(0)
    x1, x0 = (np.round(rng.normal(mean, 1, size) / step) for mean, size in [(1, n // 2), (0, n)])
    areas = stats.mannwhitneyu(
        rng.choice(x1, (4000, len(x1))), rng.choice(x0, (4000, n)), axis=1
    ).statistic / (n * len(x1))
    found = rd.roc(*labelled(x1, x0)).confidence_interval(
        0.9, method="bootstrap", n_resamples=4000, rng=1
    )
    assert list(found) == pytest.approx(np.quantile(areas, [0.05, 0.95]), abs=0.2 * areas.std())


def test_the_bootstraps_memory_is_little_more_than_its_results():
    curve, peaks = rd.roc(np.arange(2000) % 2, np.random.default_rng(0).normal(size=2000)), []
    for n_resamples in (500, 5000):
        tracemalloc.start()
        curve.confidence_interval(method="bootstrap", n_resamples=n_resamples, rng=0)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.2 * peaks[0]


def test_the_bands_cover_as_they_say():
    truth, rng, inside = rd.Binormal.from_ab(1.5, 1), np.random.default_rng(0), []
    for _ in range(150):
        curve = rd.roc(*labelled(rng.normal(1.5, 1, 40), rng.normal(0, 1, 60)))
        bands = [
            curve.confidence_band(pointwise=p, n_resamples=200, rng=rng) for p in (True, False)
        ]
        inside.append([(b.low <= truth(b.fpr)) & (truth(b.fpr) <= b.high) for b in bands])
    pointwise, simultaneous = np.transpose(inside, (1, 0, 2))
    assert pointwise.mean(axis=0).min() > 0.9
    assert pointwise.all(axis=1).mean() < 0.95 <= simultaneous.all(axis=1).mean()
    assert [text.get_text() for text in bands[0].plot().get_legend().texts] == [
        "95% pointwise band"
    ]


def test_the_simultaneous_band_of_the_diagonal_is_as_wide_as_both_dkw_bounds():
    """Each bound e solves 2 exp(-2 N e^2) = 1 - sqrt(0.9), so that both hold with chance 0.9."""
    band = rd.roc(*labelled([0] * 100, [0] * 400)).confidence_band(0.9, pointwise=False)
    for reach in (band.high[50] - 0.5, 0.5 - band.low[50]):
        up = reach * 2 / 3  # the negatives are four times as many, so their bound is half this
        assert (1 - 2 * np.exp(-2 * 100 * up**2)) ** 2 == near(0.9)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda c: c.confidence_interval(95), "not be a percentage"),
        (lambda c: c.confidence_interval(method="delong"), "'logit' or"),
        (lambda c: c.confidence_interval(method="bootstrap", n_resamples=0), "n_resamples"),
        (lambda c: c.partial_auc(0), "above 0"),
        (lambda c: rd.compare_independent(c, 0.8), "results of rocdisc.roc"),
        (lambda c: rd.compare_independent(c, c, method="wald"), "'conservative' or 'delong'"),
        (lambda c: rd.auc_sample_size(0.5), "must exceed 1/2"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call(rd.roc(*SMALL))
