"""What a random choice among classifiers can reach (chapter 11, Proposition 11.3).

The largest TPF at the limit alpha is the height of their convex hull,
and mixing the two vertices on either side of alpha reaches it.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rocdisc._errors import InputError
from rocdisc._inputs.arguments import as_share
from rocdisc._inputs.outcomes import as_named_points
from rocdisc._theory.areas.area import polygon_area
from rocdisc._theory.areas.hull import upper_hull
from rocdisc._theory.areas.joined_points import JoinedPoints, segment_at
from rocdisc._theory.results import read_only


def classifier_hull(points: ArrayLike | Any) -> ClassifierHull:
    """Return the convex hull of some classifiers and the two constant rules.

    For one classifier above the diagonal, it is the two segments of Lemma 11.2.

    Parameters
    ----------
    points : sequence of (FPF, TPF), or a mapping from names to such pairs
        The classifiers. Those in a sequence are named Y1, Y2, ...

    Returns
    -------
    ClassifierHull
        Its vertices, their classifiers and its area.

    See Also
    --------
    lr_roc : The best curve when the answers may be combined.

    References
    ----------
    - Provost and Fawcett (2001), *Machine Learning* 42, 203–231.

    Examples
    --------
    >>> hull = classifier_hull({"A": (0.1, 0.5), "B": (0.3, 0.55), "C": (0.5, 0.9)})
    >>> hull
    Convex hull through never, A, C, always: AUC 0.7800
    >>> hull.mixture(0.2)
    {'A': 0.75, 'C': 0.25}
    """
    named = as_named_points(points)
    if {"never", "always"} & named.keys():
        raise InputError('"never" and "always" name the two constant rules; use other names.')
    at = {point: name for name, point in reversed(named.items())}
    at |= {(0.0, 0.0): "never", (1.0, 1.0): "always"}
    fpr, tpr = np.transpose(ordered := sorted(at))
    vertices = upper_hull(fpr, tpr)
    return ClassifierHull(
        fpr=read_only(fpr[vertices]),
        tpr=read_only(tpr[vertices]),
        names=tuple(at[ordered[k]] for k in vertices),
        auc=polygon_area(fpr[vertices], tpr[vertices]),
    )


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class ClassifierHull(JoinedPoints):
    """The ROC convex hull of some classifiers, as returned by `classifier_hull`.

    Attributes
    ----------
    fpr, tpr : ndarray
        The vertices, from (0, 0) to (1, 1).
    names : tuple
        The classifier at each vertex, from "never" to "always".
    auc : float
    """

    _label = "convex hull"
    names: tuple[Any, ...]

    def mixture(self, alpha: float) -> dict[Any, float]:
        """Return the chance of using each classifier, for the largest TPF at the limit alpha.

        Parameters
        ----------
        alpha : float
            The false positive fraction allowed.

        Returns
        -------
        dict
            From the names of one or two classifiers to their chances.
        """
        left, share = segment_at(self.fpr, as_share("alpha", alpha))
        chances = {self.names[left]: float(1 - share), self.names[left + 1]: float(share)}
        return {name: chance for name, chance in chances.items() if chance > 0}

    def __repr__(self) -> str:
        return f"Convex hull through {', '.join(map(str, self.names))}: AUC {self.auc:.4f}"
