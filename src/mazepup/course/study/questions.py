"""What a study asks: a test of five concepts in two parallel forms, and a survey of how easy the lab was to use.

The same place in each form tests the same thing, with other words and numbers. Each wrong choice is a likely mix-up.
"""

from typing import NamedTuple

CONCEPTS = (
    "State, action and reward",
    "Exploring and exploiting",
    "The table, and choosing from it",
    "Episodes, and what ends them",
    "Training with a person's help",
)
PARTS, EXPLORING, TABLE, EPISODES, HELP = CONCEPTS
CHOICES = 4


class Item(NamedTuple):
    """One question, worth one point."""

    concept: str
    ask: str
    choices: tuple[str, ...]
    right: int


def _item(concept: str, ask: str, *choices: str) -> Item:
    """The right choice has a star in front."""
    right = [choice.startswith("*") for choice in choices].index(True)
    return Item(concept, ask, tuple(choice.removeprefix("*") for choice in choices), right)


FORM_A = (
    _item(
        PARTS,
        "A robot learns to cross a room. Which of these is its state?",
        "The move it makes next",
        "*The square it is on",
        "The points it just won",
        "The door it must reach",
    ),
    _item(
        EXPLORING,
        "A robot has found a route that wins 5 points. Why should it still make some random moves?",
        "Random moves win more points",
        "Old routes soon stop working",
        "It must clear out its table",
        "*There may be a better route",
    ),
    _item(
        TABLE,
        "A robot's table has a number for each move: up \u22127, down \u221220, left \u22122, right \u22125. "
        "It is not exploring. Which way does it go?",
        "Up",
        "Down",
        "*Left",
        "Right",
    ),
    _item(
        EPISODES,
        "A robot trains in a maze. What is one episode?",
        "*One go, from start to end",
        "One move to the next square",
        "One change to its table",
        "All the training that it does",
    ),
    _item(
        HELP,
        "You steer a new robot along a good route, just once. How does that help it?",
        "It can now solve any maze",
        "*It needs fewer tries to learn",
        "It has no more need of a table",
        "It gets more for each treasure",
    ),
    _item(
        PARTS,
        "A robot moves left, and gets a reward of \u221210. What does that number tell it?",
        "Which move would have been best",
        "How far it is from the exit",
        "How many points it has in all",
        "*How well that one step went",
    ),
    _item(
        EXPLORING,
        "A robot picks every move at random while it trains. What is the cost of that?",
        "*It makes no use of what it learns",
        "It cannot change its table",
        "It gets no rewards at all",
        "It sticks to the first route it finds",
    ),
    _item(
        TABLE,
        "In a robot's table, the number for \u201csquare 4, go left\u201d is 8. What does the 8 mean?",
        "How often it has made that move",
        "How many steps are left to go",
        "*How good that move seems from there",
        "How many points it has won so far",
    ),
    _item(
        EPISODES,
        "A robot falls in a trap, and its episode ends. How does the next one begin?",
        "At the start, with an empty table",
        "*At the start, with the same table",
        "At the trap, with an empty table",
        "At the trap, with the same table",
    ),
    _item(
        HELP,
        "You show a new robot a route that gets out, but misses the treasure. What is most likely?",
        "*It keeps to that route for a long time",
        "It spots your mistake straight away",
        "It learns as fast as it would alone",
        "It stops changing its table for good",
    ),
)
FORM_B = (
    _item(
        PARTS,
        "A robot learns to park a toy car. Which of these is its state?",
        "The way it steers next",
        "The score it just got",
        "The space it must reach",
        "*The place the car is in",
    ),
    _item(
        EXPLORING,
        "A robot has found a way to win 2 coins in a game. Why should it still try some random moves?",
        "*There may be a way to win more",
        "Random moves earn extra coins",
        "Old moves soon stop working",
        "It must wipe its table clean",
    ),
    _item(
        TABLE,
        "A robot's table has a number for each move: up \u22129, down \u22123, left \u22126, right \u221215. "
        "It is not exploring. Which way does it go?",
        "Up",
        "*Down",
        "Left",
        "Right",
    ),
    _item(
        EPISODES,
        "A robot trains on a race track. What is one episode?",
        "One turn of its steering wheel",
        "One new number in its table",
        "*One race, from start to end",
        "All the races that it drives",
    ),
    _item(
        HELP,
        "A new robot asks you which way to go. You give it good advice. How does that help it?",
        "It can now drive on any map",
        "It can throw its table away",
        "It gets more for reaching the exit",
        "*It learns with fewer mistakes",
    ),
    _item(
        PARTS,
        "A robot moves up, and gets a reward of +20. What does that number tell it?",
        "Which move it should make next",
        "How near it is to the exit",
        "*How well that one move went",
        "What its total score is now",
    ),
    _item(
        EXPLORING,
        "While it trains, a robot rolls a dice to pick each move. What is the cost of that?",
        "It cannot add to its table",
        "*It does not use the good moves it finds",
        "It never earns any points",
        "It keeps to the first way that works",
    ),
    _item(
        TABLE,
        "In a robot's table, the number for \u201csquare 2, go down\u201d is 6. What does the 6 mean?",
        "*How good that move seems in that place",
        "How many times it has tried that move",
        "How many squares it is from the exit",
        "How big its total score has grown",
    ),
    _item(
        EPISODES,
        "A robot gets to the exit, and its episode ends. How does the next one begin?",
        "At the exit, with a blank table",
        "At the exit, with its old table",
        "At the start, with a blank table",
        "*At the start, with its old table",
    ),
    _item(
        HELP,
        "You lead a new robot to a small prize, and not to the big one. What is most likely?",
        "It sees at once that you were wrong",
        "It learns as fast as with no help",
        "*It goes for the small one for ages",
        "It never changes its table again",
    ),
)
FORMS = {"A": FORM_A, "B": FORM_B}
QUESTIONS = len(FORM_A)

SURVEY = (
    "It was easy to use.",
    "I knew what to do next.",
    "It worked the way I thought it would.",
    "I would like to use it again.",
)
# Scored 1 to 5.
AGREEMENT: tuple[str, ...] = ("No, not at all", "Not really", "In between", "Yes, mostly", "Yes, very much")
