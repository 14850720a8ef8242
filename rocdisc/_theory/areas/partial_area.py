"""The partial area, for when only some false positive fractions are acceptable (chapter 8).

pAUC(t) = integral of the curve from 0 to t
standardised = (1 + (pAUC - t^2 / 2) / (t - t^2 / 2)) / 2

For high sensitivities, the same is done with the roles of the classes exchanged.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rocdisc._theory.areas.area import twice_trapezoids
from rocdisc._theory.areas.joined_points import height_at


def partial_area(fpr: NDArray[Any], tpr: NDArray[Any], t: float, standardized: bool) -> float:
    within = fpr <= t
    widths = np.diff(fpr[within], append=t)
    heights = np.append(tpr[within], height_at(fpr, tpr, t))
    area = float(twice_trapezoids(widths, heights)) / 2
    of_diagonal = t**2 / 2
    return (1 + (area - of_diagonal) / (t - of_diagonal)) / 2 if standardized else area
