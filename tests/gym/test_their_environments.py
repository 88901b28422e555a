"""Gymnasium's environments, given to `Agent` and `solve` as they are."""

import multiprocessing
import random
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from mazepup import Agent, compare, solve
from mazepup.learning.solver.policies import policy_of, prospects_of
from mazepup.training.trainer import Training
from mazepup.worlds import Binned, CliffBoxGridWorld

gymnasium = pytest.importorskip("gymnasium")
numpy = pytest.importorskip("numpy")
make, spaces, wrappers = gymnasium.make, gymnasium.spaces, gymnasium.wrappers


class Corridor(gymnasium.Env):
    """Four squares, seen through any spaces. Only `forward` moves on, and reaching the end pays 1."""

    def __init__(self, observation_space, observe, action_space=None, forward=1):
        self.observation_space, self.observe, self.forward = observation_space, observe, forward
        self.action_space = spaces.Discrete(2) if action_space is None else action_space

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.place = 0
        return self.observe(0), {}

    def step(self, action):
        assert action in self.action_space
        self.place += numpy.array_equal(action, self.forward)
        return self.observe(self.place), float(self.place == 3), self.place == 3, False, {}


@pytest.mark.parametrize(
    ("name", "options", "values"),
    [
        ("FrozenLake-v1", {}, [0.542026, 0.068891]),
        ("FrozenLake-v1", {"is_slippery": False}, [0.950990, 0.590490]),
        ("FrozenLake8x8-v1", {}, [0.414640, 0.006411]),
        ("CliffWalking-v1", {}, [-12.247898, -7.458134]),
        ("Taxi-v4", {}, [6.327464, -1.263323]),
    ],
)
def test_tables_are_solved_exactly_and_learnt_with_no_settings(name, options, values):
    env = make(name, **options)
    assert [solve(env, gamma).value for gamma in (0.99, 0.9)] == pytest.approx(values, abs=1e-6)
    assert all(Training(Agent(env, seed=seed)).finish().learnt for seed in range(3))


def test_the_best_policies_score_as_published_within_the_time_limits():
    def prospects(name):
        best = solve(make(name), 0.99)
        return prospects_of(best._model, policy_of(best._best), Agent(make(name)).step_limit)

    assert [prospects(name).finished for name in ("FrozenLake-v1", "FrozenLake8x8-v1")] == pytest.approx(
        [0.740, 0.863], abs=1e-3
    )
    assert prospects("Taxi-v4").reward == pytest.approx(7.93, abs=1e-6)


def test_what_is_learnt_from_the_table_works_in_the_real_environment():
    env = make("Taxi-v4")
    agent = Training(Agent(env, seed=1)).finish().agent
    for seed in range(20):
        observation, terminated = env.reset(seed=seed)[0], False
        while not terminated:
            observation, reward, terminated, truncated, _ = env.step(agent.policy[observation])
            assert reward in (-1, 20)
            assert not truncated


def test_a_table_is_walked_once_until_it_is_edited():
    env = make("FrozenLake-v1", is_slippery=False)
    agent, before = Agent(env, seed=1), solve(env)
    agent.train(5)
    agent.look_again()
    assert solve(env)._model is before._model is agent.model

    env.unwrapped.P[14][2][0] = (1.0, 15, 7.0, True)
    assert (solve(env).value, before.value, before.route().reward) == (7, 1, 1)
    assert Training(agent).finish().agent.route().reward == 7
    env.unwrapped.initial_state_distrib[[0, 14]] = 0, 1
    assert solve(env).route().steps == agent.route().steps == 1


def test_a_wrapper_or_a_subclass_that_changes_the_rules_is_obeyed():
    class Costly(type(make("FrozenLake-v1").unwrapped)):
        def step(self, action):
            observation, _, *rest = super().step(action)
            return observation, -2, *rest

    for env in (wrappers.TransformReward(make("FrozenLake-v1"), lambda reward: -2), Costly()):
        agent = Agent(env, seed=1)
        agent.train(5)
        assert all(row.reward == -2 * row.steps for row in agent.history)
        with pytest.raises(TypeError, match=r"wrapper TransformReward|does not keep to its P table"):
            solve(env)
    with pytest.raises(TypeError, match="does not keep"):
        solve(make("Taxi-v4", fickle_passenger=True))
    assert solve(wrappers.RecordEpisodeStatistics(make("CliffWalking-v1"))).value == -13


@pytest.mark.parametrize("live", [False, True])
def test_holes_goals_and_time_limits_are_told_apart(live):
    env = make("FrozenLake-v1", is_slippery=False, max_episode_steps=7)
    agent = Agent(wrappers.TransformReward(env, float) if live else env, seed=1, start_value=10, gamma=1)
    lasts = [[agent.step(action) for action in moves][-1] for moves in ([1, 2], [1, 1, 2, 1, 2, 2], [0] * 7)]
    assert [(step.stopped_by, step.future) for step in lasts] == [("hazard", 0), ("goal", 0), ("step limit", 10)]


