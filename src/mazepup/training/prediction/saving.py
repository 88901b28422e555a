"""A prediction as JSON, so that it can go on exactly where it stopped. A file may come from anywhere, so is checked."""

import json
from array import array
from collections.abc import Iterable, Mapping
from typing import Any

from mazepup.basics.errors import MazepupError, SaveFileError
from mazepup.basics.files import FileName, as_path, read_file, save_file
from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_number, check_whole
from mazepup.basics.stored import check_format, grew_from, read_json
from mazepup.basics.words import sentences
from mazepup.basics.world import as_state
from mazepup.learning.approximation.encoders import FromFunction, OneHot
from mazepup.learning.kernel.arrays import Decimals
from mazepup.learning.prediction.trail import moments
from mazepup.learning.schedule import Schedule
from mazepup.learning.table import check_value
from mazepup.training.prediction.learner import Learner, Update
from mazepup.training.prediction.reading import Reader
from mazepup.training.prediction.run import Run
from mazepup.training.prediction.settings import PredictionSettings
from mazepup.training.prediction.task import Task
from mazepup.training.prediction.walks import MOST_STARTS, UNITS, Walks, check_length
from mazepup.training.storage.settings import Data, settings_to_data
from mazepup.training.storage.writing import refuse_value
from mazepup.worlds.adapting import bins_of, make_gym_world, with_bins
from mazepup.worlds.catalogue import world_from_data, world_to_data

FORMAT, VERSION = "mazepup-prediction", 1
MOST_BYTES = 1_000_000_000
COUNTS = ("count", "steps", "episodes", "endings")
DAMAGE = (TypeError, ValueError, LookupError, AttributeError, OverflowError, RecursionError)


def save_run(run: Run, given: Mapping[str, Any], name: FileName, owner: object) -> None:
    """Write it all down."""
    task, walks, learner, predictor = run.task, run.walks, run.learner, run.learner.predictor
    data = {
        "format": FORMAT,
        "version": VERSION,
        "world": world_to_data(task.world),
        "gym_id": task.info.gym and task.info.gym.gym_id,
        "bins": bins_of(task.world),
        "policy": _policy_to_data(task, "policy"),
        "behaviour": _policy_to_data(task, "behaviour"),
        "features": "own" if callable(given.get("features")) else None,
        "settings": settings_to_data(dict(given)),
        "seed": str(walks.seed),  # As text, because JavaScript would round a large number.
        "chance": walks.rng.getstate()[1],
        "unit": walks.unit,
        **{count: getattr(walks, count) for count in COUNTS},
        "starts": walks.starts,
        "visits": list(map(int, walks.visits)),
        "states": list(learner.reader.states_met() or ()),
        "largest": learner.reader.largest,
        "scale": learner.scale,
        "start_inputs": [learner.starts, list(learner.start_inputs.items())],
        "weights": predictor.weights.tolist(),
        "seen": predictor.seen.tolist(),
        "equations": [[place, cell] for place, cell in enumerate(predictor.equations.cells) if cell],
        "begun": predictor.episodes,
        "blown_up": predictor.has_blown_up,
        "notes": learner.notes.tolist(),
        "latest": learner.latest,
    }
    text = json.dumps(data, separators=(",", ":"), default=refuse_value)

    def is_earlier(before: bytes) -> bool:
        return grew_from(before, text, lambda each: [each["notes"]], lambda old: bool(old["notes"]))

    save_file(name, text, of=owner, is_earlier=is_earlier)


def _policy_to_data(task: Task, name: str) -> Any:
    """In a known world, any policy can be listed. In a live one it is code, unless it is "random"."""
    policy = task.as_it_was(name)
    return policy if policy is None or isinstance(policy, str) else list(policy.items()) if task.model else "own"


