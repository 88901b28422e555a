"""Curves of many runs: each must be what an agent with that seed does, measured here by hand."""

from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from math import sqrt
from statistics import mean, median, stdev

import pytest

from mazepup import Agent, Maze, MazepupError, compare, comparing, worlds
from mazepup.learning import kernel
from mazepup.learning.kernel import calling
from mazepup.learning.methods import METHODS
from mazepup.training.compare import measuring

EVERYTHING = ["reward", "steps", "episode-reward", "total-reward", "episodes", "optimal", "regret", "error"]
TABLES = [name for name, kind in METHODS.items() if not kind.takes_decimals and kind.can_compile]


def corridor():
    return Maze("X1Y", moves=["left", "right"], step_reward=-1, goal_reward=10)


@pytest.mark.parametrize("method", METHODS)
def test_each_seed_gives_the_very_numbers_that_an_agent_gets(method):
    maze = Maze("X11\n1HY", slip=0.2, revisit_reward=-0.1)
    agent = Agent(maze, method=method, start_value=1, seed=3)
    [group] = compare(agent, runs=12, episodes=8, measure=["reward", "steps"])
    for seed, rewards, steps in zip(range(3, 15), group.each_run("reward"), group.each_run("steps"), strict=True):
        alone = Agent(maze, method=method, start_value=1, seed=seed)
        alone.train(8)
        assert (rewards, steps) == (list(alone.history.rewards), list(alone.history.steps))


@pytest.mark.skipif(not kernel.is_available(), reason="There is no kernel.")
@pytest.mark.parametrize("method", TABLES)
def test_many_runs_of_a_table_take_one_compiled_call(method, monkeypatch):
    calls, real = [], calling.call_compiled
    monkeypatch.delenv("MAZEPUP_FAST", raising=False)
    monkeypatch.setattr(calling, "call_compiled", lambda *given: (real(*given), calls.append(given[0].__name__))[0])
    compare(Agent(worlds.Bandit(), method=method), runs=200, episodes=5, measure="reward", machine="each")
    assert [name for name in calls if name.startswith("run_")] == ["run_seeds"]


@pytest.mark.parametrize("fast", ["0", "1"])
@pytest.mark.parametrize("length", [{"episodes": 11}, {"steps": 47}])
@pytest.mark.parametrize(
    ("world", "more", "action"),
    [(Maze("X11\n1HY", slip=0.2), {}, "left"), (worlds.Bandit(3, offset=4), {"machine": "each"}, "arm-2")],
)
def test_the_ordinary_way_gives_the_same_measures(world, more, action, length, fast, monkeypatch):
    def measured(measures):
        [group] = compare(Agent(world, method="sarsa", seed=1), runs=3, measure=measures, points=6, **length, **more)
        return [group.each_run(of) for of in measures]

    monkeypatch.setenv("MAZEPUP_FAST", fast)
    lots = [[*EVERYTHING, action], ["steps", "episode-reward", "episodes"], ["error"]]
    together = list(map(measured, lots))
    monkeypatch.setattr(measuring, "goes_in_one_call", lambda *_: False)
    assert list(map(measured, lots)) == together


def test_each_measure_by_step_is_what_its_name_says():
    # At gamma 1, right is worth 8 from the start and 9 from the middle. Left, from the middle, is worth -1 + 8.
    exact = {((0, 0), "right"): 8, ((0, 1), "right"): 9, ((0, 1), "left"): 7}
    agent = Agent(corridor(), gamma=1, explore=0.8, seed=5)
    [group] = compare(agent, runs=1, steps=30, measure=[*EVERYTHING, "left"])
    steps, lengths, totals, errors = [], [], [], []
    while len(steps) < 30:
        episode = [agent.step()]
        while not episode[-1].stopped_by:
            episode.append(agent.step())
        steps += episode
        lengths += [len(episode)] * len(episode)
        totals += [sum(step.reward for step in episode)] * len(episode)
        errors += [sqrt(mean((agent.table[s][a] - value) ** 2 for (s, a), value in exact.items()))] * len(episode)
    lefts = [step.action == "left" for step in steps]
    by_hand = {
        "reward": [step.reward for step in steps],
        "steps": lengths,
        "episode-reward": totals,
        "total-reward": accumulate(step.reward for step in steps),
        "episodes": accumulate(int(step.done) for step in steps),
        "optimal": [100 - 100 * left for left in lefts],
        "regret": accumulate(2 * left for left in lefts),
        "error": errors,
        "left": [100 * left for left in lefts],
    }
    assert 3 < sum(lefts) < 20
    for of, values in by_hand.items():
        assert group.curve(of).ys == pytest.approx(list(values)[:30]), of


def test_an_actions_share_is_of_the_steps_that_offered_it():
    # Only the middle square offers left, and at random it is taken half the time there.
    [group] = compare(Agent(corridor(), explore=1, seed=1), runs=50, episodes=200, measure="left", points=1)
    assert group.curve().ys == pytest.approx([50], abs=1.5)


