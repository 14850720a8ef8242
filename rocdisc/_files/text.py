"""Delimited text. Python's csv checks the rows' shape, and pandas reads their cells."""

from __future__ import annotations

import codecs
import csv
import io
import warnings
from collections import Counter
from collections.abc import Iterator
from typing import Any

import chardet
import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from rocdisc._errors import InputError
from rocdisc._files.options import option
from rocdisc._files.short_rows import ShortRows
from rocdisc._files.source import MOST_BYTES
from rocdisc._files.spelling import Row, filled

# By column, what it may hold, in the words of `infer_dtype`.
Kinds = dict[int, set[str]]

_SEPARATORS = ["\t", ";", "|", ","]  # the comma loses a tie, since numbers may hold it too
# Unicode, and the code pages in which Windows saves text.
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030"]
_ENCODINGS += [f"cp{page}" for page in (874, 932, 949, 950, *range(1250, 1258))]
_PANDAS = tuple(map(int, pd.__version__.split(".")[:2]))
_USUAL_GAPS = ["", "NA", "N/A", "NaN", "nan", "null", "NULL"]


class DelimitedText:
    def __init__(self, raw: bytes, separator: str | None, encoding: str | None) -> None:
        self._bytes, encoding = _in_utf8(raw, encoding)
        separator = {"tab": "\t", "\\t": "\t"}.get(separator or "", separator)
        self.separator = separator or _separator_of(self._bytes)
        if len(self.separator) != 1 or self.separator in '"\r\n':
            raise InputError(f"The separator must be one character, or 'tab'; got {separator!r}.")
        self.notes = [f"Read with encoding {encoding!r}, separator {self.separator!r}."]
        self.doubtful_row: int | None = None  # a short one, whose cells may have moved left
        if not self.separator.isascii():  # pandas needs a single byte
            self._bytes = self._bytes.replace(self.separator.encode(), b"\x1f")
            self.separator = "\x1f"

    def _records(self) -> Iterator[tuple[Row, list[bytes]]]:
        """Yield each row with its lines, of which a quoted cell may take several."""
        taken: list[bytes] = []

        def lines() -> Iterator[str]:
            for line in io.BytesIO(self._bytes):
                taken.append(line)
                yield line.decode()

        number = 1
        try:
            for row in csv.reader(lines(), delimiter=self.separator, skipinitialspace=True):
                yield row, taken.copy()
                taken.clear()
                number += 1
        except csv.Error as error:
            raise InputError(f"Row {number} cannot be read ({error}); check its quotes.") from None

    def rows(self) -> Iterator[Row]:
        return (row for row, _ in self._records())

    def columns(self, start: int, width: int, plain: Kinds, mark: str) -> list[pd.Series]:
        """Return the columns from the row `start` on, as text.

        pandas may read a column in `plain` its own quicker way, and as numbers with this decimal
        mark. That stands only if all of the column proves to be of a kind given for it.
        """
        above = zip(range(start), self._records(), strict=False)
        offset = sum(len(line) for _, (_, lines) in above for line in lines)
        is_regular = all(_are_whole_rows(b, self.separator, width) for b in self._blocks(offset))
        widest = width if is_regular else self._check_rows(start, width)

        self._body = offset, widest
        frame = self._parse(plain, mark)
        proved = {k: kinds for k, kinds in plain.items() if _is_plainly(frame[k], kinds)}
        if proved != plain:
            frame = self._parse(proved, mark)
        return [
            frame[k] if frame[k].dtype.kind in "if" else frame[k].fillna("") for k in range(width)
        ]

    def texts(self, column: int) -> pd.Series:
        """Read again, as text, one of the columns that `columns` gave as numbers."""
        return self._parse({}, ".")[column].fillna("").str.strip()

    def _parse(self, plain: Kinds, mark: str) -> pd.DataFrame:
        offset, width = self._body
        file = io.BytesIO(self._bytes)
        file.seek(offset)
        return _parse(file, self.separator, width, plain, mark)

    def _blocks(self, offset: int) -> Iterator[bytes]:
        """Yield whole lines, few enough at a time to stay in the processor's cache."""
        while offset < len(self._bytes):
            end = self._bytes.find(b"\n", offset + 2**18) + 1 or len(self._bytes)
            yield self._bytes[offset:end]
            offset = end

    def _check_rows(self, start: int, width: int) -> int:
        """Refuse a long row or a stray quote, and note short rows. Return the greatest width."""
        widest = width
        short = ShortRows(width)
        for position, (row, lines) in enumerate(self._records()):
            if position < start:
                continue
            short.add(position + 1, row)
            if len(row) != width or len(lines) > 1:
                self._refuse_stray_quote(position + 1, row, lines, width)
                _refuse_long_row(position + 1, row, width)
                widest = max(widest, len(row))
        if short.count:
            self.doubtful_row = short.first_in_doubt()
            self.notes.append(f"{short.count} row(s) end early; their last cells are missing.")
        return widest

    def _refuse_stray_quote(self, number: int, row: Row, lines: list[bytes], width: int) -> None:
        """A note may span lines. But a stray quote makes one cell of what were cells and rows."""
        are_rows = all(line.count(self.separator.encode()) >= width - 1 for line in lines[:4])
        swallows_rows = width > 1 and len(lines) > 1 and are_rows
        swallows_cells = len(row) < width and any(c.startswith(self.separator) for c in row)
        if swallows_rows or swallows_cells:
            raise InputError(
                f"Row {number} opens a quote that swallows what follows it. Close the quote, or "
                "remove it. If it is a ditto mark, write the value out."
            )


