"""Worlds for an agent to learn."""

from typing import TYPE_CHECKING

from mazepup.basics.lazy import on_demand

MODULES = {  # Every kind of world, and the module that holds it.
    "Maze": "maze",
    "BoxPushing": "box_pushing",
    "Bandit": "textbook.bandit",
    "Rover": "rover.world",
    "TreasureHunt": "treasure.hunt",
    "BlockedOrMoving": "rover.blocked_or_moving",
    "ForgetfulHunt": "treasure.by_square",
    "RefillingHunt": "treasure.by_square",
    "Cliff": "textbook.grids",
    "Corners": "textbook.grids",
    "DynaMaze": "textbook.grids",
    "FourByThree": "textbook.grids",
    "FrozenLake": "textbook.grids",
    "Jumps": "textbook.grids",
    "Windy": "textbook.grids",
}
OTHERS = {
    "Binned": "gymnasium.live",
    "CliffBoxGridWorld": "box_pushing.box_classes",
    "CliffBoxPushingBase": "box_pushing.box_classes",
}
OTHERS |= {"Coins": "games.coins", "Hexapawn": "games.hexapawn", "NoughtsAndCrosses": "games.noughts"}

if TYPE_CHECKING:
    from mazepup.worlds.box_pushing import BoxPushing as BoxPushing
    from mazepup.worlds.box_pushing.box_classes import CliffBoxGridWorld as CliffBoxGridWorld
    from mazepup.worlds.box_pushing.box_classes import CliffBoxPushingBase as CliffBoxPushingBase
    from mazepup.worlds.games.coins import Coins as Coins
    from mazepup.worlds.games.hexapawn import Hexapawn as Hexapawn
    from mazepup.worlds.games.noughts import NoughtsAndCrosses as NoughtsAndCrosses
    from mazepup.worlds.gymnasium.live import Binned as Binned
    from mazepup.worlds.maze import Maze as Maze
    from mazepup.worlds.rover.blocked_or_moving import BlockedOrMoving as BlockedOrMoving
    from mazepup.worlds.rover.world import Rover as Rover
    from mazepup.worlds.textbook.bandit import Bandit as Bandit
    from mazepup.worlds.textbook.grids import Cliff as Cliff
    from mazepup.worlds.textbook.grids import Corners as Corners
    from mazepup.worlds.textbook.grids import DynaMaze as DynaMaze
    from mazepup.worlds.textbook.grids import FourByThree as FourByThree
    from mazepup.worlds.textbook.grids import FrozenLake as FrozenLake
    from mazepup.worlds.textbook.grids import Jumps as Jumps
    from mazepup.worlds.textbook.grids import Windy as Windy
    from mazepup.worlds.treasure.by_square import ForgetfulHunt as ForgetfulHunt
    from mazepup.worlds.treasure.by_square import RefillingHunt as RefillingHunt
    from mazepup.worlds.treasure.hunt import TreasureHunt as TreasureHunt
else:
    __all__ = [*MODULES, *OTHERS]
    __getattr__ = on_demand(__name__, MODULES | OTHERS)

    def __dir__():
        return __all__
