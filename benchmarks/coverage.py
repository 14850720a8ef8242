"""How often each 95% interval holds the truth. Usage: python -m benchmarks.coverage [KIND ...]

A missing interval counts as a miss, except where the row says "when given".
"""

import sys
import warnings
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product

import numpy as np
import pandas as pd
from numpy.random import Generator

import rocdisc as rd
from benchmarks.populations import SHAPES, SPREADS, Marker, classes, marker, related
from benchmarks.reporting import markdown

# Negatives, and positives.
SMALL = [(10, 10), (25, 25), (200, 5), (200, 10)]
LARGER = [(200, 30), (200, 50), (50, 50), (100, 100), (200, 200)]
SCENARIOS = list(product(SHAPES, [0.7, 0.9, 0.97], SMALL + LARGER))
RESAMPLES = 200
GIVEN_PREVALENCE = 0.1
WIDTH = "width"
Hits = Iterator[tuple[str, float]]


def holds(interval: rd.ConfidenceInterval, truth: float) -> bool:
    return interval.low <= truth <= interval.high


def curve_of(truth: Marker, y: np.ndarray, rng: Generator) -> rd.RocCurve:
    return rd.roc(y, truth.scores(y, rng.normal(size=(2, len(y)))))


def areas(truth: Marker, y: np.ndarray, rng: Generator) -> Hits:
    curve = curve_of(truth, y, rng)
    for name, method in [("default", "conservative"), ("logit", "logit"), ("wald", "wald")]:
        interval = curve.confidence_interval(method=method)
        yield f"area, {name}", holds(interval, truth.auc)
        yield f"{WIDTH}, {name}", interval.high - interval.low


def rivals_of(truth: Marker) -> dict[str, tuple[Marker, float]]:
    """Return second markers, each with its correlation to the first."""
    weaker = marker(truth.shape, round(truth.nominal_area - 0.07, 2))
    return {"a weaker rival": (weaker, 0.6), "an equal twin": (marker("spread 1", truth.auc), 0.95)}


def differences(truth: Marker, y: np.ndarray, rng: Generator) -> Hits:
    latent = rng.normal(size=(2, len(y)))
    a = truth.scores(y, latent)
    for name, (rival, correlation) in rivals_of(truth).items():
        b = rival.scores(y, related(latent, correlation, rng))
        other_sample = y if name == "a weaker rival" else classes(200, 200)
        curves = rd.roc(y, a), curve_of(rival, other_sample, rng)
        for label, method in [("default", "conservative"), ("delong", "delong")]:
            for design, test in [
                ("paired", rd.compare(y, a, b, method=method)),
                ("independent", rd.compare_independent(*curves, method=method)),
            ]:
                hit = holds(test.confidence_interval(), truth.auc - rival.auc)
                yield f"difference, {design}, {label}; {name}", hit


def true_measures(truth: Marker, threshold: float, prevalence: float) -> dict[str, float]:
    f, t = truth.rates(threshold)
    found, cleared = prevalence * t, (1 - prevalence) * (1 - f)
    return {
        "sensitivity": t,
        "specificity": 1 - f,
        "lr_positive": t / f,
        "lr_negative": (1 - t) / (1 - f),
        "ppv": found / (found + (1 - prevalence) * f),
        "npv": cleared / (cleared + prevalence * (1 - t)),
    }


def measures(kind: str, point: rd.ConfusionTable, truth: Marker, prevalence: float) -> Hits:
    true = true_measures(truth, point.threshold, prevalence)
    groups = {"se": "two rates", "sp": "two rates", "lr": "likelihood ratios"}
    for name, interval in point.confidence_intervals().items():
        if not interval.reason:  # no case got the result, and so there is no estimate either
            group = groups.get(name[:2], "predictive values")
            yield f"{kind}, {group}; {name}", holds(interval, true[name])


def cutoffs(truth: Marker, y: np.ndarray, rng: Generator) -> Hits:
    curve = curve_of(truth, y, rng)
    fixed = curve.at(truth.even_cutoff, GIVEN_PREVALENCE)
    yield from measures("fixed cutoff", fixed, truth, GIVEN_PREVALENCE)
    cohort = rng.random(len(y)) < y.mean()  # here the class sizes are random too
    if 0 < cohort.sum() < len(y):
        point = curve_of(truth, cohort, rng).at(truth.even_cutoff)
        yield from measures("fixed cutoff in a cohort", point, truth, y.mean())
    chosen = curve.cutoffs(prevalence=GIVEN_PREVALENCE)[0]
    yield from measures("Youden's cutoff", chosen, truth, GIVEN_PREVALENCE)
    place = chosen.bootstrap(n_resamples=1, rng=rng).threshold
    yield "Youden's cutoff, threshold", holds(place, truth.best_cutoff)


def resampled(truth: Marker, y: np.ndarray, rng: Generator) -> Hits:
    curve, options = curve_of(truth, y, rng), {"n_resamples": RESAMPLES, "rng": rng}
    interval = curve.confidence_interval(method="bootstrap", **options)
    yield "area, bootstrap", holds(interval, truth.auc)
    for pointwise in (True, False):
        band = curve.confidence_band(pointwise=pointwise, **options)
        height = truth.height(band.fpr[1:-1])
        inside = (band.low[1:-1] <= height) & (height <= band.high[1:-1])
        if pointwise:
            yield from ((f"pointwise band; FPF {k}%", inside[k - 1]) for k in (1, 2, 5, 10, 50))
        else:
            yield "simultaneous band", inside.all()


