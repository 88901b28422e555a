"""A pupil's work on the treasure hunt: a pup for each map, and how much of what it knows is on show."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_word
from mazepup.lab.agents.session import AgentSession
from mazepup.lab.coaching.session import Draft
from mazepup.lab.coaching.steps import MODES
from mazepup.lab.player import Player
from mazepup.lab.screen import Glance
from mazepup.lab.widgets.board import thumbnail
from mazepup.worlds.treasure.hunt import MAPS, Hunt, TreasureHunt

if TYPE_CHECKING:
    from mazepup.lab.app import App

SWITCHES = {"shows_table": True, "has_mist": False, "shows_unsure": False}


class HuntSession(AgentSession):
    """`name` is the map on show. It holds the player too, because the speed is kept with the work."""

    name = "beach"
    modes: tuple[str, ...] = tuple(MODES)

    def __init__(self, app: "App", place: str = "", switches: Mapping[str, bool] = SWITCHES) -> None:
        self.player = Player(app)
        self.switches = dict(switches)  # Those that the pupil may change.
        super().__init__(app, place)

    def new_world(self, name: str) -> Hunt:
        return TreasureHunt(check_word("map", name, list(MAPS)))

    def read_world(self, name: str, data: Any) -> Hunt:
        return self.new_world(name)

    def keep(self) -> dict[str, Any]:
        return {
            "level": self.name,
            "agents": self.kept_agents(),
            "switches": dict(self.switches),
            "mode": self.mode,
            "speed": self.player.speed,
            "shown": list(self.half_done.actions) if self.half_done else [],
            "half_done": self.kept_half_done(),
        }

    def restore(self, data: Any) -> None:
        self.clear()
        self.name, self.mode = (
            check_word("map", data["level"], list(MAPS)),
            check_word("mode", data["mode"], self.modes),
        )
        for name, saved in data["agents"].items():
            self.restore_agent(name, saved)
        self.switches = {name: bool(data["switches"][name]) for name in self.switches}
        self.player.choose_speed(data["speed"])
        self.restore_half_done(data.get("half_done", {}))
        if data["shown"] and not self.half_done:
            self.half_done = Draft.from_data([type(self.agent.world).__name__, "", data["shown"], ""])
        if self.all_half_done.keys() - MAPS.keys():
            raise BadValueError(phrase("A demonstration is for a map that the hunt does not have."))


class OwnHuntSession(HuntSession):
    """The hunt that is not part of any task. Each map has its own Undo."""

    record_key = "HuntBench"  # verbatim
    title = deferred("Treasure hunt")
    fields: ClassVar = {"level": str, "agents": dict, "switches": dict, "mode": str, "speed": int, "shown": list}
    fields |= {"unfolded": bool, "half_done": dict | None}
    most_letters = 3_000_000

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.is_coaching = False  # A newcomer sees no more than the map and its three buttons.
        self.switch(self.name)

    @classmethod
    def glance(cls, data: Any) -> Glance:
        return Glance(phrase("Treasure hunt"), thumbnail(TreasureHunt(data["level"]).scene()))

    def keep(self) -> dict[str, Any]:
        return super().keep() | {"unfolded": self.is_coaching}

    def restore(self, data: Any) -> None:
        super().restore(data)
        self.is_coaching = data["unfolded"]
        self.switch(self.name)
