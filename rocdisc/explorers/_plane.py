"""Pieces for explorers that show two features in a plane."""

from __future__ import annotations

from typing import Any

import numpy as np
from contourpy import contour_generator

from rocdisc._maths.linear import LinearRule
from rocdisc.widgets import Axis, Line, Plot, Points, Region
from rocdisc.widgets._panels import LayerFunction
from rocdisc.widgets._shapes import with_gaps

_TURN = np.linspace(0, 2 * np.pi, 61)


class Plane:
    """A square window on the plane, with a grid on which to evaluate rules."""

    def __init__(self, centre: tuple[float, float], reach: float, size: int = 61) -> None:
        self.x, self.y = (middle + np.linspace(-reach, reach, size) for middle in centre)
        self.rows = np.stack(np.meshgrid(self.x, self.y), axis=-1).reshape(-1, 2)

    def plot(self, *layers: LayerFunction, title: str) -> Plot:
        x, y = Axis("x₁", self.x[0], self.x[-1]), Axis("x₂", self.y[0], self.y[-1])
        return Plot(*layers, x=x, y=y, title=title, square=True)

    def region(self, heights: np.ndarray, **style: Any) -> Region:
        """Shade where the heights, one for each of `rows`, are above 0."""
        return Region(self.x, self.y, heights.reshape(len(self.y), -1), **style)

    def boundary(self, heights: np.ndarray, **style: Any) -> Line:
        """Trace where the heights are 0."""
        contours = contour_generator(self.x, self.y, heights.reshape(len(self.y), -1))
        pieces: Any = contours.lines(0.0)
        return Line(*with_gaps(pieces), **style)


def straight_boundary(rule: LinearRule, **style: Any) -> Line:
    """Draw coef @ x = threshold, far past the edges of any window."""
    length = np.linalg.norm(rule.coef)
    normal = rule.coef / length
    x, y = (normal * rule.threshold / length + np.outer([-30, 30], [-normal[1], normal[0]])).T
    return Line(x, y, **style)


def ellipses(mean: Any, covariance: Any, label: int) -> list[Any]:
    """Show a normal class by its mean, and its contours at one and two standard deviations."""
    ring = np.linalg.cholesky(covariance) @ [np.cos(_TURN), np.sin(_TURN)]
    x, y = np.hstack([ring, [[np.nan]] * 2, 2 * ring]) + np.reshape(mean, (2, 1))
    color = f"class{label}"
    return [
        Line(x, y, color=color, width=1.5, label=f"class {label}"),
        Points(mean[0], mean[1], color=color, radius=3),
    ]
