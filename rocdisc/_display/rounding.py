"""Round numbers for a page that others will see, so that it gives away no case's exact value."""

from __future__ import annotations

import math
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal


def to_round_number(value: float, largest_step: float, *, up: bool) -> float:
    """Round up or down to a multiple of the largest power of ten within `largest_step`."""
    if not (math.isfinite(value) and 0 < largest_step < math.inf):
        return value
    power = math.floor(math.log10(largest_step))
    steps = Decimal(repr(value)).scaleb(-power)
    return float(steps.to_integral_value(ROUND_CEILING if up else ROUND_FLOOR).scaleb(power)) + 0


def rounded_outward(low: float, high: float) -> list[float]:
    """Widen a range to three digits at each end, or to more where the two ends would look alike."""
    tenth = (high - low) / 10 if high > low else math.inf
    return [
        to_round_number(end, min(abs(end) / 100, tenth), up=up)
        for end, up in [(low, False), (high, True)]
    ]
