"""1,000 simulated pupils in 30 classes, and their teachers, on loopback: python benchmarks/classroom.py [SECONDS]

Every report carries changed progress, which is more than a real lab sends. The pupils share this computer's cores.
"""

import asyncio
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time

import psutil
from measure import report

from mazepup.classroom.server import allow_many_connections
from mazepup.course.loading import load_course
from mazepup.course.progress.records import Progress
from mazepup.course.study.part import Study
from mazepup.course.study.questions import QUESTIONS
from mazepup.lab.work.class_copy import PROGRESS
from mazepup.lab.work.class_line import SOONEST

PUPILS, CLASSES, EVERY = 1000, 30, 5
LOOK_EVERY = 0.75  # As in web/src/class-teacher.ts.
COURSE = load_course()
TASKS = list(COURSE.tasks.values())
CURVE = {"kind": "curve", "place": "maze", "points": [[episode, 1000 // episode] for episode in range(1, 101)]}


class Line:
    """One connection, kept open as a browser keeps it. It is this bare so that it leaves the cores to the server."""

    def __init__(self, port, token=""):
        self.port, self.token, self.streams = port, token, None

    async def ask(self, path, sent=None):
        reader, writer = self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        body = b"" if sent is None else json.dumps(sent).encode()
        head = f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {self.token}"
        writer.write(f"{head}\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body)
        head = await reader.readuntil(b"\r\n\r\n")
        text = (await reader.readexactly(int(re.search(rb"(?i)content-length: (\d+)", head)[1]))).decode()
        if not head.startswith(b"HTTP/1.1 200"):
            raise OSError(text)
        return text


class Lesson:
    def __init__(self, port, secret, seconds):
        self.port, self.secret, self.seconds = port, secret, seconds
        self.replies, self.lags, self.errors, self.memory = [], [], [], 0
        self.moves = [{} for _ in range(CLASSES)]  # In each class: where a nickname has gone, and when.
        self.end = 0.0

    async def join(self, code):
        line = Line(self.port)
        seat = json.loads(await line.ask("/join", {"code": code}))
        line.token = seat["token"]
        return line, seat["nickname"]

    async def pupil(self, number, line, nickname):
        luck, progress, turn = random.Random(number), Progress(COURSE), 0
        for task in TASKS[:10]:
            progress.of(task).seconds = luck.randrange(600)
        before, after = ([luck.randrange(2) for _ in range(QUESTIONS)] for _ in range(2))
        progress.study = Study(None, "A", before, after)  # So that the report loads SciPy, and its memory counts.
        work, due = progress.to_data(), time.monotonic() + luck.uniform(0, EVERY)
        while due < self.end:
            await asyncio.sleep(due - time.monotonic())
            turn += 1
            task = TASKS[(number + turn) % 10]
            work["records"].setdefault(task.id, {"stamp": task.stamp})["misses"] = turn
            event = {"kind": "try", "place": task.id, "level": 0, "why": "gamma-too-low"}
            if luck.random() < 0.2:
                event = CURVE
            elif luck.random() < 0.01:
                answer = {"learning_rate": 1, "explore": luck.randrange(4) / 20, "episodes": luck.randrange(60, 90, 5)}
                event = {"kind": "try", "place": "best-settings", "level": 3, "answer": answer}
            sent = {"route": f"task/{task.id}", "events": {f"{turn:07}.{number:016x}": json.dumps(event)}}
            self.moves[number % CLASSES][nickname] = task.title, due
            await line.ask("/report", sent | {"work": {PROGRESS: json.dumps(work)}})
            self.replies.append(time.monotonic() - due)  # From when it was due, so that a queue cannot hide.
            due += EVERY

    async def teacher(self, room):
        line, moves = Line(self.port, self.secret), self.moves[room]
        await asyncio.sleep(room * LOOK_EVERY / CLASSES)
        while time.monotonic() < self.end + 3:
            page = (await line.ask(f"/teacher/view?route={room + 1}/pupils")).partition("room-help")[0]
            places = page.split('class="room-place"><h2>')[1:]
            for nickname, (title, when) in list(moves.items()):
                if any(place.startswith(f"{title} <") and f"{nickname}<" in place for place in places):
                    self.lags.append(time.monotonic() - when)
                    del moves[nickname]
            await asyncio.sleep(LOOK_EVERY)
        self.errors += [f"The teacher never saw {nickname} move." for nickname in moves]

    async def weigh(self, server):
        while time.monotonic() < self.end:
            try:
                family = [server, *server.children()]
                self.memory = max(self.memory, sum(process.memory_info().rss for process in family))
            except psutil.NoSuchProcess:
                pass  # A check has just ended.
            await asyncio.sleep(0.25)

    async def run(self, server):
        head, codes = Line(self.port, self.secret), []
        for room in range(CLASSES):
            if room:
                await head.ask(
                    "/teacher/act", {"press": str(room), "action": "add", "route": "", "value": f"Class {room}"}
                )
            codes.append(re.search('room-code">([^<]+)', await head.ask(f"/teacher/view?route={room + 1}/join"))[1])
        began = time.monotonic()
        seats = await asyncio.gather(*(self.join(codes[number % CLASSES]) for number in range(PUPILS)))
        report(f"{PUPILS:,} pupils join at once from one address", time.monotonic() - began, "s")
        self.end, busy = time.monotonic() + self.seconds, sum(server.cpu_times()[:2])
        parts = [self.pupil(number, *seat) for number, seat in enumerate(seats)]
        parts += [*map(self.teacher, range(CLASSES)), self.weigh(server)]
        self.errors += filter(None, await asyncio.gather(*parts, return_exceptions=True))
        report("The server's share of one core", 100 * (sum(server.cpu_times()[:2]) - busy) / (self.seconds + 3), "%")
        await Line(self.port, self.secret).ask("/teacher/report/1")
        self.memory = max(self.memory, server.memory_info().rss)


def main():
    seconds = float(sys.argv[1]) if sys.argv[1:] else 60
    allow_many_connections()
    line = "-m mazepup class --no-browser --host 127.0.0.1 --port 0 --data"
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen([sys.executable, *line.split(), folder], stdout=subprocess.PIPE, text=True) as server,
    ):
        try:
            port, secret = next(
                filter(None, (re.search(r":(\d+)/teacher#key=(\S+)", said) for said in server.stdout))
            ).groups()
            lesson = Lesson(int(port), secret, seconds)
            asyncio.run(asyncio.wait_for(lesson.run(psutil.Process(server.pid)), seconds + 90))
        finally:
            server.terminate()
    report("Reports answered", len(lesson.replies), "reports")
    report("Errors", len(lesson.errors), "errors", at_most=0)
    report("95% of replies come within", 1000 * statistics.quantiles(lesson.replies, n=20)[-1], "ms", at_most=100)
    report("Most memory, with the process that checks the board", lesson.memory / 1e6, "MB", at_most=300)
    report("The teacher's page at worst, with a lab's own wait", max(lesson.lags) + SOONEST, "s behind", at_most=2)
    for error in lesson.errors[:5]:
        print(repr(error))


if __name__ == "__main__":
    main()
