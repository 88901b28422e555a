"""Doing a lesson file's answer at a matchbox machine, through the controls that a pupil has."""

from collections.abc import Sequence
from itertools import count
from random import Random
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import BadTypeError, BadValueError
from mazepup.basics.game import Move, find_move
from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_whole, check_word
from mazepup.course.activities.games import MOST_GAMES
from mazepup.course.activities.tables import read_table
from mazepup.course.format.shapes import Setup
from mazepup.lab.screen import Event
from mazepup.learning.games.referee import dangers

if TYPE_CHECKING:
    from mazepup.lab.screens.games.matchbox.activity import MachineActivity

WAYS = ("first", "random", "best")
TOOL_FOR = {"take_out": "hands", "train": "train"}
MOST_PLAYED = 200


def replay(activity: "MachineActivity", answer: Setup, seed: int) -> None:
    """Take out beads, then play, then train. Each is done only if the answer asks for it."""
    session = activity.session
    asked = read_table(answer, {"take_out": (), "play": "random", "games": 1, "train": "", "stop_after": 1})
    for key, tool in TOOL_FOR.items():
        if key in answer and tool not in session.setup.tools:
            raise BadValueError(phrase('An answer with {key} needs "{tool}" in the tools.', key=key, tool=tool))
    session.seeds = count(1000 * seed)
    session.clear()
    take_out(activity, asked["take_out"])
    if "play" in answer or "games" in answer:
        way, luck = check_word(phrase("way to play"), asked["play"], WAYS), Random(seed)
        for _ in range(check_whole("games", asked["games"], 1, MOST_PLAYED)):
            play_a_game(activity, way, luck)
    if "train" in answer:
        activity.choose(Event(asked["train"], "opponent"))
        activity.train()
        if "stop_after" in answer:
            for _ in range(check_whole("stop_after", asked["stop_after"], 1, MOST_GAMES)):
                activity.player.step()
            activity.stop_training()


def take_out(activity: "MachineActivity", beads: Sequence[Any]) -> None:
    if not all(isinstance(pair, list) and len(pair) == 2 for pair in beads):
        raise BadTypeError(phrase("Give a box and a move for each bead, like take_out = [[5, 2], [3, 1]]."))
    boxes = {str(box.number): box for box in activity.session.machine.boxes.values()}
    for number, move in beads:
        box = boxes[check_word(phrase("box"), str(number), list(boxes))]
        activity.boxes.add_bead(Event("-1", f"{box.node}/{box.moves.index(find_move(move, box.moves))}"))


def play_a_game(activity: "MachineActivity", way: str, luck: Random) -> None:
    """Play to the end, unless the machine cannot start."""
    activity.go()
    while activity.can_move or activity.series.match.drawn is not None:
        if activity.can_move:
            for square in str(choice(activity, way, luck)).split("-"):
                activity.press(Event(square))
        else:
            activity.go()


def choice(activity: "MachineActivity", way: str, luck: Random) -> Move:
    """The "best" move is the likeliest to win this game, for someone who looks in the boxes."""
    match = activity.series.match
    if way != "best":
        return match.legal[0] if way == "first" else luck.choice(match.legal)
    danger, tree = dangers(activity.session.machine._beads), match.tree
    return max(
        match.legal, key=lambda move: danger[tree.nodes[tree.game.after(match.position, move), 1 - match.player]]
    )
