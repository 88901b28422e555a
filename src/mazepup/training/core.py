"""What an agent is made of: its settings, what follows from them, and its past."""

from collections.abc import Mapping
from random import Random
from typing import Any, ClassVar, Self

from mazepup.basics.errors import BadValueError
from mazepup.basics.luck import seed_or_new
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Settable, Setting, check_number
from mazepup.basics.world_info import info_of
from mazepup.learning.approximation.features import FEATURES
from mazepup.learning.choosing import CHOICES
from mazepup.learning.method import Method, Rule, Situation
from mazepup.learning.methods import METHODS, OWNERS, shared_setting
from mazepup.learning.model import Model, model_of
from mazepup.learning.schedule import Schedule, check_share
from mazepup.pictures.outputs.progress import progress
from mazepup.training import defaults
from mazepup.training.in_force import InForce, kind_for
from mazepup.training.own_code.method import OwnMethod, check_method
from mazepup.training.own_code.rule import check_rule
from mazepup.training.past import Past
from mazepup.worlds.adapting import as_world

HABITS = {
    "learning_rate": ("alpha", "lr", "learningrate", "stepsize"),
    "gamma": ("discount", "discountfactor", "discountrate"),
    "explore": ("epsilon", "eps", "exploration", "explorationrate"),
    "step_limit": ("maxsteps",),
    "trace": ("lam", "lambda", "lambd", "lmbda", "gaelambda"),
    "lookahead": ("n", "nstep"),
    "memory_size": ("buffersize",),
    "entropy_bonus": ("entcoef",),
    "table": ("q", "qtable", "qvalues", "rewardstable"),
}
INSTEAD = {
    "learning_rate": deferred("Type learning_rate instead."),
    "gamma": deferred("Type gamma instead."),
    "explore": deferred("Type explore instead."),
    "step_limit": deferred("Type step_limit instead."),
    "trace": deferred("Type trace instead."),
    "lookahead": deferred("Type lookahead instead."),
    "memory_size": deferred("Type memory_size instead."),
    "entropy_bonus": deferred("Type entropy_bonus instead."),
    "table": deferred("Type table instead."),
}


def check_temperature(name: str, value: Any) -> float:
    """Softmax divides by it."""
    if check_number(name, value, 0) < 1e-100:
        raise BadValueError(
            phrase("{name} must be above 0. A small one, like 0.01, nearly always takes the best.", name=name)
        )
    return float(value)


