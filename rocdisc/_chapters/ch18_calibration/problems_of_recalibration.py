"""Problems to grade, on repairing a forecast."""

from __future__ import annotations

from itertools import accumulate
from random import Random

import numpy as np

import rocdisc as rd
from rocdisc.problems import Choice, Essay, Number, Problem, fraction, listed, table


def _cases(sizes: list[int], positives: list[int]) -> tuple[np.ndarray, np.ndarray]:
    """Return each case's class, and the number of its group, counted from 0."""
    classes = np.concatenate([np.arange(n) < k for n, k in zip(sizes, positives, strict=True)])
    return classes, np.arange(len(sizes)).repeat(sizes)


def forecast_in_a_new_season(rng: Random) -> Problem | None:
    sizes = rng.choices([10, 20, 30, 40, 50, 60], k=3)
    if sum(sizes) != 100:
        return None
    tenths = [rng.randint(1, 2), rng.randint(3, 5), rng.randint(7, 9)]
    infected = [size * tenth // 10 for size, tenth in zip(sizes, tenths, strict=True)]
    forecasts, old = np.divide(tenths, 10), sum(infected) / 100
    new, limit = rng.choice([0.05, 0.1, 0.2, 0.6, 0.7]), rng.choice([0.15, 0.25, 0.35, 0.6])
    if abs(new - old) < 0.14:
        return None
    classes, group = _cases(sizes, infected)
    rules = [rd.roc(classes, group == k).at(0.5, new) for k in range(3)]
    risks, top = np.array([rule.ppv for rule in rules]), rules[2]
    if abs(risks - limit).min() < 0.02 or sum(risks > limit) == sum(forecasts > limit):
        return None  # the correction must change the decision, beyond doubt
    factor = new / (1 - new) / (old / (1 - old))
    odds = risks[1] / (1 - risks[1])
    policies = [
        "None of the three groups.",
        "The highest group only.",
        "The two higher groups only.",
        "All three groups.",
    ]
    policy = policies.pop(sum(risks > limit))
    return Problem(
        "Blight in another year",
        "A model gives each potato field one of three forecasts of blight. Last year it was "
        "calibrated, and the forecasts were shared out as below."
        + table(["forecast", *forecasts], [["share of fields", *np.divide(sizes, 100)]])
        + f"This year the prevalence of blight is {new:g}. The model is unchanged, and so is the "
        "distribution of its forecasts within each class.",
        [
            Number(
                "Find last year's prevalence of blight.",
                old,
                marks=2,
                decimals=2,
                tolerance=0.005,
                working="Calibration says that each forecast is its group's share of positives. "
                "So the prevalence is the mean forecast, $"
                + " + ".join(
                    rf"{n / 100:g} \times {u:g}" for n, u in zip(sizes, forecasts, strict=True)
                )
                + "$.",
            ),
            Number(
                f"This year, what share of the fields with the forecast {forecasts[1]:g} have "
                "blight?",
                float(risks[1]),
                marks=2,
                tolerance=0.002,
                working=f"The prior odds go from {fraction(old / (1 - old))} to "
                f"{fraction(new / (1 - new))}, a factor of {factor:.4f}. By Proposition 18.5, "
                f"multiply the forecast's odds of {fraction(tenths[1] / (10 - tenths[1]))} by "
                f"this. The new odds are {odds:.4f}, so the share is ${odds:.4f}/{1 + odds:.4f}$.",
            ),
            Number(
                f"This year, what share of all the fields get the forecast {forecasts[2]:g}?",
                new * top.tpr + (1 - new) * top.fpr,
                marks=2,
                tolerance=0.002,
                working=f"In 100 of last year's fields, that forecast went to {top.tp} of the "
                f"{sum(infected)} with blight, and to {top.fp} of the {100 - sum(infected)} "
                rf"without. These shares stay, which gives ${new:g} \times {top.tp}/"
                rf"{sum(infected)} + {1 - new:g} \times {top.fp}/{100 - sum(infected)}$.",
            ),
            Choice(
                f"Spraying pays when a field's probability of blight is above {limit:g}. Which "
                "groups of fields should be sprayed this year?",
                right=policy,
                wrong=policies,
                marks=2,
                working="Correct all three forecasts by the same factor on the odds. They become "
                f"{listed(f'{risk:.3f}' for risk in risks)}. Spray where this is above {limit:g}.",
            ),
            Essay(
                "Next year a new strain of blight arrives, which the model's features detect less "
                "well. Its prevalence is known. Can the forecasts be corrected from the "
                "prevalence alone? What is needed?",
                marks=2,
                working="No. The correction assumes that each forecast keeps its likelihood ratio, "
                "but the distribution among the positives has changed (1 mark). The model must be "
                "recalibrated on new fields whose classes are known (1 mark).",
            ),
        ],
    )


def pools_of_five_bands(rng: Random) -> Problem | None:
    sizes = rng.choices([10, 20], k=5)
    faulty = [size * rng.randint(1 + band, 5 + band) // 10 for band, size in enumerate(sizes)]
    shares = np.divide(faulty, sizes)
    if len(set(shares)) < 5 or np.all(np.diff(shares) > 0):
        return None
    bands = np.arange(5) / 10  # the fit needs numbers from 0 to 1, and uses only their order
    classes, band = _cases(sizes, faulty)
    fit = rd.calibration(classes, bands[band])
    fitted = fit.isotonic(bands)
    pools = [np.flatnonzero(np.isclose(fitted, share)) for share in fit.shares]
    pool = max(pools, key=len)
    asked, n1, n0 = int(rng.choice(list(pool))), sum(faulty), sum(sizes) - sum(faulty)
    if len(pools) < 3 or np.isclose(fitted[asked], shares[pool]).any():
        return None
    ups = [sum(faulty[k] for k in members) for members in pools]
    rights = [sum(sizes[k] - faulty[k] for k in members) for members in pools]
    up, right = sum(faulty[k] for k in pool), sum(sizes[k] - faulty[k] for k in pool)
    above = list(accumulate([0, *ups[::-1]]))  # the positives in the pools already walked through
    trapezoids = [
        rf"{width} \times {(above[k] + above[k + 1]) / 2:g}" for k, width in enumerate(rights[::-1])
    ]
    neighbours = range(max(0, pool[0] - 1), min(5, pool[-1] + 2))
    changed, step = rng.choice([k for k in neighbours if k != asked]), rng.choice([-1, 1])
    corrected = [count + step if k == changed else count for k, count in enumerate(faulty)]
    new_fit = rd.calibration(_cases(sizes, corrected)[0], bands[band]).isotonic(bands)
    verdicts = ["It falls.", "It stays the same.", "It rises."]
    verdict = verdicts.pop(1 + int(np.sign(round(new_fit[asked] - fitted[asked], 9))))
    was, now = ("sound", "faulty") if step > 0 else ("faulty", "sound")
    return Problem(
        "From bands to probabilities",
        "A test puts used batteries in five bands, where a higher band is meant to be more "
        "suspect. The batteries below were then opened. The faulty ones are the positives. The "
        "bands are to be turned into probabilities by the isotonic fit."
        + table(["band", 1, 2, 3, 4, 5], [["batteries", *sizes], ["faulty", *faulty]]),
        [
            Number(
                f"Find the fitted probability for band {asked + 1}.",
                float(fitted[asked]),
                marks=2,
                working=f"The bands' shares of faulty batteries are {listed(shares)}. Wherever "
                "the share fails to rise, merge the two neighbours by adding their counts. Each "
                "band gets the share of its final pool."
                + table(
                    ["bands", *(listed(members + 1) for members in pools)],
                    [["faulty", *ups], ["sound", *rights], ["share", *map(fraction, fit.shares)]],
                ),
            ),
            Number(
                "Take the convex hull of the bands' ROC curve. Find the slope of the segment that "
                f"covers band {asked + 1}.",
                up / n1 / (right / n0),
                marks=2,
                decimals=2,
                tolerance=0.02,
                working="By Theorem 18.4, each pool is one segment. This one goes up by "
                f"${up}/{n1}$, and right by ${right}/{n0}$. Divide the first by the second.",
            ),
            Number(
                "Find the area under that hull.",
                rd.roc(classes, band).hull().auc,
                marks=2,
                tolerance=0.002,
                working="Walk from the highest pool down, counting in batteries. Each pool adds a "
                "trapezoid. Its width is the pool's sound batteries. Its mean height is the faulty "
                "ones in higher pools, plus half of its own. So the area is "
                rf"$({' + '.join(trapezoids)})/({n0} \times {n1})$.",
            ),
            Choice(
                f"One battery of band {changed + 1}, recorded as {was}, turns out to be {now}. "
                f"What happens to the fitted probability for band {asked + 1}?",
                right=verdict,
                wrong=verdicts,
                marks=2,
                working="Pool again with the corrected count. The five bands now get "
                f"{listed(map(fraction, new_fit))}. Band {asked + 1} had "
                f"{fraction(fitted[asked])} before.",
            ),
            Essay(
                "On these batteries, the fitted probabilities have no miscalibration, and a larger "
                "AUC than the bands. The maker wants to advertise both facts. Why is neither "
                "evidence of how the probabilities will do on new batteries?",
                marks=2,
                working="Each pool's forecast was set to its own share of positives, so MCB is 0 "
                "here even for a useless test (1 mark). The curve of the fit is the hull, which "
                "gains its area by filling this sample's dents, and those may be chance (1 mark).",
            ),
        ],
    )


PROBLEMS = [forecast_in_a_new_season, pools_of_five_bands]
