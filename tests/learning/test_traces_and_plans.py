"""The methods that look several steps ahead, or plan, against the boxes in Sutton and Barto, written out again here.

Each oracle is given the steps that our agent took, and must end with the same table.
"""

import copy
import json
import math
import random
from collections import Counter, defaultdict

import pytest

from mazepup import Agent, Maze, MazepupError, solve, worlds

ALPHA, GAMMA = 0.3, 0.9
TD = "q-learning sarsa expected-sarsa double-q dyna-q network dyna-q-plus prioritised-sweeping sarsa-lambda q-lambda"


class Tangle:
    """No two rewards are alike, so no two priorities tie. With `luck`, an action may lead to either of two states."""

    start = 0
    suggested = {"learning_rate": 1.0, "patience": 1.0}  # noqa: RUF012 (plain means, unless a rate is given)

    def __init__(self, luck):
        dice = random.Random(5)
        self.chances = [0.7, 0.3] if luck else [1.0]
        self.leads = {
            (state, action): [(after % 7, dice.uniform(-1, 0.6)) for after in (state + stride, state + 4)]
            for state in range(6)
            for action, stride in {"a": 1, "b": 2, "c": 5}.items()
        }

    def actions(self, state):
        return list("abc") * (state < 6)

    def outcomes(self, state, action):
        leads = zip(self.chances, self.leads[state, action], strict=False)
        return [(chance, after, reward, after == 6) for chance, (after, reward) in leads]


def played(method, luck=True, episodes=40, **settings):
    """An agent, and its episodes as lists of steps. Some are cut off."""
    usual = {"learning_rate": ALPHA, "gamma": GAMMA, "explore": 0.4, "step_limit": 6, "seed": 2}
    agent, all_steps = Agent(Tangle(luck), method=method, **usual | settings), []
    for _ in range(episodes):
        steps = [agent.step()]
        while agent.episode:
            steps.append(agent.step())
        all_steps.append(steps)
    assert {steps[-1].done for steps in all_steps} == {True, False}
    return agent, all_steps


def agrees(agent, q, tolerance=1e-9):
    ours = {(state, action): value for state, row in agent.table.items() for action, value in row.items()}
    assert sum(map(bool, ours.values())) > 12
    assert ours == pytest.approx({pair: q[pair] for pair in ours}, abs=tolerance)


def best(q, state):
    return 0 if state == 6 else max(q[state, action] for action in "abc")


@pytest.mark.parametrize("n", [1, 2, 4, 50])
def test_n_step_sarsa_is_the_box_in_section_7_2(n):
    agent, episodes = played("n-step-sarsa", lookahead=n)
    q = defaultdict(float)
    for steps in episodes:
        end, last = len(steps), steps[-1]
        for t in range(end + n - 1):
            if t == end - 1:  # The box has no cut-off. Here the last guess is read once, when it comes.
                cut_off = 0 if last.done else q[last.next_state, last.next_action]
            if (tau := t - n + 1) >= 0:
                total = sum(GAMMA ** (i - tau) * steps[i].reward for i in range(tau, min(tau + n, end)))
                if tau + n < end:
                    total += GAMMA**n * q[steps[tau + n].state, steps[tau + n].action]
                else:
                    total += GAMMA ** (end - tau) * cut_off
                q[steps[tau][:2]] += ALPHA * (total - q[steps[tau][:2]])
    agrees(agent, q)


@pytest.mark.parametrize("kind", ["replacing", "accumulating"])
@pytest.mark.parametrize("trace", [0.5, 1])
@pytest.mark.parametrize("method", ["sarsa-lambda", "q-lambda"])
def test_the_traces_are_those_of_chapter_12(method, trace, kind):
    agent, episodes = played(method, trace=trace, trace_kind=kind)
    q = defaultdict(float)
    for steps in episodes:
        z = defaultdict(float)
        for step in steps:
            pair = step.state, step.action
            future = 0 if step.done else q[step.next_state, step.next_action]
            if method == "q-lambda":
                future = best(q, step.next_state)
                z = z if q[pair] == best(q, step.state) else defaultdict(float)
            delta = step.reward + GAMMA * future - q[pair]
            assert step.td_error == pytest.approx(delta)
            z[pair] = 1 if kind == "replacing" else z[pair] + 1
            for each in z:
                q[each] += ALPHA * delta * z[each]
                z[each] *= GAMMA * trace
    agrees(agent, q)


