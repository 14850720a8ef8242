"""A finished report: its summary, tables, figure and page."""

from __future__ import annotations

import html
import math
import os
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from rocdisc._files.delivery import Delivery
from rocdisc._files.options import option
from rocdisc._files.writing import check_page_name, write_whole
from rocdisc._report.methods import methods_paragraph
from rocdisc._report.stored import upgraded
from rocdisc._report.tables import TABLES, csv_of, table_of
from rocdisc._theory.curves.roc_curve import RocCurve

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """A finished analysis, as returned by `report`. In a notebook it shows itself."""

    _results: dict[str, Any]
    _curves: dict[str, RocCurve]

    def to_dict(self) -> dict[str, Any]:
        """Return the numbers as JSON can hold them, with None for NaN and for infinity.

        Returns
        -------
        dict
            What ``rocdisc report --json`` prints.
        """
        return _plain(self._results)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Fill in what a report pickled by an earlier release lacks."""
        curves = state["_curves"]  # any cached files are left behind, and made afresh
        vars(self).update(_results=upgraded(state["_results"], curves), _curves=curves)

    @property
    def methods(self) -> str:
        """A paragraph for the methods section of a paper."""
        return methods_paragraph(self._results)

    def table(self, name: str = "areas") -> pd.DataFrame:
        """Return one of the report's tables, with every digit.

        Parameters
        ----------
        name : {"areas", "cutoffs", "comparisons", "combination", "strata", "study"}
            The third and fourth are empty for a single marker, and the fifth without ``by=``.

        Returns
        -------
        DataFrame
            The ends of an interval are in columns that end in ``_low`` and ``_high``.
        """
        return table_of(self._results, name)

    def to_csv(self, name: str = "areas") -> str:
        """Return a table as CSV. Text that a spreadsheet would run gets an apostrophe in front.

        Parameters
        ----------
        name : str
            As for `table`.

        Returns
        -------
        str
            The file's text.
        """
        return csv_of(self.table(name))

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw all the markers' curves, each with its area and interval. It reads in greyscale.

        Parameters
        ----------
        ax : matplotlib Axes, optional
            The axes to draw on. By default, new ones.

        Returns
        -------
        matplotlib Axes
            The axes drawn on.
        """
        from rocdisc._report.figures import draw_all_markers

        return draw_all_markers(self._results["markers"], self._curves, ax)

    @cached_property
    def _files(self) -> dict[str, bytes]:
        from rocdisc._report.figures import all_markers_figure, file_of

        figure = all_markers_figure(self._results["markers"], self._curves)
        files = {f"curves.{kind}": file_of(figure, kind) for kind in ("svg", "png")}
        tables = {name: self.table(name) for name in TABLES}
        files |= {
            f"{name}.csv": csv_of(rows).encode() for name, rows in tables.items() if len(rows)
        }
        return files | {"methods.txt": f"{self.methods}\n".encode()}

    def export(self, folder: str | os.PathLike[str]) -> Path:
        """Write what a paper needs: the figure as SVG and PNG, the tables as CSV, and the methods.

        Parameters
        ----------
        folder : str or Path
            A new or empty folder, so that nothing is replaced.

        Returns
        -------
        Path
            The folder.
        """
        delivery = Delivery(Path(folder), "report")
        delivery.refuse_if_in_use()
        delivery.send(self._files)
        return delivery.folder

    def _body_html(self, *, with_sliders: bool) -> str:
        from rocdisc._report.page import body_html

        return body_html(self._results, self._curves, self._files, with_sliders)

    def to_html(self) -> str:
        """Return one page that needs no other file and no network, with a slider for each marker.

        Returns
        -------
        str
            The whole document.
        """
        return (
            '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f"<title>ROC analysis of {html.escape(self._results['source'])}</title></head>\n"
            f"<body><main>{self._body_html(with_sliders=True)}</main></body></html>\n"
        )

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> Path:
        """Write the page, and return its path. An existing file is kept unless `overwrite`.

        Parameters
        ----------
        path : str or Path
            The file to write, ending in ``.html``.
        overwrite : bool
            Replace a file that exists.

        Returns
        -------
        Path
            The file written.
        """
        check_page_name(Path(path))
        return write_whole(path, self.to_html(), overwrite=overwrite)

    def _repr_html_(self) -> str:
        return self._body_html(with_sliders=False)

    def __repr__(self) -> str:
        results = self._results
        lines = [f"ROC report: {results['positive']!r} against {results['negative']!r}"]
        for name, marker in results["markers"].items():
            interval = _interval_text(marker)
            line = f"{name}: AUC {marker['auc']:.3f} ({marker['auc_note'] or interval}), "
            line += f"{marker['direction']} is positive"
            lines.append(f"{line}, {marker['n_dropped']} missing" if marker["n_dropped"] else line)
            if marker["auc"] < 0.5:
                other = "lower" if marker["direction"] == "higher" else "higher"
                lines.append(
                    f"  Below 1/2: do {other} values mean positive? See {option('lower')}."
                )
            if point := marker["fixed_cutoff"]:
                lines.append(
                    f"  {point['rule']}: sensitivity {point['sensitivity']:.3f}, "
                    f"specificity {point['specificity']:.3f}"
                )
            if marker["by"]:
                lines += _strata_lines(results["by"], marker["by"])
        if results["n_unlabelled"]:
            lines.append(f"Rows dropped for having no class: {results['n_unlabelled']}")
        remarks = [
            *results["removals"],
            *(f"Not a marker: {reason}" for reason in results["left_out"].values()),
            *(f"Warning: {caution}" for caution in results["cautions"]),
        ]
        lines += [textwrap.fill(remark, 84, subsequent_indent="    ") for remark in remarks]
        return "\n  ".join(lines)


def _interval_text(area: dict[str, Any]) -> str:
    return "{:.3f} to {:.3f}".format(*area["auc_interval"])


def _strata_lines(by: str, split: dict[str, Any]) -> Iterator[str]:
    for row in split["strata"]:
        found = "a class is absent, so the adjusted AUC leaves it out"
        if row["auc_interval_method"]:
            found = f"AUC {row['auc']:.3f} ({_interval_text(row)})"
        yield f"  {by} {row['stratum']}: {found}"
    if not math.isnan(split["adjusted_auc"]):
        yield f"  adjusted for {by}: AUC {split['adjusted_auc']:.3f}"


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_plain, value))
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return value if value is None or isinstance(value, int | str) else str(value)
