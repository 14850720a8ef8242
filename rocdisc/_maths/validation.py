"""The one validator: labels and scores in, the two classes' scores out."""

from __future__ import annotations

from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rocdisc._maths.columns import as_column, as_scores, describe_row, missing_entries, pandas_index

Direction = Literal["higher", "lower"]
NanPolicy = Literal["raise", "omit"]

_LABELS_SHOWN = 6


@dataclass(frozen=True)
class TwoSamples:
    """The scores of class 0 and of class 1, each sorted upward."""

    negatives: NDArray[Any]
    positives: NDArray[Any]
    negative_label: Any
    positive_label: Any
    n_dropped: int
    name: str


def two_samples(
    y_true: ArrayLike,
    y_score: ArrayLike,
    positive: Any,
    direction: Direction,
    nan_policy: NanPolicy,
) -> TwoSamples:
    """Check the arguments that every entry point shares, and split the scores by class."""
    check_option("direction", direction, ("higher", "lower"))
    check_option("nan_policy", nan_policy, ("raise", "omit"))
    labels, scores = as_column(y_true, "y_true"), as_scores(y_score)
    check_rows_match(y_true, y_score, len(labels), len(scores))

    no_label, no_score = missing_entries(labels), missing_entries(scores)
    incomplete = no_label | no_score
    n_dropped = int(np.count_nonzero(incomplete))
    if n_dropped:
        if nan_policy == "raise":
            _refuse_missing("y_true", y_true, no_label)
            _refuse_missing("y_score", y_score, no_score)
        labels, scores = labels[~incomplete], scores[~incomplete]

    is_positive, negative_label, positive_label = _split_labels(labels, positive, n_dropped)
    negatives, positives = scores.compress(~is_positive), scores.compress(is_positive)
    negatives.sort()
    positives.sort()
    name = getattr(y_score, "name", None)
    name = name if isinstance(name, str) else "score"
    return TwoSamples(negatives, positives, negative_label, positive_label, n_dropped, name)


def check_rows_match(y_true: Any, y_score: Any, n_labels: int, n_scores: int) -> None:
    if n_labels != n_scores:
        raise ValueError(
            f"y_true has {n_labels} rows and y_score has {n_scores}; give one score per label."
        )
    label_index, score_index = pandas_index(y_true), pandas_index(y_score)
    if label_index is not None and score_index is not None and not label_index.equals(score_index):
        raise ValueError(
            "y_true and y_score have different indexes, so their rows may not belong together. "
            "Pair them by index with y_score.reindex(y_true.index), "
            "or by position with y_score.to_numpy()."
        )


def _refuse_missing(argument: str, source: Any, missing: NDArray[np.bool_]) -> None:
    if count := np.count_nonzero(missing):
        raise ValueError(
            f"{argument} has {count} missing value{'s' if count > 1 else ''}, the first in "
            f"{describe_row(source, int(missing.argmax()))}. "
            'Fill them in, or pass nan_policy="omit" to leave those rows out.'
        )


def _split_labels(
    labels: NDArray[Any], positive: Any, n_dropped: int
) -> tuple[NDArray[np.bool_], Any, Any]:
    """Return which rows are positive, then the negative and the positive label."""
    after_drop = f" after dropping {n_dropped} incomplete row(s)" if n_dropped else ""
    if len(labels) == 0:
        raise ValueError(f"y_true and y_score are empty{after_drop}; give rows of both classes.")

    # Two comparisons find the classes; np.unique would sort, at more cost than the AUC itself.
    is_first = labels == labels[:1]
    first = labels.item(0)
    if is_first.all():
        raise ValueError(
            f"y_true has only one class, {first!r}{after_drop}. "
            "An ROC curve needs both positives and negatives."
        )
    second_row = int(is_first.argmin())
    is_second = labels == labels[second_row : second_row + 1]
    second = labels.item(second_row)
    if not (is_first | is_second).all():
        raise ValueError(_too_many_classes(labels))

    if positive is None:
        if {first, second} not in ({0, 1}, {-1, 1}):  # False and True equal 0 and 1
            raise ValueError(
                f"The labels are {first!r} and {second!r}. Say which class the score should "
                f"detect: positive={first!r} or positive={second!r}."
            )
        positive = 1
    if np.ndim(positive) == 0:
        if first == positive:
            return is_first, second, first
        if second == positive:
            return is_second, first, second
    raise ValueError(
        f"positive={positive!r} is not a label in y_true; choose {first!r} or {second!r}."
    )


