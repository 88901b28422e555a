"""The panels beside the pole or the car: both curves, the three switches, and the settings."""

from typing import TYPE_CHECKING

from mazepup.basics.luck import seed_or_new
from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_word
from mazepup.basics.words import number, sentences
from mazepup.lab.activity import Status
from mazepup.lab.agents.panel import Panel
from mazepup.lab.agents.settings import SettingsPanel
from mazepup.lab.coaching.session import AGENT
from mazepup.lab.player import Player
from mazepup.lab.screen import Event, handler
from mazepup.lab.screens.control.session import MOST, check_fits
from mazepup.lab.screens.control.trial import STEPS, SWITCHES, Trial
from mazepup.lab.shell.parts import part
from mazepup.lab.widgets.controls import button, fold, row, tick_box, typed_number

if TYPE_CHECKING:
    from mazepup.lab.screens.control.screen import ControlScreen

METHODS = {
    "dqn": deferred("DQN"),
    "ppo": deferred("PPO"),
    "reinforce": deferred("REINFORCE"),
    "actor-critic": deferred("Actor-critic"),
    "sarsa-lambda": deferred("SARSA(\u03bb), tiles"),
    "q-learning": deferred("Q-learning, table"),
}
CHART = 380, 165


class CurvesPanel(Panel):
    screen: "ControlScreen"

    @handler
    def go_back(self) -> None:
        if self.screen.session.best_of(self.session.name):
            self.run.stop()
            with self.screen.change(deferred("Undo going back"), AGENT, news=phrase("It is back at its best test.")):
                self.screen.session.go_back_to_best()
            self.app.focus("run-test")

    def chart(self) -> Markup:
        if not self.agent.history:
            return join(tag("p", phrase(self.agent.learner.about), class_="quiet"))
        chart = self.agent.tested.curves().resized(CHART)
        chart.y_limits = (0, self.agent.step_limit) if self.screen.run.is_cart else chart.y_limits
        return chart.html()

    def best(self) -> Markup | None:
        best = self.screen.session.best_of(self.session.name)
        if best is None:
            return None
        words = phrase("Best test: {reward}, at step {steps:,}.", reward=number(best.reward, 0), steps=best.steps)
        back = button(phrase("Go back"), "curve.go_back", off=best.steps == self.agent.steps)
        return tag("div", tag("span", words), back, id="control-best", class_="row spread")

    def view(self) -> Markup:
        chart = self.screen.remembered("curves", self.screen.calm_moment, self.chart)
        top = tag("div", self.run.meter(), self.run.button("test"), class_="row spread control-top")
        return join(top, part("curves", chart, class_="run-curve"), self.run.player.speed_control(), self.best())


