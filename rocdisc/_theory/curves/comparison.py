"""Tests of two areas (chapter 8).

The default joins the two areas' conservative intervals. DeLong's test takes as normal

    z = (AUC_a - AUC_b) / sqrt(V)

On the same cases, V is DeLong's variance of each case's difference of placements.
On different cases, V = V_a + V_b.
"""

from __future__ import annotations

import math
import warnings
from dataclasses import replace
from typing import Any

from numpy.typing import ArrayLike

from rocdisc._errors import InputError
from rocdisc._inputs.arguments import check_option
from rocdisc._inputs.samples import Direction, NanPolicy, complete_rows, name_of
from rocdisc._theory.curves.roc_curve import RocCurve
from rocdisc._theory.inference.area_difference import Alternative, AucComparison, Method
from rocdisc._theory.inference.area_intervals import (
    ONLY_ONE,
    SMALL_CLASS,
    estimate_of,
    why_no_variance,
)
from rocdisc._theory.inference.clusters import WeightedRows
from rocdisc._theory.inference.conservative import AreaEstimate
from rocdisc._theory.inference.delong import placements

ALTERNATIVES = ("two-sided", "greater", "less")
METHODS = ("conservative", "delong")
_MAYBE_PAIRED = "The class sizes are equal. If the cases are the same, use compare instead."
_NO_VARIANCE = "the two scores' placements differ by a constant, so the estimated variance is 0."
_FEW_GROUPS = f"A class has fewer than {SMALL_CLASS} independent cases, so this uses Student's t."


def compare(
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike | None = None,
    *,
    positive: Any = None,
    direction: Direction | tuple[Direction, Direction] = "higher",
    nan_policy: NanPolicy = "raise",
    method: Method = "conservative",
    alternative: Alternative = "two-sided",
    counts: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
) -> AucComparison:
    """Test whether two scores of the same cases have the same area.

    With ``nan_policy="omit"``, a row that lacks either score is dropped from both.

    Parameters
    ----------
    y_true : array_like
        Each row's class. There must be exactly two.
    score_a, score_b : array_like
        Two scores of each row.
    positive, nan_policy, counts, sample_weight, groups
        As for `roc`.
    direction : str or tuple of str
        One for both scores, or one for each.
    method : {"conservative", "delong"}
        The default keeps its level with a small class or a high area, and has less power.
        "delong" is the test of pROC, which can then reject far too often.
    alternative : {"two-sided", "greater", "less"}
        "greater" means that the area of `score_a` is the greater.

    Returns
    -------
    AucComparison
        The difference of the areas, its p-value and its interval.

    See Also
    --------
    compare_independent : For two curves from different cases.
    holm : To correct several p-values.

    References
    ----------
    - DeLong, DeLong and Clarke-Pearson (1988), *Biometrics* 44, 837–845.
    - Zou and Donner (2008), *Statistics in Medicine* 27, 1693–1702.

    Examples
    --------
    >>> y, a, b = [1, 1, 1, 0, 0, 0], [3, 5, 6, 1, 2, 4], [2, 4, 6, 1, 3, 5]
    >>> compare(y, a, b)
    score_a against score_b
      AUC 0.8889 - 0.6667 = 0.2222: p = 0.827 (two-sided)
      95% interval (conservative): -0.4284 to 0.8028
    >>> compare(y, a, b, method="delong")
    score_a against score_b
      AUC 0.8889 - 0.6667 = 0.2222: z = 1.414, p = 0.157 (two-sided)
      95% interval (wald): -0.0858 to 0.5302
    """
    if score_b is None or any(isinstance(x, RocCurve) for x in (y_true, score_a, score_b)):
        raise InputError(
            "The paired test needs the classes and both scores of each case, which a curve does "
            "not keep: compare(y_true, score_a, score_b). Use compare_independent only for curves "
            "of different cases."
        )
    check_option("method", method, METHODS)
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
    weighted = WeightedRows(rows)
    if rows.weights is None and rows.groups is None:
        a, b = (placements(*rows.by_class(x), d) for x, d in pairs)
    else:
        a, b = (weighted.placements(x, d) for x, d in pairs)
    gaps = a - b
    result = AucComparison(
        auc_a=a.mean,
        auc_b=b.mean,
        difference=gaps.mean,
        variance=weighted.variance(gaps),
        df=math.inf,
        alternative=alternative,
        n_positive=gaps.sizes[1],
        n_negative=gaps.sizes[0],
        n_dropped=rows.n_dropped,
        reason=None,
        name_a=name_of(score_a, "score_a"),
        name_b=name_of(score_b, "score_b"),
        method=method,
        _design=rows.design,
    )
    if method == "delong":
        return _warn_if_undefined(_by_delong(result, weighted))
    n = weighted.smaller_size if rows.design else min(gaps.sizes)
    first = AreaEstimate(result.auc_a, weighted.variance(a), n)
    second = AreaEstimate(result.auc_b, weighted.variance(b), n)
    return replace(result, _estimates=(first, second))


