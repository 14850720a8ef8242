"""The user's codes, in a table that needs no reading."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping

import numpy as np
import pandas as pd

from rocdisc._files.cells import Cells
from rocdisc._files.columns import understood
from rocdisc._files.declared import Declared, Given
from rocdisc._files.numbers import Conventions, without_codes
from rocdisc._files.result import Reading


def fill_from_frame(reading: Reading, codes: Mapping[str, Given]) -> None:
    """Replace the codes in `reading.frame`, and leave alone each column that has none."""
    declared = Declared(codes, list(reading.frame))
    for name, column in list(reading.frame.items()):
        if not (meanings := declared.of(name)):
            continue
        if column.dtype.kind in "iuf":
            numbers = column.to_numpy(dtype=float, na_value=np.nan)
            values, found = without_codes(numbers, meanings, ".")
        elif isinstance(column.dtype, pd.CategoricalDtype):
            gone = [c for c in column.cat.categories if math.isnan(meanings.get(str(c), 0))]
            found = Counter({str(level): int((column == level).sum()) for level in gone})
            values = column.cat.remove_categories(gone)
        else:
            cells = Cells(name, column.astype(object).mask(column.isna(), ""), 1, meanings)
            if not (cells.declared.total() or any(map(np.any, cells.beyond.values()))):
                continue
            values = understood(cells, Conventions(None, set(), None, "raise"), reading)
            found = cells.declared
        declared.record(name, found)
        if found.total():
            reading.frame[name] = values
    reading.on_codes = declared.notes()
