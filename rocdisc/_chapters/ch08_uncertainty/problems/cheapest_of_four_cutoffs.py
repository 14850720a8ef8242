"""Four settings of an inspection camera."""

from __future__ import annotations

from itertools import pairwise
from random import Random

import rocdisc as rd
from rocdisc import widgets as w
from rocdisc.problems import Choice, Essay, Number, Problem, fraction, table

_NAMES = "ABCD"
_Point = tuple[int, int]  # the false alarms and the true positives, each out of ten


def _height_above_chord(left: _Point, middle: _Point, right: _Point) -> int:
    """Return a whole number with the sign of the middle point's height above the others' line."""
    run, rise = right[0] - left[0], right[1] - left[1]
    return (middle[1] - left[1]) * run - (middle[0] - left[0]) * rise


def _four_points(points: list[_Point]) -> w.Drawing:
    rates = {name: (fp / 10, tp / 10) for name, (fp, tp) in zip(_NAMES, points, strict=True)}
    drawing = w.Drawing(
        "The ROC points of four cutoffs: "
        + ", ".join(f"{name} at {point}" for name, point in rates.items())
        + ".",
        ["roc"],
        height=4.2,
    )
    (ax,) = drawing.axes
    ink, tenths = w.Drawing.COLORS["ink"], [k / 10 for k in range(11)]
    ax.plot(*zip(*rates.values(), strict=True), "o", color=ink, label="cutoffs")
    for name, point in rates.items():
        ax.annotate(name, point, (5, -13), textcoords="offset points", color=ink)
    ax.set(xticks=tenths, yticks=tenths)
    ax.grid(True, color=w.Drawing.COLORS["muted"], alpha=0.4)
    return drawing


def cheapest_of_four_cutoffs(rng: Random) -> Problem | None:
    alarms, found = sorted(rng.sample(range(1, 8), 4)), sorted(rng.sample(range(3, 11), 4))
    points = list(zip(alarms, found, strict=True))
    if any(tp <= fp for fp, tp in points):
        return None
    # Exactly one point is to lie below the hull, and the other three are to be its corners.
    (dent,) = rng.choices(range(4), [3, 1, 1, 3])  # an end point is seldom below it
    hull = [(0, 0), *points[:dent], *points[dent + 1 :], (10, 10)]
    if _height_above_chord(hull[dent], points[dent], hull[dent + 1]) >= 0:
        return None
    if any(_height_above_chord(*hull[k : k + 3]) <= 0 for k in range(3)):
        return None
    prevalence, miss_cost = rng.choice([0.1, 0.2, 0.25, 0.4]), rng.choice([2, 3, 4, 5, 6, 8, 12])
    tau = (1 - prevalence) / (miss_cost * prevalence)
    slopes = [(q[1] - p[1]) / (q[0] - p[0]) for p, q in pairwise(hull)]
    corner = sum(slope > tau for slope in slopes)
    # The cheapest is to be a named point, and so is the one that takes over from it.
    if corner not in (1, 2) or min(abs(slope - tau) for slope in slopes) < 0.1:
        return None
    best, following = (_NAMES[points.index(point)] for point in hull[corner : corner + 2])
    # A case's score is the number of cutoffs that call it positive.
    negatives = [sum(case < fp for fp in alarms) for case in range(10)]
    positives = [sum(case < tp for tp in found) for case in range(10)]
    curve = rd.RocCurve.from_samples(negatives, positives)
    costs = curve.expected_cost(cost_fn=miss_cost, prevalence=prevalence)[1:5]
    rows = [
        [name, fp / 10, tp / 10, round(cost, 3)]
        for name, (fp, tp), cost in zip(_NAMES, points, costs, strict=True)
    ]
    left, right = (f"$({fp / 10:g}, {tp / 10:g})$" for fp, tp in hull[dent : dent + 2])
    options = [f"Cutoff {name}." for name in _NAMES]
    option = options.pop(dent)
    no_dent = "Each cutoff is sometimes the cheapest."
    unweighted = min(fp + miss_cost * (10 - tp) for fp, tp in points) / 10
    return Problem(
        "Four settings of an inspection camera",
        "A camera inspects castings, and the flawed ones are the positives. The figure shows the "
        "ROC points of its four cutoffs, from a trial on 10 flawed and 10 sound castings. Every "
        "point lies exactly on the grid. In production, the share of flawed castings is "
        f"{prevalence}. A false alarm costs £1, and a miss costs £{miss_cost}. In calculations, "
        "take the points as exact.",
        [
            Number(
                "Find the expected cost per casting of the cheapest cutoff, in pounds.",
                min(costs),
                marks=3,
                working=rf"The expected cost is ${1 - prevalence:g} \times \mathrm{{FPF}} + "
                rf"{miss_cost} \times {prevalence} \times (1 - \mathrm{{TPF}})$."
                + table(["cutoff", "FPF", "TPF", "cost"], rows)
                + f"The cheapest is {best}, where a line of slope "
                f"${fraction(tau)}$ touches the hull.",
                mistakes={
                    "You left out the prevalence. Weight the FPF by the share of sound castings, "
                    "and the miss rate by the share of flawed ones.": unweighted,
                    "You used the trial's share of flawed castings, one half. Use the share in "
                    "production.": unweighted / 2,
                },
            ),
            Number(
                "Misses become dearer, and all else stays. At what cost of a miss, in pounds, "
                "does another cutoff first become as cheap as that one?",
                (1 - prevalence) / (prevalence * slopes[corner]),
                marks=3,
                decimals=2,
                working=f"A dearer miss flattens the line. The next corner of the hull is "
                f"{following}, and the edge from {best} to {following} has the slope "
                f"${fraction(slopes[corner])}$. The two cost the same when that equals "
                rf"${1 - prevalence:g}/({prevalence} \times k_1)$. Solve this for $k_1$, "
                "the cost of a miss.",
                mistakes={
                    "You left out the prevalence. The slope of a line of equal cost depends on "
                    "the two classes' shares as well as on the costs.": 1 / slopes[corner],
                    "That tie comes when misses get cheaper. A dearer miss favours a cutoff with "
                    "a higher TPF.": (1 - prevalence) / (prevalence * slopes[corner - 1]),
                },
            ),
            Choice(
                "Besides using a cutoff, the factory could pass every casting, or reject every "
                "one. Which cutoff is never the cheapest of these six rules, whatever the costs "
                "and the prevalence?",
                right=option,
                wrong=[*options, no_dent],
                marks=2,
                working=f"Point {_NAMES[dent]} lies below the line from {left} to {right}, and so "
                "below the convex hull. By Proposition 8.2, no line of equal cost touches there. "
                "Each of the other three is a corner of the hull.",
                mistakes={
                    "A cutoff can fail to be the cheapest even if no other beats it on both "
                    "errors. Draw the convex hull, from $(0, 0)$ to $(1, 1)$.": no_dent,
                },
            ),
            Essay(
                "The manager picks the cutoff that was cheapest in the trial, and puts its cost "
                "from the trial into the budget. Is the real cost likely to be higher or lower? "
                "Say why, and how to get a fair figure.",
                marks=2,
                working="It is likely to be higher. The winner was chosen partly for its good "
                "luck on these 20 castings, so its apparent cost is optimistic (1 mark). Fix the "
                "cutoff and try it on new castings, or estimate its cost by cross-validation or "
                "the bootstrap (1 mark).",
            ),
        ],
        figure=lambda: _four_points(points),
    )
