"""`predict`, against the book's boxed algorithms, written out here over episodes that a world of our own logs."""

import json
from collections import defaultdict
from math import prod, sqrt
from random import Random

import gymnasium
import numpy as np
import pytest

from mazepup import (
    Agent,
    Groups,
    Maze,
    MazepupError,
    Prediction,
    Schedule,
    Tiles,
    compare,
    evaluate,
    predict,
    predicting,
    solve,
    worlds,
)

approx = pytest.approx
METHODS = ["td", "monte-carlo", "n-step-td", "td-lambda"]
GAMMA, RATE = 0.9, 0.03
POLICY, BEHAVIOUR = {"left": 0.25, "right": 0.75}, {"left": 0.5, "right": 0.5}
BAIRD = {"features": "inputs", "start_weights": [1] * 6 + [10, 1], "learning_rate": 0.01}


class Logged:
    """A live line of four states. It keeps each episode's steps, as (state, action, reward, next state or None)."""

    def __init__(self):
        self.episodes, self.rng = [], Random(0)

    def actions(self, state):
        return ["left", "right"]

    def reseed(self, seed):
        self.rng.seed(seed)

    def reset(self):
        self.state = self.rng.choice([1, 2])
        self.episodes.append([])
        return self.state

    def step(self, action):
        state, reward = self.state, self.rng.choice([-1, 0, 3])
        self.state = max(0, state + (1 if action == "right" else -1))
        self.episodes[-1].append((state, action, reward, None if self.state == 4 else self.state))
        return self.state, reward, self.state == 4


def curved(state):
    return [1, state / 2, (state - 1) ** 2 / 4]


def one_hot(state):
    return np.eye(4)[state]


def book_updates(episode, method, ratio_of, x):
    """Each update of one episode, in order: (direction, state's features, reward, later features times discount)."""
    end, ratios = len(episode), [ratio_of(step[1]) for step in episode]

    def across(first, stop):
        earned = sum(GAMMA**k * step[2] for k, step in enumerate(episode[first:stop]))
        return earned, GAMMA ** (stop - first) * x(episode[stop - 1][3])

    trace = 0
    for t in reversed(range(end)) if method == "monte-carlo" else range(end):
        stop = {"monte-carlo": end, "n-step-td": min(end, t + 3)}.get(method, t + 1)
        trace = prod(ratios[t:stop]) * (x(episode[t][0]) + (GAMMA * 0.7 * trace if method == "td-lambda" else 0))
        yield trace, x(episode[t][0]), *across(t, stop)


def both_ways(method, features, behaviour, **settings):
    world, own = Logged(), {"n-step-td": {"lookahead": 3}, "td-lambda": {"trace": 0.7}}.get(method, {})
    given = {} if features is one_hot else {"features": features}
    follows = behaviour and (lambda state: behaviour)
    learnt = predict(
        world,
        lambda state: POLICY,
        method,
        40,
        behaviour=follows,
        gamma=GAMMA,
        step_limit=7,
        seed=3,
        **own,
        **given,
        **settings,
    )

    def x(state):
        return np.zeros(len(features(0))) if state is None else np.array(features(state), float)

    def ratio_of(action):
        return POLICY[action] / (behaviour or POLICY)[action]

    assert {episode[-1][3] is None for episode in world.episodes} == {True, False}  # Some were cut off.
    return learnt, [each for episode in world.episodes for each in book_updates(episode, method, ratio_of, x)], x


@pytest.mark.parametrize("behaviour", [None, BEHAVIOUR])
@pytest.mark.parametrize("features", [one_hot, curved])
@pytest.mark.parametrize("method", METHODS)
def test_each_method_makes_the_books_updates(method, features, behaviour):
    learnt, updates, x = both_ways(method, features, behaviour, learning_rate=RATE)
    weights = x(None)
    for direction, here, earned, later in updates:
        weights = weights + RATE * (earned + weights @ later - weights @ here) * direction
    assert [learnt.values[state] for state in range(4)] == approx([weights @ x(state) for state in range(4)], abs=1e-6)


@pytest.mark.parametrize("behaviour", [None, BEHAVIOUR])
@pytest.mark.parametrize("features", [one_hot, curved])
@pytest.mark.parametrize("method", METHODS)
def test_a_batch_ends_where_replaying_it_does(method, features, behaviour):
    learnt, updates, x = both_ways(method, features, behaviour, batch=True)
    directions, heres, earned, laters = map(np.array, zip(*updates, strict=True))
    weights = x(None)
    for _ in range(6000):
        weights = weights + 0.15 / len(updates) * directions.T @ (earned + (laters - heres) @ weights)
    assert [learnt.values[state] for state in range(4)] == approx([weights @ x(state) for state in range(4)], abs=2e-3)


