"""A pupil's progress, and the result codes that report it."""
