"""The maze course's own activities, which a task shows in place of its world."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mazepup.basics.markup import Markup
from mazepup.basics.settings import check_word
from mazepup.course.format.shapes import Task
from mazepup.course.setups import Rig
from mazepup.lab.be_the_agent.game import BeTheAgent
from mazepup.lab.runner.box import CodeBox
from mazepup.lab.screen import Event, handler

if TYPE_CHECKING:
    from mazepup.lab.app import App


EVERYDAY = {
    "An episode": "A go",
    "an action": "a button",
    "An agent": "A robot pup",
    "Total reward": "Score",
    "Episode": "Go",
    "episodes": "goes",
    "episode": "go",
    "State": "Place",
    "Reward": "Points",
    "rewards": "points",
    "goal": "treat",
}


class PlayBlind(BeTheAgent):
    """Three goes in the task's maze, with no map. It uses everyday words, because the next task names the parts."""

    def view(self) -> Markup:
        def everyday(text: re.Match[str]) -> str:
            return re.sub("|".join(EVERYDAY), lambda word: EVERYDAY[word[0]], text[0])

        return Markup(re.sub(">[^<]+<", everyday, super().view()))

    def answer(self) -> dict[str, Any]:
        """The best go, for the task's check."""
        best = min(self.game.routes, key=lambda route: (not route.finished, route.steps))
        return {"actions": list(best.actions)}


class OpenBox(CodeBox):
    """The whole Q-learner, to run and to change."""

    def __init__(self, app: "App", name: str) -> None:
        from mazepup.course import q_learning

        self.original, self.done = Path(q_learning.__file__).read_text("utf-8"), False
        super().__init__(app, name, self.original)

    @handler
    def ended(self, event: Event) -> None:
        super().ended(event)
        self.done = self.done or self.status == "Finished."

    def keep(self) -> str | None:
        return None if self.code == self.original else self.code

    def restore(self, data: Any) -> None:
        self.load(data)


def make(app: "App", name: str, activity: str, task: Task) -> PlayBlind | OpenBox:
    if check_word("activity", activity, ["be-the-agent", "q-learner"]) == "q-learner":
        return OpenBox(app, name)
    return PlayBlind(app, name, Rig(task, {}).world, episodes=3, directions=True)
