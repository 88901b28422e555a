"""What a report says about an agent, section by section."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import isfinite
from typing import TYPE_CHECKING, Any, NamedTuple

from mazepup import __version__
from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.scene import Cell
from mazepup.basics.words import listing, number, rounded, sentences
from mazepup.basics.world import Action, State
from mazepup.basics.world_info import info_of
from mazepup.learning.approximation.features import TABLE
from mazepup.learning.schedule import Schedule
from mazepup.pictures.charts.curve import Curve
from mazepup.pictures.charts.lines import Chart
from mazepup.pictures.grid import MOST_SQUARES
from mazepup.pictures.page.panels import Panels
from mazepup.pictures.page.picture import Picture, Words
from mazepup.pictures.page.sheet import Sheet
from mazepup.pictures.page.showable import Record
from mazepup.training.compare.batches import Batch
from mazepup.training.compare.running import run_plans
from mazepup.training.endings import has_routes
from mazepup.training.own_code.method import Own
from mazepup.training.replay.lost import Lost, why_lost
from mazepup.training.replay.timeline import ValuesOverTime
from mazepup.training.report import figures
from mazepup.training.report.paper import HALF_CHART, WIDE_CHART, Heading, Typed, in_pairs
from mazepup.training.results.findings import picture_of
from mazepup.training.results.solution import Solution, solve
from mazepup.training.values import AgentValues

USUAL_RUNS, MOST_PROGRAM_LINES = 5, 24

if TYPE_CHECKING:
    from mazepup.training.agent import Agent


UNTRIED = deferred(
    "A square is shaded, with no arrow, where the highest value is only an untried action's first "
    "guess. Away from the route, an arrow may rest on very few tries."
)
COUNTED = {  # By whether its table holds values, and not preferences.
    True: deferred("At gamma {gamma}. Only states whose highest value was tried are counted."),
    False: deferred("At gamma {gamma}. Only states whose likeliest action was tried are counted."),
}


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
        self.elsewhere = agent.past.diary.lost_because == Lost.ELSEWHERE
        self.has_values = not agent.learner.has_preferences
        self.is_decimal = agent.in_force.info.is_decimal  # Then every state has values, and none comes round again.
        visited = map(rounded, self.route.states[:-1]) if self.is_decimal else self.route.states
        self.on_route = [state for state in dict.fromkeys(visited) if self.row(state)]
        if not has_routes(agent.world):  # Any state is as telling as those of one episode.
            self.on_route = [state for state in agent.table if self.row(state)]
        self.exact, self.best = self._solve(agent.gamma), self._solve(1)

    def _solve(self, gamma: float) -> Solution | None:
        try:
            solution = solve(self.agent.world, gamma) if self.model else None
        except BadValueError:  # A world that never ends has no total at gamma 1.
            return None
        return None if solution is None or solution.problem else solution

    def row(self, state: State) -> dict[Action, float]:
        """A state's values, or nothing if there is no choice to make there."""
        is_listed = self.is_decimal or state in self.agent.in_force.states()
        return dict(self.agent.table[state].items()) if is_listed else {}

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
        yield Heading(phrase("Method and settings"))
        if self.recorded.settings:
            work = plural("{n} episode", "{n} episodes", len(agent.history))
            if self.unit == "sweep":
                work = plural("{n} sweep", "{n} sweeps", len(agent.history))
            told = phrase("The table comes from the author's own program, after {work}.", work=work)
            shown = dict(self.recorded.settings)
        elif self.elsewhere:
            told = phrase(
                "This table was learnt elsewhere. mazepup did not see how, and shows only the settings it was told."
            )
            shown = {"gamma": agent.gamma} | given
        else:
            changed = len(agent.past.diary.changes) > 1
            told = sentences(
                phrase(Own.about if agent.rule else agent.learner.about),
                plural(
                    "It was trained for {n} episode ({steps}).",
                    "It was trained for {n} episodes ({steps}).",
                    len(agent.history),
                    steps=plural("{n} step", "{n} steps", agent.steps),
                ),
                phrase("Its settings or world changed on the way; these are the last.") * changed,
            )
            names = [name for name in agent.settings() if name not in agent.in_force.idle_settings()]
            names = [name for name in names if name != "choice" or agent.learner.choice]
            names = [name for name in names if name != "features" or agent.features != TABLE]
            shown = {name: getattr(agent, name) for name in names} | {"seed": agent.seed}
        settings = [f"{name} {_shown(value)}" for name, value in shown.items()]
        if not self.elsewhere and agent.in_force.settings.patience:
            settings.append(phrase("a learning rate that falls as an action is tried more often"))
        of_world = settable.given() if (settable := agent.in_force.info.settable) else {}
        world = [name_of(agent.world), *(f"{name} {_shown(value)}" for name, value in of_world.items())]
        world += [plural("{n} state", "{n} states", len(self.model.states))] if self.model else []
        yield Words(
            told,
            phrase("Settings: {settings}.", settings=listing(settings)),
            phrase("World: {facts}.", facts=", ".join(world)),
        )
        schedules = {name: value for name, value in shown.items() if isinstance(value, Schedule)}
        if schedules and agent.history:
            xs = figures.spread(range(len(agent.history) + 1), 100)
            lines = [Curve(name, xs, list(map(schedule.at, xs))) for name, schedule in schedules.items()]
            yield self._keep(
                "schedules", Chart(lines, phrase("episode"), listing(schedules), size=(HALF_CHART[0], 130))
            )

    def rewards(self, runs: int | None) -> Iterator[Picture]:
        """Reward against episodes, and how the episodes ended."""
        agent, diary = self.agent, self.agent.past.diary
        sweeps = self.unit == "sweep"
        yield Heading(phrase("Reward against sweeps") if sweeps else phrase("Reward against episodes"))
        if not agent.history:
            yield Words(phrase("There is no history of episodes, so no curve can be shown."))
            return
        histories, told = [agent.history], [phrase("This is one run.")]
        if self.recorded.settings:
            told += [phrase("Each reward is that of the table's route after a sweep.")] * sweeps
        elif self.model is None and runs is None and not self.elsewhere:
            told += [phrase("Its world is a live one, so other seeds are trained only if you ask for more runs.")]
        elif (self.model and diary.lost_at is not None) or self.elsewhere:
            told += [phrase("Other seeds cannot be tried."), why_lost(diary.lost_because)]
        elif more := (runs or USUAL_RUNS) - 1:
            (group,) = run_plans(
                [({}, Batch.like(agent, len(agent.history), range(agent.seed + 1, agent.seed + 1 + more)))]
            )
            histories += [run.history for run in group.runs]
            first, last, passed = agent.seed + 1, agent.seed + more, sum(bool(run.learnt) for run in group.runs)
            told = [
                phrase("Seeds {first} to {last} were trained afresh, for as many episodes.", first=first, last=last)
            ]
            told += [phrase("Of those, {passed} passed the referee.", passed=passed)] * bool(self.model)
        self.data["rewards"] = (
            {"episode": episode}
            | {f"seed_{agent.seed + run}" if len(row) > 1 else "reward": reward for run, reward in enumerate(row)}
            for episode, row in enumerate(zip(*(history.rewards for history in histories), strict=True), 1)
        )
        best = self.best.value if self.best else None
        yield self._keep("rewards", figures.reward_chart(histories, best, self.unit, self.recorded.from_start))
        yield Words(sentences(*told))
        if agent.tested:
            self.data["tests"] = agent.tested.records()
            yield Heading(phrase("Exploring and tested"))
            yield self._keep("tests", agent.tested.curves().resized(WIDE_CHART))
        yield Heading(phrase("How the routes ended") if sweeps else phrase("How episodes ended"))
        if all(row.stopped_by == "being stopped" for row in agent.history):
            yield Words(phrase("The history does not say how its episodes ended."))
        else:
            yield figures.endings_sheet(agent.world, agent.history, self.unit)

    def values(self, states: Sequence[State]) -> Iterator[Picture]:
        """Q and V over time."""
        agent = self.agent
        yield Heading(phrase("Values over time") if self.has_values else phrase("Preferences over time"))
        states = states or figures.spread(self.on_route, 4)
        try:
            watched = list(self.recorded.values) or [agent.timeline.values(state) for state in states]
        except BadValueError:
            watched = []
        watched = [one for one in watched if one.values and len(one.episodes) > 1]
        if not watched:
            why = why_lost(agent.past.diary.lost_because) or phrase("It has not been trained.")
            yield Words(sentences(phrase("These cannot be shown."), why))
            return
        self.data["values"] = (
            {"state": str(one.state), "episode": episode, "action": action, "value": value}
            for one in watched
            for action, values in one.values.items()
            for episode, value in zip(one.episodes, values, strict=True)
        )
        charts = [
            figures.action_values_chart(one, self.unit, has_values=self.has_values)
            for one in figures.spread(watched, 2)
        ]
        yield from in_pairs([self._keep(f"q-{place}", chart) for place, chart in enumerate(charts, 1)])
        if self.has_values:
            yield self._keep("v", figures.state_values_chart(watched, self.unit))

    def policy(self, boxes: Sequence[Cell]) -> Iterator[Picture]:
        """The final policy and table."""
        agent, states = self.agent, self.agent.in_force.states()
        yield Heading(phrase("Final policy and table"))
        route = self.route.sentence(phrase("Its route with exploring off")) if has_routes(agent.world) else ""
        if self.is_decimal:
            yield Words(route)
            drawn = [self._keep("policy-1", agent.policy.picture())]
            if self.has_values and not agent.learner.policy().gives_chances:
                drawn.append(self._keep("values", agent.table.picture()))
            yield from in_pairs(drawn)
            return
        tried = sum(any(self.is_tried(state, action) for action in self.row(state)) for state in states)
        told = plural(
            "Something was tried in {tried:,} of {n} state.",
            "Something was tried in {tried:,} of {n} states.",
            len(states),
            tried=tried,
        )
        grids = figures.policy_grids(agent.world, self.route.states, self.row, self.is_tried, boxes)
        grids = grids if len(states) <= MOST_SQUARES or figures.has_box(agent.world) else []
        key = phrase("Each square shows its best action and, where there is room, its value.") * bool(grids)
        key = key if self.has_values else phrase("The numbers are preferences, not values. The highest is likeliest.")
        yield Words(sentences(route, told), sentences(key, phrase(UNTRIED) * any(grid.shaded for grid in grids)))
        yield from (self._keep(f"policy-{place}", grid) for place, grid in enumerate(grids, 1))
        if not has_routes(agent.world):
            yield from self._findings()
        few = len(states) <= figures.MOST_TABLE_ROWS
        shown = [state for state in agent.table if self.row(state)] if few else self.on_route
        about = phrase("The states on its route") if has_routes(agent.world) else phrase("Some states")
        about = phrase("Every state") if few else about
        exact = self.exact.values if self.exact and self.has_values else None
        yield figures.table_sheet(shown, self.row, self.is_tried, exact, about, has_values=self.has_values)

    def _findings(self) -> Iterator[Picture]:
        """The world's own pictures, two to a row."""
        picture = picture_of(self.agent.world, AgentValues(self.agent).findings())
        panels = [panel.picture() for _, panel in picture.panels] if isinstance(picture, Panels) else [picture]
        kept = [self._keep(f"policy-{place}", panel) for place, panel in enumerate(panels, 1)]
        yield from in_pairs(kept) if len(kept) > 1 else kept

    def distance(self) -> Iterator[Picture]:
        """How far it is from the exact answer, and why."""
        agent = self.agent
        yield Heading(phrase("Distance from the exact answer"))
        if self.exact:
            exact = self.exact.values
            groups = [
                (phrase("the route's first"), self.on_route[:1]),
                (phrase("on its route"), self.on_route),
                (phrase("all"), list(exact)),
            ][0 if has_routes(agent.world) else -1 :]
            best = phrase("The best total reward is {reward}.", reward=number(self.best.value)) if self.best else ""
            yield Words(sentences(self.exact.sentence(), best))
            errors = [phrase("mean error in V"), phrase("largest error")] * self.has_values
            yield Sheet(
                [phrase("states"), phrase("counted"), *errors, phrase("best action is right")],
                [self._errors(name, states, exact) for name, states in groups],
                phrase(COUNTED[self.has_values], gamma=number(agent.gamma, 6)),
            )
        elif self.model:
            yield Words(phrase("This world has no exact values at gamma {gamma}.", gamma=number(agent.gamma, 6)))
        else:
            yield Words(phrase("This world has no exact values."))
        yield Heading(phrase("Diagnosis"))
        if self.elsewhere and self.model:
            diagnosis = agent.diagnose()
            unseen = phrase("It falls short of the best. Its training was not seen, so the cause cannot be named.")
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
        sizes = [round(sum(errors) / len(errors), 3), round(max(errors), 3)] * self.has_values
        return [name, len(errors), *sizes, right]

    def reproducing(self) -> Iterator[Picture]:
        """How to get the same numbers again."""
        agent = self.agent
        yield Heading(phrase("How to reproduce it"))
        if not (agent.steps or self.elsewhere):
            yield Words(phrase("There is nothing to reproduce: it has not been trained."))
            return
        if agent.past.diary.lost_because == Lost.WENT_BACK:
            yield Words(phrase("With mazepup {version}, train it with no count of episodes.", version=__version__))
            return
        if self.model is None and not self.elsewhere and agent.past.diary.lost_at is not None:
            episodes = plural("{n} episode", "{n} episodes", len(agent.history))
            yield Words(
                phrase(
                    "With mazepup {version}, train for {episodes} in the same world, with the settings above.",
                    version=__version__,
                    episodes=episodes,
                )
            )
            return
        if self.recorded.settings:
            yield Words(phrase("Run the author's program with the settings above."))
            return
        if agent.past.diary.lost_at is not None:
            advice = phrase("Run the author's own program. mazepup cannot run it again.")
            yield Words(sentences(advice, why_lost(agent.past.diary.lost_because)))
            return
        try:
            program = agent.as_python()
        except BadValueError:
            yield Words(
                phrase(
                    "Run the author's own program with mazepup {version} and seed {seed}.",
                    version=__version__,
                    seed=agent.seed,
                )
            )
            return
        self.program = program
        lines = program.splitlines()
        if len(lines) > MOST_PROGRAM_LINES or max(map(len, lines)) > 400:
            yield Words(
                phrase(
                    "With mazepup {version}, run program.py, which is saved with this report's figures.",
                    version=__version__,
                )
            )
        else:
            yield from (
                Words(phrase("With mazepup {version}, this program gives the same table.", version=__version__)),
                Typed(program),
            )

    program = ""


def name_of(world: Any) -> str:
    """What a world is called. A Gymnasium environment goes by its own name, not its wrapper's."""
    env = gym.env if (gym := info_of(world).gym) else None
    return str(getattr(getattr(env, "spec", None), "id", None) or type(getattr(env, "unwrapped", world)).__name__)


def _shown(value: Any) -> str:
    return number(value, 6) if isinstance(value, float) else f"{getattr(value, '__name__', value)!s:.80}"
