"""Which columns can serve as markers, and why each of the others cannot."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

import pandas as pd

from rocdisc._files.reading import Reading
from rocdisc._files.spelling import (
    NO_NUMBER,
    as_text,
    option,
    typed_number,
)
from rocdisc._inputs.arguments import listed
from rocdisc._inputs.columns import as_scores
from rocdisc._inputs.levels import levels_of

_PERSON = "subject|subj|usubj|patient|pat|pt|participant|person|case|record|hospital"
# In "exhaled NO", the capitals make it nitric oxide.
_IDENTIFIER = re.compile(
    r"(?!.*[a-z].*NO$)(?i:(.*[ _.])?(id|nr|no|lp)\.?|index|mrn|pid|column 1|unnamed: 0"
    rf"|subject|patient|participant|case|({_PERSON})[ _]?(id|name|number|num|code|#))"
    r"|.*[a-z](ID|Id|No)"
)


def is_named_like_an_id(column: pd.Series) -> bool:
    is_key = column.dtype.kind != "f" or (column.dropna() % 1 == 0).all()
    return is_key and bool(_IDENTIFIER.fullmatch(column.name))


def why_not_offered(reading: Reading, name: str) -> str | None:
    """Say why a column is not taken as a marker unless it is named; None if it is taken."""
    column = reading.frame[name]
    unless_named = f"To use it, name it with {option('markers')}."
    if is_named_like_an_id(column):
        return f"Column {name!r} is named like an ID. {unless_named}"
    if len(column) > 20 and column.dtype.kind == "i" and (column.diff().iloc[1:] == 1).all():
        return f"Column {name!r} counts the rows. {unless_named}"
    if fault := _fault(reading, name):
        return fault
    kind = pd.api.types.infer_dtype(column)
    if kind in ("integer", "floating", "mixed-integer-float", "decimal", "boolean"):
        return None
    if levels_of(column):
        return f"Column {name!r} holds labelled levels. {unless_named}"
    if "date" in kind or "time" in kind:
        return f"Column {name!r} holds dates or times."
    return f"Column {name!r} holds labels. If they have an order, give it with {option('order')}."


def _is_yes_or_no(column: pd.Series) -> bool:
    return pd.api.types.infer_dtype(column) == "boolean"


def _fault(reading: Reading, name: str) -> str | None:
    if name in reading.undecided:
        return reading.undecided[name]
    return None if _is_yes_or_no(reading.frame[name]) else reading.not_numbers.get(name)


def marker(reading: Reading, name: str, order: Sequence[Any] | None) -> pd.Series:
    """Return a column as numbers, or as levels in their order."""
    column = reading.frame[name]
    if order is not None:
        return _in_order(reading.as_typed.get(name, column), [as_text(level) for level in order])
    if fault := _fault(reading, name):
        raise ValueError(fault)
    if _is_yes_or_no(column):
        return column.astype("boolean")
    if levels_of(column):
        return column
    return pd.Series(as_scores(column, "A marker"), index=column.index, name=name)


def _in_order(column: pd.Series, levels: list[str]) -> pd.Series:
    by_spelling = {level.casefold(): level for level in levels}
    if not 1 < len(by_spelling) == len(levels):
        raise ValueError(
            f"The order of {column.name!r} needs two or more different levels, lowest first."
        )
    by_value = {typed_number(level): level for level in levels if typed_number(level) is not None}
    found = {
        cell: by_spelling.get(as_text(cell).casefold()) or by_value.get(typed_number(as_text(cell)))
        for cell in column.dropna().unique()
    }
    unknown = [as_text(c) for c, level in found.items() if not level]
    if unknown := [text for text in unknown if text.lower() not in NO_NUMBER]:
        raise ValueError(
            f"Column {column.name!r} has {listed(unknown)}, which its order does not list. "
            f"Add each to {option('order')}, or declare it missing with {option('missing')}."
        )
    return column.astype(object).map(found).astype(pd.CategoricalDtype(levels, ordered=True))
