"""Chapter 8's figures on the uncertainty of an area and of a curve."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd
from scipy import special, stats

import rocdisc as rd
from rocdisc import widgets as w

_COLORS = w.Drawing.COLORS
_BLUE, _ORANGE = _COLORS["class0"], _COLORS["class1"]
_INK, _MUTED = _COLORS["ink"], _COLORS["muted"]
_GREEN, _PURPLE = _COLORS["green"], _COLORS["purple"]


def placements_in_the_margins(negatives: np.ndarray, positives: np.ndarray) -> w.Drawing:
    """The table of all pairs, with each case's placement at the end of its row or column."""
    drawing = w.Drawing(
        "A table with a row for each of five positives and a column for each of five negatives. "
        "Twenty cells hold a 1. The row means and the column means both average 0.8.",
        ["diagram"],
        height=3.5,
    )
    (ax,) = drawing.axes
    won = positives[:, None] > negatives
    rows, columns = won.shape
    for (row, column), cell in np.ndenumerate(won):
        color = _GREEN if cell else _COLORS["paper"]
        ax.bar(column, 0.92, 0.92, bottom=row - 0.46, color=color, edgecolor=_MUTED, alpha=0.3)
        ax.text(column, row, str(int(cell)), ha="center", va="center")
    for row, value in enumerate(positives):
        ax.text(-1, row, f"{value:g}", color=_ORANGE, ha="center", va="center")
        ax.text(columns, row, f"{won[row].mean():.1f}", color=_ORANGE, va="center", weight="bold")
    for column, value in enumerate(negatives):
        share = f"{won[:, column].mean():.1f}"
        ax.text(column, -0.8, f"{value:g}", color=_BLUE, ha="center")
        ax.text(column, rows + 0.2, share, color=_BLUE, ha="center", weight="bold")
    ax.text((columns - 1) / 2, -1.5, "value of the negative", color=_BLUE, ha="center")
    ax.text((columns - 1) / 2, rows + 0.9, "its placement", color=_BLUE, ha="center")
    for x, label in [(-2, "value of the positive"), (columns + 1, "its placement")]:
        ax.text(x, (rows - 1) / 2, label, color=_ORANGE, va="center", rotation=90)
    ax.set(xlim=(-2.2, columns + 1.6), ylim=(rows + 1.1, -2), aspect="equal")
    return drawing


def two_sources_of_luck() -> w.Drawing:
    """The areas of simulated studies in which the ill, the healthy or both are few."""
    drawing = w.Drawing(
        "Three rows of areas, all centred on 0.8. With few ill and many healthy people, their "
        "variance is 0.002, and so it is the other way round. With few of both, it is 0.004.",
        height=2.9,
    )
    (ax,) = drawing.axes
    rng, count = np.random.default_rng(0), 1000
    shift = np.sqrt(2) * special.ndtri(0.8)
    studies = [(25, 1000, _ORANGE), (1000, 25, _BLUE), (25, 25, _GREEN)]
    for row, (n1, n0, color) in enumerate(studies):
        x0, x1 = rng.normal(0, 1, (count, n0)), rng.normal(shift, 1, (count, n1))
        areas = np.mean(x1[:, :, None] > x0[:, None, :], axis=(1, 2))
        heights = row + rng.uniform(-0.25, 0.25, 200)
        ax.scatter(areas[:200], heights, s=9, color=color, alpha=0.6, linewidth=0)
        middle = np.quantile(areas, [0.025, 0.975])
        ax.fill_between(middle, row - 0.33, row + 0.33, color=color, alpha=0.15, linewidth=0)
        ax.text(1, row, f"variance\n{areas.var():.3f}", va="center")
    ax.set_yticks(range(3), [f"{n1:,} ill,\n{n0:,} healthy" for n1, n0, _ in studies])
    ax.set(xlabel="Area", xlim=(0.58, 1.1), xticks=np.arange(6, 11) / 10, ylim=(2.5, -0.5))
    return drawing


