"""Chapter 8's figures on what a cutoff means, what it costs and how sure we are of it."""

from __future__ import annotations

import numpy as np

import rocdisc as rd
from rocdisc import widgets as w

_COLORS = w.Drawing.COLORS
_BLUE, _ORANGE = _COLORS["class0"], _COLORS["class1"]
_INK, _MUTED = _COLORS["ink"], _COLORS["muted"]
_GREEN = _COLORS["green"]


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
