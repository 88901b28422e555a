"""Reading a world: every optional part, with its type and what stands in for it. Nothing else probes a world."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from mazepup.basics.errors import BadTypeError
from mazepup.basics.messages import phrase
from mazepup.basics.scene import Findings, Scene
from mazepup.basics.settings import Perishable, Settable, check_word
from mazepup.basics.world import ENDINGS, Action, Shortcut, State, Trip, starts_of

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture
    from mazepup.worlds.box_pushing import BoxPushing
    from mazepup.worlds.built_in import BuiltInWorld
    from mazepup.worlds.control.world import ControlWorld
    from mazepup.worlds.gymnasium.base import GymWorld
    from mazepup.worlds.maze import Maze
    from mazepup.worlds.rover.blocked_or_moving import BlockedOrMoving
    from mazepup.worlds.rover.world import Rover
    from mazepup.worlds.textbook.bandit import Bandit

T = TypeVar("T")
ANYWHERE: Any = object()  # As a start: wherever the world says.


def _read(world: object, name: str, default: Any = None) -> Any:
    if isinstance(world, Settable) and not hasattr(type(world), name):
        return vars(world).get(name, default)  # Skips the search for a near name, which is slow.
    return getattr(world, name, default)


class Ended(NamedTuple):
    """How a route ends, as `deferred` sentences. `{subject}` is a name like "Its route", and `{steps}` is "8 steps"."""

    plain: str
    scored: str = ""  # With its `{reward}` too. Left out for a route that has no end, and so no total.
    name: str = ""  # For a heading or a list, in place of a word like "hazard".


class Bins(NamedTuple):
    """For each of a state's numbers: how many equal bins it is sorted into, and where they start and stop."""

    bins: tuple[int, ...]
    low: tuple[float, ...]
    high: tuple[float, ...]


class Part(Generic[T]):
    """Something that a world may have, under the same name. It is read when first wanted, and then kept."""

    def __init__(self, default: T) -> None:
        self.default = default

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def read(self, world: Any) -> Any:
        """The world's own, or None."""
        return _read(world, self.name)

    def __get__(self, info: "WorldInfo", owner: type) -> T:
        found: T | None = self.read(info.world)
        part = vars(info)[self.name] = self.default if found is None else found
        return part


class Family(Part[T | None]):
    """The world itself, if it is of a family of ours that has parts all its own. Its class says so in FAMILY."""

    def read(self, world: Any) -> Any:
        return world if getattr(type(world), "FAMILY", None) == self.name else None


class Extras(NamedTuple):
    """The rules that depend on the episode so far. The loops apply them; the exact solver cannot."""

    start_reward: float = 0.0
    revisit_reward: float = 0.0
    give_up: float = -inf


