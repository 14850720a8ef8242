"""The likelihood-ratio ROC, above which no combination lies (chapter 12, Theorem 12.1).

Sort the outcomes x by decreasing f1(x) / f0(x).
From (0, 0), for each in turn, move right by f0(x) and up by f1(x).
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from rocdisc._inputs.outcomes import (
    read_outcomes,
)
from rocdisc._theory.areas.area import polygon_area
from rocdisc._theory.areas.joined_points import JoinedPoints
from rocdisc._theory.ensembles.boolean_rule import BooleanRule
from rocdisc._theory.ensembles.neyman_pearson import NeymanPearsonTest, Ranking

_VERTICES_SHOWN = 10


def curve_of_ranking(ranking: Ranking, n_classifiers: int) -> LikelihoodRatioRoc:
    """Return the curve whose kth vertex classifies the k best ranks of outcomes as positive."""
    rules = (
        BooleanRule(n_classifiers=n_classifiers, _rank=ranking.rank, _n_ranks_called=k)
        for k in [*range(len(ranking.ratios)), np.inf]
    )
    return LikelihoodRatioRoc(
        fpr=ranking.fpr,
        tpr=ranking.tpr,
        auc=polygon_area(ranking.fpr, ranking.tpr),
        rules=tuple(rules),
        ratios=ranking.ratios,
        _ranking=ranking,
    )


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class LikelihoodRatioRoc(JoinedPoints):
    """The best ROC curve that any use of some classifiers can reach, as returned by `lr_roc`.

    Attributes
    ----------
    fpr, tpr : ndarray
        The vertices, from (0, 0) to (1, 1).
    rules : tuple of BooleanRule
        The rule at each vertex. An outcome that neither class produces is positive only
        for "always".
    ratios : ndarray
        The likelihood ratio of each segment, which is its slope.
    auc : float
    """

    _label = "LR-ROC"
    rules: tuple[BooleanRule, ...]
    ratios: NDArray[np.float64]
    _ranking: Ranking

    def test(self, alpha: float) -> NeymanPearsonTest:
        """Return the rule with the largest TPF whose FPF is at most alpha.

        Parameters
        ----------
        alpha : float
            The false positive fraction allowed.

        Returns
        -------
        NeymanPearsonTest
            Its tau, gamma, size (FPF) and power (TPF). Call it to apply it.
        """
        reader = partial(read_outcomes, n=self.rules[0].n_classifiers)
        return replace(self._ranking.test(alpha), _read=reader)

    def __repr__(self) -> str:
        lines = [f"Likelihood-ratio ROC: AUC {self.auc:.5f}, {len(self.rules):,} vertices"]
        if len(self.rules) <= _VERTICES_SHOWN:
            vertices = zip(self.fpr, self.tpr, self.rules, strict=True)
            lines += [f"({fpr:.3f}, {tpr:.3f})  {rule}" for fpr, tpr, rule in vertices]
        return "\n  ".join(lines)
