"""Methods, worlds and results that are each right alone must be right together."""

import subprocess
import sys
from collections import defaultdict

import pytest

from mazepup import Agent, Curve, Maze, Tiles, compare, evaluate, predict, solve
from mazepup.basics.errors import MazepupError
from mazepup.worlds import (
    Bandit,
    Binned,
    Blackjack,
    CartPole,
    ChangingMaze,
    Cliff,
    Gambler,
    MountainCar,
    RandomWalk,
    ShortCorridor,
)


def said(result):
    return " ".join(str(result).split())


def average(agent, step):
    agent.table[step.state][step.action] += 0.5 * (step.reward - agent.table[step.state][step.action])


def test_a_method_of_your_own_takes_over_a_table(tmp_path):
    agent = Agent(Maze("X11Y"), seed=1)
    agent.train(3)
    agent.save(tmp_path / "pup.json")
    before = {state: dict(row) for state, row in agent.table.items()}
    agent.method = average
    for heir in agent, Agent.open(tmp_path / "pup.json", method=average):
        assert heir.table == before
        assert heir.train(1).episodes == 1


def test_a_car_that_is_cut_off_early_has_not_solved_anything():
    # 100 steps cost 100, which is above the mark of -110, though the car goes nowhere.
    for agent in Agent(MountainCar(step_limit=100), seed=1), Agent(MountainCar(), step_limit=100, seed=1):
        assert not agent.train(1).learnt
        assert "The step limit is too low" in said(agent.test())
        found = agent.diagnose()
        found.apply()
        assert (found.cause, agent.step_limit) == ("step-limit", 200)


def test_a_pole_that_stays_up_until_a_low_step_limit_needs_no_more_training():
    agent = Agent(CartPole(), method="ppo", step_limit=20, seed=1)
    agent.train(100)
    assert agent.diagnose().cause == "step-limit"


@pytest.mark.parametrize(
    ("world", "settings"),
    [
        (MountainCar(), {"method": "sarsa-lambda"}),
        (CartPole(), {"method": "ppo", "critic_rate": 1, "optimiser": "plain"}),
    ],
)
def test_weights_that_blew_up_are_diagnosed(world, settings):
    agent = Agent(world, learning_rate=1, seed=1, **settings)
    with pytest.raises(MazepupError, match="blown up"):
        agent.train(300)
    found = agent.diagnose()
    found.apply()
    assert (found.cause, agent.given()) == ("diverged", {"method": settings["method"]})
    assert agent.diagnose().cause == "too-little-training"


class ByPair:
    def __init__(self):
        self.values = defaultdict(float)

    def key(self, step):
        return step.state, step.action

    def learn(self, agent, step):
        self.values[self.key(step)] += step.reward


class ByRounded(ByPair):
    def key(self, step):
        return tuple(round(each) for each in step.state)


def test_a_dictionary_of_decimal_states_is_pointed_out_once(capsys):
    env, values = pytest.importorskip("gymnasium").make("CartPole-v1"), defaultdict(lambda: [0, 0])

    def by_state(agent, step):
        values[step.state][step.action] += step.reward

    for world, method, is_told in (env, ByPair, 1), (env, by_state, 1), (env, ByRounded, 0), (Binned(env), ByPair, 0):
        agent = Agent(world, method=method, explore=1, seed=1)
        for _ in range(20):
            agent.train(1)
        assert "".join(capsys.readouterr()).count("Binned(env)") == is_told
        assert ("Binned(env)" in said(agent.diagnose())) == is_told


def test_preferences_are_not_measured_against_exact_values():
    with pytest.raises(MazepupError, match="learns chances, not values"):
        compare(Agent(Cliff(), method="ppo"), runs=2, episodes=2, measure="error")


