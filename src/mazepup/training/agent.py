"""All that a user can do with an agent. The work is done by the modules that it hands itself to."""

from collections.abc import Iterable
from random import Random
from typing import TYPE_CHECKING, Any

from mazepup.basics.files import FileName
from mazepup.basics.settings import check_number, check_whole
from mazepup.basics.world import Action, State, check_done
from mazepup.pictures.page.showable import Showable
from mazepup.training.core import AgentCore
from mazepup.training.episode import ANYWHERE
from mazepup.training.own_method import OwnMethod
from mazepup.training.results.route import Route, Test
from mazepup.training.results.table import Policy, Table
from mazepup.training.stepper import Step
from mazepup.training.trainer import Training

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture
    from mazepup.training.coaching.help import Help
    from mazepup.training.diagnosis import Diagnosis
    from mazepup.training.replay.timeline import Timeline
    from mazepup.training.results.explanation import Explanation
    from mazepup.training.results.weights import Weights


class Agent(AgentCore, Showable):
    """A learner in a world. Any setting that is left out is chosen to suit the world.

    >>> from mazepup import Maze
    >>> agent = Agent(Maze(), seed=1)
    >>> agent.train(200).learnt, agent.route().steps
    (True, 40)
    """

    # What it knows.

    @property
    def table(self) -> Table:
        """Its guess for each state and action: `agent.table[(0, 0)]["down"]`. A value can be set by hand."""
        return Table(self)

    @property
    def policy(self) -> Policy:
        """The action with the highest value in each state; the first, if they tie."""
        return Policy(self, self._pick)

    @property
    def weights(self) -> "Weights":
        """A network's weights: `agent.weights["blocked"]["back left"]`. A weight can be set by hand."""
        from mazepup.training.results.weights import Weights

        return Weights(self)

    # Learning.

    def train(self, episodes: int | None = None, **mistaken: Any) -> Training:
        """Train for so many episodes or, with no number, until it has learnt, cannot learn, or has spent its budget."""
        from mazepup.training.messages import train

        return train(self, episodes, mistaken)

    def watch(self) -> None:
        """Train for one episode, drawn move by move."""
        from mazepup.training.results.film import watch

        watch(self)

    def step(self, action: Action = None) -> Step | None:
        """Take one step and learn from it. Give an action to take over. There is no step if it starts on the goal."""
        if not self.episode:
            self._model(fresh=True)
        return self._step() if action is None else self.help.take_over(action)

    def choose(self, state: State) -> Action:
        """Pick an action, for a loop of your own."""
        return self._own_episode_at(state).ask()

    def learn(
        self,
        state: State,
        action: Action,
        reward: float,
        next_state: State,
        done: bool,
        *,
        next_action: Action = None,
        cut_off: bool = False,
    ) -> None:
        """Learn from one step of a loop of your own. `done` is a true ending; `cut_off` is running out of steps."""
        reward, next_state, done = check_number("reward", reward), self._as_state(next_state), check_done(done)
        self._own_episode_at(state).tell(next_state, reward, done, cut_off, action=action, next_action=next_action)

    def forget(self) -> None:
        """Wipe the table and the history. A seed that was given starts again; otherwise a new one is drawn."""
        self.seed = self._seed if self._seed_given else None
        if isinstance(self.method, OwnMethod):
            self.method = self.method.fresh()
        self._start_afresh()

    # Help from a person.

    @property
    def help(self) -> "Help":
        """The help that it has had, where it is unsure, what the help saved, and `undo()`."""
        from mazepup.training.coaching.help import Help

        return Help(self)

    def demonstrate(self, actions: Iterable[Action]) -> Route:
        """Show it one episode from the start. It learns from the steps last to first."""
        return self.help.demonstrate(actions)

    def advise(self, action: Action) -> Step | None:
        """Tell it what to do next. It takes the step, learns from it, and adds a bonus to that action's value."""
        return self.help.advise(action)

    def praise(self, amount: float = 1) -> None:
        """Add to the reward of the step that it has just taken."""
        self.help.judge(check_number("amount", amount, 0))

    def scold(self, amount: float = 1) -> None:
        """Take from the reward of the step that it has just taken."""
        self.help.judge(-check_number("amount", amount, 0))

    # Seeing how it is doing. None of these changes the agent.

    def route(self, start: State = ANYWHERE) -> Route:
        """What it does with exploring off."""
        self._model(fresh=True)
        return self._route(start)

    def test(self, episodes: int = 100) -> Test:
        """Play episodes with exploring and learning off."""
        self._model(fresh=True)
        rng = Random(f"test {self._seed}")
        return Test(self._world, self._pick, self.step_limit, check_whole("episodes", episodes, 1, 1e6), rng)

    def explain(self) -> "Explanation":
        """The last update: the formula with its numbers."""
        from mazepup.training.results.explanation import Explanation

        return Explanation(self._last_step, self._world, self._rule, getattr(self._learner, "shift", None))

    def diagnose(self) -> "Diagnosis":
        """Why it falls short of the best, and what to try."""
        from mazepup.training.diagnosis import diagnose

        return diagnose(self)

    @property
    def timeline(self) -> "Timeline":
        """Its past: the agent as it was after any episode, and how each value has changed."""
        from mazepup.training.replay.timeline import Timeline

        self._timeline = self._timeline or Timeline(self)
        return self._timeline

    def at(self, episode: int) -> "Agent":
        """A copy of the agent as it was when this many episodes were over."""
        return self.timeline.at(episode)

    def as_python(self) -> str:
        """A program that does all that has been done with this agent, and ends with the same table."""
        from mazepup.training.replay.program import as_python

        return as_python(self)

    def report(self, name: FileName | None = None, **options: Any) -> Any:
        """A page about this agent that prints well. Give a name ending in .html to write it."""
        from mazepup.training.report import make_report

        return make_report(self, name, **options)

    def picture(self) -> "Picture":
        from mazepup.training.messages import portrait

        return portrait(self)

    # Keeping it.

    def copy(self) -> "Agent":
        """A second agent just like this one, in the very same world."""
        from mazepup.training.copying import copy_of

        return copy_of(self)

    def save(self, name: FileName) -> None:
        """Save it, like `agent.save("pup.json")`. A name that ends in .svg, .html or .txt saves its picture."""
        from mazepup.training.storage import saving

        saving.save(self, name)

    @classmethod
    def open(cls, name: FileName, world: Any = None, **own: Any) -> "Agent":
        """Open a saved agent. Code is never saved, so give a `world`, `rule` or `method` of your own again."""
        from mazepup.training.storage import saving

        return saving.open_agent(name, world, **own)

    @classmethod
    def from_table(cls, world: Any, table: Any, history: Iterable[Any] | None = None, **settings: Any) -> "Agent":
        """An agent whose table was learnt elsewhere: `{state: {action: value}}`, `{state: [values]}` or an array."""
        from mazepup.training.storage.importing import fill

        agent = cls(world, **settings)
        fill(agent, table, history)
        return agent
