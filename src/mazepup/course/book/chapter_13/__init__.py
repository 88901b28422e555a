"""Chapter 13."""

from mazepup.basics.messages import deferred

TITLE = deferred("Policy gradients")
