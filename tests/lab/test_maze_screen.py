"""The maze screen, driven with no browser."""

import html
import json
import re

import pytest

from mazepup import Agent, Maze
from mazepup.lab.app import App
from mazepup.lab.screen import Event, File, Picture
from mazepup.lab.shell.parts import split


class Pupil:
    def __init__(self, route="maze", records=None):
        self.app = App(route, records)

    @property
    def agent(self):
        return self.app.screen.session.agent

    @property
    def maze(self):
        return self.agent.world

    @property
    def words(self):
        return html.unescape(re.sub("<[^>]*>", "", self.app.view()))

    @property
    def status(self):
        return re.sub("<[^>]*>", "", re.search('role="status">(.*?)</p>', self.app.view())[1])

    def do(self, handler, value="", **details):
        self.app.handle(handler, Event(value, **details))
        split(self.app.view())

    def run(self, mode):
        self.do(f"run.{mode}")
        return self.wait()

    def wait(self, most=10_000):
        """Give the seconds that passed, as a browser would count them."""
        ticks = 0
        while self.app.busy() and ticks < most:
            self.app.tick(0.025)
            ticks += 1
        return ticks * 0.025

    def drag(self, *cells):
        for phase, cell in [("down", cells[0]), *[("drag", cell) for cell in cells[1:]], ("up", cells[-1])]:
            self.do("touch", cell=cell, phase=phase)


@pytest.fixture
def pupil():
    pupil = Pupil()
    pupil.do("settings.seed", "1")
    return pupil


def numbers(agent):
    return {state: dict(row) for state, row in agent.table.items()}


@pytest.mark.parametrize("speed", ["3", "4"])
def test_train_gives_the_same_table_as_the_library(pupil, speed):
    pupil.do("run.player.set_speed", speed)
    assert pupil.run("train") < 8
    assert "40 steps" in pupil.status
    twin = Agent(Maze(), seed=1)
    twin.train()
    assert numbers(pupil.agent) == numbers(twin)


def test_watch_is_one_episode_and_ends_within_twenty_seconds(pupil):
    assert 5 < pupil.run("watch") < 20
    assert len(pupil.agent.history) == 1
    assert f"{pupil.agent.history[0].steps:,} steps" in pupil.status


def test_the_slowest_speed_is_one_step_a_second_and_it_can_be_paused(pupil):
    pupil.do("run.player.set_speed", "0")
    pupil.do("run.train")
    pupil.wait(most=140)
    assert pupil.agent.steps == 4  # At 0, 1, 2 and 3 seconds.
    pupil.do("run.train")
    assert not pupil.app.busy()


def test_colours_change_at_most_three_times_a_second_in_fast_training(pupil):
    pupil.do("run.train")
    heats = set()
    for _ in range(78):  # Just under two seconds.
        pupil.wait(most=1)
        heats.add(split(pupil.app.view())["run-board-heat"])
    assert 4 <= len(heats) <= 6


def test_test_changes_no_number(pupil):
    pupil.run("train")
    before = numbers(pupil.agent), len(pupil.agent.history)
    pupil.run("test")
    assert "40 steps" in pupil.status
    assert "Table frozen" in pupil.words
    assert (numbers(pupil.agent), len(pupil.agent.history)) == before


def test_walling_off_the_goal_is_told_at_once_and_why_fixes_it(pupil):
    pupil.do("show", "draw")
    pupil.drag((9, 6))
    assert "cannot be reached" in pupil.status
    assert "mp-shaded" in pupil.app.view()
    pupil.do("show", "why")
    assert "mp-mark-problem" in pupil.app.view()
    pupil.do("why.fix")
    pupil.wait()
    assert pupil.agent.route().finished


def test_a_stroke_is_undone_in_one_go_and_later_learning_is_kept(pupil):
    pupil.do("show", "draw")
    pupil.drag((2, 0), (2, 1), (2, 2))
    assert [pupil.maze[2, column] for column in range(4)] == ["wall", "wall", "wall", "open"]
    pupil.run("train")
    pupil.do("undo")
    assert pupil.maze.text == Maze().text
    assert pupil.agent.history


