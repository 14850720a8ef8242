"""The book's still figures. Call one as the last line of a notebook cell to show it.

Each returns a `rocdisc.widgets.Drawing`, and its code lies in its chapter's folder.
"""

import re as _re
from collections.abc import Callable as _Callable
from importlib import import_module as _import_module
from importlib.resources import files as _files

from rocdisc import _chapters
from rocdisc.widgets import Drawing as _Drawing


def _names_in(module: str) -> list[str]:
    """Read the names from the text, so that a chapter loads, and depends on, only its own."""
    *_, folder, stem = module.split(".")
    text = (_files(_chapters) / folder / f"{stem}.py").read_text(encoding="utf-8")
    return _re.findall(r"^def ([a-z]\w*)", text, _re.MULTILINE)


_MODULES = {
    name: module
    for module in _chapters.modules()
    if module.rpartition(".")[2].startswith("figures")
    for name in _names_in(module)
}
__all__ = sorted(_MODULES)


def __getattr__(name: str) -> _Callable[..., _Drawing]:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(_import_module(_MODULES[name]), name)


def __dir__() -> list[str]:
    return __all__
