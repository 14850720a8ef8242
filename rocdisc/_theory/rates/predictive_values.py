"""What a result means for the patient, and how sure that is (chapter 8).

LR+ = TPF / FPF,  LR- = (1 - TPF) / (1 - FPF)
odds after a result = (pi_1 / pi_0) * its likelihood ratio
PPV = P(positive | a positive result),  NPV = 1 - P(positive | a negative result)
"""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from rocdisc._theory.intervals import ConfidenceInterval
from rocdisc._theory.rates.shares import ratio_interval, share_interval

if TYPE_CHECKING:
    from rocdisc._theory.rates.operating_point import ConfusionTable


def probability_after(ratio: Any, prevalence: float) -> NDArray[np.float64]:
    """Return the chance of being positive, after a result with this likelihood ratio."""
    odds = prevalence / (1 - prevalence) * np.asarray(ratio)
    with np.errstate(divide="ignore"):
        return 1 / (1 + 1 / odds)


def diagnostic_measures(fpr: Any, tpr: Any, prevalence: float) -> dict[str, NDArray[np.float64]]:
    """Return both likelihood ratios and both predictive values; NaN for a result never given."""
    with np.errstate(divide="ignore", invalid="ignore"):
        lr_positive = np.divide(tpr, fpr)
        lr_negative = np.divide(1 - tpr, 1 - fpr)
    return {
        "lr_positive": lr_positive,
        "lr_negative": lr_negative,
        "ppv": probability_after(lr_positive, prevalence),
        "npv": 1 - probability_after(lr_negative, prevalence),
    }


def point_intervals(point: ConfusionTable, level: float) -> dict[str, ConfidenceInterval]:
    n1, n0 = point.tp + point.fn, point.fp + point.tn
    found = {
        "sensitivity": share_interval(point.tp, n1, level),
        "specificity": share_interval(point.tn, n0, level),
        "lr_positive": ratio_interval(point.tp, n1, point.fp, n0, level),
        "lr_negative": ratio_interval(point.fn, n1, point.tn, n0, level),
    }
    if point._is_cohort:
        # The prevalence is then estimated too, and a predictive value is a plain share.
        found["ppv"] = share_interval(point.tp, point.tp + point.fp, level)
        found["npv"] = share_interval(point.tn, point.tn + point.fn, level)
        return found
    low, high = probability_after([*found["lr_positive"]], point.prevalence).tolist()
    found["ppv"] = replace(found["lr_positive"], low=low, high=high)
    low, high = probability_after([*found["lr_negative"]], point.prevalence).tolist()
    found["npv"] = replace(found["lr_negative"], low=1 - high, high=1 - low)
    return found
