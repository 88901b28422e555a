"""The game in which a pupil gets only what an agent gets."""
