"""The teacher's page. It goes on a projector, so it shows no secret."""
