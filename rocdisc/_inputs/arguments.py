"""Check options, numbers and points, naming the argument at fault."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rocdisc._errors import InputError


def check_option(argument: str, value: object, options: tuple[str, ...]) -> None:
    """Refuse a value that is not one of the named options."""
    if not isinstance(value, str) or value not in options:
        raise InputError(f"{argument} must be {' or '.join(map(repr, options))}; got {value!r}.")


def as_real(argument: str, value: Any) -> float:
    """Return one number, which may be infinite but not NaN."""
    if not isinstance(value, Real) or value != value:
        raise InputError(f"{argument} must be a single number; got {value!r}.")
    return float(value)


def as_fractions(t: ArrayLike) -> NDArray[np.float64]:
    """Return the false positive fractions at which a curve is read."""
    fractions = np.asarray(t, dtype=float)
    outside = ~((fractions >= 0) & (fractions <= 1))
    if outside.any():
        raise InputError(
            f"t is a false positive fraction and must lie in [0, 1]; got {fractions[outside][0]}. "
            "To evaluate a threshold, use .at(threshold)."
        )
    return fractions


def as_typed(grid: NDArray[Any]) -> NDArray[np.float64]:
    """Return 0.1 for the 0.09999999999999999 of ``np.arange``, and other numbers as they are."""
    rounding = 1e-6 if grid.dtype == np.float32 else 1e-13
    numbers = grid.astype(float)
    short = np.array([float(f"{number:.6g}") for number in numbers.tolist()])
    return np.where(np.isclose(numbers, short, rtol=rounding, atol=0), short, numbers)


def as_share(argument: str, value: Any) -> float:
    """Return one number from 0 to 1."""
    if not 0 <= (share := as_real(argument, value)) <= 1:
        raise InputError(f"{argument} must lie in [0, 1]; got {share:g}.")
    return share


def as_finite(argument: str, value: Any) -> float:
    """Return one finite number."""
    if math.isinf(number := as_real(argument, value)):
        raise InputError(f"{argument} must be finite; got {number}.")
    return number


def as_positive(argument: str, value: Any) -> float:
    """Return one finite number above 0."""
    if (number := as_finite(argument, value)) <= 0:
        raise InputError(f"{argument} must be positive; got {number:g}.")
    return number


def as_level(value: Any, argument: str = "confidence_level") -> float:
    """Return one number strictly between 0 and 1."""
    if not 0 < (level := as_real(argument, value)) < 1:
        slip = "not be a percentage" if level > 1 else "not at either end or beyond"
        raise InputError(f"{argument} must lie between 0 and 1, {slip}; got {level:g}.")
    return level


def as_count(argument: str, value: Any, least: int = 1) -> int:
    """Return a whole number."""
    if not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{argument} must be a whole number, at least {least}; got {value!r}.")
    return int(value)


def as_points(x: ArrayLike, dimension: int) -> NDArray[np.float64]:
    """Return points whose last axis holds the coordinates. One feature may be plain numbers."""
    points = np.asarray(unmasked(x), dtype=float)
    if dimension == 1 and not (points.ndim == 2 and points.shape[1] == 1):
        points = points[..., None]
    if points.shape[-1:] != (dimension,):
        raise InputError(
            f"Each point needs {dimension} coordinates on the last axis; got shape {points.shape}."
        )
    if not np.isfinite(points).all():
        raise InputError("x holds NaN or infinity; drop those points, or fill them in.")
    return points


def as_priors(priors: Any, labels: list[Any]) -> NDArray[np.float64]:
    """Return one probability for each label, from a sequence in their order or from a mapping."""
    if hasattr(priors, "keys"):
        if set(priors.keys()) != set(labels):
            raise InputError(f"priors must name the classes {labels}; got {list(priors.keys())}.")
        priors = [priors[label] for label in labels]
    if np.shape(priors) != (len(labels),):
        raise InputError(f"priors needs one number for each of the classes {labels}; got {priors}.")
    for label, prior in zip(labels, priors, strict=True):
        if not as_real(f"The prior of class {label!r}", prior) > 0:
            raise InputError(f"The prior of class {label!r} is {prior}; priors must be above 0.")
    values = np.array(priors, dtype=float)
    if abs(values.sum() - 1) > 1e-8:
        raise InputError(
            f"The priors of the classes {labels} sum to {values.sum():.10g}, not 1. "
            "Divide each by that sum."
        )
    return values


def listed(values: Sequence[Any], most: int = 6) -> str:
    """Return the first few values, for a message."""
    shown = ", ".join(map(repr, values[:most]))
    return f"{shown}, ..." if len(values) > most else shown


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    names = list(known)
    if close := get_close_matches(name, names, n=1):
        return f"there is no {kind} {name!r}. Did you mean {close[0]!r}?"
    return f"there is no {kind} {name!r}. Choose from: {', '.join(names[:40]) or 'none'}."


def unmasked(values: ArrayLike) -> ArrayLike:
    """Put NaN where a mask hides a number, so that it is refused and not quietly used."""
    if isinstance(values, np.ma.MaskedArray):
        return np.ma.filled(values.astype(float), np.nan)
    return values
