"""The stratified bootstrap (chapter 8).

    Draw N0 negatives and N1 positives from the sample, with replacement, and compute again.

A resample has the same scores as its sample, so it is only a new count at each distinct score,
and needs no sorting. The arguments fp and tp are a curve's running counts.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rocdisc._theory.areas.area import twice_trapezoids

Counts = NDArray[np.int64]

_BATCH_ENTRIES = 2**16  # small enough to stay in the processor's cache


def resampled_areas(fp: Counts, tp: Counts, n_resamples: int, rng: Any) -> NDArray[np.float64]:
    """Return each resample's area."""
    # A straight run of steps up, or of steps right, acts as one level.
    is_corner = np.ones(len(fp), dtype=bool)
    is_corner[1:-1] = (fp[:-2] != fp[2:]) & (tp[:-2] != tp[2:])
    areas = np.empty(n_resamples)
    done = 0
    for negatives, positives in _resampled_counts(fp[is_corner], tp[is_corner], n_resamples, rng):
        twice_u = twice_trapezoids(negatives[:, 1:], positives.cumsum(axis=1))
        areas[done : done + len(twice_u)] = twice_u / (2 * fp[-1] * tp[-1])
        done += len(twice_u)
    return areas


def resampled_curves(fp: Counts, tp: Counts, n_resamples: int, rng: Any) -> Iterator[list[Counts]]:
    """Yield batches of the running counts at the same thresholds, one row for each resample."""
    for counts in _resampled_counts(fp, tp, n_resamples, rng):
        yield [rows.cumsum(axis=1) for rows in counts]


def _resampled_counts(fp: Counts, tp: Counts, n_resamples: int, rng: Any) -> Iterator[list[Counts]]:
    rng = np.random.default_rng(rng)
    batch = max(1, _BATCH_ENTRIES // int(min(fp[-1] + tp[-1], 16 * len(fp))))
    classes = [_Resampler(running, batch, rng) for running in (fp, tp)]
    for done in range(0, n_resamples, batch):
        yield [resampler.counts(min(batch, n_resamples - done)) for resampler in classes]


class _Resampler:
    """Draws the rows of one class with replacement, and counts them by level of the score."""

    def __init__(self, running: Counts, batch: int, rng: np.random.Generator) -> None:
        self._sizes = np.diff(running, prepend=0)
        self._n = int(running[-1])
        self._rng = rng
        self._offsets = len(running) * np.arange(batch)[:, None]

    @cached_property
    def _level_of_row(self) -> Counts:
        return np.repeat(np.arange(len(self._sizes)), self._sizes)

    def counts(self, batch: int) -> Counts:
        n_levels = len(self._sizes)
        if self._n > 16 * n_levels:  # with heavy ties, drawing the counts themselves is quicker
            return self._rng.multinomial(self._n, self._sizes / self._n, size=batch)
        levels = self._level_of_row.take(self._rng.integers(self._n, size=(batch, self._n)))
        levels += self._offsets[:batch]
        return np.bincount(levels.ravel(), minlength=batch * n_levels).reshape(batch, n_levels)
