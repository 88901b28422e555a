"""The course in the lab, with no browser: every task is done by its own controls."""

import json
import re

import pytest
from controls import Page

from mazepup.course import load_course
from mazepup.course.answers import whole_answer
from mazepup.course.format.prose import inline
from mazepup.course.in_python import after_run, program_name
from mazepup.course.progress.results import Result, write_code
from mazepup.course.setups import by_cell
from mazepup.lab.app import App
from mazepup.lab.screen import Event
from mazepup.lab.screens.course import pictures
from mazepup.lab.screens.course.work import CourseWork
from mazepup.lab.screens.task import playing
from mazepup.lab.shell.parts import split

COURSE = load_course()


def opened(route, records=None):
    app = App(route, records, "http://localhost/")
    app.device_reduces_motion = True
    return app


def do(app, handler, value="", **more):
    app.handle(handler, Event(str(value), **more))
    app.settle()
    split(app.view())  # It can be drawn, and its parts have different names.
    return app.view()


def go_to_trying(app):
    return do(app, "go_on", app.screen.steps.index(("try", 0)))


def set_controls(app, answer):
    for name, value in answer.items():
        if name in ("start", "goal"):
            do(app, "trying.touch", cell=tuple(value), phase="down")
        elif name == "squares":
            for cell, kind in by_cell(name, value).items():
                do(app, "trying.choose_tool", kind)
                do(app, "trying.touch", cell=cell, phase="down")
        elif name == "table":
            for cell, row in value.items():
                for move, guess in row.items():
                    do(app, "trying.set_value", guess, name=f"{cell} {move}")
        elif name == "senses":
            for sense in (*value, *app.screen.task.limits[name]):
                do(app, "trying.set", sense, name=name, checked=sense in value)
        elif name == "moves":
            for move in ("down", "right", "up", "left"):
                do(app, "trying.set", move, name=name, checked=move in value)
        else:
            do(app, "trying.set", value, name=name)


def run_code(app, code):
    """Stand in for the code worker."""
    do(app, "trying.box.edit", code)
    do(app, "trying.box.run")
    names = {}
    exec(code, names)
    verdict = after_run(names, app.screen.trying.box.data)
    return do(app, "trying.box.ended", json.dumps({"files": {}, "verdict": verdict}))


def level_of(app, name):
    return app.shared(CourseWork).progress.level(COURSE.tasks[name])


@pytest.mark.parametrize("name", [name for name, task in COURSE.tasks.items() if not task.activity])
def test_each_task_can_be_done_and_is_still_done_after_a_reload(name):
    task, app = COURSE.tasks[name], opened(f"task/{name}")
    for question in task.predictions:
        assert "A surprise!" in do(app, "pick", int(question.right == 0))  # A wrong prediction costs nothing.
        do(app, "go_on")
    if task.levels:
        assert level_of(app, name) == 0
        if program := program_name(task):
            run_code(app, task.right[program])
        else:
            set_controls(app, task.right)
            do(app, "trying.train")
        do(app, "go_on")
    for question in task.questions:
        wrong = int(question.right == 0)
        assert inline(question.choices[wrong].reply) in do(app, "pick", wrong)
        do(app, "pick", question.right)
        do(app, "go_on")
    assert ("You won gold!" if task.has_medals else "Task done!") in app.view()
    assert app.notices == []
    assert level_of(opened("course", app.work.everything()), name) == max(1, len(task.levels))


@pytest.mark.parametrize("name", [name for name, task in COURSE.tasks.items() if task.activity])
def test_each_activity_opens_and_is_not_done_by_looking(name):
    app = opened(f"task/{name}")
    for place in range(len(app.screen.steps)):
        do(app, "go_on", place)
    assert (app.name, app.notices, level_of(app, name)) == ("task", [], 0)


