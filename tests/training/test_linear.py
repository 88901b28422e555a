"""Linear control, against the textbook's updates written out afresh, and against its figures."""

import json
from collections import defaultdict

import numpy
import pytest

from mazepup import Agent, Groups, Maze, MazepupError, Tiles, book
from mazepup.training.trainer import Training
from mazepup.worlds import CartPole, Cliff, MountainCar, Rover

METHODS = ["q-learning", "sarsa", "expected-sarsa", "sarsa-lambda", "q-lambda"]


def curved(state):
    position, speed = state
    return numpy.array([1, position, 14 * speed, position * position, 0.0 if speed > 0 else 0.5])


@pytest.mark.parametrize("kind", ["replacing", "accumulating"])
@pytest.mark.parametrize("method", METHODS)
def test_the_weights_are_those_of_the_textbooks_update(method, kind):
    rate, gamma, explore, trace = 0.03, 0.95, 0.4, 0.8 * method.endswith("lambda")
    # The offset keeps every trace above the size at which one is dropped.
    features = lambda state: curved(state) + numpy.array([0, 2, 2, 0, 0])  # noqa: E731
    agent = Agent(MountainCar(step_limit=12), method=method, features=features, seed=3, trace=0.8, trace_kind=kind)
    agent.change(learning_rate=rate, gamma=gamma, explore=explore)
    moves, weights, traces = ["left", "coast", "right"], numpy.zeros((5, 3)), numpy.zeros((5, 3))
    for _ in range(60):
        step = agent.step()
        here, action = features(step.state), moves.index(step.action)
        values, ahead = here @ weights, features(step.next_state) @ weights
        if method.startswith("sarsa"):
            future = ahead[moves.index(step.next_action)]
        else:
            future = ahead.max() if method[0] == "q" else (1 - explore) * ahead.max() + explore * ahead.mean()
        if method == "q-lambda" and values[action] < values.max():
            traces[:] = 0
        kept = traces[:, action] * ((here == 0) | (kind == "accumulating"))
        traces[:, action] = kept + here
        error = step.reward + gamma * future - values[action]
        weights += rate * error * traces
        traces *= 0 if step.stopped_by else gamma * trace
        assert step.td_error == pytest.approx(error)
        assert step.new == pytest.approx((here @ weights)[action])
    assert numpy.array(agent.weights) == pytest.approx(weights)


def test_a_weights_step_is_the_slope_that_finite_differences_give():
    agent = Agent(MountainCar(), features=curved, learning_rate=0.01, seed=1)
    agent.train(1)
    before, step = agent.copy(), agent.step()
    for feature in range(5):
        moved = agent.weights[feature][step.action] - before.weights[feature][step.action]
        nudged = before.copy()
        nudged.weights[feature][step.action] += 1e-4
        slope = (nudged.table[step.state][step.action] - before.table[step.state][step.action]) / 1e-4
        assert moved == pytest.approx(0.01 * step.td_error * slope, abs=1e-9)


@pytest.mark.parametrize("method", METHODS[:3])
def test_a_feature_for_each_state_learns_what_a_table_does(method):
    settings = {"method": method, "learning_rate": 0.5, "gamma": 1, "explore": 0.25, "seed": 2, "step_limit": 30}
    table, linear = Agent(Cliff(), **settings), Agent(Cliff(), features="one-hot", **settings)
    table.train(5), linear.train(5)
    assert linear.history == table.history
    assert numpy.array(linear.table) == pytest.approx(numpy.array(table.table))


def test_states_in_one_group_share_a_value():
    agent = Agent(Maze("X11111Y"), features=Groups([1, 2]), seed=1)
    agent.train(3)
    by_value = defaultdict(list)
    for (_, column), row in agent.table.items():
        by_value[row["right"]].append(column)
    assert sorted(by_value.values()) == [[0, 1, 2], [3, 4, 5]]


CASES = [(MountainCar, Tiles(8)), (CartPole, "inputs"), (Cliff, Tiles(2, tiles=[4, 12])), (Rover, "one-hot")]


@pytest.mark.parametrize(("world", "features"), CASES)
@pytest.mark.parametrize("method", METHODS)
def test_the_compiled_loop_and_the_stepper_give_the_same_bits(method, world, features, compiled_calls, monkeypatch):
    monkeypatch.setenv("MAZEPUP_FAST", "1")
    looped, stepped = (Agent(world(), method=method, features=features, seed=1, step_limit=80) for _ in range(2))
    looped.train(4)
    while len(stepped.history) < 4:
        stepped.step()
    assert any("Linear" in name for name in compiled_calls)
    assert looped.learner.weights == stepped.learner.weights
    assert (looped.history, looped.last_step) == (stepped.history, stepped.last_step)
    assert str(looped.explain()) == str(stepped.explain())


@pytest.mark.parametrize(("world", "features"), CASES)
def test_one_that_is_saved_part_way_through_an_episode_goes_on_just_the_same(world, features, tmp_path):
    agent = Agent(world(), method="sarsa-lambda", features=features, seed=1, step_limit=80)
    agent.train(2)
    for _ in range(5):
        agent.step()
    agent.save(tmp_path / "pup.json")
    opened = Agent.open(tmp_path / "pup.json")
    assert str(opened.explain()) == str(agent.explain())
    agent.train(2), opened.train(2)
    assert opened.learner.weights == agent.learner.weights


