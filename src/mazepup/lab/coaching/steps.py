"""The steps of an agent that a person is coaching, made one at a time and told in words."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, NamedTuple

from mazepup.basics.errors import MazepupError
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.scene import Cell, Scene
from mazepup.basics.words import number, sentences
from mazepup.basics.world import Action, State
from mazepup.basics.world_info import ANYWHERE, info_of, scene_of
from mazepup.lab.activity import Status
from mazepup.lab.agents.statuses import favourite_arm
from mazepup.lab.coaching.session import COACHED, DRAFT, CoachedSession, Draft
from mazepup.lab.coaching.words import ARMS, CHOICES, WAY, Words
from mazepup.lab.player import Player
from mazepup.lab.robots.walking import OnScreen, Walker
from mazepup.lab.screen import Component
from mazepup.lab.widgets.controls import move_towards
from mazepup.pictures.grid import GridPicture
from mazepup.training.agent import Agent
from mazepup.training.coaching.help import Demonstration
from mazepup.training.coaching.knowing import knows_the_way, look_at
from mazepup.training.coaching.picture import help_picture
from mazepup.training.endings import has_routes
from mazepup.training.episode import Episode
from mazepup.training.results.film import steered_sentence, step_sentence
from mazepup.training.results.step import Step
from mazepup.training.verdict import Verdict

MOST_SMALL_STATES = 400
MODES = {"tries": deferred("It tries"), "asks": deferred("It asks"), "show": deferred("You show")}
OPENINGS = {
    "tries": deferred("It tries things, and learns from each step."),
    "asks": deferred("It will ask where nothing has gone well yet."),
}


class Moved(NamedTuple):
    """The latest move, whoever chose it."""

    state: State
    action: Action
    reward: float
    episode: Episode
    number: int  # The episode's.
    step: Step | None  # None in a demonstration, which is learnt from only at its end.


def resumed(draft: Draft, agent: Agent) -> Demonstration | None:
    """Make a draft's moves again. None if they now lead elsewhere, because the world has changed."""
    shown = Demonstration(agent, draft.luck)
    try:
        for action in draft.actions:
            shown.take(action)
    except MazepupError:
        return None
    fits = draft.kind == type(agent.world).__name__ and draft.state in ("", str(shown.state))
    return shown if fits and shown.steps and not shown.stopped_by else None


