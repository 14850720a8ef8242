"""The layout's rules. `make lint` holds the package to the contracts in pyproject.toml."""

import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

import grimp
import pytest

import rocdisc as rd
from support import ROOT

STRAY_IMPORTS = {
    "_theory/areas/area.py": "def late():\n    import rocdisc",
    "_inputs/columns.py": "from rocdisc._theory.results import read_only",
    "_chapters/ch01_bayes/exercises.py": "from rocdisc._theory.areas.area import auc",
    "_chapters/ch02_learning/exercises.py": "from rocdisc._chapters.ch01_bayes import exercises",
    "widgets/_marks.py": "import scipy",
    "_chapters/ch06_binormal/binormal_shapes.py": "from rocdisc import Binormal",  # this is allowed
}
# These hand on whatever a user's function returned, or a user's own object.
PASS_ANYTHING_ON = {
    "_call",
    "_checked",
    "_new_rows",
    "_plain",
    "_univariate_if_possible",
    "__call__",
}


def test_the_contracts_catch_stray_imports(tmp_path):
    shutil.copytree(ROOT / "rocdisc", tmp_path / "rocdisc")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for name, line in STRAY_IMPORTS.items():
        with (tmp_path / "rocdisc" / name).open("a", encoding="utf-8") as file:
            print(line, file=file)
    linter = Path(sys.executable).with_name("lint-imports")
    wide = os.environ | {"COLUMNS": "200"}
    run = subprocess.run([linter], cwd=tmp_path, env=wide, capture_output=True, text=True)
    modules = [name.removesuffix(".py").replace("/", ".") for name in STRAY_IMPORTS]
    assert [f"rocdisc.{module} ->" in run.stdout for module in modules] == [True] * 5 + [False]


def test_the_theory_stands_on_numpy_and_scipy_and_draws_only_when_asked():
    graph = grimp.build_graph(
        "rocdisc",
        include_external_packages=True,
        exclude_type_checking_imports=True,
        cache_dir=None,
    )
    for module in graph.find_descendants("rocdisc._theory") | graph.find_children(
        "rocdisc._inputs"
    ):
        for imported in graph.find_modules_directly_imported_by(module):
            assert imported.split(".")[0] in {"rocdisc", "numpy", "scipy", *sys.stdlib_module_names}
    for path in (ROOT / "rocdisc" / "_theory").rglob("*.py"):
        text = path.read_text("utf-8")
        methods = [f for f in functions_in(path) if f.name in ("plot", "table", "formula")]
        asked = sum(ast.unparse(method).count("rocdisc._display") for method in methods)
        assert text.count("rocdisc._display") == asked, path


def functions_in(path):
    tree = ast.parse(path.read_text("utf-8"))
    return [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]


def test_a_function_returns_any_only_where_it_cannot_know():
    untyped = [
        function.name
        for path in (ROOT / "rocdisc").rglob("*.py")
        for function in functions_in(path)
        if ast.unparse(function.returns) == "Any"
    ]
    assert sorted(untyped) == sorted(PASS_ANYTHING_ON)


def test_an_auc_loads_numpy_alone():
    program = "import sys, rocdisc; rocdisc.auc([0, 1], [1, 2]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "numpy" in loaded
    assert not {"scipy", "matplotlib", "pandas", "sklearn", "ipywidgets"} & set(loaded)


def test_every_public_name_exists_and_is_documented():
    for package in (rd, rd.datasets, rd.explorers, rd.figures, rd.problems, rd.widgets):
        texts = {name: getattr(package, name).__doc__ or f"{name}(" for name in package.__all__}
        # A dataclass with no docstring gets its signature as one.
        assert [name for name, text in texts.items() if text.startswith(f"{name}(")] == []
    with pytest.raises(AttributeError, match="no_such"):
        _ = rd.no_such
