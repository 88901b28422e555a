"""What has been measured about one robot and its floor."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_number
from mazepup.pictures.grid.mat import SQUARE_MM

SMALLEST_SQUARE, LARGEST_SQUARE = 50, 1000


class Calibration(NamedTuple):
    """`forward` and `turn` multiply every distance and angle. Each is negative if the robot goes the wrong way."""

    square: float = SQUARE_MM  # The side of a square of the grid. This is the printed mat's.
    forward: float = 1
    turn: float = 1

    def checked(self) -> Self:
        """Make sure that the numbers could be those of a real robot."""
        check_number(phrase("The side of a square (in mm)"), self.square, SMALLEST_SQUARE, LARGEST_SQUARE)
        for name, scale in (("forward", self.forward), ("turn", self.turn)):
            if not 0.25 <= abs(check_number(name, scale)) <= 4:
                raise BadValueError(
                    phrase("{name} must be from 0.25 to 4, or from -4 to -0.25, not {scale:g}.", name=name, scale=scale)
                )
        return self

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        """The opposite of `_asdict`. The data may come from anywhere, so it is checked."""
        return cls(*(data[name] for name in cls._fields)).checked()
