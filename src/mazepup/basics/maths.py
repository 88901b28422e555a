"""exp, log, tanh, sin and cos from + - * and / alone. Python's own differ in their last digit between computers.

Each brings its number close to 0, where a few terms of Taylor's series are enough. The kernel compiles them.
"""

from math import floor, inf

LOG_2, LOG_2_REST = (
    0.6931471803691238,
    1.9082149292705877e-10,
)  # In two parts, so that multiples of the first are exact.
QUARTER_TURN, QUARTER_TURN_REST = 1.5707963267341256, 6.077100506506192e-11


def exp(x: float) -> float:
    """e to the power of x.

    >>> round(exp(1), 12), exp(-1000)
    (2.718281828459, 0.0)
    """
    if not -708.0 < x < 709.0:
        return 0.0 if x < 0 else x * inf
    twos = floor(x * (1 / LOG_2) + 0.5)
    result = 1 + _exp_less_one(x - twos * LOG_2 - twos * LOG_2_REST)
    factor, twos = 2.0 if twos > 0 else 0.5, abs(twos)
    while twos:
        result *= factor if twos & 1 else 1.0
        factor *= factor
        twos >>= 1
    return result


def _exp_less_one(x: float) -> float:
    """For x within 0.35 of 0."""
    tail = 1 / 40320 + x * (1 / 362880 + x * (1 / 3628800 + x * (1 / 39916800 + x * (1 / 479001600))))
    tail = 1 / 24 + x * (1 / 120 + x * (1 / 720 + x * (1 / 5040 + x * tail)))
    return x + x * x * (1 / 2 + x * (1 / 6 + x * tail))


def exp_below_zero(x: float) -> float:
    """A quicker `exp`, good to 12 decimal places, for a number that is 0 or less. It has no branches, as for `tanh`.

    >>> round(exp_below_zero(-1), 12), exp_below_zero(0)
    (0.367879441171, 1.0)
    """
    x = (x if x > -50.0 else -50.0) * (1 / 256)
    root = 1 + x * (1 + x * (1 / 2 + x * (1 / 6 + x * (1 / 24 + x * (1 / 120 + x * (1 / 720))))))
    root = (root * root) * (root * root)  # Each line takes the fourth power, so four of them undo the 256.
    root = (root * root) * (root * root)
    root = (root * root) * (root * root)
    return (root * root) * (root * root)


def tanh(x: float) -> float:
    """An S-shaped curve from -1 to 1. It has no branches, so the kernel can work out several at once.

    >>> round(tanh(0.5), 12), tanh(-100)
    (0.46211715726, -1.0)
    """
    x = x if x < 20.0 else 20.0
    quarter = (x if x > -20.0 else -20.0) / 4
    s = quarter * quarter
    top = quarter * (654729075 + s * (91891800 + s * (2837835 + s * (25740 + s * 55))))  # Lambert's continued fraction.
    bottom = 654729075 + s * (310134825 + s * (18918900 + s * (315315 + s * (1485 + s))))
    top, bottom = 2 * top * bottom, top * top + bottom * bottom  # From the tanh of a number to that of twice as much,
    return 2 * top * bottom / (top * top + bottom * bottom)  # and once more.


def log(x: float) -> float:
    """The natural logarithm of a number above 0.

    >>> round(log(10), 12), log(0)
    (2.302585092994, -inf)
    """
    if not 0 < x < inf:
        return x if x > 0 else -inf
    twos = 0
    while x > 1.4142135623730951:
        x, twos = x * 0.5, twos + 1
    while x < 0.7071067811865476:
        x, twos = x * 2, twos - 1
    ratio = (x - 1) / (x + 1)
    s = ratio * ratio
    tail = 1 / 11 + s * (1 / 13 + s * (1 / 15 + s * (1 / 17 + s * (1 / 19))))
    series = 1 + s * (1 / 3 + s * (1 / 5 + s * (1 / 7 + s * (1 / 9 + s * tail))))
    return twos * LOG_2 + (twos * LOG_2_REST + 2 * ratio * series)


def sin_and_cos(radians: float) -> tuple[float, float]:
    """Both at once, for an angle of up to a million radians.

    >>> [round(part, 12) for part in sin_and_cos(2)]
    [0.909297426826, -0.416146836547]
    """
    quarters = floor(radians * (1 / QUARTER_TURN) + 0.5)
    a = radians - quarters * QUARTER_TURN - quarters * QUARTER_TURN_REST
    s = a * a
    odd = 1 / 362880 - s * (1 / 39916800 - s * (1 / 6227020800 - s * (1 / 1307674368000)))
    even = 1 / 40320 - s * (1 / 3628800 - s * (1 / 479001600 - s * (1 / 87178291200 - s * (1 / 20922789888000))))
    sin = a - a * s * (1 / 6 - s * (1 / 120 - s * (1 / 5040 - s * odd)))
    cos = 1 - s * (1 / 2 - s * (1 / 24 - s * (1 / 720 - s * even)))
    if quarters & 1:
        cos, sin = -sin, cos
    return (-sin, -cos) if quarters & 2 else (sin, cos)
