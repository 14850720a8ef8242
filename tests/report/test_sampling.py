"""Reports with counts, sampling weights, patients and strata."""

import html
import io
import json

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import rocdisc as rd
from rocdisc._cli import main

RATINGS = "ill,rating,n\n0,1,30\n0,2,10\n0,3,2\n1,1,3\n1,2,10\n1,3,25\n"
RNG = np.random.default_rng(0)
Y = np.arange(160) % 2
TABLE = pd.DataFrame(
    {
        "y": Y,
        "a": Y + RNG.normal(size=160),
        "b": Y + RNG.normal(size=160),
        "n": RNG.integers(3, size=160),
        "patient": np.arange(160) // 2,
        "centre": RNG.choice(["<b>north</b>", "=south"], size=160),
    }
)


def report(table=TABLE, **options):
    return rd.report(table, **{"label": "y", "markers": ["a", "b"], "as_is": "patient"} | options)


def test_a_table_of_ratings_from_the_command_and_from_the_form(tmp_path, capsys):
    path = tmp_path / "ratings.csv"
    path.write_text(RATINGS)
    main(["report", str(path), "--label", "ill", "--counts", "N", "--json"])
    results = json.loads(capsys.readouterr().out)
    assert {name: round(m["auc"], 4) for name, m in results["markers"].items()} == {
        "rating": 0.8897
    }
    assert (results["n_positive"], results["n_negative"]) == (38, 42)
    with pytest.raises(ValueError, match=r"'n' may say how many cases.*--counts"):
        rd.report(path, label="ill")

    form = rd.report_form()
    form.path.value = str(path)
    form.label.value, form.positive.value = "ill", 1
    (field,) = (w for w in form.children if getattr(w, "description", "") == "Column of counts")
    form.button.click()
    assert ("“Column of counts”" in form.status.value, form.page.value) == (True, "")
    field.value = "n"
    form.button.click()
    assert "<b>0.890</b>" in form.page.value
    assert "<h3>n</h3>" not in form.page.value


def test_counts_give_the_report_of_the_repeated_rows():
    table = TABLE.assign(a=TABLE["a"].mask(TABLE.index < 9))
    options = {"by": "centre", "cutoff": {"a": 0.5}}
    counted = report(table, counts="n", **options)
    repeated = report(table.loc[table.index.repeat(table["n"])], **options)
    for name in ("areas", "cutoffs", "comparisons", "combination", "strata"):
        pd.testing.assert_frame_equal(counted.table(name), repeated.table(name))
    assert counted.methods == repeated.methods


def test_three_copies_of_each_patient_are_no_more_evidence_than_one():
    once = TABLE.drop(columns="n").assign(patient=TABLE.index)
    thrice = report(once.loc[once.index.repeat(3)], groups="patient", cutoff={"a": 0})
    plain = report(once)
    for name, columns in [("areas", ["auc", "auc_low"]), ("comparisons", ["pvalue"])]:
        pd.testing.assert_frame_equal(thrice.table(name)[columns], plain.table(name)[columns])
    held_out = [each.to_dict()["combination"]["auc_cross_validated"] for each in (thrice, plain)]
    assert held_out[0] == pytest.approx(held_out[1], abs=0.002)
    assert thrice.table("cutoffs").filter(regex="_low|_high").isna().all(axis=None)
    assert thrice.to_dict()["cautions"] == []
    assert "Obuchowski" in thrice.methods
    assert not any(word in thrice.to_html() for word in ("DeLong", "Wilson", "bootstrap", ">nan"))


def test_sampling_weights_are_named_and_never_counted():
    table = TABLE.assign(w=TABLE["n"] + 0.5)
    result, scaled = (report(table.assign(w=table["w"] * k), weights="w") for k in (1, 100.1))
    assert result.table()["auc"][0] == pytest.approx(
        roc_auc_score(Y, table["a"], sample_weight=table["w"])
    )
    assert result.table()["auc_low"].tolist() == pytest.approx(scaled.table()["auc_low"].tolist())
    assert "read as sampling weights" in " ".join(repr(result).split())
    assert "does not allow for sampling weights" in result.to_html()
    whole = report(table.assign(w=(table["w"] * 2).astype(int)), weights="w")
    assert (whole.to_dict()["are_counts"], whole.to_dict()["weights"]) == (False, "w")
    assert whole.table()["auc_low"].tolist() == pytest.approx(scaled.table()["auc_low"].tolist())
    for each in (result, whole):
        assert "weighted by its value of w" in each.methods
        assert "n =" not in each.methods


