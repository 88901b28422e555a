"""Playing a game by typing, in a terminal, IDLE or a notebook."""

from contextlib import suppress
from typing import TYPE_CHECKING

from mazepup.basics.errors import BadValueError
from mazepup.basics.game import DRAW, LOSS, WIN, Game
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_whole
from mazepup.basics.words import listing, sentences
from mazepup.pictures.game_board import BoardPicture
from mazepup.training.games.boxes import board_of
from mazepup.training.games.match import STUCK, Match

if TYPE_CHECKING:
    from mazepup.training.games.machine import Matchboxes

HEADLINES = {WIN: deferred("The machine wins."), DRAW: deferred("It is a draw."), LOSS: deferred("You win!")}


def play(game: Game, machine: "Matchboxes | None", games: int | None = None) -> None:
    """Play a machine, or a friend, until somebody types q or enough games have been played."""
    most, played = None if games is None else check_whole(phrase("The number of games"), games, 1), 0
    extra = phrase("Type boxes to look inside the machine, hint to ask the solver, or q to stop.")
    how = extra if machine else phrase("Type q to stop.")
    print("\n".join([phrase(getattr(game, "rules", "")), how]).strip())
    with suppress(EOFError, KeyboardInterrupt):
        while played != most:
            if machine and machine._beads.is_stuck:
                if ask(sentences(phrase(STUCK), phrase("Fill its boxes again? (yes or no):")) + " ") not in (
                    "y",
                    "yes",
                ):
                    return
                machine.forget()
            played += 1
            print("\n" + phrase("Game {number}", number=played))
            play_once(Match(game, machine))
    print()


def ask(prompt: str) -> str:
    """Read an answer. Stopping looks like the end of the input."""
    if (answer := input(prompt).strip().lstrip("\ufeff").lower()) in ("q", "quit"):
        raise EOFError
    return answer


def play_once(match: Match) -> None:
    """Play one game, and say what was learnt from it."""
    machine, game = match.machine, match.tree.game
    while not match.over:
        if match.machines_turn:
            held = (
                ""
                if match.box is None
                else phrase("Its box holds {contents}.", contents=match.box.picture().contents())
            )
            if (move := match.machine_move()) is None:
                print(phrase("Its box is empty, so the machine resigns."))
            else:
                print(sentences(held, phrase("The machine plays {move}.", move=move)))
        else:
            print(BoardPicture(board_of(game, match.position)))
            take_turn(match)
    print(BoardPicture(board_of(game, match.position)))
    if machine is None:
        print(
            phrase(HEADLINES[DRAW])
            if match.winner is None
            else phrase("Player {winner} wins!", winner=match.winner + 1)
        )
        return
    print(phrase(HEADLINES[match.result]), match.lesson())
    print(
        phrase(
            "You {losses}, machine {wins}, drawn {draws}.",
            losses=machine.losses,
            wins=machine.wins,
            draws=machine.draws,
        ),
        phrase("It is unbeatable.") * machine.unbeatable,
    )


def take_turn(match: Match) -> None:
    """Ask until the answer is a move."""
    who = phrase("Your move") if match.machine else phrase("Player {player}", player=match.player + 1)
    while True:
        answer = ask(f"{who} ({listing(match.legal, 'or')}): ")
        try:
            match.move(answer)
            return
        except BadValueError as error:
            if match.machine and answer in ("boxes", "hint"):
                print(match.machine.boxes if answer == "boxes" else match.machine.diagnose())
            elif answer:
                print(error)
