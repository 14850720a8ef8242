"""Holm's adjustment for making several tests (chapter 14, Proposition 14.3).

Multiply the smallest p-value by the number of tests, the next by one less, and so on.
Raise each to the largest so far, and cap it at 1.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rocdisc._errors import InputError
from rocdisc._inputs.columns import as_scores


def holm(pvalues: ArrayLike) -> NDArray[np.float64]:
    """Adjust p-values for the number of tests, by Holm's method (Proposition 14.3).

    Parameters
    ----------
    pvalues : array_like
        One for each test. A NaN stays, and counts as no test.

    Returns
    -------
    ndarray
        The adjusted p-values, in the order given.

    See Also
    --------
    compare : A test of two areas.

    References
    ----------
    - Holm (1979), *Scandinavian Journal of Statistics* 6, 65–70.

    Examples
    --------
    >>> holm([0.01, 0.04, 0.03])
    array([0.03, 0.06, 0.06])
    """
    p = as_scores(pvalues, "pvalues").astype(float)
    if (outside := (p < 0) | (p > 1)).any():
        raise InputError(f"pvalues must lie in [0, 1]; got {p[outside][0]:g}.")
    m = np.count_nonzero(~np.isnan(p))
    order = np.argsort(p)[:m]
    p[order] = np.maximum.accumulate(p[order] * np.arange(m, 0, -1)).clip(max=1)
    return p
