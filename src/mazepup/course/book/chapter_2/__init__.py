"""Chapter 2."""

from mazepup.basics.messages import deferred

TITLE = deferred("Bandits")
