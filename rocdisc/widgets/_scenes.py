"""Questions for a class, each with the state that answers it."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from rocdisc._errors import InputError
from rocdisc.widgets._controls import ControlSet, State


@dataclass(frozen=True, eq=False)
class Scene:
    """A question for the class, and the state of an explorer that answers it.

    Parameters
    ----------
    name : str
        A few words for its button.
    question, answer : str
        In the lecture hall, about 170 characters of each fit on two lines.
    values : mapping
        The controls to move for the answer, as in `Explorer.figure`.
    setup : mapping, optional
        The controls to move before the question is asked. They stay there for the answer.
    id : str, optional
        Its name in a link, such as "a-rare-class". By default, the words of `name`.
    """

    name: str
    question: str
    answer: str
    values: Mapping[str, Any]
    _: KW_ONLY
    setup: Mapping[str, Any] = field(default_factory=dict)
    id: str | None = None


@dataclass(frozen=True)
class BoundScene:
    """A scene whose values have been checked, and turned into the controls' positions."""

    id: str
    name: str
    question: str
    answer: str
    asked: State
    answered: State


def slug(text: str) -> str:
    """Return the words of a title in the form that a link holds."""
    return "-".join(re.findall(r"\w+", text.casefold().replace("'", ""))) or "-"


def link_name(given: str | None, title: str) -> str:
    """Return the id that was given, which must be fit for a link, or else one made of the title."""
    if given is not None and given != slug(str(given)):
        raise InputError(
            f"An id is lower-case words joined by hyphens, such as {slug(str(given))!r}; "
            f"got {given!r}."
        )
    return given or slug(title)


def bind_scenes(scenes: Sequence[Scene], controls: ControlSet) -> list[BoundScene]:
    bound: dict[str, BoundScene] = {}
    for scene in scenes:
        if not isinstance(scene, Scene):
            raise InputError(f"Each of the scenes must be a Scene; got {scene!r}.")
        if (key := link_name(scene.id, scene.name)) in bound:
            raise InputError(
                f"The scenes {bound[key].name!r} and {scene.name!r} would share a link. "
                "Give one of them another id."
            )
        try:
            asked = controls.state_at(scene.setup)
            answered = controls.state_at({**scene.setup, **scene.values})
        except InputError as error:
            raise InputError(f"In the scene {scene.name!r}, {error}") from None
        bound[key] = BoundScene(key, scene.name, scene.question, scene.answer, asked, answered)
    return list(bound.values())
