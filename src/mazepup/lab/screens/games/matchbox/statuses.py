"""What the status line says about a game against the machine. It is all worked out from how things stand."""

from typing import TYPE_CHECKING

from mazepup.basics.game import DRAW, LOSS, WIN
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import sentences
from mazepup.lab.activity import Status
from mazepup.training.games.match import STUCK

if TYPE_CHECKING:
    from mazepup.lab.screens.games.matchbox.activity import MachineActivity

TRAINING = {
    "random": deferred("It is playing a random player."),
    "perfect": deferred("It is playing a perfect player."),
    "machine": deferred("It is playing a second machine."),
    "both": deferred("It is playing a random player and a perfect player, in turn."),
}
ENDINGS = {WIN: deferred("The machine wins."), DRAW: deferred("It is a draw."), LOSS: deferred("You win!")}
DRAWN = {
    "coins": deferred('It draws a "take {move}" stone.'),
    "hexapawn": deferred("It draws bead {move}."),
    "menace": deferred("It draws a bead for square {move}."),
}
PLAYED = {
    "coins": deferred("It took {move}."),
    "hexapawn": deferred("It played {move}."),
    "menace": deferred("It took square {move}."),
}
DARES = (10, 20)  # Wins at Hexapawn.


def status(activity: "MachineActivity") -> Status:
    session, match, kind = activity.session, activity.series.match, activity.kind
    is_stuck = session.machine.is_stuck
    refill = phrase("Press Forget to fill its boxes again.") * is_stuck
    if activity.is_training:
        return Status(phrase("Training\u2026"), phrase(TRAINING[session.opponent]))
    if activity.practice and not activity.picked and not activity.remark:
        return Status(phrase("The training is over."), sentences(activity.practice.sentence(), refill), is_stuck)
    if match.over:
        why = phrase("Its box was empty, so it resigned.") * match.resigned
        lesson = match.lesson("stone" if kind == "coins" else "bead")
        onward = sentences(phrase(STUCK), refill) if is_stuck else outlook(activity)
        return Status(phrase(ENDINGS[match.result]), sentences(why, lesson, onward), is_stuck)
    if match.drawn is not None:
        if match.box is None:
            return Status(phrase("One square is left."), phrase("It needs no box for that."))
        drawn = phrase(DRAWN[kind], move=match.box.picture().label(match.drawn))
        return Status(drawn, phrase("That came from box {box}.", box=match.box.number))
    if match.machines_turn:
        if is_stuck:
            return Status(phrase(STUCK), refill, trouble=True)
        return Status(phrase("The machine goes first."), sentences(phrase("Press Play."), outlook(activity)))
    if match.moves:
        return Status(
            phrase("Your turn."), sentences(phrase(PLAYED[kind], move=match.moves[-1]), activity.how_to_move())
        )
    return Status(phrase("Your turn."), sentences(activity.how_to_move(), outlook(activity)))


def outlook(activity: "MachineActivity") -> str:
    """What there is left to play for. A dare is only for the game's own screen, and a machine taught by the pupil."""
    session = activity.session
    machine, wins = session.machine, session.wins
    if machine.unbeatable:
        beaten = plural("You beat it {n} time.", "You beat it {n} times.", wins) * bool(wins)
        return sentences(phrase("It is unbeatable now!"), beaten)
    dares = [dare for dare in DARES if dare > wins]
    if activity.kind == "hexapawn" and session.record_key and dares and machine.losses == wins:
        return phrase("Can you win {games} times?", games=dares[0])
    return ""
