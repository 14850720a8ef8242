"""Scores that are levels, such as low < mid < high or False < True. They count as 0, 1, 2, ..."""

from __future__ import annotations

import math
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rocdisc._errors import InputError
from rocdisc._inputs.arguments import as_real, listed

Levels = tuple[Any, ...]


def ordered_levels(values: Any) -> Levels | None:
    """Return the levels of an ordered categorical, unless they are plain increasing numbers."""
    dtype: Any = getattr(values, "dtype", None)
    if not getattr(dtype, "ordered", False):
        return None
    levels = dtype.categories
    return None if levels.dtype.kind in "fiu" and levels.is_monotonic_increasing else tuple(levels)


def other_order(labels: Any, classes: list[Any]) -> list[Any] | None:
    """Return the classes in the order of a categorical's levels, if that is not the given one."""
    dtypes = labels.dtypes if hasattr(labels, "columns") else [getattr(labels, "dtype", None)]
    levels = getattr(next(iter(dtypes)), "categories", ())
    in_order = [level for level in levels if level in classes]
    return in_order if in_order and in_order != classes else None


def levels_of(values: Any) -> Levels | None:
    """Return the levels of an ordered categorical or of a yes-or-no score, and else None."""
    kind = getattr(getattr(values, "dtype", None), "kind", "O")
    if kind != "O":
        return (False, True) if kind == "b" else None
    if levels := ordered_levels(values):
        return levels
    kinds = set(map(type, np.asarray(values, dtype=object).flat))
    numeric = {kind for kind in kinds if issubclass(kind, Real | np.bool_)}
    return (False, True) if numeric and numeric <= {bool, np.bool_} else None


def _places(levels: Levels) -> dict[Any, float]:
    """Map each level, and its text, to its place. Beside plain words, a place stands for itself."""
    places: dict[Any, float] = {}
    if not any(character.isdigit() for level in levels for character in str(level)):
        places |= {k: k for k in range(len(levels))}
    return places | {name: k for k, level in enumerate(levels) for name in (str(level), level)}


def _place_of(argument: str, value: Any, places: dict[Any, float], levels: Levels) -> float:
    for name in (value, str(value).removesuffix(".0")):  # the number 3 names the level "3"
        if name in places:
            return float(places[name])
    raise _not_a_level(argument, value, levels)


def code_of(argument: str, value: Any, levels: Levels) -> float:
    """Return a level's place in the order. A cutoff's threshold, between two places, stays."""
    between = [-math.inf, *(k + 0.5 for k in range(len(levels) - 1)), math.inf]
    places = {threshold: threshold for threshold in between} | _places(levels)
    if isinstance(levels[0], bool) and isinstance(value, Real):  # False and True are 0 and 1
        return as_real(argument, value)
    return _place_of(argument, value, places, levels)


def codes_of(values: NDArray[Any], levels: Levels) -> NDArray[np.float64]:
    """Return the places of new scores, by their levels and not by their own codes."""
    places = _places(levels)
    return np.array([_place_of("y_score", value, places, levels) for value in values.tolist()])


def _not_a_level(argument: str, value: Any, levels: Levels) -> InputError:
    names = listed([str(level) for level in levels], 12)
    return InputError(f"{argument} has {value!r}, but this score's levels are {names}.")
