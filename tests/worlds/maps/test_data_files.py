"""Maps that programs save: JSON objects, and NumPy's files as NumPy itself writes them."""

import io
import json
import pickle
import random
import zipfile

import numpy
import pytest

from mazepup import Maze
from mazepup.basics.errors import MapError
from mazepup.worlds.maps import UnclearMapError, read_bytes, read_text

GRID = [[0, 0, 1, 0], [1, 0, 1, 0], [1, 0, 0, 0]]  # 1 is wall. (0, 0) to (2, 3) is 5 steps, and to (0, 3) is 7.
ROWS = ("1101", "0101", "0111")


def saved(write, *arrays, **options):
    file = io.BytesIO()
    write(file, *arrays, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "goal", "words"),
    [
        ({"maze": GRID}, (2, 3), "corners"),
        ({"name": "Level 1", "level": {"tiles": GRID}, "path": [[0, 0], [0, 1], [1, 1]]}, (2, 3), "'tiles'"),
        ({"grid": GRID, "visited": GRID, "start": [0, 0], "goal": [0, 3]}, (0, 3), "The row comes first"),
        ({"grid": GRID, "start_pos": [0, 0], "exit1": [3, 0]}, (0, 3), "The column comes first"),
        ({"grid": GRID, "start": {"x": 0, "y": 0}, "end": {"x": 3, "y": 0}}, (0, 3), "The file gives"),
        ({"grid": GRID, "start": {"row": 0, "col": 0}, "goals": [{"row": 2, "col": 1}]}, (2, 1), "The file gives"),
        ({"grid": GRID, "start": "0,0", "target": [1, 1]}, (1, 1), "The file gives"),
        ({"map": ["S.#G", "#.#.", "#..."], "goal": [2, 2]}, (0, 3), "text art"),
        ({"maze": [{"row": row} for row in GRID]}, (2, 3), "corners"),
        ({"layout": "S.#G\n#.#.\n#..."}, (0, 3), "text art"),
    ],
)
def test_the_grid_in_an_object_is_read_with_its_ends(data, goal, words):
    for layout in read_text(f"```json\n{json.dumps(data, indent=1)}\n```"), read_text(json.dumps(data, sort_keys=True)):
        assert layout[:3] == (ROWS, (0, 0), (goal,))
        assert words in " ".join(layout.notes)
    assert Maze(data).goal == goal


@pytest.mark.parametrize(
    ("ends", "words"),
    [
        ({"start": [0, 0], "goal": [2, 1]}, None),  # (1, 2) is a wall, so this order is settled.
        ({"start": [1, 1], "goal": [9, 9]}, "does not fit"),
        ({"start": [0, 0], "goal": 11}, "not clearly"),
        ({"startX": 0, "startY": 0}, "not clearly"),
    ],
)
def test_ends_that_cannot_be_made_out_are_asked_for_and_never_replaced_by_corners(ends, words):
    text = json.dumps({"maze": GRID} | ends)
    if words is None:
        assert read_text(text, wall=1).goals == ((2, 1),)
    else:
        with pytest.raises(UnclearMapError, match=words):
            read_text(text, wall=1)
    assert read_text(text, start=(0, 0), goals=[(0, 3)])[:3] == (ROWS, (0, 0), ((0, 3),))


@pytest.mark.parametrize(
    "text",
    [
        '{"maze": ["...", ".#.", "..."], "start": [0, 1], "goal": [0, 2]}',
        'maze = ["...", ".#.", "..."]\nstart = (0, 1)\ngoal = (0, 2)',
    ],
)
def test_the_order_of_row_and_column_is_asked_when_both_fit(text):
    with pytest.raises(UnclearMapError, match=r"\[0, 1\].*The row or the column could come first") as caught:
        read_text(text)
    assert (caught.value.needs, caught.value.draft.rows) == (("start", "goal"), ("111", "101", "111"))


def test_a_python_dictionary_is_read_like_json():
    commented = "// Level 1\n" + json.dumps({"maze": GRID, "start": [0, 0], "goal": [0, 3]}, indent=2)
    assert read_text(commented).goals == ((0, 3),)
    assert read_text(f"level = {{'maze': {GRID}, 'start': (0, 0), 'goal': (0, 3)}}")[:3] == (ROWS, (0, 0), ((0, 3),))


