"""The pooled covariance of LDA, and its inverse (chapter 2, route 3).

S = ((N_0 - 1) S_0 + (N_1 - 1) S_1) / (N - 2), and likewise for K classes
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from rocdisc._inputs.matrices import Matrix, scales_and_correlations


def pooled_covariance(groups: Sequence[Matrix]) -> Matrix:
    """Return the covariance within classes, with the divisor N - K."""
    return np.sum([scatter(rows) for rows in groups], axis=0) / sum(len(g) - 1 for g in groups)


def scatter(rows: Matrix) -> Matrix:
    """Return the sums of squares and products about the mean."""
    shifted = rows - rows[0]  # a constant column becomes exactly 0, which its mean may not give
    centred = shifted - shifted.mean(axis=0)
    return centred.T @ centred


def shrunk(covariance: Matrix, variances: Matrix, shrinkage: float) -> Matrix:
    """Move toward a diagonal matrix. Unlike the identity, it follows the columns' units."""
    return (1 - shrinkage) * covariance + shrinkage * np.diag(variances)


def inverse(covariance: Matrix) -> Matrix:
    """Invert by way of the correlations, so that the columns' units cost no accuracy."""
    scales, correlation = scales_and_correlations(covariance)
    return np.linalg.inv(correlation) / scales


def log_determinant(covariance: Matrix) -> float:
    scales, correlation = scales_and_correlations(covariance)
    return np.linalg.slogdet(correlation)[1] + np.log(np.diag(scales)).sum()
