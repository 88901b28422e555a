"""The ten true-or-false questions that end the lesson with no code."""

from typing import NamedTuple

from mazepup.basics.messages import deferred


class Statement(NamedTuple):
    """Something that is true or false, and why. The words are `deferred`."""

    text: str
    true: bool
    reason: str


QUIZ = (
    Statement(
        deferred("An agent learns from numbers that say how well things went."),
        True,
        deferred("Those numbers are its rewards. In the dice maze, they were the batteries and the dead ends."),
    ),
    Statement(
        deferred("A programmer tells the agent the right move each time."),
        False,
        deferred(
            "No one told the matchboxes how to play. People set the rules and the rewards. The beads did the rest."
        ),
    ),
    Statement(
        deferred("A big computer could hold a table with a row for each position in chess."),
        False,
        deferred("Hexapawn needs 37 boxes. For chess, the count has about 44 noughts. No computer has that much room."),
    ),
    Statement(
        deferred("A state uses numbers to say how things stand right now."),
        True,
        deferred(
            "In the coin game, it is how many coins are left. In noughts and crosses, it is one number for each square."
        ),
    ),
    Statement(
        deferred("A Q-value says how good one action is in one state."),
        True,
        deferred(
            "It is like the number on one arrow in the dice maze. The same action can be bad in a different state."
        ),
    ),
    Statement(
        deferred("An agent with a table also gets good at states that it has never met."),
        False,
        deferred("A box that is never opened keeps its first beads. That is how you beat the machine again and again."),
    ),
    Statement(
        deferred("A move that earns no reward can still be the best move."),
        True,
        deferred("It may lead to a reward later on. The first step to a battery earns nothing at all."),
    ),
    Statement(
        deferred("A perfect teacher always makes a perfect player."),
        False,
        deferred(
            "A perfect player never lets MENACE win, and keeps it out of most positions. So it never learns them."
        ),
    ),
    Statement(
        deferred("Always taking the best action known so far will find the best result."),
        False,
        deferred("Most robots in the dice maze settled for a small battery. To find the big one, they had to explore."),
    ),
    Statement(
        deferred("A website can learn from rewards which adverts to show."),
        True,
        deferred(
            "Showing an advert is the action. A click is the reward. So it learns what gets clicks, not what helps you."
        ),
    ),
)


class QuizAnswers(NamedTuple):
    """What a pupil has said to each statement so far."""

    said: tuple[bool, ...]

    @property
    def score(self) -> int:
        """How many were right."""
        return sum(said == statement.true for said, statement in zip(self.said, QUIZ, strict=False))