def intervals_that_reach_the_truth() -> w.Drawing:
    """The distribution of an estimate, above three studies' estimates and Wald intervals."""
    drawing = w.Drawing(
        "A bell centred on the truth, with its middle 95% shaded. Below it, two estimates "
        "inside the shaded range have intervals that reach the truth. A third lies outside, and "
        "its interval falls short.",
        ["diagram"],
        height=3.3,
    )
    (ax,) = drawing.axes
    x = np.linspace(-3.6, 3.6, 361)
    bell = stats.norm.pdf(x)
    ax.plot(x, bell, color=_INK)
    ax.fill_between(x, -0.36, bell, where=abs(x) <= 1.96, color=_MUTED, alpha=0.15, linewidth=0)
    ax.plot([-3.6, 4.6], [0, 0], color=_MUTED, linewidth=1)
    ax.plot([0, 0], [-0.36, 0.42], color=_INK, linestyle="--", linewidth=1)
    ax.text(0, 0.44, "the truth", ha="center")
    ax.text(-1.45, 0.24, "95% of estimates\nfall in the\nshaded range", ha="right", va="center")
    ax.annotate("", (1.96, 0.03), (0, 0.03), arrowprops={"arrowstyle": "<->", "color": _INK})
    ax.text(2.05, 0.08, "1.96 standard errors")
    for row, estimate in enumerate([0.6, -1.5, 2.5], start=1):
        color, word = (_GREEN, "reaches") if abs(estimate) <= 1.96 else (_ORANGE, "misses")
        ax.errorbar(estimate, -0.1 * row, xerr=1.96, fmt="o", color=color, capsize=4)
        ax.text(estimate + 2.1, -0.1 * row, word, color=color, va="center")
    ax.set(xlim=(-4.2, 5.6), ylim=(-0.38, 0.5))
    return drawing


def interval_through_the_logit(area: float, variance: float) -> w.Drawing:
    """A symmetric interval on the logit scale, and the interval of areas that it becomes."""
    drawing = w.Drawing(
        "An S-shaped curve turns logits into areas. Equal steps to each side of the estimate "
        "become a long step down and a short step up, which stops below 1.",
        height=3.3,
    )
    (ax,) = drawing.axes
    x = np.linspace(-3, 4.5, 200)
    logits = special.logit(area) + np.array([-1.96, 0, 1.96]) * variance**0.5 / (area * (1 - area))
    areas = special.expit(logits)
    ax.plot(x, special.expit(x), color=_INK)
    for across, up in zip(logits, areas, strict=True):
        ax.plot([across, across, -3], [0, up, up], color=_MUTED, linestyle=":", linewidth=1)
    ax.plot(logits, [0] * 3, "o-", [-3] * 3, areas, "o-", color=_GREEN, lw=4, clip_on=False)
    ax.set_xticks(logits, [f"{value:.2f}".replace("-", "−") for value in logits])
    ax.set_yticks([0, *areas], ["0", *(f"{value:.2f}" for value in areas)])
    ax.tick_params(pad=6)
    ax.set(xlabel="Logit of the area", ylabel="Area", xlim=(-3, 4.5), ylim=(0, 1))
    return drawing


def coverage_of_three_intervals(table: pd.DataFrame) -> w.Drawing:
    """Each interval's coverage, from a table indexed by the true area and the class size."""
    drawing = w.Drawing(
        "Coverage against class size, for three true areas. The logit interval stays near 0.95. "
        "Wald's and the bootstrap's fall below it when the area is high and the study small.",
        ["plot"] * 3,
        height=2.9,
    )
    styles = {"wald": (_PURPLE, "s"), "logit": (_GREEN, "o"), "bootstrap": (_COLORS["gold"], "^")}
    for ax, area in zip(drawing.axes, table.index.unique(0), strict=True):
        rows = table.loc[area]
        ax.axhline(0.95, color=_MUTED, linestyle="--", linewidth=1)
        for method, (color, marker) in styles.items():
            label = method.replace("wald", "Wald")
            ax.plot(rows[method].to_numpy(), color=color, marker=marker, label=label)
        ax.set_xticks(range(len(rows)), rows.index)
        ax.set(title=f"True area {area}", xlabel="Cases per class", ylabel="Coverage")
        ax.set(ylim=(0.8, 1.005), yticks=[0.8, 0.85, 0.9, 0.95, 1])
    drawing.axes[0].legend(frameon=False, loc="lower right", fontsize=9)
    return drawing


def room_for_odd_cases(product: Any) -> w.Drawing:
    """The ten patients' area without odd cases, and `product`, its distribution with them."""
    drawing = w.Drawing(
        "Two humps over the true area. Allowing for odd cases moves the hump from near 1 to "
        "near 0.8, and lengthens its lower tail, of which the last 2.5% is shaded.",
        height=3.0,
    )
    (ax,) = drawing.axes
    x, low = np.linspace(0, 1, 501), product.ppf(0.025)
    total = 0.8 * 0.2 / 0.024 - 1
    ax.plot(x, stats.beta.pdf(x, 0.8 * total, 0.2 * total), color=_MUTED, linestyle="--")
    ax.plot(x, product.pdf(x), color=_GREEN)
    ax.fill_between(x, product.pdf(x), where=x <= low, color=_GREEN, alpha=0.35, linewidth=0)
    ax.plot([low, low], [0, 1.3], color=_INK, linewidth=1)
    ax.text(low - 0.015, 1.3, f"lower limit\n{low:.2f}", ha="right", va="top")
    ax.text(0.85, 2.95, "cases like ours", color=_MUTED, ha="right")
    ax.text(0.63, 1.85, "with odd cases", color=_GREEN, ha="right")
    ax.set(xlabel="True area", ylabel="Density", xlim=(0, 1), ylim=(0, 3.5), yticks=[])
    return drawing


