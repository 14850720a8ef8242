"""Each explorer's numbers, against a calculation that does not use the library."""

import numpy as np
import pytest
from scipy import stats

from rocdisc import datasets, explorers
from support import share_of_pairs_won

PHI = stats.norm.cdf


def test_threshold_on_densities():
    shown = explorers.threshold_on_densities().readouts(c=0.7, distance=1.25)
    assert shown["Sensitivity (TPF)"] == shown["Class 1, Classified as 1"] == f"{PHI(0.55):.3f}"
    assert shown["Specificity"] == shown["Class 0, Classified as 0"] == f"{PHI(0.7):.3f}"


def test_threshold_on_data_counts_at_the_printed_threshold_for_every_feature(cancer):
    explorer, malignant = explorers.threshold_on_data(), cancer.y == "malignant"
    controls = explorer._controls
    for feature, values in cancer.X.items():
        texts = controls.stops("c", controls.state_at({"feature": feature})).texts
        thresholds = [float(text.replace("−", "-")) for text in texts]
        assert thresholds[0] < values.min()
        assert thresholds[-1] > values.max()
        for c in thresholds[::16]:
            shown = explorer.readouts(feature=feature, c=c)
            assert int(shown["Malignant, Classified malignant"]) == (values[malignant] > c).sum()
            assert int(shown["Benign, Classified benign"]) == (values[~malignant] <= c).sum()


@pytest.mark.parametrize(
    ("mean", "sd", "verdict"),
    [
        (1, 1, "A dominates B"),
        (2, 1, "B dominates A"),
        (1.5, 1, "coincide"),
        (1, 2, f"cross at FPF {PHI(-2):.3f}"),  # at c = 2, both find the share beyond half an sd
    ],
)
def test_two_features(mean, sd, verdict):
    shown = explorers.two_features().readouts(mean=mean, sd=sd, t=0.5)
    assert shown["The curves"] == verdict
    assert shown["TPF of B at this FPF"] == f"{PHI(mean / sd):.3f}"


def test_only_strictly_increasing_maps_keep_the_area():
    explorer = explorers.transformed_axis()
    maps = explorer._controls.by_name["h"].options
    areas = [explorer.readouts(h=h)["Area under the curve of h(x)"] for h in maps]
    assert areas[:4] == ["0.938", "0.938", "0.938", "0.062"]
    assert max(map(float, areas[4:])) < 0.92


def test_curve_construction():
    shown = explorers.curve_construction().readouts(model="exponential, means 1 and 3", t=0.3)
    expected = [0.7, -np.log(0.3), 1 - 0.3 ** (1 / 3), 0.3 ** (1 / 3)]
    assert [float(text) for text in shown.values()] == pytest.approx(expected, abs=5e-4)


def test_all_the_tiles_make_up_the_area():
    shown = explorers.pair_grid().readouts(pairs=48)
    assert shown["Orange area so far"] == f"34/48 = {shown['Area under the curve']}"


def test_staircase_with_ties(cancer):
    texture = (cancer.X["mean_texture"] / 5).round()
    pair = texture[cancer.y == "malignant"].iloc[2:10], texture[cancer.y == "benign"].iloc[8:18]
    explorer = explorers.staircase()
    shown = explorer.readouts(rounding="to the nearest 5", seen=18)
    assert float(shown["Final area, ties counting ½"]) == share_of_pairs_won(*pair)
    assert float(shown["Final area, ties counting 0"]) == share_of_pairs_won(*pair, tie=0)
    assert shown["Point"] == "(10/10, 8/8)"
    assert explorer.readouts(rounding="to the nearest 5", seen=3)["Last move"].startswith("a tie")
    assert explorer.readouts(seen=18)["Last move"] == "1 right"


def test_sampling_variation_matches_the_null_variance():
    shown = explorers.sampling_variation().readouts(area=0.5, n=100, drawn=50)
    sd = np.sqrt(201 / (12 * 100 * 100))
    assert float(shown["Mean of the estimates"]) == pytest.approx(0.5, abs=3 * sd / 50**0.5)
    assert float(shown["Their standard deviation"]) == pytest.approx(sd, rel=0.3)


