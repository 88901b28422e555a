"""Coaching on a hunt's map, whose table has one part for before the treasure and one for after."""

from mazepup.basics.scene import Scene
from mazepup.basics.settings import check_whole
from mazepup.basics.world_info import info_of
from mazepup.lab.coaching.coach import Coach
from mazepup.lab.screen import Event, handler
from mazepup.lab.screens.hunt.session import HuntSession
from mazepup.lab.widgets.controls import typed_number
from mazepup.pictures.grid import GridPicture


class HuntCoach(Coach):
    """The map shows the part of the table that the pup is in, unless the pupil has picked a `layer`."""

    runs_alone, decimals = 41, 1
    tools: tuple[str, ...] = ("judging", "speed", "explore")
    has_mist = False
    _picked: tuple[object, int] = None, 0

    def __init__(self, name: str, session: HuntSession) -> None:
        session.player.name = f"{name}.player"
        super().__init__(name, session, session.player)

    @property
    def layer(self) -> int | None:
        """The part that has been picked since the pup last moved."""
        return self._picked[1] if self._picked[0] == (self.session.moment, self.state) else None

    @handler
    def open_layer(self, event: Event) -> None:
        if layers := self.layers():
            layer = check_whole("layer", typed_number(event.value), 0, len(layers) - 1)
            self._picked = (self.session.moment, self.state), layer

    def scene(self) -> Scene:
        """Where the state leaves out the treasure, the map still shows whether that has been taken."""
        trip = self.episode and self.episode.trip
        scene = trip.map.scene(trip.state, trip.taken) if trip else super().scene()
        assert scene is not None
        return scene

    @property
    def has_treasure(self) -> bool:
        return all(thing.kind != "treasure" for thing in self.scene().things)

    @property
    def met(self) -> str:
        """What the latest move met: one of the hunt's REWARDS, or "nothing"."""
        return str(self.agent.world.met_for(self.moved.reward)) if self.moved else "nothing"

    def layers(self) -> dict[str, Scene]:
        """A scene for each part of the table, by its title. The one that the pup is in has the pup."""
        here, parts = self.scene(), (info_of(self.agent.world).layers or dict)().items()
        return {title: here if here.states == scene.states else scene._replace(pup=None) for title, scene in parts}

    def map(self, scene: Scene | None = None, *, unsure: bool = False) -> GridPicture:
        """The map, with the part of the table that is on show, or with that of another `scene`."""
        if scene is None:
            scene = self.scene() if self.layer is None else list(self.layers().values())[self.layer]
        picture = self.picture(scene=scene, mist=self.has_mist, unsure=unsure)
        assert picture is not None
        return picture
