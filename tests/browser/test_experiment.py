"""The Experiment screen in a real browser."""

import re

import pytest
from playwright.sync_api import expect

FITS = "document.documentElement.scrollWidth <= innerWidth && document.documentElement.scrollHeight <= innerHeight"


def check_every_look(lab):
    """It fits a netbook and a phone, and axe finds nothing in light or dark."""
    page = lab.settled()
    assert page.evaluate(FITS)
    lab.check_accessibility()
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    lab.check_accessibility()
    page.emulate_media(color_scheme="light")
    page.set_viewport_size({"width": 1024, "height": 600})


def status(page):
    return page.locator("main").get_by_role("status")


@pytest.fixture
def still_lab(lab):
    lab.page.emulate_media(reduced_motion="reduce")
    return lab


def test_a_race_then_twenty_give_a_chart_a_table_and_a_spreadsheet(still_lab):
    lab = still_lab
    page = lab.open("experiment")
    page.get_by_label("Episodes").fill("100")
    page.get_by_label("Pup A").fill("0.5")
    lab.press("Race once")
    expect(status(page)).to_contain_text("One race can be luck")
    check_every_look(lab)
    lab.press("20 races")
    expect(status(page)).to_contain_text("B won")
    check_every_look(lab)
    with page.expect_download() as download:
        lab.press("Download CSV")
    assert len(download.value.path().read_text("utf-8-sig").splitlines()) == 41
    lab.press("Show as Python")
    expect(page.locator("main")).to_contain_text("learning_rate=[0.5, 1], runs=20, episodes=100")


def test_twenty_agents_train_are_tested_and_come_back_after_a_reload(lab):
    page = lab.open("experiment/luck")
    lab.press("Train")
    expect(status(page)).to_contain_text("All 20 have learnt")
    expect(page.locator("[aria-current=step]")).to_contain_text("Training")
    check_every_look(lab)
    boards = page.get_by_role("list", name="The agents").inner_text()
    lab.reload()
    assert lab.settled().get_by_role("list", name="The agents").inner_text() == boards
    lab.press("Test")
    expect(page.locator("[aria-current=step]")).to_contain_text("Testing")
    expect(status(page)).to_contain_text("20 of 20 reached the goal. That took 40 steps")
    check_every_look(lab)


def test_the_blind_game_is_played_by_keyboard_alone(still_lab):
    lab = still_lab
    page = lab.open("experiment/be-the-agent")
    check_every_look(lab)

    def offered():
        return re.search(r"Choose ([A-D])", status(lab.answered()).inner_text())

    first = status(page).inner_text()
    page.keyboard.press(offered()[1].lower())  # The game does not have the focus, so a letter does nothing.
    assert status(lab.answered()).inner_text() == first
    page.get_by_role("group", name="The game").focus()
    while letter := offered():
        page.keyboard.press(letter[1].lower())
    expect(page.get_by_role("button", name="Next episode")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("group", name="The game")).to_be_focused()
    expect(status(page)).to_contain_text("Episode 2")
    lab.press("Map")
    expect(page.get_by_role("heading", name="This is where you were")).to_be_focused()
    expect(status(page)).to_contain_text("An agent had no map either")
    check_every_look(lab)
