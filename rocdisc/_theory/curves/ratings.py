"""The binormal model fitted to ratings, by maximum likelihood (chapter 6; Dorfman and Alf).

A rater cuts a hidden normal score at zeta_1 < zeta_2 < ..., so that

    P(rating <= k) = Phi(zeta_k) in class 0,  and  Phi(b zeta_k - a) in class 1
    log likelihood = the sum of (count) * log(probability), over classes and ratings

The parameters are kept as one vector: (a, b, zeta_1, zeta_2, ...).
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr, ndtri, stdtrit, xlogy

from rocdisc._errors import InputError
from rocdisc._inputs.arguments import as_level
from rocdisc._theory.curves.binormal import NO_MODEL, Binormal
from rocdisc._theory.curves.roc_curve import RocCurve
from rocdisc._theory.intervals import ConfidenceInterval

Array = NDArray[np.float64]
_MOST_RATINGS = 200
_MOST_STEPS = 2000
_NO_CURVE = "These ratings cannot fix a binormal curve: "


def rating_probabilities(parameters: Array) -> Array:
    """Return the probability of each rating, with a row for each class."""
    edges = np.pad(_cuts_by_class(parameters), [(0, 0), (1, 1)], constant_values=(-np.inf, np.inf))
    # Near 1 a difference loses its digits, so the upper ratings are measured from the top.
    return np.where(edges[:, :-1] > 0, -np.diff(ndtr(-edges)), np.diff(ndtr(edges)))


def _cuts_by_class(parameters: Array) -> Array:
    a, b, zeta = parameters[0], parameters[1], parameters[2:]
    return np.array([zeta, b * zeta - a])


def log_likelihood(parameters: Array, counts: NDArray[Any]) -> float:
    if parameters[1] <= 0 or (np.diff(parameters[2:]) <= 0).any():
        return -math.inf
    return float(xlogy(counts, rating_probabilities(parameters)).sum())


def _slope_and_information(parameters: Array, counts: NDArray[Any]) -> tuple[Array, Array]:
    """Return the log likelihood's gradient, and Fisher's information matrix."""
    b, zeta = parameters[1], parameters[2:]
    identity, zero, one = np.eye(len(zeta)), np.zeros(len(zeta)), np.ones(len(zeta))
    # The derivatives of each class's cuts by each parameter, and then those of its probabilities.
    of_cuts = [np.column_stack([zero, zero, identity]), np.column_stack([-one, zeta, b * identity])]
    density = np.exp(-(_cuts_by_class(parameters) ** 2) / 2) / math.sqrt(2 * math.pi)
    of_ratings = np.diff(density[:, :, None] * of_cuts, axis=1, prepend=0, append=0)
    derivatives = of_ratings.reshape(counts.size, -1)
    p = rating_probabilities(parameters).clip(min=1e-200)
    class_sizes = counts.sum(axis=1, keepdims=True)
    slope = derivatives.T @ (counts / p).ravel()
    return slope, derivatives.T * (class_sizes / p).ravel() @ derivatives


def fit_ratings(curve: RocCurve) -> OrdinalBinormal:
    """Climb the likelihood by Fisher's scoring, from the model in which both classes are alike."""
    _check_ratings(curve)
    counts = np.diff([curve.fp, curve.tp])[:, ::-1]  # the lowest rating first
    parameters = np.array([0, 1, *ndtri(counts.sum(axis=0).cumsum()[:-1] / counts.sum())])
    for _ in range(_MOST_STEPS):
        height = log_likelihood(parameters, counts)
        slope, information = _slope_and_information(parameters, counts)
        step = np.linalg.lstsq(information, slope)[0]
        if slope @ step < 1e-13 * abs(height):  # the gain that a step promises
            return _fitted(curve, parameters, height, np.linalg.pinv(information)[:2, :2])
        # A long step can overshoot, so halve it until it gives a fair part of its promise.
        while log_likelihood(parameters + step, counts) < height + slope @ step / 4:
            step /= 2
        parameters = parameters + step
    raise InputError(f"{_NO_CURVE}the search for the largest likelihood did not settle.{NO_MODEL}")


