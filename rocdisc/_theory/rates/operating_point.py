"""One threshold rule x > c, which is one point of an ROC curve (chapter 3).

sensitivity = TPF = 1 - G(c)
specificity = 1 - FPF = F(c)
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from rocdisc._errors import InputError
from rocdisc._inputs.arguments import as_level
from rocdisc._inputs.levels import Levels
from rocdisc._inputs.samples import Direction
from rocdisc._theory.results import count_text

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    from rocdisc._theory.intervals import ConfidenceInterval

_LONGEST_IN_A_LEGEND = 10  # characters of a threshold


def number_text(number: float) -> str:
    return repr(number + 0).removesuffix(".0")


def to_digits(number: float, digits: int) -> float:
    """Round to so many significant digits."""
    return float(f"{number:.{digits}g}")


def describe_rule(
    name: str, direction: Direction, threshold: float, levels: Levels | None = None
) -> str:
    """Write the rule with every digit, since a rounded threshold is a different rule."""
    sign = ">" if direction == "higher" else "<"
    if levels is None:
        return f"{name} {sign} {number_text(threshold)}"
    places = np.arange(len(levels))
    chosen = (
        places[places > threshold] if direction == "higher" else places[places < threshold][::-1]
    )
    if len(chosen) in (0, len(levels)):
        return "always" if len(chosen) else "never"
    first = levels[chosen[0]]
    return f"{name} is {first}" if isinstance(first, bool) else f"{name} {sign}= {first}"


def need_plain_cases(design: str | None, method: str) -> None:
    """Refuse to treat grouped or weighted rows as so many independent cases."""
    if design:
        raise InputError(
            f"{method} assumes independent cases of equal weight, and this curve has {design}. "
            "The area's interval allows for them. For anything else, resample whole groups "
            "(or rows, with their weights) and compute it again."
        )


@dataclass(frozen=True, kw_only=True, repr=False)
class OperatingPoint:
    """A threshold rule with its two rates, as returned by a curve's ``at``.

    Attributes
    ----------
    threshold : float
    rule : str
        When a case is classified as positive, such as ``"score > 1.5"``.
    fpr, tpr : float
        The false and true positive fractions, 1 - F(c) and 1 - G(c).
    """

    threshold: float
    rule: str
    fpr: float
    tpr: float

    @property
    def sensitivity(self) -> float:
        """P(d = 1 | Y = 1), another name for ``tpr``."""
        return self.tpr

    @property
    def specificity(self) -> float:
        """P(d = 0 | Y = 0) = 1 - ``fpr``."""
        return 1 - self.fpr

    def plot(self, ax: Axes | None = None, **options: Any) -> Axes:
        """Mark the point, with its rule in the legend.

        Parameters
        ----------
        ax : matplotlib Axes, optional
            The axes of its curve, as returned by `RocCurve.plot`.
        **options
            Passed on to ``Axes.plot``.

        Returns
        -------
        matplotlib Axes
            The axes drawn on.
        """
        from rocdisc._display.plots import plot_point

        label, exact = self.rule, number_text(self.threshold)
        if label.endswith(exact) and len(exact) > _LONGEST_IN_A_LEGEND:
            label = label.removesuffix(exact) + number_text(to_digits(self.threshold, 5))
        return plot_point(self.fpr, self.tpr, ax, **{"label": label, **options})

    def __repr__(self) -> str:
        is_constant = self.rule in ("never", "always")
        rule = f"{self.rule.title()} positive" if is_constant else f"Positive when {self.rule}"
        return f"{rule}: sensitivity {self.sensitivity:.3f}, specificity {self.specificity:.3f}"


@dataclass(frozen=True, kw_only=True, repr=False)
class ConfusionTable(OperatingPoint):
    """An operating point measured on a sample, with the four counts behind it.

    Attributes
    ----------
    tp, fn : int
        The positives that the rule finds, and those it misses.
    fp, tn : int
        The negatives that the rule flags, and those it clears.
    """

    tp: int
    fn: int
    fp: int
    tn: int
    _given_prevalence: float | None = None
    _design: str | None = None

    @cached_property
    def prevalence(self) -> float:
        """The share of positives for the predictive values: as given, or else the sample's."""
        return self._given_prevalence or self._sample_prevalence

    @property
    def _sample_prevalence(self) -> float:
        return (self.tp + self.fn) / (self.tp + self.fn + self.fp + self.tn)

    @property
    def _is_cohort(self) -> bool:
        """Whether the sample itself stands for the prevalence."""
        return self._given_prevalence is None and self.prevalence == self._sample_prevalence

    def _measure(self, name: str) -> float:
        from rocdisc._theory.rates.predictive_values import diagnostic_measures

        return float(diagnostic_measures(self.fpr, self.tpr, self.prevalence)[name])

    @cached_property
    def lr_positive(self) -> float:
        """TPF / FPF, the likelihood ratio of a positive result."""
        return self._measure("lr_positive")

    @cached_property
    def lr_negative(self) -> float:
        """(1 - TPF) / (1 - FPF), the likelihood ratio of a negative result."""
        return self._measure("lr_negative")

    @cached_property
    def ppv(self) -> float:
        """The chance that a positive result is right, at `prevalence`."""
        return self._measure("ppv")

    @cached_property
    def npv(self) -> float:
        """The chance that a negative result is right, at `prevalence`."""
        return self._measure("npv")

    def confidence_intervals(self, confidence_level: float = 0.95) -> dict[str, ConfidenceInterval]:
        """Return intervals for a threshold that was fixed before the data were seen (chapter 8).

        The two rates get Wilson's interval, and the two ratios the log interval. If a prevalence
        was given, the predictive values follow from the ratios; otherwise they get Wilson's. With
        a count below five, a share gets the exact interval, and a ratio joins those of its shares.

        Parameters
        ----------
        confidence_level : float
            Between 0 and 1.

        Returns
        -------
        dict of ConfidenceInterval
            For "sensitivity", "specificity", "lr_positive", "lr_negative", "ppv" and "npv".

        Examples
        --------
        >>> from rocdisc import RocCurve
        >>> point = RocCurve.from_samples(range(40), range(20, 60)).at(29.5)
        >>> point.confidence_intervals()["sensitivity"]
        95% interval (wilson): 0.5981 to 0.8581
        """
        from rocdisc._theory.rates.predictive_values import point_intervals

        need_plain_cases(self._design, "An interval at a cutoff")
        return point_intervals(self, as_level(confidence_level))

    def table(self) -> pd.DataFrame:
        """Return the counts, with the truth in rows and the decision in columns.

        Returns
        -------
        DataFrame
            Two rows and two columns.
        """
        from rocdisc._display.tables import confusion_frame

        return confusion_frame(self)

    def __repr__(self) -> str:
        return (
            f"{super().__repr__()}\n"
            f"  {count_text(self.tp)} of {count_text(self.tp + self.fn)} positives found, "
            f"{count_text(self.tn)} of {count_text(self.tn + self.fp)} negatives cleared"
        )
