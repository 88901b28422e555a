"""A Gymnasium environment with a `P` table, as a known world. It is learnt from that table, and never stepped."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from copy import copy, deepcopy
from itertools import takewhile
from typing import Any
from weakref import WeakKeyDictionary

from mazepup.basics.errors import WorldError
from mazepup.basics.messages import phrase
from mazepup.basics.words import quoted
from mazepup.basics.world import Action, State, as_state
from mazepup.worlds.gymnasium.base import GymWorld, layers_of, reset_env
from mazepup.worlds.gymnasium.endings import has_known_endings, is_ours, is_success, known_ending
from mazepup.worlds.gymnasium.spaces import is_a, spans_of, state_count

HARMLESS = (
    "TimeLimit OrderEnforcing PassiveEnvChecker RecordEpisodeStatistics RecordVideo RenderCollection HumanRendering"
)
RESETS = 200  # How often an environment that does not list its starts must begin in the same state.


class TableWorld:
    """A copy of an environment's `P` table and starts, as they were at one moment."""

    def __init__(self, env: Any, start: dict[State, float], actions: tuple[Action, ...]) -> None:
        self.table, self.start, self._actions = deepcopy(env.P), start, actions
        self.step_limit: int | None = None
        self.state_count = state_count(env.observation_space)
        self.endings, self.has_goal = _endings_of(env)
        self.ending = self.endings.__getitem__ if self.endings else None
        self._kept: dict[str, Any] = {}

    def actions(self, state: State) -> tuple[Action, ...]:
        return self._actions

    def outcomes(self, state: State, action: Action) -> Any:
        return _look_up(self.table, state, action)

    def kept_while_unchanged(self) -> dict[str, Any]:
        """A place for whatever is worked out from the table."""
        return self._kept


_last_seen: WeakKeyDictionary[Any, TableWorld] = WeakKeyDictionary()


class KnownEnv(GymWorld):
    """An environment whose `P` table tells the whole truth about it. Edits to that table are always seen."""

    def __init__(self, env: Any) -> None:
        super().__init__(env)
        self._depth = list(layers_of(env)).index(table_holder(env))

    @property
    def _holder(self) -> Any:
        return list(layers_of(self.env))[self._depth]

    def _as_it_is(self) -> TableWorld:
        """Comparing the table with the last copy takes a small part of the time that walking it would."""
        env = self._holder
        seen = _last_seen.get(env)
        start = listed_starts(env) or tried_start(env, seen.start if seen else None)
        if start is None:
            raise WorldError(
                phrase("This environment now starts in several states. List them in initial_state_distrib.")
            )
        with suppress(ValueError):  # NumPy arrays will not say whether they are equal.
            if seen and (seen.start, seen.actions(None), seen.table) == (start, self._actions, env.P):
                return seen
        seen = _last_seen[env] = TableWorld(env, start, self._actions)
        return seen

    @property
    def start(self) -> dict[State, float]:
        """Each state that an episode may begin in, with its probability."""
        return self._as_it_is().start

    def outcomes(self, state: State, action: Action) -> Any:
        """`P[state][action]`."""
        return _look_up(self._holder.P, state, action)

    @property
    def ending(self) -> Any:
        """A function that says why an episode ends in a state, or None if the environment has no goal."""
        return (_last_seen.get(self._holder) or self._as_it_is()).ending

    @property
    def has_goal(self) -> bool:
        """Whether `ending` is known to be right, and is not a guess."""
        return (_last_seen.get(self._holder) or self._as_it_is()).has_goal

    def kept_while_unchanged(self) -> dict[str, Any]:
        """A place for whatever is worked out from the table. It is a new, empty one after any edit."""
        return self._as_it_is().kept_while_unchanged()

    def frozen(self) -> TableWorld:
        """A copy that later edits will not touch."""
        world = copy(self._as_it_is())
        world.step_limit = self.step_limit
        return world


def table_holder(env: Any) -> Any:
    """The outermost layer with a `P` table of its own, or None. To hand on the table from inside is not to have one."""
    holder = None
    for layer in reversed(list(layers_of(env))):
        handed_on = False
        with suppress(AttributeError, ValueError):  # NumPy arrays will not say whether they are equal.
            handed_on = holder is not None and (layer.P is holder.P or layer.P == holder.P)
        holder = layer if hasattr(layer, "P") and not handed_on else holder
    return holder


def _may_change(layer: Any, method: str) -> bool:
    """Whether a wrapper's `step` or `reset` may give another answer than the one from inside."""
    from gymnasium import Wrapper, wrappers

    harmless = [getattr(wrappers, name) for name in HARMLESS.split()]
    return type(layer) not in harmless and getattr(type(layer), method) is not getattr(Wrapper, method)


