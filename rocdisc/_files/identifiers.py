"""Columns that name a patient or a sample, and measure nothing."""

from __future__ import annotations

import re

import numpy as np
import pandas as pd

_NUMBER = r"[ _.-]?(id|name|number|num|nr|no|code|#)\.?"
_PERSON = "subject|subj|usubj|patient|pat|pt|participant|person"
_OF_A_PERSON = re.compile(rf"(?i:subject|patient|participant|mrn|pid|({_PERSON}){_NUMBER})")
# In "exhaled NO", the capitals make it nitric oxide.
_OF_ANYTHING = re.compile(
    r"(?!.*[a-z].*NO$)(?i:(.*[ _.-])?(id|nr|no|lp)\.?|index|column 1|unnamed: 0"
    rf"|case|(case|record|hospital){_NUMBER})|.*[a-z](ID|Id|No)"
)
DATE = re.compile(r"\d{1,4}([-./ ])(\d{1,2}|[^\W\d]{3,9})\1\d{1,4}\b.*|\d{1,2}:\d\d.*")
LONG_DIGITS = re.compile(r"[0-9]{16,}")  # more than a float keeps


def names_a_person(name: str) -> bool:
    return bool(_OF_A_PERSON.fullmatch(name))


def names_an_id(name: str) -> bool:
    return names_a_person(name) or bool(_OF_ANYTHING.fullmatch(name))


def whole_numbers(column: pd.Series) -> np.ndarray | None:
    """Return a column's values if they are all whole numbers, without the missing ones."""
    if column.dtype.kind not in "iuf":
        return None
    values = column.dropna().to_numpy(dtype=float)
    return (
        values if len(values) and (np.isfinite(values) & (values == values.round())).all() else None
    )


def run_on(distinct: np.ndarray) -> bool:
    """Say whether sorted numbers mostly follow one another, as numbers handed out do."""
    return len(distinct) > 1 and bool(np.mean(np.diff(distinct) == 1) >= 0.6)


def are_serial(numbers: np.ndarray) -> bool:
    """So many measurements, so close together, would have ties."""
    distinct = np.unique(numbers)
    return len(distinct) == len(numbers) > 20 and run_on(distinct)


def are_rising(numbers: np.ndarray) -> bool:
    steps = np.diff(numbers)
    return bool((steps > 0).all() and (len(numbers) > 20 or (len(numbers) > 7 and run_on(numbers))))


def are_padded(texts: list[str]) -> bool:
    """Say whether cells are digits of one length, made so by zeros in front, as in 00417."""
    lengths = set(map(len, texts))
    if len(lengths) != 1 or min(lengths) < 4:
        return False
    return all(map(str.isdecimal, texts)) and any(text[0] == "0" for text in texts)


def are_long_codes(numbers: np.ndarray) -> bool:
    """No instrument gives six exact digits in every row. A count so large is rounded, or varies."""
    if numbers.min() < 0 or np.mean(numbers % 10 == 0) > 0.5:
        return False
    digits = np.floor(np.log10(np.maximum(numbers, 1))) + 1
    usual = np.median(digits)
    return bool(
        usual >= 9 or (usual >= 6 and np.mean(digits == usual) >= (0.95 if usual == 6 else 0.8))
    )
