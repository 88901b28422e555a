"""CartPole and MountainCar. Their states and moves are in Gymnasium's order, and their steps match its steps."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from mazepup.basics.errors import BadValueError
from mazepup.basics.luck import seed_or_new
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Setting, check_word
from mazepup.basics.world import State
from mazepup.basics.world_info import Ended
from mazepup.worlds.built_in import BuiltInWorld, Preset
from mazepup.worlds.control.physics import Motion
from mazepup.worlds.control.recipes import CART_POLE, FALLS, MOUNTAIN_CAR
from mazepup.worlds.control.trip import Trip

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture


class ControlWorld(BuiltInWorld):
    """A live world whose state is a tuple of decimals."""

    FAMILY = "control"
    moves: ClassVar[tuple[str, ...]]
    is_cart: ClassVar[bool]

    def __init__(self, **settings: Any) -> None:
        self._trip: Trip | None = None
        self._seed: int | None = None
        super().__init__(**settings)

    def actions(self, state: State = None) -> tuple[str, ...]:
        """Its moves, which are the same in every state."""
        return self.moves

    def motion(self) -> Motion:
        """Its physics, for one episode at a time."""
        return Motion(self.is_cart)

    def begin(self, seed: int | None = None) -> Trip:
        """Start an episode that keeps its own place."""
        return Trip(self.motion(), self.moves, seed_or_new(seed))

    def reseed(self, seed: int) -> None:
        """Fix the luck of the next `reset`."""
        self._seed = seed

    def reset(self) -> State:
        """Start an episode, for a loop of your own."""
        self._trip, self._seed = self.begin(self._seed), None
        return self._trip.state

    def step(self, action: str) -> tuple[State, float, bool]:
        """Take an action in that episode. Gives (next_state, reward, done)."""
        if self._trip is None or self._trip.stopped_by:
            raise BadValueError(phrase("No episode is under way. Start one like this: state = world.reset()"))
        return self._trip.step(check_word(phrase("move"), action, self.moves))

    def ending(self, state: State) -> str:
        """What any ending here is."""
        return "hazard" if self.is_cart else "goal"

    def picture(self) -> "Picture":
        """It is drawn where `step` has taken it, or at a start."""
        presets = next(vars(kind)["PRESETS"] for kind in type(self).__mro__ if "PRESETS" in vars(kind))
        return (self._trip or self.begin(1)).picture(caption=phrase(next(iter(presets.values())).about))

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_trip": None}


def _step_limit(steps: int) -> Setting[int]:
    return Setting(steps, deferred("The most steps in one episode."), kind="whole", low=1, high=1_000_000)


class CartPole(ControlWorld):
    """Push a cart left or right to keep its pole up. A state is (position, speed, angle, spin). Each step earns 1.

    >>> trip = CartPole().begin(seed=1)
    >>> while not trip.stopped_by:
    ...     state, reward, done = trip.step("left")
    >>> state[2] > 0  # The pole has fallen to the right.
    True
    """

    PRESETS: ClassVar = {"cartpole": Preset(deferred("Push the cart left or right, to keep the pole up."))}
    moves, is_cart, endless = ("left", "right"), True, True
    state_ranges, input_names, state_bins, suggested = CART_POLE
    step_limit = _step_limit(500)
    ended: ClassVar[Mapping[str, Ended]] = {
        "step limit": Ended(
            deferred("{subject} keeps the pole up for all {steps}."),
            deferred("{subject} keeps the pole up for all {steps}, for a reward of {reward}."),
        ),
        "hazard": FALLS,
    }

    @property
    def solved_at(self) -> float:
        """The mean reward over 100 tests that counts as having learnt: 475, for 500 steps."""
        return self.step_limit * 19 / 20


class MountainCar(ControlWorld):
    """Swing a weak car up to the flag. A state is (position, speed). Each step costs 1."""

    PRESETS: ClassVar = {
        "mountain-car": Preset(deferred("The car is too weak to drive straight up. It must swing to reach the flag."))
    }
    moves, is_cart = ("left", "coast", "right"), False
    state_ranges, input_names, state_bins, suggested = MOUNTAIN_CAR
    solved_at = -110.0
    step_limit = _step_limit(200)
