"""Populations whose truth is known, for the experiments on coverage. None uses the library."""

from functools import cache

import numpy as np
from scipy.special import log_ndtr, ndtri

SPREADS = {"spread 1/2": 0.5, "spread 1": 1, "spread 2": 2, "spread 4": 4}
SHAPES = [*SPREADS, "skewed", "tied", "odd minority"]
_GRID = 10**6


class Marker:
    """A score made from two standard normal values of each case, so that markers can correlate."""

    def __init__(self, shape: str, area: float) -> None:
        self.shape, self.nominal_area = shape, area
        # An even grid of cases stands for each class, and gives the truth to about 1e-5.
        k = np.arange(_GRID) + 0.5
        latent = ndtri([k / _GRID, k * (5**0.5 - 1) / 2 % 1])
        self._classes = [np.sort(self.scores(np.full(_GRID, y), latent)) for y in (0, 1)]
        negatives, positives = self._classes
        wins = sum(negatives.searchsorted(positives, side).mean() for side in ("left", "right"))
        self.auc = wins / 2 / _GRID
        cutoffs = np.concatenate(self._classes)[::50]
        fpf, tpf = self.rates(cutoffs)
        self.best_cutoff = cutoffs[np.argmax(tpf - fpf)]
        self.even_cutoff = cutoffs[np.argmin(abs(tpf + fpf - 1))]

    def scores(self, y: np.ndarray, latent: np.ndarray) -> np.ndarray:
        (z, other), area = latent, self.nominal_area
        if self.shape == "skewed":  # exponential classes
            return -log_ndtr(-z) * np.where(y, area / (1 - area), 1)
        if self.shape == "odd minority":  # positives far below all, who lose 70% of the lost pairs
            odd = 0.7 * (1 - area)
            usual = z + y * 2**0.5 * ndtri(area / (1 - odd))
            return usual - 50 * y * (other < ndtri(odd))
        spread = SPREADS.get(self.shape, 1)
        x = np.where(y, spread * z + ndtri(area) * np.hypot(1, spread), z)
        return self.ratings(x) if self.shape == "tied" else x

    def ratings(self, x: np.ndarray) -> np.ndarray:
        shift = ndtri(self.nominal_area) * np.hypot(1, SPREADS.get(self.shape, 1))
        return np.digitize(x, np.linspace(-0.25, shift + 0.25, 4)).astype(float)

    def rates(self, threshold: float | np.ndarray) -> list[np.ndarray]:
        """Return the true FPF and TPF of the rule score > threshold."""
        return [1 - each.searchsorted(threshold, "right") / _GRID for each in self._classes]

    def height(self, fpf: np.ndarray) -> np.ndarray:
        """Return the true curve, with straight lines across ties."""
        threshold = self._classes[0][np.minimum((1 - fpf) * _GRID, _GRID - 1).astype(int)]
        (f0, t0), (f1, t1) = self.rates(threshold), self.rates(np.nextafter(threshold, -np.inf))
        return t0 + (t1 - t0) * (fpf - f0) / (f1 - f0)


@cache
def marker(shape: str, area: float) -> Marker:
    return Marker(shape, area)


def classes(n0: int, n1: int) -> np.ndarray:
    return np.repeat([0, 1], [n0, n1])


def related(latent: np.ndarray, correlation: float, rng: np.random.Generator) -> np.ndarray:
    return correlation * latent + (1 - correlation**2) ** 0.5 * rng.normal(size=latent.shape)
