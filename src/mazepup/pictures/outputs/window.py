"""Plays a film in a Tk window, for IDLE."""

from __future__ import annotations

import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from mazepup.basics.scene import BRIGHT, HAZARD, LIGHT, WALL, Cell
from mazepup.pictures.arena import ArenaPicture
from mazepup.pictures.artwork import ARTWORK, SQUARE, Shape
from mazepup.pictures.control import SideView
from mazepup.pictures.grid import GridPicture
from mazepup.pictures.grid import svg as grid_svg
from mazepup.pictures.grid.drift import drift_shapes
from mazepup.pictures.grid.heat import short_number
from mazepup.pictures.grid.route_line import ARROW_BOX, NUMBER_BOX, stretches
from mazepup.pictures.page.panels import Panels
from mazepup.pictures.page.picture import Page, Picture
from mazepup.pictures.page.style import PALETTE
from mazepup.pictures.values.sketch import Sketch

if TYPE_CHECKING:
    import tkinter

    from mazepup.pictures.outputs.film import Film

COLOURS = {name: light for name, (light, _) in PALETTE.items()}
TILE_COLOURS = {WALL: "wall", LIGHT: "light", BRIGHT: "bright"}
ANCHORS: dict[str, Any] = {"start": "w", "middle": "center", "end": "e"}
MARGIN = 12


def pieces_of(picture: Picture) -> list[Picture]:
    """The pictures on a page, and those in its panels if they are all sketches."""
    if isinstance(picture, Page):
        return [piece for one in picture.pictures for piece in pieces_of(one)]
    if isinstance(picture, Panels) and all(isinstance(panel, Sketch) for _, panel in picture.panels):
        return [panel.picture() for _, panel in picture.panels]
    return [picture]


