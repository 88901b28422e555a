"""A lesson through the class server: joining, carrying on, and what the teacher sees and does."""

import asyncio
import csv
import io
import json
import re

from mazepup.classroom.rechecking import recheck
from mazepup.classroom.stuck import CAUSE_WORDS
from mazepup.lab.app import App
from mazepup.lab.screen import Event, File
from mazepup.lab.screens.course.work import CourseWork
from mazepup.training.diagnosis import CAUSES

GOLD = {"learning_rate": 1, "explore": 0, "episodes": 60}  # As best-settings.toml has them.


def words(markup):
    return " ".join(re.sub("<[^>]*>", " ", markup).split())


def test_a_lab_with_no_class_server_never_posts():
    app = App("join", {"class@1/seat": json.dumps({"token": "t", "nickname": "N", "room": "R", "pass_code": "P"})})
    assert "open the web address that your teacher shows" in app.view()
    assert (app.class_line, app.effects) == (None, [])


def test_a_code_works_however_a_child_types_it_and_a_wrong_one_says_so(server):
    laptop = server.lab()
    laptop.press("send", name="join", fields={"code": "BBB-BB"})
    assert "No class has that code" in laptop.sync(1).shown
    typed = f" {server.code().lower().replace('-', ' ').replace('0', 'o').replace('1', 'l')} "
    laptop.press("send", name="join", fields={"code": typed})
    assert "The class has all the work" in laptop.sync().shown
    assert laptop.line.seat.nickname in server.view("1/join")


def test_a_saved_file_neither_holds_nor_gives_a_place_in_a_class(server):
    laptop = server.pupil()
    laptop.app.handle("app.save")
    saved = json.loads(laptop.app.effects[-1]["data"])
    assert laptop.line.seat.token not in str(saved)
    assert laptop.line.seat.pass_code not in str(saved)
    saved["records"]["class@1/seat"] = json.dumps(laptop.seat._asdict())
    other = server.lab()
    other.app.handle("app.open", Event(file=File("work.json", json.dumps(saved).encode())))
    assert other.line.seat is None


def test_the_teacher_sees_who_is_where_and_why_one_is_stuck(server):
    stuck, fine, gone = server.pupil(), server.pupil(), server.pupil()
    for _ in range(3):
        assert "Stuck:" not in server.view("1/pupils")
        stuck.answer("gamma", gamma=0.1)
        stuck.sync()
    fine.go("maze")
    fine.sync(1)
    seen, title = words(server.view("1/pupils")), stuck.app.screen.title
    assert "2 of 3 pupils here" in seen
    assert f"Maze (1) {fine.line.seat.nickname} {title} (1) Stuck: {stuck.line.seat.nickname}" in seen
    assert f"Away (1) {gone.line.seat.nickname}" in seen
    assert "3 wrong answers. They were told: \u201cNow the far treat melts even faster." in seen
    assert CAUSE_WORDS.keys() == {cause for cause, blame in CAUSES.items() if blame}


def test_wrong_predictions_and_curves_are_gathered(server):
    for choice in "001":  # "Yes, best is best" is wrong.
        laptop = server.pupil()
        laptop.go("task/best-settings")
        laptop.app.handle("pick", Event(choice))
        laptop.go("maze")
        laptop.press("run.train")
        laptop.sync()
    assert "Yes, best is best 2 No 1" in words(server.view("1/predictions"))
    chart = server.view("1/curves")
    assert "Maze: 3 curves" in chart
    for size in chart.split('class="room-chart-')[1:]:  # One for a projector, and one for a phone.
        assert len(set(re.findall(r'<path d="(M[^"]{100,})" class="mp-series', size))) == 3
    assert chart.count('class="room-chart-') == 2


def test_a_tasks_curve_is_gathered_too(server):
    laptop = server.pupil()
    laptop.answer("gamma", gamma=0.9)
    laptop.sync()
    assert f"{laptop.app.screen.title}: 1 curve" in server.view("1/curves")


