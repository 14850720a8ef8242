"""The book's build and weight, and how soon an explorer answers the hand."""

import re
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from subprocess import run
from typing import Any

import nbformat
import numpy as np

import rocdisc as rd
from benchmarks.timing import Row
from tests.driving import wait_for_formulas
from tests.launching import chromium, jupyterlab, run_all_cells

# Moves every slider through up to 30 stops, and times the handler and the layout that it causes.
_SWEEP = """async root => {
  const times = [];
  root.scrollIntoView({behavior: "instant"});
  for (const input of root.querySelectorAll(".rd-controls input[type=range]")) {
    for (let k = 0; k < 30; k++) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      input.value = Math.round((k * input.max) / 29);
      input.dispatchEvent(new Event("input"));
      root.getBoundingClientRect();
      times.push(performance.now() - start);
    }
  }
  return times;
}"""
# Records the time from each key press to the next picture within an element.
_WATCH = """(element, picture) => {
  window.delays = [];
  let pressed;
  document.addEventListener("keydown", () => (pressed = performance.now()), true);
  new MutationObserver(changes => {
    const nodes = changes.flatMap(change => [change.target, ...change.addedNodes]);
    const drew = nodes.some(n => n.matches?.(picture) || n.querySelector?.(picture));
    if (drew) window.lastDrawn = performance.now(), window.nDrawn = (window.nDrawn ?? 0) + 1;
    if (drew && pressed) delays.push(performance.now() - pressed), (pressed = undefined);
  }).observe(element, {subtree: true, childList: true});
}"""
# Records the time from the start of loading to the frame after the first plot is in the page.
_NOTE_FIRST_PICTURE = """new MutationObserver((_, observer) => {
  if (!document.querySelector(".rd-frame")) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => (window.firstPicture = performance.now())));
}).observe(document, {subtree: true, childList: true})"""
_CELLS = [
    "import numpy as np\nimport rocdisc as rd\nfrom rocdisc import widgets as w\n"
    "explorer = rd.explorers.threshold_on_data()\nexplorer",
    "import io\nfrom IPython.display import Image, display\nfrom ipywidgets import interact\n"
    "@interact(c=(10.0, 25.0, 0.15))\ndef same_figure(c=15.0):\n"
    "    explorer.figure(c=c).savefig(file := io.BytesIO())\n    display(Image(file.getvalue()))",
    "import time\ndef slow(k):\n    time.sleep(0.1)\n    return w.Points(k, 0.5)\n"
    "plot = w.Plot(slow, x=w.Axis('k', 0, 100), y=w.Axis('', 0, 1), drag='k')\n"
    "w.Explorer('A slow layer', controls=[w.Slider('k', 'K', range(101), start=0)], panels=[plot])",
]


def _seconds_to_build(checkout: Path) -> float:
    start = time.perf_counter()
    run([sys.executable, "-m", "rocdisc", "book"], cwd=checkout, check=True, capture_output=True)
    return time.perf_counter() - start


def _rebuilds(checkout: Path) -> Iterator[Row]:
    clean = _seconds_to_build(checkout)
    yield Row("`make book`, clean", "time", clean, " s", at_most=240)
    for name, kind in [
        ("02-learning", "markdown"),
        ("04-properties", "code"),
        ("02-learning", "code"),
    ]:
        path = checkout / "notebooks" / f"{name}.ipynb"
        notebook = nbformat.read(path, as_version=4)
        next(cell for cell in notebook.cells if cell.cell_type == kind).source += (
            "\n\n# Edited" if kind == "code" else "\n\nEdited."
        )
        nbformat.write(notebook, path)
        work = f"`make book`, after an edit to the {kind} of {name}"
        share = 100 * _seconds_to_build(checkout) / clean
        yield Row(work, "share of a clean build", share, "%", at_most=25)


def _milliseconds_to_picture(browser: Any, url: str) -> float:
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.add_init_script(_NOTE_FIRST_PICTURE)
    page.goto(url)
    milliseconds = page.wait_for_function("window.firstPicture").json_value()
    page.close()
    return milliseconds


