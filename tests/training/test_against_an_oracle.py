"""Every number and verdict, in small random worlds, against trying every policy in exact fractions.

Set MAZEPUP_RANDOM_WORLDS=10000 for a long run.
"""

import os
import re
from math import inf, isfinite, isnan, sqrt
from random import Random

import pytest

from mazepup import Agent, evaluate, solve
from mazepup.training.compare.batches import score
from mazepup.training.trainer import Training

from .oracle import ENDINGS, Oracle, RandomWorld, RandomWorldWithEndings, chain_values

WORLDS = int(os.environ.get("MAZEPUP_RANDOM_WORLDS", 200))
NUMBER = r"(-?\d[\d.]*(?:e[-+]\d+)?)"


def close(value, size=0.0):
    """Equal but for rounding, in a sum whose parts are of this size."""
    return pytest.approx(float(value), rel=1e-10, abs=1e-12 + 1e-14 * size, nan_ok=True)


def shows(words, value):
    """Whether a number in a sentence is this one, rounded."""
    words = words.rstrip(".")
    places = len(words.partition(".")[2])
    allowed = 0.051 * abs(value) if "e" in words else 0.5001 * 10.0 ** -max(2, places) + 1e-10 * abs(value)
    return abs(float(words) - value) <= allowed


class Case:
    def __init__(self, seed):
        self.rng = Random(f"case {seed}")
        named = self.rng.random() < 0.4
        self.world = (RandomWorldWithEndings if named else RandomWorld)(seed)
        self.oracle = oracle = Oracle(self.world)
        self.gamma = self.rng.choice([0.5, 0.9, 0.99, 0.9999, 1, 1])
        self.has_goal = named and ("won" in oracle.reached or "lost" not in oracle.reached)
        self.no_route = self.has_goal and "won" not in oracle.reached
        self.goals = ["won"] if named else ENDINGS
        rewards = (reward for row in self.world.rules.values() for each in row.values() for *_, reward in each)
        self.largest = float(max(map(abs, rewards)))
        self.size = self.largest * 1e4 ** (self.gamma > 0.99)

    def policy_of(self, agent):
        return {state: max(row := agent.table[state], key=row.get) for state in self.oracle.states}


def check_solve(case):
    oracle, gamma = case.oracle, case.gamma
    best = oracle.best(gamma)
    if case.no_route:
        assert solve(case.world, gamma).problem == "no-route"
        return "no route"
    if not isfinite(best) and not (best == inf and set(ENDINGS) & set(oracle.reached)):
        with pytest.raises(ValueError, match="gamma below 1"):
            solve(case.world, gamma)
        return "no total"
    answer = solve(case.world, gamma, case.rng.choice(["value-iteration", "policy-iteration"]))
    assert answer.value == close(best, case.size)
    assert answer.values == {state: close(value, case.size) for state, value in oracle.best_values(gamma).items()}
    assert answer.problem == "reward-loop" * (best == inf)
    if best == inf:
        return "pays for ever"
    assert oracle.worth(answer.policy, gamma) == close(best, case.size)
    steps = oracle.from_the_start(oracle.steps(answer.policy))
    assert answer.steps == close(steps)
    if not case.has_goal and "lost" not in oracle.reached:  # With two kinds of ending, a goal wins a tie.
        wanted = {state: oracle.best_values(gamma)[state] for state in case.world.starts}
        as_good = [p for p in oracle.policies if wanted.items() <= chain_values(oracle.chain(p), gamma).items()]
        assert steps <= min(oracle.from_the_start(oracle.steps(policy)) for policy in as_good) * (1 + 1e-9)
    assert ("may never end" in answer.sentence()) == (gamma == 1 and steps == inf)
    return "rests" if gamma == 1 and steps == inf else "solved"


def check_evaluate(case):
    policy = case.rng.choice(case.oracle.policies)
    for given, explore in ((policy, 0), ("random", 1)):
        if isnan(worth := case.oracle.worth(policy, case.gamma, explore)):
            with pytest.raises(ValueError, match="no total"):
                evaluate(case.world, given, case.gamma)
        else:
            assert evaluate(case.world, given, case.gamma).value == close(worth, case.size)


