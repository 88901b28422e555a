"""Classic examples that are not in Sutton and Barto."""

from mazepup.basics.messages import deferred

TITLE = deferred("From other books and courses")
