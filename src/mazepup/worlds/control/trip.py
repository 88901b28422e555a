"""One episode of the cart or the car, with every state that it has been in, for drawing."""

from copy import copy
from typing import TYPE_CHECKING, Any

from mazepup.basics.world import State
from mazepup.worlds.control.physics import ENDINGS, Motion

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture


class Trip:
    """It holds all that changes, so several can be under way in one world."""

    def __init__(self, motion: Motion, moves: tuple[str, ...], seed: int) -> None:
        self.motion, self.moves, self.seed, self.stopped_by = motion, moves, seed, ""
        self.actions: list[str] = []  # With the seed, these are enough to play it all again.
        motion.begin(seed)
        self.state = tuple(motion.numbers)
        self.states = [self.state]

    def step(self, action: str) -> tuple[State, float, bool]:
        """Take an action. Gives (next_state, reward, done)."""
        self.stopped_by = ENDINGS[self.motion.step(self.moves.index(action))]
        self.state = tuple(self.motion.numbers)
        self.actions.append(action)
        self.states.append(self.state)
        return self.state, self.motion.reward, bool(self.stopped_by)

    def ending(self, state: State) -> str:
        """How it ended: "goal" or "hazard"."""
        return self.stopped_by

    def is_in(self, world: Any) -> bool:
        """Whether it keeps to a world's rules."""
        return getattr(world, "moves", None) == self.moves

    def copy(self) -> "Trip":
        """A trip that can go on from here without touching this one."""
        twin = copy(self)
        twin.motion, twin.actions, twin.states = Motion(self.motion.is_cart), self.actions[:], self.states[:]
        twin.motion.numbers[:] = self.state
        return twin

    def picture(self, steps: float | None = None, caption: str = "") -> "Picture":
        """How it looks after so many steps, or now."""
        from mazepup.pictures.page.picture import Words

        return Words(caption)
