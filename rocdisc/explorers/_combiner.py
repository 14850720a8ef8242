"""Chapter 13: the likelihood-ratio ROC from data."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np

from rocdisc._estimators.combiner import LikelihoodRatioCombiner
from rocdisc._maths.empirical import RocCurve, roc
from rocdisc.datasets import make_outputs
from rocdisc.explorers import _scenes
from rocdisc.explorers._common import FRACTIONS, roc_plot
from rocdisc.widgets import Card, Choice, Explorer, Line, Readout, Slider, Table

_KINDS = {"two classifiers form an XOR": "xor", "half are correlated": "correlated"}
_STYLES: dict[Any, Any] = {
    "counts": {"color": "purple"},
    "independent": {"color": "gold", "dashed": True},
    "shrunk": {"color": "green"},
}
_TEST_ROWS = 10_000


def overfitting_counts() -> Explorer:
    """Training and test curves of each model, by the number of classifiers and of rows."""

    @cache
    def study(kind: str, n: int, rows: int) -> tuple[dict[str, list[RocCurve]], float]:
        samples = [
            make_outputs(size, n, kind=_KINDS[kind], rng=k)
            for k, size in enumerate((rows, _TEST_ROWS))
        ]
        models = {name: LikelihoodRatioCombiner(name).fit(*samples[0]) for name in _STYLES}
        curves = {
            name: [roc(y, m.decision_function(X)) for X, y in samples] for name, m in models.items()
        }
        seen, new = (X @ 2 ** np.arange(n) for X, _ in samples)
        return curves, float(np.mean(~np.isin(new, seen)))

    def lines(curves: dict[str, list[RocCurve]], part: int) -> list[Line]:
        marks = []
        for name, both in curves.items():
            curve = both[part]
            kept = np.unique(
                np.searchsorted(curve.fp + curve.tp, FRACTIONS * (curve.fp + curve.tp)[-1])
            )
            kept = np.union1d(kept, np.maximum(kept - 1, 0))  # both ends of a long tie
            marks.append(Line(curve.fpr[kept], curve.tpr[kept], label=name, **_STYLES[name]))
        return marks

    def training(kind: str, n: int, rows: int) -> list[Line]:
        return lines(study(kind, n, rows)[0], 0)

    def test(kind: str, n: int, rows: int) -> list[Line]:
        return lines(study(kind, n, rows)[0], 1)

    def numbers(kind: str, n: int, rows: int) -> list[Any]:
        curves, unseen = study(kind, n, rows)
        areas = {name: [f"{curve.auc:.2f}" for curve in both] for name, both in curves.items()}
        return [
            Table(["Training AUC", "Test AUC"], areas),
            Readout("Possible outcomes", f"{2**n:,}"),
            Readout("Test rows with a new outcome", f"{unseen:.0%}"),
        ]

    return Explorer(
        "When counting stops working",
        controls=[
            Slider("n", "Classifiers", [2, 4, 6, 8, 10, 14, 20, 30], start=4),
            Slider("rows", "Training rows", [100, 300, 1000, 10_000], start=300),
            Choice("kind", "Population", list(_KINDS)),
        ],
        panels=[
            roc_plot(training, title="On the training rows"),
            roc_plot(test, title="On 10,000 new rows"),
            Card(numbers),
        ],
        caption="The outputs are simulated. As classifiers are added each becomes weaker, so that "
        "the task stays about equally hard.",
        scenes=_scenes.OVERFITTING_COUNTS,
    )
