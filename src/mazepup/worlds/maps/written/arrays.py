"""Read NumPy's .npy and .npz files without NumPy, as `numpy.lib.format` describes them. Nothing is unpickled."""

import io
import math
import re
import struct
from typing import Any

from mazepup.basics.errors import MapError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import sentences
from mazepup.worlds.maps.grid import Grid
from mazepup.worlds.maps.layout import MOST_BYTES, MOST_SQUARES, check_size
from mazepup.worlds.maps.written.lists import read_values
from mazepup.worlds.maps.written.objects import NUMPY_FILE, read_object

CODES = dict(zip("b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8".split(), "?bhiqBHIQefd", strict=True))  # noqa: SIM905
DAMAGED = deferred("This NumPy file is damaged or cut short. Save it again with numpy.save.")
MOST_ARRAYS = 100


def read_npy(data: bytes, format: str | None) -> Grid:
    """Read the array that `numpy.save` wrote."""
    values, shape = unpack(data)
    if len(shape) != 2 and not (len(shape) == 1 and values and isinstance(values[0], str)):
        raise MapError(
            phrase(
                "This array has the shape {shape}. A map has rows and columns, like (5, 8). Save just one map.",
                shape=shape,
            )
        )
    return read_values(values, format)._replace(
        read_as=deferred("Read as {format}, in a NumPy array: {rows} and {columns}."), line_numbers=[]
    )


def read_npz(data: bytes, format: str | None) -> Grid:
    """Read the arrays that `numpy.savez` wrote."""
    import zipfile
    import zlib

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = archive.infolist()
            if any(file.filename.startswith("xl/") or file.filename == "mimetype" for file in files):
                raise MapError(
                    phrase('This is a workbook or a document. In a spreadsheet, save the sheet as "CSV UTF-8".')
                )
            if not files or not all(file.filename.endswith(".npy") for file in files):
                raise MapError(phrase("This is a zip file or a document. Take the map out of it first."))
            if len(files) > MOST_ARRAYS or sum(file.file_size for file in files) > MOST_BYTES:
                raise MapError(
                    phrase(
                        "The file is too big. The limits are {arrays} arrays and {megabytes} MB.",
                        arrays=MOST_ARRAYS,
                        megabytes=MOST_BYTES // 10**6,
                    )
                )
            arrays = {file.filename[:-4]: archive.open(file).read(file.file_size) for file in files}
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        if isinstance(error, MapError):
            raise
        raise MapError(phrase("This zip or .npz file is damaged or cut short.")) from None
    if len(arrays) == 1:
        return read_npy(arrays.popitem()[1], format)
    return read_object({name: unpack(array)[0] for name, array in arrays.items()}, format, NUMPY_FILE)


def unpack(data: bytes) -> tuple[list[Any], tuple[int, ...]]:
    """Give an array's values, in rows if it has two dimensions, and its shape without any spare dimensions of 1."""
    start = 10 if data[6:7] == b"\x01" else 12
    end = start + int.from_bytes(data[8:start], "little")
    header = data[start : min(end, 10_000)].decode("latin-1")
    kind = re.search(r"'descr': *(?:'([<>|=])(\w)(\d{0,4})'|.)", header)
    sides = re.search(r"'shape': *\(((?: *\d{1,12}L?,?){0,32})\)", header)
    if not kind or not sides:
        raise MapError(phrase(DAMAGED))
    shape = tuple(map(int, re.findall(r"\d+", sides[1])))
    shape = tuple(side for side in shape if side != 1) if len(shape) > 2 else shape
    if len(shape) == 2:
        check_size(*shape)
    if not 0 < math.prod(shape) <= MOST_SQUARES:
        raise MapError(
            phrase(
                "This array has the shape {shape}. A map has from 1 to {most_squares:,} squares.",
                shape=shape,
                most_squares=MOST_SQUARES,
            )
        )
    values = flat_values(data[end:], math.prod(shape), *kind.groups(""))
    if len(shape) != 2:
        return values, shape
    height, width = shape
    if re.search(r"'fortran_order': *True", header):
        return [values[row::height] for row in range(height)], shape
    return [values[row * width : (row + 1) * width] for row in range(height)], shape


def flat_values(data: bytes, amount: int, order: str, kind: str, size: str) -> list[Any]:
    """Read numbers or strings, one after another."""
    if kind + size not in CODES and not (kind in ("S", "U") and size.strip("0")):
        problem = (
            phrase("This array holds Python objects, and loading those could run code.")
            if kind == "O"
            else phrase("This array holds neither plain numbers nor letters.")
        )
        raise MapError(sentences(problem, phrase("Save it again as numpy.save(name, maze.astype(int)).")))
    step = int(size) * (4 if kind == "U" else 1)
    if len(data) < amount * step:
        raise MapError(phrase(DAMAGED))
    if kind not in "SU":
        return list(struct.unpack_from(f"{'>' if order == '>' else '<'}{amount}{CODES[kind + size]}", data))
    encoding = "latin-1" if kind == "S" else "utf-32-be" if order == ">" else "utf-32-le"
    text = data[: amount * step].decode(encoding, "replace")
    return [text[at : at + int(size)].rstrip("\0") for at in range(0, len(text), int(size))]
