"""Example 13.1: what the short corridor is worth, for each chance of going right."""

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Setting
from mazepup.course.book.frame import Figure, Stages


class CorridorValues(Figure):
    name, also, world = "example 13.1", ("short corridor",), "short-corridor"
    title = deferred("The best policy goes by chance")
    notice = deferred(
        "The three cells look alike, so one chance of going right must serve them all. "
        "Nearly always going one way is very slow. The best is to go right about 59% of the time. "
        "A method that takes its best action, and explores a little, can only be at one of the two triangles."
    )
    explore = Setting(0.1, deferred("How often the two marked policies act at random."), low=0.04, high=1)

    @staticmethod
    def program(explore: float) -> Stages:
        from mazepup import Chart, Curve, evaluate, worlds

        world = worlds.ShortCorridor()

        def worth(chance: float) -> float:
            return evaluate(world, lambda state: {"right": chance, "left": 1 - chance}).value

        chances = [percent / 100 for percent in range(2, 99)]
        best = max(chances, key=worth)
        greedy = [explore / 2, 1 - explore / 2]
        lines = [
            Curve(phrase("value"), chances, [worth(chance) for chance in chances]),
            Curve(phrase("best"), [best], [worth(best)], look="points"),
            Curve(phrase("epsilon-greedy"), greedy, [worth(chance) for chance in greedy], look="points"),
        ]
        yield Chart(lines, phrase("chance of going right"), phrase("value of the start"), y_limits=(-100, 0))
