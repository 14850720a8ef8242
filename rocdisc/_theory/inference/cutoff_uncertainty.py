"""How far to trust a cutoff that the data chose (chapter 8).

    optimism = the mean of (a rate in a resample - that rate in the sample),
               at the cutoff which that resample chooses

The interval for the truly best cutoff keeps each candidate that the sample cannot rule out.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import betainc

from rocdisc._theory.inference.bootstrap import resampled_curves
from rocdisc._theory.inference.cutoffs import Cutoff
from rocdisc._theory.intervals import ConfidenceInterval


def resample_cutoff(cutoff: Cutoff, level: float, n: int, rng: Any) -> CutoffUncertainty:
    rng = np.random.default_rng(rng)
    curve = cutoff._curve
    fewer_false, more_true = [], []
    for fp, tp in resampled_curves(curve.fp, curve.tp, n, rng):
        for row, is_best in enumerate(cutoff._criterion.best(fp, tp)):
            point = rng.choice(np.flatnonzero(is_best))
            fewer_false.append(curve.fp[point] - fp[row, point])
            more_true.append(tp[row, point] - curve.tp[point])
    return CutoffUncertainty(
        threshold=threshold_interval(cutoff, level),
        **cutoff.confidence_intervals(level),
        sensitivity_optimism=float(np.mean(more_true) / curve.n_positive),
        specificity_optimism=float(np.mean(fewer_false) / curve.n_negative),
    )


def threshold_interval(cutoff: Cutoff, level: float) -> ConfidenceInterval:
    curve, tail = cutoff._curve, (1 - level) / 2
    if cutoff._criterion.name in ("sensitivity", "specificity"):
        strictest, most_lenient = _may_reach_the_rate(cutoff, tail)
    else:
        strictest, most_lenient = _may_be_as_cheap(cutoff, tail)
    # A point stands for every threshold from its own score to the one before it.
    before = curve.thresholds[strictest - 1] if strictest else -curve.thresholds[-1]
    low, high = sorted([float(before), float(curve.thresholds[most_lenient])])
    note = "counting the levels as 0, 1, 2, ..." if curve.levels else None
    return ConfidenceInterval(
        low=low, high=high, confidence_level=level, method="candidates", caveat=note
    )


def _at_least(k: Any, n: Any, share: Any) -> NDArray[np.float64]:
    """Return P(Binomial(n, share) >= k)."""
    return np.where(k > 0, betainc(np.maximum(k, 1), n - k + 1, share), 1)


def _may_be_as_cheap(cutoff: Cutoff, tail: float) -> tuple[int, int]:
    """Return the first and the last point that could be as cheap as ours.

    Two cutoffs differ only on the cases between them. They cost the same if a certain share of
    those is positive, so the number of positives there gives a binomial test.
    """
    curve, goal = cutoff._curve, cutoff._criterion
    even = 1 / (1 + curve.n_negative / (goal.slope * curve.n_positive))
    negatives, positives = abs(curve.fp - cutoff.fp), abs(curve.tp - cutoff.tp)
    is_stricter = curve.fp + curve.tp < cutoff.fp + cutoff.tp
    # A stricter candidate is ruled out by many positives between, and a more lenient by negatives.
    against = np.where(is_stricter, positives, negatives)
    chance = _at_least(against, negatives + positives, np.where(is_stricter, even, 1 - even))
    kept = np.flatnonzero(chance >= tail)
    return kept[0], kept[-1]


def _may_reach_the_rate(cutoff: Cutoff, tail: float) -> tuple[int, int]:
    """Return the first and the last point whose true rate could be just the required one."""
    curve, goal = cutoff._curve, cutoff._criterion
    if goal.name == "sensitivity":
        above, share = curve.tp, goal.at_least
    else:
        above, share = curve.fp, 1 - goal.at_least
    n = above[-1]
    has_enough = _at_least(n - above, n, 1 - share) >= tail
    has_not_too_many = _at_least(above, n, share) >= tail
    # Across a tie the count can leap over all the likely ones, and the two ends then cross.
    ends = [np.flatnonzero(has_enough)[0], np.flatnonzero(has_not_too_many)[-1]]
    # Ours can lie beyond both, having taken more of the required rate where that cost nothing.
    ends.append((curve.fp + curve.tp).searchsorted(cutoff.fp + cutoff.tp))
    return min(ends), max(ends)


@dataclass(frozen=True, kw_only=True, repr=False)
class CutoffUncertainty:
    """How far to trust a chosen cutoff, as returned by `Cutoff.bootstrap`.

    Attributes
    ----------
    threshold : ConfidenceInterval
        For the threshold that the same criterion would choose in the population.
    sensitivity, specificity, lr_positive, lr_negative, ppv, npv : ConfidenceInterval
        For the true measures of the sample's rule, as in `Cutoff.confidence_intervals`.
    sensitivity_optimism, specificity_optimism : float
        How much better a resample's own cutoff does there than on the sample, on average.
        Subtract these to estimate the rates on new cases.
    """

    threshold: ConfidenceInterval
    sensitivity: ConfidenceInterval
    specificity: ConfidenceInterval
    lr_positive: ConfidenceInterval
    lr_negative: ConfidenceInterval
    ppv: ConfidenceInterval
    npv: ConfidenceInterval
    sensitivity_optimism: float
    specificity_optimism: float

    def __repr__(self) -> str:
        lines = [f"{100 * self.threshold.confidence_level:g}% intervals"]
        for name, value in vars(self).items():
            if isinstance(value, ConfidenceInterval):
                lines.append(f"{name:21} {value:.3g}")
            else:
                lines.append(f"{name:21} {value:.3f}")
        if self.threshold.caveat:
            lines[1] += f", {self.threshold.caveat}"
        lines.append(f"The measures' intervals are for this rule, {self.sensitivity.caveat}.")
        return "\n  ".join(lines)
