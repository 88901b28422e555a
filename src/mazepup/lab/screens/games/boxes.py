"""Draws the machine's side of a table: every box, the boxes of this game, and the box that is open for changing."""

from typing import TYPE_CHECKING

from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.words import count
from mazepup.lab.screens.games.pieces import row, toggle
from mazepup.lab.shell.parts import part
from mazepup.lab.widgets.controls import button
from mazepup.learning.games import referee
from mazepup.pictures.game_board import bead

if TYPE_CHECKING:
    from mazepup.lab.screens.games.table import Table

PANELS = {"train": "Train it", "solver": "Ask the solver", "settings": "Settings"}
HOW = {
    "coins": "The machine has a box for each pile, and a stone for each move. It draws one by luck.",
    "hexapawn": "Each bead matches an arrow. The machine draws one by luck, and makes that move.",
    "menace": "A number counts the beads for that square. Turned and flipped boards share a box.",
}


def shown_nodes(table: "Table") -> list[int]:
    """The boxes that have been asked for."""
    beads, match = table.machine._beads, table.match
    if table.showing == "never met":
        return [node for node in beads.counts if node not in beads.met]
    if table.showing == "beatable":
        return list(referee.weak_slots(beads))
    if table.showing == "possible" and not match.over:
        near = [match.node] if match.machines_turn else beads.tree.nexts[match.node]
        return [node for node in beads.counts if node in near]
    return list(beads.counts)


def badge(beads: int) -> Markup | None:
    """How many beads have just come or gone."""
    text = f"{beads:+}".replace("-", "\u2212")
    return tag("b", text, class_="games-gain" if beads > 0 else "games-loss") if beads else None


def card(table: "Table", node: int) -> Markup:
    """One box. It is drawn again only when it changes."""
    beads, match = table.machine._beads, table.match
    drawn = dict(match.trail).get(node)
    if match.drawn is not None and match.node == node and match.box is not None:
        drawn = match.box.moves.index(match.drawn)
    change = sum(change.beads for change in match.changes if change.node == node)
    state = (tuple(beads.counts[node]), node in beads.met, drawn, change, node == table.selected)
    if table.cards.get(node, (None,))[0] != state:
        box = table.box(node)
        note = "empty" if not any(state[0]) else "" if box.met else "new"
        title = tag("span", tag("strong", box.number), " ", badge(change) or tag("small", note))
        look = "games-card" + " games-open" * (drawn is not None) + " games-unmet" * (not box.met)
        inside = title, box.picture(None if drawn is None else box.moves[drawn]).html()
        made = button(
            inside,
            f"{table.name}.select",
            data_value=node,
            class_=look,
            id=f"box-{node}",
            pressed=node == table.selected,
        )
        table.cards[node] = state, made
    return table.cards[node][1]


