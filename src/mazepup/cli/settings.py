"""Turns the library's own declarations of settings into options, so that a new setting needs nothing here."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, TypeVar

import typer
from rich.markup import escape

from mazepup.basics.errors import BadValueError, MazepupError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Settable, Setting, check_whole
from mazepup.basics.words import listing, quoted, sentences
from mazepup.cli.terminal.help_text import Later
from mazepup.cli.terminal.owners import world_kinds
from mazepup.cli.terminal.wording import DEFAULT, flag, typed, with_flags

Command = TypeVar("Command", bound=Callable[..., None])
Settings = Mapping[str, Setting[Any]]

METAVARS = {"number": "NUMBER", "whole": "NUMBER", "word": "WORD", "words": "WORD,..."}


def world_settings() -> Settings:
    """The settings of every built-in world. Where two share a name, they share an option."""
    return {name: setting for kind in reversed(world_kinds()) for name, setting in kind.settings().items()}


def option(name: str, about: str, metavar: str, panel: str, *, repeats: bool = False) -> inspect.Parameter:
    """Describe one option, in `deferred` words. Its value stays text, so that the library can explain a mistake."""
    described = typer.Option(flag(name), help=about, metavar=metavar, rich_help_panel=panel, show_default=False)
    annotation = Annotated[list[str] | None, described] if repeats else Annotated[str | None, described]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


def options_for(settings: Settings, panel: str, *, repeats: bool = False) -> list[inspect.Parameter]:
    """Describe an option for each setting."""
    return [
        option(name, Later(partial(describe, setting)), METAVARS[setting.kind], panel, repeats=repeats)
        for name, setting in settings.items()
    ]


def world_options(*, repeats: bool = False) -> list[inspect.Parameter]:
    """Describe the options of every kind of world. One that several kinds have is listed under the first."""
    options = []
    for kind in world_kinds():
        for name, setting in kind.settings().items():
            others = [other.__name__ for other in world_kinds() if other is not kind and name in other.settings()]
            about = Later(partial(describe, setting, others))
            options.append(option(name, about, METAVARS[setting.kind], kind.__name__, repeats=repeats))
    return options


def describe(setting: Setting[Any], others: Sequence[str] = ()) -> str:
    """Write a setting's line of help. `others` are the other kinds of world that have it."""
    words = [phrase(setting.about)]
    if setting.choices:
        choose = deferred("Any of {choices}.") if setting.kind == "words" else deferred("One of {choices}.")
        words.append(phrase(choose, choices=listing(setting.choices, "or")))
    if setting.chosen:
        words.append(phrase("Default: it suits the world."))
    elif setting.default is not None:
        words.append(phrase("Default: {value}.", value=typed(setting.default)))
    if others:
        words.append(phrase("In {worlds} too, with its own default.", worlds=listing(others)))
    return escape(sentences(*words))


def with_options(*options: inspect.Parameter) -> Callable[[Command], Command]:
    """Give a command more options. They arrive in its `**options`, as None where they were left out."""

    def add(command: Command) -> Command:
        own = [found for found in inspect.signature(command).parameters.values() if found.kind != found.VAR_KEYWORD]
        extra = {option.name: option for option in reversed(options)}  # Of two with one name, the first counts.
        vars(command)["__signature__"] = inspect.Signature([*own, *(o for o in options if extra[o.name] is o)])
        return command

    return add


def read_number(name: str, text: str) -> float:
    """Read a number. The library checks its range."""
    for kind in (int, float):
        with suppress(ValueError):
            return kind(text)
    hint = phrase("For 15%, type 0.15.") if "%" in text else ""
    hint = phrase("Decimals take a dot, like 0.5.") if "," in text else hint
    problem = phrase("{name} must be a number, not {value}.", name=flag(name), value=quoted(text))
    raise BadValueError(sentences(problem, hint))


def read_pairs(name: str, texts: list[str] | None, example: str) -> dict[str, str]:
    """Read an option that is repeated, each time with two things joined by =."""
    pairs = [text.rpartition("=")[::2] for text in texts or ()]
    if not all(one and other for one, other in pairs):
        raise BadValueError(
            phrase(
                "{option} takes two things with = between them, like {option} {example}.",
                option=flag(name),
                example=example,
            )
        )
    return dict(pairs)


def read_whole(name: str, text: str, low: int = 0, high: int = 10**9) -> int:
    """Read a whole number for an option that is not one of the library's settings."""
    return check_whole(flag(name), read_number(name, text), low, high)


def read_schedule(name: str, text: str) -> object:
    """Read START:END:EPISODES, or START:END:DECAY where the decay is below 1."""
    from mazepup.learning.schedule import Schedule

    if text.count(":") != 2:
        raise BadValueError(
            phrase("{option} takes a schedule as START:END:EPISODES, like 1:0.05:200.", option=flag(name))
        )
    start, end, pace = (read_number(name, part) for part in text.split(":"))
    return Schedule(start, end, decay=pace) if pace < 1 else Schedule(start, end, pace)  # type: ignore[arg-type]


def read_value(setting: Setting[Any], text: str) -> Any:
    """Turn what was typed into a checked value."""
    if text.strip().lower() == DEFAULT:
        return None
    value: object
    try:
        if setting.kind == "words":
            pieces = [piece.strip() for piece in text.lower().split(",")]  # A choice may itself be two words.
            value = [word for piece in pieces for word in ([piece] if piece in setting.choices else piece.split())]
        elif setting.kind == "word":
            value = text.strip().lower()
        else:
            value = (read_schedule if ":" in text else read_number)(setting.name, text)
        return setting.check(value)
    except MazepupError as error:
        message, name = str(error), flag(setting.name)
        if message.startswith(f"{setting.name} "):
            message = with_flags(message, [setting.name])
        raise BadValueError(message if message.startswith(name) else f"{name}: {message}") from None


def apply_options(owner: Settable, options: Mapping[str, Any]) -> None:
    """Set each of an agent's or a world's settings that was given as an option."""
    for name, setting in owner.settings().items():
        if options.get(name) is not None:
            setattr(owner, name, read_value(setting, options[name]))
