"""Precision and recall: the ROC curve, seen at a prevalence (chapter 17).

recall = TPF
precision = pi_1 TPF / (pi_1 TPF + pi_0 FPF), which is the PPV
average precision = the sum of (rise in recall) * (precision after it)
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from rocdisc._inputs.arguments import as_level
from rocdisc._theory.results import dropped_note, read_only

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    from rocdisc._theory.curves.roc_curve import RocCurve


def precision_recall_curve(curve: RocCurve, prevalence: float | None) -> PrecisionRecallCurve:
    pi_1 = curve._prevalence if prevalence is None else as_level(prevalence, "prevalence")
    # The first point classifies no case as positive, and so has no precision.
    fpf, tpf = curve.fpr[1:], curve.tpr[1:]
    precision = pi_1 * tpf / (pi_1 * tpf + (1 - pi_1) * fpf)
    return PrecisionRecallCurve(
        precision=read_only(precision),
        recall=tpf,
        thresholds=curve.thresholds[1:],
        average_precision=float((np.diff(curve.tpr) * precision).sum()),
        prevalence=pi_1,
        name=curve.name,
        n_dropped=curve.n_dropped,
    )


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class PrecisionRecallCurve:
    """Precision against recall, as returned by `RocCurve.precision_recall`.

    Attributes
    ----------
    precision, recall, thresholds : ndarray
        For each point of the ROC curve but (0, 0), the strictest first. A score must pass the
        threshold, whereas in scikit-learn it need only reach it.
    average_precision : float
        The area under the steps, as scikit-learn computes it.
    prevalence : float
        The share of positives at which the precisions hold. It is also a useless score's precision.
    name : str
    n_dropped : int
        The rows left out by ``nan_policy="omit"``.
    """

    precision: NDArray[np.float64]
    recall: NDArray[np.float64]
    thresholds: NDArray[np.float64]
    average_precision: float
    prevalence: float
    name: str
    n_dropped: int

    def plot(self, ax: Axes | None = None, **options: Any) -> Axes:
        """Draw the steps whose area is the average precision, and a line at the prevalence.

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
        from rocdisc._display.probability_plots import plot_precision_recall

        return plot_precision_recall(self, ax, **options)

    def table(self) -> pd.DataFrame:
        """Return each threshold with its recall and precision.

        Returns
        -------
        DataFrame
            The strictest threshold comes first.
        """
        from rocdisc._display.tables import frame_of

        return frame_of(threshold=self.thresholds, recall=self.recall, precision=self.precision)

    def __repr__(self) -> str:
        return (
            f"Precision-recall curve of {self.name}: average precision "
            f"{self.average_precision:.4f} at prevalence {self.prevalence:.3g}"
            + dropped_note(self.n_dropped)
        )
