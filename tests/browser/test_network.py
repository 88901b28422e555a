"""The network screen in a real browser."""

import re

from playwright.sync_api import expect

from mazepup.course.activities.network.contest import Entrant


def test_it_is_wired_driven_edited_and_still_there_after_a_reload(lab):
    page = lab.open("network")
    lab.press("Wire")
    page.get_by_role("group", name="When moving").get_by_role("button", name="forward left").click()
    page.get_by_role("checkbox", name="Exploring").click()
    expect(page.get_by_role("checkbox", name="Learning")).not_to_be_checked()
    lab.press("Single step")
    expect(page.locator(".network-score")).to_contain_text("forward left")
    lab.check_accessibility()
    lab.press("Weights")
    page.get_by_label("Weight from moving to back right").fill("250")
    page.keyboard.press("Enter")
    lab.press("Drive")
    page.keyboard.press("ArrowUp")
    expect(page.locator(".network-score")).to_contain_text("+100")
    expect(lab.reload().locator(".network-picture svg")).to_contain_text("250.0")
    lab.press("Sums")
    page.get_by_label("I1", exact=True).fill("1")
    lab.press("Check")
    expect(page.locator("main")).to_contain_text("Look at I1 again")
    lab.check_accessibility()
    assert page.evaluate("document.documentElement.scrollHeight") <= 600
    lab.press("Forget")
    lab.reload()
    lab.press("Undo")
    expect(page.locator(".network-picture svg")).to_contain_text("250.0")
    page.set_viewport_size({"width": 360, "height": 700})
    for tool in ("Weights", "Level", "Sums"):
        lab.press(tool)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_hidden_layer_gives_the_same_bits_as_outside_the_browser(lab):
    lab.page.emulate_media(reduced_motion="reduce")  # The test laps are not played out.
    page = lab.open("network/rays")
    lab.press("Train")
    lab.settled()
    lab.press("Network")
    lab.check_accessibility()
    with page.expect_download() as download:
        page.locator("#menu summary").click()
        lab.press("Save to a file")
    saved = download.value.path().read_text("utf-8")
    seed = int(re.search(r"exact\W+seed\W+(\d+)", saved)[1])
    entrant = Entrant("network", "exact", seed).finish()
    state, action = entrant.moment(entrant.laps[0].steps)
    # Over thousands of steps, one different bit would grow into a different network.
    shown = entrant.agent.weights.at(state, action, "the largest").sentence()
    expect(page.locator(".network-inside svg")).to_have_attribute("aria-label", shown)


def test_a_phone_shows_the_rover_with_its_pad_its_main_buttons_and_stop(lab):
    page = lab.open("task/drive-by-hand")
    page.set_viewport_size({"width": 360, "height": 640})
    for shown in ("#network-arena", "#network-pad"):
        expect(page.locator(shown)).to_be_in_viewport(ratio=1)
    page.evaluate("location.hash = 'network'")
    for name in ("Robot", "Use a simulated robot", "Drive"):
        lab.press(name)
    for width, height in ((360, 640), (740, 360)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0)")
        expect(page.locator("#network-arena")).to_be_in_viewport(ratio=1)
        buttons = [page.get_by_role("button", name=name) for name in ("Single step", "Self-drive", "Forget", "Stop")]
        for button in buttons:
            expect(button).to_be_in_viewport(ratio=0.99)
            button.click(trial=True)  # Nothing covers it.
        assert len({button.bounding_box()["y"] for button in buttons[:3]}) == 1
