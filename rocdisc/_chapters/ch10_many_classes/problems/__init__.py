"""Chapter 10's problems, a file for each, in the order of its sheet."""

from .discounting_irrelevant_models import discounting_irrelevant_models
from .multiclass_area_of_six_cases import multiclass_area_of_six_cases
from .one_broken_correcting_classifier import one_broken_correcting_classifier
from .two_methods_on_the_same_folds import two_methods_on_the_same_folds

PROBLEMS = {
    multiclass_area_of_six_cases: "minor",
    two_methods_on_the_same_folds: "essential",
    discounting_irrelevant_models: "essential",
    one_broken_correcting_classifier: "standard",
}
