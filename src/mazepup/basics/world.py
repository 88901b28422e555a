"""What a world is, and the checks that any world's answers must pass.

A world holds rules, never a current position. It has `start` and `actions(state)`, and either
`outcomes(state, action)` (a known world) or `reset()` and `step(action)` (a live one). `step` gives
(next_state, reward, done), then perhaps cut_off. world_info.py lists what else it may have.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from mazepup.basics.errors import MazepupError, WorldError
from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_number
from mazepup.basics.words import number, quoted, sentences

State = Any  # Anything hashable. Each world has its own kind.
Action = Any  # A word, in every built-in world.
ENDINGS = ("goal", "hazard", "dead end")


class Outcome(NamedTuple):
    """One thing that might happen after an action. A plain tuple of the four will do as well."""

    probability: float
    next_state: State
    reward: float
    done: bool


class Scattered(Sequence[Outcome]):
    """Hundreds of outcomes that earn the same, and end nothing. It reads as a list, but can be copied all at once.

    Every chance must be above 0.
    """

    def __init__(self, chances: Sequence[float], next_states: tuple[State, ...], reward: float) -> None:
        self.chances, self.next_states, self.reward = chances, next_states, reward

    def __len__(self) -> int:
        return len(self.chances)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return list(self)[place]
        return Outcome(self.chances[place], self.next_states[place], self.reward, False)

    def __repr__(self) -> str:
        return repr(list(self))


class Shortcut(NamedTuple):
    """A quicker way round a world of ours, by its own numbers for states.

    Nothing may happen by chance, and a step's reward and ending may depend only on where it lands.
    """

    start: int
    actions: tuple[Action, ...]  # The same in every state.
    landings: Callable[[int], Sequence[int]]  # Where each of those leads.
    state: Callable[[int], State]
    is_done: Callable[[State], object]
    reward: Callable[[int], float]  # For arriving where play goes on.
    last_reward: Callable[[State], float]  # For arriving where it is done.


class World(Protocol):
    """The part that every world has."""

    def actions(self, state: State, /) -> Sequence[Action]: ...


class KnownWorld(World, Protocol):
    """A world that can list what might happen."""

    @property
    def start(self) -> Any: ...
    def outcomes(self, state: State, action: Action, /) -> Sequence[tuple[float, State, float, bool]]: ...


class Trip(Protocol):
    """One episode's place in a live world, so that several episodes can be open at once."""

    seed: int
    actions: list[Action]  # With the seed, these are enough to make it again.
    state: State

    def step(self, action: Action, /) -> tuple[State, float, bool]: ...
    def is_in(self, world: Any, /) -> bool: ...
    def copy(self) -> "Trip": ...
    def picture(self, steps: Any, caption: str = "", /) -> Any: ...


def as_state(value: Any) -> State:
    """Turn a list, an array or a NumPy number into the plain value that names a row of the table.

    >>> as_state([1, [2, 3]])
    (1, (2, 3))
    """
    if type(value) in (int, str):
        return value
    if hasattr(value, "tolist"):
        value = value.tolist()
    if type(value) in (list, tuple):
        if len(value) == 2 and isinstance(value[1], dict):
            raise WorldError(
                phrase(
                    "{value} looks like what reset() gives back: a state and some extra information. Unpack the two "
                    "like this: state, info = env.reset()",
                    value=quoted(value),
                )
            )
        return tuple(map(as_state, value))
    if not isinstance(value, Hashable):
        raise WorldError(
            phrase(
                "A {kind} cannot be a state, because it can change: {value}. "
                "Use a number, a word, or a tuple of them, like (2, 3).",
                kind=type(value).__name__,
                value=quoted(value),
            )
        )
    return value


def starts_of(world: KnownWorld) -> dict[State, float]:
    """Every state that an episode may start in, with its probability."""
    start = world.start
    if callable(start):
        raise WorldError(phrase("A world's start is a state, not a function. Write it like this: start = 0"))
    if not isinstance(start, Mapping):
        return {as_state(start): 1.0}
    try:
        shares = check_chances(list(start.values()))
    except MazepupError as error:
        raise WorldError(
            sentences(
                phrase(
                    "A start that is a dictionary gives each state a probability, like {example}.",
                    example={0: 0.5, 1: 0.5},
                ),
                str(error),
                phrase("A dictionary cannot itself be a state: use a tuple."),
            )
        ) from None
    return {as_state(state): share for state, share in zip(start, shares, strict=True) if share}


def actions_of(world: World, state: State) -> tuple[Action, ...]:
    """Ask a world for its actions, and check the answer."""
    answer = world.actions(state)
    try:
        actions = tuple(answer)
        if not isinstance(answer, str | set | frozenset) and len(set(actions)) == len(actions):
            return actions
    except TypeError:
        pass
    raise WorldError(
        phrase(
            'actions({state}) gave {answer}. It must give a list of different words, like ["up", "down"].',
            state=quoted(state),
            answer=quoted(answer),
        )
    )


def check_outcomes(answer: Any, state: State, action: Action) -> list[Outcome]:
    """Check what a world says might happen. Outcomes that never happen are left out."""
    try:
        listed = [Outcome(*outcome) for outcome in answer]
    except TypeError:
        raise WorldError(
            phrase(
                "outcomes({state}, {action}) gave {answer}. It must return a list of "
                "(probability, next_state, reward, done), like [(1, 5, -1, False)].",
                state=quoted(state),
                action=quoted(action),
                answer=quoted(answer),
            )
        ) from None
    try:
        shares = check_chances([outcome.probability for outcome in listed])
        label = phrase("A reward")
        return [
            Outcome(share, as_state(next_state), check_number(label, reward), check_done(done))
            for share, (_, next_state, reward, done) in zip(shares, listed, strict=True)
            if share
        ]
    except MazepupError as error:
        raise WorldError(
            phrase(
                "In outcomes({state}, {action}): {problem}", state=quoted(state), action=quoted(action), problem=error
            )
        ) from None


def check_done(done: Any) -> bool:
    """Make sure that `done` is True or False. Anything else suggests that the parts are in the wrong order."""
    if done not in (True, False):
        raise WorldError(phrase("done must be True or False, not {done}.", done=quoted(done)))
    return bool(done)


def check_chances(probabilities: list[Any]) -> list[float]:
    """Make sure that some probabilities add up to 1."""
    label = phrase("A probability")
    shares = [check_number(label, probability, 0, 1) for probability in probabilities]
    total = 0.0
    for share in shares:  # Not sum(), whose rounding differs between versions of Python.
        total += share
    if abs(total - 1) > 1e-6:
        problem = phrase("The probabilities add up to {total}, but they must add up to 1.", total=number(total, 6))
        raise WorldError(sentences(problem, phrase("For a third, type 1/3.") if abs(total - 1) < 0.02 else ""))
    return shares if abs(total - 1) < 1e-12 else [share / total for share in shares]
