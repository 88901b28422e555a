"""A rover's senses, moves and reward, written out as three short functions for a pupil to change."""

from mazepup.basics.words import number
from mazepup.worlds.built_in import options_as_python
from mazepup.worlds.rover.body import STEP
from mazepup.worlds.rover.senses import GLARE, RAYS
from mazepup.worlds.rover.world import Rover

SENSED = {
    "bump": "rover.bumped",
    "left floor": "rover.left_floor",
    "right floor": "rover.right_floor",
    "light side": "rover.left_light > 1.2 * rover.right_light; rover.right_light > 1.2 * rover.left_light",
    "brightness": "int((rover.left_light + rover.right_light) / 50)",
    "glare": f"rover.left_light > max({GLARE:g}, rover.right_light); "
    f"rover.right_light > max({GLARE:g}, rover.left_light)",
    "compass": "round(rover.heading / 45) % 8",
    "zone": "int(rover.x / 90); int(rover.y / 60)",
}


def _sense_lines(rover: Rover) -> list[str]:
    def sensed(name: str) -> str:
        if name not in RAYS:
            return SENSED[name]
        ray = f"rover.{name.replace(' ', '_')}"
        return f"{ray} < {rover.reach:g}" if rover.bands == 2 else f"int({ray} / {rover.reach / (rover.bands - 1):g})"

    parts = [part for name in rover.senses for part in sensed(name).split("; ")]
    if len(line := f"    return {', '.join(parts)}") <= 70:
        return [line]
    return ["    return (", *(f"        {part}," for part in parts), "    )"]


def _reward_lines(rover: Rover) -> list[str]:
    stride, dark = rover.speed * STEP, rover.challenge.aim == "dark"
    rates = {
        "rover.moved": rover.forward_reward / stride,
        "rover.progress": rover.progress_reward / stride,
        "abs(rover.turned)": rover.turn_reward / 30,
    }
    terms = [f"{number(rate, 4)} * {what}" for what, rate in rates.items() if rate]
    terms += [number(rover.step_reward)] * bool(rover.step_reward)
    lines = ["if rover.lit and not rover.bumped:", f"    return {number(rover.light_reward)}"] * dark
    lines += ["if rover.failed:", f"    return {number(rover.crash_reward)}", f"total = {' + '.join(terms) or 0}"]
    extras = {
        "rover.near": rover.near_reward,
        "rover.left_floor or rover.right_floor": rover.line_reward,
        "rover.lit": rover.light_reward * (not dark),
    }
    for when, amount in extras.items():
        lines += [f"if {when}:", f"    total {'-' if amount < 0 else '+'}= {number(abs(amount))}"] * bool(amount)
    return [f"    {line}" for line in (*lines, "return total")]


def program_for(rover: Rover) -> str:
    """A program that trains a rover much like this one, and shows it."""
    wheels = [
        f'        "{name}": ({number(left)}, {number(right)}),' for name, (left, right) in rover.rules.wheels.items()
    ]
    kept = {name: value for name, value in rover.given().items() if name in ("reach", "noise", "speed")}
    options = ["senses=senses", "moves=moves", "reward=reward", *options_as_python(kept)]
    drawn = rover.to_data()["settings"].get("arena")
    return "\n".join(
        [
            "from mazepup import Agent",
            "from mazepup.worlds import Rover",
            "",
            "def senses(rover):  # Rays are in cm.",
            *_sense_lines(rover),
            "",
            "def moves():  # Left and right wheel speeds.",
            "    return {",
            *wheels,
            "    }",
            "",
            "def reward(rover):  # What the last step earns.",
            *_reward_lines(rover),
            "",
            f'world = Rover("{rover.name}", {", ".join(options)})',
            *(['world.arena = """', rover.arena, '"""'] if drawn else []),
            "agent = Agent(world)",
            "agent.train()",
            "print(agent.policy)",
            "agent.explore = 0",
            "agent.watch()",
            "",
        ]
    )
