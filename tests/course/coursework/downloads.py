"""Made-up downloads, whose every file says who really sent it."""

import io
import json
import shutil
import zipfile

from mazepup.course.coursework.inbox.archive import Archive
from mazepup.course.coursework.inbox.collecting import collect
from mazepup.course.coursework.inbox.unpacking import read, survey
from mazepup.course.coursework.students.roster import Student

CLASS = [
    Student("u40", "Ada Lovelace", ("U40", "a_love@example.org")),
    Student("u401", "Alan Turing", ("U401", "love@example.org")),
    Student("u4011", "Wei Li", ("U4011", "wei@example.org")),
    Student("2026", "Wei Li", ("2026", "wli@example.org")),
    Student("1", "Li Wei Chen", ("1", "chen@example.org")),
    Student("007", "Zoë O'Neil", ("007", "zoe@example.org")),
]


STYLES = "moodle blind canvas anonymous blackboard module lower kit name folder nameless".split()  # noqa: SIM905
FOLDERS = ["inbox", "AI6101_2026_1_submissions", "hw_2026_101_all", "week 1"]
LIKE_STUDENTS = ["2026", "Ada Lovelace marking"]  # Inside a download, such a folder would be that student's.


def work(kit, sender=None, written="2027"):
    """A tiny submission. Its report says who really sent it."""
    about = {"format": "mazepup submission", "version": 1, "student": kit, "main": "", "written": written, "map": []}
    about |= {"settings": {"gamma": 1}, "planned": False, "anywhere": False}
    about |= {"fall_reward": 0, "goal_reward": 0, "step_limit": 1}
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("submission.json", json.dumps(about))
        archive.writestr("report.md", sender or kit)
    return data.getvalue()


def sort_out(folder, files, roster=CLASS, called="inbox", whose=()):
    """Who really sent each file that each student has been given."""
    shutil.rmtree(folder / called, ignore_errors=True)
    for name, content in files.items():
        (folder / called / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / called / name).write_bytes(content)
    students = {student.id: student for student in roster}
    parcels, _ = collect(survey(folder / called), students, Archive(folder / "attempts"), dict(whose), "boxpushing")
    found = {}
    for key, parcel in parcels.items():
        nodes = [
            *parcel.loose,
            *(node for one in parcel.entries for node in one.files if node.name.endswith((".md", ".pdf"))),
        ]
        found[key] = {read(node).decode() for node in nodes}
    return {key: senders for key, senders in found.items() if senders}


def file_name(style, name, key, number, user, account, file="work.zip", attempt=1):
    *first, last = name.split()
    canvas = "".join(filter(str.isalpha, "".join([last, *first]).lower()))
    ending = file[file.index(".") :]
    return {
        "moodle": f"{name}_{account}_assignsubmission_file/{file}",
        "blind": f"Participant_{account}_assignsubmission_file_{file}",
        "canvas": f"{canvas}_{'LATE_' * (attempt > 1)}{account}_{account}{attempt}{len(ending + file)}_{file}",
        "anonymous": f"anon_Ab{account}_{account}{attempt}{len(ending + file)}_{file}",
        "blackboard": f"hw_2026_1_{user}_attempt_2027-01-0{attempt}-10-00-00_{file}",
        "module": f"AI6101_2026_1_{number}{ending}",
        "lower": f"hw_2026_101_{number}{ending}",
        "kit": f"submission-{key}{' (1)' * (attempt - 1)}{ending}",
        "name": f"{name} {account} final{ending}",
        "folder": f"{number}/{file}",
        "nameless": f"{account}x/{file}",
    }[style]
