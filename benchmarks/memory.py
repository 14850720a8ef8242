"""Peak memory beyond the input and output, on a million rows. Usage: python -m benchmarks.memory"""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.special import expit

import rocdisc as rd
from benchmarks.timing import peak_bytes

ROWS = 10**6


def megabytes(work: Callable[[], np.ndarray]) -> float:
    sizes = []
    return (peak_bytes(lambda: sizes.append(work().nbytes)) - sizes[0]) / 1e6


def fit_and_predict(model: str, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return rd.LikelihoodRatioCombiner(model).fit(X, y).predict_proba(X)


def main() -> None:
    noise = np.random.default_rng(0).normal(size=(ROWS // 100, 10, 10))
    r = np.tile(expit(noise - noise.mT), (100, 1, 1))
    print("| work on a million rows | MB |\n| --- | --- |")
    print(f"| `couple`, K = 10 | {megabytes(partial(rd.couple, r)):.0f} |")
    X, y = rd.datasets.make_outputs(ROWS, 100, rng=0)
    for model in ("shrunk", "counts", "independent"):
        used = megabytes(partial(fit_and_predict, model, X, y))
        print(f"| combiner of 100 classifiers, `{model}`: fit and predict | {used:.0f} |")


if __name__ == "__main__":
    main()
