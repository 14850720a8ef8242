"""The checks of chapter 2's coding exercises."""

from __future__ import annotations

from typing import Any

import numpy as np
from scipy.special import expit

import rocdisc as rd

_SAMPLES = [([1, 2, 4, 7], [3, 5, 6]), ([1, 1, 2], [1, 2, 2, 3]), ([0.5, 3, 3, 2, 9], [3, 8])]


def _lda_cut(x0: np.ndarray, x1: np.ndarray, prior_weight: float = 1) -> float:
    """Return LDA's boundary. The weight scales the priors' pull away from the midpoint."""
    model = rd.GaussianBayes().fit(np.r_[x0, x1][:, None], [0] * len(x0) + [1] * len(x1))
    at_zero, at_one = model.decision_function([[0], [1]])
    midpoint = (x0.mean() + x1.mean()) / 2
    return midpoint + prior_weight * (at_zero / (at_zero - at_one) - midpoint)


def _error_rate(y: np.ndarray, decisions: np.ndarray) -> float:
    point = rd.roc(y, decisions).at(0.5)
    return (point.fp + point.fn) / len(y)


def _lda_rule(X0: np.ndarray, X1: np.ndarray, priors: Any = None) -> tuple[np.ndarray, float]:
    """Read the weights and the intercept from the fitted log odds, at 0 and at unit vectors."""
    model = rd.GaussianBayes(priors=priors).fit(np.r_[X0, X1], [0] * len(X0) + [1] * len(X1))
    intercept = model.decision_function(0 * X0[:1]).item()
    return model.decision_function(np.eye(X0.shape[1])) - intercept, intercept


def _without_midpoint(X0: np.ndarray, X1: np.ndarray) -> tuple[np.ndarray, float]:
    return _lda_rule(X0, X1)[0], np.log(len(X1) / len(X0))


def _classes_swapped(X0: np.ndarray, X1: np.ndarray) -> tuple[np.ndarray, float]:
    return _lda_rule(X1, X0)


def _with_covariance(X0: np.ndarray, X1: np.ndarray, S: np.ndarray) -> tuple[np.ndarray, float]:
    mean0, mean1 = X0.mean(axis=0), X1.mean(axis=0)
    weights = np.linalg.solve(S, mean1 - mean0)
    return weights, np.log(len(X1) / len(X0)) - weights @ (mean0 + mean1) / 2


def _climb(
    X: np.ndarray, y: np.ndarray, rate: float, steps: int, *, slip: str = ""
) -> tuple[np.ndarray, float]:
    """Climb the logarithm of the likelihood, making the named slip if there is one."""
    weights, intercept = np.zeros(X.shape[1]), 0.0
    sign = {"exponent": -1, "r stays": 0}.get(slip, 1)
    for _ in range(steps):
        gaps = y - expit(sign * (X @ weights + intercept))
        if slip != "no intercept":
            intercept += rate * gaps.sum()
        if slip == "r twice":
            gaps = y - expit(X @ weights + intercept)
        weights += rate * (gaps.sum() if slip == "no feature" else X.T @ gaps)
    return weights, intercept


def _most_likely(X: np.ndarray, y: np.ndarray, curves: np.ndarray, *, slip: str = "") -> int:
    """Return the row of the curve with the largest likelihood, making the named slip if any."""
    log_odds = X @ curves[:, 1:].T + (0 if slip == "no intercept" else curves[:, 0])
    bars = expit(log_odds if slip == "r for all" else log_odds * (2 * y[:, None] - 1))
    slips = {"sum": bars.sum(axis=0), "product": bars.prod(axis=0)}
    return int(np.argmax(slips.get(slip, np.log(bars).sum(axis=0))))


_TEN_PATIENTS = [[x] for x in range(1, 11)], [0, 0, 0, 1, 1, 0, 1, 0, 1, 1]
_CURVES = [[0, 0], [-11, 2], [-2.2, 0.4], [1, 1], [-5.5, 1]]

