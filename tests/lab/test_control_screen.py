"""The screen with the pole and the car, with no browser. What it does is held to what the library does."""

import json
import re
from statistics import fmean

import pytest

from mazepup import Agent
from mazepup.lab.app import App
from mazepup.lab.screen import Event
from mazepup.lab.screens.control import session as kept
from mazepup.lab.screens.control.panels import METHODS
from mazepup.lab.screens.control.trial import SWITCHES, Run, Trial
from mazepup.lab.shell.parts import split
from mazepup.learning.deep.inside import activations
from mazepup.worlds import CartPole, MountainCar

SLOW, AUTOMATIC, FASTEST = Event("2"), Event("3"), Event("4")


def words(app):
    split(app.view())  # It refuses two parts with one name.
    return " ".join(re.sub("<[^>]*>", " ", app.view()).split())


def opened(name="cartpole", method="dqn", speed=FASTEST, seed=1):
    app = App(f"control/{name}")
    app.handle("use", Event(method))
    app.handle("settings.seed", Event(str(seed)))
    app.handle("run.player.set_speed", speed)
    return app


def press(app, handler, value="", **more):
    app.handle(handler, Event(value, **more))
    app.settle()
    return words(app)


def tick(app, times, seconds=0.025):
    for _ in range(times):
        app.tick(seconds)
        app.view()


def agent_of(app):
    return app.screen.session.agent


def learnt(agent):
    """Its weights, its memory and its luck."""
    return json.dumps([agent.learner.to_data(), agent.rng.getstate(), list(agent.history.rewards)])


def reloaded(app):
    app.work.keep()
    return App(app.route, dict(app.work.records))


def test_each_world_has_one_card_and_a_wrong_address_says_so():
    links = re.findall('href="#([^"]+)', App("worlds").view())
    assert [link for link in links if re.search("cartpole|mountain", link)] == [
        "control/cartpole",
        "control/mountain-car",
    ]
    app = App("control/cartpol")
    assert "Did you mean 'cartpole'?" in app.notices[0].text
    assert "Can it learn to balance the pole?" in words(app)


@pytest.mark.parametrize(
    ("name", "world", "method"), [("cartpole", CartPole, "dqn"), ("mountain-car", MountainCar, "sarsa-lambda")]
)
def test_pacing_pausing_and_a_change_of_speed_leave_the_numbers_as_the_library_gives_them(name, world, method):
    app = opened(name, method, AUTOMATIC)
    for speed in (AUTOMATIC, SLOW, AUTOMATIC):
        app.handle("run.player.set_speed", speed)
        app.handle("run.train")
        tick(app, 25, 0.2)
        assert "Paused" in press(app, "run.train")
    shown = press(app, "run.train")
    library = Agent(world(), method=method, seed=1)
    assert library.train().learnt
    assert learnt(agent_of(app)) == learnt(library)
    assert list(agent_of(app).tested) == list(library.tested)
    assert f"Learnt in {len(library.history)} episodes" in shown
    assert f"its mean reward is {library.test().reward:.0f}." in shown


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("name", kept.FIRST_METHODS)
def test_each_method_is_shown_in_every_panel_and_its_program_gives_the_same_agent(name, method):
    app = opened(name, method)
    assert "Episode 1" in press(app, "run.watch")
    app.handle("run.player.set_speed", AUTOMATIC)
    app.handle("run.train")
    tick(app, 12, 0.5)
    app.handle("run.train")
    for tab in ("step", "switches", "settings", "why"):
        press(app, "show", tab)
    app.handle("run.player.set_speed", FASTEST)
    assert "In this test, it" in press(app, "run.test")
    assert app.notices == []
    made = {"print": lambda *_: None}
    exec(agent_of(app).as_python(), made)
    assert learnt(made["agent"]) == learnt(agent_of(app))


def test_the_pole_keeps_moving_through_train_and_falls_at_first_but_not_at_the_end():
    app = opened(speed=AUTOMATIC)
    run, seconds, trips, places = app.screen.run, 0, {}, []
    app.handle("run.train")
    while run.mode == "train":
        app.tick(0.05)
        seconds += 0.05
        trips[run.trip] = None
        places.append((run.trip, run.steps_shown))
    assert 15 < seconds < 40
    assert [trip.stopped_by for trip in list(trips)[:5]] == ["hazard"] * 5
    assert max(places.count(place) for place in set(places)) <= 10  # It rests for half a second at most, once fallen.
    app.settle()  # It goes on to show a test.
    assert len(run.trip.actions) > 200
    assert "It has learnt to balance the pole." in words(app)


def test_with_less_movement_the_world_stays_still_during_train():
    app = opened(speed=AUTOMATIC)
    app.device_reduces_motion = True
    app.handle("run.train")
    stills, insides = set(), set()
    for _ in range(80):
        app.tick(0.025)
        parts = split(app.view())
        stills.add(parts["control-mover"]), insides.add(parts["control-held"])
    assert len(stills) == 1
    assert 1 < len(insides) <= 7  # Three a second.
    assert "on show is steered" not in words(app)


def test_the_numbers_under_the_world_are_the_networks_for_the_state_on_show():
    app = opened()
    press(app, "run.train")
    app.handle("run.player.set_speed", AUTOMATIC)
    app.handle("run.test")
    tick(app, 30)
    run, agent = app.screen.run, agent_of(app)
    left, right = activations(agent.learner, run.trip.states[int(run.steps_shown)])["network"][-1]
    assert f"left {left:.1f} right {right:.1f}" in words(app)
    assert f"Replay memory: {min(agent.steps, agent.memory_size):,} of" in words(app)
    assert re.search('d="([^"]*)" class="studied"', app.view())[1].count("M") == agent.batch


