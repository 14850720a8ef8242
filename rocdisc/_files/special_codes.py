"""A number such as -999 or 99 that may stand for "not measured", and was never declared so."""

from __future__ import annotations

import re
from collections.abc import Mapping

import numpy as np
import pandas as pd

from rocdisc._files.options import option
from rocdisc._files.result import Reading
from rocdisc._files.spelling import as_text

# What people choose for a code: -1, or nines, eights or sevens, as in -999, 99.9, 88 and 997.
_LIKE_A_CODE = re.compile(r"-1|-?(9+[6-8]?(\.9+)?|8+|7+)|-9+0")
_SAYS_NO_VALUE = re.compile(
    r"\W*(missing|unknown|refused?|declined|no (answer|data|response)|(don.?t|do not) know|n/a|dk"
    r"|not (measured|done|tested|applicable|available|asked|answered|recorded|known|assessed))\b.*",
    re.IGNORECASE,
)
_MOST_CODES = 4  # at one end of a column
_RARE = 0.01


def question_on_codes(reading: Reading, column: pd.Series) -> str | None:
    """Return what to ask about a column's numbers before they are ranked, if anything."""
    name = str(column.name)
    labels = reading.value_labels.get(name, {})
    if name in reading.as_is or not (labels or column.dtype.kind in "if"):
        return None
    if column.dtype.kind not in "if":
        column = column.astype(object).map({label: code for code, label in labels.items()})
    values = column.to_numpy(dtype=float, na_value=np.nan)
    codes = labelled_codes(values, labels) or _unlabelled_codes(values)
    if not codes:
        return None
    found = " and ".join(
        as_text(code) + (f" ({labels[code]!r})" if code in labels else "") for code in codes
    )
    declared = " ".join(f'"{name}={as_text(code)}"' for code in codes)
    return (
        f"Column {name!r} has {found} in {np.isin(values, codes).sum():,} row(s), which looks like "
        f"a code and not a measurement. If it means that there is no value, give {declared} to "
        f"{option('missing')}. If it is a true value, name the column with {option('as_is')}."
    )


def _is_like_a_code(value: float) -> bool:
    return bool(_LIKE_A_CODE.fullmatch(as_text(float(value))))


def labelled_codes(values: np.ndarray, labels: Mapping[float, str]) -> list[float]:
    """Return the labelled values that are no part of the column's scale."""
    if not labels:
        return []
    present = set(np.unique(values[np.isfinite(values)]).tolist())
    codes = {code for code, label in labels.items() if _SAYS_NO_VALUE.fullmatch(label)}
    scale = sorted((present | set(labels)) - codes)
    codes.update(_past_the_scale(scale, labels), _past_the_scale(scale[::-1], labels))
    return sorted(codes & present)


def _past_the_scale(scale: list[float], labels: Mapping[float, str]) -> list[float]:
    """Return the labelled values at the end of `scale` that a gap parts from the rest."""
    for n_codes in range(min(_MOST_CODES, len(scale) - 2), 0, -1):
        rest, codes = scale[:-n_codes], scale[-n_codes:]
        if not all(code in labels for code in codes):
            continue
        steps = np.abs(np.diff(rest))
        gap, span = abs(codes[0] - rest[-1]), steps.sum()
        are_like_codes = all(map(_is_like_a_code, codes))
        if all(value in labels for value in rest):
            is_even = not np.ptp(steps)  # unlike the titres 1, 2, 4, 8
            is_apart = are_like_codes and gap > (steps[0] if is_even else 2 * span)
        elif set(labels) == {rest[0], codes[-1]}:  # "none" and "worst" may just mark the two ends
            is_apart = are_like_codes and gap > span
        else:
            is_apart = gap > span or (are_like_codes and gap > steps.min())
        if is_apart:
            return codes
    return []


def _unlabelled_codes(values: np.ndarray) -> list[float]:
    ends = np.fmin.reduce(values, initial=np.inf), np.fmax.reduce(values, initial=-np.inf)
    if not any(np.isinf(e) or _is_like_a_code(e) or np.sum(values == e) > 1 for e in ends):
        return []  # which spares most columns the sorting
    distinct, counts = np.unique(values[np.isfinite(values)], return_counts=True)
    low = _at_the_end(distinct[::-1], counts[::-1])
    return sorted(low + _at_the_end(distinct[len(low) :], counts[len(low) :]))


def _at_the_end(distinct: np.ndarray, counts: np.ndarray) -> list[float]:
    """Return the last few values, if they are spelt like codes and stand apart from the rest."""
    for n_codes in range(min(_MOST_CODES, len(distinct) - 2), 0, -1):
        rest, codes = distinct[:-n_codes], distinct[-n_codes:].tolist()
        n_rows = int(counts[-n_codes:].sum())
        if codes == [0] and _zero_is_impossible(rest, n_rows, counts.sum()):
            return codes
        is_a_heap = n_codes == 1 and n_rows > 2 and len(rest) > 4
        if is_a_heap and abs(codes[0] - rest[-1]) > 10 * np.ptp(rest):  # however it is spelt
            return codes
        if all(map(_is_like_a_code, codes)) and _stand_apart(codes, rest, n_rows, counts.sum()):
            return codes
    return []


def _zero_is_impossible(rest: np.ndarray, n_zeros: int, n_all: int) -> bool:
    """Nobody has a blood pressure of 0. Many do smoke no cigarettes, and others then smoke few."""
    return len(rest) >= 10 and 2 <= n_zeros < n_all / 3 and rest.min() > np.ptp(rest) / 2


def _stand_apart(codes: list[float], rest: np.ndarray, n_rows: int, n_all: int) -> bool:
    """`rest` runs towards the codes. The fewer rows they fill, the further off they must be."""
    nearest = codes[0]
    gap, span = abs(nearest - rest[-1]), np.ptp(rest)
    are_whole = bool((rest == rest.round()).all())
    if 0 < nearest < rest.min():  # a code is never a small positive number
        return False
    if nearest == -1:
        return rest.min() >= 0 and n_rows > 1 and (gap > 1 or not are_whole) and len(rest) > 3
    if nearest < 0 <= rest.min():
        return gap > span / 2 or (n_rows > 1 and gap > 4) or nearest <= -99
    if abs(nearest) < 10:  # 9 beside a scale that has no gaps
        is_scale = are_whole and span == len(rest) - 1
        return is_scale and 9 in codes and gap >= 3 and n_rows > max(2, 2 * _RARE * n_all)
    if gap < 6:  # ages and saturations do reach 99
        return False
    if n_rows < _RARE * n_all:  # the top of a skewed quantity may be capped at 99999
        return gap > 2 * span
    if n_rows == 1:
        return set(as_text(nearest)) <= set("-9.") and gap > (
            span if abs(nearest) > 100 else 3 * span
        )
    usual_step = np.median(np.abs(np.diff(rest[-6:])))
    return gap > span or (n_rows > 2 and gap > max(4 * usual_step, span / 8))
