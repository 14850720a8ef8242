"""Run notebooks from the top and store their outputs, with nothing particular to the run.

Usage: python -m rocdisc._course.runs.refresh NOTEBOOK_OR_FOLDER ...
"""

from __future__ import annotations

import sys
from pathlib import Path

import nbformat

from rocdisc._course.runs.kernel import code_cells, refuse_warnings, run, scan_fonts
from rocdisc._errors import InputError
from rocdisc._files.writing import write_whole
from rocdisc.widgets._showing import STAND_IN

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def _clean(notebook: nbformat.NotebookNode) -> None:
    # A stored widget has no kernel behind it, and would open as "model not found".
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(kernelspec=_KERNEL, language_info={"name": "python"})
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
    for cell in code_cells(notebook):
        cell.outputs = [o for o in cell.outputs if STAND_IN not in o.get("metadata", {})]
        for output in cell.outputs:
            output.get("data", {}).pop(_WIDGET_VIEW, None)


def refresh(path: Path) -> None:
    """Replace a notebook's outputs. If any cell fails, the file stays as it was."""
    stored = path.read_bytes()
    notebook = nbformat.reads(stored.decode("utf-8"), as_version=4)
    run(path.name, notebook, {})
    refuse_warnings(path.name, notebook)  # a warning names files of this machine
    _clean(notebook)
    if path.read_bytes() != stored:
        raise InputError("It was edited while it ran.")
    write_whole(path, nbformat.writes(notebook) + "\n", overwrite=True)


def _main(arguments: list[str]) -> None:
    if not arguments:
        sys.exit(__doc__)
    scan_fonts()
    for target in map(Path, arguments):
        for path in sorted(target.glob("*.ipynb")) if target.is_dir() else [target]:
            try:
                refresh(path)
            except (OSError, InputError) as error:
                sys.exit(f"{path} was left unchanged. {error}")
            print(f"refreshed {path}")


if __name__ == "__main__":
    _main(sys.argv[1:])
