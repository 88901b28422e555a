"""A value for each (x, y), drawn as a hilly surface."""

from itertools import groupby, product
from math import ceil

from mazepup.basics.words import number
from mazepup.pictures.grid.heat import short_number
from mazepup.pictures.page.style import HEAT
from mazepup.pictures.values.plane import HeatMap
from mazepup.pictures.values.sketch import Canvas, Point

ACROSS, AWAY, TALL = (175, 42), (95, -68), 120  # In pixels: the x axis, the y axis, and the highest value.
MOST_LINES = 40  # Each way. A finer surface is drawn through some of its points only.


class Surface(HeatMap):
    """A number for each (x, y), as a height. As text, it is a table of the numbers.

    >>> Surface({(0, 0): 1, (1, 0): 2.5, (0, 1): -3, (1, 1): 4})
    1 | -3.00  4.00
    0 |  1.00  2.50
      +------------
            0     1
    """

    def sketch(self) -> Canvas:
        xs, ys = (
            list(dict.fromkeys([*each[:: ceil(len(each) / MOST_LINES)], each[-1]])) for each in (self.xs, self.ys)
        )
        if min(len(xs), len(ys)) < 2 or len(self.finite) < 0.9 * len(self.xs) * len(self.ys):
            return super().sketch()  # A few scattered points make no surface.
        left, floor = 46, (26 if self.title else 6) + TALL - AWAY[1]
        canvas = Canvas(left + ACROSS[0] + AWAY[0] + 42, floor + ACROSS[1] + 32)

        def at(x: float, y: float, share: float = 0) -> Point:
            across, away = (x - xs[0]) / (xs[-1] - xs[0]), (y - ys[0]) / (ys[-1] - ys[0])
            return (
                left + across * ACROSS[0] + away * AWAY[0],
                floor + across * ACROSS[1] + away * AWAY[1] - TALL * share,
            )

        corners = [(xs[0], ys[0]), (xs[-1], ys[0]), (xs[-1], ys[-1]), (xs[0], ys[-1])]
        canvas.line([at(*corner) for corner in [*corners, corners[0]]], width=1)
        canvas.line([at(*corners[0]), at(*corners[0], 1)], width=1)
        for corner in filter(self.finite.__contains__, corners[1:]):
            canvas.line([at(*corner), at(*corner, self._share(self.finite[corner]))], "rule")

        # The patches are painted from the back to the front. Those as far back cannot hide each other.
        patches = sorted(product(range(len(xs) - 1), range(len(ys) - 1)), key=lambda patch: patch[0] - patch[1])
        for _, row in groupby(patches, lambda patch: patch[0] - patch[1]):
            outlines = []
            for x, y in row:
                places = [(xs[x], ys[y]), (xs[x + 1], ys[y]), (xs[x + 1], ys[y + 1]), (xs[x], ys[y + 1])]
                if all(place in self.finite for place in places):
                    shares = [self._share(self.finite[place]) for place in places]
                    outlines.append([at(*place, share) for place, share in zip(places, shares, strict=True)])
                    canvas.polygon(outlines[-1], f"heat-{round((len(HEAT) - 1) * sum(shares) / 4)}")
            for outline in outlines:
                canvas.line([*outline, outline[0]], width=0.5)
        if self.here in self.finite and self.here:
            canvas.disc(*at(*self.here, self._share(self.finite[self.here])), 5, "ink")

        (first, bottom), (near, lowest), (far, back) = (at(*corner) for corner in corners[:3])
        canvas.write(short_number(self.low), first - 5, bottom - 5, "end", look="quiet")
        canvas.write(short_number(self.high) * (self.high > self.low), first - 5, bottom - TALL, "end", look="quiet")
        canvas.write(self._x_name(xs[0]), first, bottom + 13, look="quiet")
        canvas.write(self._x_name(xs[-1]), near - 6, lowest + 11, "end", look="quiet")
        canvas.write(number(ys[0]), near + 10, lowest + 5, "start", look="quiet")
        canvas.write(number(ys[-1]), far + 5, back + 5, "start", look="quiet")
        canvas.write(self.x_label, near - 62, lowest + 12, "end", 14)
        canvas.write(self.y_label, near + 50, lowest - 14, "start", 14)
        self._finish(canvas, left, ())
        return canvas
