"""Chapter 10's experiment in full. Usage: python -m benchmarks.coupling_accuracy"""

from itertools import product
from typing import Any

import pandas as pd
from sklearn.feature_selection import VarianceThreshold
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupShuffleSplit, RepeatedStratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits
from tqdm import tqdm

import rocdisc as rd
from benchmarks.reporting import markdown

BASES = {
    "LDA": make_pipeline(VarianceThreshold(), rd.GaussianBayes(shrinkage=0.01)),
    "logistic regression": make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000)),
}
SETS = ["wine", "vehicle", "glass", "vowel", "digits"]


def study(base: str, name: str) -> pd.DataFrame:
    data = getattr(rd.datasets, f"load_{name}")()
    folds: Any = RepeatedStratifiedKFold(n_splits=5, n_repeats=5, random_state=0)
    if data.groups is not None:
        folds = GroupShuffleSplit(25, test_size=0.2, random_state=0)
    return rd.compare_couplings(BASES[base], data.X, data.y, cv=folds, groups=data.groups)


def main() -> None:
    with threadpool_limits(1):  # the models are small, so threads only wait for each other
        results = {key: study(*key) for key in tqdm(list(product(BASES, SETS)))}
    measures = [
        ("error, %", "error", 100, ".1f"),
        ("error minus the direct model's, points", "vs_direct", 100, ".1f"),
        ("log loss", "log_loss", 1, ".2f"),
    ]
    for base, (title, column, unit, style) in product(BASES, measures):
        table = {
            name: [
                f"{value:z{style}} ± {se:{style}}"
                for value, se in unit * results[base, name][[column, f"{column}_se"]].to_numpy()
            ]
            for name in SETS
        }
        print(f"### {base}: {title}\n")
        print(markdown(pd.DataFrame(table, index=results[base, SETS[0]].index), "method"))


if __name__ == "__main__":
    main()
