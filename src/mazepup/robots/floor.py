"""A grid world laid out on the floor: a live world whose steps a robot makes."""

from random import Random
from typing import Any

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase
from mazepup.basics.scene import Scene
from mazepup.basics.world import Action, State, actions_of, check_outcomes, starts_of
from mazepup.basics.world_info import info_of
from mazepup.robots.jobs.moves import scene_on_floor, walk
from mazepup.robots.robot import Robot
from mazepup.worlds.adapting import as_world

EPISODES = 5  # For train() with no number. A robot is slow.
STEP_LIMIT = 100


class Floor:
    """The rules and rewards are those of `world`. `step` waits for the robot, and gives nothing until it arrives.

    >>> from mazepup import Agent, Maze
    >>> with Robot.simulated() as robot:
    ...     agent = Agent(Floor(Maze("X1Y"), robot), seed=1)
    ...     agent.train(3).episodes, agent.route().steps, robot.place
    (3, 2, (0, 2))
    """

    def __init__(self, world: Any, robot: Robot) -> None:
        self.world, self.robot = as_world(world), robot
        scene_on_floor(self.world)
        info = info_of(self.world)
        self.step_limit, self.suggested = info.step_limit or STEP_LIMIT, {**info.suggested, "episodes": EPISODES}
        self.start_reward, self.revisit_reward, self.give_up = info.start_reward, info.revisit_reward, info.give_up
        self.ended, self.mishap = info.ended, info.mishap
        self._rng, self._state = Random(0), None

    def reseed(self, seed: int) -> None:
        self._rng.seed(seed)

    def actions(self, state: State) -> tuple[Action, ...]:
        return actions_of(self.world, state)

    def ending(self, state: State) -> str:
        return info_of(self.world).ending_at(state)

    def scene(self, state: State = None) -> Scene:
        return scene_on_floor(self.world, state)

    def reset(self) -> State:
        """Begin an episode. The first step asks for the robot to be carried back, if it must be."""
        starts = starts_of(self.world)
        [self._state] = self._rng.choices(list(starts), list(starts.values()))
        return self._state

    def stand_in(self, state: State) -> None:
        """Go on from a state. If the robot is somewhere else, the next step asks for it to be carried."""
        self._state = state

    def step(self, action: Action) -> tuple[State, float, bool]:
        if self._state is None:
            raise BadValueError(phrase("Call reset() before the first step."))
        outcomes = check_outcomes(self.world.outcomes(self._state, action), self._state, action)
        [(_, next_state, reward, done)] = self._rng.choices(outcomes, [outcome.probability for outcome in outcomes])
        self.robot.do(walk(self.robot, self.world, self._state, action, next_state))
        self._state = next_state
        return next_state, reward, done
