"""Cutoffs as papers state them, against counts made by hand."""

import numpy as np
import pandas as pd
import pytest

import rocdisc as rd
from rocdisc._cli import main

TABLE = pd.DataFrame(
    {
        "y": [0, 0, 0, 0, 1, 1, 1, 1],
        "wfns": [1, 2, 3, 4, 3, 4, 4, 5],
        "A": [0, 0, 0, 1, 0, 1, 1, 1],
        "flag": np.array([0, 0, 0, 1, 0, 1, 1, 1], dtype=bool),
        "ratio": np.float32([0.1, 0.2, 0.3, 0.7, 0.3, 0.7, 0.7, 0.9]),
        "age": ["<50", "<50", "50-70", ">70", "50-70", ">70", ">70", ">70"],
    }
)


def at(name, cutoff, **options):
    order = {"age": ["<50", "50-70", ">70"]} if name == "age" else ()
    result = rd.report(TABLE, label="y", markers=[name], order=order, cutoff=cutoff, **options)
    point = result.to_dict()["markers"][name]["fixed_cutoff"]
    return point["rule"], point["tp"], point["fp"]


@pytest.mark.parametrize(
    ("name", "cutoff", "expected"),
    [
        *(("wfns", f"wfns{s}4", ("wfns >= 4", 3, 1)) for s in (">=", " >= ", "≥", "⩾", "=>")),
        ("wfns", {"wfns": ">=4"}, ("wfns >= 4", 3, 1)),
        *(("wfns", given, ("wfns > 4", 1, 0)) for given in ("wfns>4", "wfns=4", {"wfns": 4})),
        ("A", "A>=1", ("A >= 1", 3, 1)),
        ("flag", "flag>=1", ("flag is True", 3, 1)),
        ("ratio", "ratio>=0.7", ("ratio >= 0.7", 3, 1)),
        ("ratio", "ratio>0.3", ("ratio > 0.3", 3, 1)),
        ("age", "age>=50-70", ("age >= 50-70", 4, 2)),
        ("age", "age=<50", ("age >= 50-70", 4, 2)),
        ("age", "age>=>70", ("age >= >70", 3, 1)),
    ],
)
def test_a_sign_says_on_which_side_the_cutoff_itself_falls(name, cutoff, expected):
    assert at(name, cutoff) == expected


def test_lower_values_take_the_other_signs():
    assert at("wfns", "wfns≤3", lower=["wfns"]) == ("wfns <= 3", 1, 3)
    assert at("wfns", "wfns<3", lower=["wfns"]) == ("wfns < 3", 0, 2)
    assert at("age", "age<=50-70", lower=["age"]) == ("age <= 50-70", 1, 3)


@pytest.mark.parametrize(
    ("name", "cutoff", "lower", "message"),
    [
        ("A", "A=1", [], 'no case positive.*write "A>=1"'),
        ("A", "A=0", ["A"], 'no case positive.*write "A<=0"'),
        ("A", "A>=0", [], 'every case positive.*write "A>0"'),
        ("wfns", "wfns=400", [], "runs from 1 to 5. Check its unit"),
        ("flag", "flag=True", [], "flag>=True"),
        ("wfns", "wfns<=3", [], "runs against.*name it with --lower"),
        ("wfns", "wfns>3", ["wfns"], "runs against.*take it out of --lower"),
        ("age", "age<=50-70", [], "runs against"),
    ],
)
def test_a_cutoff_that_divides_nothing_or_points_the_wrong_way_is_refused(
    name, cutoff, lower, message
):
    with pytest.raises(ValueError, match=message):
        at(name, cutoff, lower=lower)


def test_the_command_prints_the_rule_as_it_was_stated(tmp_path, capsys):
    TABLE.to_csv(tmp_path / "a.csv", index=False)
    options = ["--markers", "wfns", "--cutoff", "wfns>=4", "--out", str(tmp_path / "a.html")]
    main(["report", str(tmp_path / "a.csv"), "--label", "y", *options])
    assert "wfns >= 4: sensitivity 0.750" in capsys.readouterr().out
