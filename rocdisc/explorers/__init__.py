"""The book's explorers. Call one as the last line of a notebook cell to show it."""

from rocdisc.explorers._bayes import gaussian_boundary, prior_and_threshold
from rocdisc.explorers._binormal import binormal_shapes
from rocdisc.explorers._combiner import overfitting_counts
from rocdisc.explorers._coupling import coupled_regions, coupling_triangle, irrelevant_classifier
from rocdisc.explorers._estimation import sampling_variation, staircase
from rocdisc.explorers._learning import learning_routes
from rocdisc.explorers._likelihood_ratio import dependence, most_powerful_test, outcome_by_outcome
from rocdisc.explorers._linear import linear_envelope, rotating_direction
from rocdisc.explorers._properties import curve_construction, pair_grid, transformed_axis
from rocdisc.explorers._thresholds import threshold_on_data, threshold_on_densities, two_features
from rocdisc.explorers._uncertainty import cost_line, interval_coverage, marker_report

__all__ = [
    "binormal_shapes",
    "cost_line",
    "coupled_regions",
    "coupling_triangle",
    "curve_construction",
    "dependence",
    "gaussian_boundary",
    "interval_coverage",
    "irrelevant_classifier",
    "learning_routes",
    "linear_envelope",
    "marker_report",
    "most_powerful_test",
    "outcome_by_outcome",
    "overfitting_counts",
    "pair_grid",
    "prior_and_threshold",
    "rotating_direction",
    "sampling_variation",
    "staircase",
    "threshold_on_data",
    "threshold_on_densities",
    "transformed_axis",
    "two_features",
]
