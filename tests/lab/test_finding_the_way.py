"""From the first screen, each kind of user is two presses from their place, and no screen is cut off."""

import re

import pytest

from mazepup.lab.app import App
from mazepup.lab.shell.header import PLACES


def links(route):
    """Each link on a screen, as its words and where it leads."""
    found = re.findall(r'<a [^>]*?href="#([^"]*)"[^>]*>(.*?)</a>', App(route).view(), flags=re.DOTALL)
    return [(" ".join(re.sub("<svg.*</svg>|<[^>]*>", " ", words, flags=re.DOTALL).split()), to) for to, words in found]


@pytest.mark.parametrize(
    ("presses", "shown"),
    [
        (("Course", "Start"), "Be the agent"),
        (("Teachers", "the plan"), "Plan for 50 minutes"),
        (("Worlds", "BoxPushing"), 'href="#teachers/coursework"'),
        (("Teachers", "how to set and mark coursework"), "mazepup mark download.zip"),
    ],
    ids=["pupil", "teacher", "student", "teaching assistant"],
)
def test_two_presses_reach_each_users_place(presses, shown):
    route = ""
    for press in presses:
        route = next(to for words, to in links(route) if words.startswith(press))
    assert shown in App(route).view()


def test_there_are_five_places_and_every_other_screen_is_linked_from_one():
    assert [to for _, to in links("maze") if to in PLACES] == ["maze", "course", "worlds", "python", "teachers"]
    linked = {to.partition("/")[0] for place in PLACES for _, to in links(place)}
    assert linked >= {"assignment", "experiment", "games", "hunt", "network", "quiz", "rover", "study", "task"}
