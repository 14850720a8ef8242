"""The names by which the PDF's links reach its pages, and the cells and headings in them."""

from __future__ import annotations

import re
from collections.abc import Iterable

from rocdisc._document import nodes as n
from rocdisc._document.addresses import Target
from rocdisc._document.book import Page


def label_of(file: str, place: str = "") -> str:
    """Return a name that is safe in TeX."""
    name = f"{file}:{place}" if place else file
    return re.sub(r"[^A-Za-z0-9./:-]", lambda sign: f"+{ord(sign[0]):x}+", name)


def slug_of(heading: str) -> str:
    return re.sub(r"[^\w-]", "", heading.strip().lower().replace(" ", "-"))


class Places:
    def __init__(self, pages: Iterable[Page]) -> None:
        self._within = {
            page.file: {c.id for c in page.cells} | {slug_of(h.words) for h in page.find(n.Heading)}
            for page in pages
        }

    def find(self, target: Target) -> str | None:
        """Return a link's label, or None if its page is not printed."""
        if target.file not in self._within:
            return None
        place = target.cell or target.fragment
        known = [name for name in (place, slug_of(place)) if name in self._within[target.file]]
        return label_of(target.file, *known[:1])
