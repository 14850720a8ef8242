"""Tables, with columns that share out the page's width when their contents must wrap."""

from __future__ import annotations

import re
from collections.abc import Callable

from rocdisc._document import nodes as n

# Widths are guessed, in average letters. TeX shrinks a table for which the guess was too low.
_LINE = 92.0
_GUTTER = 2.6
_LONGEST_WORD = 24  # a longer one may break anywhere
_ROWS_KEPT_TOGETHER = 8
_POINTS = 10.0
_ALIGNMENTS = {"center": "c", "right": "r"}
_RAGGED = {"l": r"\raggedright", "c": r"\centering", "r": r"\raggedleft"}


def table(node: n.Grid, inline: Callable[[n.Node], str], may_break: bool) -> str:
    cells = [row.children for row in node.children]
    columns = [[_stand_in(cell) for cell in column] for column in zip(*cells, strict=True)]
    alignments = [_ALIGNMENTS.get(each, "l") for each in node.alignments]
    wanted = [max(map(len, column)) + 1.0 for column in columns]
    least = [
        min(max(map(len, " ".join(column).split()), default=1), _LONGEST_WORD) * 1.1 + 1
        for column in columns
    ]
    gutters = _GUTTER * (len(columns) - 1)
    line = max(_LINE, sum(least) + gutters)  # beyond a line's worth, the type gets smaller
    fits = sum(wanted) + gutters <= line
    usual = [sum(map(len, column)) / len(column) + 1 for column in columns]
    widths = _shared(line - gutters, least, wanted, usual)
    n_lines = sum(
        max(len(text) // width + 1 for text, width in zip(row, widths, strict=True))
        for row in zip(*columns, strict=True)
    )
    is_long = may_break and len(cells) > 3 and n_lines > 2 * _ROWS_KEPT_TOGETHER
    if fits and not is_long:
        layout = "".join(alignments)
    else:
        layout = "".join(
            f">{{{_RAGGED[alignment]}\\hspace{{0pt}}}}p{{{width / line - 0.0001:.4f}\\linewidth}}"
            for alignment, width in zip(alignments, widths, strict=True)
        )
    heading = " & ".join(f"\\textbf{{{inline(cell)}}}" for cell in cells[0])
    head = f"\\toprule {heading}\\tabularnewline\\midrule\n"
    end_of_row = "\\tabularnewline" + ("\n" if fits else "\\addlinespace[2.5pt]\n")
    rows = "".join(" & ".join(map(inline, row)) + end_of_row for row in cells[1:])
    size = f"{{{_POINTS * _LINE / line:.2f}}}{{{_GUTTER / line / 2:.5f}}}"
    return (
        f"\\{'Long' if is_long else 'Short'}Table{size}{{@{{}}{layout}@{{}}}}{{{head}}}{{{rows}}}\n"
    )


def _stand_in(node: n.Node) -> str:
    """Return text that is about as wide as this will be, and breaks where it can."""
    if isinstance(node, n.Formula):
        return "x" * round(
            1.25 * len(re.sub(r"\\(?:math\w+|text|hat)|[{}^_ ]|(?<=\\)\w+", "", node.text))
        )
    if isinstance(node, n.Code):
        return re.sub(r"[_(.]", "xx ", node.text) + "x" * (len(node.text) // 6)
    if isinstance(node, n.Leaf):
        return re.sub(r"[A-Z\d]{2,}", lambda wide: "x" * round(1.3 * len(wide[0])), node.text)
    return "".join(map(_stand_in, node.children)) + (" xxxxxx" if isinstance(node, n.Link) else "")


def _shared(
    room: float, least: list[float], wanted: list[float], usual: list[float]
) -> list[float]:
    """Widen each column from its longest word, in step with how much it usually holds."""
    widths = [*least]
    for _ in range(int(room - sum(least))):
        if growing := [k for k, width in enumerate(widths) if width < wanted[k]]:
            widths[min(growing, key=lambda k: widths[k] / usual[k] ** 0.7)] += 1
    return widths
