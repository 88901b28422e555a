"""What a report says about an agent, section by section."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import isfinite
from typing import TYPE_CHECKING, Any, NamedTuple

from mazepup import __version__
from mazepup.basics.errors import BadValueError
from mazepup.basics.scene import Cell
from mazepup.basics.words import count, listing, number
from mazepup.basics.world import Action, State
from mazepup.basics.world_info import info_of
from mazepup.learning.methods import idle_settings
from mazepup.learning.schedule import Schedule
from mazepup.pictures.charts.lines import Chart, Series
from mazepup.pictures.grid import MOST_SQUARES
from mazepup.pictures.page.picture import Picture, Words
from mazepup.pictures.page.sheet import Sheet
from mazepup.pictures.page.showable import Record
from mazepup.training.compare.batches import Batch, run_plans
from mazepup.training.own_code.method import Own
from mazepup.training.replay.timeline import ValuesOverTime
from mazepup.training.report import figures
from mazepup.training.report.paper import HALF_CHART, Heading, Typed, in_pairs
from mazepup.training.results.solution import Solution, solve
from mazepup.training.storage.importing import ELSEWHERE

USUAL_RUNS, MOST_PROGRAM_LINES = 5, 24

if TYPE_CHECKING:
    from mazepup.training.agent import Agent


UNTRIED = (
    "A square is shaded, with no arrow, where the highest value is only an untried action's first guess. "
    "Away from the route, an arrow may rest on very few tries."
)


class Recorded(NamedTuple):
    """What is known of a run that was made by the author's own program."""

    settings: Mapping[str, Any] = {}
    values: Sequence[ValuesOverTime] = ()
    unit: str = "episode"  # Or "sweep", for a planner.
    from_start: bool = True  # False with exploring starts.


