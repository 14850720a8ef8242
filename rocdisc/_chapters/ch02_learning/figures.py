"""Chapter 2's figures of the three routes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from scipy import stats
from scipy.special import expit
from sklearn.neighbors import KNeighborsClassifier

import rocdisc as rd
from rocdisc import widgets as w

_COLORS = w.Drawing.COLORS
_BLUE, _ORANGE = _COLORS["class0"], _COLORS["class1"]
_INK, _GREEN, _PURPLE = _COLORS["ink"], _COLORS["green"], _COLORS["purple"]
_MUTED = _COLORS["muted"]
_BEST_CURVE = (-2.441, 0.444)  # the intercept and weight at which the chapter's climb ends


def _dots(ax: Axes, x: np.ndarray, height: Any, y: np.ndarray, size: float) -> None:
    """Draw the negatives as blue rings, and the positives as orange discs."""
    height = np.broadcast_to(height, x.shape)
    ax.scatter(x[y == 0], height[y == 0], s=size, facecolor="none", edgecolor=_BLUE)
    ax.scatter(x[y == 1], height[y == 1], s=size, color=_ORANGE)


def mistakes_of_each_threshold(values: np.ndarray, classes: np.ndarray) -> w.Drawing:
    """The ten patients on a line, under the number of mistakes of each threshold."""
    drawing = w.Drawing(
        "Ten patients at the values 1 to 10. Above them, the number of mistakes steps down at "
        "each healthy patient and up at each ill one. It is least, 2, between 3 and 4.",
        height=3.1,
    )
    (ax,) = drawing.axes
    edges = np.r_[0, values, 11]
    mistakes = [np.sum((values > c) != classes) for c in edges[:-1]]
    ax.stairs(mistakes, edges, baseline=None, color=_INK, linewidth=1.6)
    ax.plot([3, 4], [2, 2], color=_GREEN, linewidth=5, solid_capstyle="butt")
    ax.text(3.5, 1.5, "fewest mistakes", color=_GREEN, ha="center")
    _dots(ax, values, 0.35, classes, 80)
    ax.text(2, 0.75, "healthy", color=_BLUE, ha="center")
    ax.text(9.5, 0.75, "ill", color=_ORANGE, ha="center")
    ax.set(xlabel="Threshold c", ylabel="Mistakes of the rule x > c", xticks=values)
    ax.set(xlim=(0, 11), ylim=(0, 5.4))
    return drawing


def empirical_error_in_a_band(X: np.ndarray, y: np.ndarray) -> w.Drawing:
    """The empirical error of every threshold, in a band about the true error."""
    drawing = w.Drawing(
        "The true error is a smooth valley, least at the threshold 1. The empirical error is a "
        "jagged line that stays in a band about it, and is least at a nearby threshold.",
        height=3.4,
    )
    (ax,) = drawing.axes
    c = np.linspace(-5, 7, 4801)
    true = (stats.norm.sf(c) + stats.norm.cdf(c - 2)) / 2
    empirical = np.mean((X[:, 0] > c[:, None]) != y, axis=1)
    gap = abs(empirical - true).max()
    chosen = rd.MinimumErrorRule().fit(X, y).rule_.threshold
    ax.fill_between(c, true - gap, true + gap, color=_GREEN, alpha=0.13, linewidth=0)
    ax.plot(c, true, color=_GREEN, label="true error, with the band ± ε")
    ax.plot(c, empirical, color=_PURPLE, linewidth=1.2, label="empirical error")
    for at, name in [(1, "best"), (chosen, "chosen")]:
        height = np.interp(at, c, true)
        ax.plot([at, at], [0, height], color=_INK, linestyle=":", linewidth=1)
        ax.plot(at, height, "o", color=_INK, markersize=5)
        is_left = at < (1 + chosen) / 2
        ax.text(at, 0.015, f" {name} ", ha="right" if is_left else "left")
    ax.set(xlabel="Threshold c", ylabel="Error", xlim=(-1, 3), ylim=(0, 0.55))
    ax.legend(frameon=False, loc="upper center")
    return drawing


def likelihood_of_two_curves(values: np.ndarray, classes: np.ndarray) -> w.Drawing:
    """The probability that two logistic curves give to each of the ten patients' classes."""
    drawing = w.Drawing(
        "Two curves over the ten patients. An ill patient's bar reaches from 0 up to the curve, "
        "and a healthy one's from the curve up to 1. With the flat curve, every bar is half as "
        "long as it could be. With LDA's curve, six are longer, and the product is larger.",
        ["plot", "plot"],
        height=3.0,
    )
    x = np.linspace(0, 11, 111)
    curves = {"Flat": (0, 0), "LDA's curve": (-2.2, 0.4)}
    for ax, (name, (intercept, weight)) in zip(drawing.axes, curves.items(), strict=True):
        r = expit(intercept + weight * values)
        ax.vlines(values, 1 - classes, r, [(_BLUE, _ORANGE)[k] for k in classes], linewidth=4)
        ax.plot(x, expit(intercept + weight * x), color=_INK)
        ax.text(0.7, 1.04, "healthy: 1 − r", color=_BLUE)
        ax.text(10.3, -0.1, "ill: r", color=_ORANGE, ha="right")
        likelihood = np.where(classes == 1, r, 1 - r).prod()
        ax.set(title=f"{name}: likelihood 1/{1 / likelihood:.0f}", xticks=values, xlim=(0, 11))
        ax.set(xlabel="Test result x", ylabel="r(x)", ylim=(-0.14, 1.14), yticks=[0, 0.5, 1])
    return drawing


