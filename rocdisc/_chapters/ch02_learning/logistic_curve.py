"""Chapter 2's explorer, "Which curve fits best?"."""

from __future__ import annotations

import numpy as np
from scipy.special import expit

from rocdisc import widgets as w

_VALUES = np.arange(1, 11)
_ILL = np.isin(_VALUES, [4, 5, 7, 9, 10])
_WEIGHTS = np.arange(31) / 20
_SCENES = [
    w.Scene(
        "A steep curve",
        "The weight rises from 0.45 to 1.5. What happens to the likelihood?",
        "It collapses. The curve is now almost sure that the healthy patient at 8 is ill.",
        {"weight": 1.5},
        setup={"weight": 0.45},
        id="a-steep-curve",
    ),
    w.Scene(
        "Another midpoint",
        "The threshold 3.5 made the fewest mistakes. Is it also the best midpoint?",
        "No. The likelihood falls, since it counts how sure the curve was, as well as its side.",
        {"midpoint": 3.5},
        setup={"weight": 0.45},
        id="another-midpoint",
    ),
]


def _posterior(x: np.ndarray, midpoint: float, weight: float) -> np.ndarray:
    return expit(weight * (x - midpoint))


def _likelihood(midpoint: float, weight: float) -> float:
    r = _posterior(_VALUES, midpoint, weight)
    return float(np.where(_ILL, r, 1 - r).prod())


def logistic_curve() -> w.Explorer:
    """An S-shaped curve over the ten patients, and how probable it makes their classes."""
    x = np.linspace(0, 11, 45)

    def curve(midpoint: float, weight: float) -> list[w.Mark]:
        r = _posterior(_VALUES, midpoint, weight)
        return [
            w.Bars(_VALUES[_ILL], r[_ILL], width=0.4, color="class1", label="ill: r"),
            w.Bars(
                _VALUES[~_ILL], 1, base=r[~_ILL], width=0.4, color="class0", label="healthy: 1 − r"
            ),
            w.Line(x, _posterior(x, midpoint, weight)),
        ]

    def trail(midpoint: float, weight: float) -> list[w.Mark]:
        # The line stops at the reader's weight, so that it does not show the peak in advance.
        passed = _WEIGHTS[: np.searchsorted(_WEIGHTS, weight) + 1]
        heights = [_likelihood(midpoint, each) for each in passed]
        return [
            w.Line(passed, heights, color="green"),
            w.Points(weight, heights[-1], color="green", radius=5.5),
        ]

    def numbers(midpoint: float, weight: float) -> list[w.Readout]:
        likelihood = _likelihood(midpoint, weight)
        return [
            w.Readout("Likelihood", f"1/{1 / likelihood:.0f}"),
            w.Readout("Gain over the flat curve", f"× {likelihood * 2 ** len(_VALUES):#.3g}"),
        ]

    return w.Explorer(
        "Which curve fits best?",
        id="which-curve-fits-best",
        controls=[
            w.Slider("weight", "Weight w", _WEIGHTS, start=0),
            w.Slider("midpoint", "Midpoint m", np.arange(3, 8.5, 0.5), start=5.5),
        ],
        panels=[
            w.Plot(
                curve,
                title="The curve and its ten bars",
                x=w.Axis("Test result x", 0, 11, ticks=_VALUES.tolist()),
                y=w.Axis("r(x)", 0, 1),
                drag="midpoint",
            ),
            w.Plot(
                trail,
                title="The product of the bars",
                x=w.Axis("Weight w", -0.05, 1.55),
                y=w.Axis("Likelihood", 0, 0.005),
                drag="weight",
            ),
            w.Card(numbers),
        ],
        caption="The curve has the log odds w(x − m). Each bar is the probability that it gives "
        "to that patient's true class.",
        scenes=_SCENES,
    )
