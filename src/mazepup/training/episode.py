"""One go in a world, a step at a time. It keeps the score and knows when to stop; it neither chooses nor learns."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any
from weakref import WeakValueDictionary

from mazepup.basics.errors import BadValueError, NotFoundError, WorldError, did_you_mean
from mazepup.basics.messages import phrase
from mazepup.basics.settings import BIGGEST, check_number
from mazepup.basics.words import listing, quoted, sentences
from mazepup.basics.world import Action, State, actions_of, as_state, check_done, check_outcomes, starts_of
from mazepup.basics.world_info import ANYWHERE, WorldInfo, info_of
from mazepup.learning.flat_world import marks_of
from mazepup.learning.rules import roll, roll_start

IN_CHARGE: "WeakValueDictionary[int, Episode]" = WeakValueDictionary()  # The last to reset each live world.
MOST_ANSWERS = 100_000
Outcomes = Sequence[tuple[float, State, float, bool]]


class Answers:
    """A world's answers, checked. With `keep`, a known world is asked each thing only once."""

    def __init__(self, info: WorldInfo, *, keep: bool = False) -> None:
        self.info, self.keeps = info, keep and info.is_known
        self.offered: dict[State, tuple[Action, ...]] = {}
        self.rolls: dict[tuple[State, Action], tuple[Outcomes, list[float]]] = {}
        self._starts: tuple[list[State], list[float]] | None = None

    def starts(self) -> tuple[list[State], list[float]]:
        """The starts, and their marks for `roll_start`."""
        if self._starts is None or not self.keeps:
            starts = starts_of(self.info.world)
            self._starts = list(starts), marks_of(list(starts.values()))
        return self._starts

    def actions(self, state: State) -> tuple[Action, ...]:
        """Those on offer."""
        actions = actions_of(self.info.world, state)
        if self.keeps and len(self.offered) < MOST_ANSWERS:
            self.offered[state] = actions
        return actions

    def outcomes(self, state: State, action: Action) -> tuple[Outcomes, list[float]]:
        """What may follow an action, and the marks for `roll`."""
        said = self.info.world.outcomes(state, action)
        checked = said if self.info.is_sealed else check_outcomes(said, state, action)
        outcomes = [(chance, after, float(reward), done) for chance, after, reward, done in checked if chance]
        answer = outcomes, marks_of([outcome[0] for outcome in outcomes])
        if self.keeps and len(self.rolls) < MOST_ANSWERS:
            self.rolls[state, action] = answer
        return answer


