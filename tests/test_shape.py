"""The package's shape: small folders, no import circles, and nobody reaching inside an agent or probing a world."""

import ast
import graphlib
import re
from collections import Counter
from pathlib import Path

import grimp

import mazepup.worlds

PACKAGE = Path(mazepup.__file__).parent
CORE = ("basics", "pictures", "worlds", "learning", "robots", "training")
SOURCES = {path.relative_to(PACKAGE).as_posix(): path.read_text("utf-8") for path in PACKAGE.rglob("*.py")}


def test_no_two_modules_import_each_other_even_inside_a_function():
    graph = grimp.build_graph("mazepup", exclude_type_checking_imports=True, cache_dir=None)
    modules = graph.modules
    order = graphlib.TopologicalSorter({module: graph.find_modules_directly_imported_by(module) for module in modules})
    assert len(list(order.static_order())) > 500  # It raises an error, naming the modules, if there is a circle.


def test_each_folder_fits_on_a_screen():
    sizes = Counter(name.rpartition("/")[0] for name in SOURCES if "__init__" not in name)
    assert {folder: size for folder, size in sizes.items() if size > (16 if folder.startswith(CORE) else 20)} == {}


def test_the_lab_has_one_pacing_loop():
    pacing = r"def (?:tick|busy)\(|perf_counter|\bSLICE\b"
    found = [name for name, source in SOURCES.items() if name.startswith("lab/") and re.search(pacing, source)]
    assert sorted(found) == ["lab/app.py", "lab/player.py"]  # The app only hands each tick to the player's clock.


def test_only_an_agent_uses_its_private_names():
    own = "".join(SOURCES[f"training/{name}.py"] for name in ("agent", "core"))
    private = set(re.findall(r"self\.(_[a-z]\w+)", own))
    uses = [
        (name, ast.unparse(node))
        for name, source in SOURCES.items()
        if name not in ("training/agent.py", "training/core.py", "basics/settings.py") and "games" not in name
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Attribute) and node.attr in private and ast.unparse(node.value) != "self"
    ]
    assert len(private) > 8
    assert uses == []


def test_only_the_adapter_probes_a_world():
    kinds = "|".join([*mazepup.worlds.__all__, "BuiltInWorld", "GymWorld"])
    probe = rf"""(?:get|has)attr\([\w.]*world, ["']|isinstance\([\w.]+, (?:{kinds})\b"""
    outside = {name: source for name, source in SOURCES.items() if not name.startswith(("worlds/", "basics/world_"))}
    assert [(name, found) for name, source in outside.items() for found in re.findall(probe, source)] == []
