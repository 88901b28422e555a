"""`mazepup compare`: try several settings, many times each."""

import os
from collections.abc import Mapping
from typing import Annotated, Any

import typer

from mazepup.basics.computer import cores
from mazepup.basics.errors import BadValueError
from mazepup.basics.files import as_path
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import listing, quoted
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
from mazepup.pictures.charts.axes import Limits
from mazepup.pictures.charts.given import check_limits
from mazepup.training.agent import Agent
from mazepup.training.compare import comparing
from mazepup.training.compare.tally import MOST_CELLS

WORTH_SHARING = 10_000  # Episodes in all. Fewer are over before more processes could start.
ABOUT = deferred(
    "Try several values of any settings, with many seeds each: mazepup compare --explore "
    "0,0.15,0.3\n\nEvery combination is tried. To compare lists of moves, repeat --moves."
)
MEASURE = deferred(
    "What to draw: reward, steps, episode-reward, total-reward, episodes, optimal, regret, error, or an action's share."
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
    steps: Annotated[
        str | None, typer.Option(metavar="NUMBER", help=deferred("In each run, in place of --episodes."))
    ] = None,
    measure: Annotated[list[str] | None, typer.Option(metavar="NAMES", help=MEASURE)] = None,
    median: Annotated[bool, typer.Option("--median", help=deferred("Draw the median run, not the mean."))] = False,
    x_limits: Annotated[str | None, typer.Option(metavar="LOW,HIGH", help=deferred("The charts' sides."))] = None,
    y_limits: Annotated[
        str | None, typer.Option(metavar="LOW,HIGH", help=deferred("Their bottom and top. Either may be left empty."))
    ] = None,
    log: Annotated[bool, typer.Option("--log", help=deferred("Give the y axis a log scale."))] = False,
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
    terminal, amount = Terminal(), read_whole("runs", runs, 1, comparing.MOST_MEASURED)
    lengths = [read_whole("episodes", text, 1) for text in split(episodes or [])] or None
    workers = None if processes is None else read_whole("processes", processes, 1, 1024)
    for name in save or ():
        check_save_name(name, world)

    looks: dict[str, Any] = {"middle": "median" if median else "mean"} | ({"y_scale": "log"} if log else {})
    for name, text, scale in (("x_limits", x_limits, "linear"), ("y_limits", y_limits, "log" if log else "linear")):
        if text is not None:
            looks[name] = read_limits(name, text, scale)
    asked: dict[str, Any] = {"measure": split(measure) if measure else None}
    asked["steps"] = None if steps is None else read_whole("steps", steps, 1)
    if median and (measure or steps):  # Each run's own points must be kept.
        asked["points"] = max(1, min(comparing.USUAL_POINTS, MOST_CELLS // amount))
    if options["machine"] == ["each"]:
        options["machine"], asked["machine"] = None, "each"

    fixed, varied = sort_options(options)
    agent = open_agent(world, fixed | {"seed": seed}, terminal)
    check_settings_fit(
        agent.world, [name for name in varied | asked if name in world_settings() and name not in Agent.settings()]
    )
    if not varied.keys() & {"start", "goal", "moves"}:
        refuse_no_route(agent.world, terminal)

    if workers is None:
        plans = comparing.plan_comparison(agent, amount, lengths, varied | asked)
        work = amount * sum(batch.episodes or batch.steps // 50 for _, batch in plans if batch.block == 1)
        workers = cores() if work >= WORTH_SHARING else 1
    with on_cluster(scheduler) if scheduler else on_processes(workers) as executor:
        result = comparing.compare(agent, runs=amount, episodes=lengths, executor=executor, **varied | asked)
    result.looks = looks
    for name in save or ():
        result.save(name)
    terminal.show(result.picture())
    if save:
        terminal.say(phrase("Wrote {files}.", files=listing(save)))


def read_limits(name: str, text: str, scale: str) -> Limits:
    """Read the two ends of an axis.

    >>> read_limits("y_limits", "-100,", "linear")
    (-100.0, None)
    """
    flag = "--" + name.replace("_", "-")
    try:
        low, high = (float(end) if end.strip() else None for end in text.split(","))
    except ValueError:
        problem = deferred("{option} takes two numbers, like {option}=-100,0. You gave {text}.")
        raise BadValueError(phrase(problem, option=flag, text=quoted(text))) from None
    return check_limits(flag, (low, high), scale)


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
