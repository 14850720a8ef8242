"""Who the patients are: their IDs, their repeated rows, and what a report may say of them."""

import base64
import io
import json
import re

import numpy as np
import pandas as pd
import pytest

import rocdisc as rd
from rocdisc._files.reading import read_frame
from rocdisc._report.study import Plan, choose

RNG = np.random.default_rng(0)
SURNAMES = [
    f"{a}{b}ski" for a in ("Ko", "No", "Wi", "Za", "Le", "Da", "Ma", "Pa") for b in "bcdlmnrw"
]


def report(table, **options):
    file = io.BytesIO(table.to_csv(index=False).encode())
    return rd.report(file, **{"label": "y"} | options)


def study(sizes, ids, class_varies=False):
    patient = np.repeat(np.arange(len(sizes)), sizes)
    y = (
        RNG.integers(2, size=len(patient))
        if class_varies
        else RNG.integers(2, size=len(sizes))[patient]
    )
    return pd.DataFrame(
        {"who": np.asarray(ids)[patient], "y": y, "x": (y + RNG.normal(size=len(y))).round(2)}
    )


@pytest.mark.parametrize("n_patients", [40, 150])  # the careful way, and the quick one
@pytest.mark.parametrize("name", ["who", "patient_id"])
@pytest.mark.parametrize(
    "spell",
    [
        lambda k: str(10**17 + k),
        lambda k: str(10**24 + k),
        lambda k: f"{1 + k // 20}.{1 + k % 20}",
        lambda k: "0" * (k % 2) + str(1 + k // 2),
    ],
)
def test_ids_are_compared_as_typed(spell, name, n_patients):
    table = study([2] * n_patients, list(map(spell, range(n_patients)))).rename(
        columns={"who": name}
    )
    assert report(table, groups=name).to_dict()["n_groups"] == n_patients
    if name == "patient_id":
        found = rd.read_table(io.BytesIO(table.to_csv(index=False).encode()))
        assert found[name].nunique() == n_patients


@pytest.mark.parametrize("n_rows", [40, 400])
def test_strata_are_compared_as_typed_and_listed_in_the_order_of_their_numbers(n_rows):
    table = study([n_rows // 4] * 4, ["10", "01", "1", "2"], class_varies=True)
    assert report(table, by="who").table("strata").stratum.tolist() == ["01", "1", "2", "10"]


def test_ids_that_a_spreadsheet_shortened_are_refused():
    with pytest.raises(ValueError, match="lost their last digits"):
        report(study([2] * 9, [f"1.2345{k // 3}E+17" for k in range(9)]), groups="who")


IDS = {
    "counted": np.arange(1, 61),
    "from 1001": np.arange(1001, 1061),
    "prefixed": [f"P{k:03}" for k in range(1, 61)],
    "national": RNG.integers(10**10, 10**11, 60),
    "short": RNG.choice(9000, 60, replace=False) + 1000,
    "surnames": RNG.permutation(SURNAMES)[:60],
}


@pytest.mark.parametrize("ids", IDS)
@pytest.mark.parametrize("sizes", [[2] * 60, [5] * 60, [1, 2, 3] * 20], ids=["2", "5", "1-3"])
@pytest.mark.parametrize("is_shuffled", [False, True])
def test_a_repeated_patient_is_known_by_the_shape_of_the_column(ids, sizes, is_shuffled):
    table = study(sizes, IDS[ids], class_varies=not is_shuffled).rename(columns={"who": "Pacjent"})
    table = table.sample(frac=1, random_state=0) if is_shuffled else table
    for markers in (None, ["x"]):
        with pytest.raises(ValueError, match=r"'Pacjent' has 60 different.*--groups.*--as-is"):
            report(table, markers=markers)


@pytest.mark.parametrize("sizes", [[3] * 4, [10] * 10, [3, 11, 7] * 10])
@pytest.mark.parametrize("ids", ["counted", "prefixed"])
def test_long_blocks_of_one_class_are_patients_too(sizes, ids):
    table = study(sizes, IDS[ids][: len(sizes)])
    with pytest.raises(ValueError, match="like patients with several rows"):
        report(table.assign(y=np.repeat(np.arange(len(sizes)) % 2, sizes)))


@pytest.mark.parametrize("name", ["study_id", "Clinic ID", "Patienten-Nr.", "USUBJID", "subject"])
def test_one_repeat_is_enough_in_a_column_named_like_an_id_and_either_answer_settles_it(name):
    table = study([2, *[1] * 29], IDS["short"][:30]).rename(columns={"who": name})
    with pytest.raises(ValueError, match="30 different values in 31 rows"):
        report(table)
    assert report(table, groups=name).to_dict()["n_groups"] == 30
    found = report(table, as_is=[name]).to_dict()
    assert (list(found["markers"]), found["design"]) == (["x"], None)


@pytest.mark.parametrize("n", [25, 80, 300, 2000])
@pytest.mark.parametrize("sorted_by", [[], ["y"], ["age"], ["y", "mmse"], ["seen"], ["site_id"]])
def test_a_clean_clinical_table_is_never_stopped_and_keeps_its_markers(n, sorted_by):
    rng = np.random.default_rng(n)
    y = rng.integers(2, size=n)
    markers = {
        "age": rng.normal(60 + 5 * y, 10).round(),
        "mmse": rng.binomial(30, 0.9 - 0.3 * y),
        "SpO2": 99 - rng.poisson(2, n),
        "platelets": rng.normal(250, 50, n).round() * 1000,
        "viral load": rng.lognormal(12, 2, n).round(),
        "pack-years": rng.integers(2, size=n) * rng.integers(1, 60, n),
        "T": rng.integers(1, 5, n),
        "N": rng.integers(4, size=n),
    }
    others = {
        "seen": [f"2026-{1 + k // 28:02}-{1 + k % 28:02}" for k in rng.integers(90, size=n)],
        "site_id": rng.integers(12, size=n),
        "surname": rng.choice(SURNAMES, n),
    }
    table = pd.DataFrame({"y": y} | markers | others).sort_values(sorted_by)
    assert list(choose(read_frame(table), Plan(label="y")).markers) == list(markers)


@pytest.mark.parametrize(
    "ids",
    [
        RNG.integers(10**10, 10**11, 40),
        RNG.integers(10**5, 10**6, 40),
        [f"{k:011}" for k in RNG.integers(10**8, 10**11, 40)],
        [f"485 777 {k}" for k in RNG.integers(100, 999, 40) // 50 * 50 + np.arange(40)],
        RNG.permutation(40) + 500,
        np.arange(40) ** 2 + 1000,
        [f"{k * 2371 % 9973:05}" for k in range(40)],
        np.delete(np.arange(45), [3, 9, 20, 21, 30]),
    ],
)
def test_a_number_that_names_a_patient_is_a_marker_only_by_name(ids):
    table = study([1] * 40, ids)
    assert list(report(table).to_dict()["markers"]) == ["x"]
    assert list(report(table, markers=["who"]).to_dict()["markers"]) == ["who"]


def test_a_dataframes_categories_and_objects_are_asked_about_too():
    table = study([2] * 20, SURNAMES[:20]).astype({"who": "category", "x": object})
    with pytest.raises(ValueError, match="'who' has 20 different values"):
        rd.report(table, label="y")
    table.loc[:1, "x"] = [-999, None]
    with pytest.raises(ValueError, match="has -999 in 1 row"):
        rd.report(table, label="y", groups="who")
    found = rd.report(table, label="y", groups="who", missing=[-999]).to_dict()
    assert found["markers"]["x"]["n_dropped"] == 2


def everything_in(result, folder):
    page = result.to_html()
    packed = re.findall(r"data:(?:text/\w+|image/svg\+xml);base64,([^\"]+)", page)
    files = [
        path.read_text("utf-8") for path in result.export(folder).iterdir() if path.suffix != ".png"
    ]
    unpacked = [base64.b64decode(each).decode() for each in packed]
    return " ".join([page, json.dumps(result.to_dict()), repr(result), *unpacked, *files])


def test_nothing_that_is_saved_quotes_a_patients_cell(tmp_path):
    table = study([1] * 30, SURNAMES[:30]).astype({"y": str})
    secrets = {
        "notes": ("", "HIV+ since 2019"),
        "born": ("", "1961-07-23"),
        "viral load": ("12", "<41.37"),
        "crp": ("12", "refused by Mrs Quill"),
        "dose": ("12", '"7,319"'.strip('"')),
        "share": ("12", "83.17%"),
        "mixed": ("1.5", "64,21"),
        "hiv": ("negative", "REACTIVE"),
    }
    for name, (usual, secret) in secrets.items():
        table[name] = [usual] * 4 + [secret] + [usual] * 25
    table.loc[:1, "hiv"] = "Reactive"
    table.loc[9, "y"] = "ask Dr Okafor"
    table["pesel"] = 61072312345 + 100_003 * np.arange(30)
    sides = {"positive": "1", "negative": "0"}
    for censored in ("raise", "limit"):
        result = report(table, **sides, censored=censored)
        saved = everything_in(result, tmp_path / censored)
        private = [secret for _, secret in secrets.values()] + [*SURNAMES[:30], "Okafor", "61072"]
        assert [
            text for text in private if text in saved or text.replace("<", "&lt;") in saved
        ] == []
        assert "row 6, column 'crp' has text" in result.to_dict()["left_out"]["crp"]
    with pytest.raises(ValueError, match="'refused by Mrs Quill' in row 6"):
        report(table, **sides, markers=["crp"])


def once_for_each(table, *names):
    return table.assign(**{name: table[name].mask(table.who.duplicated()) for name in names})


@pytest.mark.parametrize("sizes", [[2] * 20, [1, 1, 2] * 9, [1, 4, 2] * 9])
def test_a_class_written_once_for_each_patient_is_asked_about_and_can_be_filled(sizes):
    table = study(sizes, IDS["prefixed"][: len(sizes)])
    whole = report(table, groups="who").table()
    for blanked in (["y"], ["y", "who"]):
        with pytest.raises(ValueError, match=r"top of a block.*--fill.*--as-is"):
            report(once_for_each(table, *blanked))
        filled = report(once_for_each(table, *blanked), fill=blanked, groups="who")
        pd.testing.assert_frame_equal(filled.table(), whole)
    dropped = report(once_for_each(table, "y"), as_is=["y"]).to_dict()
    assert dropped["n_unlabelled"] == sum(sizes) - len(sizes)
    with pytest.raises(ValueError, match=r"first of several rows.*--fill"):
        report(once_for_each(table, "who").rename(columns={"who": "ID"}))


def test_some_patients_with_no_diagnosis_are_just_dropped():
    table = study([1] * 60, IDS["prefixed"])
    for lacking in (np.arange(60) % 4 == 3, np.arange(60) >= 20):
        found = report(table.assign(y=table.y.mask(lacking))).to_dict()
        assert found["n_unlabelled"] == lacking.sum()


def test_redcap_has_the_outcome_and_the_result_on_different_rows():
    lines = ["record_id,redcap_repeat_instrument,redcap_repeat_instance,y,crp"]
    for k, (y, crp) in enumerate(zip([0, 0, 0, 1, "", 1, 1], [1, 2, 4, 3, 0.5, 5, 6], strict=True)):
        lines += [f"{k + 1},,,{y},", f"{k + 1},labs,1,,{crp}"]
    table = pd.read_csv(io.StringIO("\n".join(lines)))
    for markers in (None, ["crp"]):
        with pytest.raises(
            ValueError, match=r"same row as a value of 'crp'.*--fill.*'record_id' with --groups"
        ):
            report(table, markers=markers)
    # The fifth record has no outcome, and must not take that of the fourth.
    found = report(table, markers=["crp"], fill=["y"], groups="record_id").to_dict()
    assert found["markers"]["crp"]["auc"] == 8 / 9
