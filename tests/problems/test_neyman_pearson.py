"""Chapter 11's problems, solved from the page by linear programs and by trying every pair."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from scipy import optimize

from rocdisc._chapters.ch11_neyman_pearson import problems
from rocdisc._chapters.ch11_neyman_pearson.problems.mixing_four_scanners import _draw_scanners
from solving import assert_solved, numbers


def best_rule(f0, f1, limit):
    """Return the largest TPF, and each outcome's probability of an alarm."""
    f0, f1 = np.array([f0, f1], float)
    solved = optimize.linprog(-f1, A_ub=[f0], b_ub=[float(limit)], bounds=(0, 1))
    return -solved.fun, solved.x


def mixed_heights(points, x):
    """Return the heights at x of all the segments between the points and the constant rules."""
    return [
        y1 + (y2 - y1) * (x - x1) / (x2 - x1)
        for (x1, y1), (x2, y2) in product([(0, 0), *points, (1, 1)], repeat=2)
        if x1 <= x < x2
    ]


def test_sniffer_dog_and_a_coin():
    def solve(page):
        (coin,) = page.after("with the probability")
        old_limit, caught = (percent / 100 for percent in page.after("They search"))
        fpf, tpf = old_limit / coin, caught / coin
        assert 0 < fpf < tpf < 1
        (new_limit,) = page.after("raised to", page.questions[1])
        power, (marked, unmarked) = best_rule([fpf, 1 - fpf], [tpf, 1 - tpf], new_limit)
        assert marked == pytest.approx(1)
        assert 0.05 < unmarked < 0.95
        other = page.after("has the FPF", page.questions[3])
        assert other[0] < other[1]
        old, new = (
            max(mixed_heights([(fpf, tpf)], limit)) - max(mixed_heights([other], limit))
            for limit in (old_limit, new_limit)
        )
        assert min(abs(old), abs(new)) > 0.019
        winner = "first" if old > 0 else "second"
        return [tpf, unmarked, power, f"{winner} dog at {'both' if old * new > 0 else 'the old'}"]

    assert_solved(problems.sniffer_dog_and_a_coin, solve)


def test_mixing_four_scanners(monkeypatch):
    # Hundreds of figures would take minutes. The next test checks that one shows its points.
    monkeypatch.setitem(
        problems.mixing_four_scanners.__globals__, "_draw_scanners", lambda points: points
    )

    def solve(page):
        points = {name: tuple(numbers(str(point))) for name, point in page.figure().items()}
        assert all((10 * value).denominator == 1 for point in points.values() for value in point)
        leads = {
            name: tpf - max(mixed_heights([p for p in points.values() if p[0] != fpf], fpf))
            for name, (fpf, tpf) in points.items()
        }
        (unused,) = [name for name in leads if leads[name] < 0]
        assert leads[unused] < -0.04
        assert min(map(abs, leads.values())) > 0.01
        (limit,) = page.after("at most", page.questions[1])
        (target,) = page.after("at least", page.questions[2])
        least_fpf = min(mixed_heights([point[::-1] for point in points.values()], target))
        return [f"Scanner {unused}", max(mixed_heights(points.values(), limit)), least_fpf]

    assert_solved(problems.mixing_four_scanners, solve)


def test_the_scanners_are_drawn_and_described_at_their_points():
    points = {"A": (0.4, 0.6), "B": (0.5, 0.8), "C": (0.1, 0.5), "D": (0.7, 0.9)}
    drawing = _draw_scanners(points)
    (ax,) = drawing.axes
    assert {label.get_text(): label.xy for label in ax.texts} == points
    dots = [tuple(line.get_xydata()[0]) for line in ax.lines if line.get_marker() == "o"]
    assert dots == list(points.values())
    assert all(f"{name} at {point}" in drawing.description for name, point in points.items())


def test_auditing_a_randomised_rule():
    def solve(page):
        (_, *codes), (_, *honest), (_, *fraudulent), (_, *rule) = page.tables()[0]
        assert [sum(honest), sum(fraudulent)] == page.after("fall among")
        f0, f1 = np.array(honest) / sum(honest), np.array(fraudulent) / sum(fraudulent)
        ratio, chance = (dict(zip(codes, row, strict=True)) for row in (f1 / f0, rule))
        gains = []
        for option in page.options[1]:
            fewer, more = (rest[0] for rest in option.split("code ")[1:])
            assert chance[fewer] > 0
            assert chance[more] < 1
            assert not 0.81 < ratio[more] / ratio[fewer] < 1.24
            if ratio[more] > ratio[fewer]:
                gains.append(option)
        (gain,) = gains
        power, _ = best_rule(f0, f1, f0 @ rule)
        assert f1 @ rule + 0.005 < power < 1
        return [f0 @ rule, gain, power]

    assert_solved(problems.auditing_a_randomised_rule, solve)


def test_bounds_from_one_best_rule():
    def solve(page):
        _, (fpf, tpf, tau, gamma) = page.tables()[0]
        at0 = page.after("occur in")[0] / 100
        f0 = [fpf - gamma * at0, at0]
        f1 = [tpf - gamma * tau * at0, tau * at0]
        rest0, rest1 = 1 - sum(f0), 1 - sum(f1)
        assert f1[0] / f0[0] > tau > rest1 / rest0 > 0
        claimed_fpf, claimed_tpf = page.after("the FPF", page.questions[1])
        assert f0[0] < claimed_fpf < min(sum(f0), claimed_tpf)
        excess = claimed_tpf - max(mixed_heights([(f0[0], f1[0]), (sum(f0), sum(f1))], claimed_fpf))
        assert excess == 0 or abs(excess) > 0.02
        verdict = "No rule" if excess > 0 else "not the best" if excess < 0 else "it is the best"
        (limit,) = page.after("raised to", page.questions[2])
        assert limit > sum(f0)
        worst, _ = best_rule([*f0, rest0], [*f1, rest1], limit)
        # At best, all the remaining positives have a ratio just below the threshold.
        needed = rest1 / (tau - Fraction(1, 10**9))
        best, _ = best_rule([*f0, needed, rest0 - needed], [*f1, rest1, 0], limit)
        assert worst + 0.02 < best < 1
        return [f1[0], verdict, worst, best]

    assert_solved(problems.bounds_from_one_best_rule, solve)
