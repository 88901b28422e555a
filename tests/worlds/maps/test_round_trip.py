"""Random mazes, written in each format and with each typing habit, come back as they were."""

import csv
import io
import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from mazepup.basics.errors import MapError
from mazepup.worlds.maps import UnclearMapError, read_bytes, read_rows, read_text


@st.composite
def mazes(draw, inside="0111", ring=True):
    """Rows in mazepup's own letters. They are never square, so that swapping rows and columns shows."""
    height, width = draw(st.lists(st.integers(2, 8), min_size=2, max_size=2, unique=True))
    chance = random.Random(draw(st.integers(0, 10**6)))
    squares = chance.choices(inside, k=height * width)
    start, goal = chance.sample(range(height * width), 2)
    squares[start], squares[goal] = "X", "Y"
    rows = ["".join(squares[row * width : (row + 1) * width]) for row in range(height)]
    return ["0" * (width + 2), *(f"0{row}0" for row in rows), "0" * (width + 2)] if ring else rows


def spelt(rows, symbols):
    return [row.translate(str.maketrans("01XY", symbols)) for row in rows]


def cells(rows, separator, **options):
    file = io.StringIO()
    table = [[symbol.strip() for symbol in row] for row in rows]
    csv.writer(file, delimiter=separator, lineterminator="\n", **options).writerows(table)
    return file.getvalue().removesuffix("\n")


WRAPPINGS = {
    "packed": "\n".join,
    "spaces": lambda rows: "\n".join(" ".join(row) for row in rows),
    "commas": lambda rows: cells(rows, ","),
    "commas and spaces": lambda rows: "\n".join(", ".join(row) for row in rows),
    "semicolons": lambda rows: "sep=;\n" + cells(rows, ";"),
    "tabs": lambda rows: cells(rows, "\t"),
    "quoted cells": lambda rows: cells(rows, ",", quoting=csv.QUOTE_ALL),
    "one column": lambda rows: "\n".join(f'"{row}",' for row in rows),
    "json": lambda rows: json.dumps([list(row) for row in rows]),
    "strings": lambda rows: "desc = [\n" + "".join(f"  {row!r},  # it's a [row]\n" for row in rows) + "]",
    "numpy": lambda rows: f"import numpy as np\nmaze = np.array({[list(row) for row in rows]}, dtype=str)",
    "tuples": lambda rows: str(tuple(tuple(row) for row in rows)),
    "printed rows": lambda rows: "\n".join(str(list(row)) for row in rows),
}
HABITS = [
    str.lower,
    lambda text: text.replace('"', "\u201c").replace("'", "\u2019"),
    lambda text: "\n".join("    " + line for line in text.split("\n")),
    lambda text: "\n".join(line + " " * (number % 3) for number, line in enumerate(text.split("\n"))),
    lambda text: "My maze 2\n" + text,
    lambda text: f"\n\n{text}\n \n\n",
    lambda text: text.replace("\n", "\r\n"),
    lambda text: "\ufeff" + text,
]
habits = st.lists(st.booleans(), min_size=len(HABITS), max_size=len(HABITS))


def typed(text, chosen):
    for habit, used in zip(HABITS, chosen, strict=True):
        text = habit(text) if used else text
    return text.encode()


def square_of(rows, symbol):
    return divmod("".join(rows).index(symbol), len(rows[0]))


def assert_same(layout, rows):
    assert list(layout.rows) == spelt(rows, "0111")
    assert (layout.start, layout.goals) == (square_of(rows, "X"), (square_of(rows, "Y"),))


@pytest.mark.parametrize("wrapping", WRAPPINGS)
@settings(max_examples=40)
@given(mazes(), st.sampled_from(["01XY", "01SG", "10SG", "#.SG", "# SG", "X SG", "X.SG", "% P."]), habits)
def test_a_walled_maze_comes_back(wrapping, rows, symbols, chosen):
    data = typed(WRAPPINGS[wrapping](spelt(rows, symbols)), chosen)
    try:
        layout = read_bytes(data)
    except UnclearMapError as question:  # A ring of digits round scattered floor could be an open field.
        assert (symbols[2:], question.needs, question.walls) == ("SG", ("wall",), ("0", "1"))  # noqa: PT017
        layout = read_bytes(data, wall=symbols[0])
    assert_same(layout, rows)


@given(mazes("0111H-=", ring=False), st.sampled_from(list(WRAPPINGS.values())), habits)
def test_our_own_format_comes_back_with_hazards_and_light(rows, wrap, chosen):
    if chosen[4] and set(rows[0]) in ({"-"}, {"="}):
        return  # Under a title, that could be an underline, so it is refused.
    assert_same(read_bytes(typed(wrap(rows), chosen)), rows)
    assert_same(read_rows(rows), rows)


