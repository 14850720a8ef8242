"""The command `rocdisc`."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from rocdisc import __version__


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def _add_report(commands: Any) -> None:
    parser = commands.add_parser(
        "report",
        help="analyse the markers in a CSV, TSV or Excel file",
        description="Write one HTML page with each marker's curve, AUC and cutoff, paired "
        "comparisons, and the best linear combination.",
    )
    parser.set_defaults(run=_report)
    add = parser.add_argument
    add("file", type=Path, help="up to 250 MB of text, or a workbook of up to 100 MB")
    add("--label", required=True, metavar="COL", help="the column of the two classes")
    add("--positive", metavar="VALUE", help="the class to detect, unless the labels are 0 and 1")
    several: Any = {"nargs": "+", "action": "extend"}
    add("--markers", metavar="COL", help="default: every column of numbers, up to 100", **several)
    add(
        "--lower",
        metavar="COL",
        default=[],
        help="markers whose lower values mean positive",
        **several,
    )
    add(
        "--prevalence", type=float, metavar="P", help="for predictive values; default: the sample's"
    )
    add(
        "--out",
        type=Path,
        metavar="FILE",
        help="the page to write or replace; default: NAME-report.html here",
    )
    add(
        "--json",
        dest="as_json",
        action="store_true",
        help="print the numbers, and write a page only with --out",
    )
    add = parser.add_argument_group("reading the file").add_argument
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--header", type=int, metavar="ROW", help="the row of column names; default: detected")
    add("--separator", metavar="CHAR", help="such as ';' or tab; default: detected")
    add("--decimal", choices=[".", ","], metavar="CHAR", help="'.' or ','; default: detected")
    add("--encoding", metavar="NAME", help="such as cp1250; default: detected")
    add(
        "--censored",
        choices=["raise", "limit", "missing"],
        default="raise",
        help="what to do with values like <0.5",
    )
    add(
        "--missing",
        metavar="TEXT",
        default=[],
        help="further cells that mean missing, such as -999",
        **several,
    )


def _report(file: Path, out: Path | None, as_json: bool, **options: Any) -> None:
    from rocdisc._files.writing import check_writable
    from rocdisc._report.report import report

    if out is None and not as_json and (out := Path(f"{file.stem}-report.html")).exists():
        raise ValueError(f"{out} exists. To replace it, or to write elsewhere, name it with --out.")
    if out is not None:
        check_writable(out, overwrite=True)
        if out.exists() and out.samefile(file):
            raise ValueError(f"--out names the data file {file}; choose another name.")
    result = report(file, **options)
    if out is not None:
        result.save(out, overwrite=True)
    print(json.dumps(result.to_dict(), indent=2) if as_json else f"{result}\nWrote {out}")


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command. A mistake ends it with one line and a non-zero exit."""
    parser = _Parser(prog="rocdisc", description="ROC curves and discriminant analysis.")
    parser.add_argument("--version", action="version", version=f"rocdisc {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    _add_report(commands)
    options = vars(parser.parse_args(arguments))
    if hasattr(sys.stdout, "reconfigure"):  # a console may lack the letters of a column's name
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        options.pop("run")(**options)
    except OSError as error:
        sys.exit(
            f"rocdisc: {error.filename}: {error.strerror}"
            if error.filename
            else f"rocdisc: {error}"
        )
    except ValueError as error:
        sys.exit(f"rocdisc: {' '.join(str(error).splitlines())}")
    except KeyboardInterrupt:
        sys.exit(130)
