"""The colours, sizes and transforms of an SVG file, read as plain data."""

import math
import re
from collections.abc import Mapping

from mazepup.basics.errors import MapError
from mazepup.basics.messages import phrase
from mazepup.basics.words import quoted, sentences

Matrix = tuple[float, ...]  # SVG's own six numbers: a, b, c, d, e and f.

SAME: Matrix = (1, 0, 0, 1, 0, 0)
NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
UNITS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96, "em": 16}
NAMED = """black 000 white fff gray 808080 grey 808080 silver c0c0c0 lightgray d3d3d3 lightgrey d3d3d3 darkgray a9a9a9
darkgrey a9a9a9 dimgray 696969 whitesmoke f5f5f5 red f00 darkred 8b0000 maroon 800000 crimson dc143c tomato ff6347
green 008000 lime 0f0 limegreen 32cd32 lightgreen 90ee90 darkgreen 006400 blue 00f navy 000080 darkblue 00008b
lightblue add8e6 skyblue 87ceeb steelblue 4682b4 teal 008080 cyan 0ff aqua 0ff yellow ff0 gold ffd700 orange ffa500
brown a52a2a beige f5f5dc ivory fffff0 pink ffc0cb purple 800080 magenta f0f fuchsia f0f
olive 808000""".split()  # verbatim  # noqa: SIM905
COLOURS = dict(zip(NAMED[::2], NAMED[1::2], strict=True))
MOST_RULES = 500


def cannot_draw(problem: str) -> MapError:
    return MapError(sentences(problem, phrase("Take a screenshot of the maze, and open that instead.")))


def too_detailed() -> MapError:
    return cannot_draw(phrase("This SVG file has too many shapes to draw."))


def numbers(text: str) -> list[float]:
    """List the numbers in some text.

    >>> numbers("1,2-3.5.5e1")
    [1.0, 2.0, -3.5, 5.0]
    """
    return [float(number) for number in re.findall(NUMBER, text)]


def length(text: str, whole: float) -> float:
    """Read a length in pixels. `whole` is 100%."""
    found = re.fullmatch(rf"({NUMBER})([a-z]*|%)", text.strip()[:50])
    if not found or (found[2] != "%" and found[2] not in UNITS):
        raise cannot_draw(phrase("This SVG file uses the length {text}, which mazepup cannot draw.", text=quoted(text)))
    return float(found[1]) * (whole / 100 if found[2] == "%" else UNITS[found[2]])


def paint(style: Mapping[str, str], part: str) -> bytes | None:
    """Give the red, green, blue and solidness of the "fill" or the "stroke", or None if it is not painted.

    >>> paint({"fill": "#f80", "opacity": "50%"}, "fill").hex(), paint({"fill": "none"}, "fill")
    ('ff880080', None)
    """
    text = style[part].lower()
    text = style.get("color", "black").lower() if text == "currentcolor" else text
    if text in ("none", "transparent", ""):
        return None
    code = f"#{COLOURS[text]}" if text in COLOURS else text
    if re.fullmatch(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})", code):
        parts = list(map(float, bytes.fromhex(code[1:] if len(code) > 5 else re.sub("(.)", r"\1\1", code[1:]))))
    elif code.startswith("rgb") and len(found := re.findall(f"{NUMBER}%?", code)) in (3, 4):
        parts = [length(number, 255) for number in found[:3]] + [255 * length(number, 1) for number in found[3:]]
    else:
        raise cannot_draw(phrase("This SVG file uses the colour {text}, which mazepup cannot draw.", text=quoted(text)))
    solid = math.prod(length(style.get(name, "1"), 1) for name in ("opacity", f"{part}-opacity")) * [*parts, 255][3]
    return bytes(round(max(0, min(255, value))) for value in (*parts[:3], solid)) if solid > 12 else None


def declarations(text: str) -> dict[str, str]:
    pairs = (part.partition(":") for part in text.split(";"))
    return {name.strip().lower(): value.removesuffix("!important").strip() for name, _, value in pairs if value}


def style_rules(css: str) -> dict[str, dict[str, str]]:
    """Read a style sheet. Of a selector such as "#maze line", only the last part is kept.

    >>> style_rules("/* walls */ line, g .a {stroke: red}")
    {'line': {'stroke': 'red'}, '.a': {'stroke': 'red'}}
    """
    first, *commented = css.split("/*")
    blocks = "".join([first, *(part.partition("*/")[2] for part in commented)]).split("}")
    if len(blocks) > MOST_RULES:
        raise cannot_draw(
            phrase("This SVG file uses more than {most} style rules, which mazepup cannot draw.", most=MOST_RULES)
        )
    rules: dict[str, dict[str, str]] = {}
    for selectors, _, body in (block.partition("{") for block in blocks):
        if "@" not in selectors:
            for selector in filter(None, map(str.split, selectors.split(",")[:MOST_RULES])):
                rules.setdefault(selector[-1], {}).update(declarations(body[:2000]))
    return rules


def times(outer: Matrix, inner: Matrix) -> Matrix:
    a, b, c, d, e, f = outer
    p, q, r, s, t, u = inner
    return a * p + c * q, b * p + d * q, a * r + c * s, b * r + d * s, a * t + c * u + e, b * t + d * u + f


def transformed(matrix: Matrix, text: str) -> Matrix:
    """Apply a `transform` attribute.

    >>> transformed(SAME, "translate(3, 4) scale(2)")
    (2.0, 0.0, 0.0, 2.0, 3.0, 4.0)
    """
    for step in text.split(")")[:-1]:
        name, _, inside = step.partition("(")
        match name.strip(" ,\n\t"), numbers(inside):
            case "matrix", [_, _, _, _, _, _] as six:
                matrix = times(matrix, tuple(six))
            case "translate", [x, *more]:
                matrix = times(matrix, (1, 0, 0, 1, x, [*more, 0][0]))
            case "scale", [x, *more]:
                matrix = times(matrix, (x, 0, 0, [*more, x][0], 0, 0))
            case "rotate", [degrees, *centre] if math.isfinite(degrees):
                cos, sin, (x, y) = math.cos(math.radians(degrees)), math.sin(math.radians(degrees)), [*centre, 0, 0][:2]
                matrix = times(matrix, (cos, sin, -sin, cos, x - cos * x + sin * y, y - sin * x - cos * y))
            case _:
                raise cannot_draw(
                    phrase(
                        "This SVG file uses the transform {text}, which mazepup cannot draw.", text=quoted(step + ")")
                    )
                )
    return matrix
