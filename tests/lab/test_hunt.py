"""The treasure hunt's screen and tasks, and helping an agent on the other screens."""

import re
from statistics import median

import pytest

from mazepup import Agent, Maze
from mazepup.lab.app import App
from mazepup.lab.screen import Event
from mazepup.lab.screens.worlds.session import world_names
from mazepup.training.trainer import Training
from mazepup.worlds import TreasureHunt

WORDS = {"L": "left", "R": "right", "U": "up", "D": "down"}
BEST = {"beach": "RRDD", "island": "RRDDRD", "cave": "RRRRLLDDDRRD"}


class Player:
    """A pupil at one screen. `path` leads from the screen to the help."""

    def __init__(self, route, path="hunt", records=None):
        self.app, self.path = App(route, records), path

    @property
    def help(self):
        found = self.app.screen
        for name in self.path.split("."):
            found = getattr(found, name)
        return found

    def press(self, name, value="", /, **more):
        self.app.handle(f"{self.path}.{name}", Event(str(value), **more))
        assert self.app.notices == []
        return self.text()

    def steer(self, letters):
        if self.help.ended:
            self.press("press", "up")  # The first press after an ending only puts the pup back.
        return [self.press("press", WORDS[letter]) for letter in letters][-1]

    def run(self):
        self.press("set_speed", 4)
        self.press("go")
        self.app.settle()
        return self.text()

    def text(self):
        return " ".join(re.sub("<[^>]*>", " ", self.app.view()).split())

    def reloaded(self):
        self.text()
        return Player(self.app.route, self.path, self.app.work.everything())


def table_of(agent):
    return {state: dict(row) for state, row in agent.table.items()}


def test_alone_it_learns_what_the_library_does_and_stops_when_it_knows_the_way():
    player = Player("hunt/island")
    player.help.agent.seed = 3
    text, twin = player.run(), Agent(TreasureHunt(), seed=3)
    Training(twin, len(player.help.agent.history)).finish()
    assert table_of(player.help.agent) == table_of(twin)
    assert f"It knows the way, after {twin.steps} moves!" in text
    assert "To the cave" in text


def test_the_loop_shows_each_step_and_praise_changes_the_value_but_not_the_score():
    player = Player("hunt")
    assert "State (0, 0) no treasure yet Action up your choice Reward -10 a wall Learning -7 was 0" in player.steer("U")
    assert "State (0, 2) with the treasure Action right your choice Reward +20" in player.steer("RR")
    text = player.press("judge", 5)
    assert "went from 14 to 17.5" in text  # 0.7 * 20, and then 0.7 * 5 more.
    assert "Episode 1 Score 9 All moves 3" in text
    assert "went from 17.5 to 10.5" in player.press("judge", -10)


def test_a_demonstration_by_taps_survives_a_reload_and_saves_moves():
    player = Player("hunt/island")
    player.press("set_mode", "show")
    for cell in [(0, 1), (0, 3), (3, 2)]:  # A far square means one move that way.
        player.press("touch", cell=cell, phase="down")
    player = player.reloaded()
    assert (player.help.state, player.help.agent.steps) == (((1, 2), False), 0)
    assert "It knows the way, after 6 moves!" in player.steer("DRD")
    player = player.reloaded()
    player.press("open_panel", "saved")
    player.app.settle()
    assert re.search(r"With your help it took 6\. That saves 9\d%", player.text())
    player.press("undo")
    assert player.help.agent.steps == 0


def moves_saved(player):
    player.press("open_panel", "saved")
    player.app.settle()
    return player.text()


def test_moves_saved_stay_the_same_when_it_runs_on_and_is_praised():
    player = Player("hunt/island")
    player.press("set_mode", "show")
    player.steer(BEST["island"])
    for _ in range(70):
        player.press("step")
    player.steer("U")
    player.press("judge", 1)
    assert re.search(r"took 6\. That saves 9\d%\. Your later help is not counted", moves_saved(player.reloaded()))


def test_moves_saved_agree_with_what_the_lab_said_however_explore_was_changed():
    player = Player("hunt/island")
    player.steer("R")
    for explore in (1, 0.1, 0.6, 0.3):
        player.press("set_explore", explore)
        for _ in range(12):
            player.press("step")
    moves = re.search(r"It knows the way, after (\d+) moves", player.run())[1]
    player.press("set_explore", 0)
    for _ in range(20):
        player.steer("U")
    assert f"With your help it took {moves}." in moves_saved(player.reloaded())


