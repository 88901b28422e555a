"""One episode of what a policy does, with exploring and learning off."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import Cell
from mazepup.basics.words import rounded, sentences
from mazepup.basics.world import Action, State, as_state, starts_of
from mazepup.basics.world_info import ANYWHERE, Extras, info_of, is_known, scene_of
from mazepup.learning.approximation.encoders import numbers_in
from mazepup.learning.policy import Chooser
from mazepup.pictures.page.showable import Record, Showable
from mazepup.training.endings import ending_sentence, has_goal
from mazepup.training.episode import Episode
from mazepup.training.results.table import Source

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture

Pick = Callable[[State], Action]

LUCK = {
    "no slips": deferred("That is if nothing slips."),
    "likeliest": deferred("That is if the likeliest thing always happens."),
    "sample": deferred("Another try may go differently."),
}
LONGEST_SAMPLE = 100_000  # Steps. A route that counts on luck is not followed for longer.


class Route(Showable):
    """One episode: its `states`, `actions` and `rewards`, and what it was `stopped_by`."""

    def __init__(self, world: Any, start: State, start_reward: float = 0.0) -> None:
        self.world, self.reward, self.stopped_by = world, start_reward, ""
        self.states: list[State] = [start]
        self.actions: list[Action] = []
        self.rewards: list[float] = []
        self.luck = ""  # In a world with chance: how it was dealt with, as a key of LUCK.
        self.by_chance = False  # The policy gives chances, and this is its likeliest action each time.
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
        return not self.luck or (self.finished and self.luck != "sample")

    @property
    def loop(self) -> list[State]:
        """The states that it goes round and round, if it does."""
        return self.states[self.states.index(self.states[-1]) : -1] if self.stopped_by == "loop" else []

    def ending(self, subject: str = "") -> str:
        """How it stops, in a sentence that suits its world. `subject` names it, in place of "The route"."""
        return ending_sentence(self.world, subject or phrase("The route"), self.stopped_by, self.steps)

    def caveat(self) -> str:
        """A sentence on the part that chance played, or "" if it played none."""
        return phrase(LUCK[self.luck]) if self.luck else ""

    def sentence(self, subject: str = "") -> str:
        """Say how it went. `subject` names it, in place of "The route"."""
        subject = subject or phrase("The route")
        if is_known(self.world) and len(starts_of(self.world)) > 1:
            subject = phrase("{route} from {start}", route=subject, start=self.states[0])
        return sentences(
            ending_sentence(self.world, subject, self.stopped_by, self.steps, self.reward),
            self.caveat(),
            phrase("That is with its likeliest action each time.") if self.by_chance else "",
        )

    def cells(self) -> list[Cell]:
        """The squares that the pup stands on, in order."""
        return cells_of(self.world, self.states)

    def picture(self, subject: str = "") -> "Picture":
        from mazepup.pictures.grid import GridPicture, Mark
        from mazepup.pictures.page.picture import Page
        from mazepup.pictures.page.sheet import Sheet

        if self.trip:
            drawn: Picture = self.trip.picture(self.steps, self.sentence(subject))
            return Page(drawn, self.trip.chart()) if info_of(self.world).control else drawn
        scene = scene_of(self.world, self.states[0])
        if scene is None:
            rows = [list(record.values()) for record in self.records()]
            if info_of(self.world).is_decimal:
                for row, state, next_state in zip(rows, self.states, self.states[1:], strict=False):
                    row[1], row[4] = str(rounded(state)), str(rounded(next_state))
            header = [phrase("step"), phrase("state"), phrase("action"), phrase("reward"), phrase("next state")]
            return Sheet(header, rows, self.sentence(subject))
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
    route.stopped_by, known = episode.stopped_by, episode.info.is_known
    slips = episode.info.mishap
    if_likeliest = "no slips" if slips else "likeliest"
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
            route.luck = "sample"
            certain.clear()
        if stop_loops and episode.state in certain and not route.stopped_by:
            route.stopped_by = "loop"
        certain.add(episode.state)
    return route


def picking(source: Source, chooser: Chooser, rng: Random | None = None) -> Pick:
    """A policy as a function from a state to its likeliest action or, with `rng`, to one drawn by its chance."""

    def pick(state: State) -> Action:
        actions = source.actions(state)
        return actions[chooser.draw(state, actions, rng) if rng else chooser.likeliest(state, actions)]

    return pick


def policy_route(source: Source, step_limit: int | None, start: State = ANYWHERE, *, bare: bool = False) -> Route:
    """The route of an agent, or of the exact answer."""
    chooser = source.chooser()
    route = route_of(source.world, picking(source, chooser), step_limit, start, bare=bare)
    if chooser.gives_chances:
        route.by_chance = any(max(chooser.chances(state, source.actions(state))) < 1 for state in route.states[:-1])
    return route


def route_of(world: Any, pick: Pick, step_limit: int | None, start: State = ANYWHERE, *, bare: bool = False) -> Route:
    """A policy's route from the likeliest start, with no slips where that can be done. It is the same every time.

    With `bare`, the revisit penalty and giving up are left out.
    """
    exam = info_of(world).exam
    info = info_of(world if exam is None else exam)
    if start is not ANYWHERE and info.control:
        start = tuple(numbers_in(as_state(start), len(info.state_ranges)))
    elif start is not ANYWHERE and info.begin:
        raise BadValueError(
            phrase("Here a state is not a place, so a route cannot start from one. Set the world's start.")
        )
    if start is ANYWHERE and info.is_known:
        starts = starts_of(info.world)
        start = max(starts, key=starts.__getitem__)

    def play(likeliest: bool) -> Route:
        limit = step_limit if likeliest else min(step_limit or LONGEST_SAMPLE, LONGEST_SAMPLE)
        episode = Episode(info.world, Random(0), limit, start)
        if info.control and start is not ANYWHERE:
            episode.trip = info.control.begin(0).moved_to(start)
        if bare:
            episode.extras = Extras(episode.extras.start_reward)
        return follow(episode, pick, likeliest=likeliest)

    route = play(likeliest=True)
    if route.stopped_by == "loop" and route.luck:  # Some good policies count on slipping.
        lucky = play(likeliest=False)
        return lucky if lucky.finished and lucky.steps < 4 * len(set(lucky.states)) else route
    return route
