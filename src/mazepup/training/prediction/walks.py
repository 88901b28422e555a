"""Getting experience: following the behaviour in a world, and handing over what happened as trails."""

from collections.abc import Iterator, Sequence
from copy import copy
from math import inf
from random import Random
from typing import Any, NamedTuple

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_whole
from mazepup.basics.world import State
from mazepup.learning import kernel
from mazepup.learning.codes import GOING, NOTHING, STEP_LIMIT, STOPPED_BY
from mazepup.learning.kernel.arrays import Decimals, filled
from mazepup.learning.loop import Log
from mazepup.learning.model import Model
from mazepup.learning.policy import Actions
from mazepup.learning.prediction.methods import PREDICTORS
from mazepup.learning.prediction.recording import SEEDS, Recorder, record
from mazepup.learning.prediction.trail import Trail, TrailWriter, moments, only_stops
from mazepup.learning.rules import roll
from mazepup.learning.run_settings import RunSettings
from mazepup.training.episode import Episode
from mazepup.training.prediction.task import Task

EPISODES, STEPS, SWEEPS = UNITS = ("episodes", "steps", "sweeps")
MOST_STARTS = 10  # In a live world, the first so many are kept, as examples of its states.
LONGEST_TRAIL = 100_000


class Leg(NamedTuple):
    """A trail, with what its numbers stand for, and how many steps or sweeps it comes to."""

    trail: Trail
    states: Sequence[State]
    actions: Sequence[Actions]
    length: int


class Walks:
    """The luck, and how far it has got. `count` is in its `unit`, and is for the run under way."""

    def __init__(self, task: Task, seed: int, unit: str) -> None:
        self.task, self.seed, self.unit, self.rng = task, seed, unit, Random(seed)
        self.count = self.runs = self.steps = self.episodes = self.endings = 0  # Of episodes: those not cut off.
        self.starts: list[State] = []
        self.visits: Decimals = filled("d", 0, len(task.model.states) if task.model else 0)

    def legs(self, wanted: int, runs: int = 1, size: int = LONGEST_TRAIL) -> Iterator[Leg]:
        """Go on until each of some runs has got to a count, about `size` steps at a time."""
        model, task = self.task.model, self.task
        if self.count >= wanted:
            return
        if model and self.unit == SWEEPS:
            yield from self._sweeps(model, wanted, size)
            return
        writer = TrailWriter(task.gamma, self.unit == STEPS, self.count, wanted, runs)
        writer.visits = self.visits
        limit = min(task.step_limit, wanted - self.count) if self.unit == STEPS else task.step_limit
        for leg in self._known(model, writer, limit, size) if model else self._live(writer, limit):
            endings = leg.trail.endings.tobytes()
            over = len(endings) - endings.count(GOING)
            self.episodes, self.endings = self.episodes + over, self.endings + over - endings.count(STEP_LIMIT)
            self.count, self.runs, self.steps = writer.count, writer.run, self.steps + leg.length
            yield leg

    def _sweeps(self, model: Model, wanted: int, size: int) -> Iterator[Leg]:
        while self.count < wanted:
            more = min(wanted - self.count, 1 + 50 * size // len(self.task.survey.flat.chances))
            stops = [moment - self.count for moment in moments(self.count, self.count + more)]
            self.count, self.runs = self.count + more, int(self.count + more == wanted)
            self.steps += more * len(self.task.states)
            yield Leg(only_stops(stops), model.states, model.actions, more)

    def _known(self, model: Model, writer: TrailWriter, limit: int, size: int) -> Iterator[Leg]:
        if self.task.recorder is None:
            marks, ratios = zip(*map(self.task.listed, range(len(model.states))), strict=True)
            self.task.recorder = Recorder(list(marks), list(ratios))
        recorder = self.task.recorder
        world = recorder.fit(model).for_one_run(counts_revisits=False)
        settings = RunSettings((0, 0, 0, 1), 0, 0, (0, 0, 0, 1), limit, 0.0, 0.0, -inf)  # As for the exact answer.
        length = 1 if self.unit == STEPS else limit if self.task.never_ends else self.task.horizon
        work = 3 * (writer.wanted - writer.count) * writer.runs * length
        writer.make_room(min(size, 10 + int(work)), limit)
        while writer.run < writer.runs:
            recorder.writer = writer
            kernel.run(work, record, world, recorder, settings, self.rng, self.seed % SEEDS, Log(1, world.most_actions))
            del recorder.writer
            trail = writer.tear_off()
            yield Leg(trail, model.states, model.actions, len(trail.states))

    def _live(self, writer: TrailWriter, limit: int) -> Iterator[Leg]:
        """An episode at a time. Each numbers its states afresh, since they may never come round again."""
        writer.make_room(1, limit)
        while writer.run < writer.runs:
            episode = Episode(self.task.world, self.rng, limit)
            rows: dict[State, int] = {episode.state: 0}
            offered = {episode.state: episode.actions}
            if len(self.starts) < MOST_STARTS:
                self.starts = [*self.starts, episode.state]
            while not episode.stopped_by and not writer.is_spent():
                row, actions = rows[episode.state], episode.actions
                marks, ratios = self.task.in_state(episode.state, actions)
                action = roll(marks, 0, self.rng)
                reward = episode.take(actions[action])
                next_row = rows.setdefault(episode.state, len(rows)) if episode.actions else NOTHING
                offered.setdefault(episode.state, episode.actions)
                writer.add(row, action, reward, next_row, STOPPED_BY.index(episode.stopped_by), ratios[action])
            writer.end_episode()
            if writer.count == 0 and writer.run:
                self.rng.seed((self.seed + writer.run) % SEEDS)
            trail = writer.tear_off()
            yield Leg(trail, list(rows), [offered[state] for state in rows], len(trail.states))

    def copy(self) -> "Walks":
        """The same so far, and free to go on by itself."""
        twin = copy(self)
        twin.rng, twin.visits = copy(self.rng), self.visits[:]
        return twin


def check_length(
    task: Task, method: str, episodes: Any, steps: Any, sweeps: Any, unit: str = ""
) -> tuple[str, int | None]:
    """What a run counts in, and how many are wanted, if that was said. One that has begun keeps its `unit`."""
    given = {name: amount for name, amount in zip(UNITS, (episodes, steps, sweeps), strict=True) if amount is not None}
    does_sweep = PREDICTORS[method].sweeps
    if does_sweep and not task.model:
        raise BadValueError(
            phrase('Sweeps need a world that lists its outcomes, and this one can only be tried. Try method="td".')
        )
    if len(given) > 1:
        raise BadValueError(phrase("Give just one of episodes, steps and sweeps."))
    if SWEEPS in given and not does_sweep:
        raise BadValueError(phrase('Only method="expected" makes sweeps. Give episodes or steps.'))
    usual = STEPS if task.model and not task.model.ends else EPISODES
    unit = unit or (SWEEPS if does_sweep else next(iter(given), usual))
    if given.keys() - {unit}:
        raise BadValueError(phrase("This prediction counts in {unit}. Give it {unit}=100.", unit=unit))
    return unit, check_whole(unit, given[unit]) if given else None
