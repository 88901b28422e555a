"""Three pupils on two shared computers, and all that can befall them. Each move checks what it must never change."""

import json
import re
from dataclasses import dataclass, field
from itertools import takewhile
from operator import eq
from pathlib import Path

from browser_model import Computer
from controls import Page, uses_of

from mazepup import Agent
from mazepup.course import load_course
from mazepup.course.judging import judge
from mazepup.course.setups import PROGRAMS
from mazepup.lab.app import App
from mazepup.lab.screen import Event

COURSE = load_course()
KIT = Path(__file__).parents[1] / "stored/version-1/coursework/assignment/hand-out/boxpushing-s1.zip"
LEAVES_THE_PAGE = re.compile(r"app\.(erase|really_delete|open_link|open)$")  # Each is asked for in so many words.
NO_ROOM = "no room"
SHRINKING = 400  # Letters. A record that loses more than this has had work taken out of it.


@dataclass
class Pupil:
    name: str
    nickname: str = ""
    pass_code: str = ""
    made: list = field(default_factory=list)  # Words that only this pupil has typed.
    deleted: set = field(default_factory=set)  # Those that they have pressed Delete or Undo on.
    home: Computer = None  # Where they last worked.

    @property
    def secrets(self):
        return [*self.made, *[self.pass_code] * bool(self.pass_code)]


def work_of(tab):
    """The pupil's records, less the time spent and which program a tab has open."""
    return {
        key: re.sub(r'"seconds":\d+|"current":"[^"]*"', "", record) for key, record in tab.app.work.everything().items()
    }


def differences(before, after):
    """The records that are not as they were. A screen that has been opened since may have added a blank one."""
    found = {}
    for key in before.keys() & after.keys():
        if before[key] != after[key]:
            at = len(list(takewhile(bool, map(eq, before[key], after[key]))))
            found[key] = [record[max(0, at - 60) : at + 40] for record in (before[key], after[key])]
    return found


def is_only_shown(record, stored):
    """A screen that has only been looked at has no record, and a link's has only the fields that a link holds."""
    return stored is None or record.partition(":")[0] != stored.partition(":")[0]


def tabs_on(tab):
    """Which panel is open, and what Undo would take back."""
    tabs = [each for each in Page(tab.html).root.within() if each.get("id").startswith("tab-")]
    return [(each.get("title"), each.get("aria-expanded")) for each in tabs]


def copies(tab):
    return {key for key in tab.app.work.records if key.startswith(("undo@", "redo@", "earlier@"))}