def open_run(name: FileName, own: Mapping[str, Any], most_kept: int) -> tuple[PredictionSettings, Run]:
    """The opposite of `save_run`. `own` has whatever was given again."""
    if_other = phrase("{name!r} is damaged, or is not a saved prediction.", name=as_path(name).name)
    data = read_json(read_file(name, MOST_BYTES), if_other)
    if_newer = phrase("This prediction was saved by a newer mazepup. Update mazepup to open it.")
    check_format(data, FORMAT, VERSION, if_other, if_newer)
    world = own["world"]
    if world is None and isinstance(data.get("gym_id"), str):
        world = make_gym_world(data["gym_id"])
    for part, given in {**own, "world": world}.items():
        if given is None and data.get(part, "") == (None if part == "world" else "own"):
            raise SaveFileError(
                phrase(
                    "This prediction's {part} was code of your own. Give it again: Prediction.open(file, {part}=...)",
                    part=part,
                )
            )
    world = world if world is None else with_bins(world, data.get("bins"))
    try:
        return _restored(data, world_from_data(data["world"]) if world is None else world, own, most_kept)
    except DAMAGE as error:
        problem = phrase("This saved prediction is damaged, or does not fit what was given with it.")
        raise SaveFileError(sentences(problem, str(error) if isinstance(error, MazepupError) else "")) from error


def _restored(data: Data, world: Any, own: Mapping[str, Any], most_kept: int) -> tuple[PredictionSettings, Run]:
    settings = PredictionSettings()
    settings.change(**{name: Schedule(**it) if isinstance(it, dict) else it for name, it in data["settings"].items()})
    settings.change(**{"features": own["features"]} if data["features"] else {})
    policy, behaviour = (
        own[part] if data[part] == "own" else _policy_from_data(data[part]) for part in ("policy", "behaviour")
    )
    task = Task(world, policy, behaviour, settings.gamma, settings.step_limit)
    episodes, steps, sweeps = (1 if data["unit"] == each else None for each in UNITS)
    unit, _ = check_length(task, settings.method, episodes, steps, sweeps)
    reader, walks = Reader(task, settings.features), Walks(task, check_whole("seed", int(data["seed"]), 0, 2**63), unit)
    learner = Learner(reader, settings.in_full(), most_kept)
    run = Run(learner, walks)

    walks.rng.setstate((3, tuple(data["chance"]), None))
    for count in COUNTS:
        setattr(walks, count, check_whole(phrase("A count"), data[count], 0, 2**62))
    _fill(walks.visits, data["visits"], 0)
    walks.starts = list(map(as_state, data["starts"][:MOST_STARTS]))
    states = list(map(as_state, data["states"]))
    if isinstance(reader.encoder, OneHot) and not task.model:
        reader.encoder = OneHot(states)
    elif isinstance(reader.encoder, FromFunction) and walks.starts:
        reader.encoder(walks.starts[0])  # So that it knows how many features there are.
    reader.largest = check_number("largest", data["largest"], 0, 1e15)
    learner.look()  # In a live world, this makes room for the weights.

    predictor, (starts, inputs) = learner.predictor, data["start_inputs"]
    learner.scale, learner.starts = (
        check_number("scale", data["scale"], 0, 1e100),
        check_whole("starts", starts, 0, 2**62),
    )
    for source, total in inputs:
        learner.start_inputs[check_whole("input", source, 0, len(predictor.weights) - 1)] = check_value(total)
    _fill(predictor.weights, data["weights"])
    _fill(predictor.seen, data["seen"], 0)
    for place, cell in data["equations"]:
        predictor.equations.cells[check_whole("place", place)] = check_number("cell", cell, -1e300, 1e300)
    predictor.episodes, predictor.has_blown_up = check_whole("begun", data["begun"], 0, 2**62), bool(data["blown_up"])
    learner.notes = array("d", [0.0]) * (learner.width * len(moments(0, walks.count)))
    _fill(learner.notes, data["notes"])
    if data["latest"] is not None:
        state, action, later, steps, is_ending, *numbers = data["latest"]
        checked = [check_number("update", each, -1e300, 1e300) for each in numbers]
        where = as_state([state, action, later])
        learner.latest = Update._make([*where, check_whole("steps", steps), bool(is_ending), *checked])
    if not any(data["chance"][1:-1]) or data["unit"] != unit or states != list(reader.states_met() or ()):
        raise ValueError
    run.now = learner.look()
    return settings, run


def _policy_from_data(data: Any) -> Any:
    return {as_state(state): list(chances) for state, chances in data} if isinstance(data, list) else data


def _fill(numbers: Decimals, saved: Iterable[Any], low: float = -1e300) -> None:
    numbers[:] = array(
        "d", [check_number(phrase("A value"), new, low, 1e300) for new, _ in zip(saved, numbers, strict=True)]
    )
