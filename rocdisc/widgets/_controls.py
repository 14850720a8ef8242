"""What the reader moves. Every control has a finite list of values, so states can be listed."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from inspect import Parameter, signature
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from rocdisc._errors import InputError

# A state gives each control's position in its list of values.
State = Mapping[str, int]


@dataclass(frozen=True, eq=False)
class Slider:
    """A number chosen from a grid.

    Parameters
    ----------
    name : str
        The parameter name by which layers ask for the value.
    label : str
        What the reader sees.
    values : array_like or callable
        Increasing numbers. A function of controls listed earlier gives a range that follows
        them; it must always return the same number of values.
    start : float, optional
        The slider starts at the nearest value. By default, in the middle.
    """

    _kind: ClassVar[str] = "slider"
    name: str
    label: str
    values: ArrayLike | Callable[..., ArrayLike]
    _: KW_ONLY
    start: float | None = None


@dataclass(frozen=True, eq=False)
class Player(Slider):
    """A slider with play and step buttons. By default it starts at its first value.

    Parameters
    ----------
    name, label, values, start
        As for `Slider`.
    interval : float
        Seconds between steps while playing.
    """

    _kind: ClassVar[str] = "player"
    _: KW_ONLY
    interval: float = 0.5


@dataclass(frozen=True, eq=False)
class Choice:
    """One of several options, each shown as ``str(option)``. It starts at the first by default.

    Parameters
    ----------
    name, label : str
        As for `Slider`.
    options : sequence
        Two or more, which differ as text.
    start : optional
        The option chosen at first.
    names : mapping, optional
        Other words to show for some options. A link still holds ``str(option)``.
    """

    _kind: ClassVar[str] = "choice"
    name: str
    label: str
    options: Sequence[Any]
    _: KW_ONLY
    start: Any = None
    names: Mapping[Any, str] | None = None


@dataclass(frozen=True, eq=False)
class Toggle:
    """True or False.

    Parameters
    ----------
    name, label : str
        As for `Slider`.
    start : bool
        Whether it is on at first.
    """

    _kind: ClassVar[str] = "toggle"
    name: str
    label: str
    _: KW_ONLY
    start: bool = False


Control = Slider | Choice | Toggle


@dataclass(frozen=True)
class Stops:
    """The values that a control can take, and how each is written."""

    values: tuple[Any, ...]
    texts: tuple[str, ...]


class ControlSet:
    """An explorer's controls: translates between positions and values."""

    def __init__(self, controls: Sequence[Control]) -> None:
        self.by_name: dict[str, Control] = {}
        self.parents: dict[str, tuple[str, ...]] = {}
        self.sizes: dict[str, int] = {}
        self.start: dict[str, int] = {}
        self._stops: dict[tuple[Any, ...], Stops] = {}
        for control in controls:
            self._add(control)

    def _add(self, control: Control) -> None:
        if not isinstance(control, Control):
            raise InputError(f"A control is a Slider, Player, Choice or Toggle; got {control!r}.")
        name = control.name
        if not name.isidentifier() or name in self.by_name:
            raise InputError(f"The control name {name!r} must be a Python name, used only once.")
        self.parents[name] = ()
        if isinstance(control, Slider) and callable(control.values):
            self.parents[name] = self.named_by(control.values, f"The range of {name!r}")
        self.by_name[name] = control
        size = self.sizes[name] = len(self.stops(name, self.start).values)
        if control.start is not None:
            self.start[name] = self._position(name, control.start, self.start)
        else:
            self.start[name] = size // 2 if control._kind == "slider" else 0

    def named_by(self, function: Callable[..., Any], owner: str) -> tuple[str, ...]:
        """Return the controls that a function's parameters name."""
        parameters = signature(function).parameters
        for name, parameter in parameters.items():
            if name not in self.by_name and parameter.default is Parameter.empty:
                raise InputError(
                    f"{owner} takes {name!r}, which is not a control. "
                    f"Name its parameters after these: {', '.join(self.by_name) or 'none'}."
                )
        return tuple(name for name in parameters if name in self.by_name)

    def with_parents(self, names: Sequence[str]) -> tuple[str, ...]:
        """Add the controls on which the ranges of `names` depend, and put all in order."""
        needed = set(names)
        for name in reversed(self.by_name):
            if name in needed:
                needed.update(self.parents[name])
        return tuple(name for name in self.by_name if name in needed)

    def stops(self, name: str, state: State) -> Stops:
        """Return what a control offers in this state."""
        key = (name, *(state[parent] for parent in self.with_parents(self.parents[name])))
        if key not in self._stops:
            stops = _stops_of(self.by_name[name], self.values(self.parents[name], state))
            if len(stops.values) != self.sizes.get(name, len(stops.values)):
                raise InputError(f"The range of {name!r} must always have the same length.")
            self._stops[key] = stops
        return self._stops[key]

    def values(self, names: Sequence[str], state: State) -> dict[str, Any]:
        """Return the values of the named controls."""
        return {name: self.stops(name, state).values[state[name]] for name in names}

    def text(self, name: str, state: State) -> str:
        """Return a control's value as the reader sees it."""
        return self.stops(name, state).texts[state[name]]

    def link_text(self, name: str, state: State) -> str:
        """Return a control's value as a link holds it."""
        if isinstance(self.by_name[name], Choice):
            return str(self.stops(name, state).values[state[name]])
        return self.text(name, state)

    def state_at(self, values: Mapping[str, Any], base: State | None = None) -> dict[str, int]:
        """Return a state, by default the first, with some controls moved to the given values."""
        if unknown := [name for name in values if name not in self.by_name]:
            raise InputError(f"{unknown[0]!r} is not a control; use {', '.join(self.by_name)}.")
        state = dict(base or self.start)
        for name in self.by_name:
            if name in values:
                state[name] = self._position(name, values[name], state)
        return state

    def _position(self, name: str, value: Any, state: State) -> int:
        values = self.stops(name, state).values
        if not isinstance(self.by_name[name], Slider):
            if value not in values:
                raise InputError(f"{name} must be one of {list(values)}; got {value!r}.")
            return values.index(value)
        low, high = values[0], values[-1]
        slack = 1e-9 * (high - low)
        if not (
            isinstance(value, int | float | np.number) and low - slack <= value <= high + slack
        ):
            raise InputError(f"{name} must be a number from {low} to {high}; got {value!r}.")
        return int(np.abs(np.subtract(values, value)).argmin())


