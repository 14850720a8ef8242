"""Chapter 12's problems, solved from the page by trying every Boolean rule, in exact fractions."""

import math
import re
from fractions import Fraction
from itertools import combinations, pairwise, product

from rocdisc._chapters.ch12_likelihood_ratio import problems
from solving import assert_solved


def point_of(outcomes, rule):
    """`outcomes` maps each outcome to its probabilities in the two classes."""
    return tuple(sum(outcomes[x][k] for x in rule) for k in (0, 1))


def upper_hull(points):
    hull = []
    for x, y in sorted({(0, 0), *points, (1, 1)}):
        while len(hull) > 1:
            (x1, y1), (x2, y2) = hull[-2:]
            if (y2 - y1) * (x - x1) > (y - y1) * (x2 - x1):
                break
            hull.pop()
        hull.append((x, y))
    return hull


def best_curve(outcomes):
    # Whole numbers keep the search through 256 rules quick.
    scale = math.lcm(*(p.denominator for pair in outcomes.values() for p in pair))
    highest = {0: 0}
    for f0, f1 in outcomes.values():
        right, up = int(f0 * scale), int(f1 * scale)
        for x, y in list(highest.items()):
            highest[x + right] = max(highest.get(x + right, 0), y + up)
    return upper_hull((Fraction(x, scale), Fraction(y, scale)) for x, y in highest.items())


def height(curve, x):
    (x1, y1), (x2, y2) = next(ends for ends in pairwise(curve) if ends[1][0] > x)
    return y1 + (y2 - y1) * (x - x1) / (x2 - x1)


def area(curve):
    return sum((x2 - x1) * (y1 + y2) / 2 for (x1, y1), (x2, y2) in pairwise(curve))


def ratio(outcomes, x):
    return outcomes[x][1] / outcomes[x][0]


def assert_ratios_apart(outcomes):
    assert all(min(pair) > 0 for pair in outcomes.values())
    for first, second in combinations(outcomes, 2):
        assert not 0.85 < ratio(outcomes, first) / ratio(outcomes, second) < 1.18


def independent(points):
    return {
        bits: [
            math.prod(p[k] if bit else 1 - p[k] for bit, p in zip(bits, points, strict=True))
            for k in (0, 1)
        ]
        for bits in product((0, 1), repeat=len(points))
    }


def nested(points):
    steps = enumerate(pairwise([(0, 0), *points, (1, 1)]))
    return {
        "0" * k + "1" * (len(points) - k): (x2 - x1, y2 - y1) for k, ((x1, y1), (x2, y2)) in steps
    }


def outcome_in(question):
    return re.search(r"outcome ([01]+)", question)[1]


def test_outcomes_from_three_totals():
    def solve(page):
        _, *rows = page.tables()[0]
        shares = []
        for (_, first, second, both), size in zip(rows, page.after("yeses among"), strict=True):
            counts = (both, first - both, second - both, size - first - second + both)
            shares.append([count / size for count in counts])
        outcomes = dict(zip(["11", "10", "01", "00"], zip(*shares, strict=True), strict=True))
        assert_ratios_apart(outcomes)
        assert shares[0][0] * shares[0][3] != shares[0][1] * shares[0][2]
        rules = {
            "ultrasound": ["11", "10"],
            "X-ray": ["11", "01"],
            "tests agree": ["11", "00"],
            "disagree": ["10", "01"],
        }
        curve = best_curve(outcomes)
        (vertex,) = [name for name, rule in rules.items() if point_of(outcomes, rule) in curve]
        return [ratio(outcomes, outcome_in(page.questions[0])), vertex, area(curve)]

    assert_solved(problems.outcomes_from_three_totals, solve)


def test_dent_among_nested_alerts():
    def solve(page):
        (_, *names), (_, *fpfs), (_, *tpfs) = page.tables()[0]
        points = list(zip(fpfs, tpfs, strict=True))
        outcomes, hull = nested(points), upper_hull(points)
        assert_ratios_apart(outcomes)
        (dent,) = [k for k, point in enumerate(points) if point not in hull]
        assert height(hull, fpfs[dent]) > tpfs[dent] + 0.01
        repaired = []
        for x in outcomes:
            stricter, own, laxer = f"0{x}1"[dent : dent + 3]
            if own == ("1" if stricter == laxer else "0"):
                repaired.append(x)
        assert point_of(outcomes, repaired) in best_curve(outcomes)
        gain = area(best_curve(outcomes)) - area(hull)
        assert gain > 0.004
        asked = outcome_in(page.questions[0])
        return [ratio(outcomes, asked), names[dent], point_of(outcomes, repaired)[1], gain]

    assert_solved(problems.dent_among_nested_alerts, solve)


def test_weighted_vote_of_three_sensors():
    def solve(page):
        (_, *names), (_, *fpfs), (_, *tpfs) = page.tables()[0]
        points = list(zip(fpfs, tpfs, strict=True))
        assert all(0 < fpf < tpf < 1 for fpf, tpf in points)
        outcomes = independent(points)
        alone = tuple(int(f"sensor {name}" in page.questions[0]) for name in names)
        weight = math.log(ratio(outcomes, alone) / ratio(outcomes, (0, 0, 0)))
        rules = {f"sensor {name}": [x for x in outcomes if x[k]] for k, name in enumerate(names)}
        rules["at least two"] = [x for x in outcomes if sum(x) >= 2]
        curve = best_curve(outcomes)
        (vertex,) = [name for name, rule in rules.items() if point_of(outcomes, rule) in curve]
        ratios = sorted(ratio(outcomes, x) for x in outcomes)
        assert ratios[4] > 1.2 * ratios[3]
        fpf, tpf = outcomes[1, 1, 1]
        return [weight, vertex, tpf - height(upper_hull(points), fpf)]

    assert_solved(problems.weighted_vote_of_three_sensors, solve)


def test_choosing_a_second_test():
    def solve(page):
        _, (_, *a), (_, *b), (_, *c) = page.tables()[0]
        assert_ratios_apart(nested([c, a]))
        with_b, with_c = best_curve(independent([a, b])), best_curve(nested([c, a]))
        (limit,) = page.after("at most", page.questions[0])
        (small,) = page.after("at most", page.questions[2])
        assert small < min(with_b[1][0], with_c[1][0])
        advantage = height(with_b, small) / height(with_c, small)
        assert abs(advantage - 1) > 0.09
        better = "B" if advantage > 1 else "C"
        return [height(with_c, limit), height(with_b, limit), f"Test {better}, because two"]

    assert_solved(problems.choosing_a_second_test, solve)
