"""Rows such as "Mean" or "Total controls" would pass for cases.

One is known by its words, by its lack of an ID, or by its numbers.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from rocdisc._files.cells import Cells, Column, blanks_of
from rocdisc._files.identifiers import DATE, names_an_id, run_on
from rocdisc._files.spelling import NOT_AVAILABLE, as_text, shape_of
from rocdisc._files.sums import rows_that_sum_up

_AVERAGES = "means?|averages?|avg|median|std?[. _]*dev|średnia|mittelwert|moyenne|平均"
_TOTALS = "(?:sub-?|grand )?totals?|sum|suma|razem|summe|合計"
_ANY = f"{_AVERAGES}|{_TOTALS}|min|max|sd"
_GROUPS = {"all", "cases", "controls", "patients"}
_MOST_EXAMINED = 20_000  # rows; a longer table comes from a program, and only its words are checked


def _phrase_with(words: str) -> str:
    """Return the pattern of a short cell, such as "Controls (mean)", that has one of the words."""
    return rf"(?:[^\W_]+[\W_]+){{0,2}}[\W_]*(?:{words})(?:[\W_]+[^\W_]+){{0,3}}[\W_]*"


# "Total", or "Total (n=12)"
_ALONE = re.compile(rf"(?:{_AVERAGES}|{_TOTALS})\W*(?:n\W*[0-9]+\W*)?", re.IGNORECASE)
_SUMMARY = re.compile(rf"{_phrase_with(_AVERAGES)}|{_ALONE.pattern}", re.IGNORECASE)
# Max may be a patient, and "Total gastrectomy" an operation. More must speak against those.
_PERHAPS_SUMMARY = re.compile(_phrase_with(_ANY), re.IGNORECASE)


def may_hold_summaries(texts: pd.Series) -> bool:
    return bool(texts.str.contains(_ANY, case=False).any())


def summary_rows(columns: Mapping[str, Column], is_empty: np.ndarray) -> dict[int, str]:
    """Return the position of each row that looks like a summary, and what shows it."""
    if is_empty.all():
        return {}
    found: dict[int, str] = {}
    suspects: set[int] = set()
    opens_row = np.ones_like(is_empty)
    few = [c.texts for c in columns.values() if isinstance(c, Cells) and len(c.texts) <= 6]
    groups = _GROUPS | {text.casefold() for texts in few for text in texts}
    for column in columns.values():
        if isinstance(column, Cells):
            named, perhaps = _by_words(column, opens_row, is_empty, groups)
            found |= {row: repr(column.texts[column.codes[row]]) for row in named}
            suspects.update(perhaps)
        opens_row = opens_row & blanks_of(column)
    if len(is_empty) <= _MOST_EXAMINED:
        found = dict(_without_an_id(columns, is_empty)) | found
        summing = rows_that_sum_up(list(columns.values()), is_empty, suspects | set(found))
        found = dict.fromkeys(summing, "it has the sum or mean of rows above it") | found
    return dict(sorted(found.items()))


def _by_words(
    cells: Cells, opens_row: np.ndarray, is_empty: np.ndarray, groups: set[str]
) -> tuple[list[int], list[int]]:
    """Return the rows whose words settle it, and those whose words only raise a doubt.

    `opens_row` marks the rows with nothing to the left of this column. `groups` are words for
    what might be summed up, such as the classes.
    """
    if not may_hold_summaries(pd.Series(cells.texts[cells.is_word], dtype=str)):
        return [], []
    n_rows = np.count_nonzero(~is_empty)
    uses = np.bincount(cells.codes)
    # A word that recurs is a class, such as "average", unless the other cells are IDs or numbers.
    others_are_unique = 2 * np.count_nonzero(uses == 1) > n_rows
    is_rare = cells.is_word & ((uses == 1) | others_are_unique | cells.is_number.any())
    is_perhaps = cells.matching(_PERHAPS_SUMMARY, is_rare)[cells.codes]
    is_summary = cells.matching(_SUMMARY, is_rare)[cells.codes]
    is_summary = opens_row & (is_summary | (is_perhaps & _stands_apart(is_empty)))
    for row in np.flatnonzero(is_perhaps)[:200]:  # "Total healthy"
        rest = re.sub(rf"\b({_ANY})\b", "", cells.texts[cells.codes[row]].casefold()).strip(" :()")
        is_summary[row] |= bool(rest) and rest in groups
    if others_are_unique or uses[cells.texts != ""].sum() < n_rows / 3:  # names, or a few remarks
        is_summary |= cells.matching(_ALONE, is_rare)[cells.codes]
    if _are_numbered(cells.texts[cells.codes[~is_perhaps & ~is_empty][:200]].tolist()):
        is_summary |= is_perhaps
    rows = np.flatnonzero(is_summary)
    # If they start the table, or make up most of it, they are names like any others.
    if 2 * len(rows) > n_rows or is_summary[np.argmin(is_empty)]:
        return [], []
    is_short = np.array([len(text.split()) <= 2 for text in cells.texts])[cells.codes]
    return rows.tolist(), np.flatnonzero(is_perhaps & is_short).tolist()


def _are_numbered(texts: list[str]) -> bool:
    """Say whether nearly all cells are one pattern with digits in it, as P001 and P002 are."""
    if len(texts) < 3:
        return False
    [(shape, count)] = Counter(map(shape_of, texts)).most_common(1)
    return "0" in shape and count >= 0.8 * len(texts)


def _stands_apart(is_empty: np.ndarray) -> np.ndarray:
    """Mark the last row, and each that follows an empty one."""
    apart = np.roll(is_empty, 1)
    apart[np.flatnonzero(~is_empty)[-1]] = True
    return apart


def _without_an_id(
    columns: Mapping[str, Column], is_empty: np.ndarray
) -> Iterator[tuple[int, str]]:
    """Yield the few rows that have values, but a gap or a phrase where the table opens with IDs."""
    name, column = next(iter(columns.items()))
    if isinstance(column, Cells):
        texts = column.texts[column.codes]
    elif column.dtype.kind in "if" and not column[~is_empty].hasnans:
        return
    else:
        texts = np.array([as_text(cell) for cell in column.astype(object).fillna("")], dtype=object)
    has_digits = np.array([not _is_a_phrase(text) for text in texts])
    ids = [text for text in texts[has_digits] if text.lower() not in NOT_AVAILABLE]
    is_numbered = 2 * len(ids) > np.count_nonzero(texts != "") and _are_numbered(ids)
    names = texts[texts != ""]
    are_names = not ids and len(set(names)) == len(names) > 5
    if not (names_an_id(name) or are_names or (is_numbered and _are_ids(ids))):
        return
    lacks_id = ~has_digits if is_numbered else texts == ""
    n_others = sum(_has_value(other) for other in list(columns.values())[1:])
    rows = np.flatnonzero(lacks_id & (n_others > 1))
    n_rows = np.count_nonzero(~is_empty)
    if len(rows) <= min(max(4, 0.1 * n_rows), 0.4 * n_rows):
        yield from ((row, f"it has no ID in column {name!r}") for row in rows.tolist())


def _has_value(column: Column) -> np.ndarray:
    if isinstance(column, Cells):
        return (column.is_number | column.is_word)[column.codes]
    return column.notna().to_numpy()


def _is_a_phrase(text: str) -> bool:
    """The digits of "All (n=12)" are a number of cases, and no ID."""
    words = re.sub(r"\b[nN] ?= ?[0-9]+", "", text)
    return not re.search("[0-9]", words) and text.lower() not in NOT_AVAILABLE


def _are_ids(texts: list[str]) -> bool:
    if len(set(texts)) < len(texts) or DATE.fullmatch(texts[0]):
        return False
    if all(text.isdecimal() for text in texts):  # in their order, or they may be measurements
        return len(texts) > 5 and run_on(np.array(texts, dtype=float))
    return texts[0][0].isalpha()
