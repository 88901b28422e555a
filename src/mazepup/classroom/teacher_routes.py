"""What the teacher's page may ask of the server. Every route here needs the teacher's secret."""

import asyncio
import secrets

from fastapi import APIRouter, Depends, Request
from fastapi.responses import HTMLResponse, JSONResponse, Response
from pydantic import BaseModel, Field

from mazepup.basics.errors import MazepupError
from mazepup.basics.messages import phrase
from mazepup.classroom.actions import Done, perform
from mazepup.classroom.evidence import Pupil, pupil_of, pupils_csv, report_page, tasks_csv
from mazepup.classroom.exports import class_csv
from mazepup.classroom.keeping import note_warned
from mazepup.classroom.page import frame
from mazepup.classroom.pupil_routes import token_of
from mazepup.classroom.school import School
from mazepup.classroom.store import Room
from mazepup.publishing.serving import Refusal, read_body

MOST_REMEMBERED = 100


class Act(BaseModel, extra="forbid"):
    press: str = Field(min_length=1, max_length=40)  # The page names each press, and a double click is one.
    action: str = Field(max_length=20)
    route: str = Field(max_length=200)
    value: str = Field("", max_length=200)


class TeacherRoutes:
    def __init__(self, school: School) -> None:
        self.school, self.store = school, school.store
        self.done: dict[str, Done] = {}  # By press, the latest last.
        self.router = APIRouter(prefix="/teacher", dependencies=[Depends(self.admit)])
        self.router.get("/view")(self.view)
        self.router.post("/act")(self.act)
        for route in (self.export, self.report, self.evidence, self.tasks):
            self.router.get(f"/{route.__name__}/{{number}}")(route)

    async def admit(self, request: Request) -> None:
        if not secrets.compare_digest(token_of(request).encode(), self.store.secret.encode()):
            raise Refusal(401, phrase("This page is for the teacher. Open the secret link that mazepup class printed."))

    def room(self, route: str) -> Room:
        if (room := frame.locate(self.school, route)[0]) is None:
            raise Refusal(404, phrase("That class is no longer there."))
        return room

    async def view(self, route: str = "") -> Response:
        shown = frame.view(self.school, route)
        note_warned(self.store, self.school.today)
        return HTMLResponse(shown)

    async def act(self, request: Request) -> Response:
        """A press that arrives again gets the same answer, and does nothing more."""
        act = await read_body(request, Act, 2_000)
        if act.press not in self.done:
            try:
                with self.store.db:
                    done = perform(self.school, act.action, act.route, act.value)
            except MazepupError as error:
                raise Refusal(400, str(error)) from None
            self.done = dict([*self.done.items(), (act.press, done)][-MOST_REMEMBERED:])
        return JSONResponse(self.done[act.press]._asdict())

    async def export(self, number: str) -> Response:
        return Response(class_csv(self.school, self.room(number)), media_type="text/csv")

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
