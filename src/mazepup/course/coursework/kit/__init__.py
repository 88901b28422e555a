"""The tools for your assignment: play, check, train and submit. They need nothing but Python."""

from .checking import check
from .errors import KitError
from .playing import play
from .submitting import submit
from .task import my_environment as Environment  # noqa: N812
from .training import train

__all__ = ["Environment", "KitError", "check", "play", "submit", "train"]
