"""Chapter 1: the Bayes classifier."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np
from scipy import stats

from rocdisc._maths.bayes import Population
from rocdisc._maths.linear import LinearRule
from rocdisc.explorers import _scenes
from rocdisc.explorers._common import normal_density
from rocdisc.explorers._plane import Plane, ellipses
from rocdisc.widgets import Area, Axis, Card, Explorer, Line, Plot, Points, Readout, Slider, Table
from rocdisc.widgets._controls import number_text


def prior_and_threshold() -> Explorer:
    """A prior and a threshold, against the two areas that make up the true error."""
    thresholds, axis = np.linspace(-3, 5, 81), Axis("Feature x", -3, 5)

    @cache
    def population(prior: float) -> Population:
        return Population(stats.norm(0, 1), stats.norm(2, 1), priors=(1 - prior, prior))

    @cache
    def weighted(prior: float, label: int) -> tuple[np.ndarray, np.ndarray]:
        x, density = normal_density(2 * label, 1)
        return x, population(prior).priors[label] * density

    @cache
    def error(prior: float, c: float) -> float:
        return population(prior).error(LinearRule([1], c)).value

    @cache
    def optimum(prior: float) -> tuple[float, float]:
        points: Any = population(prior).separating_surface().points
        return points[0], population(prior).bayes_error().value

    def mistakes(prior: float, c: float) -> list[Area]:
        return [
            Area(*weighted(prior, 0), between=(c, np.inf), color="class0", label="false alarms"),
            Area(*weighted(prior, 1), between=(-np.inf, c), color="class1", label="misses"),
        ]

    def densities(prior: float) -> list[Line]:
        return [
            Line(*weighted(prior, 0), color="class0", label="π₀f₀"),
            Line(*weighted(prior, 1), color="class1", label="π₁f₁"),
        ]

    def error_curve(prior: float) -> list[Any]:
        return [
            Line(thresholds, [error(prior, c) for c in thresholds]),
            Points(*optimum(prior), color="green", radius=7, hollow=True, label="Bayes rule"),
        ]

    def point(prior: float, c: float) -> Points:
        return Points(c, error(prior, c), label="your rule")

    def numbers(prior: float, c: float) -> Table:
        rows = {"Your rule": (c, error(prior, c)), "Bayes rule": optimum(prior)}
        texts = {
            name: [number_text(at, 2), f"{population(prior).r(at):.3f}", f"{loss:.4f}"]
            for name, (at, loss) in rows.items()
        }
        return Table(["Threshold", "r at the threshold", "True error"], texts)

    return Explorer(
        "Where should the threshold go?",
        controls=[
            Slider("c", "Threshold c", thresholds, start=2),
            Slider("prior", "Prior of class 1", np.linspace(0.05, 0.95, 19), start=0.5),
        ],
        panels=[
            Plot(
                mistakes,
                densities,
                title="Densities times priors",
                x=axis,
                y=Axis("", 0, 0.4, ticks=()),
                drag="c",
            ),
            Plot(
                error_curve,
                point,
                title="The sum of the two areas",
                x=Axis("Threshold c", -3, 5),
                y=Axis("True error L(d)", 0, 1),
                drag="c",
            ),
            Card(numbers),
        ],
        caption="The classes are N(0, 1) and N(2, 1), and the rule says 1 to the right of c. "
        "The two shaded areas add up to its true error.",
        scenes=_scenes.PRIOR_AND_THRESHOLD,
    )


def gaussian_boundary() -> Explorer:
    """Two normal classes in the plane, whose separating surface is a line or a conic."""
    plane, mean, spreads = Plane((0.5, 0), 6, size=49), [2, 1], [0.4, 0.6, 0.8, 1, 1.3, 1.6, 2]

    @cache
    def population(across: float, up: float, prior: float) -> Population:
        class1 = stats.multivariate_normal(mean, np.diag([across, up]) ** 2)
        return Population(stats.multivariate_normal([0, 0]), class1, priors=(1 - prior, prior))

    def decision(across: float, up: float, prior: float) -> list[Any]:
        log_odds = population(across, up, prior).log_odds(plane.rows)
        return [
            plane.region(log_odds, color="class1", opacity=0.16, label="called 1"),
            plane.boundary(log_odds, label="r(x) = ½"),
        ]

    def classes(across: float, up: float) -> list[Any]:
        return ellipses([0, 0], np.eye(2), 0) + ellipses(mean, np.diag([across, up]) ** 2, 1)

    def along_the_means(across: float, up: float, prior: float) -> list[Line]:
        x = np.linspace(plane.x[0], plane.x[-1], 121)
        r = population(across, up, prior).r(np.outer(x / mean[0], mean))
        return [Line(x[[0, -1]], 0.5, color="muted", width=1), Line(x, r, color="green")]

    def path() -> Line:
        return Line([-10, 10], [-5, 5], color="green", width=1, dashed=True)

    def numbers(across: float, up: float, prior: float) -> list[Readout]:
        chosen = population(across, up, prior)
        return [
            Readout("Separating surface", chosen.separating_surface().shape),
            Readout("Bayes error", f"{chosen.bayes_error().value:.3f}"),
        ]

    return Explorer(
        "Line, ellipse or hyperbola",
        controls=[
            Slider("across", "Class 1's spread across", spreads, start=1),
            Slider("up", "Class 1's spread upward", spreads, start=1),
            Slider("prior", "Prior of class 1", [0.1, 0.3, 0.5, 0.7, 0.9], start=0.5),
        ],
        panels=[
            plane.plot(decision, path, classes, title="The Bayes rule"),
            Plot(
                along_the_means,
                title="Along the dashed line",
                x=Axis("x₁", plane.x[0], plane.x[-1]),
                y=Axis("r(x)", 0, 1),
            ),
            Card(numbers),
        ],
        caption="Class 0 has the standard deviation 1 in both directions. The rings lie one and "
        "two standard deviations from each mean.",
        scenes=_scenes.GAUSSIAN_BOUNDARY,
    )
