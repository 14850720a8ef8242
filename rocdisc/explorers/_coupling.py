"""Chapters 9 and 10: pairwise coupling."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from rocdisc._estimators.pairwise import PairwiseClassifier
from rocdisc._estimators.plug_in import GaussianBayes
from rocdisc._maths.coupling import METHODS, couple, takes
from rocdisc._maths.kullback_leibler import coupling_path, divergence
from rocdisc.explorers import _scenes
from rocdisc.explorers._plane import Plane
from rocdisc.widgets import (
    Axis,
    Bars,
    Card,
    Choice,
    Explorer,
    Line,
    Player,
    Plot,
    Points,
    Readout,
    Slider,
    Table,
    Text,
)

# Blue and orange stay with the two-class chapters.
_COLORS = ["green", "purple", "gold", "muted"]
_CORNERS = np.array([[0.5, 3**0.5 / 2], [0, 0], [1, 0]])
_N_SWEEPS = 8


def _three_classes(r12: Any, r13: Any, r23: Any) -> np.ndarray:
    r = np.zeros((*np.broadcast(r12, r13, r23).shape, 3, 3))
    for (i, j), value in zip([(0, 1), (0, 2), (1, 2)], (r12, r13, r23), strict=True):
        r[..., i, j], r[..., j, i] = value, 1 - value
    return r


def _in_triangle(p: Any) -> Any:
    return (np.asarray(p) @ _CORNERS).T


def coupling_triangle() -> Explorer:
    """Three pairwise probabilities on the simplex, the iteration's path, and four answers."""
    tenths = np.arange(1, 10) / 10
    shown = {"hastie_tibshirani": "ink", "sum": "green", "price": "purple", "wu_lin_weng": "gold"}
    everything = _three_classes(*np.meshgrid(tenths, tenths, tenths, indexing="ij"))
    answers = {method: couple(everything, method) for method in shown}

    def answer(method: str, *r: float) -> np.ndarray:
        return answers[method][tuple(round(10 * value) - 1 for value in r)]

    @cache
    def path(r12: float, r13: float, r23: float) -> Any:
        r = _three_classes(r12, r13, r23)
        return coupling_path(r, start=[1, 1, 18], tolerance=0, max_sweeps=_N_SWEEPS)

    def triangle() -> list[Any]:
        names = [
            Text(0.5, _CORNERS[0, 1], "class 1", offset=(0, 10)),
            Text(0, 0, "class 2", anchor="start", offset=(-6, -11)),
            Text(1, 0, "class 3", anchor="end", offset=(6, -11)),
        ]
        return [Line(*_CORNERS[[0, 1, 2, 0]].T, width=1.5), *names]

    def opinions(r12: float, r13: float, r23: float) -> list[Line]:
        feet = [[0, r23, 1 - r23], [r13, 0, 1 - r13], [r12, 1 - r12, 0]]
        ends = zip(np.eye(3), feet, strict=True)
        return [Line(*_in_triangle(pair), color="muted", width=1.2, dashed=True) for pair in ends]

    def methods(r12: float, r13: float, r23: float) -> list[Points]:
        return [
            Points(
                *_in_triangle(answer(m, r12, r13, r23)),
                color=c,
                hollow=c == "ink",
                label=m,
                radius=7 if c == "ink" else 3.5,
            )
            for m, c in shown.items()
        ]

    def trail(r12: float, r13: float, r23: float, sweep: int) -> list[Any]:
        x, y = _in_triangle(path(r12, r13, r23).p[: sweep + 1])
        return [Line(x, y, width=1.2), Points(x, y, radius=2.2)]

    def descent(r12: float, r13: float, r23: float) -> list[Line]:
        best = answer("hastie_tibshirani", r12, r13, r23)
        least = divergence(_three_classes(r12, r13, r23), best)
        return [
            Line([0, _N_SWEEPS], least, color="muted", dashed=True, label="least possible"),
            Line(range(_N_SWEEPS + 1), path(r12, r13, r23).divergence, label="the iteration"),
        ]

    def table(r12: float, r13: float, r23: float) -> Table:
        r, found = _three_classes(r12, r13, r23), {m: answer(m, r12, r13, r23) for m in shown}
        rows = {m: [f"{x:z.3f}" for x in (*p, divergence(r, p))] for m, p in found.items()}
        return Table(["p₁", "p₂", "p₃", "l(p)"], rows)

    return Explorer(
        "Three opinions, one answer",
        controls=[
            Slider("r12", "r₁₂", tenths, start=0.9),
            Slider("r13", "r₁₃", tenths, start=0.4),
            Slider("r23", "r₂₃", tenths, start=0.7),
            Player("sweep", "Sweeps", range(_N_SWEEPS + 1), start=2),
        ],
        panels=[
            Plot(
                triangle,
                opinions,
                trail,
                methods,
                title="Every possible p",
                x=Axis("", -0.05, 1.05, ticks=()),
                y=Axis("", -0.11, 0.99, ticks=()),
                square=True,
            ),
            Plot(
                descent,
                title="The divergence falls",
                x=Axis("Sweeps", 0, _N_SWEEPS, ticks=range(0, _N_SWEEPS + 1, 2)),
                y=Axis("l(p)", 0, 5, ticks=(0, 0.1, 0.5, 1, 2, 4), transform=np.sqrt),
                drag="sweep",
            ),
            Card(table),
        ],
        caption="The nearer a point is to a corner, the more probable that class. Each dashed line "
        "holds the points that agree with one r. The iteration starts from (0.05, 0.05, 0.9).",
        scenes=_scenes.COUPLING_TRIANGLE,
    )


