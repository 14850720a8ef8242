"""A marker's area with its interval, on all rows and within each stratum."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from rocdisc._display.rounding import rounded_outward
from rocdisc._files.spelling import as_text
from rocdisc._report.study import Study
from rocdisc._theory.curves.empirical_curve import roc
from rocdisc._theory.curves.roc_curve import RocCurve


def curve_of_marker(study: Study, name: str, rows: Any = slice(None)) -> RocCurve:
    return roc(
        study.is_positive[rows],
        study.markers[name][rows],
        direction=study.directions[name],
        nan_policy="omit",
        **study.sampling.keywords(rows),
    )


def area_of(curve: RocCurve) -> dict[str, Any]:
    interval = curve.confidence_interval()
    return {
        "auc": curve.auc,
        "auc_interval": list(interval),
        "auc_interval_method": interval.method,
        "auc_interval_why": None,
        "auc_standard_error": math.sqrt(curve.auc_variance),
        "auc_note": interval.reason,
        "n_positive": curve.n_positive,
        "n_negative": curve.n_negative,
        "n_dropped": curve.n_dropped,
        "direction": curve.direction,
        "range": range_of(curve),
        "levels": None if curve.levels is None else [str(level) for level in curve.levels],
    }


def range_of(curve: RocCurve) -> list[Any]:
    """Return the lowest and the highest value, by which a reader can spot a code or a slip."""
    low, high = sorted(float(value) for value in curve.thresholds[[0, -2]])
    if curve.levels is None:
        return rounded_outward(low, high)
    return [str(curve.levels[int(place)]) for place in (low, high)]


def areas_by_stratum(study: Study, name: str) -> dict[str, Any] | None:
    """Return each stratum's area, and the adjusted area of chapter 19."""
    if (strata := study.sampling.strata) is None:
        return None
    codes, values = strata.factorize(sort=True)
    is_present = study.markers[name].notna().to_numpy()
    found: list[dict[str, Any]] = []
    for code, value in enumerate(values.tolist()):
        rows = is_present & (codes == code)
        n0, n1 = study.class_sizes(rows)
        row = {"stratum": as_text(value), "n_positive": n1, "n_negative": n0, "auc": np.nan}
        row |= {"auc_interval": [np.nan] * 2, "auc_interval_method": None}
        if n0 and n1:
            area = area_of(curve_of_marker(study, name, rows))
            row |= {key: area[key] for key in row.keys() & area.keys()}
        found.append(row)
    # The mean placement of the positives, each among the negatives of its own stratum.
    usable = [(row["auc"], row["n_positive"]) for row in found if row["auc_interval_method"]]
    adjusted = sum(a * n for a, n in usable) / sum(n for _, n in usable) if usable else np.nan
    return {"strata": found, "adjusted_auc": adjusted}