class SwitchesPanel(Panel):
    """What each switch is for, with a trial of it, and a box that turns it off for the pupil's own agent."""

    screen: "ControlScreen"

    def __init__(self, screen: "ControlScreen") -> None:
        super().__init__(screen)
        self.player, self.name = Player(screen.app), "replay"
        self.trials: dict[str, Trial] = {}

    def opened(self) -> None:
        if SWITCHES[self.name].method != self.agent.method:
            self.name = next((name for name, it in SWITCHES.items() if it.method == self.agent.method), self.name)

    def leave(self) -> None:
        self.player.stop()

    @handler
    def pick(self, event: Event) -> None:
        self.name = check_word("switch", event.value, list(SWITCHES))
        self.player.stop()

    @handler
    def compare(self) -> None:
        """Start, pause or carry on. A trial that is over gives way to one with other seeds."""
        if self.player.mode:
            self.player.stop()
            return
        if self.name not in self.trials or self.trials[self.name].is_over:
            self.trials[self.name] = Trial(self.name, seed_or_new(next(self.session.seeds)))
        self.player.start("compare", self.trials[self.name].running(), steady=True)

    @handler
    def flip(self, event: Event) -> None:
        if SWITCHES[self.name].method == self.agent.method:
            with self.screen.change(deferred("Undo the switch"), AGENT):
                self.run.stop()
                self.agent.forget()
                self.agent.change(**{self.name: None if event.checked else False})
            self.app.say(phrase("Your agent starts again. Press Train to see what difference that makes."))

    def status(self, live: Status) -> Status | None:
        trial = self.trials.get(self.name)
        if self.player.mode:
            return Status(phrase("Comparing."), phrase("Your own agent is not changed."))
        return Status(trial.verdict(), trial.scores()) if trial and trial.is_over else live

    def results(self, trial: Trial) -> Markup:
        shown = [trial.chart(CHART).html(), tag("small", phrase("Each band shows how far luck could move that mean."))]
        if trial.switch.shows_in_values:
            shown += [tag("p", trial.peaks())] * trial.is_over
            shown += [trial.chart(CHART, of_values=True).html()]
            shown += [tag("small", phrase("Each band holds the middle half of the agents."))]
        return join(shown)

    def view(self) -> Markup:
        switch, trial = SWITCHES[self.name], self.trials.get(self.name)
        done = trial.done if trial else 0
        picks = [
            button(phrase(each.title), "switches.pick", pressed=name == self.name, data_value=name)
            for name, each in SWITCHES.items()
        ]
        if switch.method == self.agent.method:
            own = tick_box(phrase("On in my agent"), "switches.flip", getattr(self.agent, self.name))
        else:
            method = phrase(METHODS[switch.method])
            own = button(phrase("Use {method}", method=method), "use", data_value=switch.method)
        label = phrase("Pause") if self.player.mode else phrase("Carry on") if done % switch.runs else phrase("Compare")
        about = phrase(
            "Compare trains {runs} new agents in CartPole with it, and {runs} without, for {steps:,} steps each.",
            runs=switch.runs,
            steps=STEPS,
        )
        note = phrase(switch.note, **switch.settings) if switch.note else ""
        shown = self.screen.remembered("trial", (trial, done), lambda: self.results(trial) if trial and done else None)
        progress = (
            tag("progress", value=done, max=switch.runs, aria_label=phrase("Agents trained"))
            if done % switch.runs
            else None
        )
        return join(
            row(picks, id="control-switches"),
            tag("p", phrase(switch.purpose)),
            row(button(label, "switches.compare", class_="primary"), own, progress),
            part("trial", shown, tag("small", sentences(about, note)), class_="stack"),
        )


class ControlSettingsPanel(SettingsPanel):
    @handler
    def of_agent(self, event: Event) -> None:
        if event.name in MOST and event.value.strip():
            check_fits(event.name, typed_number(event.value))
        super().of_agent(event)

    def set_agents(self, name: str, value: object) -> None:
        """Weights of one shape are no use to another, so a change of shape starts again."""
        if name not in ("hidden", "layers") or value == getattr(self.agent, name):
            super().set_agents(name, value)
            return
        news = phrase("A network of another shape has to start again.") * bool(self.agent.steps)
        self.run.stop()
        with self.screen.change(deferred("Undo the setting"), AGENT, news=news):
            self.agent.forget()
            self.agent.change(**{name: value})

    @handler
    def reset(self) -> None:
        with self.screen.change(deferred("Undo the usual settings"), AGENT):
            if {"hidden", "layers", "features"} & self.agent.given().keys():
                self.run.stop()
                self.agent.forget()
            self.agent.change(**{name: None for name in self.agent.given() if name != "method"})

    def controls(self) -> Markup:
        agent = self.agent
        own = [self.agents_control(name) for name in agent.learner.SETTINGS if name in agent.settings()]
        return join(
            [self.agents_control(name) for name in ("learning_rate", "gamma", "explore")],
            fold(phrase("This method's own settings"), own, id="control-own") if own else None,
            self.seed_control(),
            button(phrase("Use the usual settings"), "settings.reset", off=len(agent.given()) < 2),
        )

    def view(self) -> Markup:
        agent = self.agent
        return self.screen.remembered("settings", (agent, agent.seed, self.session.edits), self.controls)
