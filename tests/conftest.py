import os
import subprocess
import sys

import matplotlib
import matplotlib.pyplot as plt
import pytest
from hypothesis import settings

import rocdisc as rd
from support import ROOT, run_module

matplotlib.use("agg")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def cancer():
    return rd.datasets.load_breast_cancer()


@pytest.fixture(scope="session")
def wheel_environment(tmp_path_factory):
    """Install a fresh wheel away from the checkout, and return the variables that select it."""
    folder = tmp_path_factory.mktemp("wheel")
    built = run_module("hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
    assert built.returncode == 0, built.stderr
    install = ["install", "--quiet", "--no-index", "--no-deps", "--target", folder / "installed"]
    subprocess.run([sys.executable, "-m", "pip", *install, *folder.glob("*.whl")], check=True)
    return os.environ | {"PYTHONPATH": str(folder / "installed")}


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    plt.close("all")
