"""Making sure that a task's world, settings and checks mean something, before any agent is trained."""

import ast
from functools import partial
from typing import Any

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase
from mazepup.basics.scene import TILE_NAMES
from mazepup.basics.settings import check_number, check_word
from mazepup.basics.words import quoted
from mazepup.basics.world_info import info_of
from mazepup.course.answers import starting_answer, whole_answer
from mazepup.course.checks import all_checks, check_named, is_range, vet_range, vet_wanted
from mazepup.course.format.shapes import MEDALS, Task
from mazepup.course.format.source import Fields, no_such
from mazepup.course.setups import PROGRAMS, Rig, bare_world
from mazepup.training.agent import Agent


def vet_task(task: Task, fields: Fields) -> None:
    """Refuse, at its line, anything in a task that could not be used."""
    if task.is_played:
        _vet_played(task, fields)
        return
    with fields.at("map" if "map" in fields.data else "world"):
        world = bare_world(task)
    if world is None and (task.all_claims or (task.levels and "world" not in task.controls)):
        fields.refuse(phrase('This task needs a world. Add world = "classic", or a map of your own.'))
    _vet_setup(task._replace(starter={}), fields.table("starter"))
    _vet_controls(task, fields, world)
    for medal in MEDALS if task.has_medals else ():
        _vet_checks(fields.table(medal).table("check"))
        _vet_answer(task, fields.table(medal).table("example"))
    _vet_checks(fields.table("check"))
    _vet_answer(task, fields.table("right"))
    for wrong in fields.tables("wrong"):
        _vet_answer(task, wrong.table("answer"))
        if "when" not in wrong.data and set(task.controls) & set(PROGRAMS):
            wrong.refuse(phrase('Say when a program gets this reply, like when = { stopped_by = "loop" }.'))
        _vet_checks(wrong.table("when"), task)
    _vet_claims(task, fields)


def _vet_claims(task: Task, fields: Fields) -> None:
    runs = [run for prediction in fields.tables("predict") for run in prediction.tables("run")]
    for claim, table in zip(task.all_claims, (*runs, *fields.tables("claim")), strict=True):
        with table.at("world"):
            _try(task.for_claim(claim), {})
        _vet_setup(task.for_claim(claim), table.table("settings"))
        _vet_checks(table.table("see"))


def _vet_played(task: Task, fields: Fields) -> None:
    """The activity itself checks the starter and the answers, when the task is proved."""
    for table in (fields, *(fields.table(medal) for medal in MEDALS if task.has_medals)):
        _vet_checks(table.table("check"))
    for wrong in fields.tables("wrong"):
        if "when" not in wrong.data:
            wrong.refuse(phrase("Say when a pupil gets this reply. Add a when, written like the task's check."))
        _vet_checks(wrong.table("when"))
    _vet_claims(task, fields)


def _vet_controls(task: Task, fields: Fields, world: Any) -> None:
    names = [*Agent.settings(), *(world.settings() if world else ()), "episodes", "more_episodes", "actions", *PROGRAMS]
    names += ["start", "goal", "squares", "table"] * bool(info_of(world).maze)
    with fields.at("controls"):
        if task.levels and not task.controls:
            raise BadValueError(phrase('Say what the pupil may change, like controls = ["gamma"].'))
        for name in task.controls:
            check_word(phrase("control"), name, names)
            if name in PROGRAMS and (len(task.controls) > 1 or name not in task.starter):
                raise BadValueError(
                    phrase("A program is a task's only control, and starter.{name} holds its first text.", name=name)
                )
            if name == "give_up" and task.starter.get(name, False) is False:
                raise BadValueError(phrase("Give give_up a number to start from, like starter = { give_up = -5 }."))
    for name, limits in task.limits.items():
        with fields.at("limits", name):
            check_word(phrase("control"), name, task.controls)
            if name == "squares" and isinstance(limits, list) and limits:
                for kind in limits:
                    check_word(phrase("kind of square"), kind, list(TILE_NAMES.values()))
            elif name == "senses" and isinstance(limits, list):
                Rig(task, {name: limits})
            elif not isinstance(limits, list) or len(limits) != 3:
                raise BadValueError(
                    phrase("Limits are [lowest, highest, step], like [0, 1, 0.1], not {limits}.", limits=quoted(limits))
                )
            elif not check_number(phrase("The lowest value"), limits[0]) < check_number(
                phrase("The highest value"), limits[1]
            ):
                raise BadValueError(phrase("The lowest value goes first, then the highest, then the step."))
            else:
                check_number(phrase("The step"), limits[2], 1e-6)
                for end in limits[:2]:
                    Rig(task, {name: end}).agent(1)
    with fields.at("starter"):
        whole_answer(task, starting_answer(task))


def _vet_setup(task: Task, fields: Fields) -> None:
    fields.check_each(partial(_try, task))


def _try(task: Task, setup: dict[str, Any]) -> None:
    for name in setup.keys() & PROGRAMS:
        try:
            ast.parse(setup[name])  # This only reads it.
        except (SyntaxError, TypeError, ValueError, RecursionError, MemoryError) as error:
            raise BadValueError(
                phrase('{name} must be Python, between """ and """. Python says: {error}.', name=name, error=error)
            ) from None
    rig = Rig(task, setup)
    if rig.world is not None:
        rig.agent(1)


def _vet_answer(task: Task, fields: Fields) -> None:
    _vet_setup(task, fields)
    fields.check_each(partial(whole_answer, task))


def _vet_checks(fields: Fields, task: Task | None = None) -> None:
    """With a `task`, the table is a `when`, which may name its controls too."""
    controls = starting_answer(task) if task else {}

    def vet(table: dict[str, Any]) -> None:
        for name, wanted in table.items():
            if name in all_checks():
                vet_wanted(name, wanted)
                if name == "fixed_by" and task:
                    check_word(phrase("control"), wanted, task.controls)
            elif not task:
                check_named(name)
            elif name not in controls:
                problem = phrase("There is no check or control called {name}.", name=quoted(name))
                raise BadValueError(no_such(problem, name, [*controls, *sorted(all_checks())]))
            elif is_range(wanted) or type(controls[name]) in (int, float):
                vet_range(name, wanted)
            else:
                _try(task, {name: wanted})

    fields.check_each(vet)
