"""The self-check passes correct learners, however they are written, and names each planted bug."""

import pytest

from mazepup.course.coursework.kit import calling
from mazepup.worlds.box_pushing.box_rules import LEVELS

CORRECT = ["dictionary", "with_numpy", "sarsa_class", "expected_sarsa", "monte_carlo", "exploring_starts"]
UPDATE = "learning_rate * (reward + gamma * future - row[slot])"
GREEDY = "rng.choice([i for i in range(4) if row[i] == max(row)])"
FUTURE = "max(table.setdefault(next_state, [0.0] * 4))"
BUGS = [
    ("action-numbers", "dictionary", "env.step(slot + 1)", "env.step(slot)"),
    ("action-numbers", "dictionary", "env.step(slot + 1)", "env.step(slot or 4)"),
    ("action-numbers", "dictionary", "return table", "return {s: [0, *row] for s, row in table.items()}"),
    ("looks-past-the-end", "dictionary", "0 if ended else ", ""),
    ("time-out-as-ending", "dictionary", "0 if ended", "0 if done"),
    ("values-pile-up", "dictionary", " - row[slot])", ")"),
    ("values-blow-up", "dictionary", "row[slot] +=", "row[slot] -="),
    ("gamma-ignored", "dictionary", "gamma * future", "future"),
    ("settings-ignored", "dictionary", "gamma * future", "0.99 * future"),
    ("gamma-on-reward", "dictionary", "reward + gamma * future", "gamma * (reward + future)"),
    ("no-future", "dictionary", "gamma * future", "0"),
    ("state-not-updated", "dictionary", "state = next_state", "pass"),
    ("learning-rate", "dictionary", UPDATE, f"(1 - learning_rate) / learning_rate * {UPDATE}"),
    ("learning-rate", "dictionary", "learning_rate * (", "("),
    ("wrong-next-value", "dictionary", FUTURE, FUTURE.replace("max", "min")),
    ("wrong-next-value", "dictionary", FUTURE, f"{FUTURE[3:]}[slot]"),
    ("picks-the-worst", "dictionary", "== max(row)", "== min(row)"),
    ("explore-backwards", "dictionary", "< explore", "> explore"),
    ("never-explores", "dictionary", "< explore", "< 0"),
    ("ties-to-first-action", "dictionary", GREEDY, "row.index(max(row))"),
    ("explore-falls-too-fast", "dictionary", "= next_state\n", "= next_state; explore = max(0.01, explore - 0.005)\n"),
    ("not-repeatable", "dictionary", "Random(seed)", "Random()"),
    ("plays-past-the-end", "dictionary", "env.reset(), False", "env.get_state(), False"),
    ("table-wiped", "dictionary", "        while not done", "        table = {}\n        while not done"),
    ("table-shared", "dictionary", "table = {}", "table = vars(learn).setdefault('q', {})"),
    ("rows-shared", "dictionary", "table = {}", "table = dict.fromkeys(env.states(), [0.0] * 4)"),
    ("no-table", "dictionary", "return table", "pass"),
    ("unpacking", "dictionary", "next_state, reward, done, info =", "reward, done, info ="),
    ("index-out-of-range", "with_numpy", "width, 4))", "width, 3))"),
    ("returns-backwards", "monte_carlo", "reversed(trail)", "trail"),
    ("wrong-next-value", "exploring_starts", "== max(row)", "== min(row)"),
    ("stops-too-early", "value_iteration", "abs(max(table[s]) - values[s])", "max(table[s]) - values[s]"),
    ("state-values-only", "value_iteration", "return table", "return values"),
    ("looks-past-the-end", "value_iteration", "0 if done else gamma * values[to]", "gamma * values.get(to, 0)"),
]


@pytest.fixture
def named_in(desk):
    return lambda code, level="corner", seed=0: desk("boxpushing", LEVELS[level]).check(code, seed)


@pytest.mark.parametrize("name", [*CORRECT, "value_iteration", "policy_iteration"])
def test_a_correct_learner_passes(named_in, learner, name):
    assert named_in(learner(name), "cliff") == []


@pytest.mark.parametrize("name", ["dictionary", "sarsa_class", "monte_carlo"])
def test_passing_is_not_a_matter_of_luck(named_in, learner, name):
    for seed in range(2, 6):
        luck = f"\nplain = learn\ndef learn(env, seed, **given):\n    random.seed(seed := seed + {seed})\n"
        assert named_in(learner(name) + luck + "    return plain(env, seed=seed, **given)", seed=seed) == []


@pytest.mark.parametrize(("bug", "name", "right", "wrong"), BUGS, ids=[bug[0] for bug in BUGS])
def test_a_planted_bug_is_the_first_thing_named(named_in, learner, bug, name, right, wrong):
    assert right in learner(name)
    assert named_in(learner(name).replace(right, wrong))[0] == bug


def test_a_learner_that_loops_for_ever_is_stopped(named_in, monkeypatch):
    monkeypatch.setattr(calling, "MOST_SECONDS", 0.1)
    assert named_in("def learn(env, **settings):\n    while True: pass")[0] == "never-stops"