def _by_delong(result: AucComparison, weighted: WeightedRows) -> AucComparison:
    """Add what the paired test must say of a variance that rests on too little."""
    design = weighted.rows.design
    if design and (fewest := min(weighted.effective_sizes)) < SMALL_CLASS:
        result = replace(result, caveat=_FEW_GROUPS, df=max(fewest - 1, 1))
    if math.isnan(result.variance):
        return replace(result, reason=ONLY_ONE[design is not None])
    return replace(result, reason=_NO_VARIANCE) if result.variance == 0 else result


def compare_independent(
    curve_a: RocCurve,
    curve_b: RocCurve,
    *,
    method: Method = "conservative",
    alternative: Alternative = "two-sided",
) -> AucComparison:
    """Test whether two curves from different cases have the same area.

    For two scores of the same cases, use `compare`.

    Parameters
    ----------
    curve_a, curve_b : RocCurve
        The curves of two separate samples.
    method : {"conservative", "delong"}
        As for `compare`. As in pROC, DeLong's statistic is then referred to Student's t with
        Welch's degrees of freedom.
    alternative : {"two-sided", "greater", "less"}
        As for `compare`.

    Returns
    -------
    AucComparison
        The difference of the areas, its p-value and its interval.

    See Also
    --------
    compare : For two scores of the same cases.

    References
    ----------
    - DeLong, DeLong and Clarke-Pearson (1988), *Biometrics* 44, 837–845.
    - Zou and Donner (2008), *Statistics in Medicine* 27, 1693–1702.

    Examples
    --------
    >>> from rocdisc import roc
    >>> y = [1, 1, 1, 0, 0, 0]
    >>> first, second = roc(y, [3, 5, 6, 1, 2, 4]), roc(y, [2, 4, 6, 1, 3, 5])
    >>> round(compare_independent(first, second, method="delong").pvalue, 3)
    0.5
    """
    check_option("method", method, METHODS)
    check_option("alternative", alternative, ALTERNATIVES)
    curves = (curve_a, curve_b)
    if not all(isinstance(curve, RocCurve) for curve in curves):
        raise InputError("curve_a and curve_b must be results of rocdisc.roc.")
    variance = curve_a.auc_variance + curve_b.auc_variance
    result = AucComparison(
        auc_a=curve_a.auc,
        auc_b=curve_b.auc,
        difference=curve_a.auc - curve_b.auc,
        variance=variance,
        df=math.inf,
        alternative=alternative,
        n_positive=curve_a.n_positive + curve_b.n_positive,
        n_negative=curve_a.n_negative + curve_b.n_negative,
        n_dropped=curve_a.n_dropped + curve_b.n_dropped,
        reason=None,
        name_a=curve_a.name,
        name_b=curve_b.name,
        caveat=_MAYBE_PAIRED if len({(c.n_positive, c.n_negative) for c in curves}) == 1 else None,
        method=method,
        _design=curve_a._design or curve_b._design,
        _is_paired=False,
    )
    if method == "conservative":
        return replace(result, _estimates=(estimate_of(curve_a), estimate_of(curve_b)))
    for name, curve in zip(("curve_a", "curve_b"), curves, strict=True):
        if why := why_no_variance(curve):
            return _warn_if_undefined(replace(result, df=math.nan, reason=f"in {name}, {why}"))
    spread = sum(c.auc_variance**2 / (sum(c._effective_sizes) - 1) for c in curves)
    return replace(result, df=variance**2 / spread)


def _warn_if_undefined(result: AucComparison) -> AucComparison:
    if math.isnan(result.statistic):
        warnings.warn(f"The p-value is NaN: {result.reason}", RuntimeWarning, stacklevel=3)
    return result
