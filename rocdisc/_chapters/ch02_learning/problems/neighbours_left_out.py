"""Eight sacks of grain."""

from __future__ import annotations

from random import Random

import numpy as np

import rocdisc as rd
from rocdisc.problems import Choice, Essay, Number, Problem, listed, table


def _mistakes_of_thresholds(negatives: list[int], positives: list[int]) -> list[int]:
    """Return the mistakes of the rule x > c in each gap between the values, the lowest first."""
    curve = rd.RocCurve.from_samples(negatives, positives)
    return [int(count) for count in (curve.fp + curve.n_positive - curve.tp)[::-1]]


def neighbours_left_out(rng: Random) -> Problem | None:
    *values, fresh, ninth = rng.sample(range(10, 41), 10)
    values.sort()
    # Noise on the values makes mould likelier in damp grain, without making it certain.
    mouldy = sorted(sorted(values, key=lambda value: value + rng.gauss(0, 8))[4:])
    sound = [value for value in values if value not in mouldy]
    neighbours = sorted(values, key=lambda value: abs(value - fresh))
    gaps = np.diff(values)
    if abs(neighbours[2] - fresh) == abs(neighbours[3] - fresh) or any(gaps[1:] == gaps[:-1]):
        return None
    n_mouldy = sum(value in mouldy for value in neighbours[:3])
    nearest = [sorted(values, key=lambda other: abs(other - value))[1] for value in values]
    wrong = [v for v, n in zip(values, nearest, strict=True) if (v in mouldy) != (n in mouldy)]
    if n_mouldy in (0, 3) or not 2 <= len(wrong) <= 5:
        return None
    mistakes = _mistakes_of_thresholds(sound, mouldy)
    if not 1 <= min(mistakes) <= 2:
        return None
    ninth_class = rng.choice(["sound", "mouldy"])
    if ninth_class == "sound":
        new_fewest = min(_mistakes_of_thresholds([*sound, ninth], mouldy))
    else:
        new_fewest = min(_mistakes_of_thresholds(sound, [*mouldy, ninth]))
    changes = ["It stays the same.", "It rises by one.", "It falls by one."]
    change = changes.pop(new_fewest - min(mistakes))
    return Problem(
        "Eight sacks of grain",
        "A miller measures the moisture $x$ of eight sacks of grain, and later learns which went "
        f"mouldy. The sound sacks had {listed(sound)}. The mouldy sacks, which are the positives, "
        f"had {listed(mouldy)}.",
        [
            Number(
                f"Estimate the posterior at $x = {fresh}$ from the three nearest neighbours.",
                n_mouldy / 3,
                marks=1,
                working=f"The nearest sacks are at {listed(sorted(neighbours[:3]))}. The share of "
                f"them that went mouldy is ${n_mouldy}/3$.",
            ),
            Number(
                "Cross-validate the rule of one nearest neighbour, with each sack as a fold of its "
                "own. How many of the eight sacks are classified wrongly?",
                len(wrong),
                marks=3,
                decimals=0,
                working="Each sack gets the class of the nearest of the other seven."
                + table(["sack left out", *values], [["nearest other sack", *nearest]])
                + f"That class is wrong for the sacks at {listed(wrong)}.",
            ),
            Number(
                'Among the rules "mouldy if $x > c$", what is the least number of mistakes on '
                "these sacks?",
                min(mistakes),
                marks=2,
                decimals=0,
                working="Start below every sack, with 4 false alarms, and raise $c$. Passing a "
                "sound sack removes a mistake, and passing a mouldy one adds one. The counts are "
                f"{listed(mistakes)}.",
            ),
            Choice(
                f"A ninth sack has $x = {ninth}$, and proves to be {ninth_class}. The search is "
                "repeated with all nine. What happens to the least number of mistakes?",
                right=change,
                wrong=changes,
                marks=2,
                working="A new case removes no mistake, so the number cannot fall. It stays the "
                "same exactly when one of the best thresholds is also right about the new sack. "
                f"Here {'none is' if new_fewest > min(mistakes) else 'there is such a threshold'}"
                f", and the least number is {new_fewest}.",
            ),
            Essay(
                "The miller compares the best threshold's share of mistakes on the eight sacks "
                "with the cross-validated error of one nearest neighbour. Why is that unfair, and "
                "what exactly should he do instead?",
                marks=2,
                working="The threshold was chosen to suit these very sacks, so its figure is an "
                "apparent error, which is optimistic (1 mark). He should cross-validate it too, "
                "choosing the threshold afresh from the other sacks in every fold (1 mark).",
            ),
        ],
    )
