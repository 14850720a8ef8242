"""The convex hull of ROC points (chapters 8 and 11, Propositions 8.2 and 11.2).

A point is a vertex only if the path turns clockwise there, so that the slopes fall.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rocdisc._theory.areas.joined_points import JoinedPoints


def upper_hull(x: NDArray[Any], y: NDArray[Any]) -> NDArray[np.intp]:
    """Return the positions of the hull's vertices, among points sorted by x and then by y."""
    # Only a point where the curve turns clockwise can be a vertex; most are not.
    is_corner = np.ones(len(x), dtype=bool)
    is_corner[1:-1] = _turns_clockwise((x[:-2], y[:-2]), (x[1:-1], y[1:-1]), (x[2:], y[2:]))
    corners = np.flatnonzero(is_corner)
    points = list(zip(x[corners].tolist(), y[corners].tolist(), strict=True))

    kept: list[int] = []
    for position, point in enumerate(points):
        while len(kept) > 1 and not _turns_clockwise(points[kept[-2]], points[kept[-1]], point):
            kept.pop()
        kept.append(position)
    return corners[kept]


def _turns_clockwise(
    a: tuple[Any, Any], b: tuple[Any, Any], c: tuple[Any, Any]
) -> bool | NDArray[np.bool_]:
    return (b[0] - a[0]) * (c[1] - b[1]) < (b[1] - a[1]) * (c[0] - b[0])


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class RocHull(JoinedPoints):
    """The least concave curve on or above an ROC curve, as returned by ``RocCurve.hull``.

    Attributes
    ----------
    fpr, tpr : ndarray
        The vertices, from (0, 0) to (1, 1). No three lie on a line.
    thresholds : ndarray
        The threshold that reaches each vertex.
    auc : float
        The area under the hull.
    """

    _label = "convex hull"
    thresholds: NDArray[np.float64]

    def __repr__(self) -> str:
        return f"ROC convex hull: AUC {self.auc:.4f}, {len(self.fpr)} vertices"
