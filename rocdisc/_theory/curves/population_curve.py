"""The ROC curve of two known distributions F and G, and its area (chapter 4).

Property 2:  ROC(t) = 1 - G(F^-1(1 - t))
Property 3:  AUC = P(X1 > X0), which is the integral of ROC(t) from 0 to 1
"""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtr

from rocdisc._errors import InputError
from rocdisc._inputs.arguments import as_fractions, as_real
from rocdisc._inputs.distributions import Distribution, slack
from rocdisc._theory.rates.operating_point import OperatingPoint, describe_rule
from rocdisc._theory.results import FloatOrArray, Numbers, float_or_array

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Fractions from 0 to 1 that crowd toward both ends, where ROC curves bend fastest.
FRACTION_GRID = np.concatenate([[0], ndtr(np.linspace(-7.5, 7.5, 301)), [1]])
_GAUSS_NODES, _GAUSS_WEIGHTS = np.polynomial.legendre.leggauss(8)


@dataclass(frozen=True, eq=False, repr=False)
class PopulationRoc:
    """The ROC curve of the rule x > c when X ~ F in class 0 and X ~ G in class 1.

    Parameters
    ----------
    dist0, dist1 : scipy distribution
        F and G, continuous or discrete: ``stats.norm(0, 1)``, ``stats.poisson(3)``,
        ``stats.Normal(mu=0, sigma=1)``, ``stats.Mixture(...)`` and so on.

    Examples
    --------
    >>> from scipy import stats
    >>> curve = PopulationRoc(stats.expon(scale=1), stats.expon(scale=2))
    >>> round(curve(0.25), 6), round(curve.auc, 6)
    (0.5, 0.666667)
    """

    dist0: Any
    dist1: Any
    _f: Distribution = field(init=False)
    _g: Distribution = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_f", Distribution(self.dist0, "dist0"))
        object.__setattr__(self, "_g", Distribution(self.dist1, "dist1"))
        if not (self._f.is_discrete or self._g.is_discrete):
            self._refuse_lumps()

    def _refuse_lumps(self) -> None:
        """Where both classes crowd into one floating-point number, no threshold can order them."""
        x = self._f.inverse_survival(np.array([0.001, 0.5, 0.999]))
        sides = np.nextafter(x, [[-np.inf], [np.inf]])
        lump0, lump1 = (np.diff(d.cdf(sides), axis=0)[0] for d in (self._f, self._g))
        if (shared := lump0 * lump1).max() > 1e-5:
            raise InputError(
                f"dist0 and dist1 both pile up within rounding of {x[shared.argmax()]:g}, where "
                "they cannot be told apart. Use another scale, such as the logit: by Property 1 "
                "the curve is the same."
            )

    @overload
    def threshold(self, t: float) -> float: ...
    @overload
    def threshold(self, t: Numbers) -> NDArray[np.float64]: ...
    def threshold(self, t: ArrayLike) -> FloatOrArray:
        """Return F^-1(1 - t), the lowest threshold whose false positive fraction is at most t.

        Parameters
        ----------
        t : float or array_like
            False positive fractions, from 0 to 1.

        Returns
        -------
        float or ndarray
            One for each value given.
        """
        t = as_fractions(t)
        return float_or_array(np.where(t == 1, -np.inf, self._f.inverse_survival(t)))

    @overload
    def __call__(self, t: float) -> float: ...
    @overload
    def __call__(self, t: Numbers) -> NDArray[np.float64]: ...
    def __call__(self, t: ArrayLike) -> FloatOrArray:
        """Return ROC(t) = 1 - G(F^-1(1 - t)), a step function when F is discrete.

        Parameters
        ----------
        t : float or array_like
            False positive fractions, from 0 to 1.

        Returns
        -------
        float or ndarray
            One for each value given.
        """
        return float_or_array(self._g.above(self.threshold(as_fractions(t))))

    def at(self, threshold: float) -> OperatingPoint:
        """Return the sensitivity and specificity of the rule x > threshold.

        Parameters
        ----------
        threshold : float
            The value c that a score is compared with.

        Returns
        -------
        OperatingPoint
            The rule and its two rates.
        """
        threshold = as_real("threshold", threshold)
        return OperatingPoint(
            threshold=threshold,
            rule=describe_rule("x", "higher", threshold),
            fpr=float(self._f.above(threshold)),
            tpr=float(self._g.above(threshold)),
        )

    @cached_property
    def auc(self) -> float:
        """P(X1 > X0) + P(X1 = X0) / 2: a sum if a class is discrete, otherwise by quadrature."""
        f = self._f
        g = self._g
        if f.is_discrete:
            x = f.atoms()
            area = np.dot(f.mass_at(x), g.above(x) + g.mass_at(x) / 2)
        elif g.is_discrete:
            x = g.atoms()
            area = np.dot(g.mass_at(x), f.cdf(x))
        else:
            area = self._integral()
        return float(np.clip(area, 0, 1))

    def _integral(self) -> float:
        # Cutting at quantiles of both classes leaves no piece with a steep rise hidden inside.
        cuts = np.unique(self._points()[0])
        middles = (cuts[1:] + cuts[:-1]) / 2
        half_widths = np.diff(cuts) / 2
        nodes = middles[:, None] + half_widths[:, None] * _GAUSS_NODES
        return float(half_widths @ self(nodes.clip(0, 1)) @ _GAUSS_WEIGHTS)

    def _points(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """Return (1 - F(c), 1 - G(c)) at enough thresholds to trace the curve."""
        thresholds: list[Any] = [[-np.inf, np.inf]]
        for distribution in (self._f, self._g):
            if distribution.is_discrete:
                atoms = distribution.atoms()
                thresholds += [atoms, atoms - 2 * slack(atoms)]  # each jump's ends
            else:
                thresholds.append(distribution.inverse_survival(FRACTION_GRID))
        c = np.unique(np.concatenate(thresholds))[::-1]
        return self._f.above(c), self._g.above(c)

    def plot(self, ax: Axes | None = None, **options: Any) -> Axes:
        """Draw the curve.

        Parameters
        ----------
        ax : matplotlib Axes, optional
            The axes to draw on. By default, new ones.
        **options
            As for `RocCurve.plot`.

        Returns
        -------
        matplotlib Axes
            The axes drawn on.
        """
        from rocdisc._display.plots import plot_roc

        return plot_roc(*self._points(), "population", self.auc, ax, **options)

    def __repr__(self) -> str:
        return f"Population ROC curve: AUC {self.auc:.4f}\n  F = {self._f}, G = {self._g}"
