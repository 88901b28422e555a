"""The Worlds screen, with no browser."""

import re

import pytest

from mazepup.lab.app import App
from mazepup.lab.screen import Event
from mazepup.lab.screens.worlds.session import world_names
from mazepup.lab.shell.parts import split
from mazepup.learning.methods import METHODS


def words(app):
    split(app.view())  # It refuses two parts with one name.
    return " ".join(re.sub("<[^>]*>", " ", app.view()).split())


def opened(name, **settings):
    app = App(f"worlds/{name}")
    app.handle("settings.seed", Event("1"))
    for setting, value in settings.items():
        app.handle("settings.of_agent", Event(str(value), setting))
    return app


def press(app, handler, value="", **more):
    app.handle(handler, Event(value, **more))
    app.settle()
    return words(app)


def test_the_gallery_links_to_each_world_and_a_wrong_address_says_so():
    assert {"boxpushing", "bandit", "cliff", "windy", "jumps"} <= set(
        re.findall('#worlds/([^"]+)', App("worlds").view())
    )
    assert "Did you mean 'cliff'?" in App("worlds/clif").notices[0].text


@pytest.mark.parametrize("name", world_names())
def test_each_world_is_watched_trained_and_shown_in_every_panel(name):
    app = opened(name)
    press(app, "run.watch")
    assert len(app.screen.session.agent.history) == 1
    app.handle("run.player.set_speed", Event("4"))
    shown = press(app, "run.train")
    near = {"frozen-lake": "0.542", "frozen-lake-8x8": "0.415", "blackjack": "-0.0466", "gambler": "0.364"}
    best = (near | {"car-rental": "563.687"}).get(name)  # There it stops within 2% of the best.
    assert (f"the best is worth {best}. That is near enough" if best else "as good as the best") in shown
    assert "Why?" not in shown
    assert "never arrives" not in shown + press(app, "settings.of_agent", "5", name="planning_steps")
    for panel, expected in {
        "play": "Start again",
        "step": "new value",
        "solve": "Gamma is",
        "settings": "Method",
    }.items():
        assert expected in press(app, "show", panel)
    assert app.notices == []


@pytest.mark.parametrize("method", [method for method in METHODS if method != "own"])
def test_a_step_is_explained_in_the_method_in_use(method):
    expected = {"sarsa": "next action's value", "expected-sarsa": "average next", "double-q": "other table's"}
    expected |= {"monte-carlo": "until the episode is over", "dyna-q": "remembered steps"}
    expected |= {"exploring-starts": "first use", "prioritised-sweeping": "queue", "n-step-sarsa": "steps ahead"}
    expected |= {"reinforce": "until the episode is over", "actor-critic": "The critic", "ppo": "The critic"}
    expected["sarsa-lambda"], expected["gradient-bandit"] = expected["sarsa"], "baseline"
    assert expected.get(method, "best next value") in press(opened("boxpushing", method=method), "show", "step")


def test_boxpushing_is_played_by_key_and_by_touch_and_teaches_the_agent_nothing():
    app = opened("boxpushing")
    press(app, "show", "play")
    assert "1 step, total reward -14." in press(app, "play.move", "ArrowRight")
    assert "ends in a fall after 2 steps, for a reward of -229" in press(app, "touch", cell=(5, 9), phase="down")
    assert "-229" in press(app, "play.move", "w")
    assert "0 steps" in press(app, "play.move", "r")
    assert app.screen.session.agent.steps == 0


def test_the_policy_is_drawn_for_the_square_of_the_box_that_is_pressed():
    app = opened("boxpushing")
    app.handle("run.player.set_speed", Event("4"))
    assert re.search(r"deliveries, [\d,]+ falls and [\d,]+ time-outs", press(app, "run.train"))
    press(app, "touch", cell=(3, 13), phase="down")
    assert "The box is at row 3, column 13" in app.view()
    assert '<text x="1350" y="284">-2.00</text>' in app.view()  # Above the box, the last push: -1, less 1 to the box.
    press(app, "touch", cell=(0, 4), phase="down")  # The box is never in the top row.
    assert app.screen.box == (3, 13)


@pytest.mark.parametrize("method", ["value-iteration", "policy-iteration"])
def test_sweeps_state_their_gamma_and_end_at_the_books_value(method):
    app = opened("four-by-three")
    press(app, "show", "solve")
    press(app, "solve.choose", method)
    assert "Sweep 1, at gamma 1." in press(app, "solve.next")
    assert "At gamma 1, the start's value is 0.705." in press(app, "solve.play")
    assert "Gamma is 0.9." in press(app, "settings.of_agent", "0.9", name="gamma")


