"""The Boxes tab: every box of the machine, the boxes of this game, and the box that is open for changing."""

from math import inf
from typing import TYPE_CHECKING, Any

from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.settings import check_word
from mazepup.lab.screen import Component, Event, handler
from mazepup.lab.shell.parts import part
from mazepup.lab.widgets.controls import button, row
from mazepup.learning.games import referee
from mazepup.pictures.game_board import bead
from mazepup.training.games.boxes import Box

if TYPE_CHECKING:
    from mazepup.lab.screens.games.matchbox.activity import MachineActivity

HOW = {
    "coins": deferred("The machine opens the box for the pile, draws a stone at random, and makes that move."),
    "hexapawn": deferred("Each bead matches an arrow. The machine draws one at random, and makes that move."),
    "menace": deferred("A number counts the beads for that square. The machine draws one at random."),
}
SHOWINGS = {
    "possible": deferred("Boxes it may need next"),
    "unmet": deferred("Boxes it has never met"),
    "beatable": deferred("Where it can be beaten"),
}
FEW_BOXES = 20  # So few of MENACE's need no shelves.


def badge(beads: int) -> Markup | None:
    """How many beads have just come or gone."""
    text = f"{beads:+}".replace("-", "\u2212")
    return tag("b", text, class_="games-gain" if beads > 0 else "games-loss") if beads else None