def _with_same_states(env: Any) -> list[Any]:
    """An environment, and each layer inside it that has the same states and starts."""
    layers = [env]
    while (last := layers[-1]) is not env.unwrapped and not _may_change(last, "reset"):
        layers.append(last.env)
    return layers


def why_live(env: Any) -> str:
    """Say why an environment cannot be learnt from a `P` table. Empty if it can."""
    if (inner := table_holder(env)) is None:
        return phrase("It has no P table.")
    for layer in takewhile(lambda layer: layer is not inner, layers_of(env)):
        if _may_change(layer, "step") or _may_change(layer, "reset"):
            return phrase(
                "Its wrapper {name} may change what the P table says (env.unwrapped leaves it off).",
                name=type(layer).__name__,
            )
    if _departs_from_its_table(inner):
        return phrase("It does not keep to its P table.")
    space = inner.observation_space
    if is_a(space, "Dict") or not all(span.whole for span in spans_of(space)) or not _is_table(inner.P):
        return phrase("Its P[state][action] is not a list of (probability, next_state, reward, terminated).")
    if not (listed_starts(inner) or tried_start(inner, None)):
        return phrase("It starts in several states, and has no initial_state_distrib to give their probabilities.")
    return ""


def _departs_from_its_table(env: Any) -> bool:
    """A subclass with its own `step` or `reset` inherits a table that knows nothing of them. So does a fickle Taxi."""
    own = [vars(env)]
    for kind in type(env).__mro__:
        if kind.__module__.startswith(("gymnasium.envs.", "mazepup.")):
            return any("step" in names or "reset" in names for names in own) or getattr(env, "fickle_passenger", False)
        own.append(dict(vars(kind)))
    return False


def _is_table(table: Any) -> bool:
    try:
        return all(len(outcome) == 4 for outcome in next(iter(_values(next(iter(_values(table)))))))
    except (TypeError, StopIteration):
        return False


def _values(part: Mapping[Any, Any] | Sequence[Any]) -> Iterable[Any]:
    return part.values() if isinstance(part, Mapping) else part


def _look_up(table: Any, state: State, action: Action) -> Any:
    try:
        return table[state][action]
    except (LookupError, TypeError):
        raise WorldError(
            phrase("This environment's table has no P[{state}][{action}].", state=quoted(state), action=quoted(action))
        ) from None


def listed_starts(env: Any) -> dict[State, float] | None:
    """The starts that an environment lists, if it does."""
    listed = (getattr(layer, "initial_state_distrib", None) for layer in _with_same_states(env))
    chances = next((one for one in listed if one is not None), None)
    if chances is None or not is_a(env.observation_space, "Discrete"):
        return None
    chances = chances.tolist() if hasattr(chances, "tolist") else chances
    return {state: chance for state, chance in enumerate(chances, int(env.observation_space.start)) if chance}


def tried_start(env: Any, before: dict[State, float] | None) -> dict[State, float] | None:
    """The one state in which an environment always starts, or None if it has several."""
    start = {as_state(reset_env(env, 0)): 1.0}
    return start if start == before or all(as_state(reset_env(env)) in start for _ in range(RESETS)) else None


class _Endings(dict[State, str]):
    def __missing__(self, state: State) -> str:
        return "dead end"


def _endings_of(env: Any) -> tuple[_Endings, bool]:
    """Tell goals from hazards, and say whether that is known. A guess is empty where the aim is to keep going."""
    usual: Counter[float] = Counter()
    paid: dict[State, float] = {}
    for outcomes in (outcomes for row in _values(env.P) for outcomes in _values(row)):
        for _, state, reward, done in (outcome for outcome in outcomes if len(outcome) == 4 and outcome[0]):
            if not done:
                usual[reward] += 1
            else:
                paid.setdefault(state := as_state(state), reward)
                paid[state] = paid[state] or reward  # An ending's own row of the table often lists it again, with 0.
    inner = _with_same_states(env)[-1]
    if is_ours(inner):
        return _Endings({state: inner.ending(state) for state in paid}), has_known_endings(inner)
    known = _Endings({state: ending for state in paid if (ending := known_ending(inner, state))})
    if known and len(known) == len(paid):
        return known, True
    step = usual.most_common(1)[0][0] if usual else 0
    goals = {state for state in paid if paid[state] > step} or {
        state for state in paid if is_success(paid[state], step)
    }
    if not goals and (any(paid.values()) or any(usual)):
        return _Endings(), False
    return _Endings({state: "goal" if state in goals else "hazard" for state in paid}), False
