"""A pupil's own senses, moves and reward: what their functions are shown, and the checks on what they give."""

from collections.abc import Callable, Mapping
from typing import Any

from mazepup.basics.errors import BadTypeError, BadValueError, MazepupError, UnknownNameError, WorldError, did_you_mean
from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_number
from mazepup.basics.words import listing, quoted, sentences
from mazepup.basics.world import State, as_state
from mazepup.worlds.rover.body import ray_at
from mazepup.worlds.rover.driving import GOAL, HAZARD, NO_ACTION, Driving
from mazepup.worlds.rover.senses import FLOOR_APART, FRONT_LIGHT, LEFT_LIGHT, RAYS, RIGHT_LIGHT

FASTEST_WHEEL, MOST_MOVES = 1000, 20
SAMPLE, MOST_NEW = 500, 450  # If this many of the first states are all different, a table could never learn.

READINGS: dict[str, Callable[[Driving], Any]] = {
    "bumped": lambda driving: driving.body.bumped,
    "near": lambda driving: driving.is_near(),
    "lit": lambda driving: driving.is_lit(),
    "left_floor": lambda driving: driving.body.on_line(FLOOR_APART),
    "right_floor": lambda driving: driving.body.on_line(-FLOOR_APART),
    "left_light": lambda driving: driving.body.light(LEFT_LIGHT),
    "front_light": lambda driving: driving.body.light(FRONT_LIGHT),
    "right_light": lambda driving: driving.body.light(RIGHT_LIGHT),
    "heading": lambda driving: driving.body.heading % 360,
    "x": lambda driving: driving.body.x,
    "y": lambda driving: driving.body.y,
    "arena_width": lambda driving: driving.body.arena.width,
    "arena_height": lambda driving: driving.body.arena.height,
    "action": lambda driving: "" if driving.action == NO_ACTION else driving.rules.actions[driving.action],
    "moved": lambda driving: driving.moved,
    "turned": lambda driving: driving.turned,
    "progress": lambda driving: driving.progress,
    "failed": lambda driving: driving.ending == HAZARD,
    "finished": lambda driving: driving.ending == GOAL,
}
RAY_READINGS = {name.replace(" ", "_"): angle for name, angle in RAYS.items()}


class Readings:
    """The `rover` that a pupil's function is given. It can be read, but not changed."""

    __slots__ = ("_driving",)

    def __init__(self, driving: Driving) -> None:
        self._driving = driving

    def distance(self, angle: float) -> float:
        """What a ray reads, in centimetres, when it points so many degrees to the left."""
        ray = ray_at(check_number(phrase("The angle"), angle, -360, 360))
        return self._driving.body.distance(ray, self._driving.rules.senses.reach)

    def __getattr__(self, name: str) -> Any:
        if name in RAY_READINGS:
            return self.distance(RAY_READINGS[name])
        if name in READINGS:
            return READINGS[name](self._driving)
        names = [*RAY_READINGS, *READINGS]
        hint = did_you_mean(name, names) or phrase("It has {names}.", names=listing(names))
        raise UnknownNameError(sentences(phrase("The rover has no {name!r}.", name=name), hint))


def check_function(name: str, function: Any, *takes: str) -> Any:
    """Make sure that something is a function which takes these things."""
    import inspect

    try:
        inspect.signature(function).bind(*takes)
    except (TypeError, ValueError):
        raise BadTypeError(
            phrase(
                "{name} must be a function that begins like this: def {name}({arguments}): "
                "Give its name with no brackets, like {name}={name}.",
                name=name,
                arguments=", ".join(takes),
            )
        ) from None
    return function


def check_wheels(moves: Any) -> dict[str, tuple[float, float]]:
    """Make sure that each move has a name and a speed for each wheel."""
    example = '{"go": (30, 30), "left": (5, 25)}'
    if not isinstance(moves, Mapping) or not 0 < len(moves) <= MOST_MOVES:
        raise BadValueError(
            phrase(
                "moves needs from 1 to {most} moves, like {example}: the speeds of the left and right wheels, "
                "in cm a second. You gave {value}.",
                most=MOST_MOVES,
                example=example,
                value=quoted(moves),
            )
        )
    checked = {}
    for name, speeds in moves.items():
        if not isinstance(name, str) or not isinstance(speeds, list | tuple) or len(speeds) != 2:
            raise BadTypeError(
                phrase(
                    "Each move is a word and two numbers, like {example}: the speeds of the left and right wheels, "
                    "in cm a second. Look at {move}.",
                    example=example,
                    move=quoted(name),
                )
            )
        left, right = (
            check_number(phrase("A wheel's speed"), speed, -FASTEST_WHEEL, FASTEST_WHEEL) for speed in speeds
        )
        checked[name] = left, right
    return checked


def _is_plain(state: Any, decimals: bool) -> bool:
    if type(state) is tuple:
        return all(_is_plain(part, decimals) for part in state)
    if isinstance(state, float):
        return state.is_integer() or (decimals and state - state == 0)
    return isinstance(state, int | str)


class OwnSenses:
    """Calls a pupil's `senses(rover)`. For a table, the states that it gives must come round again."""

    def __init__(self, function: Callable[[Readings], Any], for_table: bool) -> None:
        self.function, self.for_table = function, for_table
        self.sample: list[State] = []

    def __call__(self, driving: Driving) -> State:
        answer = self.function(Readings(driving))
        if answer is None:
            raise WorldError(phrase("senses(rover) gave nothing back. Every way through it needs a return."))
        try:
            state = as_state(answer)
        except MazepupError:
            state = None
        if not _is_plain(state, decimals=not self.for_table):
            raise WorldError(
                phrase(
                    "senses(rover) gave {answer}, which cannot name a row of the table. Give words, whole numbers, "
                    "True or False, like this: return rover.left < 30, int(rover.front / 20)",
                    answer=quoted(answer),
                )
            )
        if (
            self.for_table and driving.moved and len(self.sample) < SAMPLE
        ):  # Starts and crashes repeat whatever it senses.
            self.sample.append(state)
        if len(self.sample) == SAMPLE:
            if (different := len(set(self.sample))) > MOST_NEW:
                raise WorldError(
                    phrase(
                        "senses(rover) gave {different} different states in {sample} steps. A table learns only from "
                        "states that come round again. Sense less, or more roughly, like this: int(rover.front / 20)",
                        different=different,
                        sample=SAMPLE,
                    )
                )
            self.sample.append(state)
        return state


def own_reward(function: Callable[[Readings], Any], driving: Driving) -> float:
    """Call a pupil's `reward(rover)`."""
    answer = function(Readings(driving))
    if answer is None:
        raise WorldError(phrase("reward(rover) gave nothing back. Every way through it needs a return."))
    if isinstance(answer, float) and answer - answer != 0:
        raise WorldError(
            phrase(
                "reward(rover) gave {answer}, which would spoil every value in the table. Look for a sum that "
                "uses inf or nan, and give an ordinary number instead, like -10.",
                answer=answer,
            )
        )
    return check_number(phrase("What reward(rover) gives"), int(answer) if isinstance(answer, bool) else answer)
