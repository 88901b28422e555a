"""The episode stepper: `ask()` it for an action, `tell()` it what happened, and it learns. It never waits."""

from typing import TYPE_CHECKING, Any, NamedTuple

from mazepup.basics.errors import NotFoundError
from mazepup.basics.settings import hint_from
from mazepup.basics.words import quoted
from mazepup.basics.world import ENDINGS, Action, State, actions_of
from mazepup.learning.codes import ALL_METHODS, MONTE_CARLO, NOTHING, OWN, SARSA
from mazepup.learning.loop import Plan
from mazepup.learning.methods import TRAIL, Manner, Move, learn_from_trail, rate_for
from mazepup.learning.rules import best_action, random_action, scheduled
from mazepup.training.episode import ANYWHERE, Episode, Extras, check_action
from mazepup.training.own_method import Experience

if TYPE_CHECKING:
    from mazepup.training.core import AgentCore


class Choice(NamedTuple):
    """An action, and how it came to be picked."""

    action: Action
    why: str  # "best", "exploring", "told", or "own" if a student's method picked it.


class Step(NamedTuple):
    """One step and its update, with every number that went into it."""

    state: State
    action: Action
    reward: float
    next_state: State
    stopped_by: str  # Empty while the episode goes on.
    why: str  # As in Choice.
    mishap: str  # Such as "slipped down".
    options: tuple[tuple[Action, float], ...]  # The state's row of the table, before the update.
    next_action: Action  # The one whose value was used as the future value, if just one was.
    method: str
    explore: float
    learning_rate: float
    gamma: float
    old: float
    future: float
    new: float

    @property
    def done(self) -> bool:
        """Whether this was a true ending, as opposed to a cut-off."""
        return self.stopped_by in ENDINGS


class Stepper(Episode):
    """An episode in which an agent chooses and learns. It draws on chance in just the order that the bulk loop does."""

    def __init__(self, agent: "AgentCore", start: State = ANYWHERE, *, own_loop: bool = False) -> None:
        self.agent, self.own_loop = agent, own_loop  # In a user's own loop, the user gives the rewards and stops it.
        self.chosen: Choice | None = None
        super().__init__(agent.world, agent._rng, None, start)
        if own_loop:
            self.extras, self.reward = Extras(), 0.0
        elif self.stopped_by:
            self._close()

    @classmethod
    def resume(cls, agent: "AgentCore", state: State, own_loop: bool) -> "Stepper":
        """An episode that was saved part way through. `catch_up` fills in the rest."""
        episode = cls.__new__(cls)
        episode.agent, episode.own_loop, episode.state, episode.stopped_by = agent, own_loop, state, ""
        episode.world, episode.extras, episode.step_limit, episode.actions = agent.world, Extras(), None, ()
        return episode

    def checked(self, value: Any) -> State:
        return self.agent._as_state(value)

    def catch_up(self) -> None:
        """Take in any edits since the last step. If they leave the pup nowhere to go, the episode is stopped."""
        self.world, self.rng = self.agent.world, self.agent._rng
        if not self.own_loop:
            plan = self.agent._plan()
            self.extras, self.step_limit = Extras._make(plan[-3:]), plan.step_limit
        try:
            lost = not self.own_loop and self.has_lost_its_place()
            self.actions = () if lost else actions_of(self.world, self.state)
        except NotFoundError:
            self.actions = ()
        if self.chosen and self.chosen.action not in self.actions:
            self.chosen = None
        if not self.actions:
            self.stop()

    def ask(self) -> Action:
        """The action that the agent picks. Asking again gives the same one."""
        if not self.actions:
            raise NotFoundError(f"There is no action to choose in {quoted(self.state)}. The episode ends there.")
        self.chosen = self.chosen or choose(self.agent, self.state, self.actions)
        return self.chosen.action

    def tell(
        self,
        next_state: State,
        reward: float,
        done: bool,
        cut_off: bool = False,
        *,
        action: Action = None,
        next_action: Action = None,
    ) -> Step:
        """Learn what came of the action asked for, or of another `action` that was taken in its place."""
        agent, state, actions = self.agent, self.state, self.actions
        plan, learner = agent._plan(), agent._learner
        chosen = self.chosen if self.chosen and action in (None, self.chosen.action) else Choice(action, "told")
        check_action(chosen.action, actions, state)
        if next_action is not None and not done:
            check_action(next_action, actions_of(self.world, next_state), next_state)

        reward, self.chosen = self.record(next_state, reward, done, cut_off), None
        row, next_row = learner.row(state, actions), learner.row(next_state, self.actions) if self.actions else NOTHING
        next_place = NOTHING
        if plan.method == SARSA and self.actions:
            self.chosen = (
                choose(agent, next_state, self.actions) if next_action is None else Choice(next_action, "told")
            )
            next_place = self.actions.index(self.chosen.action)
        if plan.method == MONTE_CARLO:
            learner.make_room(1)

        manner = manner_at(plan, len(agent.history))
        move = Move(row, actions.index(chosen.action), reward, next_row, next_place, bool(self.stopped_by))
        before = learner.memory.values[row][:]
        try:
            if plan.method == OWN:
                sums = self._learn_by_own_method(manner, move)
            else:
                sums = learner.learn(manner, move, agent._update(), self.rng)
        except BaseException:  # A pupil's rule went wrong, or weights blew up: the step was taken but not learnt from.
            agent._diary.lose_track(len(agent.history), f"its {'rule' if agent.rule else 'learning'} went wrong")
            self.stop()
            raise
        agent._last_step = describe_step(agent, manner, move, next_state, self.stopped_by, chosen.why, before, sums)
        if self.stopped_by:
            self._close()
        return agent._last_step

    def _learn_by_own_method(self, manner: Manner, move: Move) -> tuple[float, float, float, float]:
        agent, memory = self.agent, self.agent._learner.memory
        state, action = agent._learner.states[move.state], agent._learner.actions[move.state][move.action]
        old, rate = memory.values[move.state][move.action], rate_for(memory, manner, move.state, move.action)
        memory.visits[move.state][move.action] += 1
        done = self.stopped_by in ENDINGS
        step = Experience(
            state, action, move.reward, self.state, done, move.last and not done, rate, manner.gamma, self.ask
        )
        agent._in_own_method = True
        try:
            agent.method.learn(agent, step)
        finally:
            agent._in_own_method = False
        if self.chosen and not agent.method.chooses_ahead:
            agent.method.chooses_ahead = True
            agent._changed()
        return old, 0.0, rate, memory.values[move.state][move.action]

    def step(self) -> Step:
        """Ask, try the action in the world, and tell."""
        return self.tell(*self.attempt(self.ask()))

    def stop(self, *, noted: bool = True) -> None:
        """Cut the episode short. Unless `noted` is False, it goes in the history."""
        agent, memory = self.agent, self.agent._learner.memory
        if memory.lengths[TRAIL]:
            row = agent._learner.numbers.get(self.state)
            future = 0.0 if row is None else max(memory.values[row], default=0.0)
            learn_from_trail(memory, manner_at(agent._plan(), len(agent.history)), future, agent._update())
        self.stopped_by = self.stopped_by or "being stopped"
        if self.steps and noted:
            self._close()

    def _close(self) -> None:
        self.agent.history.add(self.steps, self.reward, self.stopped_by)


