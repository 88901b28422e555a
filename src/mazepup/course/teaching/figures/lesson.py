"""Words from a lesson's own file."""

from mazepup.basics.markup import Markup, join, tag
from mazepup.course.format import prose
from mazepup.course.format.shapes import Course
from mazepup.course.teaching.figures.task import right_choice, with_choices


def title(course: Course, name: str) -> str:
    """What the lesson is called."""
    return course.lessons[name].title


def link(course: Course, name: str) -> Markup:
    """Its title, which opens it as pupils see it."""
    return tag("a", title(course, name), href=f"#course/{name}")


def goal(course: Course, name: str) -> Markup:
    """Its opening words."""
    return prose.html(course.lessons[name].goal)


def minutes(course: Course, name: str) -> str:
    """How long it takes."""
    return str(course.lessons[name].minutes)


def questions(course: Course, name: str) -> Markup:
    """Its exit questions."""
    return tag("ol", [tag("li", with_choices(question)) for question in course.lessons[name].exit], class_="questions")


def answers(course: Course, name: str) -> Markup:
    """The answers to its exit questions."""
    found = [
        join(right_choice(question), ". ", prose.inline(question.explain)) for question in course.lessons[name].exit
    ]
    return tag("ol", [tag("li", answer) for answer in found])
