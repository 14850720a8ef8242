"""Logistic regression with no penalty, for recalibration and added value (chapters 2, 18, 19).

scikit-learn's does not say when the classes are separated, and added_value must know.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.linalg import orth
from scipy.special import expit, log_expit

from rocdisc._errors import InputError
from rocdisc._inputs.arguments import unmasked
from rocdisc._inputs.matrices import Matrix

_MOST_CATEGORIES = 50
_MOST_STEPS = 200


@dataclass(frozen=True)
class LogisticFit:
    weights: Matrix
    log_likelihood: float
    is_separated: NDArray[np.bool_]  # the rows whose log odds would grow for ever


def fit_logistic(design: Matrix, y: NDArray[Any]) -> LogisticFit:
    """Climb the log likelihood by Newton's method. A y between 0 and 1 is part of each class."""
    toward_class = np.where(y > 0.5, 1.0, -1.0)
    other_part = np.minimum(y, 1.0 - y)
    signed = toward_class[:, None] * design  # times the weights: log odds of the row's own class

    def log_likelihood(weights: Matrix) -> float:
        log_odds = signed @ weights
        return float(log_expit(log_odds).sum() - other_part @ log_odds)

    weights = np.zeros(design.shape[1])
    height = log_likelihood(weights)
    for _ in range(_MOST_STEPS):
        wrong = expit(-(signed @ weights))
        slope = signed.T @ (wrong - other_part)
        step = np.linalg.lstsq(signed.T * (wrong * (1 - wrong)) @ signed, slope, rcond=1e-15)[0]
        if slope @ step < 1e-9 + 1e-13 * abs(height):
            # At a true summit the steps shrink to nothing. A separated row gains about 1 in each.
            is_separated = (signed @ step > 0.1) & (wrong < 1e-6)
            return LogisticFit(weights, height, is_separated)
        while (new_height := log_likelihood(weights + step)) < height:
            step /= 2
        weights = weights + step
        height = new_height
    raise InputError("The logistic model did not settle. Use fewer columns.")


def logistic_recalibration(scores: Matrix, y: NDArray[np.bool_]) -> tuple[float, float]:
    """Return the multiplier and the constant that turn scores into log odds (chapter 18)."""
    # Each class counts one imagined case of the other, so that separated classes have a fit too.
    targets = np.where(y, 1 - 1 / (y.sum() + 2), 1 / ((~y).sum() + 2))
    mean, deviation = scores.mean(), scores.std() or 1
    design = np.column_stack([(scores - mean) / deviation, np.ones(len(y))])
    slope, height = fit_logistic(design, targets).weights
    return float(slope / deviation), float(height - slope * mean / deviation)


def predictors_of(table: Any, argument: str) -> dict[str, Any]:
    """Return the numeric columns by name, and for words an indicator of each."""
    if table is None or not np.size(table):
        raise InputError(f"{argument} needs at least one column, with a value for each row.")
    frame = pd.DataFrame(unmasked(table)).infer_objects()
    has_index = isinstance(table, pd.Series | pd.DataFrame)
    found = {}
    for place, (name, column) in enumerate(frame.items()):
        title = argument if frame.shape[1] == 1 else f"{argument}'s column {name!r}"
        if title in found:
            title += f" (number {place + 1})"
        for key, values in _indicators(column, title).items():
            found[key] = values if has_index else values.to_numpy()
    return found


def _indicators(column: pd.Series, title: str) -> dict[str, pd.Series]:
    if column.dtype.kind not in "OU":
        return {title: column}
    codes, categories = column.factorize()
    if not isinstance(column.dtype, pd.CategoricalDtype):
        is_number = pd.to_numeric(pd.Series(categories), errors="coerce").notna()
        if is_number.mean() > 0.5:
            raise InputError(
                f"{title} holds numbers as text. Convert it with pandas.to_numeric, or, if they "
                'name categories, with .astype("category").'
            )
    if len(categories) > _MOST_CATEGORIES:
        raise InputError(
            f"{title} has {len(categories):,} categories, and the limit is {_MOST_CATEGORIES}. "
            "Merge some, or leave it out."
        )
    indicators = {}
    for k in range(max(len(categories), 1)):
        values = pd.Series(np.where(codes < 0, np.nan, codes == k), index=column.index)
        indicators[f"{title} ({categories[k]})" if k else title] = values
    return indicators


def design_of(columns: dict[str, NDArray[Any]]) -> Matrix:
    """Return unrelated columns that give the same models as these, with an intercept, do."""
    standardised = []
    for title, column in columns.items():
        if np.isinf(column).any():
            raise InputError(f"{title} has an infinite value, which no weight can multiply.")
        shifted = column.astype(float) - column[0]  # a constant column becomes exactly 0
        standardised.append((shifted - shifted.mean()) / (shifted.std() or 1))
    n_rows = len(standardised[0])
    return orth(np.column_stack([np.ones(n_rows), *standardised]), rcond=1e-9) * np.sqrt(n_rows)
