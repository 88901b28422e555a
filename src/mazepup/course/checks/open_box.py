"""The check for Open the box."""

from mazepup.basics.messages import deferred, phrase
from mazepup.course.activities.open_box import ENDINGS, ProgramRun
from mazepup.course.checks import Found, check

TOLD = {
    "unrun": deferred("Press Run to see what the program does now."),
    "mistake": deferred("The program stopped before its end."),
    "routeless": deferred("The program ran, but it left no route in visited."),
    "lost": deferred("The program ran, but its route does not reach the treat."),
    "arrived": deferred("The program ran, and its route reaches the treat."),
}


@check(ENDINGS, of=ProgramRun)
def program_ending(run: ProgramRun) -> Found:
    """How the Q-learner's latest run ended."""
    return Found(run.ending, phrase(TOLD[run.ending]))
