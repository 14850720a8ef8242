"""Outcomes of n yes-or-no classifiers, written like "101", and rules on them (chapter 12)."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np


def all_outcomes(n: int) -> list[str]:
    """Return 00, 10, 01, 11 and their like: Y1 comes first, and changes fastest."""
    return ["".join(bits)[::-1] for bits in product("01", repeat=n)]


def as_outcome(pattern: Any, n: int | None = None) -> str:
    """Return "10" for "10", (1, 0) or [True, False]."""
    if isinstance(pattern, str):
        text = str(pattern)
    elif np.ndim(pattern) == 1:
        text = "".join("1" if bit == 1 else "0" if bit == 0 else "?" for bit in pattern)
    else:
        text = ""
    if not text or text.strip("01"):
        raise ValueError(f'An outcome must be made of 0s and 1s, such as "10"; got {pattern!r}.')
    if n is not None and len(text) != n:
        raise ValueError(
            f"Outcomes must all have the same length, one character for each of the {n} "
            f"classifier(s); {text!r} has {len(text)}."
        )
    return text


def read_outcomes(patterns: Any, n: int) -> tuple[list[str], bool]:
    """Return one outcome or several as a list of strings, and whether it was one."""
    if np.ndim(patterns) == 0:
        return [as_outcome(patterns, n)], True
    items = patterns.tolist() if hasattr(patterns, "tolist") else list(np.asarray(patterns, object))
    is_single = bool(items) and np.ndim(items[0]) == 0 and not isinstance(items[0], str)
    return [as_outcome(pattern, n) for pattern in ([items] if is_single else items)], is_single


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class BooleanRule:
    """A rule on the outputs of n classifiers. It prints as a formula.

    Call it on an outcome such as "10" or (1, 0), on a list of them, or on rows of 0s and 1s.

    Attributes
    ----------
    n_classifiers : int
    """

    n_classifiers: int
    # A curve's rules share one ranking, so that their size does not grow with its square.
    _rank: Mapping[str, int]
    _n_ranks_called: float

    def _calls(self, outcome: str) -> bool:
        is_always = self._n_ranks_called == np.inf
        return is_always or self._rank.get(outcome, np.inf) < self._n_ranks_called

    def __call__(self, outcomes: Any) -> Any:
        """Return True for each outcome that the rule calls positive."""
        keys, is_single = read_outcomes(outcomes, self.n_classifiers)
        return self._calls(keys[0]) if is_single else np.array([*map(self._calls, keys)], bool)

    def formula(self) -> str:
        """Return a short Boolean formula, or with more than six classifiers a list of outcomes."""
        from rocdisc._formulas import formula_of

        if self._n_ranks_called == np.inf:
            return "always"
        return formula_of([*filter(self._calls, self._rank)], self.n_classifiers)

    def __repr__(self) -> str:
        return self.formula()
