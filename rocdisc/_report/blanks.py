"""Empty cells that mean "as above": merged cells saved as text, or a class written only once."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from rocdisc._errors import InputError
from rocdisc._files.identifiers import names_an_id
from rocdisc._files.options import option
from rocdisc._files.result import Reading
from rocdisc._report.patients import column_of_patients


def filled_in(reading: Reading, names: Sequence[str], groups: str | None) -> Reading:
    """Give each empty cell the value above it; with `groups`, that of the same patient."""
    if not names:
        return reading
    frame, spellings, notes = reading.frame.copy(), dict(reading.spellings), list(reading.notes)
    filled = replace(reading, frame=frame, spellings=spellings, notes=notes)

    def fill(column: pd.Series) -> pd.Series:
        if groups in (None, column.name):
            return column.ffill()
        patients = filled.as_typed(str(groups))
        return column.fillna(column.groupby(patients).ffill().groupby(patients).bfill())

    for name in sorted(names, key=lambda name: name != groups):
        n_empty = frame[name].isna().sum()
        if name in spellings:
            spellings[name] = fill(reading.as_typed(name)).copy
        frame[name] = fill(frame[name])
        source = "the row above" if groups in (None, name) else "the same patient's rows"
        n_filled = n_empty - frame[name].isna().sum()
        notes.append(f"{n_filled:,} empty cell(s) of column {name!r} were filled from {source}.")
    return filled


def ask_about_blank_classes(
    reading: Reading, label: str, markers: Sequence[str] | None, groups: str | None
) -> None:
    """A row with no class is dropped. Stop if its class seems to be written in another row."""
    frame = reading.frame
    is_blank = frame[label].isna().to_numpy()
    if markers is None:
        markers = [n for n in frame if frame[n].dtype.kind in "iuf" and not names_an_id(n)]
    lost = [name for name in markers if frame[name][is_blank].count() > 1]
    if not lost or is_blank.all():
        return
    others = [name for name in frame if name != label]
    patients = groups or column_of_patients(reading, others, frame[label], np.ones_like(is_blank))
    is_once_each = patients is not None and _is_once_for_each(frame[label], frame[patients])
    if not (is_once_each or _tops_blocks(frame, label, is_blank)):
        return
    apart = [name for name in lost if not frame[name][~is_blank].count()]
    apart.sort(key=lambda name: -frame[name].nunique())  # a result, rather than a form's number
    cause = (
        f"is never on the same row as a value of {apart[0]!r}, as in an export with a row for each "
        "form or visit, such as REDCap's"
        if apart
        else f"is empty in {is_blank.sum():,} of {len(frame):,} rows, as if each class were "
        "written only at the top of a block, or in merged cells"
    )
    within = f", and {patients!r} with {option('groups')}" if patients and not groups else ""
    raise InputError(
        f"The class in column {label!r} {cause}. If it also holds for the empty cells, name "
        f"{label!r} with {option('fill')}{within}. If those rows have no class, name it with "
        f"{option('as_is')}.",
        option="fill",
    )


def _is_once_for_each(labels: pd.Series, patients: pd.Series) -> bool:
    found = labels.groupby(patients, observed=True).agg(["count", "size"]).query("size > 1")
    return len(found) > 1 and found["count"].max() == 1 and found["count"].mean() > 0.5


def _tops_blocks(frame: pd.DataFrame, label: str, is_blank: np.ndarray) -> bool:
    if is_blank[0]:
        return False
    if frame[label].nunique() == frame[label].count():
        return True
    if (np.diff(is_blank.astype(int)) >= 0).all():  # the last patients still await their diagnosis
        return False
    first = frame.columns[0]
    goes_with_first = first != label and (frame[first].isna() == is_blank).all()
    return goes_with_first or 2 * is_blank.sum() >= len(frame) - 1
