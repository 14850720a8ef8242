import re

import pytest

from support import book_explorers


@pytest.mark.parametrize("explorer", book_explorers(), ids=lambda explorer: explorer.title)
def test_each_answer_moves_the_picture_and_quotes_what_it_shows(explorer):
    def numbers(texts):
        return set(re.findall(r"\d+\.\d{2,}|\d+\.\d%", " ".join(texts)))

    assert explorer._scenes
    for scene in explorer._scenes:
        shown = [*explorer._readouts(scene.answered).values(), *explorer._settings(scene.answered)]
        assert scene.asked != scene.answered, scene.name
        assert numbers([scene.answer]) <= numbers(shown), scene.name