def test_forget_can_be_undone(pupil):
    pupil.run("train")
    before = numbers(pupil.agent)
    pupil.do("run.forget")
    assert not pupil.agent.history
    pupil.do("undo")
    assert numbers(pupil.agent) == before


def test_the_start_and_the_treat_are_dragged_or_placed_but_never_onto_a_wall(pupil):
    pupil.drag((0, 0), (0, 1), (0, 2), (1, 5))
    pupil.do("show", "draw")
    pupil.do("draw.pick", "goal")
    pupil.drag((5, 5))
    pupil.drag((3, 0))
    assert (pupil.maze.start, pupil.maze.goal) == ((0, 2), (5, 5))
    assert "That square is a wall" in pupil.words


def test_a_second_treat_has_its_own_reward_and_the_last_cannot_be_rubbed_out(pupil):
    pupil.do("show", "draw")
    pupil.do("draw.pick", "exit")
    pupil.drag((3, 2))
    pupil.do("draw.prize", "10", name="3 2")
    assert pupil.maze.exits == {(9, 9): 1, (3, 2): 10}
    pupil.do("draw.pick", "open")
    pupil.drag((9, 9))
    pupil.drag((3, 2))
    assert pupil.maze.exits == {(3, 2): 10}


def test_the_pup_can_be_walled_in_part_way_through_an_episode(pupil):
    pupil.do("show", "step")
    pupil.do("step.take")
    pupil.do("step.take")
    pupil.do("show", "draw")
    pupil.drag(pupil.agent.episode.state)
    pupil.run("watch")
    assert pupil.agent.history


def test_the_first_update_can_be_predicted_without_the_answer_showing(pupil):
    # 0 + 0.5 * (-0.05 + 0.9 * 0 - 0) = -0.025
    pupil.do("step.predict", checked=True)
    pupil.do("show", "step")
    assert not re.search(r"-0\.0[23]", pupil.words)
    pupil.do("step.guess", fields={"guess": "-0.025"})
    assert "Yes! The new value is -0.025." in pupil.words


@pytest.mark.parametrize("method", Agent.settings()["method"].choices)
def test_every_method_can_be_stepped_to_the_goal(pupil, method):
    pupil.do("mazes.carried", "X1Y")
    pupil.do("settings.of_agent", method, name="method")
    pupil.do("show", "step")
    while not pupil.agent.history:
        pupil.do("step.take")
    assert "That is the goal" in pupil.words


def test_the_timeline_shows_the_table_as_it_was(pupil):
    pupil.run("train")
    pupil.do("curve.go_back", "5")
    pupil.wait()
    twin = Agent(Maze(), seed=1)
    twin.train(5)
    assert pupil.app.screen.picture().values == numbers(twin)
    assert len(pupil.agent.history) > 5


def test_everything_clicked_is_in_the_python_and_survives_a_reload(pupil):
    pupil.do("settings.of_agent", "0.25", name="learning_rate")
    pupil.do("run.train")
    pupil.wait(most=40)
    pupil.do("settings.of_world", "-0.1", name="step_reward")
    pupil.do("settings.of_world", "down-right", name="moves", checked=True)
    pupil.do("show", "draw")
    pupil.drag((3, 0))
    pupil.wait()
    pupil.do("table.write", "7", name="1 1 up")
    pupil.drag((1, 1))
    program = {}
    exec(pupil.agent.as_python(), program)
    later = Pupil(records=pupil.app.work.everything())
    assert numbers(program["agent"]) == numbers(pupil.agent) == numbers(later.agent)
    assert later.maze.to_data() == pupil.maze.to_data()


def test_a_link_carries_the_maze_and_settings_but_not_the_table(pupil):
    pupil.do("mazes.sample", "two-exits")
    pupil.do("settings.of_agent", "0.3", name="explore")
    pupil.run("train")
    friend = Pupil(pupil.app.link().partition("#")[2])
    assert (friend.maze.exits, friend.agent.explore, friend.agent.seed) == ({(3, 2): 1, (2, 4): 10}, 0.3, 1)
    assert not friend.agent.history


