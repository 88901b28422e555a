"""The game's words: the textbook's, and everyday ones for pupils who have not yet named the parts."""

from typing import NamedTuple

from mazepup.basics.messages import deferred


class Words(NamedTuple):
    """Each is shown with `phrase`."""

    state: str
    reward: str
    episode: str
    total: str
    agent: str
    choose: str
    over: str
    opening: str
    goal: str
    onward: str
    limit: str
    route: str
    yours: str
    waiting: str
    rival: str
    learnt: str
    not_learnt: str


TEXTBOOK = Words(
    state=deferred("State"),
    reward=deferred("Reward"),
    episode=deferred("Episode"),
    total=deferred("Total reward"),
    agent=deferred("An agent"),
    choose=deferred("Choose an action"),
    over=deferred("The episode is over"),
    opening=deferred("Episode {number}."),
    goal=deferred("You reached the goal."),
    onward=deferred("Next episode"),
    limit=deferred("An episode stops after {steps}."),
    route=deferred("Your route in episode:"),
    yours=deferred("You took {steps} in episode {number}."),
    waiting=deferred("An agent is having its turn."),
    rival=deferred("An agent had no map either, and took {steps} at first."),
    learnt=deferred("After {episodes} episodes, it takes {steps}."),
    not_learnt=deferred("After {episodes} episodes, it has not learnt a route yet."),
)
EVERYDAY = Words(
    state=deferred("Place"),
    reward=deferred("Points"),
    episode=deferred("Try"),
    total=deferred("Score"),
    agent=deferred("A robot pup"),
    choose=deferred("Choose a button"),
    over=deferred("This try is over"),
    opening=deferred("Try {number}."),
    goal=deferred("You reached the treat."),
    onward=deferred("Next try"),
    limit=deferred("A try stops after {steps}."),
    route=deferred("Your route in try:"),
    yours=deferred("You took {steps} in try {number}."),
    waiting=deferred("A robot pup is having its turn."),
    rival=deferred("A robot pup had no map either, and took {steps} at first."),
    learnt=deferred("After {episodes} tries, it takes {steps}."),
    not_learnt=deferred("After {episodes} tries, it has not learnt a route yet."),
)
ENDED = {
    "hazard": deferred("You fell into a hazard."),
    "dead end": deferred("You came to a dead end."),  # verbatim
    "step limit": deferred("You ran out of steps."),  # verbatim
    "giving up": deferred("Your total fell too low to go on."),  # verbatim
}
