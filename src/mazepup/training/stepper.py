"""The episode stepper: `ask()` it for an action, `tell()` it what happened, and it learns. It never waits."""

from copy import copy
from typing import TYPE_CHECKING, Any, Self

from mazepup.basics.errors import NotFoundError
from mazepup.basics.messages import phrase
from mazepup.basics.words import quoted
from mazepup.basics.world import Action, State, actions_of
from mazepup.basics.world_info import ANYWHERE, Extras
from mazepup.learning.codes import GOING, NOTHING, STOPPED_BY
from mazepup.training.episode import Answers, Episode, check_action
from mazepup.training.replay.lost import Lost
from mazepup.training.results.step import Choice, Step

if TYPE_CHECKING:
    from mazepup.training.core import AgentCore

quickly = tuple.__new__  # Makes a named tuple in half the usual time.


class Stepper(Episode):
    """An episode in which an agent chooses and learns. It draws on chance in just the order that the loop does."""

    def __init__(self, agent: "AgentCore", start: State = ANYWHERE, *, own_loop: bool = False) -> None:
        self.agent, self.own_loop = agent, own_loop  # In a user's own loop, the user gives the rewards and stops it.
        self.chosen: Choice | None = None
        self._take_settings()
        super().__init__(self.world, self.rng, self.step_limit, start, self.answers)
        if own_loop:
            self.extras, self.reward = Extras(), 0.0
        elif self.stopped_by:
            self._close()

    @classmethod
    def resume(cls, agent: "AgentCore", state: State, own_loop: bool) -> "Stepper":
        """An episode that was saved part way through. `catch_up` fills in the rest."""
        episode = cls.__new__(cls)
        episode.own_loop, episode.state, episode.stopped_by = own_loop, state, ""
        episode.trip, episode.extras, episode.step_limit, episode.actions = None, Extras(), None, ()
        episode.hand_to(agent)
        return episode

    def copy(self) -> Self:
        """The same episode, ready to be handed to a copy of the agent."""
        twin = copy(self)
        twin.visited, twin.trip = set(self.visited), self.trip and self.trip.copy()
        return twin

    def hand_to(self, agent: "AgentCore") -> None:
        """Go on with this agent."""
        self.agent, self.world, self.now = agent, agent.world, agent.in_force
        self.info, self.is_ready = self.now.info, False

    def _first_state(self) -> State:
        if self.learner.starts_anywhere and (model := self.now.model):
            return model.states[int(self.rng.random() * len(model.states))]
        return super()._first_state()

    def checked(self, value: Any) -> State:
        return self.now.checked_state(value)

    def _take_settings(self) -> None:
        now, past = self.agent.prepare(), self.agent.past
        self.now, self.past, self.learner, self.rng, self.is_ready = now, past, now.learner, past.rng, True
        self.world, self.info = now.info.world, now.info
        self.answers = now.info.worked_out.get(Answers) or Answers(now.info, keep=True)
        now.info.worked_out[Answers] = self.answers
        self.extras, self.step_limit = (Extras(), None) if self.own_loop else (now.info.extras, now.settings.step_limit)
        self.learner.begin_episode(now.settings, len(past.history))
        self.learner.join(self)

    def _keep_up(self) -> None:
        if not self.is_ready or self.now.is_stale or self.info.is_stale:
            self._take_settings()

    def catch_up(self) -> None:
        """Take in any edits since the last step. If they leave the pup nowhere to go, the episode is stopped."""
        if not (info := self.agent.in_force.info).is_sealed:
            info.worked_out.pop(Answers, None)
        self._take_settings()
        try:
            lost = not self.own_loop and self.has_lost_its_place()
            self.actions = () if lost else self.answers.offered.get(self.state) or self.answers.actions(self.state)
        except NotFoundError:
            self.actions = ()
        if self.chosen and self.chosen.action not in self.actions:
            self.chosen = None
        if not self.actions:
            self.stop()

    def ask(self) -> Action:
        """The action that the agent picks. Asking again gives the same one."""
        if not self.actions:
            raise NotFoundError(
                phrase("There is no action to choose in {state}. The episode ends there.", state=quoted(self.state))
            )
        self._keep_up()
        return (self.chosen or self._choose(self.learner.row(self.state, self.actions))).action

    def _choose(self, row: int) -> Choice:
        learner = self.learner
        self.chosen = quickly(Choice, (self.actions[learner.choose(row, self.rng)], learner.why(learner.explored)))
        return self.chosen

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
        self._keep_up()
        chosen = self.chosen if self.chosen and action in (None, self.chosen.action) else Choice(action, "told")
        check_action(chosen.action, self.actions, self.state)
        if next_action is not None and not done:
            check_action(next_action, actions_of(self.world, next_state), next_state)
        self._learn(
            self.learner.row(self.state, self.actions), chosen, (next_state, reward, done, cut_off), next_action
        )
        step: Step = self.write_up()
        return step

    def step(self) -> Step:
        """Ask, try the action in the world, and tell."""
        return self.tell(*self.attempt(self.ask()))

    def run(self, steps: int) -> None:
        """Take up to so many steps, with no need to hear about each. Call `write_up` before anything else is done."""
        self._keep_up()
        row = NOTHING
        for _ in range(steps):
            if (self.now.is_stale or self.info.is_stale) and not self.stopped_by:
                self.catch_up()
                row = NOTHING
            if self.stopped_by:
                break
            row = self.learner.row(self.state, self.actions) if row == NOTHING else row
            chosen = self.chosen or self._choose(row)
            row = self._learn(row, chosen, self.attempt(chosen[0]), None)

    def _learn(self, row: int, chosen: Choice, outcome: tuple[State, float, bool, bool], next_action: Action) -> int:
        """Gives the next state's row."""
        learner, state, actions = self.learner, self.state, self.actions
        before, self.came_from = learner.values_in(row)[:], state
        next_state, reward, done, cut_off = outcome
        reward, self.chosen = self.record(next_state, reward, done, cut_off), None
        next_row, next_place = learner.row(next_state, self.actions) if self.actions else NOTHING, NOTHING
        if learner.chooses_ahead and self.actions:
            self.chosen = self._choose(next_row) if next_action is None else Choice(next_action, "told")
            next_place = self.actions.index(self.chosen.action)
        ending = STOPPED_BY.index(self.stopped_by) if self.stopped_by else GOING
        learner.make_room(1)
        try:
            sums = learner.learn(row, actions.index(chosen[0]), reward, next_row, next_place, ending, self.rng)
        except BaseException:  # A pupil's rule went wrong, or weights blew up: the step was taken but not learnt from.
            self.past.lose_track(Lost.RULE if self.agent.rule else Lost.LEARNING)
            self.stop()
            raise
        learner.after_learning()
        self.past.latest = (
            (self.info, learner, learner.explore, learner.gamma),
            (state, actions, before, chosen),
            (reward, next_state, self.stopped_by, next_row, next_place),
            sums,
        )
        if ending:
            self._close()
        if self.info.changes_at:
            self.agent.keep_time()
        return next_row

    def write_up(self) -> Any:
        """Put the latest step into words, and give it."""
        step = self.past.last_step()
        self.learner.tidy()
        return step

    def stop(self, *, noted: bool = True) -> None:
        """Cut the episode short. Unless `noted` is False, it goes in the history."""
        self._take_settings()
        self.learner.cut_short(self.state)
        self.stopped_by = self.stopped_by or "being stopped"
        if self.steps and noted:
            self._close()

    def _close(self) -> None:
        self.past.history.add(self.steps, self.reward, self.stopped_by)


