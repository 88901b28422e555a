"""A world as an agent gets it: states and actions go by labels that say nothing about the map."""

from random import Random
from typing import Any

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.world import Action, State
from mazepup.basics.world_info import is_known
from mazepup.learning.model import model_of
from mazepup.learning.solver.policies import usual_length
from mazepup.training.episode import Episode
from mazepup.training.results.route import Route
from mazepup.worlds.maze import Maze

# Short enough to fit on a square when the map is shown. None sounds good or bad, or suggests a place.
WORDS = deferred(
    "Kite Drum Moon Fish Bell Leaf Boat Sock Frog Lamp Pear Duck Ring Book Harp Nest "
    "Owl Fox Cup Hat Bee Egg Bus Pen Van Yak Zip Ink Log Mug Oak Fern"
)
PACK = len(WORDS.split())
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"  # verbatim
SMALL_MAZES = (
    "0010\nX111\n1001\n101Y",
    "1X10\n1011\n0011\n1Y10",
    "11X1\n0101\n1100\n01Y0",
)
FEWEST_STEPS_ALLOWED = 50


def small_maze(seed: int) -> Maze:
    """One of a few mazes that a person can learn blind in a couple of minutes."""
    return Maze(SMALL_MAZES[seed % len(SMALL_MAZES)], step_reward=-1, goal_reward=10)


class Blindfold:
    """A person's episodes in a known world. The same seed and presses give the same game.

    >>> game = Blindfold(Maze("X1Y"), seed=1, directions=True)
    >>> game.take("right"), game.take("right"), game.routes[0].finished
    (None, None, True)
    """

    def __init__(self, world: Any, seed: int, *, directions: bool = False, step_limit: int | None = None) -> None:
        if not is_known(world):
            raise BadValueError(phrase("Only a world that can list its outcomes can be played blind."))
        model = model_of(world)
        if not all(model.actions[start] for start, _ in model.starts()):
            raise BadValueError(phrase("There is nothing to play here: the episode ends where it starts."))
        self.world, self.seed = world, seed
        self.step_limit = step_limit or max(FEWEST_STEPS_ALLOWED, 5 * usual_length(model))
        self.rng = Random(f"play {seed}")
        self.order = self.rng.sample(range(PACK), PACK)
        self.met: dict[State, int] = {}  # Each state that has been met, and how many were met before it.

        actions = list(dict.fromkeys(action for offered in model.actions for action in offered))
        if directions or len(actions) > len(LETTERS):
            self.actions: dict[str, Action] = {str(action): action for action in actions}
        else:
            self.actions = dict(zip(LETTERS, self.rng.sample(actions, len(actions)), strict=False))
        self.routes: list[Route] = []
        self.begin()

    def begin(self) -> None:
        """Start another episode."""
        self.episode = Episode(self.world, self.rng, self.step_limit)
        self.routes.append(Route(self.world, self.episode.state, self.episode.reward))
        self.label(self.episode.state)

    def take(self, name: str) -> None:
        """Take the action that goes by this name."""
        action = self.actions[name]
        self.routes[-1].add(action, self.episode.take(action), self.episode)
        self.label(self.episode.state)

    def offers(self, name: str) -> bool:
        """Whether the action that goes by this name can be taken now."""
        return not self.episode.stopped_by and name in self.actions and self.actions[name] in self.episode.actions

    def label(self, state: State) -> str:
        """A state's label. Words are dealt from a shuffled pack, so neighbours have nothing in common."""
        pack, place = divmod(self.met.setdefault(state, len(self.met)), PACK)
        words = phrase(WORDS).split()
        return (words if len(words) == PACK else WORDS.split())[self.order[place]] + (str(pack + 1) if pack else "")

    def name_of(self, action: Action) -> str:
        """The name that an action goes by."""
        return next(name for name, meant in self.actions.items() if meant == action)

    def presses(self) -> list[list[str]]:
        """What was pressed in each episode."""
        return [[self.name_of(action) for action in route.actions] for route in self.routes]

    def replay(self, presses: list[list[str]]) -> None:
        """Play kept presses again, from the very start."""
        for index, names in enumerate(presses):
            if index:
                if not self.episode.stopped_by:
                    raise BadValueError(phrase("A kept episode is unfinished."))
                self.begin()
            for name in names:
                self.take(name)
