"""Chapter 14's explorer, "One marker of a report"."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np

import rocdisc as rd
from rocdisc import widgets as w

_SCENES = [
    w.Scene(
        "Fifty rows",
        "All 569 rows give this interval. How wide will it be with 50?",
        "More than three times as wide. The band now holds very different curves.",
        {"n": 50},
        setup={"n": 569},
        id="fifty-rows",
    ),
    w.Scene(
        "The wrong direction",
        "What does a strong marker look like if we declare the wrong direction?",
        "Its curve bows far below the diagonal. Check the direction and the positive class.",
        {"lower": True},
        setup={"marker": "mean_radius", "n": 569},
        id="the-wrong-direction",
    ),
]


def marker_report() -> w.Explorer:
    """What a report says about one marker, on the breast-cancer data."""
    data = rd.datasets.load_breast_cancer()
    markers = [name for name in data.X if name.startswith("mean")]

    @cache
    def curve(marker: str, n: int, lower: bool) -> rd.RocCurve:
        rows = np.random.default_rng(1).permutation(len(data.y))[:n]
        direction: Any = "lower" if lower else "higher"
        return rd.roc(data.y[rows], data.X[marker][rows], positive="malignant", direction=direction)

    def picture(marker: str, n: int, lower: bool) -> list[w.Mark]:
        found = curve(marker, n, lower)
        band = found.confidence_band(n_resamples=200, rng=0)
        cutoff = found.cutoffs()[0]
        return [
            w.Area(
                band.fpr, band.high, base=band.low, color="muted", opacity=0.22, label=repr(band)
            ),
            w.Line(found.fpr, found.tpr),
            w.Points(cutoff.fpr, cutoff.tpr, color="green", radius=5.5, label="Youden's cutoff"),
        ]

    def numbers(marker: str, n: int, lower: bool) -> list[w.Readout]:
        found = curve(marker, n, lower)
        low, high = found.confidence_interval()
        cutoff = found.cutoffs()[0]
        return [
            w.Readout("Malignant, benign", f"{found.n_positive}, {found.n_negative}"),
            w.Readout("AUC", f"{found.auc:.3f} ({low:.3f} to {high:.3f})"),
            w.Readout("Positive when", cutoff.rule),
            w.Readout(
                "Sensitivity, specificity", f"{cutoff.sensitivity:.2f}, {cutoff.specificity:.2f}"
            ),
        ]

    return w.Explorer(
        "One marker of a report",
        id="one-marker-of-a-report",
        controls=[
            w.Choice("marker", "Marker", markers, start="mean_texture"),
            w.Slider("n", "Rows in the file", [50, 100, 200, len(data.y)], start=100),
            w.Toggle("lower", "Lower values mean malignant"),
        ],
        panels=[w.roc_plot(picture), w.Card(numbers)],
        caption="The file is a random part of the breast-cancer data.",
        scenes=_SCENES,
    )
