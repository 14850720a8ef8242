"""`curve.explore()`, against counting the rows at the rule that it prints."""

import numpy as np
import pandas as pd
import pytest

import rocdisc as rd

RNG = np.random.default_rng(0)
Y = np.arange(600) % 3 == 0
NORMAL = Y + RNG.normal(size=600)
SCORES = {
    "normal": NORMAL,
    "single precision": NORMAL.round(1).astype(np.float32),
    "skewed": np.exp(5 * NORMAL),
    "tiny": NORMAL * 1e-12,
    "infinite": np.where(abs(NORMAL) > 2, np.inf * NORMAL, NORMAL),
    "mostly zero": (NORMAL - 1).clip(0),
    "ratings": NORMAL.round().astype(int),
    "huge integers": (100 * NORMAL).astype(int) + 2**60,
    "constant": np.ones(600),
}


def every_stop(explorer):
    controls = explorer._controls
    return [explorer.readouts(c=c) for c in controls.stops("c", controls.start).values]


@pytest.mark.parametrize("direction", ["higher", "lower"])
@pytest.mark.parametrize("kind", SCORES)
def test_each_stop_counts_the_rows_that_its_rule_names(kind, direction):
    score = SCORES[kind]
    found = []
    for shown in every_stop(rd.roc(Y, score, direction=direction).explore()):
        rule = shown["Positive when"]
        names = {"score": score, "inf": np.inf, "always": Y | ~Y, "never": Y & ~Y}
        is_positive = eval(rule, names)
        assert int(shown["Positives, Classified positive"]) == (is_positive & Y).sum(), rule
        assert int(shown["Negatives, Classified negative"]) == (~is_positive & ~Y).sum(), rule
        found.append(is_positive.mean())
    assert found == sorted(found, reverse=direction == "higher")
    assert {found[0], found[-1]} == {0, 1}
    largest_tie = np.unique(score, return_counts=True)[1].max() / 600
    assert abs(np.diff(found)).max() < largest_tie + 0.1


def test_levels_are_named_and_weights_are_counted(tmp_path):
    grade = pd.Series(pd.Categorical([*"abc"] * 2, [*"abc"], ordered=True), name="$grade_")
    curve = rd.roc([0, 0, 0, 1, 1, 1], grade, sample_weight=[30, 10, 2, 3, 10, 25.5])
    shown = [
        (s["Positive when"], s["Positives, Classified positive"])
        for s in every_stop(curve.explore())
    ]
    assert shown == [
        ("always", "38.5"),
        ("$grade_ >= b", "35.5"),
        ("$grade_ >= c", "25.5"),
        ("never", "0"),
    ]
    assert b"$grade_" in curve.explore().save(tmp_path / "grade.svg").read_bytes()


def test_a_million_rows_make_a_small_file(tmp_path):
    y = np.arange(10**6) % 2
    for name, scores in [
        ("plain", y + RNG.normal(size=10**6)),
        ("wild", RNG.standard_cauchy(10**6)),
    ]:
        assert rd.roc(y, scores).explore().save(tmp_path / f"{name}.html").stat().st_size < 200_000


@pytest.mark.parametrize("direction", ["higher", "lower"])
@pytest.mark.parametrize("n", [10, 40])
def test_no_stop_gives_a_value_away(n, direction):
    values = np.sort(np.exp(3 * np.random.default_rng(n).normal(size=n)))
    explorer = rd.roc(np.arange(n) % 2, values, direction=direction).explore()
    rules = [shown["Positive when"] for shown in every_stop(explorer)]
    stops = [rule.split()[-1] for rule in rules if rule not in ("never", "always")]
    assert len(stops) > n / 2
    assert max(len(stop.replace(".", "").strip("0")) for stop in stops) <= 3
    secrets = np.concatenate([values, (values[1:] + values[:-1]) / 2])
    assert not np.isclose(np.array(stops, dtype=float)[:, None], secrets, rtol=1e-5, atol=0).any()
