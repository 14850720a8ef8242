"""Confidence intervals for an area, and bands for a curve (chapter 8)."""

from __future__ import annotations

import math
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit, ndtri

from rocdisc._maths.arguments import as_count, as_level, check_option
from rocdisc._maths.bootstrap import resampled_areas, resampled_curves
from rocdisc._maths.hull import height_at
from rocdisc._maths.results import read_only

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from rocdisc._maths.empirical import RocCurve

_BAND_GRID = read_only(np.arange(101) / 100)


@dataclass(frozen=True, kw_only=True, repr=False)
class ConfidenceInterval:
    """An interval, which also unpacks as ``low, high``.

    Attributes
    ----------
    low, high, confidence_level : float
    method : str
    reason : str or None
        Why both ends are NaN, if they are.
    """

    low: float
    high: float
    confidence_level: float
    method: str
    reason: str | None = None

    def __iter__(self) -> Iterator[float]:
        return iter((self.low, self.high))

    def __repr__(self) -> str:
        name = f"{100 * self.confidence_level:g}% interval ({self.method})"
        return (
            f"No {name}: {self.reason}"
            if self.reason
            else f"{name}: {self.low:.4f} to {self.high:.4f}"
        )


def no_interval(reason: str, level: float, method: str) -> ConfidenceInterval:
    warnings.warn(f"The interval is NaN: {reason}", RuntimeWarning, stacklevel=4)
    return ConfidenceInterval(
        low=math.nan, high=math.nan, confidence_level=level, method=method, reason=reason
    )


def percentile_interval(values: NDArray[Any], level: float) -> ConfidenceInterval:
    """Return the middle share of resampled values. Both ends are among them, so may be infinite."""
    low, high = np.quantile(
        values, [(1 - level) / 2, (1 + level) / 2], method="inverted_cdf"
    ).tolist()
    return ConfidenceInterval(low=low, high=high, confidence_level=level, method="bootstrap")


def why_no_variance(curve: RocCurve) -> str | None:
    """Explain a sample that cannot show how much its area would vary."""
    if min(curve.n_positive, curve.n_negative) == 1:
        return "a class has only one case, and a variance needs two."
    if curve.auc in (0, 1):
        return (
            "the classes are perfectly separated, so the estimated variance is 0. "
            "That shows too few cases near the boundary, not certainty."
        )
    return "all scores are equal, so the estimated variance is 0." if len(curve.fp) == 2 else None


def area_interval(
    curve: RocCurve, level: float, method: str, n_resamples: int, rng: Any
) -> ConfidenceInterval:
    check_option("method", method, ("logit", "wald", "bootstrap"))
    level, n_resamples = as_level(level), as_count("n_resamples", n_resamples)
    if reason := why_no_variance(curve):
        return no_interval(reason, level, method)
    if method == "bootstrap":
        return percentile_interval(resampled_areas(curve.fp, curve.tp, n_resamples, rng), level)
    area, reach = (
        curve.auc,
        ndtri((1 + level) / 2) * math.sqrt(curve.auc_variance) * np.array([-1, 1]),
    )
    if method == "wald":
        low, high = np.clip(area + reach, 0, 1).tolist()
    else:
        low, high = expit(logit(area) + reach / (area * (1 - area))).tolist()
    return ConfidenceInterval(low=low, high=high, confidence_level=level, method=method)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class ConfidenceBand:
    """Limits for the true curve, as returned by `RocCurve.confidence_band`.

    Attributes
    ----------
    fpr, low, high : ndarray
    confidence_level : float
    pointwise : bool
        If True, the level holds at each false positive fraction by itself. If False, it holds
        for the whole curve at once.
    """

    fpr: NDArray[np.float64]
    low: NDArray[np.float64]
    high: NDArray[np.float64]
    confidence_level: float
    pointwise: bool

    def plot(self, ax: Axes | None = None, **options: Any) -> Axes:
        """Shade the band. The options go to ``Axes.fill_between``."""
        from rocdisc._plotting import plot_band

        return plot_band(self.fpr, self.low, self.high, ax, **{"label": repr(self), **options})

    def __repr__(self) -> str:
        kind = "pointwise" if self.pointwise else "simultaneous"
        return f"{100 * self.confidence_level:g}% {kind} band"


def curve_band(
    curve: RocCurve, level: float, pointwise: bool, n_resamples: int, rng: Any
) -> ConfidenceBand:
    level, t = as_level(level), _BAND_GRID
    low, high = (
        _pointwise(curve, level, n_resamples, rng) if pointwise else _simultaneous(curve, level)
    )
    return ConfidenceBand(
        fpr=t,
        low=read_only(low),
        high=read_only(high),
        confidence_level=level,
        pointwise=bool(pointwise),
    )


def _pointwise(curve: RocCurve, level: float, n_resamples: int, rng: Any) -> tuple[Any, Any]:
    t, n0, n1 = _BAND_GRID, curve.n_negative, curve.n_positive
    batches = resampled_curves(curve.fp, curve.tp, as_count("n_resamples", n_resamples), rng)
    heights = [
        height_at(fp / n0, tp / n1, t) for batch in batches for fp, tp in zip(*batch, strict=True)
    ]
    low, high = np.quantile(heights, [(1 - level) / 2, (1 + level) / 2], axis=0)
    # Where no positive is missed, no resample misses one. Wilson's interval still has a width.
    p, k = height_at(curve.fpr, curve.tpr, t), ndtri((1 + level) / 2) ** 2 / n1
    middle, reach = (p + k / 2) / (1 + k), np.sqrt(k * p * (1 - p) + k**2 / 4) / (1 + k)
    low, high = (
        np.minimum(low, middle - reach).clip(0),
        np.maximum(high, middle + reach).clip(max=1),
    )
    # Beyond the highest and the lowest negative, a sample says nothing about F.
    return np.where(t * n0 < 1, 0, np.where(t == 1, 1, low)), np.where((1 - t) * n0 < 1, 1, high)


def _simultaneous(curve: RocCurve, level: float) -> tuple[Any, Any]:
    """Shift the curve by the Dvoretzky-Kiefer-Wolfowitz bounds on both distribution functions."""
    sizes, t = np.array([curve.n_negative, curve.n_positive]), _BAND_GRID
    across, up = np.sqrt(np.log(2 / (1 - math.sqrt(level))) / (2 * sizes))
    left, right = (
        height_at(curve.fpr, curve.tpr, (t + shift).clip(0, 1)) for shift in (-across, across)
    )
    return np.where(t < across, 0, left - up).clip(0), (right + up).clip(max=1)
