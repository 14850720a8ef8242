"""Write a file completely or not at all."""

from __future__ import annotations

import os
import secrets
import shutil
from pathlib import Path


def check_writable(path: Path, overwrite: bool) -> None:
    """Refuse a destination before any work is spent on its contents."""
    if not path.parent.is_dir():
        raise ValueError(f"The folder {path.parent} does not exist; make it, or choose another.")
    if path.exists() and not path.is_file():
        raise ValueError(f"{path} is not a file; give a file's name.")
    if path.exists() and not overwrite:
        raise ValueError(f"{path} exists. Choose another name, or pass overwrite=True.")


def write_whole(path: str | os.PathLike[str], content: str | bytes, *, overwrite: bool) -> Path:
    check_writable(path := Path(path), overwrite)
    draft = path.with_name(f".rocdisc-{secrets.token_hex(4)}.tmp")
    try:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        if path.exists():  # a private report stays private
            shutil.copymode(path, draft)
        return draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
