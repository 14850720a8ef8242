"""Check the K by K matrices of pairwise coupling, a block of rows at a time."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rocdisc._errors import InputError
from rocdisc._inputs.arguments import unmasked

Pairs = NDArray[np.float64]

_BLOCK_ENTRIES = 2**16
_TYPING_SLACK = 0.0100001  # 0.33 and 0.66 still count as complements
# A probability of 0 is raised to this, so that contradictory certainties have an answer.
_FLOOR = 1e-100


class PairMatrices:
    """r, and whichever of s, t and weights go with it. Diagonals are ignored and come out as 0."""

    def __init__(self, r: Any, **others: Any) -> None:
        _check_one_order({"r": r} | others)
        r = _as_array("r", r)
        if r.ndim < 2 or r.shape[-1] != r.shape[-2] or r.shape[-1] < 2:
            raise InputError(
                "r must have the shape (K, K) or (..., K, K) with K >= 2, where r[i, j] is "
                f"P(i | i or j); got {r.shape}."
            )
        self.shape = r.shape[:-2]
        self.n_classes = r.shape[-1]
        self._arrays = {"r": r}
        for name, values in others.items():
            array = _as_array(name, values)
            if array.shape not in (r.shape, r.shape[-2:]):
                raise InputError(
                    f"{name} must be {self.n_classes} by {self.n_classes}, or have the shape of "
                    f"r, {r.shape}; got {array.shape}."
                )
            self._arrays[name] = array

    def blocks(self) -> Iterator[tuple[NDArray[np.intp], dict[str, Pairs]]]:
        """Yield row numbers with their matrices, so that no copy grows with the input."""
        n_rows = math.prod(self.shape)
        size = rows_per_block(self.n_classes)
        for start in range(0, n_rows, size):
            rows = np.arange(start, min(start + size, n_rows))
            yield rows, {name: self._block(name, rows) for name in self._arrays}

    def _block(self, name: str, rows: NDArray[np.intp]) -> Pairs:
        array = self._arrays[name]
        off_diagonal = ~np.eye(self.n_classes, dtype=bool)
        where = np.unravel_index(rows, self.shape) if array.ndim > 2 else ()
        block = np.where(off_diagonal, array[where] if where else array[None], 0.5).astype(float)

        def refuse(faults: Any, complaint: str, with_mirror: bool = False) -> None:
            if faults.any():
                row, i, j = np.argwhere(faults)[0]
                lead = "".join(f"{index[row]}, " for index in where)
                entry = f"{name}[{lead}{i}, {j}] is {block[row, i, j]:.12g}"
                mirror = f" and {name}[{lead}{j}, {i}] is {block[row, j, i]:.12g}"
                raise InputError(f"{entry}{mirror if with_mirror else ''}, but {complaint}")

        if name == "weights":
            refuse(~((block > 0) & (block < np.inf)), "weights must be positive and finite.")
            refuse(~np.isclose(block, block.mT), "a pair has one weight.", with_mirror=True)
            block = (block + block.mT) / 2
        else:
            refuse(~((block >= 0) & (block <= 1 + 1e-12)), "a probability must lie in [0, 1].")
        if name == "r":
            total = block + block.mT
            refuse(abs(total - 1) > _TYPING_SLACK, "they must sum to 1. Fill in both.", True)
            block /= total
        if name == "s":
            refuse(abs(block - block.mT) > _TYPING_SLACK, "both are P(i or j).", True)
        return np.broadcast_to(
            np.maximum(block, _FLOOR) * off_diagonal, (len(rows), *array.shape[-2:])
        )


def rows_per_block(n_classes: int) -> int:
    return max(1, _BLOCK_ENTRIES // n_classes**2)


def _check_one_order(matrices: dict[str, Any]) -> None:
    """Entries are matched by position, so DataFrames must list the same classes in one order."""
    orders = [
        (f"the {side} of {name}", list(labels))
        for name, frame in matrices.items()
        if hasattr(frame, "columns")
        for side, labels in [("rows", frame.index), ("columns", frame.columns)]
    ]
    for (first, classes), (second, others) in combinations(orders, 2):
        if classes != others and set(classes) == set(others):
            raise InputError(
                f"The classes are {classes} in {first}, but {others} in {second}. "
                "Put them in one order, with .loc[classes, classes]."
            )


def _as_array(name: str, values: Any) -> NDArray[Any]:
    try:
        array = np.asarray(unmasked(values))
        return array if array.dtype.kind in "fiub" else array.astype(float)
    except (TypeError, ValueError):
        raise InputError(f"{name} must hold numbers, in rows of equal length.") from None
