"""What the default comparison costs in power. Usage: python -m benchmarks.power

The classes are normal. The true areas are 0.85 and 0.78, and the tests two-sided at 5%.
"""

import warnings

import numpy as np
import pandas as pd

import rocdisc as rd
from benchmarks.populations import classes, marker, related
from benchmarks.reporting import markdown

SIZES = [(200, 15), (50, 50), (100, 100), (200, 200), (500, 500)]
DESIGNS = {"independent": 0, "paired, correlation 0.6": 0.6, "paired, correlation 0.9": 0.9}
STUDIES = 2000


def powers(y: np.ndarray, correlation: float) -> str:
    rng, found = np.random.default_rng(0), []
    for _ in range(STUDIES):
        latent = rng.normal(size=(2, len(y)))
        a = marker("spread 1", 0.85).scores(y, latent)
        b = marker("spread 1", 0.78).scores(y, related(latent, correlation, rng))
        test = rd.compare if correlation else rd.compare_independent
        given = (y, a, b) if correlation else (rd.roc(y, a), rd.roc(y, b))
        found.append([test(*given, method=m).pvalue < 0.05 for m in ("conservative", "delong")])
    return "{:.2f} ({:.2f})".format(*np.mean(found, axis=0))


def main() -> None:
    with warnings.catch_warnings(action="ignore"):
        table = {
            name: {f"{n0} and {n1}": powers(classes(n0, n1), correlation) for n0, n1 in SIZES}
            for name, correlation in DESIGNS.items()
        }
    print("The default's power, with DeLong's in brackets.")
    print(markdown(pd.DataFrame(table), "negatives and positives"))


if __name__ == "__main__":
    main()
