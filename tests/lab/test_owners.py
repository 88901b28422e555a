"""Pupils who share a computer with no class server, its tabs, and its storage."""

import json
from pathlib import Path

import pytest
from browser_model import Computer

from mazepup.lab.app import App
from mazepup.lab.screen import Event
from mazepup.lab.screens.course.work import CourseWork
from mazepup.lab.screens.maze.session import MazeSession
from mazepup.lab.shell.earlier_box import glance_at
from mazepup.lab.work.earlier import MOST_EARLIER, Earlier
from mazepup.lab.work.records import kind_of
from mazepup.worlds.maze import Maze

STORED = Path(__file__).parents[1] / "stored" / "version-1"
RELEASED = json.loads((STORED / "lab" / "browser-storage.json").read_text())
NO_ROOM = "There is no room to keep all your work"


def typing(computer, code):
    return computer.visit("python").press("box.edit", code)


def back(computer, route):
    return computer.visit(route).click("Yes, that is me")


def maze_of(tab):
    return tab.app.shared(MazeSession).maze.text


def draw(tab, length):
    """Make the pupil's maze a corridor of this length."""
    tab.app.shared(MazeSession).use(Maze("S" + "." * length + "G"))
    tab.go("maze")
    return maze_of(tab)


def link_to(length):
    app = App("maze")
    app.shared(MazeSession).use(Maze("S" + "." * length + "G\n" + "." * (length + 2)))
    return app.link().partition("#")[2]


def test_the_first_pupil_is_asked_nothing_and_a_reload_asks_nothing():
    tab = Computer().visit()
    assert (tab.app.route, tab.nickname) == ("maze", None)
    tab.click("Train")
    assert tab.nickname in tab.words
    assert "40 steps" in tab.reload().words


def test_a_new_visit_asks_first_and_then_goes_where_it_was_going():
    first = typing(Computer(), "secret = 1")
    first.close()
    second = first.computer.visit(link_to(3))
    assert f"Are you {first.nickname}?" in second.words
    for route in ("python", "join", link_to(3)):
        assert second.go(route).reload().app.route == "who"
    assert "secret" not in str(second.app.owners.shelf.folders)
    second.click("Yes, that is me")
    assert (second.app.route, second.app.shared(MazeSession).maze.size) == ("maze", (2, 5))
    assert "secret = 1" in second.go("python").words


def test_a_pair_each_have_their_own_work_undo_earlier_work_and_result_code():
    tab = typing(Computer(), "first = 1")
    ada, drawn = tab.nickname, draw(tab, 4)
    tab.go(link_to(2)).go("task/gamma").press("pick", "0")
    tab.app.shared(CourseWork).progress.draws["lesson-2"] = 20_000 - 1
    tab.go("python").click(ada).click("I am new here")
    assert {"effect": "end-runner"} in tab.effects
    assert (tab.nickname != ada, "first" in tab.words, tab.app.work.earlier()) == (True, False, [])
    assert (tab.app.shared(MazeSession).undo_label, tab.app.shared(CourseWork).progress.draws) == ("", {})
    tab.press("box.edit", "second = 2").click("Change pupil").click(ada)
    assert ("first = 1" in tab.words, "second" in tab.words) == (True, False)
    assert tab.app.shared(CourseWork).progress.draws["lesson-2"] == 19_999
    tab.click("Earlier work").click("Bring back")
    assert maze_of(tab) == drawn


def test_start_afresh_rubs_out_only_this_pupil_in_all_their_tabs():
    other = typing(Computer(), "stays = 1")
    before = other.computer.stored
    tab = other.computer.visit("python").click("No, I am someone else").click("I am new here").press("box.edit", "goes")
    twin = back(tab.computer, "python")
    tab.click("Start afresh").click("Rub it all out")
    assert (tab.computer.stored, tab.app.route, twin.app.route) == (before, "who", "who")
    assert "stays = 1" in other.words


def test_the_last_press_before_closing_is_kept():
    tab = typing(computer := Computer(), "x = 1")
    with computer.slow():
        tab.press("box.edit", "x = 2").press("box.edit", "x = 3").close()
    again = back(computer, "python")
    assert ("x = 3" in again.words, again.app.work.earlier()) == (True, [])


# What the first version stored.


def records_of(tab):
    return {key: record for key, record in tab.app.work.records.items() if key in Computer(released=RELEASED).released}


@pytest.mark.parametrize("mishap", ["none", "power cut", "closed", "not removed", "half removed", "full", "two tabs"])
def test_released_storage_opens_whole_whatever_stops_its_move(mishap):
    computer = Computer(released=RELEASED, room=50_000 if mishap == "full" else 10**7)
    whole = dict(computer.released)
    with computer.slow():
        first = computer.visit("python")
        if mishap == "power cut":
            first.crash()
        elif mishap == "closed":
            first.close()
        elif mishap == "two tabs":
            computer.visit()
    if mishap == "full":
        assert NO_ROOM in first.click("Yes, that is me").words
        assert (records_of(first), computer.released) == (whole, whole)
        first.crash()
        computer.room = 10**7
    elif "removed" in mishap:
        computer.released = dict(list(whole.items())[:: 1 + ("half" in mishap)])
    tab = back(computer, "python")
    assert (records_of(tab), computer.released) == (whole, {})
    assert [path for path in computer.stored if path.startswith("/owner@")] == [f"/owner@1/{tab.app.work.owner}"]
    assert "Good pup, Zoë!" in tab.words


