"""Chapter 7."""

from mazepup.basics.messages import deferred

TITLE = deferred("n-step methods")
