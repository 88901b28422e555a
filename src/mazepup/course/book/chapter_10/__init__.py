"""Chapter 10."""

from mazepup.basics.messages import deferred

TITLE = deferred("Control with approximation")
