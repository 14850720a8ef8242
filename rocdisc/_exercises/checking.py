"""Find the exercise that a function answers, and judge it."""

from __future__ import annotations

from functools import cache
from importlib import import_module

from rocdisc import _chapters
from rocdisc._errors import InputError
from rocdisc._exercises.exercise import Exercise, Function, Verdict


@cache
def book_exercises() -> dict[str, Exercise]:
    modules = [import_module(name) for name in _chapters.modules() if name.endswith(".exercises")]
    return {exercise.name: exercise for module in modules for exercise in module.EXERCISES}


def check_exercise(function: Function) -> Verdict:
    """Try your answer to a chapter's coding exercise, and get a hint if it is wrong.

    The exercise is known by the function's name. An error in the function is reported, not raised.

    Parameters
    ----------
    function : callable
        Your answer, under the starter's name.

    Returns
    -------
    Verdict
        Whether it passed, and a hint if not.

    Examples
    --------
    >>> def pair_area(x0, x1):
    ...     return (x1[:, None] > x0).mean()
    >>> check_exercise(pair_area)
    Not yet. pair_area([1, 1, 2], [1, 2, 2, 3]) gives 0.583333, and should give 0.75.
    Hint: You count a tie as a loss. It is worth one half.
    """
    if not callable(function):
        raise InputError("Pass the function itself, without calling it: check_exercise(rates).")
    exercises = book_exercises()
    if (name := getattr(function, "__name__", "")) not in exercises:
        raise InputError(
            f"No exercise asks for a function named {name!r}. Keep the starter's name, which is "
            f"one of: {', '.join(exercises)}."
        )
    return exercises[name].check(function)
