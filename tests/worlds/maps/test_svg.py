"""An SVG file is drawn as data, then read like any other picture."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazepup import Maze
from mazepup.basics.errors import MapError
from mazepup.worlds.maps import read_bytes

#  +  +--+--+
#  |     |  |
#  +--+  +  +
#  |        |
#  +  +--+--+
#  |
#  +--+--+--+
WALLS = [(1, 0, 3, 0), (0, 0, 0, 3), (3, 0, 3, 2), (0, 3, 3, 3), (2, 0, 2, 1), (0, 1, 1, 1), (1, 2, 3, 2)]
FENCES = {((0, 1), (0, 2)), ((0, 0), (1, 0)), ((1, 1), (2, 1)), ((1, 2), (2, 2))}
PEN = 'stroke="black" stroke-width="0.1" fill="none"'


def svg(body, size='viewBox="-1 -1 5 5"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{body}</svg>'.encode()


def each(template):
    return "".join(
        template.format(a=a, b=b, c=c, d=d, w=c - a, h=d - b, W=c - a + 0.1, H=d - b + 0.1) for a, b, c, d in WALLS
    )


LINES = each('<line x1="{a}" y1="{b}" x2="{c}" y2="{d}"/>')
MAZE = f"<g {PEN}>{LINES}</g>"
WAYS = {
    "lines": svg(MAZE),
    "no size": svg(MAZE, ""),
    "preamble": b'\xef\xbb\xbf<?xml version="1.0"?>\r\n<!DOCTYPE svg PUBLIC "a" "b.dtd">' + svg(MAZE),
    "path": svg(f'<path {PEN} d="{each("M{a},{b}l{w} {h}")}"/>'),
    "polylines": svg(each('<polyline points="{a},{b} {c},{d}" style="stroke:#036;stroke-width:.1px"/>')),
    "rects": svg(each('<rect x="{a}" y="{b}" width="{W}" height="{H}"/>')),
    "style sheet": svg(f"<style>svg line {{stroke: rgb(90%, 90%, 90%); stroke-width: .1}}</style>{LINES}"),
    "dark": svg(f'<rect x="-1" y="-1" width="100%" height="100%"/>{MAZE.replace("black", "white")}'),
    "scaled": svg(f'<g transform="translate(20 20) scale(30)">{MAZE}</g>', 'width="35mm" height="35mm"'),
    "turned twice": svg(f'<g transform="rotate(180 1.5 1.5) matrix(-1 0 0 -1 3 3)">{MAZE}</g>'),
    "used": svg(f'<defs><g id="m">{MAZE}</g></defs><use href="#m" x=".5"/>'),
    "solved": svg(f'{MAZE}<path d="M.5 0v.5h1v1h-1v1H3" stroke="red" stroke-width=".2" fill="none" opacity=".5"/>'),
    "extras": svg(f'<text>Maze</text><script>alert(1)</script><path d="M1 1v1" {PEN} display="none"/>{MAZE}'),
}


@pytest.mark.parametrize("way", WAYS)
def test_each_way_to_draw_the_walls_gives_the_same_maze(way):
    assert read_bytes(WAYS[way])[:4] == (("111",) * 3, (0, 0), ((2, 2),), FENCES)


def test_a_green_circle_and_a_red_square_are_the_ends():
    ends = '<circle cx="2.5" cy=".5" r=".3" fill="green"/><rect x=".2" y="2.2" width=".6" height=".6" fill="#e00"/>'
    assert read_bytes(svg(MAZE + ends))[1:3] == ((0, 2), ((2, 0),))


def test_a_drawing_that_mazepup_saved_is_refused_as_one(tmp_path):
    Maze().save(tmp_path / "maze.svg")
    with pytest.raises(MapError, match="a drawing that mazepup saved"):
        Maze.open(tmp_path / "maze.svg")


DOUBLING = "".join(f'<g id="n{n}"><use href="#n{n + 1}"/><use href="#n{n + 1}"/></g>' for n in range(18))
REFUSED = {
    "XML entities": b'<!DOCTYPE svg [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>' + svg("&b;"),
    "another file": svg('<use href="other.svg#maze"/>'),
    "inside a picture": svg('<image href="maze.png"/>'),
    "damaged": svg(MAZE)[:-20],
    "no lines or shapes": svg("<text>Maze</text>"),
    "too many shapes": svg(f'<defs>{DOUBLING}<g id="n18"/></defs><use href="#n0"/>'),
    "too many": svg('<g id="a"><use href="#a"/></g>'),
    "too many shapes to": svg("<g>" * 100 + "</g>" * 100),
    "too big": svg(" " * 4_000_001),
    "make no sense": svg('<path d="M0 0L1e999 1" stroke="red"/>'),
    "the colour 'url": svg(MAZE.replace("black", "url(#shiny)")),
    "the transform 'skewX": svg(f'<g transform="skewX(30)">{MAZE}</g>'),
    "round, six-sided": svg(
        "".join(f'<path d="M1.5 {1.5 - r}a{r} {r} 0 1 1-.3.03" {PEN}/>' for r in (0.7, 1.2, 1.7, 2.2))
    ),
}


@pytest.mark.parametrize("reason", REFUSED)
def test_what_cannot_be_drawn_is_refused_by_its_cause(reason):
    with pytest.raises(MapError, match=reason):
        read_bytes(REFUSED[reason])


@given(st.lists(st.sampled_from([*"MmLHvCsQtAaZz0123 ,-.", "1e400", "1e-400", " 1 1 "]), max_size=25))
def test_any_path_gives_a_map_error_at_worst(pieces):
    with pytest.raises(MapError):
        read_bytes(svg(f'<path d="M0 0{"".join(pieces)}" {PEN}/>', 'viewBox="0 0 400 4"'))
