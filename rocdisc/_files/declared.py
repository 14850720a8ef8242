"""Cells whose meaning the user declares: missing, or below or above every value."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from rocdisc._errors import InputError
from rocdisc._files.options import option
from rocdisc._files.spelling import as_text
from rocdisc._inputs.arguments import listed

# For every column, ["-999"]; or for one, ["age=99"] or {"age": 99}.
Given = Collection[str] | Mapping[str, Any]
# For one column: the number that each code stands for.
Meanings = dict[str, float]
_MEANINGS = {"missing": math.nan, "below": -math.inf, "above": math.inf}


def _several(codes: Any) -> list[str]:
    is_one = isinstance(codes, str) or not isinstance(codes, Iterable)
    return [str(code) for code in ([codes] if is_one else codes) if code is not None]


def assignment(
    text: str, columns: Collection[str], sign: re.Pattern[str] | None = None
) -> tuple[str | None, str]:
    """Split "age=99" into a column and a value. Either may itself hold an equals sign.

    With a pattern for other signs, as in "age>=65", the value keeps its sign.
    """
    for column in sorted(columns, key=lambda name: (-len(name), not text.startswith(name))):
        head, rest = text[: len(column)], text[len(column) :].lstrip()
        if head.casefold() != column.casefold():
            continue
        if sign and sign.match(rest):
            return column, rest
        if rest.startswith("="):
            return column, rest[1:].strip()
    return None, text


class Declared:
    """`given` has the codes for each of "missing", "below" and "above"."""

    def __init__(self, given: Mapping[str, Given], columns: Collection[str]) -> None:
        self._codes = {
            (kind, text): assignment(as_text(text), columns)
            for kind, codes in given.items()
            for text in _as_typed(codes, columns)
        }
        self._found: dict[str, Counter[str]] = {}

    def of(self, column: str) -> Meanings:
        kinds: dict[str, str] = {}
        for (kind, _), (name, code) in self._codes.items():
            if name in (None, column) and kinds.setdefault(code, kind) != kind:
                raise InputError(
                    f"{code!r} is given to both {option(kinds[code])} and {option(kind)}. If that "
                    f"is for different columns, name each, as in {column}={code}.",
                    option=kinds[code],
                )
        return {code: _MEANINGS[kind] for code, kind in kinds.items()}

    def record(self, column: str, found: Counter[str]) -> None:
        self._found.setdefault(column, Counter()).update(found)

    def notes(self) -> list[str]:
        """Say what each code did. One that did nothing is probably mistyped."""
        notes = []
        for (kind, text), (name, code) in self._codes.items():
            counts = ", ".join(
                f"{found[code]:,} of {column!r}"
                for column, found in self._found.items()
                if found[code] and name in (None, column)
            )
            what = "The missing code" if kind == "missing" else "The code"
            fate = "removed" if kind == "missing" else f"was ranked {kind} every value in"
            notes.append(f"{what} {text!r} {f'{fate} {counts}' if counts else 'matches no cell'}.")
        return notes


def _as_typed(given: Given, columns: Collection[str]) -> list[str]:
    if not isinstance(given, Mapping):
        return _several(given)
    texts = [f"{name}={code}" for name, codes in given.items() for code in _several(codes)]
    if unknown := [text for text in texts if assignment(text, columns)[0] is None]:
        raise InputError(
            f"The code {unknown[0]!r} names no column. The columns are {listed(list(columns), 60)}."
        )
    return texts
