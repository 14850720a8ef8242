"""Choosing a threshold (chapter 8, Proposition 8.2).

    expected cost = k0 pi_0 FPF + k1 pi_1 (1 - TPF)
    Youden's index = TPF - FPF

A false alarm costs k0 (cost_fp), a miss costs k1 (cost_fn), and pi_1 is the prevalence.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rocdisc._errors import InputError
from rocdisc._inputs.arguments import as_count, as_level, as_positive, as_share, check_option
from rocdisc._inputs.columns import as_column, as_scores, as_stored, missing_entries
from rocdisc._inputs.levels import codes_of, ordered_levels
from rocdisc._theory.inference.bootstrap import Counts
from rocdisc._theory.inference.guarantee import guaranteed_point
from rocdisc._theory.intervals import ConfidenceInterval
from rocdisc._theory.rates.operating_point import ConfusionTable, need_plain_cases, to_digits
from rocdisc._theory.rates.shares import exact_lower_limit

if TYPE_CHECKING:
    from rocdisc._theory.curves.roc_curve import RocCurve
    from rocdisc._theory.inference.cutoff_uncertainty import CutoffUncertainty

_ROUNDING = 1e-12
# The best of many cutoffs errs about as often as the worst of ten fixed ones, by simulation.
TRIES = 10
CHOSEN = "allowing for the choice of the cutoff"


@dataclass(frozen=True)
class Criterion:
    """What makes a threshold best."""

    name: str
    at_least: float
    cost_fp: float
    cost_fn: float
    prevalence: float

    def costs(self, fp: Counts, tp: Counts) -> NDArray[np.float64]:
        """Return the expected cost of each threshold, in each row of running counts."""
        n0, n1 = fp[..., -1:], tp[..., -1:]
        of_false_alarms = self.cost_fp * (1 - self.prevalence) * (fp / n0)
        of_misses = self.cost_fn * self.prevalence * ((n1 - tp) / n1)
        return of_false_alarms + of_misses

    @property
    def slope(self) -> float:
        """The slope of the lines of equal cost, which is 1 for Youden's index."""
        if self.name == "youden":
            return 1
        return self.cost_fp * (1 - self.prevalence) / (self.cost_fn * self.prevalence)

    def needed(self, n: int) -> int:
        """Return how many of a class's n cases the required rate takes."""
        return math.ceil(self.at_least * (1 - _ROUNDING) * n)

    def best(self, fp: Counts, tp: Counts) -> NDArray[np.bool_]:
        """Mark the best thresholds in each row of running counts."""
        n0, n1 = fp[..., -1:], tp[..., -1:]
        if self.name == "cost":
            costs = self.costs(fp, tp)
            return costs <= costs.min(axis=-1, keepdims=True) * (1 + _ROUNDING)
        share = self.at_least * (1 - _ROUNDING)
        # With a requirement, the other rate comes first, and the required one breaks ties.
        if self.name == "sensitivity":
            return _largest(tp, among=_largest(n0 - fp, among=tp >= share * n1))
        if self.name == "specificity":
            return _largest(n0 - fp, among=_largest(tp, among=n0 - fp >= share * n0))
        youden = tp * n0 - fp * n1  # times N0 N1, so that with counts a tie is exact
        slack = _ROUNDING * n0 * n1 if youden.dtype.kind == "f" else 0
        return youden >= youden.max(axis=-1, keepdims=True) - slack


def _largest(values: Counts, among: NDArray[np.bool_]) -> NDArray[np.bool_]:
    return among & (values == np.where(among, values, -1).max(axis=-1, keepdims=True))


