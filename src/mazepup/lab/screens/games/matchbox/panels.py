"""The tabs that the machine's tools bring: training, the solver, and the settings."""

from math import inf
from typing import TYPE_CHECKING

from mazepup.basics.markup import Child, Markup, tag
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import number, sentences
from mazepup.lab.widgets.controls import button, field, file_button, fold, menu, number_box, row
from mazepup.learning.games.beads import MOST_BEADS
from mazepup.pictures.game_board import Gallery
from mazepup.worlds.games.coins import MOST_COINS

if TYPE_CHECKING:
    from mazepup.lab.screens.games.matchbox.activity import MachineActivity

OPPONENTS = {
    "random": deferred("A random player"),
    "perfect": deferred("A perfect player"),
    "machine": deferred("A second machine"),
    "both": deferred("Random and perfect in turn"),
}
RULES = {
    "resign": deferred("The last bead"),
    "cascade": deferred("The last, and back from an empty box"),
    "every bead": deferred("Every bead drawn"),  # verbatim
}
MIRRORS = {
    "apart": deferred("Kept apart"),
    "share a box": deferred("Share a box"),  # verbatim
    "share a bead": deferred("Share a box and beads"),  # verbatim
}
REWARDS = {
    "win": deferred("Beads for a win"),
    "draw": deferred("Beads for a draw"),
    "loss": deferred("Beads for a loss"),
}
NO_PAUSE, PAUSES = 0.001, (0.5, 1, 1.5, 2, 3, 5, 10, 20)
AMOUNTS = (1, 10, 100, 1000, 10_000)


def in_words(options: dict[str, str]) -> dict[str, str]:
    return {key: phrase(label) for key, label in options.items()}


def pile_menu(change: str, coins: int) -> Markup:
    piles = {pile: str(pile) for pile in range(2, MOST_COINS + 1)}
    return menu(phrase("Size of the pile"), change, "coins", piles, coins)


def training(activity: "MachineActivity") -> Child:
    session, choose = activity.session, activity.at("choose")
    setup, history = session.setup, session.machine.history
    opponents = {name: phrase(OPPONENTS[name]) for name in setup.opponents}
    amounts = {games: f"{games:,}" for games in sorted({*AMOUNTS, session.games})}
    choices = row(
        menu(phrase("Train against"), choose, "opponent", opponents, session.opponent),
        menu(phrase("Games"), choose, "games", amounts, session.games) if "settings" in setup.tools else None,
    )
    speed = activity.player.speed_control(), tag("small", phrase("Here, one step is a whole game."))
    if not history:
        return choices, tag("p", phrase("Press Train. Its rewards will be added up here, game by game.")), speed
    so_far = plural("In all, {n} game: {tally}.", "In all, {n} games: {tally}.", len(history), tally=history.tally())
    return choices, history.curve((380, 150)).html(), tag("p", so_far), speed


def solver(activity: "MachineActivity") -> Child:
    if activity.is_training and activity.player.rate == inf:
        return tag("p", phrase("The solver will look when the training is over."))
    machine, show = activity.session.machine, activity.boxes.at("filter")
    found = machine.diagnose()
    filters = row(
        [
            button(label, show, data_value=showing, data_focus="activity-panel")
            for showing, label, boxes in (
                ("unmet", phrase("Boxes never met"), found.never_met),
                ("beatable", phrase("Where it can be beaten"), found.beatable),
            )
            if boxes
        ]
    )
    game = fold(phrase("A game that beats it"), Gallery(found.steps()).html(), id="games-beating")
    chances = sentences(*(machine.test(against).picture().sentence() for against in ("random", "perfect")))
    return tag("p", sentences(*found.paragraphs())), game if found.chance else None, filters, tag("p", chances)


def settings(activity: "MachineActivity") -> Child:
    machine, change, rebuild = activity.session.machine, activity.at("change_rule"), activity.at("rebuild")
    pauses = {NO_PAUSE: phrase("None")} | {pause: phrase("{seconds} s", seconds=number(pause)) for pause in PAUSES}
    if activity.kind == "coins":
        boxes = pile_menu(rebuild, machine.game.start)
    else:
        boxes = menu(phrase("Mirror images"), rebuild, "mirrors", in_words(MIRRORS), machine.mirrors)
    rewards = [
        field(phrase(label), number_box(getattr(machine, result), change, name=result))
        for result, label in REWARDS.items()
        if result != "draw" or activity.kind == "menace"
    ]
    when = phrase("It follows these rules whenever a game ends, even a game that has already begun.")
    if machine.most_beads < MOST_BEADS:
        most = plural(
            "Rewards stop at {n} bead for a move.", "Rewards stop at {n} beads for a move.", machine.most_beads
        )
        when = sentences(when, most)
    starts = [
        field(
            phrase("Move {turn}", turn=turn + 1) if len(machine.start_beads) > 1 else phrase("Each move"),
            number_box(beads, change, name=str(turn)),
        )
        for turn, beads in enumerate(machine.start_beads)
    ]
    return (
        menu(phrase("Response time"), activity.at("choose"), "pause", pauses, activity.session.pause),
        section(
            phrase("How it learns"),
            when,
            menu(phrase("After a game, change"), change, "rule", in_words(RULES), machine.rule),
            rewards,
        ),
        section(phrase("Starting beads"), phrase("Forget fills the boxes with this many."), starts),
        section(
            phrase("Its boxes"), phrase("Changing this builds a new machine. Undo brings the old one back."), boxes
        ),
        row(
            button(phrase("Save the machine"), activity.at("save")),
            file_button(phrase("Open a machine"), activity.at("open")),
        ),
    )


def section(title: str, note: str, *fields: Child) -> Child:
    return tag("div", tag("h2", title), row(*fields), tag("small", note), class_="games-section")


PANELS = {"train": training, "solver": solver, "settings": settings}
