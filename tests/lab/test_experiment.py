"""The Experiment screen with no browser: its numbers are the library's, and its words claim no more than they show."""

import csv
import io
import json

import pytest

from mazepup import Agent, Maze, compare
from mazepup.basics.markup import join
from mazepup.lab.app import App
from mazepup.lab.screen import Event
from mazepup.lab.screens.experiment.race_session import PAIRS
from mazepup.lab.screens.experiment.trial import TrialSession
from mazepup.lab.screens.experiment.words import chance_of
from mazepup.lab.screens.maze.session import MazeSession
from mazepup.lab.screens.python.screen import PythonScreen

SMALL = "X-1H\n10=1\n111Y"


@pytest.fixture(autouse=True)
def fixed_seed(monkeypatch):
    monkeypatch.setattr(TrialSession, "new_seed", lambda self: setattr(self, "seed", 100))


def lab_on(tab, world=None, **settings):
    app = App("python")
    agent = app.shared(MazeSession).agent
    if world:
        agent.world = world
    agent.change(**settings)
    app.go(f"experiment/{tab}")
    return app


def run(app, *handlers):
    for name in handlers:
        app.handle(name)
        app.settle()
    assert app.notices == []
    app.view()
    return " ".join(app.screen.showing.status()[:2]).strip()


def set_race(app, setting, first, second):
    app.handle("race.choose", Event(setting))
    app.handle("race.set_value", Event(first, "A"))
    app.handle("race.set_value", Event(second, "B"))


def shown_as_python(app, name):
    app.handle(f"{name}.show_python")
    variables = {}
    exec(app.shared(PythonScreen).box.code, variables)
    return variables


def shown(app):
    experiment = app.screen.showing
    return join(experiment.world(), experiment.panel()), experiment.status()


def reloaded(app):
    again = App(app.route, app.work.everything())
    again.settle()
    assert again.notices == []
    return again


def test_a_race_trains_the_agents_that_python_would_and_leaves_the_pupils_alone():
    app = lab_on("race", explore=0.2)
    before = json.dumps(app.shared(MazeSession).keep())
    news = run(app, "race.once")
    assert news.startswith("B wins this time: it learnt its best route in")  # Rate 1 learns about twice as fast.
    assert "One race can be luck" in news
    for runner, rate in zip(app.screen.race.trial.crowd.runners, (0.25, 1), strict=True):
        same = Agent(Maze(), seed=100, explore=0.2, learning_rate=rate)
        same.train(200)
        assert runner.agent.history == same.history
    assert json.dumps(app.shared(MazeSession).keep()) == before


def test_the_two_lanes_keep_in_step_and_can_be_paused():
    app = lab_on("race")
    app.handle("race.once")
    crowd = app.screen.race.trial.crowd
    for _ in range(40):
        app.tick(0.025)
        first, second = (len(runner.agent.history) for runner in crowd.runners)
        assert 0 <= first - second <= 1
    app.handle("race.pause")
    assert not app.busy()
    assert 0 < crowd.reached <= 29  # One second of a seven-second race of 200 episodes.
    assert "Carry on" in app.view()
    again = reloaded(app)
    assert again.screen.race.trial.crowd.reached == crowd.reached
    assert run(again, "race.pause") == run(app, "race.pause")


