"""Keep old pickles opening. A pickle names the private module of each class, and some moved."""

from __future__ import annotations

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

# For each module that a released pickle may name, the modules that now hold its contents.
_MOVED = {
    "_exercises.task": ["_exercises.exercise"],
    "_maths": [],
    "_maths.bayes": ["_theory.bayes.population", "_theory.bayes.true_error"],
    "_maths.binormal": ["_theory.curves.binormal"],
    "_maths.boolean_rule": ["_theory.ensembles.boolean_rule", "_inputs.outcomes"],
    "_maths.classifier_hull": ["_theory.ensembles.classifier_hull"],
    "_maths.comparison": ["_theory.inference.area_difference"],
    "_maths.coupling": ["_theory.coupling.methods"],
    "_maths.cutoffs": ["_theory.inference.cutoffs", "_theory.inference.cutoff_uncertainty"],
    "_maths.densities": ["_inputs.densities"],
    "_maths.distributions": ["_inputs.distributions"],
    "_maths.empirical": ["_theory.curves.empirical_curve", "_theory.areas.area"],
    "_maths.ensemble": ["_theory.ensembles.ensemble", "_theory.ensembles.likelihood_ratio_roc"],
    "_maths.hand_till": ["_theory.coupling.hand_till"],
    "_maths.hull": ["_theory.areas.hull"],
    "_maths.intervals": ["_theory.intervals", "_theory.inference.bands"],
    "_maths.kullback_leibler": ["_theory.coupling.hastie_tibshirani"],
    "_maths.linear": ["_theory.linear.normal_classes", "_theory.linear.linear_rule"],
    "_maths.neyman_pearson": ["_theory.ensembles.neyman_pearson"],
    "_maths.operating_point": ["_theory.rates.operating_point"],
    "_maths.outcome_counts": ["_theory.ensembles.outcome_counts"],
    "_maths.population": ["_theory.curves.population_curve"],
    "_maths.quadric": ["_theory.bayes.normal_log_odds"],
    "_maths.study_size": ["_theory.inference.study_size"],
    "_theory.beyond": [],
    "_theory.beyond.calibration": ["_theory.probabilities.calibration"],
    "_theory.beyond.clusters": ["_theory.inference.clusters"],
    "_theory.beyond.net_benefit": ["_theory.probabilities.net_benefit"],
    "_theory.beyond.precision_recall": ["_theory.curves.precision_recall"],
    "_theory.curves.area": ["_theory.areas.area"],
    "_theory.curves.hull": ["_theory.areas.hull"],
    "_theory.curves.operating_point": ["_theory.rates.operating_point"],
    "_theory.inference.comparison": ["_theory.inference.area_difference"],
    "_theory.inference.intervals": ["_theory.intervals"],
}


class _Forwarder:
    """An import hook that answers for the modules above, and for no others."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name.startswith("rocdisc.") and name.removeprefix("rocdisc.") in _MOVED:
            return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        """Leave it to Python to make an empty module."""

    def exec_module(self, module: ModuleType) -> None:
        for successor in _MOVED[module.__name__.removeprefix("rocdisc.")]:
            contents = vars(import_module(f"rocdisc.{successor}"))
            vars(module).update({k: v for k, v in contents.items() if not k.startswith("__")})


def forward_moved_modules() -> None:
    sys.meta_path.append(_Forwarder())
