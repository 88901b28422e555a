"""When `train()` stops, and what it says, in worlds with chance, with no goal, or with a method that explores."""

import re

import pytest

from mazepup import Agent, Maze, Schedule, compare, evaluate, solve
from mazepup.basics.world_info import is_known
from mazepup.training.diagnosis import Fix
from mazepup.training.trainer import Training
from mazepup.worlds import Bandit, Cliff, FourByThree, FrozenLake, Jumps
from mazepup.worlds.catalogue import CATALOGUE, make_world

from .own_worlds import Gambler, Table, Walk, bet, chain, investing, racing_car

LAKE = "X111\n1H1H\n111H\nH11Y"


def trained(world, episodes=None, **settings):
    return Training(Agent(world, **({"seed": 1} | settings)), episodes).finish()


def all_that_is_said(training):
    agent = training.agent
    parts = [training, agent, agent.diagnose(), agent.test(20), agent.history, agent.explain(), agent.route()]
    return " ".join(" ".join(map(repr, parts)).split())


def swept_worth(world, policy, gamma):
    """A policy's value by plain sweeps over the world's own rules."""
    rules = {state: world.outcomes(state, action) for state, action in policy.items()}
    values = dict.fromkeys(rules, 0.0)
    for _ in range(1500):
        for state, outcomes in rules.items():
            values[state] = sum(p * (reward + (0 if done else gamma * values[to])) for p, to, reward, done in outcomes)
    return values


@pytest.mark.parametrize("name", [name for name in CATALOGUE if is_known(make_world(name))])
def test_with_no_settings_every_world_with_an_exact_answer_is_learnt_on_95_of_100_seeds(name, monkeypatch):
    monkeypatch.setenv("MAZEPUP_FAST", "1")
    world = make_world(name)
    seeds = {"car-rental": 2, "gambler": 20}.get(name, 100)  # These take millions of steps.
    assert sum(trained(world, seed=seed).learnt for seed in range(seeds)) >= 0.95 * seeds


@pytest.mark.parametrize("ours", [True, False])
def test_the_large_lake_is_learnt_to_within_2_percent_and_both_numbers_are_given(ours):
    lake = FrozenLake("8x8") if ours else pytest.importorskip("gymnasium").make("FrozenLake8x8-v1")
    for seed in range(1, 5):
        training = trained(lake, seed=seed)
        world = training.agent.world
        worth = swept_worth(world, training.agent.policy, 0.99)[(0, 0) if ours else 0]
        assert training.learnt
        assert worth >= 0.98 * 0.414640
        if worth < 0.414:
            assert f"worth {round(worth, 3)} from the start, and the best is worth 0.415" in training.sentence()
        assert ("as good as the best" in training.sentence()) == (worth > 0.414639)


def test_a_policy_that_is_short_on_the_lake_is_not_passed():
    short = 0
    for seed in range(8):
        training = trained(FrozenLake("8x8"), 1500, seed=seed)
        worth = swept_worth(training.agent.world, training.agent.policy, 0.99)[0, 0]
        short += worth < 0.4
        assert training.learnt == (training.agent.diagnose().cause == "none") == (worth >= 0.414640 - 0.02 * 0.4135)
    assert short >= 4


@pytest.mark.parametrize(
    ("world", "poor", "numbers"),
    [
        (bet(), {0: {"quit": 1}}, "worth -5 from the start, and the best is worth 10."),
        # Investing is worth v, where v = 0.99 * (0.99 * v + 0.01 * 400).
        (investing(), {"poor": {"idle": 1}}, "worth 100 from the start, and the best is worth 198.995."),
    ],
)
def test_a_safe_poor_choice_is_never_passed(world, poor, numbers):
    training = Training(Agent.from_table(world, poor, gamma=0.99), 0)
    assert not training.learnt
    assert numbers in training.sentence()
    for seed in range(20):
        training = trained(world, gamma=0.99, seed=seed)
        assert (training.learnt, training.agent.policy[world.start]) == (True, solve(world, 0.99).policy[world.start])


def test_the_best_total_at_a_low_gamma_is_not_called_the_best_value():
    # The far exit earns more in all. At gamma 0.5 it is worth 10 / 4 = 2.5, and the near one is worth 3.
    maze = Maze("1X111", exits={(0, 0): 3, (0, 4): 10}, step_reward=0)
    told = Training(Agent.from_table(maze, {(0, at): {"right": 1} for at in (1, 2, 3)}, gamma=0.5), 0).sentence()
    assert "as good as the best" not in told
    assert "worth 2.5 from the start, and the best is worth 3. No route earns more in all." in told


def sarsa(agent, step):
    future = 0 if step.done else agent.table[step.next_state][step.choose_next()]
    row = agent.table[step.state]
    row[step.action] += step.learning_rate * (step.reward + step.gamma * future - row[step.action])


def expected_sarsa(agent, step):
    ahead = [] if step.done else list(agent.table[step.next_state].values())
    future = 0.85 * max(ahead) + 0.15 * sum(ahead) / len(ahead) if ahead else 0
    row = agent.table[step.state]
    row[step.action] += step.learning_rate * (step.reward + step.gamma * future - row[step.action])


