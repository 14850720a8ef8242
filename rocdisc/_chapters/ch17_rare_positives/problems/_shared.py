"""What several of this chapter's problems use."""

from __future__ import annotations

import numpy as np

import rocdisc as rd


def _curve_of_counts(negatives: list[int], positives: list[int]) -> rd.RocCurve:
    """Return the curve of the scores 0, 1, 2, ..., given how many cases have each."""
    scores = np.arange(len(negatives))
    return rd.RocCurve.from_samples(scores.repeat(negatives), scores.repeat(positives))
