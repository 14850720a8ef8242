"""The lecture hall, on a projector and with a clicker."""

import html
import io
import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

import rocdisc as rd
from driving import READ_CARDS, cards, field, move, serious_faults
from rocdisc import widgets as w
from support import CHAPTERS, HALL

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
# The texts that are too small for the back row, or that leave the slide.
ILLEGIBLE = """root => {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), found = [];
  const floor = document.querySelector("nav").getBoundingClientRect().top;
  for (let node; (node = walker.nextNode()); ) {
    const parent = node.parentElement, box = parent.getBoundingClientRect();
    if (!box.width || !node.data.trim() || parent.closest("button")) continue;
    const scale = parent.closest(".rd-canvas")?.getScreenCTM().d ?? 1;
    const size = scale * parseFloat(getComputedStyle(parent).fontSize);
    const overhang = Math.max(-box.left, -box.top, box.right - innerWidth, box.bottom - floor);
    if (overhang > 1 || size < (parent.matches(".rd-tick") ? 12 : 16)) found.push(node.data);
  }
  return found;
}"""
ALL_OF_A_STEP = f"root => [({READ_CARDS})(root), root.innerText, ({ILLEGIBLE})(root)]"


@pytest.fixture
def open_hall(open_page, site):
    def opener(address="", path=site / HALL, **options):
        page = open_page(path.as_uri() + address, **PROJECTOR | options)
        page.get_by_role("button", name="Full screen").wait_for()
        return page

    return opener


def on_show(page):
    return page.locator(".rocdisc-explorer:visible")


def download(page, kind, folder):
    with page.expect_download() as started:
        page.get_by_role("button", name=f"Save as {kind}").click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def test_a_clicker_shows_every_question_and_answer_in_lecture_order(open_hall, site, definitions):
    pattern = r'<div class="rocdisc-explorer[^>]*aria-label="([^"]*)"'
    titles = [t for name in CHAPTERS for t in re.findall(pattern, (site / name).read_text("utf-8"))]
    page = open_hall()
    for title in map(html.unescape, titles):
        explorer = definitions[title]
        steps = [(explorer._controls.start, explorer.caption)]
        for scene in explorer._scenes:
            steps += [(scene.asked, scene.question), (scene.answered, scene.answer)]
        for state, words in steps:
            root = on_show(page)
            expect(root).to_have_attribute("aria-label", title)
            shown, text, illegible = root.evaluate(ALL_OF_A_STEP)
            assert shown == explorer._readouts(state)
            assert words in text
            assert illegible == [], title
            page.keyboard.press("PageDown")
    page.keyboard.press("PageUp")
    assert explorer._scenes[-1].question in on_show(page).inner_text()


def test_the_arrows_still_step_after_the_mouse_has_used_a_slider(open_hall):
    page = open_hall("#one-threshold-one-point")
    on_show(page).get_by_role("slider").first.click()
    page.keyboard.press("ArrowRight")
    assert "The threshold moves left" in on_show(page).inner_text()


def test_full_screen_and_the_black_screen(open_hall):
    page = open_hall()
    page.keyboard.press("F")
    page.wait_for_function("document.fullscreenElement")
    covered = "document.elementFromPoint(300, 300) === document.body"
    assert not page.evaluate(covered)
    for key in (".", "B", "b"):
        page.keyboard.press(key)
        assert page.evaluate(covered) == (key != "B")


# Slides hold links of these forms, so they must open for good.
@pytest.mark.parametrize(
    ("address", "values", "notice"),
    [
        ("#one-threshold-one-point", {}, "5 of"),
        ("#one-threshold-one-point/a-lax-threshold/answer", {"c": 0}, "5 of"),
        ("#one-threshold-one-point?c=-1.02&distance=3", {"c": -1, "distance": 3}, "5 of"),
        ("#one-threshold-one-point/gone?c=0&x=<b>&distance=%", {"c": 0}, "gone, x=<b>, distance=%"),
    ],
)
def test_an_address_opens_its_state(open_hall, address, values, notice):
    page = open_hall(address)
    assert cards(on_show(page)) == rd.explorers.threshold_on_densities().readouts(**values)
    assert notice in page.locator(".rd-notice").inner_text()


def test_only_the_explorer_asked_for_is_drawn_and_quick_clicks_are_not_lost(open_hall):
    page = open_hall("#one-threshold-one-point")
    assert page.locator(".rd-ready").count() == 1
    n_steps = 2 * len(rd.explorers.threshold_on_densities()._scenes) + 2
    clicks = "n => { while (n--) document.querySelector('[aria-label=\"Next step\"]').click(); }"
    page.evaluate(clicks, n_steps)
    expect(on_show(page)).to_contain_text(rd.explorers.threshold_on_data()._scenes[0].question)
    assert page.locator(".rd-ready").count() == 2


