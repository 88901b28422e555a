"""The treasure hunt's screen and tasks, and coaching an agent on the other screens."""

import json
import re
from statistics import median

import pytest
from browser_model import Computer

from mazepup import Agent, Maze
from mazepup.lab.app import App
from mazepup.lab.screen import Event
from mazepup.lab.screens.worlds.session import world_names
from mazepup.training.trainer import Training
from mazepup.worlds import TreasureHunt

WORDS = {"L": "left", "R": "right", "U": "up", "D": "down"}
BEST = {"beach": "RRDD", "island": "RRDDRD", "cave": "RRRRLLDDDRRD"}


class Player:
    """A pupil at one screen. `path` leads from the screen to the coach."""

    def __init__(self, route, records=None):
        self.app = App(route, records)
        self.frame = "activity." if route.startswith("task") else ""
        self.path = f"{self.frame}coach" if route.startswith(("task", "hunt")) else "coach.coaching"

    @property
    def help(self):
        found = self.app.screen
        for name in self.path.split("."):
            found = getattr(found, name)
        return found

    def use(self, handler, value="", /, **more):
        """Press one of the frame's own controls."""
        self.app.handle(f"{self.frame}{handler}", Event(str(value), **more))
        assert self.app.notices == []
        return self.text()

    def press(self, name, value="", /, **more):
        return self.use(f"{self.path.removeprefix(self.frame)}.{name}", value, **more)

    def steer(self, letters):
        if self.help.ended:
            self.press("press", "up")  # The first press after an ending only puts the pup back.
        return [self.press("press", WORDS[letter]) for letter in letters][-1]

    def run(self, button="train"):
        self.press("player.set_speed", 4)
        self.press(button)
        self.app.settle()
        return self.text()

    def text(self):
        return " ".join(re.sub("<[^>]*>", " ", self.app.view()).split())

    def reloaded(self):
        self.text()
        self.app.work.keep()
        return Player(self.app.route, self.app.work.records)

    def shown(self):
        return "".join(action[0].upper() for action in self.help.showing.route.actions)


def coaching(route, mode="tries"):
    player = Player(route)
    player.use("show", "coach")
    player.press("set_mode", mode)
    return player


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
    player = coaching("hunt")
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
    player.use("show", "saved")
    player.app.settle()
    assert re.search(r"With your help it took 6\. That saves 9\d%", player.text())
    player.use("undo")
    assert player.help.agent.steps == 0


def moves_saved(player):
    player.use("show", "saved")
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
        player.use("set_explore", explore)
        for _ in range(12):
            player.press("step")
    moves = re.search(r"It knows the way, after (\d+) moves", player.run())[1]
    player.use("set_explore", 0)
    for _ in range(20):
        player.steer("U")
    assert f"With your help it took {moves}." in moves_saved(player.reloaded())


def test_a_step_that_slipped_is_run_again_as_it_happened():
    for seed in range(4):
        player = Player("maze")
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
    assert (player.help.scene().pup, player.help.agent.steps) == ((0, 0), 0)
    assert "It knows the way, after 12 moves!" in player.steer(BEST["cave"])
    assert player.help.agent.table[(0, 0), False]["right"] == pytest.approx(9.3)


def test_mist_hides_what_has_not_been_met_and_a_hidden_table_shows_no_value():
    player = Player("hunt/island")
    player.use("switch", name="has_mist", checked=True)
    player.use("switch", name="shows_table", checked=False)
    scene = player.help.map().scene
    assert ([thing.kind for thing in scene.things], scene.fences, "H" in "".join(scene.rows)) == (
        ["start"],
        set(),
        False,
    )
    text = player.steer("RDRDL")
    scene = player.reloaded().help.map().scene
    assert (scene.fences, scene.rows) == ({((0, 1), (1, 1))}, ("1111", "1H11", "1111", "1111"))
    assert not re.search(r"-14|-0\.7|-7", text)


@pytest.mark.parametrize("route", ["hunt/island", "maze", "worlds/cliff"])
def test_each_piece_of_help_and_forget_can_be_undone_and_redone_after_a_reload(route):
    player, tables = coaching(route, "asks"), []
    presses = [("press", "down"), ("set_mode", "tries"), ("press", "up"), ("judge", 5), ("judge", -1)]
    presses += [("remove_help", ""), ("press", "down"), ("forget", "")]
    for name, value in presses:
        tables += [table_of(player.help.agent)] * (name != "set_mode")
        player.press(name, value)
    undone = []
    for _ in tables:
        player = player.reloaded()
        player.use("undo")
        undone.append(table_of(player.help.agent))
    assert (undone, player.help.session.undo_label) == (tables[::-1], "")
    assert len({str(table) for table in tables}) > 3
    for _ in range(4):
        player.use("redo")
    assert table_of(player.help.agent) == tables[4]


def test_undo_keeps_about_one_copy_of_a_pup_for_each_piece_of_help():
    player = coaching("hunt/cave")
    player.steer("RL" * 20)
    copies = [record for key, record in player.app.work.records.items() if key.startswith("undo")]
    assert len(copies) == 40
    assert max(map(len, copies)) < len(json.dumps(player.help.agent.to_data())) / 5


