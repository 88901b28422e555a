"""Doing a task in Python: open it, take its agent, change it, and have it checked."""

from collections.abc import Mapping
from typing import Any

from mazepup.basics.errors import BadTypeError, BadValueError, NotFoundError
from mazepup.basics.files import FileName
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_whole, check_word
from mazepup.basics.words import listing, sentences
from mazepup.course.answers import NotAllowedError, answer_of, starting_answer, whole_answer
from mazepup.course.causes import REMEDIES
from mazepup.course.format.prose import plain
from mazepup.course.format.shapes import Question, Setup, Task
from mazepup.course.judging import Judging, Verdict, aim_of, judge
from mazepup.course.loading import load_course
from mazepup.course.setups import PROGRAMS, Rig, by_cell
from mazepup.pictures.page.picture import Page, Picture, Words
from mazepup.pictures.page.showable import Showable
from mazepup.training.agent import Agent
from mazepup.worlds.built_in import options_as_python

LETTERS = "abcd"
AIMS = {"bronze": deferred("Bronze: {aim}"), "silver": deferred("Silver: {aim}"), "gold": deferred("Gold: {aim}")}


def program_name(task: Task) -> str:
    """What the pupil writes in this task ("reward", "rule" or "world"), if anything."""
    return next((name for name in task.controls if name in PROGRAMS), "")


class OpenTask(Showable):
    """A task that is being worked on. Print it to read it."""

    def __init__(self, task: Task) -> None:
        self._task, self._hints = task, 0

    def _in_python(self) -> Task:
        if self._task.is_played:
            raise BadValueError(phrase("This task is done in the lab. Open mazepup.html#task/{id}", id=self._task.id))
        return self._task

    def agent(self) -> Agent:
        """A new agent in a new world, set up as the task starts."""
        task = self._in_python()
        if not task.world:
            raise BadValueError(
                phrase("This task has no world of its own, so it has no agent. Print the task to read it.")
            )
        rig = Rig(task, starting_answer(task))
        return rig.trained(1) if "then" in task.starter else rig.agent(None)

    def check(self, work: Any = None, /, **settings: Any) -> Verdict:
        """Check an agent, some settings, or the function or world that you wrote. New pups are trained to try it."""
        task, name = self._in_python(), program_name(self._task)
        try:
            if name and work is not None:
                settings[name] = getattr(work, name, None) if isinstance(work, Agent) else work
            elif work is not None:
                settings = answer_of(task, work) | settings
            return judge(task, settings)
        except NotAllowedError as error:
            return Verdict(0, found=str(error))

    def hint(self) -> Words:
        """The next hint. Each gives away more than the last."""
        hints = self._task.hints
        self._hints = min(self._hints + 1, len(hints))
        return Words(
            phrase(
                "Hint {number} of {count}: {hint}",
                number=self._hints,
                count=len(hints),
                hint=plain(hints[self._hints - 1]),
            )
            if hints
            else phrase("No hints.")
        )

    def explain(self) -> Words:
        """What the task shows."""
        return Words(plain(self._task.explain))

    def answer(self, question: int, letter: str) -> Picture:
        """Answer a question, like `task.answer(1, "b")`. A prediction is then run."""
        task, questions = self._task, (*self._task.predictions, *self._task.questions)
        if not questions:
            raise NotFoundError(phrase("This task has no questions. Use task.check(agent)."))
        asked = questions[check_whole(phrase("The question"), question, 1, len(questions)) - 1]
        choice = asked.choices[
            LETTERS.index(check_word(phrase("choice"), str(letter).lower(), [*LETTERS[: len(asked.choices)]]))
        ]
        if not (choice.right or asked.runs):
            return Words(sentences(phrase("Not quite."), plain(choice.reply)))
        seen: list[Picture] = []
        for run in asked.runs:
            agent = Rig(task.for_claim(run), run.setup).trained(run.seed)
            shown = {"route": agent.route(), "episode": agent.history, "update": agent.explain()}[asked.show]
            seen += [Words(f"{run.label}:"), shown.picture()]
        said = phrase("Yes!") if choice.right else phrase("A surprise!")
        return Page(*seen, Words(sentences(said, plain(asked.explain))))

    @property
    def program(self) -> str:
        """A program to start from."""
        return starter_program(self._in_python(), starting_answer(self._task), in_lab=False)

    def picture(self) -> Picture:
        task = self._task
        questions = [_worded(at, asked) for at, asked in enumerate((*task.predictions, *task.questions), 1)]
        aims = [phrase(AIMS[level.medal], aim=aim_of(task, level)) for level in task.levels if level.medal]
        how = phrase("print(task.program) gives you a program to start from. task.hint() helps.")
        doing = [plain(task.ask), *aims] if task.levels else []
        doing += [phrase("You may change: {controls}.", controls=listing(task.controls)), how] if task.controls else []
        doing += [phrase("Part of this task is in the lab: open mazepup.html#task/{id}", id=task.id)] * bool(
            task.activity
        )
        first = len(task.predictions)
        world = [Rig(task, {}).world.picture()] if task.world and not task.activity else []
        return Page(Words(task.title), *world, *questions[:first], Words(*doing), *questions[first:])