def test_a_table_that_counts_from_one_and_lists_no_starts():
    env = Corridor(spaces.Discrete(4, start=1), lambda place: place + 1, spaces.Discrete(2, start=5), forward=6)
    env.P = {at: {5: [(1, at, 0, False)], 6: [(1, at + 1, at // 3, at == 3)]} for at in (1, 2, 3)}
    assert (solve(env, 0.5).value, solve(env).route().actions) == (0.25, [6, 6, 6])
    env.initial_state_distrib = [0, 0.5, 0.5, 0]
    assert solve(env, 0.5).value == 0.75


@pytest.mark.parametrize(
    ("space", "observe", "last_state"),
    [
        (spaces.Tuple([spaces.Discrete(4), spaces.Discrete(2)]), lambda at: (at, 1), (3, 1)),
        (spaces.MultiDiscrete([4, 2]), lambda at: numpy.array([at, 1]), (3, 1)),
        (spaces.MultiBinary(2), lambda at: numpy.array(divmod(at, 2), "int8"), (1, 1)),
        (spaces.Dict(a=spaces.Discrete(4), b=spaces.Discrete(2)), lambda at: {"b": 1, "a": at}, (3, 1)),
        (spaces.Box(0, 9, (1, 2), int), lambda at: numpy.array([[at, 1]]), ((3, 1),)),
        (spaces.Box(0, 99, (1,)), lambda at: numpy.array([at], "float32"), (3,)),  # Whole, though stored as decimals.
        (
            spaces.Dict(a=spaces.Box(0, 1), b=spaces.Discrete(2)),
            lambda at: {"a": numpy.array([at / 3]), "b": 1},
            (19, 1),
        ),
        (spaces.Text(3, min_length=0), lambda at: "a" * at, "aaa"),
    ],
    ids=lambda part: "" if callable(part) else str(part),
)
def test_each_kind_of_observation_becomes_a_state(space, observe, last_state):
    agent = Agent(Corridor(space, observe), seed=1)
    agent.train(30)
    assert (agent.route().steps, agent.route().states[-1]) == (3, last_state)


def test_actions_made_of_several_choices_are_combined():
    agent = Agent(Corridor(spaces.Discrete(4), int, spaces.MultiDiscrete([2, 3], start=[1, 0]), [2, 1]), seed=1)
    agent.train(30)
    assert agent.route().actions == [(2, 1)] * 3


@pytest.mark.parametrize("name", ["Blackjack-v1", "CartPole-v1"])
def test_one_seed_covers_the_environment_and_a_saved_agent_goes_on_exactly(name, tmp_path):
    def after_20(seed):
        agent = Agent(make(name), seed=seed)
        agent.train(10)
        random.random(), agent.world.env.reset()
        agent.save(tmp_path / "pup.json")
        agent.train(10)
        return agent

    other, again, agent = after_20(8), after_20(7), after_20(7)
    reopened = Agent.open(tmp_path / "pup.json", world=make(name))
    reopened.train(10)
    assert agent.table == again.table == reopened.table != other.table


def test_bins_can_be_set_and_are_saved_with_the_table(tmp_path):
    world = Binned(make("MountainCar-v0"), bins=[3, 2], low=[-1.2, -1], high=[0.6, 1])
    assert [world.state_of(numpy.array(seen)) for seen in ([-0.61, 0.1], [-0.59, -0.1], [9, -9])] == [
        (0, 1),
        (1, 0),
        (2, 0),
    ]
    Agent(world, seed=1).save(tmp_path / "pup.json")
    assert Agent.open(tmp_path / "pup.json", world=make("MountainCar-v0")).world.binning() == world.binning()
    with pytest.raises(ValueError, match="other bins"):
        Agent.open(tmp_path / "pup.json", world=Binned(make("MountainCar-v0"), bins=5))
    with pytest.raises(ValueError, match="a list of 2"):
        Binned(make("MountainCar-v0"), bins=[1, 2, 3])


def test_guessed_bins_are_stated(capsys):
    Agent(make("Acrobot-v1"))
    assert "4 from -1 to 1" in "".join(capsys.readouterr())


def test_cartpole_and_mountain_car_start_to_learn():
    """The whole of each training, over more seeds, is in benchmarks/gym_learning.py."""
    for seed in range(3):
        pole = Agent(make("CartPole-v1"), seed=seed)
        pole.train(250)
        assert pole.test(5).reward > 66  # Three times what random play earns.
    assert pole.history[0].stopped_by == "hazard"
    car = Agent(make("MountainCar-v0"), seed=1)
    car.train(400)
    assert sum(row.finished for row in car.history[300:]) > 10  # Random play never gets there.


def test_compare_gives_the_same_in_threads_and_in_processes():
    def rewards(env, executor=None):
        result = compare(Agent(env, seed=1), gamma=[0.5, 0.9], runs=3, episodes=15, executor=executor)
        return [list(run.history.rewards) for group in result for run in group.runs]

    spawn = multiprocessing.get_context("spawn")
    with ThreadPoolExecutor(4) as threads, ProcessPoolExecutor(1, spawn) as processes:
        for env in (make("FrozenLake-v1"), wrappers.TransformReward(make("CartPole-v1"), lambda reward: 2 * reward)):
            assert rewards(env) == rewards(env, threads) == rewards(env, processes)


@pytest.mark.parametrize(
    ("thing", "message"),
    [
        (lambda: make("Pendulum-v1"), "DiscretizeAction"),
        (lambda: Corridor(spaces.Box(0, 255, (84, 84), "uint8"), int), "7,056 numbers"),
        (lambda: Corridor(spaces.Sequence(spaces.Discrete(2)), int), "It needs Discrete"),
        (lambda: Corridor(spaces.Box(0, 1, (20,)), int), "20 continuous numbers"),
        (lambda: Corridor(spaces.Discrete(2), int, spaces.MultiBinary(40)), "up to 10,000 actions"),
        (lambda: Corridor(None, int), "no observation_space"),
        (lambda: gymnasium.make_vec("CartPole-v1", 2), "just one"),
        (lambda: "CartPole-v1", r"gymnasium.make\('CartPole-v1'\)"),
        (CliffBoxGridWorld, r"BoxPushing\(env.board\)"),
    ],
)
def test_an_unsuitable_environment_is_told_what_it_needs(thing, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Agent(thing())


def test_the_wrapper_that_the_message_names_does_the_job():
    agent = Agent(wrappers.DiscretizeAction(make("Pendulum-v1"), bins=5), seed=1)
    assert agent.train(1).steps == 200