def _designs(truth: Marker, y: np.ndarray, rng: Generator) -> Iterator[tuple]:
    """Yield each design's name, classes, latent values, and keywords."""

    def rows_of(patient: np.ndarray) -> np.ndarray:  # half of the variance is the patient's own
        return related(rng.normal(size=(2, len(y)))[:, patient], 0.5**0.5, rng)

    patient = np.arange(len(y)).repeat(3)
    yield "groups; three rows each", y[patient], rows_of(patient), {"groups": patient}
    patient = np.arange(len(y)).repeat(rng.integers(1, 7, len(y)))
    is_first = np.diff(patient, prepend=-1) > 0
    mixed = y[patient] * (is_first | (rng.random(len(patient)) < 0.5))
    yield "groups; of both classes", mixed, rows_of(patient), {"groups": patient}

    weights = rng.lognormal(0, 0.7, len(y))
    yield "sampling weights; random", y, rng.normal(size=(2, len(y))), {"sample_weight": weights}
    y = y.repeat(3)
    latent = rng.normal(size=(2, len(y)))
    chance = np.where(truth.scores(y, latent) > truth.even_cutoff, 1, 0.2)
    seen = rng.random(len(y)) < chance
    if len(set(y[seen])) == 2:
        keywords = {"sample_weight": 1 / chance[seen]}
        yield "sampling weights; verification", y[seen], latent[:, seen], keywords


def designs(truth: Marker, y: np.ndarray, rng: Generator) -> Hits:
    rival, correlation = rivals_of(truth)["a weaker rival"]
    for name, of_rows, latent, keywords in _designs(truth, y, rng):
        a = truth.scores(of_rows, latent)
        b = rival.scores(of_rows, related(latent, correlation, rng))
        yield (
            f"area, {name}",
            holds(rd.roc(of_rows, a, **keywords).confidence_interval(), truth.auc),
        )
        paired = rd.compare(of_rows, a, b, **keywords).confidence_interval()
        yield f"difference, paired, {name}", holds(paired, truth.auc - rival.auc)


def ratings(truth: Marker, y: np.ndarray, rng: Generator) -> Hits:
    if truth.shape not in SPREADS:  # the model was asked for by name, so here it must be true
        return
    rated = truth.ratings(truth.scores(y, rng.normal(size=(2, len(y)))))
    try:
        interval = rd.Binormal.fit(y, rated, method="ordinal").confidence_interval()
    except ValueError:
        return
    yield "ratings, area, when given", holds(interval, truth.auc)


STUDIES = {
    areas: 2000,
    differences: 1000,
    cutoffs: 500,
    resampled: 200,
    designs: 400,
    ratings: 300,
}
FEWEST_COUNTED = 100  # a share of fewer studies says too little


def coverages(kinds: list, number: int) -> dict[str, float]:
    shape, area, sizes = SCENARIOS[number]
    truth, y, hits = marker(shape, area), classes(*sizes), defaultdict(list)
    with warnings.catch_warnings(action="ignore"):
        for kind in kinds:
            rng = np.random.default_rng([number, list(STUDIES).index(kind)])
            for _ in range(STUDIES[kind]):
                for name, hit in kind(truth, y, rng):
                    hits[name].append(hit)
    return {name: np.nanmean(found) for name, found in hits.items() if len(found) >= FEWEST_COUNTED}


def print_widths(found: pd.DataFrame) -> None:
    ratio = found[f"{WIDTH}, default"] / found[f"{WIDTH}, logit"]
    at_100 = ratio[[sizes == (100, 100) and area <= 0.9 for _, area, sizes in SCENARIOS]]
    print(
        "With 100 in each class and an area up to 0.9, the default's mean width is "
        f"{at_100.min():.3f} to {at_100.max():.3f} times the logit interval's."
    )


def print_coverages(found: pd.DataFrame) -> None:
    """Pool the rows that differ only after a semicolon."""
    is_small = np.array([sizes in SMALL for *_, sizes in SCENARIOS])
    table: dict[str, dict[str, float]] = defaultdict(dict)
    for which, rows in [("5 to 25", is_small), ("30 or more", ~is_small)]:
        for name, each in found[rows].T.groupby(lambda name: name.partition(";")[0]):
            table[f"{which}, least"][name] = np.nanmin(each)
            table[f"{which}, median"][name] = np.nanmedian(each)
    shown = pd.DataFrame(table).sort_index(key=lambda names: names.str.lower())
    print(markdown(shown.map("{:.3f}".format), "95% interval"))


def main(names: list[str]) -> None:
    known = {kind.__name__: kind for kind in STUDIES}
    if set(names) - set(known):
        sys.exit(f"Choose from: {' '.join(known)}")
    kinds = [known[name] for name in names or known]
    with ProcessPoolExecutor() as pool:
        found = pd.DataFrame(
            pool.map(partial(coverages, kinds), range(len(SCENARIOS)), chunksize=9)
        )
    print_coverages(found.loc[:, ~found.columns.str.startswith(WIDTH)])
    if areas in kinds:
        print_widths(found)


if __name__ == "__main__":
    main(sys.argv[1:])
