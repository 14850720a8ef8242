"""From a table to a report."""

from __future__ import annotations

from collections.abc import Sequence
from inspect import signature
from typing import Any

import pandas as pd

from rocdisc import __version__
from rocdisc._errors import InputError
from rocdisc._files.reading import read, read_frame
from rocdisc._files.result import Reading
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
    counts: str | None = None,
    weights: str | None = None,
    groups: str | None = None,
    by: str | None = None,
    fill: Sequence[str] = (),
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
    cutoff : mapping or sequence of str, optional
        Cutoffs fixed in advance, such as ``["wfns>=4"]`` or ``{"wfns": ">=4"}``. With no sign, as
        in ``{"tau": 6}``, a value must pass the cutoff to be positive.
    prevalence : float, optional
        For the predictive values. By default, that of the sample.
    counts : str, optional
        The column that says how many times each row is repeated.
    weights : str, optional
        A column of sampling weights, whole or not. Each row is still one observation.
    groups : str, optional
        The column of patients, where one has several rows. With this or with sampling weights,
        the areas and their comparisons have intervals, and the cutoffs have none.
    by : str, optional
        A column of up to 30 strata, such as centres. Each gets its own area (chapter 19).
    fill : sequence of str
        Columns in which an empty cell means "as above"; with `groups`, "as for this patient".
    rng : optional
        Seeds the bootstrap and the folds. The default makes a report repeatable.
    **read_options
        Those of `read_table`. A DataFrame takes `missing`, `below`, `above` and `as_is`.

    Returns
    -------
    Report
        It prints a summary, shows itself in Jupyter, and saves as a page.

    Examples
    --------
    >>> table = pd.DataFrame({"ill": [1, 1, 1, 0, 0, 0], "x": [3, 5, 6, 1, 2, 4]})
    >>> report(table, label="ill", cutoff={"x": 4})
    ROC report: 1 against 0
      x: AUC 0.889 (0.246 to 1.000), higher is positive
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
        counts=counts,
        weights=weights,
        groups=groups,
        by=by,
        fill=fill,
    )
    if not isinstance(data, pd.DataFrame):
        return report_of(read(data, **read_options), plan, rng)
    if for_files := read_options.keys() - signature(read_frame).parameters:
        raise InputError(f"{min(for_files)}= applies only to a file, not to a DataFrame.")
    return report_of(read_frame(data, **read_options), plan, rng)


def report_of(reading: Reading, plan: Plan, rng: Any = 0) -> Report:
    study = choose(reading, plan)
    results, curves = analyse(study, plan.prevalence, rng)
    classes = study.classes
    removed = list(reading.on_codes)
    if classes.others:
        removed.append(_note_on_other_classes(classes.others))
    sampling = study.sampling.described(study.sampling_columns)
    removed += sampling_notes(sampling)
    n_negative, n_positive = study.class_sizes()
    described = {
        "version": __version__,
        "source": reading.name,
        "notes": study.notes + removed,
        "cautions": cautions(results),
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


def _note_on_other_classes(others: dict[str, int]) -> str:
    """A rare "class" may be a remark on one patient, so it is counted and not named."""
    named = {name: n for name, n in others.items() if n >= 5 or len(name) <= 2}
    counts = [f"{n:,} of {name!r}" for name, n in named.items()]
    if n_rare := sum(others.values()) - sum(named.values()):
        counts.append(f"{n_rare:,} of rare ones")
    return f"Rows of other classes were left out: {', '.join(counts)}."
