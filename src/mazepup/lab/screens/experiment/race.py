"""The race: two agents that differ in one setting, once to watch or twenty times to be sure."""

from typing import TYPE_CHECKING, Any

from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.messages import phrase
from mazepup.basics.scene import BRIGHT, DIRECTIONS, HAZARD, LIGHT
from mazepup.basics.settings import Setting, check_word
from mazepup.basics.words import count, number
from mazepup.lab.screen import Event, handler
from mazepup.lab.screens.experiment.trial import RUNS, Experiment, Trial
from mazepup.lab.screens.experiment.words import LANES, many_races_result, race_result, usual_pace, winner
from mazepup.lab.shell.parts import part
from mazepup.lab.widgets.board import board
from mazepup.lab.widgets.controls import button, typed_number
from mazepup.learning.methods import idle_settings
from mazepup.pictures.charts.lines import Chart, Series
from mazepup.pictures.grid import GridPicture
from mazepup.pictures.page.showable import csv_text
from mazepup.training.agent import Agent
from mazepup.training.compare.comparison import Comparison, Group
from mazepup.training.compare.crowd import Crowd, Runner
from mazepup.worlds.built_in import options_as_python

if TYPE_CHECKING:
    from mazepup.lab.app import App

RACE_SECONDS = 7
REPAINTS = 3 * RACE_SECONDS  # So that the colours never flash more than three times a second.
MOVE_SETS = {
    "4 straight": "up down left right",
    "all 8": " ".join(DIRECTIONS),
    "down and right": "down right",
    "no up": "down left right",
    "no left": "up down right",
    "4 diagonal": "up-left up-right down-left down-right",
}
# A pair to start from, for each setting. Any other starts with the pupil's value on both sides.
PAIRS: dict[str, list[Any]] = {
    "learning_rate": [0.25, 1],
    "explore": [0.05, 0.6],
    "gamma": [0.3, 0.9],
    "method": ["q-learning", "sarsa"],
    "step_limit": [60, 1000],
    "start_value": [0, 1],
    "planning_steps": [1, 10],
    "hidden": [0, 8],
    "goal_reward": [1, 10],
    "step_reward": [0, -0.05],
    "hazard_reward": [0, -10],
    "light_reward": [0.02, 0.2],
    "bright_reward": [0.04, 0.4],
    "revisit_reward": [0, -0.25],
    "start_reward": [0, 5],
    "give_up": [None, -4],
    "slip": [0, 0.2],
    "moves": [MOVE_SETS["4 straight"].split(), MOVE_SETS["all 8"].split()],
}
NEEDS_TILE = {"hazard_reward": HAZARD, "light_reward": LIGHT, "bright_reward": BRIGHT}


