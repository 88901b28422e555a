"""Opens the WORLD that a command names: a built-in one, a map, or the world of a saved agent."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any

import typer

from mazepup.basics.errors import BadValueError, MazepupError, MissingFileError, WorldError, did_you_mean
from mazepup.basics.files import as_path
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import Cell
from mazepup.basics.words import listing, quoted, sentences
from mazepup.basics.world_info import info_of
from mazepup.cli.settings import apply_options, option, read_number, read_whole, world_settings
from mazepup.cli.terminal.help_text import Later
from mazepup.cli.terminal.output import Terminal
from mazepup.cli.terminal.owners import world_kinds
from mazepup.cli.terminal.wording import flag
from mazepup.worlds.adapting import GYM_ID, make_gym_world
from mazepup.worlds.box_pushing import maps as box_maps
from mazepup.worlds.built_in import BuiltInWorld
from mazepup.worlds.catalogue import CATALOGUE, make_world
from mazepup.worlds.maps import FORMATS, read_map_file
from mazepup.worlds.maps.layout import MOST_BYTES
from mazepup.worlds.maze import Maze

if TYPE_CHECKING:
    from mazepup.training.agent import Agent

WorldName = Annotated[
    str,
    typer.Argument(
        metavar="WORLD",
        help=Later(
            lambda: phrase(
                "A map file, a saved agent, a Gymnasium id such as Taxi-v4, or one of {worlds}. Default: classic.",
                worlds=listing(CATALOGUE, "or"),
            )
        ),
        show_default=False,
    ),
]
# Other kinds of world that have maps of their own. --format names them.
OWN_MAPS: dict[str, Any] = {
    kind.__name__.lower(): kind for kind in world_kinds() if kind is not Maze and hasattr(kind, "open")
}
MAP_OPTIONS = [
    option(
        "start", deferred("Where each episode begins, counting from 0 at the top left."), "ROW,COL", deferred("The map")
    ),
    option(
        "goal",
        deferred("In place of the map's own. Repeat it for several."),
        "ROW,COL",
        deferred("The map"),
        repeats=True,
    ),
    option(
        "exit",
        deferred("A goal with its own reward, like 0,9=10. Repeat it."),
        "ROW,COL=N",
        deferred("The map"),
        repeats=True,
    ),
    option(
        "wall",
        deferred("What is wall: a symbol such as 1, or dark, light or a colour in a picture."),
        "SYMBOL",
        deferred("The map"),
    ),
    option(
        "format",
        Later(lambda: phrase("How to read the file: {formats}.", formats=listing([*FORMATS, *OWN_MAPS], "or"))),
        "WORD",
        deferred("The map"),
    ),
]


def read_cell(name: str, text: str) -> Cell:
    """Read a square.

    >>> read_cell("start", "3,12"), read_cell("start", "(3, 12)")
    ((3, 12), (3, 12))
    """
    found = re.fullmatch(r"\(?\s*(-?\d{1,9})\s*,\s*(-?\d{1,9})\s*\)?", text.strip())
    if not found:
        raise BadValueError(
            phrase(
                "{option} takes a row and a column, like {option} 0,3. You gave {text}.",
                option=flag(name),
                text=quoted(text),
            )
        )
    return int(found[1]), int(found[2])


def read_exits(options: Mapping[str, Any]) -> dict[Cell, float | None]:
    """Read --goal and --exit. None stands for the usual goal reward."""
    exits: dict[Cell, float | None] = {read_cell("goal", text): None for text in options.get("goal") or ()}
    for text in options.get("exit") or ():
        cell, equals, reward = text.partition("=")
        if not equals:
            raise BadValueError(
                phrase("--exit takes a square and its reward, like --exit 0,9=10. You gave {text}.", text=quoted(text))
            )
        exits[read_cell("exit", cell)] = read_number("exit", reward)
    return exits


def is_built_in(name: str) -> bool:
    """Whether this names a built-in world. A file of the same name is reached as ./NAME."""
    return re.sub("[ _]", "-", name.lower()) in CATALOGUE


def is_saved_agent(name: str) -> bool:
    """Whether a file starts as a saved agent does, with a JSON key, and names a format of mazepup's as no map does."""
    try:
        if not as_path(name).is_file():  # Looking into a pipe would use it up.
            return False
        with as_path(name).open("rb") as file:
            opening = file.read(200)
            if not re.match(rb'(\xef\xbb\xbf)?\s*\{\s*"\w+"\s*:', opening):
                return False
            return b'"mazepup-' in opening or b'"mazepup-' in opening + file.read(MOST_BYTES) or bool(file.read(1))
    except OSError:
        return False