@pytest.mark.parametrize(
    ("method", "settings", "plain"),
    [
        ("sarsa-lambda", {"trace": 0}, "sarsa"),
        ("n-step-sarsa", {"lookahead": 1}, "sarsa"),
        ("q-lambda", {"trace": 0}, "q-learning"),
        ("dyna-q-plus", {"planning_steps": 0}, "q-learning"),
    ],
)
def test_with_its_extra_turned_off_each_is_the_plain_method_bit_for_bit(method, settings, plain):
    same = {"seed": 4, "learning_rate": 0.4, "explore": 0.2, "start_value": 0}
    one, other = Agent(Maze(slip=0.2), method=method, **same, **settings), Agent(Maze(slip=0.2), method=plain, **same)
    one.train(50), other.train(50)
    assert (dict(one.table), one.history) == (dict(other.table), other.history)


def test_a_step_touches_only_the_traces_that_have_not_faded():
    agent = Agent(Maze("X" + "1" * 400 + "Y", moves=["right"]), method="sarsa-lambda", trace=0.5, gamma=1)
    for _ in range(300):
        agent.step()
    assert agent.learner.traces.count == 19  # 0.5 ** 19 is the last above a millionth.


def test_values_that_blow_up_get_a_plain_message_and_the_agent_is_kept():
    wild = {"learning_rate": 1, "trace": 1, "trace_kind": "accumulating", "explore": 1}
    agent = Agent(worlds.Cliff(), method="sarsa-lambda", seed=1, **wild)
    with pytest.raises(MazepupError, match="blown up"):
        agent.train(500)
    assert dict(Agent.from_data(json.loads(json.dumps(agent.to_data()))).table) == dict(agent.table)


def test_exploring_starts_is_the_box_in_section_5_3():
    agent, episodes = played("exploring-starts", episodes=900, learning_rate=None, explore=None)
    q, returns = defaultdict(float), defaultdict(list)
    for steps in episodes:
        assert all(q[step[:2]] == pytest.approx(best(q, step.state)) for step in steps[1:])
        total, pairs = best(q, steps[-1].next_state), [step[:2] for step in steps]
        for t in reversed(range(len(steps))):
            total = GAMMA * total + steps[t].reward
            if pairs[t] not in pairs[:t]:
                returns[pairs[t]].append(total)
                q[pairs[t]] = sum(returns[pairs[t]]) / len(returns[pairs[t]])
    agrees(agent, q)
    starts = Counter(steps[0][:2] for steps in episodes)  # 50 of each, give or take 7.
    assert len(starts) == 18
    assert 22 < min(starts.values()) <= max(starts.values()) < 78


def test_dyna_q_plus_is_the_box_in_section_8_2_with_the_bonus_and_the_footnote():
    agent = Agent(Tangle(False), method="dyna-q-plus", seed=1, learning_rate=ALPHA, gamma=GAMMA, bonus=0.05)
    q, model, met = defaultdict(float), {}, []
    for now in range(1, 200):
        if not agent.episode:
            state = 0
        action, dice = random.Random(now).choice("abc"), random.Random()
        dice.setstate(agent.rng.getstate())  # It is told what to do, so only its plans draw on chance.
        [(_, after, reward, _)] = agent.world.outcomes(state, action)
        agent.step(action)
        q[state, action] += ALPHA * (reward + GAMMA * best(q, after) - q[state, action])
        met += [state] * (state not in met)
        model[state, action], state = (reward, after, now), after
        for _ in range(10):
            pair = met[int(dice.random() * len(met))], "abc"[int(dice.random() * 3)]
            reward, after, then = model.get(pair, (0, pair[0], 0))
            q[pair] += ALPHA * (reward + 0.05 * math.sqrt(now - then) + GAMMA * best(q, after) - q[pair])
    agrees(agent, q)
    assert agent.planned == 1990


@pytest.mark.parametrize("luck", [False, True])
def test_prioritised_sweeping_is_the_box_in_section_8_4_and_takes_means_where_there_is_luck(luck):
    agent, episodes = played("prioritised-sweeping", luck, planning_steps=3, threshold=0.01)
    q, model, queue, updates = defaultdict(float), defaultdict(list), {}, 0

    def error(pair):
        return sum(reward + GAMMA * best(q, after) for reward, after in model[pair]) / len(model[pair]) - q[pair]

    def insert(pair):
        if abs(error(pair)) > 0.01:
            queue[pair] = max(abs(error(pair)), queue.get(pair, 0))

    for step in (step for steps in episodes for step in steps):
        model[step[:2]].append((step.reward, step.next_state))
        insert(step[:2])
        for _ in range(3):
            if queue:
                del queue[pair := max(queue, key=queue.get)]
                q[pair] += ALPHA * error(pair)
                updates += 1
                for earlier in [each for each in model if pair[0] in (after for _, after in model[each])]:
                    insert(earlier)
    agrees(agent, q)
    assert agent.planned == updates


