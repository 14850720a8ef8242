"""Scores and distributions that are not plain floats: levels, truth values, huge integers."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import rocdisc as rd

Y = [0, 0, 0, 1, 1, 1]
AGES = pd.Series(pd.cut([25, 35, 45, 55, 65, 75], range(20, 81, 10)), name="age")
HUGE = np.int64(1.7e18) + np.arange(4)


def grades(values, levels=("low", "mid", "high")):
    return pd.Series(pd.Categorical(values, categories=levels, ordered=True), name="grade")


def test_a_rule_on_bins_names_a_bin_whichever_bins_the_new_data_have():
    curve = rd.roc(Y, AGES)
    (cutoff,) = curve.cutoffs()
    assert cutoff.rule == curve.at(AGES[2]).rule == curve.at("(40, 50]").rule == "age >= (50, 60]"
    assert curve.at(cutoff.threshold).tp == 3
    assert cutoff.predict(AGES[3:].cat.remove_unused_categories()).all()
    assert curve.table().rule.tolist()[:2] == ["never", "age >= (70, 80]"]
    for misuse in (lambda: curve.at(45), lambda: cutoff.predict([3])):
        with pytest.raises(ValueError, match=r"levels are '\(20, 30\]'"):
            misuse()


@pytest.mark.parametrize(
    ("direction", "rule", "expected"),
    [("higher", "grade >= high", [False, True]), ("lower", "grade <= low", [False, False])],
)
def test_words_are_compared_as_levels_in_either_direction(direction, rule, expected):
    values = grades(["low", "mid", "mid", "high", "high", "high"])
    curve = rd.roc(Y if direction == "higher" else [1, 0, 0, 0, 0, 0], values, direction=direction)
    (cutoff,) = curve.cutoffs()
    assert cutoff.rule == curve.at("mid").rule == rule
    for new in (["mid", "high"], grades(["mid", "high"], ["high", "mid"])):
        assert cutoff.predict(new).tolist() == expected
    assert cutoff.predict("mid") is False


def test_an_order_of_numbers_is_heeded_and_levels_are_not_taken_for_numbers():
    ranks = grades([3, 3, 2, 1, 1, 1], [3, 2, 1])
    assert rd.auc(Y, ranks) == 1
    with pytest.raises(ValueError, match="holds levels"):
        rd.roc(Y, range(6)).cutoffs()[0].predict(grades(["low"]))


@pytest.mark.parametrize("dtype", [bool, "boolean", object])
def test_a_yes_or_no_score_has_a_rule_that_is_true(dtype):
    x = pd.Series([0, 0.05, 0.2, 0.3, 0.4, 0.45], name="x")
    (cutoff,) = rd.roc(Y, (x > 0.1).astype(dtype)).cutoffs()
    assert (cutoff.rule, cutoff.predict(x > 0.1).sum()) == ("x is True", 4)
    with pytest.raises(ValueError, match="levels are 'False', 'True'"):
        cutoff.predict(x)


@pytest.mark.parametrize("direction", ["higher", "lower"])
def test_huge_integers_stay_apart(direction):
    y = [0, 0, 1, 1] if direction == "higher" else [1, 1, 0, 0]
    curve = rd.roc(y, HUGE, direction=direction)
    (cutoff,) = curve.cutoffs()
    assert cutoff.predict(HUGE).tolist() == y
    assert (curve.auc, curve.at(cutoff.threshold).tp, curve.at(cutoff.threshold).fp) == (1, 2, 0)
    assert str(cutoff.threshold) in cutoff.rule


@pytest.mark.parametrize(
    "scores", [pd.array([*HUGE, None], "Int64"), [*HUGE.tolist(), None], [*HUGE.tolist(), np.nan]]
)
def test_huge_integers_beside_a_gap_are_refused_not_merged(scores):
    with pytest.raises(ValueError, match="too large to keep apart"):
        rd.auc([0, 0, 1, 1, 1], scores, nan_policy="omit")


@pytest.mark.parametrize(
    "dist",
    [
        stats.poisson(3, loc=0.3),
        stats.binom(9, 0.3, 0.1),
        stats.zipf(3),
        stats.beta(0.5, 0.5),
        stats.poisson_binom([0.2, 0.7]),
        stats.exp(stats.Normal()),
        stats.truncate(stats.Normal(), 0, 2),
    ],
    ids=range(7),
)
def test_a_distribution_against_itself_has_the_area_one_half(dist):
    assert "AUC 0.5000" in repr(rd.PopulationRoc(dist, dist))


def test_a_shift_of_both_classes_changes_neither_the_curve_nor_the_bayes_error():
    def results(loc):
        pair = stats.poisson(3, loc=loc), stats.poisson(5, loc=loc)
        curve = rd.PopulationRoc(*pair)
        return [
            curve.auc,
            curve(0.3),
            curve.at(4 + loc).fpr,
            rd.Population(*pair).bayes_error().value,
        ]

    assert results(0.3) == pytest.approx(results(0), abs=1e-9)


def test_lognormal_classes_of_the_new_family_have_the_binormal_area():
    pair = (stats.exp(stats.Normal(mu=mu, sigma=1)) for mu in (0, 1))
    assert rd.PopulationRoc(*pair).auc == pytest.approx(stats.norm.cdf(2**-0.5))


def test_classes_that_pile_up_within_rounding_are_refused():
    with pytest.raises(ValueError, match="pile up within rounding of 1"):
        rd.PopulationRoc(stats.beta(0.01, 0.01), stats.beta(0.01, 0.01))


def test_spreads_that_differ_by_rounding_give_one_boundary():
    surface = rd.Population(stats.norm(0, 0.3), stats.norm(1, 0.1 * 3)).separating_surface()
    assert surface.points == pytest.approx([0.5])


def test_a_multiclass_area_heeds_the_names_of_its_columns():
    y = ["low", "mid", "high"] * 2
    perfect = pd.DataFrame(np.tile(np.eye(3), (2, 1)), columns=["p_low", "p_mid", "p_high"])
    assert rd.multiclass_auc(y, perfect) == 1
    with pytest.raises(ValueError, match="Put them in one order"):
        rd.multiclass_auc(y, perfect, labels=["high", "low", "mid"])
    with pytest.raises(ValueError, match=r"do not name the classes.*labels="):
        rd.multiclass_auc(y, perfect.set_axis(list("abc"), axis=1))


def test_a_number_names_the_level_that_is_written_so_and_never_a_hidden_place():
    curve = rd.roc(Y, grades(list("123345"), list("12345")))
    assert curve.at(3).rule == curve.at("3").rule == "grade >= 4"
    assert curve.cutoffs()[0].predict([1, 2, 3, 4]).tolist() == [False, False, False, True]
    with pytest.raises(ValueError, match="levels are"):
        rd.roc(Y, pd.cut([0.5, 1.5, 2.5, 3.5, 4.5, 4.5], range(6))).at(2)


def test_a_score_of_low_precision_does_not_exceed_the_cutoff_that_it_equals():
    point = rd.roc(Y, np.float32([0.1, 0.2, 0.3, 0.3, 0.4, 0.5])).at(0.3)
    assert (point.tp, point.fp, point.rule) == (2, 0, "score > 0.3")
