"""The columns that say how the rows were collected: weights, patients, and strata."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rocdisc._files.reading import Reading
from rocdisc._files.spelling import NOT_AVAILABLE, as_text, option
from rocdisc._inputs.weights import are_counts, design_of
from rocdisc._report.markers import marker

MOST_STRATA = 30


@dataclass(frozen=True)
class Sampling:
    """For the rows of the two classes. Each is None if the user named no such column."""

    weights: NDArray[Any] | None
    groups: NDArray[np.intp] | None
    strata: pd.Series | None

    @property
    def are_plain_cases(self) -> bool:
        return design_of(self.weights, self.groups) is None

    def keywords(self, rows: Any = slice(None)) -> dict[str, Any]:
        """Return the arguments for `roc` and `compare`, on some of the rows."""
        kind = "counts" if are_counts(self.weights) else "sample_weight"
        given = {kind: self.weights, "groups": self.groups}
        return {key: values[rows] for key, values in given.items() if values is not None}

    def total(self, rows: NDArray[np.bool_]) -> int:
        """Return how many cases these rows stand for."""
        return (rows if self.weights is None else self.weights[rows]).sum().item()

    def described(self, names: dict[str, str]) -> dict[str, Any]:
        """Return what the report's results say of the sampling."""
        return {key: names.get(key) for key in ("weights", "groups", "by")} | {
            "are_counts": are_counts(self.weights),
            "design": design_of(self.weights, self.groups),
            "n_groups": None if self.groups is None else len(np.unique(self.groups)),
            "n_without_stratum": None if self.strata is None else int(self.strata.isna().sum()),
        }


def sampling_notes(described: dict[str, Any]) -> Iterator[str]:
    weights, groups = described["weights"], described["groups"]
    if weights and not described["are_counts"]:
        yield f"Column {weights!r} is not all whole numbers, so it was read as sampling weights."
    elif weights and not groups:
        yield (
            f"Column {weights!r} was read as counts of cases. If it holds sampling weights, also "
            f"name a column of IDs with {option('groups')}, or the intervals are too narrow."
        )
    if groups:
        yield f"The intervals allow for the {described['n_groups']:,} groups in column {groups!r}."
    if n_rows := described["n_without_stratum"]:
        yield f"{n_rows:,} row(s) with no {described['by']!r} count only in the pooled results."


def sampling_of(reading: Reading, names: dict[str, str], is_used: NDArray[np.bool_]) -> Sampling:
    """`names` gives the column, if any, for each of "weights", "groups" and "by"."""
    return Sampling(
        weights=_weights(reading, names["weights"], is_used) if "weights" in names else None,
        groups=_groups(reading, names["groups"], is_used) if "groups" in names else None,
        strata=_strata(reading, names["by"], is_used) if "by" in names else None,
    )


def _weights(reading: Reading, name: str, is_used: NDArray[np.bool_]) -> NDArray[Any]:
    column = marker(reading, name, None)[is_used]
    if isinstance(column.dtype, pd.CategoricalDtype):
        raise ValueError(f"Column {name!r} holds labelled levels, and weights must be numbers.")
    if n_empty := column.isna().sum():
        raise ValueError(
            f"Column {name!r} has no weight in {n_empty:,} row(s). Write 0 where a row stands for "
            "no case."
        )
    weights = column.to_numpy(dtype=float)
    if len(wrong := weights[(weights < 0) | np.isinf(weights)]):
        raise ValueError(f"Column {name!r} has {wrong[0]:g}. A weight is finite, and 0 or more.")
    return weights if (weights % 1).any() else weights.astype(np.int64)


def _names(reading: Reading, name: str, is_used: NDArray[np.bool_]) -> pd.Series:
    """Return a column whose values only name things, with NA and its like as missing."""
    column = reading.frame[name][is_used].reset_index(drop=True)
    spellings: dict[str, Any] = {}
    for value in column.dropna().unique():
        plain = "".join(unicodedata.normalize("NFKC", as_text(value)).casefold().split())
        first = spellings.setdefault(plain.rstrip(".") or plain, value)
        if first != value:
            raise ValueError(
                f"Column {name!r} has both {first!r} and {value!r}. If they are the same, spell "
                "them alike; if not, give one another name."
            )
    return column.mask(column.isin([v for key, v in spellings.items() if key in NOT_AVAILABLE]))


def _groups(reading: Reading, name: str, is_used: NDArray[np.bool_]) -> NDArray[np.intp]:
    column = _names(reading, name, is_used)
    if n_empty := column.isna().sum():
        raise ValueError(
            f"Column {name!r} names no patient in {n_empty:,} row(s). If a name is written only in "
            "a patient's first row, fill it down."
        )
    return column.factorize()[0]


def _strata(reading: Reading, name: str, is_used: NDArray[np.bool_]) -> pd.Series:
    column = _names(reading, name, is_used)
    if not 1 < column.nunique() <= MOST_STRATA:
        raise ValueError(
            f"{option('by')} needs a column with 2 to {MOST_STRATA} different values, and {name!r} "
            f"has {column.nunique():,}. Sort a measurement such as age into bands first."
        )
    if column.count() == column.nunique() < len(column):
        raise ValueError(
            f"Column {name!r} has each value only once, as merged cells do. Fill it down."
        )
    return column
