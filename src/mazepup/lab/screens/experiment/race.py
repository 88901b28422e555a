"""The race: two agents that differ in one setting, once to watch or twenty times to be sure."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.settings import as_word
from mazepup.basics.words import number
from mazepup.lab.activity import Status, Tab
from mazepup.lab.player import Job
from mazepup.lab.screen import Event, handler
from mazepup.lab.screens.experiment.experiment import Experiment
from mazepup.lab.screens.experiment.race_session import MOVE_SETS, RaceSession
from mazepup.lab.screens.experiment.trial import RUNS, Trial
from mazepup.lab.screens.experiment.words import LANES, how_it_ended, many_races_result, race_result, usual_pace, winner
from mazepup.lab.shell.parts import part
from mazepup.lab.widgets.board import board
from mazepup.lab.widgets.controls import button, field, options, typed_number
from mazepup.lab.widgets.names import setting_title
from mazepup.pictures.charts.curve import Curve
from mazepup.pictures.charts.lines import Chart
from mazepup.pictures.grid import GridPicture
from mazepup.pictures.page.showable import csv_text
from mazepup.training.agent import Agent

if TYPE_CHECKING:
    from mazepup.lab.app import App

RACE_SECONDS = 7
REPAINTS = 3 * RACE_SECONDS  # So that the colours never flash more than three times a second.


class Race(Experiment):
    session: RaceSession
    tabs: Mapping[str, Tab] = {"settings": Tab(deferred("Settings"), "settings")}

    def __init__(self, app: "App", model: Agent) -> None:
        super().__init__(app, RaceSession(app, "Experiment/race", model), "race")
        self.painted: dict[int, tuple[Trial, int, GridPicture]] = {}  # Each lane's values, and when they were drawn.

    # What the pupil does.

    @handler
    def choose(self, event: Event) -> None:
        with self.session.change(deferred("Undo the setting")):
            self.session.vary(event.value)
            self.drop_results()

    @handler
    def set_value(self, event: Event) -> None:
        session = self.session
        value: Any = event.value.strip() or None
        if value and session.setting.kind != "word":
            value = value.split() if session.setting.kind == "words" else typed_number(value)
        with session.change(deferred("Undo the setting")):
            session.values[LANES.index(event.name)] = session.checked(value)
            self.drop_results()

    @handler
    def once(self) -> None:
        with self.session.change(deferred("Undo the new race")):
            self.session.new_seed()
            self.carry_on(self.session.begin(many=False))

    @handler
    def twenty(self) -> None:
        with self.session.change(deferred("Undo the new race")):
            if self.session.many or not self.trial:  # Otherwise the race that was just seen is the first of them.
                self.session.new_seed()
            self.carry_on(self.session.begin(many=True))

    def carry_on(self, trial: Trial) -> None:
        if self.session.many:
            super().carry_on(trial)
        else:
            self.player.start("train", self.racing(trial), trial.crowd.episodes / RACE_SECONDS, for_show=True)

    def racing(self, trial: Trial) -> Job:
        for episodes in trial.training(self.player):
            trial.walked = 0 if trial.crowd.trained else None
            yield episodes
        yield from trial.walking(self.player)

    @handler
    def download(self) -> None:
        if self.trial and self.trial.crowd.trained:
            self.app.download(f"race_{self.session.setting.name}.csv", csv_text(self.session.rows()))

    @handler
    def show_python(self) -> None:
        from mazepup.lab.screens.python.screen import open_program

        open_program(self.app, self.session.program(), phrase("From the race"))

    # The side.

    def buttons(self) -> Child:
        return (
            self.start_button(phrase("Race once"), "watch", "once", "sunny", mine=not self.session.many),
            self.start_button(
                phrase("{races} races", races=RUNS), "train", "twenty", "primary", mine=self.session.many
            ),
            self.forget_button(),
        )

    def status(self) -> Status:
        trial = self.trial
        if trial is None:
            return Status(phrase("Which pup will learn first?"), phrase("Press Race once to see."))
        if not trial.crowd.trained:
            return Status(phrase("Both are training.") if self.is_training else self.paused_after(trial))
        if self.session.many:
            return Status(*many_races_result(trial.crowd))
        if not trial.tested:
            return Status(
                phrase("Now the test."), phrase("Each pup takes its highest values, and its table does not change.")
            )
        return Status(
            race_result(trial.crowd.runners), phrase("One race can be luck, so race {races} times.", races=RUNS)
        )

    def panel(self) -> Child:
        session, is_over = self.session, self.trial and self.trial.crowd.trained
        fields = [self.value_field(lane) for lane in range(2)], self.episodes_field(phrase("Episodes"))
        seeds = phrase("Seed {seed}", seed=session.seed)
        if session.many:
            seeds = phrase("Seeds {first} to {last}", first=session.seed, last=session.seed + RUNS - 1)
        download = button(phrase("Download CSV"), "race.download") if is_over else None
        return (
            tag("div", self.chooser(), fields, class_="experiment-controls"),
            tag("small", phrase(session.setting.about)),
            self.stage() if not (self.trial and session.many) else self.summary()[1] if is_over else None,
            tag("div", tag("small", seeds), download, class_="row spread") if self.trial else None,
            self.whose_maze(),
        )

    def chooser(self) -> Markup:
        def group(label: str, of_agent: bool) -> Markup:
            names = {name: setting_title(name) for name in self.session.settings() if Agent.can_set(name) == of_agent}
            return tag("optgroup", options(names, self.session.setting.name), label=label)

        groups = group(phrase("The agent"), True), group(phrase("The world"), False)
        return field(phrase("What is different?"), tag("select", groups, data_change="race.choose"))

    def value_field(self, lane: int) -> Markup:
        setting, value = self.session.setting, self.session.values[lane]
        wiring: dict[str, Any] = {"name": LANES[lane], "data_change": "race.set_value", "id": f"{setting.name}-{lane}"}
        if setting.kind in ("word", "words"):
            chosen = as_word(value) if setting.kind == "word" else " ".join(value or ())
            labels = {word: word for word in setting.choices}
            labels = labels if setting.kind == "word" else {moves: phrase(label) for moves, label in MOVE_SETS.items()}
            control = tag("select", options(labels, chosen), **wiring)
        else:
            typed = "" if value is None else self.shown(lane)
            control = tag("input", value=typed, placeholder=self.shown(lane), class_="number", **wiring)
        return field(phrase("Pup {lane}", lane=LANES[lane]), control, f"race-value lane-{lane}")

    def shown(self, lane: int) -> str:
        setting, value = self.session.setting, self.session.values[lane]
        if value is None:
            return phrase("off") if setting.default is None and not setting.chosen else phrase("usual")
        if isinstance(value, list | tuple):
            return phrase(MOVE_SETS.get(" ".join(value), "")) or " ".join(value)
        return value if isinstance(value, str) else number(value, 6)

    # The world.

    def world(self) -> Child:
        trial = self.trial
        if trial and self.session.many:
            return self.many_races(trial)
        series = [
            Curve(lane, range(1, len(runner.agent.history) + 1), runner.agent.history.steps)
            for lane, runner in zip(LANES, trial.crowd.runners if trial else [], strict=False)
        ]
        chart = Chart(series, phrase("episode"), phrase("steps in training"), size=(520, 170))
        waiting = tag("p", phrase("Start a race. Their curves will grow here."), class_="experiment-empty")
        lanes = [self.lane(lane) for lane in range(2)]
        return tag("div", lanes, tag("div", chart.html() if trial else waiting), class_="race-once", id="race-once")

    def lane_picture(self, lane: int) -> tuple[GridPicture, str, str]:
        """One lane's maze, its look, and a few words to go under it."""
        trial = self.trial
        if trial is None:
            return GridPicture(self.session.model.world.scene()), "", phrase("Ready.")
        runner, crowd = trial.crowd.runners[lane], trial.crowd
        scene = runner.agent.world.scene()
        if trial.testing:
            trail, steps = trial.trail(runner), trial.steps_shown(runner)
            told = how_it_ended(runner) if steps == runner.test.steps else phrase("Step {step:,}", step=steps)
            return GridPicture(scene._replace(pup=trail[-1]), route=trail), "frozen", told
        *painted, picture = self.painted.get(lane, (None, 0, GridPicture(scene)))
        repaint = crowd.reached * REPAINTS // crowd.episodes
        if painted[0] is not trial or (painted[1] != repaint and not (self.is_training and self.app.reduced_motion)):
            picture = GridPicture(scene, runner.agent.table.on(scene))
            picture.has_numbers = False  # The squares are too small for them here.
            self.painted[lane] = trial, repaint, picture
        told = phrase("Episode {episode:,}", episode=crowd.reached)
        if runner.learnt_by:
            told = phrase("Learnt by episode {episode:,}", episode=runner.learnt_by)
        return picture, "racing" * self.is_training, told

    def lane(self, lane: int) -> Markup:
        trial, (picture, look, told) = self.trial, self.lane_picture(lane)
        won = trial and trial.tested and winner(trial.crowd.runners) == lane
        setting = phrase("{setting}: {value}", setting=setting_title(self.session.setting.name), value=self.shown(lane))
        return tag(
            "section",
            tag("h2", tag("span", LANES[lane], class_="race-letter"), " ", setting),
            board(f"race-board-{lane}", picture, look=look),
            tag("p", [tag("strong", phrase("Winner.")), " "] if won else None, told),
            class_=f"race-lane lane-{lane}",
        )

    def many_races(self, trial: Trial) -> Markup:
        crowd = trial.crowd
        if not crowd.trained:
            bar = tag("progress", value=crowd.reached, max=crowd.episodes, aria_label=phrase("Episodes so far"))
            told = plural(
                "{n} agent, episode {episode:,} of {episodes:,}",
                "{n} agents, episode {episode:,} of {episodes:,}",
                len(crowd.runners),
                episode=crowd.reached,
                episodes=crowd.episodes,
            )
            return tag("div", bar, tag("p", told), class_="experiment-empty", id="race-waiting")
        return part("race-many", self.summary()[0], class_="race-many stack")

    def summary(self) -> tuple[Markup, Markup]:
        """The chart and the table of many races, once they are over."""

        def draw() -> tuple[Markup, Markup]:
            assert self.trial
            result, pace = self.session.comparison(), usual_pace(self.trial.crowd)
            return join(result.chart("steps", (520, 320)).html(), tag("p", pace)), result.sheet().html()

        return self.remembered("summary", self.trial, draw)
