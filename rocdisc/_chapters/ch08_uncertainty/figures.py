"""Chapter 8's figures on the uncertainty of an area and of a curve."""

from __future__ import annotations

from itertools import combinations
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


def areas_by_luck(wins: np.ndarray, observed: int) -> w.Drawing:
    """The areas of all the choices of ranks, with those as extreme as `observed` wins marked."""
    drawing = w.Drawing(
        "A bell-shaped bar chart of the 252 areas, centred on 0.5. The bars from 0.8 up hold 19 "
        "of them, and so do the bars from 0.2 down.",
        height=3.0,
    )
    (ax,) = drawing.axes
    values, counts = np.unique(wins, return_counts=True)
    pairs = values.max()
    extreme = abs(values - pairs / 2) >= abs(observed - pairs / 2)
    colors = [_GREEN if is_extreme else _MUTED for is_extreme in extreme]
    ax.bar(values / pairs, counts, 0.85 / pairs, color=colors, alpha=0.7)
    for x in (0.05, 0.95):
        label = f"{counts[extreme].sum() // 2} choices"
        ax.text(x, 0.3 * counts.max(), label, color=_GREEN, ha="center")
    ours = observed / pairs, np.sum(wins == observed)
    arrow = {"arrowstyle": "->", "color": _INK}
    ax.annotate("our area", ours, (ours[0], 0.8 * counts.max()), ha="center", arrowprops=arrow)
    ax.set(xlabel="Area of a useless marker", ylabel="Choices of ranks")
    ax.locator_params(axis="y", integer=True, nbins=5)
    return drawing


def hundred_studies_of_a_useless_marker(area: float, error: float) -> w.Drawing:
    """A hundred typical areas of a useless marker, with those as extreme as `area` marked."""
    drawing = w.Drawing(
        "A hundred dots fill a bell centred on 0.5. Eight lie to the right of our area, 0.57, "
        "and eight to the left of its mirror image, 0.43.",
        height=3.0,
    )
    (ax,) = drawing.axes
    luck = stats.norm(0.5, error)
    x = np.linspace(0.5 - 3.4 * error, 0.5 + 3.4 * error, 200)
    areas = luck.ppf((np.arange(100) + 0.5) / 100)
    heights = 0.15 + (np.arange(100) * 0.618 % 1) * 0.88 * luck.pdf(areas)  # dots stay apart
    extreme = abs(areas - 0.5) >= area - 0.5
    ax.plot(x, luck.pdf(x), color=_INK, linewidth=1)
    ax.scatter(areas, heights, s=22, color=np.where(extreme, _GREEN, _MUTED), linewidth=0)
    top = luck.pdf(0.5)
    for edge, name, side in [(area, "  our area", "left"), (1 - area, "as far below  ", "right")]:
        ax.plot([edge, edge], [0, 0.9 * top], color=_GREEN, linestyle="--", linewidth=1)
        ax.text(edge, 0.8 * top, name, color=_GREEN, ha=side)
    ax.set(xlabel="Area of a useless marker", xticks=[1 - area, 0.5, area], yticks=[])
    ax.set_ylim(0, 1.05 * top)
    ax.spines["left"].set_visible(False)
    return drawing


def placements_on_two_markers() -> w.Drawing:
    """Each impaired person's placement on tau, against the same person's placement on p_tau."""
    drawing = w.Drawing(
        "Ninety-one dots spread from 0 to 1 on both markers, but stay near the diagonal. Most "
        "lie a little above it, where the placement on tau is the higher.",
        height=3.6,
    )
    (ax,) = drawing.axes
    data = rd.datasets.load_alzheimers()
    values = data.X[["p_tau", "tau"]].to_numpy()
    gaps = values[data.y == "impaired", None] - values[data.y == "control"]
    across, up = np.heaviside(gaps, 0.5).mean(axis=1).T
    ax.plot([0, 1], [0, 1], color=_MUTED, linestyle="--", linewidth=1)
    ax.scatter(across, up, s=16, color=_ORANGE, alpha=0.7, linewidth=0, clip_on=False)
    ax.text(0.38, 0.24, "the same\non both", color=_MUTED)
    ax.set(xlabel="Placement on p_tau", ylabel="Placement on tau", xlim=(0, 1), ylim=(0, 1))
    ax.set_aspect("equal")
    return drawing


