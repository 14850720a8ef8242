"""Chapter 15's problems, solved from the page by search and with exact fractions."""

import math
from fractions import Fraction
from statistics import NormalDist

import numpy as np
import pytest
from scipy import optimize

from rocdisc._chapters.ch15_best_curve import problems
from solving import assert_solved, numbers


def test_claim_against_the_best_curve():
    def solve(page):
        (_, tau_a, t_a, tpf_a), (_, tau_b, t_b, tpf_b) = page.tables()[0][1:]
        chord = (tpf_b - tpf_a) / (t_b - t_a)
        assert tpf_a / t_a > tau_a > chord > tau_b > (1 - tpf_b) / (1 - t_b)

        def bounds(t):
            assert t_a < t < t_b
            lines = tpf_a + tau_a * (t - t_a), tpf_b + tau_b * (t - t_b)
            return tpf_a + chord * (t - t_a), min(lines)

        (asked,) = page.after("FPF of", page.questions[0])
        fpf, tpf = page.after("true FPF of", page.questions[2])
        floor, ceiling = bounds(fpf)
        assert min(abs(tpf - floor), abs(tpf - ceiling)) > 0.01
        verdict = "cannot" if tpf > ceiling else "would beat" if tpf > floor else "does better"
        return [*bounds(asked), verdict]

    assert_solved(problems.claim_against_the_best_curve, solve)


def test_costs_on_the_best_curve():
    def solve(page):
        (percent,) = page.after("of which")
        cost_fp, cost_fn = page.after("false alarm costs")
        bend = int(page.text.partition(r"\frac{")[2].partition("t")[0])

        def cheapest(percent, cost_fn):
            def cost(t):
                missed = 1 - bend * t / (1 + (bend - 1) * t)
                return int(cost_fp) * (100 - int(percent)) * t + cost_fn * int(percent) * missed

            # A complex step gives the cost's derivative without the slope on the page.
            return optimize.brentq(lambda t: cost(t + 1e-20j).imag * 1e20, -0.999 / (bend - 1), 50)

        fpf = cheapest(percent, int(cost_fn))
        (used,) = page.after("FPF is", page.questions[1])
        implied = optimize.brentq(lambda cost: cheapest(percent, cost) - used, 1, 10_000)
        new_percent, new_cost = page.after("another yard", page.questions[2])
        new_fpf = cheapest(new_percent, int(new_cost))
        assert all(0.005 < t < 0.9 for t in (fpf, new_fpf))
        if abs(new_fpf - fpf) < 1e-9:
            return [fpf, implied, "so does"]
        assert abs(new_fpf - fpf) > 0.001
        return [fpf, implied, "moves up" if new_fpf > fpf else "moves down"]

    assert_solved(problems.costs_on_the_best_curve, solve)


def test_same_mean_other_spread():
    def solve(page):
        mean, sd0 = map(float, page.after("with the mean"))
        (sd1,) = map(float, page.after("same mean and"))
        (alpha,) = map(float, page.after("at most"))
        people, programs = NormalDist(mean, sd0), NormalDist(mean, sd1)
        assert max(sd0 / sd1, sd1 / sd0) >= 1.5

        def ratio(distance):
            return programs.pdf(mean + distance) / people.pdf(mean + distance)

        outside = ratio(sd0) > ratio(0)

        def flagged(group, distance):
            inside = group.cdf(mean + distance) - group.cdf(mean - distance)
            return 1 - inside if outside else inside

        reach = optimize.brentq(lambda d: flagged(people, d) - alpha, 0, 10 * sd0)
        tpf, tau = flagged(programs, reach), ratio(reach)
        assert alpha + 0.05 < tpf < 0.95

        # A student who rounds each z to two decimals is marked right.
        z0 = round(reach / sd0, 2)
        z1 = round(z0 * sd0 / sd1, 2)
        assert round(flagged(programs, z1 * sd1), 2) == pytest.approx(tpf, abs=0.02)
        by_hand = sd0 / sd1 * np.exp((z0**2 - z1**2) / 2)
        assert round(by_hand, 2) == pytest.approx(tau, abs=round(0.03 * tau, 2))
        # One who takes the ratio at the mean is not.
        assert abs(ratio(0) - tau) > round(0.03 * tau, 2)
        return ["either side" if outside else "close", tpf, tau]

    assert_solved(problems.same_mean_other_spread, solve)


def test_promise_from_clean_samples():
    def solve(page):
        size = int(numbers(page.text)[0])
        highest = page.after("highest readings are")
        alpha, percent = page.after("FPF of at most")
        risk = 1 - percent / 100
        chances = [math.comb(size, i) * alpha**i * (1 - alpha) ** (size - i) for i in range(6)]
        risks = np.cumsum(chances)
        assert highest == sorted(set(highest), reverse=True)
        assert risks[0] < risk < risks[3]
        assert min(abs(risks - risk)) > Fraction(4, 1000)
        safe = [value for value, each in zip(highest, risks, strict=True) if each <= risk]
        strictest = optimize.brentq(lambda limit: (1 - limit) ** size - risk, 0, 1)
        assert strictest < alpha
        return [risks[1 if "second" in page.questions[0] else 2], min(safe), strictest]

    assert_solved(problems.promise_from_clean_samples, solve)