class AgentCore(Settable):
    """The inside of an `Agent`. The rest of the package uses only its public names."""

    OTHER_NAMES: ClassVar[Mapping[str, str]] = (
        {habit: INSTEAD[name] for name, habits in HABITS.items() for habit in habits}
        | dict.fromkeys(
            ("maxepochs", "episodes", "totaltimesteps"),
            deferred("Give the number of episodes to train, like train(200)."),
        )
        | dict.fromkeys(
            ("epochs", "nepochs"),
            deferred("Give the number of episodes to train, like train(200). PPO's epochs are called passes."),
        )
        | dict.fromkeys(
            ("goalreward", "stepreward", "slip", "start", "goal", "moves"), deferred("That is a setting of the maze.")
        )
    )

    method = Setting[Any](
        "q-learning", deferred("How it learns."), kind="word", choices=tuple(METHODS), check=check_method
    )
    learning_rate = Setting[float | Schedule](
        None, deferred("How far a guess moves towards its target."), low=0, high=1, chosen=True, check=check_share
    )
    gamma = Setting[float](
        None, deferred("How much a reward counts when it comes one step later."), low=0, high=1, chosen=True
    )
    explore = Setting[float | Schedule](
        None, deferred("The chance of choosing an action at random."), low=0, high=1, chosen=True, check=check_share
    )
    step_limit = Setting[int](
        None,
        deferred("The most steps in one episode."),
        kind="whole",
        low=1,
        high=defaults.LONGEST_EPISODE,
        chosen=True,
    )
    start_value = Setting(
        0.0,
        deferred("The guess for an action that has not been tried. A high one makes it try everything."),
        chosen=True,
    )
    choice = Setting(
        CHOICES[0],
        deferred("How it chooses: by the highest value, with a bonus for what it has tried little, or by chances."),
        kind="word",
        choices=CHOICES,
    )
    confidence = Setting[float](
        None, deferred("For UCB: how large the bonus is for an action that has been tried little."), low=0, chosen=True
    )
    temperature = Setting[float](
        None,
        deferred("For softmax: an action that is worth this much more than another is 2.7 times as likely."),
        low=0,
        chosen=True,
        check=check_temperature,
    )
    features = FEATURES

    def __init__(self, world: Any, *, seed: int | None = None, rule: Rule | None = None, **settings: Any) -> None:
        self._in_force: InForce | None = None
        self._raised_explore: float | None = None
        self._past = Past(Random())
        self.world, self.seed, self.rule = world, seed, rule
        if settings.get("features") is not None:  # These two decide together how it sees its world.
            self._given["features"] = FEATURES.check(settings["features"])
        self.change(**({"method": None} if "method" in settings else {}) | settings)
        self._take_view()

    # Settings.

    @property
    def world(self) -> Any:
        """Where it learns. The world may be edited or swapped at any time; the agent keeps what it has learnt."""
        if self._info.gym and (self._in_force is None or self._in_force.is_stale):
            self._take_view()
        self.keep_time()
        return self._world

    @world.setter
    def world(self, world: Any) -> None:
        info = info_of(as_world(world))
        # A user's own world is walked at once, so that a slip in its rules is reported here.
        self._walked = model_of(info.world) if info.is_known and not info.is_sealed else None
        self._changed()
        self._world, self._info, self._in_force = info.world, info, None

    @property
    def seed(self) -> int:
        """Where its luck starts. The same seed gives the same run. If none is given, one is drawn."""
        return self._seed

    @seed.setter
    def seed(self, seed: int | None) -> None:
        self._seed, self._seed_given = seed_or_new(seed), seed is not None
        self._past.rng.seed(self._seed)
        self._changed()

    @property
    def rule(self) -> Rule | None:
        """A function to use in place of the usual update: `rule(old, reward, best_next, learning_rate, gamma)`."""
        return self._rule

    @rule.setter
    def rule(self, rule: Rule | None) -> None:
        if rule is not None:
            check_rule(rule)
        self._rule = rule
        self._changed()

    def _take_view(self) -> None:
        """A table sees an environment's decimals in bins, and other methods as they are. What it has learnt stays."""
        if gym := self._info.gym:
            before, raw = self._past.learner, gym.with_decimals(True)
            if before.is_blank():
                view = gym.with_decimals(kind_for(Situation(info_of(raw), self._given, 0, before)).takes_decimals)
            else:
                view = gym if before.takes_decimals or before.bins else gym.with_decimals(False)
            if view is not gym:
                self._world, self._info = view, info_of(view)

    def _changed(self) -> None:
        self._worked_out.clear()
        if self._in_force:
            self._in_force.is_stale = True

    def _choose(self, name: str) -> Any:
        return self.in_force.chosen(name)

    def _refusal(self, name: str) -> str:
        """A change that would throw away what it has learnt is refused."""
        return self.in_force.refusal() if name in ("method", "features") or name in OWNERS else ""

    # For the rest of the package.

    @property
    def in_force(self) -> InForce:
        """What follows from its settings and its world as they stand."""
        if self._info.changes_at or self._info.is_stale:
            self.keep_time()
        now = self._in_force
        if now is None or now.is_stale or now.info.is_stale:
            if isinstance(now, InForce) and self._info.is_sealed:
                self._walked = now.latest_model
            self._changed()
            self._info = info_of(self._world) if self._info.is_stale else self._info
            self._take_view()
            owner = self if isinstance(self.method, OwnMethod) else None
            past = self._past
            situation = Situation(self._info, self.given(), self._seed, past.learner, owner, self._walked, past.edition)
            now = self._in_force = InForce(situation, self._rule, self._raised_explore)
        return now

    @property
    def model(self) -> Model | None:
        """Its world's tables, if that is a known one."""
        return self.in_force.model

    @property
    def learner(self) -> Method:
        """Its method, with all that it has learnt. Call `prepare` before anything that would change it."""
        return self.in_force.learner

    @property
    def past(self) -> Past:
        """All that has happened to it."""
        return self._past

    @property
    def has_own_seed(self) -> bool:
        """Whether its seed was given, and so starts again when it forgets."""
        return self._seed_given

    def prepare(self) -> InForce:
        """Get ready to learn: take on the learner that suits its settings, and note any change in the diary."""
        now, past = self.in_force, self._past
        if not now.is_adopted:
            past.last_step()
            past.learner, now.is_adopted = now.learner, True
            past.diary.note(*past.moment, now.given | {"seed": self._seed, "rule": self._rule}, now.info, now.model)
        return now

    def look_again(self, *, walk: bool = True) -> None:
        """A user's own world may have changed unseen, so read it again. Each job does this first."""
        if not self._info.is_sealed:
            self._info = info_of(self._world)
            self._changed()
            if walk and self._info.is_known:
                with progress(phrase("Getting ready")) as report:
                    self._walked = model_of(self._world, self._walked, report)

    def keep_time(self) -> None:
        """If its world's rules change after so many steps, take the world as it stands by now."""
        if at_step := (info_of(self._world) if self._info.is_stale else self._info).at_step:
            world = at_step(self._past.history.total_steps + self._past.moment[1])
            if world is not self._world:
                self._world, self._info = world, info_of(world)
                self._changed()

    def raise_explore(self, explore: float | None) -> None:
        """Explore this much for now, if `explore` was left out. None ends that."""
        if explore != self._raised_explore:
            self._raised_explore = explore
            self._changed()

    def take_past(self, past: Past, *, has_own_seed: bool | None = None) -> None:
        """Put another past in place of its own."""
        self._past, self._seed_given = past, self._seed_given if has_own_seed is None else has_own_seed
        self._changed()
        for episode in filter(None, (past.episode, past.own_episode)):
            episode.hand_to(self)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_worked_out": {}}

    def copy(self) -> Self:
        """A second agent just like this one, in the very same world."""
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self), _given=self.given(), _worked_out={}, _in_force=None)
        if isinstance(self.method, OwnMethod):
            twin._given["method"] = self.method.copy()
        twin.take_past(self._past.copy())
        return twin


for _name in OWNERS:  # Each method's own settings are the agent's too.
    AgentCore.add_setting(_name, shared_setting(_name))
