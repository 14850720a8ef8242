"""Chapter 10's problems, solved from the page with exact fractions and general solvers."""

import math
from fractions import Fraction
from itertools import combinations, permutations

import numpy as np
from scipy import stats

from rocdisc._chapters.ch10_many_classes import problems
from solving import assert_solved, numbers
from support import share_of_pairs_won

CLASSES = (1, 2, 3, 4)


def clear_best(scores, margin):
    second, first = sorted(scores.values())[-2:]
    assert first - second >= margin
    return max(scores, key=scores.get)


def test_multiclass_area_of_six_cases():
    def area(rows, i, j):
        positives, negatives = ([row[int(i)] for row in rows if row[0] == k] for k in (i, j))
        return share_of_pairs_won(positives, negatives)

    def mean_area(rows):
        return sum(area(rows, i, j) for i, j in permutations((1, 2, 3), 2)) / 6

    def share_right(rows):
        right = [clear_best(dict(enumerate(p, 1)), Fraction(1, 10)) == k for k, *p in rows]
        return Fraction(sum(right), len(rows))

    def solve(page):
        _, *rows = page.tables()[0]
        assert all(sum(p) == 1 for _, *p in rows)
        assert 0.5 < mean_area(rows) < 1
        (repeated,) = page.after("of class", page.questions[2])
        more = rows + 2 * [row for row in rows if row[0] == repeated]
        assert mean_area(more) == mean_area(rows)
        assert share_right(more) != share_right(rows)
        change = "rises" if share_right(more) > share_right(rows) else "falls"
        asked = numbers(page.questions[0])
        return [area(rows, *asked), mean_area(rows), f"same, and the share {change}"]

    assert_solved(problems.multiclass_area_of_six_cases, solve)


def test_two_methods_on_the_same_folds():
    def solve(page):
        _, (_, *direct), (_, *coupled) = page.tables()[0]
        differences = np.array(coupled, float) - np.array(direct, float)
        n = len(differences)
        assert page.after("shuffled into") == [n]
        standard_error = stats.sem(differences) * math.sqrt(1 + n / (n - 1))
        distance = differences.mean() / standard_error
        assert 0 < abs(distance) <= 1.6 or abs(distance) > 2.99
        better = "coupled model is better" if distance < 0 else "direct model is better"
        (n_classes,) = page.after("must recognise")
        pairs = list(combinations(range(int(n_classes)), 2))
        loss = math.log(len(pairs) / sum(0 in pair for pair in pairs))
        return [differences.mean(), standard_error, better if abs(distance) > 2 else "well", loss]

    assert_solved(problems.two_methods_on_the_same_folds, solve)


def test_discounting_irrelevant_models():
    def solve(page):
        (_, reports), (_, (i, i_as_i, i_as_j), (j, j_as_i, j_as_j)) = page.tables()
        r = dict(zip(combinations(CLASSES, 2), reports, strict=True))
        r |= {(second, first): 1 - report for (first, second), report in r.items()}
        (true,) = page.after("belongs to class")
        assert true not in (i, j)
        assert f"t_{{{i}{j}}}" in page.questions[1]
        t = dict.fromkeys(r, *page.after("has the credibility"))
        t[i, j] = i_as_i / (i_as_i + j_as_i)
        t[j, i] = j_as_j / (i_as_j + j_as_j)

        def scores(weights):
            return {k: sum(weights[pair] * r[pair] for pair in r if pair[0] == k) for k in CLASSES}

        (relevant,) = page.after("relevant pair the weight", page.questions[3])
        # Every score is linear in s, so its values at 0 and 1 fix it.
        low, high = (scores({pair: relevant if true in pair else s for pair in r}) for s in (0, 1))
        crossing = min((low[true] - low[k]) / (high[k] - low[k]) for k in CLASSES if k != true)
        assert 0.1 < crossing < relevant
        return [
            f"Class {clear_best(scores(dict.fromkeys(r, 1)), 0.09)}",
            t[i, j],
            f"Class {clear_best(scores(t), 0.029)}",
            crossing,
        ]

    assert_solved(problems.discounting_irrelevant_models, solve)


def test_one_broken_correcting_classifier():
    def solve(page):
        _, reports = page.tables()[0]
        sums = [[1, 1, 0, 0], [1, 0, 1, 0], [1, 0, 0, 1], [1, 1, 1, 1]]
        p = dict(enumerate(np.linalg.solve(sums, np.array([*reports, 1], float)), 1))
        assert min(p.values()) > 0.04
        s = {(i, j): p[i] + p[j] for i, j in permutations(CLASSES, 2)}
        r = {(i, j): p[i] / s[i, j] for i, j in s}
        first, second, reported = page.after("for classes", page.questions[2])
        assert reported < s[first, second] - 0.1
        s[first, second] = s[second, first] = float(reported)
        products = {i: stats.gmean([s[i, j] * r[i, j] for j in CLASSES if j != i]) for i in CLASSES}
        weights = [s[1, j] for j in (2, 3, 4)]
        return [
            p[1],
            r[tuple(page.after("the class is", page.questions[1]))],
            f"Class {clear_best(products, 0.019)}",
            np.average([s[1, j] * r[1, j] for j in (2, 3, 4)], weights=weights),
        ]

    assert_solved(problems.one_broken_correcting_classifier, solve)
