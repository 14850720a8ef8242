"""Check scores that claim to be probabilities."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rocdisc._errors import InputError
from rocdisc._inputs.arguments import as_typed
from rocdisc._inputs.columns import as_scores, describe_row
from rocdisc._inputs.levels import ordered_levels


def as_probabilities(values: Any, argument: str = "probability") -> NDArray[Any]:
    """Return numbers from 0 to 1, and NaN where one is missing."""
    if ordered_levels(values):
        raise InputError(f"{argument} holds levels, and must hold probabilities from 0 to 1.")
    if np.shape(values)[1:] == (2,):
        raise InputError(
            f"{argument} must be one column. If it comes from predict_proba, pass the positive "
            f"class's: {argument}[:, 1] for model.classes_[1]."
        )
    numbers = as_scores(values, argument)
    if (is_outside := (numbers < 0) | (numbers > 1)).any():
        row = int(is_outside.argmax())
        raise InputError(
            f"{argument} must lie from 0 to 1, but {describe_row(values, row)} is "
            f"{numbers[row]}. Divide percentages by 100, and turn any other score into a "
            "probability first, as logistic regression does."
        )
    return numbers


def as_risk_thresholds(values: Any) -> NDArray[np.float64]:
    """Return one or more probabilities below 1, at which odds exist."""
    given = [values] if np.ndim(values) == 0 else values
    thresholds = as_typed(as_scores(given, "thresholds"))
    is_outside = ~((thresholds >= 0) & (thresholds < 1))
    if is_outside.any() or not len(thresholds):
        got = thresholds[is_outside][0] if len(thresholds) else "none"
        raise InputError(
            f"thresholds must be probabilities from 0 to below 1, such as [0.05, 0.1]; got {got}."
        )
    return thresholds
