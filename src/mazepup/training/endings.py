"""What a world's endings mean, and the words for them.

A world has a goal only if it calls some ending a goal. Any other world just ends, and is judged by its reward. That
changes the words alone: there, any true ending still counts as `finished`.
"""

from typing import Any

from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import number
from mazepup.basics.world_info import Ended, info_of, scene_of
from mazepup.learning.model import Model, model_of
from mazepup.learning.solver.survey import survey_of
from mazepup.worlds.adapting import snapshot
from mazepup.worlds.maze import Maze

ENDED = {
    "goal": Ended(
        deferred("{subject} reaches the goal in {steps}."),
        deferred("{subject} reaches the goal in {steps}, for a reward of {reward}."),
    ),
    "hazard": Ended(
        deferred("{subject} ends in a hazard after {steps}."),
        deferred("{subject} ends in a hazard after {steps}, for a reward of {reward}."),
    ),
    "dead end": Ended(
        deferred("{subject} is stuck in a dead end after {steps}."),
        deferred("{subject} is stuck in a dead end after {steps}, for a reward of {reward}."),
    ),
    "step limit": Ended(
        deferred("{subject} is cut off by the step limit after {steps}."),
        deferred("{subject} is cut off by the step limit after {steps}, for a reward of {reward}."),
    ),
    "giving up": Ended(
        deferred("{subject} is given up after {steps}."),
        deferred("{subject} is given up after {steps}, for a reward of {reward}."),
    ),
    "being stopped": Ended(
        deferred("{subject} is stopped after {steps}."),
        deferred("{subject} is stopped after {steps}, for a reward of {reward}."),
    ),
    "loop": Ended(deferred("{subject} goes round in a loop, and never arrives.")),
    "no route": Ended(deferred("{subject} does not exist, because the goal cannot be reached.")),
}
NAMES = {
    "goal": deferred("goal"),
    "hazard": deferred("hazard"),
    "dead end": deferred("dead end"),
    "step limit": deferred("step limit"),
    "giving up": deferred("giving up"),
    "being stopped": deferred("being stopped"),
    "loop": deferred("loop"),
}
WITH_NO_GOAL = {"loop": Ended(deferred("{subject} goes round in a loop, and never ends."))}
UNNAMED = dict.fromkeys(
    ("goal", "hazard", "dead end"),
    Ended(
        deferred("{subject} ends after {steps}."), deferred("{subject} ends after {steps}, for a reward of {reward}.")
    ),
)


def names_its_endings(world: object) -> bool:
    """Whether the world itself says which endings are goals, hazards or dead ends."""
    info = info_of(world)
    return bool(info.ending or info.rover) and info.has_goal is not False  # Each of a rover's trips names its own.


def has_goal(world: Any, model: Model | None = None) -> bool:
    """Whether the aim in this world is to arrive somewhere. Give its model, if there is one, to save a walk."""
    info = info_of(world)
    said = False if info.endless else info.has_goal
    if said is not None:
        return bool(said)
    if not names_its_endings(world):
        return False
    if info.is_sealed or not info.is_known or info.shortest_route:
        return True
    survey = survey_of(model or model_of(world))
    return survey.shortest is not None or not survey.reach_ending  # Or else every ending is one to keep away from.


def has_routes(world: object) -> bool:
    """Whether one route can stand for a policy. Where it cannot, the world draws its values and policy instead."""
    return not info_of(world).findings_picture or scene_of(world) is not None


def has_no_route(world: object, model: Model) -> bool:
    """Whether there is a goal, and it cannot be reached."""
    return survey_of(model).shortest is None and has_goal(world, model)


def hazards_block_the_way(world: object) -> bool:
    """Whether a maze that has no route would have one without its hazards."""
    maze = info_of(world).maze
    if maze is None or not maze.hazards:
        return False
    cleared: Maze = snapshot(maze)
    for cell in maze.hazards:
        cleared[cell] = "open"
    return cleared.shortest_route() is not None


def why_no_route(world: object) -> str:
    """A sentence on why the goal cannot be reached, or "" if there is no more to say."""
    if hazards_block_the_way(world):
        return phrase("Every way there is blocked by a hazard, which ends the episode.")
    return ""


def ending_sentence(world: object, subject: str, stopped_by: str, steps: int, reward: float | None = None) -> str:
    """Say how an episode stopped. The `subject` names it, like "Its route" or "Episode 3"."""
    ways = ENDED | (WITH_NO_GOAL if stopped_by == "loop" and not has_goal(world) else {})
    ways |= ({} if names_its_endings(world) else UNNAMED) | dict(info_of(world).ended)
    ended, length = ways[stopped_by], plural("{n} step", "{n} steps", steps)
    if reward is None or not ended.scored:
        return phrase(ended.plain, subject=subject, steps=length)
    return phrase(ended.scored, subject=subject, steps=length, reward=number(reward))


def ending_name(world: object, stopped_by: str) -> str:
    """A way of stopping, as a heading or in a list."""
    if (own := info_of(world).ended.get(stopped_by)) and own.name:
        return phrase(own.name)
    return phrase("an ending") if stopped_by in UNNAMED and not names_its_endings(world) else phrase(NAMES[stopped_by])
