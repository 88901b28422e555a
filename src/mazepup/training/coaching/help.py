"""A person in the loop: showing, taking over, advising, praising and scolding, and undoing any of them."""

from collections.abc import Callable, Iterable
from random import Random
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import BadTypeError, BadValueError
from mazepup.basics.messages import phrase, plural
from mazepup.basics.settings import check_whole
from mazepup.basics.words import quoted, sentences
from mazepup.basics.world import Action, State
from mazepup.basics.world_info import info_of
from mazepup.learning.codes import NOTHING, STOPPED_BY
from mazepup.learning.solver.survey import survey_of
from mazepup.pictures.outputs.progress import progress
from mazepup.pictures.page.showable import Record, Showable
from mazepup.training.coaching.knowing import look_at
from mazepup.training.coaching.record import KINDS, Deed, plain_outcome
from mazepup.training.endings import NAMES
from mazepup.training.episode import Episode, check_action
from mazepup.training.replay.lost import Lost
from mazepup.training.results.route import Route
from mazepup.training.results.step import Choice, Step, written_up
from mazepup.training.stepper import Stepper, open_episode
from mazepup.training.trainer import Training

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture
    from mazepup.training.agent import Agent
    from mazepup.training.coaching.results import Savings, Unsure

Adviser = Callable[[State], Action]


class Demonstration(Episode):
    """An episode that a person steers with `take(action)`. The agent learns nothing until `finish()`."""

    def __init__(self, agent: "Agent", luck: str = "") -> None:
        self.luck = luck or f"shown {agent.seed} {agent.steps}"  # With the same luck, the same actions slip.
        super().__init__(agent.world, Random(self.luck), agent.step_limit)
        self.agent, self.route = agent, Route(agent.world, self.state, self.reward)
        self.offered = [self.actions]

    def take(self, action: Action) -> float:
        return self.note(action, *self.attempt(action))

    def note(self, action: Action, next_state: State, reward: float, done: bool, cut_off: bool = False) -> float:
        """Take in a step that was made elsewhere, such as by a robot."""
        check_action(action, self.actions, self.state)
        reward = self.record(next_state, reward, done, cut_off)
        self.route.add(action, reward, self)
        self.offered.append(self.actions)
        return reward

    def finish(self) -> Route:
        """Learn from the steps, last to first, so that news of the ending gets all the way back in one go."""
        agent, route = self.agent, self.route
        if not route.steps:
            raise BadValueError(phrase("A demonstration needs at least one step."))
        agent.help.note("demonstration", zip(route.states, route.actions, strict=False))
        if agent.episode:
            agent.episode.stop()
        route.stopped_by = self.stopped_by = self.stopped_by or "being stopped"
        now, past = agent.prepare(), agent.past
        learner = now.learner
        learner.begin_episode(now.settings, len(past.history))
        rows = [learner.row(*pair) if pair[1] else NOTHING for pair in zip(route.states, self.offered, strict=True)]
        for step in reversed(range(route.steps)):
            state, action, reward, ahead = route.states[step], route.actions[step], route.rewards[step], rows[step + 1]
            stopped_by, shown = route.stopped_by * (step + 1 == route.steps), NOTHING
            if ahead != NOTHING:
                after, offered = route.states[step + 1], self.offered[step + 1]
                shown = learner.likeliest(after, offered) if stopped_by else offered.index(route.actions[step + 1])
            before, place = learner.values_in(rows[step])[:], self.offered[step].index(action)
            learner.make_room(1)
            sums = learner.learn_shown(rows[step], place, reward, ahead, shown, STOPPED_BY.index(stopped_by), past.rng)
            learner.after_learning()
            where = state, self.offered[step], before, Choice(action, "told")
            led_to = reward, route.states[step + 1], stopped_by, ahead, shown
            told = written_up(((now.info, learner, learner.explore, learner.gamma), where, led_to, sums))
            past.latest = told._replace(method=learner.shown_as or learner.name)
        agent.history.add(route.steps, self.reward, route.stopped_by)
        return route


