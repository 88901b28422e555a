"""The sheet on which a network's outputs are worked out by hand."""

from mazepup.basics.markup import Markup, tag
from mazepup.basics.messages import phrase
from mazepup.course.format.shapes import Course
from mazepup.pictures.charts.network import NetworkPicture, Neuron
from mazepup.worlds.rover.blocked_or_moving import BLOCKED, MOTIONS, MOVING

EXAMPLE = {BLOCKED: (-6.6, 14.0, 22.5, -0.5, 92.4), MOVING: (275.7, 149.9, 87.4, 91.8, 70.8)}
TIMES = "\u00d7"


def example(course: Course) -> NetworkPicture:
    """A robot at level 50 that is moving, with its outputs left blank."""
    weights = {
        (state, action): weight for state, row in EXAMPLE.items() for action, weight in zip(MOTIONS, row, strict=True)
    }
    return NetworkPicture([[Neuron(BLOCKED, 0), Neuron(MOVING, 1)], [Neuron(action) for action in MOTIONS]], weights)


def sums(course: Course) -> Markup:
    """A blank line for each output."""
    weight = phrase("Weight")
    columns = [(phrase("Action"), 36), ("I1", 12), (TIMES, 6), (weight, 23), ("+", 6), ("I2", 12), (TIMES, 6)]
    columns += [(weight, 23), ("=", 6), (phrase("Output"), 25), (phrase("Largest?"), 22)]
    head = [tag("th", words, scope="col", style=f"width:{width}mm") for words, width in columns]
    blanks = [tag("td", words if words in (TIMES, "+", "=") else "") for words, _ in columns[1:]]
    rows = [
        tag("tr", tag("th", f"O{output} {action}", scope="row", style="text-align:left"), blanks)
        for output, action in enumerate(MOTIONS, 1)
    ]
    return tag("table", tag("thead", tag("tr", head)), tag("tbody", rows), class_="grid wide", style="font-size:10pt")
