"""A task's activity under the one judge: its verdict as things stand, and what that adds to the pupil's record."""

from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import MazepupError
from mazepup.basics.messages import phrase
from mazepup.course.checks import Played
from mazepup.course.format.shapes import Task
from mazepup.course.judging import Answer, Verdict, judge
from mazepup.course.progress.records import Record
from mazepup.lab.screens.task.activities import make_activity
from mazepup.lab.work.class_events import note_try
from mazepup.lab.work.records import as_record

if TYPE_CHECKING:
    from mazepup.lab.app import App


class Playing:
    """`verdict` follows the activity, and is None in the middle of something. The record keeps the best level."""

    def __init__(self, app: "App", task: Task, record: Record) -> None:
        self.app, self.task, self.record = app, task, record
        self.activity = make_activity(app, task)
        self.stored, self.untouched = record.activity, ""
        if self.stored is None or not self.take_up(self.stored):
            self.untouched = as_record(self.activity.session.keep())
        self.answer: Answer | None = None
        self.verdict: Verdict | None = None
        self.reply: str | None = None  # That of the latest verdict. None until the first look.
        self.judge()

    def take_up(self, data: Any) -> bool:
        try:
            self.activity.session.restore(data)
        except Exception:  # Whatever is wrong with it, the rest of the pupil's progress is sound.
            self.activity = make_activity(self.app, self.task)
            self.app.say(phrase("Your place in this activity could not be read, so it starts afresh."))
            return False
        return True

    def note(self) -> None:
        """Bring the record up to date. Until the pupil does something, what it holds is left alone."""
        self.judge()
        kept = self.activity.session.keep()
        self.record.activity = self.stored if self.untouched and as_record(kept) == self.untouched else kept

    def verdict_on(self, answer: Answer) -> Verdict:
        try:
            return judge(self.task, answer) if self.task.levels else Verdict(1)
        except MazepupError as error:  # As when kept work is from before the task's map was changed.
            return Verdict(0, found=str(error))

    def judge(self) -> None:
        """Judge the activity as it is now. A mistake is one that the task has a reply for, and counts as it is made.

        Once there is nothing more to win, the pupil is only playing.
        """
        answer = self.activity.answer()
        if answer is None:
            self.verdict = None
        elif isinstance(answer, Played) or answer != self.answer:
            self.verdict = self.verdict_on(answer)
        self.answer, verdict, before = answer, self.verdict, self.reply
        self.reply = (before or "") if verdict is None else verdict.reply
        is_mistake = bool(self.reply) and before not in (None, self.reply) and self.record.level < self.task.top_level
        if verdict is not None and (is_mistake or verdict.level > self.record.level):
            self.record.level = max(self.record.level, verdict.level)
            self.record.misses += is_mistake
            note_try(self.app.class_line, self.task, verdict, None)
