"""The parts of the teacher's page that show what a class found: predictions, curves, board, quiz and results."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence

from mazepup.basics.markup import Child, Markup, tag
from mazepup.basics.words import count
from mazepup.classroom.school import School
from mazepup.classroom.store import Room
from mazepup.course.activities.quiz import QUIZ
from mazepup.course.format.prose import inline
from mazepup.course.format.shapes import MEDALS
from mazepup.course.progress.collecting import tallies
from mazepup.lab.screens.course.results import tally_view
from mazepup.lab.screens.course.work import medal, sign
from mazepup.lab.screens.quiz.screen import reason, stage
from mazepup.lab.widgets.controls import button
from mazepup.pictures.charts.lines import Chart, Series

MOST_PREDICTIONS = 6


def tally(rows: Sequence[tuple[Child, bool, int]]) -> Markup:
    """A bar for each answer: its words, whether it is right, and how many gave it."""
    total = max(1, sum(votes for *_, votes in rows))
    bars = [
        tag(
            "li",
            sign(is_right, "Right:" if is_right else "Wrong:"),
            tag("span", words),
            tag("b", votes),
            style=f"--share:{100 * votes // total}%",
            class_="room-right" if is_right else None,
        )
        for words, is_right, votes in rows
    ]
    return tag("ul", bars, class_="room-tally")


def chooser(room: Room, panel: str, titles: Mapping[str, str], chosen: str) -> Markup | None:
    links = [
        tag("a", title, href=f"#{room.id}/{panel}/{place}", class_="button", aria_current=place == chosen and "true")
        for place, title in sorted(titles.items(), key=lambda pair: pair[1])
    ]
    return tag("nav", links, aria_label="Tasks", class_="row room-chooser") if len(links) > 1 else None


def predictions(school: School, room: Room, _: str) -> Child:
    made: dict[tuple[str, int], Counter[int]] = {}
    for pupil in school.pupils(room):
        for name, record in school.progress(pupil).records.items():
            for at, choice in enumerate(record.predictions):
                if choice is not None:
                    made.setdefault((name, at), Counter())[choice] += 1
    cards = []
    for (name, at), votes in sorted(made.items()):
        task = school.course.tasks[name]
        question = task.predictions[at]
        if commonest := max((votes[choice] for choice in votes if choice != question.right), default=0):
            rows = [(inline(choice.text), choice.right, votes[place]) for place, choice in enumerate(question.choices)]
            card = tag("div", tag("h2", task.title), tag("p", inline(question.ask)), tally(rows), class_="card stack")
            cards.append((commonest, card))
    cards.sort(key=lambda pair: -pair[0])
    shown = tag("div", [card for _, card in cards[:MOST_PREDICTIONS]], class_="room-cards room-wide")
    return tag("h1", "The commonest wrong predictions"), shown if cards else tag("p", "There are none yet.")


def curves(school: School, room: Room, place: str) -> Child:
    places = [one for one in school.store.places(room, "curve") if one.removeprefix("task/") not in school.absent]
    if not places:
        return tag("h1", "Everyone's curves"), tag(
            "p", "None yet. Send everyone to the maze, and have them press Train."
        )
    place = place if place in places else "maze" if "maze" in places else places[0]
    lines = [
        Series(nickname, *zip(*sorted(json.loads(details)["points"]), strict=True))
        for nickname, details in school.store.latest(room, "curve", place)
    ]
    ask = "A line for each pupil's latest pup, in the same maze. Even with the same settings, they differ. Why?"
    if place != "maze":
        ask = "A line for each pupil's latest pup. A check always has the same luck; New pup draws its own."
    return (
        tag("h1", f"{school.title_of(place)}: {count(len(lines), 'curve')}"),
        chooser(room, "curves", {other: school.title_of(other) for other in places}, place),
        tag("div", Chart(lines, "episode", "steps", size=(800, 290)).html(), tag("p", ask), class_="card room-chart"),
    )


def board(school: School, room: Room, name: str) -> Child:
    names = [name for name in school.store.places(room, "entry") if name in school.challenges]
    if not names:
        return tag("h1", "The board"), tag("p", "Nobody has won a medal yet. Send everyone to a challenge.")
    task = school.course.tasks[name if name in names else names[0]]
    is_a_race = any("effort" in level.check for level in task.levels)
    query = """SELECT nickname, level, steps FROM pupils JOIN events ON pupil = pupils.id
    WHERE room = ? AND kind = 'entry' AND place = ? ORDER BY events.id"""
    entries = school.store.all(query, room.id, task.id)
    best: dict[str, tuple[int, int]] = {}
    for nickname, level, steps in sorted(
        (entry for entry in entries if entry[1]), key=lambda entry: (-entry[1], entry[2] * is_a_race)
    ):
        best.setdefault(nickname, (level, steps))
    rows = [
        tag(
            "li", medal(MEDALS[level - 1]), tag("b", nickname), tag("span", count(steps, "step")) if is_a_race else None
        )
        for nickname, (level, steps) in best.items()
    ]
    waiting = sum(level is None for _, level, _ in entries)
    order = "Fewest steps of training first." if is_a_race else "Best medal first, then first to win it."
    still = f" Still to check: {waiting}." * bool(waiting)
    return (
        tag("h1", task.title),
        chooser(room, "board", {other: school.course.tasks[other].title for other in names}, task.id),
        tag("p", f"{order} This computer has tried every answer again.{still}", class_="quiet"),
        tag("ol", rows, class_="card room-board") if rows else None,
    )


def results(school: School, room: Room, _: str) -> Child:
    """What result codes would show, with no codes."""
    found = [result for pupil in school.pupils(room) for result in school.progress(pupil).finished()]
    shown = [tally_view(one, school.course) for one in tallies(found)]
    about = "A pupil counts here once they have answered a lesson's exit questions. You need no result codes."
    return (
        tag("h1", "How did the class do?"),
        tag("p", "Nobody has finished a lesson yet. " * (not found), about, class_="quiet"),
        tag("div", tag("div", shown), class_="card course-results") if shown else None,
    )


def quiz(school: School, room: Room, _: str) -> Child:
    if room.question is None:
        about = f"{len(QUIZ)} true-or-false questions. Everyone answers on their own screen. Only the totals are shown."
        return tag("h1", "Show of hands"), tag("p", about), tag("p", button("Start the quiz", "quiz", class_="primary"))
    statement = QUIZ[room.question]
    votes = Counter(json.loads(details)["said"] for _, details in school.store.latest(room, "vote", room.ballot))
    here = sum(bool(school.standing(pupil).where) for pupil in school.pupils(room))
    below: Child = tag("p", f"Hands up: {votes.total()} of {max(here, votes.total())}", class_="quiz-reason")
    if room.is_shown:
        rows = [(str(said), said == statement.true, votes[said]) for said in (True, False)]
        below = tally(rows), tag("p", reason(statement))
    onward = "Show the answer" if not room.is_shown else "Next question" if room.question + 1 < len(QUIZ) else "Finish"
    presses = button(onward, "quiz", id="quiz-on", class_="primary"), button("End the quiz", "end_quiz")
    kicker = f"Question {room.question + 1} of {len(QUIZ)}: true or false?"
    card = stage(kicker, statement.text, below, tag("div", presses, class_="row"))
    return tag("h1", "Show of hands", class_="visually-hidden"), tag("div", card, class_="games quiz-projector")