def manner_at(plan: Plan, episode: int) -> Manner:
    """The settings in force once this many episodes are over."""
    rate, explore = scheduled(*plan.learning_rate, episode), scheduled(*plan.explore, episode)
    return Manner(plan.method, rate, plan.patience, plan.gamma, explore, plan.planning_steps)


def choose(agent: "AgentCore", state: State, actions: tuple[Action, ...]) -> Choice:
    """Explore or exploit."""
    if own := getattr(agent.method, "choose", None):
        return Choice(own(agent, state), "own")
    explore, rng = scheduled(*agent._plan().explore, len(agent.history)), agent._rng
    values = agent._learner.values(state, actions)
    if rng.random() < explore:
        return Choice(actions[random_action(values, rng)], "exploring")
    best = best_action(values, max(values), rng) if agent._learner.ties_by_chance else values.index(max(values))
    return Choice(actions[best], "best")


def describe_step(
    agent: "AgentCore",
    manner: Manner,
    move: Move,
    next_state: State,
    stopped_by: str,
    why: str,
    before: list[float],
    sums: tuple[float, float, float, float],
) -> Step:
    """Put a step that was learnt in numbers back into words."""
    learner = agent._learner
    state, actions = learner.states[move.state], learner.actions[move.state]
    old, future, rate, new = sums
    next_action = None
    if move.next_state != NOTHING and manner.method != OWN:
        ahead = before if move.next_state == move.state else list(learner.memory.values[move.next_state])
        place = move.next_action if move.next_action != NOTHING else ahead.index(future) if future in ahead else NOTHING
        next_action = None if place == NOTHING else learner.actions[move.next_state][place]
    mishap = hint_from(agent.world, "mishap")
    return Step(
        state=state,
        action=actions[move.action],
        reward=move.reward,
        next_state=next_state,
        stopped_by=stopped_by,
        why=why,
        mishap=mishap(state, actions[move.action], next_state) if mishap else "",
        options=tuple(zip(actions, before, strict=True)),
        next_action=next_action,
        method="own" if manner.method == OWN else ALL_METHODS[manner.method],
        explore=manner.explore,
        learning_rate=rate,
        gamma=manner.gamma,
        old=old,
        future=future,
        new=new,
    )
