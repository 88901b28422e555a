"""Maps that bring their own symbols, and the questions that are asked when a map could mean two things."""

import random

import pytest

from mazepup import Maze
from mazepup.basics.errors import MapError
from mazepup.worlds.maps import UnclearMapError, read_rows, read_text

# From (0, 1) it is 1 down, 4 along, then 3 down to (4, 5): 8 steps. The left-hand way is a dead end.
MAZE = ["0X00000", "0111110", "0100010", "0111010", "00000Y0"]
SQUARES = (tuple(row.replace("X", "1").replace("Y", "1") for row in MAZE), (0, 1), ((4, 5),))


def read(text, **options):
    return read_text(text.replace("/", "\n"), **options)


def question(text, **options):
    with pytest.raises(UnclearMapError) as caught:
        read(text, **options)
    return caught.value


def drawn(symbols, between=""):
    table = dict(zip("01XY", symbols, strict=True))
    return "\n".join(between.join(table[square] for square in row) for row in MAZE)


GROUNDS = [
    "#.",
    "# ",
    "* ",
    "*.",
    "*0",
    "X_",
    "XO",
    "W.",
    "WO",
    "% ",
    "1.",
    "0 ",
    "#o",
    "#-",
    "█░",
    "⬛⬜",
    "⬜⬛",
    "🧱🌿",
    "10",
]


@pytest.mark.parametrize("marks", ["SG", "SE", "SF", "AB", "se", "🐭🧀", None])
@pytest.mark.parametrize("ground", GROUNDS)
def test_any_usual_walls_floor_and_marks_give_the_same_maze(ground, marks):
    layout = read_text(drawn(ground + (marks or ground[1] * 2)))
    assert layout[:3] == SQUARES
    assert Maze(layout).shortest_route() == 8


@pytest.mark.parametrize(
    "text",
    [
        drawn(["██", "  ", "S ", " E"]),
        drawn(["##", "  ", "  ", "  "]),
        drawn(["🧱", "  ", "🐶", "🦴"]),
        drawn(["⬛\ufe0f", "⬜\ufe0f", "🟢", "🔴"], " "),
        drawn("B.SG", "   "),
        drawn(["-1", "0", "0", "0"], " "),
        drawn(["255", "0", "0", "0"], ","),
        drawn(["1", "", "S", "G"], ","),
        drawn("#.XY"),
        drawn(". SG"),
        drawn("# pg"),
        drawn("#.S."),
        drawn("#..G"),
        "5 7\n" + drawn("#.SE"),
        "7\n5\n" + drawn("1000", " "),
        drawn("#...") + "\nStart: 0, 1\nGoal: (4, 5)",
    ],
)
def test_other_ways_of_drawing_give_the_same_maze(text):
    assert read_text(text)[:3] == SQUARES


def test_every_square_of_a_wide_way_out_is_a_goal():
    layout = read("#  ####/#     #/####  #/#     #/#  ####/#  ####")
    assert (layout.start, layout.goals) == ((0, 1), ((5, 1), (5, 2)))


def test_a_gap_at_the_end_of_a_line_survives_an_editor_that_trims_spaces():
    assert read("# ###/#   #/# #/#####")[:3] == (("01000", "01110", "01011", "00000"), (0, 1), ((2, 4),))
    with pytest.raises(MapError, match="uneven: line 3"):
        read("# ###/#   #/#  #/#####")


@pytest.mark.parametrize(
    "rows",
    [
        [[0, 0, 0, 0], [0, 1, 1, 0], [0, 1, 1, 0], [0, 0, 0, 0]],  # One solid rock.
        ["00000", "01010", "00000", "01010", "00000"],  # Scattered rocks.
        ["00000", "01110", "01000", "01000", "00000"],  # One bent rock, with no route along it.
        ["0S00", "0110", "0110", "00G0"],
        ["00000", "0S1G0", "00000", "01010", "00000"],
        ["11111", "1S1G1", "11111"],
    ],
)
def test_a_ring_that_could_be_an_open_field_is_a_question(rows):
    with pytest.raises(UnclearMapError, match="open field") as caught:
        read_rows(rows)
    assert caught.value.needs == ("wall",)


def test_the_field_with_one_rock_takes_six_steps_once_the_wall_is_named():
    assert Maze([[0, 0, 0, 0], [0, 1, 1, 0], [0, 1, 1, 0], [0, 0, 0, 0]], wall=1).shortest_route() == 6


