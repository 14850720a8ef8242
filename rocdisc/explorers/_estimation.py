"""Chapter 5: estimating the curve from a sample."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np

from rocdisc._maths.empirical import curve_from
from rocdisc.explorers import _scenes
from rocdisc.explorers._common import (
    FRACTIONS,
    binormal_with,
    by_class,
    normal_studies,
    roc_plot,
)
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
    Steps,
    Text,
    Toggle,
)

_ROUNDING = {
    "as measured": 0.01,
    "to the nearest 1": 1,
    "to the nearest 2": 2,
    "to the nearest 5": 5,
}
_N_SAMPLES = 50


def _stack_heights(values: np.ndarray) -> np.ndarray:
    """Return 0 for the first of several equal values, 1 for the second, and so on."""
    return np.array([np.sum(values[:i] == value) for i, value in enumerate(values)])


class _Walk:
    """A small sample, ordered from the highest score down."""

    def __init__(self, unit: float) -> None:
        benign, malignant = by_class("mean_texture")
        samples = [(s / unit).round() * unit for s in (benign[8:18], malignant[2:10])]
        self.curve = curve_from(*samples)
        scores, labels = np.concatenate(samples), np.repeat([0, 1], [len(s) for s in samples])
        # Dots that would hide each other are piled up.
        piles = [_stack_heights(s.round()) for s in samples]
        heights = np.concatenate([0.44 - 0.07 * piles[0], 0.56 + 0.07 * piles[1]])
        order = np.argsort(-scores, kind="stable")
        self.scores, self.labels, self.heights = scores[order], labels[order], heights[order]

    def point(self, seen: int) -> int:
        """Return the last point of the curve reached; a tie counts once all of it is seen."""
        return int(np.searchsorted(self.curve.fp + self.curve.tp, seen, side="right")) - 1

    def passed(self, seen: int) -> int:
        return int((self.curve.fp + self.curve.tp)[self.point(seen)])

    def last_move(self, seen: int) -> str:
        point = self.point(seen)
        if self.passed(seen) < seen:
            return "a tie: wait for the rest"
        if point == 0:
            return "none yet"
        right, up = np.diff(self.curve.fp)[point - 1], np.diff(self.curve.tp)[point - 1]
        return " and ".join(f"{n} {way}" for n, way in [(up, "up"), (right, "right")] if n)


def staircase() -> Explorer:
    """Property 4: build the empirical curve one observation at a time, with and without ties."""
    walks = {name: _Walk(unit) for name, unit in _ROUNDING.items()}
    size = len(walks["as measured"].scores)

    def patients(rounding: str, seen: int) -> list[Any]:
        walk = walks[rounding]
        passed, position = walk.passed(seen), np.arange(size)
        marks: list[Any] = []
        for label, name in [(1, "malignant"), (0, "benign")]:
            done, ahead = (walk.labels == label) & [position < seen, position >= seen]
            color = f"class{label}"
            marks.append(Points(walk.scores[done], walk.heights[done], color=color, label=name))
            marks.append(Points(walk.scores[ahead], walk.heights[ahead], color=color, hollow=True))
        edges = np.concatenate([[walk.scores[0] + 2], walk.scores, [walk.scores[-1] - 2]])
        c = edges[passed : passed + 2].mean()
        return [*marks, Line(c, [0, 0.9], width=1.5), Text(c, 0.95, "c")]

    def path(rounding: str, seen: int, show_steps: bool) -> list[Any]:
        curve, end = walks[rounding].curve, walks[rounding].point(seen) + 1
        x, y = curve.fpr[:end], curve.tpr[:end]
        tied = np.flatnonzero((np.diff(x) > 0) & (np.diff(y) > 0))
        marks: list[Any] = []
        if len(tied):
            middles, widths = (x[tied] + x[tied + 1]) / 2, np.diff(x)[tied]
            style: Any = {"color": "gold", "opacity": 0.25, "label": "tied pairs"}
            marks.append(Bars(middles, y[tied + 1], base=y[tied], width=widths, **style))
        if show_steps:
            marks.append(Steps(x, y, color="green", width=5, opacity=0.6, label="step estimator"))
        return [*marks, Line(x, y), Points(x, y, radius=2.5), Points(x[-1], y[-1], radius=5.5)]

    def progress(rounding: str, seen: int) -> list[Readout]:
        curve, point = walks[rounding].curve, walks[rounding].point(seen)
        reached = f"({curve.fp[point]}/{curve.n_negative}, {curve.tp[point]}/{curve.n_positive})"
        return [Readout("Last move", walks[rounding].last_move(seen)), Readout("Point", reached)]

    def areas(rounding: str) -> list[Readout]:
        curve = walks[rounding].curve
        under_steps = np.diff(curve.fpr) @ curve(curve.fpr[:-1])
        return [
            Readout("Final area, ties counting 0", f"{under_steps:.5f}"),
            Readout("Final area, ties counting ½", f"{curve.auc:.5f}"),
        ]

    return Explorer(
        "Build the staircase",
        controls=[
            Player("seen", "Patients seen", range(size + 1), start=6, interval=0.7),
            Choice("rounding", "Round the values", list(_ROUNDING)),
            Toggle("show_steps", "Show Property 4's step estimator"),
        ],
        panels=[
            Plot(
                patients,
                title="The threshold moves left",
                x=Axis("mean_texture", 7, 28),
                y=Axis("", 0, 1, ticks=()),
            ),
            roc_plot(path),
            Card(progress, areas),
        ],
        caption="Filled dots are patients already seen, from the highest value down. A malignant "
        "mass moves the curve up, a benign one moves it right, and a tie does both at once.",
        scenes=_scenes.STAIRCASE,
    )


def sampling_variation() -> Explorer:
    """Many samples from one population: how the curve and its area scatter around the truth."""

    studies = cache(lambda area, n: normal_studies(area, n, _N_SAMPLES))

    def sample_curves(area: float, n: int, drawn: int) -> list[Line]:
        *earlier, latest = studies(area, n)[:drawn]
        marks = [Line(c.fpr, c.tpr, color="muted", width=1, opacity=0.3) for c in earlier]
        return [*marks, Line(latest.fpr, latest.tpr, color="green", label="latest sample")]

    def true_curve(area: float) -> Line:
        return Line(FRACTIONS, binormal_with(area)(FRACTIONS), width=2.5, label="population")

    def estimates(area: float, n: int, drawn: int) -> np.ndarray:
        return np.array([curve.auc for curve in studies(area, n)[:drawn]])

    def dots(area: float, n: int, drawn: int) -> list[Any]:
        values = estimates(area, n, drawn)
        return [
            Line(area, [-np.inf, np.inf], label="true AUC"),
            Points(values, np.arange(1, drawn + 1), color="muted", radius=3, label="estimates"),
            Points(values[-1], drawn, color="green", radius=5),
        ]

    def summary(area: float, n: int, drawn: int) -> list[Readout]:
        values = estimates(area, n, drawn)
        spread = f"{values.std(ddof=1):.3f}" if drawn > 1 else "needs two samples"
        return [
            Readout("Latest estimate", f"{values[-1]:.3f}"),
            Readout("Mean of the estimates", f"{values.mean():.3f}"),
            Readout("Lowest and highest", f"{values.min():.3f}, {values.max():.3f}"),
            Readout("Their standard deviation", spread),
        ]

    return Explorer(
        "The same study, repeated",
        controls=[
            Player("drawn", "Samples drawn", range(1, _N_SAMPLES + 1), start=20, interval=0.3),
            Slider("n", "Patients per class", [10, 25, 100, 400], start=25),
            Choice("area", "True AUC", [0.5, 0.8, 0.95], start=0.8),
        ],
        panels=[
            roc_plot(sample_curves, true_curve, title="ROC curves"),
            Plot(
                dots,
                title="The area of each",
                x=Axis("Estimated AUC", 0.1, 1, ticks=(0.2, 0.4, 0.6, 0.8, 1)),
                y=Axis("Sample number", 0, _N_SAMPLES + 1, ticks=range(10, _N_SAMPLES + 1, 10)),
            ),
            Card(summary),
        ],
        caption="Every grey staircase is the curve of one sample from the same two normal classes, "
        "and every dot is one sample's area.",
        scenes=_scenes.SAMPLING_VARIATION,
    )
