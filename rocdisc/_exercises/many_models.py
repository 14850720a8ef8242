"""The exercises of chapters 9 to 14."""

from __future__ import annotations

from typing import Any

import numpy as np
from scipy.special import logit

from rocdisc._exercises.task import Task
from rocdisc._maths.comparison import holm
from rocdisc._maths.coupling import couple
from rocdisc._maths.hull import polygon_area
from rocdisc._maths.neyman_pearson import Ranking, neyman_pearson
from rocdisc._maths.outcome_counts import shrunk_log_odds

_R = [
    [[0, 0.9, 0.4], [0.1, 0, 0.7], [0.6, 0.3, 0]],
    [[0, 0.6, 0.8, 0.5], [0.4, 0, 0.3, 0.9], [0.2, 0.7, 0, 0.4], [0.5, 0.1, 0.6, 0]],
]
_S = [
    [[0, 0.8, 0.7], [0.8, 0, 0.3], [0.7, 0.3, 0]],
    [[0, 0.6, 0.5, 0.7], [0.6, 0, 0.2, 0.4], [0.5, 0.2, 0, 0.5], [0.7, 0.4, 0.5, 0]],
]
_TABLES = [
    ([0.1, 0.3, 0.5, 0.1], [0.2, 0.1, 0.2, 0.5]),
    ([0.40, 0.10, 0.30, 0.16, 0.04], [0.04, 0.30, 0.18, 0.24, 0.24]),
    ([0.55, 0.05, 0.4], [0.5, 0.3, 0.2]),
    ([0.05, 0.25, 0.7], [0.2, 0.5, 0.3]),
    ([0.1, 0.2, 0.7], [0.2, 0.4, 0.4]),
]
_SIZES = [0.15, 0.2, 0.3, 0.1, 0.25]


def _shares(values: Any) -> Any:
    return values / values.sum()


def _reciprocal_sums(r: Any) -> Any:
    return np.divide(1, r, out=np.zeros_like(r), where=r > 0).sum(axis=1)


def _corners(p0: Any, p1: Any, key: Any) -> tuple[Any, Any]:
    """Return the path that takes the outcomes in decreasing order of `key`."""
    order = np.argsort(-key, kind="stable")
    return np.r_[0, p0[order].cumsum()], np.r_[0, p1[order].cumsum()]


def _without_coin(p0: Any, p1: Any, alpha: float) -> float:
    size, power = _corners(p0, p1, p1 / p0)
    return power[size <= alpha].max()


def _area_of_steps(p0: Any, p1: Any) -> float:
    size, power = _corners(p0, p1, p1 / p0)
    return np.diff(size) @ power[1:]


def _lr_area(p0: Any, p1: Any) -> float:
    ranking = Ranking(dict(enumerate(p0)), dict(enumerate(p1)))
    return polygon_area(ranking.fpr, ranking.tpr)


def _shrunk_odds(n0: int, n1: int, q: float, m: float) -> float:
    return np.exp(shrunk_log_odds(np.array([[n0, n1]]), logit([q]), m))[0]


def _holm_unraised(p: Any) -> Any:
    return np.minimum(1, p * (len(p) - p.argsort().argsort()))