class Episode:
    """Where things stand: `state`, its `actions`, the `steps` and `reward` so far, and `stopped_by` once it is over.

    >>> from mazepup import Maze
    >>> episode = Episode(Maze("X1Y", step_reward=-1, goal_reward=10), Random(1))
    >>> episode.take("right"), episode.take("right"), episode.reward, episode.stopped_by
    (-1.0, 9.0, 8.0, 'goal')
    """

    def __init__(
        self,
        world: Any,
        rng: Random,
        step_limit: int | None = None,
        start: State = ANYWHERE,
        answers: Answers | None = None,
    ) -> None:
        self.answers = answers or Answers(info_of(world))
        self.world, self.info, self.rng, self.step_limit = world, self.answers.info, rng, step_limit
        self.trip: Any = None  # Where a live world that has `begin` keeps this episode's place.
        self.extras = self.info.extras
        self.state = self._first_state() if start is ANYWHERE else as_state(start)
        self.actions = self.answers.offered.get(self.state) or self.answers.actions(self.state)
        self.steps, self.reward, self.visited = 0, self.extras.start_reward, {self.state}
        self.stopped_by = "" if self.actions else self.info.ending_at(self.state, done=False)

    def _first_state(self) -> State:
        if self.info.is_known:
            starts, marks = self.answers.starts()
            return starts[roll_start(marks, self.rng)]
        if self.info.begin:
            self.trip = self.info.begin(int(self.rng.random() * 2**31))
            return self.checked(self.trip.state)
        if self.info.reseed:
            self.info.reseed(int(self.rng.random() * 2**31))
        IN_CHARGE[id(self.world)] = self
        return self.checked(self.world.reset())

    def has_lost_its_place(self) -> bool:
        """Whether a live world has been edited under this episode, or reset by another such as a route or a test."""
        if self.trip:
            return not self.trip.is_in(self.world)
        return not (self.info.is_known or self.info.stand_in or IN_CHARGE.get(id(self.world)) is self)

    def checked(self, value: Any) -> State:
        """What a live world has given, as a state."""
        return as_state(value)

    def outcomes(self, action: Action) -> Outcomes:
        """What may follow an action here, in a known world."""
        return (self.answers.rolls.get((self.state, action)) or self.answers.outcomes(self.state, action))[0]

    def attempt(self, action: Action) -> tuple[State, float, bool, bool]:
        """Ask the world what comes of an action: (next_state, reward, done, cut_off)."""
        if self.stopped_by:
            raise BadValueError(
                phrase("This episode is over: it was stopped by {stopped_by}.", stopped_by=self.stopped_by)
            )
        if action not in self.actions:
            check_action(action, self.actions, self.state)
        if self.info.is_known and not self.trip:
            outcomes, marks = self.answers.rolls.get((self.state, action)) or self.answers.outcomes(self.state, action)
            _, next_state, reward, done = outcomes[roll(marks, 0, self.rng)]
            return next_state, reward, done, False
        if self.info.stand_in and not self.trip:
            self.info.stand_in(self.state)  # Another episode may have moved it since.
        answer = (self.trip or self.world).step(action)
        if not isinstance(answer, tuple | list) or len(answer) not in (3, 4):
            raise WorldError(
                phrase(
                    "step({action}) gave {answer}. It must give (next_state, reward, done).",
                    action=quoted(action),
                    answer=quoted(answer),
                )
            )
        next_state, reward = self.checked(answer[0]), answer[1]
        if type(reward) not in (int, float) or not -BIGGEST <= reward <= BIGGEST:  # Most steps need no words.
            reward = check_number(phrase("A reward"), reward)
        return next_state, float(reward), check_done(answer[2]), any(answer[3:])

    def record(self, next_state: State, reward: float, done: bool, cut_off: bool = False) -> float:
        """Move on by one step. Gives the step's reward, with any revisit penalty."""
        self.actions = () if done else self.answers.offered.get(next_state) or self.answers.actions(next_state)
        _, revisit_reward, give_up = self.extras
        if self.actions:
            if revisit_reward and next_state in self.visited:
                reward += revisit_reward
            self.visited.add(next_state)
        self.state, self.steps, self.reward = next_state, self.steps + 1, self.reward + reward
        if not self.actions:
            self.stopped_by = (WorldInfo(self.trip) if self.trip else self.info).ending_at(next_state, done)
        elif self.reward <= give_up:
            self.stopped_by = "giving up"
        elif cut_off or (self.step_limit and self.steps >= self.step_limit):
            self.stopped_by = "step limit"
        return reward

    def take(self, action: Action) -> float:
        """Take an action. Gives its reward."""
        return self.record(*self.attempt(action))


def check_action(action: Action, actions: Iterable[Action], state: State) -> None:
    """Make sure that an action is one of those on offer."""
    if action not in actions:
        problem = phrase("There is no action {action} in state {state}.", action=quoted(action), state=quoted(state))
        hint = did_you_mean(action, map(str, actions)) if str(action).strip().lower() != str(action) else ""
        choices = listing(map(repr, actions), "or")
        advice = phrase("Type {choices}.", choices=choices) if actions else phrase("The episode ends there.")
        raise NotFoundError(sentences(problem, hint, advice))


def has_decimals(state: State) -> bool:
    """Whether any of a state's numbers is not whole."""
    return any(isinstance(it, float) and not it.is_integer() for it in (state if type(state) is tuple else [state]))


def as_table_state(value: Any, instead: str = 'method="network"') -> State:
    """A state that could not be checked beforehand. Decimals hardly ever repeat, so nothing would be learnt."""
    state = as_state(value)
    if has_decimals(state):
        raise WorldError(
            phrase(
                "The state {state} holds decimals. A table needs states that come round again, so sort each "
                "value into a few bins first, like this: int(value * 10). Or use {instead}.",
                state=quoted(state),
                instead=instead,
            )
        )
    return state
