"""The conservative interval for an area, which allows for cases that the sample missed (chapter 8).

Suppose that a share xi of the smaller class is odd, and loses every pair. Then the true area is
(1 - xi) A, where A is the area of the cases like ours. Both factors are uncertain:

    A has the mean AUC, and DeLong's variance V
    xi is the share of 0.7 of a case beside the N that we saw: Beta(0.7, N)

The lower limit is a quantile of the beta distribution that has this product's mean and variance.
The upper limit is its mirror image. We have no proof that it covers; docs/coverage.md measures it.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

from scipy.special import betaincinv  # the quantiles of a beta distribution

from rocdisc._theory.intervals import joint_reach

UNSEEN = 0.7  # a whole case covers more than is needed, and half of one sometimes too little
UNSEEN_ON_ONE_SIDE = 1  # a lone limit has no partner that seldom misses, to make up for it


def beta_shapes(mean: float, variance: float) -> tuple[float, float]:
    """Return the a and b of the beta distribution with these two moments."""
    total = mean * (1 - mean) / variance - 1
    return mean * total, (1 - mean) * total


def lower_limit(
    area: float, variance: float, n: float, tail: float, unseen: float = UNSEEN
) -> float:
    """Return the limit that has the share `tail` of the true area's distribution below it."""
    if area == 0:
        return 0.0
    odd_share = unseen / (n + unseen)
    odd_variance = odd_share * (1 - odd_share) / (n + unseen + 1)
    mean = (1 - odd_share) * area
    spread = (1 - odd_share) ** 2 * variance + odd_variance * (area**2 + variance)
    fitted = betaincinv(*beta_shapes(mean, spread), tail)
    # The fit loses xi's long tail, which is all that matters when V is nearly 0.
    return float(min(fitted, area * betaincinv(n, unseen, tail)))


@dataclass(frozen=True)
class AreaEstimate:
    """All that the interval needs of a sample. `n` is the size of its smaller class."""

    area: float
    variance: float
    n: float
    unseen: float = UNSEEN

    def limits(self, tail: float) -> tuple[float, float]:
        # No number from 0 to 1 varies more than this. It also serves for a class of one.
        most = self.area * (1 - self.area)
        variance = self.variance if self.variance < most else most
        low = lower_limit(self.area, variance, self.n, tail, self.unseen)
        return low, 1 - lower_limit(1 - self.area, variance, self.n, tail, self.unseen)


def correlation(a: AreaEstimate, b: AreaEstimate, variance_of_difference: float) -> float:
    """Return the correlation of two areas of the same cases, allowing each score one odd case.

    Such a case moves one area by up to 1 / N and leaves the other, however alike the two look.
    """
    covariance = (a.variance + b.variance - variance_of_difference) / 2
    r = covariance / math.sqrt((a.variance + 1 / a.n**2) * (b.variance + 1 / b.n**2))
    return 0.0 if math.isnan(r) else min(max(r, -1), 1)


def difference_limits(
    a: AreaEstimate, b: AreaEstimate, r: float, tail: float
) -> tuple[float, float]:
    """Return the limits for a - b. It is lowest if a is low and b is high, and the reverse."""
    (low_a, high_a), (low_b, high_b) = a.limits(tail), b.limits(tail)
    down = joint_reach(a.area - low_a, high_b - b.area, r)
    up = joint_reach(high_a - a.area, b.area - low_b, r)
    difference = a.area - b.area
    return max(difference - down, -1), min(difference + up, 1)
