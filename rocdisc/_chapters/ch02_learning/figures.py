"""Chapter 2's figures of the three routes, with one feature, and of their errors."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from scipy import stats
from scipy.special import expit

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
