"""Chapter 3's threshold explorer, for any sample's curve. Its size does not grow with the rows."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from rocdisc import widgets as w
from rocdisc._display.rounding import to_round_number
from rocdisc._theory.curves.roc_curve import RocCurve
from rocdisc._theory.inference.cutoffs import table_of_point
from rocdisc._theory.rates.operating_point import ConfusionTable
from rocdisc._theory.results import count_text

_MOST_STOPS = 160
_MOST_BARS = 40
_MOST_POINTS_DRAWN = 600
_FEW_VALUES = 12


@dataclass(frozen=True)
class _Scale:
    """Where the slider stops along an axis, from low scores to high, and the rule at each stop."""

    label: str
    axis: w.Axis
    stops: NDArray[np.float64] | NDArray[np.intp]
    rules: list[ConfusionTable]


def _by_value(curve: RocCurve) -> _Scale | None:
    """Stop at evenly spaced round numbers, if those show the curve well."""
    scores = curve.thresholds[:-1]
    if curve.levels is not None or len(scores) <= _FEW_VALUES:
        return None
    low, high = sorted([float(scores[0]), float(scores[-1])])
    if not 1e-4 < high - low < 1e9 or max(-low, high) > 1e9:
        return None
    margin = (high - low) / 100
    rounded = MaxNLocator(_MOST_STOPS, steps=[1, 2, 5]).tick_values(low - margin, high + margin)
    stops = np.round(rounded, 9)
    rules = [curve.at(c) for c in stops.tolist()]
    widest_gap = np.abs(np.diff([rule.fpr + rule.tpr for rule in rules])).max()
    if widest_gap > 0.3 + np.diff(curve.fpr + curve.tpr).max():  # most cases crowd in one place
        return None
    return _Scale("Threshold", w.Axis(curve.name, stops[0], stops[-1]), stops, rules)


def _by_rank(curve: RocCurve) -> _Scale:
    """Stop at points spread along the curve, which suits levels, outliers and infinities too."""
    points = _spread_points(curve, _MOST_STOPS)
    rules = [table_of_point(curve, point, None) for point in points.tolist()]
    if curve.levels is None and curve.thresholds.dtype != object:  # no float parts huge integers
        rules = _at_round_numbers(curve, points, rules)
    rules = rules[:: -1 if curve.direction == "higher" else 1]
    axis = w.Axis(f"{curve.name}, in order", 0, len(rules) - 1, ticks=_ticks(curve, rules))
    return _Scale("Step of the threshold", axis, np.arange(len(rules)), rules)


def _at_round_numbers(
    curve: RocCurve, points: NDArray[np.intp], rules: list[ConfusionTable]
) -> list[ConfusionTable]:
    """Round each threshold by the gap to its neighbours. Exact middles give the values away."""
    found = {(rule.fp, rule.tp): rule for rule in (rules[0], rules[-1])}  # never, and always
    for before, rule, after in zip(points[:-2], rules[1:-1], points[2:], strict=True):
        near = curve.thresholds[max(before - 1, 0) : after + 1]
        near = near[np.isfinite(near)]
        step = np.ptp(near) / 3 if len(near) else 0
        rounded = curve.at(to_round_number(rule.threshold, step, up=curve.direction == "lower"))
        found.setdefault((rounded.fp, rounded.tp), rounded)
    return [found[point] for point in sorted(found)]


def _ticks(curve: RocCurve, rules: list[ConfusionTable]) -> dict[float, str]:
    """Name the level or rating between each two stops, or else a few of the thresholds."""
    values = np.sort(curve.thresholds[:-1].astype(float))
    if curve.levels is not None:
        names = [str(curve.levels[int(place)]) for place in values]
    elif len(values) == len(rules) - 1 <= _FEW_VALUES and (values.round() == values).all():
        names = [f"{value:g}" for value in values]
    else:
        every = max(len(rules) // 4, 1)
        return {
            k: f"{rules[k].threshold:.3g}" for k in range(1, len(rules) - 1)[every // 2 :: every]
        }
    every = 1 if len(names) <= _FEW_VALUES else len(names) // 4
    between = np.linspace(0, len(names) - 1, len(rules) - 1).round().astype(int)
    return {k + 0.5: names[between[k]] for k in range(every // 2, len(between), every)}


def _spread_points(curve: RocCurve, most: int) -> NDArray[np.intp]:
    """Return all the curve's points, or some at even distances with both ends of a long tie."""
    if len(curve.fp) <= most:
        return np.arange(len(curve.fp))
    travelled = curve.fpr + curve.tpr
    reached = travelled.searchsorted(np.linspace(0, 2, most))
    long_ties = np.flatnonzero(np.diff(travelled) > 2 / most)
    return np.unique([*reached, *long_ties, len(curve.fp) - 1])


