"""The area under a sample's curve, in the two ways that agree (chapter 5, Proposition 5.1).

    by pairs:       AUC = U / (N0 N1),  U = sum of I(X1i > X0j) + I(X1i = X0j) / 2
    by trapezoids:  AUC = sum of (step to the right) * (mean of the two heights)

Both count in halves, so that the sums are whole numbers and only the last division rounds.
"""

from __future__ import annotations

import sys
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rocdisc._errors import InputError
from rocdisc._inputs.arguments import check_option
from rocdisc._inputs.samples import Direction, NanPolicy, complete_rows, two_samples
from rocdisc._inputs.scorers import check_scorer
from rocdisc._theory.areas.weights import weighted_counts

_FEW = 1024
_BLOCK = 2**14


def twice_wins(scores: NDArray[Any], others: NDArray[Any]) -> NDArray[np.intp]:
    """Count for each score 2 for every other below it, and 1 for every tie. Both are sorted."""
    n_below = others.searchsorted(scores, "left")
    n_below_or_tied = others.searchsorted(scores, "right")
    return n_below + n_below_or_tied


def twice_trapezoids(widths: NDArray[Any], heights: NDArray[Any]) -> NDArray[Any]:
    """Return twice the area under joined points. Each row of the arguments is one curve."""
    return np.vecdot(widths, heights[..., :-1] + heights[..., 1:])


def polygon_area(false: NDArray[Any], true: NDArray[Any]) -> float:
    """Return the area under running counts, or fractions, as a share of the whole square."""
    widths = np.diff(false)
    below = twice_trapezoids(widths, true).item()
    if true.dtype.kind == "f":  # so that rounding never takes a perfect area off 1
        return below / (below + twice_trapezoids(widths, true[-1] - true).item())
    return below / (2 * false[-1].item() * true[-1].item())


def auc(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    positive: Any = None,
    direction: Direction = "higher",
    nan_policy: NanPolicy = "raise",
    counts: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    pos_label: Any = None,
) -> float:
    """Return the area under the ROC curve of a sample.

    It is the share of (positive, negative) pairs in which the positive has the higher score,
    a tie counting one half: Mann and Whitney's U / (N0 N1).

    Parameters
    ----------
    y_true : array_like
        Each row's class. There must be exactly two.
    y_score : array_like
        Each row's score.
    positive, direction, nan_policy, counts, sample_weight
        As for `roc`.
    pos_label : optional
        scikit-learn's name for `positive`. For its ``scoring=``, use `scorer`.

    Returns
    -------
    float
        From 0 to 1.

    See Also
    --------
    roc : The whole curve, with its intervals and cutoffs.
    multiclass_auc : An area for three or more classes.

    References
    ----------
    - Bamber (1975), *Journal of Mathematical Psychology* 12, 387–415.
    - Hanley and McNeil (1982), *Radiology* 143, 29–36.

    Examples
    --------
    >>> auc(["ill", "ill", "well", "well"], [3, 5, 1, 4], positive="ill")
    0.75
    """
    check_scorer(sys._getframe(1), positive, pos_label)
    if pos_label is not None:
        if positive not in (None, pos_label):
            raise InputError("positive and pos_label mean the same, but differ; give only one.")
        positive = pos_label
    if counts is not None or sample_weight is not None:
        check_option("direction", direction, ("higher", "lower"))
        rows = complete_rows(
            y_true, {"y_score": y_score}, positive, nan_policy, sample_weight, counts=counts
        )
        assert rows.weights is not None
        _, fp, tp = weighted_counts(rows.scores[0], rows.is_positive, rows.weights, direction)
        return polygon_area(fp, tp)
    samples = two_samples(y_true, y_score, positive, direction, nan_policy)
    twice_u = int(quick_twice_wins(samples.positives, samples.negatives).sum())
    twice_pairs = 2 * len(samples.negatives) * len(samples.positives)
    return (twice_u if direction == "higher" else twice_pairs - twice_u) / twice_pairs


def quick_twice_wins(scores: NDArray[Any], others: NDArray[Any]) -> NDArray[np.intp]:
    """Return what `twice_wins` does, sooner for long samples."""
    if len(scores) <= _FEW:
        return twice_wins(scores, others)
    is_new = scores[1:] != scores[:-1]
    if np.count_nonzero(is_new) < len(scores) // 2:  # with heavy ties, count once for each value
        starts = np.append(0, np.flatnonzero(is_new) + 1)
        sizes = np.diff(starts, append=len(scores))
        return quick_twice_wins(scores[starts], others).repeat(sizes)
    wins = np.empty(len(scores), dtype=np.intp)
    for start in range(0, len(scores), _BLOCK):  # a block stays in the processor's cache
        block = scores[start : start + _BLOCK]
        first, last = others.searchsorted(block[0]), others.searchsorted(block[-1], "right")
        wins[start : start + _BLOCK] = 2 * first + _by_merging(block, others[first:last])
    return wins


def _by_merging(scores: NDArray[Any], others: NDArray[Any]) -> NDArray[np.intp]:
    """A score's place among both classes, less its place in its own, counts the others below."""
    if not len(others):
        return np.zeros(len(scores), dtype=np.intp)
    order = np.concatenate([scores, others]).argsort(kind="stable")  # two sorted runs: one pass
    below = np.flatnonzero(order < len(scores)) - np.arange(len(scores))
    wins = 2 * below
    tied = np.flatnonzero(others.take(below, mode="clip") == scores)
    wins[tied] = below[tied] + others.searchsorted(scores[tied], "right")
    return wins
