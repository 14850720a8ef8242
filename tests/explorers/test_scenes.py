import re

import pytest

from rocdisc import widgets as w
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


def test_an_id_outlives_a_new_title_and_must_be_fit_for_a_link(tmp_path):
    def explorer(**options):
        scene = w.Scene("New name", "?", "!", {"k": 2}, id="old-name")
        parts = {"controls": [w.Slider("k", "K", [1, 2])], "scenes": [scene]}
        return w.Explorer("New title", panels=[w.Card(lambda k: None)], **parts, **options)

    page = explorer(id="old-title").save(tmp_path / "page.html").read_text("utf-8")
    assert 'data-start="old-title?' in page
    assert (explorer().id, explorer()._scenes[0].id) == ("new-title", "old-name")
    with pytest.raises(ValueError, match="such as 'a-b'"):
        explorer(id="A/b")
