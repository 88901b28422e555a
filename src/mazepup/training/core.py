"""What an agent is made of: its settings, its learner, its source of chance and its history."""

from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar

from mazepup.basics.errors import BadValueError, NotFoundError
from mazepup.basics.luck import seed_or_new
from mazepup.basics.settings import Settable, Setting, T
from mazepup.basics.words import count, quoted
from mazepup.basics.world import Action, State, actions_of, as_state, is_known
from mazepup.learning.codes import ALL_METHODS, NETWORK, ON_POLICY, OWN, Q_LEARNING
from mazepup.learning.learner import TableLearner
from mazepup.learning.loop import Plan
from mazepup.learning.methods import Rule
from mazepup.learning.model import Model, is_sealed, model_of
from mazepup.learning.network.inputs import has_input_per_state
from mazepup.learning.network_learner import NetworkLearner
from mazepup.learning.rules import q_update
from mazepup.learning.schedule import Schedule, as_numbers, check_share
from mazepup.learning.solver.policies import Policy as NumberedPolicy
from mazepup.pictures.outputs.progress import progress
from mazepup.training import defaults
from mazepup.training.coaching.record import Helped
from mazepup.training.episode import ANYWHERE, as_table_state, extras_of
from mazepup.training.own_method import OwnMethod, check_method
from mazepup.training.own_rule import check_rule, guarded
from mazepup.training.replay.diary import Diary
from mazepup.training.results.history import History
from mazepup.training.results.route import Route, route_of
from mazepup.training.stepper import Step, Stepper
from mazepup.worlds.adapting import as_world, snapshot

if TYPE_CHECKING:
    from mazepup.training.replay.timeline import Timeline

HABITS = {
    "learning_rate": "alpha lr learningrate stepsize",
    "gamma": "discount discountfactor discountrate",
    "explore": "epsilon eps exploration explorationrate",
    "step_limit": "maxsteps",
    "table": "q qtable qvalues rewardstable",
}
ONLY_FOR = {"planning_steps": "dyna-q", "hidden": "network"}  # Settings that just one method uses.


class Shape(Setting[T]):
    """A setting that says what the agent learns in. A change that would throw away what it has learnt is refused."""

    def __set__(self, owner: Any, value: T | None) -> None:
        before = owner.given()
        super().__set__(owner, value)
        if owner.method == "network" and not NetworkLearner.can_keep(owner._learner, owner.world, owner.hidden):
            wanted, owner._given = count(owner.hidden, "hidden neuron"), before
            raise BadValueError(
                f"What this agent has learnt does not fit a network with {wanted}, so nothing was changed. "
                "Forget first, or make a new agent."
            )


