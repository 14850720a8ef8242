"""Offer each notebook as a file that works alone. download.js in book/_static saves it.

A page opened from disk may load a script but may not fetch a file, so each is wrapped in a script.
"""

from __future__ import annotations

import json
from pathlib import PurePosixPath

from rocdisc._course.lab.copies import Jupyter
from rocdisc._course.site.wheel import WHEEL_NAME, wheel_of
from rocdisc._document.addresses import Target
from rocdisc._document.book import Book, CodeCell
from rocdisc._document.markdown import Markdown

_SITE = "rocdisc-site:/"  # only the browser knows the site's address


class _LinkedToSite(Jupyter):
    def address(self, target: Target) -> str:
        return target.url or _SITE + target.on_site.seen_from("")


def download_files(book: Book) -> dict[str, bytes]:
    wheel = None if book.install else f"_downloads/{WHEEL_NAME}"
    files = {wheel: wheel_of(book)} if wheel else {}
    for file, page in book.listed.items():
        files[f"_sources/{file}"] = Markdown(page).file()
        if file.endswith(".ipynb"):
            texts = [cell for cell in page.cells if not isinstance(cell, CodeCell)]
            offer = {
                "name": PurePosixPath(file).name,
                "notebook": Jupyter(page).notebook(),
                "site": _SITE,
                "linkedToSite": {cell.id: _LinkedToSite(page)(cell) for cell in texts},
                "wheel": wheel,
            }
            script = f"saveNotebook({json.dumps(offer, sort_keys=True)});"
            files[f"_downloads/{file.removesuffix('.ipynb')}.js"] = script.encode()
    return files
