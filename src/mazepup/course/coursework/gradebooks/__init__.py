"""Writing marks and feedback as files that Moodle, Canvas and Blackboard take as they are."""

from collections.abc import Sequence
from pathlib import Path

from mazepup.basics.files import replace_keeping, write_file
from mazepup.basics.words import listing
from mazepup.course.coursework.english import count
from mazepup.course.coursework.gradebooks import blackboard, canvas, moodle
from mazepup.course.coursework.gradebooks.feedback import feedback_zip
from mazepup.course.coursework.gradebooks.grades import Book, Grade, Item

__all__ = ["FILES", "Grade", "Item", "write_gradebooks"]

BOOKS = {
    "moodle.csv": moodle.gradebook,
    "moodle-worksheet.csv": moodle.worksheet,
    "canvas.csv": canvas.gradebook,
    "blackboard.csv": blackboard.gradebook,
}
FEEDBACK, MOST_NAMED = "feedback.zip", 5
FILES = (*BOOKS, FEEDBACK)


def write_gradebooks(folder: Path, item: Item, grades: Sequence[Grade]) -> list[str]:
    """Write each file that the roster's columns allow, and say what was done.

    A student with no total gets no row at all, because an empty cell would wipe the grade that a platform holds.
    """
    done = [grade for grade in grades if grade.total is not None]
    books = {name: make(item, done) for name, make in BOOKS.items()} if done else {}
    written = [name for name, book in books.items() if book.text]
    for name in BOOKS:
        if name in written or (folder / name).exists():
            replace_keeping(folder / name, books[name].text if name in written else "")
        if name not in written:  # One from an earlier marking would be taken for this one's.
            (folder / name).unlink(missing_ok=True)
    if not done:
        (folder / FEEDBACK).unlink(missing_ok=True)
        return ["Nobody has a total yet, so there are no files for a gradebook."]

    data, about_feedback = feedback_zip([grade for grade in done if grade.page])
    write_file(folder / FEEDBACK, data)
    told = [f"Wrote {listing([*written, FEEDBACK])} in {folder}, for {count(len(done), 'student')}."]
    told += [" ".join([f"{name}: {books[name].words}", *_left_out(books[name], done)]) for name in written]
    told.append(f"{FEEDBACK}: {about_feedback}")
    for handed_in, why in ((True, "with a mark still open"), (False, "who handed nothing in")):
        if waiting := [grade for grade in grades if grade.total is None and grade.handed_in == handed_in]:
            told.append(
                f"These files leave out {count(len(waiting), 'student')} {why} ({_some(waiting)}). "
                "Importing leaves their grades as they are. To include one, type their marks into marks.csv."
            )
    if missing := [f"{name} needs {book.words}" for name, book in books.items() if not book.text]:
        told.append(f"Not written: {'; '.join(missing)}. To add a roster, run mazepup assignment again with it.")
    return told


def _left_out(book: Book, done: Sequence[Grade]) -> list[str]:
    others = [grade for grade in done if grade.student.id not in book.students]
    who = f"{count(len(others), 'student')} with no usable {book.key} ({_some(others)})"
    return [f"It LEAVES OUT {who}. Enter their marks by hand."] * bool(others)


def _some(grades: Sequence[Grade]) -> str:
    ids = [grade.student.id for grade in grades]
    return listing(ids if len(ids) <= MOST_NAMED else [*ids[:MOST_NAMED], f"{len(ids) - MOST_NAMED:,} more"])
