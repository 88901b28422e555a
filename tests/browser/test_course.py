"""The course in a real browser, at 1024x600."""

import re
from pathlib import Path

from playwright.sync_api import expect

from mazepup.course import load_course
from mazepup.course.loading import packed_files
from mazepup.course.progress.results import read_code
from mazepup.publishing import lab_page

COURSE = load_course()
FOCUSED = """() => {
    const element = document.activeElement, box = element.getBoundingClientRect();
    const words = element.getAttribute("aria-label") ?? element.innerText ?? "";
    const control = element.matches("a, button, input");
    return [control ? words.replace(/\\s+/g, " ").trim() : "", box.top >= 0 && box.bottom <= innerHeight];
}"""


class Keyboard:
    """A pupil with no mouse."""

    def __init__(self, lab):
        self.lab, self.page = lab, lab.page

    def tab_to(self, name):
        for _ in range(60):
            words, in_view = self.page.evaluate(FOCUSED)
            if re.fullmatch(f"([A-D] )?{re.escape(name)}(: .*)?", words):
                assert in_view, name
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {name!r}.")

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.lab.answered()

    def press(self, *names):
        for name in names:
            self.tab_to(name)
            self.keys("Enter")
            self.page.wait_for_timeout(30)  # A link is followed a moment later.
            self.lab.settled()

    def see(self, words):
        """The words are there, all of the page fits the screen, and axe finds nothing."""
        expect(self.page.locator("main")).to_contain_text(words)
        assert self.page.evaluate("document.documentElement.scrollHeight <= innerHeight + 1"), words
        self.lab.check_accessibility()


