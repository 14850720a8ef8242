"""What all intervals share (chapter 8)."""

from __future__ import annotations

import math
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri


def normal_quantile(level: float) -> float:
    """Return the z with that share of a standard normal between -z and z: 1.96 for 0.95."""
    return float(ndtri((1 + level) / 2))


def joint_reach(first: float, second: float, correlation: float = 0) -> float:
    """Return how far a difference's interval reaches, from how far those of its two terms do.

    The reaches combine as standard errors would. This is Zou and Donner's MOVER.
    """
    return math.sqrt(max(first**2 + second**2 - 2 * correlation * first * second, 0))


@dataclass(frozen=True, kw_only=True, repr=False)
class ConfidenceInterval:
    """An interval, which also unpacks as ``low, high``, and formats as in ``f"{it:.2f}"``.

    Attributes
    ----------
    low, high, confidence_level : float
    method : str
    reason : str or None
        Why both ends are NaN, if they are.
    caveat : str or None
        What the interval allows for, or does not.
    """

    low: float
    high: float
    confidence_level: float
    method: str
    reason: str | None = None
    caveat: str | None = None

    def __iter__(self) -> Iterator[float]:
        return iter((self.low, self.high))

    def __format__(self, style: str) -> str:
        if not style or self.reason:
            return repr(self)
        return f"{self.low:{style}} to {self.high:{style}}"

    def __repr__(self) -> str:
        name = f"{100 * self.confidence_level:g}% interval ({self.method})"
        if self.reason:
            return f"No {name}: {self.reason}"
        return f"{name}: {self:.4f}" + (f", {self.caveat}" if self.caveat else "")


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
