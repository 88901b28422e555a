"""The ten true-or-false questions that end the lesson with no code."""

from typing import NamedTuple


class Statement(NamedTuple):
    """Something that is true or false, and why."""

    text: str
    true: bool
    reason: str

    @property
    def answer(self) -> str:
        """The right answer, as a word."""
        return "True" if self.true else "False"


QUIZ = (
    Statement(
        "An agent learns from numbers that say how well things went.",
        True,
        "Those numbers are its rewards. In the dice maze, they were the batteries and the dead ends.",
    ),
    Statement(
        "A programmer tells the agent the right move each time.",
        False,
        "No one told the matchboxes how to play. People set the rules and the rewards. The beads did the rest.",
    ),
    Statement(
        "A big computer could hold a table with a row for each position in chess.",
        False,
        "Hexapawn needs 37 boxes. For chess, the count has about 44 noughts. No computer has that much room.",
    ),
    Statement(
        "A state uses numbers to say how things stand right now.",
        True,
        "In the coin game, it is how many coins are left. In noughts and crosses, it is one number for each square.",
    ),
    Statement(
        "A Q-value says how good one action is in one state.",
        True,
        "It is like the number on one arrow in the dice maze. The same action can be bad in a different state.",
    ),
    Statement(
        "An agent with a table also gets good at states that it has never met.",
        False,
        "A box that is never opened keeps the beads it began with. That is how you beat the machine again and again.",
    ),
    Statement(
        "A move that earns no reward can still be the best move.",
        True,
        "It may lead to a reward later on. The first step to a battery earns nothing at all.",
    ),
    Statement(
        "A perfect teacher always makes a perfect player.",
        False,
        "A perfect player never lets MENACE win, and keeps it out of most positions. So it never learns them.",
    ),
    Statement(
        "Always taking the best action known so far will find the best result.",
        False,
        "Most robots in the dice maze got stuck on a small battery. To find the big one, they had to explore.",
    ),
    Statement(
        "A website can learn from rewards which adverts to show.",
        True,
        "Showing an advert is the action. A click is the reward. So it learns what gets clicks, not what helps you.",
    ),
)
