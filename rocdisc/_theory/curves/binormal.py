"""The ROC curve of two normal classes (chapter 6).

    a = (mu1 - mu0) / sigma1,  b = sigma0 / sigma1
    Property 5:  ROC(t) = Phi(a + b Phi^-1(t))
    Property 6:  AUC = Phi(a / sqrt(1 + b^2))

scipy's name for Phi is ndtr, and for its inverse ndtri.
"""

from __future__ import annotations

import math
import warnings
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtr, ndtri

from rocdisc._errors import InputError
from rocdisc._inputs.arguments import as_finite, as_fractions, as_positive, as_real, check_option
from rocdisc._inputs.levels import levels_of
from rocdisc._inputs.samples import Direction, NanPolicy, TwoSamples, two_samples
from rocdisc._theory.curves.binormal_misfit import fpf_at_share, misfit
from rocdisc._theory.curves.empirical_curve import curve_of
from rocdisc._theory.curves.population_curve import FRACTION_GRID
from rocdisc._theory.curves.roc_curve import RocCurve
from rocdisc._theory.rates.operating_point import OperatingPoint, describe_rule
from rocdisc._theory.results import FloatOrArray, Numbers, float_or_array

if TYPE_CHECKING:
    from matplotlib.axes import Axes

NO_MODEL = " Use rocdisc.roc, which assumes no model."


def binormal_curve(a: float, b: float, t: NDArray[np.float64]) -> NDArray[np.float64]:
    return ndtr(a + b * ndtri(t))


def binormal_area(a: float, b: float) -> float:
    return float(ndtr(a / math.hypot(1, b)))


