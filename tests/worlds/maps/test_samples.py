"""Every sample map reads as its author meant it. The routes are measured by a search of our own."""

from collections import deque

import pytest

from mazepup.basics.errors import MapError
from mazepup.worlds.maps import UnclearMapError, read_bytes, read_map_file

MOVINGAI = {"start": (1, 1), "goals": [(4, 8)]}
SAMPLES = [
    ("art.txt", {}, "art", 14),
    ("art-unreachable.txt", {}, "art", None),
    ("binary-spaces.txt", {}, "digits", 14),
    ("binary-spaces.txt", {"wall": 0}, "digits", 10),
    ("binary-packed.txt", {}, "digits", 16),
    ("list-literal.txt", {}, "digits", 13),
    ("spreadsheet.csv", {}, "art", 13),
    ("frozenlake-4x4.txt", {}, "frozenlake", 6),
    ("frozenlake-8x8.txt", {}, "frozenlake", 14),
    ("micromouse.txt", {}, "micromouse", 18),
    ("movingai.map", MOVINGAI, "movingai", 14),
    ("pacman.lay", {}, "pacman", 11),
    ("tiny.png", {}, "picture", 15),
    ("normal.png", {}, "picture", 308),
    ("thin-walls.png", {}, "picture", 130),
    ("thin-walls-screenshot.jpg", {}, "picture", 29),
    ("blocks-stretched.png", {}, "picture", 54),
]


def shortest(layout):
    steps = {layout.start: 0}
    queue = deque([layout.start])
    while queue:
        here = row, column = queue.popleft()
        if here in layout.goals:
            return steps[here]
        for there in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
            on_board = 0 <= there[0] < len(layout.rows) and 0 <= there[1] < len(layout.rows[0])
            fenced = (min(here, there), max(here, there)) in layout.fences
            if on_board and not fenced and there not in steps and layout.rows[there[0]][there[1]] not in "0H":
                steps[there] = steps[here] + 1
                queue.append(there)
    return None


@pytest.mark.parametrize(("name", "options", "format", "steps"), SAMPLES)
def test_each_sample_has_its_known_shortest_route(shared_data, name, options, format, steps):
    layout = read_map_file(shared_data / "maps" / name, **options)
    assert (layout.format, shortest(layout)) == (format, steps)
    assert layout.notes[0].startswith("Read as ")
    assert "wall" in layout.notes[1]
    assert f"The start is {layout.start} and the goal is {layout.goals[0]}" in layout.notes[-1]


@pytest.mark.parametrize(("name", "options", "format", "steps"), [row for row in SAMPLES if row[2] != "picture"])
@pytest.mark.parametrize(
    "change",
    [
        str.lower,
        str.upper,
        lambda text: text.replace("\n", "\r"),
        lambda text: f"Level 3 (hard)\n\n{text}",
        lambda text: f"# Sam's maze, version 2\n{text}",
    ],
)
def test_a_sample_saved_another_way_reads_the_same(shared_data, name, options, format, steps, change):
    path = shared_data / "maps" / name
    changed = read_bytes(change(path.read_text("utf-8-sig")).encode(), **options)
    assert changed[:5] == read_map_file(path, **options)[:5]


def test_the_gaps_of_the_packed_sample_are_its_ends(shared_data):
    layout = read_map_file(shared_data / "maps" / "binary-packed.txt")
    assert (layout.start, layout.goals) == ((0, 1), ((6, 7),))


def test_sokoban_is_refused_by_name(shared_data):
    with pytest.raises(MapError, match="Sokoban"):
        read_map_file(shared_data / "maps" / "sokoban.xsb")


def test_movingai_asks_for_both_ends(shared_data):
    with pytest.raises(UnclearMapError) as caught:
        read_map_file(shared_data / "maps" / "movingai.map")
    assert caught.value.needs == ("start", "goal")
