"""What the three timings of every feature work on. `times` is 1 for the usual size, or 10."""

import random
import shutil
from pathlib import Path

import mazepup.course
from mazepup import Maze
from mazepup.course.progress.results import DRAWS, Result, write_code, write_study_code
from mazepup.course.study.part import LENGTHS, OFFERED, Study

TASK = Path(mazepup.course.__file__).parent / "lessons" / "204-gamma.toml"


def maze_of(times):
    """Ten times the size is ten times the squares."""
    side = round(10 * times**0.5)
    return Maze.random(side, side, seed=7, loops=0.15, hazards=side // 4)


def codes_of(times):
    """Two result codes from each of 30 made-up pupils: one for a lesson, and one for the tests."""
    chance, lesson = random.Random(1), mazepup.course.load_course().lessons["lesson-1"]
    lines = []
    for _ in range(30 * times):
        levels, picks = [chance.randrange(2) for _ in lesson.tasks], [chance.randrange(2) for _ in lesson.exit]
        answers = {part: [chance.randrange(OFFERED[part]) for _ in range(LENGTHS[part])] for part in LENGTHS}
        study = Study(chance.randrange(2), chance.choice("AB"), **answers)
        lines.append(
            f"{write_code(Result(lesson, levels, picks, draw=chance.randrange(DRAWS)))} {write_study_code(study)}"
        )
    return "\n".join(lines)


def lessons_in(folder, times):
    """Three tasks of a teacher's own, which are copies of one of ours."""
    folder.mkdir()
    for number in range(3 * times):
        shutil.copy(TASK, folder / f"own-{number}.toml")
    return folder