class Sections:
    """Writes each section, and gathers the `figures` and the `data` behind them."""

    def __init__(self, agent: "Agent", recorded: Recorded) -> None:
        self.recorded, self.unit = recorded, recorded.unit
        self.route, self.agent, self.model = agent.route(), agent, agent.model
        agent.prepare()
        self.figures: dict[str, Picture] = {}
        self.data: dict[str, Iterable[Record]] = {"table": agent.table.records(), "history": agent.history.records()}
        self.elsewhere = agent.past.diary.lost_because == ELSEWHERE
        self.on_route = [state for state in dict.fromkeys(self.route.states) if self.row(state)]
        self.exact, self.best = self._solve(agent.gamma), self._solve(1)

    def _solve(self, gamma: float) -> Solution | None:
        try:
            solution = solve(self.agent.world, gamma) if self.model else None
        except BadValueError:  # A world that never ends has no total at gamma 1.
            return None
        return None if solution is None or solution.problem else solution

    def row(self, state: State) -> dict[Action, float]:
        """A state's values, or nothing if there is no choice to make there."""
        return dict(self.agent.table[state].items()) if state in self.agent.in_force.states() else {}

    def is_tried(self, state: State, action: Action) -> bool:
        """Whether a value comes from experience, and is not just the first guess."""
        learner = self.agent.learner
        tries = learner.tries(state)
        return action in tries and bool(tries[action] or learner.peek(state, (action,))[0] != learner.start_value)

    def _keep(self, name: str, picture: Picture) -> Picture:
        self.figures[name] = picture
        return picture

    def method(self) -> Iterator[Picture]:
        """The method and its settings."""
        agent, given = self.agent, self.agent.given()
        yield Heading("Method and settings")
        if self.recorded.settings:
            told = f"The table comes from the author's own program, after {count(len(agent.history), self.unit)}."
            shown = dict(self.recorded.settings)
        elif self.elsewhere:
            told = "This table was learnt elsewhere. mazepup did not see how, and shows only the settings it was told."
            shown = {"gamma": agent.gamma} | given
        else:
            told = Own.about if agent.rule else agent.learner.about
            told += f" It was trained for {count(len(agent.history), 'episode')} ({count(agent.steps, 'step')})."
            told += " Its settings or world changed on the way; these are the last." * (
                len(agent.past.diary.changes) > 1
            )
            names = [name for name in agent.settings() if name not in idle_settings(agent.method)]
            shown = {name: getattr(agent, name) for name in names} | {"seed": agent.seed}
        settings = [f"{name} {_shown(value)}" for name, value in shown.items()]
        if not self.elsewhere and agent.in_force.settings.patience:
            settings.append("a learning rate that falls as an action is tried more often")
        of_world = settable.given() if (settable := agent.in_force.info.settable) else {}
        world = [name_of(agent.world), *(f"{name} {_shown(value)}" for name, value in of_world.items())]
        world += [count(len(self.model.states), "state")] if self.model else []
        yield Words(told, f"Settings: {listing(settings)}.", f"World: {', '.join(world)}.")
        schedules = {name: value for name, value in shown.items() if isinstance(value, Schedule)}
        if schedules and agent.history:
            xs = figures.spread(range(len(agent.history) + 1), 100)
            lines = [Series(name, xs, list(map(schedule.at, xs))) for name, schedule in schedules.items()]
            yield self._keep("schedules", Chart(lines, "episode", listing(schedules), size=(HALF_CHART[0], 130)))

    def rewards(self, runs: int | None) -> Iterator[Picture]:
        """Reward against episodes, and how the episodes ended."""
        agent, diary = self.agent, self.agent.past.diary
        yield Heading(f"Reward against {self.unit}s")
        if not agent.history:
            yield Words("There is no history of episodes, so no curve can be shown.")
            return
        histories, told = [agent.history], "This is one run."
        if self.recorded.settings:
            told += " Each reward is that of the table's route after a sweep." * (self.unit == "sweep")
        elif self.model is None and runs is None and not self.elsewhere:
            told += " Its world is a live one, so other seeds are trained only if you ask for more runs."
        elif (self.model and diary.lost_at is not None) or self.elsewhere:
            told += f" Other seeds cannot be tried, because {diary.lost_because}."
        elif more := (runs or USUAL_RUNS) - 1:
            (group,) = run_plans(
                [({}, Batch.like(agent, len(agent.history), range(agent.seed + 1, agent.seed + 1 + more)))]
            )
            histories += [run.history for run in group.runs]
            told = f"Seeds {agent.seed + 1} to {agent.seed + more} were trained afresh, for as many episodes."
            told += f" Of those, {sum(bool(run.learnt) for run in group.runs)} passed the referee." * bool(self.model)
        self.data["rewards"] = (
            {"episode": episode}
            | {f"seed_{agent.seed + run}" if len(row) > 1 else "reward": reward for run, reward in enumerate(row)}
            for episode, row in enumerate(zip(*(history.rewards for history in histories), strict=True), 1)
        )
        best = self.best.value if self.best else None
        yield self._keep("rewards", figures.reward_chart(histories, best, self.unit, self.recorded.from_start))
        yield Words(told)
        yield Heading(f"How {'episodes' if self.unit == 'episode' else 'the routes'} ended")
        if all(row.stopped_by == "being stopped" for row in agent.history):
            yield Words("The history does not say how its episodes ended.")
        else:
            yield figures.endings_sheet(agent.world, agent.history, self.unit)

    def values(self, states: Sequence[State]) -> Iterator[Picture]:
        """Q and V over time."""
        agent = self.agent
        yield Heading("Values over time")
        states = states or figures.spread(self.on_route, 4)
        try:
            watched = list(self.recorded.values) or [agent.timeline.values(state) for state in states]
        except BadValueError:
            watched = []
        watched = [one for one in watched if one.values and len(one.episodes) > 1]
        if not watched:
            why = agent.past.diary.lost_because or "it has not been trained"
            yield Words(f"These cannot be shown, because {why}.")
            return
        self.data["values"] = (
            {"state": str(one.state), "episode": episode, "action": action, "value": value}
            for one in watched
            for action, values in one.values.items()
            for episode, value in zip(one.episodes, values, strict=True)
        )
        charts = [figures.action_values_chart(one, self.unit) for one in figures.spread(watched, 2)]
        yield from in_pairs([self._keep(f"q-{place}", chart) for place, chart in enumerate(charts, 1)])
        yield self._keep("v", figures.state_values_chart(watched, self.unit))

    def policy(self, boxes: Sequence[Cell]) -> Iterator[Picture]:
        """The final policy and table."""
        agent, states = self.agent, self.agent.in_force.states()
        yield Heading("Final policy and table")
        told = self.route.sentence("With exploring off, its route")
        tried = sum(any(self.is_tried(state, action) for action in self.row(state)) for state in states)
        told += f" Something was tried in {tried:,} of {count(len(states), 'state')}."
        grids = figures.policy_grids(agent.world, self.route.states, self.row, self.is_tried, boxes)
        grids = grids if len(states) <= MOST_SQUARES or figures.has_box(agent.world) else []
        key = "Each square shows its best action and, where there is room, its value. " * bool(grids)
        yield Words(told, key + UNTRIED * any(grid.shaded for grid in grids))
        yield from (self._keep(f"policy-{place}", grid) for place, grid in enumerate(grids, 1))
        few = len(states) <= figures.MOST_TABLE_ROWS
        shown = [state for state in agent.table if self.row(state)] if few else self.on_route
        about = "Every state" if few else "The states on its route"
        yield figures.table_sheet(shown, self.row, self.is_tried, self.exact.values if self.exact else None, about)

    def distance(self) -> Iterator[Picture]:
        """How far it is from the exact answer, and why."""
        agent = self.agent
        yield Heading("Distance from the exact answer")
        if self.exact:
            exact = self.exact.values
            groups: Mapping[str, Iterable[State]] = {
                "the route's first": self.on_route[:1],
                "on its route": self.on_route,
            }
            rows = [self._errors(name, states, exact) for name, states in {**groups, "all": exact}.items()]
            told = self.exact.sentence()
            told += f" The best total reward is {number(self.best.value)}." if self.best else ""
            yield Words(told)
            yield Sheet(
                ["states", "counted", "mean error in V", "largest error", "best action is right"],
                rows,
                f"At gamma {number(agent.gamma, 6)}. Only states whose highest value was tried are counted.",
            )
        else:
            yield Words(f"This world has no exact values{f' at gamma {number(agent.gamma, 6)}' * bool(self.model)}.")
        yield Heading("Diagnosis")
        if self.elsewhere and self.model:
            diagnosis = agent.diagnose()
            unseen = "It falls short of the best. Its training was not seen, so the cause cannot be named."
            sure = diagnosis.blame != "agent" or (diagnosis.cause == "gamma-too-low" and "gamma" in agent.given())
            yield Words(diagnosis.headline, diagnosis.explanation) if sure else Words(unseen)
        else:
            yield Words(*agent.diagnose().paragraphs())

    def _errors(self, name: str, states: Iterable[State], exact: Mapping[State, float]) -> list[object]:
        assert self.exact is not None
        errors, right = [], 0
        for state in states:
            row = self.row(state)
            if row and isfinite(exact[state]) and self.is_tried(state, best := max(row, key=row.__getitem__)):
                errors.append(abs(row[best] - exact[state]))
                right += self.exact.table[state][best] >= exact[state] - 1e-9 * (1 + abs(exact[state]))
        if not errors:
            return [name, 0]
        return [name, len(errors), round(sum(errors) / len(errors), 3), round(max(errors), 3), right]

    def reproducing(self) -> Iterator[Picture]:
        """How to get the same numbers again."""
        agent = self.agent
        yield Heading("How to reproduce it")
        if not (agent.steps or self.elsewhere):
            yield Words("There is nothing to reproduce: it has not been trained.")
            return
        if self.model is None and not self.elsewhere:
            episodes = count(len(agent.history), "episode")
            yield Words(f"With mazepup {__version__}, train for {episodes} in the same world, with the settings above.")
            return
        if self.recorded.settings:
            yield Words("Run the author's program with the settings above.")
            return
        if agent.past.diary.lost_at is not None:
            yield Words(f"Run the author's own program. mazepup cannot run it again: {agent.past.diary.lost_because}.")
            return
        try:
            program = agent.as_python()
        except BadValueError:
            yield Words(f"Run the author's own program with mazepup {__version__} and seed {agent.seed}.")
            return
        self.program = program
        lines = program.splitlines()
        if len(lines) > MOST_PROGRAM_LINES or max(map(len, lines)) > 400:
            yield Words(f"With mazepup {__version__}, run program.py, which is saved with this report's figures.")
        else:
            yield from (Words(f"With mazepup {__version__}, this program gives the same table."), Typed(program))

    program = ""


def name_of(world: Any) -> str:
    """What a world is called. A Gymnasium environment goes by its own name, not its wrapper's."""
    env = gym.env if (gym := info_of(world).gym) else None
    return str(getattr(getattr(env, "spec", None), "id", None) or type(getattr(env, "unwrapped", world)).__name__)


def _shown(value: Any) -> str:
    return number(value, 6) if isinstance(value, float) else f"{getattr(value, '__name__', value)!s:.80}"
