"""The joint behaviour of M classifiers, and when combining them pays (chapter 12).

independent:  f0(x) and f1(x) are products over the outputs; AND and OR beat the hull (Theorem 12.2)
nested:       x(i) = 1 implies x(j) = 1 for i < j; with the ratios in order, the hull is the best
              curve (Theorem 12.3)
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rocdisc._errors import InputError
from rocdisc._inputs.columns import as_column
from rocdisc._inputs.outcomes import Point, as_named_points, as_outcome, as_probabilities
from rocdisc._inputs.samples import check_rows_match, two_samples
from rocdisc._theory.ensembles.boolean_rule import BooleanRule, all_outcomes
from rocdisc._theory.ensembles.classifier_hull import ClassifierHull, classifier_hull
from rocdisc._theory.ensembles.likelihood_ratio_roc import LikelihoodRatioRoc, curve_of_ranking
from rocdisc._theory.ensembles.neyman_pearson import ROUNDING, Ranking

_MOST_LISTED = 16


def lr_roc(*, h0: Mapping[str, float], h1: Mapping[str, float]) -> LikelihoodRatioRoc:
    """Return the likelihood-ratio ROC: the outcomes laid end to end, highest ratio first.

    Parameters
    ----------
    h0, h1 : mapping
        The probability of each outcome in class 0 and in class 1. A key's first character is
        the output of Y1. An outcome that is left out has the probability 0.

    Returns
    -------
    LikelihoodRatioRoc
        Its vertices, their rules and its area.

    See Also
    --------
    LikelihoodRatioCombiner : The same rule, learned from a sample.

    References
    ----------
    - Barreno, Cárdenas and Tygar (2007), *Advances in Neural Information Processing Systems* 20,
      57–64.

    Examples
    --------
    >>> lr_roc(h0={"00": 0.1, "10": 0.3, "01": 0.5, "11": 0.1},
    ...        h1={"00": 0.2, "10": 0.1, "01": 0.2, "11": 0.5})
    Likelihood-ratio ROC: AUC 0.77000, 5 vertices
      (0.000, 0.000)  never
      (0.100, 0.500)  Y1 and Y2
      (0.200, 0.700)  not (Y1 xor Y2)
      (0.700, 0.900)  not Y1 or Y2
      (1.000, 1.000)  always
    """
    return Ensemble(h0=h0, h1=h1).lr_roc()


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Ensemble:
    """The joint distribution of M classifiers' outputs in each class.

    Parameters
    ----------
    h0, h1 : mapping
        Each outcome's probability in class 0 and in class 1, as for `lr_roc`.

    Examples
    --------
    >>> pair = Ensemble.independent([(0.1, 0.5), (0.2, 0.8)])
    >>> np.round(pair.point(all), 6)
    array([0.02, 0.4 ])
    >>> pair.theorem_2_failures()
    []
    """

    h0: Mapping[str, float]
    h1: Mapping[str, float]

    def __post_init__(self) -> None:
        n = None
        for name in ("h0", "h1"):
            table: dict[str, float] = {}
            for key, probability in as_probabilities(name, getattr(self, name)).items():
                n = len(outcome := as_outcome(key, n))
                table[outcome] = table.get(outcome, 0) + probability
            object.__setattr__(self, name, table)

    @classmethod
    def independent(cls, points: Any) -> Ensemble:
        """Return up to 16 classifiers with these (FPF, TPF), independent within each class.

        Parameters
        ----------
        points : sequence or mapping
            Each classifier's (FPF, TPF), as for `classifier_hull`.

        Returns
        -------
        Ensemble
            Their joint distribution.
        """
        rates = np.transpose([*as_named_points(points).values()])
        if (n := rates.shape[1]) > _MOST_LISTED:
            raise InputError(
                f"{n} independent classifiers have 2^{n} outcomes, and the limit is "
                f'{_MOST_LISTED}. Use LikelihoodRatioCombiner(model="independent") on a sample.'
            )
        h0, h1 = ({y: _product(y, row) for y in all_outcomes(n)} for row in rates.tolist())
        return cls(h0=h0, h1=h1)

    @classmethod
    def nested(cls, points: Any) -> Ensemble:
        """Return classifiers with these (FPF, TPF), each saying 1 whenever an earlier one does.

        Parameters
        ----------
        points : sequence or mapping
            Each classifier's (FPF, TPF), as for `classifier_hull`.

        Returns
        -------
        Ensemble
            Their joint distribution.
        """
        rates = np.array([(0, 0), *as_named_points(points).values(), (1, 1)])
        if ((steps := np.diff(rates, axis=0)) < 0).any():
            raise InputError(
                "Nested classifiers go from strict to lenient: no FPF or TPF may fall."
            )
        h0, h1 = (dict(zip(_chain(len(steps) - 1), row, strict=True)) for row in steps.T.tolist())
        return cls(h0=h0, h1=h1)

    @classmethod
    def from_sample(cls, y_true: ArrayLike, outputs: Any, *, positive: Any = None) -> Ensemble:
        """Count the outcomes in each class.

        Parameters
        ----------
        y_true : array_like
            Each row's class. There must be exactly two.
        outputs : array_like
            A column of 0s and 1s for each classifier.
        positive
            As for `roc`.

        Returns
        -------
        Ensemble
            Their joint distribution.
        """
        if (rows := np.asarray(outputs)).ndim != 2:
            raise InputError("outputs must have one row per case, and one column per classifier.")
        check_rows_match(
            y_true, outputs, len(as_column(y_true, "y_true")), len(rows), ("y_true", "outputs")
        )
        split = two_samples(y_true, np.arange(len(rows)), positive, "higher", "raise")
        h0, h1 = (
            {y: count / len(chosen) for y, count in Counter(map(as_outcome, rows[chosen])).items()}
            for chosen in (split.negatives, split.positives)
        )
        return cls(h0=h0, h1=h1)

    @property
    def n_classifiers(self) -> int:
        """M, the length of an outcome."""
        return len(next(iter(self.h0)))

    @cached_property
    def _possible(self) -> list[str]:
        return [y for y in {**self.h0, **self.h1} if self.h0.get(y) or self.h1.get(y)]

    def _called(self, rule: Any) -> set[str]:
        if callable(rule):
            answers = {y: rule(tuple(map(int, y))) for y in self._possible}
            if odd := [answer for answer in answers.values() if answer not in (0, 1)]:
                raise InputError(f"A rule must return True or False; this one gave {odd[0]!r}.")
            return {y for y, answer in answers.items() if answer}
        return {
            as_outcome(y, self.n_classifiers) for y in ([rule] if isinstance(rule, str) else rule)
        }

    def point(self, rule: Any) -> Point:
        """Return a rule's (FPF, TPF).

        The rule is the outcomes that it classifies as positive, such as ``{"11", "10"}``, or a
        function of a tuple of 0s and 1s. So ``all`` is AND, and ``any`` is OR.

        Parameters
        ----------
        rule : set of outcomes, or callable
            What is classified as positive.

        Returns
        -------
        (float, float)
            The FPF and the TPF.
        """
        called = self._called(rule)
        fpr, tpr = (min(1.0, math.fsum(h.get(y, 0) for y in called)) for h in (self.h0, self.h1))
        return fpr, tpr

    @cached_property
    def points(self) -> tuple[Point, ...]:
        """Each classifier's own (FPF, TPF)."""
        columns = range(self.n_classifiers)
        return tuple(self.point([y for y in self._possible if y[k] == "1"]) for k in columns)

    def hull(self) -> ClassifierHull:
        """Return the convex hull of the classifiers, used one at a time.

        Returns
        -------
        ClassifierHull
            Its vertices, their classifiers and its area.
        """
        return classifier_hull(self.points)

    def lr_roc(self) -> LikelihoodRatioRoc:
        """Return the best curve of the classifiers used together.

        Returns
        -------
        LikelihoodRatioRoc
            Its vertices, their rules and its area.
        """
        return curve_of_ranking(Ranking(self.h0, self.h1), self.n_classifiers)

    def repair(self, strict: Any, middle: Any, lenient: Any) -> BooleanRule:
        """Return Flach and Wu's rule, which reverses `middle` wherever the other two disagree.

        Its point is that of `middle`, reflected through the midpoint of theirs. This is a gain
        only if `middle` lies below the line between them. The three rules are as for `point`,
        and each must classify as positive all that the one before it does (Proposition 12.4).

        Parameters
        ----------
        strict, middle, lenient : set of outcomes, or callable
            Three nested rules.

        Returns
        -------
        BooleanRule
            The repaired rule.
        """
        inner, between, outer = (
            self._called(r) & {*self._possible} for r in (strict, middle, lenient)
        )
        if not inner <= between <= outer:
            stray = sorted((inner - between) | (between - outer))[0]
            raise InputError(f"The rules must be nested, strictest first; {stray!r} breaks that.")
        called = dict.fromkeys(sorted(inner | (outer - between)), 0)
        return BooleanRule(n_classifiers=self.n_classifiers, _rank=called, _n_ranks_called=1)

    def theorem_2_failures(self) -> list[str]:
        """List the unmet conditions of Theorem 12.2. With none, AND and OR beat the hull.

        Returns
        -------
        list of str
            One sentence for each unmet condition.
        """
        failures = ["there is only one classifier"] if self.n_classifiers == 1 else []
        for k, (fpr, tpr) in enumerate(self.points, 1):
            if not (fpr > 0 and fpr * (1 + ROUNDING) < tpr < 1 - ROUNDING):
                failures.append(f"Y{k} does not have 0 < FPF < TPF < 1")
        for label, h in enumerate((self.h0, self.h1)):
            rates = [point[label] for point in self.points]
            if any(abs(p - _product(y, rates)) > 1e-9 for y, p in h.items()):
                failures.append(f"the outputs are not independent in class {label}")
        return failures

    def theorem_3_failures(self) -> list[str]:
        """List the unmet conditions of Theorem 12.3. With none, the hull is the LR-ROC.

        Returns
        -------
        list of str
            One sentence for each unmet condition.
        """
        chain = _chain(self.n_classifiers)
        if stray := sorted(set(self._possible) - set(chain)):
            return [f"the classifiers are not nested in their order: {stray[0]} can occur"]
        rank = Ranking(self.h0, self.h1).rank
        return [
            f"the ratio of {later} exceeds that of {earlier}"
            for earlier, later in pairwise(y for y in chain if y in rank)
            if rank[later] < rank[earlier]
        ]

    def __repr__(self) -> str:
        return f"Ensemble of {self.n_classifiers} classifier(s), {len(self._possible):,} outcomes"


def _product(outcome: str, rates: Any) -> float:
    return math.prod(p if bit == "1" else 1 - p for bit, p in zip(outcome, rates, strict=True))


def _chain(n: int) -> list[str]:
    """Return the outcomes of nested classifiers: 111, 011, 001, 000."""
    return ["0" * k + "1" * (n - k) for k in range(n + 1)]
