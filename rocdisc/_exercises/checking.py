"""Find the exercise that a function answers, and judge it."""

from __future__ import annotations

from rocdisc._exercises import many_models, two_classes
from rocdisc._exercises.task import Function, Verdict

TASKS = two_classes.TASKS | many_models.TASKS


def check_exercise(function: Function) -> Verdict:
    """Try your answer to a chapter's coding exercise, and get a hint if it is wrong.

    The exercise is known by the function's name. An error in the function is reported, not raised.

    Examples
    --------
    >>> def pair_area(x0, x1):
    ...     return (x1[:, None] > x0).mean()
    >>> check_exercise(pair_area)
    Not yet. pair_area([1, 1, 2], [1, 2, 2, 3]) gives 0.583333, and should give 0.75.
    Hint: You count a tie as a loss. It is worth one half.
    """
    if not callable(function):
        raise ValueError("Pass the function itself, without calling it: check_exercise(rates).")
    if (name := getattr(function, "__name__", None)) not in TASKS:
        raise ValueError(
            f"No exercise asks for a function named {name!r}. Keep the starter's name, which is "
            f"one of: {', '.join(TASKS)}."
        )
    return TASKS[name].judge(function)
