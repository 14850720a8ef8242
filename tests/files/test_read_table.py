import io

import numpy as np
import openpyxl
import pandas as pd
import pytest

import rocdisc as rd

CLEAN = "y,x,z\nwell,1.5,7\nwell,9.5,\nill,10.5,1200\n"
EXPECTED = {"y": ["well", "well", "ill"], "x": [1.5, 9.5, 10.5], "z": [7, None, 1200]}


def read(text, encoded_as="utf-8", **options):
    frame = rd.read_table(
        io.BytesIO(text if isinstance(text, bytes) else text.encode(encoded_as)), **options
    )
    return frame.astype(object).where(frame.notna(), None).to_dict("list")


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "|"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", ";").replace(".", ",").replace("1200", "1.200,0"),
        CLEAN.replace(",", "\t").replace(".", ",").replace("1200", "1\u00a0200"),
        CLEAN.replace("1200", '"1,200.0"'),
        CLEAN.replace("1200", "1.2E+03"),
        CLEAN.replace("9.5,", "9.5,NA"),
        CLEAN.replace("9.5,", "9.5"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n"),
        CLEAN.replace("\n", ",,\n,,,\n"),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", ",,"),
        CLEAN.replace("well", '"well"'),
        CLEAN.rstrip(),
        "\n\n" + CLEAN,
        "Study of 2024\n" + CLEAN,
        "Study,,\nExported,2024-05-01,\n,,\n" + CLEAN,
        "Study, ward 3, May\n\n" + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";"),
        "".join(f",{line}\n" for line in CLEAN.splitlines()),
    ],
)
def test_it_reads_as_the_clean_file(text):
    assert read(text) == EXPECTED


def test_decimal_commas():
    table = rd.read_table(io.BytesIO(b"y;x\n0;1,5\n0;9,5\n1;10,5\n"))
    assert (table.x.tolist(), rd.auc(table.y, table.x)) == ([1.5, 9.5, 10.5], 1)


@pytest.mark.parametrize("title", ["Results\n", "Results, 2024\n\n", "My results, final\n"])
def test_a_title_above_two_columns(title):
    assert read(title + "y,x\n0,1\n0,2\n1,3\n") == {"y": [0, 0, 1], "x": [1, 2, 3]}


@pytest.mark.parametrize(
    ("encoding", "name", "label"),
    [
        *(
            (unicode, "stężenie", "złośliwy")
            for unicode in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le")
        ),
        ("cp1250", "stężenie", "złośliwy"),
        ("cp1252", "Größe", "bösartig"),
        ("cp1252", "durée µs", "détecté"),
        ("cp1251", "возраст", "болен"),
        ("cp932", "測定値", "陽性"),
    ],
)
def test_encodings(encoding, name, label):
    assert read(f"y;{name}\n{label};1,5\nok;2\n", encoding) == {"y": [label, "ok"], name: [1.5, 2]}


def test_a_workbook():
    rows = [
        ["Study"],
        [],
        [None, "y", "x", "z"],
        [None, " well", 1.5, 7],
        [],
        [None, "well", "9,5"],
    ]
    rows.append([None, "ill", 10.5, 1200])
    assert read(workbook(data=rows)) == EXPECTED
    assert read(workbook(notes=[["read me"]], data=rows), sheet="data") == EXPECTED
    assert read(workbook(data=[["y", "x"], [True, 1.234], [False, 1]])) == {
        "y": [True, False],
        "x": [1.234, 1],
    }
    with pytest.raises(ValueError, match=r"\['notes', 'data'\].*sheet="):
        read(workbook(notes=[["read me"]], data=rows))


def test_a_missing_code_is_read_with_the_files_decimal_mark():
    text = "y;x\n0;-99,90\n0;9999\n1;9,999\n1;2,5\n"
    for code in ("-99,9", "-99.9"):
        assert read(text, missing=[code, "9,999"])["x"] == [None, 9999, None, 2.5]


def test_a_gap_in_the_first_row_and_a_patient_called_max_are_data():
    found = read("id,x\nAnn,NA\nBob,2\nMax,3\nEva,4\n")
    assert found == {"id": ["Ann", "Bob", "Max", "Eva"], "x": [None, 2, 3, 4]}


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["Yes", "yes ", "YES", "no"], ["Yes", "Yes", "Yes", "no"]),
        (["hid", "hId", "had"], ["hid", "hId", "had"]),
        (["a", "A", "b", "c"], ["a", "A", "b", "c"]),
        (["None", "Mild", "None"], ["None", "Mild", "None"]),
        (["None", "1", "None"], ["None", "1", "None"]),
        (["EU", "NA", "US"], ["EU", "NA", "US"]),
        (["<=50K", ">50K", ""], ["<=50K", ">50K", None]),
        (["TRUE", "false", "True"], [True, False, True]),
        (["1.5", "pending", "2"], ["1.5", "pending", "2"]),
        (["−1.5", "inf", "+.5"], [-1.5, np.inf, 0.5]),
        (["12%", "7.5 %", "n/a"], [12, 7.5, None]),
    ],
)
def test_what_cells_mean(cells, expected):
    assert read("y,x\n" + "".join(f"{cell},{k}\n" for k, cell in enumerate(cells)))["y"] == expected


