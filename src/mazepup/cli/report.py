"""`mazepup report`: write a report on an agent."""

from typing import Annotated, Any

import typer

from mazepup.basics.errors import BadValueError
from mazepup.basics.files import as_path, read_text
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import sentences
from mazepup.cli.opening import MAP_OPTIONS, is_saved_prediction, open_agent, read_cell, refuse_no_route
from mazepup.cli.outputs import check_page_name
from mazepup.cli.settings import options_for, read_whole, with_options, world_settings
from mazepup.cli.terminal.help_text import Later
from mazepup.cli.terminal.output import Terminal
from mazepup.cli.terminal.wording import flag
from mazepup.course.coursework.marking.reporting import open_results
from mazepup.pictures.outputs.progress import progress
from mazepup.training.agent import Agent
from mazepup.training.prediction.prediction import Prediction
from mazepup.training.report import make_report
from mazepup.training.trainer import Training

USUAL_NAME = "report.html"
ABOUT = deferred(
    "Write one page that prints on at most six sheets. A new agent is trained first; a saved one is taken as it is."
)


@with_options(
    *options_for(Agent.settings(), deferred("The agent")),
    *MAP_OPTIONS,
    *options_for(world_settings(), deferred("The world")),
)
def report(
    world: Annotated[
        str,
        typer.Argument(
            metavar="WORLD",
            help=deferred("A world, a map, a saved agent or prediction, or a starter kit's results folder."),
        ),
    ] = "classic",
    save: Annotated[
        str | None,
        typer.Option(metavar="FILE", help=Later(lambda: phrase("The page. Default: {file}.", file=USUAL_NAME))),
    ] = None,
    figures: Annotated[
        str | None, typer.Option(metavar="FOLDER", help=deferred("Write SVG and CSV files there too."))
    ] = None,
    prose: Annotated[str | None, typer.Option(metavar="FILE", help=deferred("A text file of your own words."))] = None,
    title: Annotated[
        str, typer.Option(metavar="TEXT", help=deferred("Default: it names the world."), show_default=False)
    ] = "",
    author: Annotated[str, typer.Option(metavar="TEXT", help=deferred("Your name."), show_default=False)] = "",
    runs: Annotated[
        str | None, typer.Option(metavar="NUMBER", help=deferred("How many seeds to plot. Default: 5."))
    ] = None,
    box: Annotated[
        list[str] | None,
        typer.Option(metavar="ROW,COL", help=deferred("Draw the policy with the box here. Repeat it.")),
    ] = None,
    episodes: Annotated[
        str | None, typer.Option(metavar="NUMBER", help=deferred("Default: twice what it needs."))
    ] = None,
    seed: Annotated[
        str | None, typer.Option(metavar="NUMBER", help=deferred("The same seed gives the same run."))
    ] = None,
    **options: Any,
) -> None:
    """Write a report."""
    terminal, options = Terminal(), options | {"seed": seed}
    check_page_name(name := USUAL_NAME if save is None else save)
    words, boxes = read_text(prose) if prose else "", [read_cell("box", text) for text in box or ()]
    seeds = None if runs is None else read_whole("runs", runs, 1, 1000)
    if is_saved_prediction(world):
        others = options | {"episodes": episodes, "figures": figures, "box": box}
        for key in (key for key, value in others.items() if value is not None):
            raise BadValueError(phrase("{option} cannot be used with a saved prediction.", option=flag(key)))
        Prediction.open(world).report(name, title=title, author=author, prose=words, runs=seeds or 5)
        terminal.say(phrase("Wrote {files}.", files=name))
        return
    recorded = None
    if as_path(world).suffix.lower() == ".zip" or (as_path(world) / "submission.json").is_file():
        if given := [key for key, value in (options | {"episodes": episodes}).items() if value is not None]:
            raise BadValueError(
                phrase("{option} cannot change results that were learnt elsewhere.", option=flag(given[0]))
            )
        agent, recorded = open_results(as_path(world))
    else:
        agent = open_agent(world, options, terminal)
        refuse_no_route(agent.world, terminal)
        with progress(phrase("Training")) as show:
            if episodes is not None:
                Training(agent, read_whole("episodes", episodes)).finish(show)
            elif not agent.history and (first := Training(agent).finish(show)).learnt:
                Training(agent, first.episodes).finish(show)  # So that the curve is seen to level off.
    page = make_report(
        agent,
        name,
        title=title,
        author=author,
        prose=words,
        runs=seeds,
        boxes=boxes,
        figures=figures,
        recorded=recorded,
    )
    wrote = plural(
        "Wrote {name}. It prints on about {n} page.",
        "Wrote {name}. It prints on about {n} pages.",
        page.pages,
        name=name,
    )
    terminal.say(sentences(wrote, phrase("Its figures are in {folder}.", folder=figures) if figures else ""))
