"""Help from a person, in any world."""

import pytest

from mazepup import Agent, Maze, MazepupError, solve
from mazepup.learning.methods import METHODS


def corridor(**settings):
    return Agent(Maze("X11Y", step_reward=-1, goal_reward=11), learning_rate=0.5, gamma=0.9, seed=1, **settings)


def test_a_demonstration_is_learnt_from_last_to_first():
    agent = corridor()
    assert agent.demonstrate(["right"] * 3).reward == 8
    # 0.5 * 10 = 5, then 0.5 * (-1 + 4.5) = 1.75, then 0.5 * (-1 + 1.575).
    assert [agent.table[0, column]["right"] for column in range(3)] == pytest.approx([0.2875, 1.75, 5])
    assert agent.history[0] == (1, 3, 8, True, "goal")


@pytest.mark.parametrize("method", [name for name in METHODS if name != "gradient-bandit"])  # It learns no ways.
def test_every_method_can_be_shown_the_way(method):
    agent = corridor(method=method)
    agent.demonstrate(["right"] * 3)
    assert agent.table[0, 2]["right"] > 0
    assert agent.train(30).learnt


@pytest.mark.parametrize(
    ("actions", "words"), [(["right", "up"], "up"), (["right"] * 4, "is over"), ([], "one step"), ("right", "list")]
)
def test_a_demonstration_that_cannot_be_followed_teaches_nothing(actions, words):
    agent = corridor()
    with pytest.raises(MazepupError, match=words):
        agent.demonstrate(actions)
    assert (agent.table[0, 0]["right"], agent.steps, len(agent.help)) == (0, 0, 0)


def test_advice_praise_and_scolding():
    agent = corridor()
    agent.step()
    assert agent.help.is_asking()
    agent.advise("right")
    assert (agent.table[0, 1]["right"], agent.help.questions_left) == (-0.5 + 2, 11)  # The bonus is a fifth of 10.
    agent.praise(4)
    agent.scold()
    assert (agent.table[0, 1]["right"], agent.episode.reward) == (1.5 + 2 - 0.5, -2)


def test_it_asks_once_in_each_state_and_no_more_than_it_may():
    agent, asked = Agent(Maze(), seed=1), []
    agent.help.questions = 5
    agent.help.train(asked.append, episodes=2)
    assert len(asked) == len(set(asked)) == 5


def test_undoing_goes_back_to_just_before_the_help_even_after_saving(tmp_path):
    helped, alone = Agent(Maze(), seed=1), Agent(Maze(), seed=1)
    for agent in (helped, alone):
        agent.train(2)
        agent.step()
    for _ in range(20):
        helped.advise(helped.episode.actions[0])
    helped.train(3)
    helped.save(tmp_path / "pup.json")
    helped = Agent.open(tmp_path / "pup.json")
    helped.help.undo()
    assert (len(helped.help), helped.episode.steps) == (19, 20)
    helped.help.undo(None)
    for agent in (helped, alone):
        agent.train(3)
    assert (dict(helped.table), helped.history) == (dict(alone.table), alone.history)
    assert dict(helped.at(4).table) == dict(alone.at(4).table)


def test_bad_help_is_named_and_can_be_undone():
    agent = Agent(Maze("1X11", exits={(0, 0): 1, (0, 3): 10}), explore=0, seed=1)
    agent.demonstrate(["left"])
    agent.train(20)
    diagnosis = agent.diagnose()
    assert (diagnosis.cause, diagnosis.states) == ("bad-help", [(0, 1)])
    diagnosis.apply()
    assert (agent.steps, agent.table[0, 1]["left"]) == (0, 0)


def test_it_is_unsure_where_it_has_not_been_and_good_help_saves_moves():
    maze = Maze("X111\n1001\n111Y", goal_reward=10)
    agent = Agent(maze, learning_rate=0.9, seed=1)
    shown = agent.demonstrate(solve(maze).route().actions)
    assert set(agent.help.unsure().states) == set(agent.table) - set(shown.states)
    savings = agent.help.savings()
    assert (savings.moves, savings.saved > 0.5) == (5, True)
    assert "your help" in savings._repr_html_()
