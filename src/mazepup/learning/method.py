"""What every method of learning has. Each one is a file in methods/, and says only how it differs from this."""

from collections.abc import Callable, Mapping
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Setting
from mazepup.basics.world import State
from mazepup.basics.world_info import WorldInfo
from mazepup.learning.choosing import EPSILON_GREEDY, UCB, softmax_action, softmax_value, ucb_action, ucb_value
from mazepup.learning.codes import NOTHING
from mazepup.learning.model import Model, model_of
from mazepup.learning.policy import Actions, Chooser, HighestValues
from mazepup.learning.rules import best_action, q_update, random_action, scheduled, settled_rate
from mazepup.learning.run_settings import RunSettings
from mazepup.learning.schedule import Schedule
from mazepup.learning.table import ValueTable

if TYPE_CHECKING:
    from mazepup.learning.network.learner import Shift

Rule = Callable[[float, float, float, float, float], float]
Sums = tuple[float, float, float, float]  # One update: the old value, the future value, the rate and the new value.
# Of the choices for settings that are left out. A saved agent keeps its own, so that its past can be run again.
EDITION = 2
KNOWN: "dict[str, type[Method]]" = {}


class Future(NamedTuple):
    """What a method takes the future to be worth, for `explain()`."""

    words: str
    variable: str
    python: str


class Situation(NamedTuple):
    """What a method may look at, to choose its settings or to take over from another."""

    info: WorldInfo
    given: Mapping[str, Any]  # The settings that the user gave.
    seed: int
    before: "Method"  # The learner so far.
    agent: Any = None  # Only for a user's own method.
    walked: Model | None = None  # The tables of a user's own world, or the last that were made for one of ours.
    edition: int = EDITION

    @property
    def model(self) -> Model | None:
        """The world's tables, if it is a known one."""
        return model_of(self.info.world, self.walked) if self.info.is_sealed and self.info.is_known else self.walked

    @property
    def start_value(self) -> float:
        """The guess for an action that has not been tried."""
        return float(self.given.get("start_value", 0.0))


