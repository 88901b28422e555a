"""The textbook's worlds that are not grids: their rules, their pictures and their words."""

import re
from math import exp, factorial, fsum
from xml.etree import ElementTree

import pytest

from mazepup import Agent, HeatMap, MazepupError, PolicyMap, Surface, evaluate, solve
from mazepup.basics.world import check_outcomes
from mazepup.basics.world_info import info_of, scene_of
from mazepup.learning.model import model_of
from mazepup.worlds import Baird, Blackjack, CarRental, Gambler, MaximisationBias, RacingCar, RandomWalk, ShortCorridor
from mazepup.worlds.catalogue import CATALOGUE, make_world

NAMES = [name for name in CATALOGUE if info_of(make_world(name)).findings_picture and not scene_of(make_world(name))]


def near(expected):
    return pytest.approx(expected, abs=1e-6)


def sticks_on_20(hand):
    return "stick" if hand[0] >= 20 else "hit"


def test_sticking_on_20_has_its_exact_values():
    plain = evaluate(Blackjack(), sticks_on_20)
    assert len(plain.values) == 200
    assert [plain.values[20, 10, False], plain.values[16, 10, False]] == near([0.434958, -0.680691])
    assert [plain.value, evaluate(Blackjack(naturals=True), sticks_on_20).value] == near([-0.353554, -0.350111])
    assert evaluate(Blackjack(start=(13, 2, True)), sticks_on_20).value == near(-0.277204)


@pytest.mark.parametrize(("naturals", "value"), [(False, -0.046556), (True, -0.043113)])
def test_blackjack_has_the_books_best_policy(naturals, value):
    best = solve(Blackjack(naturals=naturals))
    assert best.value == near(value)
    for (total, card, ace), action in best.policy.items():
        soft, hard = 18 if 2 <= card <= 8 else 19, {2: 13, 3: 13, 4: 12, 5: 12, 6: 12}.get(card, 17)
        assert action == ("stick" if total >= (soft if ace else hard) else "hit")


def test_blackjack_may_start_anywhere_but_only_with_a_real_hand():
    assert set(Blackjack(start="any").start.values()) == {1 / 200}
    for start in [(11, 2, False), (13, 11, True), "anywhere", 13]:
        with pytest.raises(MazepupError, match=r"like \(13, 2, True\)"):
            Blackjack(start=start)


def test_the_walks_have_their_exact_values():
    assert evaluate(RandomWalk(5)).values == near({state: state / 6 for state in range(1, 6)})
    assert evaluate(RandomWalk(19)).values == near({state: state / 10 - 1 for state in range(1, 20)})
    long = evaluate(RandomWalk(1000)).values
    assert [long[1], long[1000], len(long)] == near([-0.921960, 0.921960, 1000])
    assert [RandomWalk(length).start for length in (5, 19, 1000)] == [3, 10, 500]


def test_a_bet_in_b_loses_a_tenth_with_a_variance_of_1():
    outcomes = MaximisationBias().outcomes("B", "bet-10")
    assert fsum(chance * reward for chance, _, reward, _ in outcomes) == near(-0.1)
    assert fsum(chance * (reward + 0.1) ** 2 for chance, _, reward, _ in outcomes) == near(1)
    assert solve(MaximisationBias()).policy["A"] == "right"


def test_bairds_first_weights_give_the_books_first_values():
    weights = [1, 1, 1, 1, 1, 1, 10, 1]
    values = [sum(map(float.__mul__, Baird().inputs(state), weights)) for state in range(1, 8)]
    assert values == [3] * 6 + [12]
    assert set(solve(Baird()).values.values()) == {0}
    assert len({tuple(ShortCorridor().inputs(state)) for state in range(3)}) == 1