def _stops_of(control: Control, parent_values: dict[str, Any]) -> Stops:
    if isinstance(control, Toggle):
        return Stops((False, True), ("off", "on"))
    if isinstance(control, Choice):
        options = tuple(control.options)
        names = {str(option): name for option, name in (control.names or {}).items()}
        texts = tuple(names.get(str(option), str(option)) for option in options)
        if isinstance(control.options, str) or not 2 <= len(set(texts)) == len(texts):
            raise InputError(f"The choice {control.name!r} needs two or more distinct options.")
        return Stops(options, texts)
    source = control.values
    grid = np.asarray(source(**parent_values) if callable(source) else source)
    is_numeric = grid.dtype.kind in "fiu" and grid.ndim == 1 and len(grid) > 1
    if not (is_numeric and np.isfinite(grid).all() and (grid[1:] > grid[:-1]).all()):
        raise InputError(f"The slider {control.name!r} needs two or more increasing numbers.")
    return _numeric_stops(grid)


def _numeric_stops(grid: np.ndarray) -> Stops:
    """Round the values to a few decimals, so that a layer gets exactly what the reader sees."""
    if grid.dtype.kind != "f":
        return Stops(tuple(grid.tolist()), tuple(number_text(value, 0) for value in grid))
    finest_step = np.diff(grid).min()
    decimals = 0
    while np.abs(grid.round(decimals) - grid).max() > finest_step / 1000:
        decimals += 1
    values = (grid.round(decimals) + 0.0).tolist()  # adding 0.0 turns -0.0 into 0.0
    return Stops(tuple(values), tuple(number_text(value, decimals) for value in values))


def number_text(value: float, decimals: int) -> str:
    """Write a number with a true minus sign.

    Parameters
    ----------
    value : float
        The number.
    decimals : int
        The digits after the point.

    Returns
    -------
    str
        Such as "−0.50".
    """
    return f"{value:z.{decimals}f}".replace("-", "−")
