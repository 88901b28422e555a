"""CartPole and MountainCar: their steps against Gymnasium's, their pictures, and training until they are solved."""

import json
from random import Random

import gymnasium
import numpy
import pytest

from mazepup import Agent, MazepupError, Tiles, compare
from mazepup.learning.methods import METHODS
from mazepup.training.trainer import Training
from mazepup.worlds import Binned, CartPole, MountainCar

TWINS = [(CartPole, "CartPole-v1"), (MountainCar, "MountainCar-v0")]


@pytest.mark.parametrize(("kind", "name"), TWINS)
def test_single_steps_match_gymnasiums(kind, name):
    world, env, rng, endings = kind(), gymnasium.make(name).unwrapped, Random(1), set()
    for _ in range(3000):
        state = tuple(rng.uniform(low, high) for low, high in world.state_ranges)
        action = rng.randrange(len(world.moves))
        env.reset()
        env.state = numpy.array(state)
        _, their_reward, their_done, _, _ = env.step(action)
        ours, reward, done = world.begin(1).moved_to(state).step(world.moves[action])
        assert ours == pytest.approx(tuple(env.state), abs=2e-15)
        assert (reward, done) == (their_reward, their_done)
        endings.add(done)
    assert endings == {True, False}


@pytest.mark.parametrize(("kind", "name"), TWINS)
def test_the_step_limit_and_the_mark_are_gymnasiums(kind, name):
    spec = gymnasium.spec(name)
    assert (kind().step_limit, kind().solved_at) == (spec.max_episode_steps, spec.reward_threshold)


def test_starts_are_spread_evenly_and_independently():
    rng = Random(1)
    carts = numpy.array([CartPole().begin(rng.randrange(2**31)).state for _ in range(4000)])
    cars = numpy.array([MountainCar().begin(seed).state for seed in range(4000)])
    for column, low, high in [*((each, -0.05, 0.05) for each in carts.T), (cars[:, 0], -0.6, -0.4)]:
        counts = numpy.histogram(column, 10, (low, high))[0]
        assert counts.sum() == 4000
        assert abs(counts - 400).max() < 70  # The standard deviation is 19.
    assert abs(numpy.corrcoef(carts.T) - numpy.eye(4)).max() < 0.06
    assert not cars[:, 1].any()


@pytest.mark.parametrize("method", METHODS)
def test_every_method_has_the_same_bits_in_the_loop_and_the_stepper(method, monkeypatch, compiled_calls):
    monkeypatch.setenv("MAZEPUP_FAST", "1")
    looped, stepped = (Agent(CartPole(), method=method, seed=1, step_limit=60) for _ in range(2))
    Training(looped, 8).finish()
    looped.test(2)  # That must change nothing.
    Training(looped, 8).finish()
    while len(stepped.history) < 16:
        stepped.step()
    assert any(name.startswith("run_episodes-MovingWorld") for name in compiled_calls)
    assert (looped.history, looped.last_step) == (stepped.history, stepped.last_step)
    assert dict(looped.table[0, 0, 0.01, 0]) == dict(stepped.table[0, 0, 0.01, 0])


@pytest.mark.parametrize("method", ["q-learning", "sarsa-lambda", "network", "ppo"])
def test_a_compiled_test_is_the_policy_played_by_hand(method):
    agent, world = Agent(CartPole(), method=method, seed=1), CartPole()
    agent.train(40)
    luck, lengths = Random("test 1"), []
    for _ in range(5):
        trip = world.begin(int(luck.random() * 2**31))
        while not trip.stopped_by and len(trip.actions) < 500:
            trip.step(agent.policy[trip.state])
        lengths.append(len(trip.actions))
    assert list(agent.test(5).history.steps) == lengths


def test_a_table_keeps_each_state_under_the_middle_of_its_bin():
    agent = Agent(MountainCar())
    agent.table[-0.5, 0.001]["left"] = 3  # Bins are 0.15 by 0.14 / 12.
    assert list(agent.table) == [(-0.525, 0.00583)]
    assert [agent.table[state]["left"] for state in [(-0.59, 0.011), (-0.61, 0.011), (-0.5, -0.001)]] == [3, 0, 0]


