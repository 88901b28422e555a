"""The book's screen in a real browser."""

from playwright.sync_api import expect

from mazepup import book


def test_a_figure_is_changed_saved_and_run_as_a_program_on_a_phone(lab):
    lab.page.set_viewport_size({"width": 360, "height": 700})
    page = lab.open("worlds")
    page.get_by_role("link", name="The book").click()
    expect(page.locator("h1")).to_have_text("The book")
    lab.check_accessibility()
    page.get_by_role("link", name="Figure 6.5").click()
    page.get_by_role("slider", name="Runs").press("Home")
    page.get_by_role("textbox", name="Runs").fill("20")
    page.keyboard.press("Enter")
    expect(page.locator("main")).to_contain_text("This figure has your settings.")
    expect(page.locator(".book-figure")).to_contain_text("20 runs")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    lab.check_accessibility()

    lab.press("Save")
    with page.expect_download() as download:
        lab.press("Numbers (CSV)")
    assert download.value.path().read_bytes().decode() == book.figure("6.5", runs=20).file_text("a.csv")

    lab.press("Program")
    lab.check_accessibility()
    lab.press("Open in Python")
    lab.press("Run")
    expect(page.locator(".code-output")).to_contain_text("20 runs")
    expect(page.locator(".code-output .mp-chart")).to_be_visible()
