"""What a layer returns. Coordinates are in the units of the plot's axes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from numpy.typing import ArrayLike


@dataclass(frozen=True, eq=False)
class PlotMark:
    """The fields that all marks of a plot share. The package's docstring explains them."""

    x: ArrayLike
    y: ArrayLike
    _: KW_ONLY
    color: str = "ink"
    label: str | None = None
    opacity: float = 1.0


@dataclass(frozen=True, eq=False, kw_only=True)
class Line(PlotMark):
    """Points joined by straight lines, `width` pixels wide, with an `arrow` head if asked."""

    width: float = 2.0
    dashed: bool = False
    arrow: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Steps(Line):
    """A step function: each y holds from its x until the next."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Area(PlotMark):
    """The shaded area from `base` to y, cut to the interval of x given by `between`.

    To shade a tail, keep x and y fixed and move `between`: the site then stores the curve once.
    """

    base: ArrayLike = 0.0
    between: tuple[float, float] | None = None
    opacity: float = 0.3


@dataclass(frozen=True, eq=False, kw_only=True)
class Points(PlotMark):
    """Dots, or rings if `hollow`, of the given `radius` in pixels."""

    radius: float = 4.0
    hollow: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Bars(PlotMark):
    """Rectangles centred on x, of the given `width`, from `base` to y."""

    width: ArrayLike = 0.8
    base: ArrayLike = 0.0
    opacity: float = 0.55


@dataclass(frozen=True, eq=False)
class Region(PlotMark):
    """The part of the plane where z > 0; ``z[i, j]`` belongs to the point ``(x[j], y[i])``.

    A smooth z, such as log odds, gives a smooth boundary. Booleans work too.
    """

    z: ArrayLike
    _: KW_ONLY
    opacity: float = 0.2


@dataclass(frozen=True, eq=False)
class Text(PlotMark):
    """Words at one point, shown as typed, and shifted right and up by `offset` pixels."""

    text: str
    _: KW_ONLY
    anchor: Literal["start", "middle", "end"] = "middle"
    offset: tuple[float, float] = (0, 0)


@dataclass(frozen=True, eq=False)
class Readout:
    """A named value on a card. The layer formats it, so every view shows the same digits."""

    label: str
    value: str


@dataclass(frozen=True, eq=False)
class Table:
    """A small table on a card: column headings, and for each row's heading its cells as text."""

    columns: Sequence[str]
    rows: Mapping[str, Sequence[str]]


Mark = PlotMark | Readout | Table
