"""The built book. These tests find pages and explorers themselves, so new chapters are covered."""

import html
import re

import numpy as np
import pytest

from driving import cards, confusion_at, drag_handle_to_tick, field, move, picture
from support import NOTEBOOKS, ROOT, book_explorers

CHAPTERS = [f"notebooks/{path.stem}.html" for path in NOTEBOOKS]
PAGES = [*CHAPTERS, *(f"book/{path.stem}.html" for path in sorted(ROOT.glob("book/*.md")))]
CANCER = "A threshold across 569 breast masses"


@pytest.fixture(scope="module")
def definitions():
    return {explorer.title: explorer for explorer in book_explorers()}


def explorers_on(page, definitions):
    roots = page.locator(".rocdisc-explorer").all()
    assert roots
    return [(root, definitions[root.get_attribute("aria-label")]) for root in roots]


def test_the_book_builds_with_every_explorer_once_and_within_its_weight(site, definitions):
    pattern = r'<div class="rocdisc-explorer[^>]*aria-label="([^"]*)">(.*?)</div>'
    found = [m for page in CHAPTERS for m in re.findall(pattern, (site / page).read_text("utf-8"))]
    assert sorted(html.unescape(title) for title, _ in found) == sorted(definitions)
    assert [title for title, body in found if len(body) > 500_000] == []
    assert [page for page in PAGES if (site / page).stat().st_size > 2_000_000] == []


@pytest.mark.parametrize("name", PAGES)
def test_formulas_render(open_page, site_url, name):
    page = open_page(f"{site_url}/{name}")
    page.wait_for_function("!document.querySelector('article .math:not(:has(mjx-container))')")
    assert page.locator("mjx-merror, mjx-mtext[style*='red']").count() == 0
    leftovers = page.locator("article").first.evaluate(
        """article => {
          const copy = article.cloneNode(true);
          copy.querySelectorAll("pre, code, .math, .rocdisc-explorer").forEach(e => e.remove());
          return copy.textContent.match(/.{0,20}(\\$|\\*\\*|\\\\[a-z]+).{0,20}/g);
        }"""
    )
    assert leftovers is None


@pytest.mark.parametrize("name", CHAPTERS)
def test_every_control_changes_its_own_picture_by_keyboard(open_page, site_url, definitions, name):
    found = explorers_on(open_page(f"{site_url}/{name}"), definitions)
    at_start = [picture(root) for root, _ in found]
    for root, explorer in found:
        controls = explorer._controls
        for control, start in controls.start.items():
            is_toggle = field(root, control).get_attribute("type") == "checkbox"
            key = "Space" if is_toggle else "End" if start < controls.sizes[control] - 1 else "Home"
            root.get_by_label(controls.by_name[control].label, exact=True).press(key)
            changed = [e for (r, e), old in zip(found, at_start, strict=True) if picture(r) != old]
            assert changed == [explorer], control
            root.get_by_role("button", name="Reset").press("Enter")
            assert [picture(r) for r, _ in found] == at_start


@pytest.mark.parametrize("name", CHAPTERS)
def test_readouts_equal_the_librarys_at_sampled_states(open_page, site_url, definitions, name):
    rng = np.random.default_rng(0)
    for root, explorer in explorers_on(open_page(f"{site_url}/{name}"), definitions):
        controls = explorer._controls
        for _ in range(6):
            state = {control: int(rng.integers(size)) for control, size in controls.sizes.items()}
            for control, position in state.items():
                move(root, control, position)
            assert cards(root) == explorer.readouts(**controls.values(list(state), state))
            assert "NaN" not in picture(root)


def test_dragging_the_threshold_across_the_cancer_data(open_page, site_url, cancer):
    page = open_page(f"{site_url}/notebooks/03-thresholds.html")
    root = page.get_by_role("group", name=CANCER)
    roc_plot = root.locator(".rd-canvas").nth(1)
    for feature, tick in [("mean_radius", "10"), ("mean_radius", "20"), ("worst_area", "1000")]:
        field(root, "feature").select_option(feature)
        drag_handle_to_tick(root, tick)
        threshold = float(root.locator(".rd-value").inner_text())
        assert threshold == pytest.approx(float(tick), rel=0.02)
        assert cards(root).items() >= confusion_at(cancer, feature, threshold).items()

        frame = roc_plot.locator(".rd-frame").evaluate("e => e.getBBox().width")
        x, y = roc_plot.evaluate(
            """plot => {
              const frame = plot.querySelector(".rd-frame").getBBox();
              const dot = plot.lastChild.getBBox(), radius = dot.width / 2;
              return [dot.x + radius - frame.x, frame.y + frame.height - dot.y - radius];
            }"""
        )
        shares = (cancer.X[feature] > threshold).groupby(cancer.y).mean()
        assert [x / frame, y / frame] == pytest.approx(shares.tolist(), abs=0.002)


@pytest.mark.parametrize("name", PAGES)
def test_a_page_fits_a_phone_in_the_dark(open_page, site, name):
    phone = {"viewport": {"width": 375, "height": 700}, "color_scheme": "dark"}
    page = open_page((site / name).as_uri(), **phone)
    page.wait_for_function("!document.querySelector('article .math:not(:has(mjx-container))')")
    page.evaluate("document.querySelectorAll('article details').forEach(d => d.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    for root in page.locator(".rocdisc-explorer").all():
        assert root.evaluate("e => e.scrollWidth <= e.clientWidth")
        background = root.evaluate("e => getComputedStyle(e).backgroundColor")
        assert max(map(int, re.findall(r"\d+", background))) < 64


def test_without_javascript_each_explorer_is_a_figure(browser, site):
    with browser.new_context(java_script_enabled=False, offline=True) as context:
        page = context.new_page()
        page.goto((site / "notebooks/03-thresholds.html").as_uri())
        figure = page.get_by_role("group", name=CANCER).get_by_role("img")
        assert figure.bounding_box()["height"] > 300
        assert "confusion table" in figure.get_attribute("alt")


def test_search_finds_a_chapter(open_page, site_url):
    page = open_page(f"{site_url}/search.html?q=probit")
    assert "binormal" in page.locator("#search-results").get_by_text("6. Prop").first.inner_text()
