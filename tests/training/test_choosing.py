"""UCB, softmax and the gradient bandit, against sums done here with Python's own maths."""

import math
from collections import Counter
from statistics import mean

import pytest

from mazepup import Agent, Maze, MazepupError, compare, worlds
from mazepup.basics.maths import exp_below_zero
from mazepup.learning.methods import METHODS

WITH_A_CHOICE = [name for name, kind in METHODS.items() if kind.has_choice()]


def softmax(values, temperature=1):
    return [math.exp(value / temperature) / sum(math.exp(each / temperature) for each in values) for value in values]


def test_the_quick_exp_is_good_to_twelve_places():
    assert max(abs(exp_below_zero(-x / 50) - math.exp(-x / 50)) for x in range(4000)) < 1e-12


def test_ucb_tries_every_arm_and_then_takes_the_highest_bound():
    agent, paid = Agent(worlds.Bandit(5), choice="ucb", confidence=1.5, seed=2), {}
    for turn in range(1, 300):
        bounds = {arm: mean(got) + 1.5 * math.sqrt(math.log(turn) / len(got)) for arm, got in paid.items()}
        step = agent.step()
        assert step.action not in paid if turn <= 5 else bounds[step.action] == pytest.approx(max(bounds.values()))
        paid.setdefault(step.action, []).append(step.reward)


def test_ucb_has_no_favourite_among_untried_arms():
    firsts = Counter(Agent(worlds.Bandit(3), choice="ucb", seed=seed).step().action for seed in range(300))
    assert all(70 < firsts[f"arm-{arm}"] < 130 for arm in (1, 2, 3))


@pytest.mark.parametrize("explore", [0, 0.3])
def test_softmax_draws_by_its_chances_unless_it_explores(explore):
    agent = Agent(worlds.Bandit(3), choice="softmax", temperature=2, explore=explore, learning_rate=0, seed=1)
    for arm, value in zip(("arm-1", "arm-2", "arm-3"), (1, 4, 2), strict=True):
        agent.table["ready"][arm] = value
    agent.train(100_000)
    shares = [tries / 100_000 for tries in agent.learner.tries("ready").values()]
    assert shares == pytest.approx([(1 - explore) * each + explore / 3 for each in softmax([1, 4, 2], 2)], abs=0.006)


@pytest.mark.parametrize(
    ("settings", "chosen"),
    [
        ({"choice": "softmax", "temperature": 2}, 1 / (1 + math.e) + 3 * math.e / (1 + math.e)),
        ({"choice": "ucb"}, 2),  # Neither has been tried, so it would toss a coin.
    ],
)
def test_expected_sarsa_averages_over_the_chances_that_it_really_has(settings, chosen):
    agent = Agent(Maze("X1Y", moves=["left", "right"]), method="expected-sarsa", explore=0.2, seed=1, **settings)
    agent.table[0, 1]["left"], agent.table[0, 1]["right"] = 1, 3
    assert agent.step().future == pytest.approx(0.8 * chosen + 0.2 * 2)
    assert "max(" not in str(agent.explain())


@pytest.mark.parametrize("choice", ["ucb", "softmax"])
@pytest.mark.parametrize("method", WITH_A_CHOICE)
def test_a_choice_is_the_same_compiled_step_by_step_and_after_saving(method, choice, tmp_path, monkeypatch):
    monkeypatch.setenv("MAZEPUP_FAST", "1")
    whole, parts = (Agent(Maze("X11\n1HY", slip=0.2), method=method, choice=choice, seed=4) for _ in range(2))
    whole.train(20)
    while len(parts.history) < 10:
        parts.step()
    parts.save(tmp_path / "agent.json")
    opened = Agent.open(tmp_path / "agent.json")
    assert str(opened.explain()) == str(parts.explain())
    opened.train(10)
    assert (opened.history, opened.learner.to_data()) == (whole.history, whole.learner.to_data())
    assert opened.last_step == whole.last_step


@pytest.mark.parametrize("choice", ["ucb", "softmax"])
@pytest.mark.parametrize(
    "world", [Maze(), Maze(slip=0.1), worlds.Bandit(), worlds.Cliff(), worlds.FourByThree(), worlds.Jumps()], ids=type
)
def test_with_no_more_settings_each_choice_learns(world, choice):
    assert all(Agent(world, choice=choice, seed=seed).train().learnt for seed in range(10))