@dataclass(frozen=True, kw_only=True, repr=False)
class Cutoff(ConfusionTable):
    """A best threshold with its counts and rates, as returned by `RocCurve.cutoffs`.

    The threshold lies midway between two observed scores, and the rule shows it with as few digits
    as keep it between them. It is infinite for "never" and "always". For a guaranteed specificity
    it is the score of one of the negatives.

    Attributes
    ----------
    lr_positive, lr_negative : float
        The likelihood ratios of a positive and of a negative result.
    prevalence, ppv, npv : float
        At this prevalence, the chance that a positive result is right, and a negative one.
    """

    # A bare field() keeps these required, and not the base class's properties as their defaults.
    lr_positive: float = field()
    lr_negative: float = field()
    prevalence: float = field()
    ppv: float = field()
    npv: float = field()
    _curve: RocCurve
    _criterion: Criterion
    _promise: str | None = None

    def predict(self, y_score: ArrayLike) -> bool | NDArray[np.bool_]:
        """Return True where the rule classifies a score as positive.

        Parameters
        ----------
        y_score : float or array_like
            New scores, on the scale of the old; or, for a score with levels, those levels.

        Returns
        -------
        bool or ndarray
            True for positive; one for each given.
        """
        scores = self._on_our_scale([y_score] if np.ndim(y_score) == 0 else y_score)
        # numpy would round a plain float to the precision of float32 scores.
        threshold = np.asarray([as_stored(self.threshold, scores.dtype.type)])
        called = scores > threshold if self._curve.direction == "higher" else scores < threshold
        called |= self.rule == "always"
        return called if np.ndim(y_score) else bool(called[0])

    def _on_our_scale(self, values: Any) -> NDArray[Any]:
        levels = self._curve.levels
        if levels is None and ordered_levels(values):
            raise InputError("This rule is for numbers, and y_score holds levels. Pass numbers.")
        scores = as_scores(values) if levels is None else as_column(values, "y_score")
        if missing_entries(scores).any():
            raise InputError("A missing score cannot be classified; drop it, or fill it in.")
        return scores if levels is None else codes_of(scores, levels)

    def confidence_intervals(self, confidence_level: float = 0.95) -> dict[str, ConfidenceInterval]:
        """Return `ConfusionTable.confidence_intervals`, widened since the data chose the cutoff.

        Each is computed with a tenth of the chance to miss: at 99.5% for a 95% interval.

        Parameters
        ----------
        confidence_level : float
            Between 0 and 1.

        Returns
        -------
        dict of ConfidenceInterval
            For the true measures of this very rule.
        """
        level = as_level(confidence_level)
        wider = super().confidence_intervals(1 - (1 - level) / TRIES)
        about: Any = {"confidence_level": level, "caveat": CHOSEN}
        return {name: replace(interval, **about) for name, interval in wider.items()}

    def bootstrap(
        self, confidence_level: float = 0.95, *, n_resamples: int = 2000, rng: Any = None
    ) -> CutoffUncertainty:
        """Resample each class for the optimism of having chosen this cutoff, and add intervals.

        Parameters
        ----------
        confidence_level : float
            Between 0 and 1.
        n_resamples : int
            The number of bootstrap resamples.
        rng : int or numpy Generator, optional
            A seed, to make the random draws repeatable.

        Returns
        -------
        CutoffUncertainty
            The optimism of both rates, and an interval for the threshold and for each measure.
        """
        from rocdisc._theory.inference.cutoff_uncertainty import resample_cutoff

        need_plain_cases(self._design, "The bootstrap")
        level = as_level(confidence_level)
        return resample_cutoff(self, level, as_count("n_resamples", n_resamples), rng)

    def __repr__(self) -> str:
        return (
            f"{super().__repr__()}\n  likelihood ratios {self.lr_positive:.3g} and "
            f"{self.lr_negative:.3g}; at prevalence {self.prevalence:.3g}, "
            f"PPV {self.ppv:.3f} and NPV {self.npv:.3f}\n"
            f"  {self._promise or self._in_this_sample()}"
        )

    def _in_this_sample(self) -> str:
        rate, required = self._criterion.name, self._criterion.at_least
        if rate not in ("sensitivity", "specificity"):
            return "These rates hold in this sample, which chose the cutoff and so flatters it."
        reached = f"The {rate} is at least {required:g} in this sample."
        if self._design:
            return f"{reached} It may be lower in new cases."
        n = self.tp + self.fn if rate == "sensitivity" else self.tn + self.fp
        promised = math.floor(1000 * exact_lower_limit(self._criterion.needed(n), n, 0.05)) / 1000
        return f"{reached}\n  With 95% confidence, the true {rate} is at least {promised:g}."


