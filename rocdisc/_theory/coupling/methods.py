"""From pairwise probabilities to class probabilities (chapters 9 and 10).

    r_ij estimates p_i / (p_i + p_j), and s_ij estimates p_i + p_j

Each method takes a stack of K by K matrices with zero diagonals, so a sum along the last axis
is the chapters' sum over j != i. It returns p up to a factor, which `couple` removes.
"""

from __future__ import annotations

from collections.abc import Callable
from inspect import signature

import numpy as np
from numpy.typing import ArrayLike

from rocdisc._errors import InputError
from rocdisc._inputs.arguments import check_option
from rocdisc._inputs.pair_matrices import PairMatrices, Pairs
from rocdisc._theory.coupling.newton import minimise_divergence


def _vote(r: Pairs) -> Pairs:
    return (r > r.mT).sum(axis=-1) + ((r == r.mT).sum(axis=-1) - 1) / 2


def _hastie_tibshirani(r: Pairs, weights: Pairs | None = None) -> Pairs:
    return minimise_divergence(r, weights, start=_sum(r), if_consistent=_price(r))


def _sum(r: Pairs) -> Pairs:
    return r.sum(axis=-1)


def _price(r: Pairs) -> Pairs:
    k = r.shape[-1]
    return 1 / ((1 / _without_diagonal(r)).sum(axis=-1) - (k - 2))


def _jelonek_stefanowski(r: Pairs, t: Pairs) -> Pairs:
    return (t * r).sum(axis=-1)


def _moreira_mayoraz(r: Pairs, s: Pairs) -> Pairs:
    return (s * r).sum(axis=-1)


def _product(r: Pairs) -> Pairs:
    """The (K - 1)th root of the product is a geometric mean, which logarithms keep in range."""
    return np.exp(np.log(_without_diagonal(r)).mean(axis=-1))


def _weighted_product(r: Pairs, s: Pairs) -> Pairs:
    return _product(s * r)


def _quadratic(r: Pairs, s: Pairs) -> Pairs:
    """The positive root of (K - 2) p^2 + p = total, in the form that also holds for K = 2."""
    k = r.shape[-1]
    total = (s**2 * r).sum(axis=-1)
    return 2 * total / (1 + np.sqrt(1 + 4 * (k - 2) * total))


def _ratio(r: Pairs, s: Pairs) -> Pairs:
    return (s**2 * r).sum(axis=-1) / s.sum(axis=-1)


def _wu_lin_weng(r: Pairs) -> Pairs:
    """Minimise p'Qp, the sum of (r_ji p_i - r_ij p_j)^2, subject to sum p = 1."""
    k = r.shape[-1]
    q = np.eye(k) * (r**2).sum(axis=-2, keepdims=True) - r * r.mT
    # Adding 1 to every entry adds a constant to the criterion, and makes Q invertible.
    return np.linalg.solve(q + 1, np.ones(k)).clip(0)


def _without_diagonal(matrices: Pairs) -> Pairs:
    k = matrices.shape[-1]
    return matrices[:, ~np.eye(k, dtype=bool)].reshape(-1, k, k - 1)


METHODS: dict[str, Callable[..., Pairs]] = {
    "vote": _vote,
    "hastie_tibshirani": _hastie_tibshirani,
    "sum": _sum,
    "price": _price,
    "jelonek_stefanowski": _jelonek_stefanowski,
    "moreira_mayoraz": _moreira_mayoraz,
    "product": _product,
    "weighted_product": _weighted_product,
    "quadratic": _quadratic,
    "ratio": _ratio,
    "wu_lin_weng": _wu_lin_weng,
}
_TAKES = {name: tuple(signature(method).parameters) for name, method in METHODS.items()}
_MEANINGS = {"s": "the estimates of P(i or j)", "t": "the credibilities of the pair models"}


def takes(method: str, argument: str) -> bool:
    """Say whether a method uses s, t or weights."""
    check_option("method", method, tuple(METHODS))
    return argument in _TAKES[method]


def couple(
    r: ArrayLike,
    method: str = "hastie_tibshirani",
    *,
    s: ArrayLike | None = None,
    t: ArrayLike | None = None,
    weights: ArrayLike | None = None,
) -> Pairs:
    """Turn pairwise probabilities into one probability for each class.

    Parameters
    ----------
    r : array_like of shape (..., K, K)
        ``r[..., i, j]`` estimates P(i | i or j). The diagonal is ignored, here and below.
    method : str
        Each makes p_i proportional to the following, with sums and products over j != i.

        - "vote": the number of j with r_ij > 1/2; a draw counts one half.
        - "hastie_tibshirani": the p with the least Kullback-Leibler divergence from r, to within
          1e-12 in the equations of Theorem 9.2. It warns if it does not converge.
        - "sum": sum r_ij.
        - "price": 1 / (sum 1/r_ij - (K - 2)).
        - "jelonek_stefanowski": sum t_ij r_ij.
        - "moreira_mayoraz": sum s_ij r_ij.
        - "product": (prod r_ij)^(1/(K - 1)).
        - "weighted_product": (prod s_ij r_ij)^(1/(K - 1)).
        - "quadratic": the positive root of (K - 2) p^2 + p = sum s_ij^2 r_ij.
        - "ratio": sum s_ij^2 r_ij / sum s_ij.
        - "wu_lin_weng": the p with the least sum of (r_ji p_i - r_ij p_j)^2.
    s, t, weights : array_like, (K, K) or of the shape of r
        Estimates of P(i or j); the credibilities t_ij; and Hastie and Tibshirani's n_ij, equal
        by default. A method ignores those that it does not use.

    Returns
    -------
    ndarray of shape (..., K)
        Each row sums to 1.

    See Also
    --------
    coupling_path : The steps of Hastie and Tibshirani's iteration.
    PairwiseClassifier : Fits the pairs and couples them.

    References
    ----------
    - Hastie and Tibshirani (1998), *Annals of Statistics* 26, 451–471.
    - Price, Knerr, Personnaz and Dreyfus (1995), *Advances in Neural Information Processing
      Systems* 7, 1109–1116.
    - Wu, Lin and Weng (2004), *Journal of Machine Learning Research* 5, 975–1005.
    - Krzyśko and Wołyński (2008), *European Journal of Operational Research* 199, 512–519.

    Examples
    --------
    >>> couple([[0, 0.9, 0.4], [0.1, 0, 0.7], [0.6, 0.3, 0]]).round(6)
    array([0.481068, 0.241639, 0.277293])
    """
    offered = {"s": s, "t": t, "weights": weights}
    used = {name: values for name, values in offered.items() if takes(method, name)}
    for name, meaning in _MEANINGS.items():
        if name in used and used[name] is None:
            raise InputError(f"method={method!r} needs the argument {name}, {meaning}.")
    matrices = PairMatrices(r, **{name: v for name, v in used.items() if v is not None})
    p = np.empty((*matrices.shape, matrices.n_classes))
    for rows, block in matrices.blocks():
        scores = METHODS[method](**block)
        p.reshape(-1, matrices.n_classes)[rows] = scores / scores.sum(axis=-1, keepdims=True)
    return p
