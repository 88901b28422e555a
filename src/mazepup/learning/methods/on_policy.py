"""What the methods that learn the value of their own behaviour, exploring and all, have in common."""

from math import ceil
from typing import Any

from mazepup.learning.codes import GOAL
from mazepup.learning.method import Method, Situation
from mazepup.learning.model import Model


class OnPolicy(Method):
    """More random steps would only make it more careful. So where it must search, it is given high hopes instead."""

    is_on_policy = True
    slowness = 3

    @classmethod
    def suggest(cls, name: str, situation: Situation) -> Any:
        may_hope = name == "start_value" and "explore" not in situation.given and situation.edition > 1
        if may_hope and situation.info.maze and situation.model:
            return biggest_of_several_prizes(situation.model)
        return super().suggest(name, situation)


def biggest_of_several_prizes(model: Model) -> float | None:
    """What the best goal pays, if a poorer one might be found first."""
    if biggest_of_several_prizes not in model.worked_out:
        flat, prizes = model.flat, dict[int, float]()
        for end, reward, ending in zip(flat.next_states, flat.rewards, flat.endings, strict=True):
            if ending == GOAL:
                prizes[end] = max(reward, prizes.get(end, reward))
        differ = len(set(prizes.values())) > 1 and max(prizes.values()) > 0
        model.worked_out[biggest_of_several_prizes] = float(ceil(max(prizes.values()))) if differ else None
    prize: float | None = model.worked_out[biggest_of_several_prizes]
    return prize
