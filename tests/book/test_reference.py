"""The reference pages against the library and the chapters."""

import inspect
import re

import rocdisc as rd
from reading import read
from released.recording import parameters_of, public_things
from support import NOTEBOOKS, ROOT


def page(name):
    return (ROOT / "book" / name).read_text(encoding="utf-8")


def test_the_reference_lists_every_public_name_once():
    listed = re.findall(r"\.\. auto(?:function|class):: (\w+)", page("api.md"))
    packages = ["datasets", "explorers", "figures", "problems", "widgets"]
    assert sorted([*listed, *packages]) == sorted(rd.__all__)


def section(text, title):
    found = re.search(rf"^{title}\n-+\n(.*?)(\n\n[\w ]+\n---|\Z)", text, re.S | re.M)
    return found[1] if found else ""


def test_every_argument_is_explained_and_every_function_says_what_it_returns():
    faults = []
    for path, thing in public_things().items():
        is_function = inspect.isfunction(thing) or inspect.ismethod(thing)
        is_class = inspect.isclass(thing) and not issubclass(thing, Exception)
        is_ours = not re.search(r"^rocdisc\.explorers\.|\.set_", path)  # scikit-learn adds set_*
        if not (is_ours and (is_function or is_class)):
            continue
        parameters = [p for p in parameters_of(thing) if p != "self"]
        text = inspect.getdoc(thing)
        if (
            inspect.isclass(thing)
            and section(text, "Attributes")
            and not section(text, "Parameters")
        ):
            continue  # a result, which the library makes
        headings = re.findall(r"^(\S[^:\n]*).*\n +\S", section(text, "Parameters"), re.M)
        explained = set(re.findall(r"\w+", " ".join(headings)))
        faults += [(path, p) for p in parameters if p not in explained and p[0] != "_"]
        if not inspect.isclass(thing) and not section(text, "Returns"):
            faults.append((path, "Returns"))
    assert faults == []


def test_each_course_of_the_guide_puts_a_chapter_after_those_that_it_needs():
    needs = {int(path.stem[:2]): read(path).metadata.rocdisc.after for path in NOTEBOOKS}
    courses = re.findall(r"^\| [A-Z][\w ]+ \| (\d[\d, ]+)", page("teaching.md"), re.M)
    assert len(courses) == 4
    for course in courses:
        order = list(map(int, re.findall(r"\d+", course)))
        assert [k for at, k in enumerate(order) if not set(needs[k]) <= set(order[:at])] == []


def test_a_reference_is_in_the_bibliography_and_see_also_names_what_is_public():
    works = [cell.source for cell in read(ROOT / "book/bibliography.ipynb").cells]
    things, cited, related = public_things(), set(), set()
    for thing in things.values():
        text = inspect.getdoc(thing) or ""
        cited |= {*re.findall(r"^- (\w+).*? (\(\d{4}\))", section(text, "References"), re.M)}
        related |= {*re.findall(r"^([\w.]+) :", section(text, "See Also"), re.M)}
    assert {("DeLong", "(1988)"), ("Hand", "(2001)"), ("Barreno", "(2007)")} <= cited
    assert {(a, y) for a, y in cited if not any(w.startswith(a) and y in w for w in works)} == set()
    assert "compare_independent" in related
    assert {f"rocdisc.{name}" for name in related} - things.keys() == set()
