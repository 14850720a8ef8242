"""A cutoff whose specificity, or sensitivity, holds in the population (chapter 15).

Put the threshold so that it errs on only j of a class's N cases. Then

    P(its true rate of errors is above alpha) <= P(Binomial(N, alpha) <= j),

whatever the distribution. So take the largest j for which that is at most 1 - confidence.
"""

from __future__ import annotations

import math
from bisect import bisect_right
from typing import TYPE_CHECKING

from scipy.special import bdtr  # the binomial distribution function

from rocdisc._errors import InputError

if TYPE_CHECKING:
    from rocdisc._theory.curves.roc_curve import RocCurve


def allowed_errors(n: int, alpha: float, confidence: float) -> int:
    """Return j, or -1 if even a threshold with no errors in n cases promises too little."""
    return bisect_right(range(n), 1 - confidence, key=lambda j: bdtr(j, n, alpha)) - 1


def cases_needed(alpha: float, confidence: float) -> int:
    """Return the least N that allows j = 0, for which (1 - alpha)^N <= 1 - confidence."""
    n = max(1, math.floor(math.log1p(-confidence) / math.log1p(-alpha)))
    return n if (1 - alpha) ** n <= 1 - confidence else n + 1


def guaranteed_point(curve: RocCurve, rate: str, at_least: float, confidence: float) -> int:
    """Return the position of the curve's last point whose errors are still allowed."""
    is_specificity = rate == "specificity"
    n = curve.n_negative if is_specificity else curve.n_positive
    j = allowed_errors(n, 1 - at_least, confidence)
    if j < 0:
        raise InputError(
            f"To promise a {rate} of {at_least:g} with {100 * confidence:g}% confidence takes "
            f"{cases_needed(1 - at_least, confidence):,} "
            f"{'negatives' if is_specificity else 'positives'}, and there are {n:,}. "
            "Collect more, or lower at_least or confidence_level."
        )
    if is_specificity:
        return int(curve.fp.searchsorted(j, side="right")) - 1
    return int(curve.tp.searchsorted(n - j))
