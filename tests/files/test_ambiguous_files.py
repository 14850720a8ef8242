"""Files that could mean two things. Each is read rightly or asked about; a clean one never is."""

import io
import unicodedata

import numpy as np
import pandas as pd
import pytest

import rocdisc as rd

RNG = np.random.default_rng(0)


def read(text, **options):
    return rd.read_table(io.BytesIO(text.encode()), **options)


def report(text, **options):
    return rd.report(io.BytesIO(text.encode()), **{"label": "y"} | options).to_dict()


def column(values):
    return pd.DataFrame({"y": np.arange(len(values)) % 2, "x": values}).to_csv(index=False)


AGES = RNG.integers(30, 86, 300)
LEVELS = RNG.lognormal(2, 0.6, 300).round(1)
SCALE = RNG.integers(1, 6, 300)


@pytest.mark.parametrize("n_rows", [60, 300])  # the careful way, and the quick one
@pytest.mark.parametrize(
    ("values", "codes"),
    [
        *((LEVELS, [code]) for code in (-999, -99, -9, -1, 999, 9999, 999.9, 888, 666, 5000)),
        (LEVELS - 10, [-999]),
        (LEVELS, [-999, 9999]),
        (AGES, [99]),
        (AGES, [0]),
        (SCALE, [9]),
        (SCALE, [8, 9]),
        (SCALE, [97, 98, 99]),
        (SCALE, [-1]),
    ],
)
def test_an_undeclared_code_is_asked_about(values, codes, n_rows):
    coded = values[:n_rows].astype(float)
    coded[::10] = np.resize(codes, n_rows // 10)
    text = column(coded)
    for attempt in (read, report, lambda _: rd.report(pd.read_csv(io.StringIO(text)), label="y")):
        with pytest.raises(ValueError, match=f'"x={codes[0]}".*--missing.*--as-is'):
            attempt(text)
    assert read(text, as_is=["x"]).x.tolist() == coded.tolist()
    kept = read(text, missing=[f"x={code}" for code in codes]).x.dropna()
    assert kept.tolist() == np.delete(values[:n_rows], np.s_[::10]).tolist()


@pytest.mark.parametrize(
    "values",
    [
        [*AGES, 90, 93, 96, 99],
        RNG.choice([92, 95, 96, 97, 98, 99], 100),
        RNG.integers(-1, 2, 100),
        RNG.integers(-9, 10, 100),
        RNG.integers(1, 10, 100),
        [*[0] * 40, *LEVELS],
        [*RNG.integers(0, 40_000, 1000), 99_999, 99_999],
        [1, 2, 4, 3, 5, 9],
    ],
)
def test_a_true_value_that_resembles_a_code_is_not(values):
    assert read(column(values)).x.tolist() == list(values)


@pytest.mark.parametrize(
    "word", ["Undetermined", "ND", "<LOD", "BLQ", "No Ct", "nicht nachweisbar"]
)
def test_a_word_beyond_detection_ranks_past_every_value(word):
    text = f"y,Ct\n0,{word}\n0,{word.upper()}\n0,36.2\n0,30.1\n1,31.5\n1,25.7\n1,22.4\n"
    with pytest.raises(ValueError, match=r"--below.*above every value.*--above.*--missing"):
        report(text, lower=["Ct"])
    found = report(text, lower=["Ct"], above=[word], cutoff=["Ct<40"])["markers"]["Ct"]
    assert (found["auc"], found["fixed_cutoff"]["tn"]) == (11 / 12, 2)
    assert report(text, below={"Ct": word})["markers"]["Ct"]["auc"] == 7 / 12
    frame = pd.read_csv(io.StringIO(text))
    assert rd.report(frame, label="y", lower=["Ct"], above=[word]).table().auc[0] == 11 / 12
    assert frame.Ct[0] == word


def test_a_sign_says_on_which_side_a_word_lies_and_a_number_may_be_such_a_code():
    table = read("y,x\n0,<LOD\n0,<2\n0,3\n1,> ULOQ\n1,888\n", censored="limit", above=["888"])
    assert table.x.tolist() == pytest.approx([-np.inf, 2, 3, np.inf, np.inf])
    with pytest.raises(ValueError, match="both --missing"):
        read("y,x\n0,ND\n1,2\n", missing=["ND"], below=["ND"])


def test_the_combination_keeps_the_rows_beyond_detection():
    table = pd.DataFrame({"y": np.arange(40) % 2, "a": LEVELS[:40], "b": LEVELS[40:80].astype(str)})
    table.loc[:9, "b"] = "ND"
    assert report(table.to_csv(index=False), below=["ND"])["combination"]["n_rows"] == 40


WELL, ILL = [8.5, 12, 9.1, 10.4, 7, 13], [14.2, 11, 16.5, 12.6, 19, 15.7]


def with_row(row, ids="P{:02}", order=(0, 1, 2)):
    """Return twelve patients, with one more row after the six who are well."""
    cases = [*(("healthy", x) for x in WELL), *(("ill", x) for x in ILL)]
    rows = [(ids.format(k + 1), y, x) for k, (y, x) in enumerate(cases)]
    rows = [("code", "y", "x"), *rows[:6], *([row.split(",")] if row else []), *rows[6:]]
    return "".join(",".join(str(cells[k]) for k in order) + "\n" for cells in rows)


@pytest.mark.parametrize("ids", ["P{:02}", "{}"])
@pytest.mark.parametrize(
    ("row", "order"),
    [
        *(
            (row, (0, 1, 2))
            for row in [
                "Total healthy,healthy,60",
                "Total (n=6),healthy,61",
                "Gesamt,healthy,60",
                "All (n=6),healthy,10.2",
                "Ortalama,healthy,10",
                ",healthy,10",
                ",healthy,11",
                "P99,healthy,60",
            ]
        ),
        ("Mean,healthy,10", (1, 0, 2)),
        ("Median,healthy,9.75", (1, 2, 0)),
        ("Итого,healthy,60", (1, 0, 2)),
        (",healthy,60", (1, 2)),
    ],
)
def test_a_summary_row_is_asked_about_whatever_it_is_called(row, order, ids):
    text = with_row(row, ids, order)
    with pytest.raises(ValueError, match=r"Row 8 looks like a summary.*--summaries"):
        read(text)
    pd.testing.assert_frame_equal(read(text, summaries="omit"), read(with_row("", ids, order)))
    assert len(read(text, summaries="include")) == 13


@pytest.mark.parametrize("others", [[""] * 12, list("ABCDEFGHIJKL")])
def test_a_summarys_word_may_stand_in_any_column(others):
    table = read(with_row("P99,healthy,9.75")).assign(name=[*others[:6], "Median", *others[6:]])
    with pytest.raises(ValueError, match="Row 8 looks like a summary"):
        read(table.to_csv(index=False))


@pytest.mark.parametrize("name", ["Total healthy", "Controls: SD", ""])
def test_a_summary_among_names_needs_no_arithmetic(name):
    table = read(with_row("P99,healthy,2.2")).assign(code=[*"ABCDEF", name, *"GHIJKL"])
    with pytest.raises(ValueError, match="Row 8 looks like a summary"):
        read(table.to_csv(index=False))


def test_a_remark_with_such_a_word_is_no_summary():
    remarks = ["", "total hip", "", "mean BP low", "max dose", "", "", "", "", "", "", "sum owed"]
    assert len(read(read(with_row("")).assign(remark=remarks).to_csv(index=False))) == 12


@pytest.mark.parametrize("name", [name for name in dir(rd.datasets) if name.startswith("load_")])
def test_the_books_own_data_are_read_with_no_question(name):
    data = getattr(rd.datasets, name)()
    table = data.X.assign(label=data.y)
    for rows in (table, table.sort_values("label")):
        assert read(rows.to_csv(index=False)).shape == table.shape


def test_a_row_of_dashes_is_no_summary_and_wide_digits_are_digits():
    text = with_row(",-,-").replace("8.5", "８．５")
    assert read(text).x.dropna().tolist() == WELL + ILL


def test_a_short_row_is_asked_about_if_its_cells_may_have_moved():
    table = pd.DataFrame({"y": np.arange(30) % 2, "age": AGES[:30], "x": LEVELS[:30] / 10})
    lines = table.to_csv(index=False).splitlines()
    moved = "\n".join([*lines, "1,0.85"])
    with pytest.raises(ValueError, match=r"Row 32 has too few cells.*'x' to --as-is"):
        read(moved)
    assert read(moved, as_is=["x"]).age.tolist()[-1] == 0.85
    assert read("\n".join([*lines, "1,55"])).x.isna().tolist() == [False] * 30 + [True]


NAMES = "StartDate,Duration (in seconds),ResponseId,Q1,Q2,Q3\n"
QUESTIONS = (
    'Start Date,Duration (in seconds),Response ID,Are you ill?,"How bad,\nin all?",Where is it?\n'
)
IMPORT_IDS = ",".join(f'"{{""ImportId"":""{k}"",""timeZone"":""Z""}}"' for k in "abcdef") + "\n"
ANSWERS = "".join(
    f'2026-01-0{x} 10:00:00,{90 + 7 * x},R_{x}a,{y},{x},"{ticks}"\n'
    for y, x, ticks in zip(
        "000111", [1, 2, 4, 3, 5, 6], ["1", "1,3", "2", "2,4", "3", "1"], strict=True
    )
)


@pytest.mark.parametrize("header", [None, 1])
@pytest.mark.parametrize("more", [QUESTIONS + IMPORT_IDS, QUESTIONS])
def test_a_surveys_export_reads_as_the_clean_file(more, header):
    pd.testing.assert_frame_equal(
        read(NAMES + more + ANSWERS, header=header), read(NAMES + ANSWERS)
    )
    found = report(NAMES + more + ANSWERS, label="Are you ill?")
    assert found["markers"]["Q2"]["auc"] == 8 / 9
    assert "ticked answers" in found["left_out"]["Q3"]


@pytest.mark.parametrize("repeats", [1, 40])
@pytest.mark.parametrize("separator", [",", "\t"])
def test_two_ticks_are_no_decimal(separator, repeats):
    text = (
        f"y{separator}x\n"
        + '0,1\n0,"1,3"\n1,2\n1,"2,4"\n'.replace("0,", f"0{separator}").replace(
            "\n1,", f"\n1{separator}"
        )
        * repeats
    )
    assert read(text).x.tolist()[:2] == ["1", "1,3"]
    assert read(text, decimal=",").x.tolist()[:2] == [1, 1.3]
    assert read(text.replace("2,4", "4,25").replace("1,3", "0,3")).x.tolist()[:2] == [1, 0.3]


def test_what_looks_the_same_is_the_same_class_and_the_same_column():
    composed, decomposed = (unicodedata.normalize(form, "décès") for form in ("NFC", "NFD"))
    text = f"{decomposed},x\nok,1\nok,2\nok\u200b,4\n{composed},3\n{decomposed},5\n{composed},6\n"
    for spelling in (composed, decomposed):
        assert report(text, label=spelling, positive=spelling)["markers"]["x"]["auc"] == 8 / 9
    frame = pd.read_csv(io.StringIO(text))
    assert rd.report(frame, label=composed, positive=composed).table().auc[0] == 8 / 9
