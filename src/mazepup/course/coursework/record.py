"""The marker's private record of an assignment: what was set, and who was given which variant."""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from mazepup.basics.errors import SaveFileError
from mazepup.basics.files import read_file, write_file
from mazepup.basics.stored import check_format, read_json
from mazepup.course.coursework.kit.rules import BOX_RULES, World, board_of
from mazepup.course.coursework.kit.task import Task
from mazepup.course.coursework.outline import USUAL, Outline, Source, find_outline, read_outline
from mazepup.course.coursework.rubric import Rubric, read_rubric
from mazepup.course.coursework.students.roster import Student
from mazepup.course.coursework.subjects.marker import Proof

FORMAT, VERSION = "mazepup assignment", 2
RECORD, RUBRIC = Path("private", "assignment.json"), Path("private", "rubric.toml")
MOST_BYTES = 1_000_000_000


class Variant(NamedTuple):
    """One set of worlds, with the facts and the proof for each function that runs in them."""

    packed: str
    facts: Mapping[str, Mapping[str, Any]]
    proofs: Mapping[str, Proof]

    @property
    def worlds(self) -> Mapping[str, World]:
        """The worlds, by name."""
        return unpack(self.packed)

    @property
    def short_of(self) -> str:
        """What the proofs did not get full marks for."""
        return "; ".join(proof.short_of for proof in self.proofs.values() if proof.short_of)


def pack(worlds: Mapping[str, World]) -> str:
    """Worlds as short text. Listed in full, those of a large class would come to many megabytes."""
    return b64encode(zlib.compress(json.dumps(worlds).encode())).decode()


@lru_cache(maxsize=4)
def unpack(packed: str) -> Mapping[str, World]:
    """The opposite of `pack`."""
    worlds: Mapping[str, World] = json.loads(zlib.decompress(b64decode(packed)))
    return worlds


class Given(NamedTuple):
    """All that makes one student's task. It is small, so it is what goes to another process."""

    outline: Outline  # Without its worlds.
    student: str
    variant: Variant
    seed: int
    is_stand_in: bool = False

    @property
    def task(self) -> Task:
        """What their kit is told."""
        write = {
            name: {**one, "settings": {**one["settings"], **({"seed": self.seed} if one["world"] else {})}}
            | {"facts": self.variant.facts.get(name, {})}
            for name, one in self.outline.write.items()
        }
        return Task(self.outline.name, self.outline.title, self.student, self.variant.worlds, write, self.is_stand_in)


class Assignment(NamedTuple):
    """The record. With no roster, everyone has the original, which is the first of the variants."""

    outline: Outline
    variants: list[Variant]
    students: dict[str, Student]
    dealt: dict[str, tuple[int, int]]  # For each student: the place of their variant, and their seed.
    passes: dict[str, float]  # The pass marks that were proved.
    secret: str  # Where the variants' chance starts, and that of the marker's questions.
    same_map: bool

    def given_to(self, student: str) -> Given:
        """What a student was given. One who is on no roster has the original."""
        place, seed = self.dealt.get(student, (0, 1))
        return Given(self.outline._replace(worlds={}), student * (student in self.dealt), self.variants[place], seed)

    def rubric(self, folder: Path) -> Rubric:
        """Its rubric, as staff have edited it."""
        return read_rubric(folder / RUBRIC, self.outline.jobs)

    def save(self, folder: Path) -> None:
        """Write the record."""
        outline = self.outline._replace(worlds={})._asdict()
        outline["sources"] = {name: source._asdict() for name, source in self.outline.sources.items()}
        parts = self._asdict() | {"outline": outline, "students": [one.to_data() for one in self.students.values()]}
        write_file(folder / RECORD, json.dumps({"format": FORMAT, "version": VERSION, **parts}))


def open_assignment(folder: Path) -> Assignment:
    """Read the record."""
    damaged = f"{folder / RECORD} is damaged. Put your copy of it back."
    found = read_json(read_file(folder / RECORD, MOST_BYTES), damaged)
    check_format(found, FORMAT, VERSION, damaged, f"{folder / RECORD} was written by a newer mazepup. Update mazepup.")
    try:
        assignment = _from_version_1(found) if found["version"] == 1 else _from_data(found)
        for key in assignment.students:
            zlib.decompress(b64decode(assignment.variants[assignment.dealt[key][0]].packed))
    except (ValueError, TypeError, LookupError, AttributeError, zlib.error):
        raise SaveFileError(damaged) from None
    return assignment


def _from_data(found: dict[str, Any]) -> Assignment:
    variants = [
        Variant(packed, facts, {name: Proof(*proof) for name, proof in proofs.items()})
        for packed, facts, proofs in found["variants"]
    ]
    sources = {name: Source(**source) for name, source in found["outline"]["sources"].items()}
    outline = Outline(**found["outline"] | {"sources": sources, "worlds": variants[0].worlds})
    students = {student.id: student for student in map(Student.from_data, found["students"])}
    dealt = {key: (place, seed) for key, (place, seed) in found["dealt"].items()}
    return Assignment(outline, variants, students, dealt, found["passes"], found["secret"], found["same_map"])


def _from_version_1(found: dict[str, Any]) -> Assignment:
    """Version 1 was always BoxPushing, with a whole task for each student."""
    common = found["common"]
    outline = read_outline(find_outline(USUAL), board_of(common))
    settings = {name: value for name, value in common["settings"].items() if name != "seed"}
    outline = outline._replace(write={"learn": {**outline.write["learn"], "settings": settings}})

    def variant(task: dict[str, Any], proofs: dict[str, Proof]) -> Variant:
        board_of(world := {name: task[name] for name in ("map", *BOX_RULES)})
        return Variant(
            pack(dict.fromkeys(outline.worlds, world)), {"learn": {"best_reward": task["best_reward"]}}, proofs
        )

    students = {key: Student.from_data(data) for key, data in found["students"].items()}
    variants, dealt = [variant(common, {})], {}
    for key in students:
        _, route, episodes, short_of = found["proofs"][key]
        dealt[key] = len(variants), found["tasks"][key]["settings"]["seed"]
        notes = {"route": route, "episodes_to_learn": episodes}
        variants.append(variant(found["tasks"][key], {"learn": Proof(short_of, episodes, notes)}))
    return Assignment(outline, variants, students, dealt, found["passes"], found["secret"], found["same_map"])
