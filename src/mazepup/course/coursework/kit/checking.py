"""The self-check: it names the usual bugs in a learner."""

import _thread
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from mazepup.worlds.box_pushing.box_rules import Board

from .checks import ADVICE_ONLY, BASICS, CHECKS
from .errors import KIT, KitError
from .probes import never_stops
from .training import Learn
from .world import board_of, my_task

MOST_SECONDS = 30  # For one question.


class Answer(NamedTuple):
    """What one question found. Its `outcome` is "ok", "bug", "advice" or "skipped"."""

    question: str
    outcome: str
    name: str = ""
    advice: str = ""


class Findings(list[Answer]):
    """An answer for each question."""

    @property
    def passed(self) -> bool:
        """Whether no bug was found."""
        return all(answer.outcome != "bug" for answer in self)

    def __repr__(self) -> str:
        lines = [
            f"{outcome.upper() if name else outcome:8}{question}" + (f"\n        {name}: {advice}" if name else "")
            for question, outcome, name, advice in self
            if outcome != "skipped"
        ]
        return "\n".join([*lines, "No bug found." if self.passed else "Mend the first bug, then check again."])


def check(learn: Learn, board: Board | None = None) -> Findings:
    """Run `learn` in some tiny worlds, and say what is wrong with it."""
    board, findings, stuck = board or board_of(my_task()), Findings(), False
    for ask in CHECKS:
        answer = Answer(str(ask.__doc__), "skipped" if stuck else "ok")
        try:
            if not stuck:
                with _time_limit():
                    ask(learn, board)
        except Exception as error:
            mistake = error if isinstance(error, KitError) else _explain(error)
            outcome = "advice" if mistake.name in ADVICE_ONLY else "bug"
            answer = Answer(answer.question, outcome, mistake.name, str(mistake))
            stuck = ask in BASICS or mistake.name == "never-stops"
        findings.append(answer)
    return findings


@contextmanager
def _time_limit() -> Iterator[None]:
    timer = threading.Timer(MOST_SECONDS, _thread.interrupt_main)
    timer.start()
    try:
        yield
    except KeyboardInterrupt:
        timer.join(0.1)
        if timer.is_alive():  # A person pressed Ctrl-C.
            raise
        raise never_stops() from None
    finally:
        timer.cancel()


def _explain(error: Exception) -> KitError:
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if Path(frame.filename).parent != KIT and "site-packages" not in frame.filename]
    where = f" in {Path(own[-1].filename).name}, line {own[-1].lineno}: {own[-1].line}" if own else ""
    said = f"{type(error).__name__}: {error}{where}"
    if isinstance(error, IndexError):
        return KitError(
            "index-out-of-range",
            f"{said}. Action 4 goes in slot 3, and the map is env.world_height by env.world_width.",
        )
    if "unpack" in str(error):
        return KitError("unpacking", f"{said}. reset() gives a state; step() gives next_state, reward, done, info.")
    return KitError("crashes", said)
