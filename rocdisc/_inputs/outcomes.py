"""Check the outcomes of yes-or-no classifiers, written like "101", and their probabilities."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from rocdisc._errors import InputError
from rocdisc._inputs.arguments import as_real, as_share

Point = tuple[float, float]


def as_outcome(pattern: Any, n: int | None = None) -> str:
    """Return "10" for "10", (1, 0) or [True, False]."""
    if isinstance(pattern, str):
        text = str(pattern)
    elif np.ndim(pattern) == 1:
        text = "".join("1" if bit == 1 else "0" if bit == 0 else "?" for bit in pattern)
    else:
        text = ""
    if not text or text.strip("01"):
        raise InputError(f'An outcome must be made of 0s and 1s, such as "10"; got {pattern!r}.')
    if n is not None and len(text) != n:
        raise InputError(
            f"Outcomes must all have the same length, one character for each of the {n} "
            f"classifier(s); {text!r} has {len(text)}."
        )
    return text


def read_outcomes(patterns: Any, n: int) -> tuple[list[str], bool]:
    """Return one outcome or several as a list of strings, and whether it was one."""
    if np.ndim(patterns) == 0:
        return [as_outcome(patterns, n)], True
    items = patterns.tolist() if hasattr(patterns, "tolist") else list(np.asarray(patterns, object))
    is_single = bool(items) and np.ndim(items[0]) == 0 and not isinstance(items[0], str)
    return [as_outcome(pattern, n) for pattern in ([items] if is_single else items)], is_single


def read_any_outcomes(outcomes: Any) -> tuple[list[Any], bool]:
    is_single = isinstance(outcomes, tuple) or np.ndim(outcomes) == 0
    return ([outcomes] if is_single else list(outcomes)), is_single


def refuse_mixed_kinds(first: Any, second: Any) -> None:
    kinds = [{isinstance(outcome, str) for outcome in outcomes} for outcomes in (first, second)]
    if kinds[0] and not kinds[0] & kinds[1]:
        raise InputError("Outcomes are text on one side only; write 1 and '1' the same way.")


def as_probabilities(argument: str, source: Any) -> dict[Any, float]:
    """Return a probability for each outcome, from a mapping or from a sequence for 0, 1, 2, ..."""
    if not (hasattr(source, "items") or np.ndim(source) == 1):
        raise InputError(f"{argument} must map each outcome to its probability, as a dict does.")
    table = {}
    for outcome, value in source.items() if hasattr(source, "items") else enumerate(source):
        table[outcome] = as_real(f"{argument}[{outcome!r}]", value)
        if table[outcome] < 0:
            raise InputError(f"{argument}[{outcome!r}] is {value}; no probability is negative.")
    if not abs((total := math.fsum(table.values())) - 1) <= 1e-8:
        raise InputError(
            f"The probabilities in {argument} sum to {total:.10g}, not 1. "
            "Add any missing outcome, or divide each by that sum."
        )
    return table


def as_named_points(points: Any) -> dict[Any, Point]:
    """Return each classifier's (FPF, TPF). Those in a sequence are named Y1, Y2, ..."""
    if hasattr(points, "columns"):  # a DataFrame has a row for each classifier
        points = dict(zip(points.index, points.to_numpy(), strict=True))
    named = (
        dict(points) if hasattr(points, "keys") else {f"Y{k}": p for k, p in enumerate(points, 1)}
    )
    if not named or any(np.shape(point) != (2,) for point in named.values()):
        raise InputError("Give one pair (FPF, TPF) for each classifier, such as [(0.1, 0.6)].")
    return {
        name: (as_share(f"The FPF of {name}", fpr), as_share(f"The TPF of {name}", tpr))
        for name, (fpr, tpr) in named.items()
    }
