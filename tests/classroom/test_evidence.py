"""The report's numbers, against sums done on paper. Values of t are from a printed table."""

import csv
import io
import re

import pytest

from mazepup.classroom.evidence import Pupil, pupil_of, pupils_csv, pupils_in, report_page, tasks_csv
from mazepup.classroom.evidence.estimates import cohens_d, difference, estimate
from mazepup.classroom.evidence.gains import groups_of, verdict_on_gain, verdict_on_groups
from mazepup.classroom.evidence.ranking import rank
from mazepup.course import load_course
from mazepup.course.progress.collecting import Collection
from mazepup.course.progress.effort import Effort
from mazepup.course.progress.records import Progress
from mazepup.course.progress.results import Result
from mazepup.course.study.part import Study
from mazepup.course.study.questions import CONCEPTS

COURSE = load_course()
approx = pytest.approx


def pupil(group, pre, post, survey=(), first="A", label="Brave Otter"):
    """Someone who gets the first few questions of each test right."""
    study = Study(group, first, survey=list(survey))
    for test, score in (("pre", pre), ("post", post)):
        if score is not None:
            study.answers(test).extend((item.right + (at >= score)) % 4 for at, item in enumerate(study.form(test)))
    return Pupil(label, study, {})


def scored(group, pre, post):
    return [pupil(group, *scores, first="AB"[at % 2]) for at, scores in enumerate(zip(pre, post, strict=True))]


def words(page):
    return " ".join(re.sub("<style>.*?</style>|<.*?>", " ", page, flags=re.S).split())


EXAMPLE = scored(0, [3, 4, 5, 4], [7, 8, 8, 9]) + scored(1, [4, 3, 5, 4], [6, 6, 7, 9])


def test_the_worked_example():
    everyone, robot, screen = groups_of([*EXAMPLE, pupil(0, 9, None), pupil(1, None, 1), pupil(1, None, None)])
    assert [(len(group.counted), group.left_out) for group in (everyone, robot, screen)] == [(8, 3), (4, 1), (4, 2)]
    assert (robot.mean("pre"), robot.mean("post"), screen.mean("pre"), screen.mean("post")) == (4, 8, 4, 7)
    assert (robot.normalised_gain, screen.normalised_gain) == approx((4 / 6, 3 / 6))
    # Gains 4, 4, 3, 5: variance 2/3, so the error is sqrt(2/3 / 4) = 0.4082. t(3) = 3.182, and that makes 1.299.
    assert estimate(robot.gains()) == (4, approx((2.701, 5.299), abs=0.001))
    # Gains 2, 3, 2, 5: variance 2, error 0.7071, times 3.182 is 2.250.
    assert estimate(screen.gains()) == (3, approx((0.750, 5.250), abs=0.001))
    # Pooled variance (2/3 + 2) / 2 = 4/3, and 1 / sqrt(4/3) = 0.866.
    assert cohens_d(robot.gains(), screen.gains()) == approx(0.866, abs=0.001)
    # Questions 3 and 8 are about the table. Robot: all had the 3rd before, and three gained the 8th. Variance 1/4.
    assert estimate(robot.gains(CONCEPTS[2])) == (0.75, approx((0.75 - 3.182 / 4, 0.75 + 3.182 / 4), abs=0.001))


def test_groups_of_unequal_size_and_spread():
    # Variances 18 and 27. Each over its size is 9, so the error is sqrt(18) = 4.243.
    # Welch's freedom: 18 squared / (81/1 + 81/2) = 2.667, so t is between t(3) = 3.182 and t(2) = 4.303.
    gap, (low, high) = difference([0, 6], [-3, -3, 6])
    assert (gap, (low + high) / 2) == approx((3, 3))
    assert 3.182 < (high - gap) / 4.243 < 4.303
    # With no spread in one group, the freedom is the other's: t(2) = 4.303, times an error of 3.
    assert difference([1, 1, 1, 1], [-3, -3, 6]) == (1, approx((1 - 12.909, 1 + 12.909), abs=0.002))
    # Pooled variance: (1 x 18 + 2 x 27) / 3 = 24.
    assert cohens_d([0, 6], [-3, -3, 6]) == approx(3 / 24**0.5)


def test_the_page_shows_the_example_and_gives_no_verdict_on_it():
    shown = words(report_page([*EXAMPLE, pupil(0, 9, None)], COURSE))
    assert "Robot and camera 4 1 4.0 8.0 0.67 +4.0 (2.7 to 5.3)" in shown
    assert "Screen only 4 0 4.0 7.0 0.50 +3.0 (0.7 to 5.3)" in shown
    assert "Cohen's d: 0.87" in shown
    assert "1 pupil was left out, of 9" in shown
    assert shown.count("No verdict") == 2
    assert "One class proves little" in shown


