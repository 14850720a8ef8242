"""Chapter 8's explorer, "Could it be luck?"."""

from __future__ import annotations

import numpy as np
from scipy import stats

from rocdisc import widgets as w

_SCENES = [
    w.Scene(
        "A larger study",
        "Four times as many patients halve the standard error. The area is still 0.57. What "
        "happens to the p-value?",
        "It falls to 0.005. The bell narrows, and leaves our area far out in its tail.",
        {"error": 0.025},
        id="a-larger-study",
    ),
    w.Scene(
        "Just significant",
        "With the standard error 0.05, how large must the area be, to be significant?",
        "About 0.60, two standard errors above one half. Just there, its interval lets go of it.",
        {"area": 0.6},
        id="just-significant",
    ),
]


def tails_of_luck() -> w.Explorer:
    """The areas that luck gives a useless marker, and the tails beyond the one observed."""

    def tails(area: float, error: float) -> list[w.Mark]:
        x, density = w.bell(0.5, error)
        return [
            w.Area(x, density, between=(0, 1 - area), color="green", label="as extreme as ours"),
            w.Area(x, density, between=(area, 1), color="green"),
            w.Line(x, density),
        ]

    def numbers(area: float, error: float) -> list[w.Readout]:
        z = (area - 0.5) / error
        p = 2 * stats.norm.sf(z)
        return [
            w.Readout("Standard errors from 0.5, z", f"{z:.2f}"),
            w.Readout("p-value", f"{p:.3f}" if p >= 0.001 else "below 0.001"),
            w.Readout("Significant", "yes" if p <= 0.05 else "no"),
            w.Readout("Wald interval", f"{area - 1.96 * error:.3f} to {area + 1.96 * error:.3f}"),
        ]

    return w.Explorer(
        "Could it be luck?",
        id="could-it-be-luck",
        controls=[
            w.Slider("area", "Our area", np.arange(50, 66) / 100, start=0.57),
            w.Slider("error", "Standard error", [0.025, 0.03, 0.04, 0.05, 0.06], start=0.05),
        ],
        panels=[
            w.Plot(
                tails,
                x=w.Axis("Area of a useless marker", 0.3, 0.7),
                y=w.Axis("Density", 0, 17, ticks=()),
                drag="area",
            ),
            w.Card(numbers),
        ],
        caption="The bell shows the areas that a useless marker would get in many studies. The "
        "two shaded tails add up to the p-value.",
        scenes=_SCENES,
    )