def two_markers_of_ten_patients(
    negatives: np.ndarray, first: np.ndarray, second: np.ndarray
) -> w.Drawing:
    """The ten patients under two markers, which differ only in some positives' values."""
    drawing = w.Drawing(
        "Two rows of ten dots. From the first marker to the second, one positive drops from 7 "
        "to 5.5, past the negative at 6, and another from 9 to 7.5, past the negative at 8.",
        ["diagram"],
        height=2.3,
    )
    (ax,) = drawing.axes
    for height, name, positives in [(1, "First", first), (0, "Second", second)]:
        area = rd.RocCurve.from_samples(negatives, positives).auc
        ax.plot([0.6, 10.4], [height, height], color=_MUTED, linewidth=1, zorder=0)
        ax.scatter(negatives, [height] * len(negatives), s=90, facecolor="white", edgecolor=_BLUE)
        ax.scatter(positives, [height] * len(positives), s=90, color=_ORANGE)
        ax.text(0.6, height + 0.25, f"{name} marker: area {area:.2f}")
    arrow = {"arrowstyle": "->", "color": _ORANGE, "shrinkA": 6, "shrinkB": 6}
    for before, after in zip(first[first != second], second[first != second], strict=True):
        ax.annotate("", (after, 0), (before, 1), arrowprops=arrow)
    for value in range(1, 11):
        ax.text(value, -0.42, str(value), ha="center", color=_MUTED)
    ax.text(8, 1.25, "negative", color=_BLUE, ha="center")
    ax.text(10, 1.25, "positive", color=_ORANGE, ha="center")
    ax.set(xlim=(0.4, 10.7), ylim=(-0.5, 1.55))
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


def candidates_for_the_area(candidates: np.ndarray, reach: np.ndarray) -> w.Drawing:
    """The estimates that each true share could give, and the shares that could give 1."""
    drawing = w.Drawing(
        "A lens around the diagonal holds the likely estimates for each true share. Its upper "
        "edge reaches an estimate of 1 at a true share of a little over one half.",
        height=3.4,
    )
    (ax,) = drawing.axes
    low = candidates[candidates + reach >= 1].min()
    ax.fill_between(candidates, candidates - reach, candidates + reach, color=_MUTED, alpha=0.2)
    ax.plot([0, 1], [0, 1], color=_MUTED, linewidth=1)
    ax.axhline(1, color=_INK, linestyle="--", linewidth=1)
    ax.plot([low, low], [0, 1], color=_GREEN, linestyle=":")
    ax.plot([low, 1], [1, 1], color=_GREEN, linewidth=5, solid_capstyle="butt")
    ax.text(0.02, 1.02, "our estimate")
    ax.text((low + 1) / 2, 1.04, "candidates kept", color=_GREEN, ha="center")
    ax.text(0.36, 0.5, "likely\nestimates", ha="center")
    ax.set(xlabel="Candidate for the true share", ylabel="Estimated share")
    ax.set(xlim=(0, 1), ylim=(0, 1.22))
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


def two_areas_move_together() -> w.Drawing:
    """The areas of tau and p_tau in bootstrap resamples of the same people."""
    drawing = w.Drawing(
        "A long, thin cloud of points lies along the line of equal areas, wholly on the side "
        "where tau has the larger area.",
        height=3.6,
    )
    (ax,) = drawing.axes
    data, rng = rd.datasets.load_alzheimers(), np.random.default_rng(0)
    values = data.X[["p_tau", "tau"]].to_numpy()
    classes = values[data.y == "control"], values[data.y == "impaired"]
    areas = []
    for _ in range(300):
        x0, x1 = (rng.choice(rows, len(rows)) for rows in classes)
        areas.append([rd.RocCurve.from_samples(x0[:, i], x1[:, i]).auc for i in (0, 1)])
    across, up = np.transpose(areas)
    ax.scatter(across, up, s=9, color=_GREEN, alpha=0.6, linewidth=0)
    ax.plot([0.6, 0.9], [0.6, 0.9], color=_MUTED, linestyle="--")
    ax.text(0.8, 0.785, "equal areas", color=_MUTED)
    ax.set(xlabel="Area of p_tau", ylabel="Area of tau", xlim=(0.6, 0.9), ylim=(0.6, 0.9))
    ax.set_aspect("equal")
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