def test_a_verdict_takes_ten_pupils_in_each_group():
    much, little = scored(0, [2] * 10, [8, 9] * 5), scored(1, [2] * 10, [1, 3] * 5)
    everyone, robot, screen = groups_of(much + little)
    assert verdict_on_gain(everyone).startswith("Scores rose")
    assert verdict_on_gain(screen).startswith("No clear change")
    assert "Robot and camera\u201d group gained more" in verdict_on_groups(robot, screen)
    assert "Robot and camera\u201d group gained more" in verdict_on_groups(screen, robot)
    assert verdict_on_groups(*groups_of(much[1:] + little)[1:]).startswith("No verdict")
    assert verdict_on_gain(groups_of(scored(None, [8, 9] * 5, [2] * 10))[0]).startswith("Scores fell")


@pytest.mark.parametrize(
    "pupils",
    [
        [],
        [pupil(None, 3, None)],
        [pupil(0, 3, 5)],
        [pupil(0, 10, 10), pupil(1, 10, 10)] * 10,
        [pupil(1, None, 4, [0] * 4)],
    ],
)
def test_too_little_to_go_on_gives_a_page_with_no_verdict(pupils):
    shown = words(report_page(pupils, COURSE))
    assert re.search("No verdict|No pupil has taken", shown)
    assert not re.search(r"\bnan\b|\binf\b|Scores rose|gained more", shown)


def test_usability_is_the_mean_of_each_pupils_four_answers():
    surveys = [(0, [4, 4, 4, 4]), (0, [1, 3, 2, 2]), (1, [0, 0, 0, 1]), (1, [4])]
    _, robot, screen = groups_of([pupil(group, 1, 2, survey) for group, survey in surveys])
    assert (robot.usability(), robot.usability(0), screen.usability()) == ([5, 3], [5, 2], [1.25])


def test_tasks_are_ranked_by_the_stated_method():
    planned = COURSE.tasks["gamma"].minutes * 60
    tasks = {
        "luck": (1, Effort(30, 0, 0, 3)),
        "gamma": (0, Effort(planned * 3 // 2, 1, 40, 2)),  # Time 50, hints 50, wrong 100 and rating 50.
        "step-cost": (1, Effort(30, 3, 0, 0)),  # Hints 100, of three measures.
        "thin-ice": (0, Effort(5)),
    }
    pupils = [Pupil("", Study(), tasks)] * 5 + [Pupil("", Study(), {"exploring": (0, Effort(9999, 3, 9, 1))})] * 4
    ranked = [(trouble.task.id, trouble.need) for trouble in rank(pupils, COURSE)]
    assert ranked == [("gamma", 62.5), ("step-cost", approx(100 / 3)), ("luck", 0), ("exploring", None)]
    assert tasks_csv(pupils, COURSE).splitlines()[1].startswith("gamma,Now or later?,62.5,5,0,")


def test_a_task_in_two_lessons_counts_each_pupil_once():
    lesson = COURSE.lessons["lesson-2"]
    result = Result(lesson, [1] * 6, [0] * 3, [Effort(60)] * 6)
    both = [result] * 5 + [result._replace(lesson=lesson._replace(id="again"))] * 4
    assert {trouble.pupils for trouble in rank(pupils_in(Collection(both, [], [])), COURSE)} == {5}


def test_a_servers_record_keeps_exact_times_and_counts_wrong_answers():
    progress, task = Progress(COURSE), COURSE.tasks["name-the-parts"]
    record, right = progress.of(task), task.questions[0].right
    record.seconds, record.misses, record.rating = 77, 2, 3
    for choice in ((right + 1) % 3, (right + 1) % 3, right):
        record.pick(0, choice)
    assert pupil_of(progress).tasks == {task.id: (0, Effort(77, 0, 3, 3))}


def test_text_stays_text():
    pupils = [pupil(0, 5, 3, label="=1+1"), pupil(None, 5, None)]
    first, second = csv.DictReader(io.StringIO(pupils_csv(pupils).removeprefix("\ufeff")))
    assert (first["pupil"], first["gain"], second["pre"], second["gain"]) == ("'=1+1", "-2", "5", "")
    assert "<script" not in report_page(pupils, COURSE, "<script>", ["<script>"])