def two_bands_and_their_coverage(
    curve: rd.RocCurve, fractions: np.ndarray, coverage: np.ndarray
) -> w.Drawing:
    """A curve in both of its bands, and how often a pointwise band covers at each fraction."""
    drawing = w.Drawing(
        "First, the curve of tau in a narrow pointwise band and a wide simultaneous one. Second, "
        "the pointwise band's coverage, which stays above 0.95 and rises to 1 at both ends.",
        ["roc", "plot"],
        height=3.6,
    )
    first, second = drawing.axes
    for pointwise, color in [(False, _MUTED), (True, _GREEN)]:
        band = curve.confidence_band(pointwise=pointwise, rng=0)
        label = "pointwise" if pointwise else "simultaneous"
        first.fill_between(band.fpr, band.low, band.high, color=color, alpha=0.3, lw=0, label=label)
    first.plot(curve.fpr, curve.tpr, color=_INK, linewidth=1.2)
    first.legend(frameon=False, loc="lower right")
    first.set_title("Two 95% bands for tau")
    second.axhline(0.95, color=_MUTED, linestyle="--", linewidth=1)
    second.plot(fractions[1:-1], coverage[1:-1], ".-", color=_GREEN, linewidth=1, markersize=4)
    second.set(title="The pointwise band, simulated", ylim=(0.9, 1.005))
    second.set(xlabel=first.get_xlabel(), ylabel="Coverage")
    return drawing


def two_ends_of_the_curve(curves: dict[str, rd.RocCurve]) -> w.Drawing:
    """Two markers' curves, with the strips of few false alarms and of few misses."""
    drawing = w.Drawing(
        "Two ROC curves cross. PAI_1 is the higher in the strip at the left edge, and MIF in the "
        "strip at the top.",
        ["roc"],
        height=4.0,
    )
    (ax,) = drawing.axes
    ax.axvspan(0, 0.1, color=_MUTED, alpha=0.15, linewidth=0)
    ax.axhspan(0.9, 1, color=_MUTED, alpha=0.15, linewidth=0)
    ax.text(0.05, 0.63, "few false alarms", rotation=90, ha="center", va="center")
    ax.text(0.36, 0.95, "few misses", ha="center", va="center")
    styles = [(_GREEN, (0.12, 0.55)), (_PURPLE, (0.38, 0.82))]
    for (name, curve), (color, place) in zip(curves.items(), styles, strict=True):
        ax.plot(curve.fpr, curve.tpr, color=color, linewidth=1.5)
        ax.text(*place, name, color=color, weight="bold")
    return drawing


def a_study_that_misses_the_odd_cases() -> w.Drawing:
    """A population in which a fifth of the ill are odd, above a small study that has none."""
    drawing = w.Drawing(
        "Two rows of dots. In the population, a fifth of the ill lie below all the healthy, and "
        "the area is 0.8. A study of five ill people has none of these, and its area is 1.",
        ["diagram"],
        height=2.6,
    )
    (ax,) = drawing.axes
    healthy = np.linspace(3, 5.4, 10)
    ill = np.r_[np.linspace(0.8, 1.55, 4), np.linspace(6.5, 10.3, 16)]
    rows = [(1.7, "The population", healthy, ill), (0, "One small study", healthy[::2], ill[5::3])]
    for height, title, x0, x1 in rows:
        ax.scatter(x0, np.full(len(x0), height + 0.2), s=45, facecolor="none", edgecolor=_BLUE)
        ax.scatter(x1, np.full(len(x1), height + 0.2), s=45, color=_ORANGE)
        ax.plot([0.5, 10.6], [height, height], color=_MUTED, linewidth=1)
        ax.text(0.5, height + 0.55, f"{title}: area {rd.RocCurve.from_samples(x0, x1).auc:g}")
    for at, name, color in [(1.2, "odd", _ORANGE), (4.2, "healthy", _BLUE), (8.4, "ill", _ORANGE)]:
        ax.text(at, 1.35, name, color=color, ha="center")
    ax.text(10.6, -0.35, "value of the marker →", color=_MUTED, ha="right")
    ax.set(xlim=(0.3, 10.8), ylim=(-0.5, 2.7))
    return drawing
