"""The command line takes its words from the catalogue in use, and does not depend on their being English."""

import re

import pytest

from mazepup.basics.messages import English, use_catalogue
from mazepup.cli import run


class Shouting:
    """Capitals, except in fields and in names from code."""

    def gettext(self, message):
        kept = r"\{.*?\}|--[\w-]+|\w+_\w+|\b(?:explore|gamma)\b"
        return re.sub(rf"({kept})|[a-z]", lambda found: found[1] or found[0].upper(), message)

    def ngettext(self, one, many, amount):
        return self.gettext(one if amount == 1 else many)


@pytest.fixture(autouse=True)
def shouting(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "garden").write_text("X.Y")
    run(["train", "--help"])  # Its modules are imported in English.
    use_catalogue(Shouting())
    yield
    use_catalogue(English())


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("--help", "WORK OUT THE BEST ROUTE EXACTLY."),
        ("train --help", "TRAIN AN AGENT, THEN SHOW"),
        ("train --help", "WATCH IT LEARN."),
        ("train --help", "A MAP FILE, A SAVED AGENT"),
        ("train --help", "HOW IT LEARNS. ONE OF q-learning"),
        ("train --epsilon 1", "THERE IS NO OPTION --epsilon. TYPE --explore INSTEAD."),
        ("train --epochs 1", "TYPE --episodes INSTEAD."),
        ("train --explore 2", "--explore MUST BE FROM 0 TO 1"),
        ("train gardn", "DID YOU MEAN 'garden'?"),
        ("solve jumps", "LIKE --gamma 0.9."),
        ("train --step-limit 3 --seed 1", "TRY THIS: TRAIN AGAIN WITH --step-limit"),
    ],
)
def test_it_speaks_the_language_in_use(capsys, typed, words):
    capsys.readouterr()
    run(typed.split())
    assert words in " ".join("".join(capsys.readouterr()).split())
