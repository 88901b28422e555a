"""Making tasks, lessons and the glossary from their files. docs/writing-lessons.md describes the format."""

import re
from typing import Any

from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_whole, check_word
from mazepup.basics.words import quoted
from mazepup.course.format.shapes import MEDALS, PUPS, Choice, Claim, Lesson, Level, Part, Question, Task, Word, Wrong
from mazepup.course.format.source import NEEDED, Fields

VERSION = 1
MOST_STEPS = 2_000_000  # For a whole check: about four seconds in a browser.
MOST_CHOICES, EXIT_QUESTIONS, MOST_TASKS = 4, 3, 10  # What a result code has room for.
TOP = """version title section goal minutes world map map_file activity ask starter controls limits check hints right
explain notes diagnose swap most_steps pups"""  # verbatim
HEADINGS = "predict question wrong claim bronze silver gold"  # verbatim


def id_of(file_name: str) -> str:
    """A file's name gives its id. A number in front only sets the order.

    >>> id_of("12-My First_Maze.toml")
    'my-first-maze'
    """
    name = re.sub(r"[\W_]+", "-", file_name.rpartition(".")[0].lower()).strip("-")
    return re.sub(r"^\d+-", "", name)


def check_version(fields: Fields) -> None:
    """Make sure that this is a file that we can read."""
    if "version" not in fields.data:
        fields.refuse(phrase("Make this the first line: version = {version}", version=VERSION))
    if fields.take("version", int) != VERSION:
        fields.refuse(
            phrase("This mazepup reads version = {version}. The file may need a newer mazepup.", version=VERSION),
            "version",
        )


def _whole(fields: Fields, key: str, default: int, low: int, high: int) -> int:
    with fields.at(key):
        return check_whole(key, fields.take(key, int, default), low, high)


def read_claim(fields: Fields) -> Claim:
    """Read a run and what is seen in it."""
    fields.only("label world settings see seed", TOP.split())  # verbatim
    if not fields.take("see", dict):
        fields.refuse(phrase("Say what will be seen, like see = { finishes = true }."), "see")
    seed = _whole(fields, "seed", 1, 1, 100)
    settings = fields.take("settings", dict, {})
    return Claim(fields.text("label"), settings, fields.take("see", dict), seed, fields.text("world", ""))


def read_question(fields: Fields, *, predicts: bool = False) -> Question:
    """Read a question. `replies` has one for each wrong choice, in order."""
    fields.only("ask choices answer replies explain" + " run show" * predicts, TOP.split())  # verbatim
    texts, answer, replies = fields.words("choices"), fields.text("answer"), list(fields.words("replies"))
    if not 2 <= len(texts) <= MOST_CHOICES or len(set(texts)) < len(texts):
        fields.refuse(
            phrase('Give 2 to {most} different choices, like choices = ["Yes", "No"].', most=MOST_CHOICES), "choices"
        )
    with fields.at("answer"):
        check_word(phrase("choice"), answer, texts)
    if replies and len(replies) != len(texts) - 1:
        fields.refuse(
            phrase("Give one reply for each wrong choice, in order: {count} in all.", count=len(texts) - 1), "replies"
        )
    choices = tuple(
        Choice(text, text == answer, replies.pop(0) if replies and text != answer else "") for text in texts
    )
    runs = tuple(map(read_claim, fields.tables("run")))
    if predicts and not 1 <= len(runs) <= 4:
        fields.refuse(phrase("A prediction is settled by 1 to 4 runs. Start each with the heading [[predict.run]]."))
    with fields.at("show"):
        show = check_word(phrase("way to show it"), fields.text("show", "route"), ["route", "episode", "update"])
    return Question(fields.text("ask"), choices, fields.text("explain"), runs, show)


def _levels(fields: Fields) -> tuple[Level, ...]:
    if not any(medal in fields.data for medal in MEDALS):
        return (Level("", "", fields.take("check", dict)),) if fields.take("check", dict, {}) else ()
    if "check" in fields.data:
        fields.refuse(phrase("In a task with medals, this check goes under the heading [bronze]."), "check")
    levels = []
    for medal in MEDALS:
        table = fields.table(medal)
        if not table.data:
            fields.refuse(
                phrase(
                    "A task with medals needs all three. Add the heading [{medal}], with an aim and a check.",
                    medal=medal,
                )
            )
        table.only("aim check example", TOP.split())  # verbatim
        example = table.take("example", dict) if "example" in table.data else None
        levels.append(Level(medal, table.text("aim"), table.take("check", dict), example))
    return tuple(levels)


def _wrong(fields: Fields, is_played: bool) -> Wrong:
    """In an activity, an answer that is only unfinished needs no reply."""
    fields.only("answer when reply", TOP.split())  # verbatim
    answer = fields.take("answer", dict)
    return Wrong(answer, fields.take("when", dict, answer), fields.text("reply", "" if is_played else NEEDED))


