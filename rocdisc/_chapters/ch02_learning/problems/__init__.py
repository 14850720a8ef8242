"""Chapter 2's problems, a file for each, in the order of its sheet."""

from .guarantee_for_a_shortlist import guarantee_for_a_shortlist
from .lda_after_fixed_recruitment import lda_after_fixed_recruitment
from .logistic_curve_against_the_truth import logistic_curve_against_the_truth
from .neighbours_left_out import neighbours_left_out

PROBLEMS = [
    neighbours_left_out,
    lda_after_fixed_recruitment,
    guarantee_for_a_shortlist,
    logistic_curve_against_the_truth,
]
