"""DeLong's tests of two areas, on the same cases or on different ones (chapter 8)."""

from __future__ import annotations

import math
import warnings
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import stdtr, stdtrit

from rocdisc._maths.arguments import as_level, check_option
from rocdisc._maths.empirical import RocCurve
from rocdisc._maths.intervals import ConfidenceInterval, no_interval, why_no_variance
from rocdisc._maths.ordering import ascending_order
from rocdisc._maths.validation import Direction, NanPolicy, complete_rows

Alternative = Literal["two-sided", "greater", "less"]
ALTERNATIVES = ("two-sided", "greater", "less")


@dataclass(frozen=True, kw_only=True, repr=False)
class AucComparison:
    """The first area minus the second, as returned by `compare` and `compare_independent`.

    Attributes
    ----------
    auc_a, auc_b, difference, variance : float
        `variance` is that of the difference.
    statistic, pvalue : float
    df : float
        The degrees of freedom of the statistic; infinite for the paired test, which is normal.
    alternative : str
    n_positive, n_negative, n_dropped : int
        The rows used and left out; for independent samples, in both together.
    reason : str or None
        Why the variance is not usable, if it is not.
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
        """Return Wald's interval for the difference, unclipped; one-sided if the test is."""
        level = as_level(confidence_level)
        if self.reason:
            return no_interval(self.reason, level, "wald")
        quantile = (1 + level) / 2 if self.alternative == "two-sided" else level
        reach = float(stdtrit(self.df, quantile)) * math.sqrt(self.variance)
        low = -math.inf if self.alternative == "less" else self.difference - reach
        high = math.inf if self.alternative == "greater" else self.difference + reach
        return ConfidenceInterval(low=low, high=high, confidence_level=level, method="wald")

    def __repr__(self) -> str:
        name = "z" if self.df == math.inf else "t"
        lines = [
            f"AUC {self.auc_a:.4f} - {self.auc_b:.4f} = {self.difference:.4f}: "
            f"{name} = {self.statistic:.3f}, p = {self.pvalue:.3g} ({self.alternative})",
            f"Note: {self.reason}" if self.reason else repr(self.confidence_interval()),
            *[f"Rows dropped for a missing value: {self.n_dropped}."] * (self.n_dropped > 0),
        ]
        return "\n  ".join(lines)


def compare(
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    *,
    positive: Any = None,
    direction: Direction | tuple[Direction, Direction] = "higher",
    nan_policy: NanPolicy = "raise",
    alternative: Alternative = "two-sided",
) -> AucComparison:
    """Test whether two scores of the same cases have the same area, by DeLong's method.

    The shared arguments are those of `roc`. With ``nan_policy="omit"``, a row that lacks either
    score is dropped from both.

    Parameters
    ----------
    direction : str, or a pair of them
        One for both scores, or one for each.
    alternative : {"two-sided", "greater", "less"}
        "greater" means that the area of `score_a` is the greater.

    Examples
    --------
    >>> compare([1, 1, 1, 0, 0, 0], [3, 5, 6, 1, 2, 4], [2, 4, 6, 1, 3, 5])
    AUC 0.8889 - 0.6667 = 0.2222: z = 1.414, p = 0.157 (two-sided)
      95% interval (wald): -0.0858 to 0.5302
    """
    check_option("alternative", alternative, ALTERNATIVES)
    directions = (
        direction
        if isinstance(direction, tuple | list) and len(direction) == 2
        else [direction] * 2
    )
    for each in directions:
        check_option("direction", each, ("higher", "lower"))
    rows = complete_rows(y_true, {"score_a": score_a, "score_b": score_b}, positive, nan_policy)
    a, b = map(_placements, [rows.is_positive] * 2, rows.scores, directions)
    # Either class's placements add up to the pairs ranked right, so both together count them twice.
    wins_a, wins_b = int(a.sum(dtype=np.int64)) // 2, int(b.sum(dtype=np.int64)) // 2
    gaps0, gaps1 = rows.by_class(np.subtract(a, b, out=a))

    n0, n1, variance, reason = len(gaps0), len(gaps1), math.nan, None
    if min(n0, n1) == 1:
        reason = "a class has only one case, and a variance needs two."
    else:
        variance = gaps1.var(ddof=1) / (4 * n0**2 * n1) + gaps0.var(ddof=1) / (4 * n1**2 * n0)
    if variance == 0:
        reason = "the two scores' placements differ by a constant, so the estimated variance is 0."
    twice_pairs = 2 * n0 * n1
    result = AucComparison(
        auc_a=wins_a / twice_pairs,
        auc_b=wins_b / twice_pairs,
        difference=(wins_a - wins_b) / twice_pairs,
        variance=float(variance),
        df=math.inf,
        alternative=alternative,
        n_positive=n1,
        n_negative=n0,
        n_dropped=rows.n_dropped,
        reason=reason,
    )
    return _warn_if_undefined(result)


def _placements(is_positive: NDArray[np.bool_], scores: NDArray[Any], direction: Any) -> Any:
    """Return for each row twice the number of its pairs that are ranked right; a tie adds 1."""
    order = ascending_order(scores)[:: 1 if direction == "higher" else -1]
    ordered, positive = scores.take(order), is_positive.take(order)
    # A negative counts the positives after it, and a positive counts the negatives before it.
    # The second count exceeds the first by the row's rank less N1, whatever the other rows are.
    seen1 = positive.cumsum(dtype=np.int32 if len(order) < 2**29 else np.int64)
    n1 = int(seen1[-1])
    if (is_tied := ordered[1:] == ordered[:-1]).any():
        # A tied row takes the counts before its group plus those at the group's end.
        ends = np.append(np.flatnonzero(~is_tied), len(order) - 1)
        sizes, at_ends = np.diff(ends, prepend=-1), seen1[ends]
        by_group = 2 * (n1 - at_ends) + np.diff(at_ends, prepend=0), 2 * (ends + 1 - n1) - sizes
        counts, excess = (values.astype(seen1.dtype).repeat(sizes) for values in by_group)
    else:
        counts = 2 * (n1 - seen1)
        excess = np.arange(2 * (1 - n1), 2 * (len(order) + 1 - n1), 2, dtype=seen1.dtype)
    counts += np.multiply(excess, positive, out=excess)
    placements = np.empty_like(counts)
    placements[order] = counts
    return placements


def compare_independent(
    curve_a: RocCurve, curve_b: RocCurve, *, alternative: Alternative = "two-sided"
) -> AucComparison:
    """Test whether two curves from different cases have the same area.

    The DeLong variances add. As in pROC, the statistic is referred to Student's t with Welch's
    degrees of freedom. For two scores of the same cases, use `compare`.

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
    spread = sum(c.auc_variance**2 / (c.n_positive + c.n_negative - 1) for c in curves)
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
    )
    return _warn_if_undefined(result)


def _warn_if_undefined(result: AucComparison) -> AucComparison:
    if math.isnan(result.statistic):
        warnings.warn(f"The p-value is NaN: {result.reason}", RuntimeWarning, stacklevel=3)
    return result


def holm(pvalues: ArrayLike) -> NDArray[np.float64]:
    """Adjust for the number of tests by Holm's method. A NaN stays, and counts as no test."""
    p = np.array(pvalues, dtype=float)
    order = np.argsort(p)[: np.count_nonzero(~np.isnan(p))]
    p[order] = np.maximum.accumulate(p[order] * np.arange(len(order), 0, -1)).clip(max=1)
    return p
