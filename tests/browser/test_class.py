"""A teacher and three pupils, each in a browser of their own, with a real class server on loopback."""

import re
import threading

import pytest
from playwright.sync_api import expect

from mazepup.classroom.school import School
from mazepup.classroom.server import listen, make_app, make_server
from mazepup.classroom.store import Store
from mazepup.course.study.questions import FORMS, SURVEY

RIGHT = {item.ask: item.right for form in FORMS.values() for item in form}
REACH_OUT = """import js
asking = js.XMLHttpRequest.new()
asking.open("GET", "{address}teacher?from-a-program", False)
try: asking.send()
except Exception: print("refused")
"""


@pytest.fixture
def school(lab_file, tmp_path):
    store, socket = Store(tmp_path), listen("127.0.0.1", 0)
    school = School(store, f"http://127.0.0.1:{socket.getsockname()[1]}/")
    server = make_server(make_app(school, lab_file.read_text("utf-8")))
    thread = threading.Thread(target=server.run, args=([socket],))
    thread.start()
    yield school
    server.should_exit = True
    thread.join()
    store.db.close()


@pytest.fixture
def computer(school, lab, chromium):
    """Each call gives a tab with storage of its own. None may ask for anything but the class server."""
    contexts, errors, requests = [], [], []

    def computer(address):
        contexts.append(
            context := chromium.new_context(viewport={"width": 1024, "height": 600}, reduced_motion="reduce")
        )
        context.set_default_timeout(60_000)
        context.on("request", lambda request: requests.append(request.url[:200]))
        return type(lab)(context, address, errors, requests)

    yield computer
    cookies = [cookie for context in contexts for cookie in context.cookies()]
    for context in contexts:
        context.close()
    assert (cookies, errors) == ([], [])
    assert [url for url in requests if not url.startswith((school.address, "data:", "blob:"))] == []
    assert [url for url in requests if school.store.secret in url.partition("#")[0]] == []


def take_quiz(pupil, right, questions=10):
    """Get the first few right, and the rest wrong."""
    page = pupil.page
    for at in range(questions):
        expect(page.locator("#study-heading")).to_contain_text(f" {at + 1} of {questions}")
        answer = RIGHT.get(page.text_content("#study-ask"), 0)
        page.locator(".course-choice").nth(answer if at < right else int(not answer)).dispatch_event("click")
        page.locator("[data-click=go_on]:not([aria-disabled])").dispatch_event("click")


def test_a_teacher_and_three_pupils_from_joining_to_the_report(school, computer):
    teacher = computer(f"{school.address}teacher")
    board = teacher.page

    def press(name, role="button"):
        board.get_by_role(role, name=name, exact=True).click()

    board.goto(teacher.address)
    expect(board.get_by_role("alert")).to_contain_text("Open the secret link")
    assert "401" in " ".join(teacher.errors)
    board.goto(f"{teacher.address}#key={school.store.secret}")
    board.get_by_label("A new class").fill("8B")
    teacher.errors.clear()
    press("Add the class")
    code = board.text_content(".room-code")
    board.reload()
    expect(board.locator(".room-code")).to_have_text(code)
    assert school.store.secret not in board.url + board.content()

    pupils = [computer(school.address) for _ in range(3)]
    for pupil, route in zip(pupils, (f"join/{code}", "", ""), strict=True):  # One scans the QR code.
        page = pupil.open(route)
        if not route:
            page.get_by_label("Class code").fill(code.lower())
        pupil.press("Join")
        expect(page.locator("h1")).to_contain_text("You are")
    first = pupils[0]
    first.check_accessibility()
    expect(board.locator("h2")).to_have_text("3 pupils")
    teacher.check_accessibility()

    press("Study", "link")
    press("The whole class together")
    press("The first quiz")
    for pupil, right in zip(pupils, (2, 3, 4), strict=True):
        take_quiz(pupil, right)

    press("Pupils", "link")
    board.get_by_label("Send everyone to").select_option("task/gamma")
    press("Send")
    for pupil in pupils:
        pupil.page.locator(".course-choice", has_text="The +10").click()
        pupil.settled()
        pupil.press("Next")
    first.page.context.set_offline(True)
    with first.page.expect_event("requestfailed"):
        for _ in range(3):
            first.page.click("#task-train")
            first.settled()
    first.page.context.set_offline(False)
    expect(board.locator(".room-help")).to_contain_text("3 wrong answers. Gamma is too low.")
    teacher.errors[:] = [error for error in teacher.errors if "ERR_INTERNET_DISCONNECTED" not in error]
    teacher.check_accessibility()
    for pupil in pupils:
        pupil.page.locator("input[name=gamma]:not([type=range])").fill("0.9")
        pupil.page.click("#task-train")
    expect(board.get_by_role("img", name="Done:")).to_have_count(3)
    press("Predictions", "link")
    expect(board.locator(".room-tally li", has_text="The +10").locator("b")).to_have_text("3")
    teacher.check_accessibility()
    press("Curves", "link")
    board.set_viewport_size({"width": 360, "height": 640})
    chart = board.locator(".mp-chart:visible")
    assert chart.locator(".mp-tick").first.bounding_box()["height"] >= 11
    assert chart.bounding_box()["height"] >= 240
    board.set_viewport_size({"width": 1024, "height": 600})

    press("Study", "link")
    press("The last quiz")
    for pupil, right in zip(pupils, (7, 7, 10), strict=True):
        take_quiz(pupil, right)
        take_quiz(pupil, 0, len(SURVEY))
    expect(board.locator("tbody td")).to_have_text(["Everyone", "3", "3", "3", "3"])
    teacher.check_accessibility()
    with board.expect_popup() as opened:
        press("Open the report")
    report = opened.value.locator("body")
    expect(report).to_contain_text(re.compile(r"3\.0.*8\.0.*\+5\.0", re.DOTALL))  # 9 / 3 before, and 24 / 3 after.
    expect(report).to_contain_text("No verdict: 3 pupils finished both tests")
    with board.expect_download() as saved:
        press("Pupils as CSV")
    assert len(saved.value.path().read_text("utf-8").splitlines()) == 4

    # The page can reach the server, but a pupil's program still cannot.
    first.open("python").locator(".cm-content").fill(REACH_OUT.format(address=school.address))
    first.press("Run")
    expect(first.page.get_by_text("refused", exact=True)).to_be_visible()
    assert all("from-a-program" in error for error in first.errors)
    first.errors.clear()


