"""A world's rules, made from plain data. The data lists every outcome, or is a map for BoxPushing."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from mazepup.worlds.box_pushing.box_rules import ACTIONS, Board, board_from

from .data import as_state

State = Any  # A number, a word, or a tuple of them.
Action = Any
Outcome = tuple[float, State, float, str]  # (chance, next_state, reward, ending). The ending is "" if play goes on.
World = Mapping[str, Any]  # As `listed_world` or `box_world` gives it.
BOX_RULES = ("fall_reward", "goal_reward", "step_limit")


def listed_world(
    starts: Mapping[State, float], rules: Mapping[State, Mapping[Action, Iterable[Outcome]]], step_limit: int = 50
) -> dict[str, Any]:
    """Write a world down. An ending is "goal", "hazard" or, in a world with no goal, "end".

    >>> world = listed_world({0: 1}, {0: {"go": [(1, 1, -1, "end")]}})
    >>> Rules(world).outcomes(0, "go")
    [(1, 1, -1, 'end')]
    """
    rows = [[state, action, list(outcomes)] for state, row in rules.items() for action, outcomes in row.items()]
    return {"starts": list(starts.items()), "rules": rows, "step_limit": step_limit}


def box_world(board: Board) -> dict[str, Any]:
    """Write a BoxPushing board down."""
    return {"map": board.draw().split(), **{name: getattr(board, name) for name in BOX_RULES}}


def board_of(world: World) -> Board:
    """The opposite of `box_world`."""
    return board_from(" ".join(world["map"]), *(world[name] for name in BOX_RULES))


class Rules:
    """Rules that list every outcome."""

    def __init__(self, world: World) -> None:
        self.starts: list[tuple[State, float]] = [(as_state(state), chance) for state, chance in world["starts"]]
        self.known: dict[tuple[State, Action], list[Outcome]] = {}  # The outcomes of each state and action.
        self._actions: dict[State, list[Action]] = {}
        for state, action, outcomes in world["rules"]:
            state, action = as_state(state), as_state(action)
            self._actions.setdefault(state, []).append(action)
            self.known[state, action] = [(chance, as_state(to), reward, end) for chance, to, reward, end in outcomes]

    def actions(self, state: State) -> Sequence[Action]:
        """What can be chosen in a state. There is nothing where play never goes on."""
        return self._actions.get(state, ())

    def outcomes(self, state: State, action: Action) -> list[Outcome]:
        """All that an action may lead to."""
        return self.known[state, action]

    def states(self) -> list[State]:
        """Every state in which an action can be chosen."""
        return list(self._actions)


class BoxRules(Rules):
    """BoxPushing. A state is (agent_row, agent_column, box_row, box_column), and the actions are 1 to 4."""

    def __init__(self, world: World) -> None:
        self.board = board_of(world)
        agent, box = self.board.start
        self.starts, self.known = [((*agent, *box), 1.0)], {}

    def actions(self, state: State) -> Sequence[Action]:
        return (1, 2, 3, 4)

    def outcomes(self, state: State, action: Action) -> list[Outcome]:
        if (state, action) not in self.known:
            landing = self.board.move((state[:2], state[2:]), ACTIONS[action - 1])
            to = (*landing[0], *landing[1])
            self.known[state, action] = [(1.0, to, self.board.reward(landing), self.board.ending(landing))]
        return self.known[state, action]

    def states(self) -> list[State]:
        found = [self.starts[0][0]]
        seen = set(found)
        for state in found:
            for action in self.actions(state):
                _, next_state, _, ending = self.outcomes(state, action)[0]
                if not ending and next_state not in seen:
                    seen.add(next_state)
                    found.append(next_state)
        return found


def rules_of(world: World) -> Rules:
    """A world's rules. One that has both a list and a map goes by its list, and only looks like BoxPushing."""
    return Rules(world) if "rules" in world else BoxRules(world)
