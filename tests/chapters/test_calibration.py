"""Chapter 18's results, numbers and explorers, against slow and obvious calculations."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, stats
from scipy.special import expit, logit
from sklearn.isotonic import IsotonicRegression
from sklearn.naive_bayes import GaussianNB

import rocdisc as rd
from support import labelled, seeds, share_of_pairs_won, tied_scores

SIXTEEN = [0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 1, 1, 0, 1, 0, 1]
probabilities = st.integers(1, 99).map(lambda percent: percent / 100)


def sample(positives, negatives):
    y, scores = labelled(positives, negatives)
    return np.array(y), (np.array(scores) + 4) / 8


def brier(y, forecast):
    return np.mean((y - forecast) ** 2)


def share(groups):
    return Fraction(sum(map(sum, groups)), sum(map(len, groups)))


def stages(y, forecast, choose):
    """Yield the pools after each merge. A pool is a list of tied groups of classes."""
    pools = [[y[forecast == u].tolist()] for u in np.unique(forecast)]
    while True:
        violators = [k for k in range(len(pools) - 1) if share(pools[k]) >= share(pools[k + 1])]
        yield pools, violators
        if not violators:
            return
        k = choose(violators)
        pools = [*pools[:k], pools[k] + pools[k + 1], *pools[k + 2 :]]


def pooled(y, forecast, choose=min):
    *_, (pools, _) = stages(y, forecast, choose)
    shares = np.array([float(share(pool)) for pool in pools for _ in pool])
    return shares[np.unique(forecast, return_inverse=True)[1]]


@given(probabilities, probabilities)
def test_proposition_18_1_both_losses_are_strictly_proper(r, u):
    squared = r * (1 - u) ** 2 + (1 - r) * u**2
    assert squared == pytest.approx(r * (1 - r) + (u - r) ** 2)
    at_u, at_r = (-r * np.log(v) - (1 - r) * np.log(1 - v) for v in (u, r))
    assert at_u > at_r or u == r


@given(tied_scores, tied_scores)
def test_proposition_18_2_the_parts_of_a_grouped_forecast(positives, negatives):
    y, forecast = sample(positives, negatives)
    shares = np.array([y[forecast == u].mean() for u in forecast])
    assert brier(y, forecast) - brier(y, shares) == pytest.approx(brier(shares, forecast))
    assert brier(y, y.mean()) - brier(y, shares) == pytest.approx(brier(shares, y.mean()))


@given(tied_scores, tied_scores, seeds)
def test_lemma_18_3_no_upper_part_has_a_larger_share(positives, negatives, seed):
    for pools, _ in stages(*sample(positives, negatives), np.random.default_rng(seed).choice):
        assert all(share(pool[cut:]) <= share(pool) for pool in pools for cut in range(len(pool)))


@given(tied_scores, tied_scores, seeds)
def test_theorem_18_4_merging_in_any_order_gives_the_hull(positives, negatives, seed):
    y, forecast = sample(positives, negatives)
    fitted = pooled(y, forecast, np.random.default_rng(seed).choice)
    curve, hull = rd.roc(y, fitted), rd.roc(y, forecast).hull()
    np.testing.assert_allclose([curve.fpr, curve.tpr], [hull.fpr, hull.tpr])
    up, right = len(positives) * np.diff(hull.tpr), len(negatives) * np.diff(hull.fpr)
    np.testing.assert_allclose(np.unique(fitted)[::-1], up / (up + right))
    np.testing.assert_allclose(rd.calibration(y, forecast).isotonic(forecast), fitted)


@given(tied_scores, tied_scores, st.lists(probabilities, min_size=9, max_size=9))
def test_theorem_18_4_no_increasing_function_does_better(positives, negatives, heights):
    y, forecast = sample(positives, negatives)
    fitted, g = pooled(y, forecast), np.sort(heights)[(8 * forecast).astype(int)]
    assert brier(y, g) >= brier(y, fitted) + brier(fitted, g) - 1e-12


@given(tied_scores, tied_scores, st.integers(1, 5), st.integers(1, 5))
def test_proposition_18_5_corrected_odds_stay_calibrated(positives, negatives, copies0, copies1):
    y, forecast = sample(positives, negatives)
    u = pooled(y, forecast)
    v = copies1 * u / (copies1 * u + copies0 * (1 - u))
    rows = np.repeat(np.arange(len(y)), np.where(y, copies1, copies0))
    np.testing.assert_allclose([y[rows][v[rows] == value].mean() for value in v], v)


def test_the_loans_isotonic_fit_has_the_area_of_their_hull():
    loans = rd.datasets.load_loans()
    bad, rate = (loans.y == "bad").to_numpy(), loans.X["int_rate"].to_numpy()
    areas = rd.roc(bad, rate).hull().auc, rd.auc(bad, IsotonicRegression().fit_transform(rate, bad))
    assert areas == pytest.approx((0.744116, 0.744116), abs=5e-7)


def test_over_half_of_naive_bayes_brier_score_is_miscalibration():
    mail = rd.datasets.load_spam()
    X, spam = mail.X.to_numpy(), (mail.y == "spam").to_numpy()
    part = np.random.default_rng(0).permutation(len(spam)) % 3
    joint = GaussianNB().fit(X[part == 0], spam[part == 0]).predict_joint_log_proba(X[part == 2])
    y, forecast = spam[part == 2], expit(joint[:, 1] - joint[:, 0])
    fitted = IsotonicRegression().fit_transform(stats.rankdata(forecast), y)
    assert rd.auc(y, forecast) == pytest.approx(0.95, abs=0.01)
    assert brier(y, fitted) < brier(y, forecast) / 2


@pytest.mark.parametrize(("order", "choose"), [("leftmost", min), ("rightmost", max)])
def test_the_pooling_explorer_at_every_merge(order, choose):
    explorer = rd.explorers.pooling_steps()
    for merges, (pools, violators) in enumerate(stages(np.array(SIXTEEN), np.arange(16), choose)):
        ranks = [[k for k, pool in enumerate(pools) for (y,) in pool if y == c] for c in (1, 0)]
        expected = [str(len(pools)), str(len(violators)), f"{share_of_pairs_won(*ranks):.3f}"]
        assert list(explorer.readouts(order=order, merges=merges).values()) == expected


@pytest.mark.parametrize(
    ("stretch", "shift", "prior"), [(1, 0, 0.2), (4, 0, 0.2), (0.25, 2, 0.5), (1, -1.6, 0.05)]
)
def test_the_distorted_forecast_explorer(stretch, shift, prior):
    def score(forecast):
        def loss(x):
            blue, orange = np.array([1 - prior, prior]) * stats.norm.pdf(x, [0, 2])
            return blue * forecast(x) ** 2 + orange * (1 - forecast(x)) ** 2

        return integrate.quad(loss, -9, 11)[0]

    stated = score(lambda x: expit(stretch * (logit(0.2) + 2 * x - 2) + shift))
    best, constant = score(lambda x: expit(logit(prior) + 2 * x - 2)), score(lambda x: prior)
    shown = rd.explorers.distorted_forecast().readouts(stretch=stretch, shift=shift, prior=prior)
    area, *parts = map(float, shown.values())
    assert area == pytest.approx(stats.norm.cdf(np.sqrt(2)), abs=5e-4)
    assert parts == pytest.approx([stated, stated - best, constant - best, constant], abs=5.1e-5)
