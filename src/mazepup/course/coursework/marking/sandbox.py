"""Running a student's code inside bubblewrap, where it sees only Python, its own files and a fresh kit."""

import os
import platform
import shutil
import site
import struct
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from mazepup.basics.errors import MazepupError
from mazepup.course.coursework.marking.program import (
    ENVIRONMENT,
    MOST_DISK,
    PYTHON_OPTIONS,
    Program,
    inside,
    talking_to,
)

ELSEWHERE = (
    "Without --run, all but the code is still marked. On any computer, `mazepup assignment --gradescope` writes an "
    "autograder that runs the code on Gradescope."
)
HOW_TO_GET_IT = (
    "--run needs Linux with bubblewrap 0.7 or newer: `sudo apt install bubblewrap` or `sudo dnf install bubblewrap`. "
    "On Windows use WSL 2, and on a Mac a Linux virtual machine."
)
APPARMOR = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
ON_UBUNTU = """AppArmor forbids it, as it does on Ubuntu 24.04. These three commands allow it:
sudo apt install apparmor-profiles
sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/
sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict
"""
# For each processor: its mark in seccomp, the numbers of clone and clone3, and the calls that are refused.
# Those are fork, vfork, unshare, and ways to hold memory outside the limit: memfd_create, shmget, msgget, semget.
CALLS = {
    "x86_64": (0xC000003E, 56, 435, (57, 58, 272, 319, 29, 68, 64)),
    "aarch64": (0xC00000B7, 220, 435, (97, 279, 194, 186, 190)),
}
SOCKET = {"x86_64": 41, "aarch64": 198}


class Sandbox(NamedTuple):
    """The limits for each student, and folders that must stay out of sight even if they lie inside Python's own."""

    seconds: float = 120
    megabytes: int = 1000
    hidden: tuple[Path, ...] = ()

    def check(self) -> None:
        """Refuse, unless the sandbox can be set up here."""
        if not shutil.which("bwrap") or platform.machine() not in CALLS:
            raise MazepupError(
                f"Students' code is run only inside a sandbox, and there is none here. {HOW_TO_GET_IT} {ELSEWHERE}"
            )
        with TemporaryFile() as errors:
            with self.launch("pass", errors) as process:
                process.communicate(timeout=60)
            errors.seek(0)
            told = errors.read(1000).decode(errors="replace").strip()
        if process.returncode:
            is_ubuntu = APPARMOR.exists() and APPARMOR.read_text().strip() == "1"
            cause = (
                ON_UBUNTU if is_ubuntu else f"The system, or a container, may forbid user namespaces. {HOW_TO_GET_IT} "
            )
            raise MazepupError(f"bubblewrap does not work here: {told:.300}\n{cause}{ELSEWHERE}")

    def start(self, texts: Mapping[str, str], main: str) -> AbstractContextManager[Program]:
        """Load one of some files, so that its functions can be called."""
        job = {"files": texts, "main": main, "packages": site.getsitepackages()}
        return talking_to(self.launch(inside(), subprocess.DEVNULL), job, self.seconds, self.megabytes)

    def launch(self, program: str, errors: IO[bytes] | int) -> "subprocess.Popen[bytes]":
        """Start Python on a program's text, with a pipe each way."""
        python = os.path.realpath(getattr(sys, "_base_executable", sys.executable))
        with TemporaryFile() as rules:
            rules.write(no_new_processes())
            rules.seek(0)
            command = [str(shutil.which("bwrap")), *self._options(python), "--seccomp", str(rules.fileno())]
            return subprocess.Popen(
                [*command, python, *PYTHON_OPTIONS, program],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                pass_fds=[rules.fileno()],
                env={},
            )

    def _options(self, python: str) -> Iterator[str]:
        yield from ("--unshare-all", "--unshare-user", "--uid", "1000", "--gid", "1000", "--cap-drop", "ALL")
        yield from ("--die-with-parent", "--new-session", "--hostname", "sandbox", "--clearenv")
        for folder in ("/tmp", "/student"):
            yield from ("--size", str(MOST_DISK), "--tmpfs", folder)
        libraries = [Path(prefix, name) for prefix in ("/", "/usr", sys.base_prefix) for name in ("lib", "lib64")]
        shown = [*libraries, Path(python), Path("/etc/ld.so.cache"), Path("/etc/alternatives")]
        shown = [path for path in dict.fromkeys([*shown, *map(Path, site.getsitepackages())]) if path.exists()]
        for path in shown:
            yield from ("--ro-bind", str(path), str(path))
        secrets = [path.resolve() for path in (*self.hidden, Path.home(), Path(str(files("mazepup"))))]
        for path, secret in ((path, secret) for path in shown for secret in secrets):
            if secret.is_relative_to(path.resolve()) and secret.exists():
                inner = str(path / secret.relative_to(path.resolve()))
                covered = ("--tmpfs", inner, "--remount-ro") if secret.is_dir() else ("--ro-bind", os.devnull)
                yield from (*covered, inner)
        yield from ("--dev", "/dev", "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/student")
        for name, value in (ENVIRONMENT | {"HOME": "/tmp"}).items():
            yield from ("--setenv", name, value)


def no_new_processes(also: Sequence[int] = ()) -> bytes:
    """A seccomp filter that allows threads but no other process, so that the limit on memory covers everything."""
    processor, clone, clone3, refused = CALLS[platform.machine()]
    load, if_equal, if_at_least, if_bits, answer = 0x20, 0x15, 0x35, 0x45, 0x06
    allow, forbid, unknown = (answer, 0, 0, 0x7FFF0000), (answer, 0, 0, 0x50000 + 1), (answer, 0, 0, 0x50000 + 38)
    # Each is (what to do, how many to skip if true, how many if false, a number).
    steps = [(load, 0, 0, 4), (if_equal, 1, 0, processor), forbid, (load, 0, 0, 0)]
    steps += [(if_at_least, 0, 1, 0x40000000), forbid]  # The x32 calls, which go by other numbers.
    steps += [(if_equal, 0, 1, clone3), unknown]  # Its flags cannot be seen. The C library then tries clone.
    for call in (*refused, *also):
        steps += [(if_equal, 0, 1, call), forbid]
    steps += [(if_equal, 0, 3, clone), (load, 0, 0, 16), (if_bits, 1, 0, 0x10000), forbid, allow]  # CLONE_THREAD.
    return b"".join(struct.pack("=HBBI", *step) for step in steps)
