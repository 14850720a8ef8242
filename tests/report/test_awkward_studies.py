"""Studies whose report once misled, and what a paper takes from a report."""

import io
import json
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import rocdisc as rd
from rocdisc._cli import main
from support import alzheimers_workbook, reference

STAGES = "stage,score\n1,0\n1,1\n1,2\n2,1\n3,2\n3,2\n3,1\n3,5\n"
RNG = np.random.default_rng(0)
Y = np.arange(60) % 2
TABLE = pd.DataFrame({"y": Y, **{name: Y + RNG.normal(size=60) for name in "abc"}})


def report(text, **options):
    return rd.report(io.BytesIO(text.encode()), **{"label": "y"} | options)


def summary(result):
    return " ".join(repr(result).split())


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "stages.csv").write_text(STAGES)

    def run(arguments):
        main(["report", "stages.csv", "--label", "stage", *arguments.split()])
        return capsys.readouterr().out

    return run


def test_three_classes_are_picked_or_pooled_and_no_marker_is_touched(run):
    picked = json.loads(run("--positive 3 --negative 1 --json"))
    assert (picked["markers"]["score"]["auc"], picked["n_unlabelled"]) == (19 / 24, 0)
    assert "left out: 1 of '2'" in picked["notes"][-1]
    pooled = json.loads(run("--positive 3.00 --negative 1 --negative 2 --json"))
    assert (pooled["markers"]["score"]["auc"], pooled["negative"]) == (13 / 16, "1 or 2")
    with pytest.raises(SystemExit, match=r"--positive.*--negative") as stop:
        run("--positive 3")
    assert "--missing" not in str(stop.value)
    with pytest.raises(SystemExit, match="none can be on both"):
        run("--positive 3 --negative 3")


def test_the_summary_says_what_each_missing_code_removed(run):
    printed = " ".join(run("--positive 3 --missing 2 77").split())
    assert "'2' removed 1 of 'stage', 3 of 'score'" in printed
    assert "'77' matches no cell" in printed


@pytest.mark.parametrize("name", ["other.csv", "r.pdf", "locked.html", "notes"])
def test_out_never_replaces_what_is_not_a_page_to_replace(run, tmp_path, name):
    (path := tmp_path / name).write_text("mine")
    path.chmod(0o444 if name == "locked.html" else 0o644)
    with pytest.raises(SystemExit, match=r"must end in \.html|read-only"):
        run(f"--positive 3 --negative 1 --out {name}")
    assert path.read_text() == "mine"


def test_a_class_written_once_above_each_block_is_refused():
    with pytest.raises(ValueError, match="merged cells"):
        report("y,x\nwell,1\n,2\n,4\nill,3\n,5\n,6\n", positive="ill")


@pytest.mark.parametrize(
    ("column", "warning"),
    [
        ({"made_from": np.where(Y, -1, 1) * (1 + np.arange(60))}, "outcome itself"),
        ({"d": 5 * Y - 9 * TABLE.a + RNG.normal(size=60) / 10}, "combination is all but perfect"),
    ],
)
def test_what_may_mislead_is_warned_of_in_the_summary_and_on_the_page(column, warning):
    assert (
        rd.report(TABLE.assign(id=range(60), site_id=np.arange(60) % 3), label="y").to_dict()[
            "cautions"
        ]
        == []
    )
    result = rd.report(TABLE.assign(**column), label="y")
    assert warning in summary(result)
    assert warning.replace("'", "&#39;") in result.to_html()


def test_the_best_single_marker_learns_its_direction_as_the_combination_does():
    table = TABLE.assign(b=-(3 * Y + RNG.normal(size=60)))
    found = rd.report(table, label="y").to_dict()["combination"]
    assert found["best_single_auc_cross_validated"] == pytest.approx(rd.auc(Y, -table.b), abs=0.01)


def test_a_markers_numbers_do_not_depend_on_the_others():
    reports = [
        rd.report(TABLE, label="y", markers=list(names)).to_dict() for names in ("abc", "cba", "c")
    ]
    assert reports[0]["markers"]["c"] == reports[1]["markers"]["c"] == reports[2]["markers"]["c"]
    assert reports[0]["combination"] == reports[1]["combination"]


def test_a_bad_column_costs_only_itself_and_is_named_with_its_reason():
    columns = {
        "y": "0 0 0 1 1 1",
        "x": "1 2 4 3 5 6",
        "exhaled NO": "9 8 7 6 5 9",
        "": "7 _ _ _ _ _",
        "rare": "ND ND ND ND 4 5",
        "dose": "4.2mg/L 1mg/L 2mg/L 3mg/L 4mg/L 5mg/L",
        "twin": "1 2 3 4 5 6",
        "twin ": "1 2 3 4 5 6",
    }
    rows = [list(columns), *zip(*(cells.split() for cells in columns.values()), strict=True)]
    text = "\n".join(",".join(row) for row in rows).replace("_", "")
    result = report(text)
    assert result.table().set_index("marker").auc.to_dict() == {"x": 8 / 9, "exhaled NO": 5 / 18}
    for reason in ("'column 4'", "row 2, column 'rare'", "unit out", "Two columns are named"):
        assert reason in summary(result)
    with pytest.raises(ValueError, match="Two columns are named 'twin'"):
        report(text, markers=["twin"])