def fit_grouped(curve: RocCurve) -> Binormal:
    """Fit measurements as if they were ratings, by cutting their curve into 40 like pieces."""
    kept = np.unique((curve.fpr + curve.tpr).searchsorted(np.linspace(0, 2, 41)))
    fit = fit_ratings(
        replace(curve, thresholds=curve.thresholds[kept], fp=curve.fp[kept], tp=curve.tp[kept])
    )
    return replace(Binormal.from_ab(fit.a, fit.b), _ranked=curve)


def _check_ratings(curve: RocCurve) -> None:
    n_ratings = len(curve.fp) - 1
    if n_ratings > _MOST_RATINGS:
        raise InputError(
            f'method="ordinal" takes up to {_MOST_RATINGS} ratings, and this score has '
            f'{n_ratings:,} values. Group them first, as with pandas.qcut, or use method="probit".'
        )
    if n_ratings < 3:
        raise InputError(f"{_NO_CURVE}a and b take two points, which take three ratings.{NO_MODEL}")
    for across, up in [(curve.fpr, curve.tpr), (curve.tpr, curve.fpr)]:
        # Then the likelihood rises for ever, as b goes to 0 or to infinity.
        if len(np.unique(up[(across > 0) & (across < 1)])) < 2:
            raise InputError(
                f"{_NO_CURVE}the classes overlap in too few ratings. The curve's points lie on the "
                f"edges of the square, or on one level or upright line.{NO_MODEL}"
            )


def _fitted(
    curve: RocCurve, parameters: Array, height: float, covariance: NDArray[Any]
) -> OrdinalBinormal:
    a, b, *cuts = parameters.tolist()
    # The delta method, for the area's probit a / sqrt(1 + b^2).
    gradient = np.array([1, -a * b / (1 + b**2)]) / math.hypot(1, b)
    return OrdinalBinormal(
        **vars(replace(Binormal.from_ab(a, b), _ranked=curve)),
        cuts=tuple(cuts),
        log_likelihood=height,
        _probit_error=math.sqrt(gradient @ covariance @ gradient),
    )


@dataclass(frozen=True, kw_only=True, repr=False)
class OrdinalBinormal(Binormal):
    """A `Binormal` model fitted to ratings, as returned by ``Binormal.fit(method="ordinal")``.

    Attributes
    ----------
    cuts : tuple of float
        The thresholds between the ratings, on the hidden scale where class 0 is N(0, 1).
    log_likelihood : float
    """

    cuts: tuple[float, ...]
    log_likelihood: float
    _probit_error: float

    def confidence_interval(self, confidence_level: float = 0.95) -> ConfidenceInterval:
        """Return an interval for the model's area, from Fisher's information on the probit scale.

        Parameters
        ----------
        confidence_level : float
            Between 0 and 1.

        Returns
        -------
        ConfidenceInterval
            It is for the area of the hidden score, which also ranks the cases within a rating.
        """
        level = as_level(confidence_level)
        middle = self.a / math.hypot(1, self.b)
        # The error itself is estimated from the smaller class, so Student's t replaces 1.96.
        sample = self._ranked
        df = math.inf if sample is None else min(sample.n_negative, sample.n_positive) - 1
        reach = stdtrit(df, (1 + level) / 2) * self._probit_error
        low, high = ndtr([middle - reach, middle + reach]).tolist()
        return ConfidenceInterval(low=low, high=high, confidence_level=level, method="ordinal")

    def __repr__(self) -> str:
        return (
            f"Binormal ROC curve of {len(self.cuts) + 1} ratings: a = {self.a:.3f}, "
            f"b = {self.b:.3f}, AUC {self.auc:.4f}\n  {self.confidence_interval()!r}"
            + (f"\n  the ratings' own AUC is {self._ranked.auc:.4f}" if self._ranked else "")
        )