@pytest.mark.parametrize("sampling", ["weighted", "ordinary"])
@pytest.mark.parametrize("visits", ["first", "every"])
def test_monte_carlo_with_no_rate_gives_the_books_averages(visits, sampling):
    world = Logged()
    learnt = predict(
        world,
        lambda state: POLICY,
        "monte-carlo",
        50,
        behaviour="random",
        gamma=GAMMA,
        visits=visits,
        sampling=sampling,
        seed=1,
    )
    totals, counts = defaultdict(float), defaultdict(float)
    for episode in world.episodes:
        for t, (state, *_) in enumerate(episode):
            if visits == "every" or state not in [step[0] for step in episode[:t]]:
                ratio = prod(POLICY[step[1]] / 0.5 for step in episode[t:])
                totals[state] += ratio * sum(GAMMA**k * step[2] for k, step in enumerate(episode[t:]))
                counts[state] += ratio if sampling == "weighted" else 1  # Equations 5.6 and 5.5.
    assert dict(learnt.values) == approx({state: totals[state] / counts[state] for state in totals})


def test_a_live_worlds_value_is_the_mean_over_its_starts_and_it_has_no_error():
    world = Logged()
    learnt = predict(world, episodes=300, seed=1)
    assert learnt.value == approx(np.mean([learnt.values[episode[0][0]] for episode in world.episodes]))
    assert (learnt.error, learnt.exact_value, learnt.exact_values) == (None, None, None)
    assert "A live world has no exact answer" in " ".join(str(learnt).split())
    with pytest.raises(MazepupError, match="no error to show"):
        learnt.curve("error")


def test_sweeps_with_no_rate_are_the_books_policy_evaluation():
    values = predict(worlds.Corners(), method="expected", sweeps=3).values
    assert [values[0, column] for column in range(4)] == approx([0, -2.4375, -2.9375, -3])  # Figure 4.1.


def test_the_first_episode_of_a_walk_changes_one_value_and_explains_it():
    learnt = predict(worlds.RandomWalk(5), episodes=1, start_value=0.5, learning_rate=0.1, seed=1)
    assert dict(learnt.values) == {1: 0.45, 2: 0.5, 3: 0.5, 4: 0.5, 5: 0.5}  # Exercise 6.3.
    assert learnt.error == approx(sqrt(((0.45 - 1 / 6) ** 2 + 2 / 36 + 1 / 9) / 5))
    told = str(learnt.explain())
    assert "TD error = reward + gamma * next value - old value\n-0.5 = 0 + 1 * 0 - 0.5\n" in told
    assert "0.45 = 0.5 + 0.1 * (-0.5)" in told


@pytest.mark.parametrize("behaviour", [None, "random"])
@pytest.mark.parametrize(
    "settings",
    [*({"method": method} for method in [*METHODS, "expected"]), {"method": "monte-carlo", "sampling": "ordinary"}],
    ids=str,
)
def test_the_sums_in_an_explanation_are_right(settings, behaviour):
    length = {"sweeps": 3} if settings["method"] == "expected" else {"episodes": 30, "step_limit": 9}
    for seed in range(4):
        learnt = predict(
            worlds.ShortCorridor(),
            lambda state: POLICY,
            behaviour=behaviour,
            gamma=GAMMA,
            seed=seed,
            **length,
            **settings,
        )
        sums = [
            line.split(" = ") for line in str(learnt.explain()).splitlines() if " = " in line and not line[0].isalpha()
        ]
        assert len(sums) == 2
        assert [eval(right) for _, right in sums] == approx([float(left) for left, _ in sums], abs=0.005, rel=0.002)


@pytest.mark.parametrize("method", [*METHODS, "expected"])
@pytest.mark.parametrize(
    "world", [worlds.RandomWalk(5), worlds.Corners(), worlds.RecyclingRobot()], ids=lambda world: type(world).__name__
)
def test_with_no_settings_it_stops_near_the_exact_answer(world, method, capsys):
    exact = evaluate(world).values
    for seed in range(10):
        learnt = predict(world, method=method, seed=seed)
        gaps = [learnt.values[state] - exact[state] for state in learnt.values]
        assert learnt.error == approx(sqrt(np.mean(np.square(gaps))))
        assert learnt.error <= 0.02 * max(map(abs, exact.values()))
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("method", METHODS)
def test_another_behaviour_finds_the_policys_values(method):
    # Example 13.1: going right with a chance of 0.75 is worth -2 * 1.25 / (0.75 * 0.25).
    many = predict(
        worlds.ShortCorridor(), lambda state: POLICY, method, 20_000, behaviour=lambda state: [0.3, 0.7], runs=5, seed=1
    )
    assert many.value == approx(-40 / 3, rel=0.03)