def check_verdict(case, agent, training):
    oracle, policy, diagnosis = case.oracle, case.policy_of(agent), agent.diagnose()
    told = " ".join([training.sentence(), *diagnosis.paragraphs()])
    gamma = case.gamma if isfinite(oracle.best(case.gamma)) else 0.999
    mine, best = oracle.worth(policy, gamma), oracle.best(gamma)

    assert not re.search(r"\b(inf|nan)\b|[{}]", told)
    assert case.has_goal or not re.search(r"goal|arrive", told)
    assert training.learnt or diagnosis.cause != "none"
    if "as good as the best" in told:
        assert (mine, gamma) == (close(best, case.size), case.gamma)
    elif "no policy is worth more" in told and agent.method != "sarsa":
        assert mine == close(best, case.size)
    elif diagnosis.blame != "world" and mine != close(best, case.size):
        found = re.search(
            rf"At gamma {NUMBER}, its policy (?:is worth {NUMBER}|may never).*?best is worth {NUMBER}", told
        )
        assert float(found[1]) == gamma
        assert shows(found[2], mine) if isfinite(mine) else found[2] is None
        assert shows(found[3], best)
    if found := re.search(rf"random, it is worth {NUMBER},? and (?:the best {NUMBER})?", told):
        assert shows(found[1], oracle.worth(policy, gamma, agent.explore))
        assert shows(found[2] or found[1], oracle.best(gamma, agent.explore))
    if found := re.search(rf"It reaches the goal in {NUMBER}% of", told):
        assert float(found[1]) == pytest.approx(100 * oracle.within(policy, agent.step_limit, ["won"])[1], abs=0.5001)
    check_world_faults(case, diagnosis, told)
    if not case.no_route:
        check_learnt(case, agent, training.learnt, gamma)
    if not case.has_goal and training.learnt:
        assert diagnosis.cause in ("none", "plays-safe", "no-reward")
    return diagnosis.cause


def check_learnt(case, agent, learnt, gamma):
    oracle, policy = case.oracle, case.policy_of(agent)

    def gap(explore):
        """How far it is past the margin, and the room for rounding."""
        at = gamma if not explore else case.gamma if isfinite(oracle.best(case.gamma, explore)) else 0.999
        shortfall = oracle.best(at, explore) - oracle.worth(policy, at, explore)
        return inf if isnan(shortfall) else shortfall - oracle.margin(at, explore)

    rounding = 1e-11 * (abs(oracle.best(gamma)) + case.size)
    if learnt and agent.method == "sarsa" and gap(agent.explore) <= rounding:
        return
    if oracle.chancy:
        blind = case.has_goal and oracle.margin(gamma) <= 1e-9  # Then it must also get to the goal.
        assert gap(0) <= rounding if learnt else gap(0) > -rounding or blind
        return
    mark = 1 if isfinite(oracle.best(1)) else gamma
    totals, steps = chain_values(oracle.chain(policy), mark), oracle.steps(policy)
    earns_most = all(totals[start] == close(oracle.best_values(mark)[start], case.size) for start in case.world.starts)
    if learnt:
        has_no_total = any(isnan(totals[start]) for start in case.world.starts)
        assert earns_most or (has_no_total and not case.has_goal)
    elif earns_most and "lost" not in oracle.reached:  # Then some policy earns as much in fewer steps.
        assert any(
            chain_values(oracle.chain(other), mark)[start] == totals[start]
            and oracle.steps(other)[start] < steps[start]
            for other in oracle.policies
            for start in case.world.starts
        )


