"""What the tasks with no code ask of a machine or a robot. Each check gives "" when it is met, or says what to try."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from mazepup.basics.words import count
from mazepup.training.games.machine import Matchboxes
from mazepup.training.games.scores import percent

WINS, GAMES, BOXES_MET, MOST_LOSSES = 10, 1000, 150, 0.2
ROBOTS, ROBOTS_NEEDED = 30, 27
DICE_BASIC = "Roll and walk until the sheet is finished. Watch how the numbers spread back from the battery."
DICE_CURE = f"Run the class. Then find a cure that leads at least {ROBOTS_NEEDED} robots to the 64 battery."


class Mission(NamedTuple):
    """A job to do with a matchbox machine, and the parts of the lab that may be used for it."""

    game: str
    ask: str
    check: Callable[[Matchboxes], str]
    tools: tuple[str, ...] = ()  # Of "train", "solver" and "hands".
    opponents: tuple[str, ...] = ()
    coins: int = 5


def _is_in_a_rut(machine: Matchboxes) -> bool:
    return len(machine.history) >= 5 and -1 not in machine.history.results[-5:]


def played_until_unbeatable(machine: Matchboxes) -> str:
    """It has lost every game that it could."""
    if machine.unbeatable:
        return ""
    if _is_in_a_rut(machine):
        return "It can still be beaten, but not like that. Try a new move, or ask the solver."
    return "It can still be beaten. Keep playing."


def set_by_hand(machine: Matchboxes) -> str:
    """Its stones make it unbeatable."""
    if machine.unbeatable:
        return ""
    coins, bad_moves = list(machine.diagnose().beatable.items())[-1]
    if not bad_moves:
        return f"The box for {count(coins, 'coin')} is empty, so it would resign there. Put a good stone back."
    return f"It can still be beaten. Look at the box for {count(coins, 'coin')}. What should it leave you with?"


def beaten_ten_times(machine: Matchboxes) -> str:
    """The pupil has won ten games."""
    if machine.losses >= WINS:
        return ""
    advice = " Steer it to a box that it has never met. The solver can show you one." * _is_in_a_rut(machine)
    return f"{count(WINS - machine.losses, 'more win')} to go.{advice}"


def trained_in_full(machine: Matchboxes) -> str:
    """It has played all its games, or all that it could."""
    return (
        "" if len(machine.history) >= GAMES or not any(machine.boxes[machine.game.start].values()) else "Press Train."
    )


def taught_well(machine: Matchboxes) -> str:
    """It has seen much of the game, and seldom loses to the best."""
    met, losses = sum(box.met for box in machine.boxes.values()), machine.test("perfect").losses
    if not machine.history:
        return "Pick a teacher, and press Train."
    if not any(machine.boxes[machine.game.start].values()):
        return "Bad luck: its first box ran empty. Train it again."
    if met < BOXES_MET:
        return f"It met only {met} boxes. This teacher keeps it out of most positions."
    if losses >= MOST_LOSSES:
        return f"It loses {percent(losses)} of its games to a perfect player. This teacher lets bad moves win."
    return ""


def cured(tally: Mapping[int | None, int], explore: int) -> str:
    """Nearly all of a class of robots have found the big battery."""
    if tally[64] >= ROBOTS_NEEDED:
        return ""
    advice = "Exploring takes time. Give them more rounds." if explore else "What would make them try a new way?"
    return f"Only {tally[64]} found it. {advice}"


MISSIONS = {
    "coins": Mission(
        "coins", "Play until the machine is unbeatable. Watch its stones go.", played_until_unbeatable, ("solver",)
    ),
    "coins-by-hand": Mission(
        "coins",
        "Now there are 8 coins. Press a box, and take out its bad stones. Can you make it unbeatable by hand?",
        set_by_hand,
        ("hands",),
        coins=8,
    ),
    "hexapawn": Mission("hexapawn", f"Beat the machine {WINS} times.", beaten_ten_times, ("solver",)),
    "menace": Mission(
        "menace",
        "Train MENACE against a perfect player. Does it ever win? How many boxes has it never met?",
        trained_in_full,
        ("train", "solver"),
        ("perfect",),
    ),
    "menace-teachers": Mission(
        "menace",
        f"Find a good teacher. MENACE must meet {BOXES_MET} boxes, and lose under 1 game in 5 to a perfect player.",
        taught_well,
        ("train", "solver"),
        ("random", "perfect", "machine", "both"),
    ),
}
