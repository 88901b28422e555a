"""Training could be over at once. Where it is meant to be watched, it keeps to the clock."""

from itertools import pairwise

import pytest

from mazepup import Maze
from mazepup.course.activities.network.contest import Entrant
from mazepup.lab.app import App
from mazepup.lab.screens.maze.session import MazeSession


def test_a_rover_shows_several_trails_and_is_then_tested():
    app = App("rover/laps")
    app.handle("run.train")
    run, trails = app.screen.run, []
    while run.mode == "train":
        app.tick(0.025)
        trails += [run.trip] * (run.trip is not None and run.trip not in trails)
    assert len(trails) >= 4
    app.settle()
    assert "of 10 tests" in run.status.news


@pytest.mark.parametrize("still", [False, True])
def test_the_contest_ends_the_same_however_it_is_paced(still):
    app = App("network/rays")
    app.device_reduces_motion, contest, boards = still, app.screen.contest, set()
    contest.session.seeds = iter([1])
    contest.train()
    while contest.player.mode == "train":
        app.tick(0.025)
        boards.add(app.view().partition("part contest-network-rover")[2].partition("<!--/part")[0])
    assert still or len(boards) >= 4
    for entrant in contest.session.entrants:
        in_one_go = Entrant(entrant.kind, contest.session.rays, 1).finish()
        assert (entrant.agent.to_data(), entrant.laps) == (in_one_go.agent.to_data(), in_one_go.laps)


def test_the_automatic_speed_never_runs_ahead_and_then_waits():
    app = App("maze")
    app.shared(MazeSession).use(Maze.random(61, 61, seed=1))
    app.handle("run.train")
    run, steps = app.screen.run, []
    while run.mode:
        app.tick(0.025)
        steps += [run.agent.steps] * (run.player.seconds > 8)  # By then, more than one episode is due in each tick.
    assert len(steps) > 10
    assert all(before < after for before, after in pairwise(steps))
