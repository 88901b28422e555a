"""The coin game."""

from mazepup.basics.game import Board
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_whole

MOST_COINS = 30


class Coins:
    """Take one coin or two. Whoever takes the last coin loses. A position is the number of coins left.

    >>> Coins(5).after(5, 2)
    3
    """

    rules = deferred("Take turns to take 1 coin or 2. Whoever takes the last coin loses.")

    def __init__(self, coins: int = 5) -> None:
        self.start = check_whole(phrase("The number of coins"), coins, 2, MOST_COINS)

    def moves(self, coins: int) -> list[int]:
        return [take for take in (1, 2) if take <= coins]

    def after(self, coins: int, take: int) -> int:
        return coins - take

    def result(self, coins: int) -> str:
        return "win"  # The other player took the last coin.

    def board(self, coins: int) -> Board:
        return Board("coins", ["o" * coins])

    def __repr__(self) -> str:
        return f"Coins({self.start})"
