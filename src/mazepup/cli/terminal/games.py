"""The part of `mazepup play` that plays a matchbox machine."""

from collections.abc import Mapping
from typing import Annotated, Any

import typer

from mazepup import worlds
from mazepup.basics.errors import BadValueError
from mazepup.basics.game import Game
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import listing
from mazepup.cli.terminal.wording import flag
from mazepup.worlds.games import GAMES

PANEL = deferred("Games")
CoinsOption = Annotated[
    int | None, typer.Option(metavar="NUMBER", help=deferred("Coins in the pile (5)."), rich_help_panel=PANEL)
]
FriendOption = Annotated[
    bool, typer.Option("--friend", help=deferred("Play a friend, not a machine."), rich_help_panel=PANEL)
]


def play_if_game(name: str, seed: int | None, coins: int | None, friend: bool, options: Mapping[str, Any]) -> bool:
    """Play the game of this name, and say whether there is one."""
    if coins is not None and name.lower() != "coins":
        raise BadValueError(phrase("--coins is for the coin game. Type: mazepup play coins --coins 7"))
    if name.lower() not in GAMES:
        if friend:
            raise BadValueError(
                phrase("--friend is for {games}. Type: mazepup play coins --friend", games=listing(GAMES))
            )
        return False
    if given := [flag(option) for option, value in options.items() if value not in (None, [], ())]:
        raise BadValueError(
            phrase("{name} is a game, so it has no {options}.", name=name, options=listing(given, "or"))
        )
    from mazepup.training.games.machine import Matchboxes
    from mazepup.training.games.typing_moves import play

    game: Game = getattr(worlds, GAMES[name.lower()])(*[coins] * (coins is not None))
    play(game, None if friend else Matchboxes(game, seed=seed))
    return True
