"""Find a column that names patients with several rows each, whatever it is called.

Its mark is many small groups. Ages and scores have those too, but by chance: their groups are
uneven and scattered through the file, and two rows of one age are no more alike than any two.
"""

from __future__ import annotations

import re
import string
from collections.abc import Iterable

import numpy as np
import pandas as pd
from scipy import stats

from rocdisc._errors import InputError
from rocdisc._files.identifiers import (
    DATE,
    are_long_codes,
    names_a_person,
    names_an_id,
    run_on,
    whole_numbers,
)
from rocdisc._files.options import option
from rocdisc._files.result import Reading
from rocdisc._files.spelling import NO_NUMBER, as_text
from rocdisc._inputs.levels import ordered_levels

_PLACE = re.compile("site|cent(re|er)|ward|batch|plate|bed|room", re.IGNORECASE)
_LONG_CODE = re.compile(r"(?=.*[a-zA-Z])(?=(.*[0-9]){4})[\w-]{6,}")
_FEWEST_GROUPS = 6
_SMALL = 5  # rows to a group, on average
_BY_CHANCE = 1e-3


def column_of_patients(
    reading: Reading, candidates: Iterable[str], labels: pd.Series, rows: np.ndarray
) -> str | None:
    """Return the likeliest of the candidates, judged on some of the rows."""
    frame = reading.frame
    if any(names_a_person(name) and frame[name][rows].is_unique for name in frame):
        return None
    for name in sorted(
        candidates, key=lambda name: (not names_a_person(name), not names_an_id(name))
    ):
        column = frame[name]
        if column.dtype.kind == "f" and whole_numbers(column) is None:
            if not names_an_id(name):
                continue
            column = reading.as_typed(name)
        is_named = rows & column.notna().to_numpy()
        if _holds_patients(name, column[is_named], labels[is_named]):
            return name
    return None


def ask_about_patients(
    reading: Reading, candidates: list[str], labels: pd.Series, rows: np.ndarray
) -> None:
    if name := column_of_patients(reading, candidates, labels, rows):
        ids = reading.frame[name][rows]
        raise InputError(
            f"Column {name!r} has {ids.nunique():,} different values in {ids.count():,} rows, like "
            "patients with several rows each. Taken as so many cases, those would give intervals "
            f"that are too narrow. If so, name it with {option('groups')}. If every row is a "
            f"different case, name it with {option('as_is')}.",
            option="groups",
        )
    name = reading.frame.columns[0]
    is_blank = reading.frame[name].isna()
    has_many_gaps = is_blank.sum() > max(4, 0.1 * len(rows)) or is_blank.mean() > 0.4
    if name in candidates and names_an_id(name) and has_many_gaps and not is_blank.iloc[0]:
        raise InputError(
            f"Column {name!r} is empty in {is_blank.sum():,} rows, as if it named each patient in "
            f"the first of several rows. If so, name it with both {option('fill')} and "
            f"{option('groups')}. If every row is a different case, name it with "
            f"{option('as_is')}.",
            option="fill",
        )


def _holds_patients(name: str, column: pd.Series, labels: pd.Series) -> bool:
    if column.dtype.kind in "bmM" or ordered_levels(column):
        return False
    if column.dtype.kind not in "iuf":
        column = column.astype(str)
        is_named = ~column.isin([v for v in column.unique() if v.lower() in NO_NUMBER])
        column, labels = column[is_named], labels[is_named]
    codes, values = pd.factorize(column, sort=True)
    sizes = np.bincount(codes)
    if not 1 < len(values) < len(column):
        return False
    if names_a_person(name) or name.casefold() == "id":
        return len(values) > 2  # with two, it says who is a patient and who a control
    if _PLACE.match(name) or DATE.fullmatch(as_text(values[0])):
        return False
    are_small, are_many = sizes.mean() <= _SMALL, len(values) >= 2 * sizes.mean()
    if names_an_id(name) and (are_many or (are_small and len(values) >= sizes.mean())):
        return len(values) > 2
    if _are_blocks_of_one_class(values, codes, sizes, labels):
        return True
    if len(values) < _FEWEST_GROUPS or not are_many:
        return False
    if _are_equal(sizes) or _are_long_codes(values) or _are_numbered_evenly(values, sizes):
        return True
    return are_small and (
        _lie_together(codes, sizes, is_text=column.dtype.kind not in "iuf")
        or _share_their_class(codes, sizes, labels)
    )


