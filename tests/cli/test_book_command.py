"""`mazepup book`."""

import pytest

from mazepup import book


def test_it_lists_every_figure(mazepup):
    words = mazepup("book").words
    assert [row for row in book.contents() if f"{row['name']} {row['title']}" not in words] == []


def test_it_makes_and_saves_a_figure_with_its_own_options(mazepup, tmp_path):
    result = mazepup("book --save a.svg figure 4.1 --gamma 0.5 --save=a.csv")
    assert str(book.figure("4.1", gamma=0.5)) in result.out
    assert "Wrote a.svg and a.csv." in result.out
    assert (tmp_path / "a.svg").read_text("utf-8") == book.figure("4.1", gamma=0.5).picture().svg()
    assert "--gamma" in mazepup("book 4.1 --help").out


def test_it_prints_only_the_program(mazepup):
    assert mazepup("book --program corners --gamma 0.5").out == book.program("4.1", gamma=0.5)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("4.9", "From chapter 4"),
        ("4.1 --gamma 7", "--gamma must be from 0 to 1"),
        ("4.1 --runs 7", "Figure 4.1 has no option --runs. You can change --gamma"),
        ("4.1 --save a.png", "ends in .csv, .svg, .html or .txt"),
        ("4.1 --save nowhere/a.svg", "its folder is not there"),
        ("--save a.svg", "Say which figure"),
    ],
)
def test_bad_input_is_told_what_to_type(mazepup, line, advice):
    result = mazepup(f"book {line}")
    assert (result.code, result.out) == (2, "")
    assert advice in result.error
