"""Getting about in the site: references, search, code, downloads, and the reader's place."""

import re
import shlex
import subprocess
import sys
import venv

import nbformat
import pytest
from playwright.sync_api import expect

from driving import cards, move, wait_for_formulas
from rocdisc import __version__
from support import ROOT

PHONE = {"viewport": {"width": 390, "height": 700}}


def test_a_reference_leads_to_the_statement_and_that_to_its_code(open_page, site):
    page = open_page((site / "notebooks/08-uncertainty.html").as_uri())
    page.locator("article").get_by_role("link", name="Chapter 5", exact=True).click()
    expect(page.locator("blockquote:target")).to_contain_text("Proposition 5.3")
    wait_for_formulas(page)
    expect(page.locator("blockquote:target")).to_be_in_viewport()

    page.goto((site / "notebooks/01-bayes.html").as_uri())
    page.get_by_role("link", name="normal_log_ratio").click()
    expect(page.locator(".definition:target")).to_contain_text("def normal_log_ratio")
    expect(page.locator(".definition:target")).to_be_in_viewport()


def test_the_reference_links_a_function_to_its_source(open_page, site):
    page = open_page((site / "book/api.html").as_uri())
    assert page.locator("dl.py a[href*='#theorem-']").count() > 3
    page.locator('[id="rocdisc.compare"]').get_by_role("link", name="[source]").click()
    expect(page.locator(".definition:target")).to_contain_text("def compare(")


@pytest.mark.parametrize(
    ("query", "address", "words"),
    [
        ("DeLong", r"08-uncertainty.html.*#.*delong", "DeLong"),
        ("Proposition 5.3", r"05-estimation.html.*#proposition-5-3", "Proposition"),
        ("rd.compare", r"api.html.*#rocdisc.compare$", "compare"),
        ("Krzysko", r"bibliography.html.*#krzysko-", "Krzyśko"),
        ("probit", r"06-binormal.html.*#.*probit|#term-probit", "probit"),
        ("AUC", r"glossary.html.*#term-area-under-the-curve", "AUC"),
        ("cut-off", r"#.*cutoff", "cutoff"),
        ("Glivenko", r"05-estimation.html.*#going-further", "Glivenko"),
    ],
)
def test_search_puts_the_place_first_and_marks_the_words(open_page, site, query, address, words):
    page = open_page((site / "book/preface.html").as_uri())
    page.keyboard.press("Control+k")
    page.keyboard.type(f"{query}\n")
    first = page.locator("#search-results a").first
    assert re.search(address, first.get_attribute("href"))
    first.click()
    marked = page.locator(":target .highlighted")
    expect(marked.filter(has_text=words).first).to_be_in_viewport()


def test_search_finds_a_greek_letter_and_its_button_is_in_sight(open_page, site):
    page = open_page((site / "notebooks/18-calibration.html").as_uri())
    page.get_by_role("button", name="Search").locator("visible=true").last.click(trial=True)
    expect(page.locator(".article-header-buttons .search-button")).to_be_in_viewport()
    page.goto(f"{(site / 'search.html').as_uri()}?q=τ")
    expect(page.locator("#search-results")).to_contain_text("Neyman")


def test_a_query_is_only_text(open_page, served):
    page = open_page(f"{served}/search.html?q=<img src=x onerror=alert(1)>(zzz")
    expect(page.locator("#search-count")).to_contain_text("Nothing in the book")


def assert_replaces_last_weeks_library(line, folder):
    """Last week's has the same version, so pip's usual way would keep it."""
    venv.create(folder, symlinks=True)
    (packages,) = folder.glob("lib/*/site-packages")
    (record := packages / f"rocdisc-{__version__}.dist-info").mkdir()
    (record / "METADATA").write_text(
        f"Metadata-Version: 2.1\nName: rocdisc\nVersion: {__version__}"
    )
    (record / "RECORD").write_text(f"{record.name}/METADATA,,\n{record.name}/RECORD,,")
    command = [sys.executable, "-m", "pip", "--python", folder / "bin/python", *shlex.split(line)]
    subprocess.run([*command, "--no-index", "--no-compile"], check=True)
    assert (packages / "rocdisc/__init__.py").exists()


def test_a_downloaded_chapter_says_what_to_install_and_its_links_work(
    open_page, site, site_url, tmp_path
):
    page = open_page(f"{site_url}/notebooks/05-estimation.html", formulas=False)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download this notebook").click()
    assert download.value.suggested_filename == "05-estimation.ipynb"
    saved = nbformat.read(download.value.path(), as_version=4)
    nbformat.validate(saved)
    source = nbformat.read(ROOT / "notebooks/05-estimation.ipynb", as_version=4)
    code = [[c for c in notebook.cells if c.cell_type == "code"] for notebook in (saved, source)]
    assert code[0] == code[1]

    text = "\n".join(cell.source for cell in saved.cells if cell.cell_type == "markdown")
    wheel = re.search(r'pip install "rocdisc @ (\S+)"', text)[1]
    assert (site / wheel.removeprefix(f"{site_url}/")).stat().st_size > 10**6
    if site_url.startswith("file:"):
        assert "Working in Jupyter" in text
        assert "](book/glossary.ipynb)" in text
    else:
        assert f"]({site_url}/book/jupyter.html)" in text
        assert_replaces_last_weeks_library(re.search("%pip (.*)", text)[1], tmp_path)
        paths = [link.removeprefix(f"{site_url}/") for link in re.findall(r"\]\(([^)#]+)", text)]
        assert len(paths) > 10
        assert [path for path in paths if not (site / path).is_file()] == []


@pytest.mark.parametrize("way", ["reload", "back"])
def test_the_reader_returns_to_their_place_and_every_explorers_state(open_page, site, way):
    page = open_page((site / "notebooks/01-bayes.html").as_uri())
    wait_for_formulas(page)
    roots = page.locator(".rocdisc-explorer").all()
    move(roots[0], "c", 20)
    move(roots[1], "up", 0)
    states = [cards(root) for root in roots]
    page.wait_for_timeout(400)  # the address is written once the hand rests
    solution = page.locator("details", has_text="Solution 1.3")
    solution.locator("summary").click()
    top = page.evaluate("scrollY")
    if way == "reload":
        page.reload()
    else:
        page.goto((site / "book/preface.html").as_uri())
        page.go_back()
    wait_for_formulas(page)
    page.wait_for_function(f"Math.abs(scrollY - {top}) < 3")
    page.wait_for_timeout(500)
    assert page.evaluate("scrollY") == pytest.approx(top, abs=3)
    assert [cards(root) for root in roots] == states
    expect(solution).to_have_attribute("open", "")


def test_on_a_phone_the_contents_close_and_an_answer_shows_with_its_plot(open_page, site):
    page = open_page((site / "notebooks/01-bayes.html").as_uri(), **PHONE)
    page.locator("button.secondary-toggle:visible").click()
    page.locator("dialog[open]").get_by_role("link", name="Summary").click()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator("#summary h2")).to_be_in_viewport()

    root = page.locator(".rocdisc-explorer").first
    root.get_by_role("button", name="A rare class").click()
    root.get_by_role("button", name="Show the answer").click()
    expect(root.locator(".rd-canvas").first).to_be_in_viewport(ratio=0.9)
    expect(root.locator(".rd-answer")).to_be_in_viewport(ratio=0.9)
    expect(page.locator("#pst-back-to-top")).to_be_hidden()