def test_twenty_races_give_what_compare_gives_and_so_does_their_program():
    app = lab_on("race", Maze(SMALL))
    set_race(app, "slip", "0", "0.3")
    app.handle("race.set_episodes", Event("30"))
    run(app, "race.twenty")
    expected = compare(Agent(Maze(SMALL), seed=100), slip=[0, 0.3], runs=20, episodes=30)
    assert app.screen.race.session.comparison() == expected
    assert shown(reloaded(app)) == shown(app)
    app.handle("race.download")
    rows = list(csv.DictReader(io.StringIO(app.effects[-1]["data"].encode("latin-1").decode("utf-8-sig"))))
    assert [(float(row["slip"]), int(row["seed"])) for row in rows] == [
        (slip, seed) for slip in (0, 0.3) for seed in range(100, 120)
    ]
    news = app.screen.race.status().news
    assert f"A won {sum(row['race'] == 'won' for row in rows[:20])} and B won" in news
    for first, second in zip(rows[:20], rows[20:], strict=True):
        if all(row["learnt_by_episode"] and row["test_steps_to_goal"] for row in (first, second)):
            assert (first["race"] == "won") == (int(first["learnt_by_episode"]) < int(second["learnt_by_episode"]))
    assert shown_as_python(app, "race")["result"] == expected
    assert app.shared(MazeSession).agent.world.slip == 0


@pytest.mark.parametrize("setting", PAIRS)
def test_every_setting_can_be_raced_kept_and_shown_as_python(setting):
    app = lab_on("race", Maze(SMALL), method="dyna-q")
    app.device_reduces_motion = True
    app.handle("race.choose", Event(setting))
    app.handle("race.set_episodes", Event("5"))
    run(app, "race.once")
    result = app.screen.race.session.comparison()
    assert shown(reloaded(app)) == shown(app)
    assert [group.runs for group in shown_as_python(app, "race")["result"]] == [group.runs for group in result]


def test_a_table_can_race_tiles():
    app = lab_on("race", Maze(SMALL), features="groups")
    app.device_reduces_motion = True
    app.handle("race.choose", Event("features"))
    app.handle("race.set_episodes", Event("5"))
    run(app, "race.once")
    result = app.screen.race.session.comparison()
    assert [group.settings["features"] for group in result] == ["table", "tiles"]
    assert shown(reloaded(app)) == shown(app)
    assert [group.runs for group in shown_as_python(app, "race")["result"]] == [group.runs for group in result]


def test_every_setting_of_agent_and_maze_has_a_pair_to_start_from():
    assert set(PAIRS) >= set(Agent.settings()) | set(Maze.settings())


@pytest.mark.parametrize(
    ("setting", "first", "second", "words"),
    [
        ("learning_rate", "0", "0.5", "A won 0 and B won 20. Luck alone would rarely give that score, so B is"),
        ("explore", "0.1", "0.1", "with 20 draws. These races show no difference."),
        ("explore", "0.15", "0.16", "Luck alone could give that score"),
    ],
)
def test_twenty_races_name_a_better_setting_only_when_luck_will_not_explain_it(setting, first, second, words):
    app = lab_on("race", Maze("X1111\n10101\n11111\n10001\n1101Y"))
    set_race(app, setting, first, second)
    app.handle("race.set_episodes", Event("40"))
    assert words in run(app, "race.twenty")


def test_twenty_races_say_how_soon_each_side_learnt():
    app = lab_on("race", Maze("X1Y"))  # Even one episode teaches this, so the first check passes.
    set_race(app, "learning_rate", "0", "0.5")
    run(app, "race.twenty")
    assert "Most of A's agents did not learn. Half of B's agents had learnt by episode 5." in app.view()


def test_fifteen_of_twenty_is_the_first_score_that_is_hard_to_get_by_luck():
    # Published tables of the two-sided sign test.
    assert chance_of(15, 5) == pytest.approx(0.0414, abs=5e-5)
    assert chance_of(6, 14) == pytest.approx(0.1153, abs=5e-5)


def test_nobody_wins_in_a_maze_with_no_route():
    assert run(lab_on("race", Maze("X10Y"), step_limit=10), "race.once").startswith("No winner")


