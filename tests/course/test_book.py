"""What holds for every figure of the book. Each figure's own numbers are tested beside its methods or its world."""

import ast
import csv
import inspect
import math
from itertools import islice
from pathlib import Path
from xml.etree import ElementTree

import numpy
import pandas
import pytest

import mazepup
from mazepup import MazepupError, book
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Setting
from mazepup.course.book.finding import figure_called, figures, tidied
from mazepup.course.book.frame import Figure
from mazepup.course.book.result import Result
from mazepup.worlds.catalogue import CATALOGUE

SMALL = {"runs": 2, "episodes": 20, "long_runs": 1, "long_episodes": 20, "steps": 200, "largest": 2}
every_figure = pytest.mark.parametrize("kind", figures(), ids=lambda kind: kind.name)


def small(kind):
    """Settings that leave little to do."""
    settings = kind.settings()
    return {
        name: int(max(settings[name].low, min(settings[name].default, most)))
        for name, most in SMALL.items()
        if name in settings
    }


@every_figure
def test_the_shown_program_gives_the_same_numbers_and_they_can_be_saved(kind, capsys, tmp_path):
    result, names = book.figure(kind.name, **small(kind)), {}
    assert capsys.readouterr().out == ""  # No method warns that it is the wrong one.
    exec(result.program, names)
    assert capsys.readouterr().out == f"{result.shown}\n"
    assert repr(list(names["picture"].records())) == repr(list(result.shown.records()))
    assert names["picture"].picture().svg() == result.shown.picture().svg()

    for ending in ("svg", "html", "txt", "csv"):
        result.save(tmp_path / f"figure.{ending}")
    assert result.title in "".join(ElementTree.parse(tmp_path / "figure.svg").getroot().itertext())
    rows = list(csv.DictReader((tmp_path / "figure.csv").read_text("utf-8-sig").splitlines()))
    assert len(rows) == len(pandas.DataFrame(result)) == len(numpy.array(result)) > 1
    assert result.share in (None, 1)


@every_figure
def test_the_shown_program_is_short_and_uses_only_public_names(kind):
    program = book.program(kind.name)
    nodes = list(ast.walk(ast.parse(program)))
    for node in [node for node in nodes if isinstance(node, ast.ImportFrom) and node.module.startswith("mazepup")]:
        assert node.module == "mazepup"
        assert {name.name for name in node.names} <= {*mazepup.__all__, "worlds"}
    assert [node.attr for node in nodes if isinstance(node, ast.Attribute) and node.attr.startswith("_")] == []
    assert len(program.splitlines()) <= 50


@every_figure
def test_each_setting_works_at_both_ends_and_is_refused_beyond_them(kind):
    assert list(inspect.signature(kind.program).parameters) == list(kind.settings())
    for name, setting in kind.settings().items():
        for value in setting.choices or (setting.low, setting.high):
            figure = kind(**small(kind) | {name: [value] if setting.kind == "words" else value})
            *_, result = islice(Result.stages_of(figure), 2)
            assert "nan" not in result.shown.picture().html(), (name, value)
        assert setting.choices or max(-setting.low, setting.high) < 1e9  # Or its slider would be of no use.
        for value in (setting.low - 1, setting.high + 1, math.nan, "many", [1, 2]):
            with pytest.raises(MazepupError, match=name):
                book.figure(kind.name, **{name: value})


def test_every_name_finds_its_own_figure():
    for kind in figures():
        assert {figure_called(name) for name in (kind.name, kind.label(), *kind.also)} == {kind}
        assert tidied(kind.name) == kind.name
        assert kind.world in ("", *CATALOGUE)
    assert [row["name"] for row in book.contents()] == [kind.name for kind in figures()]


def test_the_manual_lists_every_figure():
    manual = (Path(__file__).parents[2] / "docs" / "book.md").read_text("utf-8")
    assert [kind.name for kind in figures() if f"`{kind.name}`" not in manual] == []


@pytest.mark.parametrize("name", [4.1, "4.1", "Figure 4.1", "fig4.1", " FIG. 4.1 ", "4-1", "4,1", "the corners"])
def test_a_figure_is_found_however_its_name_is_typed(name):
    assert figure_called(name).name == "4.1"


