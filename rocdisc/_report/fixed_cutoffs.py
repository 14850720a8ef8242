"""A cutoff fixed in advance, from the way a paper states it to a threshold."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from typing import Any

import pandas as pd

from rocdisc._errors import InputError
from rocdisc._files.options import option
from rocdisc._files.result import Reading
from rocdisc._files.spelling import OTHER_MARK, as_text, marks_that_fit, typed_number
from rocdisc._inputs.arguments import listed
from rocdisc._inputs.columns import as_scores, as_stored
from rocdisc._inputs.levels import Levels, levels_of
from rocdisc._inputs.samples import Direction
from rocdisc._theory.rates.operating_point import describe_rule

_SIGNS = {">=": ">=", "=>": ">=", "≥": ">=", "⩾": ">=", "≧": ">=", ">": ">"}
_SIGNS |= {"<=": "<=", "=<": "<=", "≤": "<=", "⩽": "<=", "≦": "<=", "<": "<"}
# What may follow a marker's name. A bare equals sign says no more than "here is the cutoff".
SIGN = re.compile("|".join([*_SIGNS, "="]))


@dataclass(frozen=True)
class FixedCutoff:
    """`curve.at(threshold)` counts the cases that `rule` calls positive.

    A case must pass a threshold, so that of "x >= 4" is the float just below 4. `value` is the 4.
    """

    threshold: Any
    rule: str
    value: Any


def fixed_cutoff(
    reading: Reading, values: pd.Series, given: Any, direction: Direction
) -> FixedCutoff:
    """`given` is a number or a level, with or without a sign in front."""
    levels = levels_of(values)
    sign, text = _sign_and_rest(as_text(given), levels or ())
    own_sign = ">" if direction == "higher" else "<"
    sign = sign or own_sign
    if sign[0] != own_sign:
        cure = "name it with" if direction == "higher" else "take it out of"
        raise InputError(
            f"The cutoff {values.name} {sign} {text} runs against the marker, whose {direction} "
            f"values count as positive. Turn the sign round, or {cure} {option('lower')}.",
            option="lower",
        )
    if levels:
        text = _level_meant(text, levels, reading.value_labels.get(str(values.name), {}))
        return _at_level(str(values.name), levels, sign, text, direction)
    number = _number(str(values.name), text, reading.mark if isinstance(given, str) else None)
    return _at_number(reading, values, sign, number)


def _sign_and_rest(text: str, levels: Levels) -> tuple[str | None, str]:
    names = {as_text(level).casefold() for level in levels}
    bare = text.removeprefix("=").strip()
    if bare.casefold() in names:  # a level may itself begin with a sign, as ">50" does
        return None, bare
    if not (found := SIGN.match(text)):
        return None, text
    rest = text[found.end() :].strip()
    return _sign_and_rest(rest, levels) if found[0] == "=" else (_SIGNS[found[0]], rest)


def _level_meant(text: str, levels: Levels, value_labels: dict[float, str]) -> str:
    """A level may be given by its code: one of SPSS or Stata, or 0 and 1 for False and True."""
    if text.casefold() in (as_text(level).casefold() for level in levels):
        return text
    names: dict[Any, str] = {0: "False", 1: "True"} if isinstance(levels[0], bool) else value_labels
    return names.get(typed_number(text), text)


def _at_level(name: str, levels: Levels, sign: str, text: str, direction: Direction) -> FixedCutoff:
    towards_positive = levels if direction == "higher" else levels[::-1]
    is_included = sign.endswith("=")
    # The other levels would put every case on one side.
    usable = towards_positive[1:] if is_included else towards_positive[:-1]
    for level, last_negative in zip(usable, towards_positive, strict=False):
        if as_text(level).casefold() == text.casefold():
            rule = describe_rule(name, direction, levels.index(last_negative), levels)
            return FixedCutoff(last_negative, rule, level)
    wanted = "first level that is positive" if is_included else "last level that is negative"
    example = f"{name}{sign[0]}={towards_positive[-1]}"
    other_way = "" if is_included else f" Or give the first that is positive, as in {example}."
    raise InputError(
        f"The cutoff of {name!r} is {text!r}. Give the {wanted}: one of "
        f"{listed(list(usable), 12)}.{other_way}"
    )


def _number(name: str, text: str, mark: str | None) -> float:
    """`mark` is the file's decimal mark, or None for a number that was never typed."""
    fault = f"The cutoff of {name!r} is {text!r}"
    number = typed_number(text, mark or ".")
    if number is None:
        raise InputError(f"{fault}, which is not a number.")
    if mark and len(marks_that_fit(text)) == 2 and OTHER_MARK[mark] in text:
        raise InputError(
            f"{fault}, which may mean thousands or decimals. Write it with no thousands mark, "
            f"and with {mark!r} for decimals, as in the file."
        )
    return number


def _at_number(reading: Reading, values: pd.Series, sign: str, number: float) -> FixedCutoff:
    name, typed = str(values.name), as_text(number + 0.0)
    rule = f"{name} {sign} {typed}"
    towards_positive = 1 if sign[0] == ">" else -1
    stored = as_stored(number, values.dtype.type)
    passed = math.nextafter(stored, -towards_positive * math.inf) if "=" in sign else stored
    low, high = reading.measured_range.get(name, (-math.inf, math.inf))
    if not low <= passed <= high:
        raise InputError(
            f"The cutoff {rule} lies past a limit of measurement, so some cases cannot be "
            "classified."
        )
    scores = as_scores(values.dropna()).astype(float)
    is_called = towards_positive * scores > towards_positive * passed
    if is_called.all() or not is_called.any():
        cure = "Check its unit."
        if (scores == stored).any():
            other = sign[0] if "=" in sign else f"{sign}="
            fate = "negative" if "=" in sign else "positive"
            cure = f'To count {typed} itself as {fate}, write "{name}{other}{typed}".'
        raise InputError(
            f"The cutoff {rule} makes {'every' if is_called.all() else 'no'} case positive, since "
            f"{name!r} runs from {scores.min():g} to {scores.max():g}. {cure}"
        )
    return FixedCutoff(passed if "=" in sign else number, rule, number)
