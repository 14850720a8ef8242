"""What a finished report says: of its methods, of a doubtful direction, and in its exports."""

import pickle
import re

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

import rocdisc as rd
from support import ROOT


@pytest.fixture(scope="module")
def fluid():
    data = rd.datasets.load_alzheimers()
    return data.X[["tau", "Ab_42", "male"]].assign(status=data.y)


def page_of(report):
    page = BeautifulSoup(report._repr_html_(), "html.parser")
    page.style.decompose()
    return page


def test_a_forgotten_direction_is_questioned_beside_its_test(fluid):
    plan = {"label": "status", "positive": "impaired", "markers": ["tau", "Ab_42"]}
    forgotten, stated = rd.report(fluid, **plan), rd.report(fluid, **plan, lower=["Ab_42"])
    [wrong], [right] = (report.to_dict()["comparisons"] for report in (forgotten, stated))
    assert (round(wrong["difference"], 3), round(right["difference"], 3)) == (0.545, 0.023)
    assert wrong["if_reversed"]["pvalue"] == right["pvalue"] > 0.5
    beneath = page_of(forgotten).find(string="0.545").find_next("tr").get_text()
    assert re.search(r"direction of Ab_42 right.*difference is 0\.023.*p = 0\.\d", beneath)
    assert "direction of Ab_42" in forgotten.table("comparisons")["note"][0]
    assert "do lower values mean positive?" in repr(forgotten)
    assert "direction of" not in page_of(stated).get_text() + repr(stated)


def test_every_number_of_the_page_is_exported(fluid, tmp_path):
    plan = {"markers": ["tau", "Ab_42"], "cutoff": {"tau": 6}, "by": "male", "prevalence": 0.1}
    report = rd.report(fluid, label="status", positive="impaired", **plan)
    tables = [pd.read_csv(file) for file in report.export(tmp_path / "paper").glob("*.csv")]
    exported = np.concatenate([t.select_dtypes("number").to_numpy().ravel() for t in tables])
    text = page_of(report).get_text(" ").partition("Methods")[0].replace("< 0.001", "")
    shown = re.findall(r"-?\d+\.(?:\d+)|\b\d\d+\b(?!%)", text.replace("−", "-").replace("_42", ""))
    assert len(shown) > 120

    def is_exported(number):
        half_a_digit = 0.5000001 * 10.0 ** -len(number.partition(".")[2])
        return (abs(exported - float(number)) <= half_a_digit).any()

    assert [number for number in shown if not is_exported(number)] == []


def test_the_page_shows_each_markers_range_and_no_exact_value():
    y, x = np.arange(40) % 2, np.random.default_rng(0).lognormal(size=40).round(6)
    table = pd.DataFrame({"y": y, "x": x, "near": 1000 + x / 100, "flag": x > 1})
    report = rd.report(table, label="y")
    found = {name: marker["range"] for name, marker in report.to_dict()["markers"].items()}
    assert (x.min(), x.max()) == (0.09778, 4.452346)
    assert found == {"x": [0.0977, 4.46], "near": [1000, 1000.045], "flag": ["False", "True"]}
    text = page_of(report).get_text()
    assert "0.0977 to 4.46" in text
    assert [value for value in x if f"{value:g}"[:7] in text + report.to_csv("cutoffs")] == []


def test_the_methods_name_what_was_used_and_nothing_else(fluid):
    plan = {"label": "status", "positive": "impaired"}
    alone, two = (rd.report(fluid, **plan, markers=m).methods for m in (["tau"], ["tau", "Ab_42"]))
    assert all(words in alone for words in ["DeLong", "Beta(0.7, N)", "smaller class", "99.5%"])
    assert ("MOVER" in alone, "MOVER" in two, "logit" in two) == (False, True, False)
    grouped = rd.report(fluid.assign(p=fluid.index // 2), **plan, markers=["tau"], groups="p")
    assert "Obuchowski" in grouped.methods
    assert not re.search("DeLong|Wilson|smaller class", grouped.methods)


@pytest.mark.parametrize(
    "file", sorted(ROOT.glob("tests/released/*/kept.pickle")), ids=lambda f: f.parent.name
)
def test_a_stored_report_names_its_own_methods_and_not_todays(file):
    kept = [thing for thing, *_ in pickle.loads(file.read_bytes()) if isinstance(thing, rd.Report)]
    assert kept
    for report in kept:
        assert "logit scale" in report.methods
        assert "Beta" not in report.methods
        text = page_of(report).get_text()
        assert text.count("stored by an earlier version") == 1
        assert "widened" not in text
