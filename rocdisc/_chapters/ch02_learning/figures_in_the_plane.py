"""Chapter 2's figures of rules with two features."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from sklearn.neighbors import KNeighborsClassifier

import rocdisc as rd
from rocdisc import widgets as w

_COLORS = w.Drawing.COLORS
_BLUE, _ORANGE = _COLORS["class0"], _COLORS["class1"]
_INK, _GREEN = _COLORS["ink"], _COLORS["green"]
_MUTED = _COLORS["muted"]


def _cases(ax: Axes, X: np.ndarray, y: np.ndarray, size: float) -> None:
    ax.scatter(X[y == 0, 0], X[y == 0, 1], s=size, facecolor="none", edgecolor=_BLUE)
    ax.scatter(X[y == 1, 0], X[y == 1, 1], s=size, color=_ORANGE)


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
    _cases(ax, X, y, 70)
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
        _cases(ax, rows, y, 9)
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
