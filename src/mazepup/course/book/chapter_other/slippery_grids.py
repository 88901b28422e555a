"""Grids that slip, from Russell and Norvig, Berkeley's CS188 and Gymnasium, each with its exact answer."""

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Setting
from mazepup.course.book.frame import Figure, Stages

GAMMA = deferred("How much a reward counts when it comes one step later.")
SLIP = deferred("The chance that a move goes sideways: half to one side, half to the other.")


class FourByThree(Figure):
    name, also, world = "four by three", ("4x3", "4x3 world"), "four-by-three"  # verbatim
    title = deferred("Russell and Norvig's four by three world")
    notice = deferred(
        "Along the bottom row, the best moves go the long way round, away from the exit that costs 1. "
        "Make each step cost more, and they take the short way instead."
    )
    step_reward = Setting(-0.04, deferred("What every step earns. Below 0, it is a cost."), low=-2, high=0)
    slip = Setting(0.2, SLIP, low=0, high=1)
    gamma = Setting(1.0, GAMMA, low=0, high=1)

    @staticmethod
    def program(step_reward: float, slip: float, gamma: float) -> Stages:
        from mazepup import solve, worlds

        yield solve(worlds.FourByThree(step_reward=step_reward, slip=slip), gamma).greedy


class Bridge(Figure):
    name, also, world = "bridge", ("bridge grid",), "bridge"
    title = deferred("Is the bridge worth crossing?")
    notice = deferred(
        "With the usual slip, the best move from the start is left, to the small reward. Even that risks a fall. "
        "Crossing from the start is best only when fewer than 17 moves in 1,000 slip."
    )
    slip = Setting(0.2, SLIP, low=0, high=1)
    small_slip = Setting(0.01, deferred("The chance of a slip in the second picture."), low=0, high=0.05)
    gamma = Setting(0.9, GAMMA, low=0, high=1)

    @staticmethod
    def program(slip: float, small_slip: float, gamma: float) -> Stages:
        from mazepup import Panels, solve, worlds

        panels = []
        for chance in (slip, small_slip):
            title = phrase("Slip {slip:g}", slip=chance)
            panels.append({title: solve(worlds.Bridge(slip=chance), gamma)})
        yield Panels(*panels)


class Discount(Figure):
    name, also, world = "discount", ("discount grid",), "discount"
    title = deferred("Near or far, safe or risky")
    notice = deferred(
        "Follow the arrows from the start. When the floor slips, they go round by the top, away from the cliff. "
        "With no slip, a low gamma leads to the near exit, and a high gamma leads along the cliff to the far one."
    )
    gamma = Setting(0.9, deferred("Gamma in the first picture."), low=0, high=1)
    slip = Setting(0.2, deferred("The chance of a slip in the first picture."), low=0, high=1)

    @staticmethod
    def program(gamma: float, slip: float) -> Stages:
        from mazepup import Panels, solve, worlds

        panels = []
        for discount, chance in [(gamma, slip), (0.1, 0), (0.99, 0)]:
            title = phrase("Gamma {gamma:g}, slip {slip:g}", gamma=discount, slip=chance)
            panels.append({title: solve(worlds.Discount(slip=chance), discount)})
        yield Panels(*panels)


class Lakes(Figure):
    name, also, world = "frozen lakes", ("frozen lake", "lakes"), "frozen-lake"
    title = deferred("Gymnasium's frozen lakes")
    notice = deferred(
        "Many best moves point away from the goal. A move never slips backwards, so moving directly away from a hole "
        "is the only sure way to stay out of it. Set the slip to 0, and the arrows lead straight to the goal."
    )
    slip = Setting(2 / 3, SLIP, low=0, high=1)
    gamma = Setting(0.99, GAMMA, low=0, high=1)

    @staticmethod
    def program(slip: float, gamma: float) -> Stages:
        from mazepup import Panels, solve, worlds

        lakes = {}
        for size in ("4x4", "8x8"):
            lakes[size] = solve(worlds.FrozenLake(size, slip=slip), gamma).greedy
        yield Panels(lakes)
