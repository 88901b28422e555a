"""What this computer remembers of its robots: their calibrations, the bridges' pairing codes, and the last one used."""

import json
import os
from pathlib import Path
from typing import Self

from mazepup.basics.errors import MazepupError, SaveFileError
from mazepup.basics.files import make_folder, read_file, write_file
from mazepup.basics.messages import phrase
from mazepup.robots.calibration import Calibration

FORMAT, VERSION = "mazepup-robots", 1
LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"
CODE_LENGTH = 20  # 100 bits.


def garage_path() -> Path:
    return Path.home() / ".mazepup" / "robots.json"


class Garage:
    """Robots are known by their Bluetooth name or their Wi-Fi address."""

    def __init__(self) -> None:
        self.calibrations: dict[str, Calibration] = {}
        self.codes: list[str] = []  # Newest first.
        self.last: tuple[str, str] | None = None  # ("bluetooth", name) or ("wifi", address).

    @classmethod
    def open(cls) -> Self:
        garage, path = cls(), garage_path()
        if not path.exists():
            return garage
        content = read_file(path, 1_000_000)
        try:
            data = json.loads(content)
            if (data["format"], data["version"]) != (FORMAT, VERSION):
                raise ValueError
            garage.calibrations = {name: Calibration.from_data(saved) for name, saved in data["robots"].items()}
            if data["last"] is not None:
                way, name = data["last"]
                garage.last = {"bluetooth": "bluetooth", "wifi": "wifi"}[way], str(name)
            if not isinstance(data["codes"], list):
                raise TypeError
            garage.codes = list(map(str, data["codes"]))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError, MazepupError):
            raise SaveFileError(
                phrase(
                    "{path} is damaged, or is from another version of mazepup. Move it away, then run mazepup robot.",
                    path=path,
                )
            ) from None
        return garage

    def save(self) -> Path:
        path = garage_path()
        make_folder(path.parent)
        robots = {name: calibration._asdict() for name, calibration in self.calibrations.items()}
        data = {"format": FORMAT, "version": VERSION, "robots": robots, "codes": self.codes, "last": self.last}
        return write_file(path, json.dumps(data, indent=2) + "\n", private=True)

    def calibration_of(self, name: str) -> Calibration:
        return self.calibrations.get(name, Calibration())

    def new_code(self) -> str:
        """Make a pairing code for one more bridge."""
        self.codes.insert(0, "".join(LETTERS[byte % len(LETTERS)] for byte in os.urandom(CODE_LENGTH)))
        return self.codes[0]
