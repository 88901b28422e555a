"""Chapter 12."""

from mazepup.basics.messages import deferred

TITLE = deferred("Eligibility traces")
