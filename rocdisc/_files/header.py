"""Find the header among titles and empty rows, and cut the rows beneath it into columns."""

from __future__ import annotations

from collections import Counter
from itertools import islice
from typing import Any

import numpy as np

from rocdisc._files.cells import as_text, looks_numeric
from rocdisc._files.grid import Row, option

_ROWS_INSPECTED = 200


def _filled(row: Row) -> dict[int, str]:
    return {k: text for k, cell in enumerate(row) if (text := as_text(cell))}


def _header_position(rows: list[Row]) -> int:
    """Return the first row that names the columns in use, passing over any that are only titles."""
    nonempty = ((k, cells) for k, row in enumerate(rows) if (cells := _filled(row)))
    top = dict(islice(nonempty, _ROWS_INSPECTED))
    if len(top) < 2:
        raise ValueError("The file has no data: it needs a row of column names, and rows below.")
    body = list(top.values())[len(top) // 2 :]
    uses = Counter(k for cells in body for k in cells)
    numeric = [k for k, n in uses.items() if 2 * sum(looks_numeric(c.get(k, "")) for c in body) > n]
    wanted = {k for k, n in uses.items() if 2 * n > len(body)}

    def is_full(cells: dict[int, str]) -> bool:
        # A column of row numbers often has no name; in a wide table, a few others may lack one.
        return len(wanted - cells.keys()) <= (len(wanted) > 2) + len(wanted) // 5

    def is_data(position: int) -> bool:
        cells, later = top[position], [c for k, c in top.items() if k > position]
        repeats = any(text == c.get(k) for k, text in cells.items() for c in later)
        return repeats or any(not text[0].isalpha() for k, text in cells.items() if k in numeric)

    candidates = [k for k, cells in top.items() if is_full(cells)] or list(top)
    header = candidates[0]
    for following in candidates[1:-1] if numeric else []:
        if (
            is_data(following)
            or len(top[following]) < len(top[header])
            or not wanted <= top[following].keys()
        ):
            break
        header = following
    if numeric and all(looks_numeric(top[header].get(k, "0")) for k in numeric):
        words = [(k, text) for k, text in top[header].items() if not looks_numeric(text)]
        if not words or any(text == cells.get(k) for k, text in words for cells in body):
            raise ValueError(
                f"Row {header + 1} looks like data. Put a row of column names above it."
            )
    return header


def columns_of(rows: list[Row]) -> tuple[dict[str, Any], np.ndarray, int]:
    """Return each named column's cells, their row numbers in the file, and the header's."""
    header = _header_position(rows)
    names, body = [as_text(cell) for cell in rows[header]], rows[header + 1 :]
    for number, row in enumerate(body, header + 2):
        if len(row) != len(names):
            if _filled(row[len(names) :]):
                raise ValueError(
                    f"Row {number} has {len(row)} cells, but the header in row {header + 1} has "
                    f"{len(names)}. Put quotes around a value that holds the separator, or name "
                    f"the right one with {option('separator')}."
                )
            row[:] = (row + [""] * len(names))[: len(names)]
    cells = np.array(body, dtype=object).reshape(len(body), len(names))

    columns = {}
    for k, name in enumerate(names):
        if name or any(map(as_text, cells[:, k])):
            if (name := name or f"column {k + 1}") in columns:
                raise ValueError(f"Two columns are named {name!r}; rename one of them.")
            columns[name] = cells[:, k]
    return columns, np.arange(len(body)) + header + 2, header + 1
