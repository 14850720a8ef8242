"""The book's explorers. Call one as the last line of a notebook cell to show it.

Each is one file on the public API, so its source is a template for an explorer of your own.
"""

from collections.abc import Callable as _Callable
from importlib import import_module as _import_module

from rocdisc import _chapters
from rocdisc.widgets import Explorer as _Explorer

_MODULES = {module.rpartition(".")[2]: module for module in _chapters.modules()}
__all__ = sorted(name for name in _MODULES if not name.startswith(("exercises", "figures")))


def __getattr__(name: str) -> _Callable[[], _Explorer]:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(_import_module(_MODULES[name]), name)


def __dir__() -> list[str]:
    return __all__
