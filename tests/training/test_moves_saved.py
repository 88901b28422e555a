"""Moves saved are counted to when the agent first knew the way. The oracle looks at its table after every episode."""

from random import Random

import pytest

from mazepup import Agent, Maze
from mazepup.worlds import TreasureHunt

WORDS = {"L": "left", "R": "right", "U": "up", "D": "down"}
STEPS = {"L": (0, -1), "R": (0, 1), "U": (-1, 0), "D": (1, 0)}
BEST_ROUTES = ["RRDDRD", "RRDDDR", "DDRRRD", "DDRRDR"]  # All of the island's. Each meets the treasure on (2, 2).
BEST = [WORDS[letter] for letter in BEST_ROUTES[0]]


def knows(agent):
    def is_followed(letters):
        cell, has_treasure = (0, 0), False
        for letter in letters:
            values = dict(agent.table[cell, has_treasure])
            if values.pop(WORDS[letter]) <= max(values.values()):
                return False
            cell = cell[0] + STEPS[letter][0], cell[1] + STEPS[letter][1]
            has_treasure |= cell == (2, 2)
        return True

    return bool(agent.history) and not agent.episode and any(map(is_followed, BEST_ROUTES))


def island(seed=1, **settings):
    return Agent(TreasureHunt("island"), seed=seed, **settings)


def moves_to_learn(agent):
    agent = agent.copy()
    while not knows(agent):
        agent.train(1)
    return agent.steps


def reopened(agent, folder):
    agent.save(folder / "pup.json")
    return Agent.open(folder / "pup.json")


@pytest.mark.parametrize("praises", [1, 30])
def test_praise_after_a_demonstration_changes_nothing(praises, tmp_path):
    agent = island()
    agent.demonstrate(BEST)
    shown = agent.help.savings(41)
    for _ in range(praises):
        agent.train(8)
        agent.praise()
    for each in (agent, reopened(agent, tmp_path)):
        savings = each.help.savings(41)
        assert (savings.moves, savings.saved, savings.is_forecast) == (6, shown.saved, False)
        assert savings.sentence().endswith("With your help it took 6. That saves 94%. Your later help is not counted.")


@pytest.mark.parametrize("seed", range(10))
def test_help_that_comes_after_it_has_learnt_alone_saves_nothing(seed):
    agent = island(seed)
    alone = moves_to_learn(agent)
    agent.train(30)
    agent.scold()
    savings = agent.help.savings(3)
    assert (savings.moves, savings.saved) == (alone, 0)
    assert f"took {alone}, by itself. Your help came after that, so it saved nothing." in savings.sentence()
    assert "your help" not in savings._repr_html_()


def test_a_pup_with_no_help_saves_nothing_however_lucky():
    for seed in range(10):
        assert island(seed).help.savings(3).saved == 0


def test_a_forecast_is_called_one_and_comes_true():
    agent = Agent(TreasureHunt("cave"), seed=1)
    agent.demonstrate(WORDS[letter] for letter in "RRRRLLDRRDDD")
    forecast = agent.help.savings(3)
    assert (forecast.is_forecast, forecast.moves > agent.steps) == (True, True)
    assert f"Forecast: with your help so far, it will take {forecast.moves}. It has made 12" in forecast.sentence()
    assert ("would save" in forecast.sentence(), ">forecast<" in forecast._repr_html_()) == (True, True)
    agent.train(50)
    counted = agent.help.savings(3)
    assert (counted.is_forecast, counted.moves) == (False, forecast.moves)


def test_a_forecast_that_it_will_not_learn_claims_no_saving():
    agent = island(explore=0)
    agent.demonstrate(WORDS[letter] for letter in "RRDRDD")  # This skips the treasure.
    agent.explore = 0.001
    savings = agent.help.savings(1)
    assert (savings.moves, savings.saved, savings.is_forecast) == (None, None, True)
    assert "Forecast: with no more help, it will still not know the way" in savings.sentence()


def test_it_says_so_if_the_way_was_known_and_is_lost():
    agent = island()
    agent.demonstrate(BEST)
    agent.step("right")
    agent.scold(100)
    savings = agent.help.savings(3)
    assert (savings.moves, savings.sentence().endswith("It does not know the way now.")) == (6, True)