def test_a_figure_comes_before_an_example_or_a_world_of_the_same_name():
    typed = ["6.2", "ex 6.2", "6.6", 12.10, "Jack's car rental", "blackjack", "cliff"]
    found = ["6.2", "example 6.2", "example 6.6", "12.10", "4.2", "5.1", "example 6.6"]
    assert [figure_called(name).name for name in typed] == found


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("4.9", "From chapter 4, it has '4.1'"),
        ("cornres", "Did you mean 'corners'?"),
        (None, "It has '"),
        (99, "It has"),
    ],
)
def test_a_wrong_name_is_told_what_to_type(name, advice):
    with pytest.raises(MazepupError, match=advice):
        book.figure(name)


def test_a_wrong_setting_is_told_the_right_ones():
    with pytest.raises(MazepupError, match=r"Figure 4.1 has no setting 'gama'. Did you mean 'gamma'\?"):
        book.figure("4.1", gama=1)


def test_what_to_notice_says_when_the_settings_are_not_the_books():
    assert "book's settings" not in book.figure("4.1", gamma=1).notice
    assert "about the book's settings (gamma=1)" in book.figure("4.1", gamma=0.5).notice


class Powers(Figure):
    name, title, notice = "1.1", deferred("Powers"), deferred("They grow.")
    most = Setting(2, "The highest power.", kind="whole", low=1, high=5)

    @staticmethod
    def program(most):
        from mazepup import Chart, Panels

        # A comment stays.
        lines: dict[str, list[int]] = {}
        for power in range(1, most + 1):
            lines[phrase("x to the {n:g}", n=power)] = [x**power for x in (1, 2, 3)]  # type: ignore[index]
            picture = Panels({"é": Chart(lines)}, Chart(lines, phrase("It's x"), title="again"))
            yield picture, power / most
        yield Panels(*dict(picture.panels).values())


def test_a_generator_is_shown_as_a_plain_program():
    assert Powers(most=3).source().splitlines() == [
        "# Figure 1.1: Powers",
        "from mazepup import Chart, Panels",
        "",
        "most = 3",
        "",
        "# A comment stays.",
        "lines = {}",
        "for power in range(1, most + 1):",
        '    lines[f"x to the {power:g}"] = [x**power for x in (1, 2, 3)]',
        """    picture = Panels({"é": Chart(lines)}, Chart(lines, "It's x", title="again"))""",
        "picture = Panels(*dict(picture.panels).values())",
        "print(picture)",
    ]


def test_numbers_are_found_by_panel_and_line():
    _, result, _ = Result.stages_of(Powers())
    assert result.line("x to the 2", panel="again").at(3) == result.line("x to the 2", panel=0).mean(3) == 9
    assert list(result)[-1] == {"panel": "again", "line": "x to the 2", "x": 3, "y": 9, "low": None, "high": None}
    for asked, advice in (
        (("x to the 2",), "Say which"),
        (("x", 0), "Type 'x to the 1' or"),
        (("x", 2), "Type 'é' or"),
    ):
        with pytest.raises(MazepupError, match=advice):
            result.line(*asked)


def test_figure_4_1_has_the_books_values():
    def top_row(result, title):
        values = {row["state"]: row["value"] for row in result.panel(title).records()}
        return [values[str((0, column))] for column in (1, 2, 3)]

    result = book.figure("4.1")
    assert top_row(result, "Sweep 0") == [0, 0, 0]
    assert top_row(result, "Sweep 3") == [-2.4375, -2.9375, -3]
    assert top_row(result, "Sweep 10") == pytest.approx([-6.137970, -8.352356, -8.967316], abs=1e-6)
    assert top_row(result, "Settled") == pytest.approx([-14, -20, -22], abs=1e-6)
    assert top_row(book.figure("4.1", in_place=True), "Sweep 1") == [-1, -1.25, -1.3125]


def test_in_figure_4_1_the_best_looking_moves_are_shortest_from_the_third_sweep():
    steps = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}

    def distance(row, column):
        row, column = min(3, max(0, row)), min(3, max(0, column))
        return min(row + column, 6 - row - column)

    def is_shortest(greedy):
        moves = [(row, column, *steps[move]) for (row, column), best in greedy.items() for move in best]
        return all(distance(row + down, column + across) < distance(row, column) for row, column, down, across in moves)

    assert list(map(is_shortest, book.figure("4.1").panels)) == [False, False, False, True, True, True]
