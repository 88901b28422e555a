"""The pupil's work survives reloads, other tabs, links, files and a browser that will not store it."""

import json

from playwright.sync_api import expect


def menu(lab, handler):
    """Press something in the frame's menu, wherever the frame has folded it away."""
    lab.page.locator(f'[data-click="app.{handler}"]').first.dispatch_event("click")
    return lab.answered()


def test_work_goes_through_a_reload_a_file_and_a_link(lab):
    page = lab.open("probe")
    count = page.locator("#count")
    lab.press("add")
    assert lab.reload().inner_text("#count") == "1"
    with page.expect_download() as saved:
        menu(lab, "save")
    lab.press("add")
    link = menu(lab, "share").input_value("#link-out")
    assert link.startswith("mazepup.html#probe?work=1.")  # No folder, which might hold the pupil's name.
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)

    lab.press("add")
    lab.open(link.partition("#")[2])
    expect(count).to_have_text("2")
    assert page.url.endswith("#probe")
    lab.press("Bring back my work")
    assert lab.reload().inner_text("#count") == "3"

    menu(lab, "afresh")
    lab.press("Keep my work")
    expect(count).to_have_text("3")
    menu(lab, "afresh")
    lab.press("Rub it all out")
    expect(count).to_have_text("0")
    assert page.evaluate("localStorage.length") == 0
    page.set_input_files('[data-file="app.open"]', saved.value.path())
    expect(count).to_have_text("1")


def test_two_tabs_build_on_each_others_work(lab):
    other = lab.another_tab()
    lab.open("probe")
    other.open("probe")
    lab.press("add")
    expect(other.page.locator("#count")).to_have_text("1")
    other.press("add")
    expect(lab.page.locator("#count")).to_have_text("2")

    # A change that this tab never heard of, as when it was asleep, is put aside instead of being lost.
    other.page.close()
    lab.page.evaluate("""localStorage["mazepup:Probe@1"] = '{"count":50}'""")
    lab.press("add")
    expect(lab.page.locator("#notices")).to_contain_text("Another tab")
    assert lab.press("Bring back my work").inner_text("#count") == "50"


def test_full_storage_is_reported_and_tried_again(lab):
    page = lab.open("probe")
    page.evaluate("""() => {
        for (let size = 1 << 22, n = 0; size >= 1; n++) {
            try { localStorage[n] = "x".repeat(size); } catch { size >>= 1; }
        }
    }""")
    assert lab.press("add").inner_text("#count") == "1"
    expect(page.locator("#notices")).to_contain_text("no room")
    page.evaluate("localStorage.removeItem(0)")
    lab.press("add")
    assert lab.reload().inner_text("#count") == "2"


def test_it_works_in_a_sandboxed_frame_and_says_that_storage_is_blocked(lab, lab_file):
    platform = lab_file.with_name("platform.html")
    platform.write_text('<iframe sandbox="allow-scripts" src="mazepup.html#probe" width="900" height="560"></iframe>')
    lab.page.goto(platform.as_uri())
    frame = lab.page.frame_locator("iframe")
    expect(frame.locator("#notices")).to_contain_text("will not let the lab keep your work")
    frame.get_by_role("button", name="OK").click()
    frame.locator("#word").fill("sent")
    frame.locator("#word").press("Enter")
    expect(frame.locator("#heard")).to_have_text("sent")
    frame.locator('a[href="#python"]').first.click()
    frame.locator(".cm-content").fill("6 * 7")
    frame.get_by_role("button", name="Run").click()
    expect(frame.locator(".code-output")).to_have_text("42")


def test_what_version_1_left_in_the_browser_is_found(lab, version_1):
    storage = json.loads((version_1 / "lab" / "browser-storage.json").read_text())
    page = lab.open("python")
    page.evaluate(
        "storage => Object.entries(storage).forEach(([key, text]) => localStorage.setItem(key, text))", storage
    )
    expect(lab.reload().locator("main")).to_contain_text("Good pup, Zoë!")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