def test_a_saving_that_pups_make_by_themselves_is_said_to_be_perhaps_luck():
    agent = min((island(seed) for seed in range(5)), key=moves_to_learn)
    agent.step()
    agent.praise(0)
    savings = agent.help.savings(5)
    assert savings.saved > 0
    assert "It could be luck: with no help, 1 of 5 runs were as quick." in savings.sentence()


def test_undoing_help_undoes_what_it_saved(tmp_path):
    agent = island()
    agent.train(1)
    alone = moves_to_learn(agent)
    agent.demonstrate(BEST)
    agent.praise()
    assert agent.help.savings(3).moves == agent.steps < alone
    agent = reopened(agent, tmp_path)
    agent.help.undo(2)
    agent.train(30)
    agent.praise()
    savings = agent.help.savings(3)
    assert (savings.moves, savings.saved) == (alone, 0)


def test_questions_that_were_asked_stay_asked_after_opening_and_undoing(tmp_path):
    agent = island()
    for action in BEST[:3]:
        agent.advise(action)
    agent = reopened(agent, tmp_path)
    agent.help.undo()
    assert agent.help.questions_left == 10


@pytest.mark.parametrize("episodes", [0, 3])
def test_moves_made_in_another_world_are_not_compared(episodes, tmp_path):
    agent = Agent(Maze("X11\n111\n11Y"), seed=1)
    agent.train(episodes)
    agent.step("right")
    agent.world[1, 1] = "wall"
    agent.train(30)
    savings = reopened(agent, tmp_path).help.savings(3)
    assert (savings.moves, savings.saved) == (None, None)
    assert "a world that has changed since" in savings.sentence()
    agent.forget()
    agent.advise("right")
    assert agent.help.savings(3).moves


def test_a_world_of_your_own_is_not_taken_to_have_changed():
    class Corridor:
        start = 0

        def actions(self, state):
            return ["back", "on"]

        def outcomes(self, state, action):
            return [(1, state + 1, 10 if state == 2 else -1, state == 2) if action == "on" else (1, 0, -1, False)]

    agent = Agent(Corridor(), seed=1)
    agent.demonstrate(["on"] * 3)
    agent.train(5)
    agent.praise()
    agent.help.undo()
    agent.train(5)
    assert agent.help.savings(3).moves == 3


def test_a_past_that_cannot_be_run_again_gives_at_most():
    agent = island()
    agent.step("left")
    agent.train(1)
    agent.explore = 1
    first = moves_to_learn(agent)
    agent.train(60)
    agent.explore = 0
    agent.train(1)
    savings = agent.help.savings(3)
    assert savings.moves == agent.steps > first
    assert f"it took at most {agent.steps:,}. It may have known the way sooner." in savings.sentence()


def a_deed(agent, rng):
    kind = rng.choice(["step", "step", "take over", "advise", "praise", "scold"] * 4 + ["show"])
    if kind == "show":
        agent.demonstrate(BEST[: rng.choice([2, 4, 6])])
    elif kind in ("praise", "scold") and agent.last_step:
        getattr(agent, kind)(rng.choice([1, 5]))
    elif kind == "advise":
        agent.advise(rng.choice(["right", "down"]))
    else:
        agent.step(rng.choice(list(WORDS.values())) if kind == "take over" else None)


@pytest.mark.parametrize("seed", range(40))
def test_any_mix_of_help_and_training_is_counted_as_a_watcher_would_count_it(seed, tmp_path):
    agent, rng, times_known = island(seed), Random(seed), []
    for _ in range(rng.choice([10, 30, 80])):
        if rng.random() < 0.1:
            episodes, twin = rng.choice([1, 2, 12]), agent.copy()
            agent.train(episodes)
            for _ in range(episodes):
                twin.train(1)
                times_known += [twin.steps] * knows(twin)
        else:
            a_deed(agent, rng)
            times_known += [agent.steps] * knows(agent)
    savings = reopened(agent, tmp_path).help.savings(1)
    assert savings.is_forecast == (not times_known)
    if times_known:
        assert savings.moves == times_known[0]
