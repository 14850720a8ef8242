"""Chapters 11 and 12: the Neyman-Pearson test, and the likelihood-ratio ROC."""

from __future__ import annotations

from functools import cache
from itertools import combinations
from typing import Any

import numpy as np

from rocdisc._maths.boolean_rule import all_outcomes
from rocdisc._maths.ensemble import Ensemble
from rocdisc._maths.neyman_pearson import Ranking
from rocdisc.explorers import _scenes
from rocdisc.explorers._common import roc_plot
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
    Text,
    Toggle,
)

_OUTCOMES = all_outcomes(2)
_EXPERIMENTS = {
    "a report with five grades": (
        dict(zip("ABCDE", [0.40, 0.10, 0.30, 0.16, 0.04], strict=True)),
        dict(zip("ABCDE", [0.04, 0.30, 0.18, 0.24, 0.24], strict=True)),
    ),
    "one yes-or-no classifier": ({"no": 0.8, "yes": 0.2}, {"no": 0.3, "yes": 0.7}),
}


def _pair(h0: list[float], h1: list[float]) -> Ensemble:
    return Ensemble(
        h0=dict(zip(_OUTCOMES, h0, strict=True)), h1=dict(zip(_OUTCOMES, h1, strict=True))
    )


def _outcome_axis(outcomes: Any) -> Axis:
    return Axis("Outcome", -0.6, len(outcomes) - 0.4, ticks=dict(enumerate(outcomes)))


def _outcome_bars(h0: Any, h1: Any, outcomes: Any, called: Any) -> list[Any]:
    """Draw both classes' probabilities, solid for the share of each outcome that is called."""
    marks: list[Any] = []
    for label, h in enumerate((h0, h1)):
        x, heights = (
            np.arange(len(outcomes)) + 0.38 * (label - 0.5),
            np.array([h[y] for y in outcomes]),
        )
        style: Any = {"width": 0.36, "color": f"class{label}"}
        marks.append(Bars(x, heights, opacity=0.22, **style))
        marks.append(Bars(x, heights * called, opacity=0.95, label=f"class {label}", **style))
    for k, y in enumerate(outcomes):
        ratio = f"{h1[y] / h0[y]:.3g}" if h0[y] else "∞" if h1[y] else ""
        marks.append(Text(k, max(h0[y], h1[y]), ratio, offset=(0, 9)))
    return marks


def most_powerful_test() -> Explorer:
    """The size alpha, with the tau, gamma and power of the Neyman-Pearson test."""
    rankings = {name: Ranking(*tables) for name, tables in _EXPERIMENTS.items()}

    def test(data: str, alpha: float, coin: bool) -> Any:
        sizes = rankings[data].fpr
        return rankings[data].test(alpha if coin else sizes[sizes <= alpha + 1e-9].max())

    def bars(data: str, alpha: float, coin: bool) -> list[Any]:
        h0, h1 = _EXPERIMENTS[data]
        return _outcome_bars(h0, h1, list(h0), test(data, alpha, coin).probability(list(h0)))

    def curve(data: str) -> list[Any]:
        ranking = rankings[data]
        x, y = ranking.fpr, ranking.tpr
        names = [
            Text(x[k : k + 2].mean(), y[k : k + 2].mean(), outcome, anchor="start", offset=(5, -9))
            for outcome, k in ranking.rank.items()
        ]
        return [Line(x, y), Points(x, y, radius=3), *names]

    def point(data: str, alpha: float, coin: bool) -> Points:
        chosen = test(data, alpha, coin)
        return Points(chosen.size, chosen.power, color="green", radius=6)

    def numbers(data: str, alpha: float, coin: bool) -> list[Readout]:
        chosen = test(data, alpha, coin)
        values = {"τ": chosen.tau, "γ": chosen.gamma, "Size": chosen.size, "Power": chosen.power}
        return [Readout(name, f"{value:.3f}") for name, value in values.items()]

    return Explorer(
        "Spend the false alarms well",
        controls=[
            Slider("alpha", "Size allowed, α", np.arange(101) / 100, start=0.1),
            Choice("data", "We observe", list(_EXPERIMENTS)),
            Toggle("coin", "Allow a coin", start=True),
        ],
        panels=[
            Plot(
                bars,
                title="Solid parts are called positive",
                x=lambda data: _outcome_axis(_EXPERIMENTS[data][0]),
                y=lambda data: Axis("Probability", 0, 1.15 * max(_EXPERIMENTS[data][0].values())),
            ),
            roc_plot(curve, point, title="The most power at each size", drag="alpha"),
            Card(numbers),
        ],
        caption="The number above an outcome is its likelihood ratio. The solid blue parts add up "
        "to the size, and the solid orange parts to the power.",
        scenes=_scenes.MOST_POWERFUL_TEST,
    )