def _is_plainly(column: pd.Series, kinds: set[str]) -> bool:
    """A number of 16 digits may be an ID, which must keep them all."""
    is_long = column.dtype.kind in "iuf" and max(column.max(), -float(column.min())) >= 1e15
    return not is_long and infer_dtype(column) in kinds


def _are_whole_rows(lines: bytes, separator: str, width: int) -> bool:
    """Say quickly whether every line is plainly one whole row, or empty."""
    text = np.frombuffer(lines, np.uint8)
    ends = np.flatnonzero(text == ord("\n"))
    starts = np.append(0, ends[:-1] + 1)
    is_whole = np.add.reduceat(text == ord(separator), starts, dtype=np.int32) == width - 1
    if b'"' in lines:
        quotes = np.flatnonzero(text == ord('"'))
        # An opening quote just before a separator may be a ditto mark.
        if (text[quotes[::2] + 1] == ord(separator)).any():
            return False
        is_whole &= quotes.searchsorted(ends) % 2 == 0
    return bool((is_whole | (starts == ends)).all())


def _refuse_long_row(number: int, row: Row, width: int) -> None:
    if filled(row[width:]):
        raise InputError(
            f"Row {number} has {len(row)} cells, but the header has {width}. Name every column, "
            "put quotes around a value that holds the separator, or give the right one with "
            f"{option('separator')}.",
            option="separator",
        )


def _in_utf8(raw: bytes, encoding: str | None) -> tuple[bytes, str]:
    """Return the text with plain line ends, the last included, and the encoding that it had."""
    enough = 10_000 if raw.isascii() else MOST_BYTES  # an accent may come in the last row
    guess = (
        encoding or chardet.detect(raw, max_bytes=enough, include_encodings=_ENCODINGS)["encoding"]
    )
    encoding = guess or "utf-8"
    try:
        text = raw if guess == "ascii" and raw.isascii() else raw.decode(encoding).encode()
    except (LookupError, UnicodeError):
        cure = f", or name its encoding with {option('encoding')}" if guess else ""
        raise InputError(
            f"The file cannot be read as {guess or 'any kind of'} text. "
            f"Save it as CSV or xlsx{cure}.",
            option="encoding" if guess else None,
        ) from None
    text = text.removeprefix(codecs.BOM_UTF8)
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if (place := text.find(b"\0")) >= 0:
        line = text.count(b"\n", 0, place) + 1
        raise InputError(
            f"Line {line} holds a NUL byte, so the file is damaged or is not text. "
            "Export it again as CSV or xlsx."
        )
    return (text if text.endswith(b"\n") else text + b"\n"), encoding


def _separator_of(text: bytes) -> str:
    """Return the separator that cuts the most of the first rows into one number of cells."""
    start = text[:20_000].decode(errors="ignore")
    lines = [line for line in start.splitlines() if line.strip()][:60]

    def rows_alike(separator: str) -> int:
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max(widths.values(), default=0)

    best = max(_SEPARATORS, key=rows_alike)
    return best if rows_alike(best) else ","


def _parse(file: io.BytesIO, separator: str, width: int, plain: Kinds, mark: str) -> pd.DataFrame:
    options: dict[str, Any] = {
        "dtype": {k: str for k in range(width) if k not in plain},
        "na_values": {k: _USUAL_GAPS for k, kinds in plain.items() if "integer" in kinds},
        "keep_default_na": False,
        "decimal": mark,
        "skip_blank_lines": False,  # so that positions stay row numbers
        "skipinitialspace": True,
    }
    if _PANDAS < (3, 1):  # whose default may be off in the last digit
        options["float_precision"] = "round_trip"
    try:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            return pd.read_csv(file, sep=separator, names=range(width), **options)
    except pd.errors.ParserError as error:
        raise InputError(f"The file cannot be read; check its quotes. ({error})") from None
