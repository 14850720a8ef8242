"""Draw precision against recall, decision curves and calibration."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes

from rocdisc._display.palette import LIGHT
from rocdisc._display.plots import add_curve, square_axes

if TYPE_CHECKING:
    from rocdisc._theory.curves.precision_recall import PrecisionRecallCurve
    from rocdisc._theory.probabilities.calibration import Calibration
    from rocdisc._theory.probabilities.net_benefit import NetBenefit

_WHOLE = (-0.02, 1.02)


def _add_yardstick(ax: Axes, x: Any, y: Any, label: str, linestyle: str = ":") -> None:
    """Draw a grey line to compare with, unless an earlier curve brought the same one."""
    if label not in [line.get_label() for line in ax.lines]:
        ax.plot(x, y, color=LIGHT["muted"], linestyle=linestyle, linewidth=1.2, label=label)


def plot_precision_recall(curve: PrecisionRecallCurve, ax: Axes | None, /, **options: Any) -> Axes:
    ax = square_axes(ax)
    ax.set(xlabel="Recall (sensitivity)", ylabel="Precision (PPV)", xlim=_WHOLE, ylim=_WHOLE)
    _add_yardstick(ax, [0, 1], [curve.prevalence] * 2, f"prevalence {curve.prevalence:.3g}")
    label = f"{curve.name} (average precision {curve.average_precision:.3f})"
    recall, precision = np.append(0, curve.recall), np.append(curve.precision[0], curve.precision)
    style = {"label": label, "drawstyle": "steps-pre"} | options
    return add_curve(ax, recall, precision, style, legend_at="best")


def plot_net_benefit(result: NetBenefit, ax: Axes | None, /, **options: Any) -> Axes:
    ax = square_axes(ax)
    # Treating all falls without bound, and what matters lies above treating none.
    limits = (-0.25 * result.prevalence, 1.05 * result.prevalence)
    ylabel = f"Net benefit at prevalence {result.prevalence:.3g}"
    ax.set(xlabel="Threshold probability", ylabel=ylabel, ylim=limits)
    if result.caveat:
        ax.set_title(
            f"The risks of {result.name} contradict this prevalence",
            fontsize="medium",
            parse_math=False,
        )
    order = result.thresholds.argsort()
    c = result.thresholds[order]
    _add_yardstick(ax, c, result.treat_all[order], "treat all", "--")
    _add_yardstick(ax, c, np.zeros(len(c)), "treat none")
    style = {"label": result.name, "marker": "o" if len(c) < 10 else None} | options
    return add_curve(ax, c, result.model[order], style, legend_at="upper right")


def plot_calibration(result: Calibration, ax: Axes | None, /, **options: Any) -> Axes:
    ax = square_axes(ax)
    limits = _range_of_cases(result)
    if any(line.get_label() == "calibrated" for line in ax.lines):  # keep earlier curves in view
        limits = min(limits[0], ax.get_xlim()[0]), max(limits[1], ax.get_xlim()[1])
    xlabel = "The model's probability"
    if limits != _WHOLE:
        xlabel += " (99% of cases or more)"
    ax.set(xlabel=xlabel, ylabel="Share of positives", xlim=limits, ylim=limits)
    _add_yardstick(ax, [0, 1], [0, 1], "calibrated")
    label = result.name
    if not np.isnan(result.observed_over_expected):
        label += f" (observed / expected {result.observed_over_expected:.2f})"
    style = {"label": label, "marker": "o" if len(result.shares) == 1 else None} | options
    return add_curve(ax, *result._corners, style, legend_at="upper left")


def _range_of_cases(result: Calibration) -> tuple[float, float]:
    """Return limits around the whole square, or around its corner if one class is rare."""
    stated, cases = result._forecasts or (result.highest, result.sizes)
    ends = np.quantile(stated, [0.01, 0.99], weights=cases, method="inverted_cdf")
    reached = np.append(ends, result.isotonic(ends))
    if 0 < (width := reached.max()) < 0.5:
        return -0.02 * width, 1.1 * width
    if 0 < (width := 1 - reached.min()) < 0.5:
        return 1 - 1.1 * width, 1 + 0.02 * width
    return _WHOLE
