"""The rules that settle a clash between formats, and the messages for maps that cannot be read."""

import io
import os
import struct
import subprocess
import sys
import zlib

import pytest
from PIL import Image

from mazepup.basics.errors import BadTypeError, MapError, MissingExtraError
from mazepup.worlds.maps import Layout, UnclearMapError, read_bytes, read_pixels, read_rows, read_text


def read(text, **options):
    return read_text(text.replace("/", "\n"), **options)


def test_our_own_format_needs_no_notes():
    assert read("/    X1H/    -=0/    Y1Y/  ") == Layout(("11H", "-=0", "111"), (0, 0), ((2, 0), (2, 2)))


@pytest.mark.parametrize(
    ("text", "options", "rows", "rule"),
    [
        ("X1/0Y", {"wall": 1}, ("10", "11"), "1 is wall, as you chose"),
        ("111/SG1/111", {"wall": "0"}, ("111", "111", "111"), "0 is wall, as you chose"),
        ("Title/1111/1X01/1Y11/1111", {}, ("1111", "1101", "1111", "1111"), "0 is wall."),
        ("11111/1S0G1/11111", {}, ("00000", "01110", "00000"), "1 is wall, because the outer ring"),
        ("S00/110/11G", {"goals": [(0, 2)]}, ("111", "001", "001"), "1 is wall, because only that reading joins"),
        ("0111/0011/1000", {}, ("1000", "1100", "0111"), "1 is wall, because only that reading joins"),
        ("111/111/111", {}, ("111", "111", "111"), "0 is wall, because only that reading joins"),
    ],
)
def test_the_wall_digit_is_settled_in_order_and_the_rule_is_stated(text, options, rows, rule):
    layout = read(text, **options)
    assert layout.rows == rows
    assert layout.notes[1].startswith(rule)


@pytest.mark.parametrize(("text", "reason"), [("S11/001/G11", "Both"), ("S01/010/10G", "Neither")])
def test_the_reader_asks_when_no_rule_settles_the_wall_digit(text, reason):
    with pytest.raises(UnclearMapError, match=f"Which digit.*{reason}.*wall=0 or wall=1") as caught:
        read(text)
    assert caught.value.needs == ("wall",)


@pytest.mark.parametrize(
    ("text", "start", "goal", "reason"),
    [
        ("11111/10000/00011/11111", (1, 4), (2, 0), "two gaps"),
        ("110/011", (0, 0), (1, 2), "top-left and bottom-right corners."),
        ("11111/10001/10101/11111", (1, 1), (2, 3), "inside the outer wall"),
    ],
)
def test_unmarked_ends_are_assumed_aloud(text, start, goal, reason):
    layout = read(text)
    assert (layout.start, layout.goals) == (start, (goal,))
    assert reason in layout.notes[-2]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("x1/1y", ("11", "11")),  # With a Y, x is the start.
        ("sx/.g", ("10", "11")),  # With an S, x is a wall.
        ("%%%%%/%Po.%/%%%%%", ("00000", "01110", "00000")),
        ("  #####/  S  # /  ###G#", ("00000", "11101", "00010")),  # A trailing space inside the rectangle is floor.
        (" S#/#G ", ("110", "011")),
        ("S   G", ("11111",)),
        ("S . #/. . G", ("110", "111")),
        ("S,,/x,x,/G,,", ("111", "001", "111")),
        ("S,x/,/x,G", ("10", "11", "01")),
        (".,,/S,x,G", ("111", "101")),
        ("S,x//,G", ("10", "11")),
        ("X,1,/,,/0,Y,/,,", ("11", "01")),
        ("\tX1/\t0Y", ("11", "01")),
        ("X1//01//1Y", ("11", "01", "11")),
        ("1.000e+00 0.000e+00/1.000e+00 1.000e+00", ("10", "11")),
        ("[[1. 0.]/ [1. 1.]]", ("10", "11")),
        ("[[True, False], [True, True]]", ("10", "11")),
        ("int[][] maze = {{1, 0}, {1, 1}};", ("10", "11")),
        ('maze = """/X1/0Y/"""', ("11", "01")),
        ("```text/X1/0Y/```", ("11", "01")),
        ("My maze/=======//X1/0Y/X is the start", ("11", "01")),
        ("Maze/SFFF/FFFG", ("1111", "1111")),
        ("迷路/X1/0Y", ("11", "01")),
        ("My maze,,/S,,x/x,,G", ("110", "011")),
        ("+--+--+/|S  G |/+--+--+", ("11",)),
    ],
)
def test_what_people_type_is_read_as_they_meant(text, rows):
    assert read(text).rows == rows