@pytest.mark.parametrize("order", [{"dip": ["0", "1+", "2+"]}, ["dip=0, 1+,2+"]])
def test_words_become_a_marker_in_the_order_given(order):
    text = "y,dip\n0,0\n0,0\n0,1+\n1,1+\n1,2+\n1,2+\n1,NA\n"
    found = report(text, order=order, cutoff={"dip": "1+"}).to_dict()["markers"]["dip"]
    assert (found["auc"], found["n_dropped"]) == (17 / 18, 1)
    assert (found["fixed_cutoff"]["rule"], found["fixed_cutoff"]["tp"]) == ("dip >= 2+", 2)
    with pytest.raises(ValueError, match=r"has '2\+', which its order does not list"):
        report(text, order={"dip": ["0", "1+"]})


def test_a_rare_flag_joins_the_combination():
    table = TABLE[["y", "a"]][:12].assign(flag=np.arange(12) == 3)
    found = rd.report(table, label="y").to_dict()
    assert list(found["combination"]["coefficients"]) == ["a", "flag"]
    assert found["markers"]["flag"]["cutoff"]["rule"] == "flag is True"


def test_an_area_has_the_librarys_default_interval():
    result = rd.report(TABLE[:58], label="y", markers=["a"])
    expected = rd.roc(Y[:58], TABLE.a[:58]).confidence_interval()
    assert result.to_dict()["markers"]["a"]["auc_interval"] == list(expected)


def test_a_spreadsheet_will_not_run_a_markers_name():
    result = rd.report(TABLE.rename(columns={"a": "=1+1", "b": "@x", "c": "-ż"}), label="y")
    table = pd.read_csv(io.BytesIO(result.to_csv("comparisons").encode()))
    assert (table.a.tolist(), table.b[2]) == (["'=1+1", "'=1+1", "'@x"], "'-ż")
    assert table.difference.tolist() == pytest.approx(result.table("comparisons").difference)


def test_in_greyscale_every_curve_of_the_figure_has_a_line_of_its_own():
    many = pd.DataFrame(RNG.normal(size=(60, 9)), columns=[f"_{k}" for k in range(9)]).assign(y=Y)
    ax = rd.report(many, label="y").plot()
    assert len({(line.get_linestyle(), line.get_marker()) for line in ax.lines[1:]}) == 9
    assert [text.get_text()[:7] for text in ax.get_legend().texts] == [
        f"_{k}: AUC" for k in range(9)
    ]


def test_one_command_takes_a_workbook_to_a_papers_figure_table_and_methods(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command = f"report {alzheimers_workbook(tmp_path).name} --label status --positive impaired"
    command += " --markers tau p_tau Ab_42 --lower Ab_42 --cutoff tau=6 --export paper"
    main(command.split())

    data = rd.datasets.load_alzheimers()
    ill, well = (data.X[data.y == status] for status in ("impaired", "control"))
    u = stats.mannwhitneyu(*(rows[["tau", "p_tau", "Ab_42"]] * [1, 1, -1] for rows in (ill, well)))
    areas = pd.read_csv("paper/areas.csv")
    assert areas.auc.tolist() == pytest.approx(u.statistic / (91 * 242))
    fixed = pd.read_csv("paper/cutoffs.csv").iloc[0]
    assert [fixed.ppv_low, fixed.ppv_high] == pytest.approx(reference("r_accuracy")["at"]["ppv"])
    words = " ".join(ElementTree.parse("paper/curves.svg").getroot().itertext())
    for row in areas.itertuples():
        assert f"{row.marker}: AUC {row.auc:.3f} (95% CI {row.auc_low:.3f} to" in words
    assert (tmp_path / "paper/curves.png").read_bytes().startswith(b"\x89PNG")
    methods = (tmp_path / "paper/methods.txt").read_text("utf-8")
    assert all(part in methods for part in ("impaired (n = 91)", "values of Ab_42", "tau > 6"))
    with pytest.raises(SystemExit, match="paper is in use"):
        main([*command.split(), "--json"])


@pytest.mark.parametrize("levels", [["None", "1", "2", "3"], ["-", "+1", "+2", "+3"]])
def test_an_order_may_hold_words_that_elsewhere_mean_missing(levels):
    rows = zip("0000111", (levels[k] for k in (0, 0, 1, 2, 2, 3, 1)), strict=True)
    text = "y,x\n" + "".join(f"{y},{x}\n" for y, x in rows)
    assert report(text, order={"x": levels}).table().auc[0] == 10 / 12


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("y;x\n0;100,5\n0;900\n1;1.500\n", {"cutoff": ["x=1.000"]}, "thousands or decimals"),
        ("y,x\n0,<5\n0,6\n1,7\n", {"cutoff": {"x": 3}, "censored": "limit"}, "past a limit"),
        ("y,x\n0,neg\n1,pos\n", {"cutoff": ["x=pos"], "order": ["x=neg,pos"]}, "one of 'neg'"),
    ],
)
def test_a_cutoff_that_cannot_mean_what_was_meant_is_refused(text, options, message):
    with pytest.raises(ValueError, match=message):
        report(text, **options)