def test_an_agent_that_has_learnt_to_loop_does_not_beat_one_that_arrives():
    app = lab_on("race", Maze("X-1Y"), step_limit=30)
    set_race(app, "light_reward", "5", "0")
    assert "B wins this time: it reaches the goal in the test, and A does not" in run(app, "race.once")


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("set_value", "15", "For 15%, type 0.15"),
        ("set_value", "nan", "from 0 to 1"),
        ("set_episodes", "0", "from 1"),
        ("set_value", "half", "is not a number"),
    ],
)
def test_a_wrong_value_is_refused_and_changes_nothing(name, value, words):
    app = lab_on("race")
    before = app.screen.keep()
    app.handle(f"race.{name}", Event(value, "A"))
    assert words in app.notices[0].text
    assert app.screen.keep() == before


def test_each_of_the_twenty_can_be_repeated_from_the_seed_that_is_shown():
    app = lab_on("luck")
    assert run(app, "luck.train").startswith("All 20 have learnt. The quickest had learnt by episode")
    crowd = app.screen.luck.trial.crowd
    assert all(f"seed {seed}<" in app.view() for seed in range(100, 120))
    assert len({tuple(runner.agent.route().states) for runner in crowd.runners}) > 10  # There are 3,420 best routes.
    assert shown(reloaded(app)) == shown(app)
    assert shown_as_python(app, "luck")["agent"].history == crowd.runners[-1].agent.history


def test_testing_changes_no_table():
    app = lab_on("luck")
    run(app, "luck.train")

    def tables():
        return [
            (runner.agent.steps, runner.agent.table.on(Maze().scene()))
            for runner in app.screen.luck.trial.crowd.runners
        ]

    before = tables()
    assert run(app, "luck.test").startswith("In the test, 20 of 20 reached the goal. That took 40 steps on average.")
    assert tables() == before


def test_too_few_episodes_are_reported_as_not_learnt():
    app = lab_on("luck")
    app.handle("luck.set_episodes", Event("3"))
    assert run(app, "luck.train") == "None of the 20 has learnt its best route in 3 episodes."
    assert run(app, "luck.test") == "In the test, 0 of 20 reached the goal."


def test_results_are_dropped_when_the_maze_changes_but_choices_stay():
    app = lab_on("race", Maze(SMALL))
    set_race(app, "gamma", "0.5", "0.7")
    run(app, "race.once")
    app.go("python")
    app.go("experiment")
    assert app.screen.race.trial is not None
    app.go("python")
    app.shared(MazeSession).agent.world.slip = 0.1
    app.go("experiment")
    assert (app.screen.race.trial, app.screen.race.session.values) == (None, [0.5, 0.7])
    assert app.screen.race.session.model.world.slip == 0.1


def test_the_pupils_own_maze_can_be_played_blind_and_survives_a_reload():
    app = lab_on("be-the-agent", Maze(SMALL))
    app.handle("play_own")
    app.handle("play.act", Event(app.screen.play.game.name_of("down")))
    assert reloaded(app).screen.play.game.episode.state == (1, 0)


def test_a_link_carries_the_setting_and_its_two_values():
    app = lab_on("race", Maze(SMALL))
    set_race(app, "gamma", "0.5", "0.7")
    race = App(app.link().partition("#")[2]).screen.race.session
    assert (race.setting.name, race.values, race.model.world.text) == ("gamma", [0.5, 0.7], SMALL)


def test_results_that_a_setting_cleared_come_back_with_undo_after_a_reload():
    app = lab_on("race", Maze(SMALL))
    news = run(app, "race.twenty")
    app.handle("race.choose", Event("gamma"))
    app.work.keep()
    assert run(App(app.route, app.work.records), "race.undo") == news


def test_damaged_work_is_put_aside():
    app = lab_on("race")
    records = app.work.everything()
    records["ExperimentScreen@1"] = records["ExperimentScreen@1"].replace("0.25", "25")
    assert "could not be read" in App("experiment", records).notices[0].text


def test_getting_ready_while_the_pupil_reads_ends_by_itself_and_shows_nothing():
    app = lab_on("luck")
    before = app.view(), app.screen.keep()
    assert app.busy()
    app.settle()
    assert not app.busy()
    assert (app.view(), app.screen.keep(), app.notices) == (*before, [])
