"""What a study asks: a test of five concepts in two parallel forms, and a survey of how easy the lab was to use.

The same place in each form tests the same thing, with other words and numbers. Each wrong choice is a likely mix-up.
"""

from typing import NamedTuple

from mazepup.basics.messages import deferred

CONCEPTS = (
    deferred("State, action and reward"),
    deferred("Exploring and exploiting"),
    deferred("The table, and choosing from it"),
    deferred("Episodes, and what ends them"),
    deferred("Training with a person's help"),
)
PARTS, EXPLORING, TABLE, EPISODES, HELP = CONCEPTS
CHOICES = 4


class Item(NamedTuple):
    """One question, worth one point."""

    concept: str
    ask: str
    choices: tuple[str, ...]
    right: int


def _item(concept: str, ask: str, *choices: str, right: str) -> Item:
    return Item(concept, ask, choices, "ABCD".index(right))


FORM_A = (
    _item(
        PARTS,
        deferred("A robot learns to cross a room. Which of these is its state?"),
        deferred("The move it makes next"),
        deferred("The square it is on"),
        deferred("The points it just won"),
        deferred("The door it must reach"),
        right="B",
    ),
    _item(
        EXPLORING,
        deferred("A robot has found a route that wins 5 points. Why should it still make some random moves?"),
        deferred("Random moves win more points"),
        deferred("Old routes soon stop working"),
        deferred("It must clear out its table"),
        deferred("There may be a better route"),
        right="D",
    ),
    _item(
        TABLE,
        deferred(
            "A robot's table has a number for each move: up \u22127, down \u221220, left \u22122, right \u22125. It is "
            "not exploring."
            " Which way does it go?"
        ),
        deferred("Up"),
        deferred("Down"),
        deferred("Left"),
        deferred("Right"),
        right="C",
    ),
    _item(
        EPISODES,
        deferred("A robot trains in a maze. What is one episode?"),
        deferred("One go, from start to end"),
        deferred("One move to the next square"),
        deferred("One change to its table"),
        deferred("All the training that it does"),
        right="A",
    ),
    _item(
        HELP,
        deferred("You steer a new robot along a good route, just once. How does that help it?"),
        deferred("It can now solve any maze"),
        deferred("It needs fewer tries to learn"),
        deferred("It has no more need of a table"),
        deferred("It gets more for each treasure"),
        right="B",
    ),
    _item(
        PARTS,
        deferred("A robot moves left, and gets a reward of \u221210. What does that number tell it?"),
        deferred("Which move would have been best"),
        deferred("How far it is from the exit"),
        deferred("How many points it has in all"),
        deferred("How well that one step went"),
        right="D",
    ),
    _item(
        EXPLORING,
        deferred("A robot picks every move at random while it trains. What is the cost of that?"),
        deferred("It makes no use of what it learns"),
        deferred("It cannot change its table"),
        deferred("It gets no rewards at all"),
        deferred("It sticks to the first route it finds"),
        right="A",
    ),
    _item(
        TABLE,
        deferred("In a robot's table, the number for \u201csquare 4, go left\u201d is 8. What does the 8 mean?"),
        deferred("How often it has made that move"),
        deferred("How many steps are left to go"),
        deferred("How good that move seems from there"),
        deferred("How many points it has won so far"),
        right="C",
    ),
    _item(
        EPISODES,
        deferred("A robot falls in a trap, and its episode ends. How does the next one begin?"),
        deferred("At the start, with an empty table"),
        deferred("At the start, with the same table"),
        deferred("At the trap, with an empty table"),
        deferred("At the trap, with the same table"),
        right="B",
    ),
    _item(
        HELP,
        deferred("You show a new robot a route that gets out, but misses the treasure. What is most likely?"),
        deferred("It keeps to that route for a long time"),
        deferred("It spots your mistake straight away"),
        deferred("It learns as fast as it would alone"),
        deferred("It stops changing its table for good"),
        right="A",
    ),
)
FORM_B = (
    _item(
        PARTS,
        deferred("A robot learns to park a toy car. Which of these is its state?"),
        deferred("The way it steers next"),
        deferred("The score it just got"),
        deferred("The space it must reach"),
        deferred("The place the car is in"),
        right="D",
    ),
    _item(
        EXPLORING,
        deferred("A robot has found a way to win 2 coins in a game. Why should it still try some random moves?"),
        deferred("There may be a way to win more"),
        deferred("Random moves earn extra coins"),
        deferred("Old moves soon stop working"),
        deferred("It must wipe its table clean"),
        right="A",
    ),
    _item(
        TABLE,
        deferred(
            "A robot's table has a number for each move: up \u22129, down \u22123, left \u22126, right \u221215. It is "
            "not exploring."
            " Which way does it go?"
        ),
        deferred("Up"),
        deferred("Down"),
        deferred("Left"),
        deferred("Right"),
        right="B",
    ),
    _item(
        EPISODES,
        deferred("A robot trains on a race track. What is one episode?"),
        deferred("One turn of its steering wheel"),
        deferred("One new number in its table"),
        deferred("One race, from start to end"),
        deferred("All the races that it drives"),
        right="C",
    ),
    _item(
        HELP,
        deferred("A new robot asks you which way to go. You give it good advice. How does that help it?"),
        deferred("It can now drive on any map"),
        deferred("It can throw its table away"),
        deferred("It gets more for reaching the exit"),
        deferred("It learns with fewer mistakes"),
        right="D",
    ),
    _item(
        PARTS,
        deferred("A robot moves up, and gets a reward of +20. What does that number tell it?"),
        deferred("Which move it should make next"),
        deferred("How near it is to the exit"),
        deferred("How well that one move went"),
        deferred("What its total score is now"),
        right="C",
    ),
    _item(
        EXPLORING,
        deferred("While it trains, a robot rolls a dice to pick each move. What is the cost of that?"),
        deferred("It cannot add to its table"),
        deferred("It does not use the good moves it finds"),
        deferred("It never earns any points"),
        deferred("It keeps to the first way that works"),
        right="B",
    ),
    _item(
        TABLE,
        deferred("In a robot's table, the number for \u201csquare 2, go down\u201d is 6. What does the 6 mean?"),
        deferred("How good that move seems in that place"),
        deferred("How many times it has tried that move"),
        deferred("How many squares it is from the exit"),
        deferred("How big its total score has grown"),
        right="A",
    ),
    _item(
        EPISODES,
        deferred("A robot gets to the exit, and its episode ends. How does the next one begin?"),
        deferred("At the exit, with a blank table"),
        deferred("At the exit, with its old table"),
        deferred("At the start, with a blank table"),
        deferred("At the start, with its old table"),
        right="D",
    ),
    _item(
        HELP,
        deferred("You lead a new robot to a small prize, and not to the big one. What is most likely?"),
        deferred("It sees at once that you were wrong"),
        deferred("It learns as fast as with no help"),
        deferred("It goes for the small one for ages"),
        deferred("It never changes its table again"),
        right="C",
    ),
)
FORMS = {"A": FORM_A, "B": FORM_B}
QUESTIONS = len(FORM_A)

SURVEY = (
    deferred("It was easy to use."),
    deferred("I knew what to do next."),
    deferred("It worked the way I thought it would."),
    deferred("I would like to use it again."),
)
# Scored 1 to 5.
AGREEMENT: tuple[str, ...] = (
    deferred("No, not at all"),
    deferred("Not really"),
    deferred("In between"),
    deferred("Yes, mostly"),
    deferred("Yes, very much"),
)
