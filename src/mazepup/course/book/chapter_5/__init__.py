"""Chapter 5."""

from mazepup.basics.messages import deferred

TITLE = deferred("Monte Carlo methods")
