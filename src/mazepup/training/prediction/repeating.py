"""Predicting many times over, for each of several settings. Each episode is written down once, and serves them all."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from math import fsum, prod
from typing import Any, NamedTuple

from mazepup.basics.errors import BadValueError
from mazepup.basics.luck import seed_or_new
from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_whole
from mazepup.learning.kernel.arrays import Decimals
from mazepup.learning.prediction.methods import PREDICTORS
from mazepup.learning.prediction.studying import WEIGHTS
from mazepup.learning.prediction.trail import moments
from mazepup.pictures.outputs.progress import progress
from mazepup.training.prediction.learner import Learner
from mazepup.training.prediction.many import PredictionGroup, Predictions
from mazepup.training.prediction.reading import Reader
from mazepup.training.prediction.run import Run
from mazepup.training.prediction.settings import OWNERS, PredictionSettings
from mazepup.training.prediction.task import Task
from mazepup.training.prediction.walks import EPISODES, LONGEST_TRAIL, STEPS, SWEEPS, UNITS, Walks, check_length

USUAL_RUNS, MOST_RUNS, MOST_SETTINGS, MOST_NOTES = 20, 100_000, 2000, 5_000_000
USUAL_LENGTH = {EPISODES: 100, STEPS: 1000, SWEEPS: 100}
MOST_KEPT = 24  # Weights, in each run's history.
STRETCH = 10_000_000  # Steps of Q-learning, or their like, between one look at the result and the next.


def is_a_list(name: str, value: Any) -> bool:
    """Whether a setting was given values to try. One list of weights is a single value."""
    return isinstance(value, Iterable) and not isinstance(value, str | Mapping) and name != "start_weights"


def settings_from(chosen: Mapping[str, Any]) -> PredictionSettings:
    """Check one value for each."""
    settings = PredictionSettings()
    settings.change(**chosen)
    return settings


class Entry(NamedTuple):
    """One of the settings that are compared."""

    varied: dict[str, Any]
    learner: Learner
    walks: Walks
    first: Decimals


def _combinations(given: Mapping[str, Any]) -> Iterator[tuple[dict[str, Any], PredictionSettings]]:
    """Each different one, with what sets it apart. A method's own setting is not tried on the others."""
    options = {name: list(value) if is_a_list(name, value) else [value] for name, value in given.items()}
    for name in (name for name, values in options.items() if not values):
        raise BadValueError(phrase("{name} needs at least one value to try.", name=name))
    if prod(map(len, options.values())) > MOST_SETTINGS:
        raise BadValueError(phrase("That is more than {most:,} settings. Try fewer values.", most=MOST_SETTINGS))
    methods = [settings_from({"method": method}).method for method in options["method"]]
    used, seen = {name for method in methods for name in PREDICTORS[method].SETTINGS}, []
    listed = {name for name, value in given.items() if is_a_list(name, value)}
    for values in product(*options.values()):
        settings = settings_from(dict(zip(options, values, strict=True)))
        idle = used - PREDICTORS[settings.method].SETTINGS.keys()
        idle |= {"learning_rate"} if settings.batch and len(options["batch"]) > 1 else set()
        settings.change(**dict.fromkeys(idle))
        varied = {name: getattr(settings, name) for name in options if name in listed - idle}
        if varied not in seen:
            seen.append(varied)
            yield varied, settings


def repeated(
    world: Any, policy: Any, behaviour: Any, seed: Any, lengths: Any, given: Mapping[str, Any], runs: Any
) -> Iterator[Predictions]:
    """Check everything, and then give the result so far after each stretch of work."""
    runs, seed = USUAL_RUNS if runs is None else check_whole("runs", runs, 1, MOST_RUNS), seed_or_new(seed)
    every: dict[tuple[float, int], Walks] = {}  # Only these two settings change what is written down.
    readers: dict[tuple[Task, Any], Reader] = {}
    learners, unit, length = [], "", None
    for varied, settings in _combinations(given):
        key = settings.gamma, settings.step_limit
        task = every[key].task if key in every else Task(world, policy, behaviour, *key)
        its_unit, length = check_length(task, settings.method, *lengths)
        if its_unit != (unit := unit or its_unit):
            raise BadValueError(phrase('"expected" counts in sweeps, so it cannot share a chart with other methods.'))
        if (task, settings.features) not in readers:
            readers[task, settings.features] = Reader(task, settings.features)
        walks, reader = every.setdefault(key, Walks(task, seed, unit)), readers[task, settings.features]
        learners.append((varied, Learner(reader, settings.in_full(), 0), walks))

    length, runs = check_whole(unit, USUAL_LENGTH[unit] if length is None else length, 1), 1 if unit == SWEEPS else runs
    counts = [*moments(0, length - 1), length]
    if (notes := runs * len(counts) * len(learners)) > MOST_NOTES:
        raise BadValueError(phrase("That is too many runs to keep. Try fewer values, or fewer runs."))
    for _, learner, _ in learners:
        learner.most_kept = 0 if learner.reader.is_table or notes * MOST_KEPT > MOST_NOTES * WEIGHTS else MOST_KEPT
    entries = [Entry(varied, learner, walks, learner.look()) for varied, learner, walks in learners]
    return _growing(entries, list(every.values()), counts, runs)


def _growing(entries: list[Entry], every: list[Walks], counts: list[int], runs: int) -> Iterator[Predictions]:
    for done, walks in enumerate(every):
        learners = [entry.learner for entry in entries if entry.walks is walks]
        size = max(1000, min(LONGEST_TRAIL, int(STRETCH / fsum(learner.work_in(1) for learner in learners))))
        for leg in walks.legs(counts[-1], runs, size):
            for learner in learners:
                learner.follow(leg, walks)
                if runs == 1 and walks.runs and len(learner.notes) < len(counts) * learner.width:
                    learner.notes += learner.look()  # One run has no restart to stop at.
            groups = [
                PredictionGroup(entry.varied, entry.learner, entry.first, counts, entry.walks.runs)
                for entry in entries
                if entry.walks.runs
            ]
            share = min(1.0, (walks.runs + walks.count / counts[-1]) / runs)
            yield Predictions(groups, every[0], counts[-1], (done + share) / len(every))


def at_the_end(stages: Iterator[Predictions]) -> Predictions:
    """Wait for the whole result, showing progress if that takes long."""
    with progress(phrase("Predicting")) as report:
        for result in stages:
            report(result.share, "")
    return result


def like(
    run: Run, given: Mapping[str, Any], runs: Any, episodes: Any, settings: Mapping[str, Any]
) -> Iterator[Predictions]:
    """Many runs like one that has been made, but for some settings."""
    task, settings = run.task, dict(settings)
    lengths: tuple[Any, ...] = episodes, settings.pop(STEPS, None), settings.pop(SWEEPS, None)
    if lengths == (None, None, None):
        lengths = tuple(run.walks.count or None if unit == run.walks.unit else None for unit in UNITS)
    if "method" in settings:  # The new methods may have no use for the old one's own settings.
        given = {
            name: value
            for name, value in given.items()
            if name not in OWNERS or OWNERS[name].name in str(settings["method"])
        }
    seed, policies = settings.pop("seed", run.walks.seed), map(task.as_it_was, ("policy", "behaviour"))
    options = {"method": run.learner.predictor.name, **given, **settings}
    return repeated(task.world, next(policies), next(policies), seed, lengths, options, runs)
