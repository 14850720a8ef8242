"""DeLong's tests of two areas (chapter 8).

    z = (AUC_a - AUC_b) / sqrt(V)

On the same cases, V is DeLong's variance of each case's difference of placements.
On different cases, V = V_a + V_b.
"""

from __future__ import annotations

import math
import warnings
from dataclasses import dataclass
from typing import Any, Literal

from numpy.typing import ArrayLike
from scipy.special import stdtr, stdtrit

from rocdisc._inputs.arguments import as_finite, as_level, check_option
from rocdisc._inputs.samples import Direction, NanPolicy, complete_rows, name_of
from rocdisc._theory.beyond.clusters import WeightedRows
from rocdisc._theory.curves.roc_curve import RocCurve
from rocdisc._theory.inference.area_intervals import (
    ONLY_ONE,
    SMALL_CLASS,
    variance_note,
    why_no_variance,
)
from rocdisc._theory.inference.delong import placements
from rocdisc._theory.inference.intervals import ConfidenceInterval, no_interval
from rocdisc._theory.inference.study_size import StudySize, critical_value, multiple_needed

Alternative = Literal["two-sided", "greater", "less"]
ALTERNATIVES = ("two-sided", "greater", "less")
_MAYBE_PAIRED = "The class sizes are equal. If the cases are the same, use compare instead."
_FEW_GROUPS = f"A class has fewer than {SMALL_CLASS} independent cases, so this uses Student's t."


def compare(
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike | None = None,
    *,
    positive: Any = None,
    direction: Direction | tuple[Direction, Direction] = "higher",
    nan_policy: NanPolicy = "raise",
    alternative: Alternative = "two-sided",
    counts: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
) -> AucComparison:
    """Test whether two scores of the same cases have the same area, by DeLong's method.

    With ``nan_policy="omit"``, a row that lacks either score is dropped from both.

    Parameters
    ----------
    y_true : array_like
        Each row's class. There must be exactly two.
    score_a, score_b : array_like
        Two scores of each row.
    positive, nan_policy, sample_weight, groups
        As for `roc`.
    direction : str or tuple of str
        One for both scores, or one for each.
    alternative : {"two-sided", "greater", "less"}
        "greater" means that the area of `score_a` is the greater.

    Returns
    -------
    AucComparison
        The difference of the areas, its p-value and its interval.

    Examples
    --------
    >>> compare([1, 1, 1, 0, 0, 0], [3, 5, 6, 1, 2, 4], [2, 4, 6, 1, 3, 5])
    score_a against score_b
      AUC 0.8889 - 0.6667 = 0.2222: z = 1.414, p = 0.157 (two-sided)
      95% interval (wald): -0.0858 to 0.5302
    """
    if score_b is None or any(isinstance(x, RocCurve) for x in (y_true, score_a, score_b)):
        raise ValueError(
            "The paired test needs the classes and both scores of each case, which a curve does "
            "not keep: compare(y_true, score_a, score_b). Use compare_independent only for curves "
            "of different cases."
        )
    check_option("alternative", alternative, ALTERNATIVES)
    directions = (
        direction
        if isinstance(direction, tuple | list) and len(direction) == 2
        else [direction] * 2
    )
    for each in directions:
        check_option("direction", each, ("higher", "lower"))
    scores = {"score_a": score_a, "score_b": score_b}
    rows = complete_rows(y_true, scores, positive, nan_policy, sample_weight, groups, counts)
    pairs = zip(rows.scores, directions, strict=True)
    caveat, df = None, math.inf
    if counts is None and sample_weight is None and groups is None:
        a, b = (placements(*rows.by_class(x), d) for x, d in pairs)
        gaps = a - b
        variance = gaps.variance
    else:
        weighted = WeightedRows(rows)
        a, b = (weighted.placements(x, d) for x, d in pairs)
        gaps = a - b
        variance = weighted.variance(gaps)
        if rows.design and (fewest := min(weighted.effective_sizes)) < SMALL_CLASS:
            caveat, df = _FEW_GROUPS, max(fewest - 1, 1)
    reason = None
    if math.isnan(variance):
        reason = ONLY_ONE[rows.design is not None]
    if variance == 0:
        reason = "the two scores' placements differ by a constant, so the estimated variance is 0."
    result = AucComparison(
        auc_a=a.mean,
        auc_b=b.mean,
        difference=gaps.mean,
        variance=variance,
        df=df,
        alternative=alternative,
        n_positive=gaps.sizes[1],
        n_negative=gaps.sizes[0],
        n_dropped=rows.n_dropped,
        reason=reason,
        name_a=name_of(score_a, "score_a"),
        name_b=name_of(score_b, "score_b"),
        caveat=caveat,
        _design=rows.design,
    )
    return _warn_if_undefined(result)


