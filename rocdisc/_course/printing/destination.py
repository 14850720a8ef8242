"""Replace a PDF only if this command wrote it, and nobody has changed it since.

The file carries its own digest in a comment, so it can be moved, and needs no record beside it.
"""

from __future__ import annotations

import os
from hashlib import sha256
from pathlib import Path

from rocdisc._errors import InputError
from rocdisc._files.writing import check_writable, write_whole

_SEAL = b"%rocdisc-sha256 "
# No offset in a PDF counts past this word, so a line may be put just before it.
_LAST_KEYWORD = b"startxref"


def _sealed(pdf: bytes) -> bytes:
    body, keyword, end = pdf.rpartition(_LAST_KEYWORD)
    return body + _SEAL + sha256(pdf).hexdigest().encode() + b"\n" + keyword + end


def _is_untouched(content: bytes) -> bool:
    body, seal, rest = content.rpartition(_SEAL)
    return bool(seal) and _sealed(body + rest.partition(b"\n")[2]) == content


def check(out: Path) -> None:
    check_writable(out, overwrite=True)
    if out.suffix.lower() != ".pdf":
        raise InputError(f"The book is a PDF, so its name must end in .pdf; got {out}.")
    if out.is_symlink() or (out.exists() and not _is_untouched(out.read_bytes())):
        raise InputError(
            f"{out} was not written by this command, or has been changed since. "
            "Rename it, or choose another name with --out."
        )
    if not os.access(out.parent, os.W_OK):
        raise InputError(f"You may not write in {out.parent}. Choose another place with --out.")


def write(out: Path, pdf: bytes) -> None:
    check(out)  # again, for a reader may have saved their notes while the book was being made
    write_whole(out, _sealed(pdf), overwrite=True)
