"""The rover's screen: a challenge, its arena, and panels for what it senses, does and earns."""

from typing import TYPE_CHECKING, Any, NamedTuple

from mazepup.basics.errors import BadValueError, MazepupError, did_you_mean
from mazepup.basics.markup import Child, Markup, tag
from mazepup.basics.settings import check_word
from mazepup.basics.words import count, number
from mazepup.lab.runner.box import CodeBox, checked_code
from mazepup.lab.screen import Event, Screen, handler
from mazepup.lab.screens.rover.board import arena_board
from mazepup.lab.screens.rover.drawing import Drawing, problem_with
from mazepup.lab.screens.rover.program import program_for
from mazepup.lab.screens.rover.run import KEYS, RoverRun
from mazepup.lab.screens.rover.why import Why
from mazepup.lab.shell.parts import part
from mazepup.lab.widgets.controls import button, fold, setting_control, tab, typed_setting
from mazepup.training.agent import Agent
from mazepup.worlds.rover.arena import read_rows
from mazepup.worlds.rover.challenges import CHALLENGES
from mazepup.worlds.rover.world import Rover

if TYPE_CHECKING:
    from mazepup.lab.app import App

TO_NETWORK = tag("p", tag("a", "Try a network in place of a table", href="#network"))
SHORT_NAMES = dict(zip(CHALLENGES, ("No crash", "Find light", "Keep dark", "Line", "Laps", "Car"), strict=True))
TABS = {"table": "table", "curve": "curve", "drive": "play", "draw": "draw", "senses": "watch", "rewards": "settings"}
MOST_ROWS, MOST_UNDOS, SLOWEST = 30, 30, 10


class Undo(NamedTuple):
    what: str
    agent: Agent
    draft: str


def lab_rover(data: Any) -> Rover:
    """Make a rover from kept or shared data, if it is one that this screen could have made."""
    settings = data["settings"]
    plain = isinstance(settings.get("moves", []), list | tuple) and isinstance(settings.get("arena", ""), str)
    if not plain or settings.keys() & {"simulator", "readings", "start"} or settings.get("speed", SLOWEST) < SLOWEST:
        raise BadValueError("That rover is not one for the lab.")
    return Rover.from_data(data)


def steering(label: str, value: str, look: str | None = None) -> Markup:
    """A button for driving by hand. The arrow keys still work while it has the focus."""
    keys = " ".join(key for key in KEYS if key != "Space")
    return button(label, "run.steer", data_value=value, class_=look, data_key="run.steer", data_keys=keys)


