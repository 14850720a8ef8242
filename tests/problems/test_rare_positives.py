"""Chapter 17's problems, solved from the page with exact fractions."""

from fractions import Fraction
from random import Random

import numpy as np

from rocdisc._chapters.ch17_rare_positives import problems
from solving import assert_solved, numbers
from support import share_of_pairs_won


def test_precision_after_a_trial():
    def solve(page):
        n1, n0 = page.after("In a trial on")
        prevalence = page.after("In an orchard")[0] / 100
        rules = [row[1:] for row in page.tables()[0][1:]]
        # Each negative of the trial stands for this many in the orchard.
        copies = n1 * (1 - prevalence) / prevalence / n0
        trial, orchard = ([tp / (tp + k * fp) for tp, fp in rules] for k in (1, copies))
        assert abs(orchard[0] - orchard[1]) > 0.001
        assert (trial[0] > trial[1]) == (orchard[0] > orchard[1])
        (target,) = page.after("precision of", page.questions[1])
        assert orchard[0] < target
        allowed = rules[0][0] / target - rules[0][0]
        return [orchard[0], allowed / (copies * n0), "A, in" if trial[0] > trial[1] else "B, in"]

    assert_solved(problems.precision_after_a_trial, solve)


def false_alarms_described(description):
    return [10 * fpf for fpf in numbers(description.partition("FPFs")[2])]


def test_from_precision_back_to_roc(monkeypatch):
    # Drawing hundreds of figures is slow, so read the steps here. The next test draws a few.
    monkeypatch.setitem(
        problems.from_precision_back_to_roc.__globals__,
        "_staircase",
        lambda curve: curve.fp[1:][np.diff(curve.tp) > 0],
    )

    def solve(page):
        size, n1 = map(int, numbers(page.text)[:2])
        precisions = page.tables()[0][1][1:]
        places = [found / precision for found, precision in enumerate(precisions, 1)]
        others = [place for place in range(1, size + 1) if place not in places]
        assert (len(places), len(others)) == (n1, size - n1)
        area = share_of_pairs_won(others, places)
        assert 0.4 < area < 1
        rival = [Fraction(found, found + int(fp)) for found, fp in enumerate(page.figure(), 1)]
        leads = [a - b for a, b in zip(precisions, rival, strict=True)]
        assert any(leads)
        verdict = "A dom" if min(leads) >= 0 else "B dom" if max(leads) <= 0 else "cross in both"
        return [sum(precisions) / n1, area, verdict]

    assert_solved(problems.from_precision_back_to_roc, solve)


def test_the_archive_figure_shows_the_false_alarms_of_the_key():
    drawn = [problems.from_precision_back_to_roc(Random(seed)) for seed in range(8)]
    assert any(drawn)
    for problem in filter(None, drawn):
        drawing = problem.figure()
        fpf, tpf = drawing.axes[0].lines[-1].get_data()
        shown = np.round(10 * fpf[1:][np.diff(tpf) > 0]).tolist()
        in_key = numbers(problem.parts[2].working.partition("B needs")[2].partition(".")[0])
        assert shown == in_key == false_alarms_described(drawing.description)


def test_quota_between_two_rules():
    def solve(page):
        n1 = numbers(page.text)[1]
        strict, lax = (np.array(row[1:]) for row in page.tables()[0][1:])
        (quota,) = page.after("can open", page.questions[0])
        gamma = (quota - strict[0]) / (lax[0] - strict[0])
        recall, offered = page.after("has the recall", page.questions[2])
        way = (recall * n1 - strict[1]) / (lax[1] - strict[1])
        assert 0 < gamma < 1
        assert 0 < way < 1

        def precision(chance):
            alarms, right = (1 - chance) * strict + chance * lax
            return right / alarms

        line, coin = (1 - way) * precision(0) + way * precision(1), precision(way)
        assert min(abs(offered - line), abs(offered - coin)) > 0.02
        if offered > line:
            return [gamma, precision(gamma), "and more"]
        return [gamma, precision(gamma), "but more" if offered > coin else "and less"]

    assert_solved(problems.quota_between_two_rules, solve)


def test_four_policies_for_a_scan():
    def solve(page):
        size, n1 = numbers(page.text)[:2]
        counts = {name: (tp, fp) for name, tp, fp in page.tables()[0][1:]}
        counts |= {"nobody": (0, 0), "everybody": (n1, size - n1)}

        def cost(policy, threshold):
            tp, fp = counts[policy]
            return (1 - threshold) * (n1 - tp) + threshold * fp

        (price,) = page.after("as bad as", page.questions[0])
        hers = 1 / (price + 1)
        saved = (cost("nobody", hers) - cost("lax", hers)) / (1 - hers) / size
        at_0, at_1 = (cost("lax", end) - cost("strict", end) for end in (0, 1))
        assert at_0 < 0 < at_1
        (his,) = page.after("risk threshold", page.questions[2])
        best, second = sorted(counts, key=lambda policy: cost(policy, his))[:2]
        assert cost(second, his) - cost(best, his) > 0.1
        return [saved, at_0 / (at_0 - at_1), best]

    assert_solved(problems.four_policies_for_a_scan, solve)
