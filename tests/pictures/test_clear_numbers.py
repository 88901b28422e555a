"""Nothing is drawn through a number. The finished drawing is measured, with no help from the code that made it."""

import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from itertools import pairwise, product
from math import hypot
from pathlib import Path
from xml.etree import ElementTree

import pytest

from mazepup.basics.scene import DIRECTIONS, Jump, Scene, Thing
from mazepup.pictures.grid import GridPicture, Mark
from mazepup.pictures.grid.quarters import QuarterPicture
from mazepup.pictures.page.style import SHAPE_RULES

CELLS = list(product(range(4), range(4)))
ACTIONS = list(DIRECTIONS)
VALUES = {cell: {ACTIONS[place % 8]: -8.88} for place, cell in enumerate(CELLS)}  # As wide as a value gets.
FLOOR = Scene(("1-=1",) * 4, (Thing("start", (0, 0)),), fences=frozenset({((1, 1), (1, 2)), ((1, 1), (2, 1))}))
EVERY_WAY = [cell for down, across in DIRECTIONS.values() for cell in ((2, 2), (2 + down, 2 + across))]
MARKS = [Mark((1, 1), "problem"), Mark((2, 0), "old", "-0.05"), Mark((3, 3), "future", "?"), Mark((0, 2), "focus", "3")]
FOUR = {cell: dict.fromkeys(ACTIONS[:4], -8.8) | {ACTIONS[place % 4]: -1.1} for place, cell in enumerate(CELLS)}
PICTURES = {
    "route": GridPicture(FLOOR._replace(slippery=True), VALUES, EVERY_WAY),
    "marks": GridPicture(FLOOR, VALUES, marks=MARKS, shaded=CELLS[4:8]),
    "wind": GridPicture(FLOOR._replace(wind=(0, 1, 2, 2)), VALUES, [(3, 1), (2, 2), (0, 3), (3, 3), (0, 2)]),
    "jumps": GridPicture(FLOOR._replace(jumps=(Jump((0, 1), (3, 1), "+10"), Jump((0, 2), (1, 2), "+5"))), VALUES),
    "quarters": QuarterPicture(FLOOR, FOUR, marks=MARKS, shaded=CELLS[4:8], chosen=list(product(CELLS, ACTIONS[:4]))),
}


def from_css(element, inherited, name):
    """The last rule wins. A rule with two classes holds only inside the first."""
    classes, found = element.get("class", "").split(), element.get(name, inherited.get(name, 0))
    for outer, own, rule in re.findall(r"(?:\.([\w-]+) )?\.([\w-]+)\{(.*?)\}", SHAPE_RULES):
        if own in classes and outer in ("", *inherited["classes"]) and (size := re.search(name + r":([\d.]+)", rule)):
            found = size[1]
    return float(found)


def lines_of(element):
    if element.tag == "rect":
        x, y, width, height = (float(element.get(name)) for name in ("x", "y", "width", "height"))
        yield from pairwise([(x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)])
    x = y = first = 0
    for command, amounts in re.findall(r"([MmLlhvz])([^A-Za-z]*)", element.get("d", "")):
        numbers = [float(each) for each in re.findall(r"-?[\d.]+", amounts)]
        if command == "z":
            yield (x, y), first
            x, y = first
        numbers = {"h": [*numbers, 0], "v": [0, *numbers]}.get(command, numbers)
        for place, (across, down) in enumerate(zip(numbers[::2], numbers[1::2], strict=True)):
            end = (across, down) if command.isupper() else (x + across, y + down)
            if command in "Mm" and not place:
                first = end
            else:
                yield (x, y), end
            x, y = end


def measure(element, inherited, numbers, lines):
    """Collect the box of each value, and each straight line with its width."""
    x, y = inherited["origin"]
    if moved := re.match(r"translate\((\S+) (\S+)\)", element.get("transform", "")):
        x, y = x + float(moved[1]), y + float(moved[2])
    look = {name: from_css(element, inherited, name) for name in ("stroke-width", "font-size")}
    look |= {"origin": (x, y), "classes": [*inherited["classes"], *element.get("class", "").split()]}
    if element.tag == "text" and "values" in look["classes"]:
        # A digit is 0.6 of the font's size across and 0.73 high. A dash or a point is about half as wide.
        half = look["font-size"] * sum(0.6 if sign.isdigit() else 0.3 for sign in element.text) / 2
        middle, base = x + float(element.get("x")), y + float(element.get("y"))
        numbers.append((middle - half, base - 0.73 * look["font-size"], middle + half, base))
    lines += [([(x + a, y + b) for a, b in ends], look["stroke-width"], look["classes"]) for ends in lines_of(element)]
    for child in element:
        measure(child, look, numbers, lines)


def touches(ends, width, box):
    (x, y), (to_x, to_y) = ends
    left, top, right, bottom = box
    if min(x, to_x) - width > right or max(x, to_x) + width < left:
        return False
    if min(y, to_y) - width > bottom or max(y, to_y) + width < top:
        return False
    points = [(x + (to_x - x) * step / 100, y + (to_y - y) * step / 100) for step in range(101)]
    return any(hypot(max(left - a, 0, a - right), max(top - b, 0, b - bottom)) <= width / 2 for a, b in points)


@pytest.mark.parametrize("name", PICTURES)
def test_no_line_touches_a_number(name):
    layers = "".join(f'<g class="{layer}">{shapes}</g>' for layer, shapes in PICTURES[name].layers().items())
    numbers, lines = [], []
    measure(ElementTree.fromstring(f"<g>{layers}</g>"), {"origin": (0, 0), "classes": []}, numbers, lines)
    assert len(numbers) == (64 if name == "quarters" else 16)
    assert {" ".join(kind) for ends, width, kind in lines for box in numbers if touches(ends, width, box)} == set()


@pytest.mark.parametrize("action", DIRECTIONS)
def test_each_step_of_a_route_can_still_be_seen_among_numbers(action):
    down, across = DIRECTIONS[action]
    drawn = GridPicture(FLOOR, VALUES, [(2, 2), (2 + down, 2 + across)]).layers()["route"]
    line = ElementTree.fromstring(f"<g>{drawn}</g>").find("path[@class='mp-route']")
    assert sum(hypot(to_x - x, to_y - y) for (x, y), (to_x, to_y) in lines_of(line)) >= 10


@pytest.mark.skipif(not (shutil.which("xvfb-run") and find_spec("_tkinter")), reason="It needs Tk and Xvfb.")
def test_no_line_touches_a_number_in_the_window():
    code = f"""
import runpy
from mazepup.pictures.outputs.window import open_window
window, pictures = open_window(), runpy.run_path({str(Path(__file__))!r})["PICTURES"]
canvas = window.canvas
for name in ("route", "marks", "wind", "jumps"):
    window.show(pictures[name])
    numbers = [item for item in canvas.find_all() if canvas.type(item) == "text" and canvas.itemcget(item, "text")]
    assert len(numbers) == 16
    for number in numbers:
        (x, y), across, down = canvas.coords(number), 30 * window.scale, 9 * window.scale
        kinds = set(map(canvas.type, canvas.find_overlapping(x - across, y - down, x + across, y + down)))
        assert kinds == {{"text", "rectangle"}}, (name, x, y, kinds)
"""
    done = subprocess.run(["xvfb-run", "-a", sys.executable, "-c", code], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")
