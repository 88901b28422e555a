"""One call of the training loop for an agent: getting its arguments ready, and putting its results into words."""

from functools import partial
from typing import TYPE_CHECKING, Any, Self

from mazepup.basics.world_info import info_of
from mazepup.learning.codes import GOING, NOTHING, STOPPED_BY
from mazepup.learning.flat_world import FlatWorld, NumberedWorld
from mazepup.learning.loop import Log
from mazepup.learning.model import Model, model_of
from mazepup.learning.solver.policies import usual_length
from mazepup.training.replay.lost import Lost
from mazepup.training.results.step import Choice, written_up

if TYPE_CHECKING:
    from mazepup.training.core import AgentCore
    from mazepup.training.in_force import InForce

MOST_EPISODES = 500_000  # At a time.
ROVER_STEP = 15  # It takes about as long as this many steps in a known world.
MOVING_STEP = 4  # The same for the cart or the car.


def suits_the_loop(agent: "AgentCore") -> bool:
    """Whether its method and its world can both be put into numbers. If not, it takes the stepper."""
    now = agent.in_force
    if now.kind.needs_stepper or now.model:
        return not now.kind.needs_stepper
    if now.info.control:
        from mazepup.learning.approximation.moving_world import MovingWorld

        return now.info.is_sealed and MovingWorld.encoder_of(now.learner) is not None
    if not now.info.rover or not (driving := now.info.rover.driving()):
        return False
    from mazepup.learning.driven_world import DrivenWorld

    return DrivenWorld.suits(driving, now.learner)


def work_in_a_step(agent: "AgentCore") -> int:
    """How many steps of Q-learning in a known world take as long as one of its own does in the loop."""
    return agent.learner.effort * (1 if agent.model else MOVING_STEP if agent.in_force.info.control else ROVER_STEP)


def with_the_change_to_come(flat: FlatWorld, now: "InForce", steps: int) -> FlatWorld:
    """A world whose rules will change, perhaps in the middle of this run. The pup may be anywhere when they do."""
    info, learner = now.info, now.learner
    assert info.at_step
    later = info_of(info.at_step(info.changes_at))
    if "from anywhere" not in later.worked_out:
        later.worked_out["from anywhere"] = Model(later, also=flat.model.states)
    model: Model = later.worked_out["from anywhere"]
    after = FlatWorld(model, list(map(learner.row, model.states, model.actions)), learner.states)
    flat = flat.followed_by(after, [learner.numbers[state] for state in model_of(later.world).states], info.changes_at)
    flat.clock = steps
    return flat


SHORT = 100  # Steps.


class LoopRun:
    """At most so many whole episodes, until there have been so many steps. `work` is a guess at how much that is.

    Whatever goes wrong inside `with`, Ctrl-C too, the table keeps all that was learnt and the history every episode.
    """

    def __init__(self, agent: "AgentCore", episodes: int, steps: int) -> None:
        self.now, self.past = agent.prepare(), agent.past
        learner, settings, model, history = self.now.learner, self.now.settings, self.now.model, self.past.history
        recent = history.steps[-20:]
        if recent:
            length = max(1, sum(recent) // len(recent))
        elif model and settings.step_limit > SHORT:
            length = 2 * usual_length(model)
        else:  # A short limit is a good enough guess, and spares solving the world.
            length = min(SHORT, settings.step_limit) if model else SHORT
        wandering = min(settings.step_limit, 10 * len(model.states)) if model and not recent else 0  # A first episode.
        self.work: float = max(length, wandering, min(steps, episodes * length)) * work_in_a_step(agent)
        if model:
            flat = learner.fit(model)
            if history.total_steps < self.now.info.changes_at:
                flat = with_the_change_to_come(flat, self.now, history.total_steps)
                learner.expect(len(flat.next_states))
            flat = flat.for_one_run(counts_revisits=bool(settings.revisit_reward))
            self.world: NumberedWorld = flat
            self.work += len(learner.states) * bool(learner.packed_names)  # Python would have to unpack those.
        elif control := self.now.info.control:
            from mazepup.learning.approximation.moving_world import MovingWorld

            self.world = MovingWorld(control.motion(), control.moves, learner, settings.step_limit)
        else:
            from mazepup.learning.driven_world import MOST_STEPS, DrivenWorld

            driving: Any = self.now.info.rover and self.now.info.rover.driving()
            steps = min(steps, max(MOST_STEPS, steps * (driving.how_many <= MOST_STEPS)))
            self.world = DrivenWorld(driving, learner, steps, settings.step_limit)
        if not model:
            learner.expect(steps + settings.step_limit)
        learner.make_room(settings.step_limit)
        self.log = Log(min(episodes, MOST_EPISODES, steps, 64 + 2 * steps // length), self.world.most_actions)
        self.arguments = self.world, learner, settings, self.past.rng, len(history), steps, self.log

    def __enter__(self) -> Self:
        return self

    def __exit__(self, problem: type[BaseException] | None, *_: object) -> None:
        log, past = self.log, self.past
        done = len(log.endings) if log.endings[-1] else log.endings.tobytes().index(GOING)
        past.history.extend(log.steps[:done], log.rewards[:done], log.endings[:done])
        if problem:
            self.now.learner.drop_episode()
            past.lose_track(Lost.INTERRUPTED)
        elif log.steps[done - 1]:
            self._keep_last_step(STOPPED_BY[log.endings[done - 1]])
        self.world.settle()

    def _keep_last_step(self, stopped_by: str) -> None:
        world, learner, info, sums = self.world, self.now.learner, self.now.info, self.log.last_sums
        row, place, outcome, reward, explored = self.log.last_step
        actions = learner.actions[row]
        where = (
            world.state_in(row),
            actions,
            self.log.last_row[: len(actions)],
            Choice(actions[place], learner.why(explored)),
        )
        led_to = reward, world.landing(outcome), stopped_by, world.next_states[outcome], NOTHING
        learner.after_learning()
        self.past.latest = written_up(((info, learner, learner.explore, learner.gamma), where, led_to, sums))
        self.past.episode, self.past.driven = None, info.begin and partial(world.latest_trip, info.begin)