def test_the_vowels_keep_their_case(tmp_path):
    vowel = rd.datasets.load_vowel()
    vowel.X.assign(y=vowel.y).to_csv(tmp_path / "vowel.csv")
    table = rd.read_table(tmp_path / "vowel.csv")
    assert table.y.tolist() == vowel.y.tolist()
    assert np.array_equal(table[vowel.X.columns], vowel.X)


def test_a_value_beyond_a_limit_is_never_dropped_silently():
    text = "Title\ny,x\n0,0.5\n0,<0.5\n1,>9\n1,9\n"
    with pytest.raises(ValueError, match=r"'x' has '<0\.5' in row 4.*'limit'.*'missing'"):
        read(text)
    assert read(text, censored="missing")["x"] == [0.5, None, None, 9]
    ranked = read(text, censored="limit")["x"]
    assert (ranked, np.argsort(ranked).tolist()) == (pytest.approx([0.5, 0.5, 9, 9]), [1, 0, 3, 2])


def test_a_thousand_or_a_decimal():
    text = "y;x\n0;1,234\n1;987\n"
    with pytest.raises(ValueError, match=r"'1,234' in row 2.*thousands or decimals.*decimal="):
        read(text)
    assert [read(text, decimal=mark)["x"][0] for mark in ".,"] == [1234, 1.234]
    assert read('y,x\n0.5,"1,234"\n1,987\n')["x"] == [1234, 987]
    assert read("y;x\n0,5;1.234\n1;987\n")["x"] == [1234, 987]
    assert read("y,x\n0,1.234\n1,987\n")["x"] == [1.234, 987]


def test_row_names_a_named_header_and_a_code_with_decimals():
    assert read('"y"\t"x"\n"1"\t0\t1.5\n"2"\t1\t2.5\n') == {
        "column 1": [1, 2],
        "y": [0, 1],
        "x": [1.5, 2.5],
    }
    assert read("run,7\nlot,8\ny,x\n0,-999.00\n1,2\n", header=3, missing=["-999"]) == {
        "y": [0, 1],
        "x": [None, 2],
    }


def test_a_code_for_missing_and_a_note_of_two_lines():
    assert read('x,note\n-999,"a,\nb"\n2,c\n3,d\n', missing=-999)["x"] == [None, 2, 3]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no data"),
        ("y,x\n", "no data"),
        ("0,1.5\n1,2.5\n0,3\n", "looks like data"),
        ("ill,1.5\nwell,2.5\nill,3\n", "looks like data"),
        ("y,x,x\n0,1,2\n", "Two columns are named 'x'"),
        ("y,x\n0,1\n0,2\n1,2,5\n1,3\n", "Row 4 has 3 cells"),
        ("y;x\n0;1.5\n1;2,5\n", "mixes decimal marks"),
        ("y;x\n0;1.234\n1;987\n", "thousands or decimals"),
        ("y;x\n0;5,13\n0;5.125\n1;6,1\n", "'5.125' in row 3"),
        ("y;a;b\n0;5,13;1.025\n1;6,1;2\n", "thousands or decimals"),
        ("id,y,x\na,0,1\nb,1,2\nc,1,3\n\nMax,1,3\n", "Row 6 looks like a summary"),
        ("y,x\n0,5%\n1,0.07\n", "per cent sign"),
        ('y,x,n\n0,1,a\n0,1,"b\n1,2,c\n1,3,d\n', "Row 3 opens a quote"),
        (b"PK\x03\x04 broken", "not a readable workbook"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "cannot be read as"),
    ],
)
def test_what_is_ambiguous_or_broken_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(10**10)
    with pytest.raises(ValueError, match="limit of 250 MB"):
        rd.read_table(tmp_path / "huge.csv")


def test_many_rows_come_back_exactly(tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"y": rng.integers(2, size=50_000), "x": rng.normal(size=50_000)})
    table.to_csv(tmp_path / "long.csv", sep=";", decimal=",", index=False)
    pd.testing.assert_frame_equal(rd.read_table(tmp_path / "long.csv"), table, check_exact=True)