def test_a_wrong_answer_shows_its_reply_and_a_pup_that_fell_short():
    app = opened("task/gamma")
    go_to_trying(app)
    set_controls(app, {"gamma": 0.2})
    shown = do(app, "trying.train")
    assert "Go the other way." in shown
    assert "A route of 5 steps ends at row 3, column 2." in shown
    assert "Hint 1 of 3" in do(app, "next_hint")
    assert "Hint 2 of 3" in do(app, "next_hint")
    record = app.screen.record
    assert (record.level, record.misses, record.hints) == (0, 1, 2)


def test_a_check_shows_progress_before_it_has_done_any_work():
    app = opened("task/learning-rate")
    go_to_trying(app)
    app.handle("trying.train")
    assert "Training pup 1" in app.view()


def test_a_medal_is_never_taken_away():
    app = opened("task/paid-by-the-step")
    go_to_trying(app)
    for reward in (-0.1, 0, 0.5):
        set_controls(app, {"step_reward": reward})
        do(app, "trying.train")
    assert level_of(app, "paid-by-the-step") == 3


@pytest.mark.parametrize(("typed", "advice"), [("7", "from 0 to 1"), ("lots", "number"), ("nan", "must be from")])
def test_a_bad_number_is_explained_and_changes_nothing(typed, advice):
    app = opened("task/gamma")
    do(app, "trying.set", typed, name="gamma")
    assert advice in app.notices[0].text
    assert app.screen.trying.session.answer["gamma"] == 0.5


def test_a_program_sets_the_controls_and_is_judged_like_them():
    app = opened("task/gamma")
    go_to_trying(app)
    do(app, "trying.switch_python")
    assert "You did it!" in run_code(app, app.screen.trying.box.code.replace("gamma = 0.5", "gamma = 0.9"))
    again = opened("task/gamma", app.work.everything()).screen.trying
    assert again.session.answer["gamma"] == 0.9
    assert "gamma = 0.9" in again.box.code


@pytest.mark.parametrize("name", ["gamma", "write-a-rule"])
@pytest.mark.parametrize("forged", [None, {"answer": {"goal": [3, 2]}}, {"verdict": [9, "", "", "", ""], "route": []}])
def test_a_forged_result_wins_nothing(name, forged):
    app = opened(f"task/{name}")
    do(app, "trying.box.run")
    do(app, "trying.box.ended", json.dumps({"files": {}, "verdict": forged}))
    assert level_of(app, name) == 0


def test_a_trap_is_offered_only_once_it_can_be_mended_and_opens_for_a_partner():
    app, trap = opened("task/set-a-trap"), COURSE.tasks["set-a-trap"]
    set_controls(app, trap.wrong[0].answer)
    assert "Fix it here" not in do(app, "trying.train")
    do(app, "trying.reset")
    set_controls(app, trap.right)
    do(app, "trying.train")
    do(app, "trying.copy_trap")
    link = app.effects[-1]["text"].partition("#")[2]

    partner = opened(link)
    assert partner.screen.trying.session.rig.setup["squares"] == whole_answer(trap, trap.right)["squares"]
    assert "Not yet." in do(partner, "trying.train")
    set_controls(partner, COURSE.tasks["mend-a-trap"].right)
    assert "Gold!" in do(partner, "trying.train")

    cut_short = opened(link[:-12])
    assert (cut_short.name, "damaged" in cut_short.notices[0].text) == ("course", True)


def test_a_link_to_a_lesson_hides_the_rest_of_the_lab_all_the_way_through():
    app = opened("course/lesson-1")
    for route in ("course/lesson-1", "task/two-ways-to-learn/lesson-1", "course/lesson-1/exit"):
        app.show(route)
        assert 'href="#maze"' not in app.view()
        assert 'href="#course"' not in app.view()
    app.show("course")
    app.show("course/lesson-1")
    assert 'href="#maze"' in app.view()