def test_each_run_can_meet_a_bandit_of_its_own():
    agent = Agent(worlds.Bandit(offset=4), explore=0.1, seed=7)
    [group] = compare(agent, machine="each", runs=4, episodes=30, measure="reward")
    for seed, rewards, run in zip(range(7, 11), group.each_run(), group.runs, strict=True):
        alone = Agent(worlds.Bandit(offset=4, machine=1_000_000 + seed), explore=0.1, seed=seed)
        alone.train(30)
        assert rewards == list(alone.history.rewards) == list(run.history.rewards)


def test_lines_and_bands_are_the_statistics_of_the_runs():
    [group] = compare(Agent(Maze(), seed=1), runs=10, episodes=5, measure="steps", points=3)
    lengths = sorted(mean(run.history.steps[2:4]) for run in group.runs)
    usual, middle, sure = group.curve(), group.curve(middle="median"), group.curve(spread="mean")
    assert list(usual.xs) == [2, 4, 5]
    assert (usual.ys[1], usual.low[1], usual.high[1]) == pytest.approx((mean(lengths), lengths[0], lengths[8]))
    assert middle.ys[1] == median(lengths)
    assert sure.high[1] - sure.ys[1] == pytest.approx(2 * stdev(lengths) / sqrt(10))
    assert group["steps"] == pytest.approx(group.training_steps / 5)


def test_a_measure_can_be_drawn_against_a_setting():
    asked = {"method": ["sarsa", "double-q"], "explore": [0.5, 0.1], "runs": 6, "episodes": 7, "measure": "steps"}
    for points in (1, 3):
        result = compare(Agent(corridor(), seed=1), points=points, **asked)
        means = [mean(run.history.steps) for run in result[2].runs]
        _, line = result.against("explore")
        assert (line.name, line.xs) == ("double-q", (0.1, 0.5))
        assert (line.ys[1], line.high[1] - line.ys[1]) == pytest.approx((mean(means), 2 * stdev(means) / sqrt(6)))
    with pytest.raises(MazepupError, match="not varied over some numbers"):
        result.against("method")


def test_it_is_the_same_bit_by_bit_on_threads_or_all_at_once():
    asked = {"explore": [0, 0.1], "machine": "each", "runs": 900, "episodes": 300, "measure": ["reward", "regret"]}
    agent = Agent(worlds.Bandit(), seed=1)
    *_, last = comparing(agent, **asked)
    with ThreadPoolExecutor(3) as threads:
        assert last == compare(agent, executor=threads, **asked) == compare(agent, **asked)
    assert (last.share, last[1].count) == (1, 900)


def test_named_agents_meet_the_same_seeds_and_own_methods_go_by_name():
    class Lazy:
        def learn(self, agent, step):
            pass

    class Idle(Lazy):
        name = "does nothing"

    result = compare({"bold": Agent(corridor(), explore=1), "shy": Agent(corridor(), explore=0)}, runs=2, steps=9)
    assert [group.label for group in result] == ["bold", "shy"]
    assert result[0].seeds == result[1].seeds
    result = compare(corridor(), method=["sarsa", Lazy(), Idle(), Lazy], runs=2, episodes=3, measure="optimal")
    assert [group.label for group in result] == ["sarsa", "Lazy", "does nothing", "Lazy"]


class Coin:
    def actions(self, state):
        return ["stay", "stop"]

    def reset(self):
        return 0

    def step(self, action):
        return 0, float(action == "stop"), action == "stop"


def test_a_live_world_has_every_measure_that_needs_no_exact_answer():
    [group] = compare(Agent(Coin(), explore=1, seed=1), runs=3, steps=40, measure=["reward", "stop", "episodes"])
    assert group.curve("stop").ys == pytest.approx([100 * reward for reward in group.curve("reward").ys])
    assert group.curve("episodes").ys[-1] == pytest.approx(40 * group["reward"])


@pytest.mark.parametrize(
    ("world", "settings", "words"),
    [
        (Maze(), {"measure": "regert"}, "Did you mean 'regret'"),
        (Maze(), {"measure": []}, "at least one"),
        (Maze(), {"steps": 10, "episodes": 10}, "not both"),
        (Maze(), {"points": 5}, "Give one too"),
        ([Maze(), Maze()], {}, "Give each agent a name"),
        (Maze(), {"steps": 0}, "steps must be from 1"),
        (Maze(), {"machine": "each"}, "machine"),
        (Maze(step_reward=1), {"gamma": 1, "measure": "error"}, "no limit"),
        (Coin(), {"measure": "optimal"}, "exact answer"),
        (worlds.Bandit(), {"machine": "every"}, "'each'"),
        (worlds.Bandit([1, 2]), {"machine": "each"}, "leave out"),
    ],
)
def test_a_slip_is_caught_before_any_training(world, settings, words):
    with pytest.raises(MazepupError, match=words):
        comparing(world, **settings)


def test_a_curve_that_was_not_measured_says_how_to_get_it():
    with pytest.raises(MazepupError, match="measure='regret'"):
        compare(corridor(), runs=1, episodes=1).chart("regret")
