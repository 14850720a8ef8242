"""Every statement has an address, every mention of one is a link, and every link arrives."""

import re

import pytest

from reading import LESSONS, markdown, read, whole_book
from rocdisc._course.source_code import definitions
from rocdisc._document.addresses import Target
from rocdisc._document.nodes import Link
from support import NOTEBOOKS, ROOT

FILES = [path.relative_to(ROOT).as_posix() for path in [*NOTEBOOKS, *ROOT.glob("book/*.ipynb")]]
BOOK = {file: read(ROOT / file) for file in FILES}
TEXTS = {file: markdown(notebook) for file, notebook in BOOK.items()} | {
    f"book/{path.name}": path.read_text("utf-8") for path in ROOT.glob("book/*.md")
}
NAME = r"(?:Theorem|Proposition|Lemma|Corollary|Exercise) (?:\d+|A)\.\d+|Property \d"


def addresses_in(file):
    return [cell.id for cell in whole_book().pages[file].cells if cell.has_address]


def targets_in(file):
    targets = [link.target for link in whole_book().pages[file].find(Link)]
    return [target for target in targets if target.file.endswith((".py", ".ipynb"))]


def address_of(name):
    return re.sub(r"[^a-z0-9]+", "-", name.lower().replace("'", "")).strip("-")


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_each_statement_and_exercise_opens_a_cell_that_bears_its_name(path):
    cells = [cell for cell in read(path).cells if cell.cell_type == "markdown"]
    for cell in cells:
        for opening in re.finditer(rf"^(?:> )?\*\*({NAME}|Definition[^.]*)", cell.source, re.M):
            assert (opening.start(), cell.id) == (0, address_of(opening[1]))
            assert cell.id in addresses_in(path.relative_to(ROOT).as_posix())


def test_no_two_cells_share_a_name_on_the_site():
    labels = [Target(file, cell).label for file in BOOK for cell in addresses_in(file)]
    assert len(labels) > 300
    assert sorted(label for label in labels if labels.count(label) > 1) == []


def unlinked_mentions(text):
    """Return what the text names without a link. A statement's own cell need not link to itself."""
    own = re.match(rf"(?:> )?\*\*({NAME})", text)
    aside = r"```.*?```|<summary>.*?</summary>|^#[^\n]*|\[[^\]]*\]\([^)]*\)"
    loose = r"\b(?:[Ee]xercises? \d|(?:Theorem|Proposition|Lemma)s \d|Properties \d and)"
    mentions = re.findall(rf"{NAME}|{loose}", re.sub(aside, "", text, flags=re.S | re.M))
    return [name for name in mentions if not own or name != own[1]]


@pytest.mark.parametrize("file", TEXTS)
def test_every_mention_is_a_link_to_what_it_names(file):
    for name, address in re.findall(rf"\[({NAME})\]\(([^)]*)\)", TEXTS[file]):
        assert address.endswith(f"#cell-id={address_of(name)}")
    cells = BOOK[file].cells if file in BOOK else []
    texts = [cell.source for cell in cells if cell.cell_type == "markdown"] or [TEXTS[file]]
    assert [name for text in texts for name in unlinked_mentions(text)] == []


@pytest.mark.parametrize("file", TEXTS)
def test_every_link_arrives(file):
    for to in targets_in(file):
        assert to.fragment in ["", *(definitions(to.file) if to.is_code else [])], to
        assert to.is_code or to.cell in ["", *addresses_in(to.file)], to
    assert file not in BOOK or not re.findall(r"\]\([^)]*\.md\b", TEXTS[file]), "raw in Jupyter"


def test_every_work_in_the_bibliography_is_cited():
    works = {
        cell.id for cell in whole_book().pages["book/bibliography.ipynb"].cells if cell.is_work
    }
    cited = {target.cell for file in TEXTS for target in targets_in(file)}
    assert len(works) > 30
    assert works - cited == set()


def test_every_work_that_is_cited_is_a_link():
    for file, text in TEXTS.items():
        unlinked = re.sub(r"```.*?```|\[[^\]]*\]\([^)]*\)", "", text, flags=re.S)
        if file not in ("book/bibliography.ipynb", "book/data.ipynb"):
            assert re.findall(r"\w+ \((?:18|19|20)\d\d\)", unlinked) == [], file
