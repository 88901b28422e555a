"""The pupil's own maze and its agent, which every screen can reach."""

from typing import Any, ClassVar

from mazepup.basics.errors import MapError
from mazepup.basics.messages import deferred, phrase
from mazepup.lab.agents.session import AgentSession, with_short_history
from mazepup.lab.coaching.session import AGENT
from mazepup.lab.screen import Glance
from mazepup.lab.widgets.board import thumbnail
from mazepup.worlds.maze import Maze

LONGEST_SIDE = 101


def check_fits(rows: int, columns: int) -> None:
    """Refuse a maze that is too big to see, or to train in a browser."""
    if max(rows, columns) > LONGEST_SIDE:
        raise MapError(
            phrase(
                "That maze is {rows:,} by {columns:,}. The lab takes up to {most} by {most}. "
                "For a bigger one, use mazepup in IDLE or on the command line.",
                rows=rows,
                columns=columns,
                most=LONGEST_SIDE,
            )
        )


class MazeSession(AgentSession):
    record_key = "Bench"  # verbatim
    fields: ClassVar = {"agent": dict | None, "maze": dict | None, "settings": dict | None}  # A link has the last two.

    def new_world(self, name: str) -> Maze:
        return Maze()

    def read_world(self, name: str, data: Any) -> Maze:
        check_fits(len(data["rows"]), len(data["rows"][0]))
        return Maze.from_data(data)

    @property
    def maze(self) -> Maze:
        maze: Maze = self.agent.world
        return maze

    def use(self, maze: Maze, *, is_sample: bool = False) -> None:
        """Start again in another maze. Samples that were only looked at take one Undo between them."""
        check_fits(*maze.size)
        if self.agent.steps:
            self.end_run()
        with self.change(deferred("Undo the new maze"), AGENT, run="samples" if is_sample else None):
            self.start_again_in(maze)

    def keep(self) -> dict[str, Any]:
        return {"agent": self.agent.to_data()}

    @classmethod
    def keep_less(cls, data: Any) -> Any:
        return {"agent": with_short_history(data["agent"])}

    def share(self) -> dict[str, Any]:
        return {"maze": self.maze.to_data(), **self.shared_setup()}

    @classmethod
    def glance(cls, data: Any) -> Glance:
        world = data["agent"]["world"] if data.get("agent") else data["maze"]
        rows, columns = len(world["rows"]), len(world["rows"][0])
        check_fits(rows, columns)
        name = phrase("A maze, {rows} by {columns}", rows=rows, columns=columns)
        return Glance(name, thumbnail(Maze.from_data(world).scene()))

    def restore(self, data: Any) -> None:
        if data.get("agent"):
            self.restore_agent(self.name, data["agent"])
        else:
            self.restore_setup(self.name, data["maze"], data)
