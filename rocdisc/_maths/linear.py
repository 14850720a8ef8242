"""Properties 7 and 8: linear rules for two normal classes (chapter 7)."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.linalg import eigh
from scipy.special import expit, ndtr, ndtri

from rocdisc._maths.arguments import as_fractions, as_points, as_real
from rocdisc._maths.binormal import Binormal
from rocdisc._maths.covariance import (
    Matrix,
    as_covariance,
    as_vector,
    dependent_columns,
    inverse,
)
from rocdisc._maths.results import float_or_array, read_only

_ROUNDING = 1e-12


@dataclass(frozen=True, eq=False, repr=False)
class LinearRule:
    """The rule that calls x positive when ``coef @ x > threshold``.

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

    def __call__(self, x: ArrayLike) -> Any:
        """Return the class, 0 or 1, of each point."""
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
        curve, c = self.curve, self.threshold
        return np.array([(c - curve.mu0) / curve.sigma0, (curve.mu1 - c) / curve.sigma1])

    def is_better_than(self, other: NormalLinearRule) -> bool:
        """Say whether neither error probability is larger than `other`'s, and one is smaller."""
        if not isinstance(other, NormalLinearRule):
            raise ValueError("other must be a rule with error rates, from NormalClasses.rule.")
        differs = ~np.isclose(self._margins, other._margins, rtol=_ROUNDING, atol=_ROUNDING)
        return bool(differs.any() and (self._margins > other._margins)[differs].all())

    def __repr__(self) -> str:
        return f"{super().__repr__()}\n  FPF {self.fpr:.6f}, TPF {self.tpr:.6f}, AUC {self.auc:.6f}"


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class NormalClasses:
    """X ~ N(mu0, cov0) in class 0 and X ~ N(mu1, cov1) in class 1, and the linear rules on X.

    Examples
    --------
    >>> classes = NormalClasses(mu0=[0, 0], cov0=np.eye(2), mu1=[3, 4], cov1=np.eye(2))
    >>> classes.curve([3, 4]).a
    5.0
    """

    mu0: Any
    cov0: Any
    mu1: Any
    cov1: Any

    def __post_init__(self) -> None:
        size = len(as_vector("mu0", self.mu0))
        given = (self.mu0, self.cov0, self.mu1, self.cov1)
        if len({tuple(axis) for part in given for axis in getattr(part, "axes", ())}) > 1:
            raise ValueError(
                "The means and covariances name different features, or the same in another "
                "order. Select the same columns, in one order, for both classes."
            )
        for name in ("mu0", "mu1", "cov0", "cov1"):
            check = as_vector if name.startswith("mu") else as_covariance
            object.__setattr__(self, name, read_only(check(name, getattr(self, name), size)))

    def curve(self, coef: ArrayLike) -> Binormal:
        """Return the binormal ROC curve of the projection ``coef @ X``."""
        a = as_vector("coef", coef, len(self.mu0))
        if not a.any():
            raise ValueError("coef is all zeros, so it points nowhere; give a nonzero direction.")
        return Binormal(
            mu0=a @ self.mu0,
            sigma0=np.sqrt(a @ self.cov0 @ a),
            mu1=a @ self.mu1,
            sigma1=np.sqrt(a @ self.cov1 @ a),
        )

    def rule(self, coef: ArrayLike, threshold: float) -> NormalLinearRule:
        """Return the rule ``coef @ x > threshold``, with both error probabilities."""
        return NormalLinearRule(coef, threshold, self.curve(coef))

    def admissible_rule(self, t0: float = 1, t1: float = 1) -> NormalLinearRule:
        """Return Anderson and Bahadur's rule, than which no linear rule is better.

        It has a = (t0 cov0 + t1 cov1)^-1 (mu1 - mu0) and c = a'mu0 + t0 a'cov0 a. One weight may
        be negative, as long as that matrix is positive definite. Equal weights give Property 8.
        """
        t0, t1 = as_vector("(t0, t1)", [t0, t1], 2)
        blend = t0 * self.cov0 + t1 * self.cov1
        if len(dependent_columns(blend)):
            raise ValueError(
                f"t0 cov0 + t1 cov1 is not positive definite for t0={t0:g}, t1={t1:g}. "
                "Raise the smaller weight; two positive weights always work."
            )
        return self.rule(*weighted_rule(self.mu0, self.cov0, self.mu1, self.cov1, t0, t1))

    def best_rule_at(self, t: float) -> NormalLinearRule:
        """Return the linear rule with the largest TPF among those whose FPF is t."""
        a = self._best_directions(-ndtri(as_fractions([as_real("t", t)])))[0]
        return self.rule(a, self.curve(a).threshold(t))

    def envelope(self, t: ArrayLike) -> Any:
        """Return the largest TPF that any linear rule has at the false positive fraction t."""
        t = as_fractions(t)
        directions = self._best_directions(-ndtri(t.ravel()))
        heights = [self.curve(a)(at) for a, at in zip(directions, t.ravel(), strict=True)]
        return float_or_array(np.reshape(heights, t.shape))

    def _best_directions(self, z: NDArray[Any]) -> Matrix:
        """Find the admissible rules whose thresholds lie z deviations above class 0's mean."""
        # In this basis cov0 is the identity, and cov1 is diagonal with the entries `ratios`.
        ratios, basis = eigh(self.cov1, self.cov0)
        delta = basis.T @ (self.mu1 - self.mu0)
        # With a component of exactly 0 the family would stop short of some z; its limit does not.
        floor = 1e-10 * (np.linalg.norm(delta) or 1)
        delta = np.where(abs(delta) < floor, floor, delta)
        a = np.tile(delta, (len(z), 1))
        if ratios[-1] - ratios[0] > 1e-9 * ratios[-1]:  # otherwise one direction serves every z
            low, high = np.full((2, len(z), 1), [[[-80.0]], [[80.0]]])
            for _ in range(60):
                # Mix the two pairs of weights (t0, t1) at which the blend becomes singular.
                middle = (low + high) / 2
                first, second = expit(-middle), expit(middle)
                a = delta / (first * (ratios[-1] - ratios) + second * (ratios - ratios[0]))
                t0 = first * ratios[-1] - second * ratios[0]
                too_strict = t0 * np.linalg.norm(a, axis=1, keepdims=True) > z[:, None]
                low, high = np.where(too_strict, middle, low), np.where(too_strict, high, middle)
        directions = a @ basis.T
        return directions / np.linalg.norm(directions, axis=1, keepdims=True)

    def __repr__(self) -> str:
        return f"Two normal classes, with the means {self.mu0.tolist()} and {self.mu1.tolist()}"


