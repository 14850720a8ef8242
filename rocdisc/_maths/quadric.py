"""The log ratio of two normal densities, which is a quadratic function (chapters 1 and 2)."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from rocdisc._maths.covariance import Matrix, inverse, log_determinant

_ROUNDING = 1e-10
_N_RAYS = 2**15


@dataclass(frozen=True, eq=False)
class Quadric:
    """z'Az + b'z + c with z = x - centre. A centre near the data keeps the terms small."""

    centre: Matrix
    quadratic: Matrix
    linear: Matrix
    constant: float

    def __call__(self, x: Matrix) -> Any:
        z = x - self.centre
        return ((z @ self.quadratic + self.linear) * z).sum(axis=-1) + self.constant

    def about(self, centre: Matrix) -> Quadric:
        """Write the same function about another centre."""
        slope = self.linear + 2 * self.quadratic @ (centre - self.centre)
        return Quadric(centre, self.quadratic, slope, float(self(centre)))

    def standardised(self, mean: Matrix, covariance: Matrix) -> Quadric:
        """Write it in coordinates in which N(mean, covariance) is standard normal."""
        moved, root = self.about(mean), np.linalg.cholesky(covariance)
        return Quadric(
            0 * mean, root.T @ self.quadratic @ root, moved.linear @ root, moved.constant
        )

    def shape(self) -> str:
        """Name the set on which the function is 0, for a standardised quadric."""
        curvatures, axes = np.linalg.eigh(self.quadratic)
        slopes, curved = self.linear @ axes, abs(curvatures) > _ROUNDING
        in_plane, has_slope = len(slopes) == 2, (abs(slopes[~curved]) > _ROUNDING).any()
        if not curved.any():
            if has_slope:
                return "line" if in_plane else "hyperplane"
            return "empty" if abs(self.constant) > _ROUNDING else "everything"
        if has_slope:
            return "parabola" if in_plane else "quadric"
        extreme = self.constant - (slopes[curved] ** 2 / (4 * curvatures[curved])).sum()
        if (curvatures[curved] * extreme > 0).all() and abs(extreme) > _ROUNDING:
            return "empty"
        if not in_plane:
            return "quadric"
        if curvatures[curved].min() < 0 < curvatures[curved].max():
            return "hyperbola" if abs(extreme) > _ROUNDING else "two crossing lines"
        if abs(extreme) <= _ROUNDING:
            return "point" if curved.all() else "line"
        return "ellipse" if curved.all() else "two parallel lines"

    def share_positive(self) -> float:
        """Return P(function > 0) for a standard normal point in the plane.

        Along a ray the function is a parabola in the radius, and P(radius > s) = exp(-s^2 / 2).
        """
        angles = (np.arange(_N_RAYS) + 0.5) * (2 * np.pi / _N_RAYS)
        rays = np.column_stack([np.cos(angles), np.sin(angles)])
        a, b, c = ((rays @ self.quadratic) * rays).sum(axis=1), rays @ self.linear, self.constant
        with np.errstate(divide="ignore", invalid="ignore"):
            q = -(b + np.copysign(np.sqrt(b**2 - 4 * a * c), b)) / 2
            roots = np.nan_to_num([q / a, c / q]).clip(0, 40)
        edges = np.sort([0 * a, *roots, 0 * a + 40], axis=0)
        middles = (edges[1:] + edges[:-1]) / 2
        masses = -np.diff(np.exp(-(edges**2) / 2), axis=0)
        return float(masses[(a * middles + b) * middles + c > 0].sum() / _N_RAYS)


def normal_log_ratio(
    mu0: Matrix, cov0: Matrix, mu1: Matrix, cov1: Matrix, offset: float = 0
) -> Quadric:
    """Return log f1(x) - log f0(x) + offset. With equal covariances, it is exactly linear."""
    precision1, delta = inverse(cov1), mu1 - mu0
    constant = log_determinant(cov0) - log_determinant(cov1) - delta @ precision1 @ delta
    return Quadric(
        mu0, (inverse(cov0) - precision1) / 2, precision1 @ delta, float(constant / 2 + offset)
    )
