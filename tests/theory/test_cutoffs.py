import pickle
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rocdisc as rd
from support import any_scores, labelled, tied_scores


def all_rules(positives, negatives):
    """Return the exact (FPF, TPF) of every threshold, strictest first."""
    cuts = [*sorted({*positives, *negatives}, reverse=True), -np.inf]
    return [
        tuple(Fraction(sum(x > c for x in xs), len(xs)) for xs in (negatives, positives))
        for c in cuts
    ]


@given(tied_scores, tied_scores, st.integers(1, 9), st.integers(1, 9))
def test_every_criterion_returns_all_that_brute_force_finds(positives, negatives, tenths, cost):
    curve, share = rd.roc(*labelled(positives, negatives)), Fraction(tenths, 10)
    rules = all_rules(positives, negatives)
    criteria = [
        (curve.cutoffs(), lambda f, t: t - f),
        (
            curve.cutoffs("cost", cost_fn=cost, prevalence=tenths / 10),
            lambda f, t: cost * share * t - (1 - share) * f,
        ),
        (curve.cutoffs("sensitivity", at_least=tenths / 10), lambda f, t: (t >= share, -f, t)),
        (curve.cutoffs("specificity", at_least=tenths / 10), lambda f, t: (1 - f >= share, t, -f)),
    ]
    for found, merit in criteria:
        best = max(merit(*rule) for rule in rules)
        expected = [(float(f), float(t)) for f, t in rules if merit(f, t) == best]
        assert [(cutoff.fpr, cutoff.tpr) for cutoff in found] == expected


@given(any_scores, any_scores, st.sampled_from(["higher", "lower"]), st.sampled_from([0, 0.5, 1]))
def test_a_rule_reproduces_its_own_counts(positives, negatives, direction, share):
    curve = rd.roc(*labelled(positives, negatives), direction=direction)
    for cutoff in (*curve.cutoffs(), *curve.cutoffs("sensitivity", at_least=share)):
        assert (cutoff.predict(positives).sum(), cutoff.predict(negatives).sum()) == (
            cutoff.tp,
            cutoff.fp,
        )


@pytest.mark.parametrize("dtype", [np.float16, np.float32])
def test_a_rule_separates_neighbouring_scores_of_low_precision(dtype):
    scores = np.array([np.nextafter(dtype(1), dtype(0)), 1], dtype=dtype)
    (cutoff,) = rd.roc([0, 1], scores).cutoffs()
    assert cutoff.predict(scores).tolist() == [False, True]


def test_three_tied_optima():
    found = rd.roc(*labelled([2, 4, 6], [1, 3, 5])).cutoffs()
    assert [c.sensitivity + c.specificity - 1 for c in found] == pytest.approx([1 / 3] * 3)
    assert repr(pickle.loads(pickle.dumps(found[1]))).startswith("Positive when score > 3.5")


def test_ratios_and_predictive_values():
    curve = rd.roc(*labelled([1] * 4 + [0], [1] * 9 + [0] * 36))
    (own,), (rare,) = curve.cutoffs(), curve.cutoffs(prevalence=0.01)
    assert (own.lr_positive, own.lr_negative, own.ppv, own.npv) == pytest.approx(
        (4, 1 / 4, 4 / 13, 36 / 37)
    )
    assert rare.ppv == pytest.approx(4 / 103)


def test_a_chosen_cutoffs_intervals_with_an_empty_cell():
    (cutoff,) = rd.roc(*labelled([1] * 20, [1] * 30 + [0] * 70)).cutoffs()
    found = cutoff.bootstrap(n_resamples=20, rng=0)
    assert list(found.sensitivity) == pytest.approx([0.0025 ** (1 / 20), 1])
    assert list(found.threshold) == [0, 1]


def test_the_predictive_values_intervals_follow_a_given_prevalence():
    curve = rd.roc(*labelled([1] * 80 + [0] * 20, [1] * 30 + [0] * 70))
    found = curve.cutoffs(prevalence=0.01)[0].bootstrap(n_resamples=4001, rng=0)
    odds = np.array([[*found.lr_positive], [*found.lr_negative]]) / 99
    assert list(found.ppv) == pytest.approx(odds[0] / (1 + odds[0]), rel=0.01)
    assert list(found.npv) == pytest.approx(1 / (1 + odds[1][::-1]), rel=1e-4)


def test_each_rates_optimism_is_that_of_resampling_rows_with_unequal_classes():
    rng = np.random.default_rng(0)
    x1, x0 = rng.normal(1, 1, 15), rng.normal(0, 1, 60)
    cuts, gains = np.r_[-np.inf, x1, x0], []
    for _ in range(3000):
        new1, new0 = rng.choice(x1, 15), rng.choice(x0, 60)
        c = cuts[np.argmax((new1[:, None] > cuts).mean(0) + (new0[:, None] <= cuts).mean(0))]
        gains.append([np.mean(new1 > c) - np.mean(x1 > c), np.mean(new0 <= c) - np.mean(x0 <= c)])
    found = rd.roc(*labelled(x1, x0)).cutoffs()[0].bootstrap(n_resamples=3000, rng=1)
    optimism = [found.sensitivity_optimism, found.specificity_optimism]
    assert optimism == pytest.approx(np.mean(gains, axis=0), abs=0.012)


def test_the_expected_cost_of_every_threshold_by_hand():
    curve = rd.roc(*labelled([2, 4], [1, 3, 3, 0]))
    costs = curve.expected_cost(cost_fp=2, cost_fn=10, prevalence=0.1)
    assert costs == pytest.approx([1, 0.5, 1.4, 0.9, 1.35, 1.8])


def test_the_optimism_is_of_the_size_that_new_data_show():
    rng, truth, real, estimated = np.random.default_rng(0), rd.Binormal.from_ab(1, 1), [], []
    for _ in range(200):
        cutoff = rd.roc(*labelled(rng.normal(1, 1, 30), rng.normal(0, 1, 30))).cutoffs()[0]
        new, found = truth.at(cutoff.threshold), cutoff.bootstrap(n_resamples=50, rng=rng)
        real.append(cutoff.tpr - cutoff.fpr - (new.tpr - new.fpr))
        estimated.append(found.sensitivity_optimism + found.specificity_optimism)
    assert 0.5 * np.mean(real) < np.mean(estimated) < 1.2 * np.mean(real)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"criterion": "sensitivity"}, "Give at_least"),
        ({"at_least": 0.9}, "Give at_least"),
        ({"criterion": "specificity", "at_least": 90}, "at_least must lie"),
        ({"cost_fn": 5}, "only with criterion"),
        ({"criterion": "cost", "cost_fp": -1}, "cost_fp must be positive"),
        ({"prevalence": 10}, "prevalence must lie"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(ValueError, match=message):
        rd.roc([0, 1], [0, 1]).cutoffs(**options)
