"""What several of this chapter's problems use."""

from __future__ import annotations

import numpy as np

import rocdisc as rd


def _area(negatives: list[int], positives: list[int]) -> float:
    """Return the area for groups of tied cases with these sizes, from the highest score down."""
    scores = -np.arange(len(negatives))
    return rd.RocCurve.from_samples(scores.repeat(negatives), scores.repeat(positives)).auc
