"""A picture of a grid world, with what the agent has learnt drawn over it."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.scene import DIRECTIONS, HAZARD, Cell, Findings, Scene
from mazepup.basics.words import listing, sentences, size_fields
from mazepup.pictures.artwork import SQUARE, shape_as_svg
from mazepup.pictures.grid import svg as grid_svg
from mazepup.pictures.grid import text as grid_text
from mazepup.pictures.grid.drift import drift_shapes, drift_words
from mazepup.pictures.grid.heat import Best, Values, best_of
from mazepup.pictures.page.picture import Drawing, Line, Picture, draw_words, figure, stack, wrapped

MOST_SQUARES = 130 * 130  # A larger grid is drawn from a distance: its start, goal and route, but no walls.
MOST_WITH_ARROWS = 52 * 52
WIDEST_WITH_NUMBERS = 16
RIM = 12
LABEL_HEIGHT = 18  # A mark's label lies between its square's number and the number above.
ROLE_NAMES = {
    "problem": deferred("problem"),
    "old": deferred("old"),
    "future": deferred("future"),
    "focus": deferred("focus"),
}
STANDING = {  # Where each kind of thing is: without a label, and with one.
    "start": (deferred("The start is at {square}."), deferred("The start {label} is at {square}.")),
    "goal": (deferred("The goal is at {square}."), deferred("The goal {label} is at {square}.")),
    "box": (deferred("The box is at {square}."), deferred("The box {label} is at {square}.")),
    "hazard": (deferred("The hazard is at {square}."), deferred("The hazard {label} is at {square}.")),
    "treasure": (deferred("The treasure is at {square}."), deferred("The treasure {label} is at {square}.")),
    "exit": (deferred("The exit is at {square}."), deferred("The exit {label} is at {square}.")),
}
OWN_KIND = deferred("The {kind} is at {square}."), deferred("The {kind} {label} is at {square}.")


class Mark(NamedTuple):
    """A ring round one square."""

    cell: Cell
    role: str  # "problem", "old", "future" or "focus".
    label: str = ""

    def name(self) -> str:
        """What it is called in words."""
        return self.label or phrase(ROLE_NAMES.get(self.role, self.role))


class GridPicture(Picture):
    """A scene, with any of: values and best actions, a route, marked squares and shaded squares.

    >>> from mazepup.basics.scene import Thing
    >>> scene = Scene(("110", "011"), (Thing("start", (0, 0)), Thing("goal", (1, 2))))
    >>> GridPicture(scene, route=[(0, 0), (0, 1), (1, 1), (1, 2)])
        0  1  2
      +---------+
     0| X  v ###|
     1|### >  Y |
      +---------+
    # wall   X start   Y goal   > route
    """

    def __init__(
        self,
        scene: Scene,
        values: Values | None = None,
        route: Sequence[Cell] = (),
        marks: Sequence[Mark] = (),
        shaded: Collection[Cell] = (),
        caption: str = "",
        arrows: Mapping[Cell, Sequence[str]] | None = None,  # In place of the best action. A square may have several.
        limits: tuple[float, float] | None = None,  # Values that its colours must cover.
    ) -> None:
        self.arrows, self.limits = arrows, limits
        self.scene, self.values, self.route = scene, values, route
        self.marks, self.shaded, self.caption = marks, shaded, caption
        self.rows, self.columns = len(scene.rows), len(scene.rows[0])
        self.huge = self.rows * self.columns > MOST_SQUARES
        self.has_arrows = self.rows * self.columns <= MOST_WITH_ARROWS
        self.has_numbers = max(self.rows, self.columns) <= WIDEST_WITH_NUMBERS
        self.zoom = max(1, round(max(self.rows, self.columns) / 36, 1))  # Keeps the pup large enough to find.

    @cached_property
    def best(self) -> dict[Cell, Best]:
        """The best action, value and colour of each square where something has been learnt."""
        best = {} if self.huge or self.values is None else best_of(self.values, self.limits)
        if self.arrows is not None and self.values is not None and not self.huge:
            moves = {cell: [move for move in self.arrows.get(cell, ()) if move in DIRECTIONS] for cell in self.values}
            best = {cell: best.get(cell, Best("", 0, None))._replace(action=" ".join(moves[cell])) for cell in moves}
        # Every move from a jump does the same, so its reward is written where an arrow would be.
        return best | {cell: best[cell]._replace(action="") for cell, _, _ in self.scene.jumps if cell in best}

    @property
    def numbered(self) -> Collection[Cell]:
        """The squares whose values are written on them."""
        return self.best if self.has_numbers else ()

    @property
    def longest_step(self) -> int:
        """The most squares that one step can cross without being a jump. Wind makes it more than one."""
        return 1 + max(self.scene.wind, default=0)

    def sentence(self) -> str:
        scene = self.scene
        size = size_fields(self.rows, self.columns)
        said = [
            phrase("A slippery grid of {rows} and {columns}.", **size)
            if scene.slippery
            else phrase("A grid of {rows} and {columns}.", **size)
        ]
        for kind, cell, label in scene.things[:6]:
            said.append(phrase(STANDING.get(kind, OWN_KIND)[bool(label)], kind=kind, label=label, square=where(cell)))
        if scene.pup is not None:
            said.append(phrase("The pup is at {square}.", square=where(scene.pup)))
        if hazards := sum(row.count(HAZARD) for row in scene.rows):
            said.append(plural("It has {n} hazard.", "It has {n} hazards.", hazards))
        said += drift_words(scene)
        if self.best and self.arrows is not None:
            said.append(
                plural("It gives the value of {n} square.", "It gives the values of {n} squares.", len(self.best))
            )
        elif self.best:
            said.append(
                plural(
                    "Values have been learnt for {n} square.",
                    "Values have been learnt for {n} squares.",
                    len(self.best),
                )
            )
        if len(self.route) > 1:
            steps, end = len(self.route) - 1, where(self.route[-1])
            said.append(
                plural(
                    "A route of {n} step ends at {square}.", "A route of {n} steps ends at {square}.", steps, square=end
                )
            )
        if self.shaded:
            said.append(plural("Shading covers {n} square.", "Shading covers {n} squares.", len(self.shaded)))
        if self.marks:
            marks = [
                phrase("{label} at {square}", label=mark.name(), square=where(mark.cell)) for mark in self.marks[:4]
            ]
            said.append(phrase("Marked: {marks}.", marks=listing(marks)))
        return " ".join(said)

    def parts(self) -> list[Line]:
        width = grid_text.square_width(self)
        if width:
            lines = grid_text.grid_lines(self, width)
        else:
            lines = wrapped(sentences(self.sentence(), phrase("It is too big to print.")))
        return lines + wrapped("\n".join([*drift_words(self.scene), self.caption]))

    def layers(self) -> dict[str, Markup]:
        """Draw each layer, from the floor up. A live picture need only replace those that have changed."""
        scene, zoom = self.scene, self.zoom
        marks = self.marks[:200]
        top = {
            "things": grid_svg.things(scene.things[:200], zoom),
            "pup": grid_svg.pup(scene.pup, zoom),
            "marks": join(
                [grid_svg.ring(mark.cell, mark.role, zoom) for mark in marks],
                [grid_svg.tag_at(mark.cell, mark.label, LABEL_HEIGHT) for mark in marks],
            ),
        }
        if self.huge:
            ground = grid_svg.ground(self.columns * SQUARE, self.rows * SQUARE, scene.slippery)
            return {"floor": ground, "route": grid_svg.distant_route(self.route, zoom), **top}
        arrows = self.best if self.has_arrows else {}
        return {
            "floor": grid_svg.floor(scene.rows, scene.slippery),
            "heat": join(grid_svg.heat(self.best), grid_svg.shade(self.shaded)),
            "still": grid_svg.still(scene.rows, scene.fences, scene.slippery),
            "route": grid_svg.route(self.route, self.numbered, zoom, self.longest_step, bool(self.best)),
            "drift": join(
                tag("g", map(shape_as_svg, drift_shapes(scene)), class_="mp-art")
                if scene.wind or scene.jumps
                else None,
                [grid_svg.tag_at(jump.cell, jump.label, 44) for jump in scene.jumps],
            ),
            "values": grid_svg.arrows(arrows, self.has_numbers),
            **top,
        }

    def view_box(self) -> tuple[float, float, float, float]:
        """Give the left, top, width and height of the layers. A square is SQUARE wide."""
        rim = RIM + round((self.zoom - 1) * SQUARE / 2)
        return -rim, -rim, self.columns * SQUARE + 2 * rim, self.rows * SQUARE + 2 * rim

    def pixels(self) -> tuple[int, int]:
        """Choose a comfortable width and height."""
        _, _, width, height = self.view_box()
        scale = min(0.48, 760 / width, 620 / height)
        return max(1, round(width * scale)), max(1, round(height * scale))

    def words_under(self) -> str:
        """Give the caption, with a warning if the walls are left out."""
        if not self.huge:
            return self.caption
        warning = phrase(
            "At {rows:,} by {columns:,} squares, the walls are too small to draw.", rows=self.rows, columns=self.columns
        )
        return sentences(self.caption, warning)

    def drawing(self) -> Drawing:
        left, top, full_width, _ = self.view_box()
        width, height = self.pixels()
        shapes = tag(
            "g", self.layers().values(), transform=f"scale({width / full_width:.5g}) translate({-left} {-top})"
        )
        return stack([Drawing(width, height, shapes), draw_words([self.words_under()], max(width, 320))])

    def html(self) -> Markup:
        width, height = self.pixels()
        svg = tag(
            "svg",
            self.layers().values(),
            viewBox=" ".join(map(str, self.view_box())),
            width=width,
            height=height,
            role="img",
            aria_label=self.sentence(),
            class_="mp-picture mp-grid",
        )
        return figure(svg, self.words_under())


def findings_grid(scene: Scene, findings: Findings, caption: str = "") -> GridPicture:
    """Each square's value, with an arrow for each action that the policy may take there."""
    rows = {cell: {"": value} for cell, value in findings.values.items()}
    taken = {cell: [action for action in each if each[action]] for cell, each in findings.choices.items()}
    return GridPicture(scene._replace(pup=None), rows, caption=caption, arrows=taken, limits=findings.limits)


def where(cell: Cell) -> str:
    """Say where a square is.

    >>> where((1, 4))
    'row 1, column 4'
    """
    return phrase("row {row}, column {column}", row=cell[0], column=cell[1])
