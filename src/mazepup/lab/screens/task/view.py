"""How a task looks: the world on one side, and one thing to do on the other."""

from typing import TYPE_CHECKING

from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import number
from mazepup.course.format.prose import inline
from mazepup.course.format.shapes import MEDALS, Task
from mazepup.course.judging import Verdict
from mazepup.course.setups import Rig
from mazepup.lab.screens.course.work import choices, medal, prose, sign
from mazepup.lab.screens.study.pieces import rating
from mazepup.lab.screens.task import controls as task_controls
from mazepup.lab.screens.task.showing import Showing
from mazepup.lab.widgets.controls import button, fold
from mazepup.pictures.page.picture import Picture

if TYPE_CHECKING:
    from mazepup.lab.screens.task.screen import TaskScreen

WON = (
    deferred("You did this task earlier."),
    deferred("You won bronze earlier."),
    deferred("You won silver earlier."),
    deferred("You won gold earlier."),
)
STEP_NAMES = {"predict": "Predict", "try": "Try it", "question": "Question", "done": "Why"}


def view(screen: "TaskScreen") -> Markup:
    kind, _ = screen.step
    if kind == "try" and screen.activity:
        body = activity_step(screen)
    else:
        stage, side = {"predict": predict_step, "try": try_step, "question": question_step, "done": done_step}[kind](
            screen
        )
        body = tag(
            "div",
            tag("div", side, class_="task-side", id=f"task-side-{kind}"),
            tag("div", stage, class_="task-stage", id="task-stage") if stage else None,
            class_="task-body" if stage else "task-body task-words-only",
        )
    return tag("div", heading(screen), body, class_="task-screen", id=f"task-{screen.task.id}")


def heading(screen: "TaskScreen") -> Markup:
    lesson, kinds = screen.lesson, [kind for kind, _ in screen.steps]
    back = tag(
        "a",
        "\u2039 Lesson" if lesson else "\u2039 Course",
        href=f"#course/{lesson.id}" if lesson else "#course",
        class_="course-back",
    )
    steps = []
    for place, (kind, at) in enumerate(screen.steps):
        name = STEP_NAMES[kind] + f" {at + 1}" * (kinds.count(kind) > 1)
        steps.append(
            tag(
                "button",
                str(at + 1) if at else name,
                type="button",
                data_click="go_on",
                data_value=str(place),
                aria_label=name + ", done" * screen.is_past((kind, at)),
                aria_current="step" if (kind, at) == screen.step else None,
                class_="task-past" if screen.is_past((kind, at)) else None,
            )
        )
    places = tag("nav", steps, aria_label="Steps of this task", class_="task-steps")
    return tag("div", back, tag("h1", screen.task.title), places, class_="task-heading")


def ask(text: str) -> Markup:
    return prose(text, id="task-ask", tabindex=-1)


def onward() -> Markup:
    return button("Next", "go_on", class_="primary", id="task-next")


def predict_step(screen: "TaskScreen") -> tuple[Child, Child]:
    question, picked = screen.question, screen.record.predicted(screen.step[1])
    if picked is None:
        offer = choices(question, "pick", [], settled=False)
        note = tag("p", "Make a guess. Then we will run it.", class_="quiet")
        return task_controls.shown(screen.task, before_running(screen)), (ask(question.ask), offer, note)

    showing, is_over = screen.runs[screen.shown], all(run.is_trained for run in screen.runs)
    tabs = [
        button(run.label, "look_at", data_value=str(at), pressed=at == screen.shown)
        for at, run in enumerate(question.runs)
    ]
    under = [
        the_sum(showing) if question.show == "update" else None,
        tag("div", tabs, class_="row", role="group", aria_label="Runs") if len(tabs) > 1 else None,
        tag("p", showing.sentence()) if question.show != "update" else None,
    ]
    said = "You got it!" if question.choices[picked].right else "A surprise!"
    told = join(tag("p", tag("b", said), " ", inline(question.choices[picked].reply)), prose(question.explain))
    reply = told if is_over else tag("p", "You said: ", tag("b", inline(question.choices[picked].text)), ". Watch!")
    side = (
        ask(question.ask),
        choices(question, "pick", [picked], settled=True) if is_over else None,
        tag("div", reply, id="task-reply", tabindex=-1, role="status", class_="course-reply"),
        tag(
            "div",
            onward() if is_over else button("Skip to the end", "skip", id="task-next"),
            class_="row",
            id="task-onward",
        ),
    )
    return (task_controls.shown(screen.task, showing.picture()), tag("div", under, class_="task-under")), side


def the_sum(showing: Showing) -> Child:
    """The last update as three numbers, with the whole formula for those who ask."""
    step = showing.agent.last_step
    if step is None:
        return None
    numbers = (
        ("was", step.old, "old"),
        ("is now", step.new, "new"),
        ("target", step.reward + step.gamma * step.future, "reward"),
    )
    marks = [
        tag("span", f"{name} ", tag("b", number(value), class_=f"mp-part mp-{role}")) for name, value, role in numbers
    ]
    whole = fold("The whole sum", showing.agent.explain().formula().html(), id="task-sum")
    return tag("p", marks, class_="task-line"), whole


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


