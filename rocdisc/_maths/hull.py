"""The upper convex hull of ROC points, and the area under a polygonal curve."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rocdisc._maths.arguments import as_fractions
from rocdisc._maths.results import float_or_array

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# 1 - 0.9 falls just short of 0.1, and should still reach the step at 1/10.
ROUNDING_SLACK = 4 * np.finfo(float).eps


def polygon_area(false: NDArray[Any], true: NDArray[Any]) -> float:
    """Return the area under the joined points, as a share of the whole square.

    With counts of false and true positives the sum is exact, and only the division rounds.
    """
    twice_trapezoids = np.dot(np.diff(false), true[1:] + true[:-1])
    return twice_trapezoids.item() / (2 * false[-1].item() * true[-1].item())


def segment_at(fpr: NDArray[Any], t: Any) -> tuple[Any, Any]:
    """Return the point at which t's segment starts, and how far along the segment t lies."""
    left = (fpr.searchsorted(t + ROUNDING_SLACK, side="right") - 1).clip(max=len(fpr) - 2)
    width = fpr[left + 1] - fpr[left]
    share = np.divide(t - fpr[left], width, out=np.ones(np.shape(t)), where=width > 0)
    return left, share.clip(0)


def height_at(fpr: NDArray[Any], tpr: NDArray[Any], t: Any) -> Any:
    """Return the height of the joined points at t; where they rise vertically, the top."""
    left, share = segment_at(fpr, t)
    return (1 - share) * tpr[left] + share * tpr[left + 1]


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
class JoinedPoints:
    """A curve whose segments are reached by tossing a coin between their two ends."""

    _label: ClassVar[str]
    fpr: NDArray[np.float64]
    tpr: NDArray[np.float64]
    auc: float

    def __call__(self, t: ArrayLike) -> Any:
        """Return the curve's height at the false positive fraction t."""
        return float_or_array(height_at(self.fpr, self.tpr, as_fractions(t)))

    def plot(self, ax: Axes | None = None, **options: Any) -> Axes:
        """Draw the curve, dashed if it is a hull. The options are those of `RocCurve.plot`."""
        from rocdisc._plotting import plot_roc

        if self._label == "convex hull" and "ls" not in options:
            options.setdefault("linestyle", "--")
        return plot_roc(self.fpr, self.tpr, self._label, self.auc, ax, **options)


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
