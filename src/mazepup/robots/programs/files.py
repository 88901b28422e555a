"""The files that go on the hub and on the bridge."""

import json
from pathlib import Path

from mazepup.basics.errors import BadValueError
from mazepup.basics.files import FileName, as_path, make_folder, save_file
from mazepup.basics.messages import phrase
from mazepup.robots.programs import bridge, hub
from mazepup.robots.saved_robots import Garage


def programs() -> dict[str, bytes]:
    """The two programs, under the names that they have on the hardware. Neither holds a pairing code."""
    return {"hub.py": Path(hub.__file__).read_bytes(), "main.py": Path(bridge.__file__).read_bytes()}


def write_bridge(folder: FileName, wifi: str, password: str) -> list[Path]:
    """Write main.py and bridge.json for one ESP8266, with a new pairing code that this computer remembers."""
    if not 1 <= len(wifi.encode()) <= 32:
        raise BadValueError(phrase("A Wi-Fi network's name has from 1 to 32 letters."))
    program, main = programs()["main.py"], as_path(folder) / "main.py"
    if main.is_file() and main.read_bytes().splitlines()[:1] != program.splitlines()[:1]:
        raise BadValueError(
            phrase("{path!r} is another program, so it has been left alone. Give a new folder.", path=str(main))
        )
    garage, path = Garage.open(), make_folder(folder)
    settings = {"version": 1, "wifi": wifi, "password": password, "code": garage.new_code()}
    garage.save()
    return [save_file(main, program), save_file(path / "bridge.json", json.dumps(settings), private=True)]
