"""Chapter 10's explorer, "A model that never saw class 1"."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np

import rocdisc as rd
from rocdisc import widgets as w

# Blue and orange stay with the two-class chapters.
_COLORS = ["green", "purple", "gold", "muted"]
# Every method but the one that needs fitted models, for its credibilities.
_METHODS = {
    "vote": "Voting",
    "hastie_tibshirani": "Hastie–Tibshirani",
    "sum": "Sum",
    "price": "Price",
    "moreira_mayoraz": "Corrected sum",
    "product": "Product",
    "weighted_product": "Weighted product",
    "quadratic": "Quadratic",
    "ratio": "Ratio",
    "wu_lin_weng": "Wu–Lin–Weng",
}
# The strips follow the chapter's figures, with the four methods that use s at the bottom.
_STRIPS = ["vote", "sum", "hastie_tibshirani", "price", "wu_lin_weng", "product"]
_STRIPS += ["moreira_mayoraz", "weighted_product", "quadratic", "ratio"]
_SCENES = [
    w.Scene(
        "A narrow win",
        "Class 1 beats both rivals, and no r₂₃ can overturn that. Can one do so if r₁₂ falls "
        "from 0.85 to 0.58?",
        "Yes, if it is confident enough either way: 19.0% of its possible values mislead the sum.",
        {"r12": 0.58, "r23": 0.92},
        setup={"r12": 0.85},
        id="the-19",
    ),
    w.Scene(
        "A mistaken weight",
        "The corrected sum gives the irrelevant model the weight 0.4. If that rises to 0.8, will "
        "it be misled more often than the plain sum, or less?",
        "Far more often: by 64% of the values of r₂₃, against the plain sum's 19%.",
        {"s23": 0.8},
        setup={"r23": 0.7, "method": "moreira_mayoraz"},
        id="a-mistaken-weight",
    ),
    w.Scene(
        "A low weight",
        "Here the irrelevant model has the largest weight, 0.8, and misleads. If that weight "
        "falls to 0.2, what share of r₂₃ will still mislead?",
        "None. Weighted by its relevance, this answer can no longer change the decision.",
        {"s23": 0.2},
        setup={"r23": 0.92, "method": "moreira_mayoraz", "s23": 0.8},
        id="discount-it",
    ),
]


def _strips(every: bool) -> list[str]:
    return _STRIPS if every else ["sum", "moreira_mayoraz"]


def _three_classes(r12: Any, r13: Any, r23: Any) -> np.ndarray:
    r = np.zeros((*np.broadcast(r12, r13, r23).shape, 3, 3))
    for (i, j), value in zip([(0, 1), (0, 2), (1, 2)], (r12, r13, r23), strict=True):
        r[..., i, j] = value
        r[..., j, i] = 1 - value
    return r


def irrelevant_classifier() -> w.Explorer:
    """How a pair model that never saw the true class can change each method's decision."""
    x = (np.arange(2000) + 0.5) / 2000

    def coupled(method: str, r12: float, s23: float, r23: Any) -> np.ndarray:
        s = np.full((3, 3), 1 - s23 / 2)
        s[1, 2] = s[2, 1] = s23
        return rd.couple(_three_classes(r12, 0.69, r23), method, s=s)

    along_x = cache(lambda method, r12, s23: coupled(method, r12, s23, x))
    at_stops = cache(lambda method, r12, s23: coupled(method, r12, s23, np.arange(101) / 100))

    def probabilities(method: str, r12: float, s23: float) -> list[w.Line]:
        p = at_stops(method, r12, s23)
        return [
            w.Line(np.arange(101) / 100, p[:, k], color=_COLORS[k], label=f"class {k + 1}")
            for k in range(3)
        ]

    def strips(every: bool, r12: float, s23: float) -> list[w.Mark]:
        marks: list[w.Mark] = []
        for row, method in enumerate(_strips(every)):
            winners = along_x(method, r12, s23).argmax(axis=1)
            for k in np.unique(winners):
                low, high = x[winners == k][[0, -1]]
                style: Any = {"color": _COLORS[k], "opacity": 0.9 if k else 0.25}
                marks.append(
                    w.Bars((low + high) / 2, 0.4 - row, base=-0.4 - row, width=high - low, **style)
                )
        return marks

    def captions(every: bool, method: str) -> list[w.Text]:
        return [
            w.Text(0.45, -row, _METHODS[name], color="ink" if name == method else "muted")
            for row, name in enumerate(_strips(every))
        ]

    def decision(method: str, r12: float, s23: float, r23: float) -> w.Readout:
        return w.Readout(
            "Decision", f"class {at_stops(method, r12, s23)[round(100 * r23)].argmax() + 1}"
        )

    def misled(method: str, r12: float, s23: float) -> str:
        return f"{np.mean(along_x(method, r12, s23).argmax(axis=1) != 0):.1%}"

    def share_wrong(method: str, r12: float, s23: float) -> list[w.Readout]:
        return [
            w.Readout("Share of r₂₃ that misleads", misled(method, r12, s23)),
            w.Readout("Share that misleads the corrected sum", misled("moreira_mayoraz", r12, s23)),
        ]

    axis = w.Axis("r₂₃", 0, 1, ticks=(0, 0.25, 0.5, 0.75, 1))
    return w.Explorer(
        "A model that never saw class 1",
        id="a-model-that-never-saw-class-1",
        controls=[
            w.Slider("r23", "r₂₃", np.arange(101) / 100, start=0.5),
            w.Choice("method", "Method", list(_METHODS), start="sum", names=_METHODS),
            w.Slider("r12", "r₁₂", [0.52, 0.58, 0.7, 0.85], start=0.58),
            w.Slider("s23", "s₂₃, its weight", [0.2, 0.4, 0.6, 0.8], start=0.4),
            w.Toggle("every", "Show all ten methods"),
        ],
        panels=[
            w.Plot(
                probabilities,
                title="One method's answer",
                x=axis,
                y=w.Axis("Probability", 0, 1),
                drag="r23",
            ),
            w.Plot(
                strips,
                captions,
                title="Each method's decision",
                x=axis,
                y=lambda every: w.Axis("", 0.3 - len(_strips(every)), 0.8, ticks=()),
                square=True,
            ),
            w.Card(decision, share_wrong),
        ],
        caption="The case belongs to class 1, and r₁₃ = 0.69. Each strip has the colour of the "
        "class chosen at that r₂₃. The other two weights are s₁₂ = s₁₃ = 1 − s₂₃/2.",
        scenes=_SCENES,
    )