def test_only_the_first_answer_to_an_exit_question_counts():
    app, lesson = opened("course/lesson-2/exit"), COURSE.lessons["lesson-2"]
    for _ in lesson.exit:
        do(app, "pick", 0)
        do(app, "pick", 1)
        do(app, "go_on")
    code = write_code(Result(lesson, [0] * len(lesson.tasks), [0, 0, 0], (), app.screen.progress.draw(lesson)))
    assert code in re.sub("<.*?>", "", opened("course/lesson-2/exit", app.work.everything()).view())


def test_a_pasted_class_is_summed_up_and_never_stored():
    app, lesson = opened("course/results"), COURSE.lessons["lesson-2"]
    sam, jo = (write_code(Result(lesson, [1, 1, 1, 1, 1, 3], [0, 2, 0], draw=draw)) for draw in (1, 2))
    shown = do(app, "results.read", f"Sam {sam}\n<b>Jo</b> {jo}\nMP1-AAA-AAA")
    assert "2 codes counted. 1 code could not be read." in shown
    assert "2 gold" in shown
    assert "<b>Jo" not in shown
    assert "Sam" not in json.dumps(app.work.everything())


@pytest.mark.parametrize("route", ["task/gama", "task", "course/lesson-9", "task/gamma/1.abc"])
def test_a_wrong_address_gets_the_map_and_a_message(route):
    app = opened(route)
    assert "Teach a robot pup" in app.view()
    assert len(app.notices) == 1


def reloaded(app):
    app.work.keep()
    return opened(app.route, app.work.records)


def test_a_verdict_goes_when_a_control_moves_and_the_tick_stays():
    app = opened("task/gamma")
    go_to_trying(app)
    set_controls(app, {"gamma": 0.9})
    assert "You did it!" in do(app, "trying.train")
    assert "You did it!" in do(app, "trying.set", 0.9, name="gamma")  # Nothing has changed.
    shown = do(app, "trying.set", 0.2, name="gamma")
    assert ("You did it!" in shown, "before your change" in shown, level_of(app, "gamma")) == (False, True, 1)
    do(app, "trying.train")
    assert "Not yet." not in do(app, "trying.undo")


@pytest.mark.parametrize(
    "presses",
    [
        [("box.edit", "def rule(): pass")],
        [("box.run", ""), ("box.ended", '{"mistake": [1, "No.", ""]}')],
        [("reset", "")],
    ],
)
def test_gold_goes_when_the_program_is_edited_or_crashes_or_is_reset(presses):
    app = opened("task/write-a-rule")
    assert "Gold!" in run_code(app, COURSE.tasks["write-a-rule"].right["rule"])
    for name, value in presses:
        shown = do(app, f"trying.{name}", value)
    assert ("Gold!" in shown, level_of(app, "write-a-rule")) == (False, 3)


def test_painting_and_both_resets_can_be_undone_after_a_reload():
    app = opened("task/set-a-trap")
    set_controls(app, {"squares": {"0,1": "light", "0,2": "hazard"}, "light_reward": 0.5})
    do(app, "trying.reset")
    app, found = reloaded(app), []
    for _ in range(3):
        do(app, "trying.undo")
        found.append((app.screen.trying.session.answer["light_reward"], app.screen.trying.session.answer["squares"]))
    both = {"0,1": "light", "0,2": "hazard"}
    assert found == [(0.5, both), (0, both), (0, {"0,1": "light"})]

    for name, holder in (("write-a-rule", "trying"), ("open-the-box", "activity")):
        app = opened(f"task/{name}")
        do(app, f"{holder}.box.edit", "# my own")
        assert "# my own" not in do(app, f"{holder}.reset")
        assert "# my own" in do(reloaded(app), f"{holder}.undo")


