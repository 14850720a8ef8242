"""Chapter 18's figures."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

import rocdisc as rd
from rocdisc import widgets as w

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_COLORS = w.Drawing.COLORS
_BLUE, _ORANGE = _COLORS["class0"], _COLORS["class1"]
_GREEN, _PURPLE, _GOLD = _COLORS["green"], _COLORS["purple"], _COLORS["gold"]
_INK, _MUTED = _COLORS["ink"], _COLORS["muted"]


def _reliability_axes(ax: Axes, title: str) -> None:
    ax.plot([0, 1], [0, 1], color=_MUTED, linestyle="--", linewidth=1)
    ax.set(xlim=(-0.04, 1.04), ylim=(-0.04, 1.04), aspect="equal", title=title)
    ax.set(xlabel="Forecast", ylabel="Share of positives")


def three_doctors(y: np.ndarray, doctors: Mapping[str, np.ndarray]) -> w.Drawing:
    """The ROC curves and the reliability diagram of three forecasts for the hundred patients."""
    drawing = w.Drawing(
        "Ann and Ben have the same ROC curve, and Cleo's is the diagonal. In the reliability "
        "diagram, Ann's three points and Cleo's one lie on the diagonal, and Ben's do not.",
        ["roc", "plot"],
        height=3.6,
    )
    left, right = drawing.axes
    _reliability_axes(right, "Reliability diagram")
    styles = [(_GREEN, "o", 6, "-"), (_PURPLE, "s", 6, ":"), (_GOLD, "o", 13, "-")]
    for (name, forecast), (color, marker, size, line) in zip(doctors.items(), styles, strict=True):
        curve = rd.roc(y, forecast)
        left.plot(curve.fpr, curve.tpr, line, color=color, linewidth=4 if line == ":" else 1.8)
        values = np.unique(forecast)
        shares = [y[forecast == value].mean() for value in values]
        face = color if len(values) > 1 else "none"
        right.plot(values, shares, marker + line, color=color, ms=size, mfc=face, label=name)
    left.text(0.03, 0.93, "Ann and Ben", color=_INK)
    left.text(0.56, 0.46, "Cleo", color=_INK)
    left.set_title("ROC curves")
    right.legend(frameon=False, loc="upper left")
    return drawing


def three_expected_losses(r: float) -> w.Drawing:
    """The expected absolute, squared and log loss of every forecast, at one true probability."""
    drawing = w.Drawing(
        "Three curves of expected loss against the forecast. The absolute error is least at a "
        f"forecast of 0. The squared error and the log loss are least at the truth, {r}.",
        ["plot", "plot", "plot"],
        height=2.7,
    )
    u = np.r_[1e-6, np.linspace(0.002, 0.998, 499)]
    losses = {
        "Absolute error": (r * (1 - u) + (1 - r) * u, 0.85),
        "Squared error": (r * (1 - u) ** 2 + (1 - r) * u**2, 0.85),
        "Log loss": (-r * np.log(u) - (1 - r) * np.log(1 - u), 2.5),
    }
    for ax, (title, (loss, top)) in zip(drawing.axes, losses.items(), strict=True):
        best = np.argmin(loss)
        ax.plot(u, loss, color=_INK)
        ax.axvline(r, color=_MUTED, linestyle="--", linewidth=1)
        ax.text(r + 0.03, 0.9 * top, "truth", color=_MUTED)
        ax.plot(u[best], loss[best], "o", color=_GREEN, markersize=8, clip_on=False, zorder=5)
        ax.set(title=title, xlabel="Forecast", ylabel="Expected loss", xlim=(0, 1), ylim=(0, top))
    return drawing


def brier_in_three_parts(y: np.ndarray, forecast: np.ndarray) -> w.Drawing:
    """From the uncertainty, down by the discrimination, and up by the miscalibration."""
    parts = rd.calibration(y, forecast)
    drawing = w.Drawing(
        f"Four bars. The uncertainty is {parts.uncertainty:.2f}. The discrimination takes "
        f"{parts.discrimination:.4f} away, the miscalibration adds {parts.miscalibration:.4f}, "
        f"and the Brier score is {parts.brier:.3f}.",
        height=2.8,
    )
    (ax,) = drawing.axes
    floor = parts.uncertainty - parts.discrimination
    bars = [
        ("uncertainty\nUNC", 0.0, parts.uncertainty, _MUTED, ""),
        ("discrimination\nDSC", floor, parts.discrimination, _GREEN, "\N{MINUS SIGN} "),
        ("miscalibration\nMCB", floor, parts.miscalibration, _PURPLE, "+ "),
        ("Brier score\nBS", 0.0, parts.brier, _INK, "= "),
    ]
    for name, bottom, height, color, sign in bars:
        bar = ax.bar(name, height, 0.6, bottom=bottom, color=color)
        ax.bar_label(bar, [f"{sign}{height:.4f}"], padding=2)
    levels = [parts.uncertainty, floor, parts.brier]
    ax.hlines(levels, np.arange(3) + 0.3, np.arange(3) + 0.7, color=_MUTED, linewidth=1)
    ax.tick_params(axis="x", labelsize=8)
    ax.set(ylim=(0, 1.2 * max(levels)), ylabel="Mean squared error")
    return drawing


def pools_and_their_segments(y: np.ndarray, forecast: np.ndarray) -> w.Drawing:
    """The four pools of the ten patients, and the four segments of their hull."""
    drawing = w.Drawing(
        "On the left, ten patients form four pools, A to D, with the shares 0, 1/4, 2/3 and 1. "
        "On the right, the hull of their ROC curve has four segments, from D to A.",
        ["plot", "roc"],
        height=3.6,
    )
    left, right = drawing.axes
    fitted = rd.calibration(y, forecast).isotonic(forecast)
    left.scatter(
        forecast[y == 0], y[y == 0] - 0.08, facecolor="none", edgecolor=_BLUE, label="healthy"
    )
    left.scatter(forecast[y == 1], y[y == 1] + 0.08, color=_ORANGE, label="ill")
    curve = rd.roc(y, forecast)
    hull = curve.hull()
    right.plot(curve.fpr, curve.tpr, color=_MUTED, linewidth=1.3, label="forecasts")
    right.plot(
        hull.fpr, hull.tpr, "o-", color=_GREEN, lw=2.5, clip_on=False, zorder=5, label="pools"
    )
    offsets = [(0, -15), (-8, 5), (-10, 3), (11, -4)]
    for k, (share, name) in enumerate(zip(np.unique(fitted), "ABCD", strict=True)):
        members = forecast[fitted == share]
        left.hlines(share, members[0] - 0.04, members[-1] + 0.04, color=_GREEN, linewidth=4)
        height = share - 0.11 if share == 1 else share + 0.04
        left.text(members.mean(), height, name, ha="center", weight="bold")
        middle = hull.fpr[3 - k : 5 - k].mean(), hull.tpr[3 - k : 5 - k].mean()
        right.annotate(
            name, middle, offsets[k], textcoords="offset points", ha="center", weight="bold"
        )
    left.set_yticks([0, 1 / 4, 2 / 3, 1], ["0", "1/4", "2/3", "1"])
    left.set(title="Four pools", xlabel="Forecast", ylabel="Share of positives", xlim=(0, 1))
    left.legend(loc="center left", bbox_to_anchor=(0, 0.7))
    right.set_title("Four segments")
    right.legend(frameon=False, loc="lower right")
    return drawing


def risk_of_each_rate(bad: np.ndarray, rate: np.ndarray) -> w.Drawing:
    """The share of bad loans at each interest rate, its isotonic fit, and the hull."""
    drawing = w.Drawing(
        "On the left, the shares of bad loans scatter around a rising staircase, which climbs "
        "from almost 0 to 0.35. On the right, the hull lies just above the ROC curve.",
        ["plot", "roc"],
        height=3.6,
    )
    left, right = drawing.axes
    rates, place, counts = np.unique(rate, return_inverse=True, return_counts=True)
    shares = np.bincount(place, bad) / counts
    fitted = rd.calibration(bad, rate / 100).isotonic(rates / 100)
    left.scatter(rates, shares, s=3 + counts / 6, color=_MUTED, alpha=0.5, linewidth=0)
    left.plot(rates, fitted, color=_GREEN, label="isotonic fit")
    left.set(title="Risk at each rate", xlabel="Interest rate, %", ylabel="Share of bad loans")
    left.legend(frameon=False, loc="upper left")
    curve, pooled = rd.roc(bad, rate), rd.roc(bad, fitted[place])
    right.plot(pooled.fpr, pooled.tpr, "o-", color=_GREEN, markersize=3.5, label="isotonic fit")
    right.plot(curve.fpr, curve.tpr, color=_INK, linewidth=0.9, label="interest rate")
    right.set_title("ROC curves")
    right.legend(frameon=False, loc="lower right")
    return drawing


def reliability_diagrams(
    y: np.ndarray, forecasts: Mapping[str, np.ndarray], description: str
) -> w.Drawing:
    """The isotonic fit of each forecast, over bars that show where its values lie."""
    drawing = w.Drawing(description, ["plot"] * len(forecasts), height=3.6)
    for ax, (name, forecast) in zip(drawing.axes, forecasts.items(), strict=True):
        _reliability_axes(ax, name)
        counts, edges = np.histogram(forecast, bins=20, range=(0, 1))
        ax.stairs(
            counts / len(y), edges, fill=True, color=_MUTED, alpha=0.3, label="share of cases"
        )
        values = np.unique(forecast)
        fitted = rd.calibration(y, forecast).isotonic(values)
        ax.plot(values, fitted, color=_PURPLE, label="share of positives")
        ax.set_ylabel("Share")
        ax.legend(frameon=False, loc="upper left")
    return drawing


def recalibration_by_sample_size(sizes: Sequence[int], scores: np.ndarray) -> w.Drawing:
    """Mean Brier scores on new loans: one row for each size, one column for each method."""
    drawing = w.Drawing(
        "Three curves against the number of loans. With the fewest loans the isotonic fit is "
        "worse than a constant forecast. With the most, it nearly reaches the logistic fit.",
        height=3.1,
    )
    (ax,) = drawing.axes
    methods = {"isotonic": (_GREEN, "o-"), "logistic": (_PURPLE, "s-"), "constant": (_MUTED, "--")}
    for column, (name, (color, style)) in zip(scores.T, methods.items(), strict=True):
        ax.plot(sizes, column, style, color=color, label=name)
    ax.set(xscale="log", xlabel="Loans used for the fit", ylabel="Brier score on other loans")
    ax.set_xticks(sizes, [f"{size:,}" for size in sizes])
    ax.minorticks_off()
    ax.legend(frameon=False, loc="center right")
    return drawing
