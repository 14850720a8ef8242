"""Weights against repeated rows and scikit-learn; groups against Obuchowski's formula in loops."""

import pickle
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import average_precision_score, roc_auc_score

import rocdisc as rd
from support import seeds

directions = st.sampled_from(["higher", "lower"])


def sample(seed, n=120):
    rng = np.random.default_rng(seed)
    y = np.arange(n) % 2
    a, b = (y + rng.normal(size=(2, n))).round(1) + 0  # no minus zero
    return rng, y, a, b


def test_a_table_of_ratings_with_counts():
    y, rating, counts = [0, 0, 0, 1, 1, 1], [1, 2, 3] * 2, [30, 10, 2, 3, 10, 25]
    wins = 3 * 15 + 10 * (30 + 5) + 25 * (40 + 1)
    assert rd.auc(y, rating, counts=counts) == wins / (42 * 38)
    assert round(wins / (42 * 38), 4) == 0.8897


@given(seeds, directions)
def test_counts_give_every_result_of_the_repeated_rows(seed, direction):
    rng, y, a, b = sample(seed)
    counts = rng.integers(4, size=len(y))
    a[:3] = np.nan
    options = {"direction": direction, "nan_policy": "omit"}

    def results(y, a, b, **weights):
        curve = rd.roc(y, a, **options, **weights)
        test = rd.compare(y, a, b, **options, **weights)
        cutoff = curve.cutoffs()[0]
        guaranteed = curve.cutoffs("sensitivity", at_least=0.8, confidence_level=0.9)
        return [
            rd.auc(y, a, **options, **weights),
            curve.table().to_csv(),
            *map(repr, [curve, test, test.sample_size(difference=0.1), cutoff, guaranteed]),
            repr(cutoff.bootstrap(n_resamples=20, rng=0)),
            curve.confidence_interval(method="conservative"),
            curve.confidence_interval(method="bootstrap", n_resamples=20, rng=0),
            curve.confidence_band(n_resamples=20, rng=0).low.tolist(),
            curve.at(0.5).confidence_intervals(),
        ]

    repeated = results(*(column.repeat(counts) for column in (y, a, b)))
    assert results(y, a, b, counts=counts.astype(float)) == repeated


def test_huge_counts_are_never_written_out_as_rows():
    counts = np.array([30, 10, 2, 3, 10, 25]) * 10**7
    curve = rd.roc([0, 0, 0, 1, 1, 1], [1, 2, 3] * 2, counts=counts)
    for method in ("logit", "bootstrap", "conservative"):
        assert [*curve.confidence_interval(method=method)] == pytest.approx([0.8897] * 2, abs=2e-4)
    assert curve.cutoffs("specificity", at_least=0.9, confidence_level=0.95)[0].rule == "score > 2"


@given(seeds)
def test_weighted_areas_and_average_precisions_are_scikit_learns(seed):
    rng, y, a, _ = sample(seed)
    w = rng.exponential(size=len(y))
    curve = rd.roc(y, a, sample_weight=w)
    assert rd.auc(y, a, sample_weight=w) == curve.auc
    assert curve.auc == pytest.approx(roc_auc_score(y, a, sample_weight=w), abs=1e-13)
    expected = average_precision_score(y, a, sample_weight=w)
    assert curve.precision_recall().average_precision == pytest.approx(expected, abs=1e-13)
    assert rd.auc(y, y + a / 100, sample_weight=w) == 1


@given(seeds)
def test_a_weighted_cutoff_is_the_best_of_all_thresholds(seed):
    rng, y, a, _ = sample(seed)
    w = rng.exponential(size=len(y)) / 1000
    rates = [
        (np.average(a > c, weights=w * y), np.average(a <= c, weights=w * (1 - y)))
        for c in np.unique(a)
    ]
    curve = rd.roc(y, a, sample_weight=w)
    best, strict = curve.cutoffs()[0], curve.cutoffs("specificity", at_least=0.8)[0]
    assert best.sensitivity + best.specificity == pytest.approx(max(map(sum, rates)))
    assert strict.sensitivity == pytest.approx(max(se for se, sp in rates if sp >= 0.8))


