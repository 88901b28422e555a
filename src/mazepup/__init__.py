"""mazepup: teach and learn reinforcement learning.

>>> from mazepup import Maze, solve
>>> solve(Maze()).route().steps
40
"""

# Nothing in this file may be new syntax, so that an old Python gets as far as the plain sentence.
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    raise SystemExit(  # The catalogue is not loaded until Python is known to be new enough.
        "mazepup needs Python 3.11 or newer; on this computer, open mazepup.html in a browser instead."  # verbatim
    )

from typing import TYPE_CHECKING

from mazepup.basics.lazy import on_demand

__version__ = "0.1.0"
__all__ = ["Agent", "Maze", "MazepupError", "Outcome", "Schedule", "compare", "comparing", "evaluate", "solve"]
__all__ += ["Coins", "DiceClass", "DiceRobot", "Hexapawn", "Matchboxes", "NoughtsAndCrosses"]
__all__ += ["Chart", "Curve", "HeatMap", "Panels", "PolicyMap", "Surface", "book"]
__all__ += ["Groups", "Tiles"]
__all__ += ["Prediction", "predict", "predicting"]

if TYPE_CHECKING:
    from mazepup.basics.errors import MazepupError
    from mazepup.basics.world import Outcome
    from mazepup.course import book
    from mazepup.learning.approximation.features import Groups, Tiles
    from mazepup.learning.schedule import Schedule
    from mazepup.pictures.charts.curve import Curve
    from mazepup.pictures.charts.lines import Chart
    from mazepup.pictures.page.panels import Panels
    from mazepup.pictures.values.plane import HeatMap, PolicyMap
    from mazepup.pictures.values.surface import Surface
    from mazepup.training.agent import Agent
    from mazepup.training.compare.comparing import compare, comparing
    from mazepup.training.games.dice import DiceClass, DiceRobot
    from mazepup.training.games.machine import Matchboxes
    from mazepup.training.prediction.predicting import predict, predicting
    from mazepup.training.prediction.prediction import Prediction
    from mazepup.training.results.exact.evaluation import evaluate
    from mazepup.training.results.solution import solve
    from mazepup.worlds import Coins, Hexapawn, NoughtsAndCrosses
    from mazepup.worlds.maze import Maze
else:
    __getattr__ = on_demand(
        __name__,
        {
            "Agent": "training.agent",
            "book": "course.book",
            "Chart": "pictures.charts.lines",
            "Coins": "worlds",
            "Curve": "pictures.charts.curve",
            "DiceClass": "training.games.dice",
            "DiceRobot": "training.games.dice",
            "Groups": "learning.approximation.features",
            "HeatMap": "pictures.values.plane",
            "Hexapawn": "worlds",
            "Matchboxes": "training.games.machine",
            "NoughtsAndCrosses": "worlds",
            "Maze": "worlds.maze",
            "MazepupError": "basics.errors",
            "Outcome": "basics.world",
            "Panels": "pictures.page.panels",
            "Prediction": "training.prediction.prediction",
            "PolicyMap": "pictures.values.plane",
            "Schedule": "learning.schedule",
            "Surface": "pictures.values.surface",
            "Tiles": "learning.approximation.features",
            "compare": "training.compare.comparing",
            "comparing": "training.compare.comparing",
            "evaluate": "training.results.exact.evaluation",
            "predict": "training.prediction.predicting",
            "predicting": "training.prediction.predicting",
            "solve": "training.results.solution",
        },
    )

    def __dir__():
        return [*__all__, "__version__", "worlds"]
