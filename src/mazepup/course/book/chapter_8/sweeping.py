"""Example 8.4: prioritised sweeping needs far fewer updates than Dyna-Q, in a maze of any size."""

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Setting
from mazepup.course.book.frame import Figure, Stages


class SweepingAgainstDyna(Figure):
    name, also, world = "example 8.4", ("prioritised sweeping",), "dyna-maze"
    title = deferred("Planning where it matters")
    notice = deferred(
        "Prioritised sweeping needs several times fewer updates, at every size. Dyna-Q plans at random, so most of "
        "its updates change nothing. Sweeping makes none until it has found the goal, and then works back from there."
    )
    runs = Setting(11, deferred("How many agents train in each maze."), kind="whole", low=1, high=100)
    largest = Setting(4, deferred("How many times as wide the largest maze is."), kind="whole", low=1, high=8)
    planning_steps = Setting(5, deferred("The most planned updates after each step."), kind="whole", low=1, high=50)

    @staticmethod
    def program(runs: int, largest: int, planning_steps: int) -> Stages:
        from mazepup import Agent, Chart, Curve, worlds

        def updates_needed(method: str, scale: int, seed: int) -> int:
            agent = Agent(mazes[scale], method=method, seed=seed, learning_rate=0.5, explore=0.1)
            agent.change(planning_steps=planning_steps, threshold=0.0001, step_limit=100_000)
            for _ in range(2000):  # Stop once its route is within a fifth of the best.
                agent.train(1)
                if (route := agent.route()).finished and route.steps <= 16.8 * scale:
                    break
            return agent.planned + agent.steps * (method == "dyna-q")  # It learns from real steps too.

        mazes = {scale: worlds.DynaMaze(scale=scale) for scale in range(1, largest + 1)}
        sizes = [47 * scale * scale for scale in mazes]
        names = {"dyna-q": "Dyna-Q", "prioritised-sweeping": phrase("Prioritised sweeping")}
        found = {method: [list[int]() for _ in mazes] for method in names}
        labels = phrase("open squares"), phrase("updates needed")
        caption = phrase("Each point is a median. A band holds the middle half of the runs.")
        for run in range(runs):
            curves = []
            for method, columns in found.items():
                for scale, column in zip(mazes, columns, strict=True):
                    column.append(updates_needed(method, scale, run + 1))
                places = run // 2, run // 4, run - run // 4
                middle, low, high = ([sorted(each)[at] for each in columns] for at in places)
                curves.append(Curve(names[method], sizes, middle, low, high, "dots"))
            yield Chart(curves, *labels, caption=caption, x_scale="log", y_scale="log"), (run + 1) / runs
