"""Bind a panel's functions to the controls they name, and evaluate them."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from rocdisc._errors import InputError
from rocdisc.widgets._controls import ControlSet, Slider, State
from rocdisc.widgets._panels import Axis, Card, LayerFunction, Plot
from rocdisc.widgets._shapes import Shape, axes_shape, card_shape, handle_shape, plot_shape

MOST_STATES = 50_000


class LayerError(RuntimeError):
    """A layer of an explorer failed. The message names the layer and the controls' values."""


@dataclass(frozen=True)
class Layer:
    """A source of shapes for one panel, and the controls on which they depend."""

    name: str
    panel: int | None  # None for a slider's printed value
    depends_on: tuple[str, ...]
    draw: Callable[[State], list[Shape]]
    controls: ControlSet
    writes: str | None = None  # the slider whose value this is

    @property
    def n_states(self) -> int:
        return math.prod(self.controls.sizes[name] for name in self.depends_on)

    def states(self) -> Iterator[State]:
        """List the grid of this layer's own controls, the last one changing fastest."""
        for positions in product(*(range(self.controls.sizes[n]) for n in self.depends_on)):
            yield dict(zip(self.depends_on, positions, strict=True))

    def shapes(self, state: State) -> list[Shape]:
        try:
            return self.draw(state)
        except Exception as error:
            raise LayerError(
                f"Layer {self.name!r} failed{self._where(state)}: {type(error).__name__}: {error}"
            ) from error

    def _where(self, state: State) -> str:
        try:
            values = self.controls.values(self.depends_on, state)
        except Exception:  # the fault is in a slider's range, so its value cannot be told
            return ""
        settings = ", ".join(f"{name}={value!r}" for name, value in values.items())
        return f" at {settings}" if settings else ""


@dataclass(frozen=True)
class _Bound:
    """A function of named controls."""

    function: Callable[..., Any]
    names: tuple[str, ...]
    controls: ControlSet

    def __call__(self, state: State) -> Any:
        return self.function(**self.controls.values(self.names, state))

    def marks(self, state: State) -> Sequence[Any]:
        marks = self(state)
        return [] if marks is None else marks if isinstance(marks, list | tuple) else [marks]


def _name_of(function: Any) -> str:
    return getattr(getattr(function, "func", function), "__name__", type(function).__name__)


def _bind(function: LayerFunction | Callable[..., Axis], controls: ControlSet) -> _Bound:
    if not callable(function):
        raise InputError(
            f"A layer must be a function; got a {type(function).__name__}. "
            "For a mark that never changes, write `lambda: mark`."
        )
    return _Bound(function, controls.named_by(function, f"Layer {_name_of(function)!r}"), controls)


def _bind_axis(axis: Axis | Callable[..., Axis], controls: ControlSet) -> _Bound:
    if not (isinstance(axis, Axis) or callable(axis)):
        raise InputError(f"x and y must each be an Axis(label, low, high); got {axis!r}.")
    return _bind((lambda: axis) if isinstance(axis, Axis) else axis, controls)


Draft = tuple[str, Sequence[str], Callable[[State], list[Shape]]]


def _plot_drafts(plot: Plot, controls: ControlSet) -> Iterator[Draft]:
    x, y = _bind_axis(plot.x, controls), _bind_axis(plot.y, controls)
    yield "axes", x.names + y.names, lambda state: [axes_shape(x(state), y(state))]

    def draft(layer: _Bound) -> Draft:
        def draw(state: State) -> list[Shape]:
            x_axis = x(state)
            y_axis = y(state)
            return [plot_shape(mark, x_axis, y_axis) for mark in layer.marks(state)]

        return _name_of(layer.function), layer.names + x.names + y.names, draw

    for function in plot.layers:
        yield draft(_bind(function, controls))

    if (name := plot.drag) is not None:
        if not isinstance(controls.by_name.get(name), Slider):
            raise InputError(f"drag={name!r} must name one of the explorer's sliders.")

        def draw_handle(state: State) -> list[Shape]:
            return [handle_shape(name, controls.stops(name, state).values, state[name], x(state))]

        yield f"handle of {name}", (name, *x.names), draw_handle


def _card_draft(layer: _Bound) -> Draft:
    name = _name_of(layer.function)
    return name, layer.names, lambda state: list(map(card_shape, layer.marks(state)))


def _value_layer(name: str, controls: ControlSet) -> Layer:
    def draw(state: State) -> list[Shape]:
        return [{"kind": "value", "control": name, "text": controls.text(name, state)}]

    return Layer(f"value of {name}", None, controls.with_parents([name]), draw, controls, name)


def bind_layers(panels: Sequence[Plot | Card], controls: ControlSet) -> list[Layer]:
    """Return every layer of an explorer, checked without evaluating any."""
    layers = []
    for index, panel in enumerate(panels):
        if isinstance(panel, Plot):
            drafts = list(_plot_drafts(panel, controls))
        elif isinstance(panel, Card):
            drafts = [_card_draft(_bind(function, controls)) for function in panel.layers]
        else:
            raise InputError(f"A panel is a Plot or a Card; got a {type(panel).__name__}.")
        for name, names, draw in drafts:
            layers.append(Layer(name, index, controls.with_parents(names), draw, controls))

    for layer in layers:
        _refuse_large_grid(layer)
    for name, control in controls.by_name.items():
        if not any(name in layer.depends_on for layer in layers):
            raise InputError(f"No layer takes the control {name!r}, so it would change nothing.")
        if isinstance(control, Slider):
            layers.append(_value_layer(name, controls))
    return layers


def _refuse_large_grid(layer: Layer) -> None:
    if layer.n_states > MOST_STATES:
        sizes = " × ".join(f"{name}: {layer.controls.sizes[name]}" for name in layer.depends_on)
        raise InputError(
            f"Layer {layer.name!r} has {layer.n_states:,} states ({sizes}), and at most "
            f"{MOST_STATES:,} can be precomputed. Give its controls fewer values, or split it "
            "into layers that each take fewer controls."
        )
