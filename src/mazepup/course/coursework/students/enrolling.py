"""Adding a roster to the students who have kits. Each keeps their first ID, however later rosters list them."""

from collections import Counter
from collections.abc import Mapping, Sequence

from mazepup.basics.errors import BadValueError
from mazepup.basics.words import listing, quoted
from mazepup.course.coursework.english import count
from mazepup.course.coursework.students.register import Register
from mazepup.course.coursework.students.released import as_released
from mazepup.course.coursework.students.roster import Student, slug

NEW, MOST_TOLD = "new", 20


def enrol(students: dict[str, Student], roster: Sequence[Student], was: Mapping[str, str]) -> list[str]:
    """Add the roster to `students`, and say who has changed. `was` gives the earlier ID, or NEW, for an ID in it."""
    register, was = Register(students.values()), {slug(now): slug(before) for now, before in was.items()}
    for key, earlier in was.items():
        if key not in {row.id for row in roster} or earlier not in {NEW, *students}:
            raise BadValueError(f"--was takes an ID in this roster, then = and an earlier ID or {NEW}. Check {key}.")
    fits = _fits(register, roster, was)
    _stop_if_unsure(students, roster, fits)

    changed, added = [], []
    for row in roster:
        if not (found := fits[row.id][0]):
            keys = (f"{row.id}-{number}" if number > 1 else row.id for number in range(1, len(students) + 2))
            added.append(row._replace(id=next(key for key in keys if key not in students)))
            students[added[-1].id] = added[-1]
            continue
        before = students[min(found)]
        others = tuple(dict.fromkeys([*row.others, *before.others]))
        layouts = [[top for top, _ in line] for line in row.rows]
        rows = (*row.rows, *(line for line in before.rows if [top for top, _ in line] not in layouts))
        students[before.id] = now = Student(before.id, row.name if row.name_words else before.name, others, rows)
        if now.name != before.name or (row.id != before.id and set(others) != set(before.others)):
            changed.append(f"{_shown(row)} was {_shown(before)}")

    told = [f"Listed differently now, with the same map and marks: {_some(changed)}."] * bool(changed)
    back = {key for found, _ in fits.values() for key in found}
    if added and back and (gone := [one for key, one in register.students.items() if key not in back]):
        told.append(
            f"New in this roster: {_some(list(map(_shown, added)))}. "
            f"No longer in it: {_some(list(map(_shown, gone)))}. "
            "If two of those are one person, run this again with --was NEW_ID=EARLIER_ID."
        )
    return told


def _fits(register: Register, roster: Sequence[Student], was: Mapping[str, str]) -> dict[str, tuple[set[str], bool]]:
    """For each row, the earlier students that it could be, and whether that is sure."""
    fits = {row.id: ({was[row.id]} - {NEW}, True) if row.id in was else _by_id(register, row) for row in roster}
    released = {row.id: as_released(row.rows[0]) for row in roster if row.rows and row.id not in was}
    released = {key: then for key, then in released.items() if then == register.students.get(then.id)}
    most_are_back = len(released) > len(register.students) / 2
    for row in roster:
        if then := released.get(row.id):  # A surname alone may be a newcomer's too.
            is_whole = then.others or sorted(then.name_words) == sorted(row.name_words)
            fits[row.id] = {then.id}, bool(is_whole or most_are_back)
    taken = {key for found, sure in fits.values() if sure for key in found}
    left = [row for row in roster if row.id not in was and not fits[row.id][0]]
    by_name = {row.id: register.with_name(row.name) - taken for row in left}
    # When most of the class is back by name alone, this roster comes from a system with numbers of its own.
    renumbered = not taken and len(set().union(*by_name.values())) > max(1, len(register.students) / 2)
    for row in left:
        earlier = [register.students[key] for key in by_name[row.id]]
        agree = all(one.name_words == row.name_words and not _kinds(row) & _kinds(one) for one in earlier)
        fits[row.id] = by_name[row.id], len(earlier) <= 1 and (agree or renumbered)
    return fits


def _by_id(register: Register, row: Student) -> tuple[set[str], bool]:
    """The earlier students who share an ID with a row, and whether the name bears that out."""
    texts = row.others or [row.id] * (row.id in register.students)
    shared = Counter(key for text in texts for key in register.with_id(text))
    named = register.with_name(row.name) if row.name_words else set()
    found = named & shared.keys() or set(shared)
    found = {key for key in found if shared[key] == max(map(shared.__getitem__, found))}
    if row.id in found and found <= register.twins_of(row.id):
        found = {row.id}
    if len(found) != 1 or found <= named:
        return found, len(found) == 1
    # A short ID that comes with another name may be only the number of a row.
    then, now = set(register.students[min(found)].name_words), set(row.name_words)
    is_long = any(len(text) > 3 and register.with_id(text) == found for text in texts)
    alike = not then or not now or (bool(then & now) and is_long) or shared[min(found)] > 1
    return found | named, alike and not named


def _some(items: list[str]) -> str:
    return listing([*items[:MOST_TOLD], *[f"{len(items) - MOST_TOLD:,} more"] * (len(items) > MOST_TOLD)])


def _kinds(student: Student) -> set[str]:
    return {"address" if "@" in text else "number" for text in student.others}


def _shown(student: Student) -> str:
    return f"{quoted(student.name)} ({student.id})"


def _stop_if_unsure(
    students: Mapping[str, Student], roster: Sequence[Student], fits: Mapping[str, tuple[set[str], bool]]
) -> None:
    wanted = Counter(key for found, sure in fits.values() if sure for key in found)
    lines = []
    for row in roster:
        found, sure = fits[row.id]
        if not sure or any(wanted[key] > 1 for key in found):
            earlier = listing([_shown(students[key]) for key in sorted(found)], "or")
            options = listing([f"--was {row.id}={key}" for key in (*sorted(found), NEW)], "or")
            lines.append(f"{_shown(row)} may be {earlier}, who has a kit already. Add {options}.")
    if lines:
        top = f"It is not clear who is meant by {count(len(lines), 'line')} of the roster. Nothing has been changed."
        raise BadValueError("\n".join([top, *lines[:MOST_TOLD]]))
