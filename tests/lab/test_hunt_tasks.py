"""The hunt's tasks, under presses at random: nothing breaks, nothing is lost, and every sentence is true."""

import json
import re
from html import unescape
from random import Random
from types import SimpleNamespace

import pytest

from mazepup.basics.errors import MazepupError
from mazepup.course import load_course
from mazepup.course.judging import judge
from mazepup.lab.app import App
from mazepup.lab.screen import Event
from mazepup.lab.screens.task.activities import play

TASKS = {name: task for name, task in load_course().tasks.items() if task.activity.startswith("hunt/")}
WAYS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}
# Each map's treasure, exit, traps and inner walls, with squares numbered row by row; and the best route's length.
MAPS = {
    "beach": (3, 2, 8, {4}, set(), 4),
    "island": (4, 10, 15, {5, 12}, {(2, 3), (1, 5), (5, 9)}, 6),
    "cave": (5, 4, 24, {6, 13, 21}, {(3, 8), (4, 9), (10, 11), (17, 22), (18, 23)}, 12),
}


def follows_a_best_route(agent, name):
    """Walk by the highest values, on a map of this test's own. A tie is a failure."""
    side, treasure, exit_, traps, walls, fewest = MAPS[name]
    square, taken = 0, False
    for _ in range(fewest):
        state = divmod(square, side)
        values = dict(agent.table[(state, taken) if agent.model else state])
        if square in traps or square == exit_ or list(values.values()).count(max(values.values())) > 1:
            return False
        row, column = (a + b for a, b in zip(state, WAYS[max(values, key=values.get)], strict=True))
        beside = row * side + column
        if not (0 <= row < side and 0 <= column < side) or tuple(sorted((square, beside))) in walls:
            return False
        square, taken = beside, taken or beside == treasure
    return taken and square == exit_


def facts_of(activity):
    coach, name = activity.coach, activity.session.name
    agent, (side, _, exit_, traps, _, _) = coach.agent, MAPS[name]
    row, column = coach.scene().pup
    return SimpleNamespace(
        agent=agent,
        knows=follows_a_best_route(agent, name),
        in_trap=row * side + column in traps,
        at_exit=row * side + column == exit_,
        taken=bool(coach.episode and (coach.episode.trip.taken if coach.episode.trip else coach.state[1])),
        shown=type(coach.episode).__name__ == "Demonstration",
        scores=list(agent.history.rewards),
    )


CLAIMS = {  # Words that may be on the page, and what must then be so.
    r"(?i)knows the (best )?way(\.|, after| again)": lambda now: now.knows,
    "does not know the best way": lambda now: not now.knows or not now.scores,
    "A trap ends the episode|fell into a trap|ended in a trap|go round the trap": lambda now: now.in_trap,
    "last move reached the exit|That is one way to end": lambda now: now.at_exit,
    "left too soon|missed the treasure|left with no gold": lambda now: now.at_exit and not now.taken,
    "Be a worse teacher": lambda now: now.at_exit and now.taken and now.shown,
    "Your route (missed|ended)": lambda now: now.shown,
    "show it a route of just 6": lambda now: now.shown and not now.knows,
    r"The pup has the treasure\.|It has the treasure now": lambda now: now.taken,
    "does not have the treasure": lambda now: not now.taken,
    "With Explore at 0%": lambda now: now.agent.explore == 0,
    "still picks some moves at random": lambda now: now.agent.explore > 0,
    "It has had no help": lambda now: not now.agent.help,
    "It is following bad help": lambda now: now.agent.help and not now.knows,
    "It learnt the way with no help": lambda now: now.agent.help.savings(1).saved == 0,
    "Your bad help no longer leads": lambda now: now.agent.route().reward != 43 or not now.agent.help,
}


def words(page):
    return " ".join(unescape(re.sub("<[^>]*>", " ", page)).split())


def controls(page, rng):
    """Every handler on the activity, with an event that it could be sent."""
    found = []
    for element in re.findall(r"<(?:button|input)[^>]*>", page.partition('class="activity hunt"')[2]):
        said = dict(re.findall(r'([\w-]+)="([^"]*)"', element))
        handler = said.get("data-click") or said.get("data-input") or said.get("data-change") or "app."
        value = said.get("data-value", "")
        if said.get("type") == "range":
            value = str(rng.choice([0, 0, 0.3, 1]) if "explore" in handler else rng.randrange(5))
        if not handler.startswith("app.") and handler != "go_on":  # Next leaves the activity.
            found.append((handler, Event(value, said.get("name", ""), rng.random() < 0.5)))
    return found


