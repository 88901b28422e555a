"""What a pupil's program shows: printed text, pictures, films and progress bars."""

import builtins
import io
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any

from mazepup.basics.markup import tag
from mazepup.basics.messages import deferred, phrase
from mazepup.pictures.outputs import film, progress
from mazepup.pictures.page.showable import Showable

Send = Callable[[dict[str, Any]], None]

MOST_LINES = 5_000
MOST_LETTERS = 500_000
MOST_WRITES = 50_000
MOST_PICTURES = 200
BIGGEST_PICTURE = 5_000_000  # Letters of HTML.
MOST_PICTURE_LETTERS = 20_000_000
LAST_WORDS = 60  # Pieces of text held back after the limit: a program's answer is usually the last thing it prints.
TOO_MUCH = deferred(
    "Your program has printed too much to show. It is still running: press Stop if it is stuck in a loop."
)


def html_of(value: object) -> str | None:
    if isinstance(value, Showable):
        return value.picture().html()  # The page has the pictures' styles already.
    draw = None if isinstance(value, type) else getattr(value, "_repr_html_", None)
    html = draw() if callable(draw) else None
    return html if isinstance(html, str) else None


class Output(io.TextIOBase):
    """Sends each thing to the page at once, because the next line of the program may never end."""

    def __init__(self, send: Send) -> None:
        self.send = send
        self.lines = self.letters = self.writes = self.pictures = self.picture_letters = 0
        self.held_back: deque[str] | None = None

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() takes text, not {type(text).__name__}")
        if self.held_back is not None:
            self.held_back.append(text[-500:])
            return len(text)
        room = MOST_LINES - self.lines
        shown = "\n".join(text[: MOST_LETTERS - self.letters].split("\n", room + 1)[: room + 1])
        self.send({"text": shown})
        self.lines += shown.count("\n")
        self.letters += len(shown)
        self.writes += 1
        if shown != text or self.writes > MOST_WRITES:
            self.overflow()
            self.write(text[len(shown) :])
        return len(text)

    def overflow(self) -> None:
        if self.held_back is None:
            self.held_back = deque(maxlen=LAST_WORDS)
            self.send({"note": phrase(TOO_MUCH), "replace": False})

    def finish(self) -> None:
        if self.held_back is not None:
            self.send(
                {"note": phrase("There was too much to show, so some is left out. It ended with:"), "replace": True}
            )
            self.send({"text": "".join(self.held_back)})

    def room_for_picture(self) -> bool:
        self.pictures += 1
        if self.pictures > MOST_PICTURES or self.picture_letters > MOST_PICTURE_LETTERS:
            self.overflow()
        return self.held_back is None

    def show(self, html: str, replace: bool = False) -> None:
        if len(html) > BIGGEST_PICTURE:
            html = tag("p", phrase("This picture is too big to show."))
        self.picture_letters += 0 if replace else len(html)
        self.send({"html": html, "replace": replace})

    def print(self, *values: object, **options: Any) -> None:
        """Python's print, except that whatever has a picture is drawn."""
        words: list[object] = []
        for value in values:
            html = html_of(value) if options.get("file") is None and self.held_back is None else None
            if html is None or not self.room_for_picture():
                words.append(value)
                continue
            if words:
                builtins.print(*words, sep=options.get("sep"))
                words = []
            self.show(html)
        if words or not values:
            builtins.print(*words, **options)

    def play(self, reel: film.Film) -> bool:
        if not self.room_for_picture():
            return False
        for index, picture in enumerate(reel.frames()):
            self.show(picture.html(), replace=index > 0)
        return True

    @contextmanager
    def progress_bar(self, title: str) -> Iterator[progress.Report]:
        try:
            yield lambda share, words: self.send(
                {"progress": tag("label", f"{title} ", tag("progress", value=f"{share:.3f}"), f" {words}")}
            )
        finally:
            self.send({"progress": ""})

    @contextmanager
    def in_charge(self) -> Iterator[None]:
        """Take over everything that a program can show."""
        film.PLAYERS.insert(0, self.play)
        progress.DISPLAYS.insert(0, self.progress_bar)
        try:
            with redirect_stdout(self), redirect_stderr(self):
                yield
        finally:
            film.PLAYERS.remove(self.play)
            progress.DISPLAYS.remove(self.progress_bar)
            self.finish()
