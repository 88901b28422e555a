"""Worlds, maps, pictures and robots take all their words from the catalogue, and never depend on what those say."""

import re

import pytest

from mazepup import Agent, MazepupError
from mazepup.basics.messages import English, use_catalogue
from mazepup.robots import Robot
from mazepup.robots.jobs import checking
from mazepup.worlds.catalogue import CATALOGUE, make_world
from mazepup.worlds.maps import read_text

GREEK = dict(zip("abcdefghijklmnopqrstuvwxyz", map(chr, range(0x3B1, 0x3CB)), strict=True))
ENGLISH_WORD = re.compile(r"(?<!')\b[a-z]{3,}\b(?![=(\w]|')")  # Not a name that is quoted, or is typed before = or (.
MAPS = [
    "My maze\n#S.#\n##G#",
    "1,1,1,1\n0,0,1,1\n1,0,0,0\n1,1,1,1",
    "[[1, 0], [1, 1]]",
    '{"maze": ["S.#", "..G"]}',
    "+--+--+\n|S    |\n+--+  +\n|G    |\n+--+--+",
    "SFFH\nFFFG",
    "%%%%\n%P.%\n%%%%",
]
REFUSED = [
    "",
    "X1\n1",
    "X1XY",
    "X1?Y",
    "My maze\n####\n#..#\n####",
    "S01\n001\n11G\n1",
    "[[1, 0], [1, 1]",
    "X1\n\n1Y\nX1",
]


class Greek:
    """Each letter is changed, except in fields."""

    def gettext(self, message):
        return re.sub(r"(\{.*?\})|[A-Za-z]", lambda found: found[1] or GREEK[found[0].lower()], message)

    def ngettext(self, one, many, amount):
        return self.gettext(one if amount == 1 else many)


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    use_catalogue(English())


def in_both(work):
    english = work()
    use_catalogue(Greek())
    return english, work()


@pytest.mark.parametrize("text", MAPS)
def test_a_map_is_read_alike_and_no_note_stays_in_english(text):
    english, greek = in_both(lambda: read_text(text))
    assert english._replace(notes=len(english.notes)) == greek._replace(notes=len(greek.notes))
    assert greek.notes
    assert ENGLISH_WORD.findall(re.sub("'.*?'", "", " ".join(greek.notes))) == []


@pytest.mark.parametrize("text", REFUSED)
def test_a_refusal_has_the_same_sentences_and_none_in_english(text):
    def refusal():
        with pytest.raises(MazepupError) as caught:
            read_text(text)
        return str(caught.value)

    english, greek = in_both(refusal)
    assert len(english.split()) == len(greek.split())
    assert ENGLISH_WORD.findall(re.sub("'.*?'", "", greek)) == []


@pytest.mark.parametrize("name", ["classic", "windy", "jumps", "treasure-hunt", "boxpushing", "laps", "bandit"])
def test_a_world_learns_alike_and_its_picture_is_told_in_the_language(name):
    assert name in CATALOGUE

    def learnt():
        agent = Agent(make_world(name), seed=1)
        agent.train(2)
        return {state: dict(row) for state, row in agent.table.items()}, agent.world.picture().sentence()

    (table, _), (same, said) = in_both(learnt)
    assert table == same
    assert set(ENGLISH_WORD.findall(said)) <= {"arm"}  # A bandit's actions are "arm 1", and so on.


def test_a_robot_is_checked_with_answers_in_the_language():
    use_catalogue(Greek())
    robot = Robot.simulated()
    robot.answer_pause = lambda pause: pause.choices[1] if pause.choices else ""  # It went back, and turned right.
    assert ENGLISH_WORD.findall(robot.do(checking.check(robot))) == []
    assert (robot.calibration.forward, robot.calibration.turn) == (-1, -1)
