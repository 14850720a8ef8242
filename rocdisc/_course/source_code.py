"""The library's files as a reader meets them: at the line where a name is defined."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import cache

from rocdisc._course.location import PACKAGE


def source_of(file: str) -> str:
    """Return the text of a file such as "rocdisc/_theory/areas/area.py"."""
    return (PACKAGE.parent / file).read_text(encoding="utf-8")


def _defined_in(parent: ast.Module | ast.ClassDef) -> Iterator[tuple[str, int]]:
    for node in parent.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name, node.lineno
        if isinstance(node, ast.ClassDef):
            yield from ((f"{node.name}.{name}", line) for name, line in _defined_in(node))


@cache
def definitions(file: str) -> dict[str, int]:
    """Return the line, counted from 1, of each function, class and `Class.method`."""
    return dict(_defined_in(ast.parse(source_of(file))))
