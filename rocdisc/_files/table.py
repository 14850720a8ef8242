"""The public way to read a file, which refuses whatever is ambiguous."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

import pandas as pd

from rocdisc._errors import InputError
from rocdisc._files.declared import Given
from rocdisc._files.reading import read
from rocdisc._files.source import Source
from rocdisc._files.special_codes import question_on_codes


def read_table(
    source: Source,
    *,
    sheet: str | None = None,
    header: int | None = None,
    separator: str | None = None,
    decimal: Literal[".", ","] | None = None,
    encoding: str | None = None,
    censored: Literal["raise", "limit", "missing"] = "raise",
    hidden: Literal["raise", "omit", "include"] = "raise",
    summaries: Literal["raise", "omit", "include"] = "raise",
    missing: Given = (),
    below: Given = (),
    above: Given = (),
    as_is: Sequence[str] = (),
) -> pd.DataFrame:
    """Read a table as people save it, up to 250 MB (100 MB for a workbook).

    It reads CSV and TSV, also gzipped, workbooks, and the files of SPSS and Stata. A title above
    the header, units beneath it, empty rows and columns, and spaces around cells are passed over.
    In a column of numbers, NA and its like are missing. A column that holds any other word stays
    text. In a column of two classes, spellings such as "Yes" and "YES" are merged.

    Parameters
    ----------
    source : path or binary file
        The file. Its contents tell its kind, and its name does not.
    sheet : str, optional
        Needed if a workbook has several sheets with content.
    header : int, optional
        The row of column names, counting from 1, should it not be found.
    separator, encoding : str, optional
        By default they are detected. A code page is a guess, so check any accented letters.
    decimal : {".", ","}, optional
        Needed only if no value in the file shows whether "1,234" is a thousand or about one.
    censored : {"raise", "limit", "missing"}
        What to do with a value such as "<0.5": refuse it, rank it just past 0.5, or leave it out.
    hidden : {"raise", "omit", "include"}
        What to do with the rows that a workbook hides or filters out.
    summaries : {"raise", "omit", "include"}
        What to do with rows that look like totals or means.
    missing : collection of str, or mapping
        Further cells that stand for a missing value. "-999" applies to every column, and
        "age=99" or ``{"age": 99}`` to one.
    below, above : collection of str, or mapping
        Likewise, cells such as "ND" that rank below or above every value. They become infinite.
    as_is : sequence of str
        Columns to take as they stand, such as one in which 999 is a true value.

    Returns
    -------
    DataFrame
        A column for each of the file's, with numbers as numbers.

    Examples
    --------
    >>> from io import BytesIO
    >>> read_table(BytesIO(b"y;x\\n0;1,5\\n0;9,5\\n1;10,5\\n")).x.tolist()
    [1.5, 9.5, 10.5]
    """
    reading = read(
        source,
        sheet=sheet,
        header=header,
        separator=separator,
        decimal=decimal,
        encoding=encoding,
        censored=censored,
        hidden=hidden,
        summaries=summaries,
        missing=missing,
        below=below,
        above=above,
        as_is=as_is,
    )
    if reading.undecided:
        raise next(iter(reading.undecided.values()))
    for _, column in reading.frame.items():
        # A code among labels keeps its label, and they then have no order that could mislead.
        if column.dtype.kind in "if" and (question := question_on_codes(reading, column)):
            raise InputError(question, option="missing")
    return reading.frame
