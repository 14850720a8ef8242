"""A file's bytes, within the limits, and what kind of file they are."""

from __future__ import annotations

import gzip
import io
import os
import zlib
from typing import BinaryIO

from rocdisc._errors import InputError

Source = str | os.PathLike[str] | BinaryIO

MOST_BYTES = 250 * 10**6
_MOST_WORKBOOK_BYTES = 100 * 10**6  # compressed
_PIECE = 2**24
_SIGNATURES = {
    "workbook": (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"),
    "SPSS": (b"$FL2", b"$FL3"),
    "Stata": (b"<stata_dta>", *(bytes([v, order, 1]) for v in range(104, 116) for order in (1, 2))),
    "a PDF": (b"%PDF",),
    "a picture": (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\x00", b"MM\x00*"),
}


def bytes_of(source: Source) -> bytes:
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            size = os.fstat(file.fileno()).st_size
            _refuse_large(size, file.peek(4))
            raw = _read(file, size + 1)
    else:
        raw = _read(source, _PIECE)
    if not raw.startswith(b"\x1f\x8b"):
        return raw
    try:
        return bytes_of(gzip.GzipFile(fileobj=io.BytesIO(raw)))  # type: ignore[arg-type]
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"The compressed file is damaged ({error}); get a fresh copy.") from None


def _read(file: BinaryIO, at_a_time: int) -> bytes:
    """Read in pieces, since asking for the whole limit at once would reserve that much memory."""
    if not (hasattr(file, "read") and isinstance(file.read(0), bytes)):
        raise InputError("Give the path of a file, or a file opened in binary mode.")
    pieces = []
    while piece := file.read(max(at_a_time, _PIECE)):
        pieces.append(piece)
        _refuse_large(sum(map(len, pieces)), pieces[0])
    return b"".join(pieces)


def _refuse_large(size: int, start: bytes) -> None:
    limit = _MOST_WORKBOOK_BYTES if start.startswith(b"PK") else MOST_BYTES
    if size > limit:
        raise InputError(
            f"The file is larger than the limit of {limit // 10**6} MB. Save only the columns "
            "that you need, or load it yourself and pass the DataFrame."
        )


def kind_of(raw: bytes) -> str:
    """Return "workbook", "SPSS", "Stata" or "text", and refuse what is known to be none of them."""
    kind = next((kind for kind, starts in _SIGNATURES.items() if raw.startswith(starts)), "text")
    if kind.startswith("a "):
        raise InputError(
            f"The file is {kind}, and cannot be read as a table. Export the data as CSV or xlsx."
        )
    return kind
