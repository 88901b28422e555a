"""All that a user can do with an agent. The work is done by the modules that it hands itself to."""

from collections.abc import Iterable
from random import Random
from typing import TYPE_CHECKING, Any, Self

from mazepup.basics.files import FileName
from mazepup.basics.settings import check_number, check_whole
from mazepup.basics.world import Action, State, check_done
from mazepup.basics.world_info import ANYWHERE
from mazepup.learning.deep.learner import DeepLearner
from mazepup.pictures.page.showable import Showable
from mazepup.training import messages
from mazepup.training.core import AgentCore
from mazepup.training.own_code.method import OwnMethod
from mazepup.training.past import Past
from mazepup.training.results.history import History
from mazepup.training.results.route import Route, policy_route
from mazepup.training.results.step import Step
from mazepup.training.results.table import Policy, Table
from mazepup.training.stepper import Stepper, open_episode, own_episode_at
from mazepup.training.trainer import Training
from mazepup.training.values import AgentValues, QuickTable

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture
    from mazepup.training.coaching.help import Help
    from mazepup.training.diagnosis import Diagnosis
    from mazepup.training.replay.timeline import Timeline
    from mazepup.training.results.explanation import Explanation
    from mazepup.training.results.tested import Tested
    from mazepup.training.results.testing import Test
    from mazepup.training.results.weights import Weights


