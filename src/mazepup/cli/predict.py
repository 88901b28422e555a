"""`mazepup predict`: learn what a policy is worth, beside the exact answer."""

import os
import re
from collections.abc import Mapping
from typing import Annotated, Any

import typer

from mazepup.basics.errors import BadValueError, FileError
from mazepup.basics.files import as_path
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import listing, quoted
from mazepup.basics.world import State, actions_of
from mazepup.basics.world_info import info_of
from mazepup.cli.opening import MAP_OPTIONS, is_saved_agent, is_saved_prediction, open_world
from mazepup.cli.outputs import PICTURE_ENDINGS, check_folder
from mazepup.cli.settings import option, options_for, read_number, read_value, read_whole, with_options, world_options
from mazepup.cli.terminal.output import JsonOption, Terminal
from mazepup.cli.terminal.wording import as_argument, flag
from mazepup.training.agent import Agent
from mazepup.training.prediction import predicting
from mazepup.training.prediction.prediction import Prediction
from mazepup.training.prediction.settings import PredictionSettings
from mazepup.training.prediction.showing.pictures import why_not_near
from mazepup.training.prediction.walks import UNITS
from mazepup.training.results.solution import solve

ABOUT = deferred(
    "Learn what a policy is worth, and set that beside the exact answer: mazepup predict random-walk\n\n"
    "For mean curves, give --runs, or several values with commas: --method td,monte-carlo"
)
PANEL = deferred("The prediction")
SETTINGS = {name: setting for name, setting in PredictionSettings.settings().items() if name != "start_weights"}


@with_options(
    option("episodes", deferred("Default: until its error is small."), "NUMBER", PANEL),
    option("steps", deferred("In place of episodes."), "NUMBER", PANEL),
    option("sweeps", deferred("In place of episodes, for the method that sweeps."), "NUMBER", PANEL),
    *options_for(SETTINGS, PANEL),
    option("start_weights", deferred("The first weights: one for each feature."), "NUMBER,...", PANEL),
    *MAP_OPTIONS,
    *world_options(),
)
def predict(
    world: Annotated[
        str,
        typer.Argument(
            metavar="WORLD",
            help=deferred("A world, a map, a Gymnasium id, or a saved agent or prediction. Default: random-walk."),
            show_default=False,
        ),
    ] = "random-walk",
    policy: Annotated[
        str | None,
        typer.Option(
            metavar="WORD",
            help=deferred(
                "random, best, a saved agent, an action, or chances like left=0.4,right=0.6. Default: random."
            ),
        ),
    ] = None,
    behaviour: Annotated[
        str | None, typer.Option(metavar="WORD", help=deferred("Another policy to follow while it learns."))
    ] = None,
    runs: Annotated[str | None, typer.Option(metavar="NUMBER", help=deferred("Draw the mean of so many runs."))] = None,
    seed: Annotated[
        str | None, typer.Option(metavar="NUMBER", help=deferred("The same seed gives the same run."))
    ] = None,
    explain: Annotated[bool, typer.Option("--explain", help=deferred("Show its latest update too."))] = False,
    save: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILE", help=deferred("Write a .csv, .svg, .html or .txt file, or a .json to carry on from.")
        ),
    ] = None,
    json: JsonOption = False,
    **options: Any,
) -> None:
    """Predict a policy's value."""
    terminal, saves = Terminal(json), save or []
    lengths = {unit: read_whole(unit, text) for unit in UNITS if (text := options.pop(unit)) is not None}
    own = {name: options.pop(name) for name in PredictionSettings.settings()}
    settings = {name: read_setting(name, text) for name, text in own.items() if text is not None}
    is_many = runs is not None or any(len(values) > 1 for values in settings.values())
    if is_many and explain:
        raise BadValueError(
            phrase("--explain shows one run's update. Leave out --runs, and give each setting one value.")
        )
    for name in saves:
        check_save_name(name, is_many=is_many)

    result: Any
    if is_saved_prediction(world):
        others = options | own | {"policy": policy, "behaviour": behaviour, "runs": runs, "seed": seed}
        for name in (
            name for name, text in others.items() if text is not None and (is_many or name != "learning_rate")
        ):
            raise BadValueError(phrase("{option} cannot change a prediction that has begun.", option=flag(name)))
        result = Prediction.open(world)
        result.change(**{name: values[0] for name, values in settings.items()})
        result.train(**lengths)
    else:
        opened, gamma = open_world(world, options, terminal), settings.get("gamma", [None])[0]
        policy = policy or (world if is_saved_agent(world) else "random")
        chosen: dict[str, Any] = {name: each if len(each) > 1 else each[0] for name, each in settings.items()} | lengths
        result = predicting.predict(
            opened,
            read_policy("policy", policy, opened, gamma),
            behaviour=behaviour and read_policy("behaviour", behaviour, opened, gamma),
            seed=None if seed is None else read_whole("seed", seed, 0, 2**63),
            runs=None if runs is None else read_whole("runs", runs, 1),
            **chosen,
        )
    for name in saves:
        result.save(name)
    show(result, terminal, saves, explain=explain)


