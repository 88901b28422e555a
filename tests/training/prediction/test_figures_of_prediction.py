"""The book's figures of prediction, against the reference's values, and what each says to notice."""

from functools import cache

import numpy as np
import pytest

from mazepup import book, predict, worlds

approx = pytest.approx
figure = cache(book.figure)


def stick_on_20(hand):
    return "stick" if hand[0] >= 20 else "hit"


def test_5_1_blackjack():
    early, late = figure("5.1").panels
    learnt = predict(worlds.Blackjack(), stick_on_20, "monte-carlo", 500_000, seed=1)
    exact = learnt.exact_values
    assert dict(learnt.values) == dict(late)
    assert (len(exact), exact[20, 10, False], exact[16, 10, False]) == approx((200, 0.434958, -0.680691), abs=1e-6)
    assert learnt.exact_value == approx(-0.353554, abs=1e-6)
    assert predict(worlds.Blackjack(naturals=True), stick_on_20, episodes=0).exact_value == approx(-0.350111, abs=1e-6)
    assert learnt.error == approx(0.026, abs=0.01)

    assert {hand[0] for hand in late if late[hand] > 0} == {20, 21}
    without, usable = (np.std([early[hand] - exact[hand] for hand in exact if hand[2] == ace]) for ace in (False, True))
    assert usable > 2 * without


def test_5_3_importance_sampling():
    ordinary, weighted = (figure("5.3").line(name) for name in ("ordinary", "weighted"))
    assert 0.5 < weighted.at(100) / 0.090 < 2
    assert 0.5 < weighted.at(1000) / 0.0093 < 2
    assert all(0.5 < ordinary.at(count) * count / 10.156213 < 2 for count in (100, 1000, 10_000))
    assert weighted.at(1) < weighted.at(5) < ordinary.at(5) / 3

    # One game's squared error has rare, huge values, so it takes very many to see the reference's figure.
    job = worlds.Blackjack(start=(13, 2, True)), stick_on_20, "monte-carlo", 100
    (many,) = predict(*job, behaviour="random", sampling="ordinary", runs=5000, seed=1)
    assert many.exact_value == approx(-0.277204, abs=1e-6)
    assert many.curve("squared-error").at(100) == approx(10.156213 / 100, rel=0.2)


def test_example_6_2_the_random_walk():
    result = figure("example 6.2")
    assert result.line("exact", panel=0).ys == approx([1 / 6, 2 / 6, 3 / 6, 4 / 6, 5 / 6], abs=1e-6)
    assert sum(value != 0.5 for value in result.line("after 1", panel=0).ys) == 1
    lines = {line.name: line for line in result.panels[1].series}
    assert [line.at(0) for line in lines.values()] == approx([0.235702] * 7, abs=1e-6)
    assert [lines[name].at(100) for name in ("td 0.05", "td 0.1", "monte-carlo 0.01")] == approx(
        [0.035, 0.056, 0.097], abs=0.01
    )
    td, monte_carlo = list(lines.values())[:3], list(lines.values())[3:]
    assert max(line.mean() for line in td) < min(line.mean() for line in monte_carlo)
    assert td[0].at(10) > td[1].at(10) > td[2].at(10)
    assert td[0].at(100) < td[1].at(100) < td[2].at(100)


def test_6_2_batch():
    lines = [figure("6.2").line(name) for name in ("td", "monte-carlo")]
    assert [line.at(25) for line in lines] == approx([0.074, 0.111], abs=0.025)
    assert [line.at(100) for line in lines] == approx([0.038, 0.056], abs=0.012)


def best_of(chart):
    """Each line's lowest error, and the learning rate that gives it."""
    return {line.name.split()[1]: min(zip(line.ys, line.xs, strict=True)) for line in chart.series}


