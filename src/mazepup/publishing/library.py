"""mazepup.zip: the library for a computer on which nothing can be installed."""

import io
import zipfile
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path

from mazepup.course.loading import packed_files
from mazepup.publishing.sources import package_files


def licence() -> str:
    return distribution("mazepup").read_text("licenses/LICENSE") or ""


def library_zip(extra_files: Mapping[str, bytes] | None = None) -> bytes:
    """Zip the library beside a first program, so that IDLE finds it with no pip."""
    files = package_files(
        leaving_out=("lab/", "course/teaching/", "learning/kernel/compiler/", "learning/kernel/compiled/")
    )
    files |= {**packed_files(), **(extra_files or {})}
    files["q_learning.py"] = files["mazepup/course/q_learning.py"]
    files["start_here.py"] = (Path(__file__).parent / "start_here.txt").read_bytes()
    files["mazepup/LICENSE.txt"] = licence().encode()
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)  # With no date, the same code always makes the same zip.
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()
