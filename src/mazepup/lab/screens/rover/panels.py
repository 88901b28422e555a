"""The rover's table, and the settings for what it senses, does and earns."""

from mazepup.basics.markup import Child, Markup, tag
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.settings import check_word
from mazepup.basics.words import number
from mazepup.lab.screen import Component, Event, handler
from mazepup.lab.screens.rover.run import RoverRun
from mazepup.lab.widgets.controls import button, fold, setting_control, typed_setting
from mazepup.worlds.rover.world import Rover

MOST_ROWS = 30
REWARDS = [name for name in Rover.settings() if name.endswith("_reward")]
OTHERS = ["senses", "moves", "speed", "bands", "reach", "steering", "noise"]
GROUPS = {"senses": OTHERS, "rewards": REWARDS}


def table_view(run: RoverRun) -> Child:
    """A row for each state, with its best move. The row of the state that the rover is in is marked."""
    agent, now = run.agent, run.now()
    to_network = tag("p", tag("a", phrase("Try a network in place of a table"), href="#network"))
    if not agent.steps:
        empty = phrase("The table is empty. It gets a row for each thing that the rover senses.")
        return tag("p", empty, class_="quiet"), to_network
    states, policy, rows = sorted(agent.table), agent.policy, []
    for state in states[:MOST_ROWS]:
        values = dict(agent.table[state].items())
        best = policy[state] if len(values) == 1 or len(set(values.values())) > 1 else phrase("no best move yet")
        numbers = [tag("span", f"{action} {number(value, 1)}") for action, value in values.items()]
        look = "rover-now" if now and state == now.state else None
        rows.append(tag("li", f"{str(state).capitalize()}: ", tag("b", best), tag("small", numbers), class_=look))
    more = len(states) - len(rows)
    rest = tag("p", plural("There is {n} more row.", "There are {n} more rows.", more)) if more else None
    return tag("ul", rows, class_="rover-rules"), rest, to_network


class Settings(Component):
    """Held as `screen.settings`."""

    def __init__(self, run: RoverRun) -> None:
        self.run, self.session = run, run.session

    @handler
    def set(self, event: Event) -> None:
        name = check_word(phrase("setting"), event.name, [*OTHERS, *REWARDS])
        value = typed_setting(self.session.rover, name, event.value, event.checked)
        self.change(deferred("Undo the setting"), {name: value}, run=name)

    @handler
    def reset(self, event: Event) -> None:
        names = GROUPS[check_word(phrase("tab"), event.value, list(GROUPS))]
        self.change(deferred("Undo the usual settings"), dict.fromkeys(names))

    def change(self, what: str, settings: dict[str, object], run: object = None) -> None:
        steps, edits = self.run.agent.steps, self.session.edits
        self.session.change_settings(what, settings, run)
        if self.session.edits != edits:
            has_forgotten = steps and not self.run.agent.steps
            self.run.changed(phrase("That is a new task, so the table is empty again.") if has_forgotten else "")

    def controls(self, *names: str) -> list[Markup]:
        return [setting_control(self.session.rover, name, "settings.set") for name in names]

    def usual(self, group: str, label: str) -> Markup:
        is_usual = not self.session.rover.given().keys() & GROUPS[group]
        return tag("div", button(label, "settings.reset", data_value=group, off=is_usual))

    def senses(self) -> Child:
        states = self.session.rover.sensing.how_many()
        size = plural("These senses make up to {n} state.", "These senses make up to {n} states.", states)
        return (
            self.controls("senses"),
            tag("p", size, class_="quiet"),
            self.controls("moves", "speed"),
            fold(phrase("More"), self.controls("bands", "reach", "steering", "noise"), id="rover-more"),
            self.usual("senses", phrase("Use the usual senses and moves")),
        )

    def rewards(self) -> Child:
        """One that means nothing in this arena is left out, unless it has been set."""
        rover = self.session.rover
        unused = {
            "light_reward": not rover.arenas[0].lamps,
            "line_reward": not rover.arenas[0].has_line,
            "progress_reward": rover.challenge.aim not in ("lap", "lamp"),
        }
        names = [name for name in REWARDS if not unused.get(name) or name in rover.given()]
        return self.controls(*names), self.usual("rewards", phrase("Use the usual rewards"))
