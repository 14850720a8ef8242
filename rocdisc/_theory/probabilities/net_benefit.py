"""Net benefit, and the decision curve (chapter 17).

    net benefit = pi_1 TPF - pi_0 FPF r* / (1 - r*)

To treat above the risk r* is to say that a false alarm weighs r* / (1 - r*) true positives.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rocdisc._inputs.arguments import as_level
from rocdisc._inputs.columns import as_stored
from rocdisc._inputs.probabilities import as_risk_thresholds
from rocdisc._inputs.samples import NanPolicy
from rocdisc._theory.curves.empirical_curve import probability_curve
from rocdisc._theory.results import dropped_note, read_only

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    from rocdisc._theory.curves.roc_curve import RocCurve

_ROUNDING = 1e-12


def benefit(
    fpf: Any, tpf: Any, prevalence: float, risk: NDArray[np.float64]
) -> NDArray[np.float64]:
    return prevalence * tpf - (1 - prevalence) * fpf * risk / (1 - risk)


def net_benefit(
    y_true: ArrayLike,
    probability: ArrayLike,
    thresholds: ArrayLike | None = None,
    *,
    prevalence: float | None = None,
    positive: Any = None,
    nan_policy: NanPolicy = "raise",
) -> NetBenefit:
    """Return the net benefit of treating each case whose probability is above a threshold.

    Parameters
    ----------
    y_true : array_like
        Each row's class. There must be exactly two.
    probability : array_like
        The model's probability that each row is positive, from 0 to 1.
    thresholds : float or array_like, optional
        The probabilities above which someone might treat, from 0 to below 1. By default, round
        steps up to ten times the odds of the prevalence.
    prevalence : float, optional
        The share of positives where the model will be used. A case-control sample needs it.
        By default it is the sample's, and the result says so if the risks contradict that.
    positive, nan_policy
        As for `roc`.

    Returns
    -------
    NetBenefit
        That of the model, beside that of treating everybody.

    See Also
    --------
    calibration : Whether the probabilities are true to the outcomes.

    References
    ----------
    - Vickers and Elkin (2006), *Medical Decision Making* 26, 565–574.

    Examples
    --------
    >>> result = net_benefit([0, 0, 1, 1], [0.1, 0.4, 0.3, 0.8], [0.2, 0.5])
    >>> result.model, result.treat_all
    (array([0.4375, 0.25  ]), array([0.375, 0.   ]))
    """
    curve = probability_curve(y_true, probability, positive, nan_policy)
    pi_1 = curve._prevalence if prevalence is None else as_level(prevalence, "prevalence")
    risks = as_risk_thresholds(_round_steps(pi_1) if thresholds is None else thresholds)
    # A probability that passes its threshold by rounding alone, as 0.1 + 0.2 does 0.3, equals it.
    cuts = [as_stored(each, curve._score_type) * (1 + _ROUNDING) for each in risks.tolist()]
    points = [curve.at(cut) for cut in cuts]
    fpf = np.array([point.fpr for point in points])
    tpf = np.array([point.tpr for point in points])
    return NetBenefit(
        thresholds=read_only(risks),
        model=read_only(benefit(fpf, tpf, pi_1, risks)),
        treat_all=read_only(benefit(1, 1, pi_1, risks)),
        prevalence=pi_1,
        name=curve.name,
        n_dropped=curve.n_dropped,
        is_prevalence_given=prevalence is not None,
        caveat=_contradiction(curve, pi_1, prevalence is not None),
    )


def _round_steps(prevalence: float) -> NDArray[np.float64]:
    """Return 0.01, 0.02, ..., or finer steps for a rare outcome, up to ten times its odds."""
    highest = min(10 * prevalence / (1 + 9 * prevalence), 0.99)
    step = 10.0 ** math.floor(math.log10(highest / 10))
    return step * np.arange(1, round(highest / step) + 1, dtype=np.float64)


def _contradiction(curve: RocCurve, pi_1: float, is_given: bool) -> str | None:
    """Right risks average to the prevalence. Say so if these miss it by far, and not by chance."""
    stated = curve.thresholds[:-1].astype(float)
    if np.isin(stated, (0, 1)).all():  # a yes-or-no test claims no risks
        return None
    mean = variance = 0.0
    for prior, counts in [(1 - pi_1, np.diff(curve.fp)), (pi_1, np.diff(curve.tp))]:
        in_class = np.average(stated, weights=counts)
        mean += prior * in_class
        variance += prior**2 * np.average((stated - in_class) ** 2, weights=counts) / counts.sum()
    if not is_given:
        variance += pi_1 * (1 - pi_1) / (curve.n_negative + curve.n_positive)
    if abs(mean - pi_1) <= max(3 * math.sqrt(variance), min(pi_1, 1 - pi_1) / 5):
        return None
    other_cause = (
        "the prevalence is wrong"
        if is_given
        else "this is a case-control sample, which needs prevalence="
    )
    return (
        f"The risks contradict that prevalence: they average {mean:.3g}.\n  Either they are too "
        f"{'high' if mean > pi_1 else 'low'}, or {other_cause}."
    )


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class NetBenefit:
    """A decision curve, as returned by `net_benefit`. Treating nobody has the net benefit 0.

    Attributes
    ----------
    thresholds, model, treat_all : ndarray
        At each threshold, the net benefit of following the model, and of treating everybody.
    prevalence : float
        The share of positives, which is the most that a model could reach.
    name : str
    n_dropped : int
        The rows left out by ``nan_policy="omit"``.
    is_prevalence_given : bool
        False if the prevalence is the sample's own.
    caveat : str or None
        How the risks contradict the prevalence, if they do.
    """

    thresholds: NDArray[np.float64]
    model: NDArray[np.float64]
    treat_all: NDArray[np.float64]
    prevalence: float
    name: str
    n_dropped: int
    is_prevalence_given: bool = False
    caveat: str | None = None

    def plot(self, ax: Axes | None = None, **options: Any) -> Axes:
        """Draw the decision curve, beside treating everybody and treating nobody.

        Parameters
        ----------
        ax : matplotlib Axes, optional
            Pass the result of an earlier call to add this curve to it.
        **options
            Passed on to ``Axes.plot``. `label` is shown as typed.

        Returns
        -------
        matplotlib Axes
            The axes drawn on.
        """
        from rocdisc._display.probability_plots import plot_net_benefit

        return plot_net_benefit(self, ax, **options)

    def table(self) -> pd.DataFrame:
        """Return each threshold with the two net benefits.

        Returns
        -------
        DataFrame
            In the order of `thresholds`.
        """
        from rocdisc._display.tables import frame_of

        return frame_of(threshold=self.thresholds, model=self.model, treat_all=self.treat_all)

    def __repr__(self) -> str:
        n_better = np.count_nonzero(self.model > self.treat_all.clip(min=0) + _ROUNDING)
        source = "as given" if self.is_prevalence_given else "the sample's"
        return (
            f"Net benefit of {self.name} at prevalence {self.prevalence:.3g} ({source})\n  better "
            f"than treating all or none at {n_better} of {len(self.thresholds)} thresholds"
            + (f"\n  {self.caveat}" if self.caveat else "")
            + dropped_note(self.n_dropped)
        )
