"""Hastie and Tibshirani's criterion, the lecture's iteration, and a faster solver (chapter 9)."""

from __future__ import annotations

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rocdisc._maths.arguments import as_count, as_real
from rocdisc._maths.pair_matrices import PairMatrices, Pairs
from rocdisc._maths.results import read_only

_MOST_STEPS = 60
_TOLERANCE = 1e-12
_TINY = 1e-300


def pairwise(p: Pairs) -> Pairs:
    """Return mu_ij = p_i / (p_i + p_j)."""
    return p[..., :, None] / (p[..., :, None] + p[..., None, :])


def divergence(r: Pairs, p: Pairs, weights: Any = 1) -> Any:
    """Return l(p), the sum over i != j of n_ij r_ij log(r_ij / mu_ij). r has a zero diagonal."""
    return (weights * r * np.log(np.maximum(r, _TINY) / pairwise(p))).sum(axis=(-2, -1))


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class CouplingPath:
    """The course of the lecture's iteration, as returned by `coupling_path`.

    Attributes
    ----------
    p : ndarray of shape (sweeps + 1, K)
        The start, and the estimate after each sweep.
    divergence : ndarray
        The Kullback-Leibler criterion l(p) for each row of `p`.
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


def coupling_path(
    r: ArrayLike,
    *,
    weights: ArrayLike | None = None,
    start: ArrayLike | None = None,
    tolerance: float = 1e-12,
    max_sweeps: int = 100_000,
) -> CouplingPath:
    """Run Hastie and Tibshirani's iteration as the lecture gives it, keeping every step.

    A sweep multiplies each p_i by (sum n_ij r_ij) / (sum n_ij mu_ij), and normalises.
    This is for study: `couple` reaches the same limit far sooner.

    Parameters
    ----------
    r, weights : array_like of shape (K, K)
        As for `couple`.
    start : array_like, optional
        K positive numbers. By default, the sum estimate.
    tolerance, max_sweeps
        It stops when a sweep moves no p_i by as much as `tolerance`, or at `max_sweeps`.

    Examples
    --------
    >>> r = [[0, 0.9, 0.4], [0.1, 0, 0.7], [0.6, 0.3, 0]]
    >>> coupling_path(r, start=[1, 1, 1], max_sweeps=1)
    Not converged after 1 sweeps: p = (0.433333, 0.266667, 0.300000)
    """
    matrices = PairMatrices(r, **({} if weights is None else {"weights": weights}))
    if matrices.shape:
        raise ValueError("r must be one K by K matrix. For many rows, use couple.")
    ((_, block),) = matrices.blocks()
    r, k = block["r"][0], matrices.n_classes
    n = 1 - np.eye(k) if weights is None else block["weights"][0]
    p = r.sum(axis=1) if start is None else np.asarray(start, dtype=float)
    if p.shape != (k,) or not (np.isfinite(p) & (p > 0)).all():
        raise ValueError(f"start must be {k} positive numbers; got {start!r}.")
    tolerance = as_real("tolerance", tolerance)

    path, wins, converged = [p / p.sum()], (n * r).sum(axis=1), False
    for _ in range(as_count("max_sweeps", max_sweeps, least=0)):
        p = path[-1] * wins / (n * pairwise(path[-1])).sum(axis=1)
        path.append(p / p.sum())
        if converged := bool(abs(path[-1] - path[-2]).max() < tolerance):
            break
    steps = read_only(np.array(path))
    return CouplingPath(p=steps, divergence=read_only(divergence(r, steps, n)), converged=converged)


def minimise_divergence(r: Pairs, weights: Pairs | None, start: Pairs, if_consistent: Pairs) -> Any:
    """Solve the equations (7) for each row, by Newton's method on log p.

    `if_consistent` is the answer wherever the r_ij agree with one another. It is kept there,
    since it has even the tiniest probabilities to full precision.
    """
    k = r.shape[-1]
    n = np.broadcast_to(1 - np.eye(k) if weights is None else weights, r.shape)
    n = n / n.max(axis=(1, 2), keepdims=True)
    answer = _scaled(if_consistent)
    rows = np.flatnonzero(_is_unsolved(_residual(r, pairwise(answer), n)))
    r, n, p = r[rows], n[rows], _scaled(start[rows] + 1e-3)
    for _ in range(_MOST_STEPS + 1):
        answer[rows], mu = p, pairwise(p)
        residual = _residual(r, mu, n)
        if not (unsolved := _is_unsolved(residual)).any():
            return answer
        rows, r, n, p, mu, residual = (a[unsolved] for a in (rows, r, n, p, mu, residual))
        links = n * mu * mu.mT
        hessian = np.eye(k) * (links.sum(axis=-1, keepdims=True) + 1e-14) - links
        # Only ratios matter, so holding the largest p_i still removes the one flat direction.
        largest = p.argmax(axis=1)
        hessian[np.arange(len(p)), largest, largest] += 1
        p = _descend(r, n, p, np.linalg.solve(hessian, residual[..., None])[..., 0])
    warnings.warn(
        f"Hastie-Tibshirani coupling did not converge for {len(rows)} row(s) in {_MOST_STEPS} "
        f"steps; its equations still miss by {abs(residual).max():.1e}.",
        RuntimeWarning,
        stacklevel=4,
    )
    return answer


def _residual(r: Pairs, mu: Pairs, n: Pairs) -> Any:
    """Return the right side of the equations (7) minus the left: the gradient of -l in log p."""
    return np.einsum("...ij,...ij->...i", n, r - mu)


def _is_unsolved(residual: Pairs) -> Any:
    return ~(abs(residual).max(axis=-1) <= _TOLERANCE)


def _scaled(p: Pairs) -> Pairs:
    return np.maximum(p / p.max(axis=-1, keepdims=True), _TINY)


def _descend(r: Pairs, n: Pairs, p: Pairs, step: Pairs) -> Pairs:
    """Take a step in log p, halving it until the criterion does not rise."""
    moved = _scaled(p * np.exp(step.clip(-300, 300)))
    # Over so short a step the curvature changes too little for Newton's method to overshoot.
    rows = np.flatnonzero(np.ptp(step, axis=-1) > 1)
    before = divergence(r[rows], p[rows], n[rows])
    for halvings in range(1, 50):
        rose = divergence(r[rows], moved[rows], n[rows]) > before + 1e-13
        rows, before = rows[rose], before[rose]
        if not len(rows):
            break
        moved[rows] = _scaled(p[rows] * np.exp((step[rows] / 2**halvings).clip(-300, 300)))
    return moved
