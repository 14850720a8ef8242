"""A table as it was read, with what its user must be told or asked."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

import pandas as pd

from rocdisc._errors import InputError
from rocdisc._files.options import option
from rocdisc._files.spelling import as_text
from rocdisc._inputs.arguments import listed


class Fault(InputError):
    """What is wrong with a column, in two wordings.

    The message may quote a cell, for the person who has the file. `reason` never does, since it
    goes into reports, and those are passed on.
    """

    def __init__(
        self, message: str, reason: str | None = None, *, option: str | None = None
    ) -> None:
        super().__init__(message, option=option)
        self.reason = reason or message


@dataclass
class Reading:
    """A table, and what to tell its user. A column's fault or note matters only if it is used."""

    frame: pd.DataFrame
    name: str = "a table in memory"
    notes: list[str] = field(default_factory=list)
    column_notes: dict[str, list[str]] = field(default_factory=dict)
    on_codes: list[str] = field(default_factory=list)
    undecided: dict[str, Fault] = field(default_factory=dict)
    not_numbers: dict[str, Fault] = field(default_factory=dict)
    as_is: list[str] = field(default_factory=list)  # the columns that the user vouches for
    padded: set[str] = field(default_factory=set)  # columns of numbers such as 00417
    mark: str = "."
    other_names: dict[str, str] = field(default_factory=dict)  # such as a survey's questions
    value_labels: dict[str, dict[float, str]] = field(default_factory=dict)  # of SPSS and Stata
    # For columns of numbers: a way back to the cells; and where "<5" and ">9" end.
    spellings: dict[str, Callable[[], pd.Series]] = field(default_factory=dict)
    measured_range: dict[str, tuple[float, float]] = field(default_factory=dict)

    def as_typed(self, name: str) -> pd.Series:
        """Return a column in which 01 is not 1, nor 1.10 the same as 1.1."""
        if name not in self.spellings:
            return self.frame[name]
        texts = self.spellings[name]().rename(name)
        return texts.mask(texts == "")

    def column_named(self, name: Any) -> str:
        columns = list(self.frame.columns)
        wanted = as_text(name).casefold()
        alike = [c for c in columns if as_text(c).casefold() == wanted]
        alike = alike or [c for c, other in self.other_names.items() if other.casefold() == wanted]
        if name in columns or len(alike) == 1:
            return name if name in columns else alike[0]
        if twins := [c for c in self.undecided if c.startswith(f"{name} (column ")]:
            raise self.undecided[twins[0]]
        hint = "".join(f" Did you mean {c!r}?" for c in get_close_matches(str(name), columns, n=1))
        cure = f" If they are wrong, see {option('header')} and {option('separator')}."
        raise InputError(
            f"There is no column {name!r}.{hint} The columns are {listed(columns, 60)}."
            + ("" if hint else cure),
            option=None if hint else "header",
        )

    def columns_named(self, names: Iterable[str]) -> list[str]:
        several = [names] if isinstance(names, str) else names
        return list(dict.fromkeys(map(self.column_named, several)))
