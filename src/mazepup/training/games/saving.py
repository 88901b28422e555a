"""A matchbox machine as JSON, so that it can go on exactly where it stopped."""

import json
from binascii import crc32
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import BadValueError, MazepupError, SaveFileError
from mazepup.basics.files import FileName, as_path, read_file, save_file
from mazepup.basics.game import Game
from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_whole, check_word
from mazepup.basics.stored import check_format, grew_from, read_json
from mazepup.basics.words import sentences
from mazepup.learning.games.tree import Tree, is_built_in
from mazepup.pictures.page.showable import Showable
from mazepup.training.games.boxes import check_beads
from mazepup.worlds.games import GAMES
from mazepup.worlds.games.coins import Coins
from mazepup.worlds.games.hexapawn import Hexapawn
from mazepup.worlds.games.noughts import NoughtsAndCrosses

if TYPE_CHECKING:
    from mazepup.training.games.machine import Matchboxes


FORMAT, VERSION = "mazepup-matchboxes", 1
MOST_BYTES = 200_000_000
LETTERS = "dwl"  # Looked up by result: 0, 1 or -1.


def save(machine: "Matchboxes", name: FileName) -> None:
    """Write the machine, or its picture, to a file."""
    ending = as_path(name).suffix.lower()
    if ending == ".csv":
        raise BadValueError(
            phrase('Say which numbers you want: machine.boxes.save("a.csv") or machine.history.save("b.csv").')
        )
    if ending in (".svg", ".html", ".txt"):
        Showable.save(machine, name)
    else:
        text = json.dumps(to_data(machine), separators=(",", ":"))
        save_file(name, text, is_earlier=lambda before: grew_from(before, text, _past, _has_played))


def _has_played(data: Any) -> bool:
    return bool(next(iter(_past(data))))


def _past(data: dict[str, Any]) -> list[Any]:
    """A machine's games so far, and what it was built as."""
    return [data["results"], data["rewards"], [data["game"], data["shape"], data["built"]]]


def open_machine(kind: "type[Matchboxes]", name: FileName, game: Game | None = None) -> "Matchboxes":
    """Read a machine from a file."""
    return from_bytes(kind, read_file(name, MOST_BYTES), game)


def from_bytes(kind: "type[Matchboxes]", content: bytes, game: Game | None = None) -> "Matchboxes":
    """Read a machine from what a file holds."""
    return from_data(kind, read_json(content, phrase("That file is damaged, or is not a saved machine.")), game)


def _shape(tree: Tree) -> int:
    """A number that changes with the rules, so that beads are never poured into another game's boxes."""
    return crc32(repr((tree.nexts, tree.results)).encode())


def to_data(machine: "Matchboxes") -> dict[str, Any]:
    """Everything about a machine."""
    beads, history = machine._beads, machine.history
    game = beads.tree.game
    return {
        "format": FORMAT,
        "version": VERSION,
        "game": {"kind": type(game).__name__, "start": game.start} if is_built_in(game) else None,
        "shape": None if is_built_in(game) else _shape(beads.tree),
        "built": {"goes": machine.goes, "mirrors": machine.mirrors, "start_beads": list(machine.start_beads)},
        "settings": machine.given(),
        "seed": str(machine.seed),  # As text, because JavaScript would round a large number.
        "seed_given": machine._seed_given,
        "chance": list(machine._rng.getstate()[1]),
        "boxes": [list(box) for box in beads.counts.values()],
        "met": sorted(beads.met),
        "results": "".join([LETTERS[result] for result in history.results]),
        "rewards": history.rewards.tobytes().hex(),
    }


def from_data(kind: "type[Matchboxes]", data: Any, game: Game | None = None) -> "Matchboxes":
    """The opposite of `to_data`. The data may come from anywhere, so all of it is checked."""
    check_format(
        data,
        FORMAT,
        VERSION,
        phrase("This is not a matchbox machine saved by mazepup."),
        phrase("This machine was saved by a newer mazepup. Update mazepup to open it."),
    )
    if game is None and data.get("game", {}) is None:
        raise SaveFileError(
            phrase("This machine learnt a game of your own. Give it again: Matchboxes.open(file, my_game)")
        )
    if game is not None:
        kind(game)  # A fault in this is not the file's.
    try:
        return _restore(kind, data, game)
    except SaveFileError:
        raise
    except (TypeError, ValueError, LookupError, AttributeError, OverflowError) as error:
        problem = phrase("This saved machine is damaged, so it cannot be opened.")
        raise SaveFileError(sentences(problem, str(error) if isinstance(error, MazepupError) else "")) from error


def _built_in(saved: dict[str, Any]) -> Game:
    kind = check_word("game", saved["kind"], list(GAMES.values()))
    return Coins(saved["start"]) if kind == "Coins" else Hexapawn() if kind == "Hexapawn" else NoughtsAndCrosses()


def _restore(kind: "type[Matchboxes]", data: dict[str, Any], given: Game | None) -> "Matchboxes":
    game = _built_in(data["game"]) if data["game"] else given
    assert game is not None
    machine = kind(game, seed=int(data["seed"]), **data["built"], **data["settings"])
    beads = machine._beads
    if given is not None and (repr(given) != repr(game) if data["game"] else _shape(beads.tree) != data["shape"]):
        raise SaveFileError(
            phrase("This machine learnt a different game, or the rules have changed since it was saved.")
        )
    machine._seed_given = bool(data["seed_given"])
    machine._rng.setstate((3, tuple(data["chance"]), None))
    for box, saved in zip(beads.counts.values(), data["boxes"], strict=True):
        box[:] = [check_beads(number) for _, number in zip(box, saved, strict=True)]
    beads.met = {check_whole(phrase("A box"), node) for node in data["met"]} & beads.counts.keys()
    machine.history.results.extend({"w": 1, "d": 0, "l": -1}[letter] for letter in data["results"])
    machine.history.rewards.frombytes(bytes.fromhex(data["rewards"]))
    if len(machine.history.rewards) != len(machine.history):
        raise ValueError
    return machine
