"""Chapters 8 and 14: intervals, cutoffs, and one marker's report."""

from __future__ import annotations

import warnings
from functools import cache
from typing import Any

import numpy as np

from rocdisc._maths.cutoffs import expected_cost
from rocdisc._maths.empirical import RocCurve, roc
from rocdisc.explorers import _scenes
from rocdisc.explorers._common import breast_cancer, cancer_curve, normal_studies, roc_plot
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
    Toggle,
)

_N_STUDIES, _N_DRAWN = 400, 50
_METHODS: dict[Any, str] = {"wald": "purple", "logit": "green", "bootstrap": "gold"}


def interval_coverage() -> Explorer:
    """Many studies' intervals around one true area, and the share that contain it."""
    sizes = [10, 20, 50, 100]
    studies = cache(lambda area, n: normal_studies(area, n, _N_STUDIES))

    @cache
    def intervals(area: float, n: int, method: Any) -> np.ndarray:
        rng = np.random.default_rng(0)
        with warnings.catch_warnings(action="ignore"):  # studies with no interval are counted below
            found = [
                c.confidence_interval(method=method, n_resamples=400, rng=rng)
                for c in studies(area, n)
            ]
        return np.array([list(interval) for interval in found])

    def covers(area: float, n: int, method: str) -> np.ndarray:
        low, high = intervals(area, n, method).T
        return (low <= area) & (area <= high)

    def coverage(area: float, n: int, method: str) -> float:
        return covers(area, n, method).sum() / np.isfinite(intervals(area, n, method)[:, 0]).sum()

    def segments(area: float, n: int, method: str) -> list[Any]:
        ends, hit = intervals(area, n, method)[:_N_DRAWN], covers(area, n, method)[:_N_DRAWN]
        x, y = (
            np.column_stack([ends, np.full(_N_DRAWN, np.nan)]),
            np.repeat(np.arange(_N_DRAWN), 3).reshape(-1, 3) + 1,
        )
        undefined = np.isnan(ends[:, 0])
        return [
            Line(x[hit].ravel(), y[hit].ravel(), color="muted", width=1.5, label="covers"),
            Line(x[~hit].ravel(), y[~hit].ravel(), color="class1", width=3, label="misses"),
            Points(
                1 + 0 * y[undefined, 0], y[undefined, 0], hollow=True, radius=3, label="no interval"
            ),
            Line(area, [-np.inf, np.inf], width=1.5),
        ]

    def trend(area: float) -> list[Any]:
        lines = [
            Line(sizes, [coverage(area, n, m) for n in sizes], color=c, label=m)
            for m, c in _METHODS.items()
        ]
        return [Line([1, 1000], 0.95, color="muted", dashed=True, width=1), *lines]

    def point(area: float, n: int, method: str) -> Points:
        return Points(n, coverage(area, n, method), color=_METHODS[method], radius=5.5)

    def numbers(area: float, n: int, method: str) -> list[Readout]:
        low, high = intervals(area, n, method).T
        return [
            Readout("Intervals that cover", f"{coverage(area, n, method):.0%}"),
            Readout("Studies with no interval", str(np.isnan(low).sum())),
            Readout("Wholly above the truth", str(np.sum(low > area))),
            Readout("Wholly below it", str(np.sum(high < area))),
        ]

    return Explorer(
        "Does 95% mean 95%?",
        controls=[
            Choice("method", "Interval", list(_METHODS)),
            Choice("area", "True AUC", [0.7, 0.85, 0.95]),
            Slider("n", "Patients per class", sizes, start=20),
        ],
        panels=[
            Plot(
                segments,
                title="The first 50 studies",
                x=Axis("AUC", 0.3, 1.01),
                y=Axis("", 0, _N_DRAWN + 1, ticks=()),
            ),
            Plot(
                trend,
                point,
                title="All 400 studies",
                x=Axis("Patients per class", 9, 110, ticks=sizes, transform=np.log),
                y=Axis("Coverage", 0.8, 1),
            ),
            Card(numbers),
        ],
        caption="The vertical line is the true area. With 400 studies, each coverage is itself "
        "uncertain by two or three points.",
        scenes=_scenes.INTERVAL_COVERAGE,
    )


