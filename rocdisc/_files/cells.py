"""A column's distinct cells, each sorted into a number, a gap, a limit or a word."""

from __future__ import annotations

import math
import re
from collections import Counter
from typing import TypeAlias

import numpy as np
import pandas as pd

from rocdisc._files.declared import Meanings
from rocdisc._files.identifiers import DATE
from rocdisc._files.options import option
from rocdisc._files.result import Fault
from rocdisc._files.spelling import (
    LIMIT,
    NO_NUMBER,
    NO_RESULT,
    NUMBER,
    OTHER_MARK,
    as_text,
    marks_that_fit,
)

_STARTS_A_NUMBER = set("0123456789+-−.,iI")


class Cells:
    """Each mask here has one entry for each distinct cell, and `codes` maps the rows to those."""

    def __init__(self, name: str, cells: pd.Series, first_row: int, meanings: Meanings) -> None:
        self.name = name
        self.first_row = first_row
        if cells.dtype == object and isinstance(next((c for c in cells if c != ""), ""), bool):
            cells = cells.astype(str)  # or True would equal 1
        self.codes, found = pd.factorize(cells)
        distinct = found.to_numpy(dtype=object)
        self.texts = np.array(list(map(as_text, distinct)), dtype=object)
        self.meanings = meanings
        self.declared: Counter[str] = Counter()  # how many rows have each of the user's codes
        for code, meaning in meanings.items():
            if math.isnan(meaning):
                self.remove(self.texts == code, code)
        # A workbook's own numbers are not spelt in any convention.
        self.is_stored = np.array([type(cell) in (int, float) for cell in distinct], dtype=bool)
        self.is_stored &= self.texts != ""
        self.fits = self._fits()
        self.is_number = self.is_stored | self.fits["."] | self.fits[","]
        self.beyond = {code: self._spelt(code) for code, m in meanings.items() if math.isinf(m)}
        is_beyond = np.logical_or.reduce([np.zeros_like(self.is_number), *self.beyond.values()])
        self.is_limit = self._limits() & ~is_beyond
        self.is_word = ~(self.is_number | self.is_limit | is_beyond | self._gaps())

    def remove(self, chosen: np.ndarray, code: str) -> None:
        self.declared[code] += self.count(chosen)
        self.texts[chosen] = ""

    def _spelt(self, word: str) -> np.ndarray:
        """Return the cells that are this word, in any case, if it stands among numbers."""
        is_word = ~self.is_number & self.is_number.any()
        return self.matching(re.compile(re.escape(word), re.IGNORECASE), is_word)

    def _fits(self) -> dict[str, np.ndarray]:
        """Return for each decimal mark the cells that are numbers with it."""
        likely = np.array([text[:1] in _STARTS_A_NUMBER for text in self.texts], dtype=bool)
        likely &= ~self.is_stored
        return {mark: self.matching(pattern, likely) for mark, pattern in NUMBER.items()}

    def _limits(self) -> np.ndarray:
        found = np.zeros(len(self.texts), dtype=bool)
        for k in np.flatnonzero(~self.is_number) if self.is_number.any() else []:
            limit = LIMIT.match(self.texts[k])
            found[k] = bool(limit and marks_that_fit(self.texts[k][limit.end() :]))
        return found

    def _gaps(self) -> np.ndarray:
        # Among three or more numbers "None" is a gap. Beside one or two it may be a class.
        words = NO_NUMBER | {"none"} if self.is_number.sum() > 2 else NO_NUMBER
        return np.array([text.lower() in words for text in self.texts], dtype=bool)

    def matching(self, pattern: re.Pattern[str], among: np.ndarray) -> np.ndarray:
        found = np.zeros(len(self.texts), dtype=bool)
        found[among] = [bool(pattern.fullmatch(text)) for text in self.texts[among]]
        return found

    def holding(self, character: str) -> np.ndarray:
        return np.array([character in text for text in self.texts], dtype=bool)

    def needing(self, mark: str) -> np.ndarray:
        """Return the cells that are numbers with this decimal mark, and not with the other."""
        return self.fits[mark] & ~self.fits[OTHER_MARK[mark]]

    def count(self, chosen: np.ndarray) -> int:
        return int(np.count_nonzero(chosen[self.codes]))

    def first_row_of(self, chosen: np.ndarray) -> int:
        return self.first_row + int(chosen[self.codes].argmax())

    def first(self, chosen: np.ndarray) -> str:
        """Return words such as "'<0.5' in row 4"."""
        row = self.first_row_of(chosen)
        return f"{self.texts[self.codes[row - self.first_row]]!r} in row {row}"

    def fault(self, chosen: np.ndarray, what: str, cure: str, key: str | None = None) -> Fault:
        """Say that the first of these cells is `what`, such as "a date"."""
        return Fault(
            f"Column {self.name!r} has {self.first(chosen)}, {what}. {cure}",
            f"In row {self.first_row_of(chosen)}, column {self.name!r} has {what}. {cure}",
            option=key,
        )

    @property
    def is_blank(self) -> np.ndarray:
        """One entry for each row."""
        return (self.texts == "")[self.codes]

    @property
    def is_numeric(self) -> bool:
        return bool(self.is_number.any() and not self.is_word.any())

    @property
    def proven_marks(self) -> set[str]:
        return {mark for mark in OTHER_MARK if self.needing(mark).any()}

    def why_not_numbers(self) -> Fault:
        """Say why this column cannot serve as a marker."""
        if not self.is_word.any():
            return Fault(f"Column {self.name!r} has no numbers.")
        if (is_uncalculated := self.is_word & (self.texts == NO_RESULT)).any():
            return Fault(
                f"In row {self.first_row_of(is_uncalculated)}, column {self.name!r} has a formula "
                "with no saved result. Open the file in a spreadsheet, and save it again."
            )
        first = self.texts[self.is_word][0]
        if DATE.fullmatch(first):
            cure = "If it was a number, give the cell the format General, and check its value."
            is_stray = 2 * self.count(self.is_number) > self.count(self.is_word)
            if is_stray:
                return self.fault(self.is_word, "a date or a time", cure)
            return Fault(f"Column {self.name!r} holds dates or times.")
        if self.is_number.any():
            cure = (
                "If it means too little or too much to measure, rank it below every value with "
                f"{option('below')}, or above every value with {option('above')}. If nothing was "
                f"measured, declare it with {option('missing')}. Otherwise correct it."
            )
        elif first[0].isdigit():
            cure = f"Take any unit out of the cells, or rank them with {option('order')}."
        else:
            cure = f"If its words have an order, give it with {option('order')}."
        key = "below" if self.is_number.any() else "order"
        return self.fault(self.is_word, "text that is not a number", cure, key)


# Text still to be understood, or numbers and names that need no thought.
Column: TypeAlias = Cells | pd.Series


def blanks_of(column: Column) -> np.ndarray:
    return column.is_blank if isinstance(column, Cells) else column.isna().to_numpy()
