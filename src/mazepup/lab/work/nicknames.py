"""Nicknames. They are drawn by chance, so none says anything about a pupil."""

from collections.abc import Container
from itertools import count
from random import Random

LOOKS = "Amber Blue Brave Bright Calm Coral Cosmic Jade Jolly Kind Lucky Misty Snowy Sunny Swift Teal"  # verbatim
ANIMALS = """Bear Bee Crane Deer Dove Eagle Falcon Finch Gecko Hare Hawk Koala Lark Lion Llama Lynx Moose Newt Orca Owl
Panda Puffin Puma Raven Seal Swan Tiger Wolf Yak Zebra"""  # verbatim
NICKNAMES = [f"{look} {animal}" for look in LOOKS.split() for animal in ANIMALS.split()]


def new_nickname(taken: Container[str], seed: str | None = None) -> str:
    """Draw a nickname that nobody has. Once they have all gone, it ends with a number.

    >>> new_nickname(NICKNAMES[1:]), new_nickname(NICKNAMES)[-2:]
    ('Amber Bear', ' 2')
    """
    rounds = ([name if number == 1 else f"{name} {number}" for name in NICKNAMES] for number in count(1))
    return Random(seed).choice(next(free for names in rounds if (free := [one for one in names if one not in taken])))
