"""The exercises of chapters 1 to 8."""

from __future__ import annotations

from typing import Any

import numpy as np
from scipy import stats

from rocdisc._estimators.plug_in import GaussianBayes
from rocdisc._exercises.task import Task
from rocdisc._maths.bayes import Population
from rocdisc._maths.binormal import Binormal
from rocdisc._maths.empirical import curve_from
from rocdisc._maths.linear import best_linear_rule
from rocdisc._maths.population import PopulationRoc

_SAMPLES = [([1, 2, 4, 7], [3, 5, 6]), ([1, 1, 2], [1, 2, 2, 3]), ([0.5, 3, 3, 2, 9], [3, 8])]


def _bayes_error(p0: Any, p1: Any, prior: float) -> float:
    dist0, dist1 = (stats.rv_discrete(values=(np.arange(len(p)), p))() for p in (p0, p1))
    return Population(dist0, dist1, priors=(1 - prior, prior)).bayes_error().value


def _lda_cut(x0: Any, x1: Any, prior_weight: float = 1) -> float:
    """Return LDA's boundary. The weight scales the priors' pull away from the midpoint."""
    model = GaussianBayes().fit(np.r_[x0, x1][:, None], [0] * len(x0) + [1] * len(x1))
    at_zero, at_one = model.decision_function([[0], [1]])
    midpoint = (x0.mean() + x1.mean()) / 2
    return midpoint + prior_weight * (at_zero / (at_zero - at_one) - midpoint)


def _rates(x0: Any, x1: Any, c: float) -> tuple[float, float]:
    point = curve_from(x0, x1).at(c)
    return point.sensitivity, point.specificity


def _binormal_area(mu0: float, sigma0: float, mu1: float, sigma1: float) -> float:
    return Binormal(mu0=mu0, sigma0=sigma0, mu1=mu1, sigma1=sigma1).auc


def _linear_rule(mu0: Any, cov0: Any, mu1: Any, cov1: Any) -> tuple[Any, float]:
    rule = best_linear_rule(mu0=mu0, cov0=cov0, mu1=mu1, cov1=cov1)
    return rule.coef, rule.threshold


def _cut_elsewhere(threshold: Any, unit: bool = False) -> Any:
    def mistake(*moments: Any) -> tuple[Any, float]:
        a = _linear_rule(*moments)[0]
        a = a / np.linalg.norm(a) if unit else a
        return a, threshold(a, *moments)

    return mistake


def _placement_variance(x0: Any, x1: Any, ddof: int = 1, tie: float = 0.5) -> float:
    won = np.heaviside(x1[:, None] - x0, tie)
    return won.mean(1).var(ddof=ddof) / len(x1) + won.mean(0).var(ddof=ddof) / len(x0)


