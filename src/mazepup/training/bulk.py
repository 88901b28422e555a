"""Running the bulk loop for an agent, and putting its results back into words."""

from array import array
from collections.abc import Sequence
from typing import TYPE_CHECKING

from mazepup.learning.codes import GOING, MONTE_CARLO, NOTHING, STOPPED_BY
from mazepup.learning.loop import Log, run_episodes
from mazepup.learning.methods import TRAIL, Move
from mazepup.learning.model import Model
from mazepup.training.stepper import describe_step, manner_at

if TYPE_CHECKING:
    from mazepup.training.core import AgentCore

MOST_EPISODES = 500_000  # At a time.


def run_in_bulk(agent: "AgentCore", model: Model, episodes: int, steps: int, work_ahead: float) -> None:
    """Train for whole episodes, stopping after `episodes` of them or once `steps` steps have been taken.

    `work_ahead` is a guess at the steps still to come, which says whether compiled code is worth starting.
    """
    plan, learner, history = agent._plan(), agent._learner, agent.history
    track, room = learner.track(model), min(episodes, steps, MOST_EPISODES)
    if plan.method == MONTE_CARLO:
        learner.make_room(plan.step_limit)
    log = Log(array("i", [0]) * room, array("d", [0]) * room, array("b", [GOING]) * room, array("d", [0]) * 9)

    whole = False
    try:
        run_episodes(track, learner.memory, plan, agent._update(), agent._rng, len(history), steps, log)
        whole = True
    finally:  # After Ctrl-C too, the table holds all that was learnt, and the history every whole episode.
        done = room if log.endings[-1] else log.endings.tobytes().index(GOING)
        history.extend(log.steps[:done], log.rewards[:done], log.endings[:done])
        if not whole:
            learner.memory.lengths[TRAIL], track.last_seen[:] = 0, [NOTHING] * len(track.last_seen)
            agent._diary.lose_track(len(history), "it was stopped part way through an episode")
    if history.steps[-1]:
        _keep_last_step(agent, model, log.last_step)


def _keep_last_step(agent: "AgentCore", model: Model, numbers: Sequence[float]) -> None:
    learner, history = agent._learner, agent.history
    row, action, outcome, explored = map(int, numbers[:4])
    reward, old, future, rate, new = numbers[4:]
    move = Move(row, action, reward, learner.track(model).next_states[outcome], NOTHING, True)
    before = list(learner.memory.values[row])
    before[action] = old
    manner, why = manner_at(agent._plan(), len(history) - 1), "exploring" if explored else "best"
    ending, sums = STOPPED_BY[history.endings[-1]], (old, future, rate, new)
    agent._last_step = describe_step(agent, manner, move, model.landing(outcome), ending, why, before, sums)
