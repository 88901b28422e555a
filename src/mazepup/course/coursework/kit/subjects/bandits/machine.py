"""The bandit that your function is given, and the numbers that it gives back."""

from typing import Any

from ...data import as_number, plain
from ...errors import KitError
from ...rules import World
from ...world import Environment


class Bandit(Environment):
    """It has `arms` arms, numbered from 0. They are the world's actions, in order."""

    def __init__(self, world: World, seed: int = 0) -> None:
        super().__init__(world, seed)
        self.names = self.actions(self.start)
        self.arms = len(self.names)

    def pull(self, arm: int) -> float:
        """Pull an arm, and give what it paid."""
        if type(arm) is not int or not 0 <= arm < self.arms:
            arm = self._as_arm(plain(arm))
        if self._over:
            self.reset()
        return float(self.step(self.names[arm])[1])

    def pulled(self) -> list[int]:
        """The arm of each pull so far."""
        numbers = {name: arm for arm, name in enumerate(self.names)}
        return [numbers[move] for move in self.moves if move in numbers]

    def _as_arm(self, arm: Any) -> int:
        if isinstance(arm, int) and 0 <= arm < self.arms:
            return arm
        if isinstance(arm, int):
            advice = "random.randint(a, b) can give b itself, and randrange(b) cannot."
        elif isinstance(arm, float):
            advice = "Give the place of the highest value (argmax), not the value (max)."
        else:
            advice = "Give one whole number. If yours is in a list, as random.choices gives it, add [0]."
        raise KitError("no-such-arm", f"There is no arm {arm!r:.40}. The arms are 0 to {self.arms - 1}. {advice}")


def read_numbers(answer: Any, arms: int, noun: str) -> list[float]:
    """One number for each arm, from a list, an array or a dictionary. `noun` says what they are."""
    if isinstance(answer, dict) and answer.keys() == set(range(arms)):
        answer = [answer[arm] for arm in range(arms)]
    if not isinstance(answer, list | tuple) or len(answer) != arms:
        raise KitError(
            "result-shape",
            f"It gave back {answer!r:.60}. Return only the {noun}s: a list with a number for each of the {arms} arms.",
        )
    advice = "Look for a wrong sign, or a division by 0."
    return [as_number(value, f"The list of {noun}s", advice) for value in answer]