def pulls_of_ten_patients(values: np.ndarray, classes: np.ndarray) -> w.Drawing:
    """Each patient's pull on the logistic curve, at the start of the climb and at its end."""
    drawing = w.Drawing(
        "Arrows lead from the curve up to each ill patient at 1, and down to each healthy one at "
        "0. On the flat curve, most upward arrows are on the right, and the first step tilts the "
        "curve up a little. On the final, rising curve, the arrows balance.",
        ["plot", "plot"],
        height=3.0,
    )
    x = np.linspace(0, 11, 111)
    curves = {"The start": (0, 0), "The end: the pulls balance": _BEST_CURVE}
    for ax, (title, (intercept, weight)) in zip(drawing.axes, curves.items(), strict=True):
        for value, y in zip(values, classes, strict=True):
            arrow = {"arrowstyle": "->", "color": (_BLUE, _ORANGE)[y], "shrinkA": 0, "shrinkB": 3}
            ax.annotate(
                "", (value, y), (value, expit(intercept + weight * value)), arrowprops=arrow
            )
        _dots(ax, values, classes, classes, 24)
        ax.plot(x, expit(intercept + weight * x), color=_INK)
        ax.text(0.3, 0.97, "ill: y = 1", color=_ORANGE)
        ax.text(10.7, -0.13, "healthy: y = 0", color=_BLUE, ha="right")
        ax.set(title=title, xticks=values, xlim=(0, 11))
        ax.set(xlabel="Test result x", ylabel="r(x)", ylim=(-0.18, 1.1), yticks=[0, 0.5, 1])
    first_weight = 0.01 * np.sum((classes - 0.5) * values)
    drawing.axes[0].plot(x, expit(first_weight * x), color=_GREEN, linestyle="--")
    drawing.axes[0].text(0.3, 0.6, "first step", color=_GREEN)
    return drawing


def estimates_of_the_posterior(population: rd.Population, models: Mapping[str, Any]) -> w.Drawing:
    """Two fitted models' estimates of the posterior, each beside the true one."""
    drawing = w.Drawing(
        "Logistic regression gives a smooth S-shaped curve, and nearest neighbours a staircase. "
        "Both follow the true posterior, and cross one half near where it does.",
        ["plot", "plot"],
        height=2.9,
    )
    x = np.linspace(-2, 4, 600)
    for ax, (name, model) in zip(drawing.axes, models.items(), strict=True):
        ax.axhline(0.5, color=_MUTED, linestyle=":", linewidth=1)
        ax.plot(x, population.r(x), color=_INK, linestyle="--", label="true posterior")
        ax.plot(x, model.predict_proba(x[:, None])[:, 1], color=_GREEN, label="estimate")
        ax.set(title=name.capitalize(), xlabel="Feature x", ylabel="Probability of class 1")
        ax.legend(frameon=False, loc="upper left")
    return drawing


