"""Setting an assignment: a kit for each student to be handed out, and the marker's private record of them."""

import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from mazepup.basics.errors import BadValueError
from mazepup.basics.files import make_folder, read_text, replace_keeping, write_file
from mazepup.course.coursework.english import count
from mazepup.course.coursework.outline import USUAL, Outline, find_outline, read_outline
from mazepup.course.coursework.record import RECORD, RUBRIC, Assignment, Given, open_assignment, pack
from mazepup.course.coursework.rubric import PASSES, Rubric, read_rubric
from mazepup.course.coursework.setting.handing_out import kit_zip, model_solution
from mazepup.course.coursework.setting.variants import Search, new_variants, prove_again, prove_original
from mazepup.course.coursework.sharing import Mapper
from mazepup.course.coursework.students.enrolling import enrol
from mazepup.course.coursework.students.roster import Student
from mazepup.course.coursework.students.sheets import check_closed
from mazepup.course.coursework.subjects import marker_for
from mazepup.pictures.page.showable import csv_text
from mazepup.worlds.box_pushing.box_rules import Board


def set_assignment(
    folder: Path,
    board: Board | None = None,
    roster: Sequence[Student] = (),
    *,
    source: Path | None = None,
    same_map: bool = False,
    mapper: Mapper = map,
    was: Mapping[str, str] = {},
) -> list[str]:
    """Write the kits, and say what was done. Setting it again adds new students, and changes nobody's worlds.

    `source` is the assignment file. Without one, it is what the folder holds already, or else BoxPushing.
    """
    check_closed(folder / "private" / "maps.csv")
    assignment, rubric_text = _begin(folder, source, board, same_map)
    with TemporaryDirectory() as draft:  # Nothing is written in the folder until all is known to be well.
        rubric = read_rubric(write_file(Path(draft, RUBRIC.name), rubric_text), assignment.outline.jobs)
    changes = enrol(assignment.students, roster, was)
    _prove_all(assignment, rubric, mapper)
    _deal(assignment, rubric, source, mapper)

    private, out = make_folder(folder / "private"), make_folder(folder / "hand-out")
    assignment.save(folder)
    earlier, everyone = private / "earlier", list(assignment.students.values()) or [Student("", "")]
    replace_keeping(folder / RUBRIC, rubric_text, earlier)
    replace_keeping(private / "solution.py", model_solution(assignment.given_to("").task), earlier)
    kits = [(assignment.given_to(student.id), student, rubric, out, earlier) for student in everyone]
    rows, kept = zip(*mapper(_hand_out, kits), strict=True)
    replace_keeping(private / "maps.csv", csv_text(rows), earlier)

    told = [f"Wrote {count(len(rows), 'kit')} to {out}. Keep {private} to yourself: marking needs it.", *changes]
    if any(kept):
        told.append(f"{count(sum(kept), 'kit')} changed. What was there before is in {earlier}.")
    return [*told, *_fairness(assignment)]


def _begin(folder: Path, source: Path | None, board: Board | None, same_map: bool) -> tuple[Assignment, str]:
    """The record, new or as it stands, and the text of its rubric."""
    typed = read_text(folder / RUBRIC) if (folder / RUBRIC).exists() else ""
    if not (folder / RECORD).exists():
        outline = _with_settings(read_outline(source or find_outline(USUAL), board))
        return Assignment(outline, [], {}, {}, {}, secrets.token_hex(8), same_map), typed or outline.rubric
    assignment = open_assignment(folder)
    before = now = assignment.outline
    if source or board:
        now = read_outline(source or find_outline(USUAL), board)
        if (
            not board and source == find_outline(USUAL) and before.name == USUAL
        ):  # It keeps the level that it was set with.
            now = now._replace(worlds=before.worlds)
    if not _is_the_same_work(before, now) or (same_map and not assignment.same_map):
        raise BadValueError(f"{folder} holds an assignment with other maps, worlds or functions. Choose a new folder.")
    if source and now.rubric != before.rubric and typed not in ("", now.rubric):
        if typed != before.rubric:
            raise BadValueError(f"The rubric has changed both in {source.name} and in {folder / RUBRIC}. Undo one.")
        typed = now.rubric
    return assignment._replace(outline=now._replace(name=before.name, write=before.write)), typed or now.rubric


def _with_settings(outline: Outline) -> Outline:
    settings = {name: marker_for(job).settings(job.world, job.settings) for name, job in outline.jobs.items()}
    return outline._replace(write={name: {**one, "settings": settings[name]} for name, one in outline.write.items()})


def _is_the_same_work(before: Outline, now: Outline) -> bool:
    return (pack(before.worlds), list(before.write)) == (pack(now.worlds), list(now.write)) and all(
        one["world"] == before.write[name]["world"]
        and all(before.write[name]["settings"].get(key) == value for key, value in one["settings"].items())
        for name, one in now.write.items()
    )


