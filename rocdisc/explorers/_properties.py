"""Chapter 4: Properties 1 to 3."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from scipy import stats

from rocdisc._maths.empirical import RocCurve, curve_from
from rocdisc._maths.population import PopulationRoc
from rocdisc.explorers import _scenes
from rocdisc.explorers._common import (
    FRACTIONS,
    PERCENTS,
    UNIT_TICKS,
    by_class,
    cancer_curve,
    jitter,
    roc_plot,
)
from rocdisc.widgets import (
    Area,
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
    Toggle,
)
from rocdisc.widgets._controls import number_text

_MAPS: dict[str, Callable[[Any], Any]] = {
    "log x": np.log,
    "πx²": lambda x: np.pi * x**2,
    "exp(x / 4)": lambda x: np.exp(x / 4),
    "−x": np.negative,
    "|x − 14|": lambda x: np.abs(x - 14).round(9),  # so that 13.9 and 14.1 tie exactly
    "round down to a multiple of 4": lambda x: 4 * np.floor(x / 4),
}


def transformed_axis() -> Explorer:
    """Property 1: which transformations of a feature leave its ROC curve alone."""
    benign, malignant = by_class("mean_radius")
    original = cancer_curve("mean_radius")
    x = np.linspace(6, 29, 461)

    @cache
    def transformed(h: str) -> RocCurve:
        return curve_from(_MAPS[h](benign), _MAPS[h](malignant))

    @cache
    def new_axis(h: str) -> Axis:
        low, high = _MAPS[h](x).min(), _MAPS[h](x).max()
        return Axis("h(x)", low - 0.2 * (high - low), high + 0.06 * (high - low))

    def graph(h: str) -> list[Any]:
        low, height = new_axis(h).low, new_axis(h).high - new_axis(h).low
        marks: list[Any] = [Line(x, _MAPS[h](x), color="green")]
        for row, (values, name) in enumerate([(benign, "benign"), (malignant, "malignant")]):
            margin = 0.04 + 0.07 * row + 0.045 * jitter(len(values))
            style: Any = {"color": f"class{row}", "radius": 1.5, "opacity": 0.7}
            marks.append(Points(values, low + height * margin, label=name, **style))
            marks.append(Points(1 + 28 * margin, _MAPS[h](values), **style))
        return marks

    def carried_threshold(h: str, c: float) -> list[Any]:
        height = _MAPS[h](c)
        line = Line([-np.inf, np.inf], height, color="green", width=1.5, dashed=True, label="h(c)")
        return [line, Points(c, height, color="green")]

    def curves(h: str) -> list[Line]:
        return [
            Line(original.fpr, original.tpr, color="muted", width=7, opacity=0.35, label="x"),
            Line(transformed(h).fpr, transformed(h).tpr, color="green", label="h(x)"),
        ]

    def rules(h: str, c: float) -> tuple[Any, Any]:
        return original.at(c), transformed(h).at(_MAPS[h](c))

    def points(h: str, c: float) -> list[Points]:
        old, new = rules(h, c)
        return [
            Points(old.fpr, old.tpr, radius=8, hollow=True, label="x > c"),
            Points(new.fpr, new.tpr, color="green", radius=4.5, label="h(x) > h(c)"),
        ]

    def comparison(h: str, c: float) -> Table:
        old, new = ([f"{rule.tp}", f"{rule.fp}"] for rule in rules(h, c))
        return Table(["Malignant found", "False alarms"], {"x > c": old, "h(x) > h(c)": new})

    def areas(h: str) -> list[Readout]:
        return [
            Readout("Area under the curve of x", f"{original.auc:.3f}"),
            Readout("Area under the curve of h(x)", f"{transformed(h).auc:.3f}"),
        ]

    return Explorer(
        "Transform the feature",
        controls=[
            Choice("h", "Map h(x)", list(_MAPS)),
            Slider("c", "Threshold c", np.linspace(6, 29, 93), start=15),
        ],
        panels=[
            Plot(
                graph,
                carried_threshold,
                title="From x to h(x)",
                x=Axis("x = mean_radius", 1, 29),
                y=new_axis,
                drag="c",
            ),
            roc_plot(curves, points, title="ROC curves"),
            Card(comparison, areas),
        ],
        caption="Each mass appears twice: at x along the bottom, and at h(x) up the side. The old "
        "rule calls the masses right of the solid line, the new rule those above the dashed one.",
        scenes=_scenes.TRANSFORMED_AXIS,
    )


def curve_construction() -> Explorer:
    """Property 2: from a false positive fraction t, through F and G, to ROC(t)."""
    models = {
        "normal, different means": (PopulationRoc(stats.norm(0, 1), stats.norm(1.5, 1)), -3.5, 5),
        "exponential, means 1 and 3": (PopulationRoc(stats.expon(), stats.expon(0, 3)), -1, 10),
        "uniform, overlapping": (
            PopulationRoc(stats.uniform(0, 2), stats.uniform(1, 2)),
            -0.7,
            3.5,
        ),
        "normal, different spreads": (PopulationRoc(stats.norm(0, 1), stats.norm(0, 3)), -7, 7),
    }

    def feature_axis(model: str) -> Axis:
        return Axis("Feature x", *models[model][1:])

    def distribution_functions(model: str) -> list[Line]:
        curve, low, high = models[model]
        x = np.linspace(low, high, 169)
        return [
            Line(x, curve.dist0.cdf(x), color="class0", label="F, class 0"),
            Line(x, curve.dist1.cdf(x), color="class1", label="G, class 1"),
        ]

    def route(model: str, t: float) -> list[Any]:
        curve, low, _ = models[model]
        c, g_at_c = curve.threshold(t), 1 - curve(t)
        return [
            Line(c, [0, 1], color="muted", width=1, dashed=True),
            Line([low, c], 1 - t, width=1.5, arrow=True),
            Line(c, [g_at_c, 1], color="green", width=5, opacity=0.8),
            Points(c, 1 - t, color="class0"),
            Points(c, g_at_c, color="class1"),
            Text(low, 1 - t, "1 − t", anchor="start", offset=(4, -10 if t < 0.5 else 10)),
            Text(c, 0, "c", anchor="start", offset=(5, 9)),
            Text(c, (1 + g_at_c) / 2, "1 − G(c)", color="green", anchor="start", offset=(7, 0)),
        ]

    def traced(model: str) -> Line:
        t = np.union1d(FRACTIONS, PERCENTS)
        return Line(t, models[model][0](t))

    def height(model: str, t: float) -> list[Any]:
        power = models[model][0](t)
        return [
            Line(t, [0, power], color="green", width=7, opacity=0.8),
            Points(t, power, radius=5),
        ]

    def steps(model: str, t: float) -> list[Readout]:
        curve = models[model][0]
        return [
            Readout("1. Height 1 − t", f"{1 - t:.2f}"),
            Readout("2. Across to F: c = F⁻¹(1 − t)", number_text(curve.threshold(t), 3)),
            Readout("3. Over to G: G(c)", f"{1 - curve(t):.3f}"),
            Readout("4. What is left: ROC(t) = 1 − G(c)", f"{curve(t):.3f}"),
        ]

    return Explorer(
        "From t to ROC(t)",
        controls=[
            Choice("model", "Classes", list(models)),
            Slider("t", "False positive fraction t", PERCENTS, start=0.2),
        ],
        panels=[
            Plot(
                distribution_functions,
                route,
                title="Distribution functions",
                x=feature_axis,
                y=Axis("Probability", 0, 1, ticks=UNIT_TICKS),
            ),
            roc_plot(traced, height, drag="t"),
            Card(steps),
        ],
        caption="The arrow at height 1 − t meets F at the threshold c. The green bar is what G "
        "has still to climb there, and the same bar is the height of the ROC curve at t.",
        scenes=_scenes.CURVE_CONSTRUCTION,
    )


def _ranks_from_top(values: np.ndarray) -> np.ndarray:
    return np.argsort(np.argsort(-values))


def pair_grid() -> Explorer:
    """Property 3: the pairs that a feature orders correctly fill the area under its curve."""
    benign, malignant = by_class("mean_texture")
    benign, malignant = benign[8:16], malignant[2:8]
    n0, n1 = len(benign), len(malignant)
    curve = curve_from(benign, malignant)
    column, row = np.divmod(np.arange(n0 * n1), n1)
    wins = malignant[row] > benign[column]

    def places(values: np.ndarray, sort: bool) -> np.ndarray:
        return ((_ranks_from_top(values) if sort else np.arange(len(values))) + 0.5) / len(values)

    def value_axis(name: str, values: np.ndarray, sort: bool) -> Axis:
        labels = dict(zip(places(values, sort), (f"{v:.1f}" for v in values), strict=True))
        return Axis(f"mean_texture, {name}", 0, 1, ticks=labels)

    def cells(pairs: int, sort: bool) -> list[Any]:
        x, y = places(benign, sort)[column[:pairs]], places(malignant, sort)[row[:pairs]]
        won, half = wins[:pairs], 0.47 / n1

        def tiles(chosen: np.ndarray, **style: Any) -> Bars:
            return Bars(
                x[chosen], y[chosen] + half, base=y[chosen] - half, width=0.94 / n0, **style
            )

        return [
            tiles(won, color="class1", label="malignant higher"),
            tiles(~won, color="class0", opacity=0.25, label="benign higher"),
            Points(x[-1:], y[-1:], radius=7, hollow=True),
        ]

    def outline() -> list[Any]:
        area = Area(curve.fpr, curve.tpr, color="muted", opacity=0.08)
        return [area, Line(curve.fpr, curve.tpr, width=2.5)]

    def tally(pairs: int) -> list[Readout]:
        won = int(wins[:pairs].sum())
        return [
            Readout("Malignant higher in", f"{won} of {pairs} pairs"),
            Readout("Orange area so far", f"{won}/{n0 * n1} = {won / (n0 * n1):.3f}"),
            Readout("Area under the curve", f"{curve.auc:.3f}"),
        ]

    return Explorer(
        "Every pair is a tile",
        controls=[
            Player("pairs", "Pairs compared", range(n0 * n1 + 1), start=15, interval=0.3),
            Toggle("sort", "Sort the patients, highest value first"),
        ],
        panels=[
            Plot(
                cells,
                title="All pairs",
                x=lambda sort: value_axis("benign", benign, sort),
                y=lambda sort: value_axis("malignant", malignant, sort),
                square=True,
            ),
            roc_plot(lambda pairs: cells(pairs, sort=True), outline),
            Card(tally),
        ],
        caption=f"Each of {n1} malignant masses meets each of {n0} benign ones. The ring marks the "
        "latest pair. Its tile also goes into the ROC square, at the place given by the two ranks.",
        scenes=_scenes.PAIR_GRID,
    )
