"""The user's codes for a missing value, each for all columns or for one."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from rocdisc._inputs.arguments import listed

Missing = Collection[str] | Mapping[str, Any]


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


class MissingCodes:
    def __init__(self, given: Missing, columns: Collection[str]) -> None:
        named = []
        if isinstance(given, Mapping):
            named = [f"{name}={code}" for name, codes in given.items() for code in _several(codes)]
            given = named
        self._codes = {text: assignment(text, columns) for text in _several(given)}
        if unknown := [text for text in named if self._codes[text][0] is None]:
            raise ValueError(
                f"The missing code {unknown[0]!r} names no column. "
                f"The columns are {listed(list(columns), 60)}."
            )
        self._removed: dict[str, Counter[str]] = {}

    def of(self, column: str) -> list[str]:
        codes = [code for name, code in self._codes.values() if name in (None, column)]
        return list(dict.fromkeys(codes))

    def record(self, column: str, removed: Counter[str]) -> None:
        self._removed[column] = removed

    def notes(self) -> list[str]:
        """Say what each code removed. One that removed nothing is probably mistyped."""
        notes = []
        for text, (name, code) in self._codes.items():
            counts = [
                f"{removed[code]:,} of {column!r}"
                for column, removed in self._removed.items()
                if removed[code] and name in (None, column)
            ]
            fate = f"removed {', '.join(counts)}" if counts else "matches no cell"
            notes.append(f"The missing code {text!r} {fate}.")
        return notes