class Race(Experiment):
    """Both lanes have the same seed, so that the setting is the only difference between them."""

    name = "race"

    def __init__(self, app: "App", model: Agent) -> None:
        super().__init__(app, model)
        self.many = False
        self.summary: Markup | None = None  # The chart and table of many races, which are slow to draw.
        self.painted: dict[int, tuple[object, GridPicture]] = {}  # Each lane's values, and when they were drawn.
        self.vary("learning_rate")

    def settings(self) -> dict[str, Setting[Any]]:
        """The settings of the agent and its world that can make a difference here."""
        tiles = "".join(self.model.world.scene().rows)
        idle = {name for name, tile in NEEDS_TILE.items() if tile not in tiles}
        idle |= idle_settings(self.model.method)
        every = Agent.settings() | self.model.world.settings()
        return {name: setting for name, setting in every.items() if name not in idle}

    def vary(self, name: str) -> None:
        self.setting = self.settings()[check_word("setting", name, list(self.settings()))]
        own = getattr(self.model if Agent.can_set(name) else self.model.world, name)
        self.values = list(PAIRS.get(name, [own, own]))
        self.clear()

    def checked(self, value: Any) -> Any:
        return None if value is None else self.setting.check(value)

    def begin(self, many: bool) -> Trial:
        plans = self.plan(RUNS if many else 1, {self.setting.name: self.values})
        crowd = Crowd([batch for _, batch in plans], scored=True)
        self.many, self.summary, self.painted = many, None, {}
        self.trial = Trial(crowd) if many else Trial(crowd, RACE_SECONDS, then_test=True)
        return self.trial

    def comparison(self) -> Comparison:
        """Just what `compare` gives for these seeds."""
        assert self.trial is not None
        runs = [runner.score for runner in self.trial.crowd.runners]
        halves = runs[: len(runs) // 2], runs[len(runs) // 2 :]
        return Comparison(
            [Group({self.setting.name: one}, half) for one, half in zip(self.values, halves, strict=True)]
        )

    def keep(self) -> dict[str, Any]:
        return super().keep() | {"setting": self.setting.name, "values": self.values, "many": self.many}

    def restore(self, data: Any) -> None:
        super().restore(data)
        if data["setting"] in self.settings():
            self.vary(data["setting"])
            first, second = map(self.checked, data["values"])
            self.values = [first, second]
            if data["trial"]:
                self.begin(bool(data["many"])).restore(data["trial"])

    # What the pupil does.

    @handler
    def choose(self, event: Event) -> None:
        self.vary(event.value)

    @handler
    def set_value(self, event: Event) -> None:
        value: Any = event.value.strip() or None
        if value and self.setting.kind != "word":
            value = value.split() if self.setting.kind == "words" else typed_number(value)
        self.values[LANES.index(event.name)] = self.checked(value)
        self.clear()

    @handler
    def once(self) -> None:
        self.new_seed()
        self.begin(many=False)

    @handler
    def twenty(self) -> None:
        if self.many or not self.trial:  # Otherwise the race that was just seen is the first of them.
            self.new_seed()
        self.begin(many=True)

    @handler
    def download(self) -> None:
        if self.trial and self.trial.crowd.trained:
            self.app.download(f"race_{self.setting.name}.csv", csv_text(self.comparison().runs))

    @handler
    def show_python(self) -> None:
        from mazepup.lab.screens.python.screen import open_program

        open_program(self.app, self.program(), "From the race")

    def program(self) -> str:
        name, runs = self.setting.name, 1 if self.trial and not self.many else RUNS
        lines, agent = self.python(", compare", self.seed)
        typed = [options_as_python({"": value})[0].removeprefix("=") for value in self.values]
        episodes = self.trial.crowd.episodes if self.trial else self.episodes
        options = f"{name}=[{', '.join(typed)}], runs={runs}" + (f", episodes={episodes}" if episodes else "")
        return "\n".join([*lines, f"agent = {agent}", "", f"result = compare(agent, {options})", "print(result)", ""])

    # Drawing.

    def view(self) -> Markup:
        controls = tag(
            "div",
            self.chooser(),
            [self.value_field(lane) for lane in range(2)],
            self.episodes_field("Episodes"),
            tag(
                "div",
                self.start_button("Race once", "once", "primary", not self.many),
                self.start_button(f"Race {RUNS} times", "twenty", "sunny", self.many),
                class_="experiment-buttons",
            ),
            class_="experiment-controls",
        )
        body = self.many_view(self.trial) if self.trial and self.many else self.once_view()
        return join(part("race-controls", controls), body)

    def chooser(self) -> Markup:
        def options(of_agent: bool) -> Child:
            names = [name for name in self.settings() if Agent.can_set(name) == of_agent]
            return [tag("option", name.replace("_", " "), value=name, selected=name == chosen) for name in names]

        chosen = self.setting.name
        groups = tag("optgroup", options(True), label="The agent"), tag("optgroup", options(False), label="The world")
        return tag("label", tag("span", "What is different?"), tag("select", groups, data_change="race.choose"))

    def value_field(self, lane: int) -> Markup:
        setting, value = self.setting, self.values[lane]
        wiring: dict[str, Any] = {"name": LANES[lane], "data_change": "race.set_value", "id": f"{setting.name}-{lane}"}
        if setting.kind in ("word", "words"):
            chosen = value if setting.kind == "word" else " ".join(value or ())
            choices = {word: word for word in setting.choices} if setting.kind == "word" else MOVE_SETS
            options = [tag("option", label, value=one, selected=one == chosen) for label, one in choices.items()]
            field = tag("select", options, **wiring)
        else:
            typed = "" if value is None else self.shown(lane)
            field = tag("input", value=typed, placeholder=self.shown(lane), class_="number", **wiring)
        return tag("label", tag("span", f"Pup {LANES[lane]}"), field, class_=f"race-value lane-{lane}")

    def shown(self, lane: int) -> str:
        value = self.values[lane]
        if value is None:
            return "off" if self.setting.default is None and not self.setting.chosen else "usual"
        if isinstance(value, list | tuple):
            return next((label for label, moves in MOVE_SETS.items() if moves == " ".join(value)), " ".join(value))
        return value if isinstance(value, str) else number(value, 6)

    def news(self) -> str:
        trial = self.trial
        if trial is None:
            title = self.setting.name.replace("_", " ").capitalize()
            return f"{title}: {phrase(self.setting.about)} Which pup will learn first?"
        if not trial.crowd.trained:
            return "Both are training." if trial.busy() else f"Paused after {count(trial.crowd.reached, 'episode')}."
        if self.many:
            return many_races_result(trial.crowd)
        if not trial.tested:
            return "Now the test. Each pup takes its highest values, and its table does not change."
        return f"{race_result(trial.crowd.runners)} One race can be luck, so race {RUNS} times."

    def once_view(self) -> Markup:
        trial = self.trial
        runners = trial.crowd.runners if trial else []
        series = [
            Series(lane, range(1, len(runner.agent.history) + 1), runner.agent.history.steps)
            for lane, runner in zip(LANES, runners, strict=False)
        ]
        chart = Chart(series, "episode", "steps in training", size=(380, 220))
        side = tag(
            "div",
            self.stage(),
            chart.html()
            if trial
            else tag("p", "Start a race. Their curves will grow here.", class_="experiment-empty"),
            tag("div", self.seed_note(), button("Show as Python", "race.show_python"), class_="experiment-foot"),
            class_="experiment-side",
        )
        return tag("div", [self.lane(lane) for lane in range(2)], side, class_="race-once", id="race-once")

    def seed_note(self) -> Markup:
        seeds = f"Seeds {self.seed} to {self.seed + RUNS - 1}" if self.many else f"Seed {self.seed}"
        return tag("span", seeds if self.trial else "")

    def lane_picture(self, lane: int) -> tuple[GridPicture, str, str]:
        """One lane's maze, its look, and a few words to go under it."""
        trial = self.trial
        if trial is None:
            return GridPicture(self.model.world.scene()), "", "Ready."
        runner, crowd = trial.crowd.runners[lane], trial.crowd
        scene = runner.agent.world.scene()
        if trial.testing and crowd.trained:
            trail, steps = trial.trail(runner), trial.steps_shown(runner)
            told = how_it_ended(runner) if steps == runner.test.steps else f"Step {steps:,}"
            return GridPicture(scene._replace(pup=trail[-1]), route=trail), "frozen", told
        moment = (trial, crowd.reached * REPAINTS // crowd.episodes)
        if self.painted.get(lane, (None, None))[0] != moment and not (trial.busy() and self.app.reduced_motion):
            self.painted[lane] = moment, GridPicture(scene, runner.agent.table.on(scene))
        picture = self.painted[lane][1] if lane in self.painted else GridPicture(scene)
        picture.has_numbers = False  # The squares are too small for them here.
        told = f"Learnt by episode {runner.learnt_by:,}" if runner.learnt_by else f"Episode {crowd.reached:,}"
        return picture, "racing" * trial.busy(), told

    def lane(self, lane: int) -> Markup:
        trial, (picture, look, told) = self.trial, self.lane_picture(lane)
        won = trial and trial.tested and winner(trial.crowd.runners) == lane
        heading = tag(
            "h2",
            tag("span", LANES[lane], class_="race-letter"),
            f" {self.setting.name.replace('_', ' ')} {self.shown(lane)}",
        )
        return tag(
            "section",
            heading,
            board(f"race-board-{lane}", picture, look=look),
            tag("p", tag("strong", "Winner. ") if won else None, told),
            class_=f"race-lane lane-{lane}",
        )

    def many_view(self, trial: Trial) -> Markup:
        crowd = trial.crowd
        if not crowd.trained:
            bar = tag("progress", value=crowd.reached, max=crowd.episodes, aria_label="Episodes so far")
            told = f"{len(crowd.runners)} agents, episode {crowd.reached:,} of {crowd.episodes:,}"
            return tag("div", bar, tag("p", told), class_="experiment-empty", id="race-waiting")
        if self.summary is None:
            result = self.comparison()
            actions = button("Download CSV", "race.download"), button("Show as Python", "race.show_python")
            side = tag(
                "div", tag("p", usual_pace(crowd)), result.sheet().html(), tag("div", actions, class_="experiment-foot")
            )
            self.summary = join(result.chart("steps", (460, 260)).html(), side)
        return part("race-many", self.summary, class_="race-many")


def how_it_ended(runner: Runner) -> str:
    """Say how a runner's test ended."""
    test = runner.test
    if test.finished:
        return f"Arrives in {count(test.steps, 'step')}."
    return "Goes round in a loop." if test.stopped_by == "loop" else f"Stopped: {test.stopped_by}."
