"""A few amounts side by side, as bars."""

from collections.abc import Mapping

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import phrase
from mazepup.basics.words import number
from mazepup.pictures.page.picture import Drawing, Line, Part, Picture, draw_words, figure, stack, wrapped

WIDTH, BAR, LONGEST_IN_TEXT = 440, 34, 40


class Bars(Picture):
    """A bar for each name.

    >>> Bars({"no help": 96, "your help": 12}, "moves")
    no help    ######################################## 96 moves
    your help  ##### 12 moves
    """

    def __init__(self, amounts: Mapping[str, float], unit: str = "", caption: str = "") -> None:
        self.caption, most = caption, max(amounts.values(), default=0) or 1
        self.bars = [
            (name, max(0, amount) / most, f"{number(amount, 1)} {unit}".rstrip()) for name, amount in amounts.items()
        ]
        self.longest_name = max(map(len, amounts), default=0)

    def sentence(self) -> str:
        return " ".join(phrase("{name}: {amount}.", name=name, amount=words) for name, _, words in self.bars)

    def parts(self) -> list[Line]:
        lines: list[Line] = [
            [Part(f"{name:<{self.longest_name}}  {'#' * round(share * LONGEST_IN_TEXT)} {words}")]
            for name, share, words in self.bars
        ]
        return lines + wrapped(self.caption)

    def _shapes(self) -> Markup:
        left, shapes = 12 + 8 * self.longest_name, []
        for place, (name, share, words) in enumerate(self.bars):
            top, length = place * BAR, round(share * (WIDTH - left - 110), 1)
            shapes += [
                tag("text", name, x=left - 8, y=top + 22, class_="mp-label mp-end"),
                tag("rect", x=left, y=top + 5, width=length, height=BAR - 10, rx=3, class_="mp-band-0"),
                tag("text", words, x=left + length + 8, y=top + 22, class_="mp-label mp-bold"),
            ]
        return join(shapes)

    def drawing(self) -> Drawing:
        return stack([Drawing(WIDTH, BAR * len(self.bars), self._shapes()), draw_words([self.caption], WIDTH)])

    def html(self) -> Markup:
        box = f"0 0 {WIDTH} {BAR * len(self.bars)}"
        named = {"role": "img", "aria_label": self.sentence(), "class_": "mp-picture"}
        return figure(tag("svg", self._shapes(), viewBox=box, width=WIDTH, **named), self.caption)
