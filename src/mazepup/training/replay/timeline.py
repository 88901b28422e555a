"""An agent's past. Nothing is stored while it trains: its diary and seed are enough to run it all again."""

import time
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase, plural
from mazepup.basics.settings import check_whole
from mazepup.basics.words import sentences
from mazepup.basics.world import State, as_state
from mazepup.learning.methods import METHODS
from mazepup.pictures.page.showable import Record, Showable
from mazepup.training.past import Past
from mazepup.training.replay.diary import Change
from mazepup.training.replay.lost import Lost, why_lost
from mazepup.training.trainer import Training
from mazepup.worlds.adapting import snapshot

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture
    from mazepup.training.agent import Agent

MOST_MARKS = 128
MOST_ROWS = 400_000  # In all the marks together.


def apply_change(agent: "Agent", change: Change) -> None:
    """Put an agent's settings, world and hand-written values as they were at a change."""
    settings = dict.fromkeys(agent.settings()) | change.settings
    for name in ("seed", "method"):
        if settings[name] == getattr(agent, name):
            del settings[name]  # Setting it again would start it afresh.
    if isinstance(method := settings.get("method"), str):  # What was learnt may fit only with its own settings.
        settings = {name: settings[name] for name in METHODS[method].SETTINGS} | settings
    if agent.world is not change.world:
        agent.world = change.world
    agent.change(**settings)
    for (state, action), value in change.values.items():
        agent.table[state][action] = value


class Timeline:
    """Runs an agent's training again on a copy, and keeps a few marks along the way to start from next time."""

    def __init__(self, agent: "Agent") -> None:
        self.agent = agent
        self.marks: list[Agent] = []  # Each stands at the end of an episode, before any change made then.
        self.gap = 1

    @property
    def last(self) -> int:
        """The latest episode that it can go back to."""
        lost_at = self.agent.past.diary.lost_at
        return len(self.agent.history) if lost_at is None else min(lost_at, len(self.agent.history))

    def catch_up(self, seconds: float = float("inf")) -> bool:
        """Lay marks up to the present, for at most about this long. Says whether it got there."""
        return self._lay_marks(self.last, time.perf_counter() + seconds)

    def at(self, episode: int) -> "Agent":
        """A copy of the agent, in a copy of its world, as they were when this many episodes were over."""
        episode = check_whole("episode", episode, 0, len(self.agent.history))
        if episode == len(self.agent.history) and not self.agent.episode:
            then = self.agent.copy()
        else:
            self._must_reach(episode)
            self._lay_marks(episode)
            then = self.marks[bisect_right(self.marks, episode, key=_age) - 1].copy()
            self.run_on(then, episode)
        then.world = snapshot(then.world)
        return then

    def values(self, state: State) -> "ValuesOverTime":
        """How one state's values have changed."""
        state, now = as_state(state), dict(self.agent.table[state])
        self._must_reach(len(self.agent.history))
        self.catch_up()
        marks = [mark for mark in self.marks if _age(mark) < len(self.agent.history)]
        rows = [mark.learner.peek(state, tuple(now)) for mark in marks] + [list(now.values())]
        columns = {action: [row[place] for row in rows] for place, action in enumerate(now)}
        return ValuesOverTime(state, [*map(_age, marks), len(self.agent.history)], columns)

    def _must_reach(self, episode: int) -> None:
        self.agent.prepare()
        diary = self.agent.past.diary
        if episode > self.last or (diary.lost_at == 0 and self.agent.history):
            problem = phrase("This agent's past cannot be run again beyond episode {last}.", last=self.last)
            raise BadValueError(sentences(problem, why_lost(diary.lost_because)))

    def _as_it_began(self) -> "Agent":
        first = self.agent.past.diary.changes[0]
        copy = type(self.agent)(first.world, **first.settings)
        copy.take_past(Past(copy.past.rng, self.agent.past.edition))
        copy.prepare()
        return copy

    def run_again(self) -> "Agent":
        """Do all that is in the diary on a new agent, up to the present step. It lays no marks."""
        copy = self._as_it_began()
        for change in self.agent.past.diary.changes:
            _train_to(copy, change.episodes, change.steps)
            apply_change(copy, change)
        _train_to(copy, *self.agent.past.moment)
        return copy

    def _lay_marks(self, episode: int, deadline: float = float("inf")) -> bool:
        if not self.marks:
            self.agent.prepare()
            self.marks.append(self._as_it_began())
        while _age(self.marks[-1]) + self.gap <= episode:
            if time.perf_counter() > deadline:
                return False
            mark = self.marks[-1].copy()
            self.run_on(mark, _age(mark) + self.gap)
            self.marks.append(mark)
            if len(self.marks) > max(4, min(MOST_MARKS, MOST_ROWS // max(1, len(mark.learner.states)))):
                self.marks, self.gap = self.marks[::2], 2 * self.gap
        return True

    def run_on(self, copy: "Agent", episode: int) -> None:
        """Train a past copy on to the end of an episode, making each change as it was made."""
        start = copy.past.moment
        for change in self.agent.past.diary.changes:
            if start <= change[:2] < (episode, 0):
                _train_to(copy, change.episodes, change.steps)
                apply_change(copy, change)
        _train_to(copy, episode, 0)
        if episode and copy.history[-1] != self.agent.history[episode - 1]:
            self.agent.past.diary.lose_track(start[0], Lost.CHANGED)
            self._must_reach(episode)


def _age(agent: "Agent") -> int:
    return len(agent.history)


def _train_to(agent: "Agent", episodes: int, steps: int) -> None:
    if episodes > _age(agent):
        Training(agent, episodes - _age(agent)).finish()
    for _ in range(steps - agent.past.moment[1]):
        agent.step()


class ValuesOverTime(Showable):
    """One state's value for each action, at a number of `episodes`."""

    def __init__(self, state: State, episodes: Sequence[int], values: dict[Any, list[float]]) -> None:
        self.state, self.episodes, self.values = state, episodes, values

    def picture(self, size: tuple[int, int] = (520, 260)) -> "Picture":
        from mazepup.pictures.charts.curve import Curve
        from mazepup.pictures.charts.lines import Chart

        series = [Curve(str(action), self.episodes, values) for action, values in self.values.items()]
        caption = plural(
            "The values of {state} over {n} episode.",
            "The values of {state} over {n} episodes.",
            self.episodes[-1],
            state=self.state,
        )
        return Chart(series, phrase("episode"), phrase("value"), caption=caption, size=size)

    def records(self) -> Iterator[Record]:
        for place, episode in enumerate(self.episodes):
            yield {"episode": episode} | {str(action): values[place] for action, values in self.values.items()}