def _label_ten_patients(ax: Axes, values: np.ndarray, classes: np.ndarray, title: str) -> None:
    _dots(ax, values, -0.014, classes, 40)
    ax.text(0.2, 0.125, "healthy", color=_BLUE, ha="right")
    ax.text(11, 0.125, "ill", color=_ORANGE)
    ax.set(title=title, xlabel="Test result x", ylabel="Density", ylim=(-0.03, 0.21))
    ax.set(xticks=range(0, 13, 2), xlim=(-3.5, 14))


def _two_bells(ax: Axes, values: np.ndarray, classes: np.ndarray) -> None:
    x = np.linspace(-3, 14, 400)
    sd = np.sqrt(rd.GaussianBayes().fit(values[:, None], classes).covariances_[0].item())
    for k, color in enumerate([_BLUE, _ORANGE]):
        ax.plot(x, stats.norm.pdf(x, values[classes == k].mean(), sd), color=color)
    ax.plot([5.5, 5.5], [0, 0.17], color=_INK, linestyle=":", linewidth=1)
    ax.text(5.5, 0.175, "boundary 5.5", ha="center")
    _label_ten_patients(ax, values, classes, "LDA: two normal curves")


def lda_of_ten_patients(values: np.ndarray, classes: np.ndarray) -> w.Drawing:
    """The two normal densities that LDA fits to the ten patients."""
    drawing = w.Drawing(
        "Above the ten patients stand two bells of equal width, centred at 4 and 7. They cross "
        "at 5.5.",
        height=2.9,
    )
    _two_bells(drawing.axes[0], values, classes)
    return drawing


def posterior_of_ten_patients(values: np.ndarray, classes: np.ndarray) -> w.Drawing:
    """LDA's log odds for the ten patients, beside the posterior that they give."""
    drawing = w.Drawing(
        "First, the log odds are a rising straight line, which is 0 at 5.5 and 1 at 8. Second, "
        "the posterior is an S-shaped curve, which is one half at 5.5 and 0.73 at 8.",
        ["plot", "plot"],
        height=2.9,
    )
    model = rd.GaussianBayes().fit(values[:, None], classes)
    x, marked = np.linspace(-5, 16, 85), np.array([5.5, 8])
    panels = {
        "Log odds": model.decision_function,
        "Posterior": lambda rows: model.predict_proba(rows)[:, 1],
    }
    for ax, (name, height_at) in zip(drawing.axes, panels.items(), strict=True):
        curve, heights = height_at(x[:, None]), height_at(marked[:, None]).round(2) + 0.0
        ax.plot(x, curve, color=_INK)
        for across, up in zip(marked, heights, strict=True):
            ax.plot([-5, across, across], [up, up, -5], ":", color=_MUTED, linewidth=1)
            ax.plot(across, up, "o", color=_GREEN)
        ax.set_xticks([0, *marked, 15], ["0", "5.5", "8", "15"])
        ax.set(title=name, xlabel="Test result x", xlim=(-5, 16))
    line, bent = drawing.axes
    line.set(ylim=(-4.5, 4.5), yticks=[-4, -2, 0, 1, 2, 4])
    bent.set(ylim=(0, 1), yticks=[0, *heights, 1])
    return drawing


def densities_of_ten_patients(values: np.ndarray, classes: np.ndarray) -> w.Drawing:
    """The class densities that LDA and a kernel estimate fit to the ten patients."""
    drawing = w.Drawing(
        "LDA fits two bells of equal width, centred at 4 and 7, which cross at 5.5. The kernel "
        "estimate adds up a small bump on each patient, and gives two wavy curves.",
        ["plot", "plot"],
        height=2.9,
    )
    normal, kernel = drawing.axes
    _two_bells(normal, values, classes)
    x = np.linspace(-3, 14, 400)
    for k, color in enumerate([_BLUE, _ORANGE]):
        own = values[classes == k]
        bumps = stats.norm.pdf(x[:, None], own, 0.9) / len(own)
        kernel.plot(x, bumps, color=color, linewidth=0.7, alpha=0.6)
        kernel.plot(x, bumps.sum(axis=1), color=color)
    _label_ten_patients(kernel, values, classes, "Kernel estimates")
    return drawing


