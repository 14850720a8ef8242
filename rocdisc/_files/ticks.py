"""In a survey, "1,3" is the first and the third answer, and not 1.3."""

from __future__ import annotations

import re
from collections.abc import Iterable

_TICKS = re.compile(r"[1-9][0-9]?(,[1-9][0-9]?)*")


def may_be_ticks(texts: Iterable[str], separator: str | None) -> bool:
    """Say whether a column's distinct cells could all be one or more boxes of a short list."""
    if separator == ";":  # the sign of a country with decimal commas
        return False
    answers = []
    for text in filter(None, texts):
        if not _TICKS.fullmatch(text):
            return False
        answers.append([int(part) for part in text.split(",")])
    singles = {ticks[0] for ticks in answers if len(ticks) == 1}
    lists = [ticks for ticks in answers if len(ticks) > 1]
    if not lists or any(len(set(ticks)) < len(ticks) for ticks in lists):
        return False
    if all(ticks == sorted(ticks) for ticks in lists):
        return separator == "," or bool(singles)
    return separator == "," and all(singles.issuperset(ticks) for ticks in lists)
