"""The upper convex hull of ROC points, and the area under a polygonal curve."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def polygon_area(false: NDArray[Any], true: NDArray[Any]) -> float:
    """Return the area under the joined points, as a share of the whole square.

    With counts of false and true positives the sum is exact, and only the division rounds.
    """
    twice_trapezoids = np.dot(np.diff(false), true[1:] + true[:-1])
    return twice_trapezoids.item() / (2 * false[-1].item() * true[-1].item())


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


def _turns_clockwise(a: tuple[Any, Any], b: tuple[Any, Any], c: tuple[Any, Any]) -> Any:
    return (b[0] - a[0]) * (c[1] - b[1]) < (b[1] - a[1]) * (c[0] - b[0])


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class RocHull:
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

    fpr: NDArray[np.float64]
    tpr: NDArray[np.float64]
    thresholds: NDArray[np.float64]
    auc: float

    def plot(self, ax: Axes | None = None, **options: Any) -> Axes:
        """Draw the hull, dashed. The options are those of `RocCurve.plot`."""
        from rocdisc._plotting import plot_roc

        if "ls" not in options:
            options.setdefault("linestyle", "--")
        return plot_roc(self.fpr, self.tpr, "convex hull", self.auc, ax, **options)

    def __repr__(self) -> str:
        return f"ROC convex hull: AUC {self.auc:.4f}, {len(self.fpr)} vertices"
