"""The staff's side of each function that can be set. A subject is a folder here, and another in the kit."""

from functools import cache
from importlib import import_module

from mazepup.basics.lazy import modules_in
from mazepup.course.coursework.kit.exercise import Job
from mazepup.course.coursework.subjects.marker import Marker


def markers_of(subject: str) -> dict[str, Marker]:
    """One subject's functions, by name."""
    return {marker.exercise.name: marker for marker in import_module(f"{__name__}.{subject}.marking").MARKERS}


@cache
def all_markers() -> dict[str, Marker]:
    """Every function that can be set, by name."""
    return {name: one for subject in modules_in(__name__, folders=True) for name, one in markers_of(subject).items()}


def marker_for(job: Job) -> Marker:
    """How a job is explained, proved and marked."""
    return markers_of(job.subject)[job.name]