def _cloud_and_ring(ax: Axes, across: float, seed: int, color: str, ring_color: str) -> None:
    """Draw the tilted cloud about (across, 0), and its ring at the squared distance 2."""
    root = np.array([[2, 1], [1, 2]])  # its square is the covariance matrix
    cloud = np.random.default_rng(seed).normal(size=(200, 2)) @ root
    angle = np.linspace(0, 2 * np.pi, 200)
    ring = np.sqrt(2) * np.c_[np.cos(angle), np.sin(angle)] @ root
    ax.scatter(across + cloud[:, 0], cloud[:, 1], s=9, facecolor="none", edgecolor=color, alpha=0.5)
    ax.plot(across + ring[:, 0], ring[:, 1], color=ring_color, linewidth=2)


def ring_of_equal_distance() -> w.Drawing:
    """A cloud with correlated features, and the points that LDA counts as equally far out."""
    drawing = w.Drawing(
        "A long cloud rises to the right, with a tilted oval ring about its mean. Case A, at "
        "(3, 3), lies along the cloud and on the ring. Case B, at (3, -3), lies across the "
        "cloud, three times as far out as the ring.",
        height=3.8,
    )
    (ax,) = drawing.axes
    _cloud_and_ring(ax, 0, 1, _BLUE, _GREEN)
    ax.plot([3, 0, 3], [3, 0, -3], "o:", color=_INK, linewidth=1.2, markersize=6)
    for name, across, up in [("A", 3.4, 3.2), ("B", 3.4, -3.5), ("mean", -1.7, -0.9)]:
        ax.text(across, up, name, fontweight="bold")
    ax.set(xlabel="First feature", ylabel="Second feature", aspect="equal")
    ax.set(xlim=(-6, 6), ylim=(-6, 6), xticks=range(-6, 7, 3), yticks=range(-6, 7, 3))
    return drawing


def nearer_of_two_means() -> w.Drawing:
    """Two clouds of the same shape, and two cases that a ruler puts midway between them."""
    drawing = w.Drawing(
        "Two tilted clouds, each with its ring: the negatives about (0, 0), and the positives "
        "about (6, 0). Case A is on the negatives' ring, and case B on the positives'. A "
        "slanting straight line runs between the rings.",
        height=3.8,
    )
    (ax,) = drawing.axes
    _cloud_and_ring(ax, 0, 1, _BLUE, _BLUE)
    _cloud_and_ring(ax, 6, 2, _ORANGE, _ORANGE)
    ax.axline((3, 0), slope=5 / 4, color=_INK, linestyle="--", linewidth=1.2)
    ax.plot([0, 3, 6], [0, 3, 0], "o:", color=_INK, linewidth=1.2, markersize=6)
    ax.plot(3, -3, "o", color=_INK, markersize=6)
    for name, across, up in [("A", 3.3, 3.3), ("B", 2.3, -3.9)]:
        ax.text(across, up, name, fontweight="bold")
    backing = {"facecolor": "white", "edgecolor": "none", "pad": 1}
    for square, across, up in [("2", 1.5, 1.5), ("18", 4.9, 1.1)]:
        ax.text(across, up, square, ha="center", va="center", bbox=backing)
    ax.text(-5.6, 4.8, "negatives", color=_BLUE)
    ax.text(11.6, -5.3, "positives", color=_ORANGE, ha="right")
    ax.set(xlabel="First feature", ylabel="Second feature", aspect="equal")
    ax.set(xlim=(-6, 12), ylim=(-6, 6), xticks=range(-6, 13, 3), yticks=range(-6, 7, 3))
    return drawing


