"""Draws mazes as generators and screenshots do. It shares no code with mazepup, and knows each right answer.

For a long run: python tests/worlds/maps/maze_pictures.py FIRST_SEED HOW_MANY
"""

import io
import random
import sys
from collections import Counter, deque
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter

WHITE, BLACK = (255, 255, 255), (0, 0, 0)
SCHEMES = {  # Wall, floor.
    "plain": (BLACK, WHITE),
    "grey": ((70, 70, 70), (225, 225, 225)),
    "pale": ((185, 190, 195), WHITE),
    "pale blue": ((150, 190, 235), WHITE),
    "blue": ((20, 50, 190), WHITE),
    "brown": ((110, 65, 25), (250, 235, 195)),
    "purple": ((110, 30, 140), (255, 250, 170)),
    "light on dark": (WHITE, BLACK),
    "neon": ((90, 220, 255), (15, 15, 45)),
}
GREENS, REDS = [(0, 200, 0), (0, 128, 0), (60, 180, 75)], [(255, 0, 0), (220, 40, 50)]


class Drawn(NamedTuple):
    data: bytes
    floor: set  # The squares that are not walls.
    doors: set  # Pairs of squares with nothing between them.
    start: tuple
    goal: tuple
    style: dict


def beside(cell):
    row, column = cell
    return [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]


