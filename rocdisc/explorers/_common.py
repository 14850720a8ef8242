"""Pieces that several chapters' explorers share."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np
from scipy import special, stats

from rocdisc._maths.binormal import Binormal
from rocdisc._maths.empirical import RocCurve, curve_from, roc
from rocdisc._maths.operating_point import OperatingPoint
from rocdisc._plotting import FPF_LABEL, TPF_LABEL
from rocdisc.datasets import load_breast_cancer
from rocdisc.widgets import Axis, Line, Plot, Points, Readout
from rocdisc.widgets._controls import number_text
from rocdisc.widgets._panels import LayerFunction

UNIT_TICKS = (0, 0.2, 0.4, 0.6, 0.8, 1)
# Where to read a smooth ROC curve: closely near both ends, where it bends fastest.
FRACTIONS = np.concatenate([[0], special.ndtr(np.linspace(-4.5, 4.5, 121)), [1]])
PERCENTS = np.arange(1, 100) / 100

breast_cancer = cache(load_breast_cancer)


def diagonal() -> Line:
    return Line([0, 1], [0, 1], color="muted", width=1, dashed=True)


def roc_plot(*layers: LayerFunction, title: str = "ROC curve", drag: str | None = None) -> Plot:
    """Return the unit square with its diagonal."""
    x, y = Axis(FPF_LABEL, 0, 1, ticks=UNIT_TICKS), Axis(TPF_LABEL, 0, 1, ticks=UNIT_TICKS)
    return Plot(diagonal, *layers, x=x, y=y, title=title, square=True, drag=drag)


def point_with_guides(point: OperatingPoint) -> list[Any]:
    """Mark an ROC point, with a line to each axis in the colour of the class it measures."""
    return [
        Line([0, point.fpr], point.tpr, color="class0", width=2.5),
        Line(point.fpr, [0, point.tpr], color="class1", width=2.5),
        Points(point.fpr, point.tpr, radius=5.5),
    ]


def rate_readouts(point: OperatingPoint) -> list[Readout]:
    return [
        Readout("Sensitivity (TPF)", f"{point.sensitivity:.3f}"),
        Readout("Specificity", f"{point.specificity:.3f}"),
        Readout("1 − specificity (FPF)", f"{point.fpr:.3f}"),
    ]


def fraction_text(t: float) -> str:
    """Write a fraction strictly between 0 and 1, without rounding it to either."""
    return "below 0.001" if t < 0.001 else "above 0.999" if t > 0.999 else number_text(t, 3)


def normal_density(mean: float, sd: float) -> tuple[np.ndarray, np.ndarray]:
    """Return points along a normal density, continued flat to both edges of any plot."""
    x = np.concatenate([[-np.inf], mean + sd * np.linspace(-4.2, 4.2, 85), [np.inf]])
    return x, stats.norm.pdf(x, mean, sd)


def binormal_with(area: float) -> Binormal:
    """Return the model with equal spreads and this area."""
    return Binormal.from_ab(np.sqrt(2) * special.ndtri(area), 1)


def normal_studies(area: float, n: int, count: int) -> list[RocCurve]:
    """Return the curves of `count` samples with n cases per class, the same on every run."""
    noise, shift = np.random.default_rng(n).standard_normal((count, 2, n)), binormal_with(area).mu1
    return [curve_from(x0, x1 + shift) for x0, x1 in noise]


@cache
def by_class(feature: str) -> tuple[np.ndarray, np.ndarray]:
    """Return a feature's values among the benign and among the malignant masses."""
    data = breast_cancer()
    values, is_malignant = data.X[feature].to_numpy(), (data.y == "malignant").to_numpy()
    return values[~is_malignant], values[is_malignant]


@cache
def cancer_curve(feature: str) -> RocCurve:
    data = breast_cancer()
    return roc(data.y, data.X[feature], positive="malignant")


def jitter(size: int) -> np.ndarray:
    """Return heights in (-1/2, 1/2) that spread dots evenly, and are the same on every run."""
    golden_ratio = (1 + 5**0.5) / 2
    return (np.arange(size) * golden_ratio) % 1 - 0.5
