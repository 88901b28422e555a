"""Read a maze that mazepup saved with facts below its squares: settings, prizes, and light under the ends."""

from collections.abc import Callable

from mazepup.basics.errors import MapError
from mazepup.basics.messages import phrase
from mazepup.basics.scene import BRIGHT, LIGHT, Cell
from mazepup.basics.words import listing
from mazepup.worlds.maps.choices import Choices
from mazepup.worlds.maps.grid import Grid, find_all
from mazepup.worlds.maps.layout import Layout
from mazepup.worlds.maps.meaning import interpret
from mazepup.worlds.maps.saved import Fact, as_settings, split_facts
from mazepup.worlds.maps.symbols import GOAL, START, detect

TILES = {"light": LIGHT, "bright": BRIGHT}


def read_saved(text: str, choices: Choices, find_grid: Callable[[str, Choices], Grid]) -> Layout | None:
    """Read a saved maze, if this is one. The user's goals replace its exits and their prizes."""
    squares, facts = split_facts(text)
    if facts is None:
        return None
    detect("".join(filter(str.isalpha, squares[:2000])))  # A saved BoxPushing map is refused by name.
    grid = find_grid(squares, choices._replace(format=choices.format or "mazepup"))
    letters = [row.upper() for row in grid.rows]
    marked = find_all(letters, GOAL)
    ends = {*marked, *find_all(letters, START)}
    exits = {square(fact, ends): fact[1][2:] for fact in facts if fact[0] == "exit"}
    goals = choices.goals or tuple(dict.fromkeys([*exits, *marked])) or None
    layout = interpret(grid, choices._replace(goals=goals))

    rows = list(layout.rows)
    for fact in facts:
        if fact[0] in TILES:
            row, column = square(fact, ends)
            rows[row] = rows[row][:column] + TILES[fact[0]] + rows[row][column + 1 :]
    settings = as_settings((fact for fact in facts if fact[0] not in ("exit", *TILES)), lists=("moves",))
    prizes = () if choices.goals else tuple((cell, prize[0]) for cell, prize in exits.items() if prize)
    held = [*settings, *[phrase("the prizes at its exits")] * bool(prizes)]
    notes = (*layout.notes, phrase("The map sets {settings}.", settings=listing(held))) if held else layout.notes
    return layout._replace(rows=tuple(rows), notes=notes, settings=tuple(settings.items()), prizes=prizes)


def square(fact: Fact, ends: set[Cell]) -> Cell:
    """The square that a fact is about, which is always the start or an exit."""
    name, values = fact
    if tuple(values[:2]) not in ends or len(values) > 2 + (name == "exit"):
        typed = ", ".join(str(value).removesuffix(".0") for value in values[:5])
        raise MapError(
            phrase(
                "The line '{name} = {typed}' below the map should give the row and the column of an X or a Y. "
                "Change it or delete it.",
                name=name,
                typed=typed,
            )
        )
    return int(values[0]), int(values[1])