class AgentCore(Settable):
    """The inside of an `Agent`. The modules that it hands itself to may use the names that begin with _."""

    OTHER_NAMES: ClassVar[Mapping[str, str]] = (
        {habit: f"Type {name} instead." for name, habits in HABITS.items() for habit in habits.split()}
        | dict.fromkeys(("epochs", "maxepochs", "episodes"), "Give the number of episodes to train, like train(200).")
        | dict.fromkeys(
            ("goalreward", "stepreward", "slip", "start", "goal", "moves"), "That is a setting of the maze."
        )
    )

    method = Shape[Any]("q-learning", "How it learns.", kind="word", choices=ALL_METHODS, check=check_method)
    learning_rate = Setting[float | Schedule](
        None, "How far a guess moves towards its target.", low=0, high=1, chosen=True, check=check_share
    )
    gamma = Setting[float](None, "How much a reward counts when it comes one step later.", low=0, high=1, chosen=True)
    explore = Setting[float | Schedule](
        None, "The chance of choosing an action at random.", low=0, high=1, chosen=True, check=check_share
    )
    step_limit = Setting[int](
        None, "The most steps in one episode.", kind="whole", low=1, high=defaults.LONGEST_EPISODE, chosen=True
    )
    start_value = Setting(0.0, "The guess for an action that has not been tried. A high one makes it try everything.")
    planning_steps = Setting(
        10, "How many remembered steps Dyna-Q goes over after each real one.", kind="whole", low=0, high=1e4
    )
    hidden = Shape[int](
        None, "How many neurons a network has between inputs and outputs.", kind="whole", low=0, high=256, chosen=True
    )

    def __init__(self, world: Any, *, seed: int | None = None, rule: Rule | None = None, **settings: Any) -> None:
        self._known_model: Model | None = None
        self._world_seen: tuple[object, Any] = (None, None)  # What tells us of an edit, and a copy of the world.
        self._raised_explore: float | None = None
        self._in_own_method = False
        self._timeline: Timeline | None = None
        self._rng = Random()
        self.world, self.seed, self.rule = world, seed, rule
        self._start_afresh()
        self.change(**settings)

    # Settings.

    @property
    def world(self) -> Any:
        """Where it learns. The world may be edited or swapped at any time; the agent keeps what it has learnt."""
        return self._world

    @world.setter
    def world(self, world: Any) -> None:
        world = as_world(world)
        # A user's own world is walked at once, so that a slip in its rules is reported here.
        self._known_model = model_of(world) if is_known(world) and not is_sealed(world) else None
        self._world = world
        self._changed()

    @property
    def seed(self) -> int:
        """Where its luck starts. The same seed gives the same run. If none is given, one is drawn."""
        return self._seed

    @seed.setter
    def seed(self, seed: int | None) -> None:
        self._seed, self._seed_given = seed_or_new(seed), seed is not None
        self._rng.seed(self._seed)
        self._changed()

    @property
    def rng(self) -> Random:
        """Its source of chance. A method of your own should use this, so that the seed covers it too."""
        return self._rng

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

    @property
    def is_on_policy(self) -> bool:
        """Whether it learns the value of what it really does, exploring and all, as SARSA does."""
        return self.method.chooses_ahead if isinstance(self.method, OwnMethod) else self.method in ON_POLICY

    # Where it has got to.

    @property
    def history(self) -> History:
        """A row for each episode."""
        return self._history

    @property
    def episode(self) -> Stepper | None:
        """The episode that `step()` is part way through, if any."""
        return self._episode if self._episode and not self._episode.stopped_by else None

    @property
    def steps(self) -> int:
        """How many steps it has learnt from."""
        return self._history.total_steps + (self.episode.steps if self.episode else 0)

    @property
    def last_step(self) -> Step | None:
        """The latest step and its update."""
        return self._last_step

    # The workings.

    def _start_afresh(self) -> None:
        self._learner, self._history, self._diary = TableLearner(), History(), Diary()
        self._episode: Stepper | None = None
        self._own_episode: Stepper | None = None
        self._last_step: Step | None = None
        self._timeline = None
        self._helped = Helped()
        self._changed()

    def _model(self, *, fresh: bool = False) -> Model | None:
        """The world's tables, if it is known. Ours say when they are edited; a user's is walked again if `fresh`."""
        world = self._world
        if is_sealed(world) and "model" in world._worked_out:
            self._known_model = world._worked_out["model"]
        elif is_known(world) and (fresh or is_sealed(world)):
            with progress("Getting ready") as report:
                self._known_model = model_of(world, self._known_model, report)
        return self._known_model

    def _choose(self, name: str) -> Any:
        if name == "hidden" and isinstance(self._learner, NetworkLearner) and self._learner.largest:
            return self._learner.hidden  # Weights that have learnt keep their shape, even in another world.
        if name != "hidden" and self._shares_weights() and name in (own := defaults.for_shared_weights(self._world)):
            return own[name]
        if (name, self.method) == ("explore", "sarsa") and (own := defaults.suggested(self._world, "sarsa_explore")):
            return Schedule(**own)
        return defaults.choose(self._world, self._model(), name)

    def _shares_weights(self) -> bool:
        """Whether it is a network in which learning about one state changes the values of others."""
        return self.method == "network" and bool(self.hidden or not has_input_per_state(self._world))

    def _explore_for_now(self, explore: float | None) -> None:
        if explore != self._raised_explore:
            self._raised_explore = explore
            self._changed()

    def _plan(self) -> Plan:
        """The settings in force. Everything that learns comes through here, so this is where changes are noted."""
        world, last_sign = self._world, self._world_seen[0]
        plan: Plan | None = self._worked_out.get("plan")
        if plan and type(last_sign) is dict and last_sign is world._worked_out:
            return plan  # It is one of our worlds, and has not been edited. Each step asks four times.
        model = self._model()
        sign = world._worked_out if is_sealed(world) else model
        if plan and sign is last_sign and plan[-3:] == extras_of(world):
            return plan

        if sign is not last_sign or self._world_seen[1] is None:
            seen = self._world_seen[1]
            same = is_sealed(world) and type(seen) is type(world) and seen.to_data() == world.to_data()
            self._world_seen = sign, seen if same else snapshot(world)
        given = self.given()
        if self._raised_explore:
            given.setdefault("explore", self._raised_explore)
        method = OWN if isinstance(self.method, OwnMethod) else ALL_METHODS.index(self.method)
        noisy = model is None or model.chancy or self.is_on_policy
        patience = defaults.patience_for(world, model) if noisy else 0.0
        patience = float(self._choose("patience")) if self._shares_weights() else patience
        plan = self._worked_out["plan"] = Plan(
            method,
            as_numbers(self.learning_rate),
            0.0 if "learning_rate" in given else patience,
            float(self.gamma),
            as_numbers(given.get("explore", self.explore)),
            self.planning_steps,
            self.step_limit,
            *extras_of(world),
        )
        if method == NETWORK:
            self._learner = NetworkLearner.fitted(self._learner, world, self.hidden, self._seed, self.start_value)
        elif isinstance(self._learner, NetworkLearner):
            self._learner = self._learner.as_table()
        self._learner.use(Q_LEARNING if method == OWN else method)
        self._learner.start_from(self.start_value)
        self._diary.note(*self._moment(), given | {"seed": self._seed, "rule": self._rule}, self._world_seen[1])
        if model is None:
            self._diary.lose_track(0, "its world is a live one")
        return plan

    def _moment(self) -> tuple[int, int]:
        return len(self._history), self.episode.steps if self.episode else 0

    def _update(self) -> Rule:
        return guarded(self._rule) if self._rule else q_update

    def _open_episode(self) -> Stepper | None:
        self._plan()
        if not self.episode:
            self._episode = Stepper(self)
        if self.episode:
            self.episode.catch_up()
        return self.episode

    def _step(self) -> Step | None:
        episode = self._open_episode()
        return episode.step() if episode else None

    def _own_episode_at(self, state: State) -> Stepper:
        state, episode = self._as_state(state), self._own_episode
        if episode and not episode.stopped_by and episode.state == state:
            episode.catch_up()
        else:
            if episode and not episode.stopped_by:
                episode.stop(noted=False)
            episode = self._own_episode = Stepper(self, state, own_loop=True)
        if episode.stopped_by:
            raise NotFoundError(f"There is nothing to do in {quoted(state)}: the episode ends there. Start a new one.")
        self._diary.lose_track(len(self._history), "it was trained by a loop of your own")
        return episode

    def _as_state(self, value: Any) -> State:
        model, state = self._model(), as_state(value)
        listed = model and (state in model.numbers or state in model.ends)
        return state if listed or self.method == "network" else as_table_state(state)

    def _route(self, start: State = ANYWHERE) -> Route:
        return route_of(self._world, self._pick, self.step_limit, start)

    def _pick(self, state: State) -> Action:
        actions, values = self._row(state)
        return actions[values.index(max(values))]

    def _greedy(self, model: Model) -> NumberedPolicy:
        """Its policy in the model's numbers, for the referee."""
        self._plan()
        if isinstance(learner := self._learner, NetworkLearner):
            return lambda state: (row := learner.peek(model.states[state], model.actions[state])).index(max(row))
        rows, table = self._learner.rows_for(model), self._learner.memory.values
        return lambda state: (values := table[rows[state]]).index(max(values))

    def _states(self) -> Collection[State]:
        model = self._model()
        return model.numbers.keys() if model else self._learner.numbers.keys()

    def _row(self, state: State) -> tuple[Sequence[Action], Sequence[float]]:
        if self._given.get("method") == "network":
            self._plan()  # This makes the network, and tells it about the world.
        model, learner = self._model(), self._learner
        if model and state in model.numbers:
            actions = model.actions[model.numbers[state]]
        elif model and state in model.ends:
            actions = ()
        elif model is None or is_sealed(self._world) or state in learner.numbers:
            actions = actions_of(self._world, self._as_state(state))
        else:
            raise NotFoundError(f"{quoted(state)} is not a state that can be reached in this world.")
        return actions, learner.peek(state, actions, self.start_value)

    def _write(self, state: State, action: Action, value: float) -> None:
        self._plan()
        actions = tuple(self._row(state)[0])
        self._learner.set_value(self._learner.row(state, actions), actions.index(action), value)
        if not self._in_own_method:
            self._diary.note_value(*self._moment(), state, action, value)
