"""Pick the classes and the markers out of a table, as the user named them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any

import numpy as np
import pandas as pd

from rocdisc._files.missing import assignment
from rocdisc._files.reading import Reading
from rocdisc._files.spelling import option
from rocdisc._inputs.arguments import listed
from rocdisc._inputs.samples import Direction
from rocdisc._inputs.weights import are_counts
from rocdisc._report.classes import Classes, choose_classes
from rocdisc._report.fixed_cutoffs import SIGN, FixedCutoff, fixed_cutoff
from rocdisc._report.markers import marker, why_not_offered
from rocdisc._report.sampling import Sampling, sampling_of

MOST_MARKERS = 100
# For some columns, a value each: {"tau": 6}, or as typed, ["tau=6"].
PerColumn = Mapping[str, Any] | Sequence[str]


@dataclass(frozen=True, kw_only=True)
class Plan:
    """What the user asked for. `report` explains each field."""

    label: str
    positive: Any = None
    negative: Any = None
    markers: Sequence[str] | None = None
    lower: Sequence[str] = ()
    order: PerColumn = ()
    cutoff: PerColumn = ()
    prevalence: float | None = None
    weights: str | None = None
    groups: str | None = None
    by: str | None = None


@dataclass(frozen=True)
class Study:
    """The rows of the two classes."""

    label: str
    classes: Classes
    markers: dict[str, pd.Series]
    directions: dict[str, Direction]
    fixed_cutoffs: dict[str, FixedCutoff]
    left_out: dict[str, str]
    sampling: Sampling
    sampling_columns: dict[str, str]

    @property
    def is_positive(self) -> np.ndarray:
        return self.classes.is_positive[self.classes.is_used]

    def class_sizes(self, rows: Any = True) -> tuple[int, int]:
        """Return N0 and N1 among some rows, counted with their weights."""
        total = self.sampling.total
        return total(rows & ~self.is_positive), total(rows & self.is_positive)

    def n_rows(self, rows: np.ndarray) -> int:
        """Count rows, and a row with a count as that many."""
        return self.sampling.total(rows) if are_counts(self.sampling.weights) else int(rows.sum())


def choose(reading: Reading, plan: Plan) -> Study:
    frame = reading.frame
    label = _column_named(plan.label, reading)
    classes = choose_classes(frame[label], plan.positive, plan.negative)
    sampling_columns = _sampling_columns(plan, reading, label)
    sampling = sampling_of(reading, sampling_columns, classes.is_used)
    if sampling.weights is not None and not sampling.weights.all():
        classes = _without_weightless_rows(classes, sampling.weights, sampling_columns["weights"])
        sampling = sampling_of(reading, sampling_columns, classes.is_used)
    orders = {
        name: levels.split(",") if isinstance(levels, str) else levels
        for name, levels in _per_column(plan.order, "order", reading).items()
    }
    if plan.markers is None:
        markers, left_out = _all_usable(
            reading, [label, *sampling_columns.values()], classes, orders
        )
    else:
        names = _columns_named(plan.markers, reading)
        markers = {name: _usable(reading, name, classes, orders) for name in names}
        left_out = {}
    for setting, name in sampling_columns.items():
        if name in markers:
            raise ValueError(f"{name!r} is named in {option(setting)}, so it cannot be a marker.")
    if not 0 < len(markers) <= MOST_MARKERS or label in markers:
        reasons = " ".join(list(left_out.values())[:5]) if not markers else ""
        raise ValueError(
            f"A report needs 1 to {MOST_MARKERS} markers, apart from the label; there are "
            f"{len(markers.keys() - {label})}. "
            + (reasons or f"Name them with {option('markers')}, from {listed(list(frame), 60)}.")
        )
    lower = _columns_named(plan.lower, reading)
    cutoffs = _per_column(plan.cutoff, "cutoff", reading)
    for setting, named in [("lower", lower), ("order", orders), ("cutoff", cutoffs)]:
        if stray := [name for name in named if name not in markers]:
            raise ValueError(
                f"{stray[0]!r} is named in {option(setting)}, but is not among the markers. "
                f"{left_out.get(stray[0], '')}".strip()
            )
    directions: dict[str, Direction] = {m: "lower" if m in lower else "higher" for m in markers}
    return Study(
        label=label,
        classes=classes,
        markers=markers,
        directions=directions,
        fixed_cutoffs={
            name: fixed_cutoff(reading, markers[name], given, directions[name])
            for name, given in cutoffs.items()
        },
        left_out=left_out,
        sampling=sampling,
        sampling_columns=sampling_columns,
    )


def _sampling_columns(plan: Plan, reading: Reading, label: str) -> dict[str, str]:
    given = {"weights": plan.weights, "groups": plan.groups, "by": plan.by}
    found = {}
    for setting, name in given.items():
        if name is None:
            continue
        if np.ndim(name):
            raise ValueError(f"{option(setting)} takes the name of one column, not its values.")
        found[setting] = _column_named(name, reading)
        if found[setting] == label:
            raise ValueError(f"{label!r} holds the classes; give {option(setting)} another column.")
    return found


def _without_weightless_rows(classes: Classes, weights: np.ndarray, name: str) -> Classes:
    is_used = classes.is_used.copy()
    is_used[classes.is_used] = weights > 0
    if len(np.unique(classes.is_positive[is_used])) < 2:
        raise ValueError(f"Column {name!r} is 0 in every row of a class, so that class is empty.")
    return replace(classes, is_used=is_used)


def _all_usable(
    reading: Reading, taken: list[str], classes: Classes, orders: dict[str, Any]
) -> tuple[dict[str, pd.Series], dict[str, str]]:
    """Return the columns that can be markers, and for each of the others the reason."""
    markers, left_out = {}, {}
    for name in reading.frame.columns.drop(taken):
        if name in orders:
            markers[name] = _usable(reading, name, classes, orders)
        elif reason := why_not_offered(reading, name):
            left_out[name] = reason
        else:
            try:
                markers[name] = _usable(reading, name, classes, orders)
            except ValueError as error:
                left_out[name] = str(error)
    return markers, left_out


def _usable(reading: Reading, name: str, classes: Classes, orders: dict[str, Any]) -> pd.Series:
    values = marker(reading, name, orders.get(name))[classes.is_used]
    is_positive = classes.is_positive[classes.is_used]
    for side, rows in [(classes.positive, is_positive), (classes.negative, ~is_positive)]:
        if values[rows].isna().all():
            raise ValueError(f"Column {name!r} has no value in class {side!r}.")
    return values.reset_index(drop=True)


def _column_named(name: Any, reading: Reading) -> str:
    columns = list(reading.frame.columns)
    alike = [c for c in columns if c.casefold() == str(name).strip().casefold()]
    if name in columns or len(alike) == 1:
        return name if name in columns else alike[0]
    if twins := [c for c in reading.undecided if c.startswith(f"{name} (column ")]:
        raise ValueError(reading.undecided[twins[0]])
    hint = "".join(f" Did you mean {c!r}?" for c in get_close_matches(str(name), columns, n=1))
    cure = "" if hint else f" If they are wrong, see {option('header')} and {option('separator')}."
    raise ValueError(
        f"There is no column {name!r}.{hint} The columns are {listed(columns, 60)}.{cure}"
    )


def _columns_named(names: Sequence[str], reading: Reading) -> list[str]:
    several = [names] if isinstance(names, str) else names
    return list(dict.fromkeys(_column_named(name, reading) for name in several))


def _per_column(given: PerColumn, setting: str, reading: Reading) -> dict[str, Any]:
    if isinstance(given, Mapping):
        return {_column_named(name, reading): value for name, value in given.items()}
    found = {}
    for text in [given] if isinstance(given, str) else given:
        name, value = assignment(text, list(reading.frame), SIGN if setting == "cutoff" else None)
        if name is None or name in found:
            raise ValueError(
                f"{option(setting)} takes a column, an equals sign and a value, once for each "
                f"column; got {text!r}. The columns are {listed(list(reading.frame), 60)}."
            )
        found[name] = value
    return found
