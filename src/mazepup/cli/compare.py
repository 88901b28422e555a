"""`mazepup compare`: try several settings, many times each."""

import os
from collections.abc import Mapping
from typing import Annotated, Any

import typer

from mazepup.basics.computer import cores
from mazepup.basics.errors import BadValueError
from mazepup.basics.files import as_path
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import listing
from mazepup.cli.opening import MAP_OPTIONS, WorldName, check_settings_fit, open_agent, read_cell, refuse_no_route
from mazepup.cli.outputs import check_picture_name
from mazepup.cli.settings import (
    option,
    options_for,
    read_value,
    read_whole,
    with_options,
    world_options,
    world_settings,
)
from mazepup.cli.terminal.output import Terminal
from mazepup.cli.workers import on_cluster, on_processes
from mazepup.training.agent import Agent
from mazepup.training.compare import comparing

WORTH_SHARING = 10_000  # Episodes in all. Fewer are over before more processes could start.
ABOUT = deferred(
    "Try several values of any settings, with many seeds each: mazepup compare --explore "
    "0,0.15,0.3\n\nEvery combination is tried. To compare lists of moves, repeat --moves."
)


@with_options(
    *options_for(Agent.settings(), deferred("The agent"), repeats=True),
    option(
        "start",
        deferred("Where each episode begins. Repeat it to compare starts."),
        "ROW,COL",
        deferred("The map"),
        repeats=True,
    ),
    option(
        "goal",
        deferred("In place of the map's own. Repeat it to compare goals."),
        "ROW,COL",
        deferred("The map"),
        repeats=True,
    ),
    *MAP_OPTIONS,
    *world_options(repeats=True),
)
def compare(
    world: WorldName = "classic",
    runs: Annotated[
        str, typer.Option(metavar="NUMBER", help=deferred("How many seeds each setting is tried with."))
    ] = "20",
    episodes: Annotated[
        list[str] | None, typer.Option(metavar="NUMBER", help=deferred("In each run. Default: it suits the world."))
    ] = None,
    seed: Annotated[str | None, typer.Option(metavar="NUMBER", help=deferred("The first of the seeds."))] = None,
    save: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help=deferred("Write a .csv, .svg, .html or .txt file. Repeat it.")),
    ] = None,
    processes: Annotated[
        str | None, typer.Option(metavar="NUMBER", help=deferred("Default: one for each core, if there is much to do."))
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help=deferred("Run on the Dask cluster whose scheduler is here."))
    ] = None,
    **options: Any,
) -> None:
    """Compare settings."""
    terminal, amount = Terminal(), read_whole("runs", runs, 1, comparing.MOST_RUNS)
    lengths = [read_whole("episodes", text, 1) for text in split(episodes or [])] or None
    workers = None if processes is None else read_whole("processes", processes, 1, 1024)
    for name in save or ():
        check_save_name(name, world)

    fixed, varied = sort_options(options)
    agent = open_agent(world, fixed | {"seed": seed}, terminal)
    check_settings_fit(agent.world, [name for name in varied if name not in Agent.settings()])
    if not varied.keys() & {"start", "goal", "moves"}:
        refuse_no_route(agent.world, terminal)

    if workers is None:
        plans = comparing.plan_comparison(agent, amount, lengths, varied)
        workers = cores() if amount * sum(batch.episodes for _, batch in plans) >= WORTH_SHARING else 1
    with on_cluster(scheduler) if scheduler else on_processes(workers) as executor:
        result = comparing.compare(agent, runs=amount, episodes=lengths, executor=executor, **varied)
    for name in save or ():
        result.save(name)
    terminal.show(result.picture())
    if save:
        terminal.say(phrase("Wrote {files}.", files=listing(save)))


def split(texts: list[str]) -> list[str]:
    """Gather values that were listed with commas, or given by repeating the option.

    >>> split(["0,0.1", "1"])
    ['0', '0.1', '1']
    """
    return [value for text in texts for value in text.split(",")]


def sort_options(options: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, list[Any]]]:
    """Tell the options with one value, which stay as typed, from those with several, which are read here."""
    fixed, varied = dict(options), {}
    for name, setting in {**world_settings(), **Agent.settings()}.items():
        texts = fixed.pop(name) or []
        texts = texts if setting.kind == "words" else split(texts)
        if len(texts) > 1:
            varied[name] = [read_value(setting, text) for text in texts]
        elif texts:
            fixed[name] = texts[0]
    for name in ("start", "goal"):
        if len(options[name] or ()) > 1:
            varied[name] = [read_cell(name, text) for text in options[name]]
    # A map may need a start and a goal before it can be read at all.
    fixed["start"], fixed["goal"] = (options["start"] or [None])[0], (options["goal"] or [])[:1] or None
    return fixed, varied


def check_save_name(name: str, world: str) -> None:
    """Make sure that saving will work, before any time is spent."""
    check_picture_name(name)
    if os.path.realpath(as_path(name)) == os.path.realpath(as_path(world)):
        raise BadValueError(phrase("{name!r} is the map itself. Give --save another name.", name=name))
