"""One episode of a rover, with words for its actions and states, and a trail to draw."""

from copy import copy
from typing import Any

from mazepup.basics.world import State
from mazepup.pictures.arena import ArenaPicture, Ray, RoverView
from mazepup.worlds.rover.body import RADIUS, Body, ray_at
from mazepup.worlds.rover.driving import ENDINGS, HAZARD, Driving, Rules
from mazepup.worlds.rover.senses import RAYS


class Trip:
    """It holds all that changes as a rover drives, so several can be under way in one world."""

    def __init__(self, rules: Rules, seed: int) -> None:
        self.rules, self.seed, self.stopped_by = rules, seed, ""
        self.actions: list[str] = []  # With the seed, these are enough to drive it all again.
        self.driving = driving = Driving(rules, seed)
        driving.choose_start()
        if rules.own_body:
            driving.body = rules.own_body(driving.body.arena, driving.body.pose, rules.noise, driving.rng)
        driving.set_off()
        self.arena, self.poses = driving.body.arena, [driving.body.pose]
        self.state = self._sense()

    @property
    def body(self) -> Body:
        """The rover itself."""
        return self.driving.body

    def step(self, action: str) -> tuple[State, float, bool]:
        """Take an action. Gives (next_state, reward, done)."""
        rules, driving, body = self.rules, self.driving, self.driving.body
        driving.move(rules.actions.index(action))
        self.actions.append(action)
        self.poses.append((body.x, body.y, body.heading))
        self.stopped_by = ENDINGS[driving.ending]
        self.state = self._sense()
        reward = rules.own_reward(driving) if rules.own_reward else driving.reward()
        return self.state, reward, bool(self.stopped_by)

    def _sense(self) -> State:
        rules, driving = self.rules, self.driving
        if rules.own_senses:
            return rules.own_senses(driving)
        driving.sense()
        return rules.senses.state_of(driving.code) if driving.has_words else tuple(driving.numbers)

    def ending(self, state: State) -> str:
        """How it ended: "goal" or "hazard"."""
        return self.stopped_by

    def is_in(self, world: Any) -> bool:
        """Whether it still keeps to a world's rules. It does not once the world has been edited."""
        return getattr(world, "rules", None) is self.rules

    def copy(self) -> "Trip":
        """A trip that can go on from here without touching this one."""
        twin = copy(self)
        twin.driving, twin.poses, twin.actions = self.driving.copy(), self.poses[:], self.actions[:]
        return twin

    def picture(self, steps: float | None = None, caption: str = "") -> ArenaPicture:
        """The rover, its rays and its trail after so many steps, or now. Part of a step is drawn as part of a move."""
        last = len(self.poses) - 1
        whole, part = divmod(last if steps is None else min(steps, last), 1)
        trail = self.poses[: int(whole) + 1]
        if part:
            x, y, heading = (a + (b - a) * part for a, b in zip(trail[-1], self.poses[len(trail)], strict=True))
            trail.append((x, y, heading))
        ghost, reach = Body(self.arena, trail[-1]), self.rules.senses.reach
        sensors = map(ray_at, RAYS.values()) if self.rules.own_senses else self.rules.senses.rays
        lengths = {ray.angle: ghost.true_distance(ray, reach) for ray in sensors}
        rays = tuple(Ray(angle, far, far < reach) for angle, far in lengths.items())
        rover = RoverView(*trail[-1], RADIUS, rays, crashed=whole == last and self.driving.ending == HAZARD)
        return ArenaPicture(self.arena.ground(), rover, [pose[:2] for pose in trail], caption)
