"""Angles, worked out with only + - * and /. The usual sin and cos differ in their last digit between computers."""

from math import pi

Direction = tuple[float, float]


def direction(degrees: float) -> Direction:
    """One centimetre along a heading, as (x, y). Heading 0 is to the right, and 90 is up the page.

    >>> [round(part, 9) for part in direction(30)]
    [0.866025404, -0.5]
    """
    quarters = round(degrees / 90)
    a = (degrees - 90 * quarters) * (pi / 180)  # Within 45 degrees of 0, Taylor's series is right to 11 places.
    s = a * a
    sin = a * (1 - s / 6 * (1 - s / 20 * (1 - s / 42 * (1 - s / 72 * (1 - s / 110)))))
    cos = 1 - s / 2 * (1 - s / 12 * (1 - s / 30 * (1 - s / 56 * (1 - s / 90 * (1 - s / 132)))))
    if quarters & 1:
        cos, sin = -sin, cos
    return (-cos, sin) if quarters & 2 else (cos, -sin)


def share_of_quarter_turn(along: float, across: float) -> float:
    """How far a point is round a quarter circle: 0 on the first axis, and 1 on the second. Right to within 0.003.

    >>> share_of_quarter_turn(5, 0), share_of_quarter_turn(5, 5), share_of_quarter_turn(0, 5)
    (0.0, 0.5, 1.0)
    """
    slope = (across - along) / (across + along or 1.0)  # The tangent of the angle from the diagonal.
    return 0.5 + slope * (0.5 + 0.174 * (1 - abs(slope)))  # After Rajan and others' arctangent, 2006.
