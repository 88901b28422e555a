"""A rover as the training loop sees it. Its states are met as it drives, so spare rows are kept ready for them."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TYPE_CHECKING

from mazepup.basics.world import Action, State, Trip
from mazepup.learning.approximation.approximator import Approximator, InputRows
from mazepup.learning.codes import GOING, NOTHING
from mazepup.learning.flat_world import NumberedWorld
from mazepup.learning.kernel.arrays import Wholes, filled
from mazepup.learning.method import Method, Sums
from mazepup.worlds.rover.driving import Driving

if TYPE_CHECKING:
    from mazepup.learning.policy import Chooser

MOST_STEPS = 50_000  # In one run, if each might need a row.
MOST_ONE_EACH = 5000  # States, if a network has an input for each. Their weights are all made beforehand.


class DrivenWorld(NumberedWorld):
    """One run of a method in a rover's world. `settle` must be called after it. Each step is outcome number 0."""

    next_states: list[int]
    rewards: list[float]
    endings: list[int]
    driving: Driving

    codes: list[int]  # For each row, the code of its state.
    places: list[int]  # A hash table, from a code to its row.
    used: int  # How many rows have a state.
    listed: int  # Rows past this many are not kept. Two more take turns to stand for the states that are left out.
    inputs: InputRows  # A network's, which are filled in for each new row. Empty for a table.
    sources: Sequence[int]  # If the network has an input for each state: its number, by code.

    seed: int  # With these, the latest episode can be driven again.
    taken: Wholes
    steps: int

    def __init__(self, driving: Driving, method: Method, steps: int, step_limit: int) -> None:
        super().__init__()
        self.driving, self.method, self.has_chance, self.first_outcome = driving, method, True, []
        self.most_actions = len(driving.rules.actions)
        self.next_states, self.rewards, self.endings = [NOTHING], [0.0], [GOING]
        self.seed, self.taken, self.steps = 0, filled("i", 0, step_limit), 0

        actions, network = driving.rules.actions, method if isinstance(method, Approximator) else None
        codes = [NOTHING if (code := driving.code_of(state)) is None else code for state in method.states]
        for state, code in zip(method.states, codes, strict=True):
            method.row(state, actions if code != NOTHING else ())
        spare = min(driving.how_many - len(codes) + codes.count(NOTHING), 2 * steps + step_limit + 1)
        self.used, self.listed = len(codes), len(codes) + spare
        if network and network.most_rows:
            self.listed = max(self.used, network.most_rows)
            spare = self.listed + 2 - self.used
        method.add_rows([actions] * spare)
        self.codes, self.places = codes + [NOTHING] * spare, [NOTHING] * (2 * len(method.actions) + 1)
        for row, code in enumerate(codes):
            if code != NOTHING:
                self.places[self.place_of(code)] = row
        self.inputs, self.sources = (network.rows, self._ready(network)) if network else (InputRows(), [])

    def _ready(self, network: Approximator) -> list[int]:
        """Give each spare row the shape of a real one. Gives the sources, if there is one for each state."""
        driving = self.driving
        network.outputs_for(driving.rules.actions)
        every = map(driving.state_of, range(driving.how_many if driving.has_words else 1))
        examples = list(map(network.signals_for, every))
        network.shape_rows(self.used, examples[0])
        return [sources[0] for sources, _ in examples] if driving.has_words else []

    @staticmethod
    def suits(driving: Driving, method: Method) -> bool:
        """Whether a method can be run this way."""
        if not isinstance(method, Approximator):
            return True
        return method.takes_worlds_inputs and not (driving.has_words and driving.how_many > MOST_ONE_EACH)

    def begin(self, rng: Random) -> tuple[int, int]:
        self.seed, self.steps = int(rng.random() * 2147483648), 0
        self.driving.begin(self.seed)
        return self.row_now(NOTHING), GOING

    def roll(self, state: int, action: int, rng: Random) -> int:
        self.taken[self.steps] = action
        self.steps += 1
        self.rewards[0], self.endings[0] = self.driving.step(action), self.driving.ending
        self.next_states[0] = self.row_now(state) if self.driving.ending == GOING else NOTHING
        return 0

    def place_of(self, code: int) -> int:
        """Where a code is in the hash table, or else the empty place where it would go."""
        place = code % len(self.places)
        while self.places[place] != NOTHING and self.codes[self.places[place]] != code:
            place = place + 1 if place + 1 < len(self.places) else 0
        return place

    def row_now(self, in_use: int) -> int:
        """The row for the state that the rover is in. A new state gets a spare one."""
        code = self.driving.code
        place = self.place_of(code)
        if self.places[place] != NOTHING:
            return self.places[place]
        if self.used < self.listed:
            row = self.places[place] = self.used
            self.used += 1
        else:
            row = self.listed + (in_use == self.listed)
        self.codes[row] = code
        if len(self.sources):
            self.inputs.sources[row][0] = self.sources[code]
        elif len(self.inputs.signals):
            self.driving.fill_inputs(self.inputs.signals[row])
        return row

    def state_in(self, row: int) -> State:
        return self.driving.state_of(self.codes[row])

    def landing(self, outcome: int) -> State:
        return self.driving.state_of(self.driving.code)

    def settle(self) -> None:
        """Name the rows that have been used, and drop the rest."""
        self.method.keep_rows(self.used)
        self.method.name_rows([self.state_in(row) for row in range(len(self.method.states), self.used)])

    def latest_trip(self, begin: Callable[[int], Trip]) -> Trip:
        trip = begin(self.seed)
        for action in self.taken[: self.steps]:
            trip.step(self.driving.rules.actions[action])
        return trip


class Follower(Method):
    """For a test in the loop: it keeps to a policy, which it has asked about every state, and learns nothing."""

    def __init__(self, policy: "Chooser", states: Iterable[State], actions: tuple[Action, ...]) -> None:
        super().__init__()
        for state in states:
            self.leader[self.row(state, actions)] = policy.likeliest(state, actions)

    def choose(self, state: int, rng: Random) -> int:
        return self.leader[state]

    def learn(
        self, state: int, action: int, reward: float, next_state: int, next_action: int, ending: int, rng: Random
    ) -> Sums:
        return 0.0, 0.0, 0.0, 0.0
