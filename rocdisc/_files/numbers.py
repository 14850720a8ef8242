"""Turn a column's cells into numbers, refusing wherever they could be read in two ways."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from rocdisc._files.cells import Cells
from rocdisc._files.declared import Meanings
from rocdisc._files.options import choice, option
from rocdisc._files.result import Fault
from rocdisc._files.spelling import LIMIT, NUMBER, OTHER_MARK, typed_number, value_of

_HUNDREDS_OR_MORE = re.compile(r"[-+−]?[0-9]+(?:[0-9]{2}|.[0-9]{3}[.,]).*")
_WHOLE_HUNDREDS = re.compile(r"[-+−]?[1-9][0-9]{2}")
_WHOLE_TENS_OR_MORE = re.compile(r"[-+−]?[1-9][0-9]+")
_ENDS_IN_ZERO = re.compile(r".*0")


@dataclass(frozen=True)
class Conventions:
    """What the user and the rest of the file say about a column's numbers."""

    decimal: str | None
    proven_elsewhere: set[str]
    separator: str | None
    censored: str


def numbers_of(cells: Cells, conventions: Conventions) -> tuple[np.ndarray, list[str]]:
    """Return each row's value, and notes for the user."""
    notes = [_note_on_limits(cells, conventions.censored)] if cells.is_limit.any() else []
    signs = _strip_limits(cells) if conventions.censored == "limit" else np.zeros(len(cells.texts))
    mark = _decimal_mark(cells, conventions)
    notes += _check_per_cent(cells, mark)

    values = np.full(len(cells.texts), np.nan)
    values[cells.fits[mark]] = [value_of(text, mark) for text in cells.texts[cells.fits[mark]]]
    values[cells.is_stored] = cells.texts[cells.is_stored].astype(float)
    for code, meaning in cells.meanings.items():  # -999 is also -999.00
        is_code = ((values == typed_number(code, mark)) & (signs == 0)) | cells.beyond.get(
            code, False
        )
        cells.declared[code] += cells.count(is_code)
        values[is_code] = meaning
    if _some_lie_past_a_limit(values, signs):
        notes[0] += " Some measured values lie past such a limit too, so their order is a guess."
    values[signs != 0] = np.nextafter(values[signs != 0], signs[signs != 0] * np.inf)
    return values[cells.codes], notes


def without_codes(
    values: np.ndarray, meanings: Meanings, mark: str
) -> tuple[np.ndarray, Counter[str]]:
    """Return plain numbers with each code replaced by its meaning, and how many there were."""
    found: Counter[str] = Counter()
    for code, meaning in meanings.items():
        is_code = values == typed_number(code, mark)
        found[code] = int(is_code.sum())
        values = np.where(is_code, meaning, values) if found[code] else values
    return values, found


def _note_on_limits(cells: Cells, censored: str) -> str:
    if censored == "raise":
        raise cells.fault(
            cells.is_limit,
            "a value beyond a limit of measurement",
            f"Set {option('censored')} to {choice('censored', 'limit')}, to rank such values just "
            f"past their limit, or to {choice('censored', 'missing')}, to leave them out.",
            "censored",
        )
    fate = "ranked just past the limit" if censored == "limit" else "treated as missing"
    count = cells.count(cells.is_limit)
    return f"Column {cells.name!r}: {count:,} value(s) beyond a limit of measurement were {fate}."


def limit_signs(cells: Cells) -> np.ndarray:
    """Return -1 for each cell such as "<0.5", 1 for ">9", and 0 for the others."""
    signs = np.zeros(len(cells.texts))
    signs[cells.is_limit] = [-1 if text[0] in "<≤" else 1 for text in cells.texts[cells.is_limit]]
    return signs


def _strip_limits(cells: Cells) -> np.ndarray:
    """Turn "<0.5" into "0.5", and return the signs that the cells had."""
    signs = limit_signs(cells)
    for k in np.flatnonzero(cells.is_limit):
        cells.texts[k] = LIMIT.sub("", cells.texts[k], count=1)
        for mark, pattern in NUMBER.items():
            cells.fits[mark][k] = bool(pattern.fullmatch(cells.texts[k]))
    return signs


