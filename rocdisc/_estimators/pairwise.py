"""Many classes from two-class models (chapters 9 and 10)."""

from __future__ import annotations

import warnings
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, MetaEstimatorMixin, clone
from sklearn.utils import (
    Tags,
    _safe_indexing,
    gen_batches,
    get_tags,
)
from sklearn.utils.parallel import Parallel, delayed
from sklearn.utils.validation import check_is_fitted, validate_data

from rocdisc._errors import InputError
from rocdisc._estimators.base import Classifier, with_levels
from rocdisc._inputs.arguments import unmasked
from rocdisc._inputs.matrices import naming_text
from rocdisc._inputs.pair_matrices import Pairs
from rocdisc._theory.coupling.methods import couple, takes

_BATCH_ENTRIES = 2**21
_ANY_ARRAY = {"accept_sparse": "csr", "dtype": None, "ensure_all_finite": False}


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class PairwiseEstimates:
    """What the two-class models say, as returned by `PairwiseClassifier.pairwise`.

    Attributes
    ----------
    r : ndarray of shape (n, K, K)
        P(i | i or j), where i and j are positions in the model's ``classes_``.
    s : ndarray of shape (n, K, K), or None
        P(i or j), if the correcting classifiers were fitted.
    t, weights : ndarray of shape (K, K)
        The credibilities t_ij, and the numbers of training rows n_ij.
    """

    r: Pairs
    s: Pairs | None
    t: Pairs
    weights: Pairs

    def couple(self, method: str = "hastie_tibshirani", *, weighted: bool = False) -> Pairs:
        """Return class probabilities by any method of `rocdisc.couple`.

        Parameters
        ----------
        method : str
            As for `rocdisc.couple`.
        weighted : bool
            Give Hastie and Tibshirani's criterion the weights n_ij.

        Returns
        -------
        ndarray
            A row for each case, which sums to 1.
        """
        if takes(method, "s") and self.s is None:
            raise InputError(
                f"method={method!r} needs s, from the correcting classifiers. "
                "Fit again with that method, or with correcting=True."
            )
        weights = self.weights if weighted else None
        return couple(self.r, method, s=self.s, t=self.t, weights=weights)

    def __repr__(self) -> str:
        held = "r and t" if self.s is None else "r, s and t"
        return f"Pairwise estimates {held}, for {len(self.r)} rows and {len(self.t)} classes"


