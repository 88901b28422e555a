"""Figures 8.4 and 8.5: the maze changes, and the model that Dyna plans with is wrong."""

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Setting
from mazepup.course.book.frame import Figure, Stages


class BlockingMaze(Figure):
    name, also, world = "8.4", ("example 8.2", "blocking maze"), "blocking-maze"
    title = deferred("The way is blocked")
    notice = deferred(
        "Each arrival adds 1, so a steep line means short routes. When the wall moves, both lines flatten: the plans "
        "still lead to the old gap. Dyna-Q+ soon finds the new one, because its bonus sends it back to actions that "
        "it has not tried lately. About half of Dyna-Q agents have not found it by the end."
    )
    runs = Setting(30, deferred("How many agents are averaged."), kind="whole", low=1, high=500)
    steps = Setting(3000, deferred("How long each one trains."), kind="whole", low=100, high=12_000)
    changes_at = Setting(1000, deferred("After how many steps the wall moves."), kind="whole", low=50, high=6000)
    planning_steps = Setting(
        10, deferred("How many remembered steps it goes over after each real one."), kind="whole", low=0, high=100
    )
    bonus = Setting(0.0001, deferred("The size of the bonus that Dyna-Q+ gives."), low=0, high=0.01)

    @staticmethod
    def program(runs: int, steps: int, changes_at: int, planning_steps: int, bonus: float) -> Stages:
        from mazepup import Agent, comparing, worlds

        maze = worlds.ChangingMaze("blocking", changes_at=changes_at)
        plain = Agent(maze, method="dyna-q", learning_rate=1, gamma=0.95, explore=0.1, seed=1)
        plain.change(planning_steps=planning_steps, step_limit=steps)  # No episode is cut short.
        plus = plain.copy()
        plus.change(method="dyna-q-plus", bonus=bonus)

        agents = {"Dyna-Q+": plus, "Dyna-Q": plain}
        title = phrase("The wall moves after step {step}", step=changes_at)
        for so_far in comparing(agents, runs=runs, steps=steps, measure="total-reward"):
            yield so_far.chart(spread="mean", title=title), so_far.share


class ShortcutMaze(Figure):
    name, also, world = "8.5", ("example 8.3", "shortcut maze"), "shortcut-maze"
    title = deferred("A shortcut opens")
    notice = deferred(
        "After the shortcut opens, the line of Dyna-Q+ gets steeper and that of Dyna-Q does not. Dyna-Q's old route "
        "still works, and its model says that there is no gap on the right, so it has no reason to look."
    )
    runs = BlockingMaze.runs.with_default(30)
    steps = BlockingMaze.steps.with_default(6000)
    changes_at = BlockingMaze.changes_at.with_default(3000)
    planning_steps = BlockingMaze.planning_steps.with_default(50)
    bonus = BlockingMaze.bonus.with_default(0.001)

    @staticmethod
    def program(runs: int, steps: int, changes_at: int, planning_steps: int, bonus: float) -> Stages:
        from mazepup import Agent, comparing, worlds

        maze = worlds.ChangingMaze("shortcut", changes_at=changes_at)
        plain = Agent(maze, method="dyna-q", learning_rate=1, gamma=0.95, explore=0.1, seed=1)
        plain.change(planning_steps=planning_steps, step_limit=steps)  # No episode is cut short.
        plus = plain.copy()
        plus.change(method="dyna-q-plus", bonus=bonus)

        agents = {"Dyna-Q+": plus, "Dyna-Q": plain}
        title = phrase("The shortcut opens after step {step}", step=changes_at)
        for so_far in comparing(agents, runs=runs, steps=steps, measure="total-reward"):
            yield so_far.chart(spread="mean", title=title), so_far.share
