"""Opening a map in a real browser."""

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

CHOOSER = "#maze-paste input[type=file]"


def test_the_sample_with_thin_walls_trains_to_130_steps_and_survives_a_reload(lab, shared_data):
    page = lab.open("maze")
    lab.press("Mazes").set_input_files(CHOOSER, shared_data / "maps" / "thin-walls.png")
    expect(page.get_by_role("heading", name="Is this your maze?")).to_be_focused()
    walls = page.locator(".mp-fence").get_attribute("d")
    lab.press("Train")
    expect(page.get_by_role("status")).to_contain_text("130 steps", timeout=120_000)
    assert lab.reload().locator(".mp-fence").get_attribute("d") == walls


@pytest.mark.parametrize(("colours", "width"), [("light", 1024), ("dark", 360)])
def test_the_ends_are_placed_by_pointer_and_by_keyboard(lab, tmp_path, colours, width):
    picture = Image.new("RGBA", (92, 92))  # Three rows of three, walked in an S, in pale blue on nothing.
    ImageDraw.Draw(picture).line(
        [(1, 31), (61, 31), (1, 31), (1, 1), (91, 1), (91, 91), (1, 91), (1, 31)], "skyblue", 2
    )
    ImageDraw.Draw(picture).line([(31, 61), (91, 61)], "skyblue", 2)
    ImageDraw.Draw(picture).line([(31, 61), (31, 91)], "skyblue", 2)
    ImageDraw.Draw(picture).line([(61, 1), (61, 31)], "skyblue", 2)
    picture.save(tmp_path / "maze", "PNG")  # Its name does not say that it is a picture.
    lab.page.emulate_media(color_scheme=colours)
    lab.page.set_viewport_size({"width": width, "height": 600})
    page = lab.open("maze")
    lab.press("Mazes").set_input_files(CHOOSER, tmp_path / "maze")
    expect(page.get_by_role("heading", name="Where is the start?")).to_be_visible()
    assert page.locator(".check-original img").evaluate("(img) => img.decode().then(() => img.naturalWidth)") == 92
    lab.check_accessibility()
    page.locator("#check-squares").click(position={"x": 5, "y": 5})
    expect(page.get_by_role("heading", name="Where is the goal?")).to_be_visible()
    for key in ("ArrowRight", "Space"):
        page.locator("#check-squares").press(key)
    expect(page.get_by_role("img", name="The goal is at row 0, column 1")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth - innerWidth") <= 0
    lab.press("Train")
    expect(page.get_by_role("status")).to_contain_text("1 step")
