"""How things stand at one moment, in the worlds of cards, cars and coins."""

from collections.abc import Sequence

from mazepup.pictures.page.picture import Line, wrapped
from mazepup.pictures.values.sketch import Canvas, Sketch


class Moment(Sketch):
    """As text, it is just the sentence that it is given."""

    def __init__(self, told: str) -> None:
        self.told = told

    def sentence(self) -> str:
        return self.told

    def parts(self) -> list[Line]:
        return wrapped(self.told)


class Track(Moment):
    """A place on a line of whole numbers from 0 to `last`, with a label on each end."""

    def __init__(self, told: str, place: int, last: int, ends: tuple[str, str]) -> None:
        super().__init__(told)
        self.place, self.last, self.ends = place, last, ends

    def sketch(self) -> Canvas:
        canvas, left, length, y = Canvas(380, 120), 40, 300, 66
        x = left + length * self.place / self.last
        canvas.line([(left, y), (left + length, y)], "lane", 8)
        for place in range(self.last + 1) if self.last <= 30 else ():
            canvas.disc(left + length * place / self.last, y, 3, "wall")
        for end, words in zip((left, left + length), self.ends, strict=True):
            canvas.box(end - 9, y - 9, 18, 18, "wall")
            canvas.write(words, end, y + 32, size=18)
        canvas.disc(x, y, 15, "sun")
        canvas.disc(x, y, 12, "bright")
        canvas.write(self.place, x, y - 34, size=22, look="bold")
        return canvas


class Cards(Moment):
    """One card, or two side by side. Each has a heading, a face and a note."""

    def __init__(self, told: str, cards: Sequence[tuple[str, str, str]]) -> None:
        super().__init__(told)
        self.cards = cards

    def sketch(self) -> Canvas:
        canvas = Canvas(300, 180)
        for place, (heading, face, note) in enumerate(self.cards):
            x = 300 * (place + 0.5) / len(self.cards)
            canvas.write(heading, x, 12, size=16)
            canvas.box(x - 38, 36, 88, 116, "wall")
            canvas.box(x - 46, 30, 88, 116, "floor", "wall-edge")
            canvas.write(face, x - 2, 88, size=44, look="bold")
            canvas.write(note, x, 168, size=14, look="quiet")
        return canvas


class CarParks(Moment):
    """Sites that each have a name and some cars, and room for so many."""

    def __init__(self, told: str, sites: Sequence[tuple[str, int]], room: int) -> None:
        super().__init__(told)
        self.sites, self.room = sites, room

    def sketch(self) -> Canvas:
        rows = -(-self.room // 5)
        canvas = Canvas(190 * len(self.sites), 44 + 32 * rows)
        for place, (name, cars) in enumerate(self.sites):
            left = 190 * place + 10
            canvas.write(f"{name}: {cars}", left + 85, 12, size=16, look="bold")
            canvas.box(left, 30, 170, 8 + 32 * rows, "floor", "wall")
            for bay in range(self.room):
                x, y = left + 7 + 32 * (bay % 5), 40 + 32 * (bay // 5)
                canvas.line([(x, y + 22), (x + 27, y + 22)], "rule")
                if bay < cars:
                    outline = [(0, 16), (0, 8), (5, 7), (9, 0), (19, 0), (23, 7), (28, 9), (28, 16)]
                    canvas.polygon([(x + across, y + down) for across, down in outline], "route")
                    for wheel in (7, 21):
                        canvas.disc(x + wheel, y + 17, 4, "ink")
        return canvas