def _label_six_patients(ax: Axes, X: np.ndarray, y: np.ndarray) -> None:
    _dots(ax, X[:, 0], X[:, 1], y, 70)
    ax.text(3.2, 0.9, "healthy", color=_BLUE)
    ax.text(7.6, 6.9, "ill", color=_ORANGE)
    ax.set(xlabel="First marker", ylabel="Second marker", aspect="equal")
    ax.set(xlim=(0, 9), ylim=(0, 7.6), xticks=range(10), yticks=range(8))


def one_shape_for_six_patients(X: np.ndarray, y: np.ndarray) -> w.Drawing:
    """Three patients of each class, joined to their mean, in the ring of the pooled covariance."""
    drawing = w.Drawing(
        "Three healthy patients are joined to their mean at (2, 2), and three ill ones to theirs "
        "at (6, 5). The same oval ring, rising to the right, is drawn about both means.",
        height=3.5,
    )
    (ax,) = drawing.axes
    root = np.linalg.cholesky(rd.GaussianBayes().fit(X, y).covariances_[0])
    angle = np.linspace(0, 2 * np.pi, 200)
    ring = np.c_[np.cos(angle), np.sin(angle)] @ root.T
    for k, color in enumerate([_BLUE, _ORANGE]):
        mean = X[y == k].mean(axis=0)
        ax.plot(*(mean + ring).T, color=color, linewidth=1.2)
        for case in X[y == k]:
            ax.plot(*np.c_[mean, case], ":", color=_INK, linewidth=1)
        ax.plot(*mean, "+", color=_INK, markersize=10)
    _label_six_patients(ax, X, y)
    return drawing


def lda_of_six_patients(X: np.ndarray, y: np.ndarray) -> w.Drawing:
    """The lines on which LDA's log odds for the six patients are constant, and a new patient."""
    drawing = w.Drawing(
        "Parallel lines fall to the right, labelled with log odds from -2 to 4. The line of 0 "
        "runs between the healthy and the ill. A new patient at (5, 4) lies on the line of 2.",
        height=3.5,
    )
    (ax,) = drawing.axes
    model = rd.GaussianBayes().fit(X, y)
    origin, right, up = model.decision_function([[0, 0], [1, 0], [0, 1]])
    edges = np.array([0, 9])
    for log_odds in range(-2, 5, 2):
        heights = (log_odds - origin - (right - origin) * edges) / (up - origin)
        ax.plot(edges, heights, color=_MUTED if log_odds else _INK, lw=0.7 if log_odds else 1.8)
        ax.text(9.1, heights[1], str(log_odds).replace("-", "−"), va="center")
    ax.text(9.1, 3.9, "log\nodds", va="center")
    ax.plot(5, 4, "*", color=_GREEN, markersize=13)
    ax.text(5.3, 4.05, "new", color=_GREEN)
    _label_six_patients(ax, X, y)
    return drawing


def _rules_in_the_plane(
    drawing: w.Drawing, rows: np.ndarray, y: np.ndarray, methods: Mapping[str, Any]
) -> None:
    low, high = rows.min(axis=0), rows.max(axis=0)
    margin = 0.05 * (high - low)
    across, up = np.meshgrid(*np.linspace(low - margin, high + margin, 200).T)
    for ax, (name, method) in zip(drawing.axes, methods.items(), strict=True):
        posterior = method.fit(rows, y).predict_proba(np.c_[across.ravel(), up.ravel()])[:, 1]
        heights = posterior.reshape(across.shape)
        ax.contourf(across, up, heights, [0.5, 1], colors=[_ORANGE], alpha=0.15)
        ax.contour(across, up, heights, [0.5], colors=[_INK], linewidths=0.8)
        _dots(ax, rows[:, 0], rows[:, 1], y, 9)
        ax.set_title(name)


def _lda_beside_qda(drawing: w.Drawing, rows: np.ndarray, y: np.ndarray) -> None:
    methods = {"LDA": rd.GaussianBayes("pooled"), "QDA": rd.GaussianBayes("separate")}
    _rules_in_the_plane(drawing, rows, y, methods)


