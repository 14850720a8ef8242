import re

import pytest

from rocdisc.widgets._scenes import slug
from support import book_explorers, reference


@pytest.mark.parametrize("explorer", book_explorers(), ids=lambda explorer: explorer.title)
def test_each_answer_moves_the_picture_and_quotes_what_it_shows(explorer):
    def numbers(texts):
        return set(re.findall(r"\d+\.\d{2,}|\d+\.\d%", " ".join(texts)))

    assert explorer._scenes
    for scene in explorer._scenes:
        shown = [*explorer._readouts(scene.answered).values(), *explorer._settings(scene.answered)]
        assert scene.asked != scene.answered, scene.name
        assert numbers([scene.answer]) <= numbers(shown), scene.name


def test_every_name_that_a_link_may_hold_is_still_there():
    """Add to the list when you add a name, and never remove one: slides link to them."""
    explorers = {slug(explorer.title): explorer for explorer in book_explorers()}
    for title, kept in reference("addresses").items():
        controls = explorers[title]._controls
        assert set(kept["scenes"]) <= {scene.id for scene in explorers[title]._scenes}
        for name, options in kept["controls"].items():
            assert set(options) <= set(controls.stops(name, controls.start).texts)
