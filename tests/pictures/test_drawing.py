"""Each kind of picture, in each of its forms."""

import csv
import math
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazepup.basics.errors import BadValueError
from mazepup.basics.scene import DIRECTIONS, Scene, Thing
from mazepup.pictures.charts.curve import Curve
from mazepup.pictures.charts.lines import Chart, Guide
from mazepup.pictures.grid import GridPicture, Mark
from mazepup.pictures.grid import svg as grid_svg
from mazepup.pictures.grid.heat import best_of
from mazepup.pictures.page import style
from mazepup.pictures.page.formula import Formula, Part
from mazepup.pictures.page.picture import Page, Words
from mazepup.pictures.page.sheet import Sheet

NASTY = '<script>"&\x1b[2J\x00'


def everything(text):
    scene = Scene(("1H-", "10="), (Thing("goal", (1, 2), text), Thing(text, (1, 0))), (0, 0), slippery=True)
    return Page(
        GridPicture(scene, {(0, 2): {text: 1, "down": 0}}, [(0, 0), (1, 0)], [Mark((0, 1), "problem", text)], [], text),
        Chart([Curve(text, [1, 2], [3, 4], [2, 3], [4, 5])] * 2, text, text, [Guide(text, 1)], text),
        Sheet([text], [[text]], text),
        Formula([[text, Part(text, "old")]]),
        Words(text),
    )


def test_a_users_text_stays_text_in_every_form():
    page = everything(NASTY)
    assert "<script" not in page.html() + page.svg() + page.document()
    assert "\x1b" not in page.text()
    assert '<script>"&' in "".join(ElementTree.fromstring(page.svg()).itertext())


def test_the_text_form_suits_an_old_console():
    text = Page(everything("x"), Formula([["2 \u00d7 3 \u2212 1 " * 20]])).text()
    assert text.isascii()
    assert max(map(len, text.splitlines())) < 80


def test_an_svg_file_needs_no_css_variables():
    assert "var(" not in everything("x").svg()


def test_rows_go_down_and_columns_go_across():
    picture = GridPicture(Scene(("11111", "11111"), (Thing("goal", (1, 4)),), pup=(0, 3)))
    assert picture.text().splitlines()[2:4] == [" 0| .  .  .  @  . |", " 1| .  .  .  .  Y |"]
    assert "translate(400 100)" in picture.layers()["things"]
    assert "translate(300 0)" in picture.layers()["pup"]
    assert "goal is at row 1, column 4" in picture.sentence()


@pytest.mark.parametrize("action", DIRECTIONS)
def test_an_arrow_points_the_way_that_its_action_goes(action):
    x, y = grid_svg.arrow_points(action, with_number=False)[0][0]
    assert ((y > 50) - (y < 50), (x > 50) - (x < 50)) == DIRECTIONS[action]


def test_a_step_of_the_pup_changes_only_the_pups_layer():
    before, after = (GridPicture(Scene(("110",), pup=(0, column))).layers() for column in (0, 1))
    assert [name for name in before if before[name] != after[name]] == ["pup"]


def test_warmth_spreads_over_the_whole_of_a_forty_step_route():
    # With gamma 0.9, a step cost of 0.05 and a prize of 1, a square d steps away is worth 1.45 * 0.9**(d - 1) - 0.5.
    best = best_of({(0, d): {"left": 1.45 * 0.9 ** (d - 1) - 0.5} for d in range(1, 41)})
    levels = [square.level for square in best.values()]
    assert levels == sorted(levels, reverse=True)
    assert len(set(levels[10:])) >= 5  # These thirty are all below zero.


def test_nothing_looks_warm_or_points_anywhere_before_there_is_a_reason():
    best = best_of({(0, 0): {"up": -0.025, "down": 0, "left": 0}, (0, 1): {"up": -0.05}, (0, 2): {"up": -0.001}})
    assert (best[0, 0].action, best[0, 0].level) == ("", None)
    assert best[0, 2].level <= 5


def test_a_huge_maze_gives_a_small_picture():
    route = [(row, column) for row in range(200) for column in range(1001)]
    picture = GridPicture(Scene(("10" * 500 + "1",) * 1001, pup=(0, 0)), route=route)
    assert len(picture.svg()) < 60_000
    assert len(picture.text()) < 400
    assert "too small to draw" in picture.html()


def test_a_long_line_is_thinned_without_losing_its_one_spike():
    ys = [40.0] * 500_000
    ys[123_456] = 900.0
    chart = Chart([Curve("steps", range(len(ys)), ys)])
    assert (123_456, 900) in chart.points[0]
    assert len(chart.html()) < 10_000


@settings(max_examples=60)
@given(st.lists(st.floats(), max_size=6))
def test_any_numbers_at_all_can_be_drawn(numbers):
    values = {(0, column): {"up": value, "down": 0.0} for column, value in enumerate(numbers)}
    chart = Chart([Curve("a", range(len(numbers)), numbers)], guides=[Guide("g", math.inf)])
    page = Page(chart, GridPicture(Scene(("111111",)), values), Sheet(["a"], [[value] for value in numbers]))
    assert page.text()
    assert not re.search(r'(d|x|y)="[^"]*(nan|inf)', page.svg())


def test_a_long_sheet_keeps_its_two_ends():
    lines = Sheet(["n"], [[n] for n in range(1000)]).text().splitlines()
    assert (lines[2].strip(), lines[12], lines[-1]) == ("0", "... 980 more rows ...", "999")


def test_saving_picks_the_kind_from_the_name(tmp_path):
    class Scores(Words):
        def records(self):
            return [{"name": "=SUM(A1)", "reward": -1.5}, {"name": "Zo\u00eb, -1", "reward": 2}]

    Scores("Hello").save(tmp_path / "a.CSV")
    with open(tmp_path / "a.CSV", encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [["name", "reward"], ["'=SUM(A1)", "-1.5"], ["Zo\u00eb, -1", "2"]]
    Words("Hello").save(tmp_path / "a.txt")
    assert (tmp_path / "a.txt").read_text() == "Hello\n"
    with pytest.raises(BadValueError, match=r"End the name with \.svg, \.html or \.txt"):
        Words("Hello").save(tmp_path / "b.csv")


def contrast(first, second, dark):
    """WCAG 2.2's contrast ratio."""

    def luminance(name):
        parts = [byte / 255 for byte in bytes.fromhex(style.PALETTE[name][dark][1:])]
        linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    low, high = sorted([luminance(first), luminance(second)])
    return (high + 0.05) / (low + 0.05)


@pytest.mark.parametrize("dark", [False, True])
def test_colours_have_enough_contrast(dark):
    heats = [f"heat-{level}" for level in range(len(style.HEAT))]
    text = [("ink", floor) for floor in [*heats, "floor", "ice", "light", "bright"]] + [("quiet", "paper")]
    text += [(role, f"{role}-tint") for role in style.ROLES]
    shapes = [("wall-edge", "floor"), ("route", "floor")] + [(f"series-{index}", "paper") for index in range(6)]
    assert [pair for pair in text if contrast(*pair, dark) < 4.5] == []
    assert [pair for pair in shapes if contrast(*pair, dark) < 3] == []
    in_grey = [contrast(heat, "ink", dark) for heat in heats]
    assert in_grey == sorted(in_grey, reverse=True)