def test_a_step_that_slipped_is_run_again_as_it_happened():
    for seed in range(4):
        player = Player("maze", "coach.helping")
        agent = player.app.screen.session.agent
        agent.change(world=Maze("X11\n11Y", slip=0.2), seed=seed)
        player.app.handle("show", Event("coach"))
        player.steer("R")
        forecast = agent.help.savings(1)
        agent.train(len(agent.history) + forecast.moves)
        counted = agent.help.savings(1)
        assert (counted.moves, "at most" in counted.sentence()) == (forecast.moves, False)


def test_it_waits_at_each_question_and_advice_earns_the_bonus():
    player = Player("hunt/cave")
    player.press("set_mode", "asks")
    assert "It asks: which way from here?" in player.run()
    assert (player.help.question, player.help.agent.steps) == ((0, 0), 0)
    assert "It knows the way, after 12 moves!" in player.steer(BEST["cave"])
    assert player.help.agent.table[(0, 0), False]["right"] == pytest.approx(9.3)


def test_mist_hides_what_has_not_been_met_and_a_hidden_table_shows_no_value():
    player = Player("hunt/island")
    player.press("switch", name="has_mist", checked=True)
    player.press("switch", name="shows_table", checked=False)
    scene = player.help.picture().scene
    assert ([thing.kind for thing in scene.things], scene.fences, "H" in "".join(scene.rows)) == (
        ["start"],
        set(),
        False,
    )
    text = player.steer("RDRDL")
    scene = player.reloaded().help.picture().scene
    assert (scene.fences, scene.rows) == ({((0, 1), (1, 1))}, ("1111", "1H11", "1111", "1111"))
    assert not re.search(r"-14|-0\.7|-7", text)


def test_forgetting_can_be_taken_back():
    player = Player("hunt")
    player.steer("RR")
    assert "Bring back" in player.press("forget")
    assert player.help.agent.steps == 0
    player.press("forget")
    assert player.help.agent.steps == 2


def test_with_a_robot_it_learns_only_from_steps_that_arrive():
    player = Player("hunt")
    app, agent = player.app, player.help.agent
    app.handle("robot.connect", Event("simulated"))
    app.settle()

    def until_still():
        app.settle()
        return app.screen.robot.paused

    def carry_on():
        while until_still() and not app.screen.robot.link.robot.pause.choices:
            app.handle("robot.answer", Event())

    player.steer("R")
    assert agent.steps == 0
    carry_on()
    assert agent.steps == 1
    player.steer("R")
    app.tick(0.1)
    app.handle("robot.stop")
    app.settle()
    assert agent.steps == 1
    player.steer("D")
    carry_on()
    assert (agent.steps, agent.history[0].stopped_by) == (2, "hazard")
    player.steer("R")
    assert until_still()  # It waits to be carried back to the start.
    assert agent.steps == 2
    app.handle("robot.answer", Event())
    app.handle("robot.jam", Event(checked=True))
    assert (until_still(), agent.steps) == (True, 2)


@pytest.mark.parametrize("route", ["maze", *(f"worlds/{name}" for name in world_names())])
def test_any_agent_can_be_helped_and_the_help_undone(route):
    player = Player(route, "coach.helping")
    player.app.handle("show", Event("coach"))
    agent = player.help.agent
    first = re.search(r'data-click="coach.helping.press"(?![^>]*disabled)[^>]*data-value="([^"]*)"', player.app.view())
    player.press("press", first[1])
    player.reloaded()
    player.press("judge", 10)
    kept = player.reloaded().app.screen.session.agent
    assert ([row["help"] for row in kept.help.records()], kept.steps) == (["taking over", "praise"], 1)
    player.press("show_unsure", checked=True)
    player.press("undo", "all")
    assert agent.steps == 0


def test_the_mazes_own_buttons_and_the_help_see_each_others_work():
    player = Player("maze", "coach.helping")
    player.app.handle("show", Event("coach"))
    player.press("set_mode", "show")
    player.app.handle("key", Event("ArrowDown"))
    assert player.help.showing.steps == 1
    player.app.handle("run.forget")
    player.app.handle("show", Event("coach"))
    player.text()
    assert player.help.showing.steps == 0
    player.press("set_mode", "tries")
    assert "It knows the way" in player.run()
    player.app.handle("show", Event("curve"))
    assert "Its route reaches the goal in 40 steps" in player.text()


@pytest.mark.parametrize(("route", "moves"), [("maze", "DR"), ("worlds/cliff", "UR"), ("worlds/boxpushing", "UR")])
def test_half_a_demonstration_outlives_a_reload_and_a_look_at_another_panel(route, moves):
    player = Player(route, "coach.helping")
    player.app.handle("show", Event("coach"))
    player.press("set_mode", "show")
    player.steer(moves)
    player = player.reloaded()
    assert "Start again" in player.text()
    for panel in ("settings", "coach"):
        player.app.handle("show", Event(panel))
    assert list(player.help.showing.route.actions) == [WORDS[move] for move in moves]
    player.press("finish_showing")
    assert player.help.agent.steps == 2
    assert player.reloaded().help.showing is None


