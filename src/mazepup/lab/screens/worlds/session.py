"""An agent for each of the other worlds, kept from one visit to the next."""

from functools import cache
from typing import Any, ClassVar

from mazepup.basics.errors import MapError
from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_word
from mazepup.basics.words import listing
from mazepup.basics.world_info import info_of, is_known, scene_of
from mazepup.lab.agents.session import AgentSession
from mazepup.lab.screen import Glance
from mazepup.lab.widgets.board import thumbnail
from mazepup.lab.widgets.names import world_title
from mazepup.worlds.catalogue import CATALOGUE, make_world, world_from_data, world_to_data
from mazepup.worlds.maze import Maze

MOST_BOX_SQUARES = 150  # A larger map has too many states to train in a browser.


@cache
def world_names() -> list[str]:
    """The built-in worlds that this screen can show. Mazes have a screen of their own."""
    return [name for name, entry in CATALOGUE.items() if entry.kind is not Maze and is_known(make_world(name))]


def check_box_fits(world: object) -> None:
    """Refuse a BoxPushing map that is too big for the lab."""
    boxes = info_of(world).box_pushing
    if boxes and len((boxes.to_data()["map"] or "").replace("\n", "")) > MOST_BOX_SQUARES:
        raise MapError(
            phrase(
                "The lab takes BoxPushing maps of up to {most} squares. Use IDLE for a bigger one.",
                most=MOST_BOX_SQUARES,
            )
        )


class WorldsSession(AgentSession):
    record_key = "WorldsBench"
    fields: ClassVar = {"agents": dict | None, "name": str | None, "world": dict | None}  # A link has the last two.
    name = "boxpushing"

    def new_world(self, name: str) -> Any:
        return make_world(name)

    def read_world(self, name: str, data: Any) -> Any:
        check_word("world", data["kind"], [CATALOGUE[name].kind.__name__])
        check_box_fits(world := world_from_data(data))
        return world

    def keep(self) -> dict[str, Any]:
        return {"agents": self.kept_agents()}

    def share(self) -> dict[str, Any]:
        return {"name": self.name, "world": world_to_data(self.agent.world), **self.shared_setup()}

    @classmethod
    def glance(cls, data: Any) -> Glance:
        names = list(data["agents"]) if "agents" in data else [data["name"]]
        scenes = (scene_of(make_world(name)) for name in names)
        picture = next((thumbnail(scene) for scene in scenes if scene), None)
        return Glance(listing([world_title(name) for name in names]) if names else phrase("Worlds"), picture)

    def restore(self, data: Any) -> None:
        if "agents" in data:
            for name, saved in data["agents"].items():
                self.restore_agent(name, saved)
        else:
            self.restore_setup(data["name"], data["world"], data)
