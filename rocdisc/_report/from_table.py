"""From a table to a report."""

from __future__ import annotations

from collections.abc import Sequence
from inspect import signature
from typing import Any

import pandas as pd

from rocdisc import __version__
from rocdisc._files.reading import Reading, read
from rocdisc._files.source import Source
from rocdisc._report.analysis import analyse
from rocdisc._report.cautions import cautions
from rocdisc._report.report import Report
from rocdisc._report.sampling import sampling_notes
from rocdisc._report.study import PerColumn, Plan, choose


def report(
    data: Source | pd.DataFrame,
    *,
    label: str,
    positive: Any = None,
    negative: Any = None,
    markers: Sequence[str] | None = None,
    lower: Sequence[str] = (),
    order: PerColumn = (),
    cutoff: PerColumn = (),
    prevalence: float | None = None,
    weights: str | None = None,
    groups: str | None = None,
    by: str | None = None,
    rng: Any = 0,
    **read_options: Any,
) -> Report:
    """Analyse markers: areas with intervals, cutoffs, paired comparisons and their combination.

    Parameters
    ----------
    data : path, binary file or DataFrame
        A table with one row for each case.
    label : str
        The column of classes.
    positive : label or list of labels, optional
        The class to detect. Needed unless the labels are booleans, {0, 1} or {-1, 1}.
    negative : label or list of labels, optional
        The class to compare it with. Needed if there are more than two. Classes in one list are
        pooled, and the rows of a class in neither are left out.
    markers : sequence of str, optional
        Up to 100 columns. By default, all that can be used; the report names the rest.
    lower : sequence of str
        The markers whose lower values mean positive.
    order : mapping, optional
        The levels of markers that are words, lowest first: ``{"grade": ["low", "mid", "high"]}``.
    cutoff : mapping, optional
        Cutoffs fixed in advance, such as ``{"tau": 6}``. A value must pass it to be positive.
    prevalence : float, optional
        For the predictive values. By default, that of the sample.
    weights : str, optional
        The column that says how many cases each row stands for. Whole numbers are counts, and
        any others are sampling weights, as in `roc`.
    groups : str, optional
        The column of patients, where one has several rows. With this or with sampling weights,
        the areas and their comparisons have intervals, and the cutoffs have none.
    by : str, optional
        A column of up to 30 strata, such as centres. Each gets its own area (chapter 19).
    rng : optional
        Seeds the bootstrap and the folds. The default makes a report repeatable.
    **read_options
        Those of `read_table`.

    Returns
    -------
    Report
        It prints a summary, shows itself in Jupyter, and saves as a page.

    Examples
    --------
    >>> table = pd.DataFrame({"ill": [1, 1, 1, 0, 0, 0], "x": [3, 5, 6, 1, 2, 4]})
    >>> report(table, label="ill", cutoff={"x": 4})
    ROC report: 1 against 0
      x: AUC 0.889 (0.088 to 0.998, conservative), higher is positive
        x > 4: sensitivity 0.667, specificity 1.000
    """
    if unknown := read_options.keys() - signature(read).parameters:
        raise TypeError(f"report() got an unexpected keyword argument {min(unknown)!r}")
    plan = Plan(
        label=label,
        positive=positive,
        negative=negative,
        markers=markers,
        lower=lower,
        order=order,
        cutoff=cutoff,
        prevalence=prevalence,
        weights=weights,
        groups=groups,
        by=by,
    )
    if not isinstance(data, pd.DataFrame):
        return report_of(read(data, **read_options), plan, rng)
    frame = data.rename(columns=str)
    if read_options:
        raise ValueError(f"{next(iter(read_options))}= applies only to a file, not to a DataFrame.")
    if frame.columns.has_duplicates:
        raise ValueError("Two columns have the same name; rename one of them.")
    return report_of(Reading(frame), plan, rng)


def report_of(reading: Reading, plan: Plan, rng: Any = 0) -> Report:
    study = choose(reading, plan)
    results, curves = analyse(study, plan.prevalence, rng)
    classes = study.classes
    removed = list(reading.on_codes)
    if classes.others:
        counts = ", ".join(f"{n:,} of {name!r}" for name, n in classes.others.items())
        removed.append(f"Rows of other classes were left out: {counts}.")
    sampling = study.sampling.described(study.sampling_columns)
    removed += sampling_notes(sampling)
    n_negative, n_positive = study.class_sizes()
    described = {
        "version": __version__,
        "source": reading.name,
        "notes": reading.notes + removed,
        "cautions": cautions(reading, study, results),
        "left_out": study.left_out,
        "removals": removed,
        "label": study.label,
        "positive": classes.positive,
        "negative": classes.negative,
        "n_rows": len(reading.frame),
        "n_positive": n_positive,
        "n_negative": n_negative,
        "n_unlabelled": classes.n_unlabelled,
        "prevalence": plan.prevalence,
    }
    return Report(described | sampling | results, curves)
