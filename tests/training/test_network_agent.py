"""An ordinary agent with method="network"."""

import json
import math

import pytest

from mazepup import Agent, Maze, MazepupError, compare
from mazepup.training.trainer import Training
from mazepup.worlds import BlockedOrMoving, Rover

SMALL = "X111\n0101\n111Y"


class Beam:
    """Slide a ball to the middle of a beam. Its place is a decimal, so no state comes twice."""

    def reseed(self, seed):
        self.x = (seed % 2000) / 1000 - 1

    def reset(self):
        return self.x

    def actions(self, state):
        return ["left", "right"]

    def step(self, action):
        self.x = min(1, max(-1, self.x + (0.07 if action == "right" else -0.07)))
        return self.x, -abs(self.x), abs(self.x) < 0.05


def rays():
    return Rover("laps", readings="numbers")


def numbers(agent):
    return {source: dict(row) for source, row in agent.weights.items()}


@pytest.mark.parametrize("seed", range(3))
def test_a_maze_is_learnt_with_no_settings_and_just_as_a_table_learns_it(seed):
    network, table = Agent(Maze(), method="network", seed=seed), Agent(Maze(), seed=seed)
    assert Training(network).finish().learnt
    assert (network.route().steps, network.diagnose().cause) == (40, "none")
    table.train(1)
    assert network.at(1).history == table.history
    assert dict(network.at(1).table[0, 0]) == pytest.approx(dict(table.table[0, 0]))


def test_a_maze_is_learnt_through_a_hidden_layer():
    assert all(Training(Agent(Maze(SMALL), method="network", hidden=8, seed=seed)).finish().learnt for seed in range(5))


def test_decimals_stop_a_table_but_suit_a_network():
    with pytest.raises(MazepupError, match='method="network"'):
        Agent(Beam()).train(1)
    agents = [Agent(Beam(), method="network", step_limit=40, seed=seed).train(100).agent for seed in range(10)]
    assert sum((agent.policy[-0.4321], agent.policy[0.4321]) == ("right", "left") for agent in agents) >= 8
    assert max(len(agent.table) for agent in agents) < 510  # It lists only the first states that it met.


def test_the_rover_learns_from_raw_rays_with_no_settings():
    trained = [Training(Agent(rays(), method="network", seed=seed)).finish().agent for seed in range(5)]
    assert sum(agent.test(2).finished == 1 for agent in trained) >= 4
    assert list(trained[0].weights)[:4] == ["left", "front", "right", "bias"]


def test_a_step_moves_the_output_by_what_was_asked_however_large_the_inputs():
    class Far(Beam):
        def inputs(self, state):
            return [300, -400]

    agent = Agent(Far(), method="network", hidden=0, learning_rate=0.25, gamma=0)
    agent.table[1]["left"] = 2
    before = numbers(agent)
    agent.learn(1, "left", 10, 1, True)
    # The change is 0.25 * (10 - 2) = 2. Shared out, I1 gets 2 * 300 / (300^2 + 400^2).
    assert agent.table[1]["left"] == pytest.approx(4)
    assert agent.weights["I1"]["left"] - before["I1"]["left"] == pytest.approx(0.0024)
    assert "change / 250000" in str(agent.explain())


@pytest.mark.parametrize("world", [lambda: Maze(SMALL), BlockedOrMoving, rays])
def test_a_copy_and_a_saved_agent_go_on_exactly_and_forgetting_starts_again(world, tmp_path):
    agent = Agent(world(), method="network", seed=5, step_limit=60)
    fresh = numbers(agent)
    agent.train(3)
    agent.save(tmp_path / "pup.json")
    opened, twin, then = Agent.open(tmp_path / "pup.json"), agent.copy(), numbers(agent)
    assert str(opened.explain()) == str(agent.explain())
    twin.train(2)
    assert numbers(agent) == then != fresh
    for each in (agent, opened):
        each.train(2)
        assert numbers(each) == numbers(twin)
    made = {}
    exec(agent.as_python(), made)  # A live world's program starts afresh.
    assert made["agent"].method == "network"
    agent.forget()
    assert numbers(agent) == fresh


@pytest.mark.parametrize(
    "damage",
    [
        lambda network: network["layers"][0]["from"][0][1].pop(),
        lambda network: network["layers"][0]["from"][0][1].__setitem__(0, math.nan),
        lambda network: network["layers"].clear(),
        lambda network: network.update(shift=[0, []]),
    ],
)
def test_a_damaged_network_is_refused(damage):
    agent = Agent(rays(), method="network")
    agent.train(1)
    data = json.loads(json.dumps(agent.to_data()))
    damage(data["table"]["network"])
    with pytest.raises(MazepupError, match="damaged"):
        Agent.from_data(data)


