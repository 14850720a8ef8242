"""A page of the site for each file of the library to which a theorem or the reference links."""

from __future__ import annotations

import inspect
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from docutils import nodes
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer
from sphinx.application import Sphinx

from rocdisc._course.source_code import definitions, source_of
from rocdisc._document.addresses import Target

_FROM_A_PAGE = "../code/"


def link_to_source(domain: str, described: dict[str, str]) -> str | None:
    """Return the address of a documented object's code, for sphinx.ext.linkcode."""
    thing: Any = import_module(described["module"] or "rocdisc")
    for part in described["fullname"].split("."):
        is_class = inspect.isclass(thing)
        thing = (
            inspect.getattr_static(thing, part, None) if is_class else getattr(thing, part, None)
        )
    for wrapper in ("fget", "func", "__func__"):  # a property, a cached one, a class method
        thing = getattr(thing, wrapper, thing)
    if not (inspect.isfunction(thing) or inspect.isclass(thing)):
        return None
    file = thing.__module__.replace(".", "/") + ".py"
    return "../" + Target(file, fragment=thing.__qualname__).on_site.seen_from("")


def _body(file: str) -> str:
    lines = highlight(source_of(file), PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
    marked = lines.split("\n")
    for name, line in definitions(file).items():
        marked[line - 1] = f'<span class="definition" id="{name}">{marked[line - 1]}</span>'
    code = "\n".join(marked)
    return f'<h1 class="file-name">{file}</h1><div class="highlight"><pre>{code}</pre></div>'


class CodePages:
    """Notes the files that the written pages link to. Those of an earlier build are still there."""

    def __init__(self) -> None:
        self._files: set[str] = set()

    def note_links(self, app: Sphinx, tree: nodes.document, page: str) -> None:
        for link in tree.findall(nodes.reference):
            if (address := link.get("refuri", "")).startswith(_FROM_A_PAGE):
                self._files.add(address.removeprefix(_FROM_A_PAGE).partition(".html")[0])

    def pages(self, app: Sphinx) -> Iterator[tuple[str, dict[str, str], str]]:
        for stem in sorted(self._files):
            if not Path(app.outdir, f"code/{stem}.html").exists():
                context = {"title": f"{stem}.py", "body": _body(f"{stem}.py")}
                yield f"code/{stem}", context, "page.html"
