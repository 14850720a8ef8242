"""Find the column names among titles, units and empty rows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise

from rocdisc._errors import InputError
from rocdisc._files.spelling import (
    NO_NUMBER,
    NOT_AVAILABLE,
    Row,
    filled,
    is_unit,
    marks_that_fit,
    shape_of,
)
from rocdisc._inputs.arguments import as_count, listed

ROWS_INSPECTED = 200
Cells = dict[int, str]  # a row's filled cells, by column


@dataclass(frozen=True)
class Header:
    names: list[str]
    start: int  # the position of the first row beneath it
    sample: list[Cells]  # the first rows of data
    note: str
    descriptions: Cells = field(default_factory=dict)  # such as the questions of a survey


class _Top:
    """A file's first rows with any content, by position, and what they show of its columns."""

    def __init__(self, rows: Iterable[Row], skipped: int) -> None:
        with_content = ((k, row) for k, row in enumerate(rows) if k >= skipped and filled(row))
        self.whole = dict(islice(with_content, ROWS_INSPECTED))
        self.rows = {k: filled(row) for k, row in self.whole.items()}
        # Titles are at the top, so the lower half shows what a row of data looks like.
        self.lower_half = list(self.rows.values())[len(self.rows) // 2 :]
        uses = Counter(k for cells in self.lower_half for k in cells)
        numbers = Counter(
            k for cells in self.lower_half for k, text in cells.items() if marks_that_fit(text)
        )
        self.in_use = {k for k, n in uses.items() if 2 * n > len(self.lower_half)}
        self.numeric = {k for k, n in uses.items() if 2 * numbers[k] > n}

    def above_numbers(self, position: int) -> list[str]:
        return [text for k, text in self.rows[position].items() if k in self.numeric]

    def is_complete(self, position: int) -> bool:
        return self.in_use <= self.rows[position].keys()

    def is_nearly_complete(self, position: int) -> bool:
        """A column of row numbers often has no name; in a wide table, a few others may lack one."""
        allowed = len(self.in_use) // 5 + (1 if len(self.in_use) > 2 else 0)
        return len(self.in_use - self.rows[position].keys()) <= allowed

    def has_repeats(self, position: int) -> bool:
        texts = self.above_numbers(position)
        return len(set(texts)) < len(texts)

    def is_units(self, position: int) -> bool:
        texts = [text for text in self.above_numbers(position) if text.lower() not in NO_NUMBER]
        n_units = sum(map(is_unit, texts))
        return 0 < len(texts) <= 3 * n_units and not any(map(marks_that_fit, texts))

    def _resembles_later_rows(self, position: int) -> bool:
        """A class recurs, and an ID such as P001 recurs with other digits."""
        later = [cells for k, cells in self.rows.items() if k > position]
        return any(
            shape_of(text) == shape_of(cells.get(k, ""))
            for k, text in self.rows[position].items()
            for cells in later
            if k not in self.numeric or text == cells.get(k)
        )

    def is_data(self, position: int) -> bool:
        if self.is_units(position):
            return False
        return self._resembles_later_rows(position) or any(
            not text[0].isalpha() or text.lower() in NOT_AVAILABLE
            for text in self.above_numbers(position)
        )

    def is_last_heading(self, position: int) -> bool:
        """Say whether this row has words above the numbers, and the data begin right after it."""
        following = next((k for k in self.rows if k > position), None)
        if following is None or not self.above_numbers(position):
            return False
        return not self.is_data(position) and self.is_data(following)


def find_header(rows: Iterable[Row], stated: int | None) -> Header:
    """Return the header. `stated` is its row, counting from 1, if the user gave one."""
    top = _Top(rows, skipped=0 if stated is None else as_count("header", stated) - 1)
    if described := _described(top, is_stated=stated is not None):
        return described
    if stated is not None:
        return _stated_header(top, stated - 1)
    if len(top.rows) < 2:
        raise InputError("The file has no data: it needs a row of column names, and rows below.")
    if pair := _two_rows(top):
        upper, lower = pair
        return _with_units(top, *pair) if _holds_units(top, *pair) else _joined(top, upper, lower)
    position = _one_row(top)
    _refuse_data(top, position)
    return _header(top, top.rows[position], position, f"The header is row {position + 1}.")


def _described(top: _Top, is_stated: bool) -> Header | None:
    """Find short names above longer descriptions, as survey programs write them.

    Qualtrics adds a third row, in which each cell is a piece of JSON.
    """
    positions = list(top.rows)[:20]
    for upper, lower, third in zip(positions, positions[1:], positions[2:], strict=False):
        names, descriptions = top.rows[upper], top.rows[lower]
        is_json = all(text[0] + text[-1] == "{}" for text in top.rows[third].values())
        is_heading = top.is_last_heading(lower) and not top.is_units(lower)
        if is_json or (is_heading and _describes(names, descriptions)):
            note = f"The header is row {upper + 1}. Row {lower + 1} describes the columns."
            header = _header(top, names, third if is_json else lower, note, upper)
            return replace(header, descriptions=descriptions)
        if is_stated or top.is_data(lower):
            break
    return None


def _describes(names: Cells, descriptions: Cells) -> bool:
    if not 2 < len(set(names.values())) == len(names) or names.keys() != descriptions.keys():
        return False
    short, long = (sum(" " in text for text in row.values()) for row in (names, descriptions))
    return 4 * short <= len(names) < 2 * long


def _stated_header(top: _Top, position: int) -> Header:
    below = next((k for k in top.rows if k > position), None)
    if position not in top.rows or below is None:
        raise InputError(f"Row {position + 1} is empty, or the file has no data below it.")
    if top.is_last_heading(below):
        return _with_units(top, position, below)
    return _header(top, top.rows[position], position, f"The header is row {position + 1}.")


def _two_rows(top: _Top) -> tuple[int, int] | None:
    """Return the rows of a header whose last row cannot name the columns by itself."""
    for upper, lower in islice(pairwise(top.rows), 20):
        if top.is_last_heading(lower):
            is_enough = top.is_complete(lower) and not top.has_repeats(lower)
            between_them = top.rows[upper].keys() | top.rows[lower].keys()
            can_help = len(top.rows[upper]) > 1 and top.in_use <= between_them
            needs_help = top.is_units(lower) or not is_enough
            if needs_help and can_help and not top.is_data(upper):
                return upper, lower
    return None


def _holds_units(top: _Top, upper: int, lower: int) -> bool:
    """Units that we do not know still show themselves, if the row above names every column."""
    lacks_only_row_numbers = top.in_use - top.rows[lower].keys() == {0} <= top.numeric
    upper_is_enough = top.is_complete(upper) and not top.has_repeats(upper)
    lower_is_enough = lacks_only_row_numbers and not top.has_repeats(lower)
    return top.is_units(lower) or (upper_is_enough and not lower_is_enough)


def _with_units(top: _Top, upper: int, lower: int) -> Header:
    # Only what is surely a unit is quoted, in case the row is a patient's after all.
    units = [text for text in dict.fromkeys(top.above_numbers(lower)) if is_unit(text)]
    note = f"The header is row {upper + 1}. Row {lower + 1} is taken as units"
    note += f": {listed(units)}." if units else "."
    return _header(top, top.rows[lower] | top.rows[upper], lower, note, upper)


def _joined(top: _Top, upper: int, lower: int) -> Header:
    """Take the lower name. Where that repeats, put its group's name before it."""
    groups, own = top.rows[upper], top.rows[lower]
    names = groups | own
    for k, name in own.items():
        group = max((column for column in groups if column <= k), default=None)
        if group is not None and list(own.values()).count(name) > 1:
            names[k] = f"{groups[group]} {name}"
    return _header(top, names, lower, f"The header is rows {upper + 1} and {lower + 1}.", upper)


def _one_row(top: _Top) -> int:
    """Return the first row that names the columns in use, passing over any that are only titles."""
    candidates = [k for k in top.rows if top.is_nearly_complete(k)] or list(top.rows)
    header = candidates[0]
    for following in candidates[1:-1] if top.numeric else []:
        is_shorter = len(top.rows[following]) < len(top.rows[header])
        if top.is_data(following) or is_shorter or not top.is_complete(following):
            break
        header = following
    return header


def _refuse_data(top: _Top, position: int) -> None:
    """Names may be numbers, such as years. But then the others are words that do not recur."""
    if not top.numeric or not all(map(marks_that_fit, top.above_numbers(position))):
        return
    words = [(k, text) for k, text in top.rows[position].items() if not marks_that_fit(text)]
    if not words or any(text == cells.get(k) for k, text in words for cells in top.lower_half):
        raise InputError(f"Row {position + 1} looks like data. Put a row of column names above it.")


def _header(top: _Top, names: Cells, last: int, note: str, first: int | None = None) -> Header:
    width = max(len(top.whole[k]) for k in (last, last if first is None else first))
    in_order = [names.get(k, "") for k in range(width)]
    below = [k for k in top.rows if k > last]
    is_one_wider = all(len(top.whole[k]) == width + 1 for k in below)
    if is_one_wider and any(width in top.rows[k] for k in below):
        in_order.insert(0, "")  # R leaves the column of row names out of the header
    return Header(in_order, last + 1, [top.rows[k] for k in below], note)
