"""Figure 4.1: sweeps that evaluate a random policy, in the grid with an exit in two corners."""

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Setting
from mazepup.course.book.frame import Figure, Stages


class Corners(Figure):
    name, also, world = "4.1", ("example 4.1", "corners"), "corners"
    title = deferred("Evaluating a random policy")
    notice = deferred(
        "The values are those of moving at random, and they are still far from settled after ten sweeps. "
        "Yet from the third sweep, the moves that look best already take a shortest route to a corner."
    )
    gamma = Setting(1.0, deferred("How much a reward counts when it comes one step later."), low=0, high=1)

    @staticmethod
    def program(gamma: float) -> Stages:
        from mazepup import Panels, evaluate, worlds

        exact = evaluate(worlds.Corners(), "random", gamma)
        yield Panels({phrase("Settled"): exact})
