"""The settings that several deep methods have."""

from typing import Any

from mazepup.basics.messages import deferred
from mazepup.basics.settings import Setting
from mazepup.learning.approximation.approximator import HIDDEN

ADAM, PLAIN = "adam", "plain"
MOST_LAYERS = 8

NETWORK: dict[str, Setting[Any]] = {
    "hidden": HIDDEN,
    "layers": Setting(1, deferred("How many hidden layers a deep method has."), kind="whole", low=1, high=MOST_LAYERS),
    "optimiser": Setting(
        None,
        deferred("How weights follow their slopes: by plain steps, or by Adam, which evens out their sizes."),
        kind="word",
        choices=(ADAM, PLAIN),
        chosen=True,
    ),
}
ACTOR: dict[str, Setting[Any]] = NETWORK | {
    "critic_rate": Setting(
        None, deferred("The learning rate of the critic, which guesses each state's value."), low=0, high=1, chosen=True
    ),
    "entropy_bonus": Setting(
        None, deferred("How hard a policy is pushed towards even chances, to keep it exploring."), low=0, chosen=True
    ),
}
ACTORS_USUAL: dict[str, Any] = {"optimiser": ADAM, "explore": 0.0, "entropy_bonus": 0.0}  # Its chances explore for it.
BATCH = Setting[int](
    None, deferred("How many steps are studied for one change of the weights."), kind="whole", low=1, high=1e4
)