def test_in_a_large_world_a_run_of_steered_moves_is_undone_as_one():
    player = coaching("maze")
    player.help.agent.world = Maze("\n".join(["X" + "1" * 20, *["1" * 21] * 19, "1" * 20 + "Y"]))
    player.steer("RRD")
    player.use("undo")
    assert (player.help.agent.steps, player.help.session.undo_label) == (0, "")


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
    player = Player(route)
    player.app.handle("show", Event("coach"))
    agent = player.help.agent
    first = re.search(r'data-click="coach.coaching.press"(?![^>]*disabled)[^>]*data-value="([^"]*)"', player.app.view())
    player.press("press", first[1])
    player.reloaded()
    player.press("judge", 10)
    kept = player.reloaded().app.screen.session.agent
    assert ([row["help"] for row in kept.help.records()], kept.steps) == (["taking over", "praise"], 1)
    player.use("coach.show_unsure", checked=True)
    player.press("remove_help")
    assert agent.steps == 0


def test_the_mazes_own_buttons_and_the_help_see_each_others_work():
    player = coaching("maze")
    player.help.agent.seed = 1
    player.use("key", "ArrowDown")
    assert player.help.agent.steps == 1
    player.use("run.forget")
    assert "Episode 1" not in player.use("show", "coach")
    assert (player.help.agent.steps, player.help.moved) == (0, None)
    assert "It knows the way" in player.run()
    assert "Its route reaches the goal in 40 steps" in player.use("show", "curve")


def run_the_screens_own(player, button):
    player.use("show", "coach")
    player.use(f"run.{button}")
    player.app.tick(0.25)
    player.use(f"run.{button}")
    player.use("show", "coach")


def visit(player, route):
    here = f"hunt/{player.help.session.name}" if player.app.name == "hunt" else player.app.route
    player.app.go(route)
    player.text()
    player.app.go(here)


INTERRUPTIONS = {
    "step": lambda player: player.press("step"),
    "watch": lambda player: player.run("watch"),
    "train": lambda player: (player.press("train"), player.app.tick(0.25), player.press("train")),
    "mode": lambda player: player.press("set_mode", "asks"),
    "tab": lambda player: (player.use("show", "why"), player.use("show", "coach")),
    "other map": lambda player: visit(player, "hunt/beach"),
    "other world": lambda player: visit(player, "worlds/frozen-lake"),
    "start again": lambda player: (player.press("start_again"), player.use("undo")),
    "forget": lambda player: (player.press("forget"), player.use("undo")),
    "stop here": lambda player: (player.press("finish_showing"), player.use("undo")),
    "step tab": lambda player: (player.use("show", "step"), player.use("show", "coach")),
    "own watch": lambda player: run_the_screens_own(player, "watch"),
    "own train": lambda player: run_the_screens_own(player, "train"),
}
HALF_DONE = {"hunt/island": "RR", "maze": "DR", "worlds/cliff": "UR", "worlds/boxpushing": "UR"}


@pytest.mark.parametrize(
    ("route", "what"),
    [(route, what) for route in HALF_DONE for what in list(INTERRUPTIONS)[: -3 if "hunt" in route else None]],
)
def test_half_a_demonstration_outlives_anything_else_and_then_a_reload(route, what):
    player = coaching(route, "show")
    player.steer(HALF_DONE[route])
    INTERRUPTIONS[what](player)
    for pupil in (player.reloaded(), player):
        pupil.press("set_mode", "show")
        steps = pupil.help.agent.steps
        assert pupil.shown() == HALF_DONE[route]
        pupil.press("finish_showing")
        assert (pupil.help.agent.steps, pupil.reloaded().help.session.half_done) == (steps + 2, None)


@pytest.mark.parametrize("route", HALF_DONE)
def test_half_a_demonstration_outlives_work_in_a_second_tab(route):
    computer, coach = Computer(), "coach" if "hunt" in route else "coach.coaching"
    first = computer.visit(route).press("show", "coach").press(f"{coach}.set_mode", "show")
    first.press(f"{coach}.press", WORDS[HALF_DONE[route][0]])
    second = computer.visit(route).click("Yes, that is me")
    first.press(f"{coach}.press", WORDS[HALF_DONE[route][1]])
    second.press("more").press("coach.step" if "hunt" in route else "show", "step")
    for tab in (first, second.reload(), first.reload()):
        assert tab.app.screen.session.half_done.actions == tuple(WORDS[letter] for letter in HALF_DONE[route])


def test_coming_back_to_the_maze_carries_on_with_a_demonstration_that_was_put_by():
    player = coaching("maze", "show")
    player.steer("DR")
    player.press("step")
    visit(player, "course")
    player.text()
    player.steer("D")
    assert (player.shown(), player.help.agent.steps) == ("DRD", 1)