TASKS = {
    "price_estimate": Task(
        cases=[(r,) for r in _R],
        answer=lambda r: couple(r, "price"),
        hint="For each row, add 1 / r[i, j] over j ≠ i, subtract K − 2, and take the reciprocal. "
        "Then divide by the total.",
        mistakes={
            "These do not sum to 1, because the r are inconsistent. Divide by their total.": (
                lambda r: 1 / (_reciprocal_sums(r) - len(r) + 2)
            ),
            "You add down the columns. Class i's own results are in row i.": (
                lambda r: couple(r.T, "price")
            ),
            "The term K − 2 is missing.": lambda r: _shares(1 / _reciprocal_sums(r)),
            "You divide by the zeros on the diagonal. Leave out j = i.": (
                lambda r: np.full(len(r), np.nan)
            ),
        },
    ),
    "ratio_estimate": Task(
        cases=list(zip(_R, _S, strict=True)),
        answer=lambda r, s: couple(r, "ratio", s=s),
        hint="s**2 * r multiplies entry by entry. Add along each row, divide by the row sums of "
        "s, and then by the total.",
        mistakes={
            "These do not sum to 1. Divide by their total.": (
                lambda r, s: (s**2 * r).sum(1) / s.sum(1)
            ),
            "The numerator has s squared.": lambda r, s: _shares((s * r).sum(1) / s.sum(1)),
            "Each class has its own denominator, the sum of its row of s.": (
                lambda r, s: _shares((s**2 * r).sum(1))
            ),
            "You add down the columns. Class i's own results are in row i.": (
                lambda r, s: couple(r.T, "ratio", s=s)
            ),
        },
    ),
    "best_power": Task(
        cases=[(*table, alpha) for table, alpha in zip(_TABLES, _SIZES, strict=True)],
        answer=lambda p0, p1, alpha: neyman_pearson(h0=p0, h1=p1, alpha=alpha).power,
        hint="Buy outcomes in decreasing order of p1 / p0, and a share of the first that you "
        "cannot afford.",
        mistakes={
            "You stop at the last whole outcome. Spend the rest on a share of the next one.": (
                _without_coin
            ),
            "You order the outcomes by p1. What counts is value for money, p1 / p0.": (
                lambda p0, p1, alpha: np.interp(alpha, *_corners(p0, p1, p1))
            ),
            "You order by the difference. Order by the ratio p1 / p0.": (
                lambda p0, p1, alpha: np.interp(alpha, *_corners(p0, p1, p1 - p0))
            ),
            "You begin with the smallest ratio. np.argsort sorts upward.": (
                lambda p0, p1, alpha: np.interp(alpha, *_corners(p0, p1, p0 / p1))
            ),
        },
    ),
    "lr_area": Task(
        cases=_TABLES,
        answer=_lr_area,
        hint="Sort by decreasing p1 / p0. The vertices are the cumulative sums, with (0, 0) "
        "in front, and each segment has a trapezium beneath it.",
        mistakes={
            "You take the outcomes as they come. Sort them by their ratio first.": (
                lambda p0, p1: polygon_area(*_corners(p0, p1, 0 * p0))
            ),
            "That is 1 minus the area. Do your ratios decrease? Does np.trapezoid get y first?": (
                lambda p0, p1: 1 - _lr_area(p0, p1)
            ),
            "The first triangle is missing. Begin the path at (0, 0).": (
                lambda p0, p1: np.trapezoid(*(path[1:] for path in _corners(p0, p1, p1 / p0)[::-1]))
            ),
            "You add rectangles. Each segment slopes, so add trapezia.": _area_of_steps,
        },
    ),
    "shrunk_ratio": Task(
        cases=[(4, 40, 0.5, 4, 200, 50), (0, 1, 0.25, 4, 200, 50), (0, 0, 0.6, 2, 30, 90)],
        answer=lambda n0, n1, q, m, N0, N1: _shrunk_odds(n0, n1, q, m) * N0 / N1,
        hint="Find r = (n1 + m q) / (n0 + n1 + m), turn it into odds, and divide by N1 / N0.",
        mistakes={
            "That is the shrunk share r, a probability. Go on to the odds and the ratio.": (
                lambda *case: 1 / (1 + 1 / _shrunk_odds(*case[:4]))
            ),
            "Those are the posterior odds. Divide by the sample's odds, N1 / N0.": (
                lambda *case: _shrunk_odds(*case[:4])
            ),
            "You multiply by the sample's odds. Divide by them.": (
                lambda n0, n1, q, m, N0, N1: _shrunk_odds(n0, n1, q, m) * N1 / N0
            ),
        },
    ),
    "holm": Task(
        cases=[
            ([0.01, 0.04, 0.03],),
            ([0.7, 0.02, 0.6, 0.001],),
            ([0.2, 0.01, 0.011, 0.012],),
            ([0.2],),
        ],
        answer=holm,
        hint="np.argsort gives the order, and np.maximum.accumulate the largest value so far. "
        "Put the results back in the original order.",
        mistakes={
            "That is Bonferroni's method. Holm's multiplier falls by 1 with each p-value.": (
                lambda p: np.minimum(1, p * len(p))
            ),
            "After multiplying, raise each value to the largest so far in sorted order.": (
                _holm_unraised
            ),
            "Indexing by the order sorts again. To undo a sort, assign to adjusted[order].": (
                lambda p: np.sort(holm(p))[np.argsort(p)]
            ),
            "The values are right, but sorted. Return them in the order of p.": (
                lambda p: np.sort(holm(p))
            ),
        },
    ),
}