def _label_two_markers(ax: Axes) -> None:
    ax.text(0.02, 0.94, "control", color=_BLUE, transform=ax.transAxes)
    backing = {"facecolor": "white", "edgecolor": "none", "pad": 1}
    ax.text(0.98, 0.02, "impaired", color=_ORANGE, ha="right", transform=ax.transAxes, bbox=backing)
    ax.set(xlabel="tau", ylabel="Amyloid (Ab_42)")


def line_and_one_neighbour() -> w.Drawing:
    """What LDA and one nearest neighbour learn from two markers of the Alzheimer's study."""
    drawing = w.Drawing(
        "Two scatter plots of tau against amyloid. LDA shades the corner with high tau and low "
        "amyloid, and makes some mistakes. One neighbour shades a patchwork with an island "
        "around every impaired person, and makes none.",
        ["plot", "plot"],
        height=3.6,
    )
    data = rd.datasets.load_alzheimers()
    rows, impaired = data.X[["tau", "Ab_42"]].to_numpy(), (data.y == "impaired").to_numpy(int)
    methods = {"LDA": rd.GaussianBayes(), "One neighbour": KNeighborsClassifier(1)}
    _rules_in_the_plane(drawing, rows, impaired, methods)
    for ax, (name, method) in zip(drawing.axes, methods.items(), strict=True):
        _label_two_markers(ax)
        ax.set_title(f"{name}: {np.sum(method.predict(rows) != impaired)} mistakes")
    return drawing


def lda_and_qda_on_two_markers(rows: np.ndarray, impaired: np.ndarray) -> w.Drawing:
    """The boundaries that LDA and QDA draw between the people of the Alzheimer's study."""
    drawing = w.Drawing(
        "Two scatter plots of tau against amyloid. The impaired tend to have high tau and low "
        "amyloid. LDA cuts off that corner with a line, and QDA with almost the same line.",
        ["plot", "plot"],
        height=3.3,
    )
    _lda_beside_qda(drawing, rows, impaired)
    for ax in drawing.axes:
        _label_two_markers(ax)
    return drawing


def lda_and_qda_on_unequal_spreads() -> w.Drawing:
    """The boundaries of LDA and QDA in a simulated sample with one tight class."""
    drawing = w.Drawing(
        "A tight cloud of negatives lies within a wide cloud of positives, off its centre. LDA "
        "cuts the plane with a straight line. QDA draws an ellipse around the negatives.",
        ["plot", "plot"],
        height=3.3,
    )
    rng = np.random.default_rng(2)
    rows = np.r_[rng.normal(0, 0.7, (100, 2)), rng.normal([1.5, 1], 1.8, (100, 2))]
    _lda_beside_qda(drawing, rows, np.repeat([0, 1], 100))
    for ax in drawing.axes:
        ax.set(xlabel="First feature", ylabel="Second feature")
    return drawing


def learning_curves_of_routes(
    sizes: Sequence[int], curves: Mapping[str, np.ndarray], least: float
) -> w.Drawing:
    """Three methods' mean true and apparent errors, against the size of the sample."""
    drawing = w.Drawing(
        "For the threshold search, logistic regression and LDA, the true error falls toward the "
        "Bayes error as the sample grows, and the apparent error rises toward it from below. "
        "The gap is widest for the threshold search.",
        ["plot"] * 3,
        height=2.9,
    )
    for ax, (name, errors) in zip(drawing.axes, curves.items(), strict=True):
        true, apparent = np.transpose(errors)
        ax.axhline(least, color=_INK, linestyle="--", linewidth=1)
        ax.semilogx(sizes, true, "o-", color=_GREEN, markersize=4)
        ax.semilogx(sizes, apparent, "s-", color=_PURPLE, markersize=4)
        ax.text(sizes[0], true[0] + 0.005, "true", color=_GREEN)
        ax.text(sizes[0], apparent[0] - 0.011, "apparent", color=_PURPLE)
        ax.set_xticks(sizes, map(str, sizes))
        ax.minorticks_off()
        ax.set(xlabel="Sample size N", ylabel="Mean error", ylim=(0.06, 0.2))
        ax.set_title(name[0].upper() + name[1:])
    drawing.axes[0].text(sizes[0], least - 0.009, "Bayes error", size=9)
    return drawing


