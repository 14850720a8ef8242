"""Time rivals in turns, so that a busy moment slows all of them alike."""

import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

Work = Callable[[], Any]


@dataclass(frozen=True)
class Row:
    """One line of the table: a measured ratio or amount, and the target for it."""

    work: str
    detail: str
    value: float
    unit: str = "×"
    at_least: float | None = None
    at_most: float | None = None

    def cells(self) -> list[str]:
        measured = f"{self.value:,.{1 if self.value < 100 else 0}f}{self.unit}"
        if self.at_least is None and self.at_most is None:
            return [self.work, self.detail, measured, "", ""]
        is_floor = self.at_least is not None
        met = self.value >= self.at_least if is_floor else self.value <= self.at_most
        target = f"≥ {self.at_least:g}" if is_floor else f"≤ {self.at_most:g}"
        return [self.work, self.detail, measured, target, "met" if met else "**missed**"]


def best_times(works: dict[str, Work], seconds_each: float = 0.6) -> tuple[dict[str, float], dict]:
    """Return each work's least time, and its answer. Slow work may run only once."""
    runs: dict[str, list[float]] = {name: [] for name in works}
    answers = {}

    def wants_more(times: list[float]) -> bool:
        return sum(times) < seconds_each or (len(times) < 3 and sum(times) < 2)

    while waiting := [name for name in works if wants_more(runs[name])]:
        for name in waiting:
            turn_ends = time.perf_counter() + seconds_each / 10
            while (start := time.perf_counter()) < turn_ends:
                answers[name] = works[name]()
                runs[name].append(time.perf_counter() - start)
    return {name: min(times) for name, times in runs.items()}, answers


def race(
    works: dict[str, Work], tolerance: float, yardsticks: dict[str, Work] | None = None
) -> dict:
    """Return the times, after checking that every answer is that of "rocdisc"."""
    times, answers = best_times(works | (yardsticks or {}))
    for name in works:
        np.testing.assert_allclose(
            answers[name], answers["rocdisc"], rtol=0, atol=tolerance, err_msg=name
        )
    return times


def peak_bytes(work: Work) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def duration(seconds: float) -> str:
    for unit, size in [("s", 1), ("ms", 1e-3), ("µs", 1e-6)]:
        if seconds >= size or unit == "µs":
            return f"{seconds / size:.3g} {unit}"
