"""Chapter 3: thresholds and the ROC curve."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np

from rocdisc._maths.binormal import Binormal
from rocdisc.explorers import _scenes
from rocdisc.explorers._common import (
    FRACTIONS,
    PERCENTS,
    breast_cancer,
    by_class,
    cancer_curve,
    fraction_text,
    jitter,
    normal_density,
    point_with_guides,
    rate_readouts,
    roc_plot,
)
from rocdisc.widgets import (
    Area,
    Axis,
    Card,
    Choice,
    Explorer,
    Line,
    Plot,
    Points,
    Readout,
    Slider,
    Table,
    Text,
)

_N_THRESHOLDS = 161


def _against_standard_normal(mean: float, sd: float = 1) -> Binormal:
    return Binormal(mu0=0, sigma0=1, mu1=mean, sigma1=sd)


def threshold_on_densities() -> Explorer:
    """A threshold on two normal densities, with the confusion table and the ROC point."""
    density = cache(normal_density)

    def tails(c: float, distance: float) -> list[Area]:
        right = (c, np.inf)
        return [
            Area(*density(distance, 1), between=right, color="class1", label="true positives"),
            Area(
                *density(0, 1), between=right, color="class0", opacity=0.5, label="false positives"
            ),
        ]

    def densities(distance: float) -> list[Any]:
        return [
            Line(*density(0, 1), color="class0"),
            Line(*density(distance, 1), color="class1"),
            Text(0, 0.425, "class 0", color="class0", anchor="end", offset=(-3, 0)),
            Text(distance, 0.425, "class 1", color="class1", anchor="start", offset=(3, 0)),
        ]

    def curve(distance: float) -> Line:
        return Line(FRACTIONS, _against_standard_normal(distance)(FRACTIONS))

    def point(c: float, distance: float) -> list[Any]:
        return point_with_guides(_against_standard_normal(distance).at(c))

    def confusion(c: float, distance: float) -> list[Any]:
        rule = _against_standard_normal(distance).at(c)
        rows = {
            "Class 1": [f"{1 - rule.tpr:.3f}", f"{rule.tpr:.3f}"],
            "Class 0": [f"{rule.specificity:.3f}", f"{rule.fpr:.3f}"],
        }
        return [Table(["Share called 0", "Share called 1"], rows), *rate_readouts(rule)]

    return Explorer(
        "One threshold, one point",
        controls=[
            Slider("c", "Threshold c", np.linspace(-3.5, 8.5, 121), start=1.5),
            Slider("distance", "Distance between means", np.linspace(0, 6, 25), start=2),
        ],
        panels=[
            Plot(
                tails,
                densities,
                title="The feature in each class",
                x=Axis("Feature x", -3.5, 8.5, ticks=range(-2, 9, 2)),
                y=Axis("Density", 0, 0.48, ticks=()),
                drag="c",
            ),
            roc_plot(curve, point),
            Card(confusion),
        ],
        caption="The blue area to the right of the threshold is how far across the ROC point "
        "lies, and the orange area is how far up. Drag the threshold, or use its slider.",
        scenes=_scenes.THRESHOLD_ON_DENSITIES,
    )


@cache
def _round_thresholds(feature: str) -> np.ndarray:
    """Return evenly spaced round numbers that reach past both ends of the feature's values."""
    values = breast_cancer().X[feature]
    needed = (values.max() - values.min()) / (_N_THRESHOLDS - 4)
    steps = 10 ** np.floor(np.log10(needed)) * np.array([1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10])
    step = steps[steps >= needed][0]
    return step * (np.ceil(values.min() / step) - 2 + np.arange(_N_THRESHOLDS))


