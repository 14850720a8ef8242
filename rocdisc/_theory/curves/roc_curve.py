"""A sample's curve as an object: its points, and the way to each later chapter's results."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rocdisc._errors import InputError
from rocdisc._inputs.arguments import as_fractions, as_level, as_real, as_share
from rocdisc._inputs.columns import as_scores, as_stored
from rocdisc._inputs.levels import Levels, code_of
from rocdisc._inputs.samples import Direction
from rocdisc._theory.areas.area import polygon_area
from rocdisc._theory.areas.hull import RocHull, upper_hull
from rocdisc._theory.areas.joined_points import ROUNDING_SLACK, height_at
from rocdisc._theory.areas.partial_area import partial_area
from rocdisc._theory.inference.delong import curve_placements
from rocdisc._theory.rates.operating_point import ConfusionTable, describe_rule, need_plain_cases
from rocdisc._theory.results import FloatOrArray, Numbers, count_text, float_or_array, read_only

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    from rocdisc._theory.curves.precision_recall import PrecisionRecallCurve
    from rocdisc._theory.inference.bands import ConfidenceBand
    from rocdisc._theory.inference.clusters import WeightedRows
    from rocdisc._theory.inference.cutoffs import Cutoff
    from rocdisc._theory.intervals import ConfidenceInterval
    from rocdisc.widgets import Explorer


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class RocCurve:
    """The ROC curve of a sample, as returned by `roc`.

    Attributes
    ----------
    thresholds : ndarray
        Every distinct score, strictest first, then -inf (+inf for ``direction="lower"``).
        The last entry stands for "call every row positive", even one with an infinite score.
    fp, tp : ndarray
        How many negatives and how many positives each threshold classifies as positive; with
        weights, their total weight.
    name : str
        The name of the score's Series, or "score".
    positive, negative
        The two labels.
    direction : {"higher", "lower"}
    n_dropped : int
        The rows left out by ``nan_policy="omit"``.
    levels : tuple or None
        For an ordered categorical or a yes-or-no score, its levels. `thresholds` then holds their
        places 0, 1, 2, ...
    """

    thresholds: NDArray[np.float64]
    fp: NDArray[np.int64]
    tp: NDArray[np.int64]
    name: str
    positive: Any
    negative: Any
    direction: Direction
    n_dropped: int
    levels: Levels | None = None
    _score_type: type = np.float64
    _weighted: WeightedRows | None = None  # only for groups or sampling weights

    @classmethod
    def from_samples(cls, negatives: ArrayLike, positives: ArrayLike) -> RocCurve:
        """Return the curve of two samples, in which higher scores mean positive.

        Parameters
        ----------
        negatives, positives : array_like
            The scores of class 0, and of class 1.

        Returns
        -------
        RocCurve
            Every point of the curve, with its area, intervals and cutoffs.

        Examples
        --------
        >>> RocCurve.from_samples([1, 3], [2, 4]).auc
        0.75
        """
        from rocdisc._theory.curves.empirical_curve import roc

        x0, x1 = as_scores(negatives, "negatives"), as_scores(positives, "positives")
        return roc(np.repeat([0, 1], [len(x0), len(x1)]), np.concatenate([x0, x1]))

    @property
    def n_negative(self) -> int:
        """N0, the size of class 0. With sampling weights, its total weight."""
        return self.fp[-1].item()

    @property
    def n_positive(self) -> int:
        """N1, the size of class 1. With sampling weights, its total weight."""
        return self.tp[-1].item()

    @property
    def _prevalence(self) -> float:
        return self.n_positive / (self.n_negative + self.n_positive)

    @property
    def _design(self) -> str | None:
        return self._weighted.rows.design if self._weighted else None

    @cached_property
    def _effective_sizes(self) -> tuple[float, float]:
        if self._weighted:
            return self._weighted.effective_sizes
        return self.n_negative, self.n_positive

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

    @overload
    def __call__(self, t: float) -> float: ...
    @overload
    def __call__(self, t: Numbers) -> NDArray[np.float64]: ...
    def __call__(self, t: ArrayLike) -> FloatOrArray:
        """Return the step estimator 1 - G(F^-1(1 - t)) of Property 4.

        It is the largest true positive fraction among thresholds whose false positive fraction
        is at most t. Across a tie it stays below the diagonal segment that `plot` draws.

        Parameters
        ----------
        t : float or array_like
            False positive fractions, from 0 to 1.

        Returns
        -------
        float or ndarray
            One for each value given.
        """
        last_within = self.fpr.searchsorted(as_fractions(t) + ROUNDING_SLACK, side="right") - 1
        return float_or_array(self.tpr[last_within])

    def at(self, threshold: Any, prevalence: float | None = None) -> ConfusionTable:
        """Return how the rule with this threshold does: its counts, rates and predictive values.

        Parameters
        ----------
        threshold : float, or a level
            A score must pass it to be positive. One that equals it is negative.
        prevalence : float, optional
            The share of positives where the rule will be used. By default, that of the sample.

        Returns
        -------
        ConfusionTable
            With `ConfusionTable.confidence_intervals`, for a threshold fixed in advance.
        """
        if self.levels is not None:
            threshold = code_of("threshold", threshold, self.levels)
        elif self.thresholds.dtype == object and isinstance(threshold, Integral):
            threshold = int(threshold)
        else:
            threshold = as_real("threshold", threshold)
        scores = self.thresholds[:-1]
        cut = as_stored(threshold, self._score_type)
        called = scores > cut if self.direction == "higher" else scores < cut
        return self._table_at(int(np.count_nonzero(called)), threshold, prevalence)

    def _rule(self, threshold: float) -> str:
        return describe_rule(self.name, self.direction, threshold, self.levels)

    def _table_at(self, point: int, threshold: float, prevalence: float | None) -> ConfusionTable:
        fp, tp = self.fp[point].item(), self.tp[point].item()
        return ConfusionTable(
            threshold=threshold,
            rule=self._rule(threshold),
            fpr=float(self.fpr[point]),
            tpr=float(self.tpr[point]),
            tp=tp,
            fn=self.n_positive - tp,
            fp=fp,
            tn=self.n_negative - fp,
            _given_prevalence=None if prevalence is None else as_level(prevalence, "prevalence"),
            _design=self._design,
        )

    def sensitivity_at(self, specificity: float) -> float:
        """Return the height of the joined points, which a coin between two thresholds reaches.

        Parameters
        ----------
        specificity : float
            From 0 to 1.

        Returns
        -------
        float
            The sensitivity.
        """
        return float(height_at(self.fpr, self.tpr, 1 - as_share("specificity", specificity)))

    def specificity_at(self, sensitivity: float) -> float:
        """Return the best specificity that the joined points have at this sensitivity.

        Parameters
        ----------
        sensitivity : float
            From 0 to 1.

        Returns
        -------
        float
            The specificity.
        """
        return float(height_at(*self._mirrored(), 1 - as_share("sensitivity", sensitivity)))

    def _mirrored(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Return the curve with the classes' roles exchanged: specificity against misses."""
        misses = (self.n_positive - self.tp[::-1]) / self.n_positive
        return misses, (self.n_negative - self.fp[::-1]) / self.n_negative

    @cached_property
    def auc_variance(self) -> float:
        """DeLong's variance of the area, or Obuchowski's for groups; NaN for a class of one."""
        if weighted := self._weighted:
            return weighted.variance(weighted.placements(weighted.rows.scores[0], self.direction))
        return curve_placements(self.fp, self.tp).variance

    def confidence_interval(
        self,
        confidence_level: float = 0.95,
        *,
        method: Literal["conservative", "logit", "wald", "bootstrap"] = "conservative",
        n_resamples: int = 2000,
        rng: Any = None,
    ) -> ConfidenceInterval:
        """Return an interval for the true area.

        "conservative" allows for DeLong's variance, and for odd cases that so small a sample may
        have missed (chapter 8). It keeps its level with a small class, and under separation too.

        The classical methods can cover far less often than they say. "wald" is DeLong's interval
        as in pROC: the area plus or minus a multiple of its standard error, clipped to [0, 1].
        "logit" does the same on the scale log(A / (1 - A)). "bootstrap" takes percentiles of
        resamples drawn within each class. If the sample cannot show a variance, their ends are NaN.

        Parameters
        ----------
        confidence_level : float
            Between 0 and 1.
        method : {"conservative", "logit", "wald", "bootstrap"}
            As above.
        n_resamples : int
            The number of bootstrap resamples.
        rng : int or numpy Generator, optional
            A seed, to make the random draws repeatable.

        Returns
        -------
        ConfidenceInterval
            Its ends are `low` and `high`.

        See Also
        --------
        compare : An interval for the difference of two areas.

        References
        ----------
        - DeLong, DeLong and Clarke-Pearson (1988), *Biometrics* 44, 837–845.
        - Obuchowski (1997), *Biometrics* 53, 567–578.

        Examples
        --------
        >>> RocCurve.from_samples(range(40), range(20, 60)).confidence_interval()
        95% interval (conservative): 0.7730 to 0.9385
        >>> RocCurve.from_samples([1, 2, 3], [4, 5, 6]).confidence_interval()
        95% interval (conservative): 0.3491 to 1.0000
        """
        from rocdisc._theory.inference.area_intervals import area_interval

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

        A pointwise band takes bootstrap percentiles at each fraction, and widens them where few
        cases decide the height. With ``pointwise=False`` the band holds the whole curve with at
        least the stated probability, for any distributions, and is much wider.

        Parameters
        ----------
        confidence_level : float
            Between 0 and 1.
        pointwise : bool
            Whether the level holds at each fraction, or for the whole curve.
        n_resamples : int
            The number of bootstrap resamples.
        rng : int or numpy Generator, optional
            A seed, to make the random draws repeatable.

        Returns
        -------
        ConfidenceBand
            The limits, which `ConfidenceBand.plot` shades.
        """
        from rocdisc._theory.inference.bands import curve_band

        need_plain_cases(self._design, "A band")
        return curve_band(self, confidence_level, pointwise, n_resamples, rng)

    def partial_auc(
        self,
        max_fpr: float | None = None,
        *,
        min_tpr: float | None = None,
        standardized: bool = False,
    ) -> float:
        """Return the part of the area at high specificities, or at high sensitivities.

        If `standardized`, it is rescaled as McClish proposed, so that the diagonal gives 1/2 and
        a perfect score 1. A curve below the diagonal then gives less than 1/2.

        Parameters
        ----------
        max_fpr : float, optional
            Count the area to the left of this false positive fraction.
        min_tpr : float, optional
            Or count the area above this true positive fraction.
        standardized : bool
            Rescale the area.

        Returns
        -------
        float
            The partial area.

        See Also
        --------
        auc : The whole area.

        References
        ----------
        - McClish (1989), *Medical Decision Making* 9, 190–195.

        Examples
        --------
        >>> from rocdisc import roc
        >>> roc([1, 1, 0, 0], [2, 4, 1, 3]).partial_auc(0.5)
        0.25
        """
        if (max_fpr is None) == (min_tpr is None):
            raise InputError("Give either max_fpr, such as 0.1, or min_tpr, such as 0.9.")
        if min_tpr is not None:
            if not (t := 1 - as_share("min_tpr", min_tpr)):
                raise InputError("min_tpr must be below 1, such as 0.9.")
            return partial_area(*self._mirrored(), t, standardized)
        if not (t := as_share("max_fpr", max_fpr)):
            raise InputError("max_fpr must be above 0, such as 0.2 for specificities from 0.8.")
        return partial_area(self.fpr, self.tpr, t, standardized)

    def expected_cost(
        self, *, cost_fp: float = 1, cost_fn: float = 1, prevalence: float | None = None
    ) -> NDArray[np.float64]:
        """Return the expected cost per case of each of `thresholds` (chapter 8).

        Parameters
        ----------
        cost_fp, cost_fn, prevalence : float
            As for `cutoffs`.

        Returns
        -------
        ndarray
            One cost for each threshold.

        Examples
        --------
        >>> from rocdisc import roc
        >>> roc([0, 0, 1, 1], [1, 3, 2, 4]).expected_cost(cost_fn=3)
        array([1.5 , 0.75, 1.  , 0.25, 0.5 ])
        """
        from rocdisc._theory.inference.cutoffs import checked_criterion

        criterion = checked_criterion(self, "cost", None, cost_fp, cost_fn, prevalence)
        return criterion.costs(self.fp, self.tp)

    def cutoffs(
        self,
        criterion: Literal["youden", "cost", "sensitivity", "specificity"] = "youden",
        *,
        at_least: float | None = None,
        cost_fp: float = 1,
        cost_fn: float = 1,
        prevalence: float | None = None,
        confidence_level: float | None = None,
    ) -> tuple[Cutoff, ...]:
        """Return every threshold that is best by a criterion, the strictest first.

        Parameters
        ----------
        criterion : {"youden", "cost", "sensitivity", "specificity"}
            The largest sensitivity + specificity - 1; the least expected cost; or the best rule
            whose sensitivity, or specificity, is `at_least` the given value.
        at_least : float, optional
            The rate required, for "sensitivity" and "specificity".
        cost_fp, cost_fn : float
            The costs of a false alarm and of a miss, for "cost".
        prevalence : float, optional
            The share of positives where the rule will be used, for "cost" and for the predictive
            values. By default, their share of the sample.
        confidence_level : float, optional
            With `at_least`, make the rate hold in the population with this probability, and not
            just in the sample (chapter 15). The score must not have been fitted to these cases.

        Returns
        -------
        tuple of Cutoff
            One or more, all equally good.

        See Also
        --------
        RocCurve.at : The rates of a cutoff that was fixed in advance.

        References
        ----------
        - Youden (1950), *Cancer* 3, 32–35.
        - Tong, Feng and Li (2018), *Science Advances* 4(2), eaao1659.

        Examples
        --------
        >>> from rocdisc import roc
        >>> [cutoff.rule for cutoff in roc([1, 1, 1, 0, 0, 0], [2, 4, 6, 1, 3, 5]).cutoffs()]
        ['score > 5.5', 'score > 3.5', 'score > 1.5']
        """
        from rocdisc._theory.inference.cutoffs import (
            best_cutoffs,
            checked_criterion,
            guaranteed_cutoff,
        )

        goal = checked_criterion(self, criterion, at_least, cost_fp, cost_fn, prevalence)
        if confidence_level is not None:
            return (guaranteed_cutoff(self, goal, prevalence, confidence_level),)
        return best_cutoffs(self, goal, prevalence)

    def precision_recall(self, prevalence: float | None = None) -> PrecisionRecallCurve:
        """Return the same points as precision against recall (chapter 17).

        Parameters
        ----------
        prevalence : float, optional
            The share of positives where the score will be used. By default, that of the sample.

        Returns
        -------
        PrecisionRecallCurve
            Its points, and the average precision.

        See Also
        --------
        net_benefit : What acting on a predicted probability is worth.

        References
        ----------
        - Davis and Goadrich (2006), *Proceedings of the 23rd International Conference on Machine
          Learning*, 233–240.

        Examples
        --------
        >>> from rocdisc import roc
        >>> roc([0, 0, 1, 1], [1, 3, 2, 4]).precision_recall()
        Precision-recall curve of score: average precision 0.8333 at prevalence 0.5
        """
        from rocdisc._theory.curves.precision_recall import precision_recall_curve

        return precision_recall_curve(self, prevalence)

    def hull(self) -> RocHull:
        """Return the convex hull: the best that a random choice between thresholds reaches.

        Returns
        -------
        RocHull
            Its vertices, their thresholds and its area.

        See Also
        --------
        classifier_hull : The hull of several yes-or-no classifiers.

        References
        ----------
        - Provost and Fawcett (2001), *Machine Learning* 42, 203–231.
        """
        vertices = upper_hull(self.fp, self.tp)
        return RocHull(
            fpr=read_only(self.fpr[vertices]),
            tpr=read_only(self.tpr[vertices]),
            thresholds=read_only(self.thresholds[vertices]),
            auc=polygon_area(self.fp[vertices], self.tp[vertices]),
        )

    def table(self) -> pd.DataFrame:
        """Return one row per point: its rule, threshold, four counts and rates.

        Returns
        -------
        DataFrame
            The strictest rule comes first.
        """
        from rocdisc._display.tables import curve_frame

        return curve_frame(self)

    def plot(self, ax: Axes | None = None, **options: Any) -> Axes:
        """Draw the curve on square axes, and return them.

        Parameters
        ----------
        ax : matplotlib Axes, optional
            Pass the result of an earlier call to add this curve to it.
        **options
            `label` is the legend's entry, shown as typed; by default, the name and the area.
            With ``scale="probit"`` a binormal curve is a straight line; by default, axes that
            hold a curve keep their scale, and new ones are linear. The rest go to ``Axes.plot``.

        Returns
        -------
        matplotlib Axes
            The axes drawn on.
        """
        from rocdisc._display.plots import plot_roc

        return plot_roc(self.fpr, self.tpr, self.name, self.auc, ax, **options)

    def explore(self) -> Explorer:
        """Return the threshold explorer of chapter 3, on this curve.

        Its slider has at most about 160 stops, so it stays small for any number of rows. They are
        round numbers, or levels. A saved page still shows how many of each class lie between them.

        Returns
        -------
        Explorer
            It shows itself in Jupyter, and ``.save("name.html")`` writes a file that moves offline.

        Examples
        --------
        >>> from rocdisc import roc
        >>> roc([0, 0, 1, 1], [1, 3, 2, 4]).explore().readouts(c=2)["Positive when"]
        'score > 2'
        """
        from rocdisc._curve_explorer import curve_explorer

        return curve_explorer(self)

    def __repr__(self) -> str:
        lines = [
            f"ROC curve of {self.name}: AUC {self.auc:.4f}, {len(self.fp)} points",
            f"{count_text(self.n_positive)} positive ({self.positive!r}), "
            f"{count_text(self.n_negative)} negative ({self.negative!r}); "
            f"{self.direction} scores are called positive",
            *self._notes(),
        ]
        return "\n  ".join(lines)

    def _notes(self) -> list[str]:
        notes = [f"Its variance allows for {self._design}."] if self._design else []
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