EXERCISES = [
    rd.Exercise(
        "error_rate",
        cases=[
            ([0, 0, 0, 1, 1], [0, 1, 0, 1, 1]),
            ([1, 0, 1, 1], [0, 1, 0, 1]),
            ([0, 0, 0, 0, 1], [0, 0, 0, 0, 0]),
        ],
        answer=_error_rate,
        hint="Compare the two arrays with !=, and take the mean of the result.",
        mistakes={
            "That is the share of right decisions. Count the wrong ones.": (
                lambda y, decisions: np.mean(y == decisions)
            ),
            "That is the number of mistakes. Divide it by the number of cases.": (
                lambda y, decisions: np.sum(y != decisions)
            ),
            "In a difference, misses and false alarms cancel. Compare with != instead.": (
                lambda y, decisions: np.mean(y - decisions)
            ),
        },
    ),
    rd.Exercise(
        "lda_threshold",
        cases=[([1, 2, 3], [4, 5, 21]), *_SAMPLES, ([5, 6, 9, 12], [1, 4])],
        answer=_lda_cut,
        hint="Set the log odds of Proposition 1.3 to 0, with the pooled variance for Σ, and "
        "solve for x.",
        mistakes={
            "The midpoint is right only for classes of equal size. Add the priors' term.": (
                lambda x0, x1: _lda_cut(x0, x1, 0)
            ),
            "Check the sign of the priors' term: the threshold moves toward the smaller class.": (
                lambda x0, x1: _lda_cut(x0, x1, -1)
            ),
            "Pool the two sums of squares with the divisor N − 2, not N.": (
                lambda x0, x1: _lda_cut(x0, x1, 1 - 2 / (len(x0) + len(x1)))
            ),
        },
    ),
    rd.Exercise(
        "lda_rule",
        cases=[
            ([[0, 0], [2, 1], [1, 2]], [[2, 2], [4, 3], [3, 5], [5, 4]]),
            ([[1, 5], [2, 3], [4, 4], [3, 1], [0, 2]], [[3, 0], [6, 2]]),
            ([[0, 1, 2], [1, 0, 0], [2, 2, 1], [1, 3, 3]], [[3, 1, 0], [2, 4, 1], [5, 2, 2]]),
        ],
        answer=_lda_rule,
        hint="Subtract from each row the mean of its own class. If D holds all these rows, the "
        "pooled covariance is D.T @ D / (N - 2). Return the weights first.",
        mistakes={
            "The weights are right. Add the priors' term, log(N1 / N0), to the intercept.": (
                lambda X0, X1: _lda_rule(X0, X1, (0.5, 0.5))
            ),
            "The weights are right. Subtract w' times the means' midpoint from the intercept.": (
                _without_midpoint
            ),
            "Every sign is reversed. The log odds are those of class 1 against class 0.": (
                _classes_swapped
            ),
            "That is the covariance of all the rows together. Centre each class on its own mean.": (
                lambda X0, X1: _with_covariance(X0, X1, np.cov(np.r_[X0, X1].T))
            ),
            "The classes differ in size, so weight each one's covariance by its size minus 1.": (
                lambda X0, X1: _with_covariance(X0, X1, (np.cov(X0.T) + np.cov(X1.T)) / 2)
            ),
        },
    ),
    rd.Exercise(
        "logistic_rule",
        cases=[
            ([[1, 0], [2, 1], [3, 4]], [0, 1, 1], 0.1, 1),
            ([[1, 0], [2, 1], [3, 4]], [0, 1, 1], 0.1, 2),
            ([[1], [2], [3], [4], [6]], [0, 1, 0, 0, 1], 0.05, 200),
            ([[0, 1, 2], [1, 0, 0], [2, 2, 1], [1, 3, 3]], [1, 0, 0, 0], 0.02, 30),
        ],
        answer=_climb,
        hint="In each step, r comes from the log odds X @ weights + intercept. The weights' "
        "total pulls are X.T @ (y - r), and the intercept's is the sum of y - r. Return the "
        "weights first.",
        mistakes={
            "You are walking downhill. Add the total pulls, which are made from y - r.": (
                lambda X, y, rate, steps: _climb(X, y, -rate, steps)
            ),
            "A total pull is a sum over the cases, not a mean.": (
                lambda X, y, rate, steps: _climb(X, y, rate / len(y), steps)
            ),
            "You take one step too many.": lambda X, y, rate, steps: _climb(X, y, rate, steps + 1),
            "The exponent in r needs a minus sign before the whole of the log odds.": (
                lambda *case: _climb(*case, slip="exponent")
            ),
            "Compute r afresh in every step, from the latest weights and intercept.": (
                lambda *case: _climb(*case, slip="r stays")
            ),
            "The intercept must climb too. Its total pull is the sum of y - r.": (
                lambda *case: _climb(*case, slip="no intercept")
            ),
            "Compute r once in each step, and use it for the intercept and the weights alike.": (
                lambda *case: _climb(*case, slip="r twice")
            ),
            "For a weight's total pull, multiply each case's y - r by that weight's feature.": (
                lambda *case: _climb(*case, slip="no feature")
            ),
        },
    ),
    rd.Exercise(
        "most_likely",
        cases=[
            (*_TEN_PATIENTS, _CURVES),
            ([[1, 0], [2, 1], [3, 4]], [0, 1, 1], [[0, 1, 0], [-1, 0, 2], [0, 0, 0]]),
            (_TEN_PATIENTS[0] * 200, _TEN_PATIENTS[1] * 200, _CURVES),
        ],
        answer=_most_likely,
        hint="A curve's log odds are curve[0] + X @ curve[1:]. Turn them into r, take r for the "
        "positives and 1 - r for the negatives, and add up the logarithms of these bars.",
        mistakes={
            "A negative's bar is 1 - r, and not r.": (
                lambda *case: _most_likely(*case, slip="r for all")
            ),
            "The likelihood is the product of the bars, and not their sum.": (
                lambda *case: _most_likely(*case, slip="sum")
            ),
            "In the large sample, every product is rounded to 0. Add the bars' logarithms.": (
                lambda *case: _most_likely(*case, slip="product")
            ),
            "Add each curve's intercept to its log odds.": (
                lambda *case: _most_likely(*case, slip="no intercept")
            ),
        },
    ),
]