def test_a_question_comes_with_the_squares_as_far_as_they_were_read():
    with pytest.raises(UnclearMapError) as caught:
        read("+--+--+/|  | G|/+--+--+")
    assert caught.value.draft[:4] == (("11",), (-1, -1), ((0, 1),), {((0, 0), (0, 1))})
    with pytest.raises(UnclearMapError) as caught:
        read("S11/001/G11")
    assert (caught.value.draft[:3], caught.value.walls) == ((("111", "001", "111"), (0, 0), ((2, 0),)), ("0", "1"))


def test_a_colour_cannot_be_the_wall_of_a_written_map():
    with pytest.raises(MapError, match="written in symbols"):
        read("X1Y", wall="dark")


def test_a_skipped_title_is_mentioned():
    assert "Skipped line 2 ('Level 1'), which is words and not a row." in read("/Level 1/X1/0Y").notes


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "The map is empty"),
        (" / /", "The map is empty"),
        ("Hello there", "only words"),
        ("/X111/111/111Y", r"line 3 \('111'\) has 3 squares, but line 2 has 4"),
        ("10/X111/111Y", "line 1 .* has 2 squares, but line 2 has 4. If it is a title"),
        ("X11/1q1/11Y", "'q' at line 2, column 2"),
        ("X, 1, 1/1, 1, 7/1, 1, Y", "'7' at line 2, column 3"),
        ("X 1 1/1 01/1 1 Y", "'01' at line 2, column 2"),
        ("X111/1 11/111Y", "A blank at line 2, column 2"),
        ("OOOO/X11Y/0000", "'O' at line 1, column 1"),
        ("SFQF/FFFG", "'Q' at line 1, column 3"),
        ("1wa11/X111Y", "'w' at line 1, column 2"),
        ("A,B,C/S,,G", "'A' at line 1, column 1"),
        ("111/11Y", "no start"),
        ("X11/111", "no goal"),
        ("S00/000", "no goal"),
        ("X1Y/11X", "two starts.*line 1, column 1 and at line 2, column 3"),
        ("S1G/10S", "two starts"),
        (",,/S,x,G", "Line 1 holds only empty cells"),
        ("S\tx\tG/\t\t", "Line 2 holds only empty cells"),
        ("101/111//111/101", "Line 3 is blank"),
        ("S #//# G", "Line 2 is blank"),
        ("Maze/====/X111/111Y", "row of light, or a line under the title"),
        ("#####/#@$.#/#####", "Sokoban"),
        ("%%%%%/%P..%/%%%%%", "2 dots"),
        ("type octile/height 2/width 2/map/../../..", "height of '2', but the map's height is 3"),
        ("version 1/0\tarena.map\t49\t49\t1\t11\t3\t12\t2.41", r"\(11, 1\) and its goal is \(12, 3\).*diagonal"),
        ("o---o---o/| S | G |/o---o- -o", "line 3, column 5"),
        ("o---o---o/| S Q G |/o---o---o", "'Q' at line 2, column 5"),
        ("o---o---o/| S | G |", "cut short"),
        ("[[1, 0],/ [1, 1]", "closing bracket at line 2"),
        ("[[1, 0],/ [1, 1,/ [1, 1]]", "closing bracket at line 2, column 2"),
        ("[[1, 0],/ [1,, 1]]", "line 2 has a comma"),
        ("[[1, 0],/ [1, 1, 1],/ [1, 1]]", "line 2 .* has 3 squares"),
        ("a = [[1, 1]]/b = [[1, 0]]", "second list at line 2"),
        ("[[1, 1]] * 3", "never run"),
        ("[[[1, 0], [1, 1]]]", "nested too deeply"),
        ("[[1, __import__('os')]]", "line 1, column"),
    ],
)
def test_a_bad_map_is_refused_with_the_cause(text, message):
    with pytest.raises(MapError, match=message):
        read(text)


def test_the_users_ends_replace_the_maps():
    assert read("X1Y/X1Y", start=[1, 1], goals=[(0, 0), (0, 1)]) == Layout(("111", "111"), (1, 1), ((0, 0), (0, 1)))
    assert read("X1Y", goals=[(0, 0)]).goals == ((0, 0),)