def test_binormal_shapes():
    shown = explorers.binormal_shapes().readouts(a=1, b=0.5)
    assert shown["AUC = Φ(a / √(1 + b²))"] == f"{PHI(1 / 1.25**0.5):.3f}"
    assert shown["Crosses the diagonal"] == f"at FPF {PHI(2):.3f}"


def test_prior_and_threshold():
    shown, c = explorers.prior_and_threshold().readouts(c=0.5, prior=0.2), 1 + np.log(4) / 2
    assert shown["Your rule, True error"] == f"{0.8 * PHI(-0.5) + 0.2 * PHI(-1.5):.4f}"
    assert shown["Bayes rule, Threshold"] == f"{c:.2f}"
    assert shown["Bayes rule, True error"] == f"{0.8 * PHI(-c) + 0.2 * PHI(c - 2):.4f}"


def test_gaussian_boundary():
    explorer = explorers.gaussian_boundary()
    assert explorer.readouts()["Bayes error"] == f"{PHI(-(5**0.5) / 2):.3f}"
    shapes = [explorer.readouts(across=0.6, up=up)["Separating surface"] for up in (0.6, 1, 2)]
    assert shapes == ["ellipse", "parabola", "hyperbola"]


def test_learning_routes():
    explorer = explorers.learning_routes()
    distance = np.sqrt([1.6, 1] @ np.linalg.solve([[1, -0.3], [-0.3, 1]], [1.6, 1]))
    shown = explorer.readouts(method="2: one nearest neighbour")
    assert float(shown["Bayes error"]) == pytest.approx(PHI(-distance / 2), abs=0.001)
    assert shown["Apparent error"] == "0.000"
    clusters = {"classes": "two clusters each", "n": 640}
    assert float(explorer.readouts(method="3: LDA", **clusters)["Excess error"]) > 0.2
    assert float(explorer.readouts(method="3: kernels", **clusters)["Excess error"]) < 0.02


def test_the_linear_rules_of_chapter_7():
    assert explorers.rotating_direction().readouts(angle=90)["AUC"] == f"{PHI(3**-0.5):.4f}"
    strict, touching = (explorers.linear_envelope().readouts(t=t) for t in (0.01, 0.184))
    assert (strict["Largest AUC, TPF"], strict["Best at this FPF, TPF"]) == ("0.2546", "0.4265")
    assert touching["Largest AUC, TPF"] == touching["Best at this FPF, TPF"]


def test_the_probit_line_keeps_its_slope_when_it_leaves_the_plot():
    figure = explorers.binormal_shapes().figure(a=3, b=2.5)
    (x0, y0), (x1, y1) = figure.axes[2].lines[1].get_xydata()
    assert (y1 - y0) / (x1 - x0) == pytest.approx(2.5, abs=0.01)


def test_the_coupling_explorers():
    consistent = explorers.coupling_triangle().readouts(r12=0.8, r13=0.8, r23=0.5)
    assert (consistent["Price, p₁"], consistent["Hastie–Tibshirani, D(p)"]) == ("0.667", "0.000")
    shown = explorers.irrelevant_classifier().readouts(r23=0.9)
    assert shown == {
        "Decision": "class 2",
        "Share of r₂₃ that misleads": "19.0%",
        "Share that misleads the corrected sum": "0.0%",
    }
    # With the weights 0.6, 0.6 and 0.8, a wrong class wins above 0.51/0.8 and below 0.224/0.8.
    mistaken = explorers.irrelevant_classifier().readouts(s23=0.8)
    share = float(mistaken["Share that misleads the corrected sum"].rstrip("%"))
    assert share == pytest.approx(100 * (1 - 0.51 / 0.8 + 0.224 / 0.8), abs=0.1)
    agreeing = explorers.coupled_regions().readouts(base="QDA", method="sum")
    assert agreeing["Test cases on which they differ"] == "0.0%"


