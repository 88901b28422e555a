"""Chapter 9."""

from mazepup.basics.messages import deferred

TITLE = deferred("Prediction with approximation")
