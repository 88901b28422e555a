"""What a report says, for each kind of world and agent. How it prints is tested in a browser."""

import csv
import re
from xml.etree import ElementTree

import pytest

from mazepup import Agent, Maze, MazepupError
from mazepup.basics.world_info import is_known
from mazepup.learning.methods import METHODS
from mazepup.worlds.box_pushing import BoxPushing
from mazepup.worlds.catalogue import CATALOGUE, make_world


def words(report):
    return " ".join(repr(report).split())


@pytest.fixture(scope="module")
def pusher():
    agent = Agent(BoxPushing(), seed=1)
    agent.train(1500)
    return agent


def test_a_report_has_every_part_and_leaves_the_agent_as_it_was(pusher, tmp_path):
    before = pusher.copy()
    report = pusher.report(tmp_path / "r.html", runs=3, boxes=[(3, 5)], figures=tmp_path / "figures")
    said = words(report)
    for part in ("gamma 0.99", "mean of 3 seeds", "deliveries falls time-outs", "Q in state ((5, 0), (4, 1))"):
        assert part in said
    assert "At gamma 0.99, the start's exact value is -160.764068. The best total reward is -171." in said
    assert "With the box at (3, 5)." in said
    assert pusher.history == before.history
    assert not re.search(r"<script|<link|<img|url\(|https?:", (tmp_path / "r.html").read_text())

    for name in ("rewards", "q-1", "v", "policy-1"):
        assert ElementTree.parse(tmp_path / "figures" / f"{name}.svg").getroot().tag.endswith("svg")
    rows = list(csv.DictReader((tmp_path / "figures" / "rewards.csv").read_text(encoding="utf-8-sig").splitlines()))
    other = Agent(BoxPushing(), seed=2)
    other.train(1500)
    assert [float(row["seed_2"]) for row in rows] == list(other.history.rewards)
    names = {}
    exec((tmp_path / "figures" / "program.py").read_text(), names)
    assert names["agent"].history == pusher.history


def test_an_untried_action_is_not_shown_as_knowledge():
    # In the middle square only "left" was tried, so "right" looks best at 0. The first square knows its one move.
    agent = Agent.from_table(Maze("X1Y"), {(0, 0): {"right": -2}, (0, 1): {"left": -1}}, gamma=0.9)
    report = agent.report()
    assert (list(report.figures["policy-1"].values), report.figures["policy-1"].shaded) == ([(0, 0)], [(0, 1)])
    assert "? marks an action that was never tried" in words(report)


def test_a_table_from_elsewhere_says_what_cannot_be_shown():
    table = {(0, 0): {"right": 1}, (0, 1): {"left": 2, "right": 1}}
    said = words(Agent.from_table(Maze("X1Y"), table, history=[-3, -1, 2], gamma=0.9).report())
    assert "Other seeds cannot be tried. Its table was learnt elsewhere" in said
    assert "The history does not say how its episodes ended" in said
    assert "the cause cannot be named" in said
    assert "learning_rate" not in said


@pytest.mark.parametrize("name", CATALOGUE)
def test_every_built_in_world_has_a_report(name):
    agent = Agent(make_world(name), seed=1)
    agent.train(3)
    report = agent.report(runs=2)
    assert report.pages <= 5
    has_program = is_known(agent.world) or agent.in_force.info.control
    assert ("agent.train(3)" if has_program else "train for 3 episodes") in words(report)


@pytest.mark.parametrize("method", METHODS)
def test_every_method_is_described(method):
    agent = Agent(Maze("X11Y"), seed=1, method=method)
    agent.train(5)
    assert f"method {method}" in words(agent.report())


def test_a_live_world_is_not_trained_again_unasked():
    class Button:
        def actions(self, state):
            return ["press"]

        def reset(self):
            return 0

        def step(self, action):
            return 1, 1.0, True

    agent = Agent(Button(), seed=1)
    agent.train(4)
    said = words(agent.report())
    assert "other seeds are trained only if you ask" in said
    assert "no exact values" in said


def test_prose_stays_text_and_too_much_is_said_but_not_cut(capsys):
    agent = Agent(Maze("X1Y"), seed=1)
    page = agent.report(prose="<script>x</script>", author="<b>", title="<i>").picture().document()
    assert not re.search("<script>|<b>|<i>", page)
    assert "pages" not in "".join(capsys.readouterr())
    assert "The end." in repr(agent.report(prose="A few words. " * 3000 + "\n\nThe end."))
    assert "pages, not 6" in "".join(capsys.readouterr())


@pytest.mark.parametrize(
    ("options", "message"),
    [({"name": "r.pdf"}, "ends in .html"), ({"boxes": [(1, 1)]}, "no box"), ({"runs": 0}, "runs must be")],
)
def test_a_wrong_option_is_named(options, message):
    with pytest.raises(MazepupError, match=message):
        Agent(Maze("X1Y")).report(**options)
