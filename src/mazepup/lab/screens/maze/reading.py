"""A map that the pupil has brought in, and how it is being read."""

import base64
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from mazepup.basics.errors import BadValueError, MapError
from mazepup.basics.markup import Markup, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import HAZARD, TILE_NAMES, WALL, Cell
from mazepup.lab.screen import File
from mazepup.lab.screens.maze.drawing import THINGS
from mazepup.lab.screens.maze.session import check_fits
from mazepup.worlds import maps
from mazepup.worlds.maps.choices import check_options
from mazepup.worlds.maps.layout import NOWHERE

if TYPE_CHECKING:
    from mazepup.worlds.maps.pictures.maze import MazePicture

MOST_LETTERS = 60_000  # Of the original text, to show.
DAMAGED = deferred("The picture is damaged, so it cannot be read.")


class WallChoice(NamedTuple):
    """Something that the walls could be made of."""

    value: str  # For the reader's `wall` option.
    label: str
    is_colour: bool = False


def picture_in(source: File) -> "MazePicture | None":
    """The browser decodes pixels, but an SVG file is drawn here, so that it reads as it does in the library."""
    from mazepup.worlds.maps import reading

    if source.picture and not reading.SVG_FILE.match(source.data):
        return reading.picture_of(*source.picture)
    if reading.PIXEL_FILE.match(source.data):
        raise MapError(phrase(DAMAGED))
    return reading.picture_in(source.data)


class Reading:
    """Holds `layout`, which is only a draft while there is a `question`. A change that is refused changes nothing."""

    def __init__(self, source: File) -> None:
        self.source, self.picture = source, picture_in(source)
        self.options: dict[str, Any] = {}
        self.layout, self.question = self.attempt({})
        self.walls = self.wall_choices()
        self.wall = "" if "wall" in self.needs else self.find_wall()

    @property
    def needs(self) -> tuple[str, ...]:
        return self.question.needs if self.question else ()

    def attempt(self, options: dict[str, Any]) -> tuple[maps.Layout, maps.UnclearMapError | None]:
        question = None
        try:
            data, picture = self.source.data, self.picture
            layout = picture.read(check_options(**options)) if picture else maps.read_bytes(data, **options)
        except maps.UnclearMapError as error:
            if error.draft is None:
                raise MapError(error.problem) from None
            layout, question = error.draft, error
        check_fits(len(layout.rows), len(layout.rows[0]))
        return layout, question

    def wall_choices(self) -> list[WallChoice]:
        if self.picture:
            return [WallChoice(code, name, True) for code, name in self.picture.colours().items()]
        if self.question and "wall" in self.needs:
            return [WallChoice(symbol, symbol.strip() or phrase("Blank")) for symbol in self.question.walls]
        return [WallChoice(digit, digit) for digit in "01" if self.layout.format == "digits"]

    def find_wall(self) -> str:
        """Find which choice gives the walls that the reader chose by itself."""
        for choice in self.walls:
            with suppress(MapError):
                if self.attempt({"wall": choice.value})[0].rows == self.layout.rows:
                    return choice.value
        return ""

    def choose_wall(self, value: str) -> None:
        """The start and goal are found afresh, because the old ones may now be walls."""
        if value != self.wall:
            self.layout, self.question = self.attempt({"wall": value})
            self.options, self.wall = {"wall": value}, value

    def place(self, end: str, cell: Cell) -> None:
        """Put the "start" or the "goal" on a square, and leave everything else as it is."""
        old, tile = self.layout, self.layout.rows[cell[0]][cell[1]]
        if tile in (WALL, HAZARD):
            raise BadValueError(
                phrase("That square is {thing}. Pick an open one.", thing=phrase(THINGS[TILE_NAMES[tile]]))
            )
        if cell in (old.goals if end == "start" else [old.start]):
            raise BadValueError(phrase("The start and the goal need a square each. Pick another one."))
        moved: dict[str, Any] = {"start": cell} if end == "start" else {"goals": (cell,)}
        wanted = old._replace(**moved)
        options = self.options | moved
        with suppress(MapError):
            layout, question = self.attempt(options)
            if layout[:3] == wanted[:3]:
                self.layout, self.question, self.options = layout, question, options
                return
        # The reader would now change its mind about something else, so it is told everything.
        start = None if wanted.start == NOWHERE else wanted.start
        options = {"wall": self.wall or None, "start": start, "goals": wanted.goals or None}
        self.layout, self.question = self.attempt(options)
        self.options = options

    def original(self) -> Markup:
        """The map as the pupil gave it."""
        data = self.source.data
        if self.picture:
            kind = (
                "svg+xml" if data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<") else "png"
            )  # Browsers sniff the rest.
            address = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
            paper = "#000" if self.picture.pixels.is_on_black else "#fff"
            height, width = self.picture.pixels.box.size
            style = f"background:{paper};--shape:{width / height:.4f}"
            return tag(
                "img",
                src=address,
                alt=phrase("The picture that you opened."),
                style=style,
                class_="tiny" * (width < 150),
            )
        text = data[:MOST_LETTERS].decode("utf-8-sig", "replace")
        if any(letter < "\t" for letter in text[:2000]):
            return tag(
                "p", phrase("{name} holds numbers that only a program can show.", name=self.source.name), class_="quiet"
            )
        lines = text.expandtabs(3).strip("\r\n").splitlines()
        size = f"--letters:{max(map(len, lines), default=1)};--lines:{len(lines)}"
        return tag(
            "pre", "\n".join(lines), style=size, tabindex=0, role="group", aria_label=phrase("The text of your map")
        )