def test_nudges_can_topple_the_pole_and_teach_it_nothing():
    app = opened(method="ppo")
    press(app, "run.train")
    before = learnt(agent_of(app))
    app.handle("run.nudge", Event("left"))  # There is no test to nudge.
    app.handle("run.test")
    for _ in range(12):
        app.handle("run.nudge", Event("ArrowRight"))
    app.settle()
    assert app.screen.run.trip.state[2] > 0.2
    assert "You nudged the pole 12 times." in words(app)
    assert learnt(agent_of(app)) == before


def test_a_replay_memory_is_not_stored_yet_is_there_after_a_reload_and_after_undo():
    app = opened()
    press(app, "run.train")
    press(app, "show", "step")  # Part way through an episode.
    before = learnt(agent_of(app))
    assert len(before) > 1_000_000
    app = reloaded(app)
    assert learnt(agent_of(app)) == before
    for handler, value in [("run.forget", ""), ("use", "ppo"), ("switches.flip", "")]:
        press(app, handler, value)
        assert agent_of(app).steps == 0
        assert sum(map(len, app.work.everything().values())) < 200_000
        press(app := reloaded(app), "undo")
        assert learnt(agent_of(app)) == before


def test_after_a_long_run_the_weights_are_kept_and_the_memory_starts_empty(monkeypatch):
    monkeypatch.setattr(kept, "MOST_RUN_AGAIN", (3000, 1000))
    app = opened()
    press(app, "run.train")
    again = reloaded(app)
    assert agent_of(again).learner.weight_lists() == agent_of(app).learner.weight_lists()
    assert "Replay memory: 0 of" in words(again)
    assert "Trained for 50 episodes" in press(again, "run.train")


def test_it_can_go_back_to_its_best_test_after_a_reload_too_and_that_can_be_undone():
    app = opened()
    press(app, "run.train")
    press(app, "settings.of_agent", "1", name="learning_rate")  # That spoils it.
    press(app, "run.train")
    spoilt, best = learnt(agent_of(app)), max(reversed(agent_of(app).tested), key=lambda score: score.reward)
    assert agent_of(app).tested[-1].reward < best.reward
    app = reloaded(app)
    assert f"Best test: {best.reward:.0f}, at step {best.steps:,}." in words(app)
    assert "It is back at its best test." in press(app, "curve.go_back")
    library = Agent(CartPole(), method="dqn", seed=1)
    library.train(best.episodes)
    assert learnt(agent_of(app)) == learnt(library)
    press(app, "undo")
    assert learnt(agent_of(app)) == spoilt
    assert "Best test" not in press(app, "run.forget")


def test_weights_that_blow_up_are_told_of_in_the_status_line():
    app = opened()
    for name, value in [("optimiser", "plain"), ("learning_rate", "1")]:
        press(app, "settings.of_agent", value, name=name)
    assert "It had to stop. The network's weights have blown up" in press(app, "run.train")


def test_a_network_too_large_to_draw_is_refused_and_a_new_shape_starts_again():
    app = opened(method="ppo")
    press(app, "run.train")
    before = learnt(agent_of(app))
    assert "32" in press(app, "settings.of_agent", "500", name="hidden")
    assert learnt(agent_of(app)) == before
    assert "has to start again" in press(app, "settings.of_agent", "2", name="layers")
    press(app, "undo")
    assert learnt(agent_of(app)) == before


def test_a_link_carries_the_method_the_switches_and_the_seed():
    app = opened(method="reinforce", seed=7)
    press(app, "switches.pick", "baseline")
    press(app, "switches.flip", checked=False)
    friend = agent_of(App(app.link().partition("#")[2]))
    assert (friend.method, friend.baseline, friend.seed) == ("reinforce", False, 7)


@pytest.mark.parametrize("name", SWITCHES)
def test_each_switch_does_what_is_said_of_it_and_the_words_come_from_the_runs(name):
    app = opened()
    app.screen.session.seeds = iter([1000])
    press(app, "show", "switches")
    press(app, "switches.pick", name)
    shown = press(app, "switches.compare")
    trial = app.screen.switches.trials[name]
    on, off = (fmean(fmean(run.rewards) for run in trial.runs[is_on]) for is_on in (True, False))
    assert f"the mean reward was {on:.0f} with it, and {off:.0f} without" in shown
    assert "The agents scored clearly higher with it." in shown
    if name == "target_network":
        with_it, without = map(int, re.search(r"peaked at (\d+) with it, and at (\d+) without", shown).groups())
        assert without > 2 * with_it
    library = Agent(CartPole(), method=SWITCHES[name].method, seed=1003, **{name: False}, **SWITCHES[name].settings)
    while library.steps < 2000:
        library.train(1)
    assert trial.runs[False][3].rewards[0] == library.test(3).reward
    assert agent_of(app).steps == 0


def test_the_usual_small_network_does_about_as_well_without_a_target_network():
    trial = Trial("target_network", 1000)
    trial.switch = trial.switch._replace(settings={})
    list(trial.running())
    on, off = (fmean(fmean(run.rewards) for run in trial.runs[is_on]) for is_on in (True, False))
    assert 0.8 < off / on < 1.25


def test_a_gap_that_luck_could_explain_is_not_called_clear():
    trial = Trial("replay", 0)
    # The gaps are 30, -10 and 10: a mean of 10, with a standard error of 11.5.
    trial.runs = {True: [Run([x], []) for x in (130, 90, 110)], False: [Run([100], [])] * 3}
    assert trial.verdict() == "Luck could explain the gap in the scores."
    trial.runs[False] = [Run([200], [])] * 3
    assert trial.verdict() == "The agents scored clearly higher without it."