def threshold_before(curve: RocCurve, point: int, digits: Iterable[int] = (14,)) -> float:
    """Return a number between the last score classified as positive and the next score.

    It is their middle, rounded to the first of `digits` that keeps it between them.
    """
    if point in (0, len(curve.fp) - 1):
        return float(curve.thresholds[-1] if point else -curve.thresholds[-1])
    called, first_left = curve.thresholds[point - 1 : point + 1].tolist()
    if curve.thresholds.dtype == object:  # huge integers, with no float to trust between them
        return first_left
    for middle in (to_digits(called / 2 + first_left / 2, each) for each in digits):
        if min(called, first_left) < as_stored(middle, curve._score_type) < max(called, first_left):
            return middle
    return first_left


def checked_criterion(
    curve: RocCurve, criterion: str, at_least: Any, cost_fp: Any, cost_fn: Any, prevalence: Any
) -> Criterion:
    check_option("criterion", criterion, ("youden", "cost", "sensitivity", "specificity"))
    if (at_least is None) == (criterion in ("sensitivity", "specificity")):
        raise InputError('Give at_least, such as 0.9, with "sensitivity" or "specificity" only.')
    if criterion != "cost" and (cost_fp, cost_fn) != (1, 1):
        raise InputError('Costs count only with criterion="cost"; choose it, or leave them out.')
    prevalence = curve._prevalence if prevalence is None else as_level(prevalence, "prevalence")
    costs = as_positive("cost_fp", cost_fp), as_positive("cost_fn", cost_fn)
    return Criterion(criterion, as_share("at_least", at_least or 0), *costs, prevalence)


def table_of_point(curve: RocCurve, point: int, prevalence: float | None) -> ConfusionTable:
    table = curve._table_at(point, threshold_before(curve, point), prevalence)
    short = curve._rule(threshold_before(curve, point, digits=range(5, 15)))
    return replace(table, rule={0: "never", len(curve.fp) - 1: "always"}.get(point, short))


def _as_cutoff(table: ConfusionTable, curve: RocCurve, goal: Criterion) -> Cutoff:
    names = ["lr_positive", "lr_negative", "prevalence", "ppv", "npv"]
    known = asdict(table) | {name: getattr(table, name) for name in names}
    return Cutoff(**known, _curve=curve, _criterion=goal)


def best_cutoffs(curve: RocCurve, goal: Criterion, prevalence: float | None) -> tuple[Cutoff, ...]:
    points = np.flatnonzero(goal.best(curve.fp, curve.tp)).tolist()
    return tuple(_as_cutoff(table_of_point(curve, k, prevalence), curve, goal) for k in points)


def guaranteed_cutoff(
    curve: RocCurve, goal: Criterion, prevalence: float | None, confidence_level: float
) -> Cutoff:
    """Return the cutoff of chapter 15, whose required rate holds in the population."""
    if goal.name not in ("sensitivity", "specificity"):
        raise InputError('confidence_level goes with "sensitivity" or "specificity" only.')
    if not 0 < goal.at_least < 1:
        raise InputError("With confidence_level, at_least must lie between 0 and 1, such as 0.99.")
    need_plain_cases(curve._design, "The guarantee")
    level = as_level(confidence_level)
    point = guaranteed_point(curve, goal.name, goal.at_least, level)
    if goal.name == "specificity":  # at the first negative that must not pass
        table = curve._table_at(point, curve.thresholds.item(point), prevalence)
    else:  # just short of the last positive that must
        table = table_of_point(curve, point, prevalence)
    promise = (
        f"With {100 * level:g}% confidence, the true {goal.name} is at least {goal.at_least:g}."
    )
    as_required = replace(goal, at_least=getattr(table, goal.name))  # what a resample must reach
    return replace(_as_cutoff(table, curve, as_required), _promise=promise)