def power_as_two_bells() -> w.Drawing:
    """The estimated area of a useless marker and of a useful one, in a study of power 0.8."""
    drawing = w.Drawing(
        "Two bell curves, centred on 0.5 and 0.7. A bound between them has 2.5% of the first "
        "and 80% of the second to its right.",
        height=3.0,
    )
    (ax,) = drawing.axes
    x = np.linspace(0.25, 0.95, 500)
    root = (1.96 * 0.41 + 0.84 * 0.37) / 0.2
    bound = 0.5 + 1.96 * 0.41 / root
    for area, spread, color in [(0.7, 0.37, _GREEN), (0.5, 0.41, _MUTED)]:
        density = stats.norm.pdf(x, area, spread / root)
        ax.plot(x, density, color=color)
        ax.fill_between(x, density, where=x > bound, color=color, alpha=0.3, linewidth=0)
    ax.axvline(bound, color=_INK, linestyle="--", linewidth=1)
    ax.text(bound + 0.01, 6.6, "significant →")
    ax.text(0.43, 4.5, "true area\n0.5", color=_MUTED, ha="right")
    ax.text(0.77, 4.5, "true area\n0.7", color=_GREEN)
    ax.text(0.715, 2, "power\n0.8", ha="center")
    ax.set(xlabel="Estimated area", ylabel="Density", ylim=(0, 7.2), yticks=[])
    return drawing


def predictive_values_by_prevalence(curve: rd.RocCurve, cutoff: float) -> w.Drawing:
    """One rule's two predictive values, at every prevalence."""
    drawing = w.Drawing(
        "As the prevalence rises from 0 to 1, the positive predictive value rises from 0 to 1, "
        "and the negative predictive value falls from 1 to 0.",
        height=3.2,
    )
    (ax,) = drawing.axes
    prevalences = np.linspace(0.001, 0.999, 100)
    points = [curve.at(cutoff, prevalence=prevalence) for prevalence in prevalences]
    study = curve.at(cutoff)
    ax.axvline(study.prevalence, color=_COLORS["muted"], linestyle="--", linewidth=1)
    ax.text(study.prevalence + 0.015, 0.04, "this study", color=_COLORS["muted"])
    for name, color, height in [("ppv", "class1", 0.82), ("npv", "class0", 0.42)]:
        ax.plot(prevalences, [getattr(point, name) for point in points], color=_COLORS[color])
        ax.plot(study.prevalence, getattr(study, name), "o", color=_COLORS[color])
        ax.text(0.82, height, name.upper(), color=_COLORS[color], weight="bold")
    ax.set(xlabel="Prevalence", ylabel="Share of results that are right", xlim=(0, 1), ylim=(0, 1))
    return drawing


