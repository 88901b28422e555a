"""A line that drops, doubles and cuts, and a home folder that is not the real one."""

from random import Random

import pytest

from mazepup.robots.links.wire import Wire

collect_ignore = ["hardware.py"]  # It is for MicroPython.


class NoisyWire(Wire):
    """Spoils a share of the lines each way. `motions` has each different move that was sent, in order."""

    def __init__(self, inner, share, seed):
        self.inner, self.share, self.rng = inner, share, Random(seed)
        self.now, self.wait, self.open, self.close = inner.now, inner.wait, inner.open, inner.close
        self.motions, self.harms, self._part, self._last = [], [], b"", None

    @property
    def trouble(self):
        return self.inner.trouble

    def spoil(self, line):
        if self.rng.random() >= self.share or len(line) < 3:  # An empty line has no middle to cut.
            return line
        harm = ["drop", "double", "head", "tail", "middle"][len(self.harms) % 5]
        self.harms.append(harm)
        at = self.rng.randrange(1, len(line) - 1)
        cuts = {"head": line[at:], "tail": line[:at], "middle": line[:at] + line[at + 1 :]}
        return {"drop": b"", "double": line * 2, **cuts}[harm]

    def write(self, data):
        for line in data.splitlines(keepends=True):
            words = line[:-4].decode().split()
            if words[1] in "FBLR" and line != self._last:
                self._last = line
                self.motions.append(" ".join(words[1:]))
            self.inner.write(self.spoil(line))

    def read(self):
        *lines, self._part = (self._part + self.inner.read()).split(b"\n")
        return b"".join(self.spoil(line + b"\n") for line in lines)


@pytest.fixture
def noisy():
    return NoisyWire


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    return tmp_path