def _some_lie_past_a_limit(values: np.ndarray, signs: np.ndarray) -> bool:
    measured = values[(signs == 0) & np.isfinite(values)]
    below = measured < values[signs < 0].max(initial=-np.inf)
    above = measured > values[signs > 0].min(initial=np.inf)
    return bool(below.any() or above.any())


def _check_per_cent(cells: Cells, mark: str) -> list[str]:
    with_sign = cells.fits[mark] & cells.holding("%")
    without = (cells.fits[mark] | cells.is_stored) & ~with_sign
    if not with_sign.any():
        return []
    if without.any():
        cure = "Write all of them with a per cent sign, or none."
        raise Fault(
            f"Column {cells.name!r} has both {cells.first(with_sign)} and {cells.first(without)}. "
            + cure,
            f"Column {cells.name!r} has only some values in per cent. {cure}",
        )
    return [f"Column {cells.name!r} is in per cent, so 12% is 12."]


def _decimal_mark(cells: Cells, conventions: Conventions) -> str:
    _refuse_contradictions(cells, conventions.decimal)
    if conventions.decimal:
        return conventions.decimal
    mark = min(cells.proven_marks or {"."})
    for doubtful in ",.":
        either = cells.fits["."] & cells.fits[","] & cells.holding(doubtful)  # such as 1,234
        if either.any():
            mark = _settle(cells, doubtful, either, conventions)
            if not cells.proven_marks:
                break
    return mark


def _refuse_contradictions(cells: Cells, stated: str | None) -> None:
    proven = cells.proven_marks
    if len(proven) == 2:
        fault, cure = f"Column {cells.name!r} mixes decimal marks", "Use one of them throughout."
        point, comma = (cells.first(cells.needing(mark)) for mark in ".,")
        raise Fault(f"{fault}: it has {point} and {comma}. {cure}", f"{fault}. {cure}")
    if stated and proven - {stated}:
        raise cells.fault(
            cells.needing(min(proven)),
            f"a number that does not fit the decimal mark {stated!r}",
            f"Change {option('decimal')}, or the value.",
            "decimal",
        )


def _settle(cells: Cells, doubtful: str, either: np.ndarray, conventions: Conventions) -> str:
    """Return the decimal mark, where `doubtful` could mark thousands as well as decimals."""
    other = OTHER_MARK[doubtful]
    evidence = cells.proven_marks or conventions.proven_elsewhere
    if evidence == {doubtful}:
        return doubtful
    # Among small numbers, a lone mark of the other kind is more likely a slip than a thousand.
    if evidence == {other} and cells.matching(_HUNDREDS_OR_MORE, cells.fits[other] & ~either).any():
        return other
    if not evidence and doubtful == "." and _point_is_usual(cells, either, conventions.separator):
        return "."
    cure = f"Give the decimal mark, '.' or ',', with {option('decimal')}."
    doubt = f"{doubtful!r} may mark either thousands or decimals"
    raise Fault(
        f"Column {cells.name!r} has {cells.first(either)}, where {doubt}. {cure}",
        f"In row {cells.first_row_of(either)} of column {cells.name!r}, {doubt}. {cure}",
        option="decimal",
    )


def _point_is_usual(cells: Cells, either: np.ndarray, separator: str | None) -> bool:
    """With no evidence a point is decimal, unless the file has signs of another convention."""
    if separator == ";":  # the sign of a country where a point marks thousands
        return False
    # Two signs of thousands: 850 stands beside 1.150, and 1.150 has a zero that 85 has not.
    has_hundreds = cells.matching(_WHOLE_HUNDREDS, cells.is_number).any()
    has_needless_zero = (
        cells.matching(_WHOLE_TENS_OR_MORE, cells.is_number).any()
        and cells.matching(_ENDS_IN_ZERO, either).any()
    )
    if separator == ",":  # which speaks for a point, so it takes both
        return not (has_hundreds and has_needless_zero)
    return not (has_hundreds or has_needless_zero)
