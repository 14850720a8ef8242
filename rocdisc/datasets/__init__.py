"""The book's data sets. None needs a network, and each carries its credit."""

from rocdisc.datasets._loaders import (
    Dataset,
    load_breast_cancer,
    load_digits,
    load_glass,
    load_iris,
    load_vehicle,
    load_vowel,
    load_wine,
)
from rocdisc.datasets._simulated import make_outputs

__all__ = [
    "Dataset",
    "load_breast_cancer",
    "load_digits",
    "load_glass",
    "load_iris",
    "load_vehicle",
    "load_vowel",
    "load_wine",
    "make_outputs",
]
