"""How a task looks: the world in the one frame, and one thing to do beside it."""

from typing import TYPE_CHECKING

from mazepup.basics.markup import Child, Markup, join, marked_up, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import number
from mazepup.course.format.prose import inline
from mazepup.course.format.shapes import MEDALS, Task
from mazepup.course.judging import Verdict
from mazepup.course.setups import Rig
from mazepup.lab.activity import frame_of
from mazepup.lab.screens.course.work import back_link, choices, medal, prose, sign
from mazepup.lab.screens.study.pieces import rating
from mazepup.lab.screens.task.pieces import mark_of, medal_aims, next_button, shown, won_earlier
from mazepup.lab.screens.task.playing import Playing
from mazepup.lab.screens.task.showing import Showing
from mazepup.lab.widgets.controls import button, fold
from mazepup.pictures.page.picture import Picture

if TYPE_CHECKING:
    from mazepup.lab.screens.task.screen import TaskScreen

STEP_NAMES = {
    "predict": deferred("Predict"),
    "try": deferred("Try it"),
    "question": deferred("Question"),
    "done": deferred("Why"),
}
NUMBERED = {"predict": deferred("Predict {number}"), "question": deferred("Question {number}")}
# By level, with a tick in place 0.
WON = (deferred("Task done!"), deferred("You won bronze!"), deferred("You won silver!"), deferred("You won gold!"))


def view(screen: "TaskScreen") -> Markup:
    kind, _ = screen.step
    if kind == "try":
        body = try_step(screen)
    else:
        world, side = {"predict": predict_step, "question": question_step, "done": done_step}[kind](screen)
        words = tag("div", side, class_="task-side", id=f"task-side-{kind}", data_once=True)
        frame = frame_of(world, words, "task-asking") if world else tag("div", words, class_="task-words-only")
        body = tag("div", frame, class_="task-room", id="task-asking")
    return tag("div", heading(screen), body, class_="task-screen", id=f"task-{screen.task.id}")


def heading(screen: "TaskScreen") -> Markup:
    lesson, kinds = screen.lesson, [kind for kind, _ in screen.steps]
    back = back_link(phrase("Lesson"), f"#course/{lesson.id}") if lesson else back_link(phrase("Course"), "#course")
    steps = []
    for place, (kind, at) in enumerate(screen.steps):
        name = phrase(NUMBERED[kind], number=at + 1) if kinds.count(kind) > 1 else phrase(STEP_NAMES[kind])
        is_past = screen.is_past((kind, at))
        steps.append(
            button(
                str(at + 1) if at else name,
                "go_on",
                data_value=str(place),
                aria_label=phrase("{step}, done", step=name) if is_past else name,
                aria_current="step" if (kind, at) == screen.step else None,
                class_="task-past" if is_past else None,
            )
        )
    places = tag("nav", steps, aria_label=phrase("Steps of this task"), class_="task-steps")
    return tag("div", back, tag("h1", screen.task.title), places, class_="task-heading")


def ask(text: str) -> Markup:
    return prose(text, id="task-ask", tabindex=-1)


def onward(screen: "TaskScreen") -> Markup:
    return next_button(screen.steps.index(screen.step))


def replying(words: Child) -> Markup:
    return tag("div", words, id="task-reply", tabindex=-1, role="status", class_="course-reply")


def predict_step(screen: "TaskScreen") -> tuple[Child, Child]:
    question, picked = screen.question, screen.record.predicted(screen.step[1])
    if picked is None:
        offer = choices(question, "pick", [], settled=False)
        note = tag("p", phrase("Make a guess. Then we will run it."), class_="quiet")
        return shown(screen.task, before_running(screen)), (ask(question.ask), offer, note)

    showing, is_over = screen.runs[screen.shown], all(run.is_trained for run in screen.runs)
    tabs = [
        button(run.label, "look_at", data_value=str(at), pressed=at == screen.shown)
        for at, run in enumerate(question.runs)
    ]
    under = [
        the_sum(showing) if question.show == "update" else None,
        tag("div", tabs, class_="row", role="group", aria_label=phrase("Runs")) if len(tabs) > 1 else None,
        tag("p", showing.sentence()) if question.show != "update" else None,
    ]
    choice = question.choices[picked]
    if is_over:
        said = phrase("You got it!") if choice.right else phrase("A surprise!")
        reply = join(tag("p", tag("b", said), " ", inline(choice.reply)), prose(question.explain))
    else:
        reply = tag("p", marked_up("You said: {choice}. Watch!", choice=tag("b", inline(choice.text))))
    skip = button(phrase("Skip to the end"), "skip", id="task-next")
    side = (
        ask(question.ask),
        choices(question, "pick", [picked], settled=True) if is_over else None,
        replying(reply),
        tag("div", onward(screen) if is_over else skip, class_="row", id="task-onward"),
    )
    return (shown(screen.task, showing.picture()), tag("div", under, class_="task-under")), side


def the_sum(showing: Showing) -> Child:
    """The last update as three numbers, with the whole formula for those who ask."""
    step = showing.agent.last_step
    if step is None:
        return None

    def coloured(value: float, role: str) -> Markup:
        return tag("b", number(value), class_=f"mp-part mp-{role}")

    marks = (
        marked_up("was {value}", value=coloured(step.old, "old")),
        marked_up("is now {value}", value=coloured(step.new, "new")),
        marked_up("target {value}", value=coloured(step.reward + step.gamma * step.future, "reward")),
    )
    whole = fold(phrase("The whole sum"), showing.agent.explain().formula().html(), id="task-sum")
    return tag("p", [tag("span", mark) for mark in marks], class_="task-line"), whole


