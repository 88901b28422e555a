"""Chapter 8."""

from mazepup.basics.messages import deferred

TITLE = deferred("Planning and learning")
