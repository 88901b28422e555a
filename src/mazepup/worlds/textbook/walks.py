"""Worlds that lie along a line: the random walks and the short corridor of Sutton and Barto."""

from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import Findings
from mazepup.basics.settings import Setting
from mazepup.basics.words import number
from mazepup.basics.world import Outcome
from mazepup.worlds.built_in import Preset
from mazepup.worlds.textbook.valued import ValuedWorld, value_chart

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture


class RandomWalk(ValuedWorld):
    """Start in the middle, and go left or right at random until an end is passed (examples 6.2, 7.1 and 9.1).

    The states are 1 to `length`. There is no choice to make: the task is to work out what each state is worth.

    >>> RandomWalk(5).outcomes(5, "walk")
    [(0.5, 4, 0.0, False), (0.5, 6, 1.0, True)]
    """

    PRESETS: ClassVar = {
        "random-walk": Preset(deferred("Five states and no choice to make. What is each worth?")),
        "random-walk-19": Preset(deferred("A longer walk, which pays -1 on the left."), {"length": 19}),
        "random-walk-1000": Preset(deferred("A thousand states, with jumps of up to 100."), {"length": 1000}),
    }
    OTHER_NAMES: ClassVar[Mapping[str, str]] = dict.fromkeys(("states", "size", "n"), deferred("Type length instead."))

    length = Setting(5, deferred("How many states lie between the two ends."), kind="whole", low=1, high=2000)
    jump = Setting[int](None, deferred("The furthest that one step goes."), kind="whole", low=1, high=200, chosen=True)
    left_reward = Setting[float](None, deferred("What leaving on the left earns. The right earns 1."), chosen=True)

    moves = ("walk",)
    suggested: ClassVar[Mapping[str, Any]] = {
        "gamma": 1.0,
        "learning_rate": 0.5,
        "patience": 20,
        "least_episodes": 1000,
    }
    made_for = deferred("There is no choice to make here, so the task is to learn what each state is worth.")

    def __init__(self, length: int | None = None, **settings: Any) -> None:
        super().__init__(length=length, **settings)

    def _choose(self, name: str) -> float:
        """As in the book: only its shortest walk pays 0 on the left, and only its longest has jumps."""
        return max(1, self.length // 10) if name == "jump" else -1.0 if self.length > 5 else 0.0

    @property
    def start(self) -> int:
        """The middle state."""
        return (self.length + 1) // 2

    @property
    def state_count(self) -> int:
        """The states and the two ends."""
        return self.length + 2

    def actions(self, state: int) -> tuple[str, ...]:
        """There is only "walk"."""
        return self.moves if self._among(state, range(self.state_count)) not in (0, self.length + 1) else ()

    def outcomes(self, state: int, action: str) -> list[tuple[float, int, float, bool]]:
        """Every jump is as likely. One that goes too far stops at the end: 0, or `length` + 1."""
        jump, end = self.jump, self.length + 1
        landings = Counter(min(max(state + step, 0), end) for step in range(-jump, jump + 1) if step)
        paid = {0: self.left_reward, end: 1.0}
        return [(ways / (2 * jump), to, paid.get(to, 0.0), to in paid) for to, ways in landings.items()]

    def findings_picture(self, findings: Findings) -> "Picture":
        from mazepup.pictures.values.moments import Track

        if findings.values:
            return value_chart(findings, phrase("state"), "dots" if self.length < 30 else "line")
        here = self.start if findings.here is None else findings.here
        told = phrase(
            "The walk is at {state}. It ends at 0, for a reward of {left}, or at {last}, for a reward of 1.",
            state=here,
            left=number(self.left_reward),
            last=self.length + 1,
        )
        return Track(told, here, self.length + 1, (f"{self.left_reward:+g}" if self.left_reward else "0", "+1"))


class ShortCorridor(ValuedWorld):
    """Three cells and then the goal. In the second, left and right are swapped (example 13.1).

    A table tells the cells apart, and needs 3 steps. To a learner with weights they all look alike, so the best that it
    can do is to go right by chance, 59% of the time.

    >>> ShortCorridor().outcomes(1, "right")[0].next_state
    0
    """

    PRESETS: ClassVar = {
        "short-corridor": Preset(deferred("Three cells that look alike. In the second, left and right are swapped.")),
    }
    GOAL = 3
    start = 0
    moves = ("left", "right")
    state_count = GOAL + 1
    input_names = ("corridor",)
    made_for = deferred("This world is made to show a failure: to a learner with weights, its cells all look alike.")
    suggested: ClassVar[Mapping[str, Any]] = {"gamma": 1.0}

    def actions(self, state: int) -> tuple[str, ...]:
        """Left and right."""
        return () if self._among(state, range(self.state_count)) == self.GOAL else self.moves

    def outcomes(self, state: int, action: str) -> list[Outcome]:
        """Each step costs 1. In the first cell, left stays put."""
        step = 1 if (action == "right") != (state == 1) else -1
        landing = max(0, state + step)
        return [Outcome(1.0, landing, -1.0, landing == self.GOAL)]

    def inputs(self, state: int) -> list[float]:
        """What a learner with weights sees. It is the same in every cell."""
        return [1.0]

    def ending(self, state: int) -> str:
        """The only ending is the goal."""
        return "goal"

    def findings_picture(self, findings: Findings) -> "Picture":
        return self._diagram(range(self.state_count), findings)
