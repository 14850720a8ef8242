"""Put a problem's numbers into words."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from numbers import Real

from rocdisc._errors import InputError

_LARGEST_DENOMINATOR = 100_000


def _written(value: object) -> str:
    return f"{float(value):.10g}".replace("-", "−") if isinstance(value, Real) else str(value)


def listed(values: Iterable[object]) -> str:
    """Write values as a list in a sentence.

    Parameters
    ----------
    values : iterable
        Numbers or words.

    Returns
    -------
    str
        With "and" before the last.

    Examples
    --------
    >>> listed([-1, 0.1 + 0.2, 4.0])
    '−1, 0.3 and 4'
    """
    words = [_written(value) for value in values]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def fraction(value: float) -> str:
    """Write a ratio of whole numbers in its lowest terms, as a student would reach it by hand.

    Parameters
    ----------
    value : float
        A ratio with a denominator of at most 100,000.

    Returns
    -------
    str
        It suits both a sentence and a formula.

    Examples
    --------
    >>> fraction(6.5 / 9), fraction(2.0)
    ('13/18', '2')
    """
    ratio = Fraction(float(value)).limit_denominator(_LARGEST_DENOMINATOR)
    if abs(ratio - float(value)) > 1e-13 * max(1, abs(value)):
        raise InputError(f"{value} is no simple fraction. Write it with decimals.")
    return str(ratio)


def table(header: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    """Write a table in Markdown, with a blank line on each side.

    Parameters
    ----------
    header : iterable
        The columns' names.
    rows : iterable of iterables
        Numbers or words, one for each column.

    Returns
    -------
    str
        To go in a problem's text or working.

    Examples
    --------
    >>> print(table(["rating", 1, 2], [["ill", 3, 9]]).strip())
    | rating | 1 | 2 |
    | --- | --- | --- |
    | ill | 3 | 9 |
    """
    names, *body = ([_written(v).replace("|", r"\|") for v in row] for row in [header, *rows])
    if any(len(row) != len(names) for row in body):
        raise InputError(f"Each row needs {len(names)} entries, one for each of {names}.")
    lines = [f"| {' | '.join(row)} |" for row in [names, ["---"] * len(names), *body]]
    return "\n\n" + "\n".join(lines) + "\n\n"