def test_7_2_n_steps():
    result = figure("7.2")
    errors = [result.line(f"lookahead {n}").at(rate) for n, rate in ((1, 0.8), (4, 0.4), (8, 0.2))]
    assert errors == approx([0.345, 0.264, 0.279], abs=0.02)
    assert [line.at(0) for line in result.panels[0].series] == approx([0.547723] * 10, abs=1e-6)
    best = best_of(result.panels[0])
    assert min(best, key=best.get) == "4"
    rates = [rate for _, rate in best.values()]
    assert rates == sorted(rates, reverse=True)


def test_12_6_td_lambda():
    result = figure("12.6")
    errors = [result.line(f"trace {trace}").at(rate) for trace, rate in ((0.4, 0.7), (0.8, 0.3), (0.9, 0.2))]
    assert errors == approx([0.273, 0.262, 0.290], abs=0.02)
    assert result.line("trace 0").ys == figure("7.2").line("lookahead 1").ys
    assert result.line("trace 1").at(0.3) > 1
    best = best_of(result.panels[0])
    assert min(best, key=best.get) == "0.8"


@pytest.fixture(scope="module")
def long_walk():
    """Solved here from the reference's definition: the values, visit shares and both methods' limits."""
    moves, rewards = np.zeros((1000, 1000)), np.zeros(1000)
    for state in range(1000):
        for to in (state + jump for jump in range(-100, 101) if jump):
            if 0 <= to < 1000:
                moves[state, to] += 1 / 200
            else:
                rewards[state] += np.sign(to) / 200
    values = np.linalg.solve(np.eye(1000) - moves, rewards)
    visits = np.linalg.solve(np.eye(1000) - moves.T, np.eye(1000)[499])
    groups = np.repeat(np.eye(10), 100, axis=0)
    weighted = groups.T * visits
    monte_carlo = np.linalg.solve(weighted @ groups, weighted @ values)
    td = np.linalg.solve(weighted @ (groups - moves @ groups), weighted @ rewards)
    shares = visits / visits.sum()
    assert [values[0], shares[499]] == approx([-0.921960, 0.013692], abs=1e-6)
    assert [*monte_carlo[::9], *td[::9]] == approx([-0.830053, 0.830053, -0.693224, 0.730535], abs=1e-6)
    return values, shares, monte_carlo, td


def test_9_1_gradient_monte_carlo(long_walk):
    values, shares, limits, _ = long_walk
    result = figure("9.1")
    learnt = result.line("learnt", panel=0)
    assert result.line("exact", panel=0).ys == approx(values, abs=1e-6)
    assert [learnt.at(1), learnt.at(1000)] == approx([-0.824, 0.823], abs=0.02)
    assert learnt.ys[::100] == approx(limits, abs=0.02)
    assert result.line("visits", panel=1).ys == approx(100 * shares, abs=0.015)
    assert values[:100].mean() < learnt.at(1) < learnt.at(1000) < values[-100:].mean()


def test_9_2_bootstrapping(long_walk):
    result = figure("9.2")
    learnt = result.line("learnt", panel=0)
    assert [learnt.at(1), learnt.at(1000)] == approx([-0.693224, 0.730535], abs=0.02)
    assert learnt.ys[::100] == approx(long_walk[3], abs=0.03)
    errors = [result.line(f"lookahead {n}", panel=1).at(rate) for n, rate in ((1, 0.8), (4, 0.4))]
    assert errors == approx([0.353, 0.289], abs=0.02)
    best = best_of(result.panels[1])
    assert min(best, key=best.get) == "4"


def test_11_2_baird():
    td, swept = ([line.at(1000) for line in chart.series] for chart in figure("11.2").panels)
    assert swept == approx([114.433716] * 6 + [6.850030, 335.001209], abs=1e-6)
    assert td[7] == approx(330, abs=30)
    slower = figure("11.2", learning_rate=0.002, steps=5000, runs=1).line("w8", panel=1)
    assert slower.at(1000) < 50 < 300 < slower.at(5000)
