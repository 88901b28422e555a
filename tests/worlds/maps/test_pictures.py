"""Pictures are read as they were drawn, or are refused for the real reason."""

import io
import math
import random
from collections import Counter

import pytest
from PIL import Image, ImageDraw, ImageFilter

from mazepup import Maze
from mazepup.basics.errors import MapError
from mazepup.worlds.maps import UnclearMapError, read_bytes, read_pixels

from .maze_pictures import doors_of, draw, route, verdict

CLEAN = {"scheme": "plain", "ends": "gaps", "margin": 10, "scale": 1, "stretch": 1}
CLEAN |= dict.fromkeys(("grid", "solution", "title", "clear", "blur", "jpeg"), 0)
THIN = CLEAN | {"thin": True, "size": (8, 11), "pitch": 20, "wall": 2}
BLOCKS = CLEAN | {"thin": False, "size": (6, 7), "pitch": 12, "wall": 0}
COLOURS = {"#": "black", ".": "white", "g": "lime", "r": "red", "o": "orange", "b": "navy", "p": "purple"}


def saved(picture, kind="PNG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def opened(drawn):
    return Image.open(io.BytesIO(drawn.data)).convert("RGB")


def outcome(drawn, picture):
    return verdict(drawn._replace(data=saved(picture)))[0]


def blocks(text, side=20, lines=None, margin=0):
    rows = text.split()
    picture = Image.new(
        "RGB", (len(rows[0]) * side + 2 * margin + bool(lines), len(rows) * side + 2 * margin + bool(lines)), "white"
    )
    for r, row in enumerate(rows):
        for c, symbol in enumerate(row):
            x, y, far = margin + c * side, margin + r * side, side - (not lines)
            ImageDraw.Draw(picture).rectangle((x, y, x + far, y + far), COLOURS[symbol], lines)
    return saved(picture)


def test_generated_pictures_are_read_right_and_never_wrongly():
    outcomes = Counter(verdict(draw(seed))[0] for seed in range(10_000, 10_200))
    assert outcomes["wrong"] == 0
    assert outcomes["right"] >= 198


@pytest.mark.parametrize(
    "seed", [538, 20992, 21537, 31747, 42891, 43661, 51873, 52699, 53471, 53650, 102693, 200985, 304979]
)
def test_pictures_that_nearly_fit_another_maze_are_not_read_wrongly(seed):
    assert verdict(draw(seed))[0] != "wrong"


@pytest.mark.parametrize("style", [THIN, BLOCKS], ids=["thin", "blocks"])
@pytest.mark.parametrize(
    "change",
    [
        {"scheme": "pale"},
        {"scheme": "light on dark"},
        {"scheme": "blue", "jpeg": 60},
        {"clear": True},
        {"grid": True},
        {"solution": True},
        {"title": True},
        {"ends": "dots"},
        {"ends": "squares", "margin": 0},
        {"scale": 0.7, "stretch": 1.3, "blur": 0.6},
    ],
    ids=str,
)
def test_each_habit_of_drawing_is_read(style, change):
    assert verdict(draw(1, **style | change))[0] == "right"


@pytest.mark.parametrize("style", [THIN, BLOCKS], ids=["thin", "blocks"])
@pytest.mark.parametrize("page", ["#202124", "#cfe2ff"])
def test_a_screenshot_with_a_page_and_a_toolbar_round_it_is_read(style, page):
    drawn = draw(2, **style)
    screen = Image.new("RGB", (640, 480), page)
    screen.paste(opened(drawn), (170, 130))
    assert outcome(drawn, screen) == "right"
    ImageDraw.Draw(screen).rectangle((0, 0, 640, 40), "#dddddd")
    ImageDraw.Draw(screen).text((10, 10), "maze.png - Viewer", "black", font_size=16)
    assert outcome(drawn, screen) == "right"


def test_a_frame_and_arrows_are_left_out():
    drawn = draw(3, **THIN | {"margin": 40})
    picture = opened(drawn)
    pen = ImageDraw.Draw(picture)
    pen.rectangle((5, 5, picture.width - 6, picture.height - 6), outline="black", width=2)
    pen.polygon([(140, 25), (150, 25), (145, 41)], "black")
    assert outcome(drawn, picture) == "right"


def test_pale_walls_inside_a_black_outer_wall_do_not_vanish():
    drawn = draw(4, **THIN)
    picture = opened(drawn)
    inside = (12, 12, picture.width - 12, picture.height - 12)
    picture.paste(picture.crop(inside).point(lambda value: max(value, 205)), inside)
    assert outcome(drawn, picture) == "right"


def test_white_walls_on_nothing_are_read():
    drawn = draw(5, **THIN)
    picture = Image.new("RGBA", opened(drawn).size, "white")
    picture.putalpha(opened(drawn).convert("L").point(lambda value: 255 - value))
    assert outcome(drawn, picture) == "right"


def test_a_very_large_picture_is_read():
    assert verdict(draw(6, **THIN | {"scale": 9, "filter": "NEAREST"}))[0] == "right"


@pytest.mark.parametrize("kind", ["GIF", "BMP", "WEBP"])
def test_other_kinds_of_file_are_read(kind):
    drawn = draw(7, **THIN)
    assert verdict(drawn._replace(data=saved(opened(drawn), kind)))[0] == "right"


def test_a_photo_is_turned_as_its_camera_says():
    drawn, exif = draw(8, **THIN), Image.Exif()
    exif[0x0112] = 6  # To be shown a quarter turn clockwise.
    assert verdict(drawn._replace(data=saved(opened(drawn).rotate(90, expand=True), "JPEG", exif=exif)))[0] == "right"


@pytest.mark.parametrize(("lines", "margin"), [(None, 0), ("black", 0), ("silver", 0), ("silver", 13), ("black", 20)])
def test_a_field_with_no_outer_wall_keeps_all_of_its_squares(lines, margin):
    layout = read_bytes(blocks("g..#.. .#.#.. .#.... ...##. #....r", lines=lines, margin=margin))
    assert layout[:3] == (("111011", "101011", "101111", "111001", "011111"), (0, 0), ((4, 5),))


def test_a_coloured_route_is_floor_and_other_dark_colours_are_wall():
    assert read_bytes(blocks("#p##### #ppp#.# #.#p..# #.#ppp# #####p#")).rows[2] == "0101110"
    assert read_bytes(blocks("#.##### #...b.# #.b...# #.b.b.# #####.#")).rows[3] == "0101010"


def test_a_closed_maze_asks_for_its_ends_and_the_answer_works():
    drawn = draw(9, **THIN | {"ends": "dots"})
    plain = saved(opened(drawn).convert("HSV").getchannel("V").point(lambda value: 255 * (value > 60)))
    with pytest.raises(UnclearMapError, match=r"no gaps in its outer wall.*\(7, 10\)") as caught:
        read_bytes(plain)
    assert caught.value.needs == ("start", "goal")
    assert doors_of(drawn.floor, caught.value.draft.fences) == drawn.doors
    maze = Maze(read_bytes(plain, start=(0, 0), goals=[(7, 10)]))
    assert maze.shortest_route() == len(route(drawn.doors, (0, 0), (7, 10))) - 1
    with pytest.raises(MapError, match="Count squares, not pixels"):
        read_bytes(plain, start=(15, 15), goals=[(150, 200)])


def test_a_ring_that_could_be_a_corridor_or_a_wall_is_a_question():
    data = blocks("######### #.......# #.g###..# #.#..#..# #.#r.##.# #.......# #########")
    with pytest.raises(UnclearMapError, match="Which colour") as caught:
        read_bytes(data)
    assert (caught.value.needs, caught.value.walls) == (("wall",), ("dark", "light"))
    assert Maze(read_bytes(data, wall="dark")).shortest_route() == 7  # Left, three down, two right and up.
    assert Maze(read_bytes(data, wall="light")).shortest_route() == 3
    assert read_bytes(data, wall="#101010") == read_bytes(data, wall=0)


def test_the_floor_of_a_thin_maze_cannot_be_chosen_as_its_wall():
    with pytest.raises(MapError, match="Its walls are black"):
        read_bytes(draw(1, **THIN).data, wall="light")


def test_a_floor_plan_is_read_pixel_by_pixel_when_both_ends_are_given():
    plan = Image.new("L", (120, 90), 255)
    ImageDraw.Draw(plan).ellipse((30, -20, 85, 70), 0)
    layout = read_pixels(120, 90, plan.tobytes(), start=(0, 0), goals=[(0, 119)])
    assert Maze(layout).shortest_route() == 71 + 119 + 71  # Down past row 70, across, and up again.


def round_maze(rng):
    picture = Image.new("L", (400, 400), 255)
    for ring in range(1, 10):
        for start in range(0, 360, 15):
            if rng.random() < 0.75:
                ImageDraw.Draw(picture).arc((200 - 20 * ring,) * 2 + (200 + 20 * ring,) * 2, start, start + 15, 0, 2)
            elif ring < 9:
                x, y = math.cos(math.radians(start)), math.sin(math.radians(start))
                ImageDraw.Draw(picture).line([(200 + 20 * r * x, 200 + 20 * r * y) for r in (ring, ring + 1)], 0, 2)
    return picture


def hexagonal_maze(rng):
    picture = Image.new("L", (380, 330), 255)
    for row in range(10):
        for column in range(10):
            x, y = 30 + 34.64 * column + 17.32 * (row % 2), 30 + 30 * row
            corners = [(x + 20 * math.sin(k * math.pi / 3), y + 20 * math.cos(k * math.pi / 3)) for k in range(7)]
            for k in range(6):
                if rng.random() < (0.4 if 0 < row < 9 and 0 < column < 9 else 0.9):
                    ImageDraw.Draw(picture).line(corners[k : k + 2], 0, 2)
    return picture


def slanted_maze(rng):
    return opened(draw(rng.random(), **THIN | {"margin": 30})).rotate(4, Image.BICUBIC, fillcolor="white")


@pytest.mark.parametrize("make", [round_maze, hexagonal_maze, slanted_maze])
@pytest.mark.parametrize("options", [{}, {"start": (1, 1), "goals": [(3, 3)]}], ids=["alone", "with ends"])
def test_a_maze_that_is_not_on_a_square_grid_is_refused(make, options):
    for seed in range(2):
        with pytest.raises(MapError, match="round, six-sided, slanted or hand-drawn"):
            read_bytes(saved(make(random.Random(seed))), **options)


def test_a_photo_and_a_blank_are_refused_as_such():
    clouds = Image.frombytes("RGB", (8, 6), random.Random(1).randbytes(144)).resize((320, 240), Image.BICUBIC)
    with pytest.raises(MapError, match="like a photo"):
        read_bytes(saved(clouds.filter(ImageFilter.BLUR), "JPEG"))
    with pytest.raises(MapError, match="all one colour"):
        read_bytes(saved(Image.new("L", (50, 50), 200)))


def test_a_broken_wall_is_refused_by_its_place():
    drawn = draw(10, **THIN)
    row, column = min(
        cell for cell in drawn.floor if cell[1] < 10 and frozenset((cell, (cell[0], cell[1] + 1))) not in drawn.doors
    )
    picture = opened(drawn)
    ImageDraw.Draw(picture).rectangle((29 + 20 * column, 19 + 20 * row, 33 + 20 * column, 22 + 20 * row), "white")
    with pytest.raises(MapError, match=f"Beside row {row}, column {column}, a wall is broken"):
        read_bytes(saved(picture))


def test_a_maze_that_lost_lines_when_it_was_shrunk_is_never_read():
    for seed in range(15):
        drawn = draw(seed, **THIN | {"wall": 1, "size": (14, 14)})
        smaller = opened(drawn).resize((200 + 6 * seed,) * 2, Image.NEAREST)
        assert outcome(drawn, smaller) != "wrong"


def test_a_maze_with_no_way_through_is_read_as_it_is():
    drawn = draw(11, **THIN | {"ends": "squares"})
    picture, (row, column) = opened(drawn), drawn.goal
    ImageDraw.Draw(picture).rectangle(
        (10 + 20 * column, 10 + 20 * row, 31 + 20 * column, 31 + 20 * row), None, "black", 2
    )
    assert Maze(read_bytes(saved(picture))).shortest_route() is None
