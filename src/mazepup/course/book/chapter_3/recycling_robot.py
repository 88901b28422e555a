"""Example 3.3: the recycling robot."""

from mazepup.basics.messages import deferred
from mazepup.basics.settings import Setting
from mazepup.course.book.frame import Figure, Stages


class RecyclingRobot(Figure):
    name, also, world = "example 3.3", ("recycling robot", "example 3.9"), "recycling-robot"
    title = deferred("The recycling robot")
    notice = deferred(
        "Each arrow shows an action, the chance that it goes that way, and its reward. The best actions are in bold. "
        "With a low battery, recharging earns nothing now, but it is still best. The book leaves these numbers open."
    )
    gamma = Setting(0.9, deferred("How much a reward counts when it comes one step later."), low=0, high=0.99)
    stays_high = Setting(0.8, deferred("The chance that a high battery is still high after a search."), low=0, high=1)
    stays_low = Setting(0.6, deferred("The chance that a low battery lasts through a search."), low=0, high=1)
    wait_reward = Setting(1.0, deferred("What waiting earns. A search earns 2."), low=0, high=3)

    @staticmethod
    def program(gamma: float, stays_high: float, stays_low: float, wait_reward: float) -> Stages:
        from mazepup import solve, worlds

        world = worlds.RecyclingRobot(stays_high=stays_high, stays_low=stays_low, wait_reward=wait_reward)
        yield solve(world, gamma)
