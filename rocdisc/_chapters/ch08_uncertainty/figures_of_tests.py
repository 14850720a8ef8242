"""Chapter 8's figures on p-values, power and the comparison of two markers."""

from __future__ import annotations

from itertools import combinations

import numpy as np
from scipy import stats

import rocdisc as rd
from rocdisc import widgets as w

_COLORS = w.Drawing.COLORS
_BLUE, _ORANGE = _COLORS["class0"], _COLORS["class1"]
_INK, _MUTED = _COLORS["ink"], _COLORS["muted"]
_GREEN = _COLORS["green"]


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
