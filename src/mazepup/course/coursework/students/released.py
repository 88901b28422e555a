"""How version 0.1.0 read a line of a roster. It knew fewer headings, so it may have recorded only a surname."""

from mazepup.course.coursework.students.headings import Row
from mazepup.course.coursework.students.roster import Student, by_look, slug, tidy
from mazepup.course.coursework.students.sheets import heading

IDS = (
    *("studentid", "idnumber", "studentnumber", "studentno", "matricnumber", "matricno", "matriculationnumber"),
    *("sisuserid", "id", "userid", "username", "sisloginid", "loginid", "login", "email", "emailaddress", "identifier"),
)
WHOLE_NAMES = ("name", "fullname", "studentname", "student", "names", "students")
FIRST_NAMES, LAST_NAMES = ("firstname", "givenname", "forename", "first"), ("lastname", "surname", "familyname", "last")


def as_released(row: Row) -> Student:
    """The student whom version 0.1.0 would have recorded.

    >>> as_released((("Name", "Lovelace"), ("Vorname", "Ada"), ("Matrikelnummer", "4711")))
    Student(id='lovelace', name='Lovelace', others=(), rows=())
    """
    headings = [heading(top) for top, _ in row if top]
    is_list = len(headings) == 1 and headings[0] in WHOLE_NAMES
    if is_list or not {*IDS, *WHOLE_NAMES, *FIRST_NAMES, *LAST_NAMES} & set(headings):
        name, ids = by_look([cell for _, cell in row])
    else:
        cells = {heading(top): tidy(cell) for top, cell in row if cell}
        ids = [cells[top] for top in IDS if top in cells]
        first, last, whole = (
            next((cells[top] for top in some if top in cells), "") for some in (FIRST_NAMES, LAST_NAMES, WHOLE_NAMES)
        )
        name = f"{first or whole} {last}".strip()
    return Student(slug(ids[0] if ids else name), name or "".join(ids[:1]), tuple(ids))