class PairwiseClassifier(MetaEstimatorMixin, Classifier):
    """Fit a model to each pair of classes, and couple their probabilities.

    Parameters
    ----------
    estimator : classifier
        Anything with ``predict_proba``, a pipeline included. It gets a DataFrame as it is.
    method : str
        One of the methods of `couple`. It can be changed after fitting.
    weighted : bool
        Give Hastie and Tibshirani's criterion the weights n_ij.
    correcting : bool
        Fit the correcting classifiers (classes i and j against the rest) even if `method` does
        not need them, so that `pairwise` can serve every method.
    n_jobs : int, optional
        How many models to fit at once.

    Attributes
    ----------
    estimators_, correctors_ : dict
        The fitted models, by the positions (i, j) of their classes in ``classes_``, with i < j.
    credibility_ : ndarray of shape (K, K)
        t_ij: of the training rows that the pair's model calls i, the share that are i.
        It is 1/2 if the model calls none.

    See Also
    --------
    couple : The coupling alone.
    compare_couplings : The methods side by side.

    References
    ----------
    - Hastie and Tibshirani (1998), *Annals of Statistics* 26, 451–471.
    - Krzyśko and Wołyński (2008), *European Journal of Operational Research* 199, 512–519.

    Examples
    --------
    >>> import rocdisc as rd
    >>> iris = rd.datasets.load_iris()
    >>> model = PairwiseClassifier(rd.GaussianBayes()).fit(iris.X, iris.y)
    >>> model.pairwise(iris.X[70:71]).couple("vote").round(2)
    array([[0.  , 0.33, 0.67]])
    """

    def __init__(
        self,
        estimator: Any,
        method: str = "hastie_tibshirani",
        *,
        weighted: bool = False,
        correcting: bool = False,
        n_jobs: int | None = None,
    ) -> None:
        self.estimator = estimator
        self.method = method
        self.weighted = weighted
        self.correcting = correcting
        self.n_jobs = n_jobs

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        inner = get_tags(self.estimator).input_tags
        tags.input_tags.sparse = inner.sparse
        tags.input_tags.allow_nan = inner.allow_nan
        return tags

    def fit(self, X: Any, y: ArrayLike) -> Self:
        """Fit the pair models, their credibilities and, if needed, the correcting classifiers.

        Parameters
        ----------
        X : array_like of shape (n, p)
            One row of features for each case.
        y : array_like
            Each row's class.

        Returns
        -------
        self
            This estimator, fitted.
        """
        needs_s = takes(self.method, "s") or self.correcting
        if not hasattr(self.estimator, "predict_proba"):
            raise InputError(
                f"{self.estimator!r} gives no probabilities. Choose a classifier with "
                "predict_proba, or wrap this one in sklearn.calibration.CalibratedClassifierCV."
            )
        X = self._checked(X, reset=True)
        labels, codes = self._labels(X, y)
        k = len(self.classes_)
        pairs = list(combinations(range(k), 2))
        run = Parallel(n_jobs=self.n_jobs)

        targets = with_levels(y, labels)
        jobs = [(X, targets, np.isin(codes, pair), self.classes_[list(pair)]) for pair in pairs]
        fitted = run(delayed(_fit_pair)(clone(self.estimator), *job) for job in jobs)
        self.estimators_ = {}
        self.credibility_ = np.zeros((k, k))
        for (i, j), (model, credibilities) in zip(pairs, fitted, strict=True):
            self.estimators_[i, j] = model
            self.credibility_[i, j], self.credibility_[j, i] = credibilities
        self.correctors_ = {}
        if needs_s and k > 2:
            fitted = run(delayed(_fit_corrector)(clone(self.estimator), X, *j[2:]) for j in jobs)
            self.correctors_ = dict(zip(pairs, fitted, strict=True))
        self._sizes = np.bincount(codes)
        return self

    def _checked(self, X: Any, reset: bool) -> Any:
        if hasattr(X, "iloc") and X.ndim == 2 and len(X):
            return validate_data(self, X, reset=reset, skip_check_array=True)
        is_flat = isinstance(X, list | tuple) or getattr(X, "ndim", None) == 1
        if is_flat and isinstance(next(iter(X), None), str):
            return np.asarray(X, dtype=object)  # texts, for a pipeline that turns them into numbers
        return validate_data(self, unmasked(X), reset=reset, **_ANY_ARRAY)

    def _new_rows(self, X: Any) -> Any:
        return self._checked(X, reset=False)

    def predict(self, X: Any) -> NDArray[Any]:
        """Return the most probable class. A tie goes to the first, and a warning says so.

        Parameters
        ----------
        X : array_like
            As for `fit`.

        Returns
        -------
        ndarray
            A label for each row.
        """
        p = self.predict_proba(X)
        if n_tied := np.count_nonzero(is_tied(p)):
            warnings.warn(
                f"{n_tied} of {len(p)} rows are tied under method={self.method!r}, and go to the "
                "first of their tied classes. predict_proba shows which.",
                stacklevel=2,
            )
        return self.classes_[p.argmax(axis=1)]

    def pairwise(self, X: Any) -> PairwiseEstimates:
        """Return r, s and t for these rows, to study them or to couple them in several ways.

        Parameters
        ----------
        X : array_like of shape (n, p)
            One row of features for each case.

        Returns
        -------
        PairwiseEstimates
            A matrix of each kind for every row.
        """
        check_is_fitted(self)
        return self._pairwise(self._new_rows(X))

    def _pairwise(self, rows: Any) -> PairwiseEstimates:
        k = len(self.classes_)
        r = np.zeros((rows.shape[0], k, k))
        for (i, j), model in self.estimators_.items():
            with naming_text(rows):
                r[:, i, j], r[:, j, i] = model.predict_proba(rows).T
        s = np.ones_like(r) - np.eye(k) if self.correctors_ or k == 2 else None
        for (i, j), model in self.correctors_.items():
            assert s is not None
            s[:, i, j] = s[:, j, i] = model.predict_proba(rows)[:, 1]
        weights = np.add.outer(self._sizes, self._sizes) * (1 - np.eye(k))
        return PairwiseEstimates(r=r, s=s, t=self.credibility_.copy(), weights=weights)

    def _log_scores(self, rows: Any) -> Pairs:
        n = rows.shape[0]
        k = len(self.classes_)
        scores = np.empty((n, k))
        for batch in gen_batches(n, max(1, _BATCH_ENTRIES // k**2)):
            estimates = self._pairwise(_safe_indexing(rows, batch))
            p = estimates.couple(self.method, weighted=self.weighted)
            scores[batch] = np.log(np.maximum(p, np.finfo(float).tiny))
        return scores


def is_tied(p: Pairs) -> NDArray[np.bool_]:
    """Mark the rows in which two classes share the largest probability."""
    return np.sum(p == p.max(axis=1, keepdims=True), axis=1) > 1


def _fit_pair(
    model: Any, X: Any, y: Any, chosen: NDArray[np.bool_], pair: NDArray[Any]
) -> tuple[Any, list[float]]:
    """Return the model of one pair, and the credibility of its word for each of the two."""
    rows = _safe_indexing(X, chosen)
    _fit(model, rows, y[chosen], f"the classes {pair.tolist()}")
    labels = np.asarray(y[chosen])
    calls = pair[model.predict_proba(rows).argmax(axis=1)]
    return model, [np.mean(labels[calls == c] == c) if c in calls else 0.5 for c in pair]


def _fit_corrector(
    model: Any, X: Any, chosen: NDArray[np.bool_], pair: NDArray[Any]
) -> BaseEstimator:
    return _fit(model, X, chosen, f"the classes {pair.tolist()} (True) against the rest (False)")


def _fit(model: Any, X: Any, y: NDArray[Any], task: str) -> BaseEstimator:
    try:
        with naming_text(X):
            return model.fit(X, y)
    except ValueError as error:
        raise InputError(f"While fitting {task}: {error}") from error
