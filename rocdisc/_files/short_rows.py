"""A row with too few cells. If it lost one in the middle, the later ones have moved left."""

from __future__ import annotations

from dataclasses import dataclass, field

from rocdisc._files.spelling import Row, filled, shape_of, typed_number

_MOST_KEPT = 200
_HABIT = 3  # so many short rows show a program that leaves out empty cells at the end


class _Content:
    """What the whole rows have in one column."""

    def __init__(self, texts: list[str]) -> None:
        numbers = {text: typed_number(text) for text in texts if text}
        self._numbers = [number for number in numbers.values() if number is not None]
        self._shapes = {shape_of(text) for text, number in numbers.items() if number is None}

    def admits(self, text: str) -> bool:
        if (number := typed_number(text)) is None:
            return shape_of(text) in self._shapes
        if not self._numbers or (number % 1 and not any(n % 1 for n in self._numbers)):
            return False
        low, high = min(self._numbers), max(self._numbers)
        return low - (high - low) / 2 <= number <= high + (high - low) / 2


@dataclass
class ShortRows:
    """Collects a file's short rows, and some whole ones to compare them with."""

    width: int
    count: int = 0
    _short: dict[int, Row] = field(default_factory=dict)
    _whole: list[Row] = field(default_factory=list)

    def add(self, number: int, row: Row) -> None:
        if len(row) >= self.width:
            if len(self._whole) < _MOST_KEPT:
                self._whole.append(row)
        elif filled(row):
            self.count += 1
            if len(self._short) < _MOST_KEPT:
                self._short[number] = row

    def first_in_doubt(self) -> int | None:
        """Return the number of a row whose last cell may as well belong in a later column."""
        if not self._short:
            return None
        columns = [_Content([row[k].strip() for row in self._whole]) for k in range(self.width)]
        keeps_empty_ends = any(filled(row) and not row[-1].strip() for row in self._whole)
        is_habit = self.count >= _HABIT and not keeps_empty_ends
        for number, row in self._short.items():
            place, text = max(filled(row).items())
            fits_later = columns[place + self.width - len(row)].admits(text)
            if place and fits_later and not (is_habit and columns[place].admits(text)):
                return number
        return None
