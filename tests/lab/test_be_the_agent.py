"""Playing blind: nothing shows the map until the end, and the game survives a reload."""

import json
import re

import pytest

from mazepup import Agent, Maze
from mazepup.basics.errors import MazepupError
from mazepup.lab.app import App
from mazepup.lab.be_the_agent.blindfold import SMALL_MAZES, Blindfold, small_maze
from mazepup.lab.be_the_agent.game import BeTheAgent
from mazepup.lab.be_the_agent.session import BlindSession
from mazepup.lab.screen import Event

BEND = "X1\n0Y"  # Right, then down.


def game_in(world, seed=1, **options):
    app = App("python")
    session = BlindSession(app, "test", world, **options)
    session.start(world, seed)
    return BeTheAgent(app, session, "play")


def game_on(text=BEND, **options):
    return game_in(Maze(text, step_reward=-1, goal_reward=10), **options)


def news(play):
    return " ".join(play.status()[:2])


def go(play, *moves):
    for move in moves:
        play.act(Event(play.game.name_of(move)))


def test_nothing_in_the_page_gives_the_map_away():
    play = game_on("X11\n101\n11Y")
    go(play, "right", "right", "down")
    assert not re.search(r"\b(up|down|left|right|column|mp-grid)\b|row \d|Arrow|grid-area|\(\d, \d\)", play.view())


def test_labels_and_letters_are_dealt_afresh_for_each_game():
    games = [Blindfold(Maze("111\n1X1\n11Y"), seed) for seed in range(200)]
    assert len({game.label((1, 1)) for game in games}) > 25
    assert len({tuple(game.actions.values()) for game in games}) == 24  # Every order of four moves.


def test_every_state_of_a_big_maze_has_a_label_of_its_own():
    game = Blindfold(Maze(), 1)
    assert len({game.label((row, column)) for row in range(10) for column in range(10)}) == 100


def test_a_step_tells_the_reward_and_the_next_state():
    play = game_on()
    go(play, "right")
    assert f"earned \u22121. You are at {play.game.label((0, 1))}." in news(play)
    go(play, "down")
    assert news(play) == "You reached the goal. That was 2 steps, for a total of +8."  # -1 - 1 + 10


def test_an_action_that_is_not_on_offer_does_nothing():
    play = game_on()
    go(play, "down")
    play.act(Event("Z"))
    play.press_key(Event("ArrowRight"))
    assert play.game.episode.steps == 0


def test_plain_directions_take_the_arrow_keys():
    play = game_on(directions=True)
    play.press_key(Event("ArrowRight"))
    assert play.game.episode.state == (0, 1)


def test_the_map_comes_with_an_agent_that_played_the_same_world():
    play = game_on(episodes=2)
    go(play, "right", "left", "right", "down")
    play.go_on()
    go(play, "right", "down")
    play.go_on()
    assert (play.session.is_over, len(play.game.routes), "mp-grid" in play.view()) == (True, 2, False)
    play.reveal()
    while play.rival is None:
        play.app.tick(0.025)
    assert "You took 4 steps in episode 1. You took 2 steps in episode 2." in news(play)
    assert f"{play.game.name_of('right')} meant right" in play.view()
    same = Agent(Maze(BEND, step_reward=-1, goal_reward=10), seed=1, step_limit=50)
    same.train(20)
    assert play.rival.history == same.history


def test_a_game_on_ice_goes_on_just_the_same_after_a_reload():
    play = game_in(Maze(slip=0.5), seed=3)
    again = game_in(None)
    for _ in range(30):
        go(play, play.game.episode.actions[-1])
    again.session.restore(json.loads(json.dumps(play.session.keep())))
    for one in (play, again):
        go(one, one.game.episode.actions[0])
    assert again.view() == play.view()
    assert again.game.routes == play.game.routes


def test_an_episode_with_no_way_out_ends_at_the_step_limit():
    play = game_on("X10Y", step_limit=4)
    go(play, "right", "left", "right", "left")
    assert news(play).startswith("You ran out of steps.")


def test_a_maze_that_starts_on_its_goal_is_refused_with_a_reason():
    with pytest.raises(MazepupError, match="nothing to play"):
        game_in(Maze(goal=(0, 0)))


def test_each_small_maze_takes_five_steps():
    assert {small_maze(seed).shortest_route() for seed in range(len(SMALL_MAZES))} == {5}
