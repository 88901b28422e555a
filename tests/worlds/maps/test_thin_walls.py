"""Mazes whose walls lie between the squares, in every way that they are drawn or listed."""

import json
import random

import pytest

from mazepup import Maze
from mazepup.basics.errors import MapError
from mazepup.worlds.maps import UnclearMapError, read_bytes, read_text


class Walls:
    """A random maze: `above` and `left` hold the squares that have a wall on that side, including the far edges."""

    def __init__(self, seed, height=None, width=None):
        chance = random.Random(seed)
        self.height, self.width = height, width = (height, width) if height else chance.sample(range(3, 8), 2)
        self.cells = [(r, c) for r in range(height) for c in range(width)]
        self.above = {
            (r, c) for r in range(height + 1) for c in range(width) if r % height == 0 or chance.random() < 0.5
        }
        self.left = {(r, c) for r in range(height) for c in range(width + 1) if c % width == 0 or chance.random() < 0.5}
        self.above.add((1, 0))  # With no line at all in some row or column, a drawing could not show that it is there.
        self.left.add((0, 1))
        self.fences = {((r - 1, c), (r, c)) for r, c in self.above if 0 < r < height}
        self.fences |= {((r, c - 1), (r, c)) for r, c in self.left if 0 < c < width}

    def sides(self, r, c):
        """North, east, south and west."""
        return [
            int(wall)
            for wall in ((r, c) in self.above, (r, c + 1) in self.left, (r + 1, c) in self.above, (r, c) in self.left)
        ]

    def byte(self, r, c):
        return sum(wall << bit for bit, wall in enumerate(self.sides(r, c)))

    def with_gaps(self):
        self.above.remove((0, 1))
        self.left.remove((self.height - 1, self.width))
        return self

    def drawn(self, style, wide, tall, marks):
        def post(r, c):
            arms = [(r - 1, c) in self.left, (r, c) in self.above, (r, c) in self.left, (r, c - 1) in self.above]
            return " ╵╶└╷│┌├╴┘─┴┐┤┬┼"[sum(arm << bit for bit, arm in enumerate(arms))] if style == "box" else style

        dash, bar = "─│" if style == "box" else "-|"
        lines, columns = [], range(self.width + 1)
        for r in range(self.height + 1):
            lines.append("".join(post(r, c) + (dash if (r, c) in self.above else " ") * wide for c in columns))
            for line in range(tall * (r < self.height)):
                inside = [marks.get((r, c), " ") if line == 0 else " " for c in columns]
                lines.append("".join((bar if (r, c) in self.left else " ") + inside[c].center(wide) for c in columns))
        return "\n".join(line.rstrip() for line in lines)

    def check(self, layout, start, goals):
        assert layout.rows == ("1" * self.width,) * self.height
        assert (layout.fences, layout.start, set(layout.goals)) == (self.fences, start, set(goals))


@pytest.mark.parametrize("style", ["+", "o", "box"])
@pytest.mark.parametrize(("wide", "tall"), [(1, 1), (2, 1), (3, 1), (5, 2)])
def test_a_drawing_comes_back_with_marks_or_with_gaps(style, wide, tall):
    for seed in range(30):
        walls = Walls(seed)
        start, goal = random.Random(seed).sample(walls.cells, 2)
        marks = dict(zip((start, goal), ["SG", "SE", "AB"][seed % 3], strict=True))
        walls.check(read_text(walls.drawn(style, wide, tall, marks)), start, [goal])
        walls.check(read_text(walls.with_gaps().drawn(style, wide, tall, {})), (0, 1), [walls.cells[-1]])


@pytest.mark.parametrize("wide", [0, 1, 2])
def test_box_drawing_with_no_line_for_the_squares_comes_back(wide):
    for seed in range(30):
        walls = Walls(seed).with_gaps()
        walls.check(read_text(walls.drawn("box", wide, 0, {})), (0, 1), [walls.cells[-1]])


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("+S +--+/|  |  |/+  +  +/|     E/+--+--+", 2),
        ("  S/+  +--+/|  |  |/+  +  +/|       E/+--+--+", 2),
        ("╔═══╦═══╗/║ S ║ G ║/║   ╹   ║/║       ║/╚═══════╝", 3),
        ("+-------+/| S | G |/|   +   |/|       |/+-------+", 3),
        (" - - -/|S|. G|//|. . .|/ - - -", 4),
        ("+,-,+,-,+/|,S,|,G,|/+,,+,,+/|,,,,|/+,-,+,-,+", 3),
        ("   ___/|_  | |/|  _  |/|_|_  |", 4),
        ("+--+--+/|S |  |/| -- -|/| --- |/|    G|/+-----+", 7),  # Drawn freehand, so each character is a square.
        ("+-----+/|S.#.G|/|.....|/+-----+", 6),  # Only a frame, round squares of one character.
    ],
)
def test_other_drawings_have_their_routes(text, steps):
    assert Maze(text.replace("/", "\n")).shortest_route() == steps