def test_explain_gives_the_numbers_behind_the_choice():
    agent = Agent(worlds.Bandit([1, 3], spread=0), choice="ucb", seed=1)
    agent.train(1)
    assert "which it had never tried" in agent.explain().choice()
    agent.train(2)  # 2 * sqrt(ln 3) is 2.096.
    assert "arm-2: its value of 3 and its bonus of 2.096 came to most, 5.096." in agent.explain().choice()
    assert (agent.explore, agent.last_step.why) == (0, "bonus")
    assert "choice ucb, confidence 2" in " ".join(str(agent).split())
    agent.change(choice="softmax", temperature=2)
    chance = {"arm-1": "27%", "arm-2": "73%"}[agent.step().action]
    assert agent.explain().choice().endswith(f"a chance of {chance}.")


@pytest.mark.parametrize(
    ("settings", "words"),
    [({"choice": "UCB"}, "Did you mean 'ucb'"), ({"temperature": 0}, "above 0"), ({"confidence": -1}, "from 0")],
)
def test_a_wrong_setting_is_told_what_to_type(settings, words):
    with pytest.raises(MazepupError, match=words):
        Agent(Maze(), **settings)


def test_a_method_with_no_table_says_that_it_ignores_the_choice(capsys):
    Agent(Maze("XY"), method="network", choice="ucb").train(1)
    assert "choice='ucb' does nothing" in " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize("baseline", [True, False])
def test_the_gradient_bandit_follows_equation_2_12(baseline):
    agent = Agent(worlds.Bandit(3, offset=4), method="gradient-bandit", learning_rate=0.3, baseline=baseline, seed=1)
    preferences, rewards = {"arm-1": 0, "arm-2": 0, "arm-3": 0}, []
    for _ in range(50):
        chances, step = dict(zip(preferences, softmax(preferences.values()), strict=True)), agent.step()
        rewards.append(step.reward)
        for arm in preferences:
            preferences[arm] += 0.3 * (step.reward - baseline * mean(rewards)) * ((arm == step.action) - chances[arm])
        assert dict(agent.table["ready"]) == pytest.approx(preferences)
        sums = agent.explain().formula().text().split("chance)")[1]
        answer, working = sums.replace("\u00d7", "*").replace("\u2212", "-").replace("\n", " ").split("=")
        assert float(answer) == pytest.approx(eval(working), abs=1e-3) == pytest.approx(step.new, abs=1e-3)
    assert list(agent.policy.chances("ready").values()) == pytest.approx(softmax(preferences.values()))


def test_the_gradient_bandit_draws_by_preferences_that_are_written_by_hand():
    agent = Agent(worlds.Bandit(2), method="gradient-bandit", learning_rate=0, seed=1)
    agent.table["ready"]["arm-2"] = 1
    agent.train(50_000)
    assert agent.learner.tries("ready")["arm-2"] / 50_000 == pytest.approx(math.e / (1 + math.e), abs=0.008)


def test_the_gradient_bandit_learns_from_pulls_that_it_is_shown():
    agent = Agent(worlds.Bandit([1, 3], spread=0), method="gradient-bandit", learning_rate=0.5)
    agent.demonstrate(["arm-1"])
    agent.demonstrate(["arm-2"])  # 3 is 1 above the average, and the chance was a half.
    assert dict(agent.table["ready"]) == {"arm-1": -0.25, "arm-2": 0.25}


def test_the_baseline_is_the_average_of_its_own_rewards_whatever_else_changes():
    agent = Agent(worlds.Bandit(4, offset=4), seed=1)
    agent.train(20)
    agent.method = "gradient-bandit"
    rewards = [agent.step().reward for _ in range(5)]
    agent.world.arms = 3
    rewards.append(agent.step().reward)
    assert agent.last_step.future == pytest.approx(mean(rewards))


def test_the_gradient_bandit_says_that_it_has_no_use_for_a_rule():
    agent = Agent(worlds.Bandit(), method="gradient-bandit", rule=lambda old, reward, best_next, rate, gamma: reward)
    assert "your rule does nothing" in agent.in_force.warning


def test_the_gradient_bandit_learns_a_bandit_and_warns_elsewhere(capsys):
    assert all(Agent(worlds.Bandit(), method="gradient-bandit", seed=seed).train().learnt for seed in range(20))
    assert "try anyway" not in capsys.readouterr().out
    Agent(Maze(), method="gradient-bandit").train(1)
    assert "suits a bandit" in " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize(
    "settings",
    [{"choice": "ucb"}, {"choice": "softmax"}, *({"method": name} for name in [*WITH_A_CHOICE, "gradient-bandit"])],
    ids=str,
)
def test_settings_that_are_left_out_do_not_hang_on_which_bandit_it_is(settings):
    [group] = compare(Agent(worlds.Bandit(), seed=1, **settings), machine="each", runs=8, episodes=60, measure="reward")
    assert group.each_run() == [list(run.history.rewards) for run in group.runs]
