"""The teacher's pack in a browser: slides by clicker, the Teachers screen, and every page on paper."""

import re

import pytest
from playwright.sync_api import expect

from mazepup.course import load_course
from mazepup.course.progress.results import Result, write_code
from mazepup.course.teaching.loading import load_pack
from mazepup.course.teaching.paper import to_print
from mazepup.publishing.page import fonts

PACK = load_pack()
SPILLS = """box => {
    const edge = box.getBoundingClientRect();
    return [...box.querySelectorAll("p, li, table, button, svg:not(svg svg)")].filter(inner => {
        const { right, bottom, top } = inner.getBoundingClientRect();
        return right > edge.right + 2 || bottom > edge.bottom + 2 || (bottom > top && top < edge.top - 2);
    }).map(inner => inner.outerHTML.slice(0, 80));
}"""


def test_a_clicker_runs_the_slides_and_a_reload_keeps_the_place(lab):
    page = lab.open("slides/lesson-1/8")
    lab.press("Notes")  # The focus is now on a button, and the clicker must still work.
    expect(page.get_by_role("region", name="Notes")).to_contain_text("Where is the route kept?")
    for told in ("Trained for 30 episodes.", "14 steps"):
        page.keyboard.press("PageDown")
        expect(page.locator(".demo-told")).to_contain_text(told)
        lab.settled()
    expect(page.locator(".slide-reveal")).to_be_hidden()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".slide-reveal")).to_be_visible()
    lab.check_accessibility()
    page.keyboard.press("PageDown")
    expect(page.locator("h1")).to_have_text("The treat has moved")
    lab.reload()
    expect(page.locator("h1")).to_have_text("The treat has moved")
    page.keyboard.press("PageUp")
    expect(page.locator(".slide-number")).to_have_text("8 of 14")
    lab.press("Full screen")
    expect(page.locator("html:fullscreen")).to_have_count(1)


def test_every_slide_fits_a_small_projector(lab):
    page, spills = lab.open("slides"), {}
    for deck in PACK.decks.values():
        for number in range(1, len(deck.slides) + 1):
            page.evaluate(f"location.hash = 'slides/{deck.id}/{number}'")
            body = page.locator(f"#slide-{deck.id}-{number} .slide-body")
            spills[deck.id, number] = body.evaluate(SPILLS)
    assert {slide: spilt for slide, spilt in spills.items() if spilt} == {}


def test_a_teacher_adds_up_codes_and_prints_a_page(lab):
    page = lab.open("teachers")
    lesson = load_course().lessons["lesson-1"]
    page.get_by_label("Paste the class").fill(write_code(Result(lesson, [1] * len(lesson.tasks), [1, 0, 2])))
    expect(page.locator("main")).to_contain_text("1 pupil got 3 right")
    lab.check_accessibility()
    page.get_by_role("link", name="what you need to know", exact=True).click()
    expect(page.locator("h1")).to_have_text("What you need to know")
    page.emulate_media(color_scheme="dark")
    lab.check_accessibility()
    lab.press("Print")
    expect(page.frame_locator("#printing").locator("h1")).to_have_text("What you need to know")
    assert page.context.cookies() == []


@pytest.fixture(scope="module")
def printer(chromium):
    context = chromium.new_context()
    yield context.new_page()
    context.close()


@pytest.mark.parametrize("name", PACK.pages)
def test_a_page_prints_on_as_many_sides_as_it_says(printer, name):
    page = PACK.pages[name]
    printer.emulate_media(media="print")
    printer.set_content(to_print(page, fonts()))
    printer.evaluate("document.fonts.ready.then(() => {})")
    assert printer.locator(".paper").evaluate(SPILLS) == []
    printed = [printer.pdf(format=paper, landscape=page.landscape) for paper in ("A4", "Letter")]
    sides = [len(re.findall(rb"/Type /Page\b", pdf)) for pdf in printed]
    if page.sides:
        assert sides == list(page.sides)
    else:  # It grows with the course. Two tasks should fit a side.
        assert max(sides) <= 1 + page.body.count("<h2") / 2
