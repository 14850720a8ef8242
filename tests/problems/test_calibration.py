"""Chapter 18's problems, solved from the page with exact fractions."""

import re
from fractions import Fraction

import numpy as np

from rocdisc._chapters.ch18_calibration import problems
from solving import assert_solved, numbers


def rows_of(page):
    return [np.array(row[1:]) for row in page.tables()[0]]


def test_frost_in_three_parts():
    def solve(page):
        forecasts, nights, frosts = rows_of(page)
        shares, overall = frosts / nights, sum(frosts) / sum(nights)
        assert all(np.diff(shares) > 0)
        assert all(np.diff([0, *forecasts, 1]) > 0)
        assert page.after("forecasts", page.questions[4])[0] == overall

        def brier(u):
            return sum(frosts * (1 - u) ** 2 + (nights - frosts) * u**2) / sum(nights)

        assert brier(forecasts) < brier(overall)  # as the essay's key says
        signs = tuple(np.sign(forecasts - shares))
        faults = {
            (-1, 0, 1): "overconfident",
            (1, 0, -1): "cautious",
            (1, 1, 1): "too high",
            (-1, -1, -1): "too low",
        }
        merged = sum(frosts[1:]) / sum(nights[1:])
        return [
            brier(forecasts) - brier(shares),
            brier(overall) - brier(shares),
            faults[signs],
            brier(np.array([shares[0], merged, merged])),
        ]

    assert_solved(problems.frost_in_three_parts, solve)


def test_loss_with_unequal_penalties():
    def solve(page):
        patterns = [r"\$(\d?)\(1 - u\)\^2", r"\$(\d?)u\^2"]
        if_late, if_on_time = (int(re.search(p, page.text)[1] or 1) for p in patterns)

        def loss(u, r):
            return r * if_late * (1 - u) ** 2 + (1 - r) * if_on_time * u**2

        def report(r):
            # The lowest point of the parabola through three values of the loss.
            left, middle, right = (loss(u, r) for u in (-1, 0, 1))
            return (left - right) / (2 * (left - 2 * middle + right))

        (belief,), (reported,) = numbers(page.questions[0]), numbers(page.questions[2])
        assert abs(report(belief) - belief) > 0.05
        low, high = 0.0, 1.0
        for _ in range(45):
            middle = (low + high) / 2
            low, high = (middle, high) if report(middle) < reported else (low, middle)
        side = "below" if report(belief) > belief else "above"
        verdict = f"{side} the diagonal, and the ROC curve is unchanged"
        return [loss(belief, belief), report(belief), low, verdict]

    assert_solved(problems.loss_with_unequal_penalties, solve)


def test_forecast_in_a_new_season():
    def solve(page):
        forecasts, fields = rows_of(page)
        (new,) = page.after("prevalence of blight is")
        assert sum(fields) == 1
        ill, well = forecasts * fields, (1 - forecasts) * fields
        old = sum(ill)
        assert abs(new - old) > 0.1
        ill, well = ill * new / old, well * (1 - new) / (1 - old)
        risks = ill / (ill + well)
        (limit,) = page.after("is above", page.questions[3])
        assert min(abs(risks - limit)) > 0.015
        policy = ["None", "highest", "two higher", "All"][sum(risks > limit)]
        return [old, risks[1], ill[2] + well[2], policy]

    assert_solved(problems.forecast_in_a_new_season, solve)


def isotonic(sizes, positives):
    """The max-min formula, which needs no pooling."""

    def share(first, last):
        return sum(positives[first : last + 1]) / sum(sizes[first : last + 1])

    bands = range(len(sizes))
    return [max(min(share(i, j) for j in bands[k:]) for i in bands[: k + 1]) for k in bands]


def test_pools_of_five_bands():
    def solve(page):
        _, sizes, faulty = rows_of(page)
        sound, fit = sizes - faulty, isotonic(sizes, faulty)
        asked = int(numbers(page.questions[0])[0]) - 1
        assert len(set(fit)) in (3, 4)
        assert fit[asked] != faulty[asked] / sizes[asked]
        slope = fit[asked] / (1 - fit[asked]) * sum(sound) / sum(faulty)
        won = sum(
            faulty[i] * sound[j] * Fraction(1 + np.sign(fit[i] - fit[j]), 2)
            for i in range(5)
            for j in range(5)
        )
        area = won / (sum(faulty) * sum(sound))
        changed = int(numbers(page.questions[3])[0]) - 1
        faulty[changed] += 1 if "to be faulty" in page.questions[3] else -1
        move = isotonic(sizes, faulty)[asked] - fit[asked]
        return [fit[asked], slope, area, "rises" if move > 0 else "falls" if move < 0 else "same"]

    assert_solved(problems.pools_of_five_bands, solve)
