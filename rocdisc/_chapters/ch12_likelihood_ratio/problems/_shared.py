"""What several of this chapter's problems use."""

from __future__ import annotations

from itertools import pairwise
from random import Random


def _split(rng: Random, total: int) -> list[int]:
    """Return four positive whole numbers with this total."""
    cuts = [0, *sorted(rng.sample(range(1, total), 3)), total]
    return [high - low for low, high in pairwise(cuts)]
