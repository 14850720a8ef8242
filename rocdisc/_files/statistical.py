"""The files of SPSS and Stata, which say for themselves what is missing and what a code means."""

from __future__ import annotations

import io
import struct
from collections import Counter
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from typing import Any

import numpy as np
import pandas as pd

from rocdisc._errors import InputError
from rocdisc._files.cells import Column
from rocdisc._files.columns import as_column, fill
from rocdisc._files.dates import from_spss, from_stata
from rocdisc._files.declared import Declared, Given, Meanings
from rocdisc._files.result import Reading
from rocdisc._files.special_codes import labelled_codes
from rocdisc._files.spelling import as_text, typed_number
from rocdisc._installation import install_command

Labels = dict[Any, str]  # by code


def fill_from_program(
    reading: Reading,
    raw: bytes,
    program: str,
    codes: Mapping[str, Given],
    decimal: str | None,
    censored: str,
    as_is: Sequence[str],
) -> None:
    """A column whose every code has a label holds those labels, in the order of the codes."""
    frame, all_labels = _spss(raw) if program == "SPSS" else _stata(raw)
    declared = Declared(codes, list(frame))
    columns: dict[str, Column] = {}
    for name, values in frame.items():
        labels = {code: as_text(label) for code, label in all_labels.get(name, {}).items()}
        labels = {code: label for code, label in labels.items() if label}
        if values.dtype == np.float32:  # as typed: 0.3, and not 0.30000001
            values = pd.Series(values.to_numpy().astype(str).astype(float))
        if values.dtype.kind in "if":
            columns[name], found = _without_labels_declared(values, labels, declared.of(name))
            declared.record(name, found)
            reading.value_labels[name] = _told_apart({float(c): labels[c] for c in labels})
        elif values.dtype.kind in "mM":
            columns[name] = values
        else:  # text, in which numbers are often kept
            texts = values.astype(object).fillna("")
            if not all(typed_number(as_text(code)) is not None for code in labels):
                texts = texts.replace(_told_apart(labels))
            elif labels:
                numbered = {typed_number(as_text(code)): label for code, label in labels.items()}
                reading.value_labels[name] = _told_apart(numbered)
            columns[name] = as_column(name, texts, 1, declared.of(name), censored, reading)
    none_empty = np.zeros(len(frame), dtype=bool)
    fill(
        reading,
        columns,
        none_empty,
        declared,
        decimal=decimal,
        proven=set(),
        separator=None,
        censored=censored,
    )
    reading.as_is = reading.columns_named(as_is)
    for name, labels in reading.value_labels.items():
        reading.frame[name] = _labelled(reading.frame[name], labels, name in reading.as_is)
        if labels:
            reading.spellings.pop(name, None)
    reading.notes = [f"Read as a file of {program}, with its own labels and missing codes."]


def _without_labels_declared(
    values: pd.Series, labels: Labels, meanings: Meanings
) -> tuple[pd.Series, Counter[str]]:
    """The user may declare a code by its label, as in "not measured"."""
    found: Counter[str] = Counter()
    for word, meaning in meanings.items():
        is_code = values.isin([code for code, label in labels.items() if label == word])
        found[word] = int(is_code.sum())
        values = values.mask(is_code, meaning) if found[word] else values
    return values, found


def _told_apart(labels: Labels) -> Labels:
    """Two codes that share a label are still two values."""
    uses = Counter(labels.values())
    return {
        c: label if uses[label] == 1 else f"{label} ({as_text(c)})" for c, label in labels.items()
    }


def _labelled(values: pd.Series, labels: Labels, is_vouched_for: bool) -> pd.Series:
    if not labels or values.dtype.kind not in "if":
        return values
    codes = sorted(values.dropna().unique().tolist())
    if not codes or not all(code in labels for code in codes):
        return values
    # "Don't know" has no place on a scale, so with it the levels have no order.
    is_scale = is_vouched_for or not labelled_codes(values.to_numpy(dtype=float), labels)
    levels = pd.CategoricalDtype([labels[code] for code in codes], ordered=is_scale)
    return values.map(labels).astype(levels)


def _spss(raw: bytes) -> tuple[pd.DataFrame, dict[str, Labels]]:
    if find_spec("pyreadstat") is None:
        raise InputError(f"This is an SPSS file. To read it, run: {install_command('spss')}")
    import pyreadstat

    try:
        frame, about = pyreadstat.read_sav(io.BytesIO(raw), disable_datetime_conversion=True)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError) as error:
        raise _damaged("SPSS", error) from None
    for name, form in about.original_variable_types.items():
        frame[name] = from_spss(frame[name], form or "")
    return frame, about.variable_value_labels


def _stata(raw: bytes) -> tuple[pd.DataFrame, dict[str, Labels]]:
    # pandas would refuse the whole file for one label that is used twice, or for one far date.
    try:
        with pd.read_stata(io.BytesIO(raw), iterator=True) as reader:
            frame = reader.read(convert_dates=False, convert_categoricals=False)
            sets = reader.value_labels()
            # It has no public way to a column's format, or to the name of its set of labels.
            about = list(zip(frame, reader._fmtlist, reader._lbllist, strict=True))
    except (ValueError, struct.error) as error:
        raise _damaged("Stata", error) from None
    for name, form, _ in about:
        frame[name] = from_stata(frame[name], form)
    return frame, {name: sets[labels] for name, _, labels in about if labels in sets}


def _damaged(program: str, error: Exception) -> InputError:
    return InputError(f"The {program} file cannot be read ({error}). Export it as CSV.")