def compare_independent(
    curve_a: RocCurve, curve_b: RocCurve, *, alternative: Alternative = "two-sided"
) -> AucComparison:
    """Test whether two curves from different cases have the same area.

    The DeLong variances add. As in pROC, the statistic is referred to Student's t with Welch's
    degrees of freedom. For two scores of the same cases, use `compare`.

    Parameters
    ----------
    curve_a, curve_b : RocCurve
        The curves of two separate samples.
    alternative : {"two-sided", "greater", "less"}
        As for `compare`.

    Returns
    -------
    AucComparison
        The difference of the areas, its p-value and its interval.

    Examples
    --------
    >>> from rocdisc import roc
    >>> y = [1, 1, 1, 0, 0, 0]
    >>> result = compare_independent(roc(y, [3, 5, 6, 1, 2, 4]), roc(y, [2, 4, 6, 1, 3, 5]))
    >>> round(result.pvalue, 3)
    0.5
    """
    check_option("alternative", alternative, ALTERNATIVES)
    curves = (curve_a, curve_b)
    if not all(isinstance(curve, RocCurve) for curve in curves):
        raise ValueError("curve_a and curve_b must be results of rocdisc.roc.")
    variance = curve_a.auc_variance + curve_b.auc_variance
    reasons = [
        f"in {name}, {why}"
        for name, c in zip(("curve_a", "curve_b"), curves, strict=True)
        if (why := why_no_variance(c))
    ]
    spread = sum(c.auc_variance**2 / (sum(c._effective_sizes) - 1) for c in curves)
    result = AucComparison(
        auc_a=curve_a.auc,
        auc_b=curve_b.auc,
        difference=curve_a.auc - curve_b.auc,
        variance=variance,
        df=variance**2 / spread if variance > 0 else math.nan,
        alternative=alternative,
        n_positive=curve_a.n_positive + curve_b.n_positive,
        n_negative=curve_a.n_negative + curve_b.n_negative,
        n_dropped=curve_a.n_dropped + curve_b.n_dropped,
        reason=reasons[0] if reasons else None,
        name_a=curve_a.name,
        name_b=curve_b.name,
        caveat=_MAYBE_PAIRED if len({(c.n_positive, c.n_negative) for c in curves}) == 1 else None,
        _design=curve_a._design or curve_b._design,
    )
    return _warn_if_undefined(result)


def _warn_if_undefined(result: AucComparison) -> AucComparison:
    if math.isnan(result.statistic):
        warnings.warn(f"The p-value is NaN: {result.reason}", RuntimeWarning, stacklevel=3)
    return result


