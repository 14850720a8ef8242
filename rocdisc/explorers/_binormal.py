"""Chapter 6: the binormal model."""

from __future__ import annotations

from typing import Any

import numpy as np
from scipy.special import ndtri

from rocdisc._maths.binormal import Binormal
from rocdisc._plotting import FPF_LABEL, PROBIT_LIMITS, TPF_LABEL
from rocdisc.explorers import _scenes
from rocdisc.explorers._common import FRACTIONS, diagonal, fraction_text, normal_density
from rocdisc.widgets import (
    Area,
    Axis,
    Card,
    Choice,
    Explorer,
    Line,
    Plot,
    Points,
    Readout,
    Slider,
)

_VIEWS = {"whole square": (0, 1), "top right corner": (0.9, 1), "bottom left corner": (0, 0.1)}


def binormal_shapes() -> Explorer:
    """Properties 5 and 6: what a and b do to the curve, on ordinary and on probit axes."""

    def class0(b: float) -> Line:
        return Line(*normal_density(0, b), color="class0", label="class 0")

    def class1(a: float) -> Line:
        return Line(*normal_density(a, 1), color="class1", label="class 1")

    def crossing(a: float, b: float) -> Points | None:
        t = Binormal.from_ab(a, b).crossing()
        return None if t is None else Points(t, t, color="purple")

    def curve(a: float, b: float, view: str) -> list[Any]:
        low, high = _VIEWS[view]
        # Points out of view cost space on the site; the nearest on each side keeps the line whole.
        first, last = np.searchsorted(FRACTIONS, [low, high])
        t = FRACTIONS[max(first - 1, 0) : last + 1]
        power = Binormal.from_ab(a, b)(t)
        below = power < t - 1e-12
        hook = Area(t[below], power[below], base=t[below], color="purple", label="hook")
        return [hook, Line(t, power)] if b != 1 else [Line(t, power)]

    def straight_line(a: float, b: float) -> Line:
        # The line ends where it leaves the plot; farther out, a fraction would round to 1.
        ends = Binormal.from_ab(-a / b, 1 / b)(PROBIT_LIMITS).clip(*PROBIT_LIMITS)
        return Line(ends, Binormal.from_ab(a, b)(ends))

    def probit_diagonal() -> Line:
        return Line(PROBIT_LIMITS, PROBIT_LIMITS, color="muted", width=1, dashed=True)

    def numbers(a: float, b: float) -> list[Readout]:
        model = Binormal.from_ab(a, b)
        t = model.crossing()
        parallel = "nowhere" if a else "it is the diagonal"
        meeting = parallel if t is None else f"at FPF {fraction_text(t)}"
        return [
            Readout("AUC = Φ(a / √(1 + b²))", f"{model.auc:.3f}"),
            Readout("TPF at FPF 0.5, which is Φ(a)", f"{model(0.5):.3f}"),
            Readout("TPF at FPF 0.05", f"{model(0.05):.3f}"),
            Readout("Crosses the diagonal", meeting),
        ]

    def ordinary_axis(label: str, view: str) -> Axis:
        return Axis(label, *_VIEWS[view], ticks=np.linspace(*_VIEWS[view], 3).tolist())

    def probit_axis(label: str) -> Axis:
        return Axis(label, *PROBIT_LIMITS, ticks=(0.01, 0.5, 0.99), transform=ndtri)

    return Explorer(
        "Two numbers draw the curve",
        controls=[
            Slider("a", "Separation a", np.linspace(0, 3, 31), start=1),
            Slider("b", "Ratio of spreads b", np.linspace(0.4, 2.5, 22), start=1),
            Choice("view", "Ordinary axes show", list(_VIEWS)),
        ],
        panels=[
            Plot(
                class0,
                class1,
                title="Densities",
                x=Axis("(x − μ₀) / σ₁", -5, 7, ticks=range(-4, 7, 2)),
                y=Axis("", 0, 1.05, ticks=()),
            ),
            Plot(
                diagonal,
                curve,
                crossing,
                title="Ordinary axes",
                x=lambda view: ordinary_axis(FPF_LABEL, view),
                y=lambda view: ordinary_axis(TPF_LABEL, view),
                square=True,
            ),
            Plot(
                probit_diagonal,
                straight_line,
                crossing,
                title="Probit axes",
                x=probit_axis(FPF_LABEL),
                y=probit_axis(TPF_LABEL),
                square=True,
            ),
            Card(numbers),
        ],
        caption="In units of class 1's standard deviation, a is the distance between the means and "
        "b is the standard deviation of class 0. On probit axes they are intercept and slope.",
        scenes=_scenes.BINORMAL_SHAPES,
    )