def test_a_control_that_no_longer_fits_costs_only_itself():
    record = {"stamp": 1, "answer": {"gamma": 7, "learning_rate": 0.25, "explore": 0.1}}
    app = opened("task/gamma", {"CourseWork@1": json.dumps({"records": {"gamma": record}, "elsewhere": {}})})
    assert app.screen.trying.session.answer == {"gamma": 0.5, "learning_rate": 0.25}
    assert "no longer fit" in app.notices[0].text


def test_from_a_file_a_trap_goes_by_a_code_and_work_on_it_is_kept_apart():
    setter, partner = App("task/set-a-trap"), App("task/mend-a-trap")
    set_controls(setter, COURSE.tasks["set-a-trap"].right)
    assert "Copy a code for my partner" in do(setter, "trying.train")
    do(setter, "trying.copy_trap")
    code = setter.effects[-1]["text"]
    assert "for my partner" not in do(setter, "trying.set", 0.1, name="light_reward")  # That trap is unchecked.

    set_controls(partner, {"goal_reward": 2})
    for pasted in ("", code[:-9]):
        do(partner, "trying.open_trap", fields={"code": pasted})
        assert (partner.route, len(partner.notices)) == ("task/mend-a-trap", 1)
    do(partner, "trying.open_trap", fields={"code": f" {code[:30]}\n{code[30:]} "})
    set_controls(partner, {"goal_reward": 4})
    partner = reloaded(partner)
    answer = partner.screen.trying.session.answer
    assert (answer["goal_reward"], answer["light_reward"]) == (4, 0.5)
    partner.show("task/mend-a-trap")
    answer = partner.screen.trying.session.answer
    assert (answer["goal_reward"], answer["light_reward"]) == (2, 0.4)
    assert code.replace("mazepup:", 'href="#') in do(partner, "trying.show", "partner")


def test_three_treats_are_enough_without_the_map_and_the_words_are_everyday_ones():
    app, pages = opened("task/be-the-agent"), []
    for _ in range(3):
        assert level_of(app, "be-the-agent") == 0
        pages += [do(app, "activity.act", move) for move in COURSE.tasks["be-the-agent"].right["actions"]]
        pages += [do(app, "activity.go_on")]
    assert (level_of(app, "be-the-agent"), "You did it!" in pages[-1]) == (1, True)
    pages += [do(app, "activity.reveal")]
    games = [re.sub("<.*?>", " ", page.partition('id="task-activity"')[2].partition("</main>")[0]) for page in pages]
    assert re.findall("episode|state|reward|agent|action|goal", " ".join(games), re.I) == []
    assert "You did this task earlier." in do(app, "activity.again")
    assert "You did it!" in do(reloaded(app), "activity.undo")


def test_a_mistake_in_an_activity_is_counted_and_sent_once_as_it_is_made(monkeypatch):
    sent = []
    monkeypatch.setattr(playing, "note_try", lambda line, task, verdict, answer: sent.append(verdict.level))

    def run(app, result):
        do(app, "activity.box.run")
        do(app, "activity.box.ended", json.dumps(result))
        return do(app, "next_hint")

    app = opened("task/open-the-box")
    assert "does not reach the treat" in run(app, {"verdict": "lost"})
    assert "stopped before its end" in run(app, {"mistake": [1, "No.", ""]})
    assert (sent, reloaded(app).screen.record.misses) == ([0, 0], 2)
    assert "You did it!" in run(app, {"verdict": "arrived"})
    assert "You did this task earlier." in run(app, {"verdict": "lost"})  # As its second question asks.
    assert (sent, app.screen.record.misses) == ([0, 0, 1], 2)


def test_the_map_opens_before_its_pictures_and_then_every_card_has_one(monkeypatch):
    monkeypatch.setattr(pictures, "_drawn", {})
    app = opened("course")
    assert "mp-picture" not in app.view()
    app.settle()
    parts = split(app.view())
    assert [name for name in COURSE.tasks if "<svg" not in parts[f"card-{name}"]] == []
    assert parts["card-name-the-parts"] == parts["card-ways-to-end"] == parts["card-be-the-agent"]  # Secret maps.
    assert parts["card-twelve-questions"] != parts["card-show-the-way"]  # The cave, and the island.
    networks = [name for name, task in COURSE.tasks.items() if task.activity.startswith("network/")]
    assert len({parts[f"card-{name}"] for name in networks}) == len(networks) == 8


