"""Let an editable install work from a folder whose name is not ASCII.

Hatchling writes the folder into a .pth file as UTF-8, but Python 3.11 reads that file in the
locale's encoding, which on Windows is another. A line of ASCII reads the same in all of them.
"""

from __future__ import annotations

from base64 import urlsafe_b64encode
from hashlib import sha256
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def _recorded(content: bytes) -> bytes:
    """Return a file's hash and size, as a wheel's RECORD lists them."""
    return b"%s,%d" % (urlsafe_b64encode(sha256(content).digest()).rstrip(b"="), len(content))


class AsciiPath(BuildHookInterface):
    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        # A plain path is better where it works, since editors and type checkers follow it.
        if version != "editable" or self.root.isascii():
            return
        with ZipFile(artifact_path) as wheel:
            files = {entry: wheel.read(entry) for entry in wheel.infolist()}
        (path_file,) = (entry for entry in files if entry.filename.endswith(".pth"))
        (record,) = (entry for entry in files if entry.filename.endswith("/RECORD"))
        line = f"import sys; sys.path.append({self.root!a})\n".encode()
        files[record] = files[record].replace(_recorded(files[path_file]), _recorded(line))
        files[path_file] = line
        with ZipFile(artifact_path, "w") as wheel:
            for entry, content in files.items():
                wheel.writestr(entry, content, ZIP_DEFLATED)