def weighted_rule(
    mu0: Matrix, cov0: Matrix, mu1: Matrix, cov1: Matrix, t0: float = 1, t1: float = 1
) -> tuple[Matrix, float]:
    """Return a and c of an admissible rule. With equal weights, they are Properties 7 and 8."""
    if np.array_equal(mu0, mu1):
        raise ValueError(
            "The two classes have the same mean, so every direction has an AUC of 1/2. "
            'Only a curved boundary can help, such as GaussianBayes(covariance="separate").'
        )
    a = inverse(t0 * cov0 + t1 * cov1) @ (mu1 - mu0)
    return a, float(a @ mu0 + t0 * a @ cov0 @ a)


def best_linear_rule(
    *, mu0: ArrayLike, cov0: ArrayLike, mu1: ArrayLike, cov1: ArrayLike
) -> NormalLinearRule:
    """Return the direction with the largest AUC for two normal classes, and its threshold.

    ``coef`` is a = (cov0 + cov1)^-1 (mu1 - mu0), unscaled (Property 7). ``threshold`` is
    c = a'mu0 + a'cov0 a, at which no linear rule is better (Property 8).

    Examples
    --------
    >>> best_linear_rule(mu0=[0, 0], cov0=[[1, 0.3], [0.3, 2]],
    ...                  mu1=[2, 1], cov1=[[3, -0.8], [-0.8, 1]])
    Positive when 0.553191 x1 + 0.425532 x2 > 0.809416
      FPF 0.184146, TPF 0.802337, AUC 0.892087
    """
    return NormalClasses(mu0=mu0, cov0=cov0, mu1=mu1, cov1=cov1).admissible_rule()