def is_saved_prediction(name: str) -> bool:
    """Whether a file starts as a saved prediction does."""
    if is_built_in(name) or not is_saved_agent(name):
        return False
    with as_path(name).open("rb") as file:
        return b'"mazepup-prediction"' in file.read(200)


def own_format_of(name: str) -> str | None:
    """Tell a BoxPushing map from a maze by its letters. Whatever cannot be read here is left to the maze readers."""
    with suppress(OSError, MazepupError):
        if as_path(name).is_file() and box_maps.looks_like_board("\n".join(box_maps.read_board_file(name)[0])):
            return "boxpushing"
    return None


def open_agent(name: str, options: Mapping[str, Any], terminal: Terminal) -> "Agent":
    """Make a new agent for a world, or carry on with a saved one."""
    from mazepup.training.agent import Agent

    of_world = {option: value for option, value in options.items() if option not in Agent.settings()}
    if is_built_in(name) or not is_saved_agent(name):
        agent = Agent(open_world(name, of_world, terminal))
    else:
        agent = Agent.open(name)
        adjust(agent.world, of_world)
    apply_options(agent, options)
    if options["seed"] is not None:
        agent.seed = read_whole("seed", options["seed"], 0, 2**63)
    return agent


def open_world(name: str, options: Mapping[str, Any], terminal: Terminal) -> Any:
    """Make the world, with every option applied."""
    if is_built_in(name):
        if as_path(name).is_file():
            terminal.say(phrase("This is the built-in world. For the file of the same name, type ./{name}", name=name))
        return adjust(make_world(name), options)
    if is_saved_agent(name):
        from mazepup.training.agent import Agent

        return adjust(Agent.open(name).world, options)
    if re.fullmatch(GYM_ID, name) and not as_path(name).exists():
        if name.startswith("mazepup/"):
            import mazepup.gym  # noqa: F401
        return adjust(make_gym_world(name), options)
    if kind := OWN_MAPS.get(str(options.get("format") or own_format_of(name)).lower()):
        return adjust(kind.open(name), {**options, "format": None})

    start = None if options.get("start") is None else read_cell("start", options["start"])
    goals = list(read_exits(options)) or None
    try:
        layout = read_map_file(name, start=start, goals=goals, wall=options.get("wall"), format=options.get("format"))
    except MissingFileError as error:
        if re.search(r"[./\\]", name) or error.has_hint:
            raise
        problem = phrase("There is no world or file called {name}.", name=quoted(name))
        hint = did_you_mean(name, CATALOGUE) or phrase("The worlds are {worlds}.", worlds=listing(CATALOGUE))
        raise BadValueError(sentences(problem, hint)) from None
    if layout.notes:
        terminal.say(" ".join(layout.notes), gap=True)
    return adjust(Maze(layout._replace(notes=())), {**options, "wall": None, "format": None})


def adjust(world: BuiltInWorld, options: Mapping[str, Any]) -> Any:
    """Apply the options to a world, and refuse any that would do nothing."""
    check_settings_fit(world, [name for name, value in options.items() if value is not None])
    if info_of(world).gym:
        return world
    if options.get("start") is not None:
        world.change(start=read_cell("start", options["start"]))
    if "goal" in world.settings():  # There it is a number, and not a square.
        options = {**options, "goal": options["goal"][-1] if options.get("goal") else None}
    elif exits := read_exits(options):
        world.change(**({"goal": next(iter(exits))} if list(exits.values()) == [None] else {"exits": exits}))
    apply_options(world, options)
    return world


def check_settings_fit(world: BuiltInWorld, names: Iterable[str]) -> None:
    """Refuse an option that belongs to another kind of world."""
    for name in names:
        if name in ("wall", "format"):
            raise BadValueError(
                phrase("{option} says how to read a map file, and this world is not one.", option=flag(name))
            )
        if name in ("start", "goal", "exit", *world_settings()) and (
            (gym := info_of(world).gym) or not world.can_set({"exit": "exits"}.get(name, name))
        ):
            owner = (gym and gym.gym_id) or type(world).__name__
            raise BadValueError(phrase("{option} is not a setting of {world}.", option=flag(name), world=owner))


def refuse_no_route(world: Any, terminal: Terminal) -> None:
    """Stop before any training if the goal cannot be reached, and show how far the pup can get."""
    if (maze := info_of(world).maze) and maze.shortest_route() is None:
        from mazepup.training.results.solution import solve

        if not terminal.json and max(world.size) <= 100:
            picture: Any = solve(world).picture()
            picture.caption = phrase("Only the shaded squares can be reached.")
            terminal.show(picture)
        raise WorldError(phrase("There is no route: the goal cannot be reached."))
