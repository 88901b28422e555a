"""Chapter 4."""

from mazepup.basics.messages import deferred

TITLE = deferred("Dynamic programming")