def _first_pictures(out: Path, browser: Any) -> Iterator[Row]:
    explorer = rd.explorers.threshold_on_densities()
    deck = out / "slides/03-thresholds.html"
    slide = next(
        number
        for number, section in enumerate(deck.read_text("utf-8").split("<section")[1:])
        if f'data-explorer="{explorer.id}"' in section
    )
    urls = {
        "alone": explorer.save(out / "alone.html").as_uri(),
        "the hall": f"{(out / 'book/lecture-hall.html').as_uri()}#{explorer.id}",
        "a deck": f"{deck.as_uri()}#/{slide}",
    }
    turns = [[_milliseconds_to_picture(browser, url) for url in urls.values()] for _ in range(9)]
    times = dict(zip(urls, np.median(turns, axis=0), strict=True))
    for name in ("the hall", "a deck"):
        detail = f"{times[name]:.0f} ms; time relative to a file with that explorer alone"
        yield Row(f"first picture in {name}", detail, times[name] / times["alone"], at_most=2)


def site() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        checkout = Path(folder, "checkout")
        shutil.copytree(
            ".", checkout, ignore=shutil.ignore_patterns(".*", "_build", "node_modules")
        )
        yield from _rebuilds(checkout)

        out = checkout / "_build" / "html"
        pages = [*out.glob("notebooks/*.html"), *out.glob("book/*.html")]
        heaviest = max(pages, key=lambda page: page.stat().st_size)
        yield Row(
            "weight of a page", heaviest.name, heaviest.stat().st_size / 1000, " kB", at_most=2000
        )
        pattern = r'<div class="rocdisc-explorer[^>]*aria-label="([^"]*)"[^>]*>(.*?)</div>'
        size, title = max(
            (len(body), t) for p in pages for t, body in re.findall(pattern, p.read_text("utf-8"))
        )
        yield Row("weight of an explorer", title, size / 1000, " kB", at_most=500)

        slowest = []
        with chromium() as browser:
            yield from _first_pictures(out, browser)
            page = browser.new_page(viewport={"width": 1280, "height": 900})
            for path in out.glob("notebooks/*.html"):
                page.goto(path.as_uri())
                wait_for_formulas(page)
                for root in page.locator(".rocdisc-explorer.rd-ready").all():
                    if times := root.evaluate(_SWEEP):
                        slowest.append((np.quantile(times, 0.95), root.get_attribute("aria-label")))
        delay, title = max(slowest)
        yield Row(
            "redraw on the site",
            f"95th percentile, slowest explorer: {title}",
            delay,
            " ms",
            at_most=16,
        )


def _median_delay(page: Any, area: Any, picture: str) -> float:
    area.evaluate(_WATCH, picture)
    for k in range(15):
        area.get_by_role("slider").press("ArrowRight")
        page.wait_for_function(f"delays.length > {k}")
        page.wait_for_timeout(250)
    return float(np.median(page.evaluate("delays")))


def lab() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        home = Path(folder)
        (home / "notebooks").mkdir()
        notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, _CELLS)])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, home / "notebooks/race.ipynb")
        with jupyterlab(home) as url:
            page = browser.new_page(viewport={"width": 1280, "height": 900})
            page.goto(url.format("race.ipynb"))
            slow = run_all_cells(page, "A slow layer")
            ours = _median_delay(page, page.locator(".rocdisc-explorer").first, ".rd-canvas")
            theirs = _median_delay(page, page.locator(".widget-interact"), "img")
            yield Row(
                "redraw in JupyterLab",
                f"{ours:.0f} ms; faster than `interact`",
                theirs / ours,
                at_least=5,
            )

            slow.scroll_into_view_if_needed()
            slow.evaluate(_WATCH, ".rd-canvas")
            for name, part in [("the plot", ".rd-frame"), ("the slider", ".noUi-base")]:
                slow.get_by_role("button", name="Reset").click()
                page.wait_for_timeout(1000)
                box = slow.locator(part).bounding_box()
                page.mouse.move(box["x"], y := box["y"] + box["height"] / 2)
                page.mouse.down()
                page.mouse.move(box["x"] + box["width"], y, steps=60)
                page.mouse.up()
                page.evaluate("window.nDrawn = 0")
                slow.locator(".rd-value", has_text="100").wait_for()
                page.wait_for_timeout(1000)
                detail = "frames drawn after the hand stops, when each takes 100 ms"
                yield Row(f"a fast drag of {name}", detail, page.evaluate("nDrawn"), "", at_most=2)


PARTS = [site, lab]
