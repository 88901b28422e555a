"""Value iteration for the racing car of Berkeley's CS188."""

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Setting
from mazepup.course.book.frame import Figure, Stages


class RacingCar(Figure):
    name, world = "racing car", "racing-car"
    title = deferred("Value iteration for the racing car")
    notice = deferred(
        "At gamma 1, each sweep adds about 1.5 to both values, for ever: a careful car never stops earning. "
        "Below 1, later rewards count for less, so the values settle. It is best to go fast only when cool."
    )
    gamma = Setting(0.9, deferred("The gamma to compare with 1."), low=0, high=0.99)
    sweeps = Setting(30, deferred("How many sweeps to show."), kind="whole", low=2, high=200)

    @staticmethod
    def program(gamma: float, sweeps: int) -> Stages:
        from itertools import islice

        from mazepup import Chart, Panels, solve, worlds

        world = worlds.RacingCar()
        lines = {}
        for discount in (1, gamma):
            shown = list(islice(solve(world, discount).sweeps(), sweeps))
            for state in ("cool", "warm"):
                name = phrase("{state}, gamma {gamma:g}", state=state, gamma=discount)
                lines[name] = {sweep.number: sweep.values[state] for sweep in shown}
        yield Panels(Chart(lines, phrase("sweep"), phrase("value")), solve(world, gamma))
