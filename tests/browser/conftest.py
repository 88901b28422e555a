"""The packed lab in a real Chromium. A test fails if the page logs an error or reaches for the network."""

import json
import os
import shutil
from pathlib import Path
from unittest.mock import patch

import pytest
from playwright.sync_api import expect, sync_playwright

from mazepup.basics.luck import seed_or_new
from mazepup.learning.methods import METHODS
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


class SameBits:
    """The `program` in same_bits.py, and a `check` of what a browser prints for it."""

    program = (HERE / "same_bits.py").read_text("utf-8")

    def __init__(self):
        printed = []
        with patch.dict(os.environ):
            exec(self.program, {"__name__": "__main__", "print": printed.append})
        self.here = {name: job["gave"] for name, job in json.loads(printed[0])["plain"].items()}
        assert "weights have blown up" in self.here["blown up"][0]

    def check(self, printed):
        there = json.loads(printed.splitlines()[-1])  # Before that, methods warn of worlds that do not suit them.
        for jobs in there.values():
            assert {name: job["gave"] for name, job in jobs.items()} == self.here
        assert not any(job["calls"] for job in there["plain"].values())
        calls = {name: job["calls"] for name, job in there["compiled"].items()}
        assert ["run_episodes-DrivenWorld-QNetwork-Log", False] in calls.pop("blown up")
        assert all(made and all(ended for _, ended in made) for made in calls.values()), calls
        assert ["run_rounds-FlatWorld-QLearning-Log-Log-PolicyNotes", True] in calls["race"]
        for name, method in METHODS.items():
            for place, world in (("in a maze", "Flat"), ("on a rover", "Driven"), ("on numbers", "Driven")):
                if place != "on numbers" or method.takes_decimals:
                    assert [f"run_episodes-{world}World-{method.__name__}-Log", True] in calls[f"{name} {place}"]
                    _, reopens_the_same = self.here[f"{name} {place}"]
                    assert reopens_the_same


@pytest.fixture(scope="session")
def same_bits():
    return SameBits()


@pytest.fixture(scope="session")
def lab_file(tmp_path_factory):
    """mazepup.html, with one more screen (#probe) for testing the shell itself."""
    path = tmp_path_factory.mktemp("lab") / "mazepup.html"
    path.write_text(lab_page({"mazepup/lab/screens/probe/screen.py": (HERE / "probe.py").read_bytes()}), "utf-8")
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
