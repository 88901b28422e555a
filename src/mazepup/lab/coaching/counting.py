"""Counts the moves that help has saved, a slice at a time."""

import time
from collections.abc import Iterator

from mazepup.lab.player import SLICE
from mazepup.training.agent import Agent
from mazepup.training.coaching.results import Savings


class Counting:
    """Call `work` until `is_done`, and then read `savings`. The agents with no help are trained only once."""

    def __init__(self, runs: int) -> None:
        self.runs = runs
        self.savings: Savings | None = None
        self.setup = self.moment = object()
        self.steps: Iterator[float] | None = None
        self.share = 0.0

    def is_done(self, moment: object) -> bool:
        """Whether the count is for the agent as it is at this moment."""
        return self.steps is None and self.moment == moment

    def work(self, agent: Agent, moment: object) -> None:
        end = time.perf_counter() + SLICE
        if self.moment != moment:
            setup = (agent.model, agent.given())
            known = self.savings.each_alone if self.savings and self.setup == setup else ()
            self.savings, self.setup, self.moment = Savings(agent, self.runs, known), setup, moment
            self.steps = self.savings.work()
        for share in self.steps or ():
            self.share = share
            if time.perf_counter() > end:
                return
        self.steps = None
