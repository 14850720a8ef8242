"""Turn a list, an array or a pandas column into a plain one-dimensional array."""

from __future__ import annotations

from numbers import Integral
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from rocdisc._errors import InputError
from rocdisc._inputs.levels import ordered_levels

if TYPE_CHECKING:
    import pandas as pd


EXACT_INTEGERS = 2**53  # past this, a float skips whole numbers


def as_column(values: Any, argument: str) -> NDArray[Any]:
    """Return `values` as a vector, with None wherever a mask hid an entry."""
    if hasattr(values, "mask") and isinstance(values, np.ma.MaskedArray):
        values = np.where(np.ma.getmaskarray(values), np.array(None), values.data)
    try:
        column = np.asarray(values)
    except ValueError:
        raise InputError(
            f"{argument} has rows of unequal length; give one value per row."
        ) from None
    if column.dtype.kind in "US" and not isinstance(values, np.ndarray):
        # numpy would turn a NaN among strings into the label "nan".
        column = np.asarray(values, dtype=object)
    if column.ndim == 2 and column.shape[1] == 1:
        return column[:, 0]
    if column.ndim == 0:
        raise InputError(
            f"{argument} must be a list, array or Series with one value per row; "
            f"got a {type(values).__name__}."
        )
    if column.ndim > 1:
        raise InputError(
            f"{argument} must be one column; got shape {column.shape}. "
            + _which_column(argument, column.shape)
        )
    return column


def as_codes(y_true: Any) -> tuple[NDArray[Any], list[Any]]:
    """Return the labels, and no names; or for pandas text, quicker codes and what they stand for.

    A missing label has the code -1.
    """
    if hasattr(y_true, "factorize") and y_true.dtype.kind in "OU":
        codes, names = y_true.factorize()
        if len(names):
            return codes, names.tolist()
    return as_column(y_true, "y_true"), []


def _which_column(argument: str, shape: tuple[int, ...]) -> str:
    if "score" in argument and shape[1:] == (2,):
        return (
            "If it comes from predict_proba, pass the positive class's column: y_score[:, 1] "
            "for model.classes_[1], or y_score[:, 0] for model.classes_[0]."
        )
    return f"Pass the column that belongs to the positive class, as {argument}[:, k]."


def as_scores(values: Any, argument: str = "y_score") -> NDArray[Any]:
    """Return numbers, NaN where missing. Integers stay integers, so that large ones never tie."""
    if ordered_levels(values):
        codes = np.asarray(getattr(values, "cat", values).codes)
        return np.where(codes < 0, np.nan, codes)
    column = as_column(values, argument)
    if column.dtype.kind in "fiu":
        return _exact(column, values, argument)
    if column.dtype.kind == "b":
        return column.astype(np.int8)
    if column.dtype.kind not in "OUST":
        raise InputError(
            f"{argument} must hold real numbers, not {column.dtype}; convert it first."
        )
    name = getattr(values, "name", None)
    argument += f" (column {name!r})" if isinstance(name, str) else ""
    numbers = [_as_number(x, values, row, argument) for row, x in enumerate(column.tolist())]
    return _exact(np.array(numbers), values, argument)


def _exact(column: NDArray[Any], source: Any, argument: str) -> NDArray[Any]:
    """Refuse huge integers that became floats, as they do beside a missing value."""
    was_float = getattr(getattr(source, "dtype", None), "kind", None) == "f"
    if column.dtype.kind == "f" and not was_float and (abs(column) >= EXACT_INTEGERS).any():
        given = np.asarray(source, dtype=object).flat
        if any(isinstance(x, Integral) and int(x) != float(x) for x in given):
            raise InputError(
                f"{argument} has integers too large to keep apart beside a missing value or a "
                "fraction. Drop those rows first, or subtract the smallest score from all."
            )
    return column


def _as_number(value: Any, source: Any, row: int, argument: str) -> float:
    if _is_missing(value):
        return np.nan
    try:
        return value if isinstance(value, int) and 1 < abs(value) < 2**63 else float(value)
    except (TypeError, ValueError, OverflowError):
        raise InputError(
            f"{argument} must hold numbers, but {describe_row(source, row)} is {value!r}. "
            "Replace it with a number, or with NaN if it is missing. "
            "If these are the labels, swap the arguments: y_true comes first."
        ) from None


def missing_entries(column: NDArray[Any]) -> NDArray[np.bool_]:
    """Mark NaN, None, NA and NaT."""
    if column.dtype.kind == "f":
        return np.isnan(column)
    if column.dtype.kind in "OT":
        entries = column.tolist()
        if any(map(_is_missing, set(entries))):
            return np.array([_is_missing(entry) for entry in entries])
    return np.zeros(len(column), dtype=bool)


def _is_missing(value: Any) -> bool:
    try:
        return value is None or bool(value != value)
    except TypeError:  # pandas.NA has no truth value
        return True


def pandas_index(values: Any) -> pd.Index | None:
    """Return the index of a pandas object, and None for anything else."""
    index = getattr(values, "index", None)
    return index if hasattr(index, "equals") else None


def describe_row(source: Any, row: int) -> str:
    """Name a row so that its owner can find it."""
    index = pandas_index(source)
    label = row if index is None else index[row : row + 1].tolist()[0]
    return f"row {row} (counting from 0" + (")" if label == row else f"; index {label!r})")


def as_stored(number: float, score_type: type) -> float:
    """Return 0.3 as float32 scores hold it, so that a score typed as 0.3 does not exceed it."""
    if score_type not in (np.float16, np.float32) or abs(number) > np.finfo(score_type).max:
        return number
    stored = score_type(number)
    return float(stored) if float(str(stored)) == number else number
