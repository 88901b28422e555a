"""A table in a world of decimals: its bins, and taking it between our CartPole or MountainCar and Gymnasium's."""

from mazepup.basics.messages import phrase
from mazepup.basics.world_info import Bins, WorldInfo
from mazepup.learning.approximation.approximator import Approximator
from mazepup.learning.approximation.encoders import Ranged
from mazepup.learning.method import Method, Situation


def _one_tiling(bins: Bins) -> Ranged:
    return Ranged(list(zip(bins.low, bins.high, strict=True)), 1, bins.bins)


def bins_for(learner: Method, info: WorldInfo) -> Ranged | None:
    """What sorts this world's states into rows, if the learner has a table and they need that."""
    return None if isinstance(learner, Approximator) or not info.state_bins else _one_tiling(info.state_bins)


def too_coarse(kind: type[Method], info: WorldInfo) -> str:
    """A warning, if a table's bins are known not to be enough to solve a world."""
    if kind.takes_decimals or info.solved_at is None or not info.suggests("too_fine_for_bins"):
        return ""
    return phrase(
        "A table's bins are too coarse to solve this world, though they may get part of the way. "
        'The "sarsa-lambda" method solves it with tiles.'
    )


def carried_over(situation: Situation) -> Method:
    """The learner so far. If its rows are from the same world under other names, a copy that uses this world's."""
    before, info = situation.before, situation.info
    if isinstance(before, Approximator) or not before.states or not info.moves or not (bins := info.state_bins):
        return before
    is_numbered = before.binning == {name: list(part) for name, part in bins._asdict().items()}  # As Binned does it.
    if len(before.actions[0]) != len(info.moves) or (before.actions[0] == tuple(info.moves) and not is_numbered):
        return before
    heir = before.copy()
    heir.actions = [tuple(info.moves)] * len(heir.actions)
    if is_numbered:
        tiling, numbered = _one_tiling(bins), heir.states
        heir.states, heir.numbers = [], {}
        heir.name_rows(list(map(tiling.middle_at, numbered)))
    return heir
