"""What a coach is told. In most worlds the pup is learning a way; with a bandit, it is learning which arm to pull."""

from typing import NamedTuple

from mazepup.basics.messages import deferred


class Words(NamedTuple):
    """Each is `deferred`."""

    show: str
    steer: str
    help: str
    asks: str
    knows: str
    knows_again: str
    shown: str
    back: str
    ended: str


WAY = Words(
    show=deferred("Show it a whole episode."),
    steer=deferred("Steer it all the way. It learns when the episode ends."),
    help=deferred("Press Watch or Train. You can steer it, praise it or scold it."),
    asks=deferred("It asks: which way from here?"),
    knows=deferred("It knows the way."),
    knows_again=deferred("It knows the way again, after {moves:,} moves!"),
    shown=deferred("It has learnt from your moves, last to first."),
    back=deferred("The pup is back at the start."),
    ended=deferred("That ends the episode. The next press goes back to the start."),
)
CHOICES = WAY._replace(  # For a world with no routes.
    steer=deferred("Choose each action. It learns when the episode ends."),
    asks=deferred("It asks: which action here?"),
    knows=deferred("It knows what to do."),
    knows_again=deferred("It knows what to do again, after {moves:,} moves!"),
    back=deferred("It is ready for the next episode."),
)
ARMS = Words(
    show=deferred("Show it an arm to pull."),
    steer=deferred("Pick one. It learns from what that pays."),
    help=deferred("Press Watch or Train. You can pick an arm for it, praise it or scold it."),
    asks=deferred("It asks: which arm shall I pull?"),
    knows=deferred("It favours the best arm."),
    knows_again=deferred("It favours the best arm again, after {moves:,} pulls!"),
    shown=deferred("It has learnt from your pull."),
    back=deferred("It is ready for the next pull."),
    ended=deferred("Each pull is one episode. The next press gets it ready for another."),
)