def show(result: Any, terminal: Terminal, saves: list[str], *, explain: bool) -> None:
    """Print a result, and say what was written."""
    if terminal.json and isinstance(result, Prediction):
        parts = ("value", "exact_value", "error", "episodes", "steps", "diverged", "seed")
        terminal.result({name: getattr(result, name) for name in parts})
    elif terminal.json:
        terminal.result({"groups": list(result.records())})
    else:
        terminal.show(result.picture())
        for diagnosis in why_not_near(result.run, result.diagnose()) if isinstance(result, Prediction) else ():
            terminal.say("")
            terminal.show(diagnosis)
    if explain:
        terminal.say("")
        terminal.show(result.explain())
    if saves:
        terminal.say(phrase("Wrote {files}.", files=listing(saves)))
    for name in saves:
        if as_path(name).suffix.lower() not in PICTURE_ENDINGS:
            terminal.say(phrase("To carry on: mazepup predict {file}", file=as_argument(name)))


def read_setting(name: str, text: str) -> list[Any]:
    """The values to try. A comma in brackets, as in tiles(4, tiles=6), is part of one."""
    pieces = re.split(r",(?![^(]*\))", text)
    if name == "start_weights":
        return [[read_number(name, piece) for piece in pieces]]
    return [read_value(SETTINGS[name], piece) for piece in pieces]


def read_policy(name: str, text: str, world: Any, gamma: float | None) -> Any:
    """Turn what was typed into a policy."""
    if text == "random":
        return text
    if text == "best":
        return solve(world, (info_of(world).suggests("gamma") or 1) if gamma is None else gamma).policy
    if is_saved_agent(text):
        return Agent.open(text).policy
    if "=" not in text and (as_path(text).suffix or os.sep in text):
        raise BadValueError(phrase("{option}: {name} is not a saved agent.", option=flag(name), name=quoted(text)))
    pairs = [piece.partition("=") for piece in text.split(",")]
    chances = {action.strip(): read_number(name, chance) if equals else 1 for action, equals, chance in pairs}

    def in_every_state(state: State) -> Mapping[Any, float]:
        typed = {str(action): action for action in actions_of(world, state)}  # Gymnasium's are numbers.
        return {typed.get(action, action): chance for action, chance in chances.items()}

    return in_every_state


def check_save_name(name: str, *, is_many: bool) -> None:
    """Make sure that saving will work, and will destroy nothing else, before any time is spent."""
    check_folder(name)
    if as_path(name).suffix.lower() in PICTURE_ENDINGS:
        return
    if is_many:
        raise BadValueError(
            phrase(
                "--save needs a name that ends in {endings}, not {name}.",
                endings=listing(PICTURE_ENDINGS, "or"),
                name=quoted(name),
            )
        )
    if os.path.exists(as_path(name)) and not is_saved_prediction(name):
        raise FileError(
            phrase("{name!r} is there already, and is not a saved prediction. Give --save another name.", name=name)
        )
