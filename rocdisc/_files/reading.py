"""From a file to a table, with the story of how it was read."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from rocdisc._errors import InputError
from rocdisc._files.cells import Column, blanks_of
from rocdisc._files.columns import as_column, fill
from rocdisc._files.declared import Declared, Given
from rocdisc._files.header import ROWS_INSPECTED, Header, find_header
from rocdisc._files.identifiers import are_padded, names_an_id
from rocdisc._files.in_memory import fill_from_frame
from rocdisc._files.options import choice, option
from rocdisc._files.result import Fault, Reading
from rocdisc._files.source import Source, bytes_of, kind_of
from rocdisc._files.spelling import marks_that_fit
from rocdisc._files.statistical import fill_from_program
from rocdisc._files.summaries import summary_rows
from rocdisc._files.text import DelimitedText, Kinds
from rocdisc._files.ticks import may_be_ticks
from rocdisc._files.workbook import Sheet
from rocdisc._inputs.arguments import check_option, listed


def read(
    source: Source,
    *,
    sheet: str | None = None,
    header: int | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    censored: str = "raise",
    hidden: str = "raise",
    summaries: str = "raise",
    missing: Given = (),
    below: Given = (),
    above: Given = (),
    as_is: Sequence[str] = (),
) -> Reading:
    check_option("censored", censored, ("raise", "limit", "missing"))
    check_option("hidden", hidden, ("raise", "omit", "include"))
    check_option("summaries", summaries, ("raise", "omit", "include"))
    check_option("decimal", decimal or ".", (".", ","))
    codes = {"missing": missing, "below": below, "above": above}
    raw = bytes_of(source)
    path = source if isinstance(source, str | os.PathLike) else getattr(source, "name", "a file")
    reading = Reading(pd.DataFrame(), Path(str(path)).name)
    if (kind := kind_of(raw)) in ("SPSS", "Stata"):
        fill_from_program(reading, raw, kind, codes, decimal, censored, as_is)
        return reading
    grid: Sheet | DelimitedText = (
        Sheet(raw, sheet, hidden) if kind == "workbook" else DelimitedText(raw, separator, encoding)
    )
    del raw

    found = find_header(grid.rows(), header)
    plain, proven = _plain_columns(found, decimal, grid.separator)
    cells = grid.columns(found.start, len(found.names), plain, min(proven or {"."}))
    reading.notes += [*grid.notes, found.note]
    places = _places(found.names, cells, reading)
    reading.other_names = {
        n: found.descriptions[k] for n, k in places.items() if k in found.descriptions
    }
    reading.padded = {
        name for name, k in places.items() if are_padded([r[k] for r in found.sample if k in r])
    }
    declared = Declared(codes, places)
    named = {name: cells[k] for name, k in places.items()}
    columns, is_empty = _cases(named, found.start + 1, declared, censored, summaries, reading)
    fill(
        reading,
        columns,
        is_empty,
        declared,
        decimal=decimal,
        proven=proven,
        separator=grid.separator,
        censored=censored,
    )
    reading.as_is = reading.columns_named(as_is)
    if isinstance(grid, DelimitedText):
        _refuse_moved_cells(grid.doubtful_row, reading)
        for name, k in places.items():
            if cells[k].dtype.kind in "if":
                reading.spellings[name] = partial(
                    _read_again, grid, k, is_empty, reading.frame[name]
                )
    return reading


def read_frame(
    frame: pd.DataFrame,
    *,
    missing: Given = (),
    below: Given = (),
    above: Given = (),
    as_is: Sequence[str] = (),
) -> Reading:
    """Take a table that is already in memory. Only the user's codes change it."""
    frame = frame.rename(columns=str).reset_index(drop=True)
    if frame.columns.has_duplicates:
        raise InputError("Two columns have the same name; rename one of them.")
    reading = Reading(frame)
    fill_from_frame(reading, {"missing": missing, "below": below, "above": above})
    reading.as_is = reading.columns_named(as_is)
    return reading


