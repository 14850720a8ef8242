"""Chapter 8's p-values by hand against other calculations, and what its pictures show."""

from itertools import combinations

import numpy as np
import pytest
from scipy import stats

import rocdisc as rd


@pytest.mark.parametrize(
    ("ill", "n", "p"), [((3, 5), 5, 4 / 10), ((5, 6), 6, 2 / 15), ((4, 5, 7, 9, 10), 10, 38 / 252)]
)
def test_the_p_values_that_the_chapter_counts_are_mann_and_whitneys(ill, n, p):
    healthy = [rank for rank in range(1, n + 1) if rank not in ill]
    assert stats.mannwhitneyu(ill, healthy, method="exact").pvalue == pytest.approx(p)


def test_the_picture_of_luck_marks_both_ends():
    wins = np.array([sum(ranks) - 15 for ranks in combinations(range(1, 11), 5)])
    (ax,) = rd.figures.areas_by_luck(wins, observed=20).axes
    marked = [bar for bar in ax.patches if bar.get_facecolor() == ax.patches[0].get_facecolor()]
    assert sum(bar.get_height() for bar in marked) == 38
    assert [text.get_text() for text in ax.texts].count("19 choices") == 2


def test_the_paired_test_by_hand_is_the_librarys():
    negatives = [1, 2, 3, 6, 8]
    first, second = [*negatives, 4, 5, 7, 9, 10], [*negatives, 4, 5, 5.5, 7.5, 10]
    test = rd.compare([0] * 5 + [1] * 5, first, second, method="delong")
    assert (test.difference, test.variance) == pytest.approx((0.08, 0.0048))
    assert test.pvalue == pytest.approx(0.25, abs=0.005)


@pytest.mark.parametrize("method", ["wald", "logit", "conservative"])
def test_the_widest_intervals_of_the_explorer_fit_its_axis(method):
    plot = rd.explorers.interval_coverage()._panels[0]
    covering, missing, *_ = plot.layers[0](area=0.7, n=10, method=method)
    ends = np.concatenate([covering.x, missing.x])
    assert plot.x.low <= np.nanmin(ends) < np.nanmax(ends) <= plot.x.high


def test_the_picture_of_a_resample_shows_the_fall_that_the_chapter_works_by_hand():
    (ax,) = rd.figures.one_cutoff_on_two_samples().axes
    labels = {text.get_text() for text in ax.texts}
    assert {"cutoff 6.5", "4/5 − 0/5 = 0.8", "3/5 − 1/5 = 0.4"} <= labels


def test_the_picture_of_candidates_keeps_those_in_scipys_wilson_interval():
    (ax,) = rd.figures.candidates_that_reach_five_out_of_five().axes
    low = stats.binomtest(5, 5).proportion_ci(method="wilson").low
    verdicts = [text for text in ax.texts if text.get_text() in ("kept", "rejected")]
    assert len(verdicts) == 5
    for verdict in verdicts:
        assert (verdict.get_text() == "kept") == (verdict.get_position()[1] >= low)


def test_the_picture_of_a_useless_marker_has_eight_dots_in_each_tail():
    (ax,) = rd.figures.hundred_studies_of_a_useless_marker(0.57, 0.05).axes
    (dots,) = ax.collections
    areas, colors = dots.get_offsets()[:, 0], dots.get_facecolors()
    marked = areas[(colors == colors[0]).all(axis=1)]
    assert (len(areas), sum(marked <= 0.43), sum(marked >= 0.57), len(marked)) == (100, 8, 8, 16)


def test_the_two_sources_of_luck_add_up_as_the_picture_says():
    (ax,) = rd.figures.two_sources_of_luck().axes
    assert [text.get_text().split()[1] for text in ax.texts] == ["0.002", "0.002", "0.004"]


def test_the_four_people_of_the_paired_test_are_in_its_picture():
    (ax,) = rd.figures.placements_on_two_markers().axes
    rival, tau = ax.collections[0].get_offsets().T
    assert [*tau[:4], *rival[:4]] == pytest.approx(
        [0.31, 0.81, 0.84, 0.70, 0.13, 0.76, 0.86, 0.72], abs=0.005
    )
    assert (tau.mean(), rival.mean()) == pytest.approx((0.784, 0.716), abs=0.0005)


@pytest.mark.parametrize(
    ("cutoff", "false_alarms", "misses"), [(6.5, 36, 74), (6, 225, 34), (5.5, 531, 9)]
)
def test_the_clinics_table_follows_from_the_studys_rounded_rates(cutoff, false_alarms, misses):
    data = rd.datasets.load_alzheimers()
    flagged, ill = data.X["tau"] > cutoff, data.y == "impaired"
    assert 9 * round(100 * flagged[~ill].mean()) == false_alarms
    assert 100 - round(100 * flagged[ill].mean()) == misses
