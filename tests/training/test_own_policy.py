"""A student's method that learns a policy, and keeps no values in the table."""

import copy
import math
import pickle
import random

import pytest

from mazepup import Agent, Maze, MazepupError, compare, evaluate

SMALL = "X11\n101\n11Y"


class Reinforce:
    """Sutton and Barto, section 13.3."""

    def __init__(self):
        self.weights, self.steps = {}, []

    def chances(self, agent, state):
        liking = {action: math.exp(self.weights.get((state, action), 0)) for action in agent.world.actions(state)}
        return {action: each / sum(liking.values()) for action, each in liking.items()}

    def choose(self, agent, state):
        chances = self.chances(agent, state)
        return agent.rng.choices(list(chances), list(chances.values()))[0]

    def learn(self, agent, step):
        self.steps.append(step)
        total = 0
        while self.steps and (step.done or step.cut_off):
            then = self.steps.pop()
            total = then.reward + then.gamma * total
            for action, chance in self.chances(agent, then.state).items():
                key = then.state, action
                self.weights[key] = self.weights.get(key, 0) + 0.3 * total * ((action == then.action) - chance)


class Stating(Reinforce):
    policy = Reinforce.chances


@pytest.mark.parametrize("method", [Reinforce, Stating])
def test_a_working_reinforce_is_tested_and_refereed_by_its_own_policy(method):
    agents = [Agent(Maze(SMALL), method=method(), seed=seed) for seed in range(10)]
    assert all(agent.train().learnt for agent in agents)
    for agent in agents:
        assert "20 of 20 episodes reached the goal" in str(agent.test(20))
        assert (agent.route().steps, agent.diagnose().cause) == (4, "none")
        assert "as good as the best" not in agent.diagnose().verdict  # It still takes a wrong turn now and then.
        assert agent.policy.chances((1, 2) if agent.policy[0, 0] == "right" else (2, 1)).popitem()[1] < 1
        assert not any(value for row in agent.table.values() for value in row.values())


@pytest.mark.parametrize(("method", "error"), [(Reinforce, 0.005), (Stating, 1e-12)])
def test_its_chances_and_their_value_are_those_worked_by_hand(method, error):
    own = method()
    own.weights[(0, 1), "right"] = math.log(3)
    agent = Agent(Maze("X1Y", step_reward=-1, goal_reward=0), method=own, gamma=1, seed=1)
    assert agent.policy.chances((0, 1)) == pytest.approx({"left": 0.25, "right": 0.75}, abs=error)
    # From the middle, V = -1 + 0.25 * (-1 + V), which is -5/3. The start is one step more.
    assert evaluate(agent.world, agent.policy).value == pytest.approx(-8 / 3, abs=10 * error + 1e-9)
    assert agent.test(4000).reward == pytest.approx(-8 / 3, abs=0.07)
    assert "worth -2.6" in agent.diagnose().verdict
    assert ("measured" in agent.diagnose().verdict) == (method is Reinforce)
    assert "likeliest action" in str(agent.route())


def test_a_likeliest_route_that_is_best_does_not_pass_while_other_actions_are_common():
    own = Stating()
    own.weights[(0, 1), "right"] = 1
    agent = Agent(Maze("X1Y"), method=own, seed=1)
    agent.step()
    assert (agent.route().steps, agent.train(0).learnt) == (2, False)
    assert "takes the others too often" in agent.diagnose().explanation
    [group] = compare(Agent(Maze("X1Y"), method=Stating(), seed=1), runs=3, episodes=1)
    assert (group.learnt, group.steps > 2.5) == (0, True)


def test_looking_at_it_changes_nothing():
    class Careless(Reinforce):
        def choose(self, agent, state):
            self.weights["asked"] = self.weights.get("asked", 0) + 1
            return super().choose(agent, state)

    looked, left = (Agent(Maze(SMALL), method=Careless(), seed=1) for _ in range(2))
    outside = random.getstate()
    for _ in range(3):
        looked.train(5), left.train(5)
        for look in (looked.route, looked.diagnose, looked.report, lambda: looked.policy, lambda: looked.test(2)):
            repr(look())
    assert (looked.history, looked.method.live.weights) == (left.history, left.method.live.weights)
    assert random.getstate() == outside


@pytest.mark.parametrize("give", [lambda own: own, lambda own: own.learn], ids=["object", "bound method"])
@pytest.mark.parametrize("in_the_class", [False, True])
def test_forgetting_puts_your_very_object_back_as_it_was(give, in_the_class):
    class Shared(Reinforce):
        weights, steps = {}, []

        def __init__(self):
            pass

    own = Shared() if in_the_class else Reinforce()
    agent = Agent(Maze(SMALL), method=give(own), seed=1)
    agent.train(30)
    first = list(agent.history), dict(own.weights)
    agent.forget()
    assert first[1]
    assert own.weights == {}
    agent.train(30)
    assert (list(agent.history), own.weights) == first


def test_a_method_that_keeps_its_values_in_the_table_is_still_tested_with_its_exploring_off():
    class Restless:
        policy = "a name that it already used"

        def choose(self, agent, state):
            return agent.rng.choice(list(agent.table[state]))

        def learn(self, agent, step):
            future = 0 if step.done else max(agent.table[step.next_state].values())
            agent.table[step.state][step.action] = step.reward + step.gamma * future

    agent = Agent(Maze(SMALL), method=Restless(), seed=1)
    assert agent.train(50).learnt
    assert agent.test(20).steps == 4


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ({"right": 0.5}, "add up to 0.5"),
        ("rihgt", "no action 'rihgt'"),
        ([0.5, 0.5], "a chance for each"),
        (None, "None"),
    ],
)
def test_a_policy_with_a_slip_in_it_is_named(answer, words):
    class Slip(Reinforce):
        def policy(self, agent, state):
            return answer

    with pytest.raises(MazepupError, match=words):
        Agent(Maze("X1Y"), method=Slip()).route()


def test_your_method_sees_the_agent_as_it_stands_and_may_change_its_settings():
    seen = []

    def curious(agent, step):
        seen.append((len(agent.history), agent.last_step and agent.last_step.explore))
        agent.explore /= 2

    Agent(Maze("X1Y", moves=["right"]), method=curious, explore=1).train(2)
    assert seen == [(0, None), (0, 1), (1, 0.5), (1, 0.25)]


@pytest.mark.parametrize("method", ["dyna-q", "network", Reinforce])
def test_pythons_own_ways_to_copy_an_agent_work(method):
    agent = Agent(Maze(SMALL), method=method, seed=1)
    agent.train(1000), agent.step(), agent.table[0, 0]
    twins = [copy.deepcopy(agent), pickle.loads(pickle.dumps(agent)) if isinstance(method, str) else agent.copy()]
    for each in (agent, *twins):
        each.train(5)
    assert all((twin.table, twin.history) == (agent.table, agent.history) for twin in twins)


def test_reading_a_property_changes_nothing():
    agent = Agent(Maze(SMALL), method="double-q", seed=1)
    agent.train(5)
    agent.change(method="network", start_value=0)
    agent.world.step_reward = -1
    before = copy.deepcopy(agent.to_data())
    for name in (name for name in dir(Agent) if name[0] != "_"):
        if isinstance(getattr(Agent, name), property) or Agent.can_set(name):
            repr(getattr(agent, name))
    assert agent.to_data() == before
