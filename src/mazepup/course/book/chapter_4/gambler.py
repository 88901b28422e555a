"""Figure 4.3: value iteration for the gambler."""

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Setting
from mazepup.course.book.frame import Figure, Stages


class Gambler(Figure):
    name, also, world = "4.3", ("example 4.3", "gambler", "gamblers problem"), "gambler"
    title = deferred("Value iteration for the gambler")
    notice = deferred(
        "A value is the chance of reaching the goal. The first sweep helps only those who can win with one bet. "
        "The coin is against the gambler, so it is best to bet seldom: at 50, stake everything. "
        "The jagged line is only the smallest best stake. At most capitals, a larger one is just as good."
    )
    heads = Setting(0.4, deferred("The chance that a bet is won."), low=0.05, high=0.6)
    goal = Setting(100, deferred("The capital that wins the game."), kind="whole", low=4, high=200)

    @staticmethod
    def program(heads: float, goal: int) -> Stages:
        from mazepup import Chart, Curve, Panels, solve, worlds

        world = worlds.Gambler(heads=heads, goal=goal)
        best = solve(world)
        lines = {}
        for sweep in best.sweeps(in_place=True):
            lines[phrase("sweep {number}", number=sweep.number)] = sweep.values
            if sweep.number == 3:
                break
        lines[phrase("settled")] = best.values

        # Several stakes may tie. `greedy` lists them all, smallest first.
        stakes = [[world.amount(action) for action in tied] for tied in best.greedy.values()]
        capitals = list(best.greedy)
        smallest = Curve(phrase("smallest"), capitals, [each[0] for each in stakes], look="steps")
        largest = Curve(phrase("largest"), capitals, [each[-1] for each in stakes])
        yield Panels(
            Chart(lines, phrase("capital"), phrase("value"), title=phrase("Values")),
            Chart([smallest, largest], phrase("capital"), phrase("stake"), title=phrase("Best stakes")),
        )