class BoxesPanel(Component):
    """Held as `boxes` by its activity."""

    def __init__(self, activity: "MachineActivity") -> None:
        self.activity, self.session = activity, activity.session
        self.selected, self.open_turns = -1, {1, 2}  # A node, and the shelves that are unfolded.
        self._cards: dict[int, tuple[Any, Markup]] = {}  # Each with all that it was drawn from.
        self._shelves = Markup("")

    def at(self, handler: str) -> str:
        return self.activity.at(f"boxes.{handler}")

    @handler
    def filter(self, event: Event) -> None:
        showing = check_word(phrase("view"), event.value, ["all", *SHOWINGS])
        is_toggle = self.activity.tab == "boxes" and showing == self.session.showing
        self.session.showing, self.activity.tab = "all" if is_toggle else showing, "boxes"
        self._shelves = Markup("")

    @handler
    def open_turn(self, event: Event) -> None:
        self.open_turns ^= {int(event.value)}
        self._shelves = Markup("")

    @handler
    def select(self, event: Event) -> None:
        self.selected = -1 if int(event.value) == self.selected else int(event.value)
        self.activity.app.focus("games-lid" if self.selected >= 0 else f"box-{event.value}")

    @handler
    def add_bead(self, event: Event) -> None:
        """Its name is a node and a slot. Its value is 1 or -1."""
        node, slot = map(int, event.name.split("/"))
        box = self.session.box(node)
        if box is not None and slot < len(box) and "hands" in self.session.setup.tools:
            with self.session.change(deferred("Undo the change to a box"), str(node), run=node):
                box[box.moves[slot]] = max(0, box[box.moves[slot]] + int(event.value))

    def shown_nodes(self) -> list[int]:
        beads, match, showing = self.session.machine._beads, self.session.series.match, self.session.showing
        if showing == "unmet":
            return [node for node in beads.counts if node not in beads.met]
        if showing == "beatable":
            return list(referee.weak_slots(beads))
        if showing == "possible" and not match.over:
            near = [match.node] if match.machines_turn else beads.tree.nexts[match.node]
            return [node for node in beads.counts if node in near]
        return list(beads.counts)

    def card(self, node: int) -> Markup:
        """One box. It is drawn again only when it changes."""
        beads, match = self.session.machine._beads, self.session.series.match
        drawn = dict(match.trail).get(node)
        if match.drawn is not None and match.node == node and match.box is not None:
            drawn = match.box.moves.index(match.drawn)
        change = sum(change.beads for change in match.changes if change.node == node)
        counts, is_open, empty = tuple(beads.counts[node]), node == self.selected, phrase("empty")
        state = (beads, counts, node in beads.met, drawn, change, is_open, empty)
        if self._cards.get(node, (None,))[0] != state:
            box = Box(beads, node)
            note = empty if not any(counts) else "" if box.met else phrase("new")
            title = tag("span", tag("strong", box.number), " ", badge(change) or tag("small", note))
            look = "games-card" + " games-open" * (drawn is not None) + " games-unmet" * (not box.met)
            inside = title, box.picture(None if drawn is None else box.moves[drawn]).html()
            made = button(inside, self.at("select"), data_value=node, class_=look, id=f"box-{node}", pressed=is_open)
            self._cards[node] = state, made
        return self._cards[node][1]

    def shelves(self) -> Markup:
        """The boxes. MENACE has a shelf for each of its turns."""
        nodes = self.shown_nodes()
        if not nodes:
            return tag("p", phrase("There are no boxes like that."))
        if self.activity.kind != "menace" or len(nodes) <= FEW_BOXES:
            return tag(
                "div", [self.card(node) for node in nodes], class_="games-shelf" + " games-few" * (len(nodes) <= 4)
            )
        made, depths = [], self.session.machine._beads.tree.depths
        for turn in sorted({depths[node] // 2 + 1 for node in nodes}):
            own, is_open = [node for node in nodes if depths[node] // 2 + 1 == turn], turn in self.open_turns
            label = plural("Its move {turn}: {n} box", "Its move {turn}: {n} boxes", len(own), turn=turn)
            unfolded = str(is_open).lower()
            top = button(label, self.at("open_turn"), data_value=turn, aria_expanded=unfolded, class_="games-turn")
            cards = part(f"games-shelf-{turn}", [self.card(node) for node in own * is_open], class_="games-shelf")
            made.append(tag("div", top, cards, id=f"games-turn-{turn}"))
        return join(made)

    def opened(self, box: Box) -> Markup:
        """A box, large, with a way to add and take beads."""
        picture, lines = box.picture(), []
        for slot, (move, beads) in enumerate(box.items()):
            name, place = picture.name(move), f"{box.node}/{slot}"
            ball = tag("svg", bead(slot, picture.label(move), 0, 0, 24), viewBox="-26 -26 52 52", aria_hidden="true")
            line: list[Child] = [tag("output", beads, aria_label=phrase("How many for {move}", move=name))]
            if "hands" in self.session.setup.tools:
                less, more = phrase("One less for {move}", move=name), phrase("One more for {move}", move=name)
                add = self.at("add_bead")
                line.insert(0, button("\u2212", add, off=not beads, name=place, data_value=-1, aria_label=less))
                line.append(button("+", add, name=place, data_value=1, aria_label=more))
            lines.append(tag("li", ball, tag("span", name), line))
        close = button(phrase("Close"), self.at("select"), data_value=box.node)
        top = row(tag("h2", phrase("Box {box}", box=box.number)), close)
        return tag("div", picture.html(), top, tag("ul", lines), class_="games-lid", id="games-lid", tabindex=-1)

    def this_game(self) -> Markup:
        """The boxes that this game has opened, each with the bead that was drawn. Until there are some, the rules."""
        match, machine, kind = self.session.series.match, self.session.machine, self.activity.kind
        opened = [(box, box.moves[slot]) for box, (_, slot) in zip(match.opened, match.trail, strict=True)]
        if match.box is not None and (match.drawn is not None or match.resigned):
            opened.append((match.box, match.drawn))
        changes = {change.node: change.beads for change in match.changes}
        boxes = [
            tag(
                "div",
                tag("span", phrase("Box {box}", box=box.number), " ", badge(changes.get(box.node, 0))),
                box.picture(move).html(),
            )
            for box, move in opened * (kind != "coins")
        ]
        told = [phrase(getattr(machine.game, "rules", "")), phrase(HOW[kind])][bool(boxes) :]
        if boxes and machine.mirrors != "apart":
            told.append(phrase("Mirror images share a box."))
        words = tag("p", " ".join(told)) if len(boxes) < 3 else None
        return tag("div", boxes, words, class_="games-trail", id="games-trail")

    def view(self) -> Child:
        activity, showing = self.activity, self.session.showing
        is_racing = activity.is_training and activity.player.rate == inf  # Drawing would take longer than playing.
        if not (is_racing and self._shelves):
            self._shelves = self.shelves()
        is_all = showing == "all" or (showing == "possible" and activity.series.match.over)
        boxes = len(self.session.machine.boxes)
        heading = plural("Its {n} box", "Its {n} boxes", boxes) if is_all else phrase(SHOWINGS[showing])
        if showing in ("all", "possible"):
            only = showing == "possible"
            choice = button(phrase("Only possible moves"), self.at("filter"), data_value="possible", pressed=only)
        else:
            choice = button(phrase("Show all"), self.at("filter"), data_value="all")
        box = self.session.box(self.selected)
        cupboard = row(tag("h2", heading), choice, id="games-heading"), tag("div", self._shelves, id="games-cupboard")
        if box is not None:
            return self.opened(box), cupboard
        return (cupboard, self.this_game()) if activity.kind == "coins" else (self.this_game(), cupboard)
