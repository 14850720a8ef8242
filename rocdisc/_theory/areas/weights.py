"""Rows that stand for more or fewer than one case (chapter 19).

    FPF(c) = (weight of the negatives above c) / (weight of all negatives), and TPF(c) likewise

So a pair of rows counts in the area with the product of their weights.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rocdisc._inputs.samples import Direction


def weighted_counts(
    scores: NDArray[Any],
    is_positive: NDArray[np.bool_],
    weights: NDArray[Any],
    direction: Direction,
) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """Return the distinct scores, strictest first, and the running weights fp and tp from 0."""
    order = scores.argsort()
    if direction == "higher":
        order = order[::-1]
    scores, is_positive, weights = scores[order], is_positive[order], weights[order]
    fp, tp = np.zeros((2, len(order) + 1), dtype=weights.dtype)
    np.cumsum(weights * ~is_positive, out=fp[1:])
    np.cumsum(weights * is_positive, out=tp[1:])
    # Tied rows make one step, so keep the totals only where the score changes.
    is_step = np.concatenate([[True], scores[1:] != scores[:-1], [True]])
    if is_step.all():
        return scores, fp, tp
    return scores[is_step[:-1]], fp[is_step], tp[is_step]
