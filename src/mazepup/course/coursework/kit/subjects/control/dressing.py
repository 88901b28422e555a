"""The names that the self-check's tiny worlds borrow from the real one, so that any table fits them."""

from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import NamedTuple

from ...rules import Action, Rules, State, World, board_of

PLACES = 5  # The last is only for ending in.


class Dress(NamedTuple):
    """A state for each place, the actions in each, and the ways in which an episode can end."""

    states: Sequence[State]
    actions: Sequence[Sequence[Action]]
    endings: Sequence[str]


def dress_of(world: World) -> Dress:
    """The real world's own names, as far as they go."""
    if "map" in world:
        board = board_of(world)
        cells = [(row, column) for row in range(board.height) for column in range(board.width)]
        found = ((*agent, *box) for box in cells if board.holds_box(box) for agent in cells if agent != box)
        return Dress(list(islice(found, PLACES)), [(1, 2, 3, 4)] * PLACES, ["delivery", "fall"])
    rules = Rules(world)
    ends = {to: ending for outcomes in rules.known.values() for _, to, _, ending in outcomes if ending}
    # Low numbers fit in any array. A few actions are soon learnt, but one gives nothing to choose.
    states = sorted(rules.states(), key=lambda state: state if isinstance(state, int) else 0)
    states.sort(key=lambda state: (len(rules.actions(state)) < 2, max(4, len(rules.actions(state)))))
    states = list(dict.fromkeys([*states, *ends]))
    states = [*states, *islice((one for one in _others_like(states[0]) if one not in states), PLACES)][:PLACES]
    actions = [rules.actions(state if len(rules.actions(state)) > 1 else states[0]) for state in states]
    return Dress(states, actions, sorted(set(ends.values()), key=lambda end: (end != "goal", end)) or ["end"])


def _others_like(state: State) -> Iterator[State]:
    """States of the same kind, for a world that has too few of its own."""
    if isinstance(state, tuple) and state:
        return ((*state[:-1], last) for last in _others_like(state[-1]))
    return (f"{state} {number}" for number in count(2)) if isinstance(state, str) else count()
