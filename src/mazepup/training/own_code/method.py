"""A student's own way of learning. It is a method like any other, with the same pictures, diagnosis and report."""

from collections.abc import Callable
from copy import deepcopy
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from mazepup.basics.errors import BadTypeError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_word
from mazepup.basics.words import quoted
from mazepup.basics.world import Action, State
from mazepup.learning.approximation.approximator import MOST_ROWS
from mazepup.learning.codes import NOTHING
from mazepup.learning.method import Method, Situation, Sums
from mazepup.learning.methods import METHODS
from mazepup.learning.methods.q_learning import QLearning
from mazepup.learning.policy import Chooser
from mazepup.training.episode import as_table_state, check_action, has_decimals

if TYPE_CHECKING:
    from mazepup.training.stepper import Stepper


class Transition(NamedTuple):
    """What a method of your own is told after each step."""

    state: State
    action: Action
    reward: float
    next_state: State
    done: bool  # A true ending: there is no future.
    cut_off: bool  # The episode stops here, but the future still counts.
    learning_rate: float  # As they stand for this step, schedules and all.
    gamma: float
    choose_next: Callable[[], Action]  # Picks the next action now, as SARSA must. The agent will then take it.


class OwnMethod:
    """A function `learn(agent, step)`, or an object that has one, and perhaps `choose` and `policy` too.

    A copy of the object as it was given is kept, so that forgetting and comparing start from a clean one.
    """

    def __init__(self, given: Any, clean: Any = None) -> None:
        self._clean = _with_its_own_parts(given) if clean is None else clean
        self.__name__: str = getattr(given, "__name__", type(given).__name__)
        self._use(given)

    def _use(self, live: Any) -> None:
        self.live, self.learn, self.choose = live, getattr(live, "learn", live), getattr(live, "choose", None)
        self.policy = live.policy if _takes_agent_first(getattr(live, "policy", None)) else None
        self.chooses_ahead = False  # It has been seen to pick its next action before learning, so it is on-policy.
        self.has_written = False  # It has been seen to write in the agent's table.

    @property
    def kind(self) -> "type[Own]":
        """The method that runs it."""
        return OwnChoosing if self.choose else Own

    def fresh(self) -> "OwnMethod":
        """The same method, before it has learnt anything."""
        return OwnMethod(deepcopy(self._clean), self._clean)

    def copy(self) -> "OwnMethod":
        """The same method, with all that it has learnt."""
        twin = OwnMethod(_with_its_own_parts(self.live), self._clean)
        twin.chooses_ahead, twin.has_written = self.chooses_ahead, self.has_written
        return twin

    def forget(self) -> None:
        """Put the user's very object back as it was given."""
        clean, thing = deepcopy(self._clean), getattr(self.live, "__self__", self.live)
        if clean is not self.live and hasattr(thing, "__dict__") and not hasattr(thing, "__slots__"):
            vars(thing).clear()
            vars(thing).update(deepcopy(vars(was := getattr(self._clean, "__self__", self._clean)), {id(was): thing}))
            clean = self.live
        self._use(clean)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, OwnMethod) and self._clean is other._clean

    def __repr__(self) -> str:
        return self.__name__


def _with_its_own_parts(given: Any) -> Any:
    """A copy. Weights that were written in the class, and not in __init__, would be shared, so those are copied too."""
    twin = deepcopy(given)
    thing = getattr(twin, "__self__", twin)
    for name in dir(type(thing)) if twin is not given and hasattr(thing, "__dict__") else ():
        part = getattr(type(thing), name, None)
        if not name.startswith("__") and (isinstance(part, list | dict | set) or hasattr(part, "shape")):
            vars(thing).setdefault(name, deepcopy(part))
    return twin


def _takes_agent_first(function: Any) -> bool:
    """A program may already use the name `policy` for something else."""
    code = getattr(function, "__code__", None)
    return code is not None and "agent" in code.co_varnames[: min(2, code.co_argcount)]


