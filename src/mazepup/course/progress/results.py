"""Result codes. They hold results, and nothing about who got them. MP is for a lesson, and MS for a study's tests."""

from binascii import crc32
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase
from mazepup.course.format.reading import MOST_CHOICES
from mazepup.course.format.shapes import MEDALS, Course, Lesson
from mazepup.course.progress import codes
from mazepup.course.progress.effort import MOST_HINTS, MOST_WRONG, RATINGS, TIMES, Effort
from mazepup.course.study.part import LENGTHS, OFFERED, SLIPS, Study
from mazepup.course.study.questions import FORMS, SURVEY

LESSON, STUDY = "MP", "MS"
TASK_SIZES = (len(MEDALS) + 1, len(TIMES), MOST_HINTS + 1, MOST_WRONG + 1, len(RATINGS) + 1)
DRAWS = 20_000  # As many as leave the longest lesson's code within the reach of its check letter.
PRE_STEP, PRE_STEPS = 2, 360  # The pre-test's time, in steps of 2 seconds up to 12 minutes.
STUDY_SIZES = [len(SLIPS), PRE_STEPS, *(size for part in LENGTHS for size in (2, *[OFFERED[part]] * LENGTHS[part]))]
STUDY_TAG = codes.spell(crc32(repr((FORMS, SURVEY)).encode()), 2)


class OtherLessonError(BadValueError):
    """A sound code, for a lesson that is not in this course."""


class Result(NamedTuple):
    """One pupil's lesson: a level from 0 to 3 and an effort for each task, and a choice or None for each question."""

    lesson: Lesson
    levels: Sequence[int]
    picks: Sequence[int | None]
    efforts: Sequence[Effort] = ()
    draw: int = 0  # Drawn by chance for this go at this lesson, so that two codes from it are not two pupils.

    @property
    def score(self) -> int:
        """How many exit questions were right."""
        return sum(pick == question.right for pick, question in zip(self.picks, self.lesson.exit, strict=True))


def tag_of(lesson: Lesson) -> str:
    """The two letters that stand for a lesson as it is now."""
    return codes.spell(lesson.stamp, 2)


def sizes_of(lesson: Lesson) -> list[int]:
    """What a lesson's code has room for."""
    return [DRAWS] + [MOST_CHOICES + 1] * len(lesson.exit) + [*TASK_SIZES] * len(lesson.tasks)


def write_code(result: Result) -> str:
    """Write a lesson's result as a code."""
    numbers = [result.draw, *(0 if pick is None else pick + 1 for pick in result.picks)]
    for level, effort in zip(result.levels, result.efforts or [Effort()] * len(result.levels), strict=True):
        seconds, *rest = effort.rough()
        numbers += [level, TIMES.index(seconds), *rest]
    return codes.write(LESSON, tag_of(result.lesson), numbers, sizes_of(result.lesson))


def _unknown(letters: str, error: BadValueError) -> BadValueError:
    return error if codes.is_sound(letters) else BadValueError(phrase(codes.MISTYPED))


def read_code(code: str, course: Course) -> Result:
    """Read a lesson's code, however it was typed."""
    letters = codes.letters_of(code)
    lesson = next((lesson for lesson in course.lessons.values() if tag_of(lesson) == letters[:2]), None)
    if lesson is None:
        why = phrase("Its lesson has changed, or is not in this copy of mazepup. Use the lessons that the class used.")
        raise _unknown(letters, OtherLessonError(why))
    numbers = iter(codes.read(letters, sizes_of(lesson)))
    draw, *picks = islice(numbers, 1 + len(lesson.exit))
    tasks = [list(islice(numbers, len(TASK_SIZES))) for _ in lesson.tasks]
    # A task may have lost its medals since the code was made. Any of them is then a tick.
    levels = [min(level, course.tasks[name].top_level) for name, (level, *_) in zip(lesson.tasks, tasks, strict=True)]
    if any(pick > len(question.choices) for pick, question in zip(picks, lesson.exit, strict=True)):
        raise BadValueError(phrase(codes.IMPOSSIBLE))
    efforts = [Effort(TIMES[time], *rest) for _, time, *rest in tasks]
    return Result(lesson, levels, [pick - 1 if pick else None for pick in picks], efforts, draw)


def write_study_code(study: Study) -> str:
    """Write a pupil's group, tests and survey as a code. A part that is not finished is left out."""
    numbers = [list(SLIPS.values()).index(study.place), min(study.pre_seconds // PRE_STEP, PRE_STEPS - 1)]
    for part, length in LENGTHS.items():
        numbers += [1, *study.answers(part)] if study.is_whole(part) else [0] * (1 + length)
    return codes.write(STUDY, STUDY_TAG, numbers, STUDY_SIZES)


def read_study_code(code: str) -> Study:
    """Read a study's code, however it was typed."""
    letters = codes.letters_of(code)
    if letters[:2] != STUDY_TAG:
        why = phrase("Its questions have changed. Use the version of mazepup that the class used.")
        raise _unknown(letters, BadValueError(why))
    numbers = iter(codes.read(letters, STUDY_SIZES))
    study = Study(*list(SLIPS.values())[next(numbers)], pre_seconds=next(numbers) * PRE_STEP)
    for part, length in LENGTHS.items():
        is_whole, *picks = islice(numbers, 1 + length)
        if any(picks) and not is_whole:
            raise BadValueError(phrase(codes.IMPOSSIBLE))
        study.answers(part).extend(picks * is_whole)
    return study
