"""A study with no server, from a slip to the report."""

from playwright.sync_api import expect

from mazepup.cli import run
from mazepup.course.study.questions import FORM_A, FORM_B


def answer(lab, choices):
    for choice in choices:
        for pressed in (f'.course-choice:has-text("{choice}")', "[data-click=go_on]"):
            lab.answered().dispatch_event(pressed, "click")


def test_a_pupil_goes_from_slip_to_code_and_the_code_makes_a_report(lab, tmp_path):
    page = lab.open("course")
    page.get_by_role("link", name="Join a study").click()
    page.get_by_label("Type the word on your slip").fill("Heron")
    lab.check_accessibility()
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Start the first quiz").click()
    answer(lab, [item.choices[item.right] for item in FORM_B[:3]])
    lab.reload()
    expect(page.get_by_role("heading", level=1)).to_have_text("First quiz: 4 of 10")
    lab.press(FORM_B[3].choices[0])
    lab.check_accessibility()
    answer(lab, [item.choices[item.right - 1] for item in FORM_B[3:]])
    expect(page.locator("main")).to_contain_text("Your group: Robot and camera")
    lab.check_accessibility()

    lab.open("task/gamma")
    lab.press("Why")
    lab.press("Good")
    expect(page.get_by_role("button", name="Good", exact=True)).to_have_attribute("aria-pressed", "true")
    lab.check_accessibility()

    lab.open("study/post")
    answer(lab, [item.choices[item.right] for item in FORM_A] + ["Yes, mostly"] * 4)
    expect(page.locator("main")).to_contain_text("You got 10 of 10 in the last quiz. In the first, you got 3.")
    (tmp_path / "codes.txt").write_text(page.locator(".course-code").inner_text())
    lab.open("study/slips")
    expect(page.get_by_role("button", name="Print the slips")).to_be_visible()
    lab.check_accessibility()

    assert run(["evidence", str(tmp_path / "codes.txt"), "--save", str(tmp_path / "report.html")]) == 0
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.get_by_role("row", name="Robot and camera 1 0 3.0 10.0 1.00 +7.0 (no interval)")).to_be_visible()
    lab.check_accessibility()
