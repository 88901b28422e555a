"""From any known world to the plain data that a kit holds, and back to a world that can be solved."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from mazepup.basics.errors import BadValueError
from mazepup.basics.words import quoted
from mazepup.basics.world_info import Extras, check_world, info_of
from mazepup.course.coursework.kit.data import SIMPLE
from mazepup.course.coursework.kit.rules import Action, Rules, State, World, board_of, box_world, listed_world
from mazepup.learning.codes import GOING, STOPPED_BY
from mazepup.learning.model import Model, model_of
from mazepup.worlds.box_pushing import BoxPushing
from mazepup.worlds.box_pushing.box_rules import Board
from mazepup.worlds.catalogue import world_from_data, world_to_data

MOST_OUTCOMES, LEAST_STEPS = 200_000, 100


def as_data(world: Any, step_limit: int = 0) -> World:
    """Write down all that can happen in a world. A kit then needs neither mazepup nor the world's own code."""
    check_world(world)
    info = info_of(world)
    if not info.is_known:
        raise BadValueError("Marking needs an exact answer, so the world must have outcomes(state, action).")
    if info.extras != Extras() or info.changes_at:
        raise BadValueError("This world's rules depend on what has happened so far, so it has no exact answer.")
    if info.box_pushing and board_of(drawn := box_world(info.box_pushing.board)) == info.box_pushing.board:
        return drawn | {"step_limit": step_limit or drawn["step_limit"]}
    model = model_of(world)
    if len(model.flat.chances) > MOST_OUTCOMES:
        raise BadValueError(f"This world has {len(model.flat.chances):,} outcomes. The limit is {MOST_OUTCOMES:,}.")
    if not all(model.actions):
        raise BadValueError("An episode can begin in a state that has no actions, so there is nothing to learn.")
    for name in (*model.states, *model.ends, *{action for actions in model.actions for action in actions}):
        if not _is_plain(name):
            raise BadValueError(f"States and actions must be numbers, words or tuples of them, not {quoted(name)}.")
    has_goal = bool(info.ending) and info.has_goal is not False
    rules = {state: _row(model, number, has_goal) for number, state in enumerate(model.states)}
    starts = {model.states[number]: chance for number, chance in model.starts()}
    limit = step_limit or info.suggests("step_limit") or max(LEAST_STEPS, 10 * len(rules))
    data = listed_world(starts, rules, int(limit))
    if info.inputs:
        data["inputs"] = [[state, list(map(float, info.inputs(state)))] for state in model.states]
    if built_in := world_to_data(world):
        data["built_in"] = built_in
    found: World = json.loads(json.dumps(data))
    return found


def _is_plain(name: Any) -> bool:
    return all(map(_is_plain, name)) if isinstance(name, tuple) else type(name) in SIMPLE


def _row(model: Model, state: int, has_goal: bool) -> dict[Action, list[tuple[float, State, float, str]]]:
    flat = model.flat

    def ending(code: int) -> str:
        return "" if code == GOING else STOPPED_BY[code] if has_goal else "end"

    return {
        action: [
            (flat.chances[at], model.landing(at), flat.rewards[at], ending(flat.endings[at]))
            for at in model.outcomes(state, place)
        ]
        for place, action in enumerate(model.actions[state])
    }


class ListedWorld:
    """The world that some data lists, for `solve`, `evaluate` and an `Agent`."""

    def __init__(self, data: World) -> None:
        self.rules, self.step_limit = Rules(data), data["step_limit"]
        self.start = dict(self.rules.starts)
        self._kept: dict[str, Any] = {}
        endings = {to: end for outcomes in self.rules.known.values() for _, to, _, end in outcomes if end}
        self.ending = None if "end" in endings.values() or not endings else endings.get

    def actions(self, state: State) -> Sequence[Action]:
        return self.rules.actions(state)

    def outcomes(self, state: State, action: Action) -> list[tuple[float, State, float, bool]]:
        return [(chance, to, reward, bool(end)) for chance, to, reward, end in self.rules.outcomes(state, action)]

    def kept_while_unchanged(self) -> dict[str, Any]:
        if not self._kept:  # Data gives the same answer each time, so the usual test of that is spared.
            self._kept["model"] = Model(info_of(self))
        return self._kept

    def __deepcopy__(self, copied: object) -> "ListedWorld":
        return self  # It never changes, and each exact answer would otherwise keep a whole copy.


@lru_cache(maxsize=2)
def box_pushing(board: Board) -> BoxPushing:
    """The world for a map. It holds its tables and exact answers, so the same map is not solved again."""
    return BoxPushing(board)


_listed: list[tuple[World, ListedWorld]] = []


def world_of(data: World) -> Any:
    """The world to judge by. In BoxPushing, its states and actions are the library's, not the kit's."""
    if "rules" not in data:
        return box_pushing(board_of(data))
    for known, world in _listed:
        if known is data:
            return world
    _listed[:] = [(data, world := ListedWorld(data)), *_listed[:3]]
    return world


def drawn_world(data: Mapping[str, Any]) -> Any:
    """The same world, as the built-in one if it came from one. That has pictures of its own."""
    return world_from_data(data["built_in"]) if "built_in" in data else world_of(data)
