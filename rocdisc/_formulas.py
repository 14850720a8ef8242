"""Write a set of outcomes as a short Boolean formula."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from sympy import And, Not, Or, Symbol
from sympy.logic import POSform, SOPform

from rocdisc._maths.boolean_rule import all_outcomes

_MOST_CLASSIFIERS = 6
_OUTCOMES_SHOWN = 8


def formula_of(called: Sequence[str], n: int) -> str:
    """Return the shortest of the forms that we know. As in Python, `not` binds tightest."""
    if len(called) in (0, 2**n):
        return "always" if called else "never"
    if n > _MOST_CLASSIFIERS:
        rest = len(called) - _OUTCOMES_SHOWN
        return f"one of {', '.join(called[:_OUTCOMES_SHOWN])}" + f" and {rest:,} more" * (rest > 0)
    symbols = [Symbol(f"Y{k}") for k in range(1, n + 1)]
    rows = [[int(bit) for bit in outcome] for outcome in called]
    forms = [SOPform(symbols, rows), POSform(symbols, rows)]
    used = [k for k, symbol in enumerate(symbols) if symbol in forms[0].free_symbols]
    return _by_count(set(called), used, n) or min(map(_words, forms), key=len)


def _by_count(called: set[str], used: list[int], n: int) -> str | None:
    """Name a parity or a vote, which `and` and `or` can say only at length."""
    counts = {y: sum(y[k] == "1" for k in used) for y in all_outcomes(n)}
    names, accepted = [f"Y{k + 1}" for k in used], sorted({counts[y] for y in called})
    if len(used) < 2 or called != {y for y, count in counts.items() if count in accepted}:
        return None
    possible = list(range(len(used) + 1))
    if accepted == possible[1::2]:
        return " xor ".join(names)
    if accepted == possible[::2]:
        return f"not ({' xor '.join(names)})"
    if accepted == possible[accepted[0] :] and 1 < accepted[0] < len(used):
        return f"at least {accepted[0]} of {', '.join(names)}"
    return None


def _words(expression: Any, is_inner: bool = False) -> str:
    if isinstance(expression, Not):
        return f"not {expression.args[0]}"
    if not isinstance(expression, And | Or):
        return str(expression)
    parts = sorted((_words(part, True) for part in expression.args), key=_reading_order)
    text = (" and " if isinstance(expression, And) else " or ").join(parts)
    return f"({text})" if is_inner else text


def _reading_order(part: str) -> tuple[bool, list[str], str]:
    return part.startswith("("), [character for character in part if character.isdigit()], part
