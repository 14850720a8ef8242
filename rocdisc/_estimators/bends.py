"""Other scales for the columns of a logistic model (chapter 19).

If the log odds are linear in log x but the base holds x, any marker related to x mends that shape,
and seems to add value. So the base is given the chance to mend it first.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri
from scipy.stats import rankdata, skew

from rocdisc._inputs.matrices import Matrix


def unbounded(column: NDArray[Any]) -> Matrix | None:
    """Return the log odds of a risk, even in per cent, or the log of another positive number."""
    x = column.astype(float)
    if x.min() < 0 or len(np.unique(x)) < 3:
        return None
    certainty = next((top for top in (1, 100) if x.max() <= top), None)
    return _log(x) if certainty is None else _log(x) - _log(certainty - x)


def _log(x: Matrix) -> Matrix:
    """A 0 may have been rounded, and counts as half the least value above it."""
    return np.log(np.maximum(x, x[x > 0].min() / 2))


def straightened(column: NDArray[Any]) -> Matrix | None:
    """Return a much skewed marker on its unbounded scale. The classes have no say in this."""
    if (other := unbounded(column)) is None:
        return None
    lean = abs(skew(column.astype(float)))
    is_skewed = lean > (1 if column.max() <= 1 else 2)
    return other if is_skewed and abs(skew(other)) < lean / 2 else None


def bends_of(column: NDArray[Any]) -> Iterator[Matrix]:
    """Yield functions of a column which, with it, can follow most smooth shapes."""
    if len(np.unique(column)) < 3:
        return
    if (other := unbounded(column)) is not None:
        yield from (other, _log(column.astype(float)))
    # These are the same on every increasing scale.
    z = ndtri((rankdata(column) - 0.5) / len(column))
    yield from (z, z**2, z**3)


def nearest_bends(bends: list[Matrix], base: Matrix, marker: Matrix, most: int) -> list[Matrix]:
    """Choose, one at a time, the bends that the marker could best stand in for."""
    chosen: list[Matrix] = []
    if not bends:
        return chosen
    table = np.column_stack(bends)
    rest = table - base @ np.linalg.lstsq(base, table)[0]  # what the base cannot yet follow
    while len(chosen) < most:
        lengths = np.linalg.norm(rest, axis=0)
        is_new = lengths > 1e-6 * np.linalg.norm(table, axis=0)
        if not is_new.any():
            break
        units = rest[:, is_new] / lengths[is_new]
        best = units[:, np.linalg.norm(marker.T @ units, axis=0).argmax()]
        chosen.append(best)
        rest = rest - np.outer(best, best @ rest)
    return chosen
