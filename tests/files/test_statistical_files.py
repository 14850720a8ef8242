"""SPSS and Stata: codes, their labels, numbers kept as text, and dates."""

import datetime

import numpy as np
import pandas as pd
import pyreadstat
import pytest

import rocdisc as rd

SIX = pd.DataFrame({"y": [0, 0, 0, 1, 1, 1], "x": [1, 2, 4, 3, 5, 6]})
SCALE = dict(zip(range(1, 7), "abcdef", strict=True))


@pytest.fixture(params=["sav", "dta"])
def saved(request, tmp_path):
    def save(table, labels, **options):
        write = getattr(pyreadstat, f"write_{request.param}")
        formats = {name: forms[request.param] for name, forms in options.items()}
        path = tmp_path / f"study.{request.param}"
        write(table, path, variable_value_labels=labels, variable_format=formats)
        return path

    return save


def marker(path, **options):
    return rd.report(path, **{"label": "y", "markers": ["x"]} | options).to_dict()["markers"]["x"]


@pytest.mark.parametrize("shared", ["", " ", "some"])
def test_codes_that_share_a_label_stay_apart(saved, shared):
    labels = {1: "none", 2: shared, 3: "half", 4: shared, 5: "all"}
    assert marker(saved(SIX.assign(x=[1, 2, 3, 4, 4, 5]), {"x": labels}))["auc"] == 1


@pytest.mark.parametrize(
    ("code", "labels"),
    [
        (999, {999: "not measured"}),
        (999, {999: "nie zmierzono"}),
        (-8, {-8: "weigert"}),
        (500, {500: "haemolysed"}),
        (9, SCALE | {9: "weiß nicht"}),
        (8, SCALE | {8: "ne sait pas", 9: "refus"}),
        (7, SCALE | {7: "Don't know"}),
        (9, {1: "never", 6: "always", 9: "no sabe"}),
    ],
)
def test_a_labelled_code_off_the_scale_is_asked_about(saved, code, labels):
    path = saved(pd.concat([SIX, pd.DataFrame({"y": 0, "x": [code] * 2})]), {"x": labels})
    with pytest.raises(ValueError, match=f"{code} .*{labels[code]}.*--missing.*--as-is"):
        marker(path)
    assert marker(path, missing=[f"x={code}"])["auc"] == 8 / 9
    assert marker(path, missing=[labels[code]])["auc"] == 8 / 9
    assert marker(path, as_is=["x"])["auc"] == (8 if code > 0 else 14) / 15
    with pytest.raises(ValueError, match=r"looks like a code|must hold numbers"):
        rd.auc([*SIX.y, 0, 0], rd.read_table(path).x)


@pytest.mark.parametrize(
    ("values", "labels"),
    [
        ([0, 2, 4, 3, 5, 10], {0: "no pain", 10: "worst"}),
        ([1, 2, 4, 3, 5, 9], {1: "never", 9: "always"}),
        ([1, 2, 4, 3, 5, 9], {k: f"level {k}" for k in range(1, 10)}),
        ([0, 1, 4, 2, 8, 8], {k: f"1:{k}" for k in (0, 1, 2, 4, 8)}),
        ([0, 5, 20, 10, 30, 40], {0: "non-smoker"}),
    ],
)
def test_the_ends_of_a_scale_are_no_codes(saved, values, labels):
    assert marker(saved(SIX.assign(x=values), {"x": labels}))["auc"] == 8 / 9


def test_a_class_or_a_cutoff_is_named_by_its_code_or_by_its_label(saved):
    path = saved(SIX, {"y": {0: "well", 1: "ill"}, "x": SCALE})
    for positive, cutoff in [("1", "x>=3"), ("ILL", "x>=c"), (1, "x>2")]:
        found = marker(path, positive=positive, cutoff=[cutoff])
        assert (found["auc"], found["fixed_cutoff"]["tp"], found["fixed_cutoff"]["fp"]) == (
            8 / 9,
            3,
            1,
        )
    assert marker(saved(SIX, {"y": {1: "ill"}}), positive="ill")["auc"] == 8 / 9


def test_an_unused_column_never_stops_the_file_and_text_may_hold_numbers(saved):
    table = SIX.assign(x=["1", " 2", "4,0", "3", "5", "6"], ward=[1, 2] * 3, seen=[0, 1e18] * 3)
    path = saved(table, {"ward": {1: "A", 2: "A"}}, seen={"sav": "DATE11", "dta": "%td"})
    found = rd.report(path, label="y").to_dict()["markers"]
    assert {name: each["auc"] for name, each in found.items()} == {"x": 8 / 9}
    assert rd.read_table(path).seen.isna().tolist() == [False, True] * 3


def test_dates_are_those_that_were_written(saved, tmp_path):
    day = datetime.date(2021, 3, 4)
    assert rd.read_table(saved(SIX.assign(seen=day), {})).seen[0].date() == day
    units = {unit: unit for unit in ("tc", "td", "tw", "tm", "tq", "th", "ty")}
    table = pd.DataFrame(dict.fromkeys(units, pd.to_datetime(["2021-08-20", "1931-02-03", None])))
    table.to_stata(tmp_path / "dates.dta", convert_dates=units, write_index=False)
    ours, theirs = (read(tmp_path / "dates.dta") for read in (rd.read_table, pd.read_stata))
    np.testing.assert_array_equal(ours.to_numpy("datetime64[s]"), theirs.to_numpy("datetime64[s]"))