def test_the_map_points_on_from_the_task_that_was_begun_last():
    app = opened("task/watch-a-pup")
    do(app, "pick", 0)
    app.show("course")
    assert f"Next: {COURSE.tasks['three-updates'].title}" in reloaded(app).view()


def status_of(app):
    return Page(app.view()).find(class_="activity-status")[0].text


@pytest.mark.parametrize(
    ("route", "handler", "name", "typed", "refusal"),
    [
        ("task/broken-biscuit", "trying.set", "step_limit", "9999", "In this task, Step limit goes from 5 to 200."),
        ("task/broken-biscuit", "trying.set", "step_limit", "7,5", "Step limit must be a whole number, not 7.5."),
        ("task/move-the-treat", "trying.set", "more_episodes", "2.5", "More episodes must be a whole number, not 2.5."),
        ("maze", "settings.of_agent", "step_limit", "0", "Step limit must be from 1 to 100,000, not 0."),
        ("maze", "settings.of_agent", "learning_rate", "-1", "Learning rate must be from 0 to 1, not -1."),
        ("maze", "settings.of_world", "slip", "-1", "Slip must be from 0 to 1, not -1."),
    ],
)
def test_a_refusal_calls_a_setting_what_its_label_does(route, handler, name, typed, refusal):
    app = opened(route)
    do(app, handler, typed, name=name)
    assert [notice.text for notice in app.notices] == [refusal]


def test_the_last_move_cannot_be_unticked():
    app = opened("maze")
    for move in ("up", "down", "left", "right"):
        do(app, "settings.of_world", move, name="moves", checked=False)
    assert [notice.text for notice in app.notices] == ["Leave at least one box ticked."]


def test_many_pups_are_tallied_and_each_can_be_looked_at():
    app = opened("task/learning-rate")
    go_to_trying(app)
    set_controls(app, {"learning_rate": 0.55})
    do(app, "trying.train")
    check = app.screen.trying.check
    short = {at for at, pup in enumerate(check.judging.pups) if not pup.level}
    labels = [mark.get("aria-label") for mark in Page(app.view()).find(class_="task-tally")]
    assert labels == [f"{len(check.judging.pups) - len(short)} pups did it", f"{len(short)} pups fell short"]
    seen = set()
    for _ in short:
        do(app, "trying.check.look_at", Page(app.view()).find(id="task-tally-0")[0].get("data-value"))
        seen.add(check.shown)
    assert seen == short


@pytest.mark.parametrize("name", [name for name, task in COURSE.tasks.items() if task.activity])
def test_an_activitys_verdict_comes_straight_after_its_buttons(name):
    app = opened(f"task/{name}")
    buttons, verdict, *_ = Page(go_to_trying(app)).find(class_="activity-side")[0].children
    assert (buttons.get("class"), verdict.get("id")) == ("activity-buttons", "task-standing")


def test_a_program_that_stops_says_so_beside_run_until_it_is_edited():
    app = opened("task/write-a-rule")
    run_code(app, COURSE.tasks["write-a-rule"].right["rule"])
    do(app, "trying.box.edit", "\n1 / 0")
    assert status_of(app).startswith("This is not checked yet. You won gold earlier.")
    do(app, "trying.box.run")
    assert status_of(app).startswith("Your program is running")
    do(app, "trying.box.ended", json.dumps({"mistake": [2, "It divides by 0.", ""]}))
    assert status_of(app).startswith("Your program stopped at line 2.")
    do(app, "trying.box.edit", "")
    assert status_of(app).startswith("This is not checked yet.")