class Help(Showable):
    """The ways to help one agent, and the record of it. `agent.help` is one."""

    def __init__(self, agent: "Agent") -> None:
        self.agent = agent

    def __len__(self) -> int:
        return len(self.agent.past.coaching.deeds)

    def demonstrate(self, actions: Iterable[Action]) -> Route:
        """Show one episode. If an action cannot be taken, nothing is learnt."""
        if isinstance(actions, str) or not isinstance(actions, Iterable):
            raise BadTypeError(
                phrase('Give a list of actions, like ["down", "right"]. You gave {actions}.', actions=quoted(actions))
            )
        self.agent.look_again()
        shown, actions = Demonstration(self.agent), list(actions)
        for action in actions:
            if shown.stopped_by:
                problem = plural(
                    "The episode is over after {n} step ({ending}), but you gave {actions}.",
                    "The episode is over after {n} steps ({ending}), but you gave {actions}.",
                    shown.steps,
                    ending=phrase(NAMES[shown.stopped_by]),
                    actions=plural("{n} action", "{n} actions", len(actions)),
                )
                raise BadValueError(sentences(problem, phrase("Nothing has been learnt.")))
            shown.take(action)
        return shown.finish()

    def episode(self) -> Stepper | None:
        """The episode that is under way, or a new one. None if it is over as soon as it starts."""
        return open_episode(self.agent)

    def take_over(self, action: Action, outcome: Any = None) -> Step | None:
        """Choose the next step for it. `outcome` is (next_state, reward, done), if the step was made elsewhere."""
        return self._steer("taking over", action, outcome)

    @property
    def questions(self) -> int:
        """The most questions that it may ask."""
        return self.agent.past.coaching.questions

    @questions.setter
    def questions(self, most: int) -> None:
        self.agent.past.coaching.questions = check_whole("questions", most)

    @property
    def questions_left(self) -> int:
        """How many more it may ask."""
        return max(0, self.questions - len(self.agent.past.coaching.asked))

    def is_asking(self) -> bool:
        """Whether it asks for advice before its next step: nothing has gone well here, and it has not yet asked."""
        agent, episode = self.agent, self.episode()
        if (
            not episode
            or not self.questions_left
            or episode.state in agent.past.coaching.asked
            or len(episode.actions) < 2
        ):
            return False
        return max(agent.table[episode.state].values()) <= max(0, agent.start_value)

    def decline(self) -> None:
        """Leave its question unanswered. It will not ask here again."""
        if self.is_asking() and self.agent.episode:
            self.agent.past.coaching.asked.append(self.agent.episode.state)

    @property
    def bonus(self) -> float:
        """What advice adds to a value. Without it, a step that costs would look worse than those never tried."""
        model, suggested = self.agent.model, info_of(self.agent.world).suggests("advice_bonus")
        return float(suggested or (survey_of(model).scale / 5 if model else 1))

    def advise(self, action: Action, outcome: Any = None) -> Step | None:
        """As `take_over`, and then add the bonus to that action's value. The bonus is no part of the reward."""
        step = self._steer("advice", action, outcome)
        if step:
            self.agent.table[step.state][action] += self.bonus
        return step

    def train(self, adviser: Adviser, episodes: int = 1) -> None:
        """Train, putting each of its questions to `adviser(state)`, which gives an action or None."""
        goal = len(self.agent.history) + check_whole("episodes", episodes)
        while len(self.agent.history) < goal and (episode := self.episode()):
            if not self.questions_left:
                Training(self.agent, goal - len(self.agent.history)).finish()
                return
            action = adviser(episode.state) if self.is_asking() else None
            if action is None:
                self.decline()
                self.agent.step()
            else:
                self.advise(action)

    def judge(self, extra: float) -> None:
        """Change the last step's value as if its reward had been higher by `extra`."""
        step = self.agent.last_step
        if step is None:
            raise BadValueError(phrase("It has not taken a step yet, so there is nothing to praise or scold."))
        row = self.agent.table[step.state]
        value = row[step.action] + step.learning_rate * extra
        self.note("praise" if extra >= 0 else "scolding", [(step.state, step.action)], extra=extra)
        row[step.action] = value
        look_at(self.agent)

    def repeat(self, deed: Deed) -> None:
        """Give a piece of help that is on record."""
        actions = [action for _, action in deed.moves]
        if deed.kind == "demonstration":
            self.demonstrate(actions)
        elif deed.kind in ("praise", "scolding"):
            self.judge(deed.extra)
        else:
            (self.advise if deed.kind == "advice" else self.take_over)(actions[0], deed.outcome)

    def undo(self, times: int | None = 1) -> None:
        """Go back to just before the latest help, or with None to before any. What it has learnt since goes too."""
        agent, deeds = self.agent, self.agent.past.coaching.deeds
        if not deeds:
            raise BadValueError(phrase("It has had no help, so there is nothing to undo."))
        place = 0 if times is None else len(deeds) - check_whole("times", times, 1, len(deeds))
        while deeds[place].before is None:  # Too long ago to go back to exactly, so go back further.
            place -= 1
        before = deeds[place].before.copy()
        before.past.coaching.deeds, before.past.coaching.questions = deeds[:place], self.questions
        agent.take_past(before.past)

    def unsure(self) -> "Unsure":
        """Where it has little experience."""
        from mazepup.training.coaching.results import Unsure

        return Unsure(self.agent)

    def savings(self, runs: int = 20) -> "Savings":
        """The moves that it has needed, beside those that agents with no help need."""
        from mazepup.training.coaching.results import Savings

        savings = Savings(self.agent, check_whole("runs", runs, 1, 10_000))
        with progress(phrase("Training agents with no help")) as report:
            for share in savings.work():
                report(share, "")
        return savings

    def _steer(self, kind: str, action: Action, outcome: Any) -> Step | None:
        episode = self.episode()
        if episode is None:
            return None
        check_action(action, episode.actions, episode.state)
        asked = kind == "advice" and self.is_asking()
        before = self._before()
        state, result = episode.state, outcome or episode.attempt(action)  # A step that fails is not noted.
        self.note(kind, [(state, action)], before, outcome=outcome and plain_outcome(*outcome))
        self.agent.past.coaching.asked += [state] * asked
        return episode.tell(*result, action=action)

    def _before(self) -> "Agent":
        self.agent.prepare()
        look_at(self.agent)
        before = self.agent.copy()
        before.past.coaching.deeds = []
        return before

    def note(
        self,
        kind: str,
        moves: Iterable[tuple[State, Action]],
        before: "Agent | None" = None,
        extra: float = 0.0,
        outcome: Any = None,
    ) -> None:
        """Put a piece of help on record, before it is given."""
        agent, (episodes, steps) = self.agent, self.agent.past.moment
        agent.past.coaching.add(Deed(kind, episodes, tuple(moves), extra, before or self._before(), steps, outcome))
        agent.past.lose_track(Lost.COACHED)

    def records(self) -> Iterable[Record]:
        for deed in self.agent.past.coaching.deeds:
            actions = " ".join(str(action) for _, action in deed.moves)
            yield {"episode": deed.episodes + 1, "help": deed.kind, "state": str(deed.moves[0][0]), "actions": actions}

    def picture(self) -> "Picture":
        from mazepup.pictures.page.picture import Words
        from mazepup.pictures.page.sheet import Sheet

        rows = [
            list((record | {"help": phrase(KINDS[str(record["help"])])}).values())
            for record in map(dict, self.records())
        ]
        header = [phrase("episode"), phrase("help"), phrase("state"), phrase("actions")]
        return Sheet(header, rows) if rows else Words(phrase("It has had no help."))
