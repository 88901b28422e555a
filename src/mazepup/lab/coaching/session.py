"""What coaching needs of a session: an agent, and a safe place for a demonstration that is half done."""

import binascii
import json
import zlib
from typing import TYPE_CHECKING, Any, NamedTuple

from mazepup.lab.session import Session
from mazepup.lab.work.records import as_record
from mazepup.training.agent import Agent

if TYPE_CHECKING:
    from mazepup.lab.app import App

AGENT, DRAFT, COACHED = "agent", "draft", "coached"  # Parts that a change can name. COACHED is both of the others.


class Draft(NamedTuple):
    """A demonstration that is half done. The same luck gives the same steps, however the agent has changed since."""

    kind: str  # Of world.
    state: str  # Where its moves lead, or "" if that was not noted.
    actions: tuple[str, ...]
    luck: str = ""

    @classmethod
    def from_data(cls, data: Any) -> "Draft":
        kind, state, actions, luck = data
        return cls(str(kind), str(state), tuple(map(str, actions)), str(luck))

    def to_data(self) -> list[Any]:
        return [self.kind, self.state, list(self.actions), self.luck]


class CoachedSession(Session):
    """`agent` and `half_done` are those of the world on show, which `name` names. Give it the part AGENT."""

    name = ""

    def __init__(self, app: "App", place: str = "") -> None:
        self.all_half_done: dict[str, Draft] = {}
        self.mode = "tries"  # Who chooses the moves.
        super().__init__(app, place)

    @property
    def agent(self) -> Agent:
        raise NotImplementedError

    @property
    def moment(self) -> object:
        """Something that changes whenever the agent, its world or its table does."""
        agent = self.agent
        return agent, agent.steps, len(agent.history), agent.seed, self.edits

    @property
    def half_done(self) -> Draft | None:
        return self.all_half_done.get(self.name)

    @half_done.setter
    def half_done(self, draft: Draft | None) -> None:
        self.all_half_done.pop(self.name, None)  # So the latest is always last.
        self.all_half_done |= {self.name: draft} if draft else {}

    def forget(self) -> None:
        """Start again with an empty table."""
        self.agent.forget()
        self.half_done = None

    def kept_half_done(self) -> dict[str, Any]:
        return {name: draft.to_data() for name, draft in self.all_half_done.items()}

    def restore_half_done(self, data: Any) -> None:
        self.all_half_done = {name: Draft.from_data(draft) for name, draft in data.items()}

    def part(self, name: str) -> Any:
        if name == COACHED:  # A coached agent holds a dozen near copies of itself, which pack to about one.
            packed = zlib.compress(as_record(self.part(AGENT)).encode(), 1)
            return [binascii.b2a_base64(packed, newline=False).decode(), self.half_done and self.half_done.to_data()]
        return self.half_done and self.half_done.to_data() if name == DRAFT else super().part(name)

    def put_back(self, name: str, data: Any) -> None:
        if name == COACHED:
            packed, data = data
            text = zlib.decompressobj().decompress(binascii.a2b_base64(packed), 5 * self.most_letters)
            self.put_back(AGENT, json.loads(text))
        if name in (COACHED, DRAFT):
            self.half_done = Draft.from_data(data) if data else None
        else:
            super().put_back(name, data)