def test_a_schedule_is_plotted_and_used():
    app = opened("cliff", start_value=5)
    press(app, "show", "settings")
    press(app, "settings.schedule", name="explore", checked=True)
    press(app, "settings.schedule", "10", name="explore episodes")
    assert "After 1 episode, exploring is 0.905." in press(app, "run.watch")  # A tenth of the way from 1 to 0.05.
    assert "The line goes from 1 to 0.05." in app.view()
    press(app, "settings.schedule", "7", name="explore end")
    assert "from 0 to 1" in app.notices[0].text


def test_a_poor_setting_is_diagnosed_and_mended():
    app = opened("windy", learning_rate=0)
    press(app, "run.watch")
    assert "Set learning rate to 0.5" in press(app, "show", "why")
    assert "reaches the goal in 15 steps" in press(app, "why.fix")


def test_the_bandit_shows_estimates_and_hides_its_means_until_they_are_asked_for():
    app = opened("bandit")
    press(app, "run.train")
    assert "highest true mean" not in app.view() + App("worlds").view()
    press(app, "show_means", checked=True)
    assert re.search(r"highest estimate is [\d.]+, for arm-8\. The highest true mean is 1\.53, for arm-8", app.view())
    press(app, "show_means", checked=False)
    assert "makes each value an average" in press(app, "show", "settings")
    assert re.search(r'<input value=""[^>]*name="learning_rate"', app.view())
    press(app, "show", "play")
    assert "1 pull" in press(app, "play.move", "arm-2")
    assert "highest true mean" not in app.view()


@pytest.mark.parametrize(
    ("name", "value", "setting", "told", "drawn"),
    [
        ("choice", "ucb", "confidence", "and its bonus of", ">bonus<"),
        ("choice", "softmax", "temperature", "gave it a chance of", ">% next<"),
        ("method", "gradient-bandit", "baseline", "old preference", ">preference<"),
    ],
)
def test_the_bandit_shows_what_each_way_of_choosing_goes_by(name, value, setting, told, drawn):
    app = opened("bandit")
    assert setting.capitalize() not in press(app, "show", "settings")
    assert setting.capitalize() in press(app, "settings.of_agent", value, name=name)
    press(app, "run.train")
    assert drawn in app.view()
    assert told in press(app, "show", "step")
    assert app.notices == []


def test_each_worlds_work_survives_a_reload_and_a_new_map_can_be_undone():
    app = opened("cliff", method="sarsa")
    press(app, "run.watch")
    app.go("worlds/boxpushing")
    press(app, "settings.own_map", fields={"map": "....\nAB.G\n...."})
    press(app, "run.train")
    press(app, "settings.of_world", "corner", name="level")
    assert not app.screen.session.agent.history
    assert "delivers the box in 2 steps" in press(app, "undo")

    again = App("worlds/boxpushing", app.work.everything())
    assert "delivers the box in 2 steps" in words(again)
    assert again.screen.session.agents["cliff"].table == app.screen.session.agents["cliff"].table
    linked = App(app.link().partition("#")[2]).screen.session.agent
    assert (linked.world.size, linked.steps) == ((3, 4), 0)


def test_coaching_a_bandit_speaks_of_arms_and_never_of_a_way():
    app = opened("bandit")
    said = [press(app, "show", "coach")]
    for mode in ("tries", "asks", "show"):
        said.append(press(app, "coach.coaching.set_mode", mode))
        said += [press(app, "coach.coaching.press", "arm-1") for _ in range(2)]
    said += [press(app, f"coach.coaching.{handler}") for handler in ("step", "step", "watch", "train", "train")]
    assert app.notices == []
    assert re.findall(r"\bway\b|route|the start|[Ss]teer it", " ".join(said)) == []
    assert "has the highest estimate" in said[-1]


@pytest.mark.parametrize("name", ["blackjack", "racing-car", "random-walk", "baird"])
def test_a_world_with_no_routes_is_drawn_and_told_without_them(name):
    app = opened(name)
    said = [press(app, "run.watch"), press(app, "run.test"), press(app, "settings.of_agent", "0.2", name="explore")]
    said += [press(app, "show", panel) for panel in ("step", "coach")]
    said += [press(app, "coach.coaching.watch"), press(app, "show", "solve")]
    said += [press(app, "solve.next"), press(app, "show", "play")]
    while not app.screen.play.episode.stopped_by and len(said) < 60:
        said.append(press(app, "play.move", app.screen.play.episode.actions[-1]))
    assert re.findall(r".{30}\b(?:route|goal|pup)\b.{0,20}", " ".join(said)) == []
    assert "worlds-findings" in app.view()
    assert app.notices == []


def test_an_exit_is_taken_with_its_own_button_or_any_arrow_key():
    app = opened("bridge")
    app.handle("settings.of_world", Event("0", "slip"))
    press(app, "show", "play")
    for key in ("exit", "ArrowUp"):
        assert " exit " in press(app, "play.move", "ArrowLeft")
        assert "in 2 steps, for a reward of 1" in press(app, "play.move", key)
        press(app, "play.again")
