import ast
import subprocess
import sys

import pytest

import rocdisc as rd
from support import ROOT

# From the bottom up. A module may import from its own level and from those below.
LEVELS = [
    {"_maths"},
    {"_estimators"},
    {"widgets", "datasets", "_files", "_formulas", "_palette", "_plotting", "_tables"},
    {"explorers", "_exercises"},
    {"_book", "_cli", "_report", "__main__"},
]
LEVEL = {part: level for level, parts in enumerate(LEVELS) for part in parts}
MODULES = [p for p in (ROOT / "rocdisc").rglob("*.py") if p != ROOT / "rocdisc" / "__init__.py"]


def imports_in(node):
    """Yield imported modules, except for types and inside the methods that display a result."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Import):
            yield from (alias.name for alias in child.names)
        elif isinstance(child, ast.ImportFrom):
            yield from (f"{child.module}.{alias.name}" for alias in child.names)
        elif isinstance(child, ast.If) and ast.unparse(child.test) == "TYPE_CHECKING":
            continue
        elif not (
            isinstance(child, ast.FunctionDef) and child.name in ("plot", "table", "formula")
        ):
            yield from imports_in(child)


@pytest.mark.parametrize("path", MODULES, ids=lambda path: str(path.relative_to(ROOT)))
def test_imports_point_one_way(path):
    part = path.relative_to(ROOT / "rocdisc").parts[0].removesuffix(".py")
    imported = [name.split(".") for name in imports_in(ast.parse(path.read_text("utf-8")))]
    own = {name[1] for name in imported if name[0] == "rocdisc" and name[1:]} - {"__version__"}
    outside = {name[0] for name in imported} - {"rocdisc"} - sys.stdlib_module_names
    assert max((LEVEL[other] for other in own), default=0) <= LEVEL[part]
    if part == "_maths":
        assert outside <= {"numpy", "scipy"}
    if part == "widgets":
        assert own <= {"widgets", "_files", "_palette"}
        assert not outside & {"scipy", "sklearn", "pandas"}


def test_an_auc_loads_numpy_alone():
    program = "import sys, rocdisc; rocdisc.auc([0, 1], [1, 2]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "numpy" in loaded
    assert not {"scipy", "matplotlib", "pandas", "sklearn", "ipywidgets"} & set(loaded)


def test_every_public_name_exists_and_is_documented():
    for package in (rd, rd.datasets, rd.explorers, rd.widgets):
        texts = {name: getattr(package, name).__doc__ or f"{name}(" for name in package.__all__}
        # A dataclass with no docstring gets its signature as one.
        assert [name for name, text in texts.items() if text.startswith(f"{name}(")] == []
    with pytest.raises(AttributeError, match="no_such"):
        _ = rd.no_such
