"""A game that is played blind, as work to keep: its world, its seed and what was pressed."""

from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import BadValueError
from mazepup.basics.luck import seed_or_new
from mazepup.basics.messages import phrase
from mazepup.lab.be_the_agent.blindfold import Blindfold, small_maze
from mazepup.lab.session import Session
from mazepup.training.results.route import Route
from mazepup.worlds.adapting import snapshot
from mazepup.worlds.catalogue import world_from_data, world_to_data

if TYPE_CHECKING:
    from mazepup.lab.app import App


class BlindSession(Session):
    """With no `world` it deals a small maze. With `directions`, actions keep their real names."""

    def __init__(
        self,
        app: "App",
        place: str,
        world: Any = None,
        *,
        episodes: int = 5,
        directions: bool = False,
        step_limit: int | None = None,
    ) -> None:
        self.given, self.episodes, self.directions, self.step_limit = world, episodes, directions, step_limit
        super().__init__(app, place)

    def clear(self) -> None:
        self.start(self.given)

    def start(self, world: Any, seed: int | None = None) -> None:
        """Begin a new game, on a copy of this world."""
        seed = seed_or_new(seed)
        played = small_maze(seed) if world is None else snapshot(world)
        self.game = Blindfold(played, seed, directions=self.directions, step_limit=self.step_limit)
        self.world = None if world is None else played
        self.is_revealed = False  # Once the map has been shown, the game is over.

    @property
    def played(self) -> list[Route]:
        """The episodes that are over."""
        return [route for route in self.game.routes if route.stopped_by]

    @property
    def is_over(self) -> bool:
        return self.is_revealed or len(self.played) >= self.episodes

    def keep(self) -> dict[str, Any]:
        game = self.game
        return {
            "world": world_to_data(self.world),
            "seed": game.seed,
            "presses": game.presses(),
            "done": self.is_revealed,
        }

    def restore(self, data: Any) -> None:
        if len(data["presses"]) > self.episodes:
            raise BadValueError(phrase("That game has too many episodes."))
        self.start(world_from_data(data["world"]) if data["world"] else self.given, data["seed"])
        self.game.replay(data["presses"])
        self.is_revealed = bool(data["done"])