@pytest.mark.parametrize(("method", "seeds"), [("sarsa", 20), ("expected-sarsa", 10), (sarsa, 2), (expected_sarsa, 2)])
def test_an_on_policy_method_is_expected_to_take_the_safe_route(method, seeds):
    for seed in range(seeds):
        training = trained(Cliff(), method=method, seed=seed)
        agent = training.agent
        assert (training.learnt, training.raised_explore, agent.diagnose().cause) == (True, None, "plays-safe")
        assert agent.route().steps in (15, 17)
        assert min(max(row.values()) for row in agent.table.values() if row) > -100
        assert f"worth -{agent.route().steps} from the start, and the best is worth -13." in training.sentence()


def test_a_method_that_does_nothing_is_told_so():
    training = trained(Cliff(), method=lambda agent, step: None)
    assert (training.hopeless, training.agent.diagnose().cause) == (True, "own-rule")
    assert "has not changed any value" in training.sentence()


def test_a_sound_method_is_not_blamed_where_the_built_in_one_would_not_have_learnt_either():
    def q_learning(old, reward, best_next, learning_rate, gamma):
        return old + learning_rate * (reward + gamma * best_next - old)

    causes = {trained(FrozenLake("8x8"), 800, rule=q_learning, seed=seed).agent.diagnose().cause for seed in range(3)}
    assert "own-rule" not in causes


@pytest.mark.parametrize(
    ("world", "settings", "cause"),
    [
        (Maze(), {"step_limit": 5}, "step-limit"),
        (Maze(slip=0.2), {"step_limit": 5}, "step-limit"),
        (chain(), {"step_limit": 5}, "step-limit"),
        (Maze(), {"learning_rate": 0}, "not-learning"),
        (Maze(), {"gamma": 0.1}, "gamma-too-low"),
        (Maze(slip=0.2), {"gamma": 0.1}, "gamma-too-low"),
        (make_world("near-and-far"), {"gamma": 0.5}, "gamma-too-low"),
        (Maze(give_up=-1), {}, "quitting-pays"),
        (Bandit(), {"explore": 0}, "too-little-exploring"),
        (make_world("near-and-far"), {"explore": Schedule(0.1, 0, episodes=5)}, "too-little-exploring"),
    ],
)
def test_a_hopeless_run_stops_early_and_says_why(world, settings, cause):
    stopped = [run for seed in range(6) if not (run := trained(world, seed=seed, **settings)).learnt]
    assert len(stopped) >= 3
    for training in stopped:
        diagnosis = training.agent.diagnose()
        assert (training.hopeless, diagnosis.cause) == (True, cause)
        assert training.episodes < 10_000
        assert training.steps < 200_000
        assert (
            f"It stopped early, because more training is not what it needs. {diagnosis.headline}" in training.sentence()
        )


@pytest.mark.parametrize(
    "settings", [{"explore": 0}, {"learning_rate": Schedule(0, 0.5, episodes=400)}, {"step_limit": 60}, {"gamma": 0.5}]
)
def test_a_slow_run_is_not_taken_for_a_hopeless_one(settings):
    runs = [trained(Maze(), seed=seed, **settings) for seed in range(10)]
    assert sum(run.learnt for run in runs) >= 9


def test_going_straight_to_the_goal_is_valued_exactly_where_there_is_chance():
    # -12.39 is the textbook's own policy, at -2 a step.
    assert evaluate(FourByThree(step_reward=-2), solve(FourByThree()).policy).value == pytest.approx(-12.39, abs=0.005)
    assert "the goal earns only -12.39." in Agent(FourByThree(step_reward=-2)).diagnose().explanation
    told = Agent(Maze(LAKE, slip=0.2, step_reward=-1, hazard_reward=0)).diagnose().explanation
    assert re.search(r"the goal earns only -\d\.\d+\.$", told)


def test_the_racing_car_is_not_told_to_overheat():
    for seed in range(10):
        training = trained(racing_car(), gamma=0.9, seed=seed)
        assert (training.agent.diagnose().cause, dict(training.agent.policy)) == (
            "none",
            {"cool": "fast", "warm": "slow"},
        )
        assert "as good as the best" in training.sentence()
    assert evaluate(racing_car(), {"cool": "fast", "warm": "fast"}, 0.9).value == pytest.approx(-4.55, abs=0.005)


@pytest.mark.parametrize(
    ("world", "settings"),
    [
        (Gambler(0.4, 8, 3), {}),
        (racing_car(), {"gamma": 0.9, "step_limit": 30}),
        (investing(), {"step_limit": 30}),
        (Table({0: {"idle": [(1, 0, 1, False)], "stop": [(1, 1, 0, False)]}}), {"step_limit": 30}),
        (Walk(5), {"learning_rate": 0}),
        (Bandit(), {"explore": 0}),
        (Jumps(), {}),
    ],
)
def test_a_world_with_no_goal_is_never_said_to_have_one(world, settings):
    for episodes in (1, 30, 400):
        training = trained(world, episodes, **settings)
        table = repr(compare(training.agent, runs=2, episodes=episodes).sheet().text())
        assert not re.search(r"goal|hazard|dead end|arriv|first route|slips", all_that_is_said(training) + table)