def test_half_a_demonstration_slips_just_as_it_did_however_the_agent_has_trained_since():
    for seed in range(8):
        player = coaching("maze")
        player.help.agent.change(world=Maze("X1111\n11111\n11111\n1111Y", slip=0.5), seed=seed)
        player.press("set_mode", "show")
        player.steer("RDRD")
        states = player.help.showing.route.states
        assert "Your demonstration is kept, with its 4 moves." in player.run("watch")
        assert player.reloaded().help.showing.route.states == states


def test_half_a_demonstration_waits_while_the_maze_does_not_fit_it():
    player = coaching("maze", "show")
    player.steer("DR")
    with player.app.screen.change("Undo the drawing", "world"):
        player.app.screen.session.maze[1, 1] = "wall"
    player = player.reloaded()
    assert player.app.screen.tab == "curve"
    assert "does not fit the world as it is now" in player.use("show", "coach")
    player.use("undo")
    player.press("set_mode", "show")
    assert player.shown() == "DR"


def test_undo_takes_back_one_move_of_a_demonstration_even_its_last():
    player = coaching("hunt/beach", "show")
    player.steer("RRDL")  # Into the trap.
    assert player.help.agent.steps == 4
    player = player.reloaded()
    player.use("undo")
    assert (player.shown(), player.help.agent.steps) == ("RRD", 0)
    assert "It knows the way, after 4 moves!" in player.steer("D")


def test_the_hunt_begins_with_three_buttons_and_its_help_stays_open_once_asked_for():
    player = Player("hunt")
    assert "Press Watch" in player.text()
    assert not re.search("Praise|Mist|Score", player.text())
    text = player.run("watch")
    assert ("Score" in text, len(player.help.agent.history)) == (True, 1)
    assert "Praise" not in player.reloaded().text()
    player.use("show", "coach")
    assert all(word in player.reloaded().text() for word in ("Praise", "Mist", "Score"))


def test_train_comes_to_an_end_even_if_the_pup_never_learns():
    player = coaching("hunt/island", "show")
    player.steer("RRDRDD")
    player.press("set_mode", "tries")
    player.use("set_explore", 0)
    assert "It trained for 300 episodes. Its route reaches the exit in 6 steps, for a reward of 45." in player.run()


def test_a_run_goes_on_with_a_robot_after_no_advice():
    player = coaching("hunt", "asks")
    player.use("robot.connect", "simulated")
    player.app.settle()
    player.run()
    player.press("decline")
    player.app.settle()
    player.use("robot.answer")
    player.app.settle()
    assert (player.help.agent.steps > 0, player.help.is_running) == (True, True)


def test_a_run_waits_for_the_robot_and_stops_with_it():
    player = coaching("hunt")
    app = player.app
    player.use("robot.connect", "simulated")
    app.settle()
    player.run()
    assert (app.screen.robot.paused, player.help.agent.steps) == (True, 0)  # It waits to be put on the start.
    player.use("robot.answer")
    while not player.help.agent.steps:
        app.tick(0.1)
    player.use("robot.stop")
    app.settle()
    assert (player.help.agent.steps, player.help.is_running, app.screen.robot.wheels.speed) == (1, False, 0)


def task(name):
    return Player(f"task/{name}")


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
    player.use("next_pup")
    player.run()
    assert is_done(player)


def test_read_the_table_takes_only_the_highest_values():
    player = task("read-the-table")
    assert "The value for down is not the highest here" in player.steer("D")
    assert "The value for right is not the highest here" in player.steer("RRDRDLR")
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
        player.use("set_explore", explore)
        player.run()
        moves.append(player.help.agent.steps)
        player.use("set_explore", 0)
        player.run()
        assert is_done(player)
    assert median(moves) < 700


def test_show_the_way_and_twelve_questions():
    player = task("show-the-way")
    player.run()
    player.use("next_pup")
    assert "your help 6 moves" in player.steer(BEST["island"])
    assert is_done(player)
    player = task("twelve-questions")
    player.steer(BEST["cave"])
    assert is_done(player)


def test_show_the_way_gives_no_credit_for_help_that_was_not_given():
    player = task("show-the-way")
    player.run()
    player.use("next_pup")
    text = player.run()
    assert ("It learnt the way with no help" in text, "your help 6" in text, is_done(player)) == (True, False, False)


def test_teach_it_blind_compares_steering_alone_with_steering_and_praise():
    player = task("teach-it-blind")
    for _ in range(4):
        player.steer(BEST["island"])
    player.use("next_pup")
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
    assert "It is following bad help. In row" in player.use("show", "why")
    player.use("fix")
    assert "1 of 4" in player.press("forget")
    player.use("undo")
    assert "4 of 4" in player.use("next_pup")
    player.steer(BEST["cave"])
    player.run()
    assert is_done(player)


def test_what_a_state_holds():
    player = task("what-a-state-holds")
    player.help.agent.seed = 1
    player.press("step")
    player = player.reloaded()
    assert "Its route reaches the exit in 8 steps, for a reward of 43" in player.run()
    player.use("next_pup")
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
