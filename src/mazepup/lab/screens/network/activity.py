"""The network screen's parts, as the activities of the course's tasks. Each has work of its own."""

from typing import TYPE_CHECKING, Any

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.settings import check_word
from mazepup.course.activities.network_contest import RAYS
from mazepup.course.activities.network_jobs import JOBS, Job
from mazepup.course.format.shapes import Task
from mazepup.lab.screen import handler
from mazepup.lab.screens.network.contest import Contest
from mazepup.lab.screens.network.session import Desk

if TYPE_CHECKING:
    from mazepup.lab.app import App


def with_reply(reply: str, view: Markup) -> Markup:
    """Put how the job is going above an activity. No reply means that it is done."""
    return join(tag("p", reply or "Done!", role="status", class_="network-job" + " network-done" * (not reply)), view)


class DeskJob(Desk):
    """Blocked or moving, set up for one job. Once it is done, it stays done."""

    def __init__(self, app: "App", name: str, job: Job) -> None:
        super().__init__(app, name, job.tools, job.switches)
        self.job, self.done, self.speed = job, False, job.speed
        self.pilot = job.pilot()

    @handler
    def reset(self) -> None:
        if self.job.trained:
            self.pilot, self.behind, self.held = self.job.pilot(), 0.0, {}
        else:
            super().reset()

    def step(self, action: str | None = None) -> None:
        super().step(action)
        self.reply()

    def reply(self) -> str:
        reply = "" if self.done else self.job.check(self.pilot, self.sums.solved)
        if not reply and not self.done:
            self.done = True
            self.pilot.switch("driving", False)
        return reply

    def keep(self) -> dict[str, Any]:
        self.reply()
        return super().keep() | {"done": self.done}

    def restore(self, data: Any) -> None:
        super().restore(data)
        self.done = bool(data["done"])

    def view(self) -> Markup:
        return with_reply(self.reply(), super().view())


class ContestJob(Contest):
    """Both kinds of ray are to be tried."""

    @property
    def done(self) -> bool:
        return len(self.scores) == len(RAYS)

    def view(self) -> Markup:
        left = [words for rays, words in RAYS.items() if rays not in self.scores]
        return with_reply(f"Still to train: {', then '.join(left)}." if left else "", super().view())


def make(app: "App", name: str, activity: str, task: Task) -> DeskJob | ContestJob:
    """The activity that a task names after "network/"."""
    check_word("activity", activity, [*JOBS, "rays"])
    return ContestJob(app, name) if activity == "rays" else DeskJob(app, name, JOBS[activity])