def test_a_slip_in_a_drawing_is_never_read_as_another_shape():
    chance = random.Random(2)
    for seed in range(200):
        walls = Walls(seed)
        lines = walls.drawn("+", 3, 1, {(0, 0): "S", (1, 1): "G"}).split("\n")
        row = chance.randrange(len(lines))
        at = chance.randrange(1, len(lines[row]))
        lines[row] = lines[row][:at] + chance.choice(["", lines[row][at] * 2]) + lines[row][at + 1 :]
        try:
            layout = read_text("\n".join(lines))
        except MapError:
            continue
        assert (len(layout.rows), len(layout.rows[0])) == (walls.height, walls.width)


def test_the_num_example_from_the_mms_simulator_is_its_drawing():
    layout = read_text("0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 0 1 1\n1 1 1 1 0 0\n2 0 0 1 1 0\n2 1 1 1 0 1\n")
    assert layout[:4] == (("111", "111"), (1, 0), ((0, 1), (1, 1)), {((0, 1), (0, 2)), ((1, 0), (1, 1))})


@pytest.mark.parametrize("size", [16, 32])
def test_micromouse_files_start_at_the_bottom_left_and_end_in_the_centre(size):
    walls = Walls(size, size, size)
    squares = [(x, y) for x in range(size) for y in range(size)]
    binary = bytes(walls.byte(size - 1 - y, x) for x, y in squares)
    text = "\r\n".join(" ".join(map(str, [x, y, *walls.sides(size - 1 - y, x)])) for x, y in squares)
    centre = [(r, c) for r in (size // 2 - 1, size // 2) for c in (size // 2 - 1, size // 2)]
    for data in [binary, text.encode()] + [walls.drawn("o", 3, 1, {}).encode()] * (size == 16):
        walls.check(read_bytes(data), (size - 1, 0), centre)
        walls.check(read_bytes(data, goals=[(0, 0)]), (size - 1, 0), [(0, 0)])
    with pytest.raises(MapError, match="disagree"):
        read_bytes(bytes([binary[0] ^ 1]) + binary[1:])
    with pytest.raises(MapError, match="cut short"):
        read_text(text.rpartition("\r\n")[0])


def test_a_grid_of_digits_that_is_six_wide_is_not_a_num_file():
    assert read_text("1 1 0 0 0 0\n0 1 1 1 1 0\n0 0 0 0 1 0\n1 0 0 0 1 1").rows[0] == "110000"


@pytest.mark.parametrize("seed", range(5))
def test_other_lists_of_sides_come_back(seed):
    walls = Walls(seed)
    rows = [[(r, c) for c in range(walls.width)] for r in range(walls.height)]

    table = ["  cell  ,E,W,N,S"]
    for r, c in walls.cells:
        north, east, south, west = (1 - wall for wall in walls.sides(r, c))
        table.append(f'"({r + 1}, {c + 1})",{east},{west},{north},{south}')
    walls.check(read_text("\n".join(table)), walls.cells[-1], [(0, 0)])

    digits = "\n".join("".join(f"{walls.byte(*cell):X}" for cell in row) for row in rows)
    walls.check(read_text(f"{digits}\n\n0,1\n2,0\nNEE"), (1, 0), [(0, 2)])

    for names, wall in ("north east south west", 1), ("top right bottom left", 1), ("N E S W", 0):
        squares = [
            [dict(zip(names.split(), (side == wall for side in walls.sides(*cell)), strict=True)) for cell in row]
            for row in rows
        ]
        text = json.dumps({"maze": squares, "start": {"row": 1, "col": 0}, "goal": {"row": 0, "col": 2}})
        walls.check(read_text(text), (1, 0), [(0, 2)])


def test_a_closed_drawing_asks_for_its_ends_and_shows_its_walls():
    walls = Walls(1)
    with pytest.raises(UnclearMapError) as caught:
        read_text(walls.drawn("+", 2, 1, {}))
    assert (caught.value.needs, caught.value.draft.fences) == (("start", "goal"), walls.fences)