def open_episode(agent: "AgentCore") -> Stepper | None:
    """The agent's episode that is under way, or a new one. None if it is over as soon as it starts."""
    past = agent.past
    if episode := past.open_episode:
        episode.catch_up()
    else:
        past.episode = Stepper(agent)
    return past.open_episode


def step_by_step(agent: "AgentCore", episodes: int, enough: int, most: int) -> None:
    """Train for up to so many episodes. It stops when one ends after `enough` steps, or at once after the `most`."""
    past, taken = agent.past, 0
    try:
        while episodes and taken < most and (taken < enough or not taken):
            if episode := open_episode(agent):
                before = episode.steps
                episode.run(most - taken)
                taken += episode.steps - before
            episodes, taken = episodes - 1, taken + (episode is None)
    finally:
        if past.episode and past.episode.is_ready:
            past.episode.write_up()


def own_episode_at(agent: "AgentCore", state: State) -> Stepper:
    """The episode of a user's own loop. If that has jumped to another state, it has begun a new one."""
    state, past = agent.in_force.checked_state(state), agent.past
    episode = past.own_episode
    if episode and not episode.stopped_by and episode.state == state:
        episode.catch_up()
    else:
        if episode and not episode.stopped_by:
            episode.stop(noted=False)
        agent.look_again(walk=False)
        episode = past.own_episode = Stepper(agent, state, own_loop=True)
    if episode.stopped_by:
        raise NotFoundError(
            phrase("There is nothing to do in {state}: the episode ends there. Start a new one.", state=quoted(state))
        )
    past.lose_track(Lost.OWN_LOOP)
    return episode
