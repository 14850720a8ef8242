"""What a sheet's values do not show. LibreOffice 7.4 saved one sheet as the three files here.

Under a merged title it has the six rows, with two classes merged over two rows each. Two more
negatives, both 9, are hidden. The column `ratio` has formulas, and one divides by zero.
"""

import io
import re
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest

import rocdisc as rd

HERE = Path(__file__).parent
SIX = [["y", "x"], [0, 1], [0, 2], [0, 4], [1, 3], [1, 5], [1, 6]]


def saved(rows, change=lambda sheet: None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(file)
    return io.BytesIO(file.getvalue())


def rewritten(file, part, pattern, new):
    changed = io.BytesIO()
    with zipfile.ZipFile(file) as old, zipfile.ZipFile(changed, "w") as archive:
        for name in old.namelist():
            content, n_changes = re.subn(pattern, new, old.read(name))
            assert n_changes or name != part
            archive.writestr(name, content if name == part else old.read(name))
    return io.BytesIO(changed.getvalue())


@pytest.mark.parametrize("kind", ["xlsx", "ods", "xls"])
def test_hidden_rows_are_asked_about_and_merged_cells_count_in_each_row(kind):
    path = HERE / f"libreoffice.{kind}"
    with pytest.raises(ValueError, match=r"hidden.*--hidden"):
        rd.read_table(path)
    table = rd.read_table(path, hidden="include")
    assert table["class"].tolist() == ["well"] * 5 + ["ill"] * 3
    assert table.x.tolist() == [1, 2, 4, 9, 9, 3, 5, 6]


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_the_rows_that_show_are_the_six_and_a_division_by_zero_is_no_gap(kind):
    options = {"label": "class", "positive": "ill", "hidden": "omit"}
    found = rd.report(HERE / f"libreoffice.{kind}", **options).to_dict()
    assert {name: m["auc"] for name, m in found["markers"].items()} == {"x": 8 / 9}
    assert "2 hidden row(s) were left out." in found["notes"]
    table = rd.read_table(HERE / f"libreoffice.{kind}", hidden="omit", above=["#DIV/0!"])
    assert table.ratio.tolist() == [0.5, 1, 2, 1.5, np.inf, 3]


def test_a_filter_in_ods_hides_rows_too_and_xls_cannot_leave_them_out():
    filtered = rewritten(HERE / "libreoffice.ods", "content.xml", b'"collapse"', b'"filter"')
    assert len(rd.read_table(filtered, hidden="omit")) == 6
    with pytest.raises(ValueError, match="save the file as xlsx"):
        rd.read_table(HERE / "libreoffice.xls", hidden="omit")


def test_a_hidden_title_or_empty_row_asks_nothing():
    def hide(sheet):
        for row in (1, 5, 40):
            sheet.row_dimensions[row].hidden = True

    table = rd.read_table(saved([["Title"], *SIX[:3], [], *SIX[3:]], hide))
    assert rd.auc(table.y, table.x) == 8 / 9


@pytest.mark.parametrize("stand_in", [b"<v/>", b"", b"<v>0</v>"])
def test_a_formula_with_no_saved_result_is_no_missing_value(stand_in):
    file = saved([*SIX[:-1], [1, "=2*3"]])
    file = rewritten(file, "xl/worksheets/sheet1.xml", rb"<v ?/>|<v></v>", stand_in)
    with pytest.raises(ValueError, match="row 7, column 'x' has a formula with no saved result"):
        rd.read_table(file)


@pytest.mark.parametrize(("number", "form"), [(-1e20, "yyyy-mm-dd"), (1e18, "[h]:mm")])
def test_an_extreme_number_formatted_as_a_date_gets_a_message(number, form):
    file = saved([*SIX, [1, number]], lambda sheet: setattr(sheet["B8"], "number_format", form))
    with pytest.raises(ValueError, match="formatted as a date"):
        rd.read_table(file)


def test_a_number_that_became_a_date_is_named():
    file = saved([*SIX, [1, 5.5]], lambda sheet: setattr(sheet["B8"], "number_format", "d-mmm"))
    with pytest.raises(ValueError, match="row 8, a date or a time"):
        rd.report(file, label="y", markers=["x"])


def test_long_ids_keep_every_digit_as_text_and_are_refused_as_numbers():
    rows = [[10**17 + k // 2, k % 2, k * 7 % 23] for k in range(200)]
    as_text = saved([["who", "y", "x"], *([str(who), y, x] for who, y, x in rows)])
    assert rd.report(as_text, label="y", groups="who").to_dict()["n_groups"] == 100
    with pytest.raises(ValueError, match="lost their last digits"):
        rd.report(saved([["who", "y", "x"], *rows]), label="y", groups="who")