def test_a_run_that_cannot_get_near_says_why(capsys, monkeypatch):
    predict(worlds.RandomWalk(19), method="monte-carlo", features=Groups(3), seed=1)
    assert "levelled off" in capsys.readouterr().out
    assert predict(worlds.RandomWalk(5), learning_rate=0.5, seed=1).episodes < 10_000
    assert "Try leaving learning_rate out" in capsys.readouterr().out
    monkeypatch.setattr("mazepup.training.prediction.run.BUDGET", 100_000)
    predict(worlds.Blackjack(), seed=1)
    assert "visited fewer than" in capsys.readouterr().out


CASES = [
    *({"method": method} for method in METHODS),
    {"method": "monte-carlo", "visits": "first", "sampling": "ordinary", "behaviour": "random"},
    {"method": "td-lambda", "features": Tiles(2, 3), "batch": True, "start_value": 1},
    {"method": "n-step-td", "features": "inputs", "learning_rate": Schedule(0.1, 0.01, 100), "behaviour": "random"},
    {"method": "expected", "features": Groups(3)},
]


def in_blackjack(count, **settings):
    unit = "sweeps" if settings["method"] == "expected" else "episodes"
    return predict(
        worlds.Blackjack(), lambda hand: [0.8, 0.2] if hand[0] > 16 else "hit", seed=5, **{unit: count}, **settings
    ), unit


def everything(learnt):
    return (
        learnt.weights,
        learnt.curve().ys,
        learnt.curve("value").ys,
        learnt.visits,
        learnt.steps,
        str(learnt.explain()),
    )


@pytest.mark.parametrize("settings", CASES, ids=str)
def test_compiled_and_plain_give_the_same_bits(settings, monkeypatch, compiled_calls):
    count = 3 if settings.get("batch") or settings["method"] == "expected" else 105
    monkeypatch.setenv("MAZEPUP_FAST", "0")
    plain = everything(in_blackjack(count, **settings)[0])
    monkeypatch.setenv("MAZEPUP_FAST", "1")
    assert everything(in_blackjack(count, **settings)[0]) == plain
    assert any(name.startswith("study-") for name in compiled_calls)
    assert any(name.startswith("record-") for name in compiled_calls) or settings["method"] == "expected"


@pytest.mark.parametrize("settings", CASES, ids=str)
def test_a_saved_prediction_goes_on_as_if_it_had_never_stopped(settings, tmp_path):
    first, unit = in_blackjack(125, **settings)
    first.save(tmp_path / "p.json")
    opened = Prediction.open(tmp_path / "p.json")
    assert everything(opened) == everything(first)
    assert everything(opened.train(**{unit: 130})) == everything(in_blackjack(255, **settings)[0])


@pytest.mark.parametrize(
    "settings", [{}, {"features": curved}, {"batch": True}, {"features": Groups(2, 0, 4)}], ids=list
)
def test_a_live_one_does_too_once_its_code_is_given_again(settings, tmp_path):
    def policy(state):
        return POLICY

    predict(Logged(), policy, episodes=12, seed=2, **settings).save(tmp_path / "p.json")
    with pytest.raises(MazepupError, match=r"Prediction.open\(file, world="):
        Prediction.open(tmp_path / "p.json")
    with pytest.raises(MazepupError, match="policy="):
        Prediction.open(tmp_path / "p.json", Logged())
    opened = Prediction.open(tmp_path / "p.json", Logged(), policy=policy, features=settings.get("features")).train(9)
    assert everything(opened) == everything(predict(Logged(), policy, episodes=21, seed=2, **settings))


def test_any_damage_to_a_saved_file_is_refused_in_plain_words_or_is_harmless(tmp_path):
    file = tmp_path / "p.json"
    predict(worlds.RandomWalk(3), method="td-lambda", batch=True, episodes=3, seed=1).save(file)
    good, refused = json.loads(file.read_text()), 0
    for key in good:
        for wrong in (None, "x", -1, [], [[1e400]], [[99, 1]], {"a": 1}, 10**30):
            file.write_text(json.dumps(good | {key: wrong}))
            try:
                opened = Prediction.open(file)
            except MazepupError:
                refused += 1
            else:
                str(opened.train(2)), str(opened.explain())
    assert refused > 140