@pytest.mark.parametrize(("typed", "said"), [("15", "type 0.15"), ("1,000", "Type 1000 or 1."), ("nan", "from 0 to 1")])
def test_a_wrong_setting_is_explained_and_changes_nothing(pupil, typed, said):
    pupil.do("settings.of_agent", typed, name="explore")
    assert said in pupil.words
    assert pupil.agent.explore == 0.15


def press(pupil, cell):
    for phase in ("down", "up"):
        pupil.do("check.touch", cell=cell, phase=phase)


def test_a_map_is_shown_beside_its_reading_and_can_be_read_another_way(pupil):
    pupil.do("mazes.carried", file=File("a.csv", b"1,1,0\r\n0,1,0\r\n0,1,1\r\n"))
    assert "1,1,0\n0,1,0" in pupil.words
    assert "0 is wall" in pupil.words
    assert pupil.maze.text == "X10\n010\n01Y"
    pupil.do("check.wall", "1")
    press(pupil, (1, 0))
    press(pupil, (1, 1))
    assert "That square is a wall" in pupil.words
    press(pupil, (2, 0))
    assert pupil.maze.text == "001\nX01\nY00"
    pupil.do("check.done")
    pupil.do("undo")
    assert pupil.maze.text == Maze().text


def test_moving_one_end_changes_nothing_else(pupil):
    pupil.do("mazes.carried", "1 1 0\n0 1 0\n0 1 1")
    press(pupil, (2, 2))  # Pressing the goal picks it up.
    press(pupil, (1, 1))
    assert pupil.maze.text == "X10\n0Y0\n011"


def test_a_question_or_cancel_leaves_the_trained_pup_and_the_typing(pupil):
    pupil.run("train")
    learnt = numbers(pupil.agent)
    pupil.do("mazes.carried", fields={"text": "1 0 1\n1 1 0\n0 1 0"})
    assert "Which symbol is the wall?" in pupil.words
    pupil.do("mazes.carried", "X1Y")
    pupil.do("mazes.carried", "X11Y")
    assert pupil.maze.text == "X11Y"
    pupil.do("check.cancel")
    assert "1 0 1\n1 1 0" in pupil.words
    pupil.do("mazes.carried", "X" + "1" * 200 + "Y")
    assert "up to 101 by 101" in pupil.words
    assert (pupil.maze.text, numbers(pupil.agent)) == (Maze().text, learnt)


def test_the_colour_of_the_walls_can_be_pressed(pupil):
    pixels = bytes(255 * (symbol == ".") for symbol in "#.####...####.#" for _ in range(3))
    pupil.do("mazes.carried", file=File("a.png", b"\x89PNG", Picture(5, 3, pixels)))
    assert pupil.maze.text == "0X000\n01110\n000Y0"
    pupil.do("check.wall", "#ffffff")
    press(pupil, (0, 0))
    press(pupil, (2, 2))
    assert pupil.maze.text == "X0111\n10001\n11Y01"
    pupil.do("mazes.carried", file=File("b.png", b"\x89PNG"))  # The browser could not decode it.
    assert "The picture is damaged" in pupil.words


def test_thin_walls_can_be_edited_and_go_through_a_reload_and_a_link(pupil):
    pupil.do("mazes.carried", "o---o---o---o\n| S |     G |\no   o   o---o\n|           |\no---o---o---o")
    pupil.do("check.done")
    pupil.do("show", "draw")
    pupil.drag((1, 2))
    pupil.do("draw.pick", "fence")
    pupil.drag((0, 0), (0, 1))
    pupil.drag((1, 0))
    pupil.drag((1, 1))
    wanted = ("X1Y\n110", {((0, 2), (1, 2)), ((1, 0), (1, 1))})
    program = {}
    exec(pupil.agent.as_python(), program)
    others = Pupil(records=pupil.app.work.everything()), Pupil(pupil.app.link().partition("#")[2])
    for maze in (pupil.maze, program["agent"].world, *(other.maze for other in others)):
        assert (maze.text, maze.scene().fences) == wanted
    pupil.do("undo")
    assert pupil.maze.scene().fences == {((0, 2), (1, 2))}


