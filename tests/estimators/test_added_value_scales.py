"""The test of added value keeps its level on any scale, and with few rows."""

import numpy as np
import pytest
from scipy.special import expit

import rocdisc as rd


@pytest.fixture
def no_areas(monkeypatch):
    monkeypatch.setattr("rocdisc._estimators.added_value._held_out_area", lambda *_: np.nan)


def study(seed, n=1000, effect=0.0):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(3, n))
    log_odds = -2.5 + 1.3 * x[0] + 0.7 * x[1]
    return rng.random(n) < expit(log_odds + effect * x[2]), log_odds, x


def rejected(columns, **options):
    studies = (study(seed, **options) for seed in range(120))
    return np.mean([rd.added_value(y, *columns(e, x)).pvalue < 0.05 for y, e, x in studies])


@pytest.mark.usefixtures("no_areas")
@pytest.mark.parametrize(
    "columns",
    [
        lambda e, x: (expit(e), x[0]),
        lambda e, x: ((100 * expit(e)).round(), x[0]),
        lambda e, x: (e**3, x[0]),
        lambda e, x: (np.exp(e), e + 0.3 * x[2]),
        lambda e, x: (np.exp(e), e),
        lambda e, x: (x[:2].T, expit(e)),
    ],
    ids=["risk", "per cent", "cube", "noisy logarithm", "logarithm", "risk as the marker"],
)
def test_a_marker_gets_no_credit_for_mending_the_bases_scale(columns):
    assert rejected(columns) < 0.1


@pytest.mark.usefixtures("no_areas")
def test_a_real_marker_is_found_as_often_on_awkward_scales():
    best = rejected(lambda e, x: (e, x[2]), effect=0.3)
    assert rejected(lambda e, x: (expit(e), np.exp(2 * x[2])), effect=0.3) > best - 0.05 > 0.65


def test_the_gain_in_area_does_not_come_from_the_scale_either():
    y, log_odds, x = study(0, n=3000)
    result = rd.added_value(y, np.exp(2 * x[:2].T), log_odds + x[2] / 2)
    assert result.auc_base == pytest.approx(rd.auc(y, log_odds), abs=0.01)
    assert abs(result.auc_gain) < 0.003
    assert "allowed to bend" in repr(result)


@pytest.mark.usefixtures("no_areas")
def test_many_markers_on_few_rows_keep_the_level(monkeypatch):
    monkeypatch.setattr("rocdisc._estimators.added_value._N_SIMULATED", 20)
    rng, y = np.random.default_rng(0), np.arange(60) % 2
    results = [rd.added_value(y, rng.normal(y / 2), rng.normal(size=(60, 12))) for _ in range(150)]
    uncorrected = np.mean([each.statistic > 21.03 for each in results])  # chi-squared on 12 df
    assert np.mean([each.pvalue < 0.05 for each in results]) < 0.07 < uncorrected
