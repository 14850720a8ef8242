"""Chapter 9's problems, solved from the page with exact fractions and general solvers."""

from fractions import Fraction
from itertools import combinations, permutations

import numpy as np
from scipy import optimize, stats

from rocdisc._chapters.ch09_coupling import problems
from solving import assert_solved


def reports_on(page):
    """Return r for both orders of each pair."""
    r = {}
    for name, report in zip(*page.tables()[0], strict=True):
        i, j = (int(digit) for digit in name if digit.isdigit())
        assert 0 < report < 1
        r[i, j] = report
        r[j, i] = 1 - report
    return r


def results_of(r, i):
    return [report for (first, _), report in r.items() if first == i]


def clear_best(scores, margin):
    second, first = sorted(scores.values())[-2:]
    assert first - second >= margin
    return max(scores, key=scores.get)


def test_votes_and_shared_wins():
    def solve(page):
        r, classes = reports_on(page), (1, 2, 3, 4)
        assert Fraction(1, 2) not in r.values()
        votes = {i: sum(report > 0.5 for report in results_of(r, i)) for i in classes}
        (asked,) = page.after("of class", page.questions[1])
        wins = sum(results_of(r, asked))

        def misfit(log_p):
            p = dict(zip(classes, np.exp([*log_p, 0]), strict=True))
            return -sum(float(r[i, j]) * np.log(p[i] / (p[i] + p[j])) for i, j in r)

        log_p = [*optimize.minimize(misfit, np.zeros(3)).x, 0]
        return [
            f"Class {clear_best(votes, 1)}",
            wins / sum(r.values()),
            f"Class {clear_best(dict(zip(classes, log_p, strict=True)), 0.03)}",
            (wins + 1) / (sum(r.values()) + 4),
        ]

    assert_solved(problems.votes_and_shared_wins, solve)


def test_one_faulty_pair_model():
    def solve(page):
        r, classes = reports_on(page), (1, 2, 3, 4)
        fits = []
        for left_out in combinations(classes, 2):
            hub = min(set(classes) - set(left_out))
            p = {i: Fraction(1) if i == hub else r[i, hub] / r[hub, i] for i in classes}
            misfits = [(i, j) for i, j in r if i < j and r[i, j] != p[i] / (p[i] + p[j])]
            if misfits == [left_out]:
                fits.append((left_out, p))
        (((i, j), p),) = fits
        (asked,) = page.after("to class", page.questions[2])
        forward, backward = r[1, 2] * r[2, 3], r[2, 1] * r[3, 2]
        return [forward / (forward + backward), f"{i} and {j}", p[asked] / sum(p.values())]

    assert_solved(problems.one_faulty_pair_model, solve)


def test_veto_in_prices_estimate():
    def price(r):
        # With three classes, 1/p is one more than the sum of the odds against the class.
        values = [1 / (1 + sum((1 - x) / x for x in results_of(r, i))) for i in (1, 2, 3)]
        return [value / sum(values) for value in values]

    def solve(page):
        r = reports_on(page)

        def lead(r13):
            first, second, _ = price({**r, (1, 3): r13, (3, 1): 1 - r13})
            return first - second

        tie = optimize.brentq(lead, r[1, 3] + 0.04, 0.9)
        assert lead(tie - 0.01) < 0 < lead(tie + 0.01)
        p = dict(enumerate(page.after("the probabilities", page.questions[2]), 1))
        assert sum(p.values()) == 1
        squares = sum(((p[i] + p[j]) * r[i, j] - p[i]) ** 2 for i, j in r if i < j)
        assert squares > 0.001
        return [price(r)[0], tie, squares]

    assert_solved(problems.veto_in_prices_estimate, solve)


def test_weighted_sweep():
    def solve(page):
        r = reports_on(page)
        sizes = dict(enumerate(page.after("three classes have"), 1))
        p = dict(enumerate(page.after("have the probabilities"), 1))
        assert sum(p.values()) == 1
        assert r[1, 2] * r[2, 3] * r[3, 1] != r[2, 1] * r[3, 2] * r[1, 3]
        observed, exposure = dict.fromkeys(p, 0), dict.fromkeys(p, 0)
        for i, j in permutations(p, 2):
            observed[i] += (sizes[i] + sizes[j]) * r[i, j]
            exposure[i] += (sizes[i] + sizes[j]) / (p[i] + p[j])
        new = {i: observed[i] / exposure[i] for i in p}
        (asked,) = page.after("of class", page.questions[0])
        assert f"$p_{asked}$" in page.questions[2]
        divergence = stats.entropy([float(r[1, 2]), float(r[2, 1])], [float(p[1]), float(p[2])])
        assert divergence > 0.01
        return [
            observed[asked],
            f"Class {clear_best({i: new[i] / p[i] for i in p}, 0.09)}",
            new[asked] / sum(new.values()),
            divergence,
        ]

    assert_solved(problems.weighted_sweep, solve)
