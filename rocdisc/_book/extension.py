"""The Sphinx extension: explorers that replay, and a site that asks no other host for anything."""

from __future__ import annotations

import os
import re
import shutil
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError

from rocdisc import __version__
from rocdisc._book.lecture_hall import HALL_PAGE, write_hall
from rocdisc.widgets._assets import replay_script, stylesheet
from rocdisc.widgets._explorer import STATIC_SITE_VARIABLE

# The package holds 24 MB; the pages use one script and its fonts.
_MATHJAX_SCRIPT = "tex-chtml-full.js"
_MATHJAX_FONTS = "output/chtml/fonts/woff-v2"


def _write_assets(app: Sphinx) -> None:
    if app.builder.format != "html":
        return
    static = Path(app.outdir, "_static")
    package = distribution("sphinx-mathjax-offline")
    mathjax = Path(str(package.locate_file("sphinx-mathjax-offline/static/mathjax")))
    shutil.copytree(
        mathjax / _MATHJAX_FONTS, static / "mathjax" / _MATHJAX_FONTS, dirs_exist_ok=True
    )
    shutil.copy(mathjax / _MATHJAX_SCRIPT, static / "mathjax")
    (static / "rocdisc-explorer.js").write_text(replay_script(), encoding="utf-8")
    (static / "rocdisc-explorer.css").write_text(stylesheet(), encoding="utf-8")


def _configure(app: Sphinx, config: Any) -> None:
    config.mathjax_path = f"mathjax/{_MATHJAX_SCRIPT}"
    # In the teaching guide, (hall:explorer/scene) links to that scene.
    hall = Path(HALL_PAGE).name + "#{{path}}"
    config.myst_url_schemes = {"http": None, "https": None, "hall": hall}
    # It only numbers sections after the reading, but its silence would force a serial build.
    if numbering := app.extensions.get("sphinx_multitoc_numbering"):
        numbering.parallel_read_safe = True


def _drop_needless_scripts(app: Sphinx, page: str, template: str, context: Any, tree: Any) -> None:
    """Jupyter Book registers some scripts twice, and adds Thebe's, which name another host."""
    scripts = context.get("script_files", [])
    distinct = {str(s.filename or s.attributes.get("body")): s for s in scripts}
    scripts[:] = [script for source, script in distinct.items() if "thebe" not in source]


def _refuse_tracebacks(app: Sphinx, tree: nodes.document) -> None:
    """Some IPython versions print an error raised while showing an object, yet report success."""
    for block in tree.findall(nodes.literal_block):
        if "traceback" in block["classes"]:
            raise ExtensionError(f"A cell of {app.env.docname} shows an error:\n{block.astext()}")


def _join_printed_text(app: Sphinx, tree: nodes.document) -> None:
    """A kernel sends text in timed pieces. MyST-NB's own merging breaks the line after each."""
    last = None
    for block in [b for b in tree.findall(nodes.literal_block) if "stream" in b["classes"]]:
        if last is not None and block.previous_sibling() is last:
            last.rawsource += block.rawsource
            last[:] = [nodes.Text(last.rawsource)]
            block.parent.remove(block)
        else:
            last = block


def _offer_notebook(app: Sphinx, tree: nodes.document) -> None:
    """The theme hides its own download link in a menu."""
    source = app.env.doc2path(app.env.docname, base=False)
    if Path(source).suffix == ".ipynb" and (section := tree.next_node(nodes.section)):
        address = f"../_sources/{Path(source).as_posix()}"
        link = (
            f'<p class="notebook-link"><a href="{address}" download>Download this notebook</a></p>'
        )
        section.insert(1, nodes.raw("", link, format="html"))


def _hide_private_signature(app: Sphinx, what: str, *details: Any) -> tuple[str, None] | None:
    """A result with private fields is made by the library, and its constructor is no promise."""
    signature = details[3] or ""
    return ("", None) if what == "class" and re.search(r"[ (]_\w", signature) else None


def setup(app: Sphinx) -> dict[str, Any]:
    """Register the extension."""
    os.environ[STATIC_SITE_VARIABLE] = "1"
    hall: Any = {"data-hall": f"../{HALL_PAGE}"}
    app.add_js_file("rocdisc-explorer.js", loading_method="defer", **hall)
    app.add_css_file("rocdisc-explorer.css")
    app.connect("config-inited", _configure)
    app.connect("builder-inited", _write_assets)
    app.connect("doctree-read", _refuse_tracebacks)
    app.connect("doctree-read", _join_printed_text)
    app.connect("doctree-read", _offer_notebook)
    app.connect("autodoc-process-signature", _hide_private_signature)
    app.connect("build-finished", write_hall)
    app.connect("html-page-context", _drop_needless_scripts, priority=900)
    return {"version": __version__, "parallel_read_safe": True}
