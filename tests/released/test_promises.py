"""What was released still works. Each folder here was written by recording.py, in its release."""

import json
import math
import pickle
from collections import Counter
from pathlib import Path

import pytest

import rocdisc as rd
from reading import whole_book
from released import recording
from rocdisc._course.edition.course_file import read_course
from rocdisc._course.edition.editing import edition
from rocdisc._course.slides.source import slides_of
from rocdisc._document.addresses import Target
from rocdisc._document.nodes import Link
from support import ROOT

# This is worked out on request, and not stored. CHANGELOG.md gives its new method.
RECOMPUTED = "*it.bootstrap(rng=0).threshold"


def todays_threshold_interval(expression):
    fresh = next(thing for thing, use in recording.things_to_keep() if use == expression)
    return recording.used(fresh, expression)[-2:]


def each_release(pattern):
    """Run a test on this file of every release that has it."""
    files = sorted(Path(__file__).parent.glob(f"*/{pattern}"))
    assert files
    return pytest.mark.parametrize(
        "file", files, ids=lambda file: file.parts[-len(Path(pattern).parts) - 1]
    )


def recorded(file):
    return json.loads(file.read_bytes())


@each_release("calls.json")
def test_the_names_and_keywords_that_the_manual_showed_are_kept(file):
    old, new = recorded(file), recording.public_things()
    assert old.keys() - new.keys() == set()
    lost = {name: set(old[name]) - set(recording.parameters_of(new[name])) for name in old}
    assert {name: keywords for name, keywords in lost.items() if keywords} == {}


@each_release("kept.pickle")
def test_pickled_results_and_estimators_open_and_work(file):
    kept = pickle.loads(file.read_bytes())
    assert len(kept) > 30
    for thing, expression, numbers in kept:
        if expression.endswith(RECOMPUTED):
            numbers = [*numbers[:-2], *todays_threshold_interval(expression)]
        assert recording.used(thing, expression) == pytest.approx(numbers, rel=1e-9), type(thing)
        if type(thing).__module__.startswith("rocdisc"):
            assert type(thing) is getattr(rd, type(thing).__name__)
        assert repr(pickle.loads(pickle.dumps(thing))) == repr(thing)


def key_paths(value, path=()):
    """Return the path of every key. What was null may since have gained keys beneath it."""
    if isinstance(value, dict):
        return {path, *(p for key, item in value.items() for p in key_paths(item, (*path, key)))}
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return key_paths(value[0], path)
    return {path}


@each_release("report.json")
def test_the_reports_keys_are_kept(file):
    assert key_paths(recorded(file)) - key_paths(recording.small_report().to_dict()) == set()


@each_release("fuller_reports.json")
def test_the_keys_that_options_add_to_a_report_are_kept(file):
    today = {name: report.to_dict() for name, report in recording.fuller_reports().items()}
    assert key_paths(recorded(file)) - key_paths(today) == set()


@each_release("parts.json")
def test_a_link_or_a_deck_still_finds_each_statement_figure_and_question(file):
    today = recording.named_parts(ROOT)
    for chapter, parts in recorded(file).items():
        for kind, names in parts.items():
            assert Counter(names) - Counter(today[chapter][kind]) == Counter(), (chapter, kind)


@each_release("explorers.json")
def test_a_link_still_finds_each_explorer_scene_and_control(file):
    today = recording.explorer_addresses(math.inf)
    for explorer, kept in recorded(file).items():
        assert set(kept["scenes"]) <= set(today[explorer]["scenes"]), explorer
        for control, values in kept["controls"].items():
            assert set(values) <= set(today[explorer]["controls"][control]), explorer


@each_release("course/course.yml")
def test_a_lecturers_course_opens_with_its_page_and_its_deck(file):
    course = read_course(file)
    assert (course.title, course.chapters) == ("Diagnostic tests: a term", [3, 4, 5, 6, 8, 14])
    assert (course.released, course.pages) == ({3, 4}, ["syllabus.md"])
    book = edition(whole_book(), course, print)
    [link] = book.pages["pages/syllabus.md"].find(Link)
    assert link.target == Target("notebooks/04-properties.ipynb", "property-3")
    slides = slides_of(book.decks["slides/05-estimation.md"])
    kinds = [getattr(node, "kind", "") for slide in slides for node in slide.nodes]
    orders = ["pause", "statement", "figure", "beside", "scene", "question"]
    assert [kind for kind in kinds if kind not in ("", "notes")] == orders
    assert sum(slide.minutes for slide in slides) == 14
