"""The treasure hunt in a real browser."""

from playwright.sync_api import expect

FITS = "[document.documentElement.scrollWidth <= innerWidth, document.documentElement.scrollHeight <= innerHeight]"


def steer(lab, *ways):
    for way in ways:
        lab.page.keyboard.press(f"Arrow{way}")
        lab.answered()


def test_a_pup_is_shown_the_way_by_keys_and_taps_and_the_help_is_counted(lab):
    page = lab.open("hunt/island")
    lab.check_accessibility()
    lab.press("Coach")
    lab.press("You show")
    steer(lab, "Right", "Right", "Down")
    squares = lab.reload().locator("#hunt-squares").bounding_box()
    for row, column in [(2, 2), (2, 3), (3, 3)]:
        page.mouse.click(
            *(squares[at] + squares["width"] * (place + 0.5) / 4 for at, place in (("x", column), ("y", row)))
        )
        lab.answered()
    expect(page.locator("main")).to_contain_text("It knows the way, after 6 moves!")
    assert page.evaluate(FITS) == [True, True]
    lab.press("Moves saved")
    expect(page.locator("#activity-panel")).to_contain_text("With your help it took 6.")
    lab.check_accessibility()

    page.get_by_role("link", name="To the cave").click()
    lab.answered()
    lab.press("It asks")
    lab.press("Right")
    page.get_by_label("Mist").check()
    page.get_by_label("Where it is unsure").check()
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 360, "height": 640})
    expect(page.locator("main")).to_contain_text("It has 11 questions left.")
    assert page.evaluate(FITS)[0]
    lab.check_accessibility()

    page.set_viewport_size({"width": 1024, "height": 600})
    lab.open("task/a-bad-teacher")
    expect(page.locator(".hunt-stage")).to_contain_text("1 of 4")
    steer(lab, "Right", "Right", "Down", "Right", "Right", "Down", "Down", "Down")
    expect(page.locator(".hunt-stage")).to_contain_text("2 of 4")
    assert page.evaluate(FITS) == [True, True]
    lab.check_accessibility()

    lab.open("maze")
    lab.press("More")
    lab.press("Coach")
    steer(lab, "Down")
    lab.press("Praise by 5")
    expect(page.locator("main")).to_contain_text("You praised it for choosing down.")
    lab.check_accessibility()


def test_the_pad_and_the_map_fit_on_a_screen_together(lab):
    for route, buttons in {"hunt/cave": ["Coach"], "maze": ["More", "Coach"], "task/a-bad-teacher": []}.items():
        page = lab.open(route)
        for name in buttons:
            lab.press(name)
        for width, height in [(1024, 600), (768, 1024), (360, 640), (740, 360)]:
            page.set_viewport_size({"width": width, "height": height})
            boxes = [page.locator(each).first.bounding_box() for each in (".activity-world .board", "#coach-pad")]
            top, bottom = min(box["y"] for box in boxes), max(box["y"] + box["height"] for box in boxes)
            start = top if route.startswith("task") else -page.evaluate("scrollY")  # A task's words scroll away.
            assert (bottom - start <= height, page.evaluate(FITS)[0]) == (True, True), (route, width)
