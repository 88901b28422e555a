"""Puts the lab together as one file, zips the library for IDLE, and serves the lab on this computer."""

from pathlib import Path
from typing import NamedTuple

from mazepup.basics.files import FileName, as_path
from mazepup.course.loading import load_course, own_entries, packed_files
from mazepup.course.teaching.loading import packed_pack
from mazepup.course.teaching.reading import read_pack
from mazepup.course.teaching.shapes import Pack
from mazepup.publishing.library import library_zip
from mazepup.publishing.packing import write_pack
from mazepup.publishing.page import fonts, lab_page
from mazepup.publishing.teachers import INDEX, pack_files
from mazepup.robots.programs.files import programs

__all__ = ["edition", "lab_page", "library_zip", "pack"]


class Edition(NamedTuple):
    """The lab's page, and the parts of it that also go elsewhere."""

    lab: str
    course: dict[str, bytes]
    teaching: Pack


def edition(lessons: FileName | None = None) -> Edition:
    """Put the lab together, with a teacher's own folder of lessons if there is one. Prove those first."""
    course = packed_files(lessons)
    teaching = read_pack(load_course(lessons))._replace(fonts=fonts())
    return Edition(lab_page(course | packed_pack(teaching)), course, teaching)


def pack(folder: FileName, lessons: FileName | None = None) -> list[Path]:
    """Write mazepup.html, mazepup.zip, the teacher's pack and the robot's programs into a folder, old or new.

    `lessons` is a teacher's own folder. Of the pack's pages, only the index is in the list that comes back.
    """
    lab, course, teaching = edition(lessons)
    files: dict[str, str | bytes] = {"mazepup.html": lab, "mazepup.zip": library_zip(course), **pack_files(teaching)}
    files |= {f"robot/{name}": program for name, program in programs().items()}
    write_pack(folder, files, [entry.fields.name for entry in own_entries(lessons)] if lessons else [])
    return [as_path(folder) / name for name in ("mazepup.html", "mazepup.zip", INDEX)]
