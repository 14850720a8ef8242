"""What several of this chapter's problems use."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

import rocdisc as rd


def _posterior_curve(negatives: ArrayLike, positives: ArrayLike) -> rd.RocCurve:
    """Return the curve of the posterior, given each class's counts. The Bayes rule is on it."""
    n0, n1 = np.asarray(negatives), np.asarray(positives)
    r = n1 / (n0 + n1)
    return rd.RocCurve.from_samples(np.repeat(r, n0), np.repeat(r, n1))