def test_the_whole_first_lesson_by_keyboard_alone(lab):
    lab.page.emulate_media(reduced_motion="reduce")
    page, pupil = lab.open("course/lesson-1"), Keyboard(lab)
    pupil.see("How does a machine learn?")
    expect(page.get_by_role("navigation", name="Screens")).to_have_count(0)

    pupil.press("Start")
    pupil.see("you have no map")
    pupil.tab_to("right")
    pupil.keys("ArrowRight", "ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "ArrowDown")
    pupil.press("Map")
    pupil.see("This is where you were")
    pupil.press("Next", "Next", "The maze")
    pupil.see("It is the world. Try again.")
    pupil.press("Me", "Next", "The label of my place", "Next", "Go down", "Next", "That step cost me 1", "Next")
    pupil.see("Here is the whole loop.")

    pupil.press("Next", "Go straight to the treat")
    pupil.see("A surprise!")
    pupil.press("Next", "Next", "-1", "Next", "4", "Next", "It will go up")
    pupil.see("is now 0.5")
    pupil.press("Next", "Next", "Train")
    pupil.see("Not yet.")
    pupil.press("Hint")
    pupil.tab_to("Episodes")
    pupil.keys("End")
    pupil.press("Train")
    pupil.see("You did it!")

    pupil.press("Next", "Next", "To the old place")
    pupil.see("got stuck in a loop")
    pupil.press("Next")
    pupil.tab_to("More episodes")
    pupil.keys("End")
    pupil.press("Train", "Next", "Next", "To run to the treat", "Next")
    pupil.tab_to("Step reward")
    pupil.keys(*["ArrowLeft"] * 4)
    pupil.press("Train")
    pupil.see("Silver!")
    pupil.tab_to("Step reward")
    pupil.keys("ArrowLeft")
    pupil.press("Train", "Next")
    pupil.see("You won gold!")

    lab.reload()  # Nothing is lost part way.
    pupil.press("Why, done", "Next", "No, but all will be just as short", "Pup 2")
    pupil.see("Each took 11 steps")
    pupil.press("Next", "The right answer each time", "Next", "A robot that scores for each step it walks", "Next")
    pupil.press("Next", "Its program")
    pupil.see("Not quite.")
    pupil.press("Next", "It heads for the old place", "Next", "To drop a sock and pick it up again", "Next")
    pupil.see("You did 8 of 8 tasks, and got 2 of 3 questions right.")
    code = page.locator(".course-code").inner_text()
    assert read_code(code, COURSE)[1:3] == ([1, 1, 1, 1, 1, 1, 3, 1], [0, 0, 2])

    lab.open("course/results")
    page.get_by_label("Paste the class's result codes").fill(f"Sam: {code.lower()}\nJo has none")
    expect(page.locator("main")).to_contain_text("How does a machine learn? (1 pupil)")
    lab.check_accessibility()


def test_a_trap_is_painted_by_pointer_and_keyboard_and_handed_over(lab):
    page = lab.open("task/set-a-trap")
    box = page.locator("#task-squares").bounding_box()
    page.mouse.click(box["x"] + box["width"] * 1.5 / 6, box["y"] + box["height"] * 0.5 / 5)
    page.locator("#task-squares").focus()
    Keyboard(lab).keys("ArrowRight", "Space")
    page.get_by_role("slider", name="Light reward").fill("0.5")
    lab.press("Train")
    expect(page.locator(".activity-status")).to_contain_text("Bronze!")
    lab.settled()
    lab.check_accessibility()
    page.get_by_role("link", name="Fix it here").click()
    expect(page.locator("h1")).to_have_text("Fix a trap")
    page.get_by_role("slider", name="Light reward").fill("0")
    lab.press("Train")
    expect(page.locator(".activity-status")).to_contain_text("Gold!")


def test_python_is_checked_in_the_lab(lab):
    page = lab.open("task/write-a-rule")
    page.locator(".cm-content").fill(COURSE.tasks["write-a-rule"].right["rule"])
    lab.press("Run")
    expect(page.locator(".activity-status")).to_contain_text("Gold!")
    lab.check_accessibility()

    lab.open("task/gamma")
    lab.press("Try it")
    lab.press("Python")
    program = "from mazepup.course import open_task\nagent = open_task('gamma').agent()\nagent.gamma = 0.9\n"
    page.locator(".cm-content").fill(program + "agent.world.goal = (0, 9)")
    lab.press("Run")
    expect(page.locator("main")).to_contain_text("does not let you change goal")
    page.locator(".cm-content").fill(program)
    lab.press("Run")
    expect(page.locator(".activity-status")).to_contain_text("You did it!")

    lab.open("task/open-the-box")
    lab.press("Run")
    expect(page.locator(".code-output")).to_contain_text("It got there in 14 steps.")
    expect(page.get_by_role("button", name="Next", exact=True)).to_be_visible()


def test_a_teachers_own_lesson_works_and_the_other_pages_fit_a_phone(lab, tmp_path):
    own = packed_files(Path(__file__).parents[2] / "examples" / "own-lessons")
    (tmp_path / "own.html").write_text(lab_page(own), "utf-8")
    lab.address = (tmp_path / "own.html").as_uri()
    lab.page.set_viewport_size({"width": 320, "height": 600})
    lab.page.emulate_media(color_scheme="dark")
    page = lab.open("course")
    page.get_by_role("link", name="Start: The school run").click()
    lab.press("Try it")
    page.get_by_role("slider", name="Step reward").fill("-0.1")
    lab.press("Train")
    expect(page.locator(".activity-status")).to_contain_text("You did it!")
    for route, heading in [
        ("course", "Teach a robot pup"),
        ("course/glossary", "Glossary"),
        ("task/table-by-hand", "Fill in the table"),
        ("task/broken-pepper", "What is wrong with Pepper?"),
    ]:
        lab.open(route)
        expect(page.locator("h1")).to_have_text(heading)
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
        lab.check_accessibility()


def test_a_tasks_world_buttons_and_verdict_fit_a_phone_either_way_up(lab):
    page = lab.open("course")
    for name in ("train-a-pup", "coin-machine", "twelve-questions", "wire-it"):
        page.evaluate("route => location.hash = route", f"task/{name}")
        expect(page.locator(f"#task-{name} .activity-buttons")).to_be_visible()
        for width, height in ((740, 360), (360, 640)):
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("scrollTo(0, 0)")
            for piece in (".activity-world", ".activity-buttons", ".activity-buttons + *"):
                expect(page.locator(piece), f"{name}: {piece} at {width}").to_be_in_viewport(ratio=0.99)
    page.set_viewport_size({"width": 740, "height": 360})
    page.locator("#activity-panel button").last.click()
    expect(page.locator("#task-standing")).to_be_in_viewport(ratio=0.99)
