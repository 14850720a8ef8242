"""SPSS and Stata keep a date as a number. One that no calendar reaches is read as missing."""

from __future__ import annotations

import re

import numpy as np
import pandas as pd

_FURTHEST = 3 * 10**11  # seconds, or about ten thousand years
_DAY = 86_400
_SPSS_DATE = re.compile("[AEJS]?DATE|YMDHMS|MOYR|QYR|WKYR")
_SPSS_TIME = re.compile("[DM]?TIME")
_STATA_DATE = re.compile("%-?(?:t([cCdwmqhy])|d)")
_PER_YEAR = {"w": 52, "m": 12, "q": 4, "h": 2, "y": 1}


def _durations(seconds: pd.Series) -> pd.Series:
    within = seconds.where(seconds.abs() < _FURTHEST).to_numpy(dtype=float)
    return pd.Series((1000 * within).round().astype("timedelta64[ms]"))


def from_spss(values: pd.Series, form: str) -> pd.Series:
    """Return dates or times if the column's format says so, and otherwise the column itself."""
    if _SPSS_DATE.match(form):
        return _durations(values) + np.datetime64("1582-10-14", "ms")
    return _durations(values) if _SPSS_TIME.match(form) else values


def from_stata(values: pd.Series, form: str) -> pd.Series:
    """The same. Stata counts milliseconds, days or parts of a year from 1960, and years from 0."""
    if not (found := _STATA_DATE.match(form)) or values.dtype.kind not in "if":
        return values
    unit, counts = (found[1] or "d").lower(), values.astype(float)
    if unit in "cd":
        seconds = counts / 1000 if unit == "c" else counts * _DAY
        return _durations(seconds) + np.datetime64("1960-01-01", "ms")
    counts = counts - 1960 if unit == "y" else counts
    years, parts = np.divmod(counts.where(counts.abs() < 8000 * _PER_YEAR[unit]), _PER_YEAR[unit])
    months = 12 * years + (0 if unit == "w" else parts * 12 // _PER_YEAR[unit])
    starts = np.datetime64("1960-01") + months.to_numpy().astype("timedelta64[M]")
    dates = pd.Series(starts.astype("datetime64[ms]"))
    return dates + _durations(parts * 7 * _DAY) if unit == "w" else dates
