"""Figures 3.2 and 3.5: the grid with two jumps, at random and at its best."""

from mazepup.basics.messages import deferred
from mazepup.basics.settings import Setting
from mazepup.course.book.frame import Figure, Stages

GAMMA = deferred("How much a reward counts when it comes one step later.")


class JumpsAtRandom(Figure):
    name, also, world = "3.2", ("example 3.5", "jumps"), "jumps"
    title = deferred("The values of moving at random")
    notice = deferred(
        "The square that pays 10 is worth less than 10, because its jump lands by the edge, where a bump costs 1. "
        "The square that pays 5 is worth more than 5, because its jump lands on a square whose value is above 0."
    )
    gamma = Setting(0.9, GAMMA, low=0, high=0.99)

    @staticmethod
    def program(gamma: float) -> Stages:
        from mazepup import evaluate, worlds

        yield evaluate(worlds.Jumps(), "random", gamma)


class JumpsAtBest(Figure):
    name, also, world = "3.5", ("example 3.8",), "jumps"
    title = deferred("The best values and moves")
    notice = deferred(
        "Every best move leads to a neighbour with the highest value, so one step of looking ahead is enough. "
        "Where a square has two arrows, both moves are best. There are many best policies, but only one set of values."
    )
    gamma = Setting(0.9, GAMMA, low=0, high=0.99)

    @staticmethod
    def program(gamma: float) -> Stages:
        from mazepup import solve, worlds

        yield solve(worlds.Jumps(), gamma).greedy
