"""Confidence intervals for an area, from its estimate AUC and DeLong's variance V (chapter 8).

The default is in conservative.py. These are the classical ones, which trust V or the resamples:

Wald:       AUC +- z sqrt(V)
logit:      logit(AUC) +- z sqrt(V) / (AUC (1 - AUC)), transformed back
bootstrap:  the middle share of the resampled areas
"""

from __future__ import annotations

import math
import warnings
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit

from rocdisc._inputs.arguments import as_count, as_level, check_option
from rocdisc._theory.inference.bootstrap import resampled_areas
from rocdisc._theory.inference.conservative import AreaEstimate
from rocdisc._theory.intervals import (
    ConfidenceInterval,
    no_interval,
    normal_quantile,
    percentile_interval,
)
from rocdisc._theory.rates.operating_point import need_plain_cases

if TYPE_CHECKING:
    from rocdisc._theory.curves.roc_curve import RocCurve

SMALL_CLASS = 30  # with fewer cases than this in a class, the classical methods fail badly
ONLY_ONE = {  # by whether the rows have groups or sampling weights
    False: "a class has only one case, and a variance needs two.",
    True: "a class has only one independent case or group, and a variance needs two.",
}
_BOTH_WAYS = np.array([-1, 1])


def wald_limits(area: float, variance: float, z: float) -> NDArray[np.float64]:
    return np.clip(area + _BOTH_WAYS * z * math.sqrt(variance), 0, 1)


def logit_limits(area: float, variance: float, z: float) -> NDArray[np.float64]:
    return expit(logit(area) + _BOTH_WAYS * z * math.sqrt(variance) / (area * (1 - area)))


def estimate_of(curve: RocCurve) -> AreaEstimate:
    weighted = curve._weighted
    n = weighted.smaller_size if weighted else min(curve.n_negative, curve.n_positive)
    return AreaEstimate(curve.auc, curve.auc_variance, n)


def area_interval(
    curve: RocCurve, level: float, method: str, n_resamples: int, rng: Any
) -> ConfidenceInterval:
    check_option("method", method, ("conservative", "logit", "wald", "bootstrap"))
    level = as_level(level)
    n_resamples = as_count("n_resamples", n_resamples)
    if method == "bootstrap":
        need_plain_cases(curve._design, "The bootstrap")
    about: Any = {
        "confidence_level": level,
        "method": method,
        "caveat": variance_note(curve._design),
    }
    if method == "conservative":
        low, high = estimate_of(curve).limits((1 - level) / 2)
        return ConfidenceInterval(low=low, high=high, **about)
    if reason := why_no_variance(curve):
        return no_interval(f"{reason} The default method gives an interval.", level, method)
    if min(curve._effective_sizes) < SMALL_CLASS:
        cases = "independent cases, in effect" if curve._design else "cases"
        warnings.warn(
            f"A class has fewer than {SMALL_CLASS} {cases}, so this interval may cover far less "
            "often than it says. Use the default method.",
            stacklevel=3,
        )
    if method == "bootstrap":
        return percentile_interval(resampled_areas(curve.fp, curve.tp, n_resamples, rng), level)
    limits = wald_limits if method == "wald" else logit_limits
    low, high = limits(curve.auc, curve.auc_variance, normal_quantile(level)).tolist()
    return ConfidenceInterval(low=low, high=high, **about)


def variance_note(design: str | None) -> str | None:
    return f"allowing for {design}" if design else None


def why_no_variance(curve: RocCurve) -> str | None:
    """Explain a sample that cannot show how much its area would vary."""
    if min(curve._effective_sizes) == 1:
        return ONLY_ONE[curve._design is not None]
    if curve.auc in (0, 1):
        return (
            "the classes are perfectly separated, so the estimated variance is 0. "
            "That shows too few cases near the boundary, not certainty."
        )
    if len(curve.fp) == 2:
        return "all scores are equal, so the estimated variance is 0."
    if curve._design and curve.auc_variance == 0:
        return "all groups are alike, so the estimated variance is 0."
    return None
