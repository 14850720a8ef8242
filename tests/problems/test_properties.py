"""Chapter 4's problems, solved from the page by counting pairs, and with exact fractions."""

import math
import re
from fractions import Fraction
from itertools import accumulate, count, pairwise, permutations, product
from random import Random
from unittest.mock import MagicMock

from rocdisc._chapters.ch04_properties import problems
from solving import assert_solved, numbers

MAPS = {
    r"\log x": math.log,
    r"-\log x": lambda x: -math.log(x),
    "1/x": lambda x: 1 / x,
    "-1/x": lambda x: -1 / x,
    "e^{-x}": lambda x: math.exp(-x),
    "1 - e^{-x}": lambda x: 1 - math.exp(-x),
    r"\sqrt{x}": math.sqrt,
    "100 - x": lambda x: 100 - x,
    "(x - 1)^2": lambda x: (x - 1) ** 2,
    "(x - 2)^2": lambda x: (x - 2) ** 2,
    "|x - 0.5|": lambda x: abs(x - 0.5),
    "|x - 1.5|": lambda x: abs(x - 1.5),
    r"\min(x, 4.5)": lambda x: min(x, 4.5),
    r"\min(x, 3)": lambda x: min(x, 3),
    "x(9 - x)": lambda x: x * (9 - x),
    "x(6 - x)": lambda x: x * (6 - x),
    "12/x": lambda x: 12 / x,
    "-12/x": lambda x: -12 / x,
}


def chance_of_a_win(values, f0, f1):
    pairs = product(zip(values, f0, strict=True), zip(values, f1, strict=True))
    return sum(p0 * p1 * Fraction((x1 > x0) + (x1 >= x0), 2) for (x0, p0), (x1, p1) in pairs)


def test_area_for_two_forms_of_a_disease():
    def solve(page):
        [overall], [late] = page.after("curve is"), page.after("the area is")
        [hospital], (_, screening) = page.after("Of the ill there"), numbers(page.questions[1])

        def area(early, percent):
            return (percent * early + (100 - percent) * late) / 100

        [early] = [a / 100 for a in map(Fraction, range(101)) if area(a / 100, hospital) == overall]
        [target] = page.after("an area of", page.questions[2])
        assert 0.5 < early < target < late < 1
        h = MAPS[re.search(r"\$(.+?)\$", page.questions[3])[1]]
        keeps_wins = (h(2) > h(1)) == ("the ill as" in page.questions[3])
        result = "stays" if keeps_wins else f"{float(1 - overall):.3f}"
        return [early, area(early, screening), 1 - (target - early) / (late - early), result]

    assert_solved(problems.area_for_two_forms_of_a_disease, solve)


def test_recoded_grades():
    def solve(page):
        [[(_, *grades), (_, *f0), (_, *f1)]] = page.tables()
        assert sum(f0) == sum(f1) == 1
        # No point lies on the line between its neighbours, so losing one changes the picture too.
        assert len({p1 / p0 for p0, p1 in zip(f0, f1, strict=True)}) == 4

        def points(values):
            return {
                tuple(sum(p for x, p in zip(values, f, strict=True) if x > c) for f in (f0, f1))
                for c in values
            }

        [t], (low, high) = page.after("at most", page.questions[0]), numbers(page.questions[3])
        assert all(fpf != t for fpf, _ in points(grades))
        height = max(tpf for fpf, tpf in points(grades) if fpf <= t)
        assert 0 < height < 1
        [same] = [
            option
            for option in page.options[2]
            if points([*map(MAPS[option.strip("$")], grades)]) == points(grades)
        ]
        area = chance_of_a_win(grades, f0, f1)
        fall = area - chance_of_a_win([low if x == high else x for x in grades], f0, f1)
        assert fall > 0.004
        return [height, area, same, fall]

    assert_solved(problems.recoded_grades, solve)


def test_slopes_of_three_segments(monkeypatch):
    drawn = problems.slopes_of_three_segments
    problem = next(filter(None, (drawn(Random(seed)) for seed in count())))
    assert [line.get_marker() for line in problem.figure().axes[0].lines].count("o") == 1

    # Hundreds of real figures would take half a minute, so a stand-in records what is plotted.
    widgets, ax = MagicMock(), MagicMock()
    widgets.Drawing.return_value.axes = [ax]
    monkeypatch.setitem(problems.slopes_of_three_segments.__globals__, "w", widgets)

    def solve(page):
        page.figure()
        across, up, _ = ax.plot.call_args.args
        f0, f1 = (
            [Fraction(round(10 * (end - start)), 10) for start, end in pairwise(coordinates)]
            for coordinates in (across, up)
        )
        assert [*accumulate(f0)][2:] == [*accumulate(f1)][2:] == [1]
        (lower, upper), (percent, score) = page.after("thresholds"), numbers(page.questions[2])
        assert score not in (lower, upper)
        posteriors = {
            band: percent * p1 / (percent * p1 + (100 - percent) * p0)
            for band, p0, p1 in zip(["high", "middle", "low"], f0, f1, strict=True)
        }
        assert len(set(posteriors.values())) == 3
        order = ", then ".join(sorted(posteriors, key=posteriors.get, reverse=True)).capitalize()
        band = "high" if score > upper else "middle" if score > lower else "low"
        area = chance_of_a_win([2, 1, 0], f0, f1)
        best = max(chance_of_a_win(values, f0, f1) for values in permutations(range(3)))
        assert 0.5 < area < best < 1
        return [area, order, posteriors[band], best]

    assert_solved(problems.slopes_of_three_segments, solve)


def test_curve_from_two_formulas():
    def solve(page):
        first, second = (
            [int(constant) for constant in re.findall(r"x \+ (\d+)", text)]
            for text in (page.text, page.questions[3])
        )
        [t] = page.after("fraction of")

        def threshold(t, constants):
            c = constants[0] * (1 - t) / t
            assert c / (c + constants[0]) == 1 - t
            return c

        def height(t, constants):
            c = threshold(t, constants)
            return 1 - c / (c + constants[1])

        step = Fraction(1, 10**12)
        slope = (height(t + step, first) - height(t, first)) / step
        gaps = [height(u, second) - height(u, first) for u in (Fraction(i, 9) for i in range(1, 9))]
        [place] = {"above" if gap > 0 else "below" if gap < 0 else "same" for gap in gaps}
        assert t < height(t, first) < 0.95
        return [threshold(t, first), height(t, first), slope, place]

    assert_solved(problems.curve_from_two_formulas, solve)
