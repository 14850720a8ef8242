"""Run notebooks from the top and store their outputs, with nothing particular to the run.

Usage: python -m rocdisc._book.refresh NOTEBOOK_OR_FOLDER ...
"""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from rocdisc._files.writing import write_whole

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def _clean(notebook: Any) -> None:
    # A stored widget has no kernel behind it, and would open as "model not found".
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(kernelspec=_KERNEL, language_info={"name": "python"})
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(_WIDGET_VIEW, None)
            if output.output_type == "error":
                raise RuntimeError(f"{output.ename}: {output.evalue}")
            if output.get("name") == "stderr":  # a warning names files of this machine
                raise RuntimeError(f"a cell wrote to stderr: {output.text}")


def refresh(path: Path) -> None:
    """Replace a notebook's outputs. If any cell fails, the file stays as it was."""
    stored = path.read_bytes()
    notebook = nbformat.reads(stored.decode("utf-8"), as_version=4)
    NotebookClient(
        notebook,
        kernel_name="python3",
        coalesce_streams=True,
        store_widget_state=False,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    _clean(notebook)
    if path.read_bytes() != stored:
        raise RuntimeError("it was edited while it ran")
    write_whole(path, nbformat.writes(notebook) + "\n", overwrite=True)


def _main(arguments: list[str]) -> None:
    if not arguments:
        sys.exit(__doc__)
    for target in map(Path, arguments):
        for path in sorted(target.glob("*.ipynb")) if target.is_dir() else [target]:
            try:
                refresh(path)
            except (CellExecutionError, OSError, RuntimeError) as error:
                sys.exit(f"{path} was left unchanged: {error}")
            print(f"refreshed {path}")


if __name__ == "__main__":
    _main(sys.argv[1:])
