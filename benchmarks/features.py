"""Every feature at its usual size and at ten times that, through each interface that has it.

Name any of `library`, `commands` and `lab` to time only those. Setting and marking coursework are in marking.py.
"""

import sys
import tempfile
from pathlib import Path

from features_commands import commands
from features_lab import presses
from features_library import library
from lab import in_the_lab

SIZES = (1, 10)


def in_a_folder(measure):
    for times in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            yield measure(times, Path(folder))


def in_a_browser():
    found = []
    in_the_lab(lambda browser, address: found.extend(presses(browser, address, times) for times in SIZES))
    return found


def main():
    interfaces = {
        "library": lambda: in_a_folder(library),
        "commands": lambda: in_a_folder(commands),
        "lab": in_a_browser,
    }
    columns = {name: list(measure()) for name, measure in interfaces.items() if name in (sys.argv[1:] or interfaces)}
    print("| Seconds: usual; ten times |", " | ".join(columns), "|")
    for feature in dict.fromkeys(feature for usual, _ in columns.values() for feature in usual):
        cells = ("; ".join(f"{size[feature]:.2f}" for size in sizes if feature in size) for sizes in columns.values())
        print(f"| {feature} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
