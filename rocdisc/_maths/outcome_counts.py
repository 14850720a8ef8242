"""Estimates of each outcome's likelihood ratio from a sample (chapter 13)."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import log_expit

from rocdisc._maths.covariance import Matrix

# The logarithm that stands for x/0. It is beyond any ratio of real counts.
NEAR_INFINITE = 50.0
_STRENGTHS = [np.inf, *(2.0 ** np.arange(12, -2, -1))]


def keys_of(bits: NDArray[np.bool_]) -> NDArray[Any]:
    """Pack each row into one sortable value: an integer if it fits, and otherwise bytes."""
    width = -(-bits.shape[1] // 64) * 8
    packed = np.zeros((len(bits), width), dtype=np.uint8)
    packed[:, : -(-bits.shape[1] // 8)] = np.packbits(bits, axis=1)
    return packed.view(np.uint64 if width == 8 else f"S{width}").ravel()


def bits_of(keys: NDArray[Any], n: int) -> NDArray[np.uint8]:
    """Undo `keys_of`."""
    return np.unpackbits(keys.view(np.uint8).reshape(len(keys), keys.itemsize), axis=1, count=n)


class OutcomeCounts:
    """How often each outcome that was seen occurred in class 0 and in class 1."""

    def __init__(self, keys: NDArray[Any], classes: NDArray[Any]) -> None:
        self.keys, which = np.unique(keys, return_inverse=True)
        self.counts = np.bincount(2 * which + classes, minlength=2 * len(self.keys)).reshape(-1, 2)

    def of(self, keys: NDArray[Any]) -> NDArray[Any]:
        """Return both counts for each key; 0 and 0 for an outcome never seen."""
        nearest = self.keys.searchsorted(keys).clip(max=len(self.keys) - 1)
        return self.counts[nearest] * (self.keys[nearest] == keys)[:, None]


def counted_log_ratio(counts: NDArray[Any], totals: NDArray[Any]) -> Matrix:
    """Return the paper's estimate: x/0 is near infinite, 0/x near zero, and 0/0 is 1."""
    with np.errstate(divide="ignore", invalid="ignore"):
        logs = np.log((counts[:, 1] * totals[0]) / (counts[:, 0] * totals[1]))
    return np.nan_to_num(logs, nan=0, posinf=NEAR_INFINITE, neginf=-NEAR_INFINITE)


def independent_log_ratios(ones: NDArray[Any], totals: NDArray[Any]) -> Matrix:
    """Return each classifier's log ratio for the output 0 (first row) and 1 (second row).

    ``ones[k, j]`` counts the rows of class k on which classifier j said 1. An empty cell counts
    as half a row, so that no classifier can overrule all the others.
    """
    cells = np.stack([totals[:, None] - ones, ones])
    shares = np.maximum(cells, 0.5) / totals[:, None]
    return np.log(shares[:, 1] / shares[:, 0]) * cells.any(axis=1)


def shrunk_log_odds(counts: NDArray[Any], smooth_log_odds: Matrix, strength: float) -> Matrix:
    """Return the log odds of (n1 + m q) / (n + m): m imagined rows that follow the smooth q."""
    if strength == np.inf:
        return smooth_log_odds
    imagined = np.log(strength) + log_expit(np.outer(smooth_log_odds, [-1, 1]))
    with np.errstate(divide="ignore"):
        negative, positive = np.logaddexp(np.log(counts), imagined).T
    return positive - negative


def best_strength(counts: NDArray[Any], smooth_log_odds: Matrix) -> float:
    """Choose m by leaving each row out of its outcome's counts in turn, and predicting it."""

    def log_likelihood(strength: float) -> float:
        total = 0.0
        for label, sign in enumerate((-1, 1)):
            others = (counts - np.eye(2)[label]).clip(0)
            total += counts[:, label] @ log_expit(
                sign * shrunk_log_odds(others, smooth_log_odds, strength)
            )
        return total

    return float(max(_STRENGTHS, key=log_likelihood))
