"""How a message names an option: as the command and Python do, unless a form is asking."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

_own_words: ContextVar[Mapping[str, str] | None] = ContextVar("own_words", default=None)


def option(name: str) -> str:
    return (_own_words.get() or {}).get(name, f"--{name.replace('_', '-')} ({name}= in Python)")


def choice(name: str, value: str) -> str:
    """Name one of an option's values."""
    return (_own_words.get() or {}).get(f"{name}={value}", repr(value))


@contextmanager
def options_called(words: Mapping[str, str]) -> Iterator[None]:
    """Within this, use these words for each "option" and each "option=value"."""
    token = _own_words.set(words)
    try:
        yield
    finally:
        _own_words.reset(token)