def test_an_edited_weight_changes_what_it_does():
    agent = Agent(BlockedOrMoving(), method="network")
    weights = agent.weights
    agent.explore = 0
    weights["moving"]["forward right"] = 9
    assert set(agent.route().actions) == {"forward right"}
    assert agent.route().reward == 30 * 1000


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("agent.weights['blokced']", "Did you mean 'blocked'"),
        ("agent.weights['blocked']['back']", "from 'blocked' to 'back'"),
        ("agent.weights['blocked'] = 3", "Set one weight"),
        ("agent.weights['blocked']['forward'] = float('nan')", "A weight must be"),
        ("agent.hidden = 1000", "from 0 to 256"),
        ("agent.table['stuck']", "no state called 'stuck'"),
        ("agent.method = 'sarsa'; agent.weights", 'method="network"'),
    ],
)
def test_a_slip_is_named(line, message):
    with pytest.raises(MazepupError, match=message):
        exec(line, {"agent": Agent(BlockedOrMoving(), method="network")})


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        (lambda state: None, "a list of numbers"),
        (lambda state: ["near"], "must be a number"),
        (lambda state: [math.nan], "An input must be"),
        (lambda state: [], "from 1 to"),
        (lambda state: [1] * (1 + (state > 0)), "the same number"),
    ],
)
def test_unusable_inputs_are_named(inputs, message):
    world = Beam()
    world.inputs = inputs
    with pytest.raises(MazepupError, match=message):
        Agent(world, method="network", seed=1).train(30)


def test_weights_that_blow_up_say_what_to_do_and_the_agent_can_go_on():
    class Doubling:
        """The value w leads to the value 2w, and is trained towards it (Sutton and Barto, section 11.2)."""

        def reset(self):
            return 1

        def actions(self, state):
            return ["go"]

        def step(self, action):
            return 2, 0, False, True

    agent = Agent(Doubling(), method="network", hidden=0, gamma=0.99, learning_rate=0.5, seed=1)
    with pytest.raises(MazepupError, match=r"blown up.*lower learning rate or gamma"):
        agent.train(500)
    assert abs(Agent.from_data(json.loads(json.dumps(agent.to_data())), Doubling()).weights["I1"]["go"]) < 1e6
    agent.gamma = 0.1
    agent.train(100)
    assert agent.table[1]["go"] == pytest.approx(0, abs=1e-6)


def test_what_a_table_has_learnt_carries_over_and_back():
    agent = Agent(Maze(SMALL), seed=1)
    agent.train(20)
    learnt = {state: dict(row) for state, row in agent.table.items()}
    agent.method = "network"
    assert agent.weights[0, 0]["right"] == learnt[0, 0]["right"]
    agent.method = "sarsa"
    assert {state: dict(row) for state, row in agent.table.items()} == learnt


def test_help_watching_reports_and_comparisons_work(capsys):
    agent = Agent(Maze("X1Y"), method="network", seed=1)
    agent.demonstrate(["right", "right"])
    assert agent.weights[0, 1]["right"] == pytest.approx(0.5 * 0.95)
    agent.watch()
    assert "Episode 2" in capsys.readouterr().out
    assert "neural network" in str(agent.report())
    table, network = compare(Agent(Maze(SMALL), seed=1), method=["q-learning", "network"], runs=3, episodes=30)
    assert (table.learnt, network.learnt) == (1, 1)


@pytest.mark.parametrize(
    ("settings", "change"),
    [({"method": "network", "hidden": 4}, {"hidden": 8}), ({"hidden": 8}, {"method": "network"})],
)
def test_a_change_that_would_lose_what_was_learnt_is_refused_until_it_forgets(settings, change):
    agent = Agent(Maze(SMALL), seed=1, **settings)
    agent.train(3)
    learnt = agent.copy()
    with pytest.raises(ValueError, match="does not fit a network with 8 hidden neurons"):
        agent.change(**change)
    assert (agent.given(), agent.table) == (settings, learnt.table)
    agent.forget()
    agent.change(**change)
    assert "H8" in agent.weights["bias"]


def test_weights_outlive_a_size_that_is_left_to_be_chosen_and_the_past_can_be_run_again():
    agent = Agent(Maze(SMALL), hidden=4, seed=1)
    agent.train(2)
    agent.change(hidden=0, method="network")
    agent.train(2)
    then = agent.copy()
    agent.train(1)
    assert agent.at(4).table == then.table

    agent = Agent(Maze(SMALL), method="network", hidden=4, seed=1)
    agent.train(2)
    then, agent.hidden = agent.copy(), None
    assert (agent.hidden, agent.table) == (4, then.table)


def test_bands_are_the_rovers_words_as_numbers_and_give_an_input_for_each_ray():
    words, bands = (Rover("laps", bands=3, readings=readings) for readings in ("words", "bands"))
    said, read = words.begin(4), bands.begin(4)
    for _ in range(8):
        for band, ray in zip(read.state, ("on the left", "ahead", "on the right"), strict=True):
            assert (f"near {ray}" in said.state, f"far {ray}" in said.state) == (band == 0, band == 1)
        assert said.step("forward")[1:] == read.step("forward")[1:]
    assert bands.inputs((0, 1, 2)) == [-1, 0, 1]
