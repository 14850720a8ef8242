"""Chapter 17's results as properties, its numbers, and its explorers' readouts."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from scipy import integrate, stats

import rocdisc as rd

shares = st.floats(0.01, 0.99)
values = st.lists(st.integers(0, 8), min_size=1, max_size=12).map(np.array)
places = st.sets(st.integers(1, 9), min_size=3, max_size=3).map(sorted)


def curve_with_positives_at(where, n):
    place = np.arange(1, n + 1)
    return rd.roc(np.isin(place, where), -place)


def precisions_at_the_positives(curve, prevalence):
    return curve.precision_recall(prevalence=prevalence).precision[np.diff(curve.tp) > 0]


@pytest.fixture(scope="module")
def loans():
    data = rd.datasets.load_loans()
    return np.asarray(data.y == "bad"), data.X


@given(values, values, st.integers(1, 20))
def test_a_new_prevalence_is_the_same_as_copying_the_negatives(x0, x1, copies):
    prevalence = len(x1) / (len(x1) + copies * len(x0))
    points = rd.RocCurve.from_samples(x0, x1).precision_recall(prevalence=prevalence)
    levels = np.unique([*x0, *x1])[::-1, None]
    tp, fp = (x1 >= levels).sum(axis=1), copies * (x0 >= levels).sum(axis=1)
    assert points.precision == pytest.approx(tp / (tp + fp))


@given(values, values, shares)
def test_a_coin_weights_each_precision_by_its_alarms(x0, x1, gamma):
    curve = rd.RocCurve.from_samples(x0, x1)
    precision = curve.precision_recall().precision[[0, -1]]
    tp, alarms = curve.tp[[1, -1]], (curve.tp + curve.fp)[[1, -1]]
    coin = np.array([1 - gamma, gamma])
    assert coin @ tp / (coin @ alarms) == pytest.approx(
        np.average(precision, weights=coin * alarms)
    )


@given(places, places, shares)
@example([1, 3, 6], [2, 5, 8], 0.02)
@example([1, 3, 9], [2, 3, 5], 0.02)
def test_dominance_is_the_same_in_both_squares(first, second, prevalence):
    a, b = (curve_with_positives_at(where, 9) for where in (first, second))
    t = (np.arange(6) + 0.5) / 6
    gaps = precisions_at_the_positives(a, prevalence) - precisions_at_the_positives(b, prevalence)
    assert (a(t) >= b(t)).all() == (gaps >= -1e-12).all()


def test_the_areas_of_crossing_curves_disagree_and_the_prevalence_decides():
    a, c = (curve_with_positives_at(where, 20) for where in ([1, 3, 6, 10], [2, 3, 5, 6]))
    assert (a.auc, c.auc) == (54 / 64, 58 / 64)
    for prevalence, sign in [(0.5, -1), (0.2, 1), (0.02, 1)]:
        of_a, of_c = (s.precision_recall(prevalence=prevalence).average_precision for s in (a, c))
        assert np.sign(of_a - of_c) == sign


def test_a_tie_can_raise_the_curve_and_lower_the_average_precision():
    apart, tied = (rd.roc([1, 0, 1, 0, 1], x) for x in ([5, 4, 3, 2, 1], [5, 1, 1, 1, 1]))
    assert (np.interp(apart.fpr[2:], tied.fpr[1:], tied.tpr[1:]) >= apart.tpr[2:] - 1e-12).all()
    assert apart.precision_recall().average_precision == pytest.approx(34 / 45)
    assert tied.precision_recall().average_precision == pytest.approx(33 / 45)


@given(values, values, st.integers(1, 9), st.integers(1, 9))
def test_net_benefit_is_the_cost_saved_and_has_the_sign_of_precision_less_threshold(x0, x1, k0, k1):
    y, risk = np.repeat([False, True], [len(x0), len(x1)]), np.r_[x0, x1] / 8
    threshold = k0 / (k0 + k1)
    (benefit,) = rd.net_benefit(y, risk, [threshold]).model
    treated = risk > threshold
    cost = np.mean(k0 * (treated & ~y) + k1 * (~treated & y))
    assert cost == pytest.approx(k1 * (y.mean() - benefit))
    if treated.any():
        precision = Fraction(int(y[treated].sum()), int(treated.sum()))
        assert (benefit > 1e-12) == (precision > Fraction(k0, k0 + k1))


@given(values, values)
def test_the_best_f1_score_has_the_best_net_benefit_at_half_its_value(x0, x1):
    curve = rd.RocCurve.from_samples(x0, x1)
    f1 = 2 * curve.tp / (curve.tp + curve.fp + len(x1))
    balance = curve.tp - f1.max() / (2 - f1.max()) * curve.fp
    assert balance[f1.argmax()] == pytest.approx(balance.max())


def test_the_numbers_of_the_loans(loans):
    bad, X = loans
    curve = rd.roc(bad, X["int_rate"])
    found = [bad.mean(), curve.auc, curve.precision_recall().average_precision]
    assert found == pytest.approx([0.052, 0.742, 0.134], abs=5e-4)


@pytest.mark.parametrize(("prevalence", "c"), [(0.5, 1), (0.01, 1), (0.01, 3), (0.001, -1)])
def test_falling_prevalence(prevalence, c):
    def precision(x):
        return 1 / (1 + (1 / prevalence - 1) * stats.norm.cdf(-x) / stats.norm.cdf(2 - x))

    area, _ = integrate.quad(lambda x: precision(x) * stats.norm.pdf(x - 2), -8, 12)
    shown = rd.explorers.falling_prevalence().readouts(prevalence=prevalence, c=c)
    assert shown == {
        "Recall (TPF)": f"{stats.norm.cdf(2 - c):.3f}",
        "FPF": f"{stats.norm.cdf(-c):.4f}",
        "Precision": f"{precision(c):.3f}",
        "Area under the ROC curve": f"{stats.norm.cdf(np.sqrt(2)):.3f}",
        "Average precision": f"{area:.3f}",
    }


@pytest.mark.parametrize("balanced", [False, True])
def test_decision_curve(loans, balanced):
    bad, X = loans
    grade = np.array([text[0] for text in X["sub_grade"]])
    old, new = bad[::2], bad[1::2]
    same_grade = grade[1::2, None] == np.unique(grade)
    in_grade = grade[::2, None] == np.unique(grade)
    n_bad, n_good = in_grade[old].sum(axis=0), in_grade[~old].sum(axis=0)
    weight = old.sum() / (~old).sum() if balanced else 1
    risk = same_grade @ (n_bad / (n_bad + weight * n_good))
    explorer = rd.explorers.decision_curve()
    for threshold in (0.01, 0.05, 0.1, 0.25):
        gain = 1000 * np.where(new, 1, -threshold / (1 - threshold))
        shown = explorer.readouts(threshold=threshold, balanced=balanced)
        assert [text.replace("−", "-") for text in shown.values()] == [
            f"{1 / threshold - 1:.1f}",
            f"{np.mean(risk > threshold):.0%}",
            f"{np.mean(gain * (risk > threshold)):.1f}",
            f"{gain.mean():.1f}",
        ]
