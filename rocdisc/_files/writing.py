"""Write a file completely or not at all."""

from __future__ import annotations

import os
import secrets
import shutil
import stat
from contextlib import suppress
from pathlib import Path

from rocdisc._errors import InputError

DRAFTS = ".rocdisc-*.tmp"


def check_writable(path: Path, overwrite: bool) -> None:
    """Refuse a destination before any work is spent on its contents."""
    if not path.parent.is_dir():
        raise InputError(f"The folder {path.parent} does not exist; make it, or choose another.")
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a file; give a file's name.")
    if path.exists() and not overwrite:
        raise InputError(f"{path} exists. Choose another name, or pass overwrite=True.")
    # Replacing a file needs no leave to write to it, so its protection must be asked after.
    if path.exists() and not path.stat().st_mode & stat.S_IWUSR:
        raise InputError(f"{path} is read-only. Choose another name, or make it writable.")


def check_page_name(path: Path) -> None:
    """Refuse a name that promises something else, or that may be that of somebody's data."""
    suffix = path.suffix.lower()
    if suffix not in (".html", ".htm") and (suffix or (path.is_file() and not _is_page(path))):
        raise InputError(
            f"The report is an HTML page, so its name must end in .html; got {path}. "
            "For a PDF, print the page. Its tables and figure can be saved from it."
        )


def _is_page(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(15) == b"<!doctype html>"


def write_whole(path: str | os.PathLike[str], content: str | bytes, *, overwrite: bool) -> Path:
    check_writable(path := Path(path), overwrite)
    draft = path.with_name(DRAFTS.replace("*", secrets.token_hex(4)))
    try:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        if path.exists():  # a private report stays private
            shutil.copymode(path, draft)
        return draft.replace(path)
    except OSError as error:  # it names the draft, or nothing
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()