def test_no_field_of_scattered_rocks_is_read_as_walking_on_them():
    chance = random.Random(1)
    for _ in range(500):
        size = chance.randint(6, 12)
        rows = [[int(0 < r < size - 1 > c > 0 and chance.random() < 0.25) for c in range(size)] for r in range(size)]
        try:
            assert read_rows(rows).rows[0] == "1" * size
        except UnclearMapError as asked:
            assert asked.needs == ("wall",)  # noqa: PT017


def test_every_walled_maze_of_digits_opens_without_a_question():
    for seed in range(100):
        maze = Maze.random(7, 9, seed=seed, loops=0.1)
        inside = maze.text.translate(str.maketrans("01XY", "1000")).split()
        layout = read_rows(["1" * 11, *(f"1{row}1" for row in inside), "1" * 11])
        assert Maze(layout).shortest_route() == maze.shortest_route()


@pytest.mark.parametrize(
    ("text", "words", "needs", "answers", "steps"),
    [
        (
            "M..#/##.#/...C",
            "'M' at line 1, column 1 and 'C' at line 3",
            "start goal",
            {"start": (0, 0), "goal": (2, 3)},
            5,
        ),
        ("1111/1201/1131/1111", "2 at line 2, column 2 and 3 at", "start goal", {"start": (1, 1), "goal": (2, 2)}, 2),
        ("S.#/#.X", "'X' at line 2, column 3, which may mark the goal", "goal", {"goal": (1, 2)}, 3),
        ("Soo/..o/..G", "Which symbol is wall in this map, 'o' or '.'", "wall", {"wall": "o"}, 4),
        ("S**./..*./..*G", "'\\*' could be a path", "wall", {"wall": "."}, 5),
        ("S#oo/o#oo/o##G", "'#' could be a path", "wall", {"wall": "o"}, 5),
        ("#  ##/#   #/#####", "no start and no goal", "start goal", {"start": (0, 1), "goal": (1, 3)}, 3),
        (
            "oo~/~oo",
            "also unclear whether 'o' or '~'",
            "wall start goal",
            {"wall": "~", "start": (0, 0), "goal": (1, 2)},
            3,
        ),
        (
            "3 4/0 2/2 0/1 1 0 0/0 0 0 1/0 1 0 1",
            r"\[0, 2, 2, 0\]",
            "wall start goal",
            {"start": (0, 2), "goal": (2, 0)},
            4,
        ),
        ("S.S/..G", "two starts", "start", {"start": (0, 2)}, 1),
    ],
)
def test_an_unclear_map_asks_a_question_whose_answer_opens_it(text, words, needs, answers, steps):
    with pytest.raises(UnclearMapError, match=words) as caught:
        read(text)
    assert caught.value.needs == tuple(needs.split())
    assert caught.value.draft is not None
    assert Maze(text.replace("/", "\n"), **answers).shortest_route() == steps


def test_every_answer_that_a_question_offers_is_accepted():
    chance, asked = random.Random(1), 0
    for _ in range(3000):
        ground = chance.sample("#X*W01.o_~2⬛⬜ ", 2)
        rows = [chance.choices(ground, k=5) for _ in range(4)]
        rows[1][0], rows[2][-1] = chance.choice(["SG", "AB", "MC", ground[0] * 2, "S" + ground[0]])
        text, answers = "\n".join(map("".join, rows)), {}
        while True:
            try:
                read_text(text, **answers)
            except UnclearMapError as error:
                assert not {"goals" if need == "goal" else need for need in error.needs} & set(answers), text  # noqa: PT017
                asked += 1
                if "wall" in error.needs:
                    answers["wall"] = chance.choice(error.walls)
                else:
                    answers |= {"start": (1, 0), "goals": [(2, 4)]}
                continue
            except MapError as error:
                assert "cannot be the wall" not in str(error), text  # noqa: PT017
            break
    assert asked > 1000


def test_the_draft_of_a_walled_grid_has_its_ring_as_wall():
    asked = question("1111/1201/1131/1111")
    assert (asked.draft.rows, asked.walls) == (("0000", "0110", "0010", "0000"), ("1", "0"))


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("#####/#S$$#/#..G#", {}, r"'\$' at line 2, column 3 .* Change it to '#' for wall or '\.' for floor"),
        ("S.E/#.G", {}, "'E' at line 1, column 3"),
        ("S.#/..G", {"wall": "*"}, r"'\*' cannot be the wall in this map. '#' is wall"),
        ("3 9/S.../..../...G", {}, "not the size of the map, which is 3 by 4"),
        ("..../.B.G/A...", {}, "BoxPushing"),
    ],
)
def test_a_symbol_that_cannot_be_placed_is_refused(text, options, message):
    with pytest.raises(MapError, match=message):
        read(text, **options)
