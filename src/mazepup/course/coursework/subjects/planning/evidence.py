"""The plots on a student's page."""

from collections.abc import Iterator

from mazepup.basics.scene import Findings
from mazepup.course.coursework.kit.exercise import Job
from mazepup.course.coursework.subjects.planning.work import Work, listed
from mazepup.course.coursework.subjects.worlds import drawn_world
from mazepup.pictures.charts.curve import Curve
from mazepup.pictures.charts.lines import Chart
from mazepup.pictures.page.picture import Picture
from mazepup.training.report.paper import Heading
from mazepup.training.results.findings import picture_of


def pictures(work: Work, job: Job) -> Iterator[Picture]:
    """Draw one function's results."""
    moved = [sweep for sweep in work.sweeps if sweep.largest_change > 1e-15]
    if work.values or len(moved) > 1:
        yield Heading(f"What {job.name} gave")
    if work.values:
        world = drawn_world(job.world) if "rules" in job.world else listed(job.world)
        choices = {state: {action: 1.0} for state, action in work.policy.items()}
        caption = f"Your values{' and policy' * bool(choices)}."
        yield picture_of(world, Findings(work.values, choices), caption)
    if len(moved) > 1:
        curve = Curve("largest change", [sweep.sweep for sweep in moved], [sweep.largest_change for sweep in moved])
        yield Chart([curve], "sweep", "largest change", caption="The most that any value moved.", y_scale="log")
