"""Setting an assignment: a kit for each student to be handed out, and the marker's private record of them."""

import json
import secrets
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from math import ceil
from pathlib import Path
from random import Random
from statistics import median
from typing import Any, NamedTuple

from mazepup.basics.errors import BadValueError, SaveFileError
from mazepup.basics.files import make_folder, read_text, replace_keeping, write_file
from mazepup.course.coursework.english import count
from mazepup.course.coursework.handing_out import kit_files, zipped
from mazepup.course.coursework.kit.training import RULES
from mazepup.course.coursework.kit.world import board_of
from mazepup.course.coursework.proving import Proof, prove, prove_within, usual_settings
from mazepup.course.coursework.rubric import Rubric, read_rubric, template
from mazepup.course.coursework.students.enrolling import enrol
from mazepup.course.coursework.students.roster import Student
from mazepup.course.coursework.varying import upside_down, vary
from mazepup.pictures.outputs.progress import progress
from mazepup.pictures.page.showable import csv_text
from mazepup.worlds.box_pushing import BoxPushing
from mazepup.worlds.box_pushing.box_rules import Board

FORMAT, VERSION = "mazepup assignment", 1
RECORD, RUBRIC = Path("private", "assignment.json"), Path("private", "rubric.toml")
PACE = 1.25  # A student's map is learnt in between 1 / PACE and PACE times the original's episodes.
TRIES = 40
Task = dict[str, Any]  # What a kit is told: see `_task`.
Mapper = Callable[[Callable[[Any], Any], Sequence[Any]], Iterable[Any]]  # `map`, or an executor's.


class Assignment(NamedTuple):
    """The marker's record. With no roster, everyone has the `common` task."""

    common: Task
    students: dict[str, Student]
    tasks: dict[str, Task]
    proofs: dict[str, Proof]
    passes: dict[str, float]  # The pass marks that were proved.
    secret: str  # Where the maps' luck starts.
    same_map: bool

    def save(self, folder: Path) -> None:
        """Write the record."""
        write_file(folder / RECORD, json.dumps({"format": FORMAT, "version": VERSION, **self._asdict()}))


def open_assignment(folder: Path) -> Assignment:
    """Read the marker's record."""
    text = read_text(folder / RECORD)
    try:
        found = json.loads(text)
        if (found.pop("format"), found.pop("version")) != (FORMAT, VERSION):
            raise ValueError
        students = {key: Student(key, name, tuple(others)) for key, name, others in found["students"].values()}
        proofs = {key: Proof(*found["proofs"][key]) for key in students}
        assignment = Assignment(**found | {"students": students, "proofs": proofs})
        for task in (assignment.common, *(assignment.tasks[key] for key in students)):
            board_of(task)
    except (ValueError, TypeError, LookupError, AttributeError):
        raise SaveFileError(f"{folder / RECORD} is damaged, or is not version {VERSION} of an assignment.") from None
    return assignment


def set_assignment(
    folder: Path,
    board: Board | None,
    roster: Sequence[Student] = (),
    *,
    same_map: bool = False,
    mapper: Mapper = map,
    was: Mapping[str, str] = {},
) -> list[str]:
    """Write the kits, and say what was done. Setting it again adds new students, and changes nobody's map."""
    rubric = read_rubric(folder / RUBRIC if (folder / RUBRIC).exists() else None)
    assignment = _begin(folder, board, rubric, same_map)
    changes = enrol(assignment.students, roster, was)
    original, settings = board_of(assignment.common), assignment.common["settings"]
    trials = [prove(original, settings, rubric, seed) for seed in range(1, 6)]
    usual = min(trials, key=lambda proof: bool(proof.short_of))
    if usual.short_of:
        raise BadValueError(f"Q-learning cannot earn full marks on this map. Ease the rubric for: {usual.short_of}.")
    pace = median(proof.episodes_to_learn for proof in trials if proof.episodes_to_learn)

    _give_maps(assignment, rubric, usual, pace, mapper)
    proofs = assignment.proofs
    make_folder(folder / "private")
    assignment.save(folder)
    if not (folder / RUBRIC).exists():
        write_file(folder / RUBRIC, template("rubric"))
    everyone = [(student, assignment.tasks[key], proofs[key]) for key, student in assignment.students.items()]
    out, earlier, rows, kept = make_folder(folder / "hand-out"), folder / "private" / "earlier", [], []
    for student, task, proof in everyone or [(Student("", ""), assignment.common, usual)]:
        name = f"boxpushing{'-' * bool(student.id)}{student.id}.zip"
        kept.append(replace_keeping(out / name, zipped(kit_files(task, student.name, rubric)), earlier))
        rows.append({"student": student.id, "name": student.name, "kit": name, "map": "/".join(task["map"])})
        rows[-1] |= proof._asdict() | {"also_listed_as": " ".join(student.others)}
    replace_keeping(folder / "private" / "maps.csv", csv_text(rows), earlier)

    told = [f"Wrote {count(len(rows), 'kit')} to {out}. Keep {folder / 'private'} to yourself: marking needs it."]
    told += changes
    if changed := len(kept) - kept.count(None):
        told.append(f"{count(changed, 'kit')} changed. What was there before is in {earlier}.")
    if assignment.students and not assignment.same_map:
        told.append(_hardness(everyone, usual, pace))
    if short := [key for key, proof in proofs.items() if proof.short_of]:
        return [*told, f"With this rubric, full marks were NOT reached on {count(len(short), 'map')}: see maps.csv."]
    where = "each map" if len({row["map"] for row in rows}) > 1 else "the map"
    return [*told, f"On {where}, Q-learning with the kit's settings earned full marks for progress and policy."]


