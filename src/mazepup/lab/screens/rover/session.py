"""The pupil's work on each of the rover's challenges: an agent, an unfinished drawing and a program."""

from typing import TYPE_CHECKING, Any, ClassVar

from mazepup.basics.errors import BadValueError, MazepupError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_whole, check_word
from mazepup.lab.agents.session import AgentSession
from mazepup.lab.coaching.session import AGENT
from mazepup.lab.player import AUTOMATIC, Player
from mazepup.lab.runner.box import checked_code
from mazepup.lab.screens.rover.program import program_for
from mazepup.lab.work.records import as_record
from mazepup.training.agent import Agent
from mazepup.worlds.rover.arena import read_rows
from mazepup.worlds.rover.challenges import CHALLENGES
from mazepup.worlds.rover.world import Rover

if TYPE_CHECKING:
    from mazepup.lab.app import App

DRAWING, PROGRAM = "drawing", "program"  # The parts that a change can name, besides an agent's.
SLOWEST = 10  # Centimetres a second. A slower rover takes too many steps to train in a browser.
MOST_TYPED = 10_000  # Letters: the largest arena, with spaces.
KEPT_SPEEDS = (0, 1, AUTOMATIC, 2, 4)  # The player's speeds, in the order in which a record numbers them.


class RoverSession(AgentSession):
    record_key = "RoverScreen"
    card = "rover"
    title = deferred("Rover")
    fields: ClassVar = {
        "name": str,
        "programs": dict,
        "world": dict | None,  # A link has this, in place of the agents.
        "speed": int | None,
        **dict.fromkeys(("agents", "drafts", "typed", "written_for"), dict | None),
    }
    name = "laps"

    def __init__(self, app: "App") -> None:
        self.player = Player(app, "run.player")  # It is held here because its speed is in this record.
        super().__init__(app)

    def clear(self) -> None:
        super().clear()
        self.sketches: dict[str, str] = {}  # Drawings that are not yet arenas which can be used.
        self.typed: dict[str, str] = {}  # Typed arenas that could not be read.
        self.programs: dict[str, str] = {}  # Those that the pupil has edited. The others follow the controls.
        self.written_for: dict[str, str] = {}  # How the controls stood at the first edit, where that is known.

    def new_world(self, name: str) -> Rover:
        return Rover(name)

    def read_world(self, name: str, data: Any) -> Rover:
        """Only a rover that this screen could have made."""
        settings = data["settings"]
        is_plain = isinstance(settings.get("moves", []), list | tuple) and isinstance(settings.get("arena", ""), str)
        is_plain = is_plain and not settings.keys() & {"simulator", "readings", "start"}
        if data["challenge"] != name or not is_plain or settings.get("speed", SLOWEST) < SLOWEST:
            raise BadValueError(phrase("That rover is not one for the lab."))
        return Rover.from_data(data)

    @property
    def rover(self) -> Rover:
        rover: Rover = self.agent.world
        return rover

    def change_settings(self, what: str, settings: dict[str, Any], run: object = None) -> None:
        """What was learnt with other senses, moves or rewards would only get in the way, so the table is emptied."""
        if (settings.get("speed") or SLOWEST) < SLOWEST:
            raise BadValueError(
                phrase("That would take too long to train here. Use a speed of {speed} or more.", speed=SLOWEST)
            )
        rover, data = self.rover, self.rover.to_data()
        wanted = Rover.from_data(data)
        wanted.change(**settings)
        if wanted.to_data() == data:
            return
        if self.agent.steps:
            self.end_run()
        is_new_task = any(getattr(wanted, name) != getattr(rover, name) for name in settings)
        with self.change(what, AGENT, run=run):
            rover.change(**settings)
            if is_new_task:
                self.agent.forget()

    # The drawing.

    @property
    def sketch(self) -> str:
        return self.sketches.get(self.name, "")

    @property
    def own_arena(self) -> str | None:
        """The finished drawing that the rover uses, if there is one."""
        arena: str | None = self.rover.to_data()["settings"].get("arena")
        return arena

    @property
    def tests_at_home(self) -> bool:
        """Whether this is a car with a drawn track. It is tested there, as well as on the tracks that are new to it."""
        return self.own_arena is not None and self.rover.exam is not self.rover

    def redraw(self, what: str, text: str | None, run: object = None) -> None:
        """Use a drawing if it is sound, or else keep it as a sketch. The table stays, to be tried in the new arena."""
        with self.change(what, DRAWING, run=run):
            self.sketches.pop(self.name, None)
            self.typed.pop(self.name, None)
            try:
                self.rover.arena = text
            except MazepupError:
                self.sketches[self.name] = text or ""

    def note_typing(self, text: str) -> None:
        """Keep a typed arena that cannot be read, so that the pupil can fix it."""
        with self.change(deferred("Undo the typing"), DRAWING):
            self.typed[self.name] = text[:MOST_TYPED]

    # The program.

    @property
    def program(self) -> str:
        return self.programs[self.name] if self.name in self.programs else program_for(self.rover)

    @property
    def controls(self) -> str:
        """How the controls stand, to be compared."""
        given = self.rover.settings().keys() - {"simulator", "readings"}
        return as_record([self.own_arena, *(getattr(self.rover, name) for name in sorted(given))])

    def write_program(self, what: str, code: str | None, run: object = None) -> None:
        """With None, or with just what the controls would write, it follows the controls again."""
        with self.change(what, PROGRAM, run=run):
            if code is None or code == program_for(self.rover):
                self.put_back(PROGRAM, [None, None])
            else:
                if self.name not in self.programs:
                    self.written_for[self.name] = self.controls
                self.programs[self.name] = code

    # Undo.

    def part(self, name: str) -> Any:
        if name == DRAWING:
            return [self.own_arena, self.sketches.get(self.name), self.typed.get(self.name)]
        if name == PROGRAM:
            return [self.programs.get(self.name), self.written_for.get(self.name)]
        return super().part(name)

    def put_back(self, name: str, data: Any) -> None:
        if name == DRAWING:
            arena, sketch, typed = data
            self.rover.arena = arena
            self._hold(self.sketches, sketch and tidied(sketch))
            self._hold(self.typed, typed)
        elif name == PROGRAM:
            self._hold(self.programs, data[0])
            self._hold(self.written_for, data[1])
        else:
            super().put_back(name, data)

    def _hold(self, texts: dict[str, str], text: Any) -> None:
        texts.pop(self.name, None)
        if text is not None:
            texts[self.name] = checked_code(text)

    # Keeping.

    def keep(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "agents": self.kept_agents(),
            "drafts": self.sketches,
            "typed": self.typed,
            "programs": self.programs,
            "written_for": self.written_for,
            "speed": KEPT_SPEEDS.index(self.player.speed),
        }

    def share(self) -> dict[str, Any]:
        texts = {"programs": self.programs, "written_for": self.written_for}
        own = {key: {self.name: each[self.name]} if self.name in each else {} for key, each in texts.items()}
        return {"name": self.name, "world": self.rover.to_data(), **own}

    def restore(self, data: Any) -> None:
        self.switch(check_word(phrase("challenge"), data["name"], list(CHALLENGES)))
        for name, saved in (data.get("agents") or {}).items():
            self.restore_agent(name, saved)
        if data.get("world"):
            self.agents[self.name] = Agent(self.read_world(self.name, data["world"]))
        drafts, self.typed, programs, self.written_for = (
            {name: checked_code(text) for name, text in (data.get(key) or {}).items()}
            for key in ("drafts", "typed", "programs", "written_for")
        )
        self.sketches = {name: tidied(text) for name, text in drafts.items() if text}
        # An empty program that was never edited is one that follows the controls.
        self.programs = {name: code for name, code in programs.items() if code or name in self.written_for}
        if data.get("speed") is not None:
            self.player.choose_speed(KEPT_SPEEDS[check_whole("speed", data["speed"], 0, len(KEPT_SPEEDS) - 1)])


def tidied(arena: str) -> str:
    return "\n".join(read_rows(arena))