def _cases(
    named: Mapping[str, pd.Series],
    first_row: int,
    declared: Declared,
    censored: str,
    summaries: str,
    reading: Reading,
) -> tuple[dict[str, Column], np.ndarray]:
    """Return the columns, and which rows are empty, once any summaries are dealt with."""
    columns = {
        name: as_column(name, cells, first_row, declared.of(name), censored, reading)
        for name, cells in named.items()
    }
    is_empty = np.logical_and.reduce([blanks_of(column) for column in columns.values()])
    found = {} if summaries == "include" else summary_rows(columns, is_empty)
    if not found:
        return columns, is_empty
    numbers = [first_row + row for row in found]
    if summaries == "raise":
        others = f" So do the rows {listed(numbers[1:], 20)}." if numbers[1:] else ""
        raise InputError(
            f"Row {numbers[0]} looks like a summary ({next(iter(found.values()))}).{others} Set "
            f"{option('summaries')} to {choice('summaries', 'omit')}, to leave them out, or to "
            f"{choice('summaries', 'include')}, if they are cases.",
            option="summaries",
        )
    reading.notes.append(f"{len(found)} row(s) were left out as summaries: {listed(numbers, 20)}.")
    is_summary = np.isin(np.arange(len(is_empty)), list(found))
    blanked = {
        n: c.mask(is_summary, np.nan if c.dtype.kind in "if" else "") for n, c in named.items()
    }
    return _cases(blanked, first_row, declared, censored, "include", reading)


def _read_again(
    grid: DelimitedText, place: int, is_empty: np.ndarray, values: pd.Series
) -> pd.Series:
    return grid.texts(place)[~is_empty].reset_index(drop=True).mask(values.isna(), "")


def _refuse_moved_cells(row: int | None, reading: Reading) -> None:
    last = reading.frame.columns[-1]
    if row and last not in reading.as_is:
        raise InputError(
            f"Row {row} has too few cells, so its values may be in the wrong columns. Put in the "
            f"empty cell. If short rows lack only their last cells, give {last!r} to "
            f"{option('as_is')}.",
            option="as_is",
        )


def _plain_columns(
    header: Header, decimal: str | None, separator: str | None
) -> tuple[Kinds, set[str]]:
    """In a long text file, return the columns that pandas may read, and their decimal mark.

    Numbers qualify if their first rows show the mark, or if all prove whole and have none.
    """
    if separator is None or len(header.sample) < ROWS_INSPECTED // 2:
        return {}, set()
    needs: dict[int, set[str]] = {}
    for k in range(len(header.names)):
        texts = [cells[k] for cells in header.sample if k in cells]
        if may_be_ticks(texts, separator):
            return {}, set()
        fits = [marks_that_fit(text) for text in texts]
        if names_an_id(header.names[k]) and not all(
            t.isdecimal() and t[0] != "0" for t in texts[1:]
        ):
            continue  # 01 and 1 may be two patients
        if 2 * sum(map(bool, fits)) > len(fits):
            needs[k] = {mark for fitting in fits if len(fitting) == 1 for mark in fitting}
    proven = set().union(*needs.values())
    if len(proven | set(decimal or "")) > 1 or separator in proven:
        return {}, set()
    words = {k: {"string"} for k in range(len(header.names))}
    numbers = {k: {"integer", "floating"} if marks else {"integer"} for k, marks in needs.items()}
    return words | numbers, proven


def _places(names: list[str], columns: list[pd.Series], reading: Reading) -> dict[str, int]:
    """Drop the columns with no name and no content, and give each of the rest a name of its own."""
    uses = Counter(names)
    places = {}
    for k, (name, cells) in enumerate(zip(names, columns, strict=True)):
        if not name and not any(str(cell).strip() for cell in cells):
            continue
        own = f"{name} (column {k + 1})" if name and uses[name] > 1 else name or f"column {k + 1}"
        if name and uses[name] > 1:
            reading.undecided[own] = Fault(f"Two columns are named {name!r}; rename one of them.")
        places[own] = k
    return places
