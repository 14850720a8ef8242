"""The default interval and comparison: their formula, their coverage, and the studies they plan."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special, stats

import rocdisc as rd
from support import labelled, seeds, tied_scores


def normal_study(rng, n0, n1, area, spread=1):
    shift = special.ndtri(area) * np.hypot(1, spread)
    return rd.RocCurve.from_samples(rng.normal(0, 1, n0), rng.normal(shift, spread, n1))


def holds(result, truth):
    low, high = result.confidence_interval()
    return low <= truth <= high


def test_under_separation_the_limit_is_the_odd_shares_own():
    low, high = rd.RocCurve.from_samples(range(9), range(9, 13)).confidence_interval()
    assert (low, high) == pytest.approx((1 - stats.beta(0.7, 4).ppf(0.975), 1))


def test_the_lower_limit_is_that_of_a_beta_with_the_products_moments():
    """The ten patients of chapter 8, with both factors drawn at random."""
    curve, rng = (
        rd.RocCurve.from_samples([1, 2, 3, 6, 8], [4, 5, 7, 9, 10]),
        np.random.default_rng(0),
    )
    product = (1 - rng.beta(0.7, 5, 10**6)) * rng.normal(0.8, 0.024**0.5, 10**6)
    total = product.mean() * (1 - product.mean()) / product.var() - 1
    fitted = stats.beta(product.mean() * total, (1 - product.mean()) * total)
    assert curve.confidence_interval(0.9).low == pytest.approx(fitted.ppf(0.05), abs=0.002)


@given(tied_scores, tied_scores)
def test_any_sample_has_an_interval_around_its_area_which_mirrors(positives, negatives):
    y, x = labelled(positives, negatives)
    curve = rd.roc(y, x)
    (low, high), (wide_low, wide_high) = (curve.confidence_interval(p) for p in (0.9, 0.99))
    assert 0 <= wide_low <= low <= curve.auc + 1e-15
    assert curve.auc - 1e-15 <= high <= wide_high <= 1
    assert low < high
    mirrored = rd.roc(y, x, direction="lower").confidence_interval(0.9)
    assert list(mirrored) == pytest.approx([1 - high, 1 - low])


def test_in_a_large_sample_it_is_delongs():
    rng, y = np.random.default_rng(0), np.arange(200_000) % 2
    a, b = rng.normal(y) + rng.normal(size=(2, len(y)))
    curve, test, delong = rd.roc(y, a), rd.compare(y, a, b), rd.compare(y, a, b, method="delong")
    wald = curve.confidence_interval(method="wald")
    assert list(curve.confidence_interval()) == pytest.approx(list(wald), abs=2e-5)
    assert list(test.confidence_interval()) == pytest.approx(
        [*delong.confidence_interval()], abs=2e-5
    )
    assert test.statistic == pytest.approx(delong.statistic, abs=0.02)


@pytest.mark.parametrize("n", [2, 5, 12, 30, 100])
def test_it_covers_any_share_of_positives_that_are_far_below(n):
    """The others are far above. The number of each is binomial, so this coverage is exact."""
    samples = [[1000] * k + [-1000] * (n - k) for k in range(n + 1)]
    limits = [list(rd.RocCurve.from_samples(range(200), x).confidence_interval()) for x in samples]
    (low, high), areas = np.transpose(limits), np.linspace(0.001, 0.999, 999)[:, None]
    chances = stats.binom.pmf(np.arange(n + 1), n, areas)
    assert (chances * ((low <= areas) & (areas <= high))).sum(axis=1).min() > 0.92


@pytest.mark.parametrize(("n0", "n1"), [(50, 50), (200, 30), (500, 200)])
def test_it_covers_a_flag_that_few_positives_and_no_negatives_have(n0, n1):
    samples = [[1] * k + [0] * (n1 - k) for k in range(n1 + 1)]
    limits = [list(rd.RocCurve.from_samples([0] * n0, x).confidence_interval()) for x in samples]
    (low, high), shares = np.transpose(limits), np.linspace(0.001, 0.5, 999)[:, None]
    chances, areas = stats.binom.pmf(np.arange(n1 + 1), n1, shares), (1 + shares) / 2
    assert (chances * ((low <= areas) & (areas <= high))).sum(axis=1).min() > 0.92


@pytest.mark.parametrize("n", [5, 10, 30])
def test_a_one_sided_test_keeps_its_level_when_a_sample_may_miss_the_odd_cases(n):
    def two_forms(far_above, far_below):
        return rd.roc([0, 1, 1], [0, 1, -1], counts=[10**6, far_above, far_below])

    for area in np.linspace(0.5, 0.98, 49):
        known = two_forms(round(10**6 * area), round(10**6 * (1 - area)))
        tests = [
            rd.compare_independent(two_forms(k, n - k), known, alternative="greater")
            for k in range(n + 1)
        ]
        rejects = [test.confidence_interval().low > 0 for test in tests]
        assert stats.binom.pmf(range(n + 1), n, area) @ rejects < 0.056


@pytest.mark.parametrize(
    ("n0", "n1", "area", "spread"),
    [
        (200, 5, 0.97, 2),
        (200, 30, 0.97, 2),
        (200, 50, 0.97, 4),
        (10, 10, 0.7, 1),
        (50, 50, 0.9, 0.5),
    ],
)
def test_it_covers_for_normal_classes(n0, n1, area, spread):
    rng = np.random.default_rng(0)
    studies = [normal_study(rng, n0, n1, area, spread) for _ in range(1000)]
    assert np.mean([holds(study, area) for study in studies]) >= 0.93


@pytest.mark.parametrize(("area", "spread"), [(0.7, 1), (0.9, 1), (0.9, 2), (0.9, 4)])
def test_with_a_hundred_in_each_class_it_is_little_wider_than_the_logit_interval(area, spread):
    rng = np.random.default_rng(0)
    studies = [normal_study(rng, 100, 100, area, spread) for _ in range(200)]
    ours, logit = (
        np.diff([list(study.confidence_interval(method=method)) for study in studies]).mean()
        for method in ("conservative", "logit")
    )
    assert 1 < ours / logit < 1.12


@pytest.mark.parametrize("n1", [5, 15])
def test_the_unpaired_test_keeps_its_level_with_few_positives(n1):
    rng, rejected = np.random.default_rng(0), []
    for _ in range(600):
        curves = normal_study(rng, 200, n1, 0.9), normal_study(rng, 200, 200, 0.9)
        rejected.append(rd.compare_independent(*curves).pvalue < 0.05)
    assert np.mean(rejected) < 0.06


@pytest.mark.parametrize("odd_cases", [1.5, 2.3, 2.8, 3.5])
def test_the_paired_interval_covers_when_twins_part_on_a_few_cases(odd_cases):
    """On the odd positives one score loses every pair, and the other wins every one."""
    rng, y, covered = np.random.default_rng(0), np.repeat([0, 1], 60), []
    for _ in range(600):
        x, apart = rng.normal(0.5 * y), 50 * y * (rng.random(120) < odd_cases / 60)
        covered.append(holds(rd.compare(y, x - apart, x + apart), -odd_cases / 60))
    assert np.mean(covered) > 0.92


@given(seeds, st.sampled_from([4, 12, 60, 300]), st.sampled_from([0, 0.1, 1, 3]))
def test_the_p_value_is_the_level_at_which_the_interval_reaches_zero(seed, n, noise):
    rng, y = np.random.default_rng(seed), np.arange(n) % 2
    a = rng.normal(2 * y)
    b = a + noise * rng.normal(size=n)
    test, swapped = rd.compare(y, a, b), rd.compare(y, b, a)
    assert (swapped.statistic, swapped.pvalue) == pytest.approx((-test.statistic, test.pvalue))
    for alpha in (0.5, 0.1, 0.05, 0.01, 1e-4):
        low, high = test.confidence_interval(1 - alpha)
        assert (test.pvalue < alpha) == (not low <= 0 <= high)
        greater = rd.compare(y, a, b, alternative="greater")
        assert alpha == 0.5 or (greater.pvalue < alpha) == (
            greater.confidence_interval(1 - alpha).low > 0
        )


@pytest.mark.parametrize("direction", ["higher", "lower"])
def test_weights_never_round_a_perfect_score_out_of_its_test(direction):
    y = np.arange(20) // 10
    for seed in range(60):
        rng = np.random.default_rng(seed)
        perfect, other, weights = y + rng.random(20) / 2, rng.random(20), rng.lognormal(0, 1, 20)
        options = {"sample_weight": weights, "direction": direction}
        test = rd.compare(y, perfect, other, **options)
        assert 0 <= test.auc_a <= 1
        curves = [rd.roc(y, score, **options) for score in (perfect, other)]
        unpaired = rd.compare_independent(*curves)
        assert [*test.confidence_interval(), test.pvalue] == pytest.approx(
            [*unpaired.confidence_interval(), unpaired.pvalue], abs=1e-6
        )


def test_a_sample_with_no_variance_still_has_a_test():
    y = np.repeat([0, 1], 30)
    same = rd.compare(y, y, y)
    assert same.pvalue == 1
    assert same.confidence_interval().low == pytest.approx(-stats.beta(0.7, 30).ppf(0.975))
    assert rd.compare(y, y, np.zeros(60)).pvalue < 0.001
    assert rd.compare([0, 0, 1], [1, 2, 3], [3, 2, 1]).pvalue > 0.2


@pytest.mark.parametrize(("area", "ratio"), [(0.9, 1), (0.7, 1), (0.8, 4), (0.9, 0.25), (0.97, 1)])
def test_a_study_of_the_planned_size_has_that_power_with_the_default_interval(area, ratio):
    plan = rd.auc_sample_size(area, negatives_per_positive=ratio)
    sizes = {"n_negative": plan.n_negative, "n_positive": plan.n_positive}
    assert rd.auc_power(area, **sizes).power == pytest.approx(0.8)
    n0, n1 = np.ceil([*sizes.values()]).astype(int)
    rng = np.random.default_rng(0)
    found = [normal_study(rng, n0, n1, area).confidence_interval().low > 0.5 for _ in range(1500)]
    promised = rd.auc_power(area, n_negative=n0, n_positive=n1).power
    assert np.mean(found) == pytest.approx(promised, abs=0.04)


def test_a_study_too_small_to_succeed_has_no_power():
    assert rd.RocCurve.from_samples(range(4), range(4, 8)).confidence_interval().low < 0.5
    assert rd.auc_power(0.99, n_positive=4, n_negative=4).power == 0


@pytest.mark.parametrize("method", ["conservative", "delong"])
def test_a_paired_study_of_the_planned_size_has_the_planned_power(method):
    rng = np.random.default_rng(0)

    def study(n0, n1):
        y = np.repeat([0, 1], [n0, n1])
        shared, own = rng.normal(size=(2, n0 + n1))
        return rd.compare(y, 1.4 * y + shared, y + 0.6 * shared + 0.8 * own, method=method)

    gap = special.ndtr(1.4 / 2**0.5) - special.ndtr(1 / 2**0.5)
    plan = study(100_000, 50_000).sample_size(power=0.8, difference=gap)
    assert plan.n_negative == pytest.approx(2 * plan.n_positive)
    sizes = np.ceil([plan.n_negative, plan.n_positive]).astype(int)
    found = [study(*sizes).pvalue < 0.05 for _ in range(2000)]
    assert np.mean(found) == pytest.approx(0.8, abs=0.035)
    for options in [{}, {"difference": 0}]:
        with pytest.raises(ValueError, match="least difference that matters"):
            study(20, 20).sample_size(**options)


def test_a_plan_suits_its_own_gap_and_not_the_pilots():
    rng = np.random.default_rng(0)

    def study(n, second_area):
        y, (shared, own) = np.repeat([0, 1], n), rng.normal(size=(2, 2 * n))
        shifts = 2**0.5 * special.ndtri([0.95, second_area])
        return rd.compare(y, shifts[0] * y + shared, shifts[1] * y + 0.6 * shared + 0.8 * own)

    pilot = study(20_000, 0.95)
    n = int(np.ceil(pilot.sample_size(difference=0.1).n_positive))
    assert np.mean([study(n, 0.85).pvalue < 0.05 for _ in range(1000)]) == pytest.approx(
        0.8, abs=0.06
    )
    with pytest.raises(ValueError, match="smaller gap"):
        pilot.sample_size(difference=0.99)
