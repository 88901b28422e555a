"""The zip of feedback pages, each named so that its platform hands it back to the right student."""

import re
from collections import Counter
from collections.abc import Sequence

from mazepup.basics.words import listing
from mazepup.course.coursework.english import count
from mazepup.course.coursework.gradebooks.grades import Grade
from mazepup.course.coursework.inbox.archive import zip_of
from mazepup.course.coursework.students.headings import participant_number

WAYS = {
    "Moodle": "for Moodle's Upload multiple feedback files in a zip",
    "Canvas": "for Canvas's Re-Upload Submissions",
    "": "to hand back yourself",
}


def feedback_zip(grades: Sequence[Grade]) -> tuple[bytes, str]:
    """The zip, and a sentence about it."""
    places = {grade.student.id: _place(grade) for grade in grades}
    holders = Counter(place[:2] for place in places.values())
    files, ways = {}, Counter[str]()
    for grade in grades:
        platform, number, name = places[grade.student.id]
        if not platform or holders[platform, number] > 1:
            platform, name = "", f"feedback-{grade.student.id}.html"
        # Canvas shows the file under the name of the one that was handed in, which was a zip.
        files[name] = zip_of({"feedback.html": grade.page}) if platform == "Canvas" else grade.page
        ways[platform] += 1
    some = [f"{count(pages, 'page')} {WAYS[way]}" for way, pages in ways.items()]
    return zip_of(files), f"It has {listing(some) or 'no pages'}."


def _place(grade: Grade) -> tuple[str, str, str]:
    """The platform, the student's number there, and the file's name. Both platforms split a name at each _."""
    who, receipt = re.sub(r"[\W_]+", " ", grade.student.name).strip()[:60] or "Student", grade.receipt
    if receipt and receipt.platform == "Canvas" and receipt.has_attempts:
        number, letters = receipt.account.rpartition("_")[2], "".join(filter(str.isalpha, who.lower())) or "student"
        return "Canvas", number, f"{letters}_{number}_{receipt.when}_feedback.zip"
    number = next(filter(None, map(participant_number, grade.student.others)), "")
    if receipt:
        number = receipt.account.rpartition("_")[2] * (receipt.platform == "Moodle")
    return "Moodle" * bool(number), number, f"{who}_{number}_assignsubmission_file_feedback.html"
