"""What the teacher's page may ask of the server. Every route here needs the teacher's secret."""

import asyncio
import secrets
from typing import Any

from fastapi import APIRouter, Depends, Request
from fastapi.responses import HTMLResponse, JSONResponse, Response
from pydantic import BaseModel, Field

from mazepup.basics.errors import BadValueError, MazepupError
from mazepup.classroom import page
from mazepup.classroom.codes import spaced
from mazepup.classroom.evidence import Pupil, pupil_of, pupils_csv, report_page, tasks_csv
from mazepup.classroom.page_study import KINDS
from mazepup.classroom.pupil_routes import token_of
from mazepup.classroom.school import School
from mazepup.classroom.store import KEPT_FOR, Room
from mazepup.course.activities.quiz import QUIZ
from mazepup.course.format.shapes import MEDALS
from mazepup.pictures.page.showable import csv_text
from mazepup.publishing.serving import Refusal, read_body

NO_SECRET = "This page is for the teacher. Open the secret link that mazepup class printed."
NO_CLASS = "That class is no longer there."


class Act(BaseModel, extra="forbid"):
    action: str = Field(max_length=20)
    route: str = Field(max_length=200)
    value: str = Field("", max_length=200)


def checked_name(typed: str) -> str:
    name = " ".join(typed.split())
    if not 0 < len(name) <= page.LONGEST_NAME:
        raise BadValueError(f"Give the class a name of up to {page.LONGEST_NAME} letters, such as 8B.")
    return name


class TeacherRoutes:
    def __init__(self, school: School) -> None:
        self.school, self.store = school, school.store
        self.router = APIRouter(prefix="/teacher", dependencies=[Depends(self.admit)])
        self.router.get("/view")(self.view)
        self.router.post("/act")(self.act)
        for route in (self.export, self.report, self.evidence, self.tasks):
            self.router.get(f"/{route.__name__}/{{number}}")(route)

    async def admit(self, request: Request) -> None:
        if not secrets.compare_digest(token_of(request).encode(), self.store.secret.encode()):
            raise Refusal(401, NO_SECRET)

    def room(self, route: str) -> Room:
        if (room := page.locate(self.school, route)[0]) is None:
            raise Refusal(404, NO_CLASS)
        return room

    async def view(self, route: str = "") -> Response:
        return HTMLResponse(page.view(self.school, route))

    async def act(self, request: Request) -> Response:
        act = await read_body(request, Act, 2_000)
        try:
            with self.store.db:
                if act.action == "add":
                    number = self.store.add_room(checked_name(act.value), self.school.today)
                    return JSONResponse({"say": "", "go": f"{number}/join"})
                room = self.room(act.route)
                said = self.change(room, act)
        except MazepupError as error:
            raise Refusal(400, str(error)) from None
        return JSONResponse({"say": said, "go": {"delete": "classes", "remove": f"{room.id}/pupils"}.get(act.action)})

    def change(self, room: Room, act: Act) -> str:
        """Do one thing to a class, and give any words for the teacher."""
        school, store = self.school, self.store
        match act.action:
            case "open" | "close":
                store.change(room, is_open=act.action == "open")
            case "rename":
                store.change(room, name=checked_name(act.value))
            case "extend":
                store.change(room, expires=str(school.today + KEPT_FOR))
            case "delete":
                store.delete("rooms", "id = ?", room.id)
                school.forget()
                return f"{room.name} is deleted."
            case "remove" | "new_pass":
                pupil = page.pupil_in(school, room, page.locate(school, act.route)[2])
                if pupil is None:
                    raise BadValueError("That pupil is no longer in the class.")
                if act.action == "new_pass":
                    return f"The new pass for {pupil.nickname} is {spaced(store.new_pass(pupil))}."
                store.delete("pupils", "id = ?", pupil.id)
                school.forget()
                return f"{pupil.nickname} is removed. Close joining to keep them out."
            case "send":
                titles = [places[act.value] for places in school.destinations(room).values() if act.value in places]
                if not titles:
                    raise BadValueError("There is no such place to send them to.")
                self.send(room, act.value, question=None)
                return f"Everyone is on their way to: {titles[0]}"
            case "quiz" if room.question is None:
                self.send(room, "join-quiz", question=0, is_shown=False, quizzes=room.quizzes + 1)
            case "quiz" if not room.is_shown:
                store.change(room, is_shown=True, ordered_at=school.clock())
            case "quiz" if room.question is not None and room.question + 1 < len(QUIZ):
                self.send(room, "join-quiz", question=room.question + 1, is_shown=False)
            case "quiz" | "end_quiz":
                store.change(room, question=None, go="")
            case "study" if act.value in KINDS:
                self.plan_study(room, act.value)
            case _:
                raise BadValueError("That was not understood. Reload the page.")
        return ""

    def send(self, room: Room, route: str, **changes: object) -> None:
        self.store.change(room, orders=room.orders + 1, go=route, ordered_at=self.school.clock(), **changes)

    def plan_study(self, room: Room, kind: str) -> None:
        if kind == room.study:
            return
        if room.study and any(self.school.progress(pupil).study.is_begun for pupil in self.school.pupils(room)):
            raise BadValueError("Pupils have begun this study, so it cannot change. For another, add a new class.")
        self.store.change(room, study=kind)
        self.store.db.execute("UPDATE pupils SET slip = '' WHERE room = ?", [room.id])

    async def export(self, number: str) -> Response:
        room, school = self.room(number), self.school
        everyone = {pupil.nickname: school.progress(pupil) for pupil in school.pupils(room)}
        if not everyone:
            raise Refusal(404, "Nobody has joined, so there is nothing to export.")
        tasks = [task for task in school.course.tasks.values() if any(one.is_begun(task) for one in everyone.values())]
        scores = {
            name: {one.lesson.id: one.score for one in progress.finished()} for name, progress in everyone.items()
        }
        lessons = [lesson for lesson in school.course.lessons if any(lesson in own for own in scores.values())]
        rows = []
        for nickname, progress in everyone.items():
            row: dict[str, Any] = {"class": room.name, "nickname": nickname}
            row["tasks done"] = sum(progress.level(task) > 0 for task in tasks)
            row |= {f"{lesson} exit questions right": scores[nickname].get(lesson) for lesson in lessons}
            for task in tasks:
                level, effort = progress.level(task), progress.effort(task)
                undone = "begun" if progress.is_begun(task) else ""
                row[task.id] = undone if not level else MEDALS[level - 1] if task.has_medals else "done"
                row |= {f"{task.id} hints": effort.hints, f"{task.id} wrong answers": effort.wrong}
            rows.append(row)
        return Response(csv_text(rows), media_type="text/csv")

    async def report(self, number: str) -> Response:
        """The statistics take a second to load, so they are worked out where they hold up no pupil."""
        room, course = self.room(number), self.school.course
        notes = [*filter(None, [self.school.left_out(room)])]
        return HTMLResponse(await asyncio.to_thread(report_page, self.records(room), course, room.name, notes))

    async def evidence(self, number: str) -> Response:
        return Response(pupils_csv(self.records(self.room(number))), media_type="text/csv")

    async def tasks(self, number: str) -> Response:
        return Response(tasks_csv(self.records(self.room(number)), self.school.course), media_type="text/csv")

    def records(self, room: Room) -> list[Pupil]:
        return [pupil_of(self.school.progress(pupil), pupil.nickname) for pupil in self.school.pupils(room)]
