"""The cart or the car as the training loop sees it. Its states never repeat, so each is written into a spare row."""

from collections.abc import Callable
from random import Random

from mazepup.basics.world import State, Trip
from mazepup.learning.approximation.approximator import Approximator, InputRows
from mazepup.learning.approximation.encoders import Ranged
from mazepup.learning.codes import GOING, NOTHING
from mazepup.learning.flat_world import NumberedWorld
from mazepup.learning.kernel.arrays import Flags, filled
from mazepup.learning.method import Method
from mazepup.worlds.control.physics import Motion

TAKING_TURNS = 3  # Rows. With two, an episode could start in the very row that was last looked at.


class MovingWorld(NumberedWorld):
    """One run of a method. `settle` must be called after it. Each step is outcome number 0."""

    next_states: list[int]
    rewards: list[float]
    endings: list[int]
    motion: Motion
    encoder: Ranged  # A table's bins, or what makes the inputs for weights.

    used: int  # How many rows have a state.
    inputs: InputRows  # Empty for a table.
    turn: int  # For weights: which spare row is the latest.
    row_of_bin: list[int]  # Empty for weights.
    bin_now: list[int]

    seed: int  # With these, the latest episode can be played again.
    taken: Flags
    steps: int

    def __init__(self, motion: Motion, moves: tuple[str, ...], method: Method, step_limit: int) -> None:
        super().__init__()
        encoder = self.encoder_of(method)
        assert encoder
        self.motion, self.moves, self.method, self.encoder = motion, moves, method, encoder
        self.has_chance, self.first_outcome, self.most_actions = True, [], len(moves)
        self.next_states, self.rewards, self.endings = [NOTHING], [motion.reward], [GOING]
        self.seed, self.taken, self.steps = 0, filled("b", 0, step_limit), 0
        self.used, self.turn, self.bin_now = len(method.states), 0, [0]
        if isinstance(method, Approximator):
            method.add_rows([moves] * TAKING_TURNS)
            method.shape_rows(self.used, method.signals_for(tuple(motion.numbers)))
            self.inputs, self.row_of_bin = method.rows, []
        else:
            middles = map(encoder.middle_of, range(encoder.size))
            self.row_of_bin = [method.row(state, moves) if state in method.numbers else NOTHING for state in middles]
            self.inputs = InputRows()
            method.add_rows([moves] * self.row_of_bin.count(NOTHING))

    @staticmethod
    def encoder_of(method: Method) -> Ranged | None:
        """How the kernel is to read a state for a method. None if it cannot."""
        return method.ranged if isinstance(method, Approximator) else method.bins

    def begin(self, rng: Random) -> tuple[int, int]:
        self.seed, self.steps = int(rng.random() * 2147483648), 0
        self.motion.begin(self.seed)
        return self.row_now(), GOING

    def roll(self, state: int, action: int, rng: Random) -> int:
        self.taken[self.steps] = action
        self.steps += 1
        ending = self.endings[0] = self.motion.step(action)
        self.next_states[0] = self.row_now() if ending == GOING else NOTHING
        return 0

    def row_now(self) -> int:
        """A row for the state that the world is in."""
        if not len(self.row_of_bin):
            self.turn = self.turn + 1 if self.turn + 1 < TAKING_TURNS else 0
            row = self.used + self.turn
            self.encoder.fill(self.motion.numbers, self.inputs.sources[row], self.inputs.signals[row])
            return row
        self.encoder.find_tiles(self.motion.numbers, self.bin_now)
        if self.row_of_bin[self.bin_now[0]] == NOTHING:
            self.row_of_bin[self.bin_now[0]] = self.used
            self.used += 1
        return self.row_of_bin[self.bin_now[0]]

    def state_in(self, row: int) -> State:
        """Only the state before the last step is ever asked for."""
        return tuple(self.motion.before)

    def landing(self, outcome: int) -> State:
        return tuple(self.motion.numbers)

    def settle(self) -> None:
        """Name the rows that have been used, and drop the rest."""
        new = sorted((row, bin_) for bin_, row in enumerate(self.row_of_bin) if row >= len(self.method.states))
        self.method.keep_rows(self.used)
        self.method.name_rows([self.encoder.middle_of(bin_) for _, bin_ in new])

    def latest_trip(self, begin: Callable[[int], Trip]) -> Trip:
        trip = begin(self.seed)
        for action in self.taken[: self.steps]:
            trip.step(self.moves[action])
        return trip
