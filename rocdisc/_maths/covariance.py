"""Estimate covariance matrices, and say which columns are to blame when one has no inverse."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float64]

# An eigenvalue of a correlation matrix below this is rounding error.
_SINGULAR = 1e-12


def scatter(rows: Matrix) -> Matrix:
    """Return the sums of squares and products about the mean."""
    shifted = rows - rows[0]  # a constant column becomes exactly 0, which its mean may not give
    centred = shifted - shifted.mean(axis=0)
    return centred.T @ centred


def pooled_covariance(groups: Sequence[Matrix]) -> Matrix:
    """Return the covariance within classes, with the divisor n - K."""
    return np.sum([scatter(rows) for rows in groups], axis=0) / sum(len(g) - 1 for g in groups)


def shrunk(covariance: Matrix, variances: Matrix, shrinkage: float) -> Matrix:
    """Move toward a diagonal matrix. Unlike the identity, it follows the columns' units."""
    return (1 - shrinkage) * covariance + shrinkage * np.diag(variances)


def _split(covariance: Matrix) -> tuple[Matrix, Matrix]:
    """Return the products of standard deviations, and the correlation matrix."""
    scales = np.outer(*[np.sqrt(np.diag(covariance))] * 2)
    return scales, covariance / scales


def inverse(covariance: Matrix) -> Matrix:
    """Invert by way of the correlations, so that the columns' units cost no accuracy."""
    scales, correlation = _split(covariance)
    return np.linalg.inv(correlation) / scales


def log_determinant(covariance: Matrix) -> float:
    scales, correlation = _split(covariance)
    return np.linalg.slogdet(correlation)[1] + np.log(np.diag(scales)).sum()


def dependent_columns(covariance: Matrix) -> NDArray[np.intp]:
    """Return columns of which some combination has no positive variance; empty if none has."""
    if len(constant := np.flatnonzero(np.diag(covariance) <= 0)):
        return constant[:1]
    values, vectors = np.linalg.eigh(_split(covariance)[1])
    return np.flatnonzero((abs(vectors[:, 0]) > 1e-6) & (values[0] < _SINGULAR))


def as_vector(argument: str, values: Any, size: int | None = None) -> Matrix:
    """Return finite numbers, one for each feature."""
    vector = np.atleast_1d(_finite(argument, values))
    if vector.ndim != 1 or len(vector) != (size or max(1, len(vector))):
        raise ValueError(
            f"{argument} must be a vector of {size or 'one or more'} numbers, one for each "
            f"feature; got shape {vector.shape}."
        )
    return vector


def as_covariance(argument: str, values: Any, size: int) -> Matrix:
    """Return a symmetric, positive definite matrix."""
    matrix = np.atleast_2d(_finite(argument, values))
    if matrix.shape != (size, size):
        raise ValueError(
            f"{argument} must be {size} by {size}, to match the means; got shape {matrix.shape}."
        )
    sd = np.sqrt(abs(np.diag(matrix)))
    if len(unequal := np.argwhere(abs(matrix - matrix.T) > 1e-9 * np.outer(sd, sd))):
        i, j = unequal[0]
        raise ValueError(
            f"{argument} is not symmetric: [{i}, {j}] is {matrix[i, j]:g} and [{j}, {i}] is "
            f"{matrix[j, i]:g}. Give both the same covariance."
        )
    if len(columns := dependent_columns(matrix)):
        raise ValueError(
            f"{argument} is not positive definite: column(s) {', '.join(map(str, columns))} give "
            "a variance of 0 or less, alone or combined. Check that the variances are positive "
            "and the correlations possible, or drop a redundant feature."
        )
    return (matrix + matrix.T) / 2


def _finite(argument: str, values: Any) -> Matrix:
    try:
        array = np.array(values, dtype=float)
    except (TypeError, ValueError):
        raise ValueError(f"{argument} must hold numbers, in rows of equal length.") from None
    if not np.isfinite(array).all():
        raise ValueError(f"{argument} holds NaN or infinity; give finite numbers.")
    return array
