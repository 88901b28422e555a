"""Chapter 6."""

from mazepup.basics.messages import deferred

TITLE = deferred("Temporal-difference learning")
