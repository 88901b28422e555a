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
    runs = Setting(9, deferred("How many agents train in each maze."), kind="whole", low=1, high=100)
    largest = Setting(3, deferred("How many times as wide the largest maze is."), kind="whole", low=1, high=8)
    planning_steps = Setting(5, deferred("The most planned updates after each step."), kind="whole", low=1, high=50)

    @staticmethod
    def program(runs: int, largest: int, planning_steps: int) -> Stages:
        from mazepup import Agent, Chart, Curve, worlds

        def updates_needed(method: str, maze: worlds.DynaMaze, seed: int) -> int:
            agent = Agent(maze, method=method, seed=seed, learning_rate=0.5, explore=0.1)
            agent.change(planning_steps=planning_steps, threshold=0.0001, step_limit=100_000)
            for _ in range(2000):  # Stop once its route is within a fifth of the best.
                agent.train(1)
                if (route := agent.route()).finished and route.steps <= 16.8 * maze.scale:
                    break
            return agent.planned + agent.steps * (method == "dyna-q")  # It learns from real steps too.

        names = {"dyna-q": "Dyna-Q", "prioritised-sweeping": phrase("Prioritised sweeping")}
        found = {method: dict[int, list[int]]() for method in names}  # By the size of the maze.
        labels = phrase("open squares"), phrase("updates needed")
        caption = phrase("Each point is a median. A band holds the middle half of the runs.")
        for scale in range(1, largest + 1):
            maze = worlds.DynaMaze(scale=scale)
            for run in range(1, runs + 1):
                curves = []
                for method, results in found.items():
                    results.setdefault(47 * scale**2, []).append(updates_needed(method, maze, run))
                    ranked = [sorted(each) for each in results.values()]
                    low, middle, high = ([each[len(each) * part // 4] for each in ranked] for part in (1, 2, 3))
                    curves.append(Curve(names[method], list(results), middle, low, high, "dots"))
                chart = Chart(curves, *labels, caption=caption, x_scale="log", y_scale="log")
                yield chart, (scale - 1 + run / runs) / largest
