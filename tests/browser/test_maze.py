"""The maze screen in a real browser."""

import pytest
from playwright.sync_api import expect

from mazepup.lab.player import SPEEDS

PANELS = ("Step", "Table", "Draw", "Mazes", "Settings")
SPILL = "[document.documentElement.scrollWidth - innerWidth, document.documentElement.scrollHeight - innerHeight]"


def middle_of(page, row, column):
    box = page.locator("#maze-squares").bounding_box()
    return box["x"] + box["width"] * (column + 0.5) / 10, box["y"] + box["height"] * (row + 0.5) / 10


@pytest.mark.parametrize("route", ["maze", "worlds/cliff"])
def test_the_speed_slider_keeps_the_focus_when_the_first_episode_ends(lab, route):
    page = lab.open(route)
    page.get_by_role("button", name="Watch").click()
    speed = page.get_by_role("slider", name="Speed")
    speed.press("Home")
    expect(speed).to_have_attribute("aria-valuetext", SPEEDS[0][0])
    speed.press("End")
    expect(page.locator(".run-curve svg")).to_be_visible()
    expect(speed).to_be_focused()


def test_train_finds_forty_steps_without_scrolling_and_a_reload_keeps_it(lab):
    page = lab.open("maze")
    lab.press("Train")
    expect(page.get_by_role("status")).to_contain_text("40 steps")
    assert page.evaluate(SPILL) == [0, 0]
    learnt = page.locator(".mp-numbers").text_content()
    lab.reload()
    expect(page.get_by_role("status")).to_contain_text("40 steps")
    assert page.locator(".mp-numbers").text_content() == learnt

    page.mouse.move(*middle_of(page, 0, 0))
    page.mouse.down()
    page.mouse.move(*middle_of(page, 5, 5))
    page.mouse.up()
    expect(page.get_by_role("img", name="The start is at row 5, column 5")).to_be_visible()
    lab.press("More")
    expect(page.get_by_role("button", name="Step", exact=True)).to_be_focused()
    lab.press("Show as Python")
    expect(page.locator(".cm-content")).to_contain_text("start = (5, 5)")


def test_a_wall_is_drawn_and_undone_by_keyboard_alone(lab):
    page = lab.open("maze")
    page.get_by_role("button", name="Draw").press("Enter")
    for _ in range(10):
        if page.evaluate("document.activeElement.id") != "maze-squares":
            page.keyboard.press("Shift+Tab")
    page.keyboard.press("ArrowDown")
    expect(page.locator(".mp-mark-focus")).to_be_visible()
    page.keyboard.press("Space")
    expect(page.get_by_role("status")).to_contain_text("cannot be reached")
    page.get_by_role("button", name="Undo").press("Enter")
    expect(page.get_by_role("status")).not_to_contain_text("cannot be reached")


@pytest.mark.parametrize(("colours", "width"), [("light", 1024), ("dark", 320)])
def test_every_panel_is_accessible_and_fits_the_width(lab, colours, width):
    lab.page.emulate_media(color_scheme=colours)
    lab.page.set_viewport_size({"width": width, "height": 600})
    page = lab.open("maze")

    def check():
        lab.settled().evaluate("document.querySelectorAll('main details').forEach((fold) => fold.open = true)")
        lab.check_accessibility()
        assert page.evaluate(SPILL)[0] <= 0

    check()
    lab.press("Watch")
    page.get_by_role("slider", name="Speed").press("End")
    lab.settled()
    lab.press("Test")
    check()
    for panel in ("Why?", "More", *PANELS):
        lab.press(panel)
        check()
    page.locator("#menu summary").click()
    lab.press("Larger, with more space")
    check()