def cost_line() -> Explorer:
    """Costs and prevalence tilt a line, which touches the curve at the best cutoff."""
    curve = cancer_curve("mean_radius")
    hull = curve.hull()

    @cache
    def best(cost: int, prevalence: float) -> Any:
        return curve.cutoffs("cost", cost_fn=cost, prevalence=prevalence)[0]

    def slope(cost: int, prevalence: float) -> float:
        return (1 - prevalence) / (cost * prevalence)

    def cost_at(cost: int, prevalence: float, fpr: Any, tpr: Any) -> Any:
        return 100 * expected_cost(fpr, 1 - tpr, prevalence, cost)

    def curves() -> list[Line]:
        return [
            Line(curve.fpr, curve.tpr, width=1.5),
            Line(hull.fpr, hull.tpr, color="purple", width=1, label="hull"),
        ]

    def tangent(cost: int, prevalence: float) -> list[Any]:
        cutoff, m = best(cost, prevalence), slope(cost, prevalence)
        step = np.array([-2, 2]) / np.hypot(1, m)
        return [
            Line(cutoff.fpr + step, cutoff.tpr + m * step, color="green", label="equal cost"),
            Points(cutoff.fpr, cutoff.tpr, color="green", radius=5.5),
        ]

    def costs(cost: int, prevalence: float) -> list[Any]:
        cutoff, every_third = best(cost, prevalence), slice(None, None, 3)
        least = cost_at(cost, prevalence, cutoff.fpr, cutoff.tpr)
        ratios = cost_at(cost, prevalence, curve.fpr, curve.tpr) / least
        return [
            Line(curve.thresholds[every_third], ratios[every_third], width=1.5),
            Points(cutoff.threshold, 1, color="green", radius=5.5),
        ]

    def numbers(cost: int, prevalence: float) -> list[Readout]:
        cutoff = best(cost, prevalence)
        return [
            Readout("Slope of the line", f"{slope(cost, prevalence):#.3g}"),
            Readout("Positive when", cutoff.rule),
            Readout(
                "Sensitivity, specificity", f"{cutoff.sensitivity:.2f}, {cutoff.specificity:.2f}"
            ),
            Readout("Positive predictive value", f"{cutoff.ppv:.2f}"),
        ]

    return Explorer(
        "Tilt the line",
        controls=[
            Slider(
                "prevalence",
                "Prevalence",
                [0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8],
                start=0.5,
            ),
            Slider("cost", "Cost of a miss", [1, 2, 3, 4, 6, 9, 19, 49, 99], start=1),
        ],
        panels=[
            roc_plot(curves, tangent),
            Plot(
                costs,
                title="The cost of each threshold",
                x=Axis("mean_radius", 7, 28),
                y=Axis("Cost, relative to the least", 0.8, 3),
            ),
            Card(numbers),
        ],
        caption="A false alarm costs 1. All points of the green line have the same expected "
        "cost. It is pushed toward the top left corner until it is about to leave the curve.",
        scenes=_scenes.COST_LINE,
    )


def marker_report() -> Explorer:
    """What a report says about one marker, on the breast-cancer data."""
    data = breast_cancer()
    markers = [name for name in data.X if name.startswith("mean")]

    @cache
    def curve(marker: str, n: int, lower: bool) -> RocCurve:
        rows = np.random.default_rng(1).permutation(len(data.y))[:n]
        direction: Any = "lower" if lower else "higher"
        return roc(data.y[rows], data.X[marker][rows], positive="malignant", direction=direction)

    def picture(marker: str, n: int, lower: bool) -> list[Any]:
        found = curve(marker, n, lower)
        band, cutoff = found.confidence_band(n_resamples=200, rng=0), found.cutoffs()[0]
        return [
            Area(band.fpr, band.high, base=band.low, color="muted", opacity=0.22, label=repr(band)),
            Line(found.fpr, found.tpr),
            Points(cutoff.fpr, cutoff.tpr, color="green", radius=5.5, label="Youden's cutoff"),
        ]

    def numbers(marker: str, n: int, lower: bool) -> list[Readout]:
        found = curve(marker, n, lower)
        (low, high), cutoff = found.confidence_interval(), found.cutoffs()[0]
        return [
            Readout("Malignant, benign", f"{found.n_positive}, {found.n_negative}"),
            Readout("AUC", f"{found.auc:.3f} ({low:.3f} to {high:.3f})"),
            Readout("Positive when", cutoff.rule),
            Readout(
                "Sensitivity, specificity", f"{cutoff.sensitivity:.2f}, {cutoff.specificity:.2f}"
            ),
        ]

    return Explorer(
        "One marker of a report",
        controls=[
            Choice("marker", "Marker", markers, start="mean_texture"),
            Slider("n", "Rows in the file", [50, 100, 200, len(data.y)], start=100),
            Toggle("lower", "Lower values mean malignant"),
        ],
        panels=[roc_plot(picture), Card(numbers)],
        caption="The file is a random part of the breast-cancer data.",
        scenes=_scenes.MARKER_REPORT,
    )