class Own(Method):
    """Hands learning to a user's code, in words."""

    name = "own"
    about = deferred("The update is the author's own.")
    needs_stepper = takes_decimals = True
    shown_as, learn_shown = QLearning.name, QLearning.learn

    @classmethod
    def taking_over(cls, situation: Situation) -> Self:
        heir = super().taking_over(situation)
        heir.code, heir.agent = situation.given["method"], situation.agent
        heir.is_on_policy = heir.code.chooses_ahead
        return heir

    def __init__(self, start_value: float = 0.0) -> None:
        super().__init__(start_value)
        self.code: Any = None
        self.agent: Any = None
        self.is_writing = False

    def join(self, episode: "Stepper") -> None:
        self.episode = episode

    def learn(
        self, state: int, action: int, reward: float, next_state: int, next_action: int, ending: int, rng: Random
    ) -> Sums:
        episode, done, old = self.episode, next_state == NOTHING, self.values[state][action]
        rate = self.rate_after(self.visits[state][action]) if self.patience else self.learning_rate
        self.visits[state][action] += 1
        went, is_cut_off = self.actions[state][action], ending > 0 and not done
        step = episode.came_from, went, reward, episode.state, done, is_cut_off, rate, self.gamma, episode.ask
        self.is_writing = True
        try:
            self.code.learn(self.agent, tuple.__new__(Transition, step))  # That is Transition(*step), but quicker.
        except (LookupError, TypeError) as error:
            self._mention_bins(error)
            raise
        finally:
            self.is_writing = False
        if episode.chosen and not self.code.chooses_ahead:
            self.code.chooses_ahead = episode.now.is_stale = True  # Its settings may now be chosen differently.
        return old, 0.0, rate, self.values[state][action]

    def _mention_bins(self, error: Exception) -> None:
        """Code that looks a state up in its own list or dictionary may have been written for bins."""
        if (info := self.agent.in_force.info).gym and info.is_decimal:
            error.add_note(phrase("States here are decimals. For the numbers of bins, use Agent(Binned(env), ...)."))

    def set_value(self, state: int, action: int, value: float) -> None:
        if self.is_writing:
            self.code.has_written = True
        if self.agent and not self.bins and not self.agent.model:  # It has no agent while it takes values over.
            as_table_state(self.states[state])
        if value != self.values[state][action]:
            self.write(state, action, value)

    def tidy(self) -> None:
        """Decimals never come round again, so code that keeps its values elsewhere gets rows for only a few."""
        if len(self.states) > MOST_ROWS and not self.bins and not self.agent.model and has_decimals(self.states[-1]):
            self.keep_rows(MOST_ROWS if self.is_blank() else len(self.states))

    def policy(self) -> Chooser:
        """Its own `policy`; or else its table, if it keeps its values there; or else what its `choose` does."""
        code = self.code
        if not code.policy and (not code.choose or code.has_written or not self.is_blank()):
            return self
        from mazepup.training.own_code.policy import Asked, Stated

        return (Stated if code.policy else Asked)(self.agent)

    @property
    def effort(self) -> int:
        return 6

    def copy(self) -> Self:
        twin = super().copy()
        twin.code = twin.agent = twin.episode = None  # type: ignore[assignment]
        return twin

    def to_data(self) -> dict[str, Any]:
        return super().to_data() | {"method": QLearning.name}  # Code is never saved, and its table is a plain one.


class OwnChoosing(Own):
    """The same, for code that has `choose` too."""

    WHY = ("own", "own")

    def choose(self, state: int, rng: Random) -> int:
        was_writing, self.is_writing = self.is_writing, True
        try:
            action = self.code.choose(self.agent, self.episode.state)
        except (LookupError, TypeError) as error:
            self._mention_bins(error)
            raise
        finally:
            self.is_writing = was_writing
        check_action(action, self.actions[state], self.episode.state)
        return self.actions[state].index(action)


def check_method(name: str, method: Any) -> "str | OwnMethod":
    """Make sure that a method is one of ours, or has the right shape."""
    if isinstance(method, str):
        return check_word(name, method, list(METHODS))
    if isinstance(method, OwnMethod):
        return method.fresh()
    import inspect

    method = method() if isinstance(method, type) and hasattr(method, "learn") else method
    try:
        inspect.signature(getattr(method, "learn", method)).bind("agent", "step")
    except (TypeError, ValueError):
        raise BadTypeError(
            phrase(
                "{name} is a word such as 'sarsa', a function learn(agent, step), or an object that has "
                "learn(self, agent, step). You gave {method}.",
                name=name,
                method=quoted(method),
            )
        ) from None
    return OwnMethod(method)


def has_own_code(settings: dict[str, Any]) -> bool:
    """Whether settings hold a rule, a method or features that a user wrote, which cannot be written down."""
    is_own = isinstance(settings.get("method"), OwnMethod)
    return is_own or bool(settings.get("rule")) or callable(settings.get("features"))
