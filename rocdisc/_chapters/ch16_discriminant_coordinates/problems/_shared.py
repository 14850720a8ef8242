"""What several of this chapter's problems use."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

import rocdisc as rd


def _matrix(entries: np.ndarray) -> str:
    rows = [" & ".join(f"{entry + 0:g}" for entry in row) for row in entries]
    return r"\begin{pmatrix} " + r" \\ ".join(rows) + r" \end{pmatrix}"


def _fitted(means: ArrayLike, covariance: ArrayLike, shrinkage: float = 0) -> rd.GaussianBayes:
    """Return LDA, fitted to classes of four cases with these means and this pooled covariance."""
    root = np.linalg.cholesky(np.asarray(covariance)).T
    residuals = np.sqrt(1.5) * np.vstack([root, -root])
    cases = np.vstack([mean + residuals for mean in np.asarray(means)])
    return rd.GaussianBayes(shrinkage=shrinkage).fit(cases, np.arange(len(cases)) // 4)
