"""Chapter 7: combining features."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np

from rocdisc._maths.binormal import Binormal
from rocdisc._maths.linear import NormalClasses, NormalLinearRule
from rocdisc.explorers import _scenes
from rocdisc.explorers._common import FRACTIONS, PERCENTS, normal_density, roc_plot
from rocdisc.explorers._plane import Plane, ellipses, straight_boundary
from rocdisc.widgets import (
    Axis,
    Card,
    Explorer,
    Line,
    Plot,
    Points,
    Readout,
    Slider,
    Table,
    Toggle,
)

_CLASSES = NormalClasses(
    mu0=[0, 0], cov0=[[1, 0.3], [0.3, 2]], mu1=[2, 1], cov1=[[3, -0.8], [-0.8, 1]]
)
_PLANE = Plane((1, 0.5), 4.8)


def _classes() -> list[Any]:
    return ellipses(_CLASSES.mu0, _CLASSES.cov0, 0) + ellipses(_CLASSES.mu1, _CLASSES.cov1, 1)


def _unit(degrees: float) -> np.ndarray:
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def _degrees(coef: np.ndarray) -> float:
    return float(np.degrees(np.arctan2(coef[1], coef[0])))


def rotating_direction() -> Explorer:
    """Property 7: turn the direction of projection, and watch the area under the curve."""
    angles, best = range(-180, 181, 2), _CLASSES.admissible_rule()

    def curve(angle: float) -> Binormal:
        return _CLASSES.curve(_unit(angle))

    def direction(angle: float) -> list[Line]:
        a = _unit(angle)
        x, y = np.transpose([_CLASSES.mu1, a * (a @ _CLASSES.mu1)])
        return [
            Line([-20 * a[0], 20 * a[0]], [-20 * a[1], 20 * a[1]], color="muted", width=1),
            Line(x, y, color="class1", dashed=True, width=1),
            Line([0, 3.5 * a[0]], [0, 3.5 * a[1]], arrow=True),
        ]

    def projections(angle: float) -> list[Line]:
        model = curve(angle)
        return [
            Line(*normal_density(model.mu0, model.sigma0), color="class0"),
            Line(*normal_density(model.mu1, model.sigma1), color="class1"),
        ]

    def areas() -> Line:
        return Line(angles, [curve(angle).auc for angle in angles])

    def point(angle: float) -> Points:
        return Points(angle, curve(angle).auc, radius=5)

    def answer_in_plane(reveal: bool) -> Line | None:
        x, y = 3.5 * _unit(_degrees(best.coef))
        return Line([0, x], [0, y], color="green", arrow=True) if reveal else None

    def answer_on_curve(reveal: bool) -> Points | None:
        style: Any = {"color": "green", "hollow": True, "radius": 8, "label": "Property 7"}
        return Points(_degrees(best.coef), best.auc, **style) if reveal else None

    def numbers(angle: float) -> list[Readout]:
        model = curve(angle)
        return [
            Readout("Gap between the means", f"{model.mu1 - model.mu0:z.3f}"),
            Readout("Standard deviations", f"{model.sigma0:.3f}, {model.sigma1:.3f}"),
            Readout("AUC", f"{model.auc:.4f}"),
        ]

    return Explorer(
        "Turn the direction",
        controls=[
            Slider("angle", "Angle in degrees", angles, start=0),
            Toggle("reveal", "Show Property 7's direction"),
        ],
        panels=[
            _PLANE.plot(_classes, direction, answer_in_plane, title="Two features"),
            Plot(
                projections,
                title="Their projection",
                x=Axis("a′x", -6, 6),
                y=Axis("Density", 0, 0.5, ticks=()),
            ),
            Plot(
                areas,
                answer_on_curve,
                point,
                title="Its area",
                x=Axis("Angle", -180, 180, ticks=range(-180, 181, 90)),
                y=Axis("AUC", 0, 1),
                drag="angle",
            ),
            Card(numbers),
        ],
        caption="The arrow is the direction a. Each class casts a shadow on its line, and "
        "the middle plot shows the two shadows.",
        scenes=_scenes.ROTATING_DIRECTION,
    )


def linear_envelope() -> Explorer:
    """Property 8: the curve of the best direction, under the envelope of all linear rules."""
    best = _CLASSES.admissible_rule()
    # The slider stops exactly on Property 8's point, to the three decimals that it shows.
    fractions = np.sort([*PERCENTS[:80], round(best.fpr, 3)])

    @cache
    def rules(t: float) -> tuple[NormalLinearRule, NormalLinearRule]:
        fixed = _CLASSES.rule(best.coef, best.curve.threshold(t))
        return fixed, _CLASSES.best_rule_at(t)

    def boundaries(t: float) -> list[Line]:
        fixed, free = rules(t)
        return [straight_boundary(free, color="green", width=4), straight_boundary(fixed)]

    def all_directions(show_all: bool) -> list[Line]:
        curves = [_CLASSES.curve(_unit(angle)) for angle in range(-30, 121, 10) if show_all]
        return [Line(FRACTIONS, c(FRACTIONS), color="muted", width=1, opacity=0.5) for c in curves]

    def curves() -> list[Any]:
        envelope = _CLASSES.envelope(FRACTIONS)
        return [
            Line(FRACTIONS, envelope, color="green", width=3, label="envelope"),
            Line(FRACTIONS, best.curve(FRACTIONS), width=1.5, label="largest AUC"),
            Points(best.fpr, best.tpr, color="purple", radius=7, hollow=True, label="Property 8"),
        ]

    def points(t: float) -> list[Points]:
        fixed, free = rules(t)
        return [Points(t, free.tpr, color="green"), Points(t, fixed.tpr)]

    def numbers(t: float) -> Table:
        names = ["Largest AUC", "Best at this FPF"]
        rows = {
            name: [f"{_degrees(rule.coef):z.0f}°", f"{rule.tpr:.4f}", f"{rule.auc:.4f}"]
            for name, rule in zip(names, rules(t), strict=True)
        }
        return Table(["Direction", "TPF", "AUC"], rows)

    return Explorer(
        "The largest area is best at one point",
        controls=[
            Slider("t", "FPF allowed", fractions, start=0.05),
            Toggle("show_all", "Show other directions' curves"),
        ],
        panels=[
            _PLANE.plot(_classes, boundaries, title="Two rules with the same FPF"),
            roc_plot(all_directions, curves, points, title="ROC curves", drag="t"),
            Card(numbers),
        ],
        caption="The thin rule keeps Property 7's direction and only slides. The green rule may "
        "also turn, and finds the most positives that any line can at this FPF.",
        scenes=_scenes.LINEAR_ENVELOPE,
    )
