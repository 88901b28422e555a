"""Chapter 11."""

from mazepup.basics.messages import deferred

TITLE = deferred("Off-policy learning with approximation")
