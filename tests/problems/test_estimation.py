"""Chapter 5's problems, solved from the page with exact fractions."""

from fractions import Fraction
from itertools import combinations

import numpy as np

from rocdisc._chapters.ch05_estimation import problems
from solving import assert_solved, numbers
from support import share_of_pairs_won


def test_one_changed_value():
    def solve(page):
        healthy, ill = page.after("have the values"), page.after("ill patients have")
        area, steps = (share_of_pairs_won(ill, healthy, tie) for tie in (Fraction(1, 2), 0))
        assert 0.5 < steps < area < 1
        true, typed = page.after("value of", page.questions[2])
        ill[ill.index(true)] = typed
        return [area, area - steps, "rises" if share_of_pairs_won(ill, healthy) > area else "same"]

    assert_solved(problems.one_changed_value, solve)


def test_area_from_a_rank_sum():
    def solve(page):
        (n0, n1), [rank_sum] = page.after("taster scored"), page.after("add up to")
        # The negatives' own ranks count the pairs that the positives lose.
        wins = n0 * n1 - (rank_sum - n0 * (n0 + 1) / 2)
        assert n0 * n1 / 2 < wins < n0 * n1
        was_winner, was_ordinary = numbers(page.questions[1])
        new_wins = n0 * n1 - (rank_sum - was_ordinary + was_winner - n0 * (n0 + 1) / 2)
        assert 0 <= new_wins <= n0 * n1
        change = f"{'rises' if new_wins > wins else 'falls'} by {abs(new_wins - wins)}."
        rank, winners_below = numbers(page.questions[2])
        beaten = rank - 1 - winners_below
        assert 0 < beaten < n0
        # Some sample agrees with all that the page says.
        winners_above = n1 - winners_below
        assert winners_above * (beaten + 1) <= wins <= winners_below * beaten + winners_above * n0
        return [wins / (n0 * n1), change, (wins + beaten + Fraction(1, 2)) / (n0 * (n1 + 1))]

    assert_solved(problems.area_from_a_rank_sum, solve)


def test_dents_in_a_staircase():
    def solve(page):
        quiet, stormy = page.after("On quiet days"), page.after("On stormy days")
        [limit] = page.after("at most")
        assert len({*quiet, *stormy}) == len(quiet) + len(stormy)
        points = [
            tuple(Fraction(sum(x > c for x in days), len(days)) for days in (quiet, stormy))
            for c in sorted([0, *quiet, *stormy], reverse=True)
        ]

        def coins(t):
            """Return (TPF, chance of the lower threshold) for every coin with this FPF."""
            return sorted(
                (y0 + (y1 - y0) * (t - x0) / (x1 - x0), (t - x0) / (x1 - x0))
                for (x0, y0), (x1, y1) in combinations(points, 2)
                if x0 <= t <= x1 and x0 < x1
            )

        step = max(y for x, y in points if x <= limit)
        *_, (runner_up, _), (height, chance) = coins(limit)
        assert runner_up < height
        assert 0 < step < height < 1
        heights = [coins(Fraction(i, len(quiet)))[-1][0] for i in range(len(quiet) + 1)]
        area = (sum(heights) - (heights[0] + heights[-1]) / 2) / len(quiet)
        return [step, area, height, chance]

    assert_solved(problems.dents_in_a_staircase, solve)


def test_recruiting_for_precision():
    def solve(page):
        (percent, _, _), (n0, n1) = page.after("Of the carriers"), page.after("A study has")
        p = float(percent / 100)

        def variance(n0, n1):
            """Condition on the number of hidden carriers, whose U is that of a useless feature."""
            n0, n1 = int(n0), int(n1)
            hidden_mean, hidden_variance = n1 * (1 - p), n1 * p * (1 - p)
            hidden_square = hidden_variance + hidden_mean**2
            within = n0 * (hidden_square + (n0 + 1) * hidden_mean) / 12
            return (within + (n0 / 2) ** 2 * hidden_variance) / (n0 * n1) ** 2

        grid = (np.arange(20_000) + 0.5) / 20_000
        shares_beaten = np.minimum(grid / (1 - p), 1)
        [v0] = page.after("Here $v_0")
        assert abs(np.var((1 - p) * grid) - v0) < 1e-5
        more_carriers, more_others = numbers(page.questions[3])
        ratio = variance(n0, n1 + more_carriers) / variance(n0 + more_others, n1)
        assert abs(ratio - 1) > 0.04
        better = "carriers do more" if ratio < 1 else "healthy people do more"
        return [shares_beaten.mean(), shares_beaten.var(), variance(n0, n1) ** 0.5, better]

    assert_solved(problems.recruiting_for_precision, solve)
