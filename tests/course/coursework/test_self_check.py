"""The self-check passes correct learners, however they are written, and names each planted bug."""

import pytest

from mazepup.course.coursework.kit import calling
from mazepup.worlds.box_pushing.box_rules import LEVELS

from .control_styles import BUGS, METHODS, SHAPED, SLIPS

BEHIND_A_SLIP = ("looks-past-the-end", "time-out-as-ending", "gamma-ignored", "wrong-next-value", "picks-the-worst")


@pytest.fixture
def named_in(desk):
    return lambda code, level="corner", seed=0: desk("boxpushing", LEVELS[level]).check(code, seed)


@pytest.mark.parametrize("name", METHODS | SHAPED)
def test_a_correct_learner_passes(named_in, name):
    assert named_in((METHODS | SHAPED)[name], "cliff", name) == []


@pytest.mark.parametrize("name", SLIPS)
def test_settings_that_are_typed_into_the_code_are_one_slip(named_in, name):
    assert named_in(SLIPS[name], seed=name) == ["settings-ignored"]


@pytest.mark.parametrize(
    ("bug", "right", "wrong"),
    [(bug, *change) for bug, name, *change in BUGS if name == "dictionary" and bug in BEHIND_A_SLIP],
)
def test_neither_a_slip_nor_shaping_hides_a_bug(named_in, bug, right, wrong):
    code = SHAPED["bonus"].replace("seed):\n", "seed):\n    learning_rate, gamma, explore = 0.5, 0.99, 0.05\n")
    assert right in code
    assert named_in(code.replace(right, wrong))[0] == bug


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