def shelves(table: "Table") -> Markup:
    """The boxes, on a shelf for each of the machine's turns."""
    nodes = shown_nodes(table)
    if not nodes:
        return tag("p", "There are no boxes like that.")
    if table.kind != "menace" or (table.showing != "all" and len(nodes) <= 20):
        return tag(
            "div", [card(table, node) for node in nodes], class_="games-shelf" + " games-few" * (len(nodes) <= 5)
        )
    made, depths = [], table.machine._beads.tree.depths
    for turn in sorted({depths[node] // 2 + 1 for node in nodes}):
        own, is_open = [node for node in nodes if depths[node] // 2 + 1 == turn], turn in table.open_turns
        label = f"Its move {turn}: {count(len(own), 'box', 'boxes')}"
        top = button(
            label, f"{table.name}.open_turn", data_value=turn, aria_expanded=str(is_open).lower(), class_="games-turn"
        )
        cards = part(f"games-shelf-{turn}", [card(table, node) for node in own * is_open], class_="games-shelf")
        made.append(tag("div", top, cards, id=f"games-turn-{turn}"))
    return join(made)


def opened_box(table: "Table") -> Markup:
    """A box, large, with a way to add and take beads."""
    box = table.box(table.selected)
    picture, lines = box.picture(), []
    for slot, (move, beads) in enumerate(box.items()):
        name = picture.name(move)
        ball = tag("svg", bead(slot, picture.label(move), 0, 0, 24), viewBox="-26 -26 52 52", aria_hidden="true")
        less, more = (
            button(sign, f"{table.name}.add_bead", name=slot, data_value=step, aria_label=f"One {word} for {name}")
            if "hands" in table.tools
            else None
            for sign, step, word in (("\u2212", -1, "less"), ("+", 1, "more"))
        )
        lines.append(
            tag("li", ball, tag("span", name), less, tag("output", beads, aria_label=f"Beads for {name}"), more)
        )
    close = button("Close", f"{table.name}.select", data_value=box.node)
    about = tag("div", row(tag("h2", f"Box {box.number}"), close), tag("ul", lines))
    return tag("div", picture.html(), about, class_="games-panel games-lid", id="games-lid", tabindex=-1)


def this_game(table: "Table") -> Child:
    """The boxes that have been opened in this game, each with the bead that was drawn."""
    match = table.match
    opened = [(box, box.moves[slot]) for box, (_, slot) in zip(match.opened, match.trail, strict=True)]
    if match.box is not None and (match.drawn is not None or match.resigned):
        opened.append((match.box, match.drawn))
    changes = {change.node: change.beads for change in match.changes}
    boxes = [
        tag("div", tag("span", f"Box {box.number} ", badge(changes.get(box.node, 0))), box.picture(move).html())
        for box, move in opened * (table.kind != "coins")
    ]
    told = [getattr(table.game, "rules", ""), HOW[table.kind]][len(boxes) > 1 :]
    words = tag("section", [tag("p", line) for line in told])
    return tag("div", boxes, words, class_=f"games-trail games-trail-{table.kind}", id="games-trail")


def toolbar(table: "Table") -> Markup:
    name = table.name
    players = [
        toggle(label, f"{name}.choose_player", value, table.friend == (value == "friend"))
        for value, label in (("machine", "Play the machine"), ("friend", "Play a friend"))
        if "friend" in table.tools
    ]
    folds = [
        button(label, f"{name}.unfold", data_value=panel, aria_expanded=str(table.panel == panel).lower())
        for panel, label in PANELS.items()
        if panel in table.tools and (not table.friend or panel == "settings")
    ]
    who = tag("div", players, class_="games-either", role="group", aria_label="Who you play") if players else None
    return row(who, folds, button("Undo", f"{name}.undo") if table.before else None)


def machine_side(table: "Table") -> Markup:
    panel: Child = None
    if table.panel and (not table.friend or table.panel == "settings"):
        from mazepup.lab.screens.games import panels as games_panels

        panel = tag("div", getattr(games_panels, table.panel)(table), class_="games-panel", id="games-panel")
    if table.friend:
        rules = tag("p", getattr(table.game, "rules", "")), tag("p", "Can one of you find a way to win every time?")
        return tag("div", toolbar(table), panel, tag("div", rules, class_="games-trail-coins"), class_="games-machine")
    if not table.practice or table.speed or not table.shelves:  # At full speed, drawing would take longer than playing.
        table.shelves = shelves(table)
    boxes = table.machine.boxes
    which = {"never met": ": never met", "beatable": ": where it can be beaten"}.get(table.showing, "")
    top = row(
        tag("h2", f"Its {count(len(boxes), 'box', 'boxes')}" if not which else f"Boxes{which}"),
        toggle("Show all", f"{table.name}.show", "all", False) if which else None,
        toggle("Only possible moves", f"{table.name}.show", "possible", table.showing == "possible"),
        id="games-heading",
    )
    spotlight = opened_box(table) if table.selected >= 0 else None if panel else this_game(table)
    cupboard = tag("div", table.shelves, class_=f"games-cupboard games-of-{table.kind}", id="games-cupboard")
    return tag("div", toolbar(table), panel, spotlight, top, cupboard, class_="games-machine")