def test_half_a_demonstration_is_dropped_if_another_maze_has_taken_the_place_of_its_own():
    player = Player("maze", "coach.helping")
    player.app.handle("show", Event("coach"))
    player.press("set_mode", "show")
    player.steer("DR")
    player.app.screen.session.maze[1, 1] = "wall"
    again = player.reloaded()
    assert (again.app.notices, again.app.screen.tab, again.help.half_done()) == ([], "curve", [])


def test_the_hunt_begins_with_go_and_its_help_stays_open_once_asked_for():
    player = Player("hunt")
    assert "Press Go" in player.text()
    assert not re.search("Praise|Mist|Score", player.text())
    assert "Score" in player.press("step")
    assert "Praise" not in player.reloaded().text()
    player.press("open_panel", "help")
    assert all(word in player.reloaded().text() for word in ("Praise", "Mist", "Score"))


def task(name):
    return Player(f"task/{name}", "activity")


def is_done(player):
    return player.reloaded().app.screen.record.level == 1


def test_into_the_mist():
    player = task("into-the-mist")
    player.steer("UDDRR")
    assert not is_done(player)
    player.steer("RRDD")
    assert is_done(player)


def test_ways_to_end():
    player = task("ways-to-end")
    player.steer("RD")
    player.steer("DDRR")
    player = player.reloaded()
    assert not is_done(player)
    player.press("go_on")
    player.run()
    assert is_done(player)


def test_read_the_table_takes_only_the_highest_values():
    player = task("read-the-table")
    assert "Down is not the highest here" in player.steer("D")
    assert "Right is not the highest here" in player.steer("RRDRDLR")
    player.steer("LDRR")
    assert is_done(player)


@pytest.mark.parametrize("explore", [0.3, 1])
def test_stuck_in_a_rut(explore):
    moves = []
    for seed in range(9):
        player = task("stuck-in-a-rut")
        player.help.agent.seed = seed
        player.run()
        assert list(player.help.agent.history.rewards) == [45] * 3
        player.press("set_explore", explore)
        player.run()
        moves.append(player.help.agent.steps)
        player.press("set_explore", 0)
        player.run()
        assert player.help.done
    assert median(moves) < 700


def test_show_the_way_and_twelve_questions():
    player = task("show-the-way")
    player.run()
    player.press("go_on")
    assert "your help 6 moves" in player.steer(BEST["island"])
    assert is_done(player)
    player = task("twelve-questions")
    player.steer(BEST["cave"])
    assert is_done(player)


def test_show_the_way_gives_no_credit_for_help_that_was_not_given():
    player = task("show-the-way")
    player.run()
    player.press("go_on")
    text = player.run()
    assert ("Both pups learnt the way with no help" in text, "your help" in text) == (True, False)


def test_teach_it_blind_compares_steering_alone_with_steering_and_praise():
    player = task("teach-it-blind")
    for _ in range(4):
        player.steer(BEST["island"])
    player.press("go_on")
    for letter in BEST["island"]:
        player.steer(letter)
        player.press("judge", 5)
    assert "table hidden 24 moves table shown 6 moves" in player.text()
    assert is_done(player)


def test_a_bad_teacher():
    player = task("a-bad-teacher")
    player.steer("RRDRRDDD")
    player.press("forget")
    assert "1 of 4" in player.text()
    player = task("a-bad-teacher")
    player.steer("RRDRRDDD")
    assert "3 of 4" in player.run()
    player = player.reloaded()
    assert "It is following bad help. In row" in player.press("open_panel", "why")
    assert "4 of 4" in player.press("mend")
    player.steer(BEST["cave"])
    player.run()
    assert is_done(player)


def test_what_a_state_holds():
    player = task("what-a-state-holds")
    player.help.agent.seed = 1
    player.press("step")
    player = player.reloaded()
    assert "Its route reaches the exit in 8 steps, for a reward of 43" in player.run()
    player.press("go_on")
    assert "in 12 steps, for a reward of 60" in player.run()
    assert is_done(player)


@pytest.mark.parametrize("place", [3, 4])
def test_the_live_slides_end_with_a_pup_that_knows_the_way(place):
    app = App(f"slides/treasure-hunt/{place}")
    (live,) = [held for held in vars(app.screen).values() if hasattr(held, "cue")]
    assert live.cue()
    app.settle()
    assert "It knows the way" in app.view()
    assert (live.cue(), "numbers for before the treasure" in app.view(), live.cue()) == (True, True, False)