def test_released_work_that_was_put_aside_for_another_pupil_is_not_offered_to_the_last():
    theirs = {"PythonScreen@1": '{"programs":{"Mine":"theirs"},"current":"Mine","untouched":null}'}
    entry = json.dumps({"why": "Before you carried on in your class", "records": theirs})
    tab = back(Computer(released=RELEASED | {"earlier@1/5.0": entry}), "python")
    assert [earlier.why for earlier in tab.app.work.earlier()] == ["Before you opened a link"]
    (other,) = (
        path[9:] for path in tab.computer.stored if path.startswith("/owner@") and tab.app.work.owner not in path
    )
    assert "theirs" in tab.go("who").press("pick", other).words


def test_every_released_record_has_a_name_and_a_picture_of_its_own_under_earlier_work():
    records = {key: record for key, record in Computer(released=RELEASED).released.items() if "earlier" not in key}
    kept = {key: record for key, record in records.items() if not kind_of(key).is_minor}
    glances = [glance_at(Earlier("", 0, "link", {key: record})) for key, record in kept.items()]
    assert len(glances) >= 12
    assert len({glance.name for glance in glances}) == len({str(glance.picture) for glance in glances}) == len(glances)


@pytest.mark.parametrize(
    ("task", "level", "label"),
    [("gamma", 0, "Begun"), ("gamma", 1, "Done"), ("best-settings", 1, "Bronze"), ("best-settings", 3, "Gold")],
)
def test_course_work_is_pictured_by_the_best_that_it_has_won(task, level, label):
    work = Computer().visit("course").app.shared(CourseWork)
    work.progress.of(work.course.tasks[task]).level = level
    assert f'aria-label="{label}"' in CourseWork.glance(work.keep()).picture


# Full storage.


def test_a_long_history_gives_way_to_drawing_and_the_lab_says_so():
    tab = Computer().visit("worlds/cliff")
    tab.app.screen.session.agent.train(20_000)
    tab.go("maze").reload()
    tab.computer.room = tab.computer.used
    drawn = draw(tab, 7)
    assert "keeps only the latest episodes" in tab.press("app.earlier").words
    assert len(json.loads(tab.app.work.everything()["WorldsBench@1"])["agents"]["cliff"]["history"]["steps"]) == 20_000
    tab.reload()
    assert (maze_of(tab), tab.app.shared(MazeSession).undo_label) == (drawn, "Undo the new maze")
    assert len(tab.go("worlds/cliff").app.screen.session.agent.history) == 1000


def test_anybodys_old_undo_copies_give_way_first():
    tab = Computer().visit()
    mazes = [draw(tab, length) for length in range(1, 20)]
    first, tab.computer.room = tab.nickname, tab.computer.used
    tab.go("python").click("Change pupil").click("I am new here").press("box.edit", "x" * 5000)
    assert NO_ROOM not in tab.words
    assert "x" * 5000 in tab.reload().words
    tab.go("maze").click("Change pupil").click(first).click("Undo")
    assert maze_of(tab) == mazes[-2]


def test_what_cannot_fit_holds_up_nothing_small_and_is_warned_of_until_it_is_stored():
    tab = Computer(room=20_000).visit("python")
    tab.press("box.edit", "x" * 30_000)
    drawn = draw(tab, 5)
    assert NO_ROOM in tab.press("app.option", "dark", name="theme").words
    assert maze_of(back(tab.computer, "maze")) == drawn
    tab.computer.room = 10**6
    assert NO_ROOM not in tab.press("app.option", "light", name="theme").words
    assert "x" * 30_000 in tab.reload().go("python").words


def test_a_link_is_not_stored_over_work_whose_copy_does_not_fit():
    tab = Computer().visit()
    drawn, tab.computer.room = draw(tab, 5), tab.computer.used
    assert NO_ROOM in tab.go(link_to(2)).words
    tab.crash()
    assert maze_of(back(tab.computer, "maze")) == drawn


def test_blocked_storage_is_always_owned_up_to_and_pupils_can_still_take_turns():
    tab = typing(Computer(is_blocked=True), "mine")
    assert "will not let the lab keep your work" in tab.go("maze").words
    first = tab.nickname
    assert (
        "mine" in tab.click("Change pupil").click("I am new here").click("Change pupil").click(first).go("python").words
    )


# Earlier work.


def test_no_number_of_links_deletes_the_pupils_maze_and_their_contents_are_not_kept():
    tab = Computer().visit()
    drawn = draw(tab, 4)
    for length in range(1, 14):
        tab.go(link_to(length)).reload()
    assert len(tab.app.work.earlier()) == 1
    assert "A maze, 1 by 6 Before you opened a link" in tab.click("Earlier work").words
    assert "<svg" in tab.html.partition("earlier-picture")[2].partition("</div>")[0]
    tab.click("Delete").click("Keep it")
    assert "There is room for" in tab.words
    tab.click("Bring back")
    assert (maze_of(tab), tab.app.work.earlier()) == (drawn, [])