def test_an_answer_goes_when_a_control_moves_and_in_a_link_to_another_state(open_hall):
    scene = "#one-threshold-one-point/a-lax-threshold"
    page = open_hall(f"{scene}/answer")
    expect(on_show(page).locator(".rd-answer")).to_contain_text("0.977")
    move(on_show(page), "c", 3)
    assert f"{scene}?" in page.url
    for each in (page, open_hall(f"{scene}/answer?c=2")):
        assert on_show(each).locator(".rd-answer").text_content() == ""


def test_a_list_that_was_opened_and_closed_leaves_the_arrows_to_the_clicker(open_hall):
    page = open_hall("#a-threshold-across-569-breast-masses")
    for choices in (
        on_show(page).get_by_role("combobox"),
        page.get_by_label("Explorer", exact=True),
    ):
        choices.dispatch_event("pointerdown")
        choices.focus()
        page.keyboard.press("ArrowRight")
    expect(on_show(page).locator(".rd-answer")).to_contain_text("0.213")


def test_the_hall_leads_back_to_the_chapter_and_remembers_the_dark(open_hall):
    page = open_hall("#tilt-the-line")
    page.get_by_role("button", name="Light or dark").click()
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    on_show(page).wait_for()
    page.get_by_role("link", name="Chapter").click()
    expect(page.locator('article [data-explorer="tilt-the-line"].rd-ready')).to_be_in_viewport()


@pytest.mark.parametrize(
    ("window", "paper"),
    [
        (
            (1280, 720),
            {"format": "A4", "margin": dict.fromkeys(["top", "right", "bottom", "left"], "1cm")},
        ),
        ((1024, 768), {"prefer_css_page_size": True}),
    ],
)
def test_every_explorer_prints_on_one_page_that_bears_its_name(
    open_hall, definitions, window, paper
):
    page = open_hall(viewport=dict(zip(("width", "height"), window, strict=True)))
    for explorer in definitions.values():
        page.evaluate("to => location.hash = to", f"{explorer.id}/{explorer._scenes[0].id}/answer")
        expect(on_show(page)).to_contain_text(explorer._scenes[0].answer)
        printed = PdfReader(io.BytesIO(page.pdf(**paper)))
        assert (len(printed.pages), printed.metadata.title) == (1, explorer.title)
        text = "".join(printed.pages[0].extract_text().split())
        assert all("".join(value.split()) in text for value in cards(on_show(page)).values())


def test_the_state_on_show_saves_as_html_svg_and_pdf(open_hall, tmp_path):
    page = open_hall("#tilt-the-line")
    move(on_show(page), "prevalence", 1)
    shown = cards(on_show(page))

    saved = open_hall(path=download(page, "HTML", tmp_path), offline=True)
    assert cards(saved.locator(".rocdisc-explorer")) == shown
    move(on_show(saved), "cost", 3)
    assert cards(on_show(saved)) != shown

    drawing = " ".join(ElementTree.parse(download(page, "SVG", tmp_path)).getroot().itertext())
    (sheet,) = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    for text in (drawing, sheet.extract_text()):
        assert all(value in text for value in shown.values())


def test_a_lecturers_own_explorer_saves_as_one_file(open_hall, tmp_path):
    title = "Moc <b>testu</b>, żółć & 100%?"
    explorer = w.Explorer(
        title,
        controls=[w.Slider("k", "K", [-1, 1, 2]), w.Choice("sign", "Sign", ["a&b", "c+d"])],
        panels=[w.Card(lambda k, sign: w.Readout("k", f"{k} {sign}"))],
        scenes=[w.Scene("Two", "</script>?", "Two.", {"k": 2})],
    )
    page = open_hall(path=explorer.save(tmp_path / "own.html", k=-1, sign="c+d"), offline=True)
    assert (page.title(), cards(on_show(page))) == (title, {"k": "-1 c+d"})
    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")
    assert cards(on_show(page)) == {"k": "2 a&b"}


@pytest.mark.parametrize("colours", ["light", "dark"])
def test_the_hall_is_accessible_light_and_fits_a_phone(open_hall, site, colours):
    page = open_hall("#build-the-staircase/ties", color_scheme=colours)
    assert serious_faults(page) == []
    assert (site / HALL).stat().st_size <= 2_000_000
    page.set_viewport_size({"width": 375, "height": 700})
    page.wait_for_function("document.documentElement.scrollWidth === 375", timeout=5000)


def test_a_setting_outlasts_a_step_away_and_goes_with_the_link_to_the_chapter(open_hall):
    page = open_hall("#one-threshold-one-point")
    move(on_show(page), "c", 20)
    moved = cards(on_show(page))
    for key in ("PageDown", "PageUp"):
        page.keyboard.press(key)
    expect(field(on_show(page), "c")).to_have_value("20")
    page.get_by_role("link", name="Chapter").click()
    root = page.locator('[data-explorer="one-threshold-one-point"]')
    expect(field(root, "c")).to_have_value("20")
    assert cards(root) == moved
