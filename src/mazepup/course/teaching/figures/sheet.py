"""Room to write, on a printed sheet."""

from mazepup.basics.markup import Markup, tag
from mazepup.course.format.shapes import Course


def lines(course: Course, how_many: str = "2") -> Markup:
    """Ruled lines."""
    return tag("div", [tag("div", class_="line")] * int(how_many), class_="keep ruled")