@dataclass(frozen=True, kw_only=True, repr=False)
class AucComparison:
    """The first area minus the second, as returned by `compare` and `compare_independent`.

    Attributes
    ----------
    auc_a, auc_b, difference, variance : float
        `variance` is that of the difference.
    statistic, pvalue : float
    df : float
        The degrees of freedom of the statistic; infinite for the paired test, which is normal,
        unless it has few groups.
    alternative : str
    n_positive, n_negative, n_dropped : int
        The rows used (or their total weight) and left out; for independent samples, in both.
    reason : str or None
        Why the variance is not usable, if it is not.
    name_a, name_b : str
        The names of the two scores.
    caveat : str or None
        A doubt about whether this is the right test.
    """

    auc_a: float
    auc_b: float
    difference: float
    variance: float
    df: float
    alternative: Alternative
    n_positive: int
    n_negative: int
    n_dropped: int
    reason: str | None
    name_a: str = "score_a"
    name_b: str = "score_b"
    caveat: str | None = None
    _design: str | None = None

    @property
    def statistic(self) -> float:
        """The difference over its standard error."""
        if self.reason:
            return 0.0 if self.difference == 0 == self.variance else math.nan
        return self.difference / math.sqrt(self.variance)

    @property
    def pvalue(self) -> float:
        """The p-value against the chosen alternative."""
        if self.reason:
            return 1.0 if self.statistic == 0 else math.nan
        z = self.statistic
        if self.alternative == "two-sided":
            return float(2 * stdtr(self.df, -abs(z)))
        return float(stdtr(self.df, z if self.alternative == "less" else -z))

    def confidence_interval(self, confidence_level: float = 0.95) -> ConfidenceInterval:
        """Return Wald's interval for the difference, unclipped; one-sided if the test is.

        Parameters
        ----------
        confidence_level : float
            Between 0 and 1.

        Returns
        -------
        ConfidenceInterval
            Its ends are `low` and `high`.
        """
        level = as_level(confidence_level)
        if self.reason:
            return no_interval(self.reason, level, "wald")
        quantile = (1 + level) / 2 if self.alternative == "two-sided" else level
        reach = float(stdtrit(self.df, quantile)) * math.sqrt(self.variance)
        low = -math.inf if self.alternative == "less" else self.difference - reach
        high = math.inf if self.alternative == "greater" else self.difference + reach
        note = variance_note(self._design)
        return ConfidenceInterval(
            low=low, high=high, confidence_level=level, method="wald", caveat=note
        )

    def sample_size(
        self, power: float = 0.8, *, difference: float | None = None, alpha: float = 0.05
    ) -> StudySize:
        """Plan a study like this one, which serves as its pilot (chapter 8).

        The variance falls in proportion to the number of cases. The plan keeps the pilot's ratio
        of the classes and its alternative, and is only as sure as the pilot's own estimates.

        Parameters
        ----------
        power : float
            The chance wanted of showing that the areas differ.
        difference : float, optional
            The true gap to plan for. Give the least that matters; by default, the pilot's.
        alpha : float
            The level of the test.

        Returns
        -------
        StudySize
            The class sizes. For independent samples, those of both together.

        Examples
        --------
        >>> pilot = compare([1, 1, 1, 0, 0, 0], [3, 5, 6, 1, 2, 4], [2, 4, 6, 1, 3, 5])
        >>> pilot.sample_size(0.9, difference=0.1)
        78 positives and 78 negatives: power 0.900
        """
        if self._design:
            raise ValueError(
                f"This plan counts independent cases, and the pilot has {self._design}. "
                "Plan such a study by simulation."
            )
        if self.reason:
            raise ValueError(f"This pilot cannot size a study: {self.reason}")
        gap = self.difference if difference is None else as_finite("difference", difference)
        wanted = {"two-sided": abs(gap), "greater": gap, "less": -gap}[self.alternative]
        if not 0 < wanted < 1:
            raise ValueError(
                f"No study shows a difference of {gap:g} with alternative={self.alternative!r}. "
                "Give the least difference that matters, such as difference=0.05."
            )
        spread = math.sqrt(self.variance)
        margin = critical_value(alpha, self.alternative) * spread
        times = multiple_needed(wanted, margin, spread, power)
        return StudySize(
            n_positive=times * self.n_positive, n_negative=times * self.n_negative, power=power
        )

    def __repr__(self) -> str:
        name = "z" if self.df == math.inf else "t"
        lines = [
            f"{self.name_a} against {self.name_b}",
            f"AUC {self.auc_a:.4f} - {self.auc_b:.4f} = {self.difference:.4f}: "
            f"{name} = {self.statistic:.3f}, p = {self.pvalue:.3g} ({self.alternative})",
            f"Note: {self.reason}" if self.reason else repr(self.confidence_interval()),
        ]
        if self.caveat:
            lines.append(self.caveat)
        if self.n_dropped:
            lines.append(f"Rows dropped for a missing value: {self.n_dropped}.")
        return "\n  ".join(lines)
