"""The steps of an agent that a person is helping, made one at a time and told in words."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from mazepup.basics.scene import Cell, Scene
from mazepup.basics.words import count, number
from mazepup.basics.world import Action, State
from mazepup.basics.world_info import ANYWHERE, scene_of
from mazepup.lab.robots.walking import OnScreen, Walker
from mazepup.lab.screen import Component
from mazepup.lab.widgets.controls import move_towards
from mazepup.pictures.grid import GridPicture
from mazepup.training.agent import Agent
from mazepup.training.coaching.help import Demonstration
from mazepup.training.coaching.knowing import knows_the_way, look_at
from mazepup.training.coaching.picture import help_picture
from mazepup.training.episode import Episode
from mazepup.training.results.film import steered_sentence, step_sentence
from mazepup.training.results.step import Step

if TYPE_CHECKING:
    from mazepup.lab.app import App

MODES = {"tries": "It tries", "asks": "It asks", "show": "You show"}
OPENINGS = {
    "tries": ("It tries things, and learns from each step.", "Press Go. You can take over, praise or scold."),
    "asks": ("It will ask where nothing has gone well yet.", "Press Go, and answer its questions."),
    "show": ("Show it a whole episode.", "Steer it all the way. It learns when the episode ends."),
}


class Moved(NamedTuple):
    """The latest move, whoever chose it."""

    state: State
    action: Action
    reward: float
    episode: Episode
    number: int  # The episode's.
    step: Step | None  # None in a demonstration, which is learnt from only at its end.


class HelpedSteps(Component):
    """Where the pup is, and how it moves on. `Helping` adds the controls."""

    decimals = 3
    modes: tuple[str, ...] = tuple(MODES)
    tools: tuple[str, ...] = ("judging",)  # Or just "steering", or neither; and perhaps "speed" and "explore".

    def __init__(self, app: "App", name: str, agent_now: Callable[[], Agent]) -> None:
        self.app, self.name, self.agent_now = app, name, agent_now
        self.walker: Walker = OnScreen()
        self.mode, self.shows_unsure = self.modes[0], False
        self.moment = 0  # It changes whenever the agent does.
        self.begin()

    @property
    def agent(self) -> Agent:
        return self.agent_now()

    def begin(self, news: str = "") -> None:
        """Take the agent as it now is. A step that is still being walked will not be learnt from."""
        self.walker.drop_step()
        self.running = self.asking = False
        self.showing = Demonstration(self.agent) if self.mode == "show" else None
        self.moved: Moved | None = None
        self.knows = bool(self.agent.history) and knows_the_way(self.agent)
        self.news, self.detail = (news, OPENINGS[self.mode][1]) if news else OPENINGS[self.mode]
        if not self.can_run:
            self.news = news or "You choose each move."
        if "judging" not in self.tools:
            self.detail = "Use the arrow keys, or press a square." if self.can_steer else "Press Go."
        self.moment += 1

    def changed(self) -> None:
        """Called after each step, and each piece of help."""
        self.moment += 1

    # Where things stand.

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

    @property
    def question(self) -> Cell | None:
        """The square on which it is waiting for advice."""
        return scene.pup if self.asking and (scene := self.scene()) else None

    def picture_with(self, **looks: Any) -> GridPicture | None:
        """The world, with the last step and any question. `looks` are those of `help_picture`."""
        moved, shown = self.moved, self.episode
        latest = [(moved.state, moved.action)] if moved else []
        if isinstance(shown, Demonstration):
            latest = list(zip(shown.route.states, shown.route.actions, strict=False))
        looks |= {"asking": self.asking, "latest": latest, "reward": moved and moved.reward}
        return help_picture(self.agent, self.state, unsure=self.shows_unsure, **looks)

    @property
    def can_run(self) -> bool:
        return self.modes != ("show",)

    @property
    def can_steer(self) -> bool:
        return self.mode == "show" or "judging" in self.tools or "steering" in self.tools

    @property
    def can_judge(self) -> bool:
        return bool(self.moved and self.moved.step)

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
            self.running, self.news, self.detail = False, "There is no step to take from the start.", ""

    def advise(self, action: Action) -> None:
        """Give advice, asked for or not. In a demonstration, it is simply the next move."""
        self.choose(action, self.agent.help.advise)

    def steer(self, action: Action) -> None:
        """Make a move for it: as part of a demonstration, as the answer to its question, or to take over."""
        if self.ended:
            self.go_back()
        else:
            asks = self.mode == "asks" and self.agent.help.is_asking()
            self.choose(action, self.agent.help.advise if asks else self.agent.help.take_over)

    def tap(self, cell: Cell) -> None:
        """Steer it one move towards a square."""
        if (scene := self.scene()) and scene.pup and (self.ended or cell != scene.pup):
            self.steer(move_towards(scene.pup, cell))

    def choose(self, action: Action, learn: Callable[[Action, Any], Step | None]) -> None:
        if self.ended:
            self.go_back()
        showing = self.showing
        if (episode := showing or self.agent.help.episode()) and action in episode.actions:
            if showing:
                self.move(showing, action, lambda outcome: showing.note(action, *outcome))
            else:
                self.move(episode, action, lambda outcome: learn(action, outcome))

    def move(self, episode: Episode, action: Action, learn: Callable[[Any], Any]) -> None:
        if not self.walker.free:
            self.running, self.news, self.detail = False, "The robot has not finished its step.", "Wait, and try again."
            return
        state, outcome, place = episode.state, episode.attempt(action), len(self.agent.history) + 1

        def arrived() -> None:
            if episode is (self.showing or self.agent.episode) and not episode.stopped_by and episode.state == state:
                learnt = learn(outcome)
                step = learnt if isinstance(learnt, Step) else None
                self.moved = Moved(state, action, step.reward if step else learnt, episode, place, step)
                self.tell_of(self.moved)

        self.walker.walk(self.agent.world, state, action, outcome[0], then=arrived)

    def go_back(self) -> None:
        self.moved, self.showing = None, Demonstration(self.agent) if self.mode == "show" else None
        if not self.running:
            self.news, self.detail = f"Episode {len(self.agent.history) + 1:,}.", "The pup is back at the start."
        self.look_for_question()

    def look_for_question(self) -> None:
        self.asking = self.mode == "asks" and not self.ended and self.agent.help.is_asking()
        if self.asking:
            left = count(self.agent.help.questions_left, "question")
            self.news, self.detail = "It asks: which way from here?", f"No value here is above 0. It has {left} left."

    def tell_of(self, moved: Moved) -> None:
        if self.showing:
            self.news, self.detail = f"You chose {moved.action}, reward {number(moved.reward)}.", "Keep going."
        elif moved.step and not self.running:
            tell = steered_sentence if moved.step.why == "told" else step_sentence
            self.news, self.detail = tell(moved.step), self.change_in_words(moved.step)
        elif self.asking:
            self.news, self.detail = "It carries on.", ""
        if self.ended:
            self.finish_episode()
        self.look_for_question()
        self.changed()

    def change_in_words(self, step: Step) -> str:
        now = self.agent.table[step.state][step.action]
        return (
            f"Its value for {step.action} went from {number(step.old, self.decimals)} to {number(now, self.decimals)}."
        )

    def finish_episode(self) -> None:
        if self.showing:
            route, self.showing = self.showing.finish(), None
            self.mode = self.modes[0]
            self.news = route.sentence("Your route")
            self.detail = (
                "It has learnt from your moves, last to first." if self.can_run else "Press an arrow to go again."
            )
        elif not self.running:
            self.news += " That ends the episode."
            self.detail += " Press Step to go back to the start."
        self.look_at_route()

    def look_at_route(self) -> None:
        look_at(self.agent)
        knew, self.knows, first = self.knows, knows_the_way(self.agent), self.agent.past.coaching.knew
        if self.knows and not knew:
            self.running = False
            is_again = first and first.moves < self.agent.steps
            self.news = f"It knows the way{' again' if is_again else ''}, after {count(self.agent.steps, 'move')}!"
            self.detail = self.agent.route().sentence("Its route")