def check_world_faults(case, diagnosis, told):
    oracle = case.oracle
    assert (diagnosis.cause == "no-route") == case.no_route
    assert case.has_goal or diagnosis.cause not in ("reward-loop", "quitting-pays")
    for pattern, gamma in (("looping is worth", min(case.gamma, 0.9999)), ("Ending early in a hazard earns", 1)):
        if found := re.search(rf"{pattern} {NUMBER}", told):
            starts = [start for start in case.world.starts if shows(found[1], float(oracle.best_values(gamma)[start]))]
            assert starts
            if straight := re.search(rf"straight to the goal (?:is worth|earns only) {NUMBER}", told):
                every = (chain_values(oracle.chain(policy), gamma) for policy in oracle.policies)
                assert any(shows(straight[1], float(values[start])) for values in every for start in starts)
                assert float(straight[1].rstrip(".")) <= float(found[1].rstrip("."))


def check_test(case, agent):
    """A test rolls dice, so it is held to five standard errors. `compare` scores the same thing exactly."""
    reward, arrived = case.oracle.within(case.policy_of(agent), agent.step_limit, case.goals)
    test, run = agent.test(60), score(agent)
    assert run.finished == pytest.approx(arrived, abs=1e-9)
    assert abs(test.finished - arrived) <= 5 * sqrt(abs(arrived * (1 - arrived)) / 60) + 0.04
    assert ("reached the goal" in test.sentence()) == case.has_goal
    if not case.has_goal:
        assert run.reward == close(reward, 1e3 * case.size)
        if not case.oracle.chancy and len(case.world.starts) == 1:
            assert test.reward == close(reward, 1e3 * case.size)


def check_world(seed):
    case = Case(seed)
    seen = {check_solve(case)}
    check_evaluate(case)
    method = case.rng.choice(["q-learning", "q-learning", "sarsa"])
    agent = Agent(case.world, gamma=case.gamma, method=method, explore=0.25, step_limit=20, seed=seed)
    for episodes in (2, 100):
        seen.add(check_verdict(case, agent, Training(agent, episodes).finish()))
    check_test(case, agent)

    agent = Agent(case.world, step_limit=20, seed=seed)  # Gamma, exploring and when to stop are left to mazepup.
    training, case.gamma = Training(agent), agent.gamma
    case.size = max(case.size, 1e4 * case.largest * (case.gamma > 0.99))
    training.advance(3000)
    if training.over:
        seen |= {check_verdict(case, agent, training), "hopeless" if training.hopeless else "learnt"}
    return seen


def test_every_number_and_verdict_agrees():
    seen = set()
    for seed in range(WORLDS):
        try:
            seen |= check_world(seed)
        except AssertionError as error:
            error.add_note(f"In random world {seed}.")
            raise
    assert seen >= {"no route", "no total", "pays for ever", "rests", "solved", "learnt"}
    assert seen >= {"none", "reward-loop", "quitting-pays", "too-little-training", "gamma-too-low"}


@pytest.mark.parametrize(("size", "gamma"), [(40, 0.9), (40, 0.9999), (40, 1), (400, 0.99), (400, 1)])
def test_larger_worlds_agree_with_linear_programming(size, gamma):
    optimize = pytest.importorskip("scipy.optimize")
    for seed in range(3):
        rng, rows, limits = Random(seed), [], []
        rules = {
            (state, action): [(share, rng.randrange(size), rng.uniform(-1, 1), False) for share in (0.5, 0.3, 0.19)]
            for state in range(size)
            for action in "ab"
        }

        class World:
            start = dict.fromkeys(range(size), 1 / size)

            def actions(self, state):
                return ["a", "b"]

            def outcomes(self, state, action, rules=rules):
                return [*rules[state, action], (0.01, "out", 0, True)]

        for (state, _), outcomes in rules.items():  # A state is worth at least as much as each of its actions.
            rows.append([-float(state == other) for other in range(size)])
            limits.append(-sum(share * reward for share, _, reward, _ in outcomes))
            for share, to, _, _ in outcomes:
                rows[-1][to] += gamma * share
        values = optimize.linprog([1] * size, rows, limits, bounds=(None, None)).x
        assert solve(World(), gamma).values == pytest.approx(dict(enumerate(values)), abs=1e-7)
