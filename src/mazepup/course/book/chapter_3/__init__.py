"""Chapter 3."""

from mazepup.basics.messages import deferred

TITLE = deferred("Markov decision processes")
