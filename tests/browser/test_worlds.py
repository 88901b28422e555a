"""The Worlds screen in a real browser."""

from playwright.sync_api import expect


def test_boxpushing_is_played_trained_and_still_there_after_a_reload(lab):
    page = lab.open("worlds")
    lab.check_accessibility()
    page.get_by_role("link", name="BoxPushing").click()
    lab.press("Play")
    expect(page.locator("#worlds-squares")).to_be_focused()
    page.keyboard.press("ArrowRight")
    lab.press("Right")
    expect(page.locator("main")).to_contain_text("ends in a fall after 2 steps, for a reward of -229")
    lab.check_accessibility()

    lab.press("Settings")
    page.locator("summary", has_text="This world").click()
    lab.press("Corner")
    page.get_by_label("Change exploring").check()
    expect(page.locator("main")).to_contain_text("After 0 episodes, exploring is 1.")
    lab.check_accessibility()
    lab.press("Train")
    lab.settled()
    expect(lab.reload().locator("main")).to_contain_text("delivers the box in 12 steps")

    squares = page.locator("#worlds-squares").bounding_box()  # 4 rows and 7 columns.
    page.mouse.click(squares["x"] + squares["width"] * 4.5 / 7, squares["y"] + squares["height"] * 1.5 / 4)
    expect(page.get_by_label("Place of the box")).to_have_value("(1, 4)")
    for panel in ("Step", "Solve"):
        lab.press(panel)
        lab.check_accessibility()


def test_the_bandit_gives_the_same_numbers_as_outside_the_browser_and_fits_a_phone(lab):
    from mazepup import Agent
    from mazepup.worlds import Bandit

    lab.page.set_viewport_size({"width": 360, "height": 700})
    page = lab.open("worlds/bandit")
    lab.press("Settings")
    page.get_by_label("Seed").fill("7")
    page.keyboard.press("Enter")
    lab.press("Train")
    lab.settled()
    agent = Agent(Bandit(), seed=7)
    agent.train()
    with page.expect_download() as download:
        page.locator("#menu summary").click()
        lab.press("Save to a file")
    assert repr(agent.table["ready"]["arm-8"]) in download.value.path().read_text("utf-8")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    lab.check_accessibility()
