"""What a helper needs to see of an agent on a grid: its table, its last step, its question and where it is unsure."""

from collections.abc import Iterable, Sequence
from typing import Any

from mazepup.basics.scene import DIRECTIONS, HAZARD, OPEN, Cell, Scene
from mazepup.basics.words import number
from mazepup.basics.world import Action, State
from mazepup.basics.world_info import ANYWHERE, info_of, scene_of
from mazepup.pictures.grid import GridPicture, Mark
from mazepup.pictures.grid.quarters import QUARTERS, QuarterPicture
from mazepup.training.agent import Agent
from mazepup.training.results.route import cells_of

WIDEST_WITH_QUARTERS = 6
Try = tuple[State, Action]


def tries_of(agent: Agent) -> list[Try]:
    """Every state and action that it has learnt from."""
    learner = agent.learner
    return [(state, move) for state in learner.states for move, times in learner.tries(state).items() if times]


def as_far_as_met(world: Any, scene: Scene, tries: Iterable[Try]) -> tuple[Scene, list[Cell]]:
    """Leave out of a scene whatever these tries have not met. Also gives the squares never stood on."""
    squares = [(row, column) for row, text in enumerate(scene.rows) for column in range(len(text))]
    seen, fences = {thing.cell for thing in scene.things if thing.kind == "start"}, set()
    for state, move in tries:
        (here,), (down, across) = cells_of(world, [state]), DIRECTIONS[move]
        there = here[0] + down, here[1] + across
        if (fence := (min(here, there), max(here, there))) in scene.fences:
            fences.add(fence)
        else:
            seen.add(there)
    rows = tuple(
        "".join(OPEN if tile == HAZARD and (row, column) not in seen else tile for column, tile in enumerate(text))
        for row, text in enumerate(scene.rows)
    )
    things = tuple(thing for thing in scene.things if thing.cell in seen)
    unseen = [cell for cell in squares if cell not in seen]
    return scene._replace(rows=rows, things=things, fences=frozenset(fences)), unseen


def help_picture(
    agent: Agent,
    state: State = ANYWHERE,
    *,
    asking: bool = False,
    latest: Sequence[Try] = (),
    reward: float | None = None,
    scene: Scene | None = None,
    table: bool = True,
    unsure: bool = False,
    mist: bool = False,
) -> GridPicture | None:
    """Draw the pup in a state, or give None if the world is not a grid.

    `latest` are the moves that led here, and `reward` is the last one's. `scene` stands in for the state's own, to
    show another part of the table. With `mist`, whatever the agent has not met is hidden.
    """
    world = agent.world
    scene = scene or scene_of(world, state)
    if scene is None:
        return None
    values = {cell: row for cell, row in agent.table.on(scene).items() if row} if table else None
    shaded = agent.help.unsure().cells(scene) if unsure else ()
    marks, route = [], []
    if scene.pup is not None:
        route = [*cells_of(world, [before for before, _ in latest]), scene.pup]
        if asking:
            marks = [Mark(scene.pup, "future", "?")]
        elif reward is not None:
            marks = [Mark(scene.pup, "old", "+" * (reward > 0) + number(reward))]
    too_wide = max(len(scene.rows), len(scene.rows[0])) > WIDEST_WITH_QUARTERS
    if too_wide or scene.jumps or any(row.keys() - QUARTERS.keys() for row in (values or {}).values()):
        return GridPicture(scene, values, route, marks, shaded)
    squares = {each: cell for cell, each in scene.states.items()} if scene.states else {at: at for at, _ in latest}
    chosen = [(squares[before], move) for before, move in latest if before in squares]
    scene, unseen = as_far_as_met(world, scene, [*tries_of(agent), *latest]) if mist else (scene, [])
    largest = info_of(world).largest_value
    shaded = [cell for cell in shaded if cell not in unseen]
    return QuarterPicture(
        scene, values, route=route, marks=marks, shaded=shaded, largest=largest, unseen=unseen, chosen=chosen
    )