def test_the_likelihood_ratio_explorers():
    explorer = explorers.most_powerful_test()
    assert list(explorer.readouts(alpha=0.2).values()) == ["1.500", "0.375", "0.200", "0.630"]
    assert explorer.readouts(alpha=0.2, coin=False)["TPF"] == "0.540"
    assert explorers.outcome_by_outcome().readouts(taken=2)["Rule"] == "not (Y1 xor Y2)"
    nested = explorers.dependence().readouts(tie0=1, tie1=1)
    area = np.trapezoid([0, 0.55, 0.8, 1], [0, 0.15, 0.35, 1])
    assert list(nested.values()) == [f"{area:.3f}", f"{area:.3f}", "no", "yes"]
    wide = explorers.overfitting_counts().readouts(n=30, rows=100)
    assert (wide["counted, Training AUC"], wide["counted, Test AUC"]) == ("1.00", "0.50")


@pytest.mark.parametrize(("midpoint", "weight"), [(5.5, 0), (5.5, 0.45), (3.5, 1.5), (8, 1.5)])
def test_logistic_curve(midpoint, weight):
    r = stats.logistic.cdf(weight * (np.arange(1, 11) - midpoint))
    likelihood = stats.bernoulli.pmf([0, 0, 0, 1, 1, 0, 1, 0, 1, 1], r).prod()
    shown = explorers.logistic_curve().readouts(midpoint=midpoint, weight=weight)
    assert shown["Likelihood"] == f"1/{1 / likelihood:.0f}"
    gain = float(shown["Gain over the flat curve"].removeprefix("× "))
    assert gain == pytest.approx(1024 * likelihood, rel=0.01)


@pytest.mark.parametrize("n", [5, 10, 25, 100, 400])
def test_repeated_studies_cover_as_often_as_simulated_ones(n):
    share = np.random.default_rng(n).binomial(n, 0.7, 200_000) / n
    covered = np.mean((share - 0.7) ** 2 * n <= 1.96**2 * share * (1 - share))
    shown = explorers.repeated_studies().readouts(n=n)
    assert int(shown["Reach it in the long run"][:-1]) == pytest.approx(100 * covered, abs=0.7)
    assert int(shown["Reach the truth, of these 40"]) == pytest.approx(40 * covered, abs=1)


@pytest.mark.parametrize("error", [0.025, 0.05])
def test_a_result_is_significant_just_when_its_interval_leaves_out_one_half(error):
    explorer = explorers.tails_of_luck()
    for area in np.arange(50, 66) / 100:
        shown = explorer.readouts(area=area, error=error)
        p = stats.chi2.sf(((area - 0.5) / error) ** 2, 1)
        assert shown["p-value"] == (f"{p:.3f}" if p >= 0.001 else "below 0.001")
        assert (shown["Significant"] == "yes") == (float(shown["Wald interval"].split()[0]) > 0.5)


def test_the_explorers_of_inference(cancer):
    shown = explorers.interval_coverage().readouts(area=0.95, n=20, method="wald")
    missed = int(shown["Wholly above the truth"]) + int(shown["Wholly below it"])
    assert (
        shown["Intervals that cover"]
        == f"{1 - missed / (400 - int(shown['Studies with no interval'])):.0%}"
    )
    fluid = datasets.load_alzheimers()
    clinic = explorers.cost_line().readouts(prevalence=0.1, cost=9)
    report = explorers.marker_report().readouts(marker="mean_radius", n=569)
    for shown, ill, x in (
        (clinic, fluid.y == "impaired", fluid.X["tau"]),
        (report, cancer.y == "malignant", cancer.X["mean_radius"]),
    ):
        index = {c: (x[ill] > c).mean() - (x[~ill] > c).mean() for c in x}
        threshold = float(shown["Positive when"].split(">")[1])
        assert np.array_equal(x > threshold, x > max(index, key=index.get))
