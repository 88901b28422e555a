"""What worlds and settings are called on the page. Their names in code are the same in every language."""

from mazepup.basics.messages import deferred, phrase

WORLDS = {
    "classic": deferred("Classic"),
    "slippery": deferred("Slippery"),
    "two-exits": deferred("Two exits"),
    "near-and-far": deferred("Near and far"),
    "shortcut": deferred("Shortcut"),
    "corridor": deferred("Corridor"),
    "one-light": deferred("One light"),
    "two-lights": deferred("Two lights"),
    "boxpushing": deferred("BoxPushing"),
    "bandit": deferred("Bandit"),
    "cliff": deferred("Cliff"),
    "windy": deferred("Windy"),
    "frozen-lake": deferred("Frozen lake"),
    "frozen-lake-8x8": deferred("Big frozen lake"),
    "four-by-three": deferred("Four by three"),
    "jumps": deferred("Jumps"),
    "corners": deferred("Corners"),
    "dyna-maze": deferred("Dyna maze"),
    "first-push": deferred("First push"),
    "corner": deferred("Corner"),
    "narrow": deferred("Narrow"),
    "canyon": deferred("Canyon"),
    "slalom": deferred("Slalom"),
    "detour": deferred("Detour"),
}
SETTINGS = {
    "agent_box_distance": deferred("Agent box distance"),
    "arms": deferred("Arms"),
    "bands": deferred("Bands"),
    "box_goal_distance": deferred("Box goal distance"),
    "bright_reward": deferred("Bright reward"),
    "crash_reward": deferred("Crash reward"),
    "explore": deferred("Explore"),
    "fall_reward": deferred("Fall reward"),
    "forward_reward": deferred("Forward reward"),
    "features": deferred("Features"),
    "gamma": deferred("Gamma"),
    "give_up": deferred("Give up"),
    "goal_reward": deferred("Goal reward"),
    "hazard_reward": deferred("Hazard reward"),
    "hidden": deferred("Hidden"),
    "lake": deferred("Lake"),
    "learning_rate": deferred("Learning rate"),
    "level": deferred("Level"),
    "light_reward": deferred("Light reward"),
    "line_reward": deferred("Line reward"),
    "machine": deferred("Machine"),
    "method": deferred("Method"),
    "moves": deferred("Moves"),
    "near_reward": deferred("Near reward"),
    "noise": deferred("Noise"),
    "planning_steps": deferred("Planning steps"),
    "progress_reward": deferred("Progress reward"),
    "reach": deferred("Reach"),
    "readings": deferred("Readings"),
    "revisit_reward": deferred("Revisit reward"),
    "senses": deferred("Senses"),
    "simulator": deferred("Simulator"),
    "slip": deferred("Slip"),
    "speed": deferred("Speed"),
    "spread": deferred("Spread"),
    "start_reward": deferred("Start reward"),
    "start_value": deferred("Start value"),
    "steering": deferred("Steering"),
    "step_limit": deferred("Step limit"),
    "step_reward": deferred("Step reward"),
    "turn_reward": deferred("Turn reward"),
    "episodes": deferred("Episodes"),
    "more_episodes": deferred("More episodes"),
}


def world_title(name: str) -> str:
    """One that is not listed, such as a world that has just been added, goes by its name in code."""
    return phrase(WORLDS[name]) if name in WORLDS else name.replace("-", " ").capitalize()


def setting_title(name: str) -> str:
    return phrase(SETTINGS[name]) if name in SETTINGS else name.replace("_", " ").capitalize()