def carve(rows, columns, rng):
    """A growing tree, with long corridors or short ones, and sometimes loops."""
    cells = {(row, column) for row in range(rows) for column in range(columns)}
    growing, seen, doors, winding = [(0, 0)], {(0, 0)}, set(), rng.choice([1, 1, 0.5, 0])
    while growing:
        here = growing[-1] if rng.random() < winding else rng.choice(growing)
        if new := [cell for cell in beside(here) if cell in cells and cell not in seen]:
            there = rng.choice(new)
            doors.add(frozenset((here, there)))
            seen.add(there)
            growing.append(there)
        else:
            growing.remove(here)
    for here in rng.sample(sorted(cells), rng.choice([0, 0, 0, len(cells) // 20])):
        doors.add(frozenset((here, rng.choice([cell for cell in beside(here) if cell in cells]))))
    return cells, doors


def route(doors, start, goal):
    came_from, queue = {start: None}, deque([start])
    while queue:
        here = queue.popleft()
        for there in beside(here):
            if frozenset((here, there)) in doors and there not in came_from:
                came_from[there] = here
                queue.append(there)
    if goal not in came_from:
        return None
    cells = [goal]
    while came_from[cells[-1]]:
        cells.append(came_from[cells[-1]])
    return cells[::-1]


def doors_of(floor, fences=()):
    shut = set(map(frozenset, fences))
    return {frozenset((here, there)) for here in floor for there in beside(here) if there in floor} - shut


def choose_style(rng):
    thin = rng.random() < 0.6
    pitch = rng.randint(10, 36) if thin else rng.randint(6, 24)
    return {
        "thin": thin,
        "size": (rng.randint(4, 20), rng.randint(4, 20)) if thin else (rng.randint(3, 12), rng.randint(3, 12)),
        "pitch": pitch,
        "wall": rng.randint(1, pitch // 3) if thin else 0,
        "scheme": rng.choice(["plain", "plain", *SCHEMES]),
        "ends": rng.choice(["gaps", "gaps", "squares", "dots"]),
        "grid": pitch >= 12 and rng.random() < 0.2,
        "solution": pitch >= 12 and rng.random() < 0.15,
        "margin": rng.choice([0, rng.randint(1, 40), rng.randint(1, 40)]),
        "title": rng.random() < 0.2,
        "clear": rng.random() < 0.1,
        "scale": rng.choice([1, rng.uniform(0.6, 1), rng.uniform(1, 2)]),
        "stretch": rng.choice([1, 1, 1, rng.uniform(1, 1.4)]),
        "filter": rng.choice(["BILINEAR", "BICUBIC", "LANCZOS", "BOX", "NEAREST"]),
        "blur": rng.choice([0, 0, 0, rng.uniform(0.3, 0.9)]),
        "jpeg": rng.choice([0, rng.randint(50, 95)]),
    }


def draw(seed, **changes):
    rng = random.Random(seed)
    style = choose_style(rng) | changes
    (rows, columns), pitch, thick = style["size"], style["pitch"], style["wall"]
    wall, paper = SCHEMES[style["scheme"]]
    floor, doors = carve(rows, columns, rng)
    if rng.random() < 0.5:
        (start, before), (goal, after) = [
            ((r, c), (r + d, c)) for r, d in ((0, -1), (rows - 1, 1)) for c in [rng.randrange(columns)]
        ]
    else:
        (start, before), (goal, after) = [
            ((r, c), (r, c + d)) for c, d in ((0, -1), (columns - 1, 1)) for r in [rng.randrange(rows)]
        ]
    gaps = {frozenset((start, before)), frozenset((goal, after))} if style["ends"] == "gaps" else set()
    if not gaps:
        start, goal = rng.sample(sorted(floor), 2)
    if not style["thin"]:
        links = {(one[0] + other[0] + 1, one[1] + other[1] + 1) for one, other in doors | gaps}
        floor = {(2 * row + 1, 2 * column + 1) for row, column in floor} | links
        pairs = ((start, before), (goal, after)) if gaps else ((start, start), (goal, goal))
        start, goal = ((one[0] + other[0] + 1, one[1] + other[1] + 1) for one, other in pairs)
        doors, rows, columns = doors_of(floor), 2 * rows + 1, 2 * columns + 1
    if gaps:
        start, goal = sorted((start, goal))

    clear = style["clear"] and paper == WHITE and not style["jpeg"]
    background = (0, 0, 0, 0) if clear else paper
    picture = Image.new("RGBA" if clear else "RGB", (columns * pitch + thick, rows * pitch + thick), background)
    pen = ImageDraw.Draw(picture)

    def square(cell, inset=0):
        x, y = cell[1] * pitch, cell[0] * pitch
        return x + thick + inset, y + thick + inset, x + pitch - 1 - inset, y + pitch - 1 - inset

    if style["grid"]:
        faint = tuple(round(0.15 * dark + 0.85 * light) for dark, light in zip(wall, paper, strict=True))
        for line in range(thick // 2, max(picture.size), pitch):
            pen.line((line, 0, line, picture.height), faint)
            pen.line((0, line, picture.width, line), faint)
    if style["solution"]:
        middles = [
            (c * pitch + (pitch + thick) // 2, r * pitch + (pitch + thick) // 2) for r, c in route(doors, start, goal)
        ]
        for piece in pairwise(middles):
            pen.line(piece, (255, 0, 0) if gaps else (255, 160, 0), 2)
    for cell, colours in () if gaps else ((start, GREENS), (goal, REDS)):
        if style["ends"] == "dots":
            pen.ellipse(square(cell, (pitch - thick) // 6), rng.choice(colours))
        else:
            pen.rectangle(square(cell), rng.choice(colours))
    for row in range(-1, rows):
        for column in range(-1, columns):
            x, y, cell = column * pitch, row * pitch, (row, column)
            if not style["thin"] and cell not in floor and min(cell) >= 0:
                pen.rectangle(square(cell), wall)
            if style["thin"] and row >= 0 and frozenset((cell, (row, column + 1))) not in doors | gaps:
                pen.rectangle((x + pitch, y, x + pitch + thick - 1, y + pitch + thick - 1), wall)
            if style["thin"] and column >= 0 and frozenset((cell, (row + 1, column))) not in doors | gaps:
                pen.rectangle((x, y + pitch, x + pitch + thick - 1, y + pitch + thick - 1), wall)
    return Drawn(saved(framed(picture, style, background), style), floor, doors, start, goal, style)


def framed(picture, style, background):
    margin, above = style["margin"], 30 * style["title"]
    page = Image.new(picture.mode, (picture.width + 2 * margin, picture.height + 2 * margin + above), background)
    page.paste(picture, (margin, margin + above))
    if above:
        ImageDraw.Draw(page).text((margin + 5, margin + 3), "Maze 7: hard", SCHEMES[style["scheme"]][0], font_size=16)
    return page


def saved(picture, style):
    size = round(picture.width * style["scale"] * style["stretch"]), round(picture.height * style["scale"])
    # These two filters can skip a whole column of pixels. Then the picture no longer shows the maze.
    loses_lines = style["filter"] in ("NEAREST", "BOX") and style["scale"] < 1 and (style["wall"] == 1 or style["grid"])
    picture = picture.resize(size, Image.Resampling["BILINEAR" if loses_lines else style["filter"]])
    if style["blur"] and picture.mode == "RGB":
        picture = picture.filter(ImageFilter.GaussianBlur(style["blur"]))
    file = io.BytesIO()
    picture.save(file, "JPEG" if style["jpeg"] else "PNG", quality=style["jpeg"], compress_level=1)
    return file.getvalue()


def verdict(drawn):
    """Read a drawing with mazepup. It is right only if every wall and both ends are, and a question with a wrong
    draft counts as wrong."""
    from mazepup.basics.errors import MapError
    from mazepup.worlds.maps import UnclearMapError, read_bytes

    question = None
    try:
        layout = read_bytes(drawn.data)
    except UnclearMapError as error:
        layout, question = error.draft, error
    except MapError as error:
        return "refused", str(error)
    floor = {(r, c) for r, row in enumerate(layout.rows) for c, tile in enumerate(row) if tile != "0"}
    same = floor == drawn.floor and doors_of(floor, layout.fences) == drawn.doors
    if question and (same or "wall" in question.needs):
        return "asked", question.problem
    return "right" if same and (layout.start, *layout.goals) == (drawn.start, drawn.goal) else "wrong", layout.notes


if __name__ == "__main__":
    first, many = map(int, sys.argv[1:])
    tally = Counter()
    for seed in range(first, first + many):
        drawn = draw(seed)
        outcome, words = verdict(drawn)
        tally[outcome] += 1
        if outcome != "right":
            print(seed, outcome, words, drawn.style)
    print(dict(tally))
