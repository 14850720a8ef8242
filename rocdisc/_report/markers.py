"""Which columns can serve as markers, and why each of the others cannot."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

import pandas as pd

from rocdisc._errors import InputError
from rocdisc._files.identifiers import (
    are_long_codes,
    are_rising,
    are_serial,
    names_a_person,
    names_an_id,
    whole_numbers,
)
from rocdisc._files.options import option
from rocdisc._files.result import Fault, Reading
from rocdisc._files.spelling import NO_NUMBER, as_text, typed_number
from rocdisc._inputs.arguments import listed
from rocdisc._inputs.columns import as_scores
from rocdisc._inputs.levels import levels_of

# Numbers that would say who a patient is, whatever their length.
_PERSONAL = re.compile(
    r"(.*[\W_])?(zip|post(al)?|phone|ssn|dob)([\W_]?(code|number))?|.*(latitude|longitude)",
    re.IGNORECASE,
)


def why_not_offered(reading: Reading, name: str) -> str | None:
    """Say why a column is not taken as a marker unless it is named; None if it is taken.

    The reason goes into the report, so it never quotes a cell.
    """
    column = reading.frame[name]
    unless_named = f"To use it, name it with {option('markers')}."
    if name not in reading.undecided and (sign := _sign_of_an_id(reading, name)):
        return f"Column {name!r} {sign}." + (
            f" {unless_named}" if column.dtype.kind in "iuf" else ""
        )
    if fault := _fault(reading, name):
        return fault.reason
    kind = pd.api.types.infer_dtype(column)
    if kind in ("integer", "floating", "mixed-integer-float", "decimal", "boolean"):
        return None
    if levels_of(column) or reading.value_labels.get(name):
        return f"Column {name!r} holds labelled levels. {unless_named}"
    if "date" in kind or "time" in kind:
        return f"Column {name!r} holds dates or times."
    return f"Column {name!r} holds labels. If they have an order, give it with {option('order')}."


def _sign_of_an_id(reading: Reading, name: str) -> str | None:
    column = reading.frame[name]
    numbers = whole_numbers(column)
    # "Index" may well be a measurement, if it has decimals. "Patient ID" never is.
    is_measured = column.dtype.kind == "f" and numbers is None and name[-2:].casefold() != "id"
    if _PERSONAL.fullmatch(name) or names_a_person(name) or (names_an_id(name) and not is_measured):
        return "is named like an ID"
    if numbers is None:
        return None
    # A table that opens with ever larger numbers is in the order of its IDs.
    opens_table = name == reading.frame.columns[0] and reading.frame.shape[1] > 2
    if are_serial(numbers) or (opens_table and are_rising(numbers)):
        return "counts the rows"
    if name in reading.padded:
        return "holds numbers that begin with 0, like IDs"
    return "holds long numbers, like IDs" if are_long_codes(numbers) else None


def _is_yes_or_no(column: pd.Series) -> bool:
    return pd.api.types.infer_dtype(column) == "boolean"


def _fault(reading: Reading, name: str) -> Fault | None:
    if name in reading.undecided:
        return reading.undecided[name]
    return None if _is_yes_or_no(reading.frame[name]) else reading.not_numbers.get(name)


def marker(reading: Reading, name: str, order: Sequence[Any] | None) -> pd.Series:
    """Return a column as numbers, or as levels in their order."""
    column = reading.frame[name]
    if order is not None:
        return _in_order(reading.as_typed(name), [as_text(level) for level in order])
    if fault := _fault(reading, name):
        raise fault
    if _is_yes_or_no(column):
        return column.astype("boolean")
    if reading.value_labels.get(name) and isinstance(column.dtype, pd.CategoricalDtype):
        return column.cat.as_ordered()
    if levels_of(column):
        return column
    return pd.Series(as_scores(column, "A marker"), index=column.index, name=name)


def _in_order(column: pd.Series, levels: list[str]) -> pd.Series:
    by_spelling = {level.casefold(): level for level in levels}
    if not 1 < len(by_spelling) == len(levels):
        raise InputError(
            f"The order of {column.name!r} needs two or more different levels, lowest first."
        )
    by_value = {typed_number(level): level for level in levels if typed_number(level) is not None}
    found = {
        cell: by_spelling.get(as_text(cell).casefold()) or by_value.get(typed_number(as_text(cell)))
        for cell in column.dropna().unique()
    }
    unknown = [as_text(c) for c, level in found.items() if not level]
    if unknown := [text for text in unknown if text.lower() not in NO_NUMBER]:
        raise InputError(
            f"Column {column.name!r} has {listed(unknown)}, which its order does not list. "
            f"Add each to {option('order')}, or declare it missing with {option('missing')}.",
            option="order",
        )
    return column.astype(object).map(found).astype(pd.CategoricalDtype(levels, ordered=True))
