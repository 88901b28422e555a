"""Over a term of changing rosters and downloads, nobody is given another's work, or a second identity."""

import csv
import re
import tempfile
from pathlib import Path
from typing import NamedTuple

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from mazepup import MazepupError
from mazepup.course.coursework.students.enrolling import enrol
from mazepup.course.coursework.students.roster import read_roster

from .downloads import FOLDERS, LIKE_STUDENTS, STYLES, file_name, sort_out, work


class Person(NamedTuple):
    account: int  # The platform's number for them. It never changes, so it is how the test knows them.
    first: str
    last: str
    number: str
    user: str

    @property
    def name(self):
        return f"{self.first} {self.last}"


PEOPLE = [
    Person(900, "Ada", "Lovelace", "U40", "a_love"),
    Person(901, "Alan", "Turing", "U401", "love"),
    Person(902, "Wei", "Li", "U4011", "wei"),
    Person(903, "Wei", "Li", "2026", "wli"),
    Person(904, "Li Wei", "Chen", "1", "chen"),
    Person(905, "Zoë", "O'Neil", "007", "zoe"),
    Person(906, "Grace", "Turing", "901", "u40x"),
]
LAYOUTS = [
    {"First name": "{first}", "Last name": "{last}", "ID number": "{number}", "Email address": "{user}@x.org"},
    {"Name": "{last}", "Vorname": "{first}", "Matrikelnummer": "{number}", "Anmeldename": "{user}"},
    {"ID": "Teilnehmer/in{account}", "Vollständiger Name": "{first} {last}", "E-Mail-Adresse": "{user}@x.org"},
    {
        "Student": "{last}, {first}",
        "ID": "{account}",
        "SIS User ID": "{number}",
        "SIS Login ID": "{user}",
        "Section": "A",
    },
    {"Last Name": "{last}", "First Name": "{first}", "Username": "{user}", "Student ID": "{number}"},
]


class Term:
    """A class, and a marker who answers every question truly."""

    def __init__(self, folder, draw):
        self.folder, self.draw = folder, draw
        self.people = {one.account: one for one in PEOPLE}
        self.students, self.kits, self.sent = {}, {}, set()

    def pick(self, options):
        return self.draw(st.sampled_from(list(options)))

    def some(self, accounts):
        return [self.people[one] for one in self.draw(st.lists(st.sampled_from(accounts), min_size=1, unique=True))]

    def export_a_roster(self):
        """People join and leave, the order and the columns change, and numbers come late. Surnames change too."""
        listed, layout = self.some(list(self.people)), self.pick(LAYOUTS)
        # Nothing could tell a newcomer from a namesake who has left, so the namesake stays.
        listed += [
            one for key, one in self.people.items() if key in self.kits and one.last == "Li" and one not in listed
        ]
        married = self.pick([None, *(one for one in listed if one.account in self.kits and one.last != "Li")])
        if (
            married
            and any(f"{married.user}@x.org" in one.others for one in self.students.values())
            and layout is LAYOUTS[0]
        ):
            listed[listed.index(married)] = self.people[married.account] = married._replace(last=f"{married.last}-King")
        with (self.folder / "roster.csv").open("w", encoding="utf-8", newline="") as file:
            shown = [one._replace(number=self.pick([one.number, one.number, ""])) for one in listed]
            rows = [[cell.format(**one._asdict()) for cell in layout.values()] for one in shown]
            csv.writer(file, delimiter=self.pick(",;")).writerows([layout, *rows])
        # One student's number is another's ID in Canvas.
        clash = "are both '901'" in asked(lambda: read_roster(self.folder / "roster.csv"))
        roster = read_roster(self.folder / "roster.csv", "SIS Login ID" * clash)
        truth = {row.id: self.kits.get(one.account, "new") for row, one in zip(roster, listed, strict=True)}
        was = {}
        while question := asked(lambda: enrol(self.students, roster, was)):
            keys = set(re.findall(r"--was (\S+)=", question)) - was.keys()
            assert keys, question
            was.update({key: truth[key] for key in keys})
        for row, one in zip(roster, listed, strict=True):
            (key,) = (key for key, student in self.students.items() if student.rows[0] == row.rows[0])
            assert self.kits.setdefault(one.account, key) == key
        assert sorted(self.kits.values()) == sorted(self.students)

    def mark_a_download(self, attempt):
        """Each sender hands in their own work, a report by itself, or a classmate's zip."""
        style, above = self.pick(STYLES), self.pick(["", *(f"{name}/" for name in FOLDERS)])
        files, senders = {}, {}
        for one in self.some(list(self.kits)):
            own = self.kits[one.account]
            # A copy can be told from the real thing only if its name says who sent it, or its maker sends work too.
            named = style in ("moodle", "canvas", "kit") and one.last != "Li"
            kit = self.pick([own, own, own, *sorted(self.kits.values() if named else self.sent)])
            file = self.pick(["work.zip", f"submission-{kit}.zip", "report.pdf"])
            holders = [key for key, student in self.students.items() if one.number in student.others]
            number = one.number if holders == [own] else one.user
            name = above + file_name(style, one.name, own, number, one.user, one.account, file, attempt)
            files[name] = own.encode() if file == "report.pdf" else work(kit, own, f"202{attempt}")
            senders[name] = own, one.account
            self.sent |= {own} if kit == own and file != "report.pdf" else set()
        called, whose, found = self.pick(FOLDERS + LIKE_STUDENTS), {}, {}
        roster = list(self.students.values())
        while question := asked(lambda: found.update(sort_out(self.folder, files, roster, called, whose))):
            if "no submissions" in question:
                return
            names = {name[1:-1] for name in re.findall(r"""(?m)^('.*?'|".*?") """, question)} - whose.keys()
            assert names, question
            for name in names:
                (whose[name],) = {own for path, (own, account) in senders.items() if is_from(name, path, account)}
        assert all(sent == {key} for key, sent in found.items()), (found, list(files), roster)
        assert {senders[name][0] for name in files if name.endswith(".zip")} <= found.keys()


def is_from(sender, path, account):
    """Whether the sender in a question is a path, a folder on it, or the account at the front of its last part."""
    in_front = "_" in sender and path.rpartition("/")[2].startswith(f"{sender}_")
    return f"{path}/".startswith(f"{sender}/") or sender.endswith(f"_{account}") or in_front


def asked(action):
    try:
        action()
    except MazepupError as error:
        return str(error)
    return ""


@settings(max_examples=150, deadline=None, derandomize=True, phases=[Phase.generate])  # Shrinking takes minutes.
@given(st.data())
def test_nobody_is_ever_given_anothers_work(data):
    with tempfile.TemporaryDirectory() as folder:
        term = Term(Path(folder), data.draw)
        for attempt in (1, 2, 3):
            term.export_a_roster()
            term.mark_a_download(attempt)
