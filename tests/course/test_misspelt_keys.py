"""A misspelt key is blamed on its own line, whichever table of a lesson file it is in."""

import json
import re
import tomllib

import pytest

from mazepup.basics.settings import check_word
from mazepup.course.checks import Played
from mazepup.course.loading import BUILT_IN, own_entries
from mazepup.course.verify_claims import prove

FILES = ["move-the-treat", "gamma", "no-way-through", "table-by-hand", "broken-pepper", "lesson-1"]


def spread_out(table, heading=(), misspelt=None, path=()):
    """TOML with every key on a line of its own, and the keys that lead to each line."""
    lines, inner = [], []
    for key, value in table.items():
        here = (*path, key)
        name = json.dumps(f"{key[:-1]}zq" if here == misspelt else key)
        title = ".".join((*heading, name))
        if isinstance(value, dict):
            inner += [(f"[{title}]", here), *spread_out(value, (*heading, name), misspelt, here)]
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            for at, each in enumerate(value):
                inner += [(f"[[{title}]]", here), *spread_out(each, (*heading, name), misspelt, (*here, at))]
        else:
            lines.append((f"{name} = {json.dumps(value)}", here))
    return lines + inner


@pytest.mark.parametrize("name", FILES)
def test_every_key_is_blamed_on_its_own_line(name, tmp_path):
    data = tomllib.loads(next(BUILT_IN.glob(f"*-{name}.toml")).read_text("utf-8"))
    lines, file, blamed = [keys for _, keys in spread_out(data)], tmp_path / "mine.toml", {}
    for keys in lines:
        file.write_text("\n".join(line for line, _ in spread_out(data, misspelt=keys)), "utf-8")
        problem = own_entries(file)[0].problem
        if not re.match(rf"mine\.toml, line {lines.index(keys) + 1}: ", problem):
            blamed[keys] = problem
    assert len(lines) > 20
    assert blamed == {}


@pytest.mark.parametrize(
    ("when", "advice"),
    [
        ("{ gama = 0.2 }", "Did you mean 'gamma'"),
        ("{ gamma = { at_mots = 0.45 } }", "Did you mean 'at_most'"),
        ("{ fixed_by = 'gama' }", "Did you mean 'gamma'"),
    ],
)
def test_a_when_is_offered_the_nearest_name(when, advice, tmp_path):
    text = next(BUILT_IN.glob("*-gamma.toml")).read_text("utf-8") + "[[wrong]]\nanswer = {}\nreply = 'No.'\n"
    (tmp_path / "mine.toml").write_text(f"{text}when = {when}\n", "utf-8")
    problem = own_entries(tmp_path)[0].problem
    assert problem.startswith(f"mine.toml, line {len(text.splitlines()) + 1}: ")
    assert advice in problem


def test_a_key_that_only_an_activity_can_refuse_is_blamed_on_its_line(tmp_path):
    def play(task, answer, seed):
        for name in answer:
            check_word("move", name, ["games", "beads"])
        return Played(None)

    top = "version = 1\ntitle = 'T'\ngoal = 'G'\nask = 'A'\nactivity = 'games/coins'\ncheck = { finishes = true }\n"
    (tmp_path / "mine.toml").write_text(f"{top}[right]\ngames = 1\nbaeds = 2\n", "utf-8")
    problems = prove(own_entries(tmp_path)[0], play).problems
    assert [problem[:18] for problem in problems if "baeds" in problem] == ["mine.toml, line 9:"]