def irrelevant_classifier() -> Explorer:
    """How a pair model that never saw the true class can change each method's decision."""
    names = [method for method in METHODS if not takes(method, "t")]
    x = (np.arange(2000) + 0.5) / 2000

    def coupled(method: str, r12: float, s23: float, r23: Any) -> np.ndarray:
        s = np.full((3, 3), 1 - s23 / 2)
        s[1, 2] = s[2, 1] = s23
        return couple(_three_classes(r12, 0.69, r23), method, s=s)

    along_x = cache(lambda method, r12, s23: coupled(method, r12, s23, x))
    at_stops = cache(lambda method, r12, s23: coupled(method, r12, s23, np.arange(101) / 100))

    def probabilities(method: str, r12: float, s23: float) -> list[Line]:
        p = at_stops(method, r12, s23)
        return [
            Line(np.arange(101) / 100, p[:, k], color=_COLORS[k], label=f"class {k + 1}")
            for k in range(3)
        ]

    def strips(r12: float, s23: float) -> list[Any]:
        marks = []
        for row, method in enumerate(names):
            winners = along_x(method, r12, s23).argmax(axis=1)
            for k in np.unique(winners):
                low, high = x[winners == k][[0, -1]]
                style: Any = {"color": _COLORS[k], "opacity": 0.9 if k else 0.25}
                marks.append(
                    Bars((low + high) / 2, 0.4 - row, base=-0.4 - row, width=high - low, **style)
                )
        return marks

    def captions(method: str) -> list[Text]:
        return [
            Text(0.45, -row, name, color="ink" if name == method else "muted")
            for row, name in enumerate(names)
        ]

    def decision(method: str, r12: float, s23: float, r23: float) -> Readout:
        return Readout(
            "Decision", f"class {at_stops(method, r12, s23)[round(100 * r23)].argmax() + 1}"
        )

    def share_wrong(method: str, r12: float, s23: float) -> Readout:
        wrong = along_x(method, r12, s23).argmax(axis=1) != 0
        return Readout("Share of x that misleads", f"{wrong.mean():.1%}")

    axis = Axis("x = r₂₃", 0, 1, ticks=(0, 0.25, 0.5, 0.75, 1))
    return Explorer(
        "A model that never saw class 1",
        controls=[
            Slider("r23", "x = r₂₃", np.arange(101) / 100, start=0.5),
            Choice("method", "Method", names, start="sum"),
            Slider("r12", "r₁₂", [0.52, 0.58, 0.7, 0.85], start=0.58),
            Slider("s23", "s₂₃, its weight", [0.2, 0.4, 0.6, 0.8], start=0.4),
        ],
        panels=[
            Plot(
                probabilities,
                title="One method's answer",
                x=axis,
                y=Axis("Probability", 0, 1),
                drag="r23",
            ),
            Plot(
                strips,
                captions,
                title="Every method's decision",
                x=axis,
                y=Axis("", 0.5 - len(names), 0.8, ticks=()),
                square=True,
            ),
            Card(decision, share_wrong),
        ],
        caption="The case belongs to class 1, and r₁₃ = 0.69. Each strip has the colour of the "
        "class chosen at that x. Only four methods use s, with s₁₂ = s₁₃ = 1 − s₂₃/2.",
        scenes=_scenes.IRRELEVANT_CLASSIFIER,
    )