def test_a_double_click_is_one_press_and_a_new_pass_is_covered(school, computer):
    teacher = computer(f"{school.address}teacher#key={school.store.secret}")
    board = teacher.page
    board.goto(teacher.address)
    board.get_by_label("A new class").fill("8B")
    board.get_by_role("button", name="Add the class").dblclick()
    code = board.text_content(".room-code")
    board.get_by_role("link", name="Quiz").click()
    board.get_by_role("button", name="Start the quiz").dblclick(delay=100)
    expect(board.locator("#quiz-on")).to_have_text("Show the answer")
    board.wait_for_timeout(700)
    board.evaluate("for (const _ of [1, 2]) document.getElementById('quiz-on').click()")  # As two taps may come.
    expect(board.locator("#quiz-on")).to_have_text("Next question")
    board.wait_for_timeout(700)
    assert [(room.question, room.is_shown) for room in school.store.rooms()] == [(0, 1)]
    board.click("#quiz-on")
    expect(board.locator(".quiz-kicker")).to_contain_text("Question 2")

    board.request.post(f"{school.address}join", data={"code": code})
    board.evaluate("location.hash = '1/pupil/1'")
    board.get_by_role("button", name="Make a new pass").dblclick()
    expect(board.get_by_role("dialog")).to_contain_text("has a new pass")
    expect(board.locator(".room-pass")).to_be_hidden()
    teacher.check_accessibility()
    board.get_by_text("Show the pass").click()
    assert board.request.post(f"{school.address}resume", data={"code": board.inner_text(".room-pass")}).ok
    board.get_by_role("button", name="Close").click()
    expect(board.locator(".room-pass")).to_have_count(0)


def test_a_line_typed_just_before_the_tab_is_closed_reaches_the_class(school, computer):
    with school.store.db:
        code = school.store.room(school.store.add_room("8B", school.today)).code
    pupil = computer(school.address)
    page = pupil.open(f"join/{code}")
    pupil.press("Join")
    expect(page.get_by_text("The class has all the work")).to_be_visible()
    pass_code = page.inner_text(".course-code")
    with page.expect_response("**/report"):  # The next is not due for five seconds.
        pupil.open("python")
    page.locator(".cm-content").fill("last_line = 1")
    pupil.answered().close(run_before_unload=True)
    elsewhere = computer(school.address)
    elsewhere.open().get_by_label("Your pass").fill(pass_code)
    elsewhere.press("Carry on")
    expect(elsewhere.page.locator("h1")).to_contain_text("You are")
    expect(elsewhere.open("python").locator(".cm-content")).to_have_text("last_line = 1")