def test_words_suit_the_world_and_the_method():
    assert "5 by running out of money" in said(Agent(Gambler(heads=0, goal=4), seed=1).test(5))
    assert Agent(Cliff(), features=Tiles(2), choice="ucb").in_force.warning.startswith("With features")
    with pytest.raises(MazepupError, match="type lambda state"):
        evaluate(ShortCorridor(), {"right": 0.6, "left": 0.4})
    with pytest.raises(MazepupError, match="Type trace instead"):
        Agent(Cliff(), method="sarsa-lambda", lam=0.9)


def test_values_curves_and_many_predictions_give_their_numbers():
    numpy, pandas = pytest.importorskip("numpy"), pytest.importorskip("pandas")
    walk, sixths = RandomWalk(5), [numpy.nan, 1 / 6, 2 / 6, 3 / 6, 4 / 6, 5 / 6]
    learnt = predict(walk, method="expected", sweeps=300)
    for values in solve(walk).values, evaluate(walk, "random").values, learnt.values:
        numpy.testing.assert_allclose(numpy.array(values), sixths, atol=0.01)
    numpy.testing.assert_allclose(pandas.DataFrame(learnt.values)[0], sixths, atol=0.01)
    curve = Curve("error", [1, 2], [0.5, 0.25])
    assert numpy.array(curve).tolist() == [[1, 0.5], [2, 0.25]]
    many = predict(walk, learning_rate=[0.1, 0.2], runs=2, episodes=3, seed=1)
    assert pandas.DataFrame(many).set_index("learning_rate")["error"].to_dict() == {
        0.1: many[0].error,
        0.2: many[1].error,
    }


def test_learnt_and_exact_values_share_their_colours():
    from mazepup.pictures.grid.heat import HEAT
    from mazepup.training.prediction.showing.pictures import beside_the_truth

    # After one episode the last square has 0.1 of its exact value of 1.
    maze = Maze("X1Y", step_reward=0, moves=["right"])
    (_, learnt), (_, exact) = beside_the_truth(predict(maze, episodes=1, learning_rate=0.1).run).panels
    assert learnt.best[0, 1].level < exact.best[0, 1].level == len(HEAT) - 1


@pytest.mark.parametrize(("world", "actor"), [(CartPole(), "ppo"), (Cliff(), "ppo"), (Bandit(), "gradient-bandit")])
def test_a_report_does_not_call_preferences_values(world, actor, tmp_path):
    for method, has_values in (actor, False), ("dqn", True):
        agent = Agent(world, method=method, step_limit=20, seed=1)
        agent.train(3)
        agent.report(tmp_path / f"{method}.html", runs=1)
        text = (tmp_path / f"{method}.html").read_text(encoding="utf-8")
        assert (
            any(words in text for words in ("Q in state", "error in V", "exact V", "The highest value")) == has_values
        )
        assert ("Preferences over time" in text) != has_values


def test_advice_suits_the_method():
    agent = Agent(Blackjack(), method="exploring-starts", seed=1)
    agent.train(20_000)
    assert agent.diagnose().cause == "too-little-training"
    agent = Agent(ChangingMaze(), method="sarsa", features=Tiles(2, tiles=3), seed=1)
    agent.train(12)
    agent.diagnose().apply()
    assert (agent.method, agent.features) == ("dyna-q-plus", "table")
    agent = Agent(MountainCar(), method="n-step-sarsa", explore=0, seed=1)
    agent.train(1)
    assert agent.diagnose().fix is None  # Its bins are at fault, and not its exploring.


def test_a_network_gets_an_input_for_each_of_gymnasiums_whole_number_states():
    assert Agent(pytest.importorskip("gymnasium").make("Blackjack-v1"), method="ppo").features == "one-hot"


def test_the_command_line_says_a_test_once_and_knows_a_prediction(tmp_path):
    def run(*words):
        done = subprocess.run([sys.executable, "-m", "mazepup", *words], capture_output=True, text=True, check=False)
        return said(done.stdout + done.stderr)

    assert run("train", "cartpole", "--episodes", "2", "--seed", "1").count("Tested with") == 1
    predict(RandomWalk(5), episodes=1).save(tmp_path / "walk.json")
    assert "mazepup predict" in run("train", str(tmp_path / "walk.json"))
