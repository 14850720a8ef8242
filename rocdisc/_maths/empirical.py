"""Property 4: the ROC curve of a sample, and its area (chapter 5)."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rocdisc._maths.arguments import as_fractions, as_real, as_share
from rocdisc._maths.hull import ROUNDING_SLACK, RocHull, height_at, polygon_area, upper_hull
from rocdisc._maths.operating_point import ConfusionTable, describe_rule
from rocdisc._maths.results import float_or_array, read_only
from rocdisc._maths.validation import Direction, NanPolicy, TwoSamples, two_samples
from rocdisc._maths.wins import twice_wins

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    from rocdisc._maths.cutoffs import Cutoff
    from rocdisc._maths.intervals import ConfidenceBand, ConfidenceInterval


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
    twice_u = int(twice_wins(samples.positives, samples.negatives).sum())
    twice_pairs = 2 * len(samples.negatives) * len(samples.positives)
    return (twice_u if direction == "higher" else twice_pairs - twice_u) / twice_pairs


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
    del order  # its memory serves the arrays below

    # With the threshold at a score, exactly the rows before its first occurrence are called.
    n_called = np.flatnonzero(np.concatenate([[True], scores[1:] != scores[:-1], [True]]))
    tp = np.append(False, is_positive).cumsum()
    if len(n_called) < len(tp):
        scores, tp = scores[n_called[:-1]], tp[n_called]
    past_the_end = -np.inf if direction == "higher" else np.inf
    return RocCurve(
        thresholds=read_only(np.append(scores, past_the_end)),
        fp=read_only(np.subtract(n_called, tp, out=n_called)),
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
        last_within = self.fpr.searchsorted(as_fractions(t) + ROUNDING_SLACK, side="right") - 1
        return float_or_array(self.tpr[last_within])

    def at(self, threshold: float) -> ConfusionTable:
        """Return the counts, sensitivity and specificity of the rule with this threshold."""
        threshold = as_real("threshold", threshold)
        scores = self.thresholds[:-1]
        called = scores > threshold if self.direction == "higher" else scores < threshold
        rule = describe_rule(self.name, self.direction, threshold)
        return self._table_at(int(np.count_nonzero(called)), threshold, rule)

    def _table_at(self, point: int, threshold: float, rule: str) -> ConfusionTable:
        fp, tp = int(self.fp[point]), int(self.tp[point])
        return ConfusionTable(
            threshold=threshold,
            rule=rule,
            fpr=float(self.fpr[point]),
            tpr=float(self.tpr[point]),
            tp=tp,
            fn=self.n_positive - tp,
            fp=fp,
            tn=self.n_negative - fp,
        )

    def sensitivity_at(self, specificity: float) -> float:
        """Return the height of the joined points, which a coin between two thresholds reaches."""
        return float(height_at(self.fpr, self.tpr, 1 - as_share("specificity", specificity)))

    @cached_property
    def auc_variance(self) -> float:
        """DeLong's estimate of the area's variance; NaN if a class has only one case."""
        variance = 0.0
        # A case's placement is the share of the other class that it outranks, or that outranks it.
        for own, other in [(self.tp, self.fpr), (self.fp, self.tpr)]:
            cases, placements, n = np.diff(own), (other[1:] + other[:-1]) / 2, int(own[-1])
            squares = cases @ (placements - cases @ placements / n) ** 2
            variance += float(squares) / (n * (n - 1)) if n > 1 else np.nan
        return variance

    def confidence_interval(
        self,
        confidence_level: float = 0.95,
        *,
        method: Literal["logit", "wald", "bootstrap"] = "logit",
        n_resamples: int = 2000,
        rng: Any = None,
    ) -> ConfidenceInterval:
        """Return an interval for the true area.

        "wald" is the area plus or minus a multiple of DeLong's standard error, clipped to [0, 1].
        "logit" does the same on the scale log(A / (1 - A)), which covers better near 1.
        "bootstrap" takes percentiles of resamples drawn within each class. If the sample cannot
        show a variance, as under perfect separation, both ends are NaN and a warning says why.

        Examples
        --------
        >>> roc([1, 1, 1, 0, 0, 0], [3, 5, 6, 1, 2, 4]).confidence_interval()
        95% interval (logit): 0.2614 to 0.9945
        """
        from rocdisc._maths.intervals import area_interval

        return area_interval(self, confidence_level, method, n_resamples, rng)

    def confidence_band(
        self,
        confidence_level: float = 0.95,
        *,
        pointwise: bool = True,
        n_resamples: int = 2000,
        rng: Any = None,
    ) -> ConfidenceBand:
        """Return limits for the true curve at the false positive fractions 0, 0.01, ..., 1.

        A pointwise band takes bootstrap percentiles at each fraction, and is never narrower than
        Wilson's interval for the sensitivity. With ``pointwise=False`` the band holds the whole
        curve with at least the stated probability, for any distributions, and is much wider.
        """
        from rocdisc._maths.intervals import curve_band

        return curve_band(self, confidence_level, pointwise, n_resamples, rng)

    def partial_auc(self, max_fpr: float, *, standardized: bool = False) -> float:
        """Return the area from a false positive fraction of 0 up to `max_fpr`.

        If `standardized`, it is rescaled as McClish proposed, so that the diagonal gives 1/2 and
        a perfect score 1. A curve below the diagonal then gives less than 1/2.

        Examples
        --------
        >>> roc([1, 1, 0, 0], [2, 4, 1, 3]).partial_auc(0.5)
        0.25
        """
        if not (t := as_share("max_fpr", max_fpr)):
            raise ValueError("max_fpr must be above 0, such as 0.2 for specificities from 0.8.")
        within = self.fpr <= t
        heights = np.append(self.tpr[within], height_at(self.fpr, self.tpr, t))
        area, least = float(np.trapezoid(heights, np.append(self.fpr[within], t))), t**2 / 2
        return (1 + (area - least) / (t - least)) / 2 if standardized else area

    def cutoffs(
        self,
        criterion: Literal["youden", "cost", "sensitivity", "specificity"] = "youden",
        *,
        at_least: float | None = None,
        cost_fp: float = 1,
        cost_fn: float = 1,
        prevalence: float | None = None,
    ) -> tuple[Cutoff, ...]:
        """Return every threshold that is best by a criterion, the strictest first.

        Parameters
        ----------
        criterion : {"youden", "cost", "sensitivity", "specificity"}
            The largest sensitivity + specificity - 1; the least expected cost; or the best rule
            whose sensitivity, or specificity, is `at_least` the given value.
        cost_fp, cost_fn : float
            The costs of a false alarm and of a miss, for "cost".
        prevalence : float, optional
            The share of positives where the rule will be used, for "cost" and for the predictive
            values. By default, their share of the sample.

        Examples
        --------
        >>> [cutoff.rule for cutoff in roc([1, 1, 1, 0, 0, 0], [2, 4, 6, 1, 3, 5]).cutoffs()]
        ['score > 5.5', 'score > 3.5', 'score > 1.5']
        """
        from rocdisc._maths.cutoffs import best_cutoffs

        return best_cutoffs(self, criterion, at_least, cost_fp, cost_fn, prevalence)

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


def curve_from(negatives: np.ndarray, positives: np.ndarray) -> RocCurve:
    """Return the ROC curve of two samples."""
    labels = np.repeat([0, 1], [len(negatives), len(positives)])
    return roc(labels, np.concatenate([negatives, positives]))
