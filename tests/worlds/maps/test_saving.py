"""A saved map opens again as the same world."""

import random

import pytest

from mazepup import Maze
from mazepup.basics.errors import BadValueError, MapError
from mazepup.basics.scene import DIRECTIONS
from mazepup.cli.opening import open_world
from mazepup.cli.terminal.output import Terminal
from mazepup.worlds import BoxPushing
from mazepup.worlds.box_pushing.box_rules import LEVELS
from mazepup.worlds.maps import Layout, read_text


def random_maze(seed, fenced):
    chance = random.Random(seed)
    height, width = chance.randint(1, 6), chance.randint(1, 6)
    cells = [(row, column) for row in range(height) for column in range(width)]
    tiles = dict(
        zip(cells, chance.choices(chance.choice(["0111H-=", "1", "-", "=H", "01"]), k=len(cells)), strict=True)
    )
    start, exits = chance.choice(cells), chance.sample(cells, chance.randint(1, min(3, len(cells))))
    tiles |= {cell: chance.choice("1111-=") for cell in (start, *exits)}
    rows = tuple("".join(tiles[row, column] for column in range(width)) for row in range(height))
    pairs = [(cell, (cell[0] + down, cell[1] + 1 - down)) for cell in cells for down in (0, 1)]
    fences = [pair for pair in pairs if fenced and pair[1] in tiles and chance.random() < 0.4]
    settings = {
        "slip": chance.random(),
        "goal_reward": chance.choice([10, 1e9, 1e-7]),
        "step_reward": -chance.random(),
        "hazard_reward": -3,
        "give_up": -5,
        "moves": chance.sample(list(DIRECTIONS), chance.randint(1, 8)),
    }
    settings = {name: value for name, value in settings.items() if chance.random() < 0.2}
    prizes = {cell: chance.choice([None, None, 0, -2.5, 10]) for cell in exits}
    return Maze(Layout(rows, start, (start,)), exits=prizes, fences=fences, **settings)


@pytest.mark.parametrize(("name", "fenced"), [("maze.txt", False), ("maze.txt", True), ("maze.CSV", False)])
def test_any_maze_opens_again_with_all_its_squares_exits_and_settings(tmp_path, name, fenced):
    for seed in range(400):
        maze = random_maze(seed, fenced)
        maze.save(tmp_path / name)
        assert Maze.open(tmp_path / name).to_data() == maze.to_data(), seed


def test_a_plain_maze_is_saved_just_as_it_is_typed(tmp_path):
    (tmp_path / "maze.txt").write_text("X1H\n0-Y\n")
    Maze.open(tmp_path / "maze.txt").save(tmp_path / "maze.txt")
    assert (tmp_path / "maze.txt").read_text() == "X1H\n0-Y\n"


SAVED = """\
+---+---+---+
| X |     Y |
+   +   +---+
| -   H   Y |
+---+---+---+

mazepup map 1
slip = 0.2
moves = up, down, right
exit = 1, 2, 10
exit = 0, 2
bright = 0, 0
"""


def test_version_1_reads_and_writes_as_documented(tmp_path):
    maze = Maze(SAVED)
    assert (maze.exits, maze.slip, maze.moves) == ({(1, 2): 10, (0, 2): 1}, 0.2, ["up", "down", "right"])
    assert (maze[0, 0], maze[1, 0], maze[1, 1], maze.actions((0, 0))) == ("bright light", "light", "hazard", ["down"])
    assert maze.notes == ("The map sets slip, moves and the prizes at its exits.",)
    maze.save(tmp_path / "maze.txt")
    assert (tmp_path / "maze.txt").read_text() == SAVED


def test_what_the_user_gives_overrules_the_saved_map(tmp_path):
    (tmp_path / "maze.txt").write_text(SAVED)
    typed = open_world(str(tmp_path / "maze.txt"), {"slip": "0", "goal": ["1,2"]}, Terminal())
    for maze in Maze.open(tmp_path / "maze.txt", slip=0, goal=(1, 2)), typed:
        assert (maze.slip, maze.exits, maze.moves) == (0, {(1, 2): 1}, ["up", "down", "right"])


def test_a_saved_map_survives_a_spreadsheet():
    maze = Maze('X;1;Y;\r\n0;H;Y;\r\n;;;\r\n"mazepup map 1";;;\r\nslip;0.2;;\r\nexit;1;2;10\r\n')
    assert (maze.text, maze.slip, maze.exits) == ("X1Y\n0HY", 0.2, {(1, 2): 10, (0, 2): 1})


@pytest.mark.parametrize(
    ("facts", "message"),
    [
        ("2", "newer mazepup"),
        ("1\nslip", "Line 4 .* a name and its value"),
        ("1\nexit = 0, 1, 5", "'exit = 0, 1, 5' .* an X or a Y"),
        ("1\nslipp = 0.2", "Did you mean 'slip'"),
        ("1\nslip = 7", "slip"),
        ("1\nexit = 0, 2, lots", "reward"),
    ],
)
def test_a_bad_line_below_a_saved_map_is_refused(facts, message):
    with pytest.raises((ValueError, TypeError), match=message):
        Maze(f"X1Y\n\nmazepup map {facts}")


@pytest.mark.parametrize(
    ("name", "message"), [("maze.csv", "thin walls.*txt"), ("maze.png", r"\.txt or \.csv for a map")]
)
def test_a_name_that_cannot_hold_the_maze_is_refused_and_the_old_file_stays(tmp_path, name, message):
    (tmp_path / name).write_text("old")
    with pytest.raises(BadValueError, match=message):
        Maze(SAVED).save(tmp_path / name)
    assert (tmp_path / name).read_text() == "old"


def test_a_saved_web_page_says_what_it_is(tmp_path):
    Maze().save(tmp_path / "maze.html")
    with pytest.raises(MapError, match="web page"):
        Maze.open(tmp_path / "maze.html")


@pytest.mark.parametrize("columns", [1, 5, 19, 25, 37, 70])
def test_a_printed_maze_opens(columns):
    fences = [((0, 0), (1, 0))] + [((2, 0), (2, 1))] * (columns > 1)
    for maze in Maze.random(5, columns, seed=1), Maze(Maze.random(5, min(columns, 50), seed=2).text, fences=fences):
        assert Maze(read_text(repr(maze))).to_data() == maze.to_data()


@pytest.mark.parametrize("name", ["board.txt", "board.csv"])
@pytest.mark.parametrize("layout", [*LEVELS, "..x.\n.B.G\nA..."])
def test_a_box_pushing_board_opens_again_with_its_rules(tmp_path, name, layout):
    for settings in {}, {"noise": 0.1, "step_limit": 70, "agent_box_distance": False}:
        world = BoxPushing(layout, **settings)
        world.save(tmp_path / name)
        assert BoxPushing.open(tmp_path / name).board == world.board
        assert open_world(str(tmp_path / name), {}, Terminal()).board == world.board
        with pytest.raises(MapError, match="BoxPushing"):
            Maze.open(tmp_path / name)


@pytest.mark.parametrize(
    ("text", "steps"), [('{"maze": [[1, 0], [1, 1]]}', 2), ("XXXX\nXAOX\nXOBX\nXXXX", 2), ("XXXX\nA..B\nXXXX", 3)]
)
def test_the_command_line_takes_these_for_mazes(tmp_path, text, steps):
    (tmp_path / "maze").write_text(text)
    assert open_world(str(tmp_path / "maze"), {}, Terminal()).shortest_route() == steps