def _worded(at: int, question: Question) -> Words:
    choices = [f"{letter}) {plain(choice.text)}" for letter, choice in zip(LETTERS, question.choices, strict=False)]
    return Words(
        f"{at}. {plain(question.ask)}",
        *choices,
        phrase('Pick a letter, like print(task.answer({number}, "a"))', number=at),
    )


def open_task(name: str, folder: FileName | None = None) -> OpenTask:
    """Open a task by its id, like `open_task("gamma")`. A teacher's own can come from a folder."""
    return OpenTask(load_course(folder).task(name))


def list_tasks(folder: FileName | None = None) -> Picture:
    """Every task's id and title."""
    sections = load_course(folder).sections().items()
    return Page(*(Words(section, *(f"{task.id:<22}{task.title}" for task in tasks)) for section, tasks in sections))


def starter_program(task: Task, answer: Setup, *, in_lab: bool) -> str:
    """A program that sets the controls as they stand. The lab checks it by itself; elsewhere its last line does."""
    opening = f'from mazepup.course import open_task\n\ntask = open_task("{task.id}")\n'
    if name := program_name(task):
        return str(answer[name]) if in_lab else f"{opening}\n\n{answer[name]}\n\nprint(task.check({name}))\n"
    if "actions" in task.controls:
        comment = phrase('Add moves, like "right".')
        return f"{opening}print(task.check(actions={answer['actions']}))  # {comment}\n"
    rig, lines = Rig(task, answer), []
    for name, value in answer.items():
        if name == "squares":
            lines += [
                f'agent.world[{row}, {column}] = "{kind}"' for (row, column), kind in by_cell(name, value).items()
            ]
            lines += ["# " + phrase("Change a square like this: {code}", code='agent.world[1, 1] = "wall"')]
        elif name == "table":
            table = rig.agent(1).table
            lines += [
                f'agent.table[{cell}]["{move}"] = {table[cell][move]:g}' for cell in table for move in table[cell]
            ]
        elif name not in ("episodes", "more_episodes"):
            (typed,) = options_as_python({name: tuple(value) if isinstance(value, list) else value})
            lines.append(f"agent{'' if name in Agent.settings() else '.world'}.{typed.replace('=', ' = ', 1)}")
    episodes = rig.more_episodes if "then" in task.starter else rig.episodes
    lines += [f"agent.train({episodes})"] * ("table" not in task.controls)
    lines += ["print(agent.route())", *["print(task.check(agent))"] * (not in_lab)]
    return f"{opening}agent = task.agent()\n\n" + "\n".join(lines) + "\n"


def after_run(names: Mapping[str, Any], task_id: str) -> dict[str, Any]:
    """Called in the lab's code worker. Settings go back to be judged; a function or a world has to be judged here."""
    task = load_course().task(task_id)
    name = program_name(task)
    if (name or "agent") not in names:
        raise BadTypeError(
            phrase("The check looks for something called {name}, but your program has none.", name=name or "agent")
        )
    if not name:
        answer = answer_of(task, names["agent"])
        return {"answer": whole_answer(task, answer)}
    judging = Judging(task, {name: names[name]})
    verdict = judging.finish()
    route = judging.typical.trial.route if judging.typical else None
    if route and not task.world:
        names.get("print", print)(route)
    return {"verdict": list(verdict), "route": route.cells() if route and task.world else []}


def verdict_from(task: Task, sent: Any) -> Verdict:
    """Read the verdict that `after_run` sent. A program could have forged it, so none of it is trusted."""
    verdict = Verdict(*sent)
    level, wrong = range(len(task.levels) + 1).index(verdict.level), task.wrong_answers.get(verdict.why)
    found = "" if level == len(task.levels) else str(verdict.found)[:500]
    if level:
        return Verdict(level, task.levels[level - 1].medal, found)
    why = verdict.why if wrong or verdict.why in REMEDIES else ""
    return Verdict(0, "", found, wrong.reply if wrong else "", str(verdict.cause)[:500], why)
