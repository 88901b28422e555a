"""Figure 4.1: sweeps that evaluate a random policy, in the grid with an exit in two corners."""

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Setting, Switch
from mazepup.course.book.frame import Figure, Stages


class CornerSweeps(Figure):
    name, also, world = "4.1", ("example 4.1", "corners"), "corners"
    title = deferred("Evaluating a random policy")
    notice = deferred(
        "The values are those of moving at random, and after ten sweeps they are still far from settled. "
        "Yet from the third sweep, every move that looks best is already on a shortest route to a corner."
    )
    gamma = Setting(1.0, deferred("How much a reward counts when it comes one step later."), low=0, high=1)
    sweeps = Setting(10, deferred("Which later sweep is shown."), kind="whole", low=4, high=100)
    in_place = Switch(False, deferred("Whether a sweep uses each new value as soon as it is known."))

    @staticmethod
    def program(gamma: float, sweeps: int, in_place: bool) -> Stages:
        from mazepup import Panels, evaluate, worlds

        # Every value starts at 0, as if there were no rewards.
        panels = {phrase("Sweep 0"): evaluate(worlds.Corners(step_reward=0)).greedy}

        exact = evaluate(worlds.Corners(), "random", gamma)
        for sweep in exact.sweeps(in_place=in_place):  # They stop when the values settle.
            if sweep.number in (1, 2, 3, sweeps):
                panels[phrase("Sweep {number}", number=sweep.number)] = sweep.greedy
        panels[phrase("Settled")] = exact.greedy
        yield Panels(panels, caption=phrase("The arrows are the moves that look best by each grid's values."))
