"""Training for many rounds at once, and hearing afterwards what the referee would have said after each."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from mazepup.basics.world import Action, State
from mazepup.basics.world_info import ANYWHERE
from mazepup.learning import kernel
from mazepup.learning.loop import Log
from mazepup.learning.model import Model
from mazepup.learning.policy import HighestValues
from mazepup.learning.rounds import PolicyNotes, run_rounds
from mazepup.training.loop_run import LoopRun, suits_the_loop
from mazepup.training.results.route import Pick, Route, route_of
from mazepup.training.trainer import Pace, Training
from mazepup.training.verdict import Verdict, has_learnt

if TYPE_CHECKING:
    from mazepup.training.agent import Agent


class Stretch:
    """One agent's training up to `goal` episodes. A round ends at each multiple of `every` episodes.

    >>> from mazepup import Agent, Maze
    >>> stretch = Stretch(Agent(Maze(), seed=1), goal=200, every=5)
    >>> for _ in stretch.train(Pace()):
    ...     pass
    >>> stretch.had_learnt(5), stretch.had_learnt(200)
    (False, True)
    """

    def __init__(self, agent: "Agent", goal: int, every: int) -> None:
        self.agent, self.goal = agent, goal
        self.rounds = range((len(agent.history) // every + 1) * every, goal + 1, every)  # The episodes that end one.
        self._notes: PolicyNotes | None = None
        self._learnt: dict[int, bool] = {}
        self._latest: EarlierVerdict | None = None

    def train(self, pace: Pace) -> Iterator[None]:
        """Pause after each slice. If its policy cannot be noted, it stops for the referee after every round."""
        agent = self.agent
        if len(self.rounds) > 1 and (rows := _rows_to_note(agent)):
            self._notes = PolicyNotes(self.rounds, rows)
            yield from pace.slices(NotedTraining(agent, self.goal - len(agent.history), self._notes))
            return
        for episodes in self.rounds:
            yield from pace.slices(Training(agent, episodes - len(agent.history)))
            self._learnt[episodes] = has_learnt(agent)
        if len(agent.history) < self.goal:
            yield from pace.slices(Training(agent, self.goal - len(agent.history)))

    def had_learnt(self, episodes: int) -> bool:
        """Whether the referee passes it as it was at the end of a round, or of the whole stretch."""
        if episodes not in self._learnt:
            self._learnt[episodes] = self._judge(episodes)
        return self._learnt[episodes]

    def _judge(self, episodes: int) -> bool:
        agent, model = self.agent, self.agent.model
        if not (self._notes and model and episodes in self.rounds):
            assert episodes == len(agent.history)
            return has_learnt(agent)
        places = self._notes.after(episodes)
        if not (self._latest and self._latest.holds_for(places, episodes)):
            self._latest = EarlierVerdict(agent, model, places, episodes)
        return self._latest.learnt


def policies_at(agent: "Agent", moments: range) -> Iterator[tuple[int, Pick]]:
    """Train up to the last of these counts of episodes, and give each with the policy as it was then.

    Where it can, it does all the training in one go. Use each policy before asking for the next.

    >>> from mazepup import Agent, Maze
    >>> [pick((0, 1)) for _, pick in policies_at(Agent(Maze("X1Y"), seed=1), range(50, 101, 50))]
    ['right', 'right']
    """
    if len(moments) > 1 and (rows := _rows_to_note(agent)) and (model := agent.model):
        notes = PolicyNotes(moments, rows)
        NotedTraining(agent, moments[-1] - len(agent.history), notes).finish()
        yield from ((episodes, _picking(model, notes.after(episodes).__getitem__)) for episodes in moments)
        return
    for episodes in moments:
        Training(agent, episodes - len(agent.history)).finish()
        yield episodes, agent.policy.__getitem__


def _picking(model: Model, place: Callable[[int], int]) -> Pick:
    """Turn a policy by number into one by state."""

    def pick(state: State) -> Action:
        number = model.numbers[state]
        return model.actions[number][place(number)]

    return pick


def _rows_to_note(agent: "Agent") -> list[int] | None:
    """The table's row for each state, if the loop does all its training and its policy is their highest values."""
    now = agent.prepare()
    if not (now.model and now.info.is_sealed and now.info.exam is None and suits_the_loop(agent)) or agent.episode:
        return None
    if agent.steps < now.info.changes_at:
        return None  # The referee must judge each round in the world as it stood then.
    rows, policy = now.learner.fit(now.model).rows, now.learner.policy().numbered(now.model)
    return list(rows) if isinstance(policy, HighestValues) and policy.table is now.learner else None


class NotedTraining(Training):
    """Training that fills in some notes as it goes."""

    def __init__(self, agent: "Agent", episodes: int, notes: PolicyNotes) -> None:
        super().__init__(agent, episodes)
        self.notes = notes

    def run_loop(self, run: LoopRun) -> None:
        kernel.run(run.work, run_rounds, *run.arguments, Log(1, run.world.most_actions), self.notes)


class EarlierVerdict(Verdict):
    """The verdict on an agent as it was after so many episodes, when `places` was its policy."""

    def __init__(self, agent: "Agent", model: Model, places: Sequence[int], episodes: int) -> None:
        super().__init__(agent, model)
        asked = self._asked = dict[int, int]()

        def policy(state: int) -> int:
            place = asked[state] = places[state]
            return place

        self.policy, self.explore = policy, agent.in_force.settings.explore_at(episodes)

    def holds_for(self, places: Sequence[int], episodes: int) -> bool:
        """Whether, at another time, the referee would have had the same answer to everything that it has asked."""
        if self.allows_for_exploring and self.explore != self.agent.in_force.settings.explore_at(episodes):
            return False
        return list(map(places.__getitem__, self._asked)) == list(self._asked.values())

    def route(self, start: State = ANYWHERE) -> Route:
        pick = _picking(self.model, self.policy)
        return route_of(self.agent.world, pick, self.agent.in_force.settings.step_limit, start)
