"""`argsort` for millions of scores, where numpy's own spends its time waiting for memory."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

_FITS_THE_CACHE = 2**21


def ascending_order(scores: NDArray[Any]) -> NDArray[np.intp]:
    """Return the rows from the lowest score to the highest. Tied rows come in any order."""
    if len(scores) < _FITS_THE_CACHE or scores.dtype != np.float64:
        return scores.argsort()
    return _by_packed_keys(scores)


def _by_packed_keys(scores: NDArray[np.float64]) -> NDArray[np.intp]:
    """Write each row's number over the last bits of its score, so that a plain sort carries it."""
    bits = scores.view(np.int64)
    keys = bits ^ ((bits >> 63) & (2**63 - 1))  # as integers, negative floats would sort backwards
    row_bits = 2 ** len(keys).bit_length() - 1
    keys &= ~row_bits
    keys |= np.arange(len(keys))
    keys.sort()
    rows = keys & row_bits
    # Only scores that differ in those last bits are still out of order, so this sort is quick.
    return rows.take(scores.take(rows).argsort(kind="stable"))