def resting_stage(screen: "TaskScreen") -> Child:
    """Whatever was last on the board."""
    if screen.trying and screen.task.world:
        return task_controls.shown(screen.task, task_controls.picture_of(screen.trying))
    if screen.runs:
        return task_controls.shown(screen.task, screen.runs[screen.shown].picture())
    return (
        task_controls.shown(screen.task, Rig(screen.task, {}).world.picture())
        if screen.task.world and not screen.activity
        else None
    )


def question_step(screen: "TaskScreen") -> tuple[Child, Child]:
    question, picked = screen.question, screen.picks(screen.step[1])
    solved, reply = question.right in picked, None
    if solved:
        reply = join(tag("p", tag("b", "Yes!")), prose(question.explain))
    elif picked:
        reply = tag("p", tag("b", "Not quite."), " ", inline(question.choices[picked[-1]].reply), " Try again.")
    side = (
        ask(question.ask),
        choices(question, "pick", [question.right] if solved else picked, settled=solved),
        tag("div", reply, id="task-reply", tabindex=-1, role="status", class_="course-reply"),
        tag("div", onward(), class_="row") if solved else None,
    )
    return screen.activity.view() if hasattr(screen.activity, "code") else resting_stage(screen), side


def done_step(screen: "TaskScreen") -> tuple[Child, Child]:
    task, level = screen.task, screen.progress.level(screen.task)
    words, address = screen.onward()
    if level and task.has_medals:
        cheer = [medal(MEDALS[level - 1]), f"You won {MEDALS[level - 1]}!"]
    else:
        cheer = [screen.work.badge(task), "Task done!" if level else "Not done yet. Here is the big idea."]
    side = (
        tag("h2", cheer, id="task-ask", tabindex=-1, class_="task-cheer"),
        prose(task.explain),
        rating(screen.record.rating),
        tag("div", tag("a", words, href=address, class_="button primary"), class_="row"),
        words_used(screen),
    )
    return resting_stage(screen), side


def words_used(screen: "TaskScreen") -> Markup | None:
    """The glossary's entries for the words that this task puts in bold."""
    task = screen.task
    asked = [text for question in (*task.predictions, *task.questions) for text in (question.ask, question.explain)]
    text = " ".join([task.ask, task.explain, *asked]).lower()
    words = [word for word in screen.course.glossary if f"**{word.word.lower()}**" in text]
    entries = [(tag("dt", word.word), tag("dd", inline(word.means))) for word in words]
    return (
        tag("details", tag("summary", "Words in this task"), tag("dl", entries), class_="task-words") if words else None
    )


def try_step(screen: "TaskScreen") -> tuple[Child, Child]:
    trying = screen.trying
    assert trying is not None
    swap = None
    if address := screen.trap_address():
        swap = (
            button("Copy a link for my partner", "copy_trap"),
            tag("a", "Mend it here", href=address, class_="button"),
        )
    side = (
        ask(screen.task.ask),
        task_controls.aims(trying),
        task_controls.controls(trying),
        tag("div", task_controls.reply(trying), id="task-reply", role="status", class_="course-reply"),
        tag("div", onward(), swap, class_="row", id="task-onward") if screen.record.level else None,
    )
    return task_controls.stage(trying), side


def activity_step(screen: "TaskScreen") -> Markup:
    task, playing, level = screen.task, screen.playing, screen.record.level
    assert playing is not None
    buttons = (
        button(phrase("Hint"), "next_hint") if task.hints and level < task.top_level else None,
        onward() if level else None,
    )
    news = tag("div", standing(task, playing.verdict, level), role="status", class_="course-reply", id="task-reply")
    hint = task_controls.hint(task.hints, screen.hint if level < task.top_level else 0)
    brief = (
        tag("div", ask(task.ask), task_controls.aims_of(task, level), class_="task-asked"),
        tag("div", news, tag("div", buttons, class_="task-help"), class_="task-news"),
        tag("div", hint, role="status", class_="course-reply task-hint", id="task-hint"),
    )
    return tag(
        "div",
        tag("div", brief, class_="task-brief"),
        tag("div", screen.activity.view(), class_="task-activity", id="task-activity"),
        class_="task-wide",
    )


def standing(task: Task, verdict: Verdict | None, won: int) -> Markup | None:
    """The verdict on an activity as it is now, and anything better that was won before."""
    if won > (0 if verdict is None else verdict.level):
        mark, headline = (
            medal(MEDALS[won - 1]) if task.has_medals else sign(True, ""),
            phrase(WON[won * task.has_medals]),
        )
    elif verdict is None:
        return None
    elif verdict.passed or verdict.reply:
        mark, headline = medal(verdict.medal) if verdict.medal else sign(verdict.passed, ""), verdict.headline
    else:
        mark, headline = tag("span", class_="course-ring course-begun"), ""
    now = (verdict.shortfall, " ", inline(verdict.reply)) if verdict is not None else None
    return tag("div", mark, tag("p", tag("b", headline), " ", now), class_="task-verdict")
