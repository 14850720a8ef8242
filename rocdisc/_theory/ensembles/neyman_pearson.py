"""The rule with the largest TPF for a limit alpha on the FPF (chapter 11, Theorem 11.1).

l(x) = f1(x) / f0(x)
d(x) = 1 if l(x) > tau, gamma if l(x) = tau, and 0 otherwise,
where gamma = (alpha - P(l(X0) > tau)) / P(l(X0) = tau), and X0 is a random negative's outcome.
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rocdisc._inputs.arguments import as_share
from rocdisc._inputs.outcomes import as_probabilities, read_any_outcomes, refuse_mixed_kinds
from rocdisc._theory.results import FloatOrArray, read_only

# 0.3 / 0.1 and 0.6 / 0.2 are one ratio, and 0.1 + 0.2 reaches a limit of 0.3.
ROUNDING = 1e-12


class Ranking:
    """The possible outcomes from the highest likelihood ratio down, equal ratios sharing a rank."""

    def __init__(self, h0: Mapping[Any, float], h1: Mapping[Any, float]) -> None:
        outcomes = [y for y in {**h0, **h1} if h0.get(y) or h1.get(y)]
        p0, p1 = (np.array([h.get(y, 0.0) for y in outcomes]) for h in (h0, h1))
        with np.errstate(divide="ignore", over="ignore"):
            ratios = p1 / p0
        order = np.argsort(-ratios, kind="stable")
        ratios = ratios[order]
        is_new = np.concatenate([[True], ratios[1:] < ratios[:-1] * (1 - ROUNDING)])
        ranks = is_new.cumsum() - 1
        self.rank = dict(zip([outcomes[k] for k in order], ranks.tolist(), strict=True))
        self.ratios = read_only(ratios[is_new])
        totals = (np.bincount(ranks + 1, p[order]).cumsum() for p in (p0, p1))
        self.fpr, self.tpr = (read_only(total / total[-1]) for total in totals)

    def test(self, alpha: float) -> NeymanPearsonTest:
        """Spend the limit on the best ranks, and on a share of the first that does not fit."""
        alpha = as_share("alpha", alpha)
        fitting = np.searchsorted(self.fpr, alpha * (1 + ROUNDING), side="right") - 1
        k = min(int(fitting), len(self.ratios) - 1)
        width, height = self.fpr[k + 1] - self.fpr[k], self.tpr[k + 1] - self.tpr[k]
        gamma = 1.0 if fitting > k else float(max(0, alpha - self.fpr[k]) / width)
        return NeymanPearsonTest(
            tau=float(self.ratios[k]),
            gamma=gamma,
            size=float(self.fpr[k] + gamma * width),
            power=float(self.tpr[k] + gamma * height),
            _rank=self.rank,
            _borderline=k,
        )


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class NeymanPearsonTest:
    """The likelihood-ratio rule: positive above the ratio tau, and by chance at tau.

    Attributes
    ----------
    tau : float
    gamma : float
        The probability of classifying as positive when the ratio equals tau.
    size, power : float
        The rule's FPF and its TPF.
    """

    tau: float
    gamma: float
    size: float
    power: float
    _rank: Mapping[Hashable, int]
    _borderline: int
    _read: Any = field(default=None)

    def probability(self, outcomes: Any) -> FloatOrArray:
        """Return d(x), the chance of classifying as positive, for one outcome or for several.

        It is 0 for an outcome that neither class can produce.

        Parameters
        ----------
        outcomes : outcome, or sequence of them
            Written as in `h0` and `h1`.

        Returns
        -------
        float or ndarray
            One for each value given.
        """
        keys, is_single = (self._read or read_any_outcomes)(outcomes)
        refuse_mixed_kinds(keys, self._rank)
        ranks = np.array([self._rank.get(key, np.inf) for key in keys])
        chances = (ranks < self._borderline) + self.gamma * (ranks == self._borderline)
        return float(chances[0]) if is_single else chances

    def __call__(self, outcomes: Any, *, rng: Any = None) -> bool | NDArray[np.bool_]:
        """Apply the rule, tossing its coin where needed.

        Parameters
        ----------
        outcomes : outcome, or sequence of them
            Written as in `h0` and `h1`.
        rng : int or numpy Generator, optional
            A seed, to make the random draws repeatable.

        Returns
        -------
        bool or ndarray
            True for positive; one for each given.
        """
        chances = self.probability(outcomes)
        called = np.random.default_rng(rng).random(np.shape(chances)) < chances
        return called if np.ndim(called) else bool(called)

    def __repr__(self) -> str:
        return (
            f"Neyman-Pearson test: size {self.size:.4f}, power {self.power:.4f}\n"
            f"  says 1 if the ratio exceeds {self.tau:.4g}, "
            f"and with probability {self.gamma:.4f} if equal"
        )


def neyman_pearson(*, h0: Any, h1: Any, alpha: float) -> NeymanPearsonTest:
    """Return the rule with the largest TPF whose FPF is at most alpha, for discrete outcomes.

    Parameters
    ----------
    h0, h1 : mapping or sequence
        Each outcome's probability in class 0 and in class 1. An outcome that is left out has none.
        A sequence lists the probabilities of 0, 1, 2, ..., as
        ``stats.binom(4, 0.5).pmf(range(5))`` does.
    alpha : float
        The false positive fraction allowed.

    Returns
    -------
    NeymanPearsonTest
        Its tau, gamma, size (FPF) and power (TPF). Call it to apply it.

    See Also
    --------
    lr_roc : These tests at every level, for several classifiers.

    References
    ----------
    - Neyman and Pearson (1933), *Philosophical Transactions of the Royal Society of London, Series
      A* 231, 289–337.

    Examples
    --------
    >>> test = neyman_pearson(h0={"low": 0.8, "high": 0.2}, h1={"low": 0.4, "high": 0.6}, alpha=0.1)
    >>> test
    Neyman-Pearson test: size 0.1000, power 0.3000
      says 1 if the ratio exceeds 3, and with probability 0.5000 if equal
    >>> test.probability(["low", "high"])
    array([0. , 0.5])
    """
    h0, h1 = as_probabilities("h0", h0), as_probabilities("h1", h1)
    refuse_mixed_kinds(h0, h1)
    return Ranking(h0, h1).test(alpha)
