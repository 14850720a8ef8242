"""How many of the other class each score beats: the fast path of `auc` (chapter 5).

A curve gets the same area from `hull.polygon_area`. The paired test and the bootstrap have fast
paths of their own, and the tests hold all four to a count of pairs.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

_FEW = 1024
_BLOCK = 2**14


def twice_wins(scores: NDArray[Any], others: NDArray[Any]) -> NDArray[np.intp]:
    """Count for each score 2 for every other below it, and 1 for every tie. Both are sorted.

    The first line is the definition. The rest gives the same numbers sooner.
    """
    if len(scores) <= _FEW:
        return others.searchsorted(scores, "left") + others.searchsorted(scores, "right")
    is_new = scores[1:] != scores[:-1]
    if np.count_nonzero(is_new) < len(scores) // 2:  # with heavy ties, count once for each value
        starts = np.append(0, np.flatnonzero(is_new) + 1)
        return twice_wins(scores[starts], others).repeat(np.diff(starts, append=len(scores)))
    wins = np.empty(len(scores), dtype=np.intp)
    for start in range(0, len(scores), _BLOCK):  # a block stays in the processor's cache
        block = scores[start : start + _BLOCK]
        first, last = others.searchsorted(block[0]), others.searchsorted(block[-1], "right")
        wins[start : start + _BLOCK] = 2 * first + _by_merging(block, others[first:last])
    return wins


def _by_merging(scores: NDArray[Any], others: NDArray[Any]) -> Any:
    """A score's place among both classes, less its place in its own, counts the others below."""
    if not len(others):
        return 0
    order = np.concatenate([scores, others]).argsort(kind="stable")  # two sorted runs: one pass
    below = np.flatnonzero(order < len(scores)) - np.arange(len(scores))
    wins, tied = 2 * below, np.flatnonzero(others.take(below, mode="clip") == scores)
    wins[tied] = below[tied] + others.searchsorted(scores[tied], "right")
    return wins
