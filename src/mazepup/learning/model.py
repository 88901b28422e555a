"""Walking a known world once, from its start, into flat tables."""

import sys
from array import array
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain, compress, filterfalse
from operator import itemgetter, not_
from typing import Any, NamedTuple

from mazepup.basics.errors import WorldError
from mazepup.basics.messages import phrase, plural
from mazepup.basics.settings import BIGGEST
from mazepup.basics.words import quoted, sentences
from mazepup.basics.world import Action, KnownWorld, Scattered, Shortcut, State, actions_of, check_outcomes, starts_of
from mazepup.basics.world_info import WorldInfo, info_of
from mazepup.learning.codes import GOING, STOPPED_BY
from mazepup.learning.kernel.arrays import Decimals, Fixed, Flags, Wholes, filled
from mazepup.learning.steadiness import check_steady

MOST_STATES = 200_000 if sys.platform == "emscripten" else 1_200_000  # A browser tab has less room and less patience.
MOST_OUTCOMES = 30 * MOST_STATES
BIGGEST_STATE = 10_000  # Bytes.

Report = Callable[[float, str], None]  # Hears the share done, and a few words about the work.


class Flat(NamedTuple):
    """Each action of each state is a choice, and each choice has one or more outcomes. All go by number."""

    first_choice: Fixed[Wholes]  # For each state, and one more to mark the end.
    first_outcome: Fixed[Wholes]  # For each choice, and one more.
    chances: Fixed[Decimals]  # The rest are for each outcome.
    next_states: Fixed[Wholes]  # At an ending, a place in Model.ends instead.
    rewards: Fixed[Decimals]
    endings: Fixed[Flags]


