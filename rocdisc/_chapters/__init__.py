"""A folder for each chapter, written on the public API alone.

In it, `exercises.py` lists EXERCISES, the folder `problems/` lists PROBLEMS, each public function
of `figures*.py` draws a figure, and any other `name.py` holds the explorer `name()`.
They are found by their files, so a new chapter is registered nowhere.
"""

from pathlib import Path


def modules() -> list[str]:
    """Return the names of the chapters' modules, in the book's order, without importing any."""
    paths = sorted(Path(__file__).parent.glob("ch*/[a-z]*.py"))
    return [f"{__name__}.{path.parent.name}.{path.stem}" for path in paths]
