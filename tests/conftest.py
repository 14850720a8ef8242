import matplotlib
import matplotlib.pyplot as plt
import pytest
from hypothesis import settings

import rocdisc as rd

matplotlib.use("agg")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def cancer():
    return rd.datasets.load_breast_cancer()


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    plt.close("all")
