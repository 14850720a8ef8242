"""Where the course's sources are, and whether the tools that they need are installed."""

from __future__ import annotations

from importlib.util import find_spec
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the sources inside the package. In a checkout they lie beside it.
IN_CHECKOUT = not (_PACKAGE / "_course").is_dir()
COURSE = _PACKAGE.parent if IN_CHECKOUT else _PACKAGE / "_course"


def require(command: str, module: str) -> None:
    if find_spec(module) is None:
        source = '-e ".[course]"' if IN_CHECKOUT else '"rocdisc[course]"'
        raise ValueError(f"`rocdisc {command}` needs the course extra. Run: pip install {source}")