def _too_many_classes(labels: NDArray[Any]) -> str:
    classes = list(dict.fromkeys(labels.tolist()))
    shown = ", ".join(map(repr, classes[:_LABELS_SHOWN]))
    return (
        f"y_true has {len(classes)} classes ({shown}{', ...' * (len(classes) > _LABELS_SHOWN)}), "
        "and an ROC curve needs two. Keep the rows of two classes, or pass `y_true == label` for "
        "one class against the rest. If these are the scores, swap the arguments."
    )


def check_option(argument: str, value: object, options: tuple[str, ...]) -> None:
    """Refuse a value that is not one of the named options."""
    if not isinstance(value, str) or value not in options:
        raise ValueError(f"{argument} must be {' or '.join(map(repr, options))}; got {value!r}.")


def as_real(argument: str, value: Any) -> float:
    """Return one number, which may be infinite but not NaN."""
    if not isinstance(value, Real) or value != value:
        raise ValueError(f"{argument} must be a single number; got {value!r}.")
    return float(value)


def as_fractions(t: ArrayLike) -> NDArray[np.float64]:
    """Return the false positive fractions at which a curve is read."""
    fractions = np.asarray(t, dtype=float)
    outside = ~((fractions >= 0) & (fractions <= 1))
    if outside.any():
        raise ValueError(
            f"t is a false positive fraction and must lie in [0, 1]; got {fractions[outside][0]}. "
            "To evaluate a threshold, use .at(threshold)."
        )
    return fractions


def as_share(argument: str, value: Any) -> float:
    """Return one number from 0 to 1."""
    if not 0 <= (share := as_real(argument, value)) <= 1:
        raise ValueError(f"{argument} must lie in [0, 1]; got {share:g}.")
    return share


def as_count(argument: str, value: Any, least: int = 1) -> int:
    """Return a whole number."""
    if not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{argument} must be a whole number, at least {least}; got {value!r}.")
    return int(value)


def as_points(x: ArrayLike, dimension: int) -> NDArray[np.float64]:
    """Return points whose last axis holds the coordinates. One feature may be plain numbers."""
    points = np.asarray(x, dtype=float)
    if dimension == 1 and not (points.ndim == 2 and points.shape[1] == 1):
        points = points[..., None]
    if points.shape[-1:] != (dimension,):
        raise ValueError(
            f"Each point needs {dimension} coordinates on the last axis; got shape {points.shape}."
        )
    if not np.isfinite(points).all():
        raise ValueError("x holds NaN or infinity; drop those points, or fill them in.")
    return points


def as_priors(priors: Any, labels: list[Any]) -> NDArray[np.float64]:
    """Return one probability for each label, from a sequence in their order or from a mapping."""
    if hasattr(priors, "keys"):
        if set(priors.keys()) != set(labels):
            raise ValueError(f"priors must name the classes {labels}; got {list(priors.keys())}.")
        priors = [priors[label] for label in labels]
    if np.shape(priors) != (len(labels),):
        raise ValueError(f"priors needs one number for each of the classes {labels}; got {priors}.")
    for label, prior in zip(labels, priors, strict=True):
        if not as_real(f"The prior of class {label!r}", prior) > 0:
            raise ValueError(f"The prior of class {label!r} is {prior}; priors must be above 0.")
    values = np.array(priors, dtype=float)
    if abs(values.sum() - 1) > 1e-8:
        raise ValueError(
            f"The priors of the classes {labels} sum to {values.sum():.10g}, not 1. "
            "Divide each by that sum."
        )
    return values