def test_each_of_many_runs_is_the_run_that_its_seed_gives():
    walk, rates = worlds.RandomWalk(5), [0.05, 0.2]
    many = predict(
        walk, method=["td", "n-step-td"], lookahead=[2, 3], learning_rate=rates, episodes=115, runs=3, seed=7
    )
    assert [list(group.settings.values()) for group in many][:4] == [
        ["td", 0.05],
        ["td", 0.2],
        ["n-step-td", 2, 0.05],
        ["n-step-td", 2, 0.2],
    ]
    for group in many:
        alone = [predict(walk, episodes=115, seed=seed, **group.settings).curve() for seed in (7, 8, 9)]
        errors, curve = np.array([each.ys for each in alone]), group.curve()
        assert curve.xs == [*range(101), 110, 115]
        assert curve.ys == approx(errors.mean(0))
        assert curve.high == approx(errors.mean(0) + 2 * errors.std(0, ddof=1) / sqrt(3))
        assert group.mean_error == approx((errors[:, 1:] * np.diff(curve.xs)).sum(1).mean() / 115)
    assert many.curves_against("learning_rate")[0].ys == approx([many[0].mean_error, many[1].mean_error])


@pytest.mark.parametrize("world", [worlds.RandomWalk(5), Logged()], ids=["known", "live"])
def test_runs_can_be_counted_in_steps(world):
    alone = [predict(world, method="monte-carlo", steps=123, seed=seed) for seed in (1, 2)]
    assert [each.steps for each in alone] == [123, 123]
    many = predict(world, method="monte-carlo", steps=123, runs=2, seed=1)
    assert many.curve("largest-weight").ys == approx(np.mean([each.curve("largest-weight").ys for each in alone], 0))


def test_the_result_so_far_grows_to_the_whole():
    job = {"world": worlds.RandomWalk(19), "episodes": 100, "seed": 1}
    stages = [(so_far.share, so_far[0].runs, so_far.error) for so_far in predicting(**job, runs=30)]
    assert len(stages) > 2
    assert stages == sorted(stages)
    assert stages[-1] == (1, 30, predict(**job, runs=30).error)
    *_, last = predicting(**job)
    assert (last.share, last.weights) == (1, predict(**job).weights)


def test_compare_and_report_take_a_prediction(tmp_path):
    learnt = predict(worlds.RandomWalk(5), method="td-lambda", trace=0.5, episodes=30, seed=1)
    both = compare(learnt, method=["td", "td-lambda"], runs=1)
    assert [group.error for group in both] == [predict(worlds.RandomWalk(5), episodes=30, seed=1).error, learnt.error]
    learnt.report(tmp_path / "r.html", author="<Ada>", runs=4)
    page = (tmp_path / "r.html").read_text()
    assert all(part in page for part in ("&lt;Ada&gt;", "TD error", "mean of 4 runs", "The exact value is 0.5"))
    assert list(pytest.importorskip("pandas").DataFrame(learnt).columns) == ["state", "value", "exact"]


def test_gymnasiums_lake_has_its_reference_value():
    lake = gymnasium.make("FrozenLake-v1")
    learnt = predict(lake, solve(lake, 0.99).policy, gamma=0.99, behaviour="random", seed=1)
    assert learnt.exact_value == approx(0.542026, abs=1e-6)
    assert learnt.value == approx(0.542026, abs=0.03)


@pytest.mark.parametrize("features", [None, Tiles(4, 3)])
def test_a_random_push_keeps_gymnasiums_pole_up_for_about_22_steps(features, tmp_path):
    learnt = predict(gymnasium.make("CartPole-v1"), "random", "monte-carlo", 400, gamma=1, features=features, seed=1)
    assert learnt.value == approx(learnt.steps / 400, rel=0.1)
    learnt.save(tmp_path / "p.json")
    assert Prediction.open(tmp_path / "p.json", gymnasium.make("CartPole-v1")).train(3).value == learnt.train(3).value


def test_a_tables_policy_sees_an_environment_through_its_own_bins():
    agent = Agent(gymnasium.make("CartPole-v1"), seed=1)
    agent.train(200)
    learnt = predict(gymnasium.make("CartPole-v1"), agent.policy, episodes=20, seed=1)
    assert learnt.steps / 20 == approx(agent.test(20).steps, rel=0.4)
    assert learnt.steps / 20 > 40


