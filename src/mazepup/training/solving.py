"""When `train()` with no count stops in a live world that has a solved mark. It tests the agent as it goes."""

from random import Random
from typing import TYPE_CHECKING, Any

from mazepup.training.loop_run import suits_the_loop
from mazepup.training.replay.lost import Lost
from mazepup.training.results.tested import Score
from mazepup.training.results.testing import SOLVING_TESTS, Test
from mazepup.training.stopping import Stopping

if TYPE_CHECKING:
    from mazepup.training.agent import Agent

QUICK_TESTS = 10  # Episodes. Only an agent that passes these is given the full test.
LEAST_GAP = 1000  # Steps between tests. Later on, the gap is a twentieth of the steps so far.
WORK, LEAST_BUDGET = 6_000_000, 1_000_000  # In steps of Q-learning; and in its own steps.
STEPPED_BUDGET = 300_000  # Outside the loop, steps take far longer.
CLEAR = 3  # Standard errors above the mark, so that it would pass another test too.


def steps_to_next_test(agent: "Agent") -> int:
    """It is at least 1. The test comes at the end of the episode that takes that step."""
    last = agent.past.scores[-1].steps if agent.past.scores else 0
    return max(1, last + max(LEAST_GAP, last // 20) - agent.steps)


def test_on_the_way(agent: "Agent") -> Test:
    """Test it, and add the score to `agent.tested`."""
    test = Test(agent, QUICK_TESTS, Random(f"quick test {agent.seed} {agent.steps}"))  # verbatim
    if test.margin >= 0:
        test = Test(agent, SOLVING_TESTS)
    agent.past.scores += (Score(len(agent.history), agent.steps, test.reward),)
    return test


class Solving(Stopping):
    """The tests have luck of their own, so training goes just as it would without them."""

    def __init__(self, agent: "Agent") -> None:
        super().__init__(agent)
        self.next_check = steps_to_next_test(agent)
        self._best: tuple[Score, Any] | None = None

    @property
    def budget(self) -> int:
        now = self.agent.in_force
        most = now.kind.suggest("budget", now.situation) or max(LEAST_BUDGET, WORK // now.learner.effort)
        return int(most if suits_the_loop(self.agent) else min(most, STEPPED_BUDGET))

    def is_over(self, episodes: int, steps: int) -> bool:
        """Test it, after this much training."""
        agent, budget = self.agent, self.budget
        test, score = test_on_the_way(agent), agent.past.scores[-1]
        self.next_check = min(budget, steps + steps_to_next_test(agent))
        self.has_learnt = test.solved
        if test.solved and test.margin >= CLEAR * test.standard_error:
            return True
        if self._best is None or score.reward >= self._best[0].reward:
            self._best = score, agent.learner.snapshot()
        if steps >= budget:
            self._keep_the_better(*self._best)
        return steps >= budget

    def _keep_the_better(self, best: Score, snapshot: Any) -> None:
        """The best of many short tests may have been lucky, so it must beat the latest in the full test too."""
        agent, past = self.agent, self.agent.past
        latest, earlier = Test(agent, SOLVING_TESTS), agent.copy()
        earlier.past.learner = earlier.learner.gone_back(snapshot)
        earlier.take_past(earlier.past)
        then = Test(earlier, SOLVING_TESTS)
        self.has_learnt = latest.solved or then.solved
        if then.reward > latest.reward:
            past.last_step()
            past.learner, self.went_back_to = earlier.learner, best
            past.lose_track(Lost.WENT_BACK)
            agent.take_past(past)
