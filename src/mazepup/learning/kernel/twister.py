"""Python's own random numbers, the Mersenne Twister, written out so that compiled code can draw the very same ones."""

from array import array
from random import Random
from typing import Annotated

from mazepup.learning.kernel.arrays import Decimals, filled

WORDS, NUMBERS = 624, 312  # In a block. Two words make a number.
ALL_32 = 0xFFFFFFFF


class Twister:
    """What stands for a `random.Random` in the kernel.

    >>> Twister(Random(1)).random() == Random(1).random()
    True
    """

    words: Annotated["array[int]", "I"]
    numbers: Decimals
    place: int
    ready: int  # How many of the numbers have been worked out: none or all.

    def __init__(self, rng: Random) -> None:
        state = rng.getstate()[1]
        self.words, self.numbers, self.ready = array("I", state[:WORDS]), filled("d", 0, NUMBERS), 0
        self.place, self.is_half_way = divmod(state[WORDS], 2)  # Only a call other than `random` leaves it half way.

    def catch_up(self, rng: Random) -> None:
        """Leave a generator where this one has got to."""
        version, _, spare = rng.getstate()
        rng.setstate((version, (*self.words, 2 * self.place), spare))

    def random(self) -> float:
        """The next number, from 0 up to 1."""
        if self.place >= self.ready:
            self.refill()
        self.place += 1
        return self.numbers[self.place - 1]

    def refill(self) -> None:
        """Work out a block of numbers."""
        words, numbers = self.words, self.numbers
        if len(words) != WORDS or len(numbers) != NUMBERS:
            return  # Never. But the compiler now knows their lengths, and can work on four words at a time.
        if self.place == NUMBERS:
            for place in range(227):
                words[place] = _twisted(words[place], words[place + 1], words[place + 397])
            for place in range(227, 623):
                words[place] = _twisted(words[place], words[place + 1], words[place - 227])
            words[623] = _twisted(words[623], words[0], words[396])
            self.place = 0
        for place in range(NUMBERS):
            high, low = _tempered(words[2 * place]) >> 5, _tempered(words[2 * place + 1]) >> 6
            numbers[place] = (high * 67108864.0 + low) * (1.0 / 9007199254740992.0)
        self.ready = NUMBERS

    def seed(self, seed: int) -> None:
        """Start again as `Random(seed)` would, for a seed from 0 up to 2 ** 32."""
        words, word = self.words, 19650218
        for place in range(WORDS):
            words[place], word = word, (1812433253 * (word ^ (word >> 30)) + place + 1) & ALL_32
        place = 1
        for turn in range(2 * WORDS - 1):
            before = words[place - 1] ^ (words[place - 1] >> 30)
            if turn < WORDS:
                words[place] = ((words[place] ^ (before * 1664525)) + seed) & ALL_32
            else:
                words[place] = ((words[place] ^ (before * 1566083941)) - place) & ALL_32
            place += 1
            if place == WORDS:
                words[0], place = words[WORDS - 1], 1
        words[0], self.place = 0x80000000, NUMBERS


def _twisted(word: int, following: int, far: int) -> int:
    mixed = (word & 0x80000000) | (following & 0x7FFFFFFF)
    return far ^ (mixed >> 1) ^ ((mixed & 1) * 0x9908B0DF)


def _tempered(word: int) -> int:
    word ^= word >> 11
    word ^= (word << 7) & 0x9D2C5680
    word ^= (word << 15) & 0xEFC60000
    return word ^ (word >> 18)