def test_a_small_car_rental_matches_a_count_of_every_day():
    def chance(count, mean):
        return exp(-mean) * mean**count / factorial(count)

    def site(cars, requests, returns):
        evening, earned = [0, 0, 0], 0
        for asked in range(40):
            for back in range(40):
                share, rented = chance(asked, requests) * chance(back, returns), min(asked, cars)
                evening[min(2, cars - rented + back)] += share
                earned += share * 10 * rented
        return evening, earned

    (first, one), (second, other) = site(1, 3, 3), site(2, 4, 2)  # The car that is sent finds no room, and is lost.
    outcomes = check_outcomes(CarRental(cars=2).outcomes((2, 2), "send-1"), (2, 2), "send-1")
    assert {state: chance for chance, state, _, _ in outcomes} == near(
        {(here, there): first[here] * second[there] for here in range(3) for there in range(3)}
    )
    assert [reward for _, _, reward, _ in outcomes] == near([one + other - 2] * 9)


def test_outcomes_that_are_copied_at_once_give_the_same_tables():
    class Listed(CarRental):
        def outcomes(self, state, action):
            return list(super().outcomes(state, action))

    assert model_of(CarRental(cars=3)).same_as(model_of(Listed(cars=3)))


def test_a_fair_coin_makes_every_stake_as_good():
    best = solve(Gambler(heads=0.5, goal=10))
    assert best.values == near({capital: capital / 10 for capital in range(1, 10)})
    assert len(best.greedy[5]) == 5


@pytest.mark.parametrize("name", NAMES)
def test_nothing_that_is_shown_speaks_of_a_route_or_goal_that_is_not_there(name):
    world = make_world(name, **{"car-rental": {"cars": 4}, "random-walk-1000": {"length": 100}}.get(name, {}))
    agent = Agent(world, seed=1)
    training, best = agent.train(20), solve(world)
    results = [world, best, next(best.sweeps()), evaluate(world), agent, agent.policy, training, agent.diagnose()]
    for result in results:
        ElementTree.fromstring(result.picture().svg())
    said = " ".join(f"{each} {each.picture().sentence()}" for each in [*results, agent.report(runs=1)])
    banned = {"gambler": "route|pup", "short-corridor": "pup"}.get(name, "route|goal|pup")
    assert re.findall(rf".{{0,40}}\b(?:{banned})\b(?!\().{{0,20}}", said) == []


@pytest.mark.parametrize("name", ["baird", "maximisation-bias", "short-corridor", "random-walk"])
def test_a_world_that_is_made_for_something_else_says_so(name):
    said = Agent(make_world(name), seed=1).train().sentence()
    assert ("no choice to make" if name == "random-walk" else "made to show a failure") in said


def test_a_diagram_stresses_the_actions_that_are_taken():
    diagram, _ = solve(RacingCar()).picture().pictures
    assert {label.text for label in diagram.canvas.labels if label.bold and ":" in label.text} == {
        "fast (50%): +2",
        "slow (50%): +1",
    }


def test_a_state_that_the_world_does_not_have_is_refused():
    for world, state in [(Gambler(), 101), (RandomWalk(), 7), (CarRental(), (21, 0)), (RacingCar(), "hot")]:
        with pytest.raises(MazepupError, match="is not a state of this world"):
            world.actions(state)


@pytest.mark.parametrize("kind", [HeatMap, PolicyMap, Surface])
def test_a_map_takes_odd_values_and_refuses_what_it_cannot_draw(kind):
    for cells in [{(0, 0): 1}, {(x, y): [0, float("inf"), 1e308, -1e308][x + y] for x in (0, 1, 2) for y in (0, 1)}]:
        assert "nan" not in kind(cells).svg() + kind(cells).text()
    for cells in [{}, [[1, 2]], {1: 2}, {("a", 0): 1}]:
        with pytest.raises(MazepupError, match=r"from each \(x, y\)"):
            kind(cells)


def test_an_actors_preferences_are_never_drawn_as_values():
    agent = Agent(Blackjack(), method="actor-critic", seed=1)
    agent.train(5)
    assert "Policy, usable ace" in repr(agent)
    assert "Value" not in repr(agent)
