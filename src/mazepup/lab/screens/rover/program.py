"""A rover's senses, moves and reward, written out as three short functions for a pupil to change."""

from mazepup.basics.messages import phrase
from mazepup.worlds.built_in import options_as_python
from mazepup.worlds.rover.body import STEP
from mazepup.worlds.rover.senses import EVEN, GLARE, RAYS
from mazepup.worlds.rover.world import Rover

LONGEST_RETURN = 45
LIGHTS = "left, right = rover.left_light, rover.right_light"  # verbatim
# For each sense but the rays: the lines that it needs first, and its parts of the state. They follow `read_sense`.
SENSED: dict[str, tuple[list[str], list[str]]] = {
    "bump": ([], ["rover.bumped"]),
    "left floor": ([], ["rover.left_floor"]),
    "right floor": ([], ["rover.right_floor"]),
    "light side": (
        [LIGHTS, f"gap = {EVEN:g} * (left + right)"],  # verbatim
        ["left - right > gap", "right - left > gap"],  # verbatim
    ),
    "brightness": ([], ["min(2, int(rover.front_light / 25))"]),  # verbatim
    "glare": (
        [LIGHTS, f"glare = max(left, right) >= {GLARE:g}"],  # verbatim
        ["glare and left > right", "glare and left <= right"],  # verbatim
    ),
    "compass": ([], ["round(rover.heading / 45) % 8"]),  # verbatim
    "zone": ([], ["int(4 * rover.x / rover.arena_width)", "int(4 * rover.y / rover.arena_height)"]),  # verbatim
}


def _typed(value: float) -> str:
    """A number in full, but for the specks that arithmetic leaves in its last places.

    >>> _typed((0.9 - 0.7) * 40), _typed(33.1234567)
    ('8', '33.1234567')
    """
    return f"{value + 0.0:.12g}"


def _sense_lines(rover: Rover) -> list[str]:
    def sensed(name: str) -> tuple[list[str], list[str]]:
        if name not in RAYS:
            return SENSED[name]
        ray, reach = f"rover.{name.replace(' ', '_')}", _typed(rover.reach)
        return [], [f"{ray} < {reach}" if rover.bands == 2 else f"int({ray} / {reach} * {rover.bands - 1})"]

    # The rays are read in the order that the controls read them, so each gets the same noise.
    senses = [sensed(name) for name in rover.sensing.names]
    first = dict.fromkeys(line for lines, _ in senses for line in lines)
    parts = [part for _, parts in senses for part in parts]
    if len(in_a_row := ", ".join(parts)) <= LONGEST_RETURN:
        return [*first, f"return {in_a_row}"]  # verbatim
    return [*first, "return (", *(f"    {part}," for part in parts), ")"]  # verbatim


def _move_lines(rover: Rover) -> list[str]:
    wheels = [f'    "{name}": ({_typed(left)}, {_typed(right)}),' for name, (left, right) in rover.rules.wheels.items()]
    return ["return {", *wheels, "}"]  # verbatim


def _reward_lines(rover: Rover) -> list[str]:
    """These follow `Driving.reward`."""
    stride, is_dark = _typed(rover.speed * STEP), rover.challenge.aim == "dark"
    endings = {"rover.lit and not rover.bumped": rover.light_reward} if is_dark else {}  # verbatim
    if not is_dark and any(arena.has_line and arena.lamps for arena in rover.arenas):
        endings["rover.failed and rover.lit and not rover.bumped"] = rover.light_reward  # verbatim
    endings["rover.failed"] = rover.crash_reward
    rates = {
        f"rover.moved / {stride}": rover.forward_reward,
        f"rover.progress / {stride}": rover.progress_reward,
        "abs(rover.turned) / 30": rover.turn_reward,  # verbatim
    }
    terms = [what if rate == 1 else f"{_typed(rate)} * {what}" for what, rate in rates.items() if rate]
    terms += [_typed(rover.step_reward)] * bool(rover.step_reward)
    extras = {
        "rover.near": rover.near_reward,
        "rover.left_floor or rover.right_floor": rover.line_reward,  # verbatim
        "rover.lit": rover.light_reward * (not is_dark),
    }
    lines = []
    for when, amount in endings.items():
        lines += [f"if {when}:", f"    return {_typed(amount)}"]  # verbatim
    lines.append(f"total = {' + '.join(terms) or 0}")  # verbatim
    for when, amount in extras.items():
        if amount:
            lines += [f"if {when}:", f"    total {'-' if amount < 0 else '+'}= {_typed(abs(amount))}"]  # verbatim
    return [*lines, "return total"]  # verbatim


def _function(heading: str, comment: str, lines: list[str]) -> list[str]:
    return [f"def {heading}:  # {comment}", *(f"    {line}" for line in lines), ""]  # verbatim


def program_for(rover: Rover) -> str:
    """A program that trains this rover from nothing, and shows it. Its states are tuples, one for each state here."""
    kept = {name: value for name, value in rover.given().items() if name in ("reach", "noise", "speed")}
    options = ["senses=senses", "moves=moves", "reward=reward", *options_as_python(kept)]
    drawn = rover.to_data()["settings"].get("arena")
    return "\n".join(
        [
            "from mazepup import Agent",  # verbatim
            "from mazepup.worlds import Rover",  # verbatim
            "",
            *_function("senses(rover)", phrase("Rays are in cm."), _sense_lines(rover)),
            *_function("moves()", phrase("Left and right wheel speeds."), _move_lines(rover)),
            *_function("reward(rover)", phrase("What the last step earns."), _reward_lines(rover)),
            f'world = Rover("{rover.name}", {", ".join(options)})',  # verbatim
            *(['world.arena = """', rover.arena, '"""'] if drawn else []),  # verbatim
            "agent = Agent(world)",  # verbatim
            "agent.train()",
            "print(agent.policy)",
            "agent.explore = 0",  # verbatim
            "agent.watch()",
            "",
        ]
    )