def cheapest_lines_of_the_clinic(curve: rd.RocCurve) -> w.Drawing:
    """Lines of equal cost over tau's curve, in a clinic with 900 healthy and 100 ill patients."""
    drawing = w.Drawing(
        "The curve of tau, twice, with parallel lines that cost less as they rise. Of those that "
        "touch the curve, the cheapest of slope 1 does so at the cutoff 5.886, and the cheapest "
        "of slope one half further right, at 5.726.",
        ["roc", "roc"],
        height=3.7,
    )
    backing = {"facecolor": "white", "edgecolor": "none", "pad": 1}
    for ax, (miss, dearer) in zip(
        drawing.axes, {9: (650, 800), 18: (900, 1200)}.items(), strict=True
    ):
        slope, best = 900 / (100 * miss), curve.cutoffs("cost", cost_fn=miss, prevalence=0.1)[0]
        least = 900 * best.fpr + 100 * miss * (1 - best.tpr)
        for total, across in zip((least, *dearer), (0.12, 0.42, 0.55), strict=True):
            height = 1 - total / (100 * miss)  # at the left edge, only the misses cost anything
            ax.axline((0, height), slope=slope, color=_GREEN, lw=2.2 if total == least else 0.7)
            up = height + slope * across + (0.07 if total == least else 0)
            ax.text(
                across, up, f"{total:.0f}", color=_GREEN, ha="center", va="center", bbox=backing
            )
        ax.plot(curve.fpr, curve.tpr, color=_INK, linewidth=1.2)
        ax.plot(best.fpr, best.tpr, "o", color=_GREEN, markersize=8)
        ax.text(best.fpr - 0.02, best.tpr + 0.03, f"cutoff\n{best.threshold:.3f}", ha="right")
        ax.set_title(f"A miss costs {miss}: slope {slope:g}")
    return drawing


def lines_of_equal_cost(curve: rd.RocCurve) -> w.Drawing:
    """Parallel lines of equal cost over a small sample's curve, for two costs of a false alarm."""
    drawing = w.Drawing(
        "A staircase curve, twice. The highest line of slope 1 touches it at the cutoff 3.5. "
        "The highest line of slope 2 touches it at the cutoff 8.5.",
        ["roc", "roc"],
        height=3.7,
    )
    t = np.array([-0.1, 1.1])
    for ax, cost in zip(drawing.axes, (1, 2), strict=True):
        (best,) = curve.cutoffs("cost", cost_fp=cost)
        for more in range(3):
            height = best.tpr + cost * (t - best.fpr) - more / curve.n_positive
            ax.plot(t, height, color=_COLORS["green"], linewidth=0.7 if more else 2.2)
        ax.plot(curve.fpr, curve.tpr, color=_COLORS["ink"])
        for cutoff in (3.5, 6.5, 8.5):
            point = curve.at(cutoff)
            ax.plot(point.fpr, point.tpr, "o", color=_COLORS["ink"], clip_on=False)
            ax.text(
                point.fpr + 0.04,
                point.tpr - 0.08,
                f"c = {cutoff}: cost {cost * point.fp + point.fn}",
                size=9,
                weight="bold" if cutoff == best.threshold else "normal",
                bbox={"color": "white", "pad": 1},
            )
        ax.set_title(f"A false alarm costs {cost}: slope {cost}")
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


def areas_of_five_people_by_luck() -> w.Drawing:
    """The area for each choice of two ill people among five, with the extreme ones marked."""
    drawing = w.Drawing(
        "Ten boxes, one for each choice of two ranks, are stacked over the areas from 0 to 1. "
        "The two at each end are marked as at least as extreme as our area of 5/6.",
        height=2.3,
    )
    (ax,) = drawing.axes
    stacked = [0] * 7
    for low, high in combinations(range(1, 6), 2):
        wins = low + high - 3
        color = _ORANGE if abs(wins - 3) >= 2 else _MUTED
        ax.bar(wins, 0.92, 0.9, bottom=stacked[wins], color=color, alpha=0.35)
        ax.text(wins, stacked[wins] + 0.46, f"({low}, {high})", ha="center", va="center")
        stacked[wins] += 1
    ax.text(0.5, 1.1, "as extreme", color=_ORANGE, ha="center")
    ax.text(5.5, 1.1, "ours, or more", color=_ORANGE, ha="center")
    ax.set_xticks(range(7), ["0", *(f"{wins}/6" for wins in range(1, 6)), "1"])
    ax.set(xlabel="Area", ylabel="Choices of ranks", yticks=[0, 1, 2], ylim=(0, 2.1))
    return drawing