@dataclass(frozen=True, kw_only=True, repr=False)
class Binormal:
    """The ROC curve when X ~ N(mu0, sigma0^2) in class 0 and N(mu1, sigma1^2) in class 1.

    Parameters
    ----------
    mu0, sigma0, mu1, sigma1 : float
        The means and the standard deviations (not the variances).
    direction : {"higher", "lower"}
        With "lower" the rule is x < c, and `a` changes sign.

    Examples
    --------
    >>> model = Binormal(mu0=0, sigma0=1, mu1=2, sigma1=2)
    >>> model.a, model.b, round(model.auc, 4), round(model(0.1), 4)
    (1.0, 0.5, 0.8145, 0.6403)
    """

    mu0: float
    sigma0: float
    mu1: float
    sigma1: float
    direction: Direction = "higher"
    # A fit to ranks has a hidden scale. Its sample leads from there back to the scores.
    _ranked: RocCurve | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        check_option("direction", self.direction, ("higher", "lower"))
        for name in ("mu0", "mu1"):
            object.__setattr__(self, name, as_finite(name, getattr(self, name)))
        for name in ("sigma0", "sigma1"):
            object.__setattr__(self, name, as_positive(name, getattr(self, name)))

    @classmethod
    def from_ab(cls, a: float, b: float) -> Binormal:
        """Return the model with this intercept and slope whose class 0 is N(0, 1).

        Parameters
        ----------
        a, b : float
            The intercept and the slope on probit axes.

        Returns
        -------
        Binormal
            The model, with its `a`, `b` and `auc`.
        """
        a = as_finite("a", a)
        b = as_positive("b", b)
        return cls(mu0=0, sigma0=1, mu1=a / b, sigma1=1 / b)

    @classmethod
    def fit(
        cls,
        y_true: ArrayLike,
        y_score: ArrayLike,
        *,
        positive: Any = None,
        direction: Direction = "higher",
        nan_policy: NanPolicy = "raise",
        method: Literal["moments", "probit", "ordinal"] | None = None,
    ) -> Binormal:
        """Fit the model to a sample, and check it against the sample's own curve and area.

        Parameters
        ----------
        y_true : array_like
            Each row's class. There must be exactly two.
        y_score : array_like
            Each row's score.
        positive, direction, nan_policy
            As for `roc`.
        method : {"moments", "probit", "ordinal"}, optional
            By default, the first of these that agrees with the sample, or else an error. For
            ratings, "ordinal" comes first and "moments" is left out.

            "moments" takes each class's mean and standard deviation (divisor n - 1), as if the
            scores were normal, and warns if they are not. "probit" fits a line to the empirical
            curve on probit axes, by least squares of probit(FPF) on probit(TPF), as pROC's
            binormal smoothing does. "ordinal" is for 3 to 200 ratings: it maximises the likelihood,
            and returns an `OrdinalBinormal` with an interval for the area. These two use ranks
            alone, so their means and deviations are on a hidden scale where class 0 is N(0, 1).
            They are refused if they disagree with the sample.

        Returns
        -------
        Binormal
            The model, with its `a`, `b` and `auc`.

        See Also
        --------
        roc : The curve that assumes no model.

        References
        ----------
        - Dorfman and Alf (1969), *Journal of Mathematical Psychology* 6, 487–496.
        """
        if method is not None:
            check_option("method", method, ("moments", "probit", "ordinal"))
        samples = two_samples(y_true, y_score, positive, direction, nan_policy)
        curve = curve_of(samples, direction, levels_of(y_score))
        if method is None:
            return _first_that_agrees(samples, curve)
        model = _fit_by(method, samples, curve)
        if fault := misfit(model, curve, is_asked_for=True):
            if method != "moments":
                raise InputError(f"The {method} fit {fault}.{NO_MODEL}")
            warnings.warn(f"The moments fit {fault}. Leave method out.", stacklevel=2)
        return model

    @property
    def _sign(self) -> int:
        return 1 if self.direction == "higher" else -1

    @property
    def a(self) -> float:
        """(mu1 - mu0) / sigma1, the intercept on probit axes."""
        return self._sign * (self.mu1 - self.mu0) / self.sigma1

    @property
    def b(self) -> float:
        """sigma0 / sigma1, the slope on probit axes."""
        return self.sigma0 / self.sigma1

    @property
    def auc(self) -> float:
        """Phi(a / sqrt(1 + b^2)), by Property 6."""
        return binormal_area(self.a, self.b)

    @overload
    def __call__(self, t: float) -> float: ...
    @overload
    def __call__(self, t: Numbers) -> NDArray[np.float64]: ...
    def __call__(self, t: ArrayLike) -> FloatOrArray:
        """Return ROC(t) = Phi(a + b Phi^-1(t)), by Property 5.

        Parameters
        ----------
        t : float or array_like
            False positive fractions, from 0 to 1.

        Returns
        -------
        float or ndarray
            One for each value given.
        """
        return float_or_array(binormal_curve(self.a, self.b, as_fractions(t)))

    @overload
    def threshold(self, t: float) -> float: ...
    @overload
    def threshold(self, t: Numbers) -> NDArray[np.float64]: ...
    def threshold(self, t: ArrayLike) -> FloatOrArray:
        """Return the threshold whose false positive fraction is t, on the scale of the scores.

        Parameters
        ----------
        t : float or array_like
            False positive fractions, from 0 to 1.

        Returns
        -------
        float or ndarray
            One for each value given.
        """
        fpf = as_fractions(t)
        if (sample := self._ranked) is None:
            return float_or_array(self.mu0 - self._sign * self.sigma0 * ndtri(fpf))
        # The sample's threshold that flags as large a share of all cases as the model's does.
        n_flagged = sample.n_negative * fpf + sample.n_positive * self(fpf)
        point = (sample.fp + sample.tp).searchsorted(n_flagged + 1e-6, side="right") - 1
        return float_or_array(sample.thresholds.astype(float)[point])

    def crossing(self, other: Binormal | None = None) -> float | None:
        """Return the t at which this curve crosses `other`, by default the diagonal.

        Two binormal curves cross once inside the square, unless they have the same b.
        Then the answer is None.

        Parameters
        ----------
        other : Binormal, optional
            The second curve.

        Returns
        -------
        float or None
            The false positive fraction of the crossing.
        """
        if other is None:
            other = Binormal.from_ab(0, 1)
        if not isinstance(other, Binormal):
            raise InputError(f"other must be a Binormal; got a {type(other).__name__}.")
        if math.isclose(self.b, other.b, rel_tol=1e-12):
            return None
        return float(ndtr((self.a - other.a) / (other.b - self.b)))

    def at(self, threshold: float) -> OperatingPoint:
        """Return the sensitivity and specificity of the rule with this threshold.

        Parameters
        ----------
        threshold : float
            The value c that a score is compared with.

        Returns
        -------
        OperatingPoint
            The rule and its two rates.
        """
        if (sample := self._ranked) is not None:
            seen = sample.at(threshold)
            share = (seen.fp + seen.tp) / (sample.n_negative + sample.n_positive)
            fpf = float(fpf_at_share(self, np.array(share), sample._prevalence))
            return OperatingPoint(threshold=seen.threshold, rule=seen.rule, fpr=fpf, tpr=self(fpf))
        threshold = as_real("threshold", threshold)
        return OperatingPoint(
            threshold=threshold,
            rule=describe_rule("x", self.direction, threshold),
            fpr=float(ndtr(self._sign * (self.mu0 - threshold) / self.sigma0)),
            tpr=float(ndtr(self._sign * (self.mu1 - threshold) / self.sigma1)),
        )

    def plot(self, ax: Axes | None = None, **options: Any) -> Axes:
        """Draw the curve.

        Parameters
        ----------
        ax : matplotlib Axes, optional
            The axes to draw on. By default, new ones.
        **options
            As for `RocCurve.plot`.

        Returns
        -------
        matplotlib Axes
            The axes drawn on.
        """
        from rocdisc._display.plots import plot_roc

        return plot_roc(FRACTION_GRID, self(FRACTION_GRID), "binormal", self.auc, ax, **options)

    def __repr__(self) -> str:
        curve = f"Binormal ROC curve: a = {self.a:.3f}, b = {self.b:.3f}, AUC {self.auc:.4f}\n"
        if self._ranked is not None:
            return f"{curve}  fitted to the ranks, whose own AUC is {self._ranked.auc:.4f}"
        return (
            f"{curve}  class 0: mean {self.mu0:.4g}, sd {self.sigma0:.4g}; "
            f"class 1: mean {self.mu1:.4g}, sd {self.sigma1:.4g}"
            + ("; lower scores are called positive" if self.direction == "lower" else "")
        )