def test_a_function_must_be_given_again_to_open_its_agent():
    agent = Agent(MountainCar(), features=curved, seed=1)
    agent.train(2)
    data = json.loads(json.dumps(agent.to_data()))
    with pytest.raises(MazepupError, match="features=my_features"):
        Agent.from_data(data)
    assert dict(Agent.from_data(data, features=curved).table[0.1, 0.01]) == dict(agent.table[0.1, 0.01])
    with pytest.raises(MazepupError, match="same number of them: 5"):
        Agent.from_data(data, features=lambda state: [1]).test(1)


@pytest.mark.parametrize(
    ("part", "value"),
    [
        (("linear", "weights"), [[10**6, 1.0]]),
        (("linear", "weights"), [[0, "1"]]),
        (("linear", "traces"), [[-1, 1.0]]),
        (("linear", "largest"), None),
        (("encoder", "tiles"), [8]),
        (("encoder", "tiles"), [10**6, 10**6]),
        (("encoder", "ranges"), []),
        (("features",), "print(1)"),
        (("method",), "dyna-q"),
    ],
)
def test_a_damaged_file_is_refused(part, value):
    agent = Agent(MountainCar(), method="sarsa-lambda", seed=1)
    agent.train(1)
    data = json.loads(json.dumps(agent.to_data()))
    (data["table"][part[0]] if len(part) > 1 else data["table"])[part[-1]] = value
    with pytest.raises(MazepupError, match="damaged"):
        Agent.from_data(data)


def test_weights_that_blow_up_are_explained_and_the_agent_is_kept():
    agent = Agent(MountainCar(), method="sarsa", features=lambda state: [10, state[0]], learning_rate=0.5, seed=1)
    with pytest.raises(MazepupError, match=r"blown up.*try learning_rate=0\.005"):
        agent.train(50)
    assert numpy.isfinite(numpy.array(agent.weights)).all()
    assert agent.test(1).episodes == 1
    agent.forget()
    agent.learning_rate = 0.005
    assert agent.train(5).episodes == 5


def test_a_tables_learning_rate_with_tiles_gets_a_warning(capsys):
    Agent(MountainCar(), features=Tiles(8), learning_rate=0.5).train(0)
    assert "learning_rate=0.5/8" in "".join(capsys.readouterr())


def test_a_change_that_would_lose_the_weights_is_refused():
    agent = Agent(MountainCar(), method="sarsa-lambda", seed=1)
    agent.train(3)
    values = dict(agent.table[-0.5, 0])
    for change in ({"features": Tiles(4)}, {"features": "table"}, {"method": "dyna-q"}, {"method": "ppo"}):
        with pytest.raises(MazepupError, match="Nothing was changed"):
            agent.change(**change)
    agent.method = "q-learning"
    assert (agent.features, dict(agent.table[-0.5, 0])) == (Tiles(8), values)
    assert agent.step().method == "q-learning"


def test_its_program_and_its_past_give_the_same_weights():
    agent = Agent(MountainCar(), method="sarsa", features=Tiles(4), seed=1)
    agent.train(3)
    then = agent.learner.weights[:]
    agent.learning_rate = 0.01
    agent.train(3)
    names = {"print": lambda _: None}
    exec(agent.as_python(), names)
    assert names["agent"].learner.weights == agent.learner.weights != then == agent.at(3).learner.weights


def test_with_no_settings_sarsa_lambda_solves_mountain_car_on_95_seeds_of_100():
    agents = [Agent(MountainCar(), method="sarsa-lambda", seed=seed) for seed in range(5000, 5100)]
    assert sum(Training(agent).finish().learnt for agent in agents) >= 95


def test_figure_10_2_has_the_references_numbers():
    lines = book.figure("10.2").panels[0].series
    assert [line.mean(1, 50) for line in lines] == pytest.approx([568, 405, 283], abs=5)
    assert [line.mean(401, 500) for line in lines] == pytest.approx([137, 127, 118], abs=5)
    assert all(line.at(1) > 1500 and line.at(500) < 150 for line in lines)


def test_figure_10_2_ends_at_142_steps_with_some_exploring():
    line = book.figure("10.2", explore=0.1, runs=20).panels[0].series[2]
    assert line.mean(401, 500) == pytest.approx(142, abs=5)


def test_figure_12_10_has_the_references_numbers():
    figure = book.figure("12.10", runs=30)
    found = [figure.line(f"trace {trace}").at(share) for trace, share in [(0, 1.5), (0.68, 1.5), (0.92, 1)]]
    assert found == pytest.approx([230, 205, 183], abs=7)
    none, *others = figure.panels[0].series
    assert all(y < none.at(x) for line in others for x, y in zip(line.xs, line.ys, strict=True))
    assert min(others, key=lambda line: min(line.ys)).name in ("trace 0.92", "trace 0.96")