class Model:
    """Every state that can be reached, and everything that can happen in it. So can those that are `also` given."""

    def __init__(self, info: WorldInfo, report: Report | None = None, also: Iterable[State] = ()) -> None:
        world = info.world
        self.states: list[State] = []
        self.numbers: dict[State, int] = {}
        self.actions: list[tuple[Action, ...]] = []
        self.ends: list[State] = []  # The states where an episode ends.
        self.flat = Flat(array("i", [0]), array("i", [0]), array("d"), array("i"), array("d"), array("b"))
        self.worked_out: dict[Any, Any] = {}  # Exact answers and the like, kept for as long as the model is.

        starts = starts_of(world)
        for state in starts | dict.fromkeys(also, 0.0):
            self.numbers[state] = len(self.states)
            self.states.append(state)
            self.actions.append(actions_of(world, state))
        self.start_chances = list(starts.values())  # The starts are states 0, 1, 2 and so on.
        self.start_endings = [
            GOING if actions else STOPPED_BY.index(info.ending_at(state, done=False))
            for state, actions in zip(starts, self.actions, strict=False)
        ]
        if info.is_sealed and len(self.states) == 1 and info.shortcut and (shortcut := info.shortcut()):
            self._take(shortcut, info)
        else:
            self._walk(info, report)
        self.chancy = len(self.flat.chances) >= len(self.flat.first_outcome)

    def _walk(self, info: WorldInfo, report: Report | None) -> None:
        world, trusted = info.world, info.is_sealed
        states, numbers, actions, outcomes_of = self.states, self.numbers, self.actions, world.outcomes
        first_choice, first_outcome, chances, next_states, rewards, endings = self.flat
        shared: dict[tuple[Action, ...], tuple[Action, ...]] = {}  # Most states offer the same few lists of actions.
        ends: dict[tuple[State, bool], tuple[int, int]] = {}

        def meet(state: State, done: bool) -> tuple[int, int]:
            """Number a state that is new, or is an ending. One with no actions is an ending too."""
            if not done and (state, done) not in ends:
                offered = tuple(world.actions(state)) if trusted else actions_of(world, state)
                if offered:
                    numbers[state] = len(states)
                    states.append(state)
                    actions.append(shared.setdefault(offered, offered))
                    return len(states) - 1, GOING
            if (state, done) not in ends:
                ends[state, done] = len(self.ends), STOPPED_BY.index(info.ending_at(state, done))
                self.ends.append(state)
            return ends[state, done]

        @cache
        def places_of(scattered: tuple[State, ...]) -> "array[int]":
            return array("i", [numbers[state] if state in numbers else meet(state, False)[0] for state in scattered])

        for number, state in enumerate(states):  # The list grows as the walk goes on.
            for action in actions[number]:
                outcomes = outcomes_of(state, action)
                if not trusted and not _is_plain(outcomes, numbers):
                    outcomes = check_outcomes(outcomes, state, action)
                elif type(outcomes) is Scattered:
                    chances.extend(outcomes.chances)
                    next_states.extend(places_of(outcomes.next_states))
                    rewards.extend(array("d", [outcomes.reward]) * len(outcomes))
                    endings.extend(array("b", [GOING]) * len(outcomes))
                    outcomes = ()
                for chance, next_state, reward, done in outcomes:
                    if chance:
                        known = None if done else numbers.get(next_state)
                        place, ending = meet(next_state, done) if known is None else (known, GOING)
                        chances.append(chance)
                        next_states.append(place)
                        rewards.append(reward)
                        endings.append(ending)
                first_outcome.append(len(chances))
            first_choice.append(len(first_outcome) - 1)
            if number % 128 == 127 or len(states) - number > 100_000:
                self._check_size(world)
                if report and number % 16384 == 16383:
                    report(
                        number / len(states) / 2,
                        plural("mapping the world: {n} state", "mapping the world: {n} states", len(states)),
                    )

    def _take(self, shortcut: Shortcut, info: WorldInfo) -> None:
        """Make the very same tables as `_walk`, but ask about each state once, not once for each way into it."""
        going, over, landings = [shortcut.start], list[int](), list[int]()
        met, newest = {shortcut.start}, going[:]
        while newest:  # All that are one step further on, in the order in which they are first met.
            landings += (found := list(chain.from_iterable(map(shortcut.landings, newest))))
            fresh = list(filterfalse(met.__contains__, dict.fromkeys(found)))
            met.update(fresh)
            done = list(map(shortcut.is_done, map(shortcut.state, fresh)))
            over += compress(fresh, done)
            going += (newest := list(compress(fresh, map(not_, done))))
        self.states[:], self.ends[:] = map(shortcut.state, going), map(shortcut.state, over)
        self.numbers.update(zip(self.states, range(len(going)), strict=True))
        self.actions = [shortcut.actions] * len(going)
        by_state: tuple[list[Any], ...] = (  # Each state's place, reward and ending.
            [*range(len(going)), *range(len(over))],
            [*map(shortcut.reward, going), *map(shortcut.last_reward, self.ends)],
            [GOING] * len(going) + [STOPPED_BY.index(info.ending_at(state)) for state in self.ends],
        )
        for_landings = itemgetter(*itemgetter(*landings)(dict(zip(going + over, range(len(met)), strict=True))))
        self.flat = Flat(
            array("i", range(0, len(landings) + 1, len(shortcut.actions))),
            array("i", range(len(landings) + 1)),
            filled("d", 1.0, len(landings)),
            *(array(kind, for_landings(part)) for kind, part in zip("idb", by_state, strict=True)),
        )

    def _check_size(self, world: KnownWorld) -> None:
        newest = self.states[-1]
        if len(self.states) > MOST_STATES or len(self.flat.chances) > MOST_OUTCOMES:
            problem = phrase(
                "This world seems to have no end of states: it has more than {states:,} states "
                "(or {outcomes:,} outcomes), such as {example}.",
                states=MOST_STATES,
                outcomes=MOST_OUTCOMES,
                example=quoted(newest),
            )
        elif sys.getsizeof(newest) > BIGGEST_STATE:
            problem = phrase("This world seems to have no end of states: it has states that keep getting bigger.")
        else:
            return
        if vars(type(newest)).get("__eq__") is None and hasattr(newest, "__dict__"):
            advice = phrase(
                "Each new {name} counts as a different state. Use a tuple, like (2, 3).", name=type(newest).__name__
            )
        else:
            check_steady(world, self.states[:100], self.actions)  # Dice can make a new state every time.
            advice = phrase(
                "Does a number in the state go up or down for ever? Give it a limit, or end the episode there."
            )
        raise WorldError(sentences(problem, advice))

    def outcomes(self, state: int, action: int) -> range:
        """The places in the flat tables of all that may follow an action."""
        choice = self.flat.first_choice[state] + action
        return range(self.flat.first_outcome[choice], self.flat.first_outcome[choice + 1])

    def landing(self, outcome: int) -> State:
        """The state that an outcome leads to."""
        return (self.ends if self.flat.endings[outcome] else self.states)[self.flat.next_states[outcome]]

    def starts(self) -> Iterator[tuple[int, float]]:
        """Each start's number and chance."""
        return enumerate(self.start_chances)

    def same_as(self, other: "Model") -> bool:
        """Whether two walks found the same world."""
        parts = ("start_chances", "start_endings", "flat", "states", "actions", "ends")
        return all(getattr(self, part) == getattr(other, part) for part in parts)


def _is_plain(outcomes: Any, numbers: dict[State, int]) -> bool:
    """A quick look that passes the commonest right answer: one certain step, to a plain or known state."""
    try:
        ((chance, state, reward, done),) = outcomes if type(outcomes) is list else []
        plain = type(state) is int or state in numbers
        return plain and chance == 1 and type(done) is bool and type(reward) in (int, float) and abs(reward) <= BIGGEST
    except (TypeError, ValueError):
        return False


def model_of(world: KnownWorld, before: Model | None = None, report: Report | None = None) -> Model:
    """The world's tables as it stands now. A user's own world may change unseen, so it is walked each time."""
    info = info_of(world)
    kept: dict[str, Model] = info.kept_while_unchanged() if info.kept_while_unchanged else info.worked_out
    if "model" not in kept:
        model = Model(info, report)
        if before and before.same_as(model):
            model = before
        elif not info.is_sealed:
            check_steady(world, model.states, model.actions)
        kept["model"] = model
    return kept["model"]
