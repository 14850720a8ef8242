"""Chapter 19's figures of repeated studies."""

from __future__ import annotations

import numpy as np
import pandas as pd
from scipy import stats

from rocdisc import widgets as w

_COLORS = w.Drawing.COLORS
_INK, _MUTED = _COLORS["ink"], _COLORS["muted"]
_GREEN, _PURPLE = _COLORS["green"], _COLORS["purple"]


def _histograms(description: str, areas: pd.DataFrame, colors: list[str]) -> w.Drawing:
    """Draw a histogram of each column, one above another, with a mark at its mean."""
    drawing = w.Drawing(description, height=3.4)
    (ax,) = drawing.axes
    edges = np.linspace(areas.to_numpy().min(), areas.to_numpy().max(), 36)
    counts = [np.histogram(areas[name], edges)[0] for name in areas]
    step = 1.15 * np.max(counts)
    bases = -step * np.arange(len(counts))
    for name, count, base, color in zip(areas, counts, bases, colors, strict=True):
        ax.stairs(base + count, edges, baseline=base, fill=True, color=color, alpha=0.55)
        ax.scatter(areas[name].mean(), base, marker="^", color=_INK, zorder=3)
    ax.set_yticks(bases + step / 3, [str(name).replace(" ", "\n", 1) for name in areas])
    ax.tick_params(axis="y", length=0)
    ax.grid(False, axis="y")
    ax.set(xlabel="Estimated area (▲ is the mean)", ylim=(bases[-1] - step / 6, step))
    return drawing


def areas_after_verification(areas: pd.DataFrame, truth: float) -> w.Drawing:
    """The areas of many studies: of everyone, of the verified, and of the verified with weights."""
    drawing = _histograms(
        "Three histograms of areas. That of everyone is narrow and centred on the truth. That of "
        "the verified lies to its left. The weighted one is centred on the truth, but wider.",
        areas,
        [_MUTED, _PURPLE, _GREEN],
    )
    drawing.axes[0].axvline(truth, color=_INK, linestyle="--", linewidth=1)
    return drawing


def coverage_with_repeated_rows(placements: np.ndarray, coverage: pd.DataFrame) -> w.Drawing:
    """The placements of some patients' rows, and the coverage of two intervals."""
    drawing = w.Drawing(
        "On the left, some patients' placements are all high and others' all low. On the right, "
        "the coverage of the interval that counts rows falls as patients give more rows, and that "
        "of the interval that counts patients stays above 0.95.",
        ["plot", "plot"],
    )
    left, right = drawing.axes
    in_order = placements[placements.mean(axis=1).argsort()]
    for patient, row in enumerate(in_order):
        left.plot([patient] * len(row), row, "o-", color=_COLORS["class1"], alpha=0.6, ms=3, lw=1)
    left.set(xlabel="The ill, by their mean placement", ylabel="Placement of a row", ylim=(0, 1.03))
    left.set_xticks([])
    right.axhline(0.95, color=_MUTED, linestyle="--", linewidth=1)
    for name, color, marker in zip(coverage, [_PURPLE, _GREEN], "so", strict=True):
        right.plot(coverage.index, coverage[name], marker=marker, color=color, label=name)
    right.set(xlabel="Rows for each patient", ylabel="Coverage", ylim=(0.4, 1))
    right.set_xticks(coverage.index)
    right.legend(frameon=False, loc="lower left")
    return drawing


def two_tests_of_a_useless_marker(z: np.ndarray, statistic: np.ndarray) -> w.Drawing:
    """Two test statistics in studies of a useless marker, against the laws that they assume."""
    drawing = w.Drawing(
        "DeLong's z is much narrower than the standard normal curve, and lies mostly to the "
        "right of 0. The likelihood ratio statistic follows the chi-squared distribution.",
        ["plot", "plot"],
    )
    left, right = drawing.axes
    panels = [
        (left, z, np.linspace(-3, 3, 25), stats.norm(), [-1.96, 1.96], _PURPLE),
        (right, statistic, np.linspace(0, 8, 17), stats.chi2(1), [3.84], _GREEN),
    ]
    for ax, values, edges, law, limits, color in panels:
        shares = np.histogram(values, edges)[0] / len(values)
        ax.stairs(shares, edges, fill=True, color=color, alpha=0.55, label="seen")
        ax.stairs(np.diff(law.cdf(edges)), edges, color=_INK, linewidth=1.5, label="assumed")
        ax.vlines(limits, 0, 0.5 * shares.max(), color=_MUTED, linestyle="--", linewidth=1)
        ax.set_ylabel("Share of the studies")
    left.set(title="DeLong's test", xlabel="z")
    right.set(title="The likelihood ratio test", xlabel="Statistic")
    left.legend(frameon=False, loc="upper left")
    right.legend(frameon=False, loc="upper right")
    return drawing


def winners_judged_three_ways(areas: pd.DataFrame) -> w.Drawing:
    """The area of each pilot's best marker: on the pilot, on new people, and cross-validated."""
    return _histograms(
        "Three histograms of areas. On the same people, the winners' areas centre above 0.8. On "
        "new people they centre near 0.7. Cross-validation centres there too, but is much wider.",
        areas,
        [_PURPLE, _MUTED, _GREEN],
    )
