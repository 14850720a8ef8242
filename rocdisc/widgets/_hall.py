"""A page that needs no other file, and shows explorers one at a time, as large as the screen."""

from __future__ import annotations

from collections.abc import Mapping
from html import escape

from rocdisc.widgets._assets import hall_script, hall_stylesheet


def hall_html(title: str, groups: Mapping[str, str], *, start: str = "", home: str = "") -> str:
    """Return the page.

    `groups` maps a chapter's title to its explorers' HTML. The page opens at the address `start`,
    unless its URL has one. `home` is a link back to the book.
    """
    sections = "\n".join(
        f'<div data-group="{escape(name)}">{explorers}</div>' for name, explorers in groups.items()
    )
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{escape(title)}</title>
<style>{hall_stylesheet()}</style>
<body class="rd-hall" data-start="{escape(start)}" data-home="{escape(home)}">
<main>{sections}</main>
<noscript><p>The explorers move only with JavaScript.</p></noscript>
<script>{hall_script()}</script>
</body>
</html>
"""