def obuchowski(y, scores, groups):
    """The variance of an area, or of the first area minus the second, one pair at a time."""
    signed = list(zip(scores, [1, -1], strict=False))
    pairs = list(product(np.flatnonzero(y == 1), np.flatnonzero(y == 0)))
    psi = {(i, j): sum(s * (np.sign(x[i] - x[j]) + 1) / 2 for x, s in signed) for i, j in pairs}
    area, n1, n0, names = np.mean([*psi.values()]), y.sum(), (1 - y).sum(), set(groups)
    d1 = np.array([sum(psi[p] - area for p in pairs if groups[p[0]] == g) / n0 for g in names])
    d0 = np.array([sum(psi[p] - area for p in pairs if groups[p[1]] == g) / n1 for g in names])
    i1, i0, i = len(set(groups[y == 1])), len(set(groups[y == 0])), len(names)
    s10, s01 = i1 / ((i1 - 1) * n1) * d1 @ d1, i0 / ((i0 - 1) * n0) * d0 @ d0
    return s10 / n1 + s01 / n0 + 2 * (i / (i - 1) * d1 @ d0) / (n1 * n0)


@given(seeds, directions)
def test_the_grouped_variance_is_obuchowskis(seed, direction):
    rng, y, a, b = sample(seed, 24)
    groups = rng.choice(list("abcdefghij"), size=len(y))
    options = {"groups": groups, "direction": direction}
    assert rd.roc(y, a, **options).auc_variance == pytest.approx(obuchowski(y, [a], groups))
    assert rd.compare(y, a, b, **options).variance == pytest.approx(obuchowski(y, [a, b], groups))


@given(seeds)
def test_copies_of_a_row_and_the_scale_of_sampling_weights_change_nothing(seed):
    rng, y, a, _ = sample(seed)
    rows, counts = np.arange(len(y)), rng.integers(1, 4, size=len(y))
    delong = pytest.approx(rd.roc(y, a).auc_variance)
    assert rd.roc(y.repeat(3), a.repeat(3), groups=rows.repeat(3)).auc_variance == delong
    assert rd.roc(y, a, sample_weight=np.full(len(y), 7.5)).auc_variance == delong
    copies = rd.roc(y.repeat(counts), a.repeat(counts), groups=rows.repeat(counts))
    for options in [
        {"sample_weight": counts / 7},
        {"sample_weight": counts},
        {"counts": counts, "groups": rows},
    ]:
        assert rd.roc(y, a, **options).auc_variance == pytest.approx(copies.auc_variance)


def test_the_grouped_interval_covers_where_the_plain_one_does_not():
    rng, truth = np.random.default_rng(0), stats.norm.cdf(1 / np.sqrt(2))
    patient = np.arange(80).repeat(4)
    covered = []
    for _ in range(600):
        y = (rng.random(len(patient)) < rng.choice([0.1, 0.9], size=80)[patient]).astype(int)
        x = y + np.sqrt(0.8) * rng.normal(size=80)[patient] + np.sqrt(0.2) * rng.normal(size=320)
        intervals = [
            rd.roc(y, x, groups=g).confidence_interval(method="logit") for g in (patient, None)
        ]
        covered.append([low < truth < high for low, high in intervals])
    grouped, plain = np.mean(covered, axis=0)
    assert 0.925 < grouped < 0.975
    assert plain < 0.85


def test_the_weighted_interval_covers_when_verification_depends_on_the_score():
    rng, truth = np.random.default_rng(0), stats.norm.cdf(1 / np.sqrt(2))
    covered = []
    for _ in range(600):
        y = rng.random(800) < 0.4
        x = y + rng.normal(size=800)
        chance = np.where(x > 0.5, 0.9, 0.3)
        seen = rng.random(800) < chance
        low, high = rd.roc(y[seen], x[seen], sample_weight=1 / chance[seen]).confidence_interval(
            method="logit"
        )
        covered.append(low < truth < high)
    assert 0.925 < np.mean(covered) < 0.975


