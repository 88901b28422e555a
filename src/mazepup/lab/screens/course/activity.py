"""The maze course's own activities, which a task shows in place of its world."""

import json
from typing import TYPE_CHECKING, Any

from mazepup.basics.markup import Child, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_word
from mazepup.course.activities.open_box import ENDINGS, ProgramRun, edited, q_learner, run_here
from mazepup.course.activities.tables import read_table
from mazepup.course.checks import Played
from mazepup.course.format.shapes import Setup, Task
from mazepup.course.setups import Rig
from mazepup.lab.activity import Activity, Status, Tab, main_button
from mazepup.lab.be_the_agent.game import BeTheAgent
from mazepup.lab.be_the_agent.session import BlindSession
from mazepup.lab.be_the_agent.words import EVERYDAY
from mazepup.lab.runner.box import CodeBox
from mazepup.lab.screen import Event, handler
from mazepup.lab.session import Session

if TYPE_CHECKING:
    from mazepup.lab.app import App

TRIES = 3


class PlayBlind(BeTheAgent):
    """Three tries in the task's maze, with no map. It uses everyday words, because the next task names the parts."""

    def answer(self) -> Setup | None:
        """The best try, once there have been three or the map has been shown."""
        if not self.session.is_over:
            return None
        best = min(self.game.routes, key=lambda route: (not route.finished, route.steps))
        return {"actions": list(best.actions)}

    def replay(self, answer: Setup, seed: int) -> None:
        """Press `actions` in each try. If they do not end it, give up and look at the map."""
        actions = read_table(answer, {"actions": ()})["actions"]
        for _ in range(TRIES):
            for action in actions:
                self.act(Event(action))
            if not self.game.episode.stopped_by:
                self.reveal()
            self.go_on()


class ProgramSession(Session):
    """The pupil's copy of the Q-learner."""

    def __init__(self, app: "App", place: str, box: CodeBox) -> None:
        self.box = box
        super().__init__(app, place)

    def clear(self) -> None:
        self.box.load(q_learner())

    def keep(self) -> str | None:
        return None if self.box.code == q_learner() else self.box.code

    def restore(self, data: Any) -> None:
        self.box.load(q_learner() if data is None else data)


class OpenBox(Activity):
    """The whole Q-learner, to run and to change."""

    def __init__(self, app: "App", name: str, place: str) -> None:
        self.tabs = {"output": Tab(deferred("Results"), "table")}
        self.box = CodeBox(app, f"{name}.box", check="mazepup.course.activities.open_box:ending_of")
        super().__init__(app, ProgramSession(app, place, self.box), name)

    def leave(self) -> None:
        self.box.leave()

    @handler
    def reset(self) -> None:
        with self.session.change(deferred("Undo Reset")):
            self.session.clear()

    def world(self) -> Child:
        return tag("div", self.box.editor(), class_="code-box")

    def buttons(self) -> Child:
        return self.box.main_buttons(), main_button(phrase("Reset"), "forget", self.at("reset"))

    def status(self) -> Status | None:
        return None  # The results say how the run went.

    def panel(self) -> Child:
        return tag("div", self.box.results(), class_="code-box")

    def beside_questions(self) -> Child:
        return self.box.view()

    def answer(self) -> Played | None:
        box = self.box
        if box.running:
            return None
        if box.mistake and box.code == box.last_run:
            return Played(ProgramRun("mistake"))
        return Played(ProgramRun(next((ending for ending in ENDINGS if ending == box.verdict), "unrun")))

    def replay(self, answer: Setup, seed: int) -> None:
        """Give the program's settings other numbers, and `run` it. No code from a lesson file is run."""
        self.box.edit(Event(edited({name: value for name, value in answer.items() if name != "run"})))
        if answer.get("run"):
            self.box.run()
            try:
                result: dict[str, Any] = {"verdict": run_here(self.box.code)}
            except (TypeError, ArithmeticError) as error:
                result = {"mistake": (0, repr(error), "")}
            self.box.ended(Event(json.dumps(result)))


def make(app: "App", name: str, activity: str, task: Task) -> Activity:
    place = f"task/{task.id}"
    if check_word("activity", activity, ["be-the-agent", "q-learner"]) == "q-learner":
        return OpenBox(app, name, place)
    session = BlindSession(app, place, Rig(task, {}).world, episodes=TRIES, directions=True)
    return PlayBlind(app, session, name, EVERYDAY)
