"""An explorer's packed states, as a build's kernel hands them to the site, hall and decks."""

from __future__ import annotations

from dataclasses import dataclass
from html import escape

MEDIA_TYPE = "application/vnd.rocdisc.recording+json"


@dataclass(frozen=True)
class Recording:
    id: str
    title: str
    scenes: list[str]
    packed: str
    still: str  # the figure that stands in until the script has run

    def html(self, *, with_still: bool = True) -> str:
        return (
            f'<div class="rocdisc-explorer mathjax_ignore" role="group" data-explorer="{self.id}" '
            f'aria-label="{escape(self.title)}">{self.still if with_still else ""}'
            f'<script type="application/gzip">{self.packed}</script></div>'
        )