@pytest.mark.parametrize(
    ("options", "design"),
    [
        ({"groups": np.arange(120) // 2}, "grouped rows"),
        ({"sample_weight": np.full(120, 2)}, "sampling weights"),
    ],
)
def test_a_method_names_its_variance_or_refuses(options, design):
    _, y, a, b = sample(0)
    curve = pickle.loads(pickle.dumps(rd.roc(y, a, **options)))
    test = rd.compare(y, a, b, **options)
    for result in (curve, curve.confidence_interval(), test):
        assert f"for {design}" in repr(result)
    cutoff = curve.cutoffs()[0]
    for refused in [
        lambda: curve.confidence_interval(method="bootstrap"),
        lambda: curve.confidence_band(pointwise=False),
        lambda: curve.cutoffs("specificity", at_least=0.5, confidence_level=0.9),
        curve.at(0).confidence_intervals,
        cutoff.confidence_intervals,
        cutoff.bootstrap,
        test.sample_size,
    ]:
        with pytest.raises(ValueError, match=f"has {design}"):
            refused()


def test_few_groups_warn_however_many_rows_they_hold():
    _, y, a, b = sample(0)
    with pytest.warns(UserWarning, match="fewer than 30 independent"):
        rd.roc(y, a, groups=np.arange(120) // 12).confidence_interval(method="logit")
    assert rd.compare(y, a, b, groups=np.arange(120) // 12, method="delong").df == 9
    with pytest.warns(RuntimeWarning, match="only one independent case or group"):
        assert np.isnan(rd.roc(y, a, groups=y).confidence_interval(method="logit").low)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"sample_weight": [1, -2, 1, 1]}, "has -2 in row 1"),
        ({"sample_weight": [1, np.inf, 1, 1]}, "must be finite"),
        ({"sample_weight": [1, None, 1, 1]}, "sample_weight has 1 missing"),
        ({"sample_weight": [1, 1, 1]}, "sample_weight has 3"),
        ({"sample_weight": [1, 1, 0, 0]}, "only one class, 0 among the rows with a weight"),
        ({"sample_weight": [0, 0, 0, 0]}, "empty among the rows with a weight"),
        ({"counts": [1e12] * 4}, "may add up to"),
        ({"counts": [1, 2.5, 1, 1]}, "has 2.5 in row 1.*give them as sample_weight="),
        ({"counts": [1] * 4, "sample_weight": [1] * 4}, "not both"),
        ({"sample_weight": [1e-200] * 4}, "too small"),
        ({"groups": ["a", None, 3, 3]}, "groups has 1 missing"),
        ({"groups": pd.Series([1, 1, 2, 2], index=[3, 2, 1, 0])}, "different indexes"),
    ],
)
def test_bad_weights_and_groups_are_named(options, words):
    with pytest.raises(ValueError, match=words):
        rd.roc(pd.Series([0, 0, 1, 1]), [1, 3, 2, 4], **options)


def test_a_curve_keeps_its_own_copy_of_the_rows():
    _, y, a, _ = sample(0)
    w = np.linspace(0.1, 2, len(y))
    expected, curve = rd.roc(y, a, sample_weight=w).auc_variance, rd.roc(y, a, sample_weight=w)
    a[:], w[:] = 0, 1
    assert curve.auc_variance == expected


@pytest.mark.parametrize("weights", [(10, 10), (10.000001, 10.000001), (250, 1), (0.1, 3)])
def test_one_sampling_weight_for_each_class_changes_no_interval(weights):
    _, y, a, b = sample(0)
    w = np.take(weights, y)
    expected = [*rd.roc(y, a).confidence_interval(), rd.compare(y, a, b).pvalue]
    found = [
        *rd.roc(y, a, sample_weight=w).confidence_interval(),
        rd.compare(y, a, b, sample_weight=w).pvalue,
    ]
    assert found == pytest.approx(expected)


def test_strata_that_ignore_the_score_cost_a_class_that_was_sampled_whole_little():
    _, y, a, _ = sample(0, n=600)
    w = np.where((y == 0) & (np.arange(600) < 300), 20.0, 1)
    curve = rd.roc(y, a, sample_weight=w)
    widths = [np.ptp([*curve.confidence_interval(method=m)]) for m in ("conservative", "logit")]
    assert widths[0] < 1.1 * widths[1]


def test_copies_within_groups_change_no_interval():
    _, y, a, b = sample(0)
    rows = np.arange(len(y)).repeat(3)
    assert list(rd.compare(y[rows], a[rows], b[rows], groups=rows).confidence_interval()) == (
        pytest.approx(list(rd.compare(y, a, b).confidence_interval()))
    )


def test_the_default_covers_when_a_sample_may_lack_the_heavy_positives():
    """About one of the low positives is verified, with the weight 10, and often none is."""
    rng, y, covered = np.random.default_rng(0), np.arange(230) < 30, []
    for _ in range(500):
        x = np.where(y, 4, 1) * rng.normal(size=230) + y * 17**0.5 * stats.norm.ppf(0.7)
        chance = np.where(x > 1, 1, 0.1)
        curve = rd.roc(y, x, sample_weight=(rng.random(230) < chance) / chance)
        low, high = curve.confidence_interval()
        covered.append(low <= 0.7 <= high)
    assert np.mean(covered) > 0.93


def test_delongs_paired_test_keeps_its_level_with_six_groups():
    rng, y, group = np.random.default_rng(0), np.arange(120) % 2, np.arange(120) // 20
    pvalues = []
    for _ in range(1000):
        a, b = y * rng.normal(1, 0.5, size=(2, 6))[:, group] + rng.normal(size=(2, 120))
        pvalues.append(rd.compare(y, a, b, groups=group, method="delong").pvalue)
    assert 0.03 < np.mean(np.less(pvalues, 0.05)) < 0.07
