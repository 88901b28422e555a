"""Programs as pupils write them, right and wrong, and what each is told."""

import pytest

from mazepup import MazepupError
from mazepup.course import load_course, open_task
from mazepup.course.in_python import after_run
from mazepup.lab.runner.running import run

COURSE = load_course()


def told(task, code):
    names = {}
    exec(code, names)
    return open_task(task).check(names[task.rpartition("-")[2]])


def function(heading, body):
    return f"def {heading}:\n    " + body.replace("; ", "\n    ")


def rule(body):
    return function("rule(old, reward, best_next, learning_rate, gamma)", body)


@pytest.mark.parametrize(
    ("body", "level", "words"),
    [
        ("return old + learning_rate * (reward + gamma * best_next - old)", 3, ""),
        ("return (1 - learning_rate) * old + learning_rate * (reward + best_next * gamma)", 3, ""),
        ("gap = old - (reward + gamma * best_next); old -= gap * learning_rate; return old", 3, ""),
        ("new = old + learning_rate * (reward + gamma * best_next - old); print(new); return new", 3, ""),
        ("return old + 0.5 * (reward + gamma * best_next - old)", 2, "gives 5. Q-learning gives 3.5"),
        ("return reward + gamma * best_next", 1, "100% of the way"),
        ("target = reward + gamma * best_next; return old + learning_rate * 0 + (target - old)", 1, "100%"),
        ("return old + learning_rate * (reward + best_next - old)", 0, "leaves out gamma"),
        ("return reward + best_next", 0, "leaves out gamma"),
        ("return old + 0.5 * (reward + 0.9 * best_next - old)", 0, "leaves out gamma"),
        ("return old + learning_rate * reward + gamma * best_next - old", 0, "bracket"),
        ("return old + learning_rate * (reward + gamma * best_next) - old", 0, "bracket"),
        ("return old + learning_rate * (reward + gamma * (best_next - old))", 0, "bracket"),
        ("return (old + learning_rate) * (reward + gamma * best_next - old)", 0, "bracket"),
        ("return old + learning_rate * ((reward + gamma) * best_next - old)", 0, "bracket"),
        ("return old + (learning_rate * reward) + (gamma * best_next) - old", 0, "bracket"),
        ("target = reward + gamma * best_next; return old + learning_rate * target - old", 0, "bracket"),
        ("return 1 - learning_rate * old + learning_rate * (reward + gamma * best_next)", 0, "bracket"),
        ("print(old + learning_rate * (reward + gamma * best_next - old))", 0, "Your rule prints"),
        ("return print(old + learning_rate * (reward + gamma * best_next - old))", 0, "Your rule prints"),
        ("print(old + learning_rate * (reward + gamma * best_next - old)); return old", 0, "the old value"),
        ("new = old + learning_rate * (reward + gamma * best_next - old)", 0, "gives nothing back"),
        ("new = old + learning_rate * (reward + gamma * best_next - old); return old", 0, "the old value"),
        ("return old + learning_rate * (reward - old)", 0, "does not look ahead"),
        ("return old + reward", 0, "does not look ahead"),
        ("return 1", 0, "does not look ahead"),
        ("return gamma * best_next", 0, "leaves out reward"),
        ("return old + learning_rate * (reward + gamma * best_next)", 0, "pile up"),
        ("return old + reward + gamma * best_next", 0, "pile up"),
        ("return learning_rate * (reward + gamma * best_next - old)", 0, "add it to old"),
        ("return old - learning_rate * (reward + gamma * best_next - old)", 0, "away from its target"),
        ("return old + gamma * (reward + learning_rate * best_next - old)", 0, "swapped"),
        ("return old + learning_rate * (reward - gamma * best_next - old)", 0, "gives -1. Q-learning gives 3.5"),
        ("return old + learning_rate + (reward + gamma * best_next - old)", 0, "gives 8.25."),
        ("return old + learning_rate * (reward + gamma + best_next - old)", 0, "gives 3.975."),
        ("return 'old + reward'", 0, "gives 'old + reward'."),
        ("return old + 0,5 * (reward + gamma * best_next - old)", 0, "gives (2.0, 30.0)."),
    ],
)
def test_a_rule_gets_its_medal_or_has_its_slip_named(body, level, words):
    verdict = told("write-a-rule", rule(body))
    assert verdict.level == level
    assert words in repr(verdict)
    assert bool(verdict.reply) == (not level and "gives " not in words.replace("gives nothing", ""))


def test_printing_is_named_in_the_lab_and_does_not_flood_the_output(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shown = []
    job = {"code": rule("print(old)"), "check": "mazepup.course.in_python:after_run", "data": "write-a-rule"}
    assert "Your rule prints" in str(run(job, shown.append)["verdict"])
    assert len(shown) < 10


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def rule(old, reward):\n    return old", "five numbers"),
        ("def my_rule(old, reward, best_next, learning_rate, gamma):\n    return old", "called rule"),
    ],
)
def test_a_rule_that_cannot_be_used_gets_a_clear_error(code, words):
    names = {}
    exec(code, names)
    with pytest.raises(MazepupError, match=words):
        after_run(names, "write-a-rule")


