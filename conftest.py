"""What nbval needs, for the notebooks of every folder."""

import os

import pytest

# Workers and kernels run side by side, and would otherwise fight over the cores.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")


def pytest_configure():
    from rocdisc._course.runs.kernel import scan_fonts

    scan_fonts()


def pytest_collectstart(collector):
    """Pictures within HTML differ between machines, so compare only the plain text."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep a notebook's cells with one worker, which has their kernel."""
    for item in items:
        if item.path.suffix == ".ipynb":
            item.add_marker(pytest.mark.xdist_group(item.path.stem))
