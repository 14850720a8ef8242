"""Chapter 19's problems, solved from the page by counting pairs and by fitting."""

from fractions import Fraction

import numpy as np
from scipy import special, stats

from rocdisc._chapters.ch19_misleading_studies import problems
from solving import assert_solved, numbers


def test_recruiting_from_two_age_groups():
    def solve(page):
        counts, areas = (np.array([row[1:] for row in each[1:]]) for each in page.tables())

        def pooled_and_adjusted():
            ill, healthy = counts.T
            pairs = np.outer(ill, healthy)
            placed = sum(ill[k] * areas[k, k] for k in range(2))
            return np.array([(pairs * areas).sum() / pairs.sum(), placed / sum(ill)])

        before = pooled_and_adjusted()
        assert abs(before[0] - before[1]) > 0.015
        health, age = page.questions[2].partition("as many ")[2].split()[:2]
        counts[["young", "old"].index(age), ["ill", "healthy"].index(health)] *= 2
        changes = pooled_and_adjusted() - before
        assert all(change == 0 or abs(change) > 0.004 for change in changes)
        pooled, adjusted = ("rises" if c > 0 else "falls" if c < 0 else "stays" for c in changes)
        return [*before, f"{pooled}, and the adjusted area {adjusted}"]

    assert_solved(problems.recruiting_from_two_age_groups, solve)


def test_biopsies_drawn_by_lot():
    def solve(page):
        patients, verified, found = (np.array(row[1:]) for row in page.tables()[0][1:])
        flagged = np.array([False, "doubtful or suspicious." in page.text, True])
        # Each group's share of ill patients is carried over to the whole group.
        ill = patients * found / verified
        healthy = patients - ill
        assert all(ill > 0)
        assert all(healthy > 0)
        points = (1 + np.sign(np.subtract.outer(range(3), range(3)))) * Fraction(1, 2)
        area = ill @ points @ healthy / (sum(ill) * sum(healthy))
        assert 0.55 < area < 1

        def measure(ill, healthy):
            if "specificity" in page.questions[2]:
                return sum(healthy[~flagged]) / sum(healthy)
            if "positive predictive" in page.questions[2]:
                return sum(ill[flagged]) / sum((ill + healthy)[flagged])
            return sum(healthy[~flagged]) / sum((ill + healthy)[~flagged])

        bias = measure(found, verified - found) - measure(ill, healthy)
        assert bias == 0 or abs(bias) > 0.009
        verdict = "higher" if bias > 0 else "lower" if bias < 0 else "same"
        return [sum(ill[flagged]) / sum(ill), area, verdict]

    assert_solved(problems.biopsies_drawn_by_lot, solve)


def variance_over_units(sound, decayed):
    """Each argument lists independent units, and each unit lists its readings."""
    negatives, positives = ([x for unit in units for x in unit] for units in (sound, decayed))
    n_pairs = len(negatives) * len(positives)
    area = Fraction(sum(p > n for p in positives for n in negatives), n_pairs)
    of_sound = [sum((p > n) - area for n in unit for p in positives) for unit in sound]
    of_decayed = [sum((p > n) - area for p in unit for n in negatives) for unit in decayed]
    return sum(
        Fraction(len(excess), len(excess) - 1) * sum((each / n_pairs) ** 2 for each in excess)
        for excess in (of_sound, of_decayed)
    )


def test_several_teeth_for_one_patient():
    def solve(page):
        rows = page.tables()[0][1:]
        classes = [
            [numbers(str(readings)) for _, kind, readings in rows if kind == wanted]
            for wanted in ("sound", "decayed")
        ]
        assert len({x for units in classes for unit in units for x in unit}) == 10

        # In neither class do all the teeth have the same placement.
        sound, decayed = ([x for unit in units for x in unit] for units in classes)
        for own, others in [(sound, decayed), (decayed, sound)]:
            assert len({sum(x > other for other in others) for x in own}) > 1

        def both(classes):
            singly = [[[x] for unit in units for x in unit] for units in classes]
            return variance_over_units(*singly), variance_over_units(*classes)

        before = both(classes)
        assert 0 < before[0] < before[1]
        if "new letter" in page.questions[2]:
            after = both([2 * units for units in classes])
        else:
            after = both([[2 * unit for unit in units] for units in classes])
        assert all(np.less_equal(after, before))
        delong, obuchowski = np.where(np.less(after, before), "falls", "stays")
        return [*before, f"{delong}, and Obuchowski's {obuchowski}"]

    assert_solved(problems.several_teeth_for_one_patient, solve)


def fitted_log_likelihood(design, ill, healthy):
    """Fit a logistic regression by Newton's method, without trusting the page's shares."""
    weights = np.zeros(design.shape[1])
    for _ in range(12):
        risk = special.expit(design @ weights)
        information = design.T * ((ill + healthy) * risk * (1 - risk)) @ design
        weights += np.linalg.solve(information, design.T @ (ill - (ill + healthy) * risk))
    return ill @ np.log(risk) + healthy @ np.log(1 - risk)


def test_marker_added_to_smoking():
    def solve(page):
        rows = page.tables()[0][1:]
        design = np.array([[1, smokes == "yes", marker == "yes"] for smokes, marker, *_ in rows])
        ill, healthy = np.array([row[2:] for row in rows], dtype=float).T
        assert min(*ill, *healthy) >= 2
        base, full = (fitted_log_likelihood(design[:, :k], ill, healthy) for k in (2, 3))
        statistic = 2 * (full - base)
        assert abs(statistic - 3.84) > 0.3
        verdict = "significant" if stats.chi2.sf(statistic, 1) < 0.05 else "not significant"
        n_markers = int(numbers(page.questions[3])[0])
        return [
            base,
            statistic,
            f"is {verdict}, and DeLong's test is not",
            stats.binom.sf(0, n_markers, 0.05),
        ]

    assert_solved(problems.marker_added_to_smoking, solve)
