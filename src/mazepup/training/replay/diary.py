"""A note of every change made to an agent or its world, and when. With the seed, that is enough to run it all again."""

from typing import Any, NamedTuple

from mazepup.basics.world import Action, State
from mazepup.basics.world_info import WorldInfo
from mazepup.learning.model import Model
from mazepup.training.replay.lost import MOST_CHANGES, Lost
from mazepup.worlds.adapting import snapshot


class Change(NamedTuple):
    """How things stood from one moment on."""

    episodes: int  # How many were over.
    steps: int  # How far into the next.
    settings: dict[str, Any]  # Those that were not left to their defaults, the seed, and any rule.
    world: Any  # A copy. It is the very same copy as in the change before, unless the world was edited.
    values: dict[tuple[State, Action], float]  # Written into the table by hand.


class Diary:
    """The changes, oldest first. After `lost_at` episodes, things were done that cannot be run again."""

    def __init__(self) -> None:
        self.changes: list[Change] = []
        self.lost_at: int | None = None
        self.lost_because = ""
        self.world_edits: list[int] = []  # The episodes at which the world was last edited.
        self._sign: object = None

    def note(self, episodes: int, steps: int, settings: dict[str, Any], info: WorldInfo, model: Model | None) -> None:
        """Note the settings and the world, if they are not as they were."""
        last = self.changes[-1] if self.changes else None
        world = self._copy_of(info, info if info.is_sealed else model or info.world, last and last.world)
        if model is None and not (info.control and info.is_sealed):
            self.lose_track(0, Lost.LIVE)
        if last and last.world is world and last.settings == settings:
            return
        if last and last.world is not world and episodes:
            self.world_edits = [*self.world_edits[-49:], episodes]
        if last and (last[:2] == (episodes, steps) and not last.values):
            self.changes.pop()
        elif last and self.lost_at is not None and last.episodes > self.lost_at:
            self.changes.pop()  # It cannot be run again, so only the latest is worth keeping.
        self.changes.append(Change(episodes, steps, settings, world, {}))
        if len(self.changes) > MOST_CHANGES:
            self.lose_track(episodes, Lost.SETTINGS)

    def _copy_of(self, info: WorldInfo, sign: object, before: Any) -> Any:
        """A copy of the world: the one made before, unless it has been edited. `sign` is new after any edit."""
        is_same = before is not None and sign is self._sign
        if not is_same and info.is_sealed and type(before) is type(info.world):
            is_same = before.to_data() == info.world.to_data()
        self._sign = sign
        return before if is_same else snapshot(info.world)

    def note_value(self, episodes: int, steps: int, state: State, action: Action, value: float) -> None:
        """Note a value that was written by hand."""
        if self.lost_at is None:
            if self.changes[-1][:2] != (episodes, steps):
                self.changes.append(self.changes[-1]._replace(episodes=episodes, steps=steps, values={}))
            self.changes[-1].values[state, action] = value
            if len(self.changes) > MOST_CHANGES:
                self.lose_track(episodes, Lost.TABLE)

    def lose_track(self, episodes: int, because: str) -> None:
        """Note that nothing after this many episodes can be run again."""
        if self.lost_at is None:
            self.lost_at, self.lost_because = episodes, because

    def copy(self) -> "Diary":
        """The same changes, in a diary of their own. Only the last is ever added to."""
        twin = Diary()
        twin.changes = self.changes[:-1] + [last._replace(values=dict(last.values)) for last in self.changes[-1:]]
        twin.lost_at, twin.lost_because, twin.world_edits = self.lost_at, self.lost_because, self.world_edits
        twin._sign = self._sign
        return twin
