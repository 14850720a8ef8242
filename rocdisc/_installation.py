"""Commands for a user to paste. The package is on no index, so none may ask for it by name."""

from __future__ import annotations

import re
import shlex
import sys
from importlib.metadata import requires


def quoted(word: str) -> str:
    """Return a word for this system's shell. Only double quotes suit both cmd and PowerShell."""
    if sys.platform != "win32":
        return shlex.quote(word)
    return word if re.fullmatch(r"[\w.:/\\-]+", word) else f'"{word}"'


def install_command(extra: str) -> str:
    """Return a pip command for the extra's own requirements, which works wherever we came from."""
    wanted = []
    for requirement in requires("rocdisc") or []:
        package, _, marker = requirement.partition(";")
        if marker.replace('"', "'").strip() == f"extra == '{extra}'":
            wanted.append(f'"{package.strip()}"')
    return f"pip install {' '.join(wanted)}"
