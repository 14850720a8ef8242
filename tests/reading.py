"""Take the parts of a chapter out of its notebook."""

import re
from dataclasses import replace
from functools import cache

import nbformat

from rocdisc._course.edition.course_file import read_course
from rocdisc._course.edition.editing import edition
from rocdisc._document.book import read_book
from support import NOTEBOOKS, ROOT

LESSONS = [*NOTEBOOKS, ROOT / "book" / "prerequisites.ipynb"]
_SOLUTION = re.compile(r"<details><summary>Solution.*?</details>", re.S)
_CODE_AND_PRINTOUT = re.compile(r"```python\n(.*?)```(?:\s*```text\n(.*?)```)?", re.S)


def read(path):
    return nbformat.read(path, as_version=4)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def markdown(notebook):
    return "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


def solutions_in_code(notebook):
    """Return each solution's code, with what the book says that it prints."""
    solutions = _SOLUTION.findall(markdown(notebook))
    return [pair for solution in solutions for pair in _CODE_AND_PRINTOUT.findall(solution)]


def starters(notebook):
    """Return the cell of each checked exercise, by its function's name."""
    cells = [cell.source for cell in code_cells(notebook) if "rd.check_exercise(" in cell.source]
    return {re.search(r"check_exercise\((\w+)\)", source)[1]: source for source in cells}


def after_the_first_cell(notebook):
    """Return the names that a chapter's opening cell defines."""
    names = {}
    exec(code_cells(notebook)[0].source, names)
    return names


@cache
def whole_book():
    return read_book(ROOT)


def edition_in(folder, settings, told=None, **own_files):
    """Write a course file and the lecturer's files, and return the edition."""
    for name, content in {"course.yml": settings, **own_files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, "utf-8")
    return edition(whole_book(), read_course(folder), ([] if told is None else told).append)


def book_of_one_page(folder, text, title="Notes"):
    """Return a course's book with nothing but one page of the lecturer's, and so nothing to run."""
    folder.mkdir(exist_ok=True)
    made = edition_in(folder, f"title: {title}\nchapters: 1\npages: a.md", **{"a.md": text})
    return replace(made.having(lambda page: page.file == "pages/a.md"), decks={})
