"""What a world is, and the checks that any world's answers must pass.

A world holds rules, never a current position. It has `start` and `actions(state)`, and either
`outcomes(state, action)` (a known world) or `reset()` and `step(action)` (a live one). `step` gives
(next_state, reward, done), then perhaps cut_off. A world may also have:

    ending(state)       "goal", "hazard" or "dead end", for a state where an episode ends. Without it, a world has
                        no goal: it just ends, and is judged by its reward
    has_goal            True if it has a goal even though none can be reached; False if its endings only sort episodes
    scene(state)        how it looks, as a Scene
    mishap(state, action, next_state)   words for a step that went astray, such as "slipped down"
    in_words(state)     words for a state
    layers()            a Scene by title for each part of the table, if one square stands for several states
    largest_value       about the highest that a value gets, which then has the strongest colour
    moves               every action, in the order of an imported table's columns and of Gymnasium's numbers
    step_reward         what an action that is not on offer earns in Gymnasium
    shortest_route()    the fewest steps to a goal, or None if there is no route
    step_limit          its own cut-off
    suggested           a dictionary of agent settings that suit it; "episodes" too, for a live world,
                        "least_episodes" for a known one, and "patience" to make its learning rate settle;
                        "network" holds a dictionary of those that differ for a network
    ended               its own words for how a route ends, like {"goal": "delivers the box in {steps}"}
    endless             True if the aim is to keep going, and not to reach a goal
    least_gamma         the lowest gamma that may be chosen for it (default 0.99)
    start_reward, revisit_reward, give_up   rules that depend on the episode so far
    reseed(seed)        for a live world with chance in it; called before each episode
    begin(seed)         for a live world: a trip, which holds one episode's place so that several can be open at once.
                        It has seed, actions, state, step(action), ending(state), is_in(world), copy() and picture()
    stand_in(state)     for a live world that can go on from any state; called before each step
    exam                another world, in which route() and test() try an agent that has learnt in this one
    states              every state of a live world, so that it can be a Gymnasium environment
    inputs(state)       a list of numbers for a network, best kept from -1 to 1; input_names names them
    kept_while_unchanged()   the same dictionary until its rules change, so that it need not be walked again

Only built-in worlds have the rest: `with_box_at` (BoxPushing), `sensing` and `driving_pass_mark` (the rover), and
`env`, `gym_id`, `binning`, `state_count` and `why_live` (a Gymnasium environment).
"""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from mazepup.basics.errors import BadTypeError, MazepupError, WorldError
from mazepup.basics.settings import check_number, check_word, hint_from
from mazepup.basics.words import number, quoted

State = Any  # Anything hashable. Each world has its own kind.
Action = Any  # A word, in every built-in world.
ENDINGS = ("goal", "hazard", "dead end")


class Outcome(NamedTuple):
    """One thing that might happen after an action. A plain tuple of the four will do as well."""

    probability: float
    next_state: State
    reward: float
    done: bool


class World(Protocol):
    """The part that every world has."""

    def actions(self, state: State, /) -> Sequence[Action]: ...


class KnownWorld(World, Protocol):
    """A world that can list what might happen."""

    @property
    def start(self) -> Any: ...
    def outcomes(self, state: State, action: Action, /) -> Sequence[tuple[float, State, float, bool]]: ...


def is_known(world: object) -> bool:
    """Whether the world can list its outcomes, so that it has an exact answer."""
    return hint_from(world, "outcomes") is not None


def check_world(world: object) -> None:
    """Make sure that something has the parts of a world."""
    if isinstance(world, type):
        raise BadTypeError(f"Put brackets after the world's name: {world.__name__}()")
    if isinstance(world, str):
        raise BadTypeError('Make a world from the text first: Maze(text), or Maze.open("file").')
    live = not is_known(world) and hasattr(world, "step")
    for part in ("actions", "reset", "step") if live else ("start", "actions", "outcomes"):
        if not hasattr(world, part):
            raise BadTypeError(
                f"{type(world).__name__} is not a world: it has no {part!r}. A world has start, "
                "actions(state) and outcomes(state, action). Try Maze()."
            )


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
                f"{quoted(value)} looks like what reset() gives back: a state and some extra information. "
                "Unpack the two like this: state, info = env.reset()"
            )
        return tuple(map(as_state, value))
    if not isinstance(value, Hashable):
        raise WorldError(
            f"A {type(value).__name__} cannot be a state, because it can change: {quoted(value)}. "
            "Use a number, a word, or a tuple of them, like (2, 3)."
        )
    return value


def starts_of(world: KnownWorld) -> dict[State, float]:
    """Every state that an episode may start in, with its probability."""
    start = world.start
    if callable(start):
        raise WorldError("A world's start is a state, not a function. Write it like this: start = 0")
    if not isinstance(start, Mapping):
        return {as_state(start): 1.0}
    try:
        shares = _shares(list(start.values()))
    except MazepupError as error:
        raise WorldError(
            f"A start that is a dictionary gives each state a probability, like {{0: 0.5, 1: 0.5}}. {error} "
            "A dictionary cannot itself be a state: use a tuple."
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
        f'actions({quoted(state)}) gave {quoted(answer)}. It must give a list of different words, like ["up", "down"].'
    )


def check_outcomes(answer: Any, state: State, action: Action) -> list[Outcome]:
    """Check what a world says might happen. Outcomes that never happen are left out."""
    asked = f"outcomes({quoted(state)}, {quoted(action)})"
    try:
        listed = [Outcome(*outcome) for outcome in answer]
    except TypeError:
        raise WorldError(
            f"{asked} gave {quoted(answer)}. It must return a list of (probability, next_state, reward, done), "
            "like [(1, 5, -1, False)]."
        ) from None
    try:
        shares = _shares([outcome.probability for outcome in listed])
        return [
            Outcome(share, as_state(next_state), check_number("A reward", reward), check_done(done))
            for share, (_, next_state, reward, done) in zip(shares, listed, strict=True)
            if share
        ]
    except MazepupError as error:
        raise WorldError(f"In {asked}: {error}") from None


def check_done(done: Any) -> bool:
    """Make sure that `done` is True or False. Anything else suggests that the parts are in the wrong order."""
    if done not in (True, False):
        raise WorldError(f"done must be True or False, not {quoted(done)}.")
    return bool(done)


def ending_of(world: World, state: State, done: bool = True) -> str:
    """Name the ending at a state. One that is not `done` is an ending only because it has no actions."""
    ending = hint_from(world, "ending")
    if callable(ending):
        return check_word("ending", ending(state), ENDINGS)
    return "goal" if done else "dead end"


def _shares(probabilities: list[Any]) -> list[float]:
    shares = [check_number("A probability", probability, 0, 1) for probability in probabilities]
    total = 0.0
    for share in shares:  # Not sum(), whose rounding differs between versions of Python.
        total += share
    if abs(total - 1) > 1e-6:
        hint = " For a third, type 1/3." if abs(total - 1) < 0.02 else ""
        raise WorldError(f"The probabilities add up to {number(total, 6)}, but they must add up to 1.{hint}")
    return shares if abs(total - 1) < 1e-12 else [share / total for share in shares]
