"""What unfolds beside a table when it is asked for: training, the solver, and the settings."""

from typing import TYPE_CHECKING

from mazepup.basics.markup import Child, tag
from mazepup.basics.words import count
from mazepup.lab.screens.games.pieces import menu, number_field, row, toggle
from mazepup.lab.screens.games.table import SPEEDS
from mazepup.lab.widgets.controls import button, file_button, fold
from mazepup.pictures.game_board import Gallery
from mazepup.worlds.games.coins import MOST_COINS

if TYPE_CHECKING:
    from mazepup.lab.screens.games.table import Table

PAUSES = {0.001: "None"} | {seconds: f"{seconds:g} s" for seconds in (0.5, 1, 1.5, 2, 3, 5, 10, 20)}
RULES = {"resign": "The last bead", "cascade": "The last, and back from an empty box", "every bead": "Every bead drawn"}
MIRRORS = {"apart": "Kept apart", "share a box": "Share a box", "share a bead": "Share a box and beads"}


def train(table: "Table") -> Child:
    choose, history = f"{table.name}.choose", table.machine.history
    amounts = {games: f"{games:,}" for games in (1, 10, 100, 1000, 10_000)}
    controls = row(
        menu("Against", choose, "opponent", table.opponents, table.opponent),
        menu("Games", choose, "games", amounts, table.games) if "settings" in table.tools else None,
        menu("Speed", choose, "speed", SPEEDS, table.speed),
        button("Stop training" if table.practice else "Train", f"{table.name}.train", class_="primary"),
    )
    if not history:
        return controls, tag("p", table.trained, role="status")
    so_far = f"In all, {count(len(history), 'game')}: {history.tally()}."
    same = table.trained.startswith(f"{count(len(history), 'game')}:")
    words = tag(
        "div", tag("p", "" if table.practice else table.trained, role="status"), None if same else tag("p", so_far)
    )
    return controls, tag("div", history.curve((380, 150)).html(), words, class_="games-curve")


def solver(table: "Table") -> Child:
    if table.practice and not table.speed:
        return tag("p", "The solver will look when the training is over.")
    machine, show = table.machine, f"{table.name}.show"
    found = machine.diagnose()
    filters = row(
        toggle("Boxes never met", show, "never met", table.showing == "never met"),
        toggle("Where it can be beaten", show, "beatable", table.showing == "beatable"),
    )
    game = fold("A game that beats it", Gallery(found.steps()).html(), id="games-beating") if found.chance else None
    chances = [machine.test(against).picture().sentence() for against in ("random", "perfect")]
    return tag("p", " ".join(found.paragraphs())), tag("p", " ".join(chances)), filters, game


def settings(table: "Table") -> Child:
    name, machine = table.name, table.machine
    change, rebuild, starts = f"{name}.change_rule", f"{name}.rebuild", machine.start_beads
    if table.kind == "coins":
        boxes = menu(
            "Size of the pile",
            rebuild,
            "coins",
            {coins: str(coins) for coins in range(2, MOST_COINS + 1)},
            table.game.start,
        )
    else:
        boxes = menu("Mirror images", rebuild, "mirrors", MIRRORS, machine.mirrors)
    if table.friend:
        return row(boxes if table.kind == "coins" else None, button("Reset", f"{name}.reset"))
    return (
        row(menu("Response time", f"{name}.choose", "pause", PAUSES, table.pause), boxes),
        row(
            menu("After a game, change", change, "rule", RULES, machine.rule),
            [
                number_field(f"Beads for a {end}", change, end, getattr(machine, end))
                for end in ("win", "draw", "loss")
                if end != "draw" or table.kind == "menace"
            ],
        ),
        row(
            [
                number_field(
                    f"Start: move {turn + 1}" if len(starts) > 1 else "Beads at the start", change, str(turn), beads
                )
                for turn, beads in enumerate(starts)
            ]
        ),
        tag("p", "A new rule starts with the next game. New starting beads need a reset."),
        row(
            button("Reset", f"{name}.reset"),
            button("Save the machine", f"{name}.save"),
            file_button("Open a machine", f"{name}.open"),
        ),
    )
