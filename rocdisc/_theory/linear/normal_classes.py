"""The best linear rules for two normal classes (chapter 7).

Property 7:   w = (Sigma_0 + Sigma_1)^-1 (mu1 - mu0) has the largest area
Property 8:   with c = w'mu0 + w' Sigma_0 w, no linear rule is better
Theorem 7.3:  nor with w = (t0 Sigma_0 + t1 Sigma_1)^-1 (mu1 - mu0), c = w'mu0 + t0 w' Sigma_0 w
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.linalg import eigh
from scipy.special import expit, ndtri

from rocdisc._errors import InputError
from rocdisc._inputs.arguments import as_fractions, as_real
from rocdisc._inputs.matrices import Matrix, as_covariance, as_vector, dependent_columns
from rocdisc._theory.curves.binormal import Binormal
from rocdisc._theory.linear.covariance import inverse
from rocdisc._theory.linear.linear_rule import NormalLinearRule
from rocdisc._theory.results import FloatOrArray, Numbers, float_or_array, read_only


def weighted_rule(
    mu0: Matrix, cov0: Matrix, mu1: Matrix, cov1: Matrix, t0: float = 1, t1: float = 1
) -> tuple[Matrix, float]:
    """Return w and c of an admissible rule. With t0 = t1 = 1, they are Properties 7 and 8."""
    if np.array_equal(mu0, mu1):
        raise InputError(
            "The two classes have the same mean, so every direction has an AUC of 1/2. "
            'Only a curved boundary can help, such as GaussianBayes(covariance="separate").'
        )
    w = inverse(t0 * cov0 + t1 * cov1) @ (mu1 - mu0)
    return w, float(w @ mu0 + t0 * w @ cov0 @ w)


def best_linear_rule(
    *, mu0: ArrayLike, cov0: ArrayLike, mu1: ArrayLike, cov1: ArrayLike
) -> NormalLinearRule:
    """Return the direction with the largest AUC for two normal classes, and its threshold.

    ``coef`` is w = (cov0 + cov1)^-1 (mu1 - mu0), unscaled (Property 7). ``threshold`` is
    c = w'mu0 + w'cov0 w, at which no linear rule is better (Property 8).

    Parameters
    ----------
    mu0, mu1 : array_like
        Each class's vector of means.
    cov0, cov1 : array_like
        Each class's covariance matrix.

    Returns
    -------
    NormalLinearRule
        The rule, with its error rates and its curve.

    See Also
    --------
    MaxAUCLinear : The same direction, estimated from a sample.

    References
    ----------
    - Anderson and Bahadur (1962), *Annals of Mathematical Statistics* 33, 420–431.
    - Su and Liu (1993), *Journal of the American Statistical Association* 88, 1350–1355.
    - Krzyśko (1999), *Discussiones Mathematicae: Algebra and Stochastic Methods* 19, 335–344.

    Examples
    --------
    >>> best_linear_rule(mu0=[0, 0], cov0=[[1, 0.3], [0.3, 2]],
    ...                  mu1=[2, 1], cov1=[[3, -0.8], [-0.8, 1]])
    Positive when 0.553191 x1 + 0.425532 x2 > 0.809416
      FPF 0.184146, TPF 0.802337, AUC 0.892087
    """
    return NormalClasses(mu0=mu0, cov0=cov0, mu1=mu1, cov1=cov1).admissible_rule()


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class NormalClasses:
    """X ~ N(mu0, cov0) in class 0 and X ~ N(mu1, cov1) in class 1, and the linear rules on X.

    Parameters
    ----------
    mu0, mu1 : array_like
        Each class's vector of means.
    cov0, cov1 : array_like
        Each class's covariance matrix.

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
            raise InputError(
                "The means and covariances name different features, or the same in another "
                "order. Select the same columns, in one order, for both classes."
            )
        for name in ("mu0", "mu1", "cov0", "cov1"):
            check = as_vector if name.startswith("mu") else as_covariance
            object.__setattr__(self, name, read_only(check(name, getattr(self, name), size)))

    def curve(self, coef: ArrayLike) -> Binormal:
        """Return the binormal ROC curve of the projection ``coef @ X``.

        Parameters
        ----------
        coef : array_like
            The direction: one weight for each feature.

        Returns
        -------
        Binormal
            The model, with its `a`, `b` and `auc`.
        """
        w = as_vector("coef", coef, len(self.mu0))
        if not w.any():
            raise InputError("coef is all zeros, so it points nowhere; give a nonzero direction.")
        return Binormal(
            mu0=w @ self.mu0,
            sigma0=np.sqrt(w @ self.cov0 @ w),
            mu1=w @ self.mu1,
            sigma1=np.sqrt(w @ self.cov1 @ w),
        )

    def rule(self, coef: ArrayLike, threshold: float) -> NormalLinearRule:
        """Return the rule ``coef @ x > threshold``, with both error probabilities.

        Parameters
        ----------
        coef : array_like
            The direction: one weight for each feature.
        threshold : float
            The value c that a score is compared with.

        Returns
        -------
        NormalLinearRule
            The rule, with its error rates and its curve.
        """
        return NormalLinearRule(coef, threshold, self.curve(coef))

    def admissible_rule(self, t0: float = 1, t1: float = 1) -> NormalLinearRule:
        """Return Anderson and Bahadur's rule, than which no linear rule is better.

        It has w = (t0 cov0 + t1 cov1)^-1 (mu1 - mu0) and c = w'mu0 + t0 w'cov0 w. One of t0 and
        t1 may be negative, as long as that matrix is positive definite. Both 1 give Property 8.

        Parameters
        ----------
        t0, t1 : float
            The multipliers lambda_0 and lambda_1 of Theorem 7.3.

        Returns
        -------
        NormalLinearRule
            The rule, with its error rates and its curve.
        """
        t0, t1 = as_vector("(t0, t1)", [t0, t1], 2)
        blend = t0 * self.cov0 + t1 * self.cov1
        if len(dependent_columns(blend)):
            raise InputError(
                f"t0 cov0 + t1 cov1 is not positive definite for t0={t0:g}, t1={t1:g}. "
                "Raise the smaller weight; two positive weights always work."
            )
        return self.rule(*weighted_rule(self.mu0, self.cov0, self.mu1, self.cov1, t0, t1))

    def best_rule_at(self, t: float) -> NormalLinearRule:
        """Return the linear rule with the largest TPF among those whose FPF is t.

        Parameters
        ----------
        t : float
            The false positive fraction.

        Returns
        -------
        NormalLinearRule
            The rule, with its error rates and its curve.
        """
        w = self._best_directions(-ndtri(as_fractions([as_real("t", t)])))[0]
        return self.rule(w, self.curve(w).threshold(t))

    @overload
    def envelope(self, t: float) -> float: ...
    @overload
    def envelope(self, t: Numbers) -> NDArray[np.float64]: ...
    def envelope(self, t: ArrayLike) -> FloatOrArray:
        """Return the largest TPF that any linear rule has at the false positive fraction t.

        Parameters
        ----------
        t : float or array_like
            False positive fractions, from 0 to 1.

        Returns
        -------
        float or ndarray
            One for each value given.
        """
        t = as_fractions(t)
        directions = self._best_directions(-ndtri(t.ravel()))
        heights = [self.curve(w)(at) for w, at in zip(directions, t.ravel(), strict=True)]
        return float_or_array(np.reshape(heights, t.shape))

    def _best_directions(self, z: NDArray[Any]) -> Matrix:
        """Find the admissible rules whose thresholds lie z deviations above class 0's mean."""
        # In this basis cov0 is the identity, and cov1 is diagonal with the entries `ratios`.
        ratios, basis = eigh(self.cov1, self.cov0)
        delta = basis.T @ (self.mu1 - self.mu0)
        # With a component of exactly 0 the family would stop short of some z; its limit does not.
        floor = 1e-10 * (np.linalg.norm(delta) or 1)
        delta = np.where(abs(delta) < floor, floor, delta)
        w = np.tile(delta, (len(z), 1))
        if ratios[-1] - ratios[0] > 1e-9 * ratios[-1]:  # otherwise one direction serves every z
            low, high = np.full((2, len(z), 1), [[[-80.0]], [[80.0]]])
            for _ in range(60):
                # Mix the two pairs of multipliers (t0, t1) at which the blend becomes singular.
                middle = (low + high) / 2
                first, second = expit(-middle), expit(middle)
                w = delta / (first * (ratios[-1] - ratios) + second * (ratios - ratios[0]))
                t0 = first * ratios[-1] - second * ratios[0]
                too_strict = t0 * np.linalg.norm(w, axis=1, keepdims=True) > z[:, None]
                low, high = np.where(too_strict, middle, low), np.where(too_strict, high, middle)
        directions = w @ basis.T
        return directions / np.linalg.norm(directions, axis=1, keepdims=True)

    def __repr__(self) -> str:
        return f"Two normal classes, with the means {self.mu0.tolist()} and {self.mu1.tolist()}"
