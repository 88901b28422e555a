"""Who needs help, and why. The reason is that of the pupil's own verdict: the server makes no diagnosis."""

import json
import re
from typing import Any

from mazepup.basics.messages import deferred, phrase, plural
from mazepup.classroom.store import Pupil, Store
from mazepup.course.answers import starting_answer
from mazepup.course.causes import can_change
from mazepup.course.format.prose import plain
from mazepup.course.format.shapes import Task
from mazepup.course.progress.records import Progress

STUCK_AFTER = 3  # Wrong answers on the task in hand.
FROZEN_AFTER = 180  # Seconds with nothing pressed or typed.
CAUSE_WORDS = {
    "no-route": deferred("There is no route to the goal."),
    "no-reward": deferred("Nothing rewards reaching the goal."),
    "reward-loop": deferred("The rewards pay for a loop."),
    "quitting-pays": deferred("The rewards pay for stopping early."),
    "revisit-penalty": deferred("The revisit penalty misleads it."),
    "moving-goal": deferred("The goal keeps moving."),
    "gamma-too-low": deferred("Gamma is too low."),
    "step-limit": deferred("The step limit is too short."),
    "not-learning": deferred("It is set to learn nothing."),
    "learning-rate-too-high": deferred("The learning rate is too high."),
    "learning-rate-too-low": deferred("The learning rate is too low."),
    "too-little-exploring": deferred("Too little exploring."),
    "too-little-training": deferred("Too little training."),
    "world-changed": deferred("The world has changed since it learnt."),
    "plays-safe": deferred("It plays safe."),
    "method-stuck": deferred("Its method is stuck."),
    "too-large": deferred("The world is too large for its method."),
    "own-rule": deferred("The pupil's own rule is at fault."),
    "bad-help": deferred("It was given bad help."),
    "diverged": deferred("Its values have diverged."),
    "states-alike": deferred("Its features cannot tell some states apart."),
    "poor-features": deferred("It has not learnt with these features."),
    "unscaled-inputs": deferred("Its inputs are not scaled."),
    "too-sure": deferred("Its policy became certain too soon."),
    "forgot": deferred("It has forgotten what it had learnt."),
}


def is_a_reason(key: str) -> bool:
    """Whether it is one of mazepup's own keys, and so holds nothing that was typed."""
    return key in CAUSE_WORDS or bool(re.fullmatch("wrong-[0-9]{1,3}", key))


def signs(progress: Progress, task: Task, still_for: float) -> list[str]:
    """What shows that a pupil is stuck on a task, if anything does. Their own clock stops while they do nothing."""
    if progress.level(task):
        return []
    effort, found = progress.effort(task), []
    # In an activity, a mistake counts once, however long it lasts.
    patience = 1 if task.activity and effort.wrong else 2
    if effort.wrong >= STUCK_AFTER:
        found.append(plural("{n} wrong answer.", "{n} wrong answers.", effort.wrong))
    if still_for >= FROZEN_AFTER:
        found.append(plural("Nothing pressed for {n} minute.", "Nothing pressed for {n} minutes.", still_for // 60))
    elif not found and effort.seconds >= 60 * task.minutes * patience:
        found.append(plural("{n} minute on this task.", "{n} minutes on this task.", effort.seconds // 60))
    return found


def last_mistake(store: Store, pupil: Pupil, progress: Progress, task: Task) -> str:
    """What is wrong with the latest answer that still stands in the pupil's way."""
    record = progress.records.get(task.id)
    query = "SELECT details FROM events WHERE pupil = ? AND kind = 'try' AND place = ? ORDER BY id DESC"
    last = json.loads(store.one(query, pupil.id, task.id) or "{}")
    if last and not last["level"] and not (record and record.level):
        return why_it_failed(task, last)
    for question, picks in zip(task.questions, record.picks if record else (), strict=False):
        if picks and question.right not in picks:
            asked, choice = plain(question.ask), plain(question.choices[picks[-1]].text)
            return phrase("Asked \u201c{asked}\u201d, they chose \u201c{choice}\u201d.", asked=asked, choice=choice)
    return "" if progress.effort(task).wrong else phrase("They have given no wrong answer.")


def why_it_failed(task: Task, tried: dict[str, Any]) -> str:
    why = tried.get("why") or _why_in_version_1(task, tried)
    if why in task.wrong_answers:
        return phrase("They were told: \u201c{reply}\u201d", reply=plain(task.wrong_answers[why].reply))
    return phrase(CAUSE_WORDS[why]) if why in CAUSE_WORDS else phrase("Their last answer fits no usual mistake.")


def _why_in_version_1(task: Task, tried: dict[str, Any]) -> str:
    """The first lab sent a reply's place, and a diagnosis that took no account of the task."""
    if tried.get("reply") in range(len(task.wrong)):
        return list(task.wrong_answers)[int(tried["reply"])]
    cause = str(tried.get("cause"))
    return cause if task.controls and can_change(task, starting_answer(task), cause) else ""
