"""ROC curves and discriminant analysis.

>>> import rocdisc as rd
>>> rd.auc([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
0.75

Importing the package loads numpy alone. The rest loads on first use.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from rocdisc._maths.empirical import RocCurve, auc, roc
from rocdisc._maths.hull import RocHull
from rocdisc._maths.operating_point import ConfusionTable, OperatingPoint

if _TYPE_CHECKING:
    from rocdisc import datasets, explorers, widgets
    from rocdisc._estimators.combiner import LikelihoodRatioCombiner
    from rocdisc._estimators.coupling_study import compare_couplings
    from rocdisc._estimators.linear import MaxAUCLinear, MinimumErrorRule
    from rocdisc._estimators.pairwise import PairwiseClassifier, PairwiseEstimates
    from rocdisc._estimators.plug_in import GaussianBayes, KernelBayes
    from rocdisc._exercises.checking import check_exercise
    from rocdisc._exercises.task import Verdict
    from rocdisc._files.table import read_table
    from rocdisc._maths.bayes import Population, SeparatingSurface, TrueError
    from rocdisc._maths.binormal import Binormal
    from rocdisc._maths.boolean_rule import BooleanRule
    from rocdisc._maths.classifier_hull import ClassifierHull, classifier_hull
    from rocdisc._maths.comparison import AucComparison, compare, compare_independent
    from rocdisc._maths.coupling import couple
    from rocdisc._maths.cutoffs import Cutoff, CutoffUncertainty
    from rocdisc._maths.ensemble import Ensemble, LikelihoodRatioRoc, lr_roc
    from rocdisc._maths.hand_till import multiclass_auc
    from rocdisc._maths.intervals import ConfidenceBand, ConfidenceInterval
    from rocdisc._maths.kullback_leibler import CouplingPath, coupling_path
    from rocdisc._maths.linear import LinearRule, NormalClasses, NormalLinearRule, best_linear_rule
    from rocdisc._maths.neyman_pearson import NeymanPearsonTest, neyman_pearson
    from rocdisc._maths.population import PopulationRoc
    from rocdisc._maths.study_size import StudySize, auc_power, auc_sample_size
    from rocdisc._report.form import report_form
    from rocdisc._report.report import Report, report

__version__ = "0.1.0"

__all__ = [
    "AucComparison",
    "Binormal",
    "BooleanRule",
    "ClassifierHull",
    "ConfidenceBand",
    "ConfidenceInterval",
    "ConfusionTable",
    "CouplingPath",
    "Cutoff",
    "CutoffUncertainty",
    "Ensemble",
    "GaussianBayes",
    "KernelBayes",
    "LikelihoodRatioCombiner",
    "LikelihoodRatioRoc",
    "LinearRule",
    "MaxAUCLinear",
    "MinimumErrorRule",
    "NeymanPearsonTest",
    "NormalClasses",
    "NormalLinearRule",
    "OperatingPoint",
    "PairwiseClassifier",
    "PairwiseEstimates",
    "Population",
    "PopulationRoc",
    "Report",
    "RocCurve",
    "RocHull",
    "SeparatingSurface",
    "StudySize",
    "TrueError",
    "Verdict",
    "auc",
    "auc_power",
    "auc_sample_size",
    "best_linear_rule",
    "check_exercise",
    "classifier_hull",
    "compare",
    "compare_couplings",
    "compare_independent",
    "couple",
    "coupling_path",
    "datasets",
    "explorers",
    "lr_roc",
    "multiclass_auc",
    "neyman_pearson",
    "read_table",
    "report",
    "report_form",
    "roc",
    "widgets",
]

_LAZY_PACKAGES = {"datasets", "explorers", "widgets"}
_LAZY_NAMES = {
    "LikelihoodRatioCombiner": "_estimators.combiner",
    "compare_couplings": "_estimators.coupling_study",
    "MaxAUCLinear": "_estimators.linear",
    "MinimumErrorRule": "_estimators.linear",
    "PairwiseClassifier": "_estimators.pairwise",
    "PairwiseEstimates": "_estimators.pairwise",
    "GaussianBayes": "_estimators.plug_in",
    "KernelBayes": "_estimators.plug_in",
    "check_exercise": "_exercises.checking",
    "Verdict": "_exercises.task",
    "read_table": "_files.table",
    "Population": "_maths.bayes",
    "SeparatingSurface": "_maths.bayes",
    "TrueError": "_maths.bayes",
    "Binormal": "_maths.binormal",
    "BooleanRule": "_maths.boolean_rule",
    "ClassifierHull": "_maths.classifier_hull",
    "classifier_hull": "_maths.classifier_hull",
    "AucComparison": "_maths.comparison",
    "compare": "_maths.comparison",
    "compare_independent": "_maths.comparison",
    "couple": "_maths.coupling",
    "Cutoff": "_maths.cutoffs",
    "CutoffUncertainty": "_maths.cutoffs",
    "Ensemble": "_maths.ensemble",
    "LikelihoodRatioRoc": "_maths.ensemble",
    "lr_roc": "_maths.ensemble",
    "multiclass_auc": "_maths.hand_till",
    "ConfidenceBand": "_maths.intervals",
    "ConfidenceInterval": "_maths.intervals",
    "CouplingPath": "_maths.kullback_leibler",
    "coupling_path": "_maths.kullback_leibler",
    "LinearRule": "_maths.linear",
    "NormalClasses": "_maths.linear",
    "NormalLinearRule": "_maths.linear",
    "best_linear_rule": "_maths.linear",
    "NeymanPearsonTest": "_maths.neyman_pearson",
    "neyman_pearson": "_maths.neyman_pearson",
    "PopulationRoc": "_maths.population",
    "StudySize": "_maths.study_size",
    "auc_power": "_maths.study_size",
    "auc_sample_size": "_maths.study_size",
    "report_form": "_report.form",
    "Report": "_report.report",
    "report": "_report.report",
}

if not _TYPE_CHECKING:  # a visible __getattr__ would let type checkers accept any misspelling

    def __getattr__(name: str) -> object:
        if name in _LAZY_PACKAGES:
            return _import_module(f"rocdisc.{name}")
        if name in _LAZY_NAMES:
            return getattr(_import_module(f"rocdisc.{_LAZY_NAMES[name]}"), name)
        raise AttributeError(f"module 'rocdisc' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
