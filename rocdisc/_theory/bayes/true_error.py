"""The true error of a rule d (chapter 1).

L(d) = P(d(X) != Y) = pi_0 P(d = 1 | Y = 0) + pi_1 P(d = 0 | Y = 1)
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rocdisc._errors import InputError
from rocdisc._inputs.matrices import Matrix

Decide = Callable[[Matrix], NDArray[np.bool_]]


def true_error(priors: Sequence[float], rates: ArrayLike, method: str) -> TrueError:
    """Return L(d), from the share of each class that d classifies as positive."""
    fpr, tpr = np.clip(rates, 0, 1).tolist()
    return TrueError(value=priors[0] * fpr + priors[1] * (1 - tpr), method=method)


@dataclass(frozen=True, kw_only=True, repr=False)
class TrueError:
    """L(d) = P(d(X) != Y), and how it was found.

    Attributes
    ----------
    value : float
    standard_error : float
        0 unless the value was simulated.
    method : {"closed form", "sum", "quadrature", "simulation"}
    """

    value: float
    standard_error: float = 0.0
    method: str

    def __float__(self) -> float:
        return self.value

    def __repr__(self) -> str:
        how = self.method
        if how == "simulation":
            how += f", standard error {self.standard_error:.4f}"
        return f"True error {self.value:.4f} ({how})"


def as_decision(rule: Any) -> Decide:
    if not (hasattr(rule, "predict") or callable(rule)):
        raise InputError(
            f"rule must be a function of x or a fitted classifier; got a {type(rule).__name__}."
        )

    def decide(rows: Matrix) -> NDArray[np.bool_]:
        if hasattr(rule, "predict"):
            classes = np.asarray(rule.predict(rows))
        else:
            classes = np.asarray(rule(rows[:, 0] if rows.shape[1] == 1 else rows))
        if classes.shape not in ((), (len(rows),)) or not np.isin(classes, (0, 1)).all():
            raise InputError(
                "rule must give one class, 0 or 1, for each point. If it gives scores or text "
                "labels, compare them with a threshold or with the positive label."
            )
        return np.broadcast_to(classes == 1, len(rows))

    return decide


def switches_of(decide: Decide, landmarks: Matrix) -> Matrix:
    """Return where a rule of one feature changes class, closing in 512-fold at each step."""
    called = decide(landmarks[:, None])
    gaps = np.flatnonzero(called[1:] != called[:-1])
    low = landmarks[gaps]
    high = landmarks[gaps + 1]
    each = np.arange(len(gaps))
    for _ in range(4 if len(gaps) else 0):
        tried = np.linspace(low, high, 513, axis=1)
        changed = decide(tried.reshape(-1, 1)).reshape(tried.shape) != called[gaps, None]
        first = changed.argmax(axis=1).clip(1)
        low, high = tried[each, first - 1], tried[each, first]
    return (low + high) / 2
