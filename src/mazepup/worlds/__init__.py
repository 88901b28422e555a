"""Worlds for an agent to learn."""

from typing import TYPE_CHECKING

from mazepup.basics.lazy import modules_in, on_demand

OTHERS = {  # Besides these, it has each kind of world that the catalogue finds.
    "Binned": "gymnasium.live",
    "CliffBoxGridWorld": "box_pushing.box_classes",
    "CliffBoxPushingBase": "box_pushing.box_classes",
    "Coins": "games.coins",
    "Hexapawn": "games.hexapawn",
    "NoughtsAndCrosses": "games.noughts",
    "from_arrays": "textbook.arrays",
}

if TYPE_CHECKING:
    from mazepup.worlds.box_pushing import BoxPushing as BoxPushing
    from mazepup.worlds.box_pushing.box_classes import CliffBoxGridWorld as CliffBoxGridWorld
    from mazepup.worlds.box_pushing.box_classes import CliffBoxPushingBase as CliffBoxPushingBase
    from mazepup.worlds.control.world import CartPole as CartPole
    from mazepup.worlds.control.world import MountainCar as MountainCar
    from mazepup.worlds.games.coins import Coins as Coins
    from mazepup.worlds.games.hexapawn import Hexapawn as Hexapawn
    from mazepup.worlds.games.noughts import NoughtsAndCrosses as NoughtsAndCrosses
    from mazepup.worlds.gymnasium.live import Binned as Binned
    from mazepup.worlds.maze import Maze as Maze
    from mazepup.worlds.rover.blocked_or_moving import BlockedOrMoving as BlockedOrMoving
    from mazepup.worlds.rover.world import Rover as Rover
    from mazepup.worlds.textbook.arrays import ArrayWorld as ArrayWorld
    from mazepup.worlds.textbook.arrays import from_arrays as from_arrays
    from mazepup.worlds.textbook.bandit import Bandit as Bandit
    from mazepup.worlds.textbook.blackjack import Blackjack as Blackjack
    from mazepup.worlds.textbook.car_rental import CarRental as CarRental
    from mazepup.worlds.textbook.changing_maze import ChangingMaze as ChangingMaze
    from mazepup.worlds.textbook.exits import Bridge as Bridge
    from mazepup.worlds.textbook.exits import Discount as Discount
    from mazepup.worlds.textbook.gambler import Gambler as Gambler
    from mazepup.worlds.textbook.grids import Cliff as Cliff
    from mazepup.worlds.textbook.grids import Corners as Corners
    from mazepup.worlds.textbook.grids import DynaMaze as DynaMaze
    from mazepup.worlds.textbook.grids import FourByThree as FourByThree
    from mazepup.worlds.textbook.grids import FrozenLake as FrozenLake
    from mazepup.worlds.textbook.grids import Jumps as Jumps
    from mazepup.worlds.textbook.grids import Windy as Windy
    from mazepup.worlds.textbook.tiny import Baird as Baird
    from mazepup.worlds.textbook.tiny import MaximisationBias as MaximisationBias
    from mazepup.worlds.textbook.tiny import RacingCar as RacingCar
    from mazepup.worlds.textbook.tiny import RecyclingRobot as RecyclingRobot
    from mazepup.worlds.textbook.walks import RandomWalk as RandomWalk
    from mazepup.worlds.textbook.walks import ShortCorridor as ShortCorridor
    from mazepup.worlds.treasure.by_square import ForgetfulHunt as ForgetfulHunt
    from mazepup.worlds.treasure.by_square import RefillingHunt as RefillingHunt
    from mazepup.worlds.treasure.hunt import TreasureHunt as TreasureHunt
else:

    def __dir__():
        from mazepup.worlds.catalogue import kinds

        return [*(kind.__name__ for kind in kinds()), *OTHERS]

    def __getattr__(name):
        if name == "__all__":
            return __dir__()
        if name in OTHERS:
            return on_demand(__name__, OTHERS)(name)
        if name.startswith("_") or name in modules_in(__name__) + modules_in(__name__, folders=True):
            raise AttributeError(name)  # Python is only asking whether it must load that module.
        from mazepup.worlds.catalogue import kind_called

        return kind_called(name) or on_demand(__name__, dict.fromkeys(__dir__(), ""))(name)