def test_exit_questions_reach_the_teacher_with_no_codes(server):
    rights = [question.right for question in server.school.course.lessons["lesson-2"].exit]
    for picks in (rights[:1], rights, [*rights[:2], int(not rights[2])]):  # The first pupil has not finished.
        laptop = server.pupil()
        laptop.go("course/lesson-2/exit")
        for pick in picks:
            laptop.press("pick", str(pick))
            laptop.press("go_on")
        laptop.sync()
    assert "Your results go to your teacher" in laptop.shown
    assert "(2 pupils) Out of 3 exit questions, 1 pupil got 3 right and 1 pupil got 2" in words(
        server.view("1/results")
    )
    rows = csv.DictReader(io.StringIO(server.teacher("export/1")))
    assert sorted(row["lesson-2 exit questions right"] for row in rows) == ["", "2", "3"]


def test_the_board_believes_nobody(server):
    honest, boaster, coder = server.pupil(), server.join(), server.join()
    honest.answer("best-settings", **GOLD)
    honest.sync()
    claim = {"kind": "try", "place": "best-settings", "level": 3}
    server.report(boaster, claim | {"answer": {"episodes": 0}})
    server.report(coder, claim | {"place": "write-a-reward", "answer": {"reward": "print(1)"}})
    assert server.board("best-settings") == [("Gold", honest.line.seat.nickname)]
    assert server.stop().one("SELECT count(*) FROM events WHERE kind = 'entry'") == 2


def test_a_check_that_overruns_is_ended(server):
    assert asyncio.run(recheck(server.school.challenges["best-settings"], json.dumps(GOLD), seconds=0.01)) == (0, 0)


def test_everyone_is_sent_once_and_only_in_that_class_and_lesson(server):
    server.act("add", "9C")
    here, late, other = server.pupil(), server.pupil(), server.pupil(2)
    assert server.act("send", "task/nowhere").status == 400
    server.act("send", "task/gamma")
    assert (here.sync().app.route, other.sync().app.route) == ("task/gamma", "join")
    here.go("maze")
    assert here.sync().reload().sync().app.route == "maze"
    server.ahead += 86400
    assert late.sync().app.route == "join"


def test_a_show_of_hands_counts_each_pupil_once_and_hides_the_split_until_the_end(server):
    laptops = [server.pupil() for _ in range(3)]
    laptops[1].go("task/gamma")
    server.act("quiz")
    for laptop, votes in zip(laptops, (["True"], ["True", "False"], ["False", "True"]), strict=True):
        for vote in votes:
            laptop.sync(1).press("vote", vote)
        laptop.sync(1)
    assert "Hands up: 3 of 3" in server.view("1/quiz")
    assert "room-tally" not in server.view("1/quiz")
    server.act("quiz")
    assert "It is true" in laptops[1].sync(1).shown
    laptops[1].press("vote", "True")
    laptops[1].sync(1)
    assert "True 2 False 1" in words(server.view("1/quiz"))
    server.act("end_quiz")
    assert re.search('href="#task/gamma"[^>]*>Back to your work', laptops[1].sync(1).shown)
    server.act("quiz")
    assert "Hands up: 0 of" in server.view("1/quiz")


def test_closing_joining_removing_and_a_new_pass(server):
    laptop, kept, code = server.pupil(), server.join(), server.code()
    server.act("close")
    assert server.ask("/join", {"code": code}).status == 403
    assert code not in server.view("1/join")
    server.act("remove", route="1/pupil/1")
    assert "does not know you" in laptop.sync().shown
    fresh = server.new_pass(2)
    assert server.ask("/resume", {"code": kept["pass_code"]}).status == 404
    assert server.report(kept).json["gone"] == "pass"
    assert server.ask("/resume", {"code": fresh}).json["nickname"] == kept["nickname"]


def test_a_study_draws_even_groups_and_cannot_change_once_begun(server):
    laptops = [server.pupil() for _ in range(4)]
    server.act("study", "groups")
    places = [laptop.sync().app.shared(CourseWork).progress.study.place for laptop in laptops]
    assert sorted(places) == [(0, "A"), (0, "B"), (1, "A"), (1, "B")]
    laptops[0].go("study/pre")
    laptops[0].press("pick", "0")
    laptops[0].press("go_on")
    laptops[0].sync()
    assert server.act("study", "together").status == 400
    assert laptops[0].line.seat.nickname in server.teacher("evidence/1")