def check_page(app, activity):
    page = app.view()
    if activity.coach.is_running:
        return
    told = [*re.findall(r'id="task-reply".*?</p>', page), *re.findall(r'class="activity-status.*?</p>', page)]
    text, now = words(" ".join(f"<{part}" for part in told)), facts_of(activity)
    assert [claim for claim, holds in CLAIMS.items() if re.search(claim, text) and not holds(now)] == [], text
    buttons = {words(label) for label in re.findall("<button[^>]*>(.*?)</button>", page)}
    assert set(re.findall("Press (Train|Watch|Forget|Next pup|Undo)", text)) <= buttons, text
    assert "coach-pad" in page or "arrow" not in text


def wander(app, activity_of, rng, presses):
    gone = []
    for _ in range(presses):
        here = controls(app.view(), rng)
        gone += rng.sample(here, 1)
        app.handle(*rng.choice(gone if rng.random() < 0.1 else here))
        for _ in range(rng.choice([0, 1, 8])):
            app.tick(0.25)
        check_page(app, activity_of(app))
        if rng.random() < 0.15:
            app.work.keep()
            kept, app = json.dumps(activity_of(app).session.keep()), App(app.route, app.work.records)
            if app.name == "task":
                app.handle("go_on", Event("0"))
            app.view()
            assert (json.dumps(activity_of(app).session.keep()), app.notices) == (kept, [])


@pytest.mark.parametrize("name", TASKS)
def test_what_a_task_says_is_true_whatever_is_pressed_after_any_of_its_answers(name):
    task = TASKS[name]
    right = task.right["do"]
    starts = [[], right[: len(right) // 2], right, *(wrong.answer["do"] for wrong in task.wrong)]
    for seed, presses in enumerate(starts, 1):
        app = App(f"task/{name}")
        app.screen.activity.replay({"do": presses}, seed)
        app.settle()
        check_page(app, app.screen.activity)
        wander(app, lambda app: app.screen.activity, Random(seed), 25)


@pytest.mark.parametrize("level", MAPS)
def test_what_the_hunt_says_is_true_whatever_is_pressed(level):
    app = App(f"hunt/{level}")
    app.handle("show", Event("coach"))
    wander(app, lambda app: app.screen, Random(level), 100)


@pytest.mark.parametrize(
    "name", [name for name, task in TASKS.items() if "show" not in task.starter["stage"][0].get("modes", ())]
)
def test_forget_takes_back_a_pass_and_undo_gives_it_back_after_a_reload(name):
    task, app = TASKS[name], App(f"task/{name}")
    app.screen.activity.replay(task.right, 1)
    app.view()
    app.handle("activity.coach.forget")
    assert not judge(task, app.screen.activity.answer())
    app.view()
    app.work.keep()
    app = App(app.route, app.work.records)
    app.handle("activity.undo")
    assert judge(task, app.screen.activity.answer())


@pytest.mark.parametrize(
    ("starter", "answer", "complaint"),
    [
        ({"mpa": "cave"}, {}, "Did you mean 'map'"),
        ({"map": "moon"}, {}, "moon"),
        ({"mist": "yes"}, {}, "mist must be true or false"),
        ({"stage": []}, {}, "starter.stage"),
        ({"stage": [3]}, {}, "starter.stage"),
        ({"stage": [{"ask": "Go."}]}, {}, "needs an ask, an until"),
        ({"stage": [{"ask": "Go.", "until": {"finishes": True}}]}, {}, "cannot end on the check 'finishes'"),
        ({"stage": [{"ask": "Go.", "until": {"stages_left": 0}}]}, {}, "cannot end on the check 'stages_left'"),
        ({"taught": ["right sideways"]}, {}, "sideways"),
        ({}, {"does": []}, "Did you mean 'do'"),
        ({}, {"do": "train"}, "do must be a list"),
        ({}, {"do": [3]}, "a list of presses"),
        ({"seed": True}, {}, "seed must be a whole number"),
        ({}, {"do": ["trian"]}, "Did you mean 'train'"),
    ],
)
def test_a_mistake_in_a_lesson_file_is_named(starter, answer, complaint):
    task = TASKS["ways-to-end"]
    with pytest.raises(MazepupError, match=complaint):
        play(task._replace(starter=task.starter | starter), answer, 1)