class SchoolDay:
    def __init__(self, rng, server):
        self.rng, self.server, self.log = rng, server, []
        self.computers = [Computer(server) for _ in range(2 if server else 1)]
        self.pupils = [Pupil(name) for name in ("first", "second", "third")]
        self.route, self.tab, self.presses = "maze", None, 0
        self.sit_down(self.pupils[0], self.computers[0])

    # Coming and going.

    def sit_down(self, pupil, computer):
        self.pupil, self.tab = pupil, computer.visit(self.route)
        tab = self.tab
        self.check_privacy(everyone=True)
        if pupil.pass_code:
            tab.type_pass(pupil.pass_code)
        elif tab.app.route == "who":
            tab.press("someone_else").click(pupil.nickname or "I am new here")
        if self.server and not pupil.pass_code:
            pupil.pass_code = tab.join().seat.pass_code
        self.type_program()
        assert pupil.nickname in ("", tab.nickname)
        pupil.nickname, pupil.home = tab.nickname, computer
        computer.wait()

    def change_pupil(self):
        """Most pupils just close the tab. In an outage, only a pupil whom the computer knows can come back."""
        computer = self.rng.choice(self.computers)
        is_down = self.server and self.server.state != "up"
        pupils = [pupil for pupil in self.pupils if not is_down or pupil.home is computer]
        if pupils:
            self.tab.close()
            self.sit_down(self.rng.choice(pupils), computer)

    def reload(self):
        self.tab.run(0)
        before, records = work_of(self.tab), self.tab.app.work.records
        self.tab.send(kind="keep")
        before = {key: record for key, record in before.items() if not is_only_shown(record, records.get(key))}
        after = work_of(self.tab.reload())
        assert not (changed := differences(before, after)), changed
        assert "could not be read" not in self.tab.words

    def second_tab(self):
        """Work elsewhere in another tab leaves this one as it was."""
        first, computer = self.tab.run(400), self.tab.computer
        if first.reply["busy"]:
            return
        undo = tabs_on(first)
        self.tab = computer.visit("python")
        self.check_privacy(everyone=True)
        if self.pupil.pass_code:
            self.tab.type_pass(self.pupil.pass_code)
        else:
            self.tab.press("someone_else").click(self.pupil.nickname)
        route, self.route = self.route, "python"
        self.type_program()
        self.tab.close()
        self.tab, self.route = first, route
        now = tabs_on(first)
        assert now == undo

    def outage(self):
        if self.server:
            self.server.state = self.rng.choice(["up", "up", "down", "hung", "deaf"])
            self.tab.computer.wait(self.rng.choice([1, 25]))

    def full_storage(self):
        """What cannot be stored is owned up to, and is stored once there is room."""
        computer = self.tab.computer
        computer.room = computer.used + self.rng.choice([0, 300, 5000])
        for _ in range(3):
            self.press()
        self.tab.run(400).send(kind="keep")
        folder = self.tab.app.work.owner
        stored = {path.partition("/")[2]: text for path, text in computer.folder(folder).items()}
        if any(
            stored.get(key) != record for key, record in self.tab.app.work.records.items() if key in work_of(self.tab)
        ):
            assert NO_ROOM in self.tab.words
        computer.room = float("inf")
        self.type_program()
        assert NO_ROOM not in self.tab.words

    # Making things.

    def go(self, route):
        self.route = route
        self.tab.go(route).run(4)

    def type_program(self):
        words = f"{self.pupil.name}_{len(self.pupil.made)}_typed"
        self.tab.go("python").press("new").press("box.edit", words).go(self.route)
        self.pupil.made.append(words)

    def open_link(self):
        friend = App("maze")
        friend.handle("mazes.carried", Event("X" + "1" * self.rng.randint(1, 30) + "Y"))
        before = work_of(self.tab.go("maze"))["Bench@1"]
        was_a_link = any(key.startswith("linked@") for key in self.tab.app.work.records)
        self.tab.go(friend.link().partition("#")[2])
        put_aside = [earlier.records.get("Bench@1") for earlier in self.tab.app.work.earlier()]
        assert before in put_aside or was_a_link or not json.loads(before)["agent"]["history"]["steps"]
        self.tab.go(self.route)

    def press(self):
        """Use any control. Whatever that takes out of the pupil's work, Undo puts back, after a reload too."""
        tab, rng = self.tab, self.rng
        if tab.app.route.partition("/")[0] != self.route.partition("/")[0]:
            tab.go(self.route)
        if 'data-file="open_kit"' in tab.html and rng.random() < 0.5:  # Nobody here can use a file button.
            tab.press("open_kit", file={"name": KIT.name, "data": KIT.read_bytes().decode("latin-1")})
        uses = [use for use in uses_of(Page(tab.html), rng) if not LEAVES_THE_PAGE.match(use.handler)]
        own = [use for use in uses if not use.handler.startswith("app.")]
        handler = rng.choice(sorted({use.handler for use in (own if own and rng.random() < 0.95 else uses)}))
        use = rng.choice([use for use in uses if use.handler == handler])
        self.log.append(f"{tab.app.route}: {use}")
        before, copies_before, screen, was_busy = work_of(tab), copies(tab), tab.reply["screen"], tab.reply["busy"]
        for event in use.events * rng.choice([1, 1, 1, 2]):  # Sometimes a double click.
            tab.send(kind="event", screen=screen, handler=use.handler, event=event)
        after, new_copies = work_of(tab), copies(tab) - copies_before
        shrunk = [key for key in before if len(after.get(key, "")) < len(before[key]) - SHRINKING]
        if shrunk and not (new_copies or was_busy):  # Then it must be a switch, which a second press puts back.
            tab.send(kind="event", screen=screen, handler=use.handler, event=use.events[-1])
            assert not differences(before, work_of(tab)), f"{shrunk} lost work, with no way back."
        for words in [words for words in self.pupil.made if words in str(before) and words not in str(after)]:
            assert any(words in tab.app.work.records[key] for key in copies(tab))
            self.pupil.deleted.add(words)
        self.presses += 1
        tab.run(rng.choice([0, 2, 12, 60]))

    def undo_after_a_reload(self):
        """Undo and then Redo lose nothing, whenever the page is loaded again."""
        self.tab.reload().run(0)
        buttons = [each for each in Page(self.tab.html).find(id="tab-undo") if not each.get("aria-disabled")]
        if buttons and not self.tab.reply["busy"]:
            before = work_of(self.tab)
            self.tab.press(buttons[0].get("data-click"), run=False).run(0)
            assert "cannot be undone" not in self.tab.words
            if redo := Page(self.tab.reload().html).find(id="tab-redo"):
                after = work_of(self.tab.press(redo[0].get("data-click"), run=False))
                assert [key for key in before if len(after[key]) < len(before[key]) - SHRINKING] == []

    # What must always hold.

    def check_privacy(self, everyone=False):
        """With `everyone`, nobody has yet said who they are."""
        seen = self.tab.html + str(self.tab.app.work.records)
        for other in self.pupils:
            if everyone or other is not self.pupil:
                assert [secret for secret in other.secrets if secret in seen] == []

    def check_verdict(self):
        """A claim on the page is worked out again from what has been stored."""
        tab = self.tab
        said = " ".join(each.text for each in Page(tab.html).find(role="status"))
        if tab.reply["busy"]:
            return
        records = {key: json.loads(record) for key, record in tab.app.work.everything().items()}
        if tab.app.name == "maze" and (claim := re.search(r"^Its route reaches the goal in ([\d,]+) steps?\.", said)):
            route = Agent.from_data(records["Bench@1"]["agent"]).route()
            assert route.luck or (route.finished, f"{route.steps:,}") == (True, claim[1])
        task = COURSE.tasks.get(tab.app.argument.partition("/")[0]) if tab.app.name == "task" else None
        if task and (claim := re.search(r"You did it!|Not yet\.|Bronze!|Silver!|Gold!", said)):
            if task.activity:
                fresh = App(tab.app.route, tab.app.work.everything())
                fresh.settle()
                assert fresh.screen.playing.verdict.headline == claim[0]
            elif not set(task.controls) & set(PROGRAMS):
                answer = records["CourseWork@1"]["records"][task.id]["answer"]
                assert judge(task, answer).headline == claim[0]

    def check_nothing_is_lost(self):
        """At the end of the day, each pupil finds all that they typed, and the class has only their own."""
        if self.server:
            self.server.state = "up"
        self.tab.close()
        for pupil in [pupil for pupil in self.pupils if pupil.home]:
            for computer in [*self.computers, self.computers[0]]:
                self.sit_down(pupil, computer)
                self.tab.computer.wait(45)
                kept = str(self.tab.app.work.records)
                self.check_privacy()
                self.tab.close()
            assert [words for words in pupil.made if words not in kept and words not in pupil.deleted] == []
            on_server = str(self.server.work_of(pupil.nickname)) if self.server else ""
            assert [other.name for other in self.pupils if other is not pupil and f"{other.name}_" in on_server] == []

    def move(self):
        rare = [self.second_tab, self.change_pupil, self.outage, self.full_storage, self.open_link]
        move = self.rng.choices([self.press, self.reload, self.undo_after_a_reload, *rare], [60, 5, 4, *[2] * 5])[0]
        self.log.append(move.__name__)
        move()
        self.check_privacy()
        self.check_verdict()
