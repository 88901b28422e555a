"""Which of the diagnosis's causes a task's own controls can change."""

from mazepup.course.answers import limits_of
from mazepup.course.format.shapes import Setup, Task

UP, DOWN, ANY = 1, -1, 0
REWARDS = {"reward": ANY}  # Any control whose name ends like this.
TRAINING = {"episodes": UP, "more_episodes": UP}
# For each cause, the controls that can remove it, and which way they must move.
REMEDIES: dict[str, dict[str, int]] = {
    "no-route": dict.fromkeys(("squares", "moves", "start", "goal", "world"), ANY),
    "no-reward": REWARDS,
    "reward-loop": REWARDS,
    "quitting-pays": REWARDS | {"give_up": DOWN},
    "revisit-penalty": {"revisit_reward": UP},
    "gamma-too-low": {"gamma": UP},
    "step-limit": {"step_limit": UP},
    "not-learning": {"learning_rate": UP},
    "learning-rate-too-high": {"learning_rate": DOWN},
    "learning-rate-too-low": {"learning_rate": UP},
    "too-little-exploring": {"explore": UP},
    "too-little-training": TRAINING,
    "world-changed": {"more_episodes": UP},
    "plays-safe": {"method": ANY},
    "method-stuck": {"method": ANY},
    "too-large": {"method": ANY},
    "own-rule": {"rule": ANY},
}


def can_change(task: Task, answer: Setup, cause: str) -> bool:
    """Whether the pupil has a control for a cause, with room to move it the right way."""
    remedies = REMEDIES.get(cause, {})
    for name in task.controls:
        way = remedies.get(name, remedies.get("reward") if name.endswith("reward") else None)
        if way == ANY or (way and answer[name] != limits_of(task, name)[way == UP]):
            return True
    return False
