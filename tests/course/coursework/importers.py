"""Small readers that follow each platform's rules for importing. They share no code with mazepup.

Each is given what the platform holds, and gives back the grades that it would change. None wipes a grade.
"""

import csv
import io
import re
import zipfile


def table(path):
    rows = list(csv.reader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")))
    assert len({len(row) for row in rows}) == 1
    return rows


def moodle_gradebook(path, users):
    """grade/import/csv/classes/load_data.php, with the first column as the user and the second as the grade."""
    (top, _), *rows = table(path)
    field = {"Email address": "email", "ID number": "idnumber", "Username": "username"}[top]
    grades, user = {}, None
    for key, grade in rows:
        if key not in ("", "0"):  # Otherwise the user of the row above is kept.
            (user,) = (name for name, fields in users.items() if fields.get(field) == key)  # Or nothing is imported.
        grades[user] = None if grade in ("", "-") else float(grade)
    return grades


def moodle_worksheet(path, participants, most, words=("Identifier", "Grade", "Last modified (grade)", "Participant ")):
    """mod/assign/feedback/offline. `words` are the site's recordid, grade, lastmodifiedgrade and hiddenuser."""
    top, *rows = table(path)
    key, grade, _ = map(top.index, words[:3])  # It is refused without all three.
    assert "Feedback comments" not in top  # An empty one would wipe the comment.
    found = {participants.get(int(row[key][len(words[3]) :])): row[grade] for row in rows}
    return {user: float(text) for user, text in found.items() if user and text and 0 <= float(text) <= most}


def moodle_feedback(path, participants):
    """mod/assign/feedback/file/importziplib.php. Gives each user's files."""
    found = {}
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            parts = name.split("_", 4)
            if len(parts) == 5 and name[0] not in ".~" and parts[1].isdigit() and int(parts[1]) in participants:
                assert parts[2:4] == ["assignsubmission", "file"]
                found.setdefault(participants[int(parts[1])], {})[parts[4]] = archive.read(name)
    return found


def canvas_gradebook(path, users, assignments):
    """lib/gradebook_importer.rb. Gives the assignment's ID or new title, its points, and the grades."""
    top, *rows = table(path)
    assert len(top) > 3
    assert "Student" in top[0]
    assert "ID" in top[1]
    first = 4 if top[2] == "SIS Login ID" else 5 if top[2:4] == ["SIS User ID", "SIS Login ID"] else 3
    assert "Section" in top[first - 1]
    (column,) = top[first:]
    numbered = re.fullmatch(r"(.*)\s\((\d+)\)", column)
    by_title = {title: key for key, title in assignments.items()}
    assignment = int(numbered[2]) if numbered and int(numbered[2]) in assignments else by_title.get(column, column)
    points = next(float(row[first]) for row in rows if "Points Possible" in row[0])
    students = [row for row in rows if "Points Possible" not in row[0]]
    return assignment, points, {users[int(row[1])]: float(row[first]) if row[first] else None for row in students}


def canvas_feedback(path, attachments):
    """infer_comment_context_from_filename in app/models/assignment.rb. Users are given by their ID and a file's."""
    found = {}
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            if user := attachments.get(tuple(int(part) for part in name.split("_") if part.isdigit())[:2]):
                found[user] = archive.read(name)
    return found


def blackboard_gradebook(path, users):
    """Blackboard's help: every cell is in quotes, users go by Username, and columns by the number after the bar."""
    for line in path.read_text("utf-8-sig").splitlines():
        assert re.fullmatch(r'"([^"]|"")*"(,"([^"]|"")*")*', line)
    top, *rows = table(path)
    column = top[-1].rpartition("|")[2]
    return column, {users[row[top.index("Username")]]: float(row[-1]) if row[-1] else None for row in rows}