def test_a_newcomer_sees_four_tabs_and_the_rest_stay_once_asked_for(pupil):
    def tabs(app):
        return " ".join(re.findall('id="tab-([a-z]*)"', app.view()))

    assert tabs(App()) == "curve draw mazes more"
    pupil.drag((2, 2))
    assert tabs(pupil.app) == "curve draw mazes table more undo"  # The fixture's seed can be undone.
    pupil.do("more")
    assert tabs(App("maze", pupil.app.work.everything())) == "curve draw mazes step table coach settings python undo"


@pytest.mark.parametrize(
    ("wall", "said"),
    [((1, 0), "The pup is shut in."), ((7, 0), "The pup can only get to the shaded squares.")],
)
def test_training_with_no_way_through_says_so_in_plain_words(pupil, wall, said):
    pupil.do("show", "draw")
    pupil.drag(wall)
    pupil.do("run.player.set_speed", "4")
    pupil.run("train")
    assert pupil.status == f"The goal cannot be reached. More training cannot help. {said}"


def reloaded(pupil):
    pupil.app.work.keep()
    return Pupil(records=pupil.app.work.records)


def test_a_drawn_maze_comes_back_after_any_number_of_samples_and_a_reload(pupil):
    pupil.do("show", "draw")
    pupil.drag((2, 0), (2, 1))
    drawn = pupil.maze.text
    for name in [*Maze.PRESETS] * 10:
        pupil.do("mazes.sample", name)
    later = reloaded(pupil)
    later.do("undo")
    assert later.maze.text == drawn != Maze().text


def test_undoing_forget_does_not_lose_what_was_learnt_since(pupil):
    pupil.run("watch")
    pupil.do("run.forget")
    pupil.do("run.forget")
    pupil.run("train")
    learnt = numbers(pupil.agent)
    pupil.do("undo")
    assert len(pupil.agent.history) == 1
    later = reloaded(pupil)
    later.do("redo")
    assert numbers(later.agent) == learnt


def test_drawing_with_shift_crosses_a_wall_without_rubbing_it_out(pupil):
    pupil.do("show", "draw")
    pupil.drag((2, 2))
    pupil.drag((2, 0))
    for _ in range(3):
        pupil.do("key", "ArrowRight", shift=True)
    assert [pupil.maze[2, column] for column in range(5)] == ["wall"] * 4 + ["open"]


def test_a_comma_is_a_decimal_point(pupil):
    pupil.do("settings.of_agent", "0,5", name="explore")
    assert pupil.agent.explore == 0.5


@pytest.mark.parametrize(("name", "said"), [("step_limit", "from 1 to 100,000"), ("planning_steps", "from 0 to 100,")])
@pytest.mark.parametrize("typed", ["-1", "200000", "99999999999"])
def test_a_refusal_states_the_labs_own_range(pupil, name, said, typed):
    pupil.do("settings.of_agent", typed, name=name)
    assert said in pupil.words


def test_a_press_that_ends_refused_typing_is_held_back(pupil):
    pupil.do("settings.of_agent", "15", name="explore")
    pupil.do("run.train", ends_typing=True)
    assert ("type 0.15" in pupil.words, pupil.app.busy()) == (True, False)
    pupil.do("settings.of_agent", "0.2", name="explore")
    pupil.do("run.train", ends_typing=True)
    assert pupil.app.busy()


def test_with_little_room_the_table_and_the_maze_are_kept_whole(pupil):
    pupil.do("mazes.carried", "X1Y")
    pupil.agent.train(5000)
    session = pupil.app.screen.session
    small = json.dumps(session.keep_less(session.keep()))
    later = Pupil(records={"Bench@1": small})
    assert (numbers(later.agent), later.maze.text, len(later.agent.history)) == (numbers(pupil.agent), "X1Y", 1000)
    assert 2 * len(small) < len(json.dumps(session.keep()))
    later.run("train")
    assert later.app.notices == []
