"""What several of this chapter's problems use."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from rocdisc.problems import table

# Classes are numbered from 1, as on the sheet.
_Pair = tuple[int, int]
_PAIRS_OF_FOUR = list(combinations((1, 2, 3, 4), 2))
_MEANING = (
    "The model for classes $i$ and $j$ reports $r_{ij}$, its probability of class $i$ given that "
    "the class is $i$ or $j$, and $r_{ji} = 1 - r_{ij}$."
)


def _array_of(reports: Mapping[_Pair, float | Fraction]) -> NDArray[np.float64]:
    """Return the library's array of pair probabilities, in which class 1 is row 0."""
    n_classes = max(j for _, j in reports)
    r = np.zeros((n_classes, n_classes))
    for (i, j), report in reports.items():
        r[i - 1, j - 1] = report
        r[j - 1, i - 1] = 1 - report
    return r


def _table_of(reports: Mapping[_Pair, object]) -> str:
    return table([f"$r_{{{i}{j}}}$" for i, j in reports], [reports.values()])
