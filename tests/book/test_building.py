"""The build and the refresh, on a book of one cell."""

import shutil

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbclient.exceptions import CellExecutionError
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from rocdisc._book.refresh import refresh
from rocdisc._book.site import build_site
from support import ROOT

EXPLORER = """
from rocdisc import widgets as w

def inverse(k):
    return w.Readout("1/k", f"{{1 / k:.2f}}")

w.Explorer("Inverse", controls=[w.Slider("k", "K", [0, 1, 2], start={})], panels=[w.Card(inverse)])
"""


def write_notebook(path, source):
    cells = [new_markdown_cell("# Chapter"), new_code_cell(source)]
    kernel = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)
    return path


def build_book(folder, source):
    shutil.copy(ROOT / "_config.yml", folder)
    shutil.copytree(ROOT / "book" / "_static", folder / "book" / "_static")
    (folder / "_toc.yml").write_text("format: jb-book\nroot: chapter\n")
    write_notebook(folder / "chapter.ipynb", source)
    build_site(folder / "site", source=folder)


def test_text_that_arrives_in_pieces_keeps_its_lines(tmp_path):
    build_book(tmp_path, 'for piece in ["a, ", "b", "\\nc"]: print(piece, end="", flush=True)')
    page = BeautifulSoup((tmp_path / "site/chapter.html").read_bytes(), "html.parser")
    assert [block.text.strip() for block in page.select(".stream")] == ["a, b\nc"]


def test_a_layer_that_fails_in_one_state_fails_the_build(tmp_path, capfd):
    with pytest.raises(ValueError, match="The build failed"):
        build_book(tmp_path, EXPLORER.format(2))
    assert "Layer 'inverse' failed at k=0" in "".join(capfd.readouterr())
    assert list((tmp_path / "site").iterdir()) == []


def test_refresh_stores_the_picture_without_the_widget(tmp_path):
    path = write_notebook(tmp_path / "chapter.ipynb", EXPLORER.format(2))
    refresh(path)
    notebook = nbformat.read(path, as_version=4)
    assert set(notebook.cells[1].outputs[0].data) == {"image/png", "text/plain"}
    assert "widgets" not in notebook.metadata


@pytest.mark.parametrize(
    ("source", "message"),
    [(EXPLORER.format(0), "'inverse' failed"), ("import warnings; warnings.warn('x')", "stderr")],
)
def test_refresh_leaves_a_failing_notebook_as_it_was(tmp_path, source, message):
    path = write_notebook(tmp_path / "chapter.ipynb", source)
    before = path.read_bytes()
    with pytest.raises((RuntimeError, CellExecutionError), match=message):
        refresh(path)
    assert path.read_bytes() == before
