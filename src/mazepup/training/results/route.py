"""What a policy does with exploring and learning off: one route, or a test of many episodes."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from math import fsum
from random import Random
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import BadValueError
from mazepup.basics.scene import Cell
from mazepup.basics.settings import hint_from
from mazepup.basics.words import count, listing, number
from mazepup.basics.world import Action, State, is_known, starts_of
from mazepup.pictures.page.showable import Record, Showable
from mazepup.training.endings import ending_in_words, ending_name, has_goal
from mazepup.training.episode import ANYWHERE, Episode, Extras, scene_of
from mazepup.training.results.history import History

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture

Pick = Callable[[State], Action]

THIS_TIME = ", this time"
LONGEST_SAMPLE = 100_000  # Steps. A route that counts on luck is not followed for longer.


class Route(Showable):
    """One episode: its `states`, `actions` and `rewards`, and what it was `stopped_by`."""

    def __init__(self, world: Any, start: State, start_reward: float = 0.0) -> None:
        self.world, self.reward, self.stopped_by = world, start_reward, ""
        self.states: list[State] = [start]
        self.actions: list[Action] = []
        self.rewards: list[float] = []
        self.luck = ""  # In a world with chance: how it was dealt with.
        self.trip: Any = None  # As in Episode.

    def add(self, action: Action, reward: float, episode: Episode) -> None:
        """Note the step that an episode has just taken."""
        self.states.append(episode.state)
        self.actions.append(action)
        self.rewards.append(reward)
        self.trip = episode.trip
        # Rounding drops the dust of long sums, so that forty steps of -0.05 and a prize of 1 make -1.
        self.reward, self.stopped_by = round(episode.reward, 10) + 0.0, episode.stopped_by

    @property
    def steps(self) -> int:
        """How many steps it takes."""
        return len(self.actions)

    @property
    def finished(self) -> bool:
        """Whether it reaches a goal."""
        return self.stopped_by == "goal"

    @property
    def is_typical(self) -> bool:
        """Whether it can stand for the policy: no luck went into it, or it arrives when nothing goes astray."""
        return not self.luck or (self.finished and self.luck != THIS_TIME)

    @property
    def loop(self) -> list[State]:
        """The states that it goes round and round, if it does."""
        return self.states[self.states.index(self.states[-1]) : -1] if self.stopped_by == "loop" else []

    def ending(self) -> str:
        """How it stops, in words that suit its world."""
        return ending_in_words(self.world, self.stopped_by, self.steps)

    def sentence(self, subject: str = "The route") -> str:
        """Say how it went."""
        score = "" if self.stopped_by in ("loop", "no route") else f", for a reward of {number(self.reward)}"
        origin = f" from {self.states[0]}" if is_known(self.world) and len(starts_of(self.world)) > 1 else ""
        return f"{subject}{origin} {self.ending()}{score}{self.luck}."

    def cells(self) -> list[Cell]:
        """The squares that the pup stands on, in order."""
        return cells_of(self.world, self.states)

    def picture(self, subject: str = "The route") -> "Picture":
        from mazepup.pictures.grid import GridPicture, Mark
        from mazepup.pictures.page.sheet import Sheet

        if self.trip:
            drawn: Picture = self.trip.picture(self.steps, self.sentence(subject))
            return drawn
        scene = scene_of(self.world, self.states[0])
        if scene is None:
            rows = [list(record.values()) for record in self.records()]
            return Sheet(["step", "state", "action", "reward", "next state"], rows, self.sentence(subject))
        loop = self.loop if self.loop and has_goal(self.world) else []
        marks = [Mark(cell, "problem") for cell in cells_of(self.world, loop)]
        return GridPicture(scene._replace(pup=None), route=self.cells(), marks=marks, caption=self.sentence(subject))

    def records(self) -> Iterable[Record]:
        for step, (action, reward) in enumerate(zip(self.actions, self.rewards, strict=True)):
            state, next_state = str(self.states[step]), str(self.states[step + 1])
            yield {"step": step + 1, "state": state, "action": action, "reward": reward, "next_state": next_state}

    def __eq__(self, other: object) -> bool:
        parts = ("states", "actions", "rewards", "stopped_by")
        return isinstance(other, Route) and all(getattr(self, part) == getattr(other, part) for part in parts)


def cells_of(world: Any, states: Sequence[State]) -> list[Cell]:
    """Where the pup stands in each state. Empty if the world is not a grid."""
    first = scene_of(world, states[0]) if states else None
    if first is None or first.states is None:
        return list(states) if first else []
    return [scene.pup for state in states if (scene := scene_of(world, state)) and scene.pup is not None]


def follow(episode: Episode, pick: Pick, *, likeliest: bool = False, stop_loops: bool = True) -> Route:
    """Play an episode out. With `stop_loops`, it is stopped at a loop that chance has no way to break.

    With `likeliest`, an outcome that is more likely than not always happens.
    """
    route = Route(episode.world, episode.state, episode.reward)
    route.stopped_by, known = episode.stopped_by, is_known(episode.world)
    slips = hint_from(episode.world, "mishap")
    if_likeliest = ", if nothing slips" if slips else ", if the likeliest thing always happens"
    certain = {episode.state}  # The states since the last roll of the dice.
    while not route.stopped_by:
        action = pick(episode.state)
        outcomes = episode.outcomes(action) if known else []
        likely = max(outcomes, key=lambda outcome: outcome[0], default=None)
        if likely and (len(outcomes) == 1 or (likeliest and likely[0] > 0.5)):
            route.add(action, episode.record(*likely[1:]), episode)
            route.luck = route.luck or if_likeliest * (len(outcomes) > 1)
        else:
            route.add(action, episode.take(action), episode)
            route.luck = THIS_TIME
            certain.clear()
        if stop_loops and episode.state in certain and not route.stopped_by:
            route.stopped_by = "loop"
        certain.add(episode.state)
    return route


def route_of(world: Any, pick: Pick, step_limit: int | None, start: State = ANYWHERE, *, bare: bool = False) -> Route:
    """A policy's route from the likeliest start, with no slips where that can be done. It is the same every time.

    With `bare`, the revisit penalty and giving up are left out.
    """
    world = hint_from(world, "exam", world)
    if start is not ANYWHERE and hint_from(world, "begin"):
        raise BadValueError("Here a state is not a place, so a route cannot start from one. Set the world's start.")
    if start is ANYWHERE and is_known(world):
        starts = starts_of(world)
        start = max(starts, key=starts.__getitem__)

    def play(likeliest: bool) -> Route:
        limit = step_limit if likeliest else min(step_limit or LONGEST_SAMPLE, LONGEST_SAMPLE)
        episode = Episode(world, Random(0), limit, start)
        if bare:
            episode.extras = Extras(episode.extras.start_reward)
        return follow(episode, pick, likeliest=likeliest)

    route = play(likeliest=True)
    if route.stopped_by == "loop" and route.luck:  # Some good policies count on slipping.
        lucky = play(likeliest=False)
        return lucky if lucky.finished and lucky.steps < 4 * len(set(lucky.states)) else route
    return route


class Test(Showable):
    """Many episodes with exploring and learning off: the mean `reward` and `steps`, and the share `finished`."""

    __test__ = False  # Tells pytest that this is not one of its own.

    def __init__(self, world: Any, pick: Pick, step_limit: int, episodes: int, rng: Random) -> None:
        self.history = History()
        route, home, world = None, world, hint_from(world, "exam", world)
        self._where = "" if world is home else ", in places where it has never trained"
        self._world, self._has_goal = world, has_goal(world)  # With no goal, going round may be the way to earn.
        for _ in range(episodes):
            if route is None or route.luck or len(starts_of(world)) > 1:  # Otherwise it would go just the same way.
                route = follow(Episode(world, rng, step_limit), pick, stop_loops=self._has_goal)
                route.luck = route.luck or THIS_TIME * (not is_known(world))
            self.history.add(route.steps, route.reward, route.stopped_by)
        self.episodes = episodes
        self.stopped_by = Counter(row.stopped_by for row in self.history)
        self.reward = round(fsum(self.history.rewards) / episodes, 10)
        self.steps = self.history.total_steps / episodes
        self.finished = self.history.arrivals() / episodes

    def sentence(self) -> str:
        """Say how it went."""
        played = count(self.episodes, "episode")
        ways = Counter(ending_name(self._world, row.stopped_by) for row in self.history)
        if self._has_goal:
            played = f"{ways.pop('goal', 0):,} of {played} reached the goal"
        others = [f"{times:,} by {way}" for way, times in ways.most_common()]
        return (
            f"Tested with exploring and learning off{self._where}: {played}. "
            f"On average: {count(self.steps, 'step')}, and a reward of {number(self.reward)}."
            + (f" Stopped: {listing(others)}." if others and list(ways) != ["an ending"] else "")
            + " A loop is stopped after one lap." * ("loop" in ways)
        )

    def picture(self) -> "Picture":
        from mazepup.pictures.page.picture import Words

        return Words(self.sentence())

    def records(self) -> Iterable[Record]:
        return self.history.records()