class Method(ValueTable, Chooser):
    """One agent's learner: its memory, how it chooses, how it learns, and its policy.

    `choose`, `learn` and all that they call are compiled, so they keep to what docs/kernel.md allows.
    """

    name: ClassVar[str]  # What a user types. A class that has one is on the list of methods.
    place: ClassVar[float] = 100  # In that list.
    SETTINGS: ClassVar[Mapping[str, Setting[Any]]] = {}  # Its own. Each is the agent's, and also a field here.

    # Its words are marked with `deferred`, and shown with `phrase`.
    about: ClassVar[str]  # A sentence, for a report.
    future: ClassVar[Future | None] = None  # None, if its update is not the usual formula.
    afterwards: ClassVar[str] = ""  # What else it does at a step.
    at_the_end: ClassVar[str] = ""  # What else it does at an episode's last step.
    waiting: ClassVar[str] = ""  # What it does at a step that it does not learn from yet.
    instead: ClassVar[str] = ""  # What it does at every step, if it has a target but does not move straight towards it.
    error_name: ClassVar[str] = deferred("TD error")  # For the target less the old value. Empty if it is not shown.
    shown_as: ClassVar[str] = ""  # The method whose update it uses for a demonstration, if not its own.
    WHY = ("best", "exploring")  # By `explored`.

    shift: "Shift | None" = None  # For a network: what the last update did to its weights.
    is_writing = False  # A user's code is at work, so what it writes in the table is learning, and no change by hand.
    is_on_policy = False  # It learns the value of what it really does, exploring and all.
    chooses_ahead: ClassVar[bool] = False  # It picks its next action before it learns.
    starts_anywhere: ClassVar[bool] = False  # In a known world, its episodes begin in a random state.
    slowness: ClassVar[int] = 1  # Its budget is this many times as long, in time, as Q-learning's.
    can_compile: ClassVar[bool] = True
    takes_a_rule: ClassVar[bool] = True  # A pupil's rule can stand in for its update.
    needs_stepper: ClassVar[bool] = False  # It cannot run in the training loop.
    takes_features: ClassVar[bool] = False
    is_linear: ClassVar[bool] = False  # It is a table's method, in the form that has features and weights.
    takes_decimals: ClassVar[bool] = False  # It can learn from states that never come round again.

    learning_rate: float  # These four are the settings for the episode under way.
    patience: float
    gamma: float
    explore: float
    choice: int  # How it chooses when it does not explore, and the settings for that. See choosing.py.
    confidence: float
    temperature: float
    explored: bool  # Whether its last choice was at random.
    planned: int  # How many updates it has made from remembered steps.
    update: Rule = staticmethod(q_update)  # Or a pupil's own rule.

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls) and cls.__module__.startswith("mazepup.learning.methods."):
            KNOWN[cls.name] = cls

    def __init__(self, start_value: float = 0.0) -> None:
        super().__init__(start_value)
        self.learning_rate = self.patience = self.gamma = self.explore = 0.0
        self.explored, self.planned, self.update = False, 0, q_update
        self.choice, self.confidence, self.temperature = EPSILON_GREEDY, 0.0, 1.0

    # Choosing and learning.

    def begin_episode(self, settings: RunSettings, episode: int) -> None:
        """Take the settings as they stand once this many episodes are over."""
        self.learning_rate = scheduled(*settings.learning_rate, episode)
        self.explore = scheduled(*settings.explore, episode)
        self.patience, self.gamma = settings.patience, settings.gamma

    def choose(self, state: int, rng: Random) -> int:
        """Explore, or take the action with the highest value, unless it has another `choice`."""
        self.explored = rng.random() < self.explore
        if self.explored:
            return random_action(self.values[state], rng)
        if self.choice:
            if self.choice == UCB:
                return ucb_action(self.values[state], self.visits[state], self.confidence, rng)
            return softmax_action(self.values[state], self.highest[state], self.temperature, rng)
        leader = self.leader[state]
        return leader if leader != NOTHING else best_action(self.values[state], self.highest[state], rng)

    def value_of_choice(self, state: int) -> float:
        """The value of the action that it would choose if it did not explore, on average."""
        if not self.choice:
            return self.highest[state]
        if self.choice == UCB:
            return ucb_value(self.values[state], self.visits[state], self.confidence)
        return softmax_value(self.values[state], self.highest[state], self.temperature)

    def learn(
        self, state: int, action: int, reward: float, next_state: int, next_action: int, ending: int, rng: Random
    ) -> Sums:
        """Learn from one step.

        At a true ending, `next_state` is NOTHING. So is `next_action`, unless the method chooses ahead. `ending` is
        GOING unless the episode stops here, by a true ending or by being cut off.
        """
        raise NotImplementedError

    def nudge(self, state: int, action: int, reward: float, future: float) -> Sums:
        """Count a try of an action, and move its value towards the reward plus gamma times the future."""
        old, rate = self.values[state][action], self.rate_after(self.visits[state][action])
        self.visits[state][action] += 1
        new = self.update(old, reward, future, rate, self.gamma)
        if new != old:
            self.write(state, action, new)
        return old, future, rate, new

    def rate_after(self, tries: int) -> float:
        """The learning rate for an action that has been tried so often."""
        return settled_rate(self.learning_rate, self.patience, tries) if self.patience else self.learning_rate

    # Its policy. A method whose policy is not "the highest value" sets `gives_chances`, and has `chances`.

    def policy(self) -> Chooser:
        """What it does with exploring off, as things stand."""
        return self

    def likeliest(self, state: State, actions: Actions) -> int:
        scores = self.chances(state, actions) if self.gives_chances else self.peek(state, actions)
        return scores.index(max(scores))

    def numbered(self, model: Model) -> Callable[[int], int]:
        if self.gives_chances or not self.flat_world or self.flat_world.model is not model:
            return super().numbered(model)
        return HighestValues(self, self.flat_world.rows)

    # The rest is called only from Python, and most methods leave it as it is.

    @classmethod
    def has_choice(cls) -> bool:
        """Whether it chooses from the values in a table, so that the setting `choice` makes a difference."""
        return not (cls.takes_decimals or cls.gives_chances or cls.WHY[0] == "own")

    @classmethod
    def suggest(cls, name: str, situation: Situation) -> Any:
        """Its own choice for a setting that is left out. With None, the usual one is made."""
        recipe = situation.info.suggests(getattr(cls, "name", "")) or {}  # What the world knows to work for it.
        value = recipe.get(name) if recipe.get("edition", 1) <= situation.edition else None
        return Schedule(**value) if isinstance(value, dict) else value

    @classmethod
    def setting(cls, name: str, situation: Situation) -> Any:
        """One of its own settings: as given, as it suggests, or the default."""
        value = situation.given[name] if name in situation.given else cls.suggest(name, situation)
        return cls.SETTINGS[name].default if value is None else value

    @classmethod
    def refusal(cls, situation: Situation) -> str:
        """Why it cannot take over without losing what has been learnt, if that is so."""
        return ""

    @classmethod
    def warning(cls, situation: Situation, model: Model | None) -> str:
        """Why it is unlikely to learn this world, and what to use instead. It trains all the same."""
        return ""

    @classmethod
    def taking_over(cls, situation: Situation) -> Self:
        """The learner for these settings: the one so far if it will do, or else another with the same values."""
        before = situation.before
        if type(before) is cls and before.start_value == situation.start_value:
            return before
        if type(before) is cls:
            heir = before.copy()
        else:
            heir = cls(before.start_value)
            heir.take_values(before)
        heir.start_from(situation.start_value)
        return heir

    def why(self, explored: bool) -> str:
        """How an action came to be picked."""
        return self.WHY[explored] if explored or not self.choice else "bonus" if self.choice == UCB else "by chance"

    @property
    def effort(self) -> int:
        """About how many of Q-learning's steps could be taken in the time of one of its own."""
        return 1

    @property
    def rate_falls(self) -> str:
        """A note on when a learning rate that settles goes down."""
        return phrase("falling as each action is tried more")

    def weak_point(self, *, has_chance: bool) -> str:
        """Why it may get stuck where Q-learning would not, for a diagnosis."""
        return ""

    def edited(self, value: float) -> None:
        """Hear that a weight has been set to this by hand."""

    def snapshot(self) -> Any:
        """Enough to bring back what it does now, with `gone_back`."""
        return self.copy()

    def gone_back(self, snapshot: Any) -> "Method":
        """A learner that does what this one did then."""
        earlier: Method = snapshot.copy()
        return earlier

    def join(self, episode: Any) -> None:
        """Hear which stepper is about to call."""

    def tidy(self) -> None:
        """Drop any rows that it need not keep. It is between steps, so no row's number is in use."""

    def make_room(self, steps: int) -> None:
        """Get ready for an episode to go on for this many more steps. Compiled code cannot make a list longer."""

    def expect(self, steps: int) -> None:
        """Get ready for this many steps in all, in a world whose outcomes are not listed."""

    def learn_shown(
        self, state: int, action: int, reward: float, next_state: int, next_action: int, ending: int, rng: Random
    ) -> Sums:
        """Learn from one step of a demonstration. Those come last step first."""
        return self.learn(state, action, reward, next_state, next_action, ending, rng)

    def after_learning(self) -> None:
        """Keep whatever else `explain()` needs to know about the update just made."""

    def earlier_step(self) -> tuple[int, int, list[float]] | None:
        """If the update just made was for an earlier step: its state and action, and the rewards from then on."""
        return None

    def cut_short(self, state: State) -> None:
        """Hear that the episode has been stopped, in this state."""

    def drop_episode(self) -> None:
        """Hear that the episode has been broken off, and will not be learnt from."""

    def to_data(self) -> dict[str, Any]:
        return {"method": self.name} | super().to_data()
