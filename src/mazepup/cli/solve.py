"""`mazepup solve`: the exact answer."""

from typing import Annotated, Any

import typer

from mazepup.basics.errors import WorldError
from mazepup.basics.messages import deferred
from mazepup.basics.settings import check_number
from mazepup.cli.opening import MAP_OPTIONS, WorldName, open_world, refuse_no_route
from mazepup.cli.settings import read_number, with_options, world_options
from mazepup.cli.terminal.output import JsonOption, Terminal
from mazepup.training.results import solution

ABOUT = deferred("Work out the best that can be done in a world, exactly.")


@with_options(*MAP_OPTIONS, *world_options())
def solve(
    world: WorldName = "classic",
    gamma: Annotated[
        str | None,
        typer.Option(
            metavar="NUMBER",
            help=deferred("How much a reward counts one step later. Default: 1, or the world's own."),
            show_default=False,
        ),
    ] = None,
    table: Annotated[bool, typer.Option("--table", help=deferred("Show the exact value of every state too."))] = False,
    json: JsonOption = False,
    **options: Any,
) -> None:
    """Solve a world."""
    terminal = Terminal(json)
    checked_gamma = None if gamma is None else check_number("--gamma", read_number("gamma", gamma), 0, 1)
    opened = open_world(world, options, terminal)
    refuse_no_route(opened, terminal)
    best = solution.solve(opened, checked_gamma)
    if best.problem == "no-route":
        raise WorldError(best.sentence())
    if json:
        if best.problem:
            terminal.say(best.sentence())
        route = best.route()
        terminal.result({"steps": route.steps, "reward": route.reward, "finished": route.finished, "value": best.value})
        return
    if table:
        terminal.show(best.table.picture())
        print()
    terminal.show(best.picture())
