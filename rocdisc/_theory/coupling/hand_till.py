"""Hand and Till's area for K classes (chapter 10).

the area = the mean of A(i | j) over the K (K - 1) ordered pairs of classes
"""

from __future__ import annotations

import re
from collections.abc import Hashable, Sequence
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import linear_sum_assignment

from rocdisc._errors import InputError
from rocdisc._inputs.arguments import unmasked
from rocdisc._inputs.columns import as_column, describe_row, missing_entries
from rocdisc._inputs.levels import other_order
from rocdisc._inputs.samples import check_rows_match
from rocdisc._theory.areas.area import auc


def multiclass_auc(
    y_true: ArrayLike, y_score: ArrayLike, *, labels: Sequence[Any] | None = None
) -> float:
    """Return Hand and Till's M: the mean, over ordered pairs of classes, of A(i | j).

    A(i | j) is the AUC with which class i's score tells class i from class j, among the rows of
    those two. M does not depend on the sizes of the classes.

    Parameters
    ----------
    y_true : array_like
        Each row's class.
    y_score : array_like of shape (n, K)
        One column for each class, such as the result of ``predict_proba``.
    labels : sequence, optional
        The class of each column, such as ``model.classes_``. By default, a DataFrame's column
        names if each names one class, as "low" and "p_low" do; for an array, the sorted classes.
        It is required wherever the names, the levels of y_true or the scores suggest another order.

    Returns
    -------
    float
        From 0 to 1.

    See Also
    --------
    auc : The area for two classes.

    References
    ----------
    - Hand and Till (2001), *Machine Learning* 45, 171–186.

    Examples
    --------
    >>> multiclass_auc(["a", "b", "c"], [[0.5, 0.3, 0.2], [0.1, 0.2, 0.7], [0.1, 0.1, 0.8]])
    0.8333333333333334
    """
    y = as_column(y_true, "y_true")
    scores = np.asarray(unmasked(y_score), dtype=float)
    if scores.ndim != 2:
        raise InputError("y_score needs one column for each class. For a single score, use auc.")
    check_rows_match(y_true, y_score, len(y), len(scores))
    if (missing := missing_entries(y) | np.isnan(scores).any(axis=1)).any():
        where = describe_row(y_true, int(missing.argmax()))
        raise InputError(f"A label or a score is missing in {where}. Fill it in, or drop the row.")
    present = set(y.tolist())
    labels = _classes_of_columns(list(getattr(y_score, "columns", ())), present, labels)
    is_assumed = labels is None
    if labels is None:
        labels = sorted(present)
    if not (set(labels) == present and len(present) == len(labels) == scores.shape[1] > 1):
        raise InputError(
            f"y_true has the classes {sorted(present, key=str)}, and y_score has {scores.shape[1]} "
            f"columns, taken as {list(labels)}. There must be two or more classes, each with "
            "rows, one column and one entry in labels."
        )
    if is_assumed:
        _check_sorted_order(y_true, y, scores, list(labels))
    areas = []
    for (column, label), (_, other) in permutations(enumerate(labels), 2):
        rows = (y == label) | (y == other)
        areas.append(auc(y[rows] == label, scores[rows, column]))
    return float(np.mean(areas))


def _classes_of_columns(
    names: list[Any], classes: set[Any], labels: Sequence[Any] | None
) -> Sequence[Any] | None:
    """Return the class of each column, if the caller has said. Words are never passed over."""
    named = [_class_named(name, classes) for name in names]
    has_words = any(isinstance(name, str) for name in names)
    are_positions = names == list(range(len(names)))  # as pandas numbers any array's columns
    if set(named) == classes and not are_positions and (has_words or labels is None):
        if labels is not None and list(labels) != named:
            raise InputError(
                f"The columns are named {names}, but labels is {list(labels)}. Put them in one "
                "order, or leave labels out."
            )
        return named
    if labels is None and has_words:
        raise InputError(
            f"The columns {names} do not name the classes {sorted(classes, key=str)}. "
            "Say which is which, with labels=."
        )
    return labels


def _check_sorted_order(y_true: Any, y: NDArray[Any], scores: Any, classes: list[Any]) -> None:
    """Refuse to take nameless columns as the sorted classes, if something speaks against it."""
    cure = "Give the class of each column with labels=; for predict_proba, labels=model.classes_."
    if levels := other_order(y_true, classes):
        raise InputError(
            f"The columns of y_score could follow the levels of y_true, {levels}, or the sorted "
            f"classes, {classes}. {cure}"
        )
    members = [y == label for label in classes]
    areas = np.array([[auc(rows, column) for rows in members] for column in scores.T])
    columns, best = linear_sum_assignment(areas, maximize=True)
    by_chance = 1.5 / np.sqrt(min(rows.sum() for rows in members))  # over four standard errors
    fitting = areas[columns, best]
    if ((fitting > 0.5 + by_chance) & (fitting > areas.diagonal() + 0.2)).any():
        raise InputError(
            f"The columns of y_score fit the classes {[classes[k] for k in best]} far better than "
            f"the sorted classes, {classes}. {cure}"
        )


def _class_named(name: Any, classes: set[Any]) -> Hashable | None:
    """Return the longest class that is the name, or is a whole word or number within it."""

    def words(text: Any) -> str:
        return f" {' '.join(re.findall(r'[0-9]+|[^0-9_ .:=()-]+', str(text)))} "

    if name in classes:
        return name
    within = [label for label in classes if isinstance(name, str) and words(label) in words(name)]
    return max(within, key=lambda label: len(str(label)), default=None)
