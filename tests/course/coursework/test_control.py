"""BoxPushing is marked fairly: correct methods rank above bugs, whether or not the code is run."""

from functools import cache
from random import Random

import pytest

from mazepup import solve
from mazepup.course.coursework.marking.grading import grade
from mazepup.course.coursework.marking.judging import evidence_in
from mazepup.course.coursework.subjects.control.marking import LearnMarker
from mazepup.course.coursework.subjects.control.routes import score_work
from mazepup.course.coursework.subjects.control.work import Work
from mazepup.course.coursework.subjects.marker import Handed
from mazepup.training.results.history import History
from mazepup.worlds.box_pushing import BoxPushing
from mazepup.worlds.box_pushing.box_rules import LEVELS

from .control_styles import METHODS, SHAPED, SLIPS, changed

BUGGY = {
    "learning-rate": changed(
        "dictionary", ("+= learning_rate * (reward + gamma * future - row[slot])", "= reward + gamma * future")
    ),
    "gamma-ignored": changed("dictionary", ("gamma * future", "future")),
    "no-future": changed("dictionary", ("gamma * future", "0")),
    "values-pile-up": changed("dictionary", (" - row[slot])", ")")),
    "state-not-updated": changed("dictionary", ("state = next_state", "pass")),
    "table-wiped": changed("dictionary", ("        while not done", "        table = {}\n        while not done")),
    "rows-shared": changed("dictionary", ("table = {}", "table = dict.fromkeys(env.states(), [0.0] * 4)")),
}
HARMLESS = changed("dictionary", ("0 if ended", "0 if done"))  # It still finds the best route.


def marker(student):
    """It trains each learner once, however often that is marked."""
    results = {}

    @cache
    def mark(code, run=True, own_check=False):
        marked = student.mark(code, run, own_check, results.get(code))
        results[code] = marked.result
        return marked

    return mark


@pytest.fixture(scope="module")
def mark(desk):
    return marker(desk("boxpushing"))


@pytest.fixture(scope="module")
def mark_small(desk):
    return marker(desk("boxpushing", LEVELS["corner"]))


@pytest.mark.parametrize("run", [True, False])
def test_a_learner_with_no_learning_rate_loses_all_the_code_marks(mark, run):
    marked = mark(BUGGY["learning-rate"], run)
    assert (marked.names, marked.marks["code"], marked.total) == (["learning-rate"], 0, 45)


@pytest.mark.parametrize("name", ["sarsa", "traces"])
def test_a_correct_method_that_settles_on_a_fall_is_told_why_and_ranks_above_every_bug(desk, mark, name):
    marked = mark(METHODS[name])
    assert (marked.names, marked.marks["code"], marked.lines["The reward improves"].marks) == ([], 50, 0)
    assert "count their own exploring" in marked.lines["The final table delivers the box"].feedback
    assert (marked.total, mark(HARMLESS).total) == (93, 85)  # 50 + 15 + 80% of 35, and 100 - 10 - 5.

    unrun, student = mark(METHODS[name], False), desk("boxpushing")
    assert (unrun.names, "code" in unrun.marks, unrun.lines["The reward improves"].marks) == ([], False, 0)
    by_hand = grade(evidence_in(unrun.results, student.task), student.rubric, typed_code=50)
    assert 50 + sum(by_hand.marks.values()) == 93


def test_typing_the_skeletons_settings_into_the_code_is_a_small_deduction(mark):
    assert (mark(SLIPS["all"]).names, mark(SLIPS["all"]).total) == (["settings-ignored"], 96)
    assert mark(SLIPS["all"], False).marks == {"progress": 25, "policy": 25}


@pytest.mark.parametrize("name", ["bonus", "potential"])
def test_shaped_rewards_cost_nothing(mark_small, name):
    marked = mark_small(SHAPED[name])
    assert (marked.total, marked.names, "Added for a correct method" in marked.lines) == (100, [], False)
    assert "once shaped rewards" in marked.lines["The values on its route are close to the exact ones"].feedback
    assert mark_small(SHAPED[name], False).marks == {"progress": 25, "policy": 25}


@pytest.mark.parametrize("name", BUGGY)
def test_some_bugs_are_proved_by_the_results_alone(mark, mark_small, name):
    # These two need many settled values to show.
    marked = (mark if name in ("learning-rate", "gamma-ignored") else mark_small)(BUGGY[name], False)
    assert (marked.names, marked.marks["code"]) == ([name], 0)


def test_a_bug_that_leaves_no_trace_is_known_only_from_the_students_own_check(mark):
    assert (mark(HARMLESS, False).names, mark(HARMLESS, False).total) == ([], 50)
    assert (mark(HARMLESS, False, True).names, mark(HARMLESS, False, True).total) == (["time-out-as-ending"], 45)


@pytest.mark.parametrize("name", METHODS | SHAPED)
def test_the_results_of_a_correct_learner_never_prove_a_bug(desk, name):
    assert desk("boxpushing", LEVELS["corner"]).mark((METHODS | SHAPED)[name], False, episodes=200).names == []


def test_a_learning_rate_of_one_is_no_bug_if_the_settings_say_so(desk):
    assert desk("boxpushing").mark(METHODS["dictionary"], False, learning_rate=1).names == []


def test_another_gamma_in_the_code_is_only_flagged(mark):
    marked = mark(SLIPS["global"], False)
    assert marked.names == []
    assert "fit gamma 0.95" in marked.results.judged["learn"].flags[0]


def test_a_history_that_the_map_cannot_give_is_named(desk, mark):
    student, handed = desk("boxpushing"), mark(SLIPS["all"], False).results.handed["learn"]
    files = handed.files | {"history.csv": b"episode,steps,reward,ending\n1,9,-300,fall\n2,19,-60,delivery\n"}
    signs = LearnMarker().judge(Handed(handed.job, handed.note, files), student.rubric.passes).signs
    assert [sign.name for sign in signs] == ["impossible-history"]


@pytest.mark.parametrize("made_up", [lambda step: 1, lambda step: step, lambda step: 9 * step - 170, Random(1).gauss])
def test_made_up_values_on_the_best_route_do_not_pass_for_shaped_ones(desk, made_up):
    world = BoxPushing()
    route = solve(world).route()
    table = {
        state: {other: (value := made_up(step)) - 10 for other in world.actions(state)} | {action: value + 10}
        for step, (state, action) in enumerate(zip(route.states, route.actions, strict=False))
    }
    *_, delivers, _, values = score_work(
        Work({"gamma": 0.99}, table, History(), [], {}), world, desk("boxpushing").rubric.passes
    )
    assert (delivers.share, values.share < 1) == (1, True)
