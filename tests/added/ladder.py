"""A ladder, which is no grid."""

from typing import ClassVar

from mazepup.basics.settings import Setting
from mazepup.worlds.built_in import BuiltInWorld, Preset


class Ladder(BuiltInWorld):
    """Climb to the top."""

    PRESETS: ClassVar = {"ladder": Preset("Climb a ladder.")}
    rungs = Setting(4, "How tall it is.", kind="whole", low=1, high=50)
    start = 0

    def actions(self, state):
        return ["rest", "climb"]

    def outcomes(self, state, action):
        rung = state + (action == "climb")
        return [(1.0, rung, -1.0, rung == self.rungs)]

    def ending(self, state):
        return "goal"
