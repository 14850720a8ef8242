"""The numbers that chapter 2 works by hand, against scikit-learn and scipy."""

import numpy as np
import pytest
from scipy import optimize, special, stats
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

import rocdisc as rd

TEN = np.arange(1, 11).reshape(10, 1), np.array([0, 0, 0, 1, 1, 0, 1, 0, 1, 1])
SIX = np.array([[1, 1], [3, 2], [2, 3], [4, 4], [7, 6], [7, 5]]), np.repeat([0, 1], 3)


def weights_of(X, y):
    """The least-squares solver divides the pooled sums by N, where the chapter has N - 2."""
    fit = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y)
    return fit.coef_[0] * (len(y) - 2) / len(y)


def test_the_weights_of_the_ten_patients_the_six_and_the_two_markers():
    data = rd.datasets.load_alzheimers()
    assert weights_of(*TEN) == pytest.approx([0.4])
    assert weights_of(*SIX) == pytest.approx([1, 2])
    real = weights_of(data.X[["tau", "Ab_42"]].to_numpy(), data.y == "impaired")
    assert real == pytest.approx([2.1, -0.6], abs=0.05)


def test_the_picture_of_the_posterior_marks_the_patient_at_8():
    line, curve = rd.figures.posterior_of_ten_patients(TEN[0][:, 0], TEN[1]).axes
    assert line.lines[-1].get_xydata().tolist() == [[8, 1]]
    assert curve.lines[-1].get_xydata().tolist() == [[8, round(np.e / (1 + np.e), 2)]]


def test_one_neighbour_makes_no_mistakes_in_its_picture():
    data = rd.datasets.load_alzheimers()
    rows = data.X[["tau", "Ab_42"]].to_numpy()
    wrong = np.sum(LinearDiscriminantAnalysis().fit(rows, data.y).predict(rows) != data.y)
    titles = [ax.get_title() for ax in rd.figures.line_and_one_neighbour().axes]
    assert titles == [f"LDA: {wrong} mistakes", "One neighbour: 0 mistakes"]


def test_an_extreme_patient_moves_the_midpoint_of_lda_but_not_of_logistic_regression():
    X, y = np.where(TEN[0] == 10, 30, TEN[0]), TEN[1]
    assert rd.GaussianBayes().fit(X, y).decision_function([[7.5]]) == pytest.approx([0], abs=1e-9)

    def misfit(curve):
        return -stats.bernoulli.logpmf(y, special.expit(curve[1] * (X[:, 0] - curve[0]))).sum()

    midpoint, _ = optimize.minimize(misfit, [5, 0.3]).x
    assert midpoint == pytest.approx(5.7, abs=0.05)
