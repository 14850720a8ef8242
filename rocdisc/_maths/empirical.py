"""Property 4: the ROC curve of a sample, and its area (chapter 5)."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rocdisc._maths.hull import RocHull, polygon_area, upper_hull
from rocdisc._maths.operating_point import ConfusionTable, describe_rule
from rocdisc._maths.results import float_or_array, read_only
from rocdisc._maths.validation import (
    Direction,
    NanPolicy,
    TwoSamples,
    as_fractions,
    as_real,
    two_samples,
)

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

# 1 - 0.9 falls just short of 0.1, and should still reach the step at 1/10.
_ROUNDING_SLACK = 4 * np.finfo(float).eps


def auc(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    positive: Any = None,
    direction: Direction = "higher",
    nan_policy: NanPolicy = "raise",
) -> float:
    """Return the area under the ROC curve of a sample.

    It is the share of (positive, negative) pairs in which the positive has the higher score,
    a tie counting one half: Mann and Whitney's U / (N0 N1). The arguments are those of `roc`.

    Examples
    --------
    >>> auc(["ill", "ill", "well", "well"], [3, 5, 1, 4], positive="ill")
    0.75
    """
    samples = two_samples(y_true, y_score, positive, direction, nan_policy)
    if direction == "higher":
        twice_u = _twice_u(samples.positives, samples.negatives)
    else:
        twice_u = _twice_u(samples.negatives, samples.positives)
    return twice_u / (2 * len(samples.negatives) * len(samples.positives))


def _twice_u(upper: NDArray[Any], lower: NDArray[Any]) -> int:
    """Count 2 for each pair with upper > lower and 1 for each tie. Both arrays are sorted."""
    below = lower.searchsorted(upper, side="left")
    is_tied = lower.take(below, mode="clip") == upper
    ties = lower.searchsorted(upper[is_tied], side="right") - below[is_tied]
    return 2 * int(below.sum()) + int(ties.sum())


def roc(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    positive: Any = None,
    direction: Direction = "higher",
    nan_policy: NanPolicy = "raise",
) -> RocCurve:
    """Return the ROC curve of a sample: (1 - F(c), 1 - G(c)) for every threshold c.

    F and G are the empirical distribution functions of the negatives' and positives' scores.

    Parameters
    ----------
    y_true : array_like
        Each row's class. There must be exactly two.
    y_score : array_like
        Each row's score. Only equal scores tie, and infinite ones are allowed. An ordered pandas
        categorical of words is scored 0, 1, 2, ... by level.
    positive : optional
        The label of class 1. Needed unless the labels are booleans, {0, 1} or {-1, 1}.
    direction : {"higher", "lower"}
        A row is called positive when ``score > threshold``, or with "lower" when
        ``score < threshold``. The direction is never guessed from the data.
    nan_policy : {"raise", "omit"}
        What to do with a row whose label or score is missing.

    Examples
    --------
    >>> curve = roc([0, 0, 1, 1], [1, 3, 2, 4])
    >>> curve.fpr, curve.tpr
    (array([0. , 0. , 0.5, 0.5, 1. ]), array([0. , 0.5, 0.5, 1. , 1. ]))
    >>> curve.at(2.5)
    Positive when score > 2.5: sensitivity 0.500, specificity 0.500
      1 of 2 positives found, 1 of 2 negatives cleared
    """
    return curve_of(two_samples(y_true, y_score, positive, direction, nan_policy), direction)


def curve_of(samples: TwoSamples, direction: Direction) -> RocCurve:
    """Sweep the threshold from the strictest rule to the most lenient, counting as it goes."""
    scores = np.concatenate([samples.negatives, samples.positives])
    order = scores.argsort(kind="stable")  # merges the two sorted runs in linear time
    if direction == "higher":
        order = order[::-1]
    scores, is_positive = scores[order], order >= len(samples.negatives)

    # With the threshold at a score, exactly the rows before its first occurrence are called.
    n_called = np.flatnonzero(np.concatenate([[True], scores[1:] != scores[:-1], [True]]))
    tp = np.concatenate([[0], is_positive.cumsum()])[n_called]
    past_the_end = -np.inf if direction == "higher" else np.inf
    return RocCurve(
        thresholds=read_only(np.append(scores[n_called[:-1]], past_the_end)),
        fp=read_only(n_called - tp),
        tp=read_only(tp),
        name=samples.name,
        positive=samples.positive_label,
        negative=samples.negative_label,
        direction=direction,
        n_dropped=samples.n_dropped,
    )


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class RocCurve:
    """The ROC curve of a sample, as returned by `roc`.

    Attributes
    ----------
    thresholds : ndarray
        Every distinct score, strictest first, then -inf (+inf for ``direction="lower"``).
        The last entry stands for "call every row positive", even one with an infinite score.
    fp, tp : ndarray
        How many negatives and how many positives each threshold calls positive.
    name : str
        The name of the score's Series, or "score".
    positive, negative
        The two labels.
    direction : {"higher", "lower"}
    n_dropped : int
        The rows left out by ``nan_policy="omit"``.
    """

    thresholds: NDArray[np.float64]
    fp: NDArray[np.int64]
    tp: NDArray[np.int64]
    name: str
    positive: Any
    negative: Any
    direction: Direction
    n_dropped: int

    @property
    def n_negative(self) -> int:
        """N0, the size of class 0."""
        return int(self.fp[-1])

    @property
    def n_positive(self) -> int:
        """N1, the size of class 1."""
        return int(self.tp[-1])

    @cached_property
    def fpr(self) -> NDArray[np.float64]:
        """The false positive fraction at each threshold, from 0 to 1."""
        return read_only(self.fp / self.n_negative)

    @cached_property
    def tpr(self) -> NDArray[np.float64]:
        """The true positive fraction at each threshold, from 0 to 1."""
        return read_only(self.tp / self.n_positive)

    @cached_property
    def auc(self) -> float:
        """The area under the points joined by straight lines; ties count one half."""
        return polygon_area(self.fp, self.tp)

    def __call__(self, t: ArrayLike) -> Any:
        """Return the step estimator 1 - G(F^-1(1 - t)) of Property 4.

        It is the largest true positive fraction among thresholds whose false positive fraction
        is at most t. Across a tie it stays below the diagonal segment that `plot` draws.
        """
        last_within = self.fpr.searchsorted(as_fractions(t) + _ROUNDING_SLACK, side="right") - 1
        return float_or_array(self.tpr[last_within])

    def at(self, threshold: float) -> ConfusionTable:
        """Return the counts, sensitivity and specificity of the rule with this threshold."""
        threshold = as_real("threshold", threshold)
        scores = self.thresholds[:-1]
        called = scores > threshold if self.direction == "higher" else scores < threshold
        point = np.count_nonzero(called)
        fp, tp = int(self.fp[point]), int(self.tp[point])
        return ConfusionTable(
            threshold=threshold,
            rule=describe_rule(self.name, self.direction, threshold),
            fpr=float(self.fpr[point]),
            tpr=float(self.tpr[point]),
            tp=tp,
            fn=self.n_positive - tp,
            fp=fp,
            tn=self.n_negative - fp,
        )

    def hull(self) -> RocHull:
        """Return the convex hull: the best that a random choice between thresholds reaches."""
        vertices = upper_hull(self.fp, self.tp)
        return RocHull(
            fpr=read_only(self.fpr[vertices]),
            tpr=read_only(self.tpr[vertices]),
            thresholds=read_only(self.thresholds[vertices]),
            auc=polygon_area(self.fp[vertices], self.tp[vertices]),
        )

    def table(self) -> pd.DataFrame:
        """Return one row per point: its rule, threshold, four counts and rates."""
        from rocdisc._tables import curve_frame

        return curve_frame(self)

    def plot(self, ax: Axes | None = None, **options: Any) -> Axes:
        """Draw the curve on square axes, and return them.

        Parameters
        ----------
        ax : matplotlib Axes, optional
            Pass the result of an earlier call to add this curve to it.
        label : str, optional
            The legend's entry, shown as typed. By default, the score's name and the area.
        scale : {"linear", "probit"}, optional
            On probit axes a binormal curve is a straight line. By default, axes that already
            hold a curve keep their scale, and new ones are linear.
        **options
            Passed on to ``Axes.plot``.
        """
        from rocdisc._plotting import plot_roc

        return plot_roc(self.fpr, self.tpr, self.name, self.auc, ax, **options)

    def __repr__(self) -> str:
        lines = [
            f"ROC curve of {self.name}: AUC {self.auc:.4f}, {len(self.fp)} points",
            f"{self.n_positive} positive ({self.positive!r}), {self.n_negative} negative "
            f"({self.negative!r}); {self.direction} scores are called positive",
            *self._notes(),
        ]
        return "\n  ".join(lines)

    def _notes(self) -> list[str]:
        notes = []
        if self.n_dropped:
            notes.append(f"Rows dropped for a missing value: {self.n_dropped}.")
        if self.auc < 0.5:
            other = "lower" if self.direction == "higher" else "higher"
            notes.append(
                f"The AUC is below 1/2. If {other} scores mean positive, "
                f'pass direction="{other}" (AUC {1 - self.auc:.4f}).'
            )
        if len(self.fp) == 2:
            notes.append("All scores are equal, so no threshold separates any two rows.")
        if len(self.fp) == 3:
            notes.append(
                "The score takes two values, so there is only one operating point. "
                "If these are predicted classes, pass the scores behind them."
            )
        return notes