def world(walk="[land(1, stair + 1)]", jump="", start=0, actions="", **swaps):
    """The starter, with the pupil's changes."""
    code = COURSE.tasks["write-a-world"].starter["world"].replace("start = 0", f"start = {start}")
    code = code.replace('["walk"]', actions or ('["walk", "jump"]' if jump else '["walk"]'))
    code = code.replace("[land(1, stair)]", f'{walk} if action == "walk" else {jump or None}')
    for old, new in swaps.values():
        code = code.replace(old, new)
    return code


SURE, CHANCY = "[land(1, stair + 2)]", "[land(0.75, stair + 2), land(0.25, stair)]"


@pytest.mark.parametrize(
    ("code", "level", "words"),
    [
        (world(jump=CHANCY), 3, ""),
        (world(jump="[land(1/4, stair)] + [land(1/4, stair + 2)] * 3"), 3, ""),
        (world(jump=CHANCY, actions='["Hop", "walk"]'), 3, ""),
        (world(jump=CHANCY, actions='["walk", "jump"] if stair < 5 else ["walk"]'), 3, ""),
        (world(jump=CHANCY, top=("min(stair, 6)", "stair")), 3, ""),
        (world(jump=SURE), 2, "stays put 0% of the time"),
        (world(jump="[land(0.25, stair + 2), land(0.75, stair)]"), 2, "stays put 75% of the time"),
        (world(jump="[land(0.8, stair + 2), land(0.2, stair)]"), 2, "20%"),
        (world(), 1, "tair 0 has no jump"),
        (world(jump="[land(1, stair + 3)]"), 1, "'jump' goes to stair 3"),
        (world(jump="[land(1, stair + 1)]"), 1, "'jump' goes to stair 1"),
        (world(jump="[land(1, stair)]"), 1, "'jump' goes to stair 0"),
        (world(jump="[land(0.75, stair + 2), land(0.25, 0)]"), 1, "stair 3 (75%) or 0 (25%)"),
        (world(jump="[land(0.75, stair + 2), land(0.25, stair + 1)]"), 1, "stair 2 (75%) or 1 (25%)"),
        (world("[land(1, max(0, stair - 1))]", CHANCY), 0, "That walk"),
        (world("[land(1, stair - 1 if stair else 1)]", CHANCY), 0, "goes down!"),
        (world("[land(1, stair - 1)]", CHANCY), 0, "goes down!"),
        (world("[land(1, stair)]", CHANCY), 0, "where it is"),
        (world("[land(0.75, stair + 1), land(0.25, stair)]", CHANCY), 0, "where it is"),
        (world("[land(1, stair + 2)]"), 0, "skips"),
        (world("[land(1, 1)]"), 0, "From stair 1, 'walk' goes to stair 1"),
        (world(start=1), 0, "starts at 1"),
        (world(jump=CHANCY, actions='["jump"]'), 0, 'no action called "walk"'),
        (world(jump=CHANCY, cost=("-1,", "1,")), 0, "A cost of 1 is a reward of -1"),
        (world(end=("stair >= 6", "stair > 6")), 0, "does not end on stair 6"),
        (world(end=("stair >= 6", "stair >= 5")), 0, "too soon"),
    ],
    ids=lambda value: "" if "\n" in str(value) else None,
)
def test_a_world_gets_its_medal_or_has_its_slip_named(code, level, words):
    verdict = told("write-a-world", code)
    assert verdict.level == level
    assert words in repr(verdict)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (world("land(1, stair + 1)"), "must return a list"),
        (world("print([land(1, stair + 1)])"), "gave None"),
        (world(jump="[land(75, stair + 2), land(25, stair)]"), "For 75%, type 0.75"),
        (world(jump="[land(0.75, stair + 2)]"), "add up to 1"),
    ],
    ids=lambda value: "" if "\n" in value else None,
)
def test_a_world_that_cannot_be_used_gets_a_clear_error(code, words):
    with pytest.raises(MazepupError, match=words):
        told("write-a-world", code)


def reward(body):
    distance = "def distance(square):\n    return abs(5 - square[0]) + abs(7 - square[1])\n"
    return distance + function("reward(square, next_square)", body)


CLOSER = "distance(next_square) < distance(square)"


@pytest.mark.parametrize(
    ("body", "passes", "words"),
    [
        (f"return 1 if {CLOSER} else -2", True, "Gold"),
        ("return -distance(next_square)", True, ""),
        ("return -1", True, ""),
        (f"return 1 if {CLOSER} else -0.5", False, "gets paid again"),
        (f"return 2 if {CLOSER} else 1", False, "gets paid again"),
        ("return distance(next_square)", False, "gets paid again"),
        (f"return -1 if {CLOSER} else 1", False, "never finishing scores better"),
        (f"return -1 if {CLOSER} else 0", True, ""),
        ("return 0", False, "without the treat"),
        ("return 1 if square == (5, 7) else 0", False, "without the treat"),
        ("return 1 if next_square == [5, 7] else 0", False, "without the treat"),
    ],
)
def test_a_reward_passes_or_is_told_what_it_pays_for(body, passes, words):
    verdict = told("write-a-reward", reward(body))
    assert verdict.passed == passes
    assert words in repr(verdict)


@pytest.mark.parametrize("body", ["print(-1)", f"if {CLOSER}: return 1"])
def test_a_reward_that_gives_nothing_back_gets_a_clear_error(body):
    with pytest.raises(MazepupError, match=r"needs a return\. Printing"):
        told("write-a-reward", reward(body))