class WorldInfo(Perishable):
    """A world as it stood when it was read. One of ours marks this as stale when it is edited."""

    # Endings. Without `ending`, a world has no goal: it just ends, and is judged by its reward.
    ending = Part[Callable[[State], str] | None](None)  # "goal", "hazard" or "dead end".
    has_goal = Part[bool | None](None)  # True even if none can be reached; False if endings only sort episodes.
    goal = Part[Any](None)  # Where the goal is, so that a diagnosis can notice one that keeps moving.
    endless = Part(False)  # The aim is to keep going.
    shortest_route = Part[Callable[[], int | None] | None](None)  # The fewest steps to a goal.

    # Rules that depend on the episode so far.
    start_reward = Part(0.0)
    revisit_reward = Part(0.0)
    give_up = Part[float | None](None)
    step_limit = Part[int | None](None)

    # For one of ours whose rules change once, when an agent has taken `changes_at` steps.
    changes_at = Part(0)
    at_step = Part[Callable[[int], Any] | None](None)  # The world as it stands after so many steps.
    what_changed = Part[Callable[[], str] | None](None)

    # How it looks.
    scene = Part[Callable[[State], Scene | None] | None](None)
    layers = Part[Callable[[], Mapping[str, Scene]] | None](None)  # By title, if a square stands for several states.
    findings_picture: "Part[Callable[[Findings], Picture] | None]" = Part(None)  # In place of a grid and a route.
    largest_value = Part(0.0)  # About the highest that a value gets, which then has the strongest colour.

    # Its own words.
    in_words = Part[Callable[[State], str] | None](None)
    made_for = Part("")  # A `deferred` sentence, if it is made to show a failure or has no choice to make.
    mishap = Part[Callable[[State, Action, State], str] | None](None)  # For a step gone astray: "slipped down".
    ended = Part[Mapping[str, Ended]]({})  # Its own sentences for how a route ends, by `stopped_by`.

    # Agent settings that suit it. It may also hold "episodes" for a live world, "patience" to make the learning rate
    # settle, and under "network" those settings that differ for a network. For when `train()` stops in a known world,
    # it may hold "least_episodes" and, in steps, "least_budget" and "check_from".
    # So may any method's name. There, or for all, a `deferred` "warning" says why it will not be learnt.
    suggested = Part[Mapping[str, Any]]({})
    own_gamma = Part(1.0)  # What `solve` and `evaluate` use if they are given none.
    least_gamma = Part(0.99)  # The lowest that may be chosen.

    # For a network.
    inputs = Part[Callable[[State], Sequence[float]] | None](None)  # Best kept from -1 to 1.
    input_names = Part[Sequence[str]](())

    # For a live world whose states are tuples of decimals.
    state_ranges = Part[Sequence[tuple[float, float]]](())  # How far each usually goes, for tiles and scaled inputs.
    state_bins = Part[Bins | None](None)  # For a table, which keeps a state under the middle of its bin.
    solved_at = Part[float | None](None)  # The mean reward over 100 tests that counts as having learnt.

    # For arrays, and for Gymnasium.
    moves = Part[Sequence[Action]](())  # Every action, in the order of a table's columns.
    states = Part[Sequence[State]](())  # Every state of a live world.
    state_count = Part(0)  # Its states are the whole numbers below this.
    step_reward = Part[float | None](None)  # What an action that is not on offer earns.

    # For a live world.
    reseed = Part[Callable[[int], object] | None](None)  # Called before each episode.
    begin = Part[Callable[[int], Trip] | None](None)  # Given a seed. A trip may have an `ending` of its own.
    stand_in = Part[Callable[[State], object] | None](None)  # If it can go on from any state. Called before each step.
    exam = Part[Any](None)  # Another world, in which `route` and `test` try an agent that has learnt in this one.

    # For a known world: the same dictionary until its rules change, so that it need not be walked again.
    kept_while_unchanged = Part[Callable[[], dict[str, Any]] | None](None)
    shortcut = Part[Callable[[], Shortcut | None] | None](None)  # Asked only of one of ours.

    maze: "Family[Maze]" = Family(None)
    box_pushing: "Family[BoxPushing]" = Family(None)
    bandit: "Family[Bandit]" = Family(None)
    rover: "Family[Rover]" = Family(None)
    blocked_or_moving: "Family[BlockedOrMoving]" = Family(None)
    control: "Family[ControlWorld]" = Family(None)
    gym: "Family[GymWorld]" = Family(None)

    def __init__(self, world: Any) -> None:
        self.world = world
        self.is_known = _read(world, "outcomes") is not None  # It lists its outcomes, so it has an exact answer.
        # One of ours gives right answers, and says when it is edited. A user's subclass may do neither.
        self.is_sealed = isinstance(world, Settable) and world.is_built_in()
        self.settable: BuiltInWorld | None = world if isinstance(world, Settable) else None  # type: ignore[assignment]
        self.worked_out: dict[Any, Any] = {}

    @cached_property
    def extras(self) -> Extras:
        """Its rules that depend on the episode so far."""
        # A hundred steps of -0.05 must count as reaching -5, whichever way the rounding falls.
        line = -inf if self.give_up is None else self.give_up + 1e-9
        return Extras(float(self.start_reward), float(self.revisit_reward), line)

    @property
    def is_decimal(self) -> bool:
        """Whether it has `state_ranges`. An environment would have to be played to find what they are."""
        return not self.is_known and (hasattr(type(self.world), "state_ranges") or bool(self.state_ranges))

    @property
    def is_judged_by_tests(self) -> bool:
        """Whether it has trips or a solved mark. One route says little there."""
        return bool(self.begin) or self.solved_at is not None

    def suggests(self, name: str) -> Any:
        """What the world itself asks for as one of an agent's settings, if anything."""
        return (self.step_limit if name == "step_limit" else None) or self.suggested.get(name)

    def ending_at(self, state: State, done: bool = True) -> str:
        """Name the ending at a state. One that is not `done` is an ending only because it has no actions."""
        if callable(self.ending):
            return check_word("ending", self.ending(state), ENDINGS)
        return "goal" if done else "dead end"

    def __reduce__(self) -> tuple[Any, ...]:
        return WorldInfo, (None,), {"is_stale": True}  # Whoever copies or sends it must read the world again.


def info_of(world: Any) -> WorldInfo:
    """Read a world as it stands now."""
    return world.kept(WorldInfo) if isinstance(world, Settable) and world.is_built_in() else WorldInfo(world)


def is_known(world: object) -> bool:
    """Whether the world can list its outcomes, so that it has an exact answer."""
    return info_of(world).is_known


def scene_of(world: Any, state: State = ANYWHERE) -> Scene | None:
    """How a world looks in a state (its first start, unless given), if it says."""
    info = info_of(world)
    if info.scene and state is ANYWHERE:
        state = next(iter(starts_of(world))) if info.is_known else None
    return info.scene(state) if info.scene else None


def check_world(world: object) -> None:
    """Make sure that something has the parts of a world."""
    name = type(world).__name__
    if isinstance(world, type):
        raise BadTypeError(phrase("Put brackets after the world's name: {name}()", name=world.__name__))
    if isinstance(world, str):
        raise BadTypeError(phrase('Make a world from the text first: Maze(text), or Maze.open("file").'))
    if _read(world, "action_space") and not _read(world, "actions"):
        raise BadTypeError(
            phrase("{name} is for a learner of your own. An Agent takes BoxPushing(env.board).", name=name)
            if hasattr(world, "board")
            else phrase(
                "{name} is not a Gymnasium environment. It needs to be a subclass of gymnasium.Env, whose step "
                "gives (observation, reward, terminated, truncated, info). The older gym will not do.",
                name=name,
            )
        )
    live = not is_known(world) and hasattr(world, "step")
    for part in ("actions", "reset", "step") if live else ("start", "actions", "outcomes"):
        if not hasattr(world, part):
            raise BadTypeError(
                phrase(
                    "{name} is not a world: it has no {part!r}. A world has start, actions(state) and "
                    "outcomes(state, action). Try Maze().",
                    name=name,
                    part=part,
                )
            )
