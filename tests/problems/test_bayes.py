"""Chapter 1's problems, solved from the page by trying every rule, or from the densities."""

from fractions import Fraction
from itertools import product
from statistics import NormalDist

import numpy as np
from scipy import optimize, stats

from rocdisc._chapters.ch01_bayes import problems
from solving import assert_solved, numbers


def errors_of_all_rules(negatives, positives):
    total = sum(negatives) + sum(positives)
    return {
        rule: sum(n if d else p for d, n, p in zip(rule, negatives, positives, strict=True)) / total
        for rule in product([0, 1], repeat=len(negatives))
    }


def only_best(errors):
    [best] = [rule for rule in errors if errors[rule] == min(errors.values())]
    return best


def test_two_warning_signs():
    def solve(page):
        [[_, (_, *honest), (_, *spam)]] = page.tables()
        assert sum(honest + spam) == 200
        errors = errors_of_all_rules(honest, spam)
        by_link = {d: error for d, error in errors.items() if d[0] == d[2] and d[1] == d[3]}
        words = {
            (0, 0, 0, 1): "both",
            (0, 1, 0, 1): "link",
            (0, 0, 1, 1): "stranger",
            (0, 1, 1, 1): "at least",
        }
        best = only_best(errors)
        return [words[best], errors[best], by_link[only_best(by_link)]]

    assert_solved(problems.two_warning_signs, solve)


def test_excess_error_of_a_habit():
    def solve(page):
        [[(_, *routes), (_, *shares), (_, *posteriors), (_, *answers)]] = page.tables()
        assert sum(shares) == 1
        late = [share * r for share, r in zip(shares, posteriors, strict=True)]
        errors = errors_of_all_rules(np.subtract(shares, late), late)
        habit = tuple(int(answer == "late") for answer in answers)
        best = only_best(errors)
        changed = {
            route: errors[(*habit[:i], 1 - habit[i], *habit[i + 1 :])]
            for i, route in enumerate(routes)
        }
        missed = sum(share for share, d in zip(late, best, strict=True) if not d) / sum(late)
        assert 0 < missed < 1
        assert errors[best] < min(changed.values()) < errors[habit]
        return [errors[habit], errors[habit] - errors[best], only_best(changed), missed]

    assert_solved(problems.excess_error_of_a_habit, solve)


def test_prior_behind_a_threshold():
    def solve(page):
        mean0, _, mean1, _ = map(float, page.after("with the mean"))
        [sd], [c] = map(float, page.after("deviation is")), map(float, page.after("worn when"))
        sound, worn = NormalDist(mean0, sd), NormalDist(mean1, sd)
        prior = sound.pdf(c) / (sound.pdf(c) + worn.pdf(c))
        assert 0.04 < prior < 0.95
        # The table of the normal distribution serves without rounding.
        assert all((100 * Fraction(c - mean) / Fraction(sd)) % 1 == 0 for mean in (mean0, mean1))
        new_sd = sd / 2 if "halved" in page.questions[2] else 2 * sd

        def lead(x):
            densities = NormalDist(mean0, new_sd).pdf(x), NormalDist(mean1, new_sd).pdf(x)
            return np.log(prior * densities[1]) - np.log((1 - prior) * densities[0])

        new_c = optimize.brentq(lead, c - 5 * sd, c + 5 * sd)
        assert abs(new_c - c) > 0.5
        # In the essay, some values are still classified as sound.
        wider = NormalDist(mean1, 2 * sd)
        assert any((1 - prior) * sound.pdf(x) > 1.1 * prior * wider.pdf(x) for x in range(150))
        error = (1 - prior) * (1 - sound.cdf(c)) + prior * worn.cdf(c)
        return [prior, error, "up" if new_c > c else "down"]

    assert_solved(problems.prior_behind_a_threshold, solve)


def test_boundary_of_two_gauges():
    def solve(page):
        _, variance1, _, variance2, shared = map(float, page.after("In each class"))
        cov = np.array([[variance1, shared], [shared, variance2]])
        assert min(np.linalg.eigvalsh(cov)) > 0.2
        [prior] = map(float, page.after("The prior"))
        mean0, mean1 = (np.array(row[1:], dtype=float) for row in page.tables()[0][1:])
        x = np.array(numbers(page.questions[1])[::2], dtype=float)

        def log_odds(points, factor=1):
            cracked = stats.multivariate_normal.logpdf(points, mean1, factor * cov)
            sound = stats.multivariate_normal.logpdf(points, mean0, cov)
            return cracked - sound + np.log(prior / (1 - prior))

        here, *moved = log_odds(x + np.array([[0, 0], [1, 0], [0, 1]]))
        weight1, weight2 = np.round(np.subtract(moved, here), 9)
        effect = {-1: "falls", 0: "same", 1: "rises"}[np.sign(weight2)]
        [factor] = map(float, numbers(page.questions[3]))
        angles = np.linspace(0, 2 * np.pi, 60)
        far = x + 1000 * np.column_stack([np.cos(angles), np.sin(angles)])
        [cracked_far_out] = set(log_odds(far, factor) > 0)
        assert log_odds(mean0, factor) < 0 if cracked_far_out else log_odds(mean1, factor) > 0
        posterior = 1 / (1 + np.exp(-here))
        assert 0.05 < posterior < 0.95
        return [weight1, posterior, effect, "outside" if cracked_far_out else "inside"]

    assert_solved(problems.boundary_of_two_gauges, solve)