TASKS = {
    "bayes_error": Task(
        cases=[
            ([0.6, 0.3, 0.1], [0.1, 0.2, 0.7], 0.25),
            ([0.9, 0.1], [0.4, 0.6], 0.7),
            ([0.4, 0.3, 0.2, 0.1], [0, 0.5, 0.1, 0.4], 0.5),
            ([0.5, 0.25, 0.25], [0.125, 0.25, 0.625], 0.5),
        ],
        answer=_bayes_error,
        hint="For each value, multiply each class's probability by its prior, and keep the "
        "smaller product. Add these up.",
        mistakes={
            "You compare p0 with p1 as they are. Multiply each by its class's prior first.": (
                lambda p0, p1, prior: np.minimum(p0, p1).sum()
            ),
            "The priors have changed places: `prior` belongs to class 1.": (
                lambda p0, p1, prior: _bayes_error(p1, p0, prior)
            ),
            "That is the chance of being right. The rule errs on the smaller product.": (
                lambda *case: 1 - _bayes_error(*case)
            ),
        },
    ),
    "lda_threshold": Task(
        cases=[([1, 2, 3], [4, 5, 21]), *_SAMPLES, ([5, 6, 9, 12], [1, 4])],
        answer=_lda_cut,
        hint="Set the log odds of Proposition 1.3 to 0, with the pooled variance for Σ, and "
        "solve for x.",
        mistakes={
            "The midpoint is right only for classes of equal size. Add the priors' term.": (
                lambda x0, x1: _lda_cut(x0, x1, 0)
            ),
            "Check the sign of the priors' term: the cut moves away from the larger class.": (
                lambda x0, x1: _lda_cut(x0, x1, -1)
            ),
            "Pool the two sums of squares with the divisor n − 2, not n.": (
                lambda x0, x1: _lda_cut(x0, x1, 1 - 2 / (len(x0) + len(x1)))
            ),
        },
    ),
    "rates": Task(
        cases=[(*sample, c) for sample, c in zip(_SAMPLES, [4.5, 2, 3], strict=True)],
        answer=_rates,
        hint="Each rate is a share of one class: of x1 above c, and of x0 at or below it.",
        mistakes={
            "Look at the cases equal to c. The rule is x > c, so they are called negative.": (
                lambda x0, x1, c: _rates(x0, x1, c - 1e-9)
            ),
            "Your second number is the FPF. The specificity is the share that is cleared.": (
                lambda x0, x1, c: (np.mean(x1 > c), np.mean(x0 > c))
            ),
            "Return the sensitivity first.": lambda *case: _rates(*case)[::-1],
            "A negative whose value equals c is cleared too.": (
                lambda x0, x1, c: (np.mean(x1 > c), np.mean(x0 < c))
            ),
        },
    ),
    "roc_height": Task(
        cases=[
            (stats.norm(0, 1), stats.norm(2, 1), 0.1),
            (stats.expon(0, 1), stats.expon(0, 3), 0.2),
            (stats.uniform(0, 2), stats.norm(1, 2), 0.7),
        ],
        answer=lambda dist0, dist1, t: PopulationRoc(dist0, dist1)(t),
        hint="First find the threshold with dist0.ppf. Then ask what share of dist1 lies above it.",
        mistakes={
            "Your threshold has the share t below it. It needs the share t above it.": (
                lambda dist0, dist1, t: dist1.sf(dist0.ppf(t))
            ),
            "That is G(c), the share of positives that are missed.": (
                lambda dist0, dist1, t: dist1.cdf(dist0.isf(t))
            ),
            "The classes have changed places. The threshold comes from the negatives.": (
                lambda dist0, dist1, t: dist0.sf(dist1.isf(t))
            ),
        },
    ),
    "pair_area": Task(
        cases=_SAMPLES,
        answer=lambda x0, x1: curve_from(x0, x1).auc,
        hint="x1[:, None] - x0 has one entry for each pair. Count wins, add half of the ties, and "
        "divide by the number of pairs.",
        mistakes={
            "You count a tie as a loss. It is worth one half.": (
                lambda x0, x1: np.mean(x1[:, None] > x0)
            ),
            "You count a tie as a win. It is worth one half.": (
                lambda x0, x1: np.mean(x1[:, None] >= x0)
            ),
            "That is 1 minus the area. A pair is won when the positive is the higher.": (
                lambda x0, x1: curve_from(x1, x0).auc
            ),
            "That is U. Divide it by the number of pairs.": (
                lambda x0, x1: curve_from(x0, x1).auc * len(x0) * len(x1)
            ),
        },
    ),
    "binormal_area": Task(
        cases=[(50, 3, 55, 4), (100, 10, 120, 20), (1, 2, 0, 0.5)],
        answer=_binormal_area,
        hint="Find the mean and standard deviation of X₁ − X₀, and use stats.norm.cdf.",
        mistakes={
            "Standard deviations do not add. Variances do.": (
                lambda m0, s0, m1, s1: stats.norm.cdf((m1 - m0) / (s0 + s1))
            ),
            "You divide by the variance of X₁ − X₀. Take its square root.": (
                lambda m0, s0, m1, s1: stats.norm.cdf((m1 - m0) / (s0**2 + s1**2))
            ),
            "Your b is upside down: a and b both have σ₁ as their denominator.": (
                lambda m0, s0, m1, s1: Binormal.from_ab((m1 - m0) / s1, s1 / s0).auc
            ),
            "That is the probit of the area. Apply Φ.": (
                lambda *case: stats.norm.ppf(_binormal_area(*case))
            ),
        },
    ),
    "linear_rule": Task(
        cases=[
            ([0, 0], [[1, 0], [0, 4]], [2, 4], [[1, 0], [0, 12]]),
            ([1, -1], [[1, 0.3], [0.3, 2]], [2, 1], [[3, -0.8], [-0.8, 1]]),
        ],
        answer=_linear_rule,
        hint="Return a, then c. Solve (cov0 + cov1) a = mu1 − mu0, and put a into Property 8.",
        mistakes={
            "You scaled a to length 1. Property 8's threshold needs the unscaled vector.": (
                _cut_elsewhere(lambda a, mu0, cov0, *_: a @ mu0 + a @ cov0 @ a, unit=True)
            ),
            "Your c is midway between the projected means. That needs equal spreads.": (
                _cut_elsewhere(lambda a, mu0, _, mu1, __: a @ (mu0 + mu1) / 2)
            ),
            "Start from class 0's projected mean, and add class 0's projected variance.": (
                _cut_elsewhere(lambda a, mu0, _, __, cov1: a @ mu0 + a @ cov1 @ a)
            ),
        },
    ),
    "delong_variance": Task(
        cases=_SAMPLES,
        answer=lambda x0, x1: curve_from(x0, x1).auc_variance,
        hint="Make the table of pairs, with 1, ½ or 0 in each. The placements are its row means "
        "and its column means. Divide each class's variance by that class's own size.",
        mistakes={
            "Use the sample variance, with the divisor N − 1: var(ddof=1).": (
                lambda x0, x1: _placement_variance(x0, x1, ddof=0)
            ),
            "A tied pair counts one half in both placements.": (
                lambda x0, x1: _placement_variance(x0, x1, tie=0)
            ),
            "That is the standard error. Return its square.": (
                lambda x0, x1: curve_from(x0, x1).auc_variance ** 0.5
            ),
        },
    ),
}