def _class_bars(curve: RocCurve, scale: _Scale) -> list[w.Bars]:
    """Return each class's histogram, the positives above the axis and the negatives below."""
    last = len(scale.stops) - 1
    edges = [*range(0, last, -(-last // _MOST_BARS)), last]
    x = scale.stops[edges]
    shares = np.abs(np.diff([[scale.rules[k].tpr, scale.rules[k].fpr] for k in edges], axis=0))
    positives, negatives = (shares / shares.max()).T
    middles, widths = (x[:-1] + x[1:]) / 2, 0.9 * np.diff(x)
    are_words = isinstance(curve.positive, str)
    name1, name0 = (curve.positive, curve.negative) if are_words else ("positives", "negatives")
    return [
        w.Bars(middles, positives, width=widths, color="class1", label=name1),
        w.Bars(middles, -negatives, width=widths, color="class0", label=name0),
    ]


def curve_explorer(curve: RocCurve) -> w.Explorer:
    scale = _by_value(curve) or _by_rank(curve)
    bars = _class_bars(curve, scale)
    drawn = _spread_points(curve, _MOST_POINTS_DRAWN)
    line = w.Line(curve.fpr[drawn], curve.tpr[drawn])
    best = max(range(len(scale.rules)), key=lambda k: scale.rules[k].tpr - scale.rules[k].fpr)

    def rule_at(c: float) -> ConfusionTable:
        return scale.rules[int(np.abs(scale.stops - c).argmin())]

    def positive_side(c: float) -> w.Area:
        side = [c, np.inf] if curve.direction == "higher" else [-np.inf, c]
        return w.Area(side, 2, base=-2, color="muted", opacity=0.14, label="classified as positive")

    def point(c: float) -> w.Points:
        return w.Points(rule_at(c).fpr, rule_at(c).tpr, radius=5.5, color="green")

    def counts(c: float) -> list[w.Mark]:
        rule = rule_at(c)
        rows = {"Positives": [rule.fn, rule.tp], "Negatives": [rule.tn, rule.fp]}
        cells = {name: list(map(count_text, row)) for name, row in rows.items()}
        return [
            w.Table(["Classified negative", "Classified positive"], cells),
            w.Readout("Positive when", rule.rule),
            w.Readout("Sensitivity (TPF)", f"{rule.sensitivity:.3f}"),
            w.Readout("Specificity", f"{rule.specificity:.3f}"),
        ]

    shares = w.Axis("Share of each class", -1.08, 1.08, ticks=())
    return w.Explorer(
        f"A threshold on {curve.name}",
        id="a-threshold-on-your-data",
        controls=[w.Slider("c", scale.label, scale.stops, start=scale.stops[best].item())],
        panels=[
            w.Plot(
                positive_side,
                lambda: bars,
                title="The two classes",
                x=scale.axis,
                y=shares,
                drag="c",
            ),
            w.roc_plot(lambda: line, point, title=f"ROC curve, AUC {curve.auc:.3f}"),
            w.Card(counts),
        ],
        caption="Drag the threshold. One that you choose on these cases may do worse on new ones.",
    )