def test_when_earlier_work_is_full_a_link_is_refused_until_something_is_deleted():
    tab = Computer().visit()
    for length in range(1, MOST_EARLIER + 2):
        drawn = draw(tab, length)
        tab.go(link_to(2))
    assert ("Earlier work is full" in tab.words, maze_of(tab)) == (True, drawn)
    assert len(tab.app.work.earlier()) == MOST_EARLIER
    tab.click("Earlier work").click("Delete").click("Delete it").go(link_to(2))
    assert maze_of(tab) != drawn


@pytest.mark.parametrize("wrapping", ["{}", ' "{}" ', "Try this: {}.", "<{}>"])
def test_a_lab_in_a_file_shares_a_code_that_another_opens(wrapping):
    tab, friend = Computer().visit(), App("python")
    drawn = draw(tab, 3)
    code = tab.click("Share a link").effects[-1]["text"]
    assert code.startswith("mazepup:maze?work=")
    friend.handle("app.open_link", Event(fields={"link": wrapping.format(f"{code[:30]}\n{code[30:]}")}))
    assert friend.screen.session.maze.text == drawn


# Second tabs.


def test_a_press_in_a_second_tab_leaves_the_firsts_undo_and_panel():
    first = Computer().visit()
    mazes = [draw(first, 2), draw(first, 3)]
    first.click("Draw")
    second = back(first.computer, "maze").click("More").click("Train")
    assert (first.app.screen.tab, first.app.screen.session.agent.steps > 0) == ("draw", True)
    second.go("task/gamma").press("pick", "0")
    while maze_of(first) == mazes[1]:
        first.click("Undo")
    assert (maze_of(first), maze_of(second), first.app.screen.tab) == (mazes[0], mazes[0], "draw")
    assert first.app.work.earlier() == []


def test_a_press_in_a_second_tab_does_not_end_the_firsts_program():
    first = typing(Computer(), "while True: pass").press("box.run")
    back(first.computer, "python").click("New").press("box.edit", "other = 1")
    assert (first.app.screen.box.running, first.effects[-1]["effect"]) == (True, "run")
    first.press("box.ended", '{"files": {}}')
    assert ("Finished." in first.words, first.app.screen.programs["My program"]) == (True, "other = 1")


def test_a_run_goes_on_while_a_second_tab_changes_its_maze_and_both_are_kept():
    first = Computer().visit()
    classic = maze_of(first.click("Train"))
    second = back(first.computer, "maze")
    first.click("Watch", run=False).run(2)
    drawn = draw(second, 4)
    for _ in range(3):
        first.run(2).send(kind="keep")
    assert (first.reply["busy"], maze_of(first), maze_of(second)) == (True, classic, drawn)
    first.go("python")
    assert (maze_of(first), maze_of(second), len(first.app.work.earlier())) == (classic, classic, 1)
    assert maze_of(second.click("Earlier work").click("Bring back")) == drawn


@pytest.mark.parametrize("closes", [False, True])
def test_when_two_tabs_change_one_record_at_once_both_copies_are_kept(closes):
    first = typing(computer := Computer(), "both")
    second = back(computer, "python")
    with computer.slow():
        first.press("box.edit", "from the first")
        second.press("box.edit", "from the second")
        if closes:
            second.close()
    tab = back(computer, "python")
    assert "from the second" in tab.words
    assert "from the first" in tab.click("Earlier work").click("Bring back").words


def test_two_tabs_on_two_tasks_build_one_record_with_nothing_put_aside():
    first = Computer().visit("task/gamma").press("app.option", "dark", name="theme")
    second, screen = back(first.computer, "task/best-settings"), first.app.screen
    with first.computer.slow():
        first.press("pick", "1", run=False)
        second.press("pick", "0", run=False)
    for tab in (first.run(), second.run()):
        records = tab.app.shared(CourseWork).progress.records
        assert (records["gamma"].predictions, records["best-settings"].predictions) == ([1], [0])
    assert (first.app.screen, first.app.work.earlier()) == (screen, [])


def test_two_tabs_stay_in_their_own_challenges():
    first = Computer().visit("rover/find-light").press("app.option", "dark", name="theme")
    back(first.computer, "rover/laps").click("Train", run=False).run(3).go("maze")
    assert first.app.screen.session.name == "find-light"
    assert first.go("rover/laps").app.screen.session.agent.steps > 0


def test_tabs_with_different_owners_do_not_touch_each_other():
    first = typing(Computer(), "first")
    second = first.computer.visit("python").click("No, I am someone else").click("I am new here")
    before = first.html
    second.press("box.edit", "second").press("app.option", "dark", name="theme").click("Start afresh").click(
        "Rub it all out"
    )
    assert (first.html, first.reload().app.screen.box.code) == (before, "first")
