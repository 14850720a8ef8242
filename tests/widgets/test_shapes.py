"""Marks land where their coordinates say. The figure's pixels are the witness."""

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from rocdisc import widgets as w
from rocdisc.widgets._shapes import EXTENT, axes_shape

TEN = w.Axis("", 0, 10, ticks=())
GRID = np.linspace(0, 10, 101)
RADIUS = np.hypot(*np.meshgrid(GRID - 5, GRID - 4))


def inked(mark, points, x_axis=TEN):
    """Say which points are painted. They are given in tenths of each axis."""
    figure = w.Explorer("", panels=[w.Plot(lambda: mark, x=x_axis, y=TEN)]).figure()
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    pixels = np.asarray(canvas.buffer_rgba())[::-1]
    places = figure.axes[0].transData.transform(np.multiply(points, EXTENT / 10)).astype(int)
    return [bool(pixels[y, x, :3].min() < 245) for x, y in places]


@pytest.mark.parametrize(
    ("mark", "inside", "outside"),
    [
        (w.Line([1, 9], [1, 9], width=5), [(5, 5)], [(5, 2)]),
        (w.Line(3, [-np.inf, np.inf], width=5), [(3, 0.2), (3, 9.8)], [(4, 5)]),
        (w.Line([1, 3, np.nan, 7, 9], 5, width=5), [(2, 5), (8, 5)], [(5, 5)]),
        (w.Steps([1, 5, 9], [2, 8, 8], width=5), [(4, 2), (5, 5), (6, 8)], [(3, 5), (3, 8)]),
        (w.Points([2, 8], [8, 2]), [(2, 8), (8, 2)], [(5, 5)]),
        (w.Points(5, 5, radius=9, hollow=True), [], [(5, 5)]),
        (w.Area([0, 10], [0, 10], between=(5, np.inf)), [(8, 3)], [(4, 2), (6, 8)]),
        (w.Area([0, 10], 9, between=(7, 3)), [], [(5, 5), (1, 1)]),
        (w.Area([0, 10], 8, base=[6, 2]), [(5, 6), (9, 3)], [(1, 4)]),
        (w.Area([1, 3, 5, 7, 9], [5, 5, np.nan, 5, 5]), [(2, 2), (8, 2)], [(5, 2)]),
        (w.Area([], []), [], [(5, 5)]),
        (w.Bars([2, 6], [4, 8], width=2, base=1), [(2, 3), (6.8, 7)], [(2, 5), (4, 2), (2, 0.5)]),
        (w.Region(GRID, GRID, 1 - abs(RADIUS - 2.5)), [(7.5, 4), (5, 7)], [(5, 4), (5, 8)]),
        (w.Region(GRID, GRID, RADIUS > 2), [(1, 1), (9, 9)], [(5, 4)]),
        (w.Region(GRID, GRID, np.where(RADIUS > 2, np.inf, -np.inf)), [(1, 1)], [(5, 4)]),
        (w.Region(GRID, GRID, 0 * RADIUS), [], [(5, 5)]),
    ],
)
def test_a_mark_paints_its_own_place(mark, inside, outside):
    assert inked(mark, inside + outside) == [True] * len(inside) + [False] * len(outside)


def test_an_axis_can_be_transformed():
    log = w.Axis("", 1, 100, ticks=(), transform=np.log)
    assert inked(w.Points(10, 5), [(5, 5), (1, 5)], log) == [True, False]


@pytest.mark.parametrize(
    ("axis", "texts"),
    [
        (w.Axis("", -0.3, 0.65), ["−0.2", "0", "0.2", "0.4", "0.6"]),
        (w.Axis("", 0, 4e-4), ["0", "0.0001", "0.0002", "0.0003", "0.0004"]),
        (w.Axis("", 0, 2, ticks={1: "one", 3: "off the axis"}), ["one"]),
    ],
)
def test_ticks_are_short_and_inside_the_axis(axis, texts):
    assert [text for _, text in axes_shape(axis, TEN)["x"]["ticks"]] == texts
