"""One face for scipy's two families of univariate distributions."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from rocdisc._errors import InputError

_NEGLECTED_MASS = 1e-12
_MOST_ATOMS = 2**21
_FEW_TO_SUM = 4096


def slack(x: NDArray[Any]) -> NDArray[np.float64]:
    """Return a distance from x that is more than its rounding, and less than a whole step."""
    return np.clip(1e-12 * np.abs(x), 1e-9, 0.25)


class Distribution:
    """Wraps ``stats.norm(0, 1)`` and its kin, or ``stats.Normal()`` and its kin."""

    def __init__(self, source: Any, argument: str) -> None:
        self._source = source
        self._argument = argument
        try:
            self.cdf = source.cdf
            self.survival = source.sf if hasattr(source, "sf") else source.ccdf
            self.inverse_survival = source.isf if hasattr(source, "isf") else source.iccdf
            self._median = source.median()
        except (AttributeError, TypeError):
            raise InputError(
                f"{argument} must be a scipy distribution of one variable with its parameters "
                f"given, such as scipy.stats.norm(0, 1); got a {type(source).__name__}. "
                "For observed scores, use rocdisc.roc."
            ) from None
        if np.ndim(self._median) != 0 or np.isnan(self._median):
            raise InputError(
                f"{argument} has invalid parameters: each must be one number in its allowed "
                "range, and a scale must be positive."
            )
        family = getattr(source, "dist", source)
        is_new_discrete = any(c.__name__ == "DiscreteDistribution" for c in type(source).__mro__)
        self.is_discrete = isinstance(family, stats.rv_discrete) or is_new_discrete

    def above(self, x: Any) -> NDArray[np.float64]:
        """Return P(X > x). A discrete value that is x but for rounding counts as x."""
        if not self.is_discrete:
            return self.survival(x)
        if np.size(x) <= _FEW_TO_SUM or self._is_too_wide_to_list():
            return self.survival(x + slack(x))
        # For some families scipy sums the masses anew at every x, which would take hours.
        atoms = self.atoms()
        from_each = np.append(self.mass_at(atoms)[::-1].cumsum()[::-1], 0)
        return from_each[atoms.searchsorted(x + slack(x))]

    def mass_at(self, x: NDArray[Any]) -> NDArray[np.float64]:
        """Return P(X = x)."""
        return np.exp(self.log_mass_at(x)) if self.is_discrete else np.zeros_like(x)

    def log_mass_at(self, x: NDArray[Any]) -> NDArray[np.float64]:
        source = self._source
        if not hasattr(source, "kwds") or hasattr(source.dist, "xk"):
            return source.logpmf(x)
        # scipy subtracts loc, and gives no mass to 1.3 - 0.3, which is not quite 1.
        shapes = source.args[: source.dist.numargs]
        named = {key: value for key, value in source.kwds.items() if key != "loc"}
        (loc,) = source.args[source.dist.numargs :] or [source.kwds.get("loc", 0)]
        whole = np.round(x - loc)
        logs = source.dist.logpmf(whole, *shapes, **named)
        return np.where(abs(x - loc - whole) <= slack(x), logs, -np.inf)

    def atoms(self) -> NDArray[Any]:
        """Return the values of a discrete distribution, up to a negligible tail."""
        listed = getattr(getattr(self._source, "dist", self._source), "xk", None)
        if listed is not None:
            return listed + (self._source.support()[0] - listed[0])
        if self._is_too_wide_to_list():
            raise InputError(
                f"{self._argument} spreads over more than {_MOST_ATOMS:,} values, too many to sum. "
                "Use a continuous approximation, or draw a sample and call rocdisc.roc."
            )
        reach = 16
        while self._mass_beyond(reach) >= _NEGLECTED_MASS:
            reach *= 4
        return self._median + np.arange(-reach, reach + 1)

    def _mass_beyond(self, reach: int) -> float:
        return self.cdf(self._median - reach - 0.5) + self.survival(self._median + reach + 0.5)

    def _is_too_wide_to_list(self) -> bool:
        return not self._mass_beyond(_MOST_ATOMS // 2) < _NEGLECTED_MASS

    def __str__(self) -> str:
        source = self._source
        if not hasattr(source, "kwds"):
            return getattr(source, "name", None) or " ".join(str(source).split())
        given = [_written(value) for value in source.args]
        given += [f"{key}={_written(value)}" for key, value in source.kwds.items()]
        return f"{source.dist.name}({', '.join(given)})"


def _written(parameter: Any) -> str:
    return f"[{', '.join(map(_written, parameter))}]" if np.ndim(parameter) else f"{parameter:g}"