def _world(fields: Fields, maps: dict[str, Any]) -> dict[str, Any]:
    given = [key for key in ("world", "map", "map_file") if key in fields.data]
    if len(given) > 1:
        fields.refuse(
            phrase("A task has one world. Take out {one} or {other}.", one=given[0], other=given[1]), given[1]
        )
    if not given:
        return {}
    text = fields.take(given[0], str)
    return {"data": maps[text]} if given == ["map_file"] else {"name" if given == ["world"] else "map": text}


def read_task(fields: Fields, maps: dict[str, Any]) -> Task:
    """Read a task. `maps` holds the map files, already read."""
    fields.only(f"{TOP} {HEADINGS}")
    levels, title = _levels(fields), fields.text("title")
    names = fields.data.keys()
    needs_check = names & {"controls", "right", "wrong"} or ("activity" not in names and "ask" in names)
    if not levels and (needs_check or not names & {"predict", "question", "activity"}):
        fields.refuse(phrase("Say when the task is done, like check = { finishes = true }."), "ask")
    activity = fields.text("activity", "")
    if not re.fullmatch("[a-z0-9/-]*", activity):
        fields.refuse(
            phrase('An activity is a name, like "course/q-learner", not {activity}.', activity=quoted(activity)),
            "activity",
        )
    return Task(
        id=id_of(fields.name),
        title=title,
        section=fields.text("section", ""),
        goal=fields.text("goal"),
        minutes=_whole(fields, "minutes", 5, 1, 120),
        world=_world(fields, maps),
        activity=activity,
        predictions=tuple(read_question(table, predicts=True) for table in fields.tables("predict")),
        ask=fields.text("ask", NEEDED if levels else ""),
        starter=fields.take("starter", dict, {}),
        controls=tuple(dict.fromkeys(fields.words("controls"))),
        limits=fields.take("limits", dict, {}),
        levels=levels,
        hints=fields.words("hints"),
        right=fields.take("right", dict, NEEDED if levels else {}),
        wrong=tuple(_wrong(table, bool(activity) and "controls" not in names) for table in fields.tables("wrong")),
        questions=tuple(map(read_question, fields.tables("question"))),
        explain=fields.text("explain", ""),
        notes=fields.text("notes", ""),
        claims=tuple(map(read_claim, fields.tables("claim"))),
        diagnose=fields.take("diagnose", bool, True),
        swap=fields.text("swap", ""),
        most_steps=_whole(fields, "most_steps", MOST_STEPS, 1, 10 * MOST_STEPS),
        pups=_whole(fields, "pups", PUPS, PUPS, 5 * PUPS),
    )


def read_lesson(fields: Fields) -> Lesson:
    """Read a lesson: its parts, and its exit questions."""
    fields.only("version title goal notes extra part exit")  # verbatim
    parts = []
    for table in fields.tables("part"):
        table.only("minutes title tasks notes", ["goal", "extra"])  # verbatim
        minutes = _whole(table, "minutes", NEEDED, 1, 120)
        parts.append(Part(minutes, table.text("title"), table.words("tasks"), table.text("notes", "")))
    questions = tuple(map(read_question, fields.tables("exit")))
    title, goal, notes = fields.text("title"), fields.text("goal"), fields.text("notes", "")
    lesson = Lesson(id_of(fields.name), title, goal, tuple(parts), fields.words("extra"), questions, notes)
    if len(questions) != EXIT_QUESTIONS:
        fields.refuse(
            phrase(
                "A lesson ends with {exit_questions} questions. Start each with the heading [[exit]].",
                exit_questions=EXIT_QUESTIONS,
            ),
            "exit",
        )
    if not 1 <= len(lesson.tasks) <= MOST_TASKS or len(set(lesson.tasks)) < len(lesson.tasks):
        fields.refuse(
            phrase(
                'A lesson has 1 to {most_tasks} different tasks. List them like tasks = ["gamma"].',
                most_tasks=MOST_TASKS,
            ),
            "part",
        )
    return lesson


def read_words(fields: Fields) -> list[Word]:
    """Read entries for the glossary."""
    fields.only("version word")
    words = []
    for table in fields.tables("word"):
        table.only("word means like also")  # verbatim
        words.append(Word(table.text("word"), table.text("means"), table.text("like", ""), table.text("also", "")))
    return words


def read_any(fields: Fields, maps: dict[str, Any]) -> Task | Lesson | list[Word]:
    """Read a file as whatever its headings show it to be."""
    check_version(fields)
    if not id_of(fields.name):
        fields.refuse(phrase("Give this file a name with letters in it, like my-maze.toml."))
    if "part" in fields.data or "exit" in fields.data:
        return read_lesson(fields)
    return read_words(fields) if "word" in fields.data else read_task(fields, maps)
