"""The latest steps, kept to learn from later. When it is full, a new step takes the place of the oldest."""

from copy import copy
from typing import Any, NamedTuple, Self

from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_number
from mazepup.learning.codes import LOOP
from mazepup.learning.kernel.arrays import Decimals, Flags, Wholes, filled
from mazepup.learning.table import check_value

BEFORE, AFTER = 0, 1  # The two states of a step.
MOST_NUMBERS = 20_000_000  # Inputs and outputs in a whole memory, which then takes about 500 MB.


class Sight:
    """One state as a network sees it. Spare places among the inputs have a signal of 0."""

    sources: list[int]
    signals: list[float]
    outputs: list[int]  # The first `offered` are the outputs of the actions on offer.
    offered: int

    def __init__(self, width: int, most_actions: int) -> None:
        self.sources, self.signals, self.outputs, self.offered = [0] * width, [0.0] * width, [0] * most_actions, 0


class Shape(NamedTuple):
    """How much a memory can hold."""

    room: int  # Steps.
    width: int  # Inputs that are on in one state.
    most_actions: int


class Memory:
    """It keeps inputs, not states, since a state may never come round again. A step lies in a `slot` of each list."""

    room: int
    count: int
    oldest: int
    sight: Sight  # The state that was last recalled.

    actions: Wholes  # By their places among those on offer.
    rewards: Decimals
    endings: Flags
    values: Decimals  # These are as they stood when the step was taken: the value that was expected,
    futures: Decimals  # the value of what it led to,
    chances: Decimals  # and, for PPO, the action's chance.

    offered: Wholes  # These four hold two states for each slot. After a true ending, no action is on offer.
    sources: Wholes
    signals: Decimals
    outputs: Wholes

    def __init__(self, shape: Shape) -> None:
        self.shape, (room, width, most_actions) = shape, shape
        self.room, self.count, self.oldest, self.sight = room, 0, 0, Sight(width, most_actions)
        self.actions, self.endings = filled("i", 0, room), filled("b", 0, room)
        self.rewards, self.chances, self.values, self.futures = (filled("d", 0, room) for _ in range(4))
        self.offered, self.outputs = filled("i", 0, 2 * room), filled("i", 0, 2 * room * most_actions)
        self.sources, self.signals = filled("i", 0, 2 * room * width), filled("d", 0, 2 * room * width)

    def slot(self, step: int) -> int:
        """Where a step lies. The oldest is step 0."""
        slot = self.oldest + step
        return slot if slot < self.room else slot - self.room

    def add(self, action: int, reward: float, ending: int) -> int:
        """Note a step, and give its slot. Then `keep` its states."""
        slot = self.slot(self.count)
        if self.count < self.room:
            self.count += 1
        else:
            self.oldest = self.slot(1)
        self.actions[slot], self.rewards[slot], self.endings[slot] = action, reward, ending
        self.offered[2 * slot + AFTER] = 0
        return slot

    def keep(self, slot: int, side: int, sources: list[int], signals: list[float], outputs: list[int]) -> None:
        """Note the state BEFORE or AFTER a step."""
        spot, width, most = 2 * slot + side, len(self.sight.sources), len(self.sight.outputs)
        for place in range(width):
            self.sources[spot * width + place] = sources[place] if place < len(sources) else 0
            self.signals[spot * width + place] = signals[place] if place < len(sources) else 0.0
        for place in range(len(outputs)):
            self.outputs[spot * most + place] = outputs[place]
        self.offered[spot] = len(outputs)

    def recall(self, slot: int, side: int) -> Sight:
        """The state BEFORE or AFTER a step. It lasts until the next is recalled."""
        sight = self.sight
        spot, width, most = 2 * slot + side, len(sight.sources), len(sight.outputs)
        for place in range(width):
            sight.sources[place] = self.sources[spot * width + place]
            sight.signals[place] = self.signals[spot * width + place]
        sight.offered = self.offered[spot]
        for place in range(sight.offered):
            sight.outputs[place] = self.outputs[spot * most + place]
        return sight

    # The rest is called only from Python.

    def step(self, step: int) -> list[Any]:
        """All that is kept of one step: its numbers, and then the inputs and outputs of each of its states."""
        slot, states = self.slot(step), []
        for side in (BEFORE, AFTER):
            if (sight := self.recall(slot, side)).offered:
                states.append([sight.sources[:], sight.signals[:], sight.outputs[: sight.offered]])
        columns = (self.actions, self.rewards, self.endings, self.chances, self.values, self.futures)
        return [*(column[slot] for column in columns), *states]

    def _put(self, step: list[Any]) -> None:
        slot = self.add(*step[:3])
        self.chances[slot], self.values[slot], self.futures[slot] = step[3:6]
        for side, state in enumerate(step[6:]):
            self.keep(slot, side, *state)

    def reshaped(self, shape: Shape) -> "Memory":
        """A memory of another size, with as many of the latest steps as fit."""
        memory = Memory(shape)
        for step in range(max(0, self.count - shape.room), self.count):
            memory._put(self.step(step))
        return memory

    def copy(self) -> Self:
        """The same steps, in lists of their own."""
        twin = copy(self)
        vars(twin).update({name: copy(part) for name, part in vars(self).items()}, sight=Sight(*self.shape[1:]))
        return twin

    def to_data(self) -> list[Any]:
        """Its steps, oldest first, in a form that JSON can hold."""
        return list(map(self.step, range(self.count)))

    @classmethod
    def from_data(cls, steps: list[Any], inputs: int, outputs: int) -> Self:
        """The opposite of `to_data`, for a network with so many inputs and outputs. All of it is checked."""
        states = [state for step in steps for state in step[6:]]
        width, most_actions = (max((len(state[part]) for state in states), default=0) for part in (0, 2))
        if len(steps) * (width + most_actions) > MOST_NUMBERS:
            raise ValueError
        memory = cls(Shape(len(steps), width, most_actions))
        for action, reward, ending, *numbers in steps:
            (chance, value, future), sides = map(check_value, numbers[:3]), numbers[3:]
            if len(sides) not in (1, 2) or not all(len(state[0]) == len(state[1]) and state[2] for state in sides):
                raise ValueError
            sides = [
                [_below(inputs, sources), list(map(check_value, signals)), _below(outputs, offered)]
                for sources, signals, offered in sides
            ]
            [action], [ending] = _below(len(sides[0][2]), [action]), _below(LOOP, [ending])
            chance = check_number(phrase("A chance"), chance, 0, 1)
            memory._put([action, check_value(reward), ending, chance, value, future, *sides])
        return memory


def _below(limit: int, numbers: list[Any]) -> list[int]:
    if all(type(number) is int and 0 <= number < limit for number in numbers):
        return numbers
    raise ValueError
