"""The sheet on which a network's outputs are worked out by hand."""

from mazepup.basics.markup import Markup, tag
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
    headings = {"Action": 36, "I1": 12, TIMES: 6, "Weight": 23, "+": 6, "I2": 12, f"{TIMES} ": 6, "Weight ": 23}
    headings |= {"=": 6, "Output": 25, "Largest?": 22}
    head = [tag("th", words.strip(), scope="col", style=f"width:{width}mm") for words, width in headings.items()]
    blanks = [tag("td", words[0] if len(words.strip()) == 1 else "") for words in list(headings)[1:]]
    rows = [
        tag("tr", tag("th", f"O{output} {action}", scope="row", style="text-align:left"), blanks)
        for output, action in enumerate(MOTIONS, 1)
    ]
    return tag("table", tag("thead", tag("tr", head)), tag("tbody", rows), class_="grid wide", style="font-size:10pt")