class Agent(AgentCore, Showable):
    """A learner in a world. Any setting that is left out is chosen to suit the world.

    >>> from mazepup import Maze
    >>> agent = Agent(Maze(), seed=1)
    >>> agent.train(200).learnt, agent.route().steps
    (True, 40)
    """

    # Where it has got to.

    @property
    def rng(self) -> Random:
        """Its source of chance. A method of your own should use this, so that the seed covers it too."""
        return self._past.rng

    @property
    def is_on_policy(self) -> bool:
        """Whether it learns the value of what it really does, exploring and all, as SARSA does."""
        return self.learner.is_on_policy

    @property
    def history(self) -> History:
        """A row for each episode."""
        return self._past.history

    @property
    def tested(self) -> "Tested":
        """A score for each test that `train()` made on the way, in a world like CartPole. It shows both curves."""
        from mazepup.training.results.tested import Tested

        return Tested(self._past.scores, self.history, self.in_force.info.solved_at)

    @property
    def episode(self) -> Stepper | None:
        """The episode that `step()` is part way through, if any."""
        return self._past.open_episode

    @property
    def steps(self) -> int:
        """How many steps it has learnt from."""
        return self._past.history.total_steps + self._past.moment[1]

    @property
    def planned(self) -> int:
        """How many updates it has made from remembered steps, as Dyna-Q does."""
        return self.learner.planned

    @property
    def last_step(self) -> Step | None:
        """The latest step and its update."""
        return self._past.last_step()

    # What it knows.

    @property
    def table(self) -> Table:
        """Its guess for each state and action: `agent.table[(0, 0)]["down"]`. A value can be set by hand."""
        table: Table | None = self._worked_out.get(Table)
        if table is None:
            if isinstance(self.method, str):
                return Table(AgentValues(self))
            table = self._worked_out[Table] = QuickTable(AgentValues(self))
        return table

    @property
    def policy(self) -> Policy:
        """What it does with exploring off. `policy[state]` is its likeliest action; `.chances(state)` gives all."""
        return Policy(AgentValues(self))

    @property
    def weights(self) -> "Weights":
        """Its weights, if it has any: `agent.weights["blocked"]["back left"]`. A weight can be set by hand."""
        from mazepup.training.results.deep_weights import DeepWeights
        from mazepup.training.results.features.linear_weights import LinearWeights
        from mazepup.training.results.weights import Weights

        if isinstance(self.learner, DeepLearner):
            return DeepWeights(self)
        return LinearWeights(self) if self.learner.is_linear else Weights(self)

    # Learning.

    def train(self, episodes: int | None = None, **mistaken: Any) -> Training:
        """Train for so many episodes or, with no number, until it has learnt, cannot learn, or has spent its budget."""
        messages.refuse_settings(self, mistaken)
        training = Training(self, episodes)
        with messages.telling(training) as report:
            training.finish(report)
        return training

    def watch(self) -> None:
        """Train for one episode, drawn move by move."""
        from mazepup.training.results.film import watch

        watch(self)

    def step(self, action: Action = None) -> Step | None:
        """Take one step and learn from it. Give an action to take over. There is no step if it starts on the goal."""
        if not self.episode:
            self.look_again()
        if action is not None:
            return self.help.take_over(action)
        return episode.step() if (episode := open_episode(self)) else None

    def choose(self, state: State) -> Action:
        """Pick an action, for a loop of your own."""
        return own_episode_at(self, state).ask()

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
        reward, next_state, done = (
            check_number("reward", reward),
            self.in_force.checked_state(next_state),
            check_done(done),
        )
        own_episode_at(self, state).tell(next_state, reward, done, cut_off, action=action, next_action=next_action)

    def forget(self) -> None:
        """Wipe the table and the history. A seed that was given starts again; otherwise a new one is drawn."""
        self.seed = self._seed if self._seed_given else None
        if isinstance(self.method, OwnMethod):
            self.method.forget()
        self.take_past(Past(self.rng))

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
        self.look_again()
        return policy_route(AgentValues(self), self.in_force.settings.step_limit, start)

    def test(self, episodes: int = 100) -> "Test":
        """Play episodes with exploring and learning off."""
        from mazepup.training.results.testing import Test

        self.look_again()
        return Test(self, check_whole("episodes", episodes, 1, 1e6))

    def explain(self) -> "Explanation":
        """The last update: the formula with its numbers."""
        from mazepup.training.results.bandits.gradient import GradientExplanation
        from mazepup.training.results.deep_explanation import DeepExplanation
        from mazepup.training.results.explanation import Explanation

        step, learner = self.last_step, self.past.learner
        if step and isinstance(learner, DeepLearner) and step.method == learner.name:
            return DeepExplanation(step, self.world, self.rule, learner)
        if step and step.method == "gradient-bandit":
            return GradientExplanation(step, self.world)
        return Explanation(step, self.world, self.rule, learner.shift)

    def diagnose(self) -> "Diagnosis":
        """Why it falls short of the best, and what to try."""
        from mazepup.training.diagnosis import diagnose

        return diagnose(self)

    @property
    def timeline(self) -> "Timeline":
        """Its past: the agent as it was after any episode, and how each value has changed."""
        from mazepup.training.replay.timeline import Timeline

        self.past.timeline = self.past.timeline or Timeline(self)  # It keeps marks, to be quicker next time.
        return self.past.timeline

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
        return messages.portrait(self)

    # Keeping it.

    def save(self, name: FileName) -> None:
        """Save it, like `agent.save("pup.json")`. A name that ends in .svg, .html or .txt saves its picture."""
        from mazepup.training.storage.writing import save

        save(self, name)

    @classmethod
    def open(cls, name: FileName, world: Any = None, **own: Any) -> Self:
        """Open a saved agent. Code is never saved, so give a `world`, `rule`, `method` or `features` again."""
        from mazepup.training.storage.reading import read_saved

        return cls.from_data(read_saved(name), world, **own)

    def to_data(self) -> dict[str, Any]:
        """Everything about it, in a form that JSON can hold."""
        from mazepup.training.storage.writing import to_data

        return to_data(self)

    @classmethod
    def from_data(cls, data: Any, world: Any = None, **own: Any) -> Self:
        """The opposite of `to_data`."""
        from mazepup.training.storage.reading import from_data

        return from_data(cls, data, world, **own)

    @classmethod
    def from_table(cls, world: Any, table: Any, history: Iterable[Any] | None = None, **settings: Any) -> "Agent":
        """An agent whose table was learnt elsewhere: `{state: {action: value}}`, `{state: [values]}` or an array."""
        from mazepup.training.storage.importing import fill

        agent = cls(world, **settings)
        fill(agent, table, history)
        return agent
