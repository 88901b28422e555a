"""Draws a table: the score, the board with its buttons, and what is happening. The machine's side is beside it."""

from typing import TYPE_CHECKING

from mazepup.basics.game import DRAW, WIN
from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.messages import phrase
from mazepup.basics.words import count
from mazepup.lab.screens.games.boxes import machine_side
from mazepup.lab.screens.games.pieces import row
from mazepup.lab.widgets.board import ARROW_KEYS
from mazepup.lab.widgets.controls import button
from mazepup.pictures.game_board import BoardPicture
from mazepup.training.games.boxes import board_of
from mazepup.training.games.match import STUCK
from mazepup.worlds.games.hexapawn import SQUARES
from mazepup.worlds.games.noughts import three_in_a_row

if TYPE_CHECKING:
    from mazepup.lab.screens.games.table import Table

FRIENDS = {"coins": ("Player 1", "Player 2"), "hexapawn": ("White", "Black"), "menace": ("O", "X")}
DRAWN = {"coins": 'a "take {}" stone', "hexapawn": "bead {}", "menace": "a bead for square {}"}
PLAYED = {"coins": "It took", "hexapawn": "It played", "menace": "It took square"}
HOLDS = {".": "empty", "w": "white pawn", "b": "black pawn"}


def names(table: "Table") -> tuple[str, str]:
    """Who starts, and who is second."""
    if table.friend:
        return FRIENDS[table.kind]
    return ("Machine", "You") if table.machine.goes == "first" else ("You", "Machine")


def scoreboard(table: "Table") -> Markup:
    score = table.friends_score if table.friend else table.score
    places = [0, 2, 1] if table.kind == "menace" else [0, 1]
    labels, match = (*names(table), "Draws"), table.match
    cells = [
        tag(
            "p",
            tag("span", labels[place]),
            " ",
            tag("strong", score[place]),
            class_="games-to-move" if place == match.player and not match.over else None,
        )
        for place in places
    ]
    return tag("div", cells, class_="games-score", role="group", aria_label="Score")


def challenge(table: "Table") -> str:
    """What there is left to play for."""
    wins = table.score[names(table).index("You")]
    if table.machine.unbeatable:
        return "It is unbeatable now!" + f" You beat it {count(wins, 'time')}." * bool(wins)
    if table.kind == "hexapawn":
        return f"Can you win {10 if wins < 10 else 20} times?" if wins < 20 else "Can you win again?"
    return ""


def news(table: "Table") -> tuple[str, str]:
    """A headline, and a line more."""
    match, bead = table.match, "stone" if table.kind == "coins" else "bead"
    if table.practice:
        return "Training\u2026", ""
    if match.over and table.friend:
        return "It is a draw." if match.winner is None else f"{names(table)[match.winner]} wins!", ""
    if match.over:
        headline = {WIN: "The machine wins.", DRAW: "It is a draw."}.get(match.result, "You win!")
        why = "Its box was empty, so it resigned. " * match.resigned
        return headline, f"{why}{match.lesson(bead)} {phrase(STUCK) if table.stuck else challenge(table)}"
    if match.drawn is not None:
        if match.box is None:
            return "One square is left.", "It needs no box for that."
        drawn = DRAWN[table.kind].format(match.box.picture().label(match.drawn))
        return f"It draws {drawn}.", f"That came from box {match.box.number}."
    if match.machines_turn:
        if table.stuck:
            return phrase(STUCK), "It lost so often that all those beads have gone. Reset fills the boxes again."
        return "The machine goes first.", f"Press Play. {challenge(table)}".strip()
    how = {"coins": "Take 1 coin or 2.", "menace": "Pick a square."}.get(table.kind, "Pick a pawn, then a square.")
    if table.friend:
        return f"{names(table)[match.player]} to move.", table.remark or how
    usual = f"{PLAYED[table.kind]} {match.moves[-1]}. {how}" if match.moves else f"{how} {challenge(table)}"
    return "Your turn.", table.remark or usual


def picture(table: "Table") -> Markup:
    """The board. While the machine draws, its box is laid over it."""
    match = table.match
    if match.drawn is not None and match.box is not None and table.kind != "coins":
        shown = match.box.picture(match.drawn)
    else:
        shown = BoardPicture(board_of(table.game, match.position))
    height = 300 if table.kind != "coins" else 130 if table.game.start <= 5 else 190
    box = f"-2 -2 304 {height + 4}"
    return tag("svg", shown.shapes().shapes, viewBox=box, role="img", aria_label=shown.sentence(), class_="mp-picture")


def squares(table: "Table") -> list[Markup]:
    """A button over each square."""
    match, buttons = table.match, []
    legal, letters = match.legal if table.can_move else [], "".join(board_of(table.game, match.position).rows)
    for place, name in enumerate(SQUARES if table.kind == "hexapawn" else "123456789"):
        label, look = f"{name}, {HOLDS.get(letters[place], letters[place])}", ""
        if table.kind == "menace":
            label, look = f"Square {label}", "games-line" * (place in three_in_a_row(match.position))
        elif table.picked and f"{table.picked}-{name}" in legal:
            label, look = f"{label}, move here", "games-target"
        elif name == table.picked:
            label, look = f"{label}, picked", "games-picked"
        buttons.append(
            button(
                tag("span", name, aria_hidden="true") if match.drawn is None else None,
                f"{table.name}.square",
                off=not table.can_move,
                id=f"games-square-{place}",
                name=place,
                data_value=name,
                data_key=f"{table.name}.arrow_key",
                data_keys=ARROW_KEYS,
                aria_label=label,
                class_=look or None,
            )
        )
    return buttons


def board(table: "Table") -> Markup:
    if table.kind != "coins":
        grid = tag("div", squares(table), class_="games-squares", role="group", aria_label="Board")
        return tag("div", picture(table), grid, class_=f"games-board games-{table.kind}")
    takes = [
        button(
            f"Take {take}", f"{table.name}.take", off=not table.can_move, data_value=take, id=f"games-square-{take + 5}"
        )
        for take in (1, 2)
    ]
    return tag("div", picture(table), row(takes), class_="games-board games-coins")


def big_button(table: "Table") -> Child:
    match, starts = table.match, table.match.over or (table.match.machines_turn and table.match.drawn is None)
    label = "Stop" if table.practice else "Play again" if match.over else "Play" if starts else "Skip the wait"
    if table.stuck and starts:
        label = "Reset"
    return button(
        label,
        f"{table.name}.go",
        off=table.can_move,
        data_focus="games-square-6" if starts else None,
        id="games-go",
        class_="primary games-go",
    )


def view(table: "Table") -> Markup:
    headline, more = news(table)
    status = tag("p", tag("strong", headline), " ", more.strip(), role="status", class_="games-news")
    play = tag("div", scoreboard(table), board(table), status, big_button(table), class_="games-play")
    return join(tag("div", play, machine_side(table), class_="games-table"))