def excess_errors_of_routes(excess: Mapping[str, Mapping[str, np.ndarray]]) -> w.Drawing:
    """Six methods' mean excess errors in three populations, with two standard errors."""
    drawing = w.Drawing(
        "Three bar charts of the excess error. With heavy tails the threshold search has the "
        "least, with skewed classes logistic regression, and with unequal spreads QDA.",
        ["plot"] * 3,
        height=2.9,
    )
    for ax, (population, results) in zip(drawing.axes, excess.items(), strict=True):
        errors = np.array(list(results.values()))
        means = errors.mean(axis=1)
        colors = [_GREEN if mean == means.min() else _MUTED for mean in means]
        ax.barh(list(results), means, 0.6, xerr=2 * stats.sem(errors, axis=1), color=colors)
        ax.invert_yaxis()
        ax.locator_params(axis="x", nbins=3)
        ax.set(title=population.capitalize(), xlabel="Excess error")
    return drawing


def balanced_study_and_population(prior: float) -> w.Drawing:
    """The two normal classes as a balanced study shows them, and as they are."""
    drawing = w.Drawing(
        "In the balanced study, two equal bells cross at 1. In the population, the orange bell "
        "is tiny and the crossing is at 2.47. A large blue area of false alarms lies above 1.",
        ["plot", "plot"],
        height=2.9,
    )
    x = np.linspace(-3, 5, 401)
    priors = {"In the study": 0.5, "In the population": prior}
    for ax, (place, pi1) in zip(drawing.axes, priors.items(), strict=True):
        blue, orange = (1 - pi1) * stats.norm.pdf(x), pi1 * stats.norm.pdf(x, 2)
        ax.plot(x, blue, color=_BLUE)
        ax.plot(x, orange, color=_ORANGE)
        ax.fill_between(x[x >= 1], blue[x >= 1], color=_BLUE, alpha=0.3, linewidth=0)
        ax.fill_between(x[x <= 1], orange[x <= 1], color=_ORANGE, alpha=0.4, linewidth=0)
        ax.plot([1, 1], [0, 0.33], color=_INK, linestyle="--", linewidth=1)
        ax.text(1.1, 0.31, "study's threshold")
        ax.text(-1.3, blue.max() * 0.6, r"$\pi_0 f_0$", color=_BLUE, ha="right", size=12)
        ax.text(3.3, orange.max() * 0.6 + 0.01, r"$\pi_1 f_1$", color=_ORANGE, size=12)
        ax.set(title=f"{place}: prior {pi1:g}", xlabel="Feature x", ylim=(0, 0.4), xlim=(-3, 5))
    best = 1 + np.log((1 - prior) / prior) / 2
    drawing.axes[1].plot([best, best], [0, 0.2], color=_GREEN, linestyle="--", linewidth=1.2)
    drawing.axes[1].text(best + 0.1, 0.15, "Bayes\nthreshold", color=_GREEN)
    return drawing


def apparent_and_cross_validated(errors: Mapping[str, Sequence[float]], guess: float) -> w.Drawing:
    """Each method's apparent error, joined to its cross-validated error."""
    drawing = w.Drawing(
        "Every method's cross-validated error is above its apparent error. One neighbour looks "
        "perfect, but does worse than LDA and logistic regression.",
        height=3.3,
    )
    (ax,) = drawing.axes
    apparent, held_out = np.transpose(list(errors.values()))
    names = list(errors)
    ax.hlines(names, apparent, held_out, color=_MUTED, linewidth=1)
    ax.plot(apparent, names, "s", color=_PURPLE, label="apparent")
    ax.plot(held_out, names, "o", color=_GREEN, label="cross-validated")
    ax.axvline(guess, color=_INK, linestyle="--", linewidth=1)
    ax.text(guess + 0.004, len(names) - 1, 'always\n"control"', size=9, va="center")
    ax.set(xlabel="Error", xlim=(-0.015, 0.35), ylim=(len(names) - 0.5, -0.5))
    ax.legend(frameon=False, ncols=2, loc="lower center", bbox_to_anchor=(0.5, 1))
    return drawing
