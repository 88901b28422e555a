"""One episode of the cart or the car, with every state that it has been in, for drawing."""

from copy import copy
from math import ceil, degrees, floor
from typing import TYPE_CHECKING, Any

from mazepup.basics.messages import phrase
from mazepup.basics.world import State
from mazepup.worlds.control.physics import ENDINGS, FALLEN, FLAG, Motion

if TYPE_CHECKING:
    from mazepup.pictures.charts.lines import Chart
    from mazepup.pictures.control import SideView

PUSHES = {"left": -1, "coast": 0, "right": 1}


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

    def moved_to(self, state: tuple[float, ...]) -> "Trip":
        """Start from this state instead."""
        self.motion.numbers[:], self.state, self.states = state, state, [state]
        return self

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

    def picture(self, steps: float | None = None, caption: str = "") -> "SideView":
        """How it looks after so many steps, or now. Part of a step is drawn as part of a move."""
        from mazepup.pictures.control import CarPicture, CartPicture

        last = len(self.actions)
        steps = last if steps is None else min(steps, last)
        before, after = self.states[floor(steps)], self.states[ceil(steps)]
        state = [one + (other - one) * (steps % 1) for one, other in zip(before, after, strict=True)]
        push = PUSHES[self.actions[ceil(steps) - 1]] if steps else 0
        kind = CartPicture if self.motion.is_cart else CarPicture
        return kind(state, push, caption, ended=steps == last and bool(self.stopped_by))

    def chart(self) -> "Chart":
        """The whole episode at a glance: the pole's angle, or the car's position, at each step."""
        from mazepup.pictures.charts.curve import Curve
        from mazepup.pictures.charts.lines import Chart

        if self.motion.is_cart:
            name, ys = phrase("angle in degrees"), [degrees(state[2]) for state in self.states]
            guides = {phrase("falls right"): degrees(FALLEN), phrase("falls left"): -degrees(FALLEN)}
        else:
            name, ys, guides = phrase("position"), [state[0] for state in self.states], {phrase("flag"): FLAG}
        return Chart([Curve(name, range(len(ys)), ys)], phrase("step"), name, guides, size=(560, 190))