def _are_blocks_of_one_class(
    values: pd.Index, codes: np.ndarray, sizes: np.ndarray, labels: pd.Series
) -> bool:
    """Numbered from 1, these are patients however long the blocks. Centres have both classes."""
    if len(sizes) < 4 or np.mean(sizes > 1) < 0.8 or np.count_nonzero(np.diff(codes)) >= len(sizes):
        return False
    numbers = {as_text(value).lstrip(string.ascii_letters + " -_0") for value in values}
    are_counted = numbers == {str(k + 1) for k in range(len(values))}
    return are_counted and bool((labels.groupby(codes).nunique() <= 1).all())


def _are_equal(sizes: np.ndarray) -> bool:
    """Two eyes, or three visits. Chance gives a size above 1 to under half of the groups."""
    n_usual = np.bincount(sizes)[2:].max()
    return n_usual >= 0.7 * len(sizes) and stats.binom.sf(n_usual - 1, len(sizes), 0.3) < _BY_CHANCE


def _are_long_codes(values: pd.Index) -> bool:
    """These would never coincide by chance."""
    if values.dtype.kind in "iuf":
        return values.min() >= 10**6 and are_long_codes(values.to_numpy(dtype=float))
    return all(
        _LONG_CODE.fullmatch(text) or (text.isdecimal() and len(text) > 6) for text in values[:200]
    )


def _are_numbered_evenly(values: pd.Index, sizes: np.ndarray) -> bool:
    """Chance would leave some numbers out and heap others up, with a variance equal to the mean."""
    is_counter = False
    if values.dtype.kind not in "iuf":
        parts = values.str.extract(r"^(\D*)([0-9]{1,15})$")
        if parts.isna().any(axis=None):
            return False
        values = pd.Index(parts[1].astype(float))
        is_counter = parts[0].nunique() == 1 and values.min() % 100 <= 1  # P1, P2, P3
    numbers = np.sort(values.to_numpy(dtype=float))
    if not run_on(numbers):
        return False
    if is_counter and sizes.var() < sizes.mean():
        return True
    n_skipped = int(np.minimum(np.diff(numbers) - 1, 2).clip(0).sum())
    return stats.chisquare(np.append(sizes, np.zeros(n_skipped))).pvalue > 1 - _BY_CHANCE / 10


def _lie_together(codes: np.ndarray, sizes: np.ndarray, is_text: bool) -> bool:
    """Each value's rows are next to each other, and not just because the file is sorted by it."""
    steps = np.diff(codes)
    if np.count_nonzero(steps) >= len(sizes) or np.count_nonzero(sizes > 1) < 4:
        return False
    # A file may be sorted within each class, and it then turns back once.
    is_sorted = min(np.count_nonzero(steps < 0), np.count_nonzero(steps > 0)) <= 2
    are_names = is_text and len(sizes) > 12 and np.mean(sizes > 1) >= 0.5
    return bool(not is_sorted or (are_names and sizes.var() < sizes.mean()))


def _share_their_class(codes: np.ndarray, sizes: np.ndarray, labels: pd.Series) -> bool:
    """Rows with one value always agree, and yet those with neighbouring values often do not."""
    classes = labels.groupby(codes)
    if (classes.nunique() > 1).any() or (labels.isna().any()):
        return False
    firsts = classes.first().to_numpy()
    agreement = np.mean(firsts[1:] == firsts[:-1])
    is_uneven = sizes.var() > sizes.mean()  # as are diagnoses, which also decide the class
    return (
        not is_uneven
        and len(sizes) >= 15
        and agreement ** np.count_nonzero(sizes > 1) < _BY_CHANCE / 10
    )
