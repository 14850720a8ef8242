"""Decide what each column holds, numbers or labels, and record why."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from functools import partial

import numpy as np
import pandas as pd

from rocdisc._files.cells import Cells, Column
from rocdisc._files.declared import Declared, Meanings
from rocdisc._files.header import ROWS_INSPECTED
from rocdisc._files.identifiers import LONG_DIGITS, names_an_id
from rocdisc._files.labels import MOST_SPELLINGS, labels_of
from rocdisc._files.numbers import Conventions, limit_signs, numbers_of, without_codes
from rocdisc._files.options import option
from rocdisc._files.result import Fault, Reading
from rocdisc._files.spelling import NO_RESULT
from rocdisc._files.summaries import may_hold_summaries
from rocdisc._files.ticks import may_be_ticks
from rocdisc._inputs.columns import EXACT_INTEGERS

_UNSTATED_LIMIT = re.compile(r"[<>≤≥]=?\s*[^\W\d_]+")  # such as <LOD


def as_column(
    name: str, cells: pd.Series, first_row: int, meanings: Meanings, censored: str, reading: Reading
) -> Column:
    """A long column of IDs or remarks is plainly text, and is spared a look at every cell."""
    if cells.dtype.kind in "if":
        return cells
    if len(cells) > ROWS_INSPECTED and not meanings and pd.api.types.is_string_dtype(cells):
        top = Cells(name, cells[:ROWS_INSPECTED], first_row, meanings)
        if top.is_word.sum() > MOST_SPELLINGS and not may_hold_summaries(cells):
            reading.not_numbers[name] = top.why_not_numbers()
            stripped = cells.str.strip()
            return stripped.mask(stripped == "").infer_objects()
    column = Cells(name, cells, first_row, meanings)
    if censored == "raise" or not column.is_number.any():
        return column
    unstated = column.texts[column.matching(_UNSTATED_LIMIT, column.is_word)]
    if not len(unstated):
        return column
    fate = "ranked past every value" if censored == "limit" else "treated as missing"
    reading.column_notes[name] = [f"Column {name!r}: values beyond an unstated limit were {fate}."]
    ends = {text: -math.inf if text[0] in "<≤" else math.inf for text in unstated}
    more = ends if censored == "limit" else dict.fromkeys(ends, math.nan)
    return Cells(name, cells, first_row, meanings | more)


def fill(
    reading: Reading,
    columns: Mapping[str, Column],
    is_empty: np.ndarray,
    declared: Declared,
    *,
    decimal: str | None,
    proven: set[str],
    separator: str | None,
    censored: str,
) -> None:
    """Give the reading its table: every column's values, without the empty rows.

    `proven` holds the decimal marks that the file has shown so far.
    """
    texts = {name: column for name, column in columns.items() if isinstance(column, Cells)}
    ticked = {name for name, cells in texts.items() if _may_be_ticks(cells, separator)}
    for name, cells in texts.items():
        if cells.is_numeric and name not in ticked:
            proven = proven | cells.proven_marks
    reading.mark = decimal or ("," if proven == {","} else ".")
    conventions = Conventions(decimal, proven, separator, censored)
    data = {}
    for name, column in columns.items():
        if isinstance(column, Cells):
            are_ticks = name in ticked and reading.mark != ","
            values = understood(column, conventions, reading, are_ticks)
            declared.record(name, column.declared)
            if column.is_numeric:
                reading.spellings[name] = partial(_texts_of, column, values, is_empty)
        elif column.dtype.kind in "if":
            numbers, found = without_codes(column.to_numpy(), declared.of(name), reading.mark)
            values = pd.Series(numbers)
            declared.record(name, found)
        else:
            values = column
        kept = values[~is_empty].reset_index(drop=True) if is_empty.any() else values
        data[name] = _narrowest(kept)
    reading.frame = pd.DataFrame(data, copy=False)
    reading.on_codes = declared.notes()


def _may_be_ticks(cells: Cells, separator: str | None) -> bool:
    is_gap = ~(cells.is_number | cells.is_word)
    return may_be_ticks(cells.texts[~is_gap], separator)


def _texts_of(cells: Cells, values: pd.Series, is_empty: np.ndarray) -> pd.Series:
    texts = cells.texts[cells.codes]
    texts[cells.is_number[cells.codes] & values.isna().to_numpy()] = ""  # a code for missing
    return pd.Series(texts[~is_empty])


def understood(
    cells: Cells, conventions: Conventions, reading: Reading, are_ticks: bool = False
) -> pd.Series:
    """Return a column as numbers if it can be, and otherwise as labels, recording why."""
    name = cells.name
    notes = reading.column_notes.setdefault(name, [])
    fault = None
    if are_ticks:
        cure = f"If these are decimals, set {option('decimal')} to ','."
        what = "what looks like several ticked answers"
        fault = cells.fault(cells.holding(","), what, cure, "decimal")
    elif cells.is_numeric:
        sides = limit_signs(cells)[cells.codes]
        try:
            values, on_numbers = numbers_of(cells, conventions)
        except Fault as error:
            reading.undecided[name] = error
        else:
            if not _are_ids_that_numbers_would_merge(cells, values):
                notes += on_numbers
                if conventions.censored == "limit":
                    reading.measured_range[name] = _range_within_limits(values, sides)
                return pd.Series(values)
            fault = Fault(f"Column {name!r} holds IDs.")
    labels, on_labels = labels_of(cells)
    notes += on_labels
    reading.not_numbers[name] = fault or cells.why_not_numbers()
    if (cells.texts == NO_RESULT).any():
        reading.undecided[name] = reading.not_numbers[name]
    return labels


def _are_ids_that_numbers_would_merge(cells: Cells, values: np.ndarray) -> bool:
    is_typed = cells.is_number & ~cells.is_stored
    if (np.abs(values) >= 1e15).any() and cells.matching(LONG_DIGITS, is_typed).any():
        return True
    if not names_an_id(cells.name):
        return False
    present = ~np.isnan(values)
    return len(set(cells.texts[cells.codes[present]])) > len(np.unique(values[present]))


def _range_within_limits(values: np.ndarray, sides: np.ndarray) -> tuple[float, float]:
    return values[sides < 0].max(initial=-np.inf), values[sides > 0].min(initial=np.inf)


def _narrowest(values: pd.Series) -> pd.Series:
    is_whole = values.dtype.kind == "f" and (values == values.round()).all()
    if is_whole and (values.abs() < EXACT_INTEGERS).all():
        return values.astype(np.int64)
    return values.infer_objects()
