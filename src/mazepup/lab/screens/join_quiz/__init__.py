"""The screen at `#join-quiz`."""
