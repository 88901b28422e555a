"""The figures of chapter 2, and of TD control and Dyna-Q, against values from a separate implementation."""

from statistics import mean

import pytest

from mazepup import Agent, book, compare, worlds

REWARD, POINTS = 0.06, 5  # About four standard errors of a bandit's reward, and of its percentages.


def late(curve):
    return curve.mean(901, 1000)


def test_2_2_exploring_pays_on_the_testbed():
    result, names = book.figure("2.2"), ["explore 0", "explore 0.01", "explore 0.1"]
    assert [late(result.line(name, 0)) for name in names] == pytest.approx([1.04, 1.32, 1.36], abs=REWARD)
    assert [late(result.line(name, 1)) for name in names] == pytest.approx([37, 59, 80], abs=POINTS)
    assert late(result.line("explore 0.01", 1)) > result.line("explore 0.01", 1).mean(801, 900)


def test_2_3_the_optimist_has_a_spike_and_ends_ahead():
    result = book.figure("2.3")
    optimist = result.line("optimist")
    assert (late(optimist), late(result.line("explorer"))) == pytest.approx((85, 75), abs=POINTS)
    assert (optimist.at(10), optimist.at(11)) == pytest.approx((10, 43), abs=POINTS)


def test_2_4_ucb_has_a_spike_and_ends_ahead():
    result = book.figure("2.4")
    assert (late(result.line("UCB")), late(result.line("epsilon-greedy"))) == pytest.approx((1.49, 1.36), abs=REWARD)
    assert result.line("UCB").at(11) == pytest.approx(1.07, abs=0.12)


def test_2_5_a_baseline_matters_when_rewards_are_far_from_0():
    names = [f"baseline {way}, learning_rate {rate}" for way in ("on", "off") for rate in (0.1, 0.4)]
    result, centred = book.figure("2.5"), book.figure("2.5", offset=0, runs=500)
    assert [late(result.line(name)) for name in names] == pytest.approx([85, 73, 48, 28], abs=POINTS)
    for with_one, without in zip(names[:2], names[2:], strict=True):
        gaps = [late(each.line(with_one)) - late(each.line(without)) for each in (result, centred)]
        assert gaps[1] < gaps[0] / 2


def test_2_6_each_method_peaks_inside_its_range_and_ucb_is_highest():
    lines = book.figure("2.6").panels[0].series
    heights = [line.at(x) for line, x in zip(lines, (1 / 16, 1 / 4, 1, 1), strict=True)]
    assert heights == pytest.approx([1.33, 1.40, 1.48, 1.45], abs=REWARD)
    assert all(line.ys[0] < max(line.ys) > line.ys[-1] for line in lines)
    assert max(lines, key=lambda line: max(line.ys)).name.startswith("UCB")


def test_on_the_cliff_sarsa_earns_more_and_q_learning_has_the_best_route():
    result = book.figure("example 6.6")
    earned = [result.line(name).mean(101, 500) for name in ("q-learning", "sarsa")]
    assert earned == pytest.approx([-49.7, -27.4], abs=1)
    assert [result.panel(f"One run of {name}").steps for name in ("q-learning", "sarsa")] == [13, 17]


def trained(world, method, runs):
    agent = Agent(world, method=method, explore=0.1, learning_rate=0.5, step_limit=10_000, seed=1)
    return compare(agent, runs=runs, episodes=500)[0].runs


def share(runs, steps):
    return 100 * mean(bool(run.finished and run.steps == steps) for run in runs)


def test_the_routes_that_are_learnt_on_the_cliff_and_in_the_wind():
    # A share of 500 runs is good to about 8 points, and one of 200 to about 14.
    careful = trained(worlds.Cliff(), "sarsa", 500)
    assert (share(careful, 17), 100 * mean(not run.finished for run in careful)) == pytest.approx((78, 16), abs=8)
    assert share(trained(worlds.Cliff(), "q-learning", 100), 13) == 100
    assert share(trained(worlds.Windy(), "q-learning", 100), 15) == 100
    assert share(trained(worlds.Windy(), "sarsa", 200), 15) == pytest.approx(38, abs=14)


def test_in_the_wind_170_episodes_take_about_8234_steps():
    curve = book.figure("example 6.5", steps=9000).line("sarsa")
    assert next(x for x, y in zip(curve.xs, curve.ys, strict=True) if y >= 170) == pytest.approx(8234, abs=300)
    assert 700 < next(x for x, y in zip(curve.xs, curve.ys, strict=True) if y >= 0.5) < 1400


METHODS = ["sarsa", "q-learning", "expected-sarsa"]


def test_6_3_in_the_short_run():
    chart = book.figure("6.3", runs=500, long_runs=1, long_episodes=10)
    lines = [chart.line(name, 1) for name in METHODS]
    assert [line.at(0.5) for line in lines] == pytest.approx([-71.1, -80.8, -56.2], abs=1.5)
    assert all(expected > max(others) for *others, expected in zip(*(line.ys for line in lines), strict=True))


def test_6_3_in_the_long_run():
    chart = book.figure("6.3", runs=1, long_runs=1)
    lines = [chart.line(name, 0) for name in METHODS]
    assert [line.at(0.1) for line in lines] == pytest.approx([-22.0, -50.8, -20.9], abs=0.5)
    assert lines[0].at(0.9) == pytest.approx(-84, abs=8)
    assert all(expected > max(others) for *others, expected in zip(*(line.ys for line in lines), strict=True))


def test_6_5_q_learning_is_fooled_and_double_q_learning_is_not():
    result = book.figure("6.5")
    single, double = result.line("q-learning"), result.line("double-q")
    assert (max(single.ys), single.at(300), double.at(300)) == pytest.approx((94, 11.8, 6.7), abs=1.5)
    assert 15 <= single.xs[single.ys.index(max(single.ys))] <= 25
    assert max(book.figure("6.5", bets=2, episodes=50).line("q-learning").ys) == pytest.approx(63, abs=1.5)


def test_8_2_planning_finds_the_route_in_far_fewer_episodes():
    for line, (low, high) in zip(book.figure("8.2").panels[0].series, [(22, 29), (4, 7), (3, 4)], strict=True):
        assert low <= next(x for x, y in zip(line.xs, line.ys, strict=True) if y <= 25) <= high
        assert 16.5 <= line.mean(41, 50) <= 18.5


def test_a_comparison_on_the_cliff_shows_the_gap_by_itself():
    agent = Agent(worlds.Cliff(), seed=1)
    for more in ({}, {"measure": "reward", "episodes": 500, "explore": 0.1, "learning_rate": 0.5}):
        chart = compare(agent, method=["sarsa", "q-learning"], **more).chart()
        sarsa, q_learning = (line.mean(first=150) for line in chart.series)
        assert chart.axes[1].share(sarsa) - chart.axes[1].share(q_learning) > 0.15
        assert "off the chart" in chart.caption
    assert compare(agent, method=["sarsa", "q-learning"], runs=2).chart(y_limits=(-900, 0)).axes[1].low == -900
