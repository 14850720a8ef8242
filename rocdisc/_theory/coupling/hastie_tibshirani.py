"""Hastie and Tibshirani's criterion and their iteration (chapter 9, Theorems 9.2 and 9.3).

rho_ij = p_i / (p_i + p_j)
D(p) = sum of n_ij r_ij log(r_ij / rho_ij), over i != j
a sweep:  p_i <- p_i (sum of n_ij r_ij) / (sum of n_ij rho_ij), then normalise
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rocdisc._errors import InputError
from rocdisc._inputs.arguments import as_count, as_real
from rocdisc._inputs.pair_matrices import PairMatrices, Pairs
from rocdisc._theory.results import read_only

TINY = 1e-300


def pairwise(p: Pairs) -> Pairs:
    """Return rho_ij = p_i / (p_i + p_j)."""
    return p[..., :, None] / (p[..., :, None] + p[..., None, :])


def divergence(r: Pairs, p: Pairs, weights: Any = 1) -> Pairs:
    """Return D(p), the sum over i != j of n_ij r_ij log(r_ij / rho_ij). r has a zero diagonal."""
    return (weights * r * np.log(np.maximum(r, TINY) / pairwise(p))).sum(axis=(-2, -1))


def coupling_path(
    r: ArrayLike,
    *,
    weights: ArrayLike | None = None,
    start: ArrayLike | None = None,
    tolerance: float = 1e-12,
    max_sweeps: int = 100_000,
) -> CouplingPath:
    """Run Hastie and Tibshirani's iteration (Theorem 9.3), keeping every step.

    A sweep multiplies each p_i by (sum n_ij r_ij) / (sum n_ij rho_ij), and normalises.
    This is for study: `couple` reaches the same limit far sooner.

    Parameters
    ----------
    r, weights : array_like of shape (K, K)
        As for `couple`.
    start : array_like, optional
        K positive numbers. By default, the sum estimate.
    tolerance, max_sweeps
        It stops when a sweep moves no p_i by as much as `tolerance`, or at `max_sweeps`.

    Returns
    -------
    CouplingPath
        Every estimate on the way, with its divergence.

    See Also
    --------
    couple : The result alone, for many rows at once.

    References
    ----------
    - Hastie and Tibshirani (1998), *Annals of Statistics* 26, 451–471.

    Examples
    --------
    >>> r = [[0, 0.9, 0.4], [0.1, 0, 0.7], [0.6, 0.3, 0]]
    >>> coupling_path(r, start=[1, 1, 1], max_sweeps=1)
    Not converged after 1 sweeps: p = (0.433333, 0.266667, 0.300000)
    """
    matrices = PairMatrices(r, **({} if weights is None else {"weights": weights}))
    if matrices.shape:
        raise InputError("r must be one K by K matrix. For many rows, use couple.")
    ((_, block),) = matrices.blocks()
    r = block["r"][0]
    k = matrices.n_classes
    n = 1 - np.eye(k) if weights is None else block["weights"][0]
    p = r.sum(axis=1) if start is None else np.asarray(start, dtype=float)
    if p.shape != (k,) or not (np.isfinite(p) & (p > 0)).all():
        raise InputError(f"start must be {k} positive numbers; got {start!r}.")
    tolerance = as_real("tolerance", tolerance)

    path = [p / p.sum()]
    wins = (n * r).sum(axis=1)
    converged = False
    for _ in range(as_count("max_sweeps", max_sweeps, least=0)):
        p = path[-1] * wins / (n * pairwise(path[-1])).sum(axis=1)
        path.append(p / p.sum())
        if converged := bool(abs(path[-1] - path[-2]).max() < tolerance):
            break
    steps = read_only(np.array(path))
    return CouplingPath(p=steps, divergence=read_only(divergence(r, steps, n)), converged=converged)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class CouplingPath:
    """The course of Hastie and Tibshirani's iteration, as returned by `coupling_path`.

    Attributes
    ----------
    p : ndarray of shape (sweeps + 1, K)
        The start, and the estimate after each sweep.
    divergence : ndarray
        The Kullback-Leibler criterion D(p) for each row of `p`.
    converged : bool
    """

    p: Pairs
    divergence: Pairs
    converged: bool

    @property
    def n_sweeps(self) -> int:
        """The number of sweeps made."""
        return len(self.p) - 1

    def __repr__(self) -> str:
        outcome = "Converged" if self.converged else "Not converged"
        last = ", ".join(f"{p:.6f}" for p in self.p[-1])
        return f"{outcome} after {self.n_sweeps:,} sweeps: p = ({last})"