def test_prioritised_sweeping_finds_the_true_values_on_ice_where_dyna_q_does_not():
    lake = worlds.FrozenLake()
    exact = solve(lake, gamma=0.99).value
    assert exact == pytest.approx(0.542026, abs=1e-6)
    misses = []
    for seed in range(5):
        sweeper, dyna = (
            Agent(lake, method=method, seed=seed, gamma=0.99, explore=1)
            for method in ("prioritised-sweeping", "dyna-q")
        )
        sweeper.train(20_000), dyna.train(20_000)
        misses.append([abs(max(agent.table[0, 0].values()) - exact) for agent in (sweeper, dyna)])
    assert max(miss for miss, _ in misses) < 0.08 < sum(miss for _, miss in misses) / 5
    assert sweeper.remembers == "all"


def test_prioritised_sweeping_believes_a_new_wall_at_once():
    maze = Maze("X11Y\n1001\n1111", step_reward=-1)
    agent = Agent(maze, method="prioritised-sweeping", seed=1)
    agent.train(500)
    maze[0, 2] = "wall"
    agent.train(20)
    assert (agent.remembers, agent.route().steps) == ("last", 7)


def corridor(method, **settings):
    maze = Maze("X1111Y", moves=["right"], step_reward=-1, goal_reward=10)
    return Agent(maze, method=method, learning_rate=0.25, gamma=0.5, start_value=8, explore=0, seed=1, **settings)


def test_n_step_sarsa_explains_the_earlier_step_that_it_has_judged():
    agent = corridor("n-step-sarsa", lookahead=3)
    agent.step(), agent.step()
    assert "not yet seen enough" in str(agent.explain())
    assert "TD error" not in str(agent.explain())
    step = agent.step()
    # Rewards: -1 - 0.5 - 0.25. Target: -1.75 + 0.125 * 8 = -0.75. A quarter of the way from 8 is 5.8125.
    assert (step.state, step.earlier, step.td_error) == ((0, 2), ((0, 0), "right", (-1, -1, -1)), -8.75)
    for each in (agent, Agent.from_data(json.loads(json.dumps(agent.to_data())))):
        told = " ".join(str(each.explain()).split())
        assert "judge right in (0, 0)" in told
        assert "5.8125 = 8 + 0.25 * ((-1.75) + 0.125 * 8 - 8)" in told
        assert each.table[0, 0]["right"] == 5.8125


@pytest.mark.parametrize("method", TD.split())
def test_explain_shows_the_td_error(method):
    agent = corridor(method)
    agent.step()
    assert "TD error = (-1) + 0.5 * 8 - 8 = -5" in str(agent.explain())


@pytest.mark.parametrize("method", ["monte-carlo", "exploring-starts"])
def test_monte_carlo_has_no_td_error(method):
    agent = corridor(method)
    agent.train(1)
    assert "TD error" not in str(agent.explain())


@pytest.mark.parametrize(
    ("method", "part", "damage"),
    [
        ("sarsa-lambda", "traces", [[99, 0, 1.0]]),
        ("sarsa-lambda", "traces", [[0, 3, 1.0]]),
        ("q-lambda", "traces", [[0, 0, float("nan")]]),
        ("n-step-sarsa", "learnt", 9),
        ("dyna-q-plus", "clock", 0),
        ("prioritised-sweeping", "pairs", []),
        ("prioritised-sweeping", "pairs", [[0, 1.0], [0, 1.0]]),
        ("prioritised-sweeping", "links", [[0, 99, 1]]),
        ("prioritised-sweeping", "links", [[0, 1, 50]]),
        ("prioritised-sweeping", "queue", [[-1, 1.0]]),
    ],
)
def test_a_damaged_memory_is_refused(method, part, damage):
    agent = corridor(method)
    agent.step(), agent.step()
    data = copy.deepcopy(agent.to_data())
    data["table"][part] = damage
    with pytest.raises(MazepupError, match="damaged"):
        Agent.from_data(data)


def test_methods_that_share_a_setting_each_have_their_own_default():
    agent = Agent(worlds.CartPole(), method="ppo")
    assert agent.trace == agent.learner.trace == 0.95
    agent = Agent(Maze(), method="q-lambda")
    assert agent.trace == agent.learner.trace == 0.5
    agent.change(trace=0.25, method="sarsa-lambda")
    assert agent.trace == agent.learner.trace == 0.25
