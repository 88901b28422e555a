"""Keeps an outing going from a terminal: says each step, and hears the keyboard without holding up the heartbeats."""

import select
import sys
import time

from mazepup.basics.messages import phrase
from mazepup.basics.words import listing, sentences
from mazepup.cli.terminal.output import Terminal
from mazepup.cli.terminal.wording import as_argument
from mazepup.robots.jobs.floor_run import FloorRun
from mazepup.robots.jobs.job import MOMENT, Pause
from mazepup.robots.links.protocol import RobotError
from mazepup.robots.robot import Robot, ask, prompt_for


class Person:
    """Whoever is at the keyboard. With nobody there, a simulated robot is carried back by itself."""

    def __init__(self, terminal: Terminal, robot: Robot) -> None:
        self.terminal, self.robot, self.present = terminal, robot, sys.stdin.isatty()
        self.has_phone = False  # Whether answers may come by `FloorRun.post` too.
        robot.answer_pause = self.answer

    def answer(self, pause: Pause) -> str:
        """Wait for an answer."""
        if self.robot.is_simulated and not self.present:
            self.terminal.say(f"{pause.words} {pause.usual}".rstrip())
            return pause.usual
        if self.robot.is_simulated and pause.usual:
            pause = pause._replace(
                words=sentences(pause.words, phrase("(The simulated one: {answer}.)", answer=pause.usual))
            )
        return ask(pause, self.terminal.say)

    def typed(self) -> str | None:
        """A line from the keyboard, if one is ready."""
        if sys.platform == "win32":
            import msvcrt

            ready = self.present and msvcrt.kbhit()
        else:
            ready = self.present and bool(select.select([sys.stdin], [], [], 0)[0])
        if not ready:
            return None
        line = sys.stdin.readline()
        self.present = bool(line)
        return line.strip().lower() if line else None

    def attend(self, outing: FloorRun) -> None:
        """Pass on what has been typed. From a pipe, a line is read only when one is wanted."""
        line = self.typed()
        if line is None and not self.present and (outing.pause or outing.is_asking):
            if outing.pause and self.robot.is_simulated:
                line = ""
            elif not self.has_phone:
                line = sys.stdin.readline()
                if outing.pause and not line:
                    raise RobotError(cause="NOBODY")
                line = line.strip().lower()
        if line is None:
            return
        if outing.pause:
            outing.post("carry on")
        elif line:
            outing.post("advise", line)
        else:
            outing.post("decline" if outing.is_asking else "straighten")


def drive(outing: FloorRun, person: Person, save: str | None) -> None:
    """Go on to the end. Whatever ends it, the motors are stopped and what has been learnt is saved."""
    robot, terminal, said = outing.robot, person.terminal, {"news": "", "waiting": ""}
    saved_after = len(outing.agent.history)

    def tell(_: FloorRun) -> None:
        question = ""
        if outing.is_asking:
            question = phrase("Which way? Type {actions}, or just Enter.", actions=listing(outing.offered(), "or"))
        waiting = f"{outing.pause} {prompt_for(Pause(''))}".rstrip() if outing.pause else question
        for kind, words in (("news", outing.news), ("waiting", waiting)):
            if words and words != said[kind]:
                if kind == "waiting" and outing.is_asking and not person.has_phone:  # Keep the QR code in view.
                    terminal.show(outing.picture())
                terminal.say(words)
            said[kind] = words
        sys.stdout.flush()

    outing.watchers.append(tell)
    if person.present:
        terminal.say(phrase("If it drifts, press Enter: it will wait to be put straight."))
    try:
        while not outing.over:
            outing.tick()
            person.attend(outing)
            robot.wire.wait(MOMENT)
            if robot.is_simulated and (person.present or person.has_phone):
                time.sleep(MOMENT)  # Someone is watching, so it goes at a real robot's pace.
            if save and len(outing.agent.history) > saved_after:
                saved_after = len(outing.agent.history)
                outing.agent.save(save)
    finally:
        try:
            outing.stop()
            robot.stop_and_wait()
        finally:
            if save and outing.steps:
                outing.agent.save(save)
                terminal.say(
                    phrase(
                        "What it has learnt is saved. To carry on: mazepup robot learn {file}", file=as_argument(save)
                    )
                )