def _begin(folder: Path, board: Board | None, rubric: Rubric, same_map: bool) -> Assignment:
    if (folder / RECORD).exists():
        assignment = open_assignment(folder)
        if board not in (None, board_of(assignment.common)) or (same_map and not assignment.same_map):
            raise BadValueError(f"{folder} holds an assignment with other maps. Choose a new folder.")
        return assignment
    board = board or BoxPushing().board
    settings = usual_settings(board)
    common = _task("", board, settings | {"seed": 1}, prove(board, settings, rubric))
    return Assignment(common, {}, {}, {}, dict(rubric.passes), secrets.token_hex(8), same_map)


def _task(student: str, board: Board, settings: dict[str, Any], proof: Proof) -> Task:
    rules = {name: getattr(board, name) for name in RULES}
    told = {"best_reward": proof.best_reward, "settings": settings}
    return {"version": VERSION, "student": student, "map": board.draw().split(), **rules, **told}


def _give_maps(assignment: Assignment, rubric: Rubric, usual: Proof, pace: float, mapper: Mapper) -> None:
    """Prove any map again whose pass marks have changed, and find one for each student who has none."""
    common, tasks, proofs = assignment.common, assignment.tasks, assignment.proofs
    if assignment.passes != rubric.passes:
        again = [usual] * len(tasks) if assignment.same_map else mapper(partial(_again, rubric), list(tasks.values()))
        proofs.update(zip(tasks, again, strict=True))
        assignment.passes.update(rubric.passes)
    waiting = [key for key in assignment.students if key not in tasks]
    rng = Random(f"{assignment.secret} {len(tasks)}")
    if assignment.same_map:
        found = [(board_of(common), usual)] * len(waiting)
    else:
        taken = {board_of(task) for task in tasks.values()}
        found = _new_maps(len(waiting), taken, partial(_find_map, common, rubric, pace), rng, mapper)
    for key, (board, proof) in zip(waiting, rng.sample(found, len(waiting)), strict=True):
        tasks[key] = _task(key, board, common["settings"] | {"seed": rng.randrange(1, 10**6)}, proof)
        proofs[key] = proof


def _again(rubric: Rubric, task: Task) -> Proof:
    for seed in range(1, 4):
        if not (proof := prove(board_of(task), task["settings"], rubric, seed)).short_of:
            break
    return proof


def _new_maps(wanted: int, taken: set[Board], find: Any, rng: Random, mapper: Mapper) -> list[tuple[Board, Proof]]:
    """Each map that is found also gives its upside-down twin."""
    found: dict[Board, Proof] = {}
    with progress("Making maps") as report:
        for _ in range(TRIES):
            seeds = [rng.getrandbits(64) for _ in range(ceil((wanted - len(found)) / 2))]
            before = len(found)
            for board, proof in filter(None, mapper(find, seeds)):
                turned = proof._replace(route=proof.route.translate(str.maketrans("UD", "DU")))
                found |= {one: its for one, its in ((board, proof), (upside_down(board), turned)) if one not in taken}
                report(len(found) / wanted, count(len(found), "map"))
            if len(found) >= wanted:
                return list(found.items())
            if len(seeds) >= 8 and len(found) - before < len(seeds) / 2:  # It keeps finding the same few.
                break
    raise BadValueError(
        f"Only {count(len(found), 'new map')} as hard as this one could be found. Use a larger map, or --same-map."
    )


def _find_map(common: Task, rubric: Rubric, pace: float, seed: int) -> tuple[Board, Proof] | None:
    rng = Random(seed)
    for _ in range(TRIES // 4):
        board = vary(board_of(common), rng)
        proof = prove_within(board, common["settings"], rubric, (pace / PACE, pace * PACE))
        if proof and not proof.short_of:
            return board, proof
    return None


def _span(amounts: list[int]) -> str:
    """From the least to the most, in words.

    >>> _span([21, 21]), _span([1200, 975])
    ('21', '975 to 1,200')
    """
    return " to ".join(f"{amount:,}" for amount in sorted({min(amounts), max(amounts)}))


def _hardness(everyone: list[tuple[Student, Task, Proof]], usual: Proof, pace: float) -> str:
    proofs = [proof for _, _, proof in everyone]
    steps, episodes = [len(proof.route) for proof in proofs], [proof.episodes_to_learn for proof in proofs]
    routes = Counter((board_of(task).start, proof.route) for _, task, proof in everyone)
    return (
        "Every map is different, with the same size and the same amount of danger. "
        f"Best routes take {_span(steps)} steps (the original: {len(usual.route)}). "
        f"Q-learning needed {_span(episodes)} episodes (the original: {pace:,.0f}). "
        f"They have {count(len(routes), 'different best route')}; "
        f"the commonest is on {count(max(routes.values()), 'map')}."
    )
