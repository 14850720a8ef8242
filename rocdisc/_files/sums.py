"""Rows whose numbers are the sums or the means of other rows, whatever they are called."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
import pandas as pd

from rocdisc._files.cells import Cells, Column
from rocdisc._files.spelling import typed_number

_MOST_COLUMNS = 12
_MOST_BLOCKS = 20
_FOOT = 4  # the last rows of a table, which may hold a mean and a total for each of two classes


def rows_that_sum_up(columns: list[Column], is_empty: np.ndarray, suspects: set[int]) -> list[int]:
    """Look at the ends of the table's blocks, and at `suspects`, against which less is needed."""
    measures, classes = _measures_and_classes(columns[:_MOST_COLUMNS])
    if not measures:
        return []
    numbers = np.column_stack(measures)
    is_case = ~is_empty
    found = []
    for row in sorted(_ends_of_blocks(classes, is_empty).union(sorted(suspects)[:200])):
        blocks = _blocks_above(row, classes, is_case)
        if any(_sums_up(numbers[row], numbers[block], row in suspects) for block in blocks):
            found.append(row)
            is_case[row] = False
    return found


def _measures_and_classes(columns: list[Column]) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """Return the columns with many different numbers, and the codes of those with few values."""
    measures, classes = [], []
    for column in columns:
        codes = column.codes if isinstance(column, Cells) else pd.factorize(column)[0]
        if len(np.unique(codes)) <= 4:
            classes.append(codes)
        elif isinstance(column, Cells) and column.is_numeric:
            measures.append(np.array(list(map(typed_number, column.texts)), dtype=float)[codes])
        elif not isinstance(column, Cells) and column.dtype.kind in "if":
            measures.append(column.to_numpy(dtype=float))
    return [np.where(np.abs(m) < 1e100, m, np.nan) for m in measures], classes


def _ends_of_blocks(classes: list[np.ndarray], is_empty: np.ndarray) -> set[int]:
    rows = np.flatnonzero(~is_empty)
    ends = set(rows[-_FOOT:].tolist())
    for breaks in [np.diff(rows) > 1, *(np.diff(codes[rows]) != 0 for codes in classes)]:
        if breaks.sum() <= _MOST_BLOCKS:
            ends.update(rows[:-1][breaks].tolist(), rows[1:][breaks].tolist())
    return ends


def _blocks_above(row: int, classes: list[np.ndarray], is_case: np.ndarray) -> Iterator[np.ndarray]:
    """Yield all the cases above a row, the last unbroken run of them, and those of its class."""
    above = np.flatnonzero(is_case[:row])
    yield above
    yield np.split(above, np.flatnonzero(np.diff(above) > 1) + 1)[-1]
    for codes in classes:
        yield above[codes[above] == codes[row]]


def _sums_up(row: np.ndarray, block: np.ndarray, is_suspect: bool) -> bool:
    """Say whether most of a row's numbers are a block's sums or means, and not by chance."""
    n_tried = n_matched = 0
    chance = 1.0
    for value, column in zip(row.tolist(), block.T, strict=True):
        column = column[~np.isnan(column)]
        if np.isnan(value) or len(column) < (3 if is_suspect else 5) or not np.ptp(column):
            continue
        n_tried += 1
        if (by_chance := _chance_of_match(value, column)) is not None:
            n_matched += 1
            chance *= by_chance
    # One column may be an ID or a date, which nobody adds up.
    are_most = 2 * n_matched > n_tried or n_matched == n_tried - 1 > 0
    return are_most and chance < (0.3 if is_suspect else 1e-5)


def _chance_of_match(value: float, column: np.ndarray) -> float | None:
    """Return roughly how likely a true case is to match so well, or None if this does not."""
    own_digits, their_digits = _decimals(np.array([value])), _decimals(column)
    last_place = 10.0 ** -max(own_digits, their_digits)
    if abs(value - column.sum()) <= last_place / 2 and column.min() >= 0:
        return 0 if value > 3 * column.max() else 0.01
    if abs(value - column.mean()) > last_place / 2 * (1 + 1e-9):
        return None
    if own_digits > their_digits + 1 and len(column) >= 5:  # no case was measured so finely
        return 0
    return min(1, max(last_place / np.ptp(column), np.mean(column == value)))


def _decimals(values: np.ndarray) -> int:
    return next((d for d in range(9) if np.allclose(values.round(d), values, 1e-13, 0)), 9)
