"""Stands in for a camera: the printed mat is put together, tilted, dirtied, and given to Chromium as a film."""

import io
import shutil
from math import cos, radians, sin

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from mazepup.course.teaching.loading import load_pack
from mazepup.course.teaching.paper import to_print

WIDTH, HEIGHT = 1280, 720
SQUARE, CARD = 360, 240  # Pixels on the mat, at 2 to the millimetre.
RIM = 300
NOISE = 6  # Grey levels: the standard deviation.


def launch(playwright, film=None, *more):
    """Chromium, whose camera shows `film`. It reads the file afresh each time that the camera starts."""
    fake = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={film}"] if film else []
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    return playwright.chromium.launch(executable_path=program, args=[*fake, *more])


def printed(browser, level):
    """Cut the squares and the cards out of the pack's own sheets."""
    page = browser.new_page(viewport={"width": 800, "height": 1000})
    page.emulate_media(media="print")
    page.set_content(to_print(load_pack().pages[f"mat-{level}"], ""))
    # The sheets side by side at 2 pixels to the millimetre, so that one picture holds them all.
    page.add_style_tag(
        content="svg[role=img]:not(.row svg){position:absolute;top:0;width:360px!important;z-index:1;background:#fff}"
    )
    count = page.evaluate(
        "[...document.querySelectorAll('hr + svg')].map((sheet, at) => sheet.style.left = `${360 * at}px`).length"
    )
    sheets = Image.open(io.BytesIO(page.screenshot(full_page=True))).convert("L")
    page.close()
    squares = [sheets.crop((360 * at, 0, 360 * at + SQUARE, SQUARE)) for at in range(count - 4)]
    corners = [(360 * at + 30, top) for at in range(count - 4, count) for top in (4, 248)]
    return squares, [sheets.crop((x, y, x + CARD, y + CARD)).rotate(-90) for x, y in corners]


def assembled(squares, cards, floor=110, card_width=CARD):
    """Follow the sheet's instructions. The places are worked out here by hand, not taken from mazepup."""
    across = round(len(squares) ** 0.5)
    side = across * SQUARE
    mat = Image.new("L", (side + 2 * RIM, side + 2 * RIM), floor)
    for at, square in enumerate(squares):
        mat.paste(square, (RIM + SQUARE * (at % across), RIM + SQUARE * (at // across)))
    for first in range(4):  # Lay two cards along the top, then turn the mat to bring the next side up.
        for card, along in ((cards[first], 0), (cards[first + 4], (side - card_width) // 2)):
            if card:
                mat.paste(card.resize((card_width, card_width)), (RIM + along, RIM - card_width))
        mat = mat.rotate(90)
    return mat


def perspective(mat, tilt, turn):
    """A pinhole camera that looks at the mat's middle: the matrix from the mat's pixels to the frame's."""
    size, tilt, turn = mat.width, radians(tilt), radians(turn)
    centre = np.array([[1, 0, -size / 2], [0, 1, -size / 2], [0, 0, 1]])
    spin = np.array([[cos(turn), -sin(turn), 0], [sin(turn), cos(turn), 0], [0, 0, 1]])
    lean = np.array([[1, 0, 0], [0, cos(tilt), 0], [0, -sin(tilt), 1.55 * size]])
    lens = np.array([[1000, 0, WIDTH / 2], [0, 1000, HEIGHT / 2 - 50 * sin(tilt)], [0, 0, 1]])  # 65 degrees wide.
    return lens @ lean @ spin @ centre


def film(path, mat, tilt, turn=0, rate=4):
    """Write three noisy, slightly blurred frames. Give a function from squares (across, down) to the frame's pixels."""
    matrix = perspective(mat, tilt, turn)
    back = np.linalg.inv(matrix) @ np.diag([0.5, 0.5, 1])
    twice = mat.transform(
        (2 * WIDTH, 2 * HEIGHT),
        Image.Transform.PERSPECTIVE,
        tuple((back / back[2, 2]).flat)[:8],
        Image.Resampling.BILINEAR,
        fillcolor=mat.getpixel((0, 0)),
    )
    clean = np.asarray(twice.reduce(2).filter(ImageFilter.GaussianBlur(0.7)), float)
    lit = 30 + clean * np.linspace(0.55, 0.8, WIDTH)  # Ink is not black, and one side is in shadow.
    dice = np.random.default_rng(1)
    frames = [(lit + dice.normal(0, NOISE, lit.shape)).clip(0, 255).astype(np.uint8).tobytes() for _ in range(3)]
    colourless = b"\x80" * (WIDTH * HEIGHT // 2)
    head = f"YUV4MPEG2 W{WIDTH} H{HEIGHT} F{rate}:1 Ip A1:1 C420jpeg\n".encode()
    path.write_bytes(head + b"".join(b"FRAME\n" + frame + colourless for frame in frames))

    def in_frame(across, down):
        x, y, depth = matrix @ (RIM + SQUARE * across, RIM + SQUARE * down, 1)
        return x / depth, y / depth

    return in_frame


def covered(card):
    """A card with a hand over it."""
    card = card.copy()
    ImageDraw.Draw(card).ellipse((20, 40, 300, 220), fill=150)
    return card


def on_page(page, point, box=None):
    """Where a pixel of the frame is shown."""
    box = box or page.locator("video").bounding_box()
    scale = min(box["width"] / WIDTH, box["height"] / HEIGHT)
    return (
        box["x"] + box["width"] / 2 + scale * (point[0] - WIDTH / 2),
        box["y"] + box["height"] / 2 + scale * (point[1] - HEIGHT / 2),
    )


# Where the browser really draws some points of the board's SVG, found by putting a dot at each.
DRAWN = """points => [document.querySelector("video").getBoundingClientRect().toJSON(),
    ...points.map(([across, down]) => {
    const svg = document.querySelector("#camera-overlay svg");
    const dot = svg.appendChild(document.createElementNS(svg.namespaceURI, "circle"));
    dot.style.cssText = `cx: ${100 * across}px; cy: ${100 * down}px; r: 0.1px`;
    const {x, y, width, height} = dot.getBoundingClientRect();
    dot.remove();
    return [x + width / 2, y + height / 2];
})]"""


def worst_error(page, in_frame, across):
    """How far any corner of any square is drawn from the real one, measured on the mat, in squares."""
    points = [(x, y) for x in range(across + 1) for y in range(across + 1)]
    errors = []
    box, *dots = page.evaluate(DRAWN, points)
    origin, unit = np.array(on_page(page, (0, 0), box)), np.array(on_page(page, (1, 1), box))
    for (x, y), drawn in zip(points, dots, strict=True):
        true = np.array(in_frame(x, y))
        slope = np.column_stack([np.array(in_frame(x + 0.01, y)) - true, np.array(in_frame(x, y + 0.01)) - true]) / 0.01
        errors.append(np.linalg.norm(np.linalg.solve(slope, (drawn - origin) / (unit - origin) - true)))
    return float(max(errors))
