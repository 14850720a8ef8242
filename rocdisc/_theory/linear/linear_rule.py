"""A linear rule, and its errors on two normal classes (chapter 7, Proposition 7.1).

d(x) = 1 if w'x > c
In class k, the score w'X is normal with the mean w'mu_k and the variance w' Sigma_k w.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtr

from rocdisc._errors import InputError
from rocdisc._inputs.arguments import as_points, as_real
from rocdisc._inputs.matrices import Matrix, as_vector
from rocdisc._theory.curves.binormal import Binormal
from rocdisc._theory.results import read_only

_ROUNDING = 1e-12


@dataclass(frozen=True, eq=False, repr=False)
class LinearRule:
    """The rule that classifies x as positive when ``coef @ x > threshold``.

    Parameters
    ----------
    coef : array_like
        The direction: one weight for each feature.
    threshold : float
        The value that ``coef @ x`` must exceed.

    Examples
    --------
    >>> rule = LinearRule([1, -2], 0.5)
    >>> rule
    Positive when x1 - 2 x2 > 0.5
    >>> rule([[3, 1], [3, 2]])
    array([1, 0])
    """

    coef: Any
    threshold: float

    def __post_init__(self) -> None:
        object.__setattr__(self, "coef", read_only(as_vector("coef", self.coef)))
        object.__setattr__(self, "threshold", as_real("threshold", self.threshold))

    def __call__(self, x: ArrayLike) -> np.int64 | NDArray[np.int64]:
        """Return the class, 0 or 1, of each point.

        Parameters
        ----------
        x : array_like
            One point or several. For several features, the last axis holds a point's coordinates.

        Returns
        -------
        int or ndarray
            0 or 1 for each point.
        """
        return (as_points(x, len(self.coef)) @ self.coef > self.threshold).astype(int)

    def __repr__(self) -> str:
        if not self.coef.any():
            return "Always positive" if self.threshold < 0 else "Never positive"
        terms = [f"{weight:.6g} x{k}" for k, weight in enumerate(self.coef, 1) if weight]
        terms = [re.sub(r"^(-?)1 ", r"\1", term) for term in terms]
        total = " + ".join(terms).replace("+ -", "- ")
        digits = 6 if abs(self.threshold) < 1000 else 15  # a large offset must not hide the rest
        return f"Positive when {total} > {self.threshold:.{digits}g}"


@dataclass(frozen=True, eq=False, repr=False)
class NormalLinearRule(LinearRule):
    """A linear rule with its performance on two normal classes.

    Attributes
    ----------
    coef : ndarray
    threshold : float
    curve : Binormal
        The ROC curve of the projection ``coef @ X``, over all thresholds.
    """

    curve: Binormal

    @property
    def auc(self) -> float:
        """The area under `curve`."""
        return self.curve.auc

    @property
    def fpr(self) -> float:
        """P(d = 1 | Y = 0), the probability of a false alarm."""
        return self.curve.at(self.threshold).fpr

    @property
    def tpr(self) -> float:
        """P(d = 1 | Y = 1)."""
        return self.curve.at(self.threshold).tpr

    @property
    def fnr(self) -> float:
        """P(d = 0 | Y = 1), the probability of a miss."""
        return float(ndtr(-self._margins[1]))

    @property
    def _margins(self) -> Matrix:
        """How many standard deviations each class's mean lies on its own side of the threshold."""
        curve = self.curve
        c = self.threshold
        return np.array([(c - curve.mu0) / curve.sigma0, (curve.mu1 - c) / curve.sigma1])

    def is_better_than(self, other: NormalLinearRule) -> bool:
        """Say whether neither error probability is larger than `other`'s, and one is smaller.

        Parameters
        ----------
        other : NormalLinearRule
            A rule on the same classes.

        Returns
        -------
        bool
            True if this rule is the better.
        """
        if not isinstance(other, NormalLinearRule):
            raise InputError("other must be a rule with error rates, from NormalClasses.rule.")
        differs = ~np.isclose(self._margins, other._margins, rtol=_ROUNDING, atol=_ROUNDING)
        return bool(differs.any() and (self._margins > other._margins)[differs].all())

    def __repr__(self) -> str:
        return f"{super().__repr__()}\n  FPF {self.fpr:.6f}, TPF {self.tpr:.6f}, AUC {self.auc:.6f}"
