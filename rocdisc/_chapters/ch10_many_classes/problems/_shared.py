"""What several of this chapter's problems use."""

from __future__ import annotations

from rocdisc.problems import Choice


def _choice_of_class(question: str, chosen: int, marks: int, working: str) -> Choice:
    classes = [f"Class {i}." for i in range(1, 5)]
    right = classes.pop(chosen)
    return Choice(question, right=right, wrong=classes, marks=marks, working=working)