def _four_classes(size: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    means = np.array([[0, 0], [-2, 1.2], [2.2, 1], [0.3, -2.2]])
    spreads = np.array([[0.7, 0.7], [0.6, 1.3], [1.2, 1.2], [1.7, 0.5]])
    y = np.arange(4 * size) % 4
    return means[y] + spreads[y] * np.random.default_rng(seed).normal(size=(len(y), 2)), y


def coupled_regions() -> Explorer:
    """The decision regions of each coupling method, beside those of a direct model."""
    plane, training, test = (
        Plane((0, 0), 4.5, size=91),
        _four_classes(40, 0),
        _four_classes(1000, 1),
    )
    bases = {
        "LDA": GaussianBayes(),
        "logistic regression": LogisticRegression(),
        "QDA": GaussianBayes("separate"),
    }

    @cache
    def estimates(base: str) -> list[Any]:
        model = PairwiseClassifier(bases[base], correcting=True).fit(*training)
        return [model.pairwise(rows) for rows in (plane.rows, test[0])]

    @cache
    def direct(base: str) -> list[np.ndarray]:
        return [bases[base].fit(*training).predict_proba(rows) for rows in (plane.rows, test[0])]

    def regions(p: np.ndarray) -> list[Any]:
        logs = np.log(p + 1e-300)
        leads = [logs[:, k] - np.delete(logs, k, axis=1).max(axis=1) - 1e-9 for k in range(4)]
        return [plane.region(lead, color=_COLORS[k], opacity=0.25) for k, lead in enumerate(leads)]

    def cases() -> list[Points]:
        X, y = training
        return [Points(X[y == k, 0], X[y == k, 1], color=_COLORS[k], radius=2.2) for k in range(4)]

    def coupled(base: str, method: str) -> list[Any]:
        return regions(estimates(base)[0].couple(method))

    def all_at_once(base: str) -> list[Any]:
        return regions(direct(base)[0])

    def numbers(base: str, method: str) -> list[Readout]:
        ours, theirs = (
            estimates(base)[1].couple(method).argmax(axis=1),
            direct(base)[1].argmax(axis=1),
        )
        return [
            Readout("Test error, coupled", f"{np.mean(ours != test[1]):.3f}"),
            Readout("Test error, direct", f"{np.mean(theirs != test[1]):.3f}"),
            Readout("Test cases on which they differ", f"{np.mean(ours != theirs):.1%}"),
        ]

    return Explorer(
        "Who gets which part of the plane?",
        controls=[Choice("method", "Method", list(METHODS)), Choice("base", "Model", list(bases))],
        panels=[
            plane.plot(coupled, cases, title="Six pair models, coupled"),
            plane.plot(all_at_once, cases, title="One model for all four classes"),
            Card(numbers),
        ],
        caption="The dots are the training sample, and the errors are measured on 4,000 new cases. "
        "An unshaded patch is a tied vote, which goes to the first of the tied classes.",
        scenes=_scenes.COUPLED_REGIONS,
    )