@given(mazes("111H", ring=False), st.sampled_from(list(WRAPPINGS.values())), habits)
def test_a_frozen_lake_comes_back(rows, wrap, chosen):
    assert_same(read_bytes(typed(wrap(spelt(rows, "0FSG")), chosen)), rows)


@settings(max_examples=200)
@given(mazes(ring=False), st.sampled_from(",;\t"), habits)
def test_a_spreadsheet_with_no_outer_wall_comes_back_or_is_refused(rows, separator, chosen):
    data = typed(cells(spelt(rows, "x SG"), separator), chosen)
    if {"1"} in (set(rows[0]), set(rows[-1])):
        with pytest.raises(MapError, match="only empty cells"):
            read_bytes(data)
    else:
        assert_same(read_bytes(data), rows)


@given(mazes(ring=False), habits)
def test_a_movingai_map_comes_back(rows, chosen):
    text = "\n".join(["type octile", f"height {len(rows)}", f"width {len(rows[0])}", "map", *spelt(rows, "T.GS")])
    assert_same(read_bytes(typed(text, chosen), start=square_of(rows, "X"), goals=[square_of(rows, "Y")]), rows)


@given(mazes("1", ring=False), st.randoms(use_true_random=True), habits)
def test_a_micromouse_maze_comes_back(rows, chance, chosen):
    height, width = len(rows), len(rows[0])
    across = {((r, c), (r, c + 1)) for r in range(height) for c in range(width - 1) if chance.random() < 0.4}
    down = {((r, c), (r + 1, c)) for r in range(height - 1) for c in range(width) if chance.random() < 0.4}
    lines = ["o---" * width + "o"]
    for r, row in enumerate(spelt(rows, "  SG")):
        sides = ["|" if c == width - 1 or ((r, c), (r, c + 1)) in across else " " for c in range(width)]
        floors = ["---" if r == height - 1 or ((r, c), (r + 1, c)) in down else "   " for c in range(width)]
        lines += ["|" + "".join(f" {mark} {side}" for mark, side in zip(row, sides, strict=True))]
        lines += ["o" + "o".join(floors) + "o"]
    layout = read_bytes(typed("\n".join(lines), chosen))
    assert_same(layout, rows)
    assert layout.fences == across | down


@given(mazes(), st.integers(1, 5), st.integers(0, 3), st.sampled_from(["1", "L", "P", "RGB", "RGBA", "I;16"]))
def test_a_picture_comes_back(rows, block, margin, mode):
    rows = spelt(rows, "0111")
    rows[0], rows[-1] = "0X" + rows[0][2:], rows[-1][:-2] + "Y0"
    small = Image.frombytes("L", (len(rows[0]), len(rows)), bytes(255 * (symbol != "0") for symbol in "".join(rows)))
    picture = Image.new("L", (small.width * block + 2 * margin, small.height * block + 2 * margin), 255)
    picture.paste(small.resize((small.width * block, small.height * block), Image.NEAREST), (margin, margin))
    if mode == "RGBA":  # All black, but the floor is see-through.
        black = Image.new("L", picture.size)
        picture = Image.merge("RGBA", [black, black, black, picture.point(lambda value: 255 - value)])
    elif mode == "I;16":  # The walls are a dark grey, which is 1000 out of 65535.
        picture = picture.convert("I").point(lambda value: value * 250 + 1000)
    file = io.BytesIO()
    picture.convert(mode).save(file, "PNG")
    assert_same(read_bytes(file.getvalue()), rows)


@settings(max_examples=300)
@given(mazes(), st.sampled_from(["01XY", "10SG", "#.SG"]), st.sampled_from(["", " ", ","]), st.data())
def test_a_slip_in_any_row_is_refused_and_never_skipped(rows, symbols, separator, data):
    table = [list(row) for row in spelt(rows, symbols)]
    row = data.draw(st.sampled_from([0, len(table) - 1, 1]))
    column = data.draw(st.integers(0, len(table[0]) - 1))
    table[row][column] = data.draw(st.sampled_from(["q", "O", "l", "2", "?", "Ol", *(["wall"] if separator else [])]))
    with pytest.raises(MapError, match=f"line {row + 1}"):
        read_text("\n".join(separator.join(row) for row in table))


@settings(max_examples=500)
@given(st.lists(st.sampled_from([*"01XYSG#.,;\t \n\n\n[]()'\"-|o%P", "o---o", "Maze", "type octile\n", "[[", "]]"])))
def test_any_text_gives_a_sound_layout_or_a_map_error(pieces):
    try:
        layout = read_text("".join(pieces))
    except MapError:
        return
    assert len({len(row) for row in layout.rows}) == 1
    assert set("".join(layout.rows)) <= set("01H-=")
    assert all(layout.rows[row][column] == "1" for row, column in (layout.start, *layout.goals))
