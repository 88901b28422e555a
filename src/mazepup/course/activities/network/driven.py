"""What the judge is given of Blocked or moving."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from mazepup.course.activities.network.rover import NetworkRover
    from mazepup.course.activities.network.sums import Sums


class Driven(NamedTuple):
    """A rover, the pupil's sums about it, and whether Self-drive is on."""

    rover: "NetworkRover"
    sums: "Sums"
    is_driving: bool