def test_finished_still_means_any_true_ending_in_a_world_that_does_not_name_them():
    agent = trained(Gambler(0.4, 8, 3), 50).agent
    assert (agent.test(50).finished, agent.route().finished, agent.history[-1].stopped_by) == (1, True, "goal")
    assert re.match(r"The route ends after \d+ steps?, for a reward of", agent.route().sentence())


def test_a_world_that_names_only_a_hazard_has_no_goal():
    car = racing_car()
    car.ending = lambda state: "hazard"
    assert (solve(car, 0.9).problem, trained(car, gamma=0.9).agent.diagnose().cause) == ("", "none")
    car.has_goal = True
    assert solve(car, 0.9).problem == "no-route"


def test_a_test_with_no_goal_plays_to_the_step_limit():
    test = trained(Table({0: {"idle": [(1, 0, 2, False)]}}), 1, step_limit=30).agent.test(5)
    assert (test.steps, test.reward) == (30, 60)


def test_a_hazard_that_blocks_the_only_way_is_named(capsys):
    maze = Maze("X1H1Y\n10001\n11011")
    agent = Agent(maze)
    agent.train(1)
    for told in (capsys.readouterr().out, agent.diagnose().explanation, solve(maze).sentence()):
        assert "blocked by a hazard" in told
    assert agent.diagnose().fix.clear == [(0, 2)]
    assert "hazard" not in Agent(Maze("XH0Y")).diagnose().explanation


def test_a_proposed_fix_is_words():
    fix = Fix(world={"exits": {(0, 4): 1.0, (2, 0): 1.0}}, forget=True)
    assert (
        str(fix)
        == repr(fix)
        == "Make the exit at (0, 4) pay 1. Make the exit at (2, 0) pay 1. Then forget and train again."
    )


def named(rules, start=None):
    world = Table(rules)
    world.ending, world.start = {"G": "goal", "H": "hazard"}.get, start or world.start
    return world


def test_a_world_that_pays_nothing_is_not_told_that_all_is_well():
    world = Table({0: {"wait": [(1, 0, 0, False)], "quit": [(1, 1, 0, True)]}})
    assert trained(world).agent.diagnose().cause == "no-reward"


def test_a_good_policy_that_the_step_limit_mostly_cuts_off_is_told_so():
    world = named({0: {"slow": [(0.95, 0, 0, False), (0.05, "G", 1, True)], "fast": [(1, "H", 0, True)]}})
    diagnosis = trained(world, step_limit=2).agent.diagnose()
    assert diagnosis.cause == "step-limit"
    assert "in 10% of episodes. Another 90% would get there" in diagnosis.explanation  # 1 - 0.95 ** 2 is 0.0975.


def test_where_gamma_1_has_no_best_total_the_gamma_used_instead_is_named():
    told = trained(Table({0: {"idle": [(1, 0, 1, False)], "sell": [(1, 1, 50_000, True)]}}), gamma=1).sentence()
    assert "as good as the best" not in told
    assert "At gamma 0.999, no policy is worth more" in told


def test_advice_for_sarsa_that_has_stopped_exploring_works():
    for seed in range(5):
        agent = trained(Cliff(), method="sarsa", explore=Schedule(1, 0, episodes=100), seed=seed).agent
        agent.diagnose().apply()
        assert (Training(agent).finish().learnt, agent.route().steps) == (True, 13)


def test_a_gamma_that_hides_an_endless_cost_is_explained_as_that():
    world = Table({0: {"quit": [(1, 1, -6, True)], "wait": [(1, 0, -1, False)]}})  # Waiting is worth -2 at gamma 0.5.
    assert "later costs count for less" in trained(world, gamma=0.5).agent.diagnose().explanation


def test_with_chance_a_paying_loop_is_not_described_by_one_losing_lap():
    world = named({0: {"play": [(0.75, 0, -1, False), (0.25, 0, 10, False)], "go": [(1, "G", 5, True)]}})
    told = Agent(world).diagnose().explanation
    assert "looping is worth 175. Going straight to the goal is worth 5." in told  # 1.75 a step, at gamma 0.99.
    assert "earns -1" not in told


def test_with_several_starts_it_says_which_it_speaks_of():
    rules = {0: {"go": [(1, "G", 5, True)]}, 1: {"wait": [(1, 1, 0, False)], "quit": [(1, "H", 0, True)]}}
    world = named(rules, {0: 0.5, 1: 0.5})
    told = trained(world).sentence()
    assert "Its route from 0 reaches the goal" in told
    assert "From 1 of the 2 starts, the goal cannot be reached." in told
    assert "2.5, on average over the 2 starts" in solve(world).sentence()
