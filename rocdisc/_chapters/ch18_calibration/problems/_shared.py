"""What several of this chapter's problems use."""

from __future__ import annotations

import numpy as np


def _cases(sizes: list[int], positives: list[int]) -> tuple[np.ndarray, np.ndarray]:
    """Return each case's class, and the number of its group, counted from 0."""
    classes = np.concatenate([np.arange(n) < k for n, k in zip(sizes, positives, strict=True)])
    return classes, np.arange(len(sizes)).repeat(sizes)