@pytest.mark.parametrize("kind", ["bool", "uint8", "int16", ">i4", "int64", "float16", "float32", ">f8", "U1", "S1"])
def test_an_array_of_any_plain_kind_and_order_is_read(kind):
    array = numpy.array(GRID).astype(kind)
    for value in array, numpy.asfortranarray(array), array[None, :, :, None]:
        for write in numpy.save, numpy.savez, numpy.savez_compressed:
            assert read_bytes(saved(write, value))[:3] == (ROWS, (0, 0), ((2, 3),))


def test_other_things_that_numpy_writes_are_read():
    array = numpy.array(GRID)
    files = [
        saved(numpy.lib.format.write_array, array, version=(2, 0)),
        saved(numpy.lib.format.write_array, array, version=(3, 0)),
        saved(numpy.save, array * 255),
        saved(numpy.save, numpy.array(["S.#.", "#.#.", "#..G"])),
        saved(numpy.savetxt, array),
        saved(numpy.savetxt, -array, fmt="%3d"),
        saved(numpy.savetxt, array, delimiter=",", header="My maze"),
    ]
    for data in files:
        assert read_bytes(data)[:3] == (ROWS, (0, 0), ((2, 3),))
    assert read_bytes(saved(numpy.savez, maze=array, start=(0, 0), goal=(0, 3), seed=7)).goals == ((0, 3),)


def zipped(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (
            b'{"walls": [[0, 1], [1, 1], [1, 0]], "size": 5}',
            "no grid of squares in this JSON. It holds 'walls' and 'size'",
        ),
        (json.dumps({"easy": GRID, "hard": GRID}).encode(), "2 grids, among them 'easy' and 'hard'"),
        (b'{"maze": [[1, 0],\n [1, 1]', "JSON cannot be read at line 2"),
        (b'{"maze": ' + b"[" * 100_000, "nested too deeply"),
        (b'{"maze": [[{"type": "wall"}]]}', "north"),
        (b'{"format": "mazepup-agent", "version": 1}', "saved agent"),
        (saved(numpy.save, numpy.array(GRID, object)), "Python objects"),
        (saved(numpy.save, numpy.zeros((2, 3, 4))), r"shape \(2, 3, 4\)"),
        (saved(numpy.save, numpy.zeros(5)), r"shape \(5,\)"),
        (saved(numpy.save, numpy.zeros((2, 2), complex)), "neither plain numbers"),
        (saved(numpy.save, numpy.array([[0, 0.5]])), "'0.5'"),
        (saved(numpy.save, numpy.zeros((3000, 1), bool)), "too big"),
        (saved(numpy.save, numpy.array(GRID))[:-1], "cut short"),
        (saved(numpy.savez, numpy.array(GRID))[:-30], "cut short"),
        (zipped("maze.npy", bytes(33_000_000)), "too big"),
        (zipped("xl/workbook.xml", ""), "CSV UTF-8"),
        (zipped("maze.txt", "X1Y"), "zip file"),
        (pickle.dumps(GRID), "pickle"),
        (b"<!DOCTYPE html><p>X1Y", "web page"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_holds_no_map_is_refused_with_the_cause(data, message):
    with pytest.raises(MapError, match=message):
        read_bytes(data)


def test_a_damaged_file_gives_a_map_error_and_nothing_else():
    chance = random.Random(1)
    files = [saved(numpy.save, numpy.array(GRID)), saved(numpy.savez_compressed, maze=GRID, start=(0, 0))]
    files.append(json.dumps({"maze": GRID, "start": [0, 0], "goal": {"row": 0, "col": 3}}).encode())
    refused = 0
    for data in files * 500:
        at = chance.randrange(len(data))
        try:
            read_bytes(data[:at] + bytes([chance.choice([chance.randrange(256), *b'0[]{}",'])]) + data[at + 1 :])
        except MapError:
            refused += 1
    assert refused > 500
