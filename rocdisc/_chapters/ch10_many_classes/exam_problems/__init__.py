"""Chapter 10's problems for exams alone, each with its importance."""

from .area_from_decisions_alone import area_from_decisions_alone
from .margin_against_irrelevant_models import margin_against_irrelevant_models

PROBLEMS = {
    margin_against_irrelevant_models: "standard",
    area_from_decisions_alone: "minor",
}
