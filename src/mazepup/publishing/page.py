"""mazepup.html: the built shell, the package's Python and its styles, in one file."""

import base64
import gzip
import hashlib
import json
import re
import zipfile
from collections.abc import Mapping
from pathlib import Path

from mazepup.basics.errors import MissingExtraError
from mazepup.basics.markup import escape
from mazepup.basics.messages import deferred, phrase
from mazepup.course.loading import packed_files
from mazepup.course.teaching.loading import PACK_SOURCES, PACKED_AT, load_pack, packed_pack
from mazepup.pictures.page.style import CSS
from mazepup.publishing.library import licence
from mazepup.publishing.sources import NEEDS_EXTRAS, PACKAGE, package_files

BUILT = Path(__file__).parent / "built"
# The lab shows the source of the files whose paths start like this.
READ_BY_PUPILS = ("mazepup/learning/rules.py", "mazepup/course/q_learning.py", "mazepup/course/book/chapter_")
NO_SHELL = deferred(
    "This copy of mazepup has no lab, because Node.js was missing when it was installed. Install the "
    "wheel from a mazepup release, or install Node.js 20.19 or newer and then install mazepup again. "
    "A release also has mazepup.html, which is the whole lab and needs no installing."
)


def read_built(name: str) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(BUILT / name) as archive:
            return {entry: archive.read(entry) for entry in archive.namelist()}
    except FileNotFoundError:
        raise MissingExtraError(phrase(NO_SHELL)) from None


def with_bytecode(files: Mapping[str, bytes], bytecode: Mapping[str, bytes]) -> dict[str, bytes]:
    """Put each module's compiled form in its place, if it was made from exactly this source."""
    result = {}
    for path, source in files.items():
        compiled = bytecode.get(hashlib.sha256(path.encode() + b"\0" + source).hexdigest())
        if compiled and not path.startswith(READ_BY_PUPILS):
            result[f"{path}c"] = compiled
        else:
            result[path] = source
    return result


def bundle(files: Mapping[str, bytes]) -> bytes:
    """One line that lists names and sizes, then the files end to end. It packs tighter than a zip."""
    index = json.dumps([[path, len(data)] for path, data in files.items()])
    return gzip.compress(b"".join([index.encode(), b"\n", *files.values()]), mtime=0)


def styles() -> str:
    """Every style sheet of the lab. A screen's own come after those that are shared."""
    paths = sorted((PACKAGE / "lab").rglob("*.css"), key=lambda path: (path.parent.name != "styles", path))
    return "\n".join([*(path.read_text("utf-8") for path in paths), CSS])


def as_base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def fonts() -> str:
    return read_built("shell.zip")["fonts.css"].decode()


def lab_page(extra_files: Mapping[str, bytes] | None = None) -> str:
    """Put the lab together. `extra_files` join the package, under names like "mazepup/lab/screens/mine/screen.py"."""
    from mazepup.lab.app import App

    shell = read_built("shell.zip")
    files = package_files(leaving_out=(*NEEDS_EXTRAS, "course/lessons/", *PACK_SOURCES)) | packed_files()
    files = {name: data for name, data in files.items() if not (name.endswith(".css") and "/lab/" in name)}
    if PACKED_AT not in (extra_files or {}):
        files |= packed_pack(load_pack()._replace(fonts=fonts()))
    first = App()  # Its view fills the page while Python starts.
    blanks = {
        "still": first.view(),
        "still_name": first.name,
        "worker": as_base64(shell["worker.js.gz"]),
        "wasm": as_base64(shell["python.wasm.gz"]),
        "stdlib": as_base64(shell["stdlib.gz"]),
        "package": as_base64(bundle(with_bytecode({**files, **(extra_files or {})}, read_built("bytecode.zip")))),
    }
    return filled_in("page", shell, blanks)


def phone_page() -> str:
    """The page of a phone that joins a laptop. It has the lab's look and camera, but no Python."""
    return filled_in("phone", read_built("shell.zip"), {})


def filled_in(name: str, shell: Mapping[str, bytes], own_blanks: Mapping[str, str]) -> str:
    """Fill NAME.html with NAME.js, the styles and the licences."""
    script = shell[f"{name}.js"]
    blanks = {
        "script": script.decode(),
        "script_digest": as_base64(hashlib.sha256(script).digest()),
        "styles": shell["fonts.css"].decode() + styles(),
        "licences": escape(f"mazepup\n\n{licence()}\n\n{shell['licences.txt'].decode()}"),
        **own_blanks,
    }
    template = (Path(__file__).parent / f"{name}.html").read_text("utf-8")
    return re.sub(r"\{\{(\w+)\}\}", lambda blank: blanks[blank[1]], template)
