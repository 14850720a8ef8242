import numpy as np
import pytest
from scipy import stats
from scipy.special import logit

import rocdisc as rd
from support import reference

R_SETS = reference("r_discriminant")["sets"]
MODELS = [
    rd.GaussianBayes(),
    rd.GaussianBayes("separate"),
    rd.GaussianBayes("separate", shrinkage=0.3),
    rd.KernelBayes(),
]
FLAT_CLASS = [[0, 0], [1, 2], [2, 4], [4, 1], [5, 3], [6, 2]], list("aaabbb")


@pytest.mark.parametrize(
    ("r", "name"),
    [(r, name) for r in R_SETS for name in ("lda", "qda") if f"{name}_n_errors" in r],
    ids=lambda value: value["data"] if isinstance(value, dict) else value,
)
def test_posteriors_and_errors_match_mass(r, name):
    data = getattr(rd.datasets, f"load_{r['data']}")()
    model = rd.GaussianBayes("pooled" if name == "lda" else "separate").fit(data.X, data.y)
    columns = [model.classes_.tolist().index(label) for label in r["classes"]]
    expected = np.array(r[f"{name}_posterior_first10"])
    assert model.predict_proba(data.X[:10])[:, columns] == pytest.approx(expected, abs=1e-8)
    assert np.sum(model.predict(data.X) != data.y) == r[f"{name}_n_errors"]


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_units_do_not_matter(model):
    data = rd.datasets.load_vehicle()
    expected = model.fit(data.X, data.y).predict_proba(data.X)
    mixed = np.random.default_rng(0).permutation(np.logspace(-6, 6, 18))
    for units in (1e-6, 1e6, mixed):
        found = model.fit(data.X * units, data.y).predict_proba(data.X * units)
        assert found == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("unit", [1e-3, 1])
def test_four_points_by_hand(unit):
    model = rd.GaussianBayes().fit(unit * np.array([[0], [2], [4], [6]]), list("aabb"))
    assert model.predict_proba([[4 * unit]])[0, 1] == pytest.approx(0.880797, abs=1e-6)
    assert model.predict([[-1e30], [1e30]]).tolist() == ["a", "b"]


@pytest.mark.parametrize("kind", [rd.GaussianBayes, rd.KernelBayes])
@pytest.mark.parametrize("priors", [[0.9, 0.1], {"malignant": 0.1, "benign": 0.9}])
def test_priors_shift_the_log_odds(kind, priors, cancer):
    X = cancer.X.iloc[:, :3]
    plain, given = kind().fit(X, cancer.y), kind(priors=priors).fit(X, cancer.y)
    shift = given.decision_function(X) - plain.decision_function(X)
    assert shift == pytest.approx(np.log(1 / 9) - np.log(212 / 357))


def test_full_shrinkage_leaves_independent_features_and_odds_are_against_the_rest():
    data = rd.datasets.load_iris()
    groups = data.X.groupby(data.y)
    densities = stats.norm.pdf(data.X.values[60], groups.mean(), groups.var().mean() ** 0.5)
    expected = densities.prod(axis=1) / densities.prod(axis=1).sum()
    model = rd.GaussianBayes("separate", shrinkage=1).fit(data.X, data.y)
    assert model.decision_function(data.X[60:61])[0] == pytest.approx(logit(expected))


def test_kernel_posteriors_are_sums_of_bumps():
    x, y = np.array([0, 1, 3, 2, 5, 6, 9.0]), np.array([0, 0, 0, 1, 1, 1, 1])
    sums = [stats.norm.pdf(2.5, x[y == k], 0.4 * x[y == k].std(ddof=1)).sum() for k in (0, 1)]
    model = rd.KernelBayes(bandwidth=0.4).fit(x[:, None], y)
    assert model.predict_proba([[2.5]])[0] == pytest.approx(sums / np.sum(sums))
    assert model.predict([[-1e4], [1e4]]).tolist() == [1, 1]  # the wider bumps win far away


def test_a_flat_class_stops_qda_alone():
    with pytest.raises(ValueError, match=r"singular.*class 'a'.*shrinkage"):
        rd.GaussianBayes("separate").fit(*FLAT_CLASS)
    for model in (rd.GaussianBayes(), rd.GaussianBayes("separate", shrinkage=0.1)):
        assert model.fit(*FLAT_CLASS).score(*FLAT_CLASS) == 1


def test_the_glass_data_has_a_class_too_small_for_qda():
    glass = rd.datasets.load_glass()
    with pytest.raises(ValueError, match=r"Class '6' is too small.*9 row.*shrinkage"):
        rd.GaussianBayes("separate").fit(glass.X, glass.y)
    assert (
        rd.GaussianBayes("separate", shrinkage=0.1).fit(glass.X, glass.y).score(glass.X, glass.y)
        > 0.6
    )


@pytest.mark.parametrize("model", [*MODELS[:2], rd.KernelBayes(), rd.MaxAUCLinear()], ids=repr)
def test_a_constant_or_redundant_column_is_named(model, cancer):
    X = cancer.X[["mean_radius", "mean_texture", "mean_area"]]
    with pytest.raises(ValueError, match=r"Column 'batch' is constant.*Drop it"):
        model.fit(X.assign(batch=0.1), cancer.y)
    with pytest.raises(ValueError, match=r"'mean_radius', 'mean_area', 'total' are.*shrinkage"):
        model.fit(X.assign(total=X.mean_radius + X.mean_area), cancer.y)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (rd.GaussianBayes(priors=[0.5, 0.4]), r"\['a', 'b'\] sum to 0.9, not 1"),
        (rd.GaussianBayes(priors={"a": 0.5, "c": 0.5}), "must name the classes"),
        (rd.GaussianBayes(shrinkage=2), "shrinkage must lie in"),
        (rd.GaussianBayes("full"), "'pooled' or 'separate'"),
        (rd.KernelBayes(bandwidth=0), "bandwidth must be positive"),
    ],
)
def test_bad_options(model, message):
    with pytest.raises(ValueError, match=message):
        model.fit(*FLAT_CLASS)
