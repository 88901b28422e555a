"""The packed lab in a real Chromium. A test fails if the page logs an error or reaches for the network."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from mazepup.basics.luck import seed_or_new
from mazepup.publishing import lab_page

HERE = Path(__file__).parent
AXE = HERE.parents[1] / "web" / "node_modules" / "axe-core" / "axe.min.js"
SEED_WORKERS = (HERE / "seeds.js").read_text("utf-8")
PATIENCE = 30_000  # Milliseconds. Speed is measured in benchmarks/, not here.

expect.set_options(timeout=PATIENCE)


class Lab:
    """One tab. `lab.page` is Playwright's page."""

    def __init__(self, context, address, errors, requests):
        self.address = address
        self.errors = errors  # A test that expects errors checks them, then clears this list.
        self.requests = requests
        self.page = context.new_page()
        self.page.add_init_script(f"({SEED_WORKERS})({seed_or_new()})")
        self.page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        self.page.on("pageerror", lambda error: errors.append(str(error)))

    def open(self, route=""):
        self.page.goto(f"{self.address}#{route}")
        return self.answered()

    def reload(self):
        self.answered().wait_for_selector("html[data-answered]:not([data-unkept])", state="attached")
        self.page.reload()
        return self.answered()

    def another_tab(self):
        return Lab(self.page.context, self.address, self.errors, self.requests)

    def answered(self):
        """Wait until Python has started and has answered everything done so far."""
        self.page.wait_for_selector("html[data-answered], #cannot-start:visible", state="attached")
        assert not self.page.is_visible("#cannot-start"), self.errors
        return self.page

    def settled(self):
        """Wait until the screen has stopped ticking, too."""
        self.page.wait_for_selector("html[data-answered]:not([data-ticking])", state="attached")
        return self.page

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        return self.answered()

    def check_accessibility(self):
        self.page.evaluate(AXE.read_text("utf-8"))
        found = self.page.evaluate("axe.run({preload: false, rules: {'target-size': {enabled: true}}})")["violations"]
        assert [
            (rule["id"], [(node["html"], node["failureSummary"]) for node in rule["nodes"]]) for rule in found
        ] == []


@pytest.fixture(scope="session")
def lab_file(tmp_path_factory):
    """mazepup.html, with one more screen (#probe) for testing the shell itself."""
    path = tmp_path_factory.mktemp("lab") / "mazepup.html"
    path.write_text(lab_page({"mazepup/lab/screens/probe.py": (HERE / "probe.py").read_bytes()}), "utf-8")
    return path


@pytest.fixture(scope="module")
def playwright():
    """Not for the whole session: while it is open, no other test could run an event loop."""
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def chromium(playwright):
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    browser = playwright.chromium.launch(executable_path=program)  # With none on PATH, it is Playwright's own.
    yield browser
    browser.close()


@pytest.fixture
def lab(chromium, lab_file):
    """A tab with empty storage, on a 1024x600 screen. Begin with `page = lab.open("maze")`."""
    errors, requests = [], []
    context = chromium.new_context(viewport={"width": 1024, "height": 600})
    context.set_default_timeout(PATIENCE)
    context.on("request", lambda request: requests.append(request.url[:200]))
    yield Lab(context, lab_file.as_uri(), errors, requests)
    context.close()
    assert errors == []
    assert [url for url in requests if not url.startswith(("file:", "data:", "blob:"))] == []