def _prove_all(assignment: Assignment, rubric: Rubric, mapper: Mapper) -> None:
    """Prove the original. If the pass marks have changed, prove every student's variant again."""
    outline, variants = assignment.outline, assignment.variants
    passes = {name: share for name, share in rubric.passes.items() if name not in PASSES}
    changed = any(assignment.passes.get(name, share) != share for name, share in passes.items())
    if changed or not variants or not variants[0].proofs:
        variants[:1] = [prove_original(outline, rubric.passes)]
    if changed:
        variants[1:] = mapper(partial(prove_again, outline._replace(worlds={}), rubric.passes), variants[1:])
    assignment.passes.update(passes)


def _deal(assignment: Assignment, rubric: Rubric, source: Path | None, mapper: Mapper) -> None:
    """Give a variant to each student who has none. Only when no new one can be found is one shared."""
    outline, variants, dealt = assignment.outline, assignment.variants, assignment.dealt
    waiting = [key for key in assignment.students if key not in dealt]
    rng = Random(f"{assignment.secret} {len(dealt)}")
    varied = [one for one in outline.sources.values() if one.vary and not assignment.same_map]
    wanted = min(len(waiting), outline.most_variants + 1 - len(variants)) if outline.most_variants else len(waiting)
    if varied and wanted > 0:
        if not source and any(one.file for one in varied if not isinstance(one.vary, str)):
            raise BadValueError("New students need new variants of your own world, so give --from FILE again.")
        search = Search(outline, source.parent if source else Path(), rubric.passes, variants[0])
        variants += new_variants(wanted, {one.packed for one in variants[1:]}, search, rng, mapper)
        if len(variants) == 1:
            raise BadValueError("No variant as hard as the original could be found. Let more vary, or use --same-map.")
    uses = Counter(dict.fromkeys(range(1, len(variants)) if varied else [0], 0))
    uses.update(place for place, _ in dealt.values() if place in uses)
    for key in rng.sample(waiting, len(waiting)):
        place = min(uses, key=uses.__getitem__)
        dealt[key] = place, rng.randrange(1, 10**6)
        uses[place] += 1


def _hand_out(kit: tuple[Given, Student, Rubric, Path, Path]) -> tuple[dict[str, Any], bool]:
    """Write one kit. Gives its row of maps.csv, and whether it took the place of another."""
    given, student, rubric, out, earlier = kit
    name, variant = f"{given.outline.name}{'-' * bool(student.id)}{student.id}.zip", given.variant
    kept = replace_keeping(out / name, kit_zip(given, student.name, rubric), earlier)
    row: dict[str, Any] = {"student": student.id, "name": student.name, "kit": name}

    def add(owner: str, owners: Mapping[str, Any], cells: Mapping[str, Any]) -> None:
        row.update({f"{owner} {key}" if len(owners) > 1 else key: cell for key, cell in cells.items()})

    for key, world in variant.worlds.items():
        vary, settings = given.outline.sources[key].vary, world.get("settings", {})
        drawn = {"map": "/".join(world["map"])} if "map" in world else {}
        add(key, variant.worlds, drawn | {one: str(settings.get(one, "")) for one in vary if not isinstance(vary, str)})
    for key, proof in variant.proofs.items():
        add(key, variant.proofs, {**variant.facts[key], **proof.notes})
    return row | {"short_of": variant.short_of, "also_listed_as": " ".join(student.others)}, bool(kept)


def _fairness(assignment: Assignment) -> list[str]:
    """How different the variants are, and how equal."""
    uses = Counter(assignment.variants[place].packed for place, _ in assignment.dealt.values())
    used = [assignment.given_to(key).variant for key in assignment.students] or assignment.variants[:1]
    noun, told = "map" if "map" in next(iter(assignment.outline.worlds.values())) else "world", []
    if len(uses) > 1:
        shared = f"There are {len(uses):,} different {noun}s, each given to at most {max(uses.values()):,} students."
        told.append(shared if len(uses) < len(used) else f"Every student has a {noun} of their own.")
        for name, usual in assignment.variants[0].proofs.items():
            told.append(marker_for(assignment.outline.jobs[name]).compare([one.proofs[name] for one in used], usual))
    elif len(used) > 1:
        told.append(f"Every student has the same {noun}, with a seed of their own.")
    if short := sum(bool(variant.short_of) for variant in used):
        proved = f"With this rubric, full marks were NOT reached on {count(short, noun)}: see maps.csv."
    else:
        where = f"each {noun}" if len(uses) > 1 else f"the {noun}"
        where = f"{'On' if noun == 'map' else 'In'} {where}"
        proved = f"{where}, a correct solution with the kit's settings earned full marks for its results."
    return [*filter(None, [" ".join(filter(None, dict.fromkeys(told)))]), proved]