def threshold_on_data() -> Explorer:
    """A threshold across the breast-cancer data, for any of its 30 features."""

    @cache
    def feature_axis(feature: str) -> Axis:
        return Axis(feature, *_round_thresholds(feature)[[0, -1]])

    def called_malignant(c: float) -> Area:
        return Area([c, np.inf], 1, color="muted", opacity=0.14, label="called malignant")

    def patients(feature: str) -> list[Points]:
        benign, malignant = by_class(feature)
        style: Any = {"radius": 2.2, "opacity": 0.75}
        upper, lower = 0.68 + 0.28 * jitter(len(malignant)), 0.32 + 0.28 * jitter(len(benign))
        return [
            Points(malignant, upper, color="class1", label="malignant", **style),
            Points(benign, lower, color="class0", label="benign", **style),
        ]

    def counts(feature: str, c: float) -> list[Text]:
        rule = cancer_curve(feature).at(c)
        low, high = feature_axis(feature).low, feature_axis(feature).high
        left: Any = {"anchor": "start", "offset": (5, 0)}
        right: Any = {"anchor": "end", "offset": (-5, 0)}
        return [
            Text(low, 0.9, f"{rule.fn} missed", color="class1", **left),
            Text(high, 0.9, f"{rule.tp} found", color="class1", **right),
            Text(low, 0.09, f"{rule.tn} cleared", color="class0", **left),
            Text(
                high, 0.09, f"{rule.fp} false alarm{'s' * (rule.fp != 1)}", color="class0", **right
            ),
        ]

    def curve(feature: str) -> Line:
        return Line(cancer_curve(feature).fpr, cancer_curve(feature).tpr)

    def point(feature: str, c: float) -> list[Any]:
        return point_with_guides(cancer_curve(feature).at(c))

    def confusion(feature: str, c: float) -> list[Any]:
        rule = cancer_curve(feature).at(c)
        rows = {"Malignant": [f"{rule.fn}", f"{rule.tp}"], "Benign": [f"{rule.tn}", f"{rule.fp}"]}
        return [Table(["Called benign", "Called malignant"], rows), *rate_readouts(rule)]

    return Explorer(
        "A threshold across 569 breast masses",
        controls=[
            Choice("feature", "Feature", list(breast_cancer().X.columns)),
            Slider("c", "Threshold c", _round_thresholds, start=15),
        ],
        panels=[
            Plot(
                called_malignant,
                patients,
                counts,
                title="One dot for each mass",
                x=feature_axis,
                y=Axis("", 0, 1, ticks=()),
                drag="c",
            ),
            roc_plot(curve, point),
            Card(confusion),
        ],
        caption="The threshold cuts two rows of dots into the four cells of the confusion table. "
        "Height within a row means nothing: it only keeps the dots apart.",
        scenes=_scenes.THRESHOLD_ON_DATA,
    )


def _verdict(first: Binormal, second: Binormal) -> str:
    if (t := first.crossing(second)) is not None:
        return f"cross at FPF {fraction_text(t)}"
    if first.a == second.a:
        return "coincide"
    return "A dominates B" if first.a > second.a else "B dominates A"


def two_features() -> Explorer:
    """Two features whose ROC curves dominate or cross."""
    feature_a, feature_b = _against_standard_normal(1.5), _against_standard_normal

    def densities(mean: float, sd: float) -> list[Line]:
        return [
            Line(*normal_density(0, 1), color="class0", label="class 0, A and B"),
            Line(*normal_density(feature_a.mu1, 1), color="class1", label="class 1, A"),
            Line(*normal_density(mean, sd), color="class1", dashed=True, label="class 1, B"),
        ]

    def curves(mean: float, sd: float) -> list[Line]:
        return [
            Line(FRACTIONS, feature_a(FRACTIONS), label="feature A"),
            Line(
                FRACTIONS,
                feature_b(mean, sd)(FRACTIONS),
                color="green",
                dashed=True,
                label="feature B",
            ),
        ]

    def points(mean: float, sd: float, t: float) -> list[Points]:
        return [Points(t, feature_a(t)), Points(t, feature_b(mean, sd)(t), color="green")]

    def powers(mean: float, sd: float, t: float) -> list[Readout]:
        return [
            Readout("TPF of A at this FPF", f"{feature_a(t):.3f}"),
            Readout("TPF of B at this FPF", f"{feature_b(mean, sd)(t):.3f}"),
        ]

    def verdict(mean: float, sd: float) -> Readout:
        return Readout("The curves", _verdict(feature_a, feature_b(mean, sd)))

    return Explorer(
        "Which feature is better?",
        controls=[
            Slider("mean", "Mean of B in class 1", np.linspace(0, 3, 13), start=1),
            Slider("sd", "Spread of B in class 1", np.linspace(0.5, 3, 6), start=1),
            Slider("t", "FPF allowed", PERCENTS, start=0.2),
        ],
        panels=[
            Plot(
                densities,
                title="Two features",
                x=Axis("Value of the feature", -4, 8),
                y=Axis("Density", 0, 0.85, ticks=()),
            ),
            roc_plot(curves, points, title="ROC curves", drag="t"),
            Card(powers, verdict),
        ],
        caption="Both features are standard normal in class 0. In class 1, A has mean 1.5 and "
        "standard deviation 1, and B is yours to set. The dots compare them at one FPF.",
        scenes=_scenes.TWO_FEATURES,
    )