def outcome_by_outcome() -> Explorer:
    """Build the likelihood-ratio ROC of two classifiers, among all 16 Boolean rules."""
    examples = {
        "XOR example": _pair([0.1, 0.3, 0.5, 0.1], [0.2, 0.1, 0.2, 0.5]),
        "independent classifiers": Ensemble.independent([(0.15, 0.55), (0.35, 0.8)]),
        "repair example": _pair([0.5, 0.001, 0.4, 0.099], [0.1, 0.3, 0, 0.6]),
    }
    curves = {name: ensemble.lr_roc() for name, ensemble in examples.items()}

    def bars(example: str, taken: int) -> list[Any]:
        ensemble, rule = examples[example], curves[example].rules[taken]
        return _outcome_bars(ensemble.h0, ensemble.h1, _OUTCOMES, rule(_OUTCOMES))

    def all_rules(example: str) -> list[Any]:
        ensemble, hull = examples[example], examples[example].hull()
        rules = [called for size in range(5) for called in combinations(_OUTCOMES, size)]
        x, y = np.transpose([ensemble.point(rule) for rule in rules])
        own_x, own_y = np.transpose(ensemble.points)
        return [
            Line(hull.fpr, hull.tpr, color="purple", dashed=True, width=1.5, label="hull"),
            Points(x, y, color="muted", radius=3, label="16 rules"),
            Points(own_x, own_y, color="purple", radius=6, hollow=True, label="Y1, Y2"),
        ]

    def curve(example: str, taken: int) -> list[Any]:
        best = curves[example]
        x, y = best.fpr[: taken + 1], best.tpr[: taken + 1]
        names = [
            Text(
                x[k],
                y[k],
                str(best.rules[k]),
                color="green",
                anchor="start" if x[k] < 0.5 else "middle",
                offset=(8, -8) if x[k] < 0.5 else (0, -13),
            )
            for k in range(1, min(taken, 3) + 1)
        ]
        return [Line(x, y, color="green", width=2.5), Points(x, y, color="green"), *names]

    def numbers(example: str, taken: int) -> list[Readout]:
        best = curves[example]
        return [
            Readout("Rule", str(best.rules[taken])),
            Readout("Its point", f"({best.fpr[taken]:.3f}, {best.tpr[taken]:.3f})"),
            Readout("AUC of the whole LR-ROC", f"{best.auc:.3f}"),
            Readout("AUC of the hull", f"{examples[example].hull().auc:.3f}"),
        ]

    return Explorer(
        "Four outcomes, best first",
        controls=[
            Player("taken", "Outcomes called positive", range(5), start=1, interval=1.2),
            Choice("example", "Example", list(examples)),
        ],
        panels=[
            Plot(
                bars,
                title="Outputs Y1 Y2",
                x=_outcome_axis(_OUTCOMES),
                y=Axis("Probability", 0, 0.7),
            ),
            roc_plot(all_rules, curve, title="All the rules"),
            Card(numbers),
        ],
        caption="The number above an outcome is its likelihood ratio. Calling it positive moves "
        "the point right by its blue bar, and up by its orange bar.",
        scenes=_scenes.OUTCOME_BY_OUTCOME,
    )


def dependence() -> Explorer:
    """Two classifiers with fixed ROC points, from independent to nested in each class."""
    points, shares = [(0.15, 0.55), (0.35, 0.8)], np.arange(11) / 10
    free, nested = Ensemble.independent(points), Ensemble.nested(points)

    @cache
    def ensemble(tie0: float, tie1: float) -> Ensemble:
        parts = [(tie0, free.h0, nested.h0), (tie1, free.h1, nested.h1)]
        return _pair(*([(1 - w) * a[y] + w * b.get(y, 0) for y in _OUTCOMES] for w, a, b in parts))

    def bars(tie0: float, tie1: float) -> list[Any]:
        return _outcome_bars(ensemble(tie0, tie1).h0, ensemble(tie0, tie1).h1, _OUTCOMES, 1)

    def curves(tie0: float, tie1: float) -> list[Any]:
        pair, hull = ensemble(tie0, tie1), free.hull()
        best = pair.lr_roc()
        return [
            Line(best.fpr, best.tpr, color="green", width=3, label="LR-ROC"),
            Line(hull.fpr, hull.tpr, color="purple", dashed=True, label="hull"),
            Points(hull.fpr[1:3], hull.tpr[1:3], color="purple", radius=7, hollow=True),
            Points(*pair.point(all), label="AND"),
            Points(*pair.point(any), color="gold", label="OR"),
        ]

    def numbers(tie0: float, tie1: float) -> list[Readout]:
        pair = ensemble(tie0, tie1)
        return [
            Readout("AUC of the LR-ROC", f"{pair.lr_roc().auc:.3f}"),
            Readout("AUC of the hull", f"{pair.hull().auc:.3f}"),
            Readout("Theorem 2 applies", "no" if pair.theorem_2_failures() else "yes"),
            Readout("Theorem 3 applies", "no" if pair.theorem_3_failures() else "yes"),
        ]

    return Explorer(
        "From independent to nested",
        controls=[
            Slider("tie0", "Dependence in class 0", shares, start=0),
            Slider("tie1", "Dependence in class 1", shares, start=0),
        ],
        panels=[
            Plot(
                bars,
                title="Outputs Y1 Y2",
                x=_outcome_axis(_OUTCOMES),
                y=Axis("Probability", 0, 0.75),
            ),
            roc_plot(curves, title="ROC curves"),
            Card(numbers),
        ],
        caption="The rings are the two classifiers, and they never move. At dependence 0 their "
        "outputs are independent. At 1, Y2 says yes whenever Y1 does.",
        scenes=_scenes.DEPENDENCE,
    )
