"""Each printed question stands beside the world that it asks about."""

import re

import pytest

from mazepup import Maze
from mazepup.course import load_course
from mazepup.course.setups import Rig, bare_world
from mazepup.course.teaching.task_pages import task_pages
from mazepup.pictures.grid import GridPicture

COURSE = load_course()
TAUGHT = [COURSE.tasks[name] for lesson in COURSE.lessons.values() for name in lesson.tasks]


def pictures_for(name, lesson=None):
    sheet, _ = task_pages("x", "x", [COURSE.tasks[name]], COURSE, COURSE.lessons.get(lesson))
    return re.findall("<figure.*?</figure>", sheet.body)


def drawn(world):
    return GridPicture(world.scene(world.start)).html()


def test_the_treat_that_has_moved_is_drawn_in_its_new_place():
    moved = bare_world(COURSE.tasks["move-the-treat"])
    moved.goal = (4, 1)
    assert pictures_for("move-the-treat", "lesson-1") == [drawn(moved)]


def test_a_question_about_a_dry_floor_and_one_about_ice_each_have_their_own_maze():
    assert pictures_for("learning-rate", "lesson-2") == [drawn(Maze()), drawn(Maze(slip=0.2))]
    assert pictures_for("best-settings", "lesson-2") == [drawn(Maze(slip=0.2)), drawn(Maze())]
    assert drawn(Maze()) != drawn(Maze(slip=0.2))


def test_a_partners_trap_and_a_map_that_is_played_blind_are_not_drawn():
    assert pictures_for("mend-a-trap", "lesson-3") == pictures_for("be-the-agent", "lesson-1") == []


@pytest.mark.parametrize("name", [task.id for task in TAUGHT if task.predictions and not task.activity])
def test_a_prediction_is_printed_beside_the_world_in_which_the_lab_settles_it(name):
    task = COURSE.tasks[name]
    run = task.predictions[0].runs[0]
    assert pictures_for(name)[0] == drawn(Rig(task.for_claim(run), run.setup).trained(run.seed).world)
