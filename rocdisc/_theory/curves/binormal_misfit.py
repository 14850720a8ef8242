"""Draw a fit over the staircase before you believe it (chapter 6). This does so in numbers.

A fit may miss the sample by a little, or by as much as chance explains with n in the smaller class.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr

if TYPE_CHECKING:
    from rocdisc._theory.curves.binormal import Binormal
    from rocdisc._theory.curves.roc_curve import RocCurve

_MOST_POINTS = 500
_FEW_RATINGS = 20  # with more, ties are a pile at one value, and not the work of a coarse scale


def misfit(model: Binormal, sample: RocCurve, *, is_asked_for: bool) -> str | None:
    """Say how the fit disagrees with its sample, if it does."""
    n = min(sample.n_negative, sample.n_positive)
    tied_pairs = float(np.diff(sample.fpr) @ np.diff(sample.tpr))
    little = 0.04 if is_asked_for else 0.02  # the default has other fits to try
    allowed = max(little, 0.3 / math.sqrt(n), 1 / n)
    if 0 < len(getattr(model, "cuts", ())) < _FEW_RATINGS:
        allowed += min(1.5 * little, tied_pairs / 2)  # a hidden score also ranks the tied ratings
    if abs(model.auc - sample.auc) > allowed:
        cause = f", in which {tied_pairs:.0%} of the pairs are tied" if tied_pairs > 0.05 else ""
        return f"has the area {model.auc:.3f}, against {sample.auc:.3f} in the sample{cause}"
    gap = (
        _gap_from_bells(model, sample) if model._ranked is None else _gap_from_curve(model, sample)
    )
    if gap > max(0.1, 1.2 / math.sqrt(n)):
        return f"misses the sample's sensitivity or specificity by as much as {gap:.2f}"
    return None


def _gap_from_bells(model: Binormal, sample: RocCurve) -> float:
    """Compare each class's share beyond each score, with the cases at that score counting half."""
    scores = sample.thresholds[:-1].astype(float)
    classes = [(model.mu0, model.sigma0, sample.fpr), (model.mu1, model.sigma1, sample.tpr)]
    return max(
        abs(ndtr(model._sign * (mu - scores) / sigma) - (rates[:-1] + rates[1:]) / 2).max()
        for mu, sigma, rates in classes
    )


def _gap_from_curve(model: Binormal, sample: RocCurve) -> float:
    """Measure from each point to the curve along a diagonal, which suits flat and steep parts."""
    some = slice(None, None, 1 + len(sample.fpr) // _MOST_POINTS)
    fpf, tpf = sample.fpr[some], sample.tpr[some]
    return abs(fpf_at_share(model, (fpf + tpf) / 2, 0.5) - fpf).max()


def fpf_at_share(
    model: Binormal, share: NDArray[np.float64], prevalence: float
) -> NDArray[np.float64]:
    """Return the FPF at which the model flags this share of all cases. It is found by halving."""
    low, high = np.full(share.shape, -40.0), np.full(share.shape, 40.0)  # the FPF's probit
    for _ in range(60):
        z = (low + high) / 2
        is_below = (1 - prevalence) * ndtr(z) + prevalence * ndtr(model.a + model.b * z) < share
        low, high = np.where(is_below, z, low), np.where(is_below, high, z)
    return np.where(share == 1, 1.0, ndtr(low))