def test_the_adjusted_area_is_the_mean_placement_within_strata():
    table = TABLE.assign(centre=TABLE["centre"].mask(TABLE.index < 4))
    table.loc[[5, 7], "centre"] = "positives only"
    result = report(table, by="centre")
    placements = [
        (rows["a"][rows["y"] == 0] < x).mean()
        for _, rows in table.groupby("centre")
        for x in rows["a"][rows["y"] == 1]
    ]
    north, _, lacking = result.table("strata").query("marker == 'a'").itertuples()
    assert north.adjusted_auc == pytest.approx(np.nanmean(placements))
    assert north.auc == pytest.approx(
        roc_auc_score(*table[table["centre"] == north.stratum][["y", "a"]].T.to_numpy())
    )
    assert (np.isnan(lacking.auc), lacking.n_positive) == (True, 2)
    assert "4 row(s) with no 'centre'" in repr(result)
    assert "positives only: a class is absent, so the adjusted AUC leaves it out" in repr(result)
    assert "nan" not in repr(report(TABLE.assign(copy=Y), by="copy"))
    assert html.escape("<b>north</b>") in result.to_html()
    assert "'=south" in result.to_csv("strata")


@pytest.mark.parametrize(
    ("change", "options", "words"),
    [
        (("0,3,2", "0,3,-2"), {"weights": "n"}, "'n' has -2"),
        (("0,3,2", "0,3,"), {"weights": "n"}, "no weight in 1 row"),
        (("0,3,2", "0,3,two"), {"weights": "n"}, "'two'"),
        (("0,1,30\n0,2,10\n0,3,2", "0,1,0"), {"weights": "n"}, "0 in every row of a class"),
        (("0,3,2", "0,3,2.5"), {"counts": "n"}, "has 2.5, and a count is a whole.*--weights"),
        (("0,3,2", "0,3,3000000000"), {"counts": "n"}, "may add up to"),
        (("0,1,30\n0,2,10\n0,3,2", "0,1,0"), {"counts": "n"}, "0 in every row of a class"),
        (("", ""), {"counts": "n", "weights": "n"}, "not both"),
        (("", ""), {"weights": "ill"}, "holds the classes"),
        (("", ""), {"weights": "count"}, "no column 'count'"),
        (("", ""), {"weights": [1] * 6}, "the name of one column"),
        (("", ""), {"by": "n", "markers": ["n"]}, "cannot be a marker"),
        (("0,3,2", "0,3,"), {"groups": "n"}, "fill it down"),
        ((",30\n0,2,10\n", ",North\n0,2,north\n"), {"by": "n"}, "both 'North' and 'north'"),
        ((",30\n0,2,10\n", ",North\n0,2,North.\n"), {"by": "n"}, "both 'North' and 'North.'"),
        ((",30\n0,2,10\n", ",P1\n0,2,\uff301\n"), {"groups": "n"}, "has both 'P1'"),
    ],
)
def test_a_column_that_cannot_serve_is_refused_with_the_cause(change, options, words):
    with pytest.raises(ValueError, match=words):
        rd.report(io.BytesIO(RATINGS.replace(*change).encode()), label="ill", **options)


@pytest.mark.parametrize("name", ["n", "Anzahl", "liczba chorych"])
@pytest.mark.parametrize("markers", [None, ["rating"]])
def test_a_table_of_counts_is_known_by_its_shape(name, markers):
    text = RATINGS.replace(",n\n", f",{name}\n").encode()
    with pytest.raises(ValueError, match=f"'{name}' may say how many"):
        rd.report(io.BytesIO(text), label="ill", markers=markers)
    plain = rd.report(io.BytesIO(text), label="ill", markers=markers, as_is=[name])
    assert plain.to_dict()["n_positive"] == 3


def test_too_many_strata_are_refused():
    with pytest.raises(ValueError, match="2 to 30 different values, and 'patient' has 80"):
        report(by="patient")


def test_sampling_weights_stay_so_in_a_stratum_where_all_are_whole():
    table = TABLE.assign(w=np.where(TABLE["centre"] == "=south", 10, 1.25))
    weighted = report(table, weights="w", by="centre").table("strata")
    plain = report(table, by="centre").table("strata")
    assert weighted["auc_low"].tolist() == pytest.approx(plain["auc_low"].tolist())
