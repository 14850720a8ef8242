"""Check what says how much a row counts, and which rows belong together."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rocdisc._errors import InputError
from rocdisc._inputs.columns import as_column, as_scores, describe_row, missing_entries

# Past these totals, the number of pairs no longer fits in an integer, or in a float.
MOST_COUNTED = 2 * 10**9
_WEIGHT_RANGE = (1e-100, 1e100)


def _not_negative(values: Any, argument: str) -> NDArray[np.float64]:
    numbers = as_scores(values, argument).astype(float)
    if (is_wrong := (numbers < 0) | np.isinf(numbers)).any():
        row = int(is_wrong.argmax())
        raise InputError(
            f"{argument} has {numbers[row]:g} in {describe_row(values, row)}. It says how many "
            "cases a row stands for, so it must be finite and not negative."
        )
    return numbers


def as_weights(values: Any, argument: str = "sample_weight") -> NDArray[np.float64]:
    """Return finite numbers that are not negative, and NaN where one is missing."""
    weights = _not_negative(values, argument)
    largest = np.fmax.reduce(weights, initial=0)
    if largest and not _WEIGHT_RANGE[0] < largest < _WEIGHT_RANGE[1]:
        raise InputError("The weights are too small or too large. Divide all by the largest.")
    return weights


def as_counts(values: Any, argument: str = "counts") -> NDArray[np.float64]:
    """Return whole numbers that are not negative, and NaN where one is missing."""
    counts = _not_negative(values, argument)
    cure = "If these are sampling weights, give them as sample_weight=."
    if (is_broken := counts % 1 > 0).any():
        row = int(is_broken.argmax())
        raise InputError(
            f"{argument} has {counts[row]} in {describe_row(values, row)}, and a count of "
            f"repeated rows is a whole number. {cure}"
        )
    if np.nansum(counts) > MOST_COUNTED:
        raise InputError(f"{argument} may add up to {MOST_COUNTED:,} at most. {cure}")
    return counts


def are_counts(weights: NDArray[Any] | None) -> bool:
    """Once checked, counts are held as integers and sampling weights as floats."""
    return weights is None or weights.dtype.kind == "i"


def as_groups(values: Any, argument: str = "groups") -> NDArray[np.float64]:
    """Return a number for each row's group, and NaN where it is missing."""
    column = as_column(values, argument)
    if column.dtype.kind == "O":  # names of mixed kinds cannot be sorted
        numbers: dict[Any, int] = {}
        codes = np.array([numbers.setdefault(name, len(numbers)) for name in column.tolist()])
    else:
        codes = np.unique(column, return_inverse=True)[1]
    return np.where(missing_entries(column), np.nan, codes)


def design_of(weights: NDArray[Any] | None, groups: NDArray[Any] | None) -> str | None:
    """Say how the rows differ from independent cases, if they do."""
    weighted = None if are_counts(weights) else "sampling weights"
    grouped = None if groups is None else "grouped rows"
    return " and ".join(filter(None, [weighted, grouped])) or None