class CoachedSteps(Component):
    """Where the pup is, and how it moves on. `Coach` adds the controls."""

    decimals = 3
    modes: tuple[str, ...] = tuple(MODES)
    tools: tuple[str, ...] = ("judging", "speed")  # With "steering" in place of "judging", there is no praise.
    shows_values = True
    highest_only = False  # The pupil may choose only a move that has the highest value.

    def __init__(self, name: str, session: CoachedSession, player: Player) -> None:
        self.name, self.session, self.player = name, session, player
        self.walker: Walker = OnScreen()
        self.when_changed: Callable[[], None] = lambda: None  # Called after each step, and each piece of help.
        self.begin()

    @property
    def agent(self) -> Agent:
        return self.session.agent

    @property
    def mode(self) -> str:
        return self.session.mode

    @property
    def words(self) -> Words:
        return ARMS if info_of(self.agent.world).bandit else WAY if has_routes(self.agent.world) else CHOICES

    @property
    def _now(self) -> object:
        return self.session.moment, self.mode, self.session.half_done

    def begin(self, news: str = "") -> None:
        """Stop, and take the session as it now is. A step that is still being walked will not be learnt from."""
        self.walker.drop_step()
        self.player.stop()
        agent, self.half_done, self.refused = self.agent, self.session.half_done, None
        self.showing: Demonstration | None = None
        self.moved: Moved | None = None
        place, step = len(agent.history) + 1, agent.last_step
        if self.mode == "show":
            self.showing = shown = (self.half_done and resumed(self.half_done, agent)) or Demonstration(agent)
            if shown.steps:
                route = shown.route
                self.moved = Moved(route.states[-2], route.actions[-1], route.rewards[-1], shown, place, None)
        elif (episode := agent.episode) and episode.steps and step and step.next_state == episode.state:
            self.moved = Moved(step.state, step.action, step.reward, episode, place, step)
        self.knows = bool(agent.history) and knows_the_way(agent)
        self.told = self.opening(news)
        self.look_for_question()
        self.seen = self._now

    def catch_up(self) -> None:
        """Notice a change that was made elsewhere."""
        if self.seen != self._now:
            self.begin()

    def opening(self, news: str) -> Status:
        if not self.can_run:
            return Status(news or phrase("You choose each move."), phrase("Use the arrows, or press a square."))
        if self.showing:
            return Status(news or phrase(self.words.show), phrase(self.words.steer))
        if self.knows:
            return Status(news or phrase(self.words.knows), self.learnt_in_words())
        if self.mode == "asks":
            detail = phrase("Press Train, and answer its questions.")
        elif "judging" in self.tools:
            detail = phrase(self.words.help)
        elif self.can_steer:
            detail = phrase("Use the arrows, or press a square.")
        else:
            detail = phrase("Press Watch to see one try, or Train for many.")
        return Status(news or phrase(OPENINGS[self.mode]), detail)

    @contextmanager
    def change(self, what: str, part: str = COACHED, run: object = None) -> Iterator[None]:
        """Make a change that Undo can take back, without stopping."""
        with self.session.change(what, part, run=run):
            yield
        self.seen, self.half_done = self._now, self.session.half_done

    # Where things stand.

    @property
    def status(self) -> Status:
        if not self.asking:
            return self.told
        help_ = self.agent.help
        detail = plural(
            "No value here is above {value}. This is its last question.",
            "No value here is above {value}. It has {n} questions left.",
            help_.questions_left,
            value=number(max(0, self.agent.start_value)),
        )
        return Status(phrase(self.words.asks), detail if self.shows_values else "", trouble=True)

    @property
    def is_running(self) -> bool:
        """Whether Watch or Train is on, even if it is waiting for an answer or for a robot."""
        return bool(self.player.mode)

    @property
    def is_moving(self) -> bool:
        return self.is_running and not self.asking

    @property
    def episode(self) -> Episode | None:
        """The episode on show. One that is over stays until the pup goes back to the start."""
        return self.moved.episode if self.moved and self.ended else self.showing or self.agent.episode

    @property
    def ended(self) -> bool:
        return bool(self.moved and self.moved.episode.stopped_by)

    @property
    def state(self) -> State:
        """Where the pup is."""
        return self.episode.state if self.episode else ANYWHERE

    def scene(self) -> Scene | None:
        return scene_of(self.agent.world, self.state)

    def picture(self, **looks: Any) -> GridPicture | None:
        """The world, with the last step and any question. `looks` are those of `help_picture`."""
        moved, shown = self.moved, self.episode
        latest = [(moved.state, moved.action)] if moved else []
        if isinstance(shown, Demonstration):
            latest = list(zip(shown.route.states, shown.route.actions, strict=False))
        looks |= {"asking": self.asking, "latest": latest, "reward": moved and moved.reward}
        return help_picture(self.agent, self.state, table=self.shows_values, **looks)

    @property
    def is_large(self) -> bool:
        """Whether the agent is too slow to copy at each press. Undo then takes back a run of moves as one."""
        model = self.agent.model
        return model is not None and len(model.states) > MOST_SMALL_STATES

    @property
    def can_run(self) -> bool:
        return self.modes != ("show",)

    @property
    def can_steer(self) -> bool:
        return self.mode != "tries" or "judging" in self.tools or "steering" in self.tools

    @property
    def can_judge(self) -> bool:
        return bool("judging" in self.tools and self.moved and self.moved.step)

    # Moving.

    def advance(self) -> None:
        """Let the agent make its next move, unless it has a question."""
        if self.ended:
            self.go_back()
        elif self.mode == "asks" and self.agent.help.is_asking():
            self.look_for_question()
        elif episode := self.agent.help.episode():
            self.move(episode, episode.ask(), lambda outcome: episode.tell(*outcome))
        else:
            self.player.stop()
            self.told, self.seen = Status(phrase("There is no step to take from the start.")), self._now

    def steer(self, action: Action) -> None:
        """Make a move for it: as part of a demonstration, as the answer to its question, or to take over."""
        if self.ended:
            self.go_back()
            return
        showing, help_ = self.showing, self.agent.help
        episode, self.seen = showing or help_.episode(), self._now
        if not episode or action not in episode.actions:
            return
        values = self.agent.table[episode.state]
        if self.highest_only and values[action] < max(values.values()):
            self.refused = action
            news = phrase("The value for {action} is not the highest here.", action=action)
            self.told = Status(news, phrase("Look at the pup's own square."), trouble=True)
        elif showing:
            self.move(showing, action, lambda outcome: self.show_step(showing, action, outcome))
        elif self.mode == "asks" and help_.is_asking():
            self.move(episode, action, lambda outcome: help_.advise(action, outcome), deferred("Undo your advice"))
        else:
            self.move(episode, action, lambda outcome: help_.take_over(action, outcome), deferred("Undo your move"))

    def tap(self, cell: Cell) -> None:
        """Steer it one move towards a square."""
        if (scene := self.scene()) and scene.pup and (self.ended or cell != scene.pup):
            self.steer(move_towards(scene.pup, cell))

    def move(self, episode: Episode, action: Action, learn: Callable[[Any], Any], undo: str = "") -> None:
        """Have the walker make a step, and learn from it when it has. With `undo`, that is a change."""
        if not self.walker.free:
            self.player.stop()
            self.told = Status(phrase("The robot is still busy."), phrase("Wait, and try again."))
            return
        state, outcome, place = episode.state, episode.attempt(action), len(self.agent.history) + 1

        def arrived() -> None:
            if episode is (self.showing or self.agent.episode) and not episode.stopped_by and episode.state == state:
                with self.change(undo, run=place if self.is_large else None) if undo else nullcontext():
                    learnt = learn(outcome)
                step = learnt if isinstance(learnt, Step) else None
                self.moved = Moved(state, action, step.reward if step else learnt, episode, place, step)
                self.tell_of(self.moved)

        self.walker.walk(self.agent.world, state, action, outcome[0], then=arrived)
        self.player.paused |= self.is_running and not self.walker.free

    def show_step(self, shown: Demonstration, action: Action, outcome: Any) -> float:
        reward = shown.note(action, *outcome)
        if shown.stopped_by:
            self.learn_from(shown)
        else:
            with self.change(deferred("Undo your move"), DRAFT):
                kind = type(self.agent.world).__name__
                self.session.half_done = Draft(kind, str(shown.state), tuple(map(str, shown.route.actions)), shown.luck)
        return reward

    def learn_from(self, shown: Demonstration) -> None:
        with self.change(deferred("Undo the end of the demonstration")):
            route, self.session.half_done = shown.finish(), None
        self.showing, self.session.mode = None, self.modes[0]
        news = route.sentence(phrase("Your route"))
        if self.words is ARMS:
            news = phrase("You chose {action}, reward {reward}.", action=route.actions[0], reward=number(route.reward))
        self.told = Status(news, phrase(self.words.shown) if self.can_run else phrase("Press an arrow to try again."))

    def go_back(self) -> None:
        told = self.told
        self.moved, self.refused = None, None
        if self.mode == "show":
            self.begin()
        news = phrase("Episode {episode:,}.", episode=len(self.agent.history) + 1)
        self.told = told if self.is_running else Status(news, phrase(self.words.back))
        self.look_for_question()

    def look_for_question(self) -> None:
        """A run waits while there is one, and while a robot is making a step."""
        self.asking = self.mode == "asks" and not self.ended
        if self.asking:  # Finding out begins an episode, and looking must not change the agent.
            self.asking = (self.agent if self.agent.episode else self.agent.copy()).help.is_asking()
        self.player.paused = self.is_running and (self.asking or not self.walker.free)
        self.seen = self._now

    def tell_of(self, moved: Moved) -> None:
        self.refused = None
        if self.showing:
            news = phrase("You chose {action}, reward {reward}.", action=moved.action, reward=number(moved.reward))
            self.told = Status(news, phrase("Keep going."))
        elif moved.step and not self.is_running:
            tell = steered_sentence if moved.step.why == "told" else step_sentence
            ending = phrase(self.words.ended) if self.ended else ""
            self.told = Status(tell(moved.step), sentences(self.change_in_words(moved.step), ending))
        self.changed()

    def change_in_words(self, step: Step) -> str:
        if not self.shows_values:
            return ""
        old, new = (number(value, self.decimals) for value in (step.old, self.agent.table[step.state][step.action]))
        if old == new:
            return phrase("Its value for {action} is still {value}.", action=step.action, value=new)
        return phrase("Its value for {action} went from {old} to {new}.", action=step.action, old=old, new=new)

    def learnt_in_words(self) -> str:
        if self.words is CHOICES and (model := self.agent.model):
            return Verdict(self.agent, model).standing()
        return favourite_arm(self.agent) if self.words is ARMS else self.agent.route().sentence(phrase("Its route"))

    def changed(self) -> None:
        if self.ended and self.can_run:
            self.look_at_route()
        self.look_for_question()
        self.when_changed()

    def look_at_route(self) -> None:
        agent = self.agent
        look_at(agent)
        knew, self.knows, first = self.knows, knows_the_way(agent), agent.past.coaching.knew
        if self.knows and not knew:
            self.player.stop()
            if first and first.moves < agent.steps:
                news = phrase(self.words.knows_again, moves=agent.steps)
            elif self.words is ARMS:
                news = plural(
                    "It favours the best arm, after {n} pull!", "It favours the best arm, after {n} pulls!", agent.steps
                )
            else:
                news = plural("It knows the way, after {n} move!", "It knows the way, after {n} moves!", agent.steps)
            self.told = Status(news, self.learnt_in_words())
