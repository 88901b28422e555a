"""The two files that `pack` writes, and the server."""

import hashlib
import subprocess
import sys
import threading
import zipfile
from http.client import HTTPConnection

import pytest

from mazepup.basics.errors import MazepupError
from mazepup.publishing import pack
from mazepup.publishing.page import with_bytecode
from mazepup.publishing.server import LabServer
from mazepup.publishing.sources import NEEDS_EXTRAS, package_files


@pytest.fixture(scope="module")
def packed(tmp_path_factory):
    return pack(tmp_path_factory.mktemp("packed") / "new" / "folder")


def bare_python(folder, *arguments):
    """A Python that can see nothing that was installed."""
    command = [sys.executable, "-E", "-s", "-S", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def test_the_lab_is_one_small_file_with_its_licences(packed):
    assert [path.name for path in packed] == ["mazepup.html", "mazepup.zip", "index.html"]
    assert packed[0].stat().st_size <= 12_000_000
    notices = packed[0].read_text("utf-8").partition('<pre id="licences"')[2]
    for name in ("The mazepup contributors", "Mozilla Public", "PYTHON SOFTWARE", "Open Font", "morphdom", "dompurify"):
        assert name in notices


def test_start_here_runs_from_the_zip_with_nothing_installed(packed, tmp_path):
    with zipfile.ZipFile(packed[1]) as archive:
        archive.extract("start_here.py", tmp_path)
        assert "Unzip all of mazepup.zip" in bare_python(tmp_path, "start_here.py").stdout
        archive.extractall(tmp_path)
    done = bare_python(tmp_path, "start_here.py")
    assert done.returncode == 0, done.stderr
    assert "9 steps" in done.stdout  # 4 down and 5 across.

    old = bare_python(tmp_path, "-c", "import sys; sys.version_info = (3, 8); exec(open('start_here.py').read())")
    assert (old.stdout.count("\n"), old.stderr) == (1, "")
    assert "needs Python 3.11" in old.stdout


def test_what_goes_to_pupils_imports_only_the_standard_library(tmp_path):
    modules = []
    for name, content in package_files(leaving_out=NEEDS_EXTRAS).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
        if name.endswith(".py"):
            modules.append(name.removesuffix(".py").removesuffix("/__init__").replace("/", "."))
    assert "mazepup.lab.shell.bridge" in modules
    assert bare_python(tmp_path, "-c", f"import {', '.join(modules)}").stderr == ""


def test_bytecode_is_used_only_for_the_source_that_it_was_made_from():
    bytecode = {hashlib.sha256(b"mazepup/a.py\0x = 1").hexdigest(): b"code"}
    assert with_bytecode({"mazepup/a.py": b"x = 1"}, bytecode) == {"mazepup/a.pyc": b"code"}
    assert with_bytecode({"mazepup/a.py": b"x = 2"}, bytecode) == {"mazepup/a.py": b"x = 2"}


def test_a_file_in_the_way_of_the_folder_is_explained(packed):
    with pytest.raises(MazepupError, match="cannot be made"):
        pack(packed[1])


def test_the_server_gives_one_page_to_this_computer_only():
    with LabServer(0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()

        def get(path):
            connection = HTTPConnection(*server.server_address)
            connection.request("GET", path)
            with connection.getresponse() as response:
                return response.status, response.read()[:15]

        assert server.server_address[0] == "127.0.0.1"
        assert get("/?x=1") == (200, b"<!doctype html>")
        assert get("/pyproject.toml")[0] == 404
        with pytest.raises(MazepupError, match=r"is in use.*--port"):
            LabServer(server.server_port)
        server.shutdown()
