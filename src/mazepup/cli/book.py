"""`mazepup book`: list the figures of Sutton and Barto, or make one."""

from collections.abc import Callable, Sequence
from functools import wraps
from itertools import pairwise
from typing import Annotated, Any

import typer

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import listing, sentences
from mazepup.cli.outputs import check_picture_name
from mazepup.cli.settings import apply_options, options_for, with_options
from mazepup.cli.terminal.output import Terminal
from mazepup.cli.terminal.wording import flag
from mazepup.course import book as figures
from mazepup.course.book.finding import figure_called
from mazepup.course.book.frame import Figure

ABOUT = deferred(
    "Make a figure from Sutton and Barto: mazepup book 6.5 --save chart.svg\n\nWith no name, it lists them. "
    "Each has its own settings, which this shows: mazepup book 6.5 --help"
)
SWITCHES = ("--program", "--help")


def book(
    name: Annotated[
        list[str] | None,
        typer.Argument(metavar="[FIGURE]", show_default=False, help=deferred("Such as 6.5, example 6.2 or cliff.")),
    ] = None,
    save: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help=deferred("Write a .csv, .svg, .html or .txt file. Repeat it.")),
    ] = None,
    program: Annotated[
        bool, typer.Option("--program", help=deferred("Print the Python program that makes it, and do not run it."))
    ] = False,
    **options: Any,
) -> None:
    """List the figures, or make one."""
    terminal = Terminal()
    if not name:
        if save or program:
            raise BadValueError(phrase("Say which figure, like this: mazepup book 6.5 --save chart.svg"))
        terminal.show(figures.contents().picture())
        terminal.say(phrase("To make one: mazepup book 6.5 --save chart.svg"))
        return
    figure = figure_called(" ".join(name))()
    apply_options(figure, options)
    if program:
        if save:
            raise BadValueError(phrase("With --program, nothing is made to save. Leave out --program or --save."))
        print(figure.source(), end="")
        return
    for file in save or ():
        check_picture_name(file)
    result = figures.figure(figure.name, **figure.given())
    for file in save or ():
        result.save(file)
    terminal.show(result.picture())
    print()
    if save:
        terminal.say(phrase("Wrote {files}.", files=listing(save)))
    see = phrase("To see its program: mazepup book {name} --program", name=figure.name)
    terminal.say(sentences(what_can_change(type(figure)), see))


def command_for(arguments: Sequence[str]) -> Callable[..., None]:
    """The command, with an option for each setting of the figure that these arguments name."""

    @wraps(book)
    def command(*given: Any, **options: Any) -> None:
        book(*given, **options)

    settings = {}
    if name := name_in(arguments):
        settings = figure_called(name).settings()
        check_options(figure_called(name), arguments)
    return with_options(*options_for(settings, deferred("This figure")))(command)


def check_options(kind: type[Figure], arguments: Sequence[str]) -> None:
    """Answer an option that this figure does not have."""
    known = (*SWITCHES, "--save", *map(flag, kind.settings()))
    for option in [word.partition("=")[0] for word in arguments if word.startswith("--")]:
        if option not in known:
            problem = phrase("{figure} has no option {option}.", figure=kind.label(), option=option)
            raise BadValueError(sentences(problem, what_can_change(kind)))


def what_can_change(kind: type[Figure]) -> str:
    options = listing(map(flag, kind.settings()))
    return phrase("You can change {options}.", options=options) if options else ""


def name_in(arguments: Sequence[str]) -> str:
    """Find the words that are neither options nor their values.

    >>> name_in(["book", "--runs", "5", "--program", "example", "6.2", "--save=a.svg"])
    'example 6.2'
    """
    return " ".join(
        word
        for before, word in pairwise(arguments)
        if not word.startswith("-") and (not before.startswith("--") or before in SWITCHES or "=" in before)
    )
