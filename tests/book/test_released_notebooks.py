"""A student's copy of a released chapter still runs."""

import json

import nbformat
import pytest

from support import ROOT


def rewritten_chapters():
    """Yield released code that today's notebook no longer holds. nbval runs the rest."""
    for path in sorted(ROOT.glob("tests/released/*/code.json")):
        for name, cells in json.loads(path.read_bytes()).items():
            today = nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", as_version=4).cells
            if not set(cells) <= {cell.source for cell in today}:
                yield pytest.param(cells, id=f"{path.parent.name}-{name}")


# Old code may use what a dependency has since deprecated.
@pytest.mark.filterwarnings("ignore::FutureWarning", "ignore:FigureCanvasAgg")
@pytest.mark.parametrize("cells", list(rewritten_chapters()))
def test_the_released_code_runs_to_its_last_check(cells, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for source in cells:
        exec(source, names)
    last = [source for source in cells if "rd.check_exercise(" in source][-1]
    verdict = eval(last.splitlines()[-1], names)
    # Version 0.1 ended on a solution, and later ones end on a starter.
    assert "returns nothing yet" in verdict.message if "Your code" in last else verdict.passed
