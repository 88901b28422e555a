"""The shell carries events to Python and markup back, without getting in the pupil's way."""

import pytest
from PIL import Image
from playwright.sync_api import expect


def heard(lab):
    return lab.answered().inner_text("#heard").split("; ")


def test_patching_leaves_the_pupil_alone(lab):
    page = lab.open("probe")
    page.evaluate("wall.setAttribute('fill', 'red')")  # This would go if the still part were patched.
    lab.press("run")
    page.click("main summary")
    page.click("#word")
    page.keyboard.type("half a wo", delay=30)
    box = page.locator("#level").bounding_box()
    page.mouse.move(box["x"] + 12, box["y"] + 5)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] + 20, box["y"] + 5, steps=20)
    page.mouse.up()
    page.fill("#even", "77")
    page.wait_for_timeout(200)
    assert page.input_value("#even") == "77"
    assert page.evaluate("document.activeElement.id") == "even"
    lab.press("run")
    assert page.input_value("#even") == "0"  # Python did not take 77, so its own value is back.
    assert page.input_value("#word") == "half a wo"
    assert page.get_attribute("#level", "value") == page.input_value("#level") == "100"
    assert page.evaluate("document.querySelector('main details').open")
    assert page.get_attribute("#wall", "fill") == "red"
    ticks = int(lab.settled().inner_text("#ticks"))
    assert ticks > 3
    assert page.get_attribute("#grid circle", "cx") == str(ticks % 160)
    page.wait_for_timeout(200)
    assert page.inner_text("#ticks") == str(ticks)


def test_every_kind_of_event_reaches_python(lab, tmp_path):
    page = lab.open("probe")
    page.fill("#word", "<i>é")
    page.keyboard.press("Enter")
    page.keyboard.press("w")  # Not a shortcut while a field has the focus.
    page.focus("#grid")
    for key in ("ArrowUp", "x", "Space", "W"):
        page.keyboard.press(key)
    page.evaluate("""() => {
        const text = new DataTransfer(), file = new DataTransfer();
        text.setData("text/plain", "X1Y");
        file.items.add(new File([new Uint8Array([0, 200])], "a.bin"));
        document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData: text, bubbles: true}));
        grid.dispatchEvent(new DragEvent("drop", {dataTransfer: file, bubbles: true}));
    }""")
    expect(page.locator("#heard")).to_contain_text("a.bin")
    pixels = [0, 0, 0, 255, 255, 0, 0, 255, 0, 0, 0, 0]
    Image.frombytes("RGBA", (3, 1), bytes(pixels)).save(tmp_path / "m.png")
    page.set_input_files("#file", tmp_path / "m.png")
    expect(page.locator("#heard")).to_contain_text("m.png")
    assert heard(lab) == ["<i>é", "ArrowUp", "Space", "w", "X1Y", "a.bin [0, 200]", f"m.png (3, 1, {pixels})"]

    box = page.locator("#grid").bounding_box()  # Squares of 20 by 20.
    page.mouse.move(box["x"] + 30, box["y"] + 50)
    page.mouse.down()
    page.mouse.move(box["x"] + 90, box["y"] + 50)
    page.mouse.up()
    page.mouse.move(1, 1)
    drag = ["down (2, 1)", "drag (2, 2)", "drag (2, 3)", "drag (2, 4)", "up (2, 4)"]
    assert heard(lab)[7:] == ["hover (2, 1)", *drag, "hover None"]


def test_effects_errors_and_the_back_button(lab):
    page = lab.open("probe")
    with page.expect_download() as download:
        lab.press("fetch")
    assert download.value.path().read_bytes() == bytes(range(256))
    expect(page.locator("#word")).to_be_focused()
    page.emulate_media(reduced_motion="reduce")
    expect(page.locator("#motion")).to_have_text("True")

    expect(lab.press("refuse").locator("#notices")).to_contain_text("Try <b>less</b>.")
    expect(lab.press("crash").locator("#notices")).to_contain_text("Sorry")
    assert "ZeroDivisionError" in lab.errors.pop()
    lab.press("keep")  # A method, but not a handler.
    assert "no @handler called 'keep'" in lab.errors.pop()
    assert lab.press("add").inner_text("#count") == "1"
    expect(page.locator(".notice")).to_have_count(0)

    assert lab.press("away").url.endswith("#probe/far")
    page.go_back()
    expect(page.locator("main h1")).to_have_text("Probe")
    page.go_forward()
    expect(page.locator("main h1")).to_have_text("Probe far")


@pytest.mark.parametrize("is_dragging", [False, True])
def test_the_pointer_may_be_on_a_grid_when_the_page_moves_on(lab, is_dragging):
    page = lab.open("probe")
    page.hover("#grid")
    if is_dragging:
        page.mouse.down()
    page.evaluate("location.hash = 'course'")  # As the Back button does, or a teacher.
    page.wait_for_selector("html[data-route=course]", state="attached")
    page.mouse.up()
    page.mouse.move(1, 1)
    assert lab.answered().locator(".notice").all_inner_texts() == []