@pytest.mark.parametrize("method", ["q-learning", "sarsa-lambda"])
def test_train_stops_when_solved_and_its_tests_do_not_disturb_it(method, capsys):
    agent, untested = (Agent(CartPole(), method=method, seed=1) for _ in range(2))
    training = agent.train()
    assert training.learnt
    assert f"Learnt in {len(agent.history)} episodes" in capsys.readouterr().out
    assert agent.tested[-1] == (len(agent.history), agent.steps, agent.test().reward)
    assert agent.test().reward >= 475
    assert [line.name for line in agent.tested.curves().series] == ["exploring", "tested"]
    assert untested.train(len(agent.history)).learnt
    assert (untested.history, len(untested.tested)) == (agent.history, 0)
    assert agent.train().steps == 0
    assert list(Agent.from_data(json.loads(json.dumps(agent.to_data()))).tested) == list(agent.tested)


def test_the_size_of_a_slice_changes_nothing():
    whole, sliced = (Training(Agent(MountainCar(), method="sarsa-lambda", seed=4)) for _ in range(2))
    whole.finish()
    while not sliced.over:
        sliced.advance(333)
    assert (sliced.agent.history, list(sliced.agent.tested)) == (whole.agent.history, list(whole.agent.tested))


@pytest.mark.parametrize("settings", [{}, {"method": "network"}, {"features": Tiles(2, tiles=3)}])
def test_one_that_is_not_solved_says_so_and_keeps_its_best(settings):
    agent, last = (Agent(MountainCar(), seed=1, **settings) for _ in range(2))
    training = Training(agent).finish()
    Training(last, training.episodes).finish()
    assert not training.learnt
    assert training.steps >= training.budget
    assert "Not learnt" in training.sentence()
    assert "put back" in training.sentence()
    assert -110 > agent.test().reward > last.test().reward
    assert agent.at(5).history == last.at(5).history


def test_a_table_is_warned_that_it_will_not_solve_mountain_car():
    assert "sarsa-lambda" in Agent(MountainCar()).in_force.warning
    assert not Agent(CartPole()).in_force.warning + Agent(MountainCar(), features="tiles").in_force.warning


def test_the_plain_network_solves_cartpole_and_is_warned_off_mountain_car():
    assert sum(Training(Agent(CartPole(), method="network", seed=seed)).finish().learnt for seed in range(50, 60)) >= 9
    assert "sarsa-lambda" in Agent(MountainCar(), method="network").in_force.warning


def test_a_comparison_counts_those_that_make_the_mark():
    agent = Agent(MountainCar(), method="sarsa-lambda", seed=1)
    never, mostly = compare(agent, learning_rate=[0, 0.04], episodes=300, runs=6)
    assert never.learnt == 0 < mostly.learnt == sum(run.reward >= -110 for run in mostly.runs) / 6


def test_a_route_can_start_anywhere():
    route = Agent(MountainCar()).route((0.49, 0.07))
    assert (route.steps, route.finished) == (1, True)
    with pytest.raises(MazepupError, match="must have 2 numbers"):
        Agent(MountainCar()).route((0.49,))


def test_the_pictures_say_what_they_show():
    trip = CartPole().begin(1).moved_to((-1.0, 0, 0.1, 0))
    assert trip.picture().sentence() == "The cart is 1 m left of the middle. The pole leans 5.7 degrees to the right."
    assert "/" in trip.picture().text()
    car = MountainCar().begin(1).moved_to((0.45, 0.04))
    car.step("right"), car.step("right")
    assert car.picture(1).sentence() == "The car is on the right slope, at 0.49. It is moving right."
    assert car.picture().sentence() == "The car has reached the flag."
    assert len({car.picture(steps).svg() for steps in (0, 0.5, 1, 2)}) == 4


def test_the_map_and_the_surface_show_the_agents_own_answers():
    agent = Agent(MountainCar(), method="sarsa-lambda", seed=1)
    agent.train(60)
    actions, values = agent.policy.picture().cells, agent.table.picture().cells
    assert len(actions) == len(values) == len(agent.table) == 400
    assert all(action in (None, agent.policy[state]) for state, action in actions.items())
    assert all(value == max(agent.table[state].values()) for state, value in values.items())
    assert {"policy-1", "values", "v"} <= agent.report().figures.keys()


# In Gymnasium's own.


@pytest.mark.parametrize("seed", range(3))
def test_a_car_that_is_solved_here_is_solved_there(seed):
    agent, env, total = Agent(MountainCar(), method="sarsa-lambda", seed=seed), gymnasium.make("MountainCar-v0"), 0
    Training(agent).finish()
    for episode in range(100):
        observation, over = env.reset(seed=episode)[0], False
        while not over:
            observation, reward, *ended, _ = env.step(MountainCar.moves.index(agent.policy[observation]))
            total, over = total + reward, any(ended)
    assert total / 100 >= -110


