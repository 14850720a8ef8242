"""The variance of an area when rows come in groups, such as a patient's (chapter 19).

Groups are independent, and the rows within one are not. So add up within each group first:

    u = the sum of (placement - AUC) / N1 over its positives
    v = the sum of (placement - AUC) / N0 over its negatives
    V = k1 sum(u^2) + k0 sum(v^2) + 2 k sum(u v)

Here k = I / (I - 1) for I groups, and k1 and k0 count only the groups that hold that class. This
is Obuchowski's variance. With a row to each group it is DeLong's. With weights, each term is
multiplied by its row's weight, and N1 and N0 are the classes' total weights.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rocdisc._inputs.samples import CompleteRows, Direction
from rocdisc._inputs.weights import are_counts
from rocdisc._theory.areas.weights import weighted_counts
from rocdisc._theory.inference.delong import Placements, curve_placements

_ROUNDING = 1e-13  # a standard error below this is 0, but for rounding


def grouped_variance(
    found: Placements, groups0: NDArray[np.intp], groups1: NDArray[np.intp]
) -> float:
    """Return V from each row's placement and group; NaN if a class has only one group."""
    n_groups0, n_groups1 = len(np.unique(groups0)), len(np.unique(groups1))
    n_groups = len(np.union1d(groups0, groups1))
    if min(n_groups0, n_groups1) == 1:
        return math.nan
    length = max(groups0.max(), groups1.max()) + 1
    n0, n1 = found.sizes
    weights0, weights1 = found.weights or (1, 1)
    u = np.bincount(groups1, weights1 * (found.of_positives / (2 * n0) - found.mean) / n1, length)
    v = np.bincount(groups0, weights0 * (found.of_negatives / (2 * n1) - found.mean) / n0, length)
    k0, k1, k = (n / (n - 1) for n in (n_groups0, n_groups1, n_groups))
    variance = float(k1 * (u @ u) + k0 * (v @ v) + 2 * k * (u @ v))
    return variance if variance > _ROUNDING**2 else 0.0


def _go_together(weights: NDArray[Any], scores: NDArray[Any]) -> bool:
    """Say whether the weights rise or fall with the scores, by over three standard errors."""
    ranks = np.unique(scores, return_inverse=True)[1]
    if np.ptp(weights) == 0 or np.ptp(ranks) == 0:
        return False
    return bool(abs(np.corrcoef(weights, ranks)[0, 1]) * math.sqrt(len(ranks)) > 3)


@dataclass(frozen=True)
class WeightedRows:
    """Rows with weights or groups. Without groups, each row is one by itself."""

    rows: CompleteRows

    @property
    def weights(self) -> NDArray[Any]:
        given = self.rows.weights
        return np.ones(len(self.rows.is_positive), dtype=np.int64) if given is None else given

    @property
    def _groups(self) -> NDArray[np.intp]:
        given = self.rows.groups
        return np.arange(len(self.rows.is_positive)) if given is None else given

    @property
    def _group_totals(self) -> list[NDArray[Any]]:
        """Each group's weight among the negatives, and among the positives."""
        by_class = self.rows.by_class
        pairs = zip(by_class(self._groups), by_class(self.weights), strict=True)
        return [np.bincount(groups, weights) for groups, weights in pairs]

    @property
    def effective_sizes(self) -> tuple[float, float]:
        """For each class, as many equal groups as would give a mean of the same variance."""
        n0, n1 = (round(float(t.sum() ** 2 / (t @ t)), 6) for t in self._group_totals)
        return n0, n1

    @property
    def smaller_size(self) -> float:
        """The conservative interval's N: a class's total, over the most that one case may weigh."""
        weights = self.rows.by_class(self.weights)
        if self.rows.design is None:  # counts are just repeated rows
            return min(each.sum().item() for each in weights)
        heaviest = [totals.max() for totals in self._group_totals]
        for k, (own, other) in enumerate([weights, weights[::-1]]):
            scores = [self.rows.by_class(each)[1 - k] for each in self.rows.scores]
            # If some scores are seldom sampled, a class may lack a weight that the other one shows.
            if not are_counts(own) and any(_go_together(other, each) for each in scores):
                borrowed = other.max() * min(own.min() / other.min(), 1)
                heaviest[k] = max(heaviest[k], borrowed)
        return float(min(own.sum() / most for own, most in zip(weights, heaviest, strict=True)))

    def placements(self, scores: NDArray[Any], direction: Direction) -> Placements:
        """Give each row the placement of its step of the weighted curve."""
        _, fp, tp = weighted_counts(scores, self.rows.is_positive, self.weights, direction)
        of_steps = curve_placements(fp, tp)
        ranks = np.unique(scores, return_inverse=True)[1]
        steps0, steps1 = self.rows.by_class(ranks.max() - ranks if direction == "higher" else ranks)
        return Placements(
            of_steps.of_negatives[steps0],
            of_steps.of_positives[steps1],
            self.rows.by_class(self.weights),
        )

    def variance(self, found: Placements) -> float:
        if self.rows.design is None:  # counts are just repeated rows
            return found.variance
        return grouped_variance(found, *self.rows.by_class(self._groups))
