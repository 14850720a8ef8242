"""The reference pages against the library and the chapters."""

import re

import rocdisc as rd
from support import ROOT


def page(name):
    return (ROOT / "book" / name).read_text(encoding="utf-8")


def test_the_reference_lists_every_public_name_once():
    listed = re.findall(r"\.\. auto(?:function|class):: (\w+)", page("api.md"))
    assert sorted([*listed, "datasets", "explorers", "widgets"]) == sorted(rd.__all__)


def test_each_lecture_fits_in_90_minutes():
    lectures = page("teaching.md").split("\n### ")[1:]
    totals = [sum(map(int, re.findall(r"^\| (\d+) \|", text, re.M))) for text in lectures]
    assert totals == [85] * 14
