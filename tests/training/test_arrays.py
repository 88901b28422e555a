"""`numpy.array(x)` and `pandas.DataFrame(x)` give a result's numbers."""

import pytest

from mazepup import Agent, Matchboxes, Maze, compare, evaluate, solve
from mazepup.worlds import Coins

numpy, pandas = pytest.importorskip("numpy"), pytest.importorskip("pandas")
nan, same = float("nan"), numpy.testing.assert_array_equal
MAZE = Maze("X1Y", step_reward=-1, goal_reward=10)
# Right earns 10 - 1 from the middle, and 1 less from the start. Left costs 1, and leads to the start.
VALUES = [[nan, nan, nan, 8], [nan, nan, 7, 9]]


def test_a_table_has_a_line_for_each_state_and_a_column_for_each_move():
    best = solve(MAZE)
    for table in best.table, Agent.from_table(MAZE, best.table).table:
        same(numpy.array(table), VALUES)
        same(pandas.DataFrame(table).to_numpy(), VALUES)
        same(numpy.array(table[0, 1]), [7, 9])
        assert pandas.DataFrame(table.records()).set_index("state")["right"].to_dict() == {"(0, 0)": 8, "(0, 1)": 9}
        assert pandas.Series(table[0, 1]).to_dict() == {"left": 7, "right": 9}
        assert dict(table) == {(0, 0): {"right": 8}, (0, 1): {"left": 7, "right": 9}}
    assert numpy.array(best.policy).tolist() == pandas.DataFrame(best.policy)[0].tolist() == ["right", "right"]


def test_numbered_states_keep_their_numbers():
    env = pytest.importorskip("gymnasium").make("FrozenLake-v1", is_slippery=False)
    best = solve(env, 0.5)
    table, policy = numpy.array(best.table), numpy.array(best.policy)
    assert (table.shape, table[14].tolist(), policy.shape, policy[14]) == ((16, 4), [0.25, 0.5, 1, 0.25], (16,), 2)
    assert numpy.flatnonzero(numpy.isnan(table[:, 0])).tolist() == [5, 7, 11, 12, 15]  # The holes and the goal.
    assert Agent.from_table(env, table).table == best.table


def test_weights_and_beads_are_given_as_numbers():
    agent = Agent(MAZE, method="network", seed=1)
    source = next(iter(agent.weights))
    agent.weights[source]["right"] = 0.625
    assert 0.625 in numpy.array(agent.weights)[0]
    assert 0.625 in pandas.DataFrame(agent.weights).to_numpy()[0]
    assert 0.625 in numpy.array(agent.weights[source])
    boxes = Matchboxes(Coins()).boxes
    assert numpy.nansum(numpy.array(boxes)) == pandas.DataFrame(boxes).sum().sum() == boxes.beads


def test_other_results_give_pandas_their_rows_and_numpy_their_numbers():
    agent, machine = Agent(MAZE, seed=1), Matchboxes(Coins(), seed=1)
    training, compared = agent.train(20), compare(agent, gamma=[0.5, 1], runs=2, episodes=9)
    machine.train(5)
    results = [agent.history, training, agent.route(), agent.test(3), agent.timeline.values((0, 1)), solve(MAZE)]
    results += [evaluate(MAZE, gamma=0.5), compared, compared.runs, compared.curves, machine.history]
    for result in results:
        frame, expected = pandas.DataFrame(result), pandas.DataFrame([dict(row) for row in result.records()])
        pandas.testing.assert_frame_equal(frame, expected)
        assert numpy.array(result).size
        same(numpy.array(result), expected.select_dtypes(["number", "bool"]).to_numpy(float))
    same(numpy.array(agent.test(2)), [[1, 2, 8, 1], [2, 2, 8, 1]])  # Episode, steps, reward and finished.
    assert numpy.array(Agent(MAZE).history).size == 0