def test_a_named_format_overrules_detection():
    assert read("S . G").rows == ("111",)
    assert read("S . G", format="art").rows == ("11111",)
    assert read("@.S/G.T", format="MovingAI", start=(0, 1), goals=[(1, 0)]).rows == ("011", "110")


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"start": (0, 1)}, MapError, r"start cannot be at \(0, 1\), because that square is a wall"),
        ({"goals": [(1, 0)]}, MapError, "hazard"),
        ({"goals": [(2, 1)]}, MapError, "off the board. Rows go from 0 to 1, and columns from 0 to 2"),
        ({"start": (-1, 0)}, MapError, "off the board"),
        ({"start": (0.5, 0)}, BadTypeError, "row and a column"),
        ({"goals": []}, MapError, "at least one goal"),
        ({"wall": 2}, MapError, "0 or 1"),
        ({"format": "pakman"}, MapError, "Did you mean 'pacman'"),
    ],
)
def test_a_bad_option_is_refused_with_the_reason(options, error, message):
    with pytest.raises(error, match=message):
        read("X01/H1Y", **options)


def test_real_lists_arrays_and_tables_are_read():
    numpy, pandas = pytest.importorskip("numpy"), pytest.importorskip("pandas")
    rows = [[1, 0, 0], [1, 1, 1]]
    for value in rows, numpy.array(rows, float), numpy.array(rows, bool), pandas.DataFrame(rows), ["X00", "11Y"]:
        assert read_rows(value)[:3] == (("100", "111"), (0, 0), ((1, 2),))
    assert read_rows(numpy.asarray(["SFH", "FFG"], dtype="c")).rows == ("11H", "111")
    assert read_rows([" S#", " #G"]).rows == ("110", "101")


@pytest.mark.parametrize("rows", [[], [[]], [""], [1, 0], {"X1Y"}, [[[1]]], [[1, None]], 7])
def test_other_values_are_refused(rows):
    with pytest.raises(MapError):
        read_rows(rows)


def png_that_claims(width, height):
    file = io.BytesIO()
    Image.new("1", (1, 1)).save(file, "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + file.getvalue()[24:29]
    return file.getvalue()[:12] + header + struct.pack(">I", zlib.crc32(header)) + file.getvalue()[33:]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("X1Y".encode("utf-16"), "UTF-8"),
        (png_that_claims(10_000, 10_000), "too big"),
        (png_that_claims(100_000, 100_000), "too big"),
        (png_that_claims(50, 50)[:45], "damaged"),
        (b"X" + b"1" * 2000 + b"Y", "too big: 1 by 2,002"),
        ((b"1" * 1100 + b"\n") * 1100, "too big: 1,100 by 1,100"),
        (b"1\n" * 200_000, "too big"),
        (b"[" * 100_000 + b"[1]" + b"]" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_past_the_limits_or_damaged_is_refused(data, message):
    with pytest.raises(MapError, match=message):
        read_bytes(data)


def test_a_map_of_1001_by_1001_is_allowed():
    layout = read_text("\n".join(["X" + "1" * 1000, *["1" * 1001] * 999, "1" * 1000 + "Y"]))
    assert layout.goals == ((1000, 1000),)


def test_pixels_can_be_read_either_way_round():
    dark = bytes([0, 255, 0, 0, 0, 200, 200, 0, 0, 0, 255, 0])
    light = bytes(255 - value for value in dark)
    assert read_pixels(4, 3, dark)[:3] == read_pixels(4, 3, light, wall=1)[:3]
    assert read_pixels(4, 3, dark)[:3] == (("0100", "0110", "0010"), (0, 1), ((2, 2),))


def test_a_picture_without_two_gaps_asks_for_its_ends():
    with pytest.raises(UnclearMapError, match="two gaps") as caught:
        read_pixels(4, 3, bytes([0, 0, 0, 0, 0, 255, 255, 0, 0, 0, 0, 0]), start=(1, 1))
    assert caught.value.needs == ("goal",)


def test_a_picture_without_pillow_says_what_to_do(monkeypatch):
    data = png_that_claims(1, 1)
    monkeypatch.setitem(sys.modules, "PIL", None)
    with pytest.raises(MissingExtraError, match="needs Pillow"):
        read_bytes(data)


def test_our_own_format_loads_no_other_reader():
    code = "import sys, mazepup.worlds.maps as maps; maps.read_text('X1Y'); print(*sys.modules)"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    loaded = subprocess.check_output([sys.executable, "-S", "-c", code], text=True, env=environment).split()
    assert not {"PIL", "csv", "mazepup.worlds.maps.written.lists", "mazepup.worlds.maps.picture"} & set(loaded)