def test_bairds_divergence_is_a_result_and_a_table_does_not_diverge():
    job = {
        "world": worlds.Baird(),
        "policy": lambda state: "solid",
        "behaviour": lambda state: [6 / 7, 1 / 7],
        "seed": 1,
    }
    learnt = predict(**job, **BAIRD, steps=1000)
    assert learnt.diverged
    assert "diverged" in learnt.sentence()
    assert (learnt.weight_history[0], learnt.weight_history[1000]) == (BAIRD["start_weights"], learnt.weights)
    assert "It has stopped learning" in learnt.train(steps=10**7).sentence()
    assert not predict(**job, start_value=5, steps=1000).diverged
    assert not predict(**job | {"behaviour": None}, **BAIRD, steps=1000).diverged


def test_weights_that_blow_up_leave_the_prediction_as_it_was():
    def make():
        return predict(
            worlds.RandomWalk(5), features=lambda state: [10 * state], learning_rate=1e-4, episodes=20, seed=1
        )

    learnt = make()
    learnt.learning_rate = 0.5
    with pytest.raises(MazepupError, match=r"blew up.*lower learning_rate"):
        learnt.train(1000)
    learnt.learning_rate = 1e-4
    assert everything(learnt.train(5)) == everything(make().train(5))


def test_among_many_runs_those_that_blow_up_are_counted():
    many = predict(
        worlds.RandomWalk(19), method="td-lambda", trace=1, learning_rate=[0.01, 1], episodes=20, runs=5, seed=1
    )
    assert [group.blown_up for group in many] == [0, 5]
    assert "blew up" in str(many)


def test_a_policy_need_not_cover_states_that_only_the_behaviour_reaches():
    maze = Maze("1XY", step_reward=-1, goal_reward=0)
    assert dict(predict(maze, {(0, 1): "right"}, behaviour="random", seed=1).values) == approx({(0, 1): -1}, abs=0.02)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"policy": lambda state: {"left": 0.5, "right": 0.4}}, "add up to 0.9, but they must add up to 1"),
        ({"behaviour": lambda state: [0.7, 0.7]}, "behaviour gave .* add up to 1.4"),
        ({"behaviour": lambda state: "left"}, "takes the action 'right', but the behaviour never does"),
        ({"world": Logged(), "behaviour": lambda state: "left"}, "but the behaviour never does"),
        ({"policy": lambda state: "left"}, "may never end.*gamma=0.9"),
        ({"policy": {0: "right"}}, "no action for 1"),
        ({"policy": "td"}, "type method='td'"),
        ({"world": Agent(Maze("XY"))}, r"predict\(agent.world, agent.policy\)"),
        ({"world": Logged(), "method": "expected"}, "can only be tried"),
        ({"method": "tdlambda"}, "Did you mean 'td-lambda'"),
        ({"alpha": 0.1}, "predict has no setting 'alpha'. Type learning_rate"),
        ({"trace": 0.5}, "trace is a setting of method='td-lambda'"),
        ({"batch": True, "learning_rate": 0.1}, "Leave learning_rate out"),
        ({"features": lambda state: [1] * (state + 1)}, "same number"),
        ({"features": lambda state: [float("nan")]}, "not nan"),
        ({"features": "inputs", "start_weights": [1, 2]}, "needs 1 number"),
        ({"features": "inputs", "start_value": 1}, "Give start_weights"),
        ({"episodes": 5, "steps": 5}, "just one of"),
        ({"method": "expected", "episodes": 5}, "sweeps=100"),
        ({"learning_rate": []}, "at least one value"),
        ({"world": worlds.MountainCar(), "batch": True, "episodes": 2}, "would never settle"),
    ],
)
def test_bad_input_gets_a_plain_message(given, message):
    with pytest.raises(MazepupError, match=message):
        predict(**{"world": worlds.ShortCorridor()} | given)


def test_a_live_policy_that_never_ends_is_pointed_out():
    assert "No episode has come to an ending" in predict(Logged(), lambda state: "left", episodes=2).sentence()


@pytest.mark.parametrize(
    "world",
    [worlds.RandomWalk(5), worlds.Blackjack(), worlds.Corners(), worlds.RacingCar(), worlds.Bandit(), worlds.Cliff()],
    ids=lambda world: type(world).__name__,
)
def test_the_picture_sets_what_was_learnt_beside_the_truth(world):
    picture = predict(world, episodes=3, seed=1).picture()
    assert "exact" in picture.pictures[0].text().lower()
    assert picture.svg()