def _fit_by(method: str, samples: TwoSamples, curve: RocCurve) -> Binormal:
    from rocdisc._theory.curves.ratings import fit_grouped, fit_ratings

    if method in ("ordinal", "grouped"):
        return fit_ratings(curve) if method == "ordinal" else fit_grouped(curve)
    if method == "probit":
        return replace(Binormal.from_ab(*_probit_line(curve)), _ranked=curve)
    mu0, sigma0 = _moments(samples.negatives, samples.negative_label)
    mu1, sigma1 = _moments(samples.positives, samples.positive_label)
    return Binormal(mu0=mu0, sigma0=sigma0, mu1=mu1, sigma1=sigma1, direction=curve.direction)


def _first_that_agrees(samples: TwoSamples, curve: RocCurve) -> Binormal:
    n_values = len(curve.fp) - 1
    are_ratings = curve.levels is not None or n_values <= min(10, (curve.fp + curve.tp)[-1] / 5)
    faults = []
    # The means of ratings would depend on how they are numbered.
    for method in ("ordinal", "probit") if are_ratings else ("moments", "probit", "grouped"):
        try:
            model = _fit_by(method, samples, curve)
        except InputError as error:
            faults.append(str(error).split(". ")[0])
            continue
        if not (fault := misfit(model, curve, is_asked_for=False)):
            return model
        faults.append(f"The {method} fit {fault}")
    raise InputError(f"No binormal fit agrees with this sample. {'. '.join(faults[:2])}.{NO_MODEL}")


def _moments(sorted_scores: NDArray[Any], label: Any) -> tuple[float, float]:
    scores = sorted_scores.astype(float)
    if np.isinf(scores).any():
        raise InputError(
            f"Class {label!r} has an infinite score, so it has no mean. "
            'Use method="probit", which needs only ranks.'
        )
    if scores[0] == scores[-1]:
        raise InputError(
            f"Class {label!r} has only one distinct score, and a standard deviation needs two. "
            "Use rocdisc.roc, which assumes no model."
        )
    return scores.mean(), scores.std(ddof=1)


def _probit_line(curve: RocCurve) -> tuple[float, float]:
    """Return a and b of the line through the curve's points that have finite probits."""
    z = ndtri(np.stack([curve.fpr, curve.tpr]))
    z_false, z_true = z[:, np.isfinite(z).all(axis=0)]
    if len(np.unique(z_false)) < 2 or len(np.unique(z_true)) < 2:
        raise InputError(
            "The curve has too few points inside the unit square to fit a line: the classes "
            'barely overlap, or there are few distinct scores. Use method="moments".'
        )
    slope, intercept = np.polyfit(z_true, z_false, deg=1)
    return -intercept / slope, 1 / slope
