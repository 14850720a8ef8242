"""Chapter 7's problems, solved from the page by searching over directions."""

import re
from statistics import NormalDist

import numpy as np
from scipy import optimize

from rocdisc._chapters.ch07_combining import problems
from solving import assert_solved, numbers

STANDARD = NormalDist()


def pair(cell):
    return np.array(numbers(cell), dtype=float)


def area_of(weights, gaps, both_covariances):
    return STANDARD.cdf(weights @ gaps / np.sqrt(weights @ both_covariances @ weights))


def best_ratio(merit):
    """Return the k for which the weights (1, k) have the most merit."""

    def at(angle):
        return merit(np.array([np.cos(angle), np.sin(angle)]))

    rough = max(np.linspace(-1.55, 1.55, 32), key=at)
    # The root of the slope is found far more exactly than the flat top itself.
    angle = optimize.brentq(lambda t: at(t + 1e-5) - at(t - 1e-5), rough - 0.1, rough + 0.1)
    return np.tan(angle)


def largest_area(gaps, both_covariances):
    k = best_ratio(lambda weights: area_of(weights, gaps, both_covariances))
    return k, area_of(np.array([1, k]), gaps, both_covariances)


def test_weights_after_a_change_of_units():
    def solve(page):
        first, second = np.array(page.tables()[0][1:], dtype=float)[:, 1:]
        gaps, both = (second - first)[::2], np.diag((first + second)[1::2])
        plain, (_, best) = area_of(np.ones(2), gaps, both), largest_area(gaps, both)
        in_millimetres = area_of(np.ones(2), gaps * [1, 10], both * [1, 100])
        alone = [area_of(weights, gaps, both) for weights in np.eye(2)]
        assert 0.7 < plain < best - 0.009
        assert min(abs(in_millimetres - plain), abs(alone[0] - alone[1])) > 0.005
        change = "rises" if in_millimetres > plain else "falls"
        return [plain, best, f"{change}, and the largest area stays"]

    assert_solved(problems.weights_after_a_change_of_units, solve)


def test_useless_feature_that_helps():
    def matrix(variances, covariance):
        made = np.diag(pair(variances)) + float(covariance) * (1 - np.eye(2))
        assert np.linalg.eigvalsh(made).min() > 0.1
        return made

    def solve(page):
        _, sound, worn = page.tables()[0]
        gaps, of_sound = pair(worn[1]) - pair(sound[1]), matrix(*sound[2:])
        both = of_sound + matrix(*worn[2:])
        alone, (k, best) = area_of(np.array([1, 0]), gaps, both), largest_area(gaps, both)
        assert best - alone > 0.015
        by_table = [STANDARD.cdf(round(STANDARD.inv_cdf(area), 2)) for area in (best, alone)]
        assert abs(by_table[0] - by_table[1] - (best - alone)) < 0.0035

        def weight_of_temperature(covariance):
            changed = both + (covariance - float(worn[3])) * (1 - np.eye(2))
            return np.linalg.lstsq(changed, gaps)[0][1]

        (idle,) = [c for c in range(-7, 8) if abs(weight_of_temperature(c)) < 1e-9]
        matrix(worn[2], idle)  # the answer must be a possible covariance
        return [k, best - alone, idle]

    assert_solved(problems.useless_feature_that_helps, solve)


def test_threshold_on_a_rescaled_score():
    def solve(page):
        found = re.findall(r"N\((\d+), (\d+)\^2\)", page.text)
        sound, failing = (NormalDist(int(mean), int(sd)) for mean, sd in found)

        def two_forms(k):
            """Return the threshold on the index by each of Property 8's formulas."""
            low, high = sound / k, failing / k
            return k * (low.mean + low.variance), k * (high.mean - high.variance)

        k = optimize.brentq(lambda k: np.subtract(*two_forms(k)), 0.1, 100)
        threshold = two_forms(k)[0]
        errors = np.array([1 - sound.cdf(threshold), failing.cdf(threshold)])
        claimed = np.array(page.after("with probability", page.questions[3]), dtype=float)
        assert claimed.min() > 0
        assert abs(claimed - errors).min() > 0.009
        if (claimed < errors).all():
            is_linear = "linear" in page.questions[3]
            verdict = "no linear rule can beat the bank's on both" if is_linear else "is not linear"
        else:
            assert (claimed < errors).any()
            assert failing.cdf(sound.inv_cdf(1 - claimed[0])) <= claimed[1]
            verdict = "loses on the other"
        return [k, threshold, errors[1], verdict]

    assert_solved(problems.threshold_on_a_rescaled_score, solve)


def test_multipliers_behind_a_rule():
    def solve(page):
        _, genuine, forged = page.tables()[0]
        gaps, variances0, variances1 = pair(forged[1]), pair(genuine[2]), pair(forged[2])
        weights = np.array(page.after("with $"), dtype=float)
        equations = np.column_stack([variances0 * weights, variances1 * weights])
        assert np.linalg.cond(equations) < 50
        lambda0, _ = np.linalg.solve(equations, gaps)

        def z1_of(rival, z0):
            threshold = z0 * np.sqrt(rival**2 @ variances0)
            return (rival @ gaps - threshold) / np.sqrt(rival**2 @ variances1)

        def best_at(z0):
            return best_ratio(lambda rival: z1_of(rival, z0))

        # The threshold is the one at whose FPF a search finds no better direction.
        ratio, spread = weights[1] / weights[0], np.sqrt(weights**2 @ variances0)
        nudge = np.array([0, 1e-5])
        z0 = optimize.brentq(lambda z: z1_of(weights + nudge, z) - z1_of(weights - nudge, z), 0, 3)
        assert abs(best_at(z0) - ratio) < 1e-6
        stricter = "lower" in page.questions[3]
        change = best_at(z0 + (0.1 if stricter else -0.1)) / ratio - 1
        assert abs(change) > 0.005
        turn = f"{'rises' if change > 0 else 'falls'}, as the spread of class {int(not stricter)}"
        return [lambda0, z0 * spread, STANDARD.cdf(z1_of(weights, z0)), turn]

    assert_solved(problems.multipliers_behind_a_rule, solve)
