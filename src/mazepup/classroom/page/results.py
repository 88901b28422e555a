"""The parts of the teacher's page that show what a class found: predictions, curves, board, quiz and results."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence

from mazepup.basics.markup import Child, Markup, tag
from mazepup.basics.messages import phrase, plural
from mazepup.basics.words import sentences
from mazepup.classroom import medals
from mazepup.classroom.school import School
from mazepup.classroom.store import Room
from mazepup.course.activities.quiz import QUIZ
from mazepup.course.format.prose import inline
from mazepup.course.format.shapes import MEDALS
from mazepup.course.progress.collecting import tallies
from mazepup.lab.screens.course.results import tally_view
from mazepup.lab.screens.course.work import medal, sign
from mazepup.lab.screens.join_quiz.screen import VOTES
from mazepup.lab.screens.quiz.card import reason, stage
from mazepup.lab.widgets.controls import button
from mazepup.pictures.charts.curve import Curve
from mazepup.pictures.charts.lines import Chart

MOST_PREDICTIONS = 6


def tally(rows: Sequence[tuple[Child, bool, int]]) -> Markup:
    """A bar for each answer: its words, whether it is right, and how many gave it."""
    total = max(1, sum(votes for *_, votes in rows))
    bars = [
        tag(
            "li",
            sign(is_right, phrase("Right:") if is_right else phrase("Wrong:")),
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
    return tag("nav", links, aria_label=phrase("Tasks"), class_="row room-chooser") if len(links) > 1 else None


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
    heading = tag("h1", phrase("The commonest wrong predictions"))
    return heading, shown if cards else tag("p", phrase("There are none yet."))


def curves(school: School, room: Room, place: str) -> Child:
    places = [one for one in school.store.places(room, "curve") if one.removeprefix("task/") not in school.absent]
    if not places:
        none = phrase("None yet. Send everyone to the maze, and have them press Train.")
        return tag("h1", phrase("Everyone's curves")), tag("p", none)
    place = place if place in places else "maze" if "maze" in places else places[0]
    lines = [
        Curve.through(nickname, sorted(json.loads(details)["points"]))
        for nickname, details in school.store.latest(room, "curve", place)
    ]
    ask = phrase("A line for each pupil's latest pup, in the same maze. Even with the same settings, they differ. Why?")
    if place != "maze":
        ask = phrase("A line for each pupil's latest pup. A check always has the same luck; Watch draws its own.")
    charts = [  # A chart's words shrink with it, so a phone has its own.
        tag("div", Chart(lines, phrase("episode"), phrase("steps"), size=size).html(), class_=look)
        for look, size in (("room-chart-wide", (800, 290)), ("room-chart-narrow", (340, 300)))
    ]
    return (
        tag("h1", plural("{place}: {n} curve", "{place}: {n} curves", len(lines), place=school.title_of(place))),
        chooser(room, "curves", {other: school.title_of(other) for other in places}, place),
        tag("div", charts, tag("p", ask), class_="card room-chart"),
    )


def winner_row(winner: medals.Winner, is_a_race: bool) -> Markup:
    note = ""
    if winner.steps is None:
        note = phrase("not confirmed")
    elif is_a_race:
        note = plural("{n} step on average", "{n} steps on average", winner.steps)
    return tag("li", medal(MEDALS[winner.level - 1]), tag("b", winner.nickname), tag("span", note) if note else None)


def board(school: School, room: Room, name: str) -> Child:
    store, tasks = school.store, school.course.tasks
    everyone = {pupil: school.progress(pupil) for pupil in school.pupils(room)}
    won = [name for name in school.challenges if any(one.level(tasks[name]) for one in everyone.values())]
    names = [name for name in dict.fromkeys([*store.places(room, "entry"), *won]) if name in school.challenges]
    if not names:
        none = phrase("Nobody has won a medal yet. Send everyone to a challenge.")
        return tag("h1", phrase("The board")), tag("p", none)
    task = tasks[name if name in names else names[0]]
    winners = medals.winners(store, {pupil: one.level(task) for pupil, one in everyone.items()}, task)
    is_a_race, waiting = medals.is_a_race(task), medals.waiting(store, room, task)
    about = [phrase("Best medal first, then first to win it.")]
    if is_a_race:
        about = [
            phrase("Best medal first, then fewest steps of training, averaged over the pups that an answer trains.")
        ]
    about.append(phrase("This computer tries every answer again."))
    if waiting:
        about.append(phrase("Still to check: {waiting}.", waiting=waiting))
    elif any(winner.steps is None for winner in winners):
        about.append(phrase("To confirm a medal, the pupil can win it again in this class."))
    rows = [winner_row(winner, is_a_race) for winner in winners]
    return (
        tag("h1", task.title),
        chooser(room, "board", {other: tasks[other].title for other in names}, task.id),
        tag("p", sentences(*about), class_="quiet"),
        tag("ol", rows, class_="card room-board") if rows else None,
    )


def results(school: School, room: Room, _: str) -> Child:
    """What result codes would show, with no codes."""
    found = [result for pupil in school.pupils(room) for result in school.progress(pupil).finished()]
    shown = [tally_view(one, school.course) for one in tallies(found)]
    about = phrase("A pupil counts here once they have answered a lesson's exit questions. You need no result codes.")
    return (
        tag("h1", phrase("How did the class do?")),
        tag("p", sentences("" if found else phrase("Nobody has finished a lesson yet."), about), class_="quiet"),
        tag("div", tag("div", shown), class_="card course-results") if shown else None,
    )


def quiz(school: School, room: Room, _: str) -> Child:
    if room.question is None:
        about = phrase(
            "{questions} true-or-false questions. Everyone answers on their own screen. Only the totals are shown.",
            questions=len(QUIZ),
        )
        start = button(phrase("Start the quiz"), "quiz", class_="primary")
        return tag("h1", phrase("Show of hands")), tag("p", about), tag("p", start)
    statement = QUIZ[room.question]
    votes = Counter(json.loads(details)["said"] for _, details in school.store.latest(room, "vote", room.ballot))
    here = max(votes.total(), sum(bool(school.here(pupil.id)) for pupil in school.pupils(room)))
    below: Child = tag("p", phrase("Hands up: {up} of {here}", up=votes.total(), here=here), class_="quiz-reason")
    onward = phrase("Show the answer")
    if room.is_shown:
        rows = [(phrase(words), said == statement.true, votes[said]) for said, words in VOTES.items()]
        below = tally(rows), tag("p", reason(statement))
        onward = phrase("Next question") if room.question + 1 < len(QUIZ) else phrase("Finish")
    presses = button(onward, "quiz", id="quiz-on", class_="primary"), button(phrase("End the quiz"), "end_quiz")
    kicker = phrase("Question {number} of {questions}: true or false?", number=room.question + 1, questions=len(QUIZ))
    card = stage(kicker, phrase(statement.text), below, tag("div", presses, class_="row"))
    return tag("h1", phrase("Show of hands"), class_="visually-hidden"), tag("div", card, class_="games quiz-projector")
