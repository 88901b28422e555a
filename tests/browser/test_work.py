"""The pupil's work survives reloads, other tabs, links, files and a browser that will not store it."""

import json
import secrets
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from mazepup.lab.work.share_links import to_file

STORED = """async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("mazepup"));
    const paths = await done(database.transaction("records").objectStore("records").getAllKeys());
    return [...paths, ...Object.keys(localStorage)];
}"""
WOULD_ASK = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"
PUT = """(rows) => new Promise((resolve) => {
    indexedDB.open("mazepup").onsuccess = ({ target }) => {
        const records = target.result.transaction("records", "readwrite").objectStore("records");
        for (const path in rows) records.put(rows[path], path);
        records.transaction.oncomplete = () => resolve();
    };
})"""
# Another connection keeps the database busy, so that nothing of the lab's is stored until the page has gone.
HOLD_UP = """() => new Promise((resolve) => {
    indexedDB.open("mazepup").onsuccess = ({ target }) => {
        const records = target.result.transaction("records", "readwrite").objectStore("records");
        const spin = () => (records.get("").onsuccess = spin);
        resolve(void spin());
    };
})"""


@pytest.fixture
def school_address(lab_file):
    """Chromium's quota can be set only for a page that is served."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=lab_file.parent))
    threading.Thread(target=server.serve_forever).start()
    yield f"http://127.0.0.1:{server.server_port}/{lab_file.name}"
    server.shutdown()
    server.server_close()


def work_file(code):
    record = json.dumps({"programs": {"Mine": code}, "current": "Mine", "untouched": None})
    return {"name": "w.json", "mimeType": "application/json", "buffer": to_file({"PythonScreen@1": record}).encode()}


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
    assert link.startswith("mazepup:probe?work=1.")  # No folder, which might hold the pupil's name.
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)

    lab.press("add")
    menu(lab, "share").get_by_label("Paste it here").fill(link)
    lab.press("Open the link")
    expect(count).to_have_text("2")
    assert page.url.endswith("#probe")
    expect(page.locator("#menu[open]")).to_have_count(0)  # It would push what was opened off a small screen.
    lab.press("Bring back my work")
    assert lab.reload().inner_text("#count") == "3"

    menu(lab, "afresh")
    lab.press("Keep my work")
    expect(count).to_have_text("3")
    menu(lab, "afresh")
    lab.press("Rub it all out")
    expect(count).to_have_text("0")
    assert lab.reload().evaluate(STORED) == []
    page.set_input_files('[data-file="app.open"]', saved.value.path())
    expect(count).to_have_text("1")


def test_a_second_tab_asks_who_is_here_and_then_builds_on_the_same_work(lab):
    lab.open("probe")
    lab.press("add")
    other = lab.another_tab()
    expect(other.open("probe").locator("h1")).to_have_text(f"Are you {lab.page.inner_text('#pupil')}?")
    other.check_accessibility()
    other.press("Yes, that is me")
    expect(other.page.locator("#count")).to_have_text("1")
    other.press("add")
    expect(lab.page.locator("#count")).to_have_text("2")

    # A change that this tab never heard of, as when it was asleep, is put aside instead of being lost.
    other.page.evaluate("BroadcastChannel.prototype.postMessage = () => {}")
    other.press("add")
    other.press("add")
    other.reload()
    lab.press("add")
    expect(lab.page.locator("#notices")).to_contain_text("changed in two places")
    assert lab.press("Bring back my work").inner_text("#count") == "4"
    menu(lab, "earlier")
    lab.check_accessibility()


def test_the_last_press_before_closing_is_kept_and_an_early_press_is_not_made_for_the_next_pupil(lab):
    lab.open("probe").evaluate(HOLD_UP)
    lab.press("add").close(run_before_unload=True)
    again = lab.another_tab()
    again.page.goto(again.address, wait_until="commit")
    again.page.get_by_role("button", name="Train").click()
    again.press("Yes, that is me")
    expect(again.page.locator("html")).to_have_attribute("data-route", "maze")
    assert again.open("probe").inner_text("#count") == "1"
    assert not [path for path in again.page.evaluate(STORED) if "Bench" in path or "unstored" in path]


def test_a_page_that_back_brings_back_asks_who_is_here(lab):
    page = lab.open("probe")
    lab.press("add")
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    assert lab.press("Yes, that is me").inner_text("#count") == "1"


def test_full_storage_is_reported_until_the_work_is_stored(lab, school_address):
    lab.address = school_address
    limit = lab.page.context.new_cdp_session(lab.page)
    limit.send("Storage.overrideQuotaForOrigin", {"origin": school_address.rpartition("/")[0], "quotaSize": 200_000})
    page = lab.open("python")
    page.set_input_files('[data-file="app.open"]', work_file(secrets.token_hex(400_000)))
    expect(page.locator("#not-stored")).to_contain_text("no room")
    lab.open("maze")
    lab.check_accessibility()
    lab.open("probe")
    lab.press("add")
    expect(page.locator("#not-stored")).to_be_visible()
    page.wait_for_selector("html[data-answered]:not([data-unkept])", state="attached")
    assert page.evaluate(WOULD_ASK)
    limit.send("Storage.overrideQuotaForOrigin", {"origin": school_address.rpartition("/")[0]})
    lab.press("add")
    expect(page.locator("#not-stored")).to_have_count(0)
    assert lab.reload().inner_text("#count") == "2"
    assert not page.evaluate(WOULD_ASK)
    lab.requests.clear()


def test_more_is_kept_than_local_storage_could_hold_and_the_menu_closes_on_escape(lab):
    page = lab.open("probe")
    for letter in "abcd":
        page.set_input_files('[data-file="app.open"]', work_file(letter * 1_900_000))
        expect(page.locator('[data-file="app.open"]')).to_have_value("")
    lab.reload().click("#menu summary")
    page.keyboard.press("Escape")
    expect(page.locator("#menu")).not_to_have_attribute("open", "")
    expect(page.locator("#menu summary")).to_be_focused()
    expect(menu(lab, "earlier").locator(".earlier")).to_have_count(3)


def test_it_works_in_a_sandboxed_frame_and_says_that_storage_is_blocked(lab, lab_file):
    platform = lab_file.with_name("platform.html")
    platform.write_text('<iframe sandbox="allow-scripts" src="mazepup.html#probe" width="900" height="560"></iframe>')
    lab.page.goto(platform.as_uri())
    frame = lab.page.frame_locator("iframe")
    expect(frame.locator("#not-stored")).to_contain_text("will not let the lab keep your work")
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
    lab.reload()
    expect(lab.press("Yes, that is me").locator("main")).to_contain_text("Good pup, Zoë!")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(lab.reload().locator("main")).to_contain_text("Good pup, Zoë!")
    assert page.evaluate("localStorage.length") == 0


def test_what_version_2_left_in_the_browser_is_found(lab, version_1):
    rows = json.loads((version_1.with_name("version-2") / "lab" / "browser-storage.json").read_text("utf-8"))
    lab.open("maze").evaluate(PUT, rows)
    lab.reload()
    lab.press("No, I am someone else")
    expect(lab.press("Bright Zebra").get_by_text("38 episodes so far")).to_be_visible()
