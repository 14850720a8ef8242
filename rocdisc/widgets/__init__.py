"""Define an explorer once; it moves in Jupyter, moves on a static site, and prints as a figure.

An `Explorer` has controls and panels. A panel has layers: plain functions whose parameters are
named after the controls they need, and which return marks.

Every mark of a plot takes `x` and `y`, where a single number is repeated, infinity reaches the edge
and NaN leaves a gap. It also takes `opacity`, a `label` for the legend, and a `color`: "class0",
"class1", "ink", "muted", "green", "purple" or "gold". Each has a light and a dark version.

>>> import numpy as np
>>> x = np.linspace(0, 1, 101)
>>> explorer = Explorer(
...     "Powers of x",
...     controls=[Slider("k", "Exponent", [1, 2, 3, 4], start=2)],
...     panels=[
...         Plot(lambda k: Line(x, x**k), x=Axis("x", 0, 1), y=Axis("power", 0, 1)),
...         Card(lambda k: Readout("Area", f"{1 / (k + 1):.3f}")),
...     ],
... )
>>> explorer.readouts(k=3)
{'Area': '0.250'}
"""

from rocdisc.widgets._controls import Choice, Player, Slider, Toggle
from rocdisc.widgets._explorer import Explorer
from rocdisc.widgets._layers import LayerError
from rocdisc.widgets._marks import Area, Bars, Line, Points, Readout, Region, Steps, Table, Text
from rocdisc.widgets._panels import Axis, Card, Plot
from rocdisc.widgets._scenes import Scene

__all__ = [
    "Area",
    "Axis",
    "Bars",
    "Card",
    "Choice",
    "Explorer",
    "LayerError",
    "Line",
    "Player",
    "Plot",
    "Points",
    "Readout",
    "Region",
    "Scene",
    "Slider",
    "Steps",
    "Table",
    "Text",
    "Toggle",
]
