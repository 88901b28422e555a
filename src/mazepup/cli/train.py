"""`mazepup train`: train an agent, and show what it has learnt."""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import typer

from mazepup.basics.errors import BadValueError, FileError
from mazepup.basics.files import as_path
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import sentences
from mazepup.cli.opening import MAP_OPTIONS, WorldName, is_saved_agent, open_agent, refuse_no_route
from mazepup.cli.outputs import PICTURE_ENDINGS, check_folder
from mazepup.cli.settings import options_for, read_whole, with_options, world_options
from mazepup.cli.terminal.output import JsonOption, Terminal
from mazepup.cli.terminal.verdict import show_verdict
from mazepup.cli.terminal.wording import as_argument
from mazepup.pictures.outputs.progress import progress
from mazepup.training.agent import Agent
from mazepup.training.trainer import Training

ABOUT = deferred("Train an agent, then show its learning curve and its route. If it falls short, say why.")


@with_options(*options_for(Agent.settings(), deferred("The agent")), *MAP_OPTIONS, *world_options())
def train(
    world: WorldName = "classic",
    episodes: Annotated[
        str | None, typer.Option(metavar="NUMBER", help=deferred("Default: until it has learnt."))
    ] = None,
    seed: Annotated[
        str | None, typer.Option(metavar="NUMBER", help=deferred("The same seed gives the same run."))
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help=deferred("Watch it learn."))] = False,
    save: Annotated[
        str | None, typer.Option(metavar="FILE", help=deferred("Save the agent. To carry on, give that file as WORLD."))
    ] = None,
    table: Annotated[bool, typer.Option("--table", help=deferred("Show its table too."))] = False,
    json: JsonOption = False,
    **options: Any,
) -> None:
    """Train an agent."""
    terminal = Terminal(json)
    wanted = None if episodes is None else read_whole("episodes", episodes)
    if save is not None:
        check_save_name(save)
    agent = open_agent(world, options | {"seed": seed}, terminal)
    refuse_no_route(agent.world, terminal)

    if warning := agent.in_force.warning:
        terminal.say(sentences(warning, phrase("The agent will try anyway.")))

    training = Training(agent, wanted)
    with gentle_interrupt() as is_stopped:
        if watch and terminal.is_live:
            from mazepup.cli.terminal import watching

            watching.watch(training, terminal, is_stopped)
        elif watch:
            terminal.say(phrase("--watch needs a terminal, so here is only the result."), gap=True)
        run(training, is_stopped)
        if save is not None:
            agent.save(save)

    show_verdict(training, terminal, table=table)
    if save is not None:
        terminal.say(phrase("Saved. To carry on: mazepup train {file}", file=as_argument(save)))
    if training.interrupted:
        raise KeyboardInterrupt


def check_save_name(name: str) -> None:
    """Make sure that saving will work, and will destroy nothing else, before any time is spent."""
    path = as_path(name)
    if path.suffix.lower() in PICTURE_ENDINGS:
        raise BadValueError(
            phrase("--save writes the agent as JSON, so end the name with .json, like --save pup.json.")
        )
    check_folder(name)
    if os.path.exists(path) and not is_saved_agent(name):
        raise FileError(
            phrase("{name!r} is there already, and is not a saved agent. Give --save another name.", name=name)
        )


@contextmanager
def gentle_interrupt() -> Iterator[Callable[[], bool]]:
    """Let Ctrl-C ask for a stop, so that it never lands in the middle of an update. A second one stops at once."""
    asked = threading.Event()

    def ask(*_: object) -> None:
        asked.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    before = signal.signal(signal.SIGINT, ask)
    try:
        yield asked.is_set
    finally:
        signal.signal(signal.SIGINT, before)


def run(training: Training, is_stopped: Callable[[], bool]) -> None:
    """Train to the end, or until stopped, with progress shown if it takes long."""
    with progress(phrase("Training")) as show:
        while not training.over and not is_stopped():
            training.run_for(0.1)
            show(training.share_done, training.so_far())
    training.stop()
