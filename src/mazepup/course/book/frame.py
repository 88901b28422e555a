"""What a figure of the book is. Each is a subclass of `Figure`, in a file of its own in its chapter's folder."""

from collections.abc import Callable, Iterator
from typing import Any, ClassVar, TypeAlias

from mazepup.basics.errors import BadTypeError, did_you_mean
from mazepup.basics.messages import phrase
from mazepup.basics.settings import Settable
from mazepup.basics.words import listing, sentences
from mazepup.pictures.page.showable import Showable

# What a program yields: the picture so far, or that and the share of the work that is done.
Stages: TypeAlias = Iterator[Showable | tuple[Showable, float]]


class Figure(Settable):
    """A figure with its settings. Their defaults are the book's, and each number has a `low` and a `high`.

    `program` is a static generator with a parameter for each setting. It imports what it needs from mazepup's public
    names, and yields at least every tenth of a second. Students are shown its source: see `programs.py`.
    """

    name: ClassVar[str]  # Such as "6.5" or "example 6.2", or some words if the book gives it no number.
    also: ClassVar[tuple[str, ...]] = ()  # Other names that find it, such as "cliff".
    title: ClassVar[str]  # Marked with `deferred`, as `notice` is.
    notice: ClassVar[str]  # What to notice. It must be true at the book's settings.
    world: ClassVar[str] = ""  # The catalogue's name for a world that stands for it in the lab's gallery.
    program: ClassVar[Callable[..., Stages]]

    def __init__(self, **settings: Any) -> None:
        self.change(**settings)

    @classmethod
    def label(cls) -> str:
        """What the book calls it, such as "Figure 6.5". With no number, that is its title."""
        if cls.name[0].isdigit():
            return phrase("Figure {number}", number=cls.name)
        kind, _, number = cls.name.partition(" ")
        return phrase("Example {number}", number=number) if kind == "example" else phrase(cls.title)

    @classmethod
    def full_title(cls) -> str:
        """Its label and its title."""
        label, title = cls.label(), phrase(cls.title)
        return title if label == title else phrase("{label}: {title}", label=label, title=title)

    @classmethod
    def no_such(cls, noun: str, name: str) -> str:
        names = list(cls.settings())
        problem = phrase("{figure} has no setting {name!r}.", figure=cls.label(), name=name)
        advice = phrase("Its settings are {settings}.", settings=listing(names)) if names else ""
        return sentences(problem, did_you_mean(name, names), advice)

    def change(self, **settings: Any) -> None:
        for name in settings.keys() - self.settings().keys():
            raise BadTypeError(self.no_such("setting", name))
        super().change(**settings)

    def values(self) -> dict[str, Any]:
        """Every setting's value."""
        return {name: getattr(self, name) for name in self.settings()}

    def differences(self) -> dict[str, Any]:
        """The settings that are not the book's."""
        return {name: value for name, value in self.values().items() if value != self.settings()[name].default}

    def caveat(self) -> str:
        """A warning to go before `notice`, if the settings are not the book's."""
        usual = [f"{name}={self.settings()[name].default!r}".removesuffix(".0") for name in self.differences()]
        if not usual:
            return ""
        return phrase(
            "What follows is about the book's settings ({usual}). It may not hold for yours.", usual=", ".join(usual)
        )

    def source(self) -> str:
        """A program that makes this figure by itself."""
        from mazepup.course.book.programs import shown_program

        return shown_program(type(self).program, self.values(), self.full_title())
