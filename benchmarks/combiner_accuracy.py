"""The combiner against counts, votes and logistic regression, on simulated classifiers.

Usage: python -m benchmarks.combiner_accuracy
"""

from itertools import product

import pandas as pd
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits
from tqdm import tqdm

import rocdisc as rd
from benchmarks.reporting import markdown

KINDS = ["equal", "independent", "correlated", "xor", "parity"]
WIDTHS, SIZES, REPEATS, TEST_ROWS = [2, 5, 10, 20, 50], [200, 2_000, 30_000], 10, 20_000
RIVALS = ["counts", "votes", "logistic"]


def held_out_areas(kind: str, n: int, rows: int, seed: int) -> dict[str, float]:
    training = rd.datasets.make_outputs(rows, n, kind=kind, rng=[seed, 0])
    X, y = rd.datasets.make_outputs(TEST_ROWS, n, kind=kind, rng=[seed, 1])
    models = {
        "shrunk": rd.LikelihoodRatioCombiner(),
        "counts": rd.LikelihoodRatioCombiner("counts"),
        "logistic": LogisticRegression(max_iter=1000),
    }
    scores = {name: model.fit(*training).decision_function(X) for name, model in models.items()}
    return {name: rd.auc(y, score) for name, score in (scores | {"votes": X.sum(axis=1)}).items()}


def main() -> None:
    scenarios = [s for s in product(KINDS, WIDTHS, SIZES) if s[:2] != ("parity", 2)]
    with threadpool_limits(1):
        means = {
            s: pd.DataFrame([held_out_areas(*s, seed) for seed in range(REPEATS)]).mean()
            for s in tqdm(scenarios)
        }
    table = pd.DataFrame(means).T
    rival = table[RIVALS].idxmax(axis=1)
    lead = table["shrunk"] - table[RIVALS].max(axis=1)
    cells = table["shrunk"].map("{:.3f}".format) + lead.map(" ({:+z.3f}, ".format) + rival + ")"
    wide = cells.unstack().loc[KINDS].rename(columns="{:,} rows".format)
    wide.index = [f"{kind}, {n}" for kind, n in wide.index]
    print(markdown(wide, "kind, classifiers"))
    for name, scenario in [("Worst", lead.idxmin()), ("Best", lead.idxmax())]:
        print(f"{name} lead: {lead[scenario]:+.4f}, at", *scenario)


if __name__ == "__main__":
    main()
