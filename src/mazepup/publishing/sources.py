"""Which of the package's own files go to a pupil."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
NEEDS_INSTALLING = ("__main__.py", "cli/", "classroom/", "publishing/")  # These use other people's packages.
FOR_MARKERS = ("course/coursework/",)  # Only the command line sets and marks coursework.
# Only used by the build, or where Gymnasium, ir-sim or pybricksdev is installed: never in the lab.
NEEDS_EXTRAS = ("gym.py", "learning/kernel/compiler/", "worlds/rover/simulator.py", "robots/links/bluetooth.py")


def package_files(leaving_out: tuple[str, ...], *, for_markers: bool = False) -> dict[str, bytes]:
    """Read the code and data that need no installing, by their paths in a zip. `leaving_out` has starts of paths."""
    files = {}
    for path in sorted(PACKAGE.rglob("*")):
        inside = path.relative_to(PACKAGE)
        litter = any(step.startswith((".", "__pycache__")) for step in inside.parts)
        if (
            path.is_file()
            and not litter
            and not inside.as_posix().startswith(NEEDS_INSTALLING + FOR_MARKERS * (not for_markers) + leaving_out)
        ):
            files[f"mazepup/{inside.as_posix()}"] = path.read_bytes()
    return files
