"""A table of counts, whose rows would otherwise pass for one case each."""

from __future__ import annotations

import math
import re

import pandas as pd

from rocdisc._errors import InputError
from rocdisc._files.identifiers import names_an_id, whole_numbers
from rocdisc._files.options import option

_NAMED_LIKE_COUNTS = re.compile(
    r"(n|counts?|freq(uency)?|number)|((n|no\.?|number)[ _]?(of[ _])?)?(cases|patients|subjects)",
    re.IGNORECASE,
)


def ask_about_counts(frame: pd.DataFrame, candidates: list[str]) -> None:
    """Such a table has no IDs, and a row for each combination of what its other columns hold."""
    if any(names_an_id(name) and name != "column 1" for name in frame):
        return
    for name in candidates:
        numbers = whole_numbers(frame[name])
        if numbers is None or numbers.min() < 0 or numbers.max() < 2:
            continue
        others = frame.drop(columns=[name, "column 1"], errors="ignore")
        is_stage = name == "N" and "T" in frame  # of a tumour
        is_named = _NAMED_LIKE_COUNTS.fullmatch(name) and not is_stage
        if (is_named and not others.duplicated().any()) or _is_a_grid(others):
            raise InputError(
                f"Column {name!r} may say how many cases each row stands for. If so, name it with "
                f"{option('counts')}. If every row is one case, name it with {option('as_is')}.",
                option="counts",
            )


def _is_a_grid(table: pd.DataFrame) -> bool:
    if not 1 < table.shape[1] <= 4 or not 4 <= len(table) <= 200 or table.duplicated().any():
        return False
    return len(table) >= 0.8 * math.prod(table.nunique().tolist())