class Window:
    """A canvas for a grid, with words under it."""

    open_now: Window | None = None  # The last film's window stays up until the next film replaces it.

    def __init__(self, root: tkinter.Tk) -> None:
        import tkinter

        self.root, self.closed, self.scale = root, False, 1.0
        self.background: object = None
        root.title("mazepup")
        root.configure(background=COLOURS["paper"])
        root.resizable(False, False)
        root.protocol("WM_DELETE_WINDOW", self.close)
        root.bind("<Escape>", lambda _: self.close())
        root.attributes("-topmost", True)  # Otherwise it can open behind IDLE.
        root.after(500, lambda: root.attributes("-topmost", False))
        self.canvas = tkinter.Canvas(root, width=1, height=1, background=COLOURS["paper"], highlightthickness=0)
        self.words = tkinter.Label(root, background=COLOURS["paper"], foreground=COLOURS["ink"], justify="left")
        self.canvas.pack()
        self.words.pack(padx=MARGIN, pady=(0, MARGIN), anchor="w")

    def close(self) -> None:
        """Take the window away."""
        if not self.closed:
            self.closed = True
            for waiting in self.root.tk.splitlist(self.root.tk.call("after", "info")):
                self.root.after_cancel(waiting)
            self.root.destroy()

    def wait(self, seconds: float) -> None:
        """Answer the mouse and keyboard, then rest."""
        if not self.closed:
            self.root.update()
            time.sleep(seconds)

    def show(self, picture: Picture) -> None:
        """Draw a picture's grid on the canvas, and the rest of it as text."""
        pictures = pieces_of(picture)
        grid = next((one for one in pictures if isinstance(one, GridPicture) and not one.huge), None)
        arena = next((one for one in pictures if isinstance(one, ArenaPicture | SideView)), None)
        drawn = grid or arena
        sketches = [] if drawn else [one for one in pictures if isinstance(one, Sketch)]
        words = [drawn.caption if drawn and one is drawn else one.text() for one in pictures if one not in sketches]
        if grid:
            self.draw_grid(grid)
        elif arena:
            self.draw_arena(arena)
        elif sketches:
            self.draw_sketches(sketches)
        self.words.configure(
            text="\n".join(filter(None, words)),
            font=("Helvetica", 13) if drawn else "TkFixedFont",
            wraplength=max(360, self.canvas.winfo_reqwidth() - 2 * MARGIN) if drawn else 0,
        )

    def draw_sketches(self, sketches: list[Sketch]) -> None:
        """Draw them afresh, two to a row."""
        canvases = [sketch.canvas for sketch in sketches]
        width, height = max(each.width for each in canvases) + MARGIN, max(each.height for each in canvases) + MARGIN
        self.background, self.scale = None, 1.0
        self.canvas.delete("all")
        self.canvas.configure(width=width * len(canvases[:2]) + MARGIN, height=height * len(canvases[::2]) + MARGIN)
        for place, each in enumerate(canvases):
            layer = f"sketch-{place}"
            for shape in each.shapes:
                self.draw(shape._replace(colour=COLOURS[shape.colour]), layer=layer)
            for text, x, y, anchor, size, colour, bold in each.labels:
                font = ("Helvetica", -size, "bold" if bold else "normal")
                self.canvas.create_text(
                    self.at((0, 0), x, y),
                    text=text,
                    anchor=ANCHORS[anchor],
                    font=font,
                    fill=COLOURS[colour],
                    tags=layer,
                )
            self.canvas.move(layer, width * (place % 2), height * (place // 2))

    def draw_arena(self, arena: ArenaPicture | SideView) -> None:
        """Draw a rover, a cart or a car, and its ground too if that has changed."""
        layers = {"moving": arena.moving_shapes()}
        if self.background != (ground := arena.ground):
            self.background, self.scale, layers = ground, arena.scale, {"still": arena.still_shapes(), **layers}
            width, height = (side * self.scale + 2 * MARGIN for side in arena.size)
            self.canvas.configure(width=width, height=height)
            self.canvas.delete("all")
        self.canvas.delete("moving")
        for layer, shapes in layers.items():
            for shape in shapes:
                self.draw(shape._replace(colour=COLOURS.get(shape.colour, shape.colour)), layer=layer)

    def draw_grid(self, grid: GridPicture) -> None:
        """Draw what has changed since the last frame."""
        scene = grid.scene
        if self.background != (background := (scene.rows, scene.fences, scene.slippery, scene.wind, scene.jumps)):
            self.background = background
            self.draw_background(grid)
        self.canvas.delete("moving")
        for cell, (_, _, level) in grid.best.items():
            if level is not None:
                self.fill(cell, f"heat-{level}", "moving", inset=4)
        avoid, width = (NUMBER_BOX, ARROW_BOX), grid_svg.ROUTE_WIDTH
        for ends in stretches(grid.route[-2000:], grid.longest_step, grid.numbered, width, avoid):
            self.draw(Shape("line", ends, COLOURS["route"], width))
        for cell, (action, value, _) in grid.best.items():
            for corners in grid_svg.arrow_points(action, grid.has_numbers) if grid.has_arrows else ():
                self.draw(Shape("polygon", sum(corners, ()), COLOURS["ink"], 3), cell)
            if grid.has_numbers:
                self.write(short_number(value), cell, 76)
        for cell in grid.shaded:
            for ends in grid_svg.HATCHES:
                self.draw(Shape("line", ends, COLOURS["route"], 3), cell)
        for kind, cell, label in sorted(scene.things, key=lambda thing: thing.kind == "box"):
            if kind == "start":
                self.outline(cell, "start")
            for shape in ARTWORK.get(kind, ()):
                self.draw(shape, cell)
            self.write(label, cell, 84 if kind in ARTWORK else 50)
        for mark in grid.marks:
            self.outline(mark.cell, mark.role if mark.role in COLOURS else "ink")
        if scene.pup is not None:
            for shape in ARTWORK["pup"]:
                self.draw(shape, scene.pup)

    def draw_background(self, grid: GridPicture) -> None:
        """Size the canvas to the screen, and draw what does not move."""
        width, height = grid.columns * SQUARE, grid.rows * SQUARE
        self.scale = min(
            0.64, 0.8 * self.root.winfo_screenwidth() / width, 0.7 * self.root.winfo_screenheight() / height
        )
        self.canvas.delete("all")
        self.canvas.configure(width=width * self.scale + 2 * MARGIN, height=height * self.scale + 2 * MARGIN)
        for row, text in enumerate(grid.scene.rows):
            for column, tile in enumerate(text):
                self.fill((row, column), TILE_COLOURS.get(tile, "ice" if grid.scene.slippery else "floor"), "still")
                for shape in ARTWORK["hazard"] if tile == HAZARD else ():
                    self.draw(shape, (row, column), "still")
        rim = (0, 0, width, 0, width, height, 0, height, 0, 0)
        for line in [rim, *map(grid_svg.fence_ends, grid.scene.fences)]:
            self.draw(Shape("line", line, COLOURS["wall-edge"], 10), layer="still")
        for shape in drift_shapes(grid.scene):
            self.draw(shape, layer="still")

    def at(self, cell: Cell, x: float, y: float) -> tuple[float, float]:
        """Find the pixel for a point within a square."""
        return MARGIN + (cell[1] * SQUARE + x) * self.scale, MARGIN + (cell[0] * SQUARE + y) * self.scale

    def fill(self, cell: Cell, colour: str, layer: str, inset: int = 0) -> None:
        """Colour a square."""
        corners = *self.at(cell, inset, inset), *self.at(cell, SQUARE - inset, SQUARE - inset)
        edge = COLOURS["lines" if colour != "wall" and not inset else colour]
        self.canvas.create_rectangle(corners, fill=COLOURS[colour], outline=edge, tags=layer)

    def outline(self, cell: Cell, colour: str) -> None:
        """Draw a ring round a square."""
        self.draw(Shape("line", (5, 5, 95, 5, 95, 95, 5, 95, 5, 5), COLOURS[colour], 7), cell)

    def write(self, text: str, cell: Cell, y: float) -> None:
        """Write on a square."""
        font = ("Helvetica", -max(7, round(25 * self.scale)))  # A size below zero is in pixels.
        self.canvas.create_text(self.at(cell, 50, y), text=text, font=font, fill=COLOURS["ink"], tags="moving")

    def draw(self, shape: Shape, cell: Cell = (0, 0), layer: str = "moving") -> None:
        """Draw one shape on a square."""
        kind, numbers, colour, width = shape
        if kind == "oval":
            x, y, across, down = numbers
            corners = *self.at(cell, x - across, y - down), *self.at(cell, x + across, y + down)
            self.canvas.create_oval(corners, fill=colour, width=0, tags=layer)
            return
        points = [self.at(cell, x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
        if kind == "line":
            self.canvas.create_line(points, fill=colour, width=width * self.scale, capstyle="round", tags=layer)
        else:
            self.canvas.create_polygon(points, fill=colour, outline=colour, width=width * self.scale, tags=layer)


def open_window() -> Window | None:
    """Open a window in place of the last one, if there is a screen to put it on."""
    try:
        import tkinter
    except ImportError:
        return None
    if Window.open_now:
        with suppress(tkinter.TclError):
            Window.open_now.close()
    try:
        Window.open_now = Window(tkinter.Tk())
    except tkinter.TclError:  # There is no screen.
        return None
    return Window.open_now


def play(film: Film) -> bool:
    """Play a film in a new window. Closing the window ends the film early."""
    if (window := open_window()) is None:
        return False
    for picture in film.frames(window.wait):
        if window.closed:
            break
        window.show(picture)
    return True