class RoverScreen(Screen):
    """`#rover/CHALLENGE`. Each challenge keeps its own agent, drawing and program."""

    record_key = "RoverScreen"
    title = "Rover"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.name, self.panel, self.in_python = "laps", "table", False
        self.agents: dict[str, Agent] = {}
        self.drafts: dict[str, str] = {}
        self.programs: dict[str, str] = {}
        self.undos: list[Undo] = []
        self.run = RoverRun(app, "run", lambda: self.agent, lambda: self.before("Forget"))
        self.draw, self.box, self.why = Drawing(self), CodeBox(app, "box"), Why(self)
        self.run.when_starting = self.make_room
        self.offered = ""

    @property
    def agent(self) -> Agent:
        if self.name not in self.agents:
            self.agents[self.name] = Agent(Rover(self.name))
        return self.agents[self.name]

    @property
    def world(self) -> Rover:
        world: Rover = self.agent.world
        return world

    @property
    def draft(self) -> str:
        return self.drafts.get(self.name, "")

    def enter(self, argument: str) -> None:
        if argument and argument not in CHALLENGES:
            self.app.say(f"There is no challenge with that name.{did_you_mean(argument, CHALLENGES)}")
        elif argument and argument != self.name:
            self.note_program()
            self.name, self.undos, self.in_python = argument, [], False
        self.run.changed()

    def link_argument(self) -> str:
        return self.name

    def busy(self) -> bool:
        return self.run.busy() or self.why.busy()

    def tick(self, seconds: float) -> None:
        self.run.tick(seconds)
        self.why.tick()

    def make_room(self) -> None:
        if self.draft and self.panel == "draw":
            self.app.say("Your drawing is not finished. It is kept, but for now the rover uses the last arena.")
        self.panel = "table" if self.panel in ("draw", "drive") else self.panel

    # Changes.

    def before(self, what: str, merge: bool = False) -> None:
        """Note how things stand, for Undo. With `merge`, a run of the same change is undone in one go."""
        if not (merge and self.undos and self.undos[-1].what == what):
            twin = self.agent.copy()
            twin.world = Rover.from_data(self.world.to_data())
            self.undos = [*self.undos[1 - MOST_UNDOS :], Undo(what, twin, self.draft)]

    @handler
    def undo(self) -> None:
        if self.undos:
            _, self.agents[self.name], self.drafts[self.name] = self.undos.pop()
            self.run.changed("That is undone.")

    def redraw(self, text: str | None) -> None:
        """Use a drawing if it is sound, or else keep it as a draft. The table stays, to be tried in the new arena."""
        try:
            self.world.arena, self.drafts[self.name] = text, ""
            self.run.changed("The arena is ready.")
        except MazepupError as error:
            self.drafts[self.name] = text or ""
            self.run.changed("Not ready yet.")
            self.run.detail, self.run.falls_short = problem_with(error), True

    @handler
    def set(self, event: Event) -> None:
        """What was learnt with other senses, moves or rewards would only get in the way, so the table is emptied."""
        name = check_word(
            "setting", event.name, [name for name in Rover.settings() if name not in ("simulator", "readings")]
        )
        value = typed_setting(self.world, name, event.value, event.checked)
        if name == "speed" and value is not None and value < SLOWEST:
            raise BadValueError(f"That would take too long to train here. Use a speed of {SLOWEST} or more.")
        self.before(name.replace("_", " "), merge=not self.agent.steps)
        setattr(self.world, name, value)
        had_learnt = self.agent.steps
        self.agent.forget()
        self.run.changed("That is a new task, so the table is empty again." if had_learnt else "")

    @handler
    def show(self, event: Event) -> None:
        self.panel, self.why.about = check_word("panel", event.value, list(TABS)), None
        if self.panel == "draw":
            self.redraw(self.draft) if self.draft else self.run.changed()
        elif self.panel == "drive":
            self.run.changed()
            self.run.steer(Event("stop"))
            self.app.focus("rover-wheel")

    # Python.

    def note_program(self) -> None:
        if self.in_python:
            self.programs[self.name] = "" if self.box.code == self.offered else self.box.code

    @handler
    def switch_python(self) -> None:
        self.note_program()
        self.run.changed()
        self.in_python, self.offered = not self.in_python, program_for(self.world)
        self.box.load(self.programs.get(self.name) or self.offered)
        self.app.focus("rover-switch")

    @handler
    def reset_program(self, event: Event) -> None:
        if event.value or self.box.code == self.offered:
            self.app.menu.close()
            self.box.load(self.offered)
        else:
            sure = button("Rub it out", "reset_program", data_value="sure")
            warning = tag("p", "What you typed will be rubbed out.")
            self.app.menu.ask("Start again from the controls?", warning, buttons=sure, close="Keep it")

    # Keeping work.

    def keep(self) -> dict[str, Any]:
        self.note_program()
        used = {name: agent for name, agent in self.agents.items() if agent.steps or agent.world.to_data()["settings"]}
        agents = {name: agent.to_data() for name, agent in used.items()}
        rest = {"drafts": self.drafts, "programs": self.programs, "speed": self.run.speed}
        return {"name": self.name, "agents": agents, **rest}

    def share(self) -> dict[str, Any]:
        self.note_program()
        return {
            "name": self.name,
            "world": self.world.to_data(),
            "programs": {self.name: self.programs.get(self.name, "")},
        }

    def restore(self, data: Any) -> None:
        names = list(CHALLENGES)
        self.name = check_word("challenge", data["name"], names)
        agents = [Agent.from_data(saved, lab_rover(saved["world"])) for saved in data.get("agents", {}).values()]
        agents += [Agent(lab_rover(data["world"]))] if "world" in data else []
        self.agents = {agent.world.name: agent for agent in agents}
        self.drafts = {name: "\n".join(read_rows(text)) for name, text in data.get("drafts", {}).items() if text}
        self.programs = {name: checked_code(code) for name, code in data["programs"].items()}
        self.run.set_speed(Event(str(data.get("speed", self.run.speed))))

    # Drawing.

    def view(self) -> Markup:
        links = [
            tag("a", short, href=f"#rover/{name}", aria_current="page" if name == self.name else None)
            for name, short in SHORT_NAMES.items()
        ]
        top = tag("h1", self.world.challenge.title), tag("nav", links, aria_label="Challenges")
        heading = part("rover-top", top, class_="rover-top")
        if self.in_python:
            back = button("Use the controls", "switch_python", id="rover-switch")
            return tag("div", heading, self.box.view(button("Reset", "reset_program"), back), class_="rover-python")
        run, title = self.run, self.panel.capitalize()
        world = (
            heading,
            self.board(),
            part("rover-readout", run.readout()),
            part("rover-pace", self.pace(), class_="row"),
        )
        panel = getattr(self, f"{self.panel}_panel")(), TO_NETWORK if self.panel == "table" else None
        if self.why.is_open:
            title, panel = "Why?", (self.why.view(), None)
        side = (
            part("rover-buttons", run.buttons(), run.status(self.why.offer()), self.tabs(), class_="stack"),
            part(
                "panel",
                panel,
                element="section",
                id="activity-panel",
                class_="card stack",
                aria_label=title,
                tabindex=0,
            ),
        )
        return tag(
            "div",
            tag("div", world, class_="activity-world"),
            tag("div", side, class_="activity-side"),
            class_="activity rover",
        )

    def board(self) -> Markup:
        picture = self.run.arena_picture()
        if self.panel == "draw":
            return self.draw.board(picture)
        if self.panel != "drive":
            return arena_board("rover-board", picture)
        keys = {"data_key": "run.steer", "data_keys": " ".join(KEYS), "role": "application", "tabindex": "0"}
        return arena_board(
            "rover-board", picture, None, id="rover-wheel", aria_label="Drive with the arrow keys.", **keys
        )

    def pace(self) -> Child:
        if self.panel == "drive":
            going = ("Stop", "stop") if self.run.cruising and self.run.busy() else ("Go", "go")
            pad = steering("Left", "left"), steering(*going, "primary"), steering("Right", "right")
            return tag("div", pad, class_="activity-buttons")
        return self.run.run_button("test"), self.run.speed_slider()

    def tabs(self) -> Markup:
        shown = "" if self.why.is_open else self.panel
        tabs = [tab(name.capitalize(), sign, "show", name == shown, data_value=name) for name, sign in TABS.items()]
        python = tab("Python", "python", "switch_python", id="rover-switch")
        return tag("div", tabs, python, tab("Undo", "undo", "undo", off=not self.undos), class_="activity-tabs")

    def table_panel(self) -> Child:
        table = self.agent.table
        if not self.agent.steps:
            return tag("p", "The table is empty. It gets a row for each thing that the rover senses.", class_="quiet")
        states = sorted(table)[:MOST_ROWS]
        rows = []
        for state in states:
            values = dict(self.agent.table[state].items())
            best = max(values, key=values.__getitem__)
            numbers = [tag("span", f"{action} {number(value, 1)}") for action, value in values.items()]
            rule = (
                f"{str(state).capitalize()}: ",
                tag("b", best if min(values.values()) < values[best] else "no best move yet"),
            )
            rows.append(
                tag("li", rule, tag("small", numbers), class_="rover-now" if state == self.run.sensed else None)
            )
        more = tag("p", f"And {count(len(table) - len(states), 'more row')}.") if len(table) > len(states) else None
        return tag("ul", rows, class_="rover-rules"), more

    def curve_panel(self) -> Child:
        empty = tag("p", "Train it to see its rewards grow.", class_="quiet")
        return self.run.curve("reward") if self.agent.history else empty

    def drive_panel(self) -> Child:
        return (
            tag("p", "Steer with the buttons under the arena, or with the arrow keys: up to go, and down to stop."),
            tag("p", tag("b", "Or take one step at a time")),
            tag("div", [steering(move.capitalize(), move) for move in self.world.actions()], class_="row"),
        )

    def draw_panel(self) -> Child:
        return self.draw.view()

    def controls(self, *names: str) -> list[Markup]:
        return [setting_control(self.world, name, "set") for name in names]

    def senses_panel(self) -> Child:
        size = tag("p", f"These make {count(self.world.sensing.how_many(), 'state')}.", class_="quiet")
        more = fold("More", self.controls("bands", "reach", "steering", "noise"), id="rover-more")
        return self.controls("senses"), size, self.controls("moves", "speed"), more

    def rewards_panel(self) -> Child:
        arena = self.world.arenas[0]
        unused = {"light_reward": not arena.lamps, "line_reward": arena.kind != "line"}
        return self.controls(*(name for name in Rover.settings() if name.endswith("_reward") and not unused.get(name)))
