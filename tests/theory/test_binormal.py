import statistics

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, stats

import rocdisc as rd
from support import labelled, reference

means, spreads = st.floats(-3, 3), st.floats(0.3, 3)
models = st.builds(rd.Binormal, mu0=means, sigma0=spreads, mu1=means, sigma1=spreads)


@given(models, st.floats(0, 1))
def test_property_5_is_property_2_for_normal_classes(m, t):
    general = rd.PopulationRoc(stats.norm(m.mu0, m.sigma0), stats.norm(m.mu1, m.sigma1))
    assert m(t) == pytest.approx(general(t), abs=1e-12)
    assert m.auc == pytest.approx(general.auc, abs=1e-9)
    assert (m.at(t).fpr, m.at(t).tpr) == pytest.approx((general.at(t).fpr, general.at(t).tpr))


@given(models)
def test_property_6_is_the_integral_of_property_5(model):
    area, _ = integrate.quad(lambda z: model(stats.norm.cdf(z)) * stats.norm.pdf(z), -8, 8)
    assert model.auc == pytest.approx(area, abs=1e-8)


def test_the_crossing_is_where_the_curves_change_order():
    first, second = rd.Binormal.from_ab(1, 0.5), rd.Binormal.from_ab(1.5, 1.2)
    for other, t in [(second, first.crossing(second)), (lambda t: t, first.crossing())]:
        assert first(t - 1e-6) > other(t - 1e-6)
        assert first(t + 1e-6) < other(t + 1e-6)
    assert rd.Binormal.from_ab(2, 1).crossing() is None
    assert first.crossing(rd.Binormal.from_ab(2, 0.5)) is None


def test_the_moment_fit_uses_means_and_sample_deviations():
    positives, negatives = [3, 5, 10], [1, 2, 4, 4]
    model = rd.Binormal.fit(*labelled(positives, negatives))
    assert (model.mu0, model.mu1) == (2.75, 6)
    assert model.sigma0 == pytest.approx(statistics.stdev(negatives))
    assert model.sigma1 == pytest.approx(statistics.stdev(positives))


@pytest.mark.parametrize("r", reference("r_breast_cancer")["markers"], ids=lambda r: r["marker"])
def test_the_probit_fit_agrees_with_proc(cancer, r):
    model = rd.Binormal.fit(cancer.y, cancer.X[r["marker"]], positive="malignant", method="probit")
    expected = [r[f"binormal_smooth_{part}"] for part in ("auc", "intercept", "slope")]
    assert [model.auc, model.a / model.b, -1 / model.b] == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("method", ["moments", "probit"])
def test_lower_direction_is_the_fit_of_the_negated_scores(cancer, method):
    x, options = cancer.X["mean_texture"], {"positive": "malignant", "method": method}
    higher = rd.Binormal.fit(cancer.y, x, **options)
    lower = rd.Binormal.fit(cancer.y, -x, direction="lower", **options)
    assert (lower.a, lower.b) == pytest.approx((higher.a, higher.b))


def test_lower_direction_keeps_thresholds_on_the_scores_scale():
    point = rd.Binormal(mu0=10, sigma0=1, mu1=6, sigma1=2, direction="lower").at(8)
    assert (point.fpr, point.tpr) == pytest.approx(stats.norm.cdf([-2, 1]))
    assert point.rule == "x < 8"


@pytest.mark.parametrize(
    ("positives", "negatives", "method", "message"),
    [
        ([4], [1, 2], "moments", "Class 1 has only one distinct score"),
        ([4, 5], [0.1] * 3, "moments", "Class 0 has only one distinct score"),
        ([4, np.inf], [1, 2], "moments", 'infinite score.*method="probit"'),
        ([4, 5, 6], [1, 2, 3], "probit", "too few points"),
        ([4, 5], [1, 2], "ml", "'moments' or 'probit'"),
    ],
)
def test_a_fit_that_cannot_be_made_says_why(positives, negatives, method, message):
    with pytest.raises(ValueError, match=message):
        rd.Binormal.fit(*labelled(positives, negatives), method=method)


@pytest.mark.parametrize(
    "bad", [{"sigma0": 0}, {"sigma1": -1}, {"mu0": np.nan}, {"mu1": np.inf}, {"mu1": [1, 2]}]
)
def test_bad_parameters_are_named(bad):
    with pytest.raises(ValueError, match=f"{next(iter(bad))} must be"):
        rd.Binormal(**{"mu0": 0, "sigma0": 1, "mu1": 1, "sigma1": 1} | bad)


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("scale", [np.exp, lambda x: x**3, lambda x: -np.exp(-x), np.tanh])
def test_the_default_finds_the_true_curve_and_thresholds_on_any_scale(scale, sign):
    truth, y = rd.Binormal(mu0=0, sigma0=1, mu1=2, sigma1=1.5), np.arange(8000) % 4 == 0
    x = np.random.default_rng(0).normal(2 * y, np.where(y, 1.5, 1))
    fit = rd.Binormal.fit(y, sign * scale(x), direction="higher" if sign > 0 else "lower")
    assert (fit.auc, fit(0.1)) == pytest.approx((truth.auc, truth(0.1)), abs=0.02)
    point, true = fit.at(sign * scale(1.0)), truth.at(1)
    assert (point.fpr, point.tpr) == pytest.approx((true.fpr, true.tpr), abs=0.025)
    assert sign * fit.threshold(0.2) == pytest.approx(scale(truth.threshold(0.2)), rel=0.12)


def test_normal_scores_get_their_moments():
    rng = np.random.default_rng(0)
    for n in [10, 40, 400] * 30:
        y = np.arange(2 * n) % 2
        x = rng.normal(50 + 10 * y, 10)
        assert rd.Binormal.fit(y, x).mu1 == pytest.approx(x[y == 1].mean())


def test_the_default_fit_of_ratings_ignores_their_numbering():
    y, counts = np.repeat([0, 1], 100), [50, 34, 14, 2, 16, 15, 19, 50]
    for numbers in ([1, 2, 3, 4], [1, 8, 9, 10]):
        fit = rd.Binormal.fit(y, np.repeat(numbers * 2, counts))
        assert (fit.a, fit.b) == pytest.approx((1, 0.5), abs=0.02)


def test_no_fit_of_the_spam_misses_the_sample_in_silence():
    mail = rd.datasets.load_spam()
    y, dollars = mail.y == "spam", mail.X["charDollar"]
    for scores, method in [(dollars, None), (dollars, "probit"), (dollars.round(2), "ordinal")]:
        with pytest.raises(ValueError, match=r"against 0\.77\d in the sample, in which 3\d% of"):
            rd.Binormal.fit(y, scores, method=method)
    with pytest.warns(UserWarning, match=r"0\.612, against 0\.804"):
        rd.Binormal.fit(y, mail.X["capitalLong"], method="moments")
    assert rd.Binormal.fit(y, mail.X["capitalLong"]).auc == pytest.approx(0.804, abs=0.01)


def test_every_measurement_of_the_tumours_has_a_fit_that_agrees(cancer):
    y = cancer.y == "malignant"
    for _, x in cancer.X.items():
        assert rd.Binormal.fit(y, x).auc == pytest.approx(rd.auc(y, x), abs=0.021)


def test_a_curve_of_another_shape_is_refused_although_its_area_agrees():
    rng, y = np.random.default_rng(0), np.arange(4000) % 2
    x = rng.normal(rng.choice([0, 20], 4000) + 5 * y)  # two clinics, each with its own zero
    with pytest.raises(ValueError, match="misses the sample's sensitivity"):
        rd.Binormal.fit(y, x, method="probit")