@pytest.mark.parametrize("method", ["q-learning", "sarsa-lambda", "network", "dqn"])
@pytest.mark.parametrize("from_ours", [True, False])
def test_an_agent_keeps_its_policy_when_it_moves_between_ours_and_theirs(method, from_ours):
    first, second = (CartPole(), gymnasium.make("CartPole-v1"))[:: 1 if from_ours else -1]
    agent, rng = Agent(first, method=method, seed=1), Random(1)
    agent.train(40)
    states = [numpy.array([rng.uniform(-0.1, 0.1) for _ in range(4)]) for _ in range(30)]

    def values(agent):
        seen = getattr(agent.world, "state_of", tuple)
        return [agent.table[seen(state)].values() for state in states]

    before, opened = values(agent), Agent.from_data(json.loads(json.dumps(agent.to_data())), world=second)
    agent.world = second
    assert any(map(any, before))
    for moved in (agent, opened):
        assert values(moved) == before
        assert list(moved.table[0.0, 0.0, 0.0, 0.0]) == ([0, 1] if from_ours else ["left", "right"])
        assert moved.train(2).episodes == 2


@pytest.mark.parametrize(("kind", "name"), TWINS)
@pytest.mark.parametrize("method", ["sarsa-lambda", "network", "ppo"])
def test_theirs_has_our_defaults_and_our_scales(kind, name, method):
    ours, theirs = Agent(kind(), method=method, seed=1), Agent(gymnasium.make(name), method=method, seed=1)
    assert ours.in_force.settings == theirs.in_force.settings
    state = kind().begin(1).state
    assert ours.learner.signals_for(state) == theirs.learner.signals_for(state)


def test_only_a_table_gets_bins_unless_they_are_asked_for():
    def kind_of_state(agent):
        return type(agent.step().state[0])

    env = gymnasium.make("CartPole-v1")
    assert kind_of_state(Agent(env)) is kind_of_state(Agent(Binned(env), method="network")) is int
    assert kind_of_state(Agent(env, method="network")) is kind_of_state(Agent(env, features="tiles")) is float
    agent = Agent(env)
    agent.method = "ppo"
    assert kind_of_state(agent) is float
    agent.forget()
    agent.method = "sarsa"
    assert kind_of_state(agent) is int


def test_a_saved_network_that_learnt_with_bins_keeps_them():
    agent = Agent(Binned(gymnasium.make("CartPole-v1")), method="network", seed=1)
    agent.train(3)
    opened = Agent.from_data(agent.to_data(), world=gymnasium.make("CartPole-v1"))
    assert opened.test(3).history == agent.test(3).history


def test_a_method_of_your_own_gets_raw_states_and_its_table_still_has_bins():
    seen = []

    def learn(agent, step):
        seen.append(step.state)
        future = 0 if step.done else max(agent.table[step.next_state].values())
        row = agent.table[step.state]
        row[step.action] += step.learning_rate * (step.reward + step.gamma * future - row[step.action])

    raw = Agent(gymnasium.make("CartPole-v1"), method=learn, seed=1)
    raw.train(20)
    assert len(set(seen)) == len(seen) > 2 * len(raw.table)
    binned = Agent(Binned(gymnasium.make("CartPole-v1")), method=learn, seed=1)
    binned.train(20)
    assert raw.history == binned.history


def test_a_method_of_your_own_that_counts_on_bins_is_told_how_to_get_them():
    values = numpy.zeros((1, 6, 8, 8))
    with pytest.raises(IndexError) as caught:
        Agent(gymnasium.make("CartPole-v1"), method=lambda agent, step: values[step.state]).train(1)
    assert "Binned(env)" in caught.value.__notes__[0]


def test_an_environment_with_too_many_numbers_for_bins_suits_weights(capsys):
    env = gymnasium.wrappers.FrameStackObservation(gymnasium.make("CartPole-v1"), 4)
    agent = Agent(env, method="sarsa-lambda", seed=1)
    assert (agent.features, agent.train(2).episodes, capsys.readouterr().out) == ("inputs", 2, "")
    with pytest.raises(MazepupError, match="bins suit from 1 to 12"):
        Agent(env)
