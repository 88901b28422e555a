"""Run in Pyodide: trims the standard library, and compiles the modules that the lab starts with."""

import _imp
import sys

# Compiling these, and all that they import, takes a browser longer than everything else that it does to start.
NEEDED = """array ast base64 bisect collections contextlib copy csv dataclasses difflib enum functools heapq
graphlib html importlib.util json linecache numbers pathlib pkgutil random re statistics string struct textwrap
threading tomllib traceback typing weakref""".split()  # noqa: SIM905

# These need a network, a terminal or other processes, or are tools that no pupil's program uses.
DROPPED = """__hello__ __phello__ _pyio _pydatetime antigravity compileall dbm ftplib http imaplib mailbox
modulefinder multiprocessing optparse pickletools plistlib poplib pty pyclbr smtplib socketserver tabnanny tarfile
wsgiref xml xmlrpc zipapp email""".split()  # noqa: SIM905
ENCODINGS = ("__init__", "aliases", "ascii", "cp437", "cp1252", "idna", "latin_1", "mac_roman", "punycode")

for needed in NEEDED:
    __import__(needed)
origins = [
    getattr(module.__spec__, "origin", None) or "" for module in sys.modules.values() if hasattr(module, "__spec__")
]
at_start = {origin.partition(".zip/")[2] for origin in origins}


def is_kept(name: str) -> bool:
    first, _, rest = name.removesuffix(".py").partition("/")
    if _imp.is_frozen(name.removesuffix(".py").replace("/", ".")):
        return False  # Python has a copy built in.
    if first == "encodings":
        return rest in ENCODINGS or "utf" in rest or "escape" in rest
    return first not in DROPPED


def compiled(name: str, source: bytes) -> bytes:
    import marshal
    from importlib.util import MAGIC_NUMBER

    # Level 2 leaves out docstrings. Pyodide reads its own, and pupils may ask for help(random).
    level = 0 if name.startswith(("pyodide", "_pyodide", "random")) else 2
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(compile(source, name, "exec", optimize=level))


def trim() -> None:
    import json
    import zipfile
    from pathlib import Path

    files = {"sitecustomize.pyc": compiled("sitecustomize.py", Path("/sitecustomize.py").read_bytes())}
    with zipfile.ZipFile("/input.zip") as stock:
        for name in stock.namelist():
            if name in at_start:
                files[f"{name}c"] = compiled(name, stock.read(name))
            elif is_kept(name) and not name.endswith("/"):
                files[name] = stock.read(name)
    # As `bundle` in publishing/page.py has it. Python imports from a folder much faster than from a zip.
    index = json.dumps([[name, len(data)] for name, data in files.items()])
    Path("/output").write_bytes(b"".join([index.encode(), b"\n", *files.values()]))


trim()