def one_cutoff_on_two_samples() -> w.Drawing:
    """A resample of the ten patients with its best cutoff, above the ten with that same cutoff."""
    drawing = w.Drawing(
        "Two rows of ten dots, cut by one line at 6.5. In the resample, four positives and no "
        "negative lie to its right. Among the original patients, three positives and one negative.",
        ["diagram"],
        height=2.9,
    )
    (ax,) = drawing.axes
    resample = [1, 1, 3, 6, 6], [4, 7, 7, 9, 10]
    original = [1, 2, 3, 6, 8], [4, 5, 7, 9, 10]
    cutoff = rd.RocCurve.from_samples(*resample).cutoffs("youden")[0].threshold
    rows = [(2, "1. Chosen in the resample", resample), (0, "2. Tried on the originals", original)]
    for height, title, classes in rows:
        for values, edge, face in zip(classes, (_BLUE, _ORANGE), ("none", _ORANGE), strict=True):
            copies = np.array([values[:i].count(value) for i, value in enumerate(values)])
            ax.scatter(values, height + 0.2 + 0.33 * copies, s=90, facecolor=face, edgecolor=edge)
        point = rd.RocCurve.from_samples(*classes).at(cutoff)
        index = f"{point.tp}/5 − {point.fp}/5 = {point.tpr - point.fpr:.1f}"
        ax.plot([0.5, 10.5], [height, height], color=_MUTED, linewidth=1)
        ax.text(0.5, height + 0.95, title)
        ax.text(10.5, height + 0.95, index, ha="right")
    for value in range(1, 11):
        ax.text(value, -0.4, str(value), ha="center", color=_MUTED)
    ax.plot([cutoff, cutoff], [-0.1, 3.4], color=_GREEN, linestyle="--")
    ax.text(cutoff, 3.5, f"cutoff {cutoff}", color=_GREEN, ha="center")
    ax.set(xlim=(0.3, 10.7), ylim=(-0.5, 3.9))
    return drawing


def candidates_that_reach_five_out_of_five() -> w.Drawing:
    """Five candidates for a true share, each with its reach of 1.96 standard deviations."""
    drawing = w.Drawing(
        "A bar around each candidate from 0.4 to 0.8. Those of 0.4 and 0.5 stop short of our "
        "share of 1, and are rejected. The other three reach it, and are kept.",
        height=2.8,
    )
    (ax,) = drawing.axes
    candidates = np.array([0.4, 0.5, 0.6, 0.7, 0.8])
    for q in candidates:
        reach = 1.96 * np.sqrt(q * (1 - q) / 5)
        color, verdict = (_GREEN, "kept") if q + reach >= 1 else (_ORANGE, "rejected")
        ax.errorbar(q, q, xerr=reach, fmt="o", color=color, capsize=4)
        ax.text(1.19, q, verdict, color=color, va="center")
    ax.axvline(1, color=_INK, linestyle="--", linewidth=1)
    ax.text(0.985, 0.335, "our five out of five", ha="right", va="center")
    ax.set(xlabel="Share that luck could give in five patients", ylabel="Candidate")
    ax.set(xlim=(-0.07, 1.4), ylim=(0.86, 0.29), xticks=[0, 0.5, 1], yticks=candidates)
    return drawing


def optimism_of_a_cutoff(indices: np.ndarray) -> w.Drawing:
    """Youden's index in many studies; the columns are apparent, corrected and true."""
    drawing = w.Drawing(
        "Three rows of dots, one dot for each study. The apparent index has the highest mean, "
        "the true index the lowest, and the corrected index lies between them.",
        height=3.0,
    )
    (ax,) = drawing.axes
    jitter = np.random.default_rng(0).uniform(-0.18, 0.18, len(indices))
    for row, color in enumerate(["purple", "gold", "green"]):
        mean = indices[:, row].mean()
        ax.scatter(indices[:, row], row + jitter, s=7, color=_COLORS[color], alpha=0.5, lw=0)
        ax.plot([mean, mean], [row - 0.26, row + 0.26], color=_COLORS["ink"])
        ax.text(mean, row - 0.32, f"mean {mean:.2f}", ha="center", size=9)
    ax.set_yticks(range(3), ["apparent", "corrected", "true"])
    ax.set(xlabel="Youden's index at the chosen cutoff", ylim=(2.5, -0.6))
    return drawing