def before_running(screen: "TaskScreen") -> Picture:
    """The world that a prediction is about. Before a sum, that is the table as it stood one step earlier."""
    question = screen.question
    run = question.runs[0]
    task = screen.task.for_claim(run)
    if question.show == "update" and len(run.setup.get("actions", [])) > 1:
        rig = Rig(task, {**run.setup, "actions": run.setup["actions"][:-1]})
        return Showing(rig.agent(run.seed), show="before").picture()
    picture: Picture = Rig(task, run.setup).world.picture()
    return picture


def resting_world(screen: "TaskScreen") -> Child:
    """Whatever was last on the board."""
    task = screen.task
    if screen.trying and task.world:
        return shown(task, screen.trying.check.picture())
    if screen.runs:
        return shown(task, screen.runs[screen.shown].picture())
    return shown(task, Rig(task, {}).world.picture()) if task.world and not task.activity else None


def question_step(screen: "TaskScreen") -> tuple[Child, Child]:
    question, picked = screen.question, screen.picks(screen.step[1])
    solved, reply = question.right in picked, None
    if solved:
        reply = join(tag("p", tag("b", phrase("Yes!"))), prose(question.explain))
    elif picked:
        said = inline(question.choices[picked[-1]].reply)
        reply = tag("p", tag("b", phrase("Not quite.")), " ", said, " ", phrase("Try again."))
    side = (
        ask(question.ask),
        choices(question, "pick", [question.right] if solved else picked, settled=solved),
        replying(reply),
        tag("div", onward(screen), class_="row") if solved else None,
    )
    own = screen.activity.beside_questions() if screen.activity else None
    return own or resting_world(screen), side


def done_step(screen: "TaskScreen") -> tuple[Child, Child]:
    task, level = screen.task, screen.progress.level(screen.task)
    words, address = screen.onward()
    cheer = phrase(WON[level * task.has_medals]) if level else phrase("Not done yet. Here is the big idea.")
    side = (
        tag("h2", screen.work.badge(task), cheer, id="task-ask", tabindex=-1, class_="task-cheer"),
        prose(task.explain),
        rating(screen.record.rating),
        tag("div", tag("a", words, href=address, class_="button primary"), class_="row"),
        words_used(screen),
    )
    return resting_world(screen), side


def words_used(screen: "TaskScreen") -> Markup | None:
    """The glossary's entries for the words that this task puts in bold."""
    task = screen.task
    asked = [text for question in (*task.predictions, *task.questions) for text in (question.ask, question.explain)]
    text = " ".join([task.ask, task.explain, *asked]).lower()
    words = [word for word in screen.course.glossary if f"**{word.word.lower()}**" in text]
    entries = tag("dl", [(tag("dt", word.word), tag("dd", inline(word.means))) for word in words])
    return tag("details", tag("summary", phrase("Words in this task")), entries, class_="task-words") if words else None


def try_step(screen: "TaskScreen") -> Markup:
    """What is asked, and under it the frame, where the verdict comes straight after the main buttons."""
    task, playing, won = screen.task, screen.playing, min(screen.record.level, screen.task.top_level)
    hint, activity = None, screen.trying or screen.activity
    assert activity is not None
    if screen.hint:
        which = phrase("Hint {number} of {hints}:", number=screen.hint, hints=len(task.hints))
        hint = tag("p", tag("b", which), " ", inline(task.hints[screen.hint - 1]))
    asked = [ask(task.ask), medal_aims(task, [level.aim for level in task.levels], won) if playing else None]
    brief = (
        tag("div", asked, class_="task-asked"),
        button(phrase("Hint"), "next_hint", class_="task-help") if task.hints else None,
        tag("div", hint, role="status", class_="course-reply task-hint", id="task-hint"),
    )
    return join(
        tag("div", brief, class_="task-brief", id="task-brief"),
        tag("div", activity.view(), class_="task-room task-activity", id="task-activity"),
    )


def verdict_line(playing: Playing) -> Markup:
    """How an activity is going, and the way on once it is done."""
    task, won = playing.task, min(playing.record.level, playing.task.top_level)
    next_ = next_button(len(task.predictions)) if won else None
    return tag("div", replying(standing(task, playing.verdict, won)), next_, class_="task-standing", id="task-standing")


def standing(task: Task, verdict: Verdict | None, won: int) -> Markup:
    """The verdict on an activity as it is now, and anything better that was won before."""
    if won > (0 if verdict is None else verdict.level):
        mark = medal(MEDALS[won - 1]) if task.has_medals else sign(True, "")
        headline = won_earlier(task, won)
    elif verdict is not None and (verdict.passed or verdict.reply):
        mark, headline = mark_of(verdict), verdict.headline
    else:
        mark, headline = tag("span", class_="course-ring course-begun"), ""
    waiting = None if won else phrase("This is not checked yet.")
    now = waiting if verdict is None else (verdict.shortfall, " ", inline(verdict.reply))
    return tag("div", mark, tag("p", tag("b", headline), " ", now), class_="task-verdict")
