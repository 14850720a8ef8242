"""Chapter 13's problems, solved from the page by counting pairs and by numerical search."""

import math
import re
from fractions import Fraction
from itertools import pairwise, permutations, product

import pytest
from scipy import optimize

from rocdisc._chapters.ch13_from_data import problems
from solving import assert_solved, numbers


def area(scores, negatives, positives):
    """Return the share of pairs won, for groups of cases with these scores and sizes."""
    wins = sum(
        positives[i] * negatives[j] * (Fraction(1, 2) if high == low else high > low)
        for (i, high), (j, low) in product(enumerate(scores), repeat=2)
    )
    return wins / (sum(negatives) * sum(positives))


def test_area_when_most_outcomes_are_unseen():
    def solve(page):
        _, (_, *positives), (_, *negatives) = page.tables()[0]
        assert sum(positives) == sum(negatives) == 100
        scores = [math.inf, 1, 0]
        now = area(scores, negatives, positives)
        cleaned = area(
            scores,
            [0, negatives[1], negatives[0] + negatives[2]],
            [positives[0] + positives[2], positives[1], 0],
        )
        assert 0.5 < now < cleaned - 0.01
        (n_checks,), (n_cases,) = page.after("bank runs"), page.after("counted ratio in")
        (n_added,) = page.after("to add", page.questions[2])
        return [now, cleaned, n_cases / 2**n_checks * 2 ** (n_checks + n_added)]

    assert_solved(problems.area_when_most_outcomes_are_unseen, solve)


def test_counted_order_with_an_unseen_outcome():
    def solve(page):
        (_, *outcomes), *rows = page.tables()[0]
        honest, fake, new_honest, new_fake = (row[1:] for row in rows)
        assert page.after("counted ratio in") == [sum(honest) + sum(fake)]
        ratios = [
            (n1 / sum(fake)) / (n0 / sum(honest)) if n0 + n1 else 1
            for n0, n1 in zip(honest, fake, strict=True)
        ]
        assert all(larger > 1.19 * smaller for smaller, larger in pairwise(sorted(ratios)))
        seen, unseen = (outcomes.index(numbers(question)[0]) for question in page.questions[:2])
        assert honest[unseen] == fake[unseen] == 0
        place = ["first", "second", "third", "last"][sum(r > ratios[unseen] for r in ratios)]
        fair = area(ratios, new_honest, new_fake)
        counts = [[*map(int, row)] for row in (new_honest, new_fake)]
        best = max(area(scores, *counts) for scores in permutations(range(4)))
        assert 0.5 < fair < best - 0.01
        return [ratios[seen], place, fair, best]

    assert_solved(problems.counted_order_with_an_unseen_outcome, solve)


def test_strength_that_swaps_two_outcomes():
    def solve(page):
        _, (_, *rare), (_, *common) = page.tables()[0]
        n_positives, n_negatives = page.after("sample has")
        (q,), (printed,) = page.after("the probability"), page.after("exactly")

        def shrunk(positives, negatives, m):
            weight = (positives + negatives) / (positives + negatives + m)
            return weight * positives / (positives + negatives) + (1 - weight) * q

        (m,) = [m for m in range(1, 30) if shrunk(*rare, m) == printed]
        share = shrunk(*common, m)
        ratio = (share / n_positives) / ((1 - share) / n_negatives)

        def lead(m):
            return shrunk(*common, m) - shrunk(*rare, m)

        assert lead(0.4) < 0 < lead(16)
        left_out = shrunk(common[0] - 1, common[1], m)
        return [m, ratio, left_out, optimize.brentq(lead, 0.4, 16)]

    assert_solved(problems.strength_that_swaps_two_outcomes, solve)


def test_when_shrinkage_pays():
    def solve(page):
        r, n, q, m = map(float, re.findall(r"\$\w = ([\d.]+)\$", page.text))
        chances = [math.comb(int(n), k) * r**k * (1 - r) ** (n - k) for k in range(int(n) + 1)]

        def error(m, q):
            return sum(p * ((k + m * q) / (n + m) - r) ** 2 for k, p in enumerate(chances))

        errors = {"observed": error(0, q), "alone": (q - r) ** 2, "this strength": error(m, q)}
        least, runner_up, _ = sorted(errors.values())
        assert runner_up > 1.19 * least
        best = optimize.brentq(lambda m: error(1.0001 * m, q) - error(m / 1.0001, q), 0.1, 1000)
        assert error(best, q) <= least or error(best, q) == pytest.approx(least)
        gap = optimize.brentq(lambda gap: error(m, r + gap) - error(0, q), 0, max(r, 1 - r))
        return [error(m, q), min(errors, key=errors.get), best, gap]

    assert_solved(problems.when_shrinkage_pays, solve)
