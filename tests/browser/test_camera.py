"""The camera, in Chromium with a film of the printed mat in place of a lens."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from mazepup import Agent
from mazepup.publishing.page import phone_page
from mazepup.publishing.sharing import Share
from mazepup.robots.jobs.floor_run import FloorRun
from mazepup.robots.robot import Robot
from mazepup.worlds import TreasureHunt

from ..publishing.test_sharing import drive_on
from . import filming
from .conftest import PATIENCE, Lab
from .test_robot import carry_on_until, with_hub

# Notes every stream that the page is given, to see that each is stopped.
SPY = """if (navigator.mediaDevices) {
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    window.streams = [];
    navigator.mediaDevices.getUserMedia = async (wish) => (streams.push(await open(wish)), streams.at(-1));
}"""
LAN = "--host-resolver-rules=MAP lan.test 127.0.0.1"
LIVE = "streams.filter(stream => stream.active).length"


@pytest.fixture(scope="module")
def reel(tmp_path_factory):
    path = tmp_path_factory.mktemp("film") / "mat.y4m"
    filming.film(path, Image.new("L", (1, 1)), 0)  # There must be a film when Chromium starts.
    return path


@pytest.fixture(scope="module")
def chromium(playwright, reel):
    browser = filming.launch(playwright, reel, LAN)
    yield browser
    browser.close()


@pytest.fixture(scope="module")
def island(chromium):
    return filming.printed(chromium, "island")


def turn_on(page, until="found"):
    page.context.grant_permissions(["camera"])
    page.get_by_role("button", name="Use the camera").click()
    expect(page.locator("html")).to_have_attribute("data-camera", until)


def expect_pup(page, row, column, more=""):
    told = re.compile(f"pup is at row {row}, column {column}{more}")
    expect(page.locator("#camera-overlay svg")).to_have_attribute("aria-label", told)


def test_the_lab_draws_on_the_mat_drives_by_bluetooth_and_survives_trouble(lab, reel, island):
    squares, cards = island
    hand_on_one = [filming.covered(cards[0]), *cards[1:]]
    in_frame = filming.film(reel, filming.assembled(squares, hand_on_one, floor=20), tilt=45, turn=200)
    lab.page.add_init_script(SPY)
    hub, page = with_hub(lab), lab.open("hunt/island")
    assert page.evaluate("streams.length") == 0
    turn_on(page)
    for row, column in ((0, 1), (0, 2)):  # It is seen from the far side, so "right" is to the left.
        page.mouse.click(*filming.on_page(page, in_frame(column + 0.5, row + 0.5)))
        expect_pup(page, row, column)
    page.keyboard.press("ArrowDown")
    expect_pup(page, 1, 2)
    lab.press("Robot")
    lab.press("Connect a LEGO robot")
    expect(page.locator("#camera")).to_have_class("real-robot")
    carry_on_until(lab, lambda: "calibrate" in page.inner_text("#robot-bar"))
    page.mouse.click(*filming.on_page(page, in_frame(2.5, 2.5)))
    carry_on_until(lab, lambda: "pup is at row 2" in page.get_attribute("#camera-overlay svg", "aria-label"))
    assert any(b" F 180" in write for write in hub.writes)
    assert filming.worst_error(page, in_frame, 4) < 0.05
    words, values = page.locator("#camera-words"), lab.settled().locator("#camera-overlay .layer-values")
    before = values.inner_html()

    page.evaluate("streams[0].getTracks()[0].dispatchEvent(new Event('ended'))")  # As when it is unplugged.
    expect(words).to_contain_text("The camera is not sending pictures.")
    page.context.clear_permissions()
    page.context.grant_permissions([])
    lab.press("Use the camera")
    expect(words).to_contain_text("The camera is not allowed.")
    filming.film(reel, filming.assembled(squares, [cards[1], cards[0], *cards[2:]]), 20)
    turn_on(page, until="misplaced")
    lab.press("Camera off")
    assert page.evaluate(LIVE) == 0
    filming.film(reel, filming.assembled(squares, [*cards[:3], *[None] * 5]), 20)
    turn_on(page, until="looking")
    page.wait_for_function("() => document.querySelector('video').currentTime > 0.9")
    expect(words).to_contain_text("at least 4 markers")
    assert "<text" in before
    assert values.inner_html() == before

    assert page.evaluate(LIVE) == 1
    page.get_by_role("link", name="Maze", exact=True).click()
    expect(page.locator("video")).to_have_count(0)
    assert page.evaluate(LIVE) == 0


def test_a_phone_sees_the_mat_and_the_robot_obeys_it(playwright, chromium, reel, island):
    tape_grid = filming.assembled(*island, card_width=170)  # The same cards, round squares of 25 cm.
    in_frame = filming.film(reel, tape_grid, tilt=35, turn=15)
    agent, robot = Agent(TreasureHunt("island"), seed=1), Robot.simulated()
    outing = FloorRun(agent, robot, episodes=1, asks=True)
    context = chromium.new_context(ignore_https_errors=True, viewport={"width": 360, "height": 700}, has_touch=True)
    context.set_default_timeout(PATIENCE)
    errors, sent = [], []
    context.on("request", lambda request: sent.append((request.url, request.post_data)))

    with Share(outing, "127.0.0.1") as share:
        link = share.link.replace("127.0.0.1", "lan.test")
        phone, other = Lab(context, link, errors, []), Lab(context, link, errors, [])
        page = phone.page
        drive_on(outing)
        other.page.goto(link)
        page.goto(link)
        turn_on(page)
        assert filming.worst_error(page, in_frame, 4) < 0.05
        phone.check_accessibility()
        moves = [  # A best route, by tapping the mat, by a button on another phone, and by a key.
            ("down", lambda: page.touchscreen.tap(*filming.on_page(page, in_frame(0.5, 1.5))), (1, 0)),
            ("down", lambda: other.page.get_by_role("button", name="Down").click(), (2, 0)),
            ("right", lambda: page.keyboard.press("ArrowRight"), (2, 1)),
        ]
        for move, advise, (row, column) in moves:
            with context.expect_event("response", lambda response: response.url.endswith("/advice")) as answered:
                advise()
            assert answered.value.text() == f"You advised {move}."
            drive_on(outing)
            assert (outing.last_step.action, outing.last_step.why, outing.state[0]) == (move, "told", (row, column))
            for tab in (page, other.page):
                expect_pup(tab, row, column, r".*Marked: \?")
        assert errors == []
        view = share.audience.view._asdict()
    expect(page.get_by_role("alert")).to_contain_text("The laptop is not answering.")
    context.close()
    # One move costs 1, learnt at a rate of 0.7, and advice adds 10.
    assert agent.table[(0, 0), False]["down"] == pytest.approx(-0.7 + 10)
    assert all(url.startswith(link) and len(data or "") < 50 for url, data in sent)  # No frame leaves the phone.

    # The same page on a device with no camera, and then from an address that is not secure.
    browser = filming.launch(playwright, None, LAN, "--use-fake-device-for-media-stream=device-count=0")
    page = browser.new_page(permissions=["camera"])
    page.route("**/", lambda route: route.fulfill(body=phone_page(), content_type="text/html"))
    page.route("**/view?*", lambda route: route.fulfill(json=view))
    for address, words in (("https://lan.test/", "No camera was found."), ("http://lan.test/", "address begins https")):
        page.goto(address)
        page.get_by_role("button", name="Use the camera").click()
        expect(page.locator("#camera-words")).to_contain_text(words)
    browser.close()
